//! Keeps the coverage of paths in the atlas, and frees what an animated path or SVG leaves behind.

use std::rc::Rc;

use maodian_markup::Diagnostic;
use maodian_value::{Rect, Vec2, VectorPath};
use rustc_hash::FxHashMap;

use super::coverage::Coverage;
use super::pixels::Pixels;
use super::shapes::SHAPE_KEYS;
use super::variants::is_vector_image;
use super::{AssetsCtx, Entry, FillRule};

const PATH_KEYS: u64 = SHAPE_KEYS | 1 << 61;
const SOFT_DOT_KEY: u64 = SHAPE_KEYS | 1 << 60;
/// Looking for unused entries visits every quad, so it is done once this many bytes have been added.
const BYTES_BETWEEN_SWEEPS: usize = 1 << 20;
/// What an entry counts as at least, so that many tiny ones are swept too.
const LEAST_BYTES: usize = 1024;
/// Up to this many tiles are stored side by side. Few different heights let the atlas use its shelves again.
const TILES_IN_A_ROW: usize = 24;

#[derive(Default)]
pub(super) struct Paths {
    by_key: FxHashMap<u64, Rc<Coverage>>,
    bytes_since_sweep: usize,
    /// What the paths in `by_key` take in the atlas.
    held_bytes: usize,
    /// The painted frame of the last sweep.
    last_sweep: u32,
    has_warned: bool,
}

/// A path to bake. It holds all that it needs, so a job can do that.
pub(crate) struct Baking<Outline = Box<dyn FnOnce() -> VectorPath + Send>> {
    /// Makes the path, in texels.
    pub outline: Outline,
    pub rule: FillRule,
    /// What lies outside it is left out.
    pub window: Rect,
}

/// A path's coverage, and its partial tiles in one picture if it has any.
pub(super) struct Baked {
    coverage: Coverage,
    sheet: Option<Pixels>,
}

impl<Outline: FnOnce() -> VectorPath> Baking<Outline> {
    /// It is `None` if the path is too much work at this size.
    pub(super) fn run(self) -> Option<Baked> {
        let coverage = Coverage::of(&(self.outline)(), self.rule, self.window)?;
        let sheet = (coverage.partial_count() > 0).then(|| sheet_of(&coverage));
        Some(Baked { coverage, sheet })
    }
}

impl Baked {
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.coverage)
    }
}

/// A path's coverage, with the atlas entry that holds its partial tiles.
pub(crate) struct BakedPath {
    pub coverage: Rc<Coverage>,
    pub entry: Entry,
}

impl BakedPath {
    /// The left, top, right and bottom of a partial tile in the texture.
    pub(crate) fn uv_of(&self, number: usize) -> [f32; 4] {
        let [left, top, right, bottom] = self.entry.uv;
        let texel = Vec2::new(right - left, bottom - top) / self.entry.size;
        let [x, y] = corner_in_sheet(&self.coverage, number);
        let [width, height] = self.coverage.tile_size;
        let corner = Vec2::new(left, top) + Vec2::new(x as f32 + 1.0, y as f32 + 1.0) * texel;
        Rect { origin: corner, size: Vec2::new(width as f32, height as f32) * texel }.edges()
    }
}

pub(super) fn is_path(key: u64) -> bool {
    key & PATH_KEYS == PATH_KEYS && key != u64::MAX
}

fn bytes_of(coverage: &Coverage) -> usize {
    let [width, height] = coverage.padded_size();
    (coverage.partial_count() * width * height * 4).max(LEAST_BYTES)
}

fn columns_in_sheet(coverage: &Coverage) -> usize {
    let count = coverage.partial_count();
    count.min(TILES_IN_A_ROW).max(count.isqrt()).max(1)
}

fn corner_in_sheet(coverage: &Coverage, number: usize) -> [usize; 2] {
    let columns = columns_in_sheet(coverage);
    let [width, height] = coverage.padded_size();
    [number % columns * width, number / columns * height]
}

/// All the partial tiles in one picture, in white.
fn sheet_of(coverage: &Coverage) -> Pixels {
    let columns = columns_in_sheet(coverage);
    let [tile_width, tile_height] = coverage.padded_size();
    let width = columns * tile_width;
    let height = coverage.partial_count().div_ceil(columns) * tile_height;
    let mut texels = vec![[0; 4]; width * height];
    for number in 0..coverage.partial_count() {
        let [left, top] = corner_in_sheet(coverage, number);
        for (y, row) in (top..).zip(coverage.rows_of(number)) {
            for (texel, cover) in texels[y * width + left..].iter_mut().zip(row) {
                *texel = [*cover; 4];
            }
        }
    }
    Pixels { size: [width as u32, height as u32], bytes: texels.as_flattened().into() }
}

impl AssetsCtx<'_> {
    /// The coverage of the path that `hash` stands for. It is `None` if the path is too much work at this size, and
    /// empty while a job bakes it, which only a large one is worth.
    pub(crate) fn path(
        &mut self,
        hash: u64,
        is_large: bool,
        baking: Baking<impl FnOnce() -> VectorPath + Send + 'static>,
    ) -> Option<BakedPath> {
        let key = PATH_KEYS | hash >> 3;
        if let Some(entry) = self.cache.atlas.find(key)
            && let Some(coverage) = self.cache.paths.by_key.get(&key)
        {
            return Some(BakedPath { coverage: coverage.clone(), entry });
        }
        let nothing = || Some(BakedPath { coverage: Rc::default(), entry: Entry::EMPTY });
        if !self.has_room_for_paths() {
            return nothing();
        }
        if is_large && self.cache.loader.may_miss_path(key) {
            let Baking { outline, rule, window } = baking;
            self.cache.loader.miss_path(key, Baking { outline: Box::new(outline), rule, window });
            return nothing();
        }
        Some(self.store_path(key, baking.run()?))
    }

    /// Takes what a job has baked.
    pub(super) fn take_baked_path(&mut self, key: u64, baked: Baked) {
        if self.cache.atlas.find(key).is_none() && self.has_room_for_paths() {
            self.store_path(key, baked);
        }
    }

    fn store_path(&mut self, key: u64, Baked { coverage, sheet }: Baked) -> BakedPath {
        let coverage = Rc::new(coverage);
        self.make_way_for_drawing(bytes_of(&coverage));
        self.cache.paths.held_bytes += bytes_of(&coverage);
        let entry = match sheet {
            Some(sheet) => self.store(key, &sheet, Entry::EMPTY),
            None => self.store_empty(key),
        };
        self.cache.paths.by_key.insert(key, coverage.clone());
        BakedPath { coverage, entry }
    }

    /// Warns once if not.
    fn has_room_for_paths(&mut self) -> bool {
        let limit = (self.env.limits.image_bytes / 4).max(4 * BYTES_BETWEEN_SWEEPS);
        if self.cache.paths.held_bytes > limit && self.cache.paths.last_sweep != self.cache.atlas.now {
            self.sweep_drawings();
        }
        let has_room = self.cache.paths.held_bytes <= limit;
        if !has_room && !std::mem::replace(&mut self.cache.paths.has_warned, true) {
            let warning =
                format!("the shapes that are shown are past their limit of {limit} bytes, so some are left out");
            self.env.diagnostics.push(Diagnostic::warning(warning));
        }
        has_room
    }

    /// Called before a path or an SVG of `bytes` is stored. One that is animated is drawn anew in each frame, and would
    /// fill the atlas's whole budget before anything was evicted.
    pub(super) fn make_way_for_drawing(&mut self, bytes: usize) {
        self.cache.paths.bytes_since_sweep += bytes.max(LEAST_BYTES);
        // A second sweep in one frame would find nothing more.
        if self.cache.paths.bytes_since_sweep >= BYTES_BETWEEN_SWEEPS
            && self.cache.paths.last_sweep != self.cache.atlas.now
        {
            self.sweep_drawings();
        }
    }

    fn sweep_drawings(&mut self) {
        self.cache.paths.bytes_since_sweep = 0;
        self.cache.paths.last_sweep = self.cache.atlas.now;
        let mut unused = self.cache.atlas.evictable(1, |stored| is_path(stored.key) || is_vector_image(stored.key));
        self.evict_some(&mut unused, usize::MAX);
        self.forget_evicted_paths();
    }

    pub(super) fn forget_evicted_paths(&mut self) {
        let stored = &self.cache.atlas.by_key;
        self.cache.paths.by_key.retain(|key, _| stored.contains_key(key));
        self.cache.paths.held_bytes = self.cache.paths.by_key.values().map(|coverage| bytes_of(coverage)).sum();
    }

    /// A white dot that fades out from its middle.
    pub(crate) fn soft_dot(&mut self) -> Entry {
        const SIDE: u32 = 32;
        self.cache.atlas.find(SOFT_DOT_KEY).unwrap_or_else(|| {
            let pixels = Pixels::from_fn([SIDE; 2], |x, y| {
                let from_middle = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) / SIDE as f32 * 2.0 - Vec2::splat(1.0);
                let depth = ((1.0 - from_middle.length()) / 0.8).clamp(0.0, 1.0);
                [(depth * depth * (3.0 - 2.0 * depth) * 255.0 + 0.5) as u8; 4]
            });
            self.store(SOFT_DOT_KEY, &pixels, Entry::EMPTY)
        })
    }
}
