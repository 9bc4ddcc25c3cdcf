//! Images: stretched, tiled, fitted and sliced.

use maodian_draw::Quad;
use maodian_value::{Axis, Color, Rect, Sides, Vec2};

use super::Painter;
use super::stretch::StretchRange;
use crate::tree::snap;
use crate::{Image, TiledCells};

/// Smaller tiles are enlarged, which bounds an image's quads.
const MOST_TILES: f32 = 256.0;

crate::keywords! {
    /// How an image fills a rectangle.
    pub enum ImageMode {
        /// It is stretched, but for its slice borders.
        Stretch = "stretch",
        /// It repeats at its own size, between its slice borders.
        Tile = "tile",
        /// All of it is shown, as large as fits.
        Contain = "contain",
        /// It covers the rectangle, and is cropped.
        Cover = "cover",
        /// It keeps its own size.
        Natural = "natural",
        /// It is as wide as the rectangle, and keeps its proportions.
        MatchWidth = "match-width",
        /// It is as high as the rectangle, and keeps its proportions.
        MatchHeight = "match-height",
    }
}

/// How [`Painter::image`] draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageStyle {
    /// The borders that don't stretch, in logical units. By default, those that the file marks.
    pub slice: Option<Sides>,
    /// How it fills the rectangle.
    pub mode: ImageMode,
    /// Where it lies when it has another size than the rectangle, from 0 at the left or top to 1.
    pub align: Vec2,
    /// Whether it is never larger than its own size.
    pub shrink_only: bool,
    /// Whether what sticks out of the rectangle is cut off.
    pub crop: bool,
    /// The slices that repeat, in the mode `Stretch`.
    pub tiled_cells: TiledCells,
    /// Rounds the corners, in pixels clockwise from the top left.
    pub radii: [f32; 4],
    /// Multiplies its colours.
    pub color: Color,
    /// Mirrors it horizontally, and vertically.
    pub flip: [bool; 2],
    /// The part of it to use, in fractions of its size, such as one frame of a sheet.
    pub frame: Option<Rect>,
}

impl Default for ImageStyle {
    #[inline]
    fn default() -> Self {
        Self {
            slice: None,
            mode: ImageMode::Stretch,
            align: Vec2::splat(0.5),
            shrink_only: false,
            crop: true,
            tiled_cells: TiledCells::default(),
            radii: [0.0; 4],
            color: Color::WHITE,
            flip: [false; 2],
            frame: None,
        }
    }
}

impl ImageStyle {
    /// Where the image is drawn, and the part of `source` that is, for the modes that don't just fill `rect`.
    fn fit(&self, mut rect: Rect, mut source: Rect, scale: f32) -> (Rect, Rect) {
        let ratio = rect.size / source.size;
        let zoom = match self.mode {
            ImageMode::Tile => return (rect, source),
            ImageMode::Stretch => ratio,
            ImageMode::Contain => Vec2::splat(ratio.x.min(ratio.y)),
            ImageMode::Cover => Vec2::splat(ratio.x.max(ratio.y)),
            ImageMode::Natural => Vec2::splat(scale),
            ImageMode::MatchWidth => Vec2::splat(ratio.x),
            ImageMode::MatchHeight => Vec2::splat(ratio.y),
        };
        let zoom = if self.shrink_only { zoom.min(Vec2::splat(scale)) } else { zoom };
        for axis in Axis::BOTH {
            let exact = source.size[axis] * zoom[axis];
            let shown = if exact <= rect.size[axis] { snap(exact).min(rect.size[axis]) } else { snap(exact) };
            let spare = rect.size[axis] - shown;
            if spare >= 0.0 || !self.crop {
                rect.origin[axis] += snap(spare * self.align[axis]);
                rect.size[axis] = shown;
                continue;
            }
            let align = self.align[axis].clamp(0.0, 1.0);
            let hidden = (exact - rect.size[axis]).max(0.0);
            let before = hidden * if self.flip[axis as usize] { 1.0 - align } else { align };
            // At its own size, its texels should stay on pixels.
            let before = if self.mode == ImageMode::Natural { snap(before).min(hidden) } else { before };
            source.origin[axis] += before / zoom[axis];
            source.size[axis] -= hidden / zoom[axis];
        }
        (rect, source)
    }
}

/// A start and an end on the device, then in the texture.
type Band = [f32; 4];

/// One axis of a drawing. Source lengths are in the image's logical units.
struct AxisMapping {
    start: f32,
    end: f32,
    source: [f32; 2],
    borders: [f32; 2],
    /// The texture coordinate of the image's start, and what a unit adds to it.
    uv: [f32; 2],
    texels_per_unit: f32,
    is_flipped: bool,
}

impl AxisMapping {
    /// The two borders and what lies between, as `band` takes them.
    #[inline(always)]
    fn thirds(&self, scale: f32) -> [Band; 3] {
        let [from, to] = self.source;
        let length = self.end - self.start;
        let [mut first, mut last] = self.borders;
        if first + last > to - from {
            let share = (to - from) / (first + last);
            (first, last) = (first * share, last * share);
        }
        let (mut head, mut tail) = (snap(first * scale), snap(last * scale));
        if head + tail > length {
            head = snap(length * first / (first + last)).min(length);
            tail = length - head;
        }
        let (start, end) = (self.start + head, self.end - tail);
        [[self.start, start, from, from + first], [start, end, from + first, to - last], [end, self.end, to - last, to]]
    }

    #[inline(always)]
    fn whole(&self) -> [Band; 1] {
        [self.band([self.start, self.end, self.source[0], self.source[1]])]
    }

    #[inline(always)]
    fn sliced(&self, scale: f32) -> [Band; 3] {
        let [head, middle, tail] = self.thirds(scale);
        // Half a texel is enough at any length, which lets the mesh be stretched.
        let [start, end, from, to] = middle;
        let is_enlarged = end - start > (to - from) * self.texels_per_unit;
        let inset = if is_enlarged { (0.5 / self.texels_per_unit).min((to - from) * 0.5) } else { 0.0 };
        [self.band(head), self.mapped([start, end, from + inset, to - inset]), self.band(tail)]
    }

    /// The range of lengths within which resizing changes only the middle slice.
    #[inline(always)]
    fn stretch_range(&self, scale: f32) -> [f32; 2] {
        let [_, [start, end, from, to], _] = self.thirds(scale);
        let corner = snap(self.borders[0].max(self.borders[1]) * scale);
        let least = corner * 2.0 + 2.0;
        let unscaled = start - self.start + self.end - end + (to - from) * self.texels_per_unit;
        if self.end - self.start > unscaled { [least.max(unscaled + 0.01), f32::MAX] } else { [least, unscaled] }
    }

    fn tiled(&self, scale: f32) -> Vec<Band> {
        let [head, [start, end, from, to], tail] = self.thirds(scale);
        if to <= from {
            return self.sliced(scale).into();
        }
        let tile = snap((to - from) * scale).max(((end - start) / MOST_TILES).ceil()).max(1.0);
        let tiles = (0..((end - start) / tile).ceil() as u32).map(|index| {
            let at = start + index as f32 * tile;
            let shown = tile.min(end - at);
            [at, at + shown, from, from + (to - from) * shown / tile]
        });
        [head].into_iter().chain(tiles).chain([tail]).map(|band| self.band(band)).collect()
    }

    #[inline(always)]
    fn band(&self, [start, end, mut from, mut to]: Band) -> Band {
        let pixels = end - start;
        let texels = (to - from) * self.texels_per_unit;
        // When it is enlarged, the outermost pixels would otherwise blend with the texels beyond the band.
        if pixels > texels && pixels > 1.0 {
            let inset = (0.5 * (pixels - texels) / (pixels - 1.0)).min(texels * 0.5) / self.texels_per_unit;
            (from, to) = (from + inset, to - inset);
        }
        self.mapped([start, end, from, to])
    }

    /// Turns a band's source lengths into texture coordinates.
    #[inline(always)]
    fn mapped(&self, [start, end, from, to]: Band) -> Band {
        let from = self.uv[0] + from * self.uv[1];
        let to = self.uv[0] + to * self.uv[1];
        let mirror = self.start + self.end;
        if self.is_flipped { [mirror - end, mirror - start, to, from] } else { [start, end, from, to] }
    }
}

/// Puts a band of one pixel between neighbouring slices, in which one blends into the other. Without it, a line in the
/// art that ends where a slice does would be stepped when it is slanted.
fn with_joints(mut slices: [Band; 3]) -> Vec<Band> {
    slices.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut bands = vec![slices[0]];
    for mut next in [slices[1], slices[2]] {
        let is_wide = |[start, end, ..]: &Band| end - start >= 1.0;
        if let Some(last) = bands.last_mut().filter(|last| is_wide(last) && is_wide(&next)) {
            let half_pixel = |[start, end, from, to]: Band| (to - from) / (end - start) * 0.5;
            *last = [last[0], last[1] - 0.5, last[2], last[3] - half_pixel(*last)];
            next = [next[0] + 0.5, next[1], next[2] + half_pixel(next), next[3]];
            let joint = [last[1], next[0], last[3], next[2]];
            bands.push(joint);
        }
        bands.push(next);
    }
    bands
}

impl Painter<'_> {
    /// An image, in `rect`.
    pub fn image(&mut self, mut rect: Rect, image: Image, style: &ImageStyle) {
        let Some(image) = self.assets.image_to_draw(image).filter(|image| self.use_image(*image)) else { return };
        let given_rect = rect;
        let data = &self.assets.cache.images[image];
        let scale = self.scale();
        let size = data.size;
        let density = data.density;
        let is_placeholder = data.is_placeholder();
        let slice = style.slice.or(data.slice).filter(|_| !is_placeholder).unwrap_or_default();
        let frame =
            style.frame.filter(|_| !is_placeholder).map(|frame| frame.intersection(Rect::new(0.0, 0.0, 1.0, 1.0)));
        let mut source =
            frame.map_or(Rect::of_size(size), |frame| Rect { origin: frame.origin * size, size: frame.size * size });
        let leeway = std::mem::replace(&mut self.mesh.stretch_range, StretchRange::NONE);
        if rect.is_empty() || source.is_empty() || style.color.a == 0 {
            return;
        }
        if style.mode != ImageMode::Stretch || style.shrink_only {
            (rect, source) = style.fit(rect, source, scale);
        }
        let tiles = style.mode == ImageMode::Tile;
        let is_sliced = slice != Sides::default();
        let zoom =
            if tiles || is_sliced { scale } else { (rect.size.x / source.size.x).max(rect.size.y / source.size.y) };
        let variant = if self.assets.cache.images[image].is_vector() {
            let zoom = if tiles || is_sliced { Vec2::splat(scale) } else { rect.size / source.size };
            let pixels = size * zoom * self.rest_scale();
            self.assets.vector_variant(pixels, self.node().inherited.grey)
        } else {
            let zoom = self.zoom_at_rest(zoom / density);
            let inherited = &self.node().inherited;
            self.assets.variant(image, zoom, inherited.filter, inherited.grey)
        };
        let entry = self.assets.image_entry(image, variant);
        if entry.tag.is_unused() {
            if let Some(earlier) = self.assets.other_stand_in(image) {
                self.image(given_rect, earlier, style);
            }
            return;
        }
        let origin = Vec2::new(entry.uv[0], entry.uv[1]);
        let end = Vec2::new(entry.uv[2], entry.uv[3]);
        let step = (end - origin) / size;
        let texels = entry.size / size;
        let stretch = |axis: Axis| AxisMapping {
            start: rect.origin[axis],
            end: rect.end()[axis],
            source: [source.origin[axis], source.end()[axis]],
            borders: [slice.start()[axis], slice.end()[axis]],
            uv: [origin[axis], step[axis]],
            texels_per_unit: texels[axis],
            is_flipped: style.flip[axis as usize],
        };
        let x = stretch(Axis::X);
        let y = stretch(Axis::Y);
        let first = self.mesh.quads.len();
        let color = style.color.premultiplied();
        if tiles {
            self.grid(&x.tiled(scale), &y.tiled(scale), color);
        } else if is_sliced && style.tiled_cells != TiledCells::default() {
            self.cells(&x, &y, style.tiled_cells, color);
        } else if is_sliced && self.mesh.slant.is_some() {
            self.grid(&with_joints(x.sliced(scale)), &with_joints(y.sliced(scale)), color);
        } else if is_sliced {
            self.grid(&x.sliced(scale), &y.sliced(scale), color);
            let [least_x, most_x] = x.stretch_range(scale);
            let [least_y, most_y] = y.stretch_range(scale);
            self.mesh.stretch_range = leeway;
            self.mesh.stretch_range.narrow(Vec2::new(least_x, least_y), Vec2::new(most_x, most_y));
        } else {
            self.grid(&x.whole(), &y.whole(), color);
        }
        self.mesh.tags.resize(self.mesh.quads.len(), entry.tag);
        self.mesh.soften(first, rect);
        if style.radii != [0.0; 4] {
            self.mesh.stretch_range = StretchRange::NONE;
            let most = rect.size.x.min(rect.size.y) * 0.5;
            self.mesh.clip_rounded(first, rect, style.radii.map(|radius| radius.min(most)));
        }
    }

    /// Nine slices, some of which repeat.
    #[cold]
    fn cells(&mut self, x: &AxisMapping, y: &AxisMapping, tiled: TiledCells, color: [u8; 4]) {
        let [left, top, right, bottom] = tiled.sides;
        let repeats = [[false, top, false], [left, tiled.center, right], [false, bottom, false]];
        let scale = self.scale();
        let bands = |axis: &AxisMapping, third: usize, repeats: bool| {
            if third == 1 && repeats {
                let all = axis.tiled(scale);
                all[1..all.len() - 1].to_vec()
            } else {
                vec![axis.sliced(scale)[third]]
            }
        };
        for (row, repeats) in repeats.into_iter().enumerate() {
            for (column, repeats) in repeats.into_iter().enumerate() {
                self.grid(&bands(x, column, repeats), &bands(y, row, repeats), color);
            }
        }
    }

    #[inline(always)]
    fn grid(&mut self, columns: &[Band], rows: &[Band], color: [u8; 4]) {
        for &[top, bottom, v0, v1] in rows {
            for &[left, right, u0, u1] in columns {
                if left < right && top < bottom {
                    self.mesh.quads.push(Quad::rect([left, top, right, bottom], [u0, v0, u1, v1], color));
                }
            }
        }
    }
}
