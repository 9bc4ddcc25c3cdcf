//! Outlines and shadows for text that is not opaque.
//!
//! Drawn glyph by glyph, they would show through the letters and be darker where two overlap. So they are merged,
//! with the letters cut out, into tiles that don't overlap. A tile starts at each glyph's left edge and is named by
//! the few glyphs that reach into it, so most tiles are used again: a number needs one for each pair of digits.

use std::hash::{DefaultHasher, Hash, Hasher};

use maodian_text::GlyphKey;
use maodian_value::{Rect, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pixels::Pixels;
use super::{AssetsCtx, Entry, GlyphEffect};

/// No glyph is both grey and outlined, which leaves the keys with those two bits to tiles and other baked pictures.
const TILE_KEYS: u64 = 1 << 62 | 1 << 53;
const MOST_SOURCE_BYTES: usize = 4 << 20;
/// The opacity at which a letter's smooth edge and the tile beneath add up exactly. At others they nearly do.
const EXACT_OPACITY: f32 = 0.75;

/// The atlas key of a baked picture that `description` tells from all others.
pub(super) fn hashed_key(description: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    description.hash(&mut hasher);
    hasher.finish() >> 2 | TILE_KEYS
}

/// Left, top, right and bottom, in whole pixels.
type Edges = [i32; 4];

/// A glyph's image in its place.
#[derive(Clone, Copy)]
pub(crate) struct GlyphLayer {
    pub glyph: GlyphKey,
    pub effect: GlyphEffect,
    /// Its glyph's place in the order of drawing.
    pub order: usize,
    pub baseline: f32,
    pub rect: Rect,
    /// What it is drawn in, or `None` if it is only cut out of the others.
    pub color: Option<[u8; 4]>,
}

impl GlyphLayer {
    fn edges(&self) -> Edges {
        self.rect.edges().map(|edge| edge as i32)
    }
}

/// The glyphs' pixels that tiles were lately made from.
#[derive(Default)]
pub(super) struct TileSources {
    by_key: FxHashMap<u64, Option<Pixels>>,
    pub bytes: usize,
}

impl AssetsCtx<'_> {
    /// Merges `layers` into tiles, and gives `draw` each one's place, entry and colour.
    pub(crate) fn merge_effects(&mut self, layers: &mut [GlyphLayer], mut draw: impl FnMut(Rect, Entry, [u8; 4])) {
        let tops = row_tops(layers);
        layers.sort_unstable_by_key(|layer| layer.edges());
        let row_at = |y: i32| tops.partition_point(|top| *top <= y);
        let mut members: SmallVec<[(usize, usize); 32]> = SmallVec::new();
        for (index, layer) in layers.iter().enumerate() {
            let [_, top, _, bottom] = layer.edges();
            members.extend((row_at(top).saturating_sub(1)..row_at(bottom - 1)).map(|row| (row, index)));
        }
        members.sort_unstable();
        for members in members.chunk_by(|one, next| one.0 == next.0) {
            let row = members[0].0;
            let (top, bottom) = (tops[row], tops.get(row + 1).copied().unwrap_or(i32::MAX));
            let in_row = members.iter().map(|(_, index)| layers[*index]);
            let mut lefts = in_row.clone().filter(|it| it.color.is_some()).map(|it| it.edges()[0]).peekable();
            let mut waiting = in_row.peekable();
            let mut reaching: SmallVec<[GlyphLayer; 8]> = SmallVec::new();
            while let Some(left) = lefts.next() {
                let right = lefts.peek().copied().unwrap_or(i32::MAX);
                while let Some(layer) = waiting.next_if(|layer| layer.edges()[0] < right) {
                    reaching.push(layer);
                }
                reaching.retain(|layer| layer.edges()[2] > left);
                self.draw_cell([left, top, right, bottom], &mut reaching, &mut draw);
            }
        }
    }

    /// Draws a tile for each run of one colour in a cell. Later runs cover earlier ones, and the letters cover them all.
    fn draw_cell(&mut self, cell: Edges, layers: &mut [GlyphLayer], draw: &mut impl FnMut(Rect, Entry, [u8; 4])) {
        layers.sort_unstable_by_key(|layer| (layer.color.is_none(), layer.order));
        let mut above = &*layers;
        for run in layers.chunk_by(|one, next| one.color == next.color) {
            above = &above[run.len()..];
            let tile = run.iter().map(GlyphLayer::edges).reduce(union).and_then(|edges| intersection(edges, cell));
            let (Some(tile), Some(color)) = (tile, run[0].color) else { continue };
            let parts: SmallVec<[(&GlyphLayer, bool); 8]> = (run.iter().map(|layer| (layer, true)))
                .chain(above.iter().map(|layer| (layer, false)))
                .filter(|(layer, _)| intersection(layer.edges(), tile).is_some())
                .collect();
            let [left, top, right, bottom] = tile.map(|edge| edge as f32);
            draw(Rect::new(left, top, right - left, bottom - top), self.tile(tile, &parts), color);
        }
    }

    /// Each of `parts` says whether it is drawn, rather than cut out.
    fn tile(&mut self, tile: Edges, parts: &[(&GlyphLayer, bool)]) -> Entry {
        let [left, top, right, bottom] = tile;
        let mut hasher = DefaultHasher::new();
        (right - left, bottom - top).hash(&mut hasher);
        for (layer, is_drawn) in parts {
            let [x, y, ..] = layer.edges();
            (layer.effect.key(layer.glyph), x - left, y - top, is_drawn).hash(&mut hasher);
        }
        let key = hasher.finish() >> 2 | TILE_KEYS;
        let mut entry = self.cache.atlas.find(key).unwrap_or_else(|| {
            // One more pixel all round lets scaled or rotated tiles meet without a seam.
            let pixels = self.compose([left - 1, top - 1, right + 1, bottom + 1], parts);
            self.store(key, &pixels, Entry::EMPTY)
        });
        let [u0, v0, u1, v1] = entry.uv;
        let texel = Vec2::new((u1 - u0) / entry.size.x, (v1 - v0) / entry.size.y);
        entry.uv = [u0 + texel.x, v0 + texel.y, u1 - texel.x, v1 - texel.y];
        entry
    }

    fn compose(&mut self, area: Edges, parts: &[(&GlyphLayer, bool)]) -> Pixels {
        let (width, height) = ((area[2] - area[0]) as usize, (area[3] - area[1]) as usize);
        let mut drawn = vec![0.0_f32; width * height];
        let mut cut = drawn.clone();
        for (layer, is_drawn) in parts {
            let edges = layer.edges();
            let Some(source) = self.tile_source(layer) else { continue };
            let Some([left, top, right, bottom]) = intersection(edges, area) else { continue };
            let coverage = if *is_drawn { &mut drawn } else { &mut cut };
            for y in top..bottom {
                for x in left..right {
                    let alpha = f32::from(source.at((x - edges[0]) as u32, (y - edges[1]) as u32)[3]) / 255.0;
                    let sum = &mut coverage[(y - area[1]) as usize * width + (x - area[0]) as usize];
                    *sum += alpha * (1.0 - *sum);
                }
            }
        }
        Pixels::from_fn([width as u32, height as u32], |x, y| {
            let at = y as usize * width + x as usize;
            let left_over = (1.0 - cut[at]) / (1.0 - EXACT_OPACITY * cut[at]);
            [(drawn[at] * left_over * 255.0 + 0.5) as u8; 4]
        })
    }

    fn tile_source(&mut self, layer: &GlyphLayer) -> Option<Pixels> {
        let sources = &mut self.cache.atlas.tile_sources;
        let key = layer.effect.key(layer.glyph);
        if let Some(known) = sources.by_key.get(&key) {
            return known.clone();
        }
        if sources.bytes > MOST_SOURCE_BYTES {
            *sources = TileSources::default();
        }
        let image = self.cache.text.rasterize(layer.glyph, layer.effect.outline());
        let pixels = image.and_then(|image| layer.effect.apply(image)).map(|(pixels, _)| pixels);
        sources.bytes += pixels.as_ref().map_or(0, |pixels| pixels.bytes.len());
        sources.by_key.insert(key, pixels.clone());
        pixels
    }
}

/// Where each row of tiles starts: at the top of a line of text. Any rows would look the same, but these repeat most.
fn row_tops(layers: &mut [GlyphLayer]) -> SmallVec<[i32; 4]> {
    layers.sort_unstable_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let lines = layers.chunk_by(|one, next| next.baseline - one.baseline < next.glyph.size() / 2.0);
    let mut tops: SmallVec<[i32; 4]> = lines.filter_map(|line| line.iter().map(|it| it.edges()[1]).min()).collect();
    tops.sort_unstable();
    tops.dedup();
    tops
}

fn union(one: Edges, other: Edges) -> Edges {
    [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
}

fn intersection(one: Edges, other: Edges) -> Option<Edges> {
    let edges = [one[0].max(other[0]), one[1].max(other[1]), one[2].min(other[2]), one[3].min(other[3])];
    (edges[0] < edges[2] && edges[1] < edges[3]).then_some(edges)
}
