//! Pages that glyphs, images and baked shapes share, so that a screen is a few draws.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use maodian_draw::{Conversion, PatchId, TextureId, TextureRef};
use maodian_value::Vec2;
use rustc_hash::FxHashMap;

use super::AssetsCtx;
use super::merged_effects::TileSources;
use super::pixels::Pixels;

/// The side of the first page. Once that is full it makes way for one of twice the side, and so on up to the limit's.
pub(super) const SMALLEST_PAGE: u32 = 512;

/// The texture that a quad samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextureKey(u32);

impl TextureKey {
    pub(crate) const NONE: Self = Self(u32::MAX);
    const OWN: u32 = 1 << 30;
    const HOST: u32 = 1 << 31;

    /// Whether it is an atlas page, and so is white at its origin.
    #[inline]
    pub(crate) fn is_page(self) -> bool {
        self.0 < Self::OWN
    }
}

/// How a draw reads its texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub texture: TextureRef,
    /// Only for the game's textures, of which no grey copy can be made.
    pub is_grey: bool,
    pub conversion: Option<Conversion>,
}

/// The atlas entry and the texture that a quad samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tag {
    pub entry: u32,
    pub texture: TextureKey,
}

impl Tag {
    const NO_ENTRY: u32 = u32::MAX;
    /// A spare quad, which draws nothing.
    pub(crate) const UNUSED: Self = Self { entry: Self::NO_ENTRY - 1, texture: TextureKey::NONE };
    /// A plain colour, which any page can draw.
    pub(crate) const SOLID: Self = Self { entry: Self::NO_ENTRY - 2, texture: TextureKey::NONE };

    #[inline]
    pub(crate) fn is_unused(self) -> bool {
        self.entry == Self::UNUSED.entry
    }

    #[inline]
    pub(crate) fn is_solid(self) -> bool {
        self.entry == Self::SOLID.entry
    }
}

/// Where a glyph, image or shape lies in its texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// Left, top, right and bottom.
    pub uv: [f32; 4],
    /// For a glyph, from the pen to its corner.
    pub offset: Vec2,
    pub size: Vec2,
    pub tag: Tag,
    /// [`Entry::NO_KEY`] unless it is in the atlas.
    pub(super) key: u64,
    /// The frame that last painted or held it.
    pub(super) used: u32,
    /// A glyph with colours of its own.
    pub is_colored: bool,
}

impl Entry {
    pub(super) const NO_KEY: u64 = u64::MAX;
    /// For what has no pixels.
    pub(crate) const EMPTY: Self = Self {
        uv: [0.0; 4],
        offset: Vec2::ZERO,
        size: Vec2::ZERO,
        tag: Tag::UNUSED,
        key: Self::NO_KEY,
        used: 0,
        is_colored: false,
    };

    /// Points it at its pixels, whose extruded edge starts at `origin` of a page's texture.
    pub(super) fn place(&mut self, texture: TextureId, texture_size: [u32; 2], origin: [u32; 2]) {
        let [width, height] = texture_size.map(|side| side as f32);
        let [x, y] = origin.map(|at| (at + 1) as f32);
        self.uv = [x / width, y / height, (x + self.size.x) / width, (y + self.size.y) / height];
        self.tag.texture = TextureKey(texture.0);
    }
}

/// An entry's key and the space that it takes, which evicting it gives back.
pub(super) struct Allocation {
    pub key: u64,
    pub location: Location,
    pub bytes: usize,
    /// The pixels that the frame has, with their repeated edge if they are on a page.
    pub pixels: Option<Arc<[u8]>>,
}

pub(super) enum Location {
    Nowhere,
    Page { page: usize, allocation: AllocId, patch: Option<PatchId> },
    Own(TextureId),
}

pub(super) struct Page {
    pub texture: TextureId,
    pub texture_size: [u32; 2],
    /// Where it is in its texture, which it may share.
    pub corner: [u32; 2],
    pub side: u32,
    pub allocator: AtlasAllocator,
}

/// Multiplying by it spreads keys that are alike as far apart as they can be, in the product's highest bits.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Lets all of a key's bits decide its hash. One glyph's images differ only in their keys' highest bits, to which
/// `FxHasher` gives so little weight that they would collide.
#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key ^ key >> 32).wrapping_mul(GOLDEN_RATIO);
    }

    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.write_u64((*byte).into());
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

/// Where each glyph's entry probably is: the one that was last found among the keys that share its hash.
struct Guesses(Box<[u16; 1 << Guesses::BITS]>);

impl Default for Guesses {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

impl Guesses {
    const BITS: u32 = 12;

    #[inline(always)]
    fn for_key(&mut self, key: u64) -> &mut u16 {
        &mut self.0[(key.wrapping_mul(GOLDEN_RATIO) >> (64 - Self::BITS)) as usize]
    }
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub(super) pages: Vec<Page>,
    pub(super) by_key: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
    guesses: Guesses,
    pub(super) entries: Vec<Entry>,
    pub(super) allocations: Vec<Option<Allocation>>,
    pub(super) free: Vec<u32>,
    hosts: Vec<Sampling>,
    host_keys: FxHashMap<Sampling, TextureKey>,
    /// By chunk, the tag of each quad. They keep entries from eviction.
    pub uses: Vec<Vec<Tag>>,
    /// Counts the frames that painted.
    pub(super) now: u32,
    /// The bytes of textures that hold one image each.
    pub(super) own_bytes: usize,
    pub(super) tile_sources: TileSources,
    /// The next painted frame packs the entries on as little as holds them.
    pub should_shrink: bool,
}

/// A page by its index, and a place on it.
type Room = (usize, etagere::Allocation);

pub(super) fn new_allocator(side: u32) -> AtlasAllocator {
    let mut allocator = AtlasAllocator::new(size2(side as i32, side as i32));
    // The first allocation is at the origin, where a texture coordinate of zero finds it on any page.
    allocator.allocate(size2(2, 2));
    allocator
}

/// What an entry takes on a page, with its repeated edge.
pub(super) fn padded_size(size: Vec2) -> [u32; 2] {
    [size.x as u32 + 2, size.y as u32 + 2]
}

fn page_bytes(side: u32) -> usize {
    side as usize * side as usize * 4
}

impl Atlas {
    pub(super) fn bytes_of_pages(&self) -> usize {
        self.pages.iter().map(|page| page_bytes(page.side)).sum()
    }

    #[inline]
    pub(super) fn find(&mut self, key: u64) -> Option<Entry> {
        let entry = &mut self.entries[*self.by_key.get(&key)? as usize];
        entry.used = self.now;
        Some(*entry)
    }

    /// As [`find`](Self::find), and has [`guess`](Self::guess) find it from now on.
    #[inline]
    pub(super) fn find_and_note(&mut self, key: u64) -> Option<Entry> {
        let index = *self.by_key.get(&key)?;
        *self.guesses.for_key(key) = index as u16;
        let entry = &mut self.entries[index as usize];
        entry.used = self.now;
        Some(*entry)
    }

    /// As [`find`](Self::find), in a third of the time, but it may miss an entry that is there.
    #[inline(always)]
    pub(super) fn guess(&mut self, key: u64) -> Option<&Entry> {
        let entry = self.entries.get_mut(usize::from(*self.guesses.for_key(key))).filter(|entry| entry.key == key)?;
        entry.used = self.now;
        Some(entry)
    }

    pub(super) fn host_key(&mut self, sampling: Sampling) -> TextureKey {
        *self.host_keys.entry(sampling).or_insert_with(|| {
            self.hosts.push(sampling);
            TextureKey(TextureKey::HOST | (self.hosts.len() as u32 - 1))
        })
    }

    pub(crate) fn sampling(&self, texture: TextureKey) -> Sampling {
        match texture.0 {
            index if index & TextureKey::HOST != 0 => self.hosts[(index - TextureKey::HOST) as usize],
            index => Sampling {
                texture: TextureRef::Own(TextureId(index & !TextureKey::OWN)),
                is_grey: false,
                conversion: None,
            },
        }
    }

    fn record(&mut self, mut entry: Entry, allocation: Allocation) -> Entry {
        let index = self.free.pop().unwrap_or(self.entries.len() as u32);
        if index as usize == self.entries.len() {
            self.entries.push(entry);
            self.allocations.push(None);
        }
        entry.key = allocation.key;
        entry.used = self.now;
        if !matches!(allocation.location, Location::Nowhere) {
            entry.tag.entry = index;
        }
        self.by_key.insert(allocation.key, index);
        self.entries[index as usize] = entry;
        self.allocations[index as usize] = Some(allocation);
        entry
    }

    pub(super) fn allocate(&mut self, [width, height]: [u32; 2]) -> Option<Room> {
        let size = size2(width as i32, height as i32);
        self.pages.iter_mut().enumerate().find_map(|(index, page)| Some((index, page.allocator.allocate(size)?)))
    }
}

impl AssetsCtx<'_> {
    /// A page, for plain colours that have no neighbour to share one with.
    pub(crate) fn any_page(&mut self) -> TextureKey {
        if self.cache.atlas.pages.is_empty() {
            self.add_page(SMALLEST_PAGE.min(self.page_side()));
        }
        TextureKey(self.cache.atlas.pages[0].texture.0)
    }

    pub(super) fn page_side(&self) -> u32 {
        self.env.limits.atlas_page.clamp(64, 16_384)
    }

    /// The side of the next page, which has to hold something of `size` with room to spare.
    fn next_page_side(&self, size: [u32; 2]) -> u32 {
        let doubled = self.cache.atlas.pages.last().map_or(SMALLEST_PAGE, |page| page.side * 2);
        let roomy = (size[0].max(size[1]) * 4 / 3).next_power_of_two();
        doubled.max(roomy).min(self.page_side())
    }

    pub(super) fn add_page(&mut self, side: u32) {
        let texture = self.frame.add_texture([side; 2]);
        let allocator = new_allocator(side);
        self.frame.add_patch(texture, [0, 0], [2, 2], [255; 16].into());
        self.cache.atlas.pages.push(Page { texture, texture_size: [side; 2], corner: [0; 2], side, allocator });
    }

    /// Remembers that `key` has no pixels.
    pub(super) fn store_empty(&mut self, key: u64) -> Entry {
        self.cache.atlas.record(Entry::EMPTY, Allocation { key, location: Location::Nowhere, bytes: 0, pixels: None })
    }

    /// Puts pixels on a page, with their edge repeated around them, or in a texture of their own if they are large.
    pub(super) fn store(&mut self, key: u64, pixels: &Pixels, like: Entry) -> Entry {
        let size = pixels.size;
        let mut entry = Entry { size: Vec2::new(size[0] as f32, size[1] as f32), ..like };
        let bytes = pixels.bytes.len();
        let compressed = self.cache.compressed_form(key, size);
        let found = if compressed.is_none() && size[0].max(size[1]) <= self.page_side() / 2 {
            self.make_room(padded_size(entry.size))
        } else {
            None
        };
        let Some(room) = found else {
            self.make_room_for_texture(bytes);
            let shared = self.cache.sharing.share(pixels.bytes.clone());
            let texture = self.frame.add_texture(size);
            self.frame.add_patch(texture, [0, 0], size, shared.clone());
            if let Some(compressed) = compressed {
                self.frame.set_compressed(texture, compressed);
            }
            self.cache.atlas.own_bytes += bytes;
            let tag = Tag { entry: 0, texture: TextureKey(TextureKey::OWN | texture.0) };
            return self.cache.atlas.record(
                Entry { uv: [0.0, 0.0, 1.0, 1.0], tag, ..entry },
                Allocation { key, location: Location::Own(texture), bytes, pixels: Some(shared) },
            );
        };
        let extruded = self.cache.sharing.share(pixels.extruded());
        let location = self.write_to_page(room, &mut entry, extruded.clone());
        self.cache.atlas.record(entry, Allocation { key, location, bytes, pixels: Some(extruded) })
    }

    /// Gives the frame an entry's pixels, with their repeated edge, and points the entry at them.
    pub(super) fn write_to_page(&mut self, (page, allocation): Room, entry: &mut Entry, pixels: Arc<[u8]>) -> Location {
        let Page { texture, texture_size, corner: [left, top], .. } = self.cache.atlas.pages[page];
        let origin = [left + allocation.rectangle.min.x as u32, top + allocation.rectangle.min.y as u32];
        let patch = self.frame.add_patch(texture, origin, padded_size(entry.size), pixels);
        entry.place(texture, texture_size, origin);
        Location::Page { page, allocation: allocation.id, patch }
    }

    fn make_room(&mut self, size: [u32; 2]) -> Option<Room> {
        if let Some(found) = self.cache.atlas.allocate(size) {
            return Some(found);
        }
        let held = self.cache.atlas.bytes_of_pages();
        let side = self.next_page_side(size);
        let is_at_budget = held + page_bytes(side) > self.env.limits.atlas_bytes;
        let mut unused = self.cache.atlas.evictable_from_pages(is_at_budget);
        // The allocator can only reuse a shelf once most of it is free, so a quarter page is evicted at a time.
        while self.evict_some(&mut unused, page_bytes(side) / 4) {
            if let Some(found) = self.cache.atlas.allocate(size) {
                return Some(found);
            }
        }
        self.add_page(side);
        self.cache.atlas.allocate(size)
    }
}
