//! Images: stretched, tiled, fitted and sliced.

use maodian_draw::Quad;
use maodian_value::{Axis, Color, Rect, Sides};
use smallvec::SmallVec;

use super::Painter;
use crate::Image;
use crate::assets::Entry;
use crate::layout::snap;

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
            radii: [0.0; 4],
            color: Color::WHITE,
            flip: [false; 2],
            frame: None,
        }
    }
}

/// Starts and ends: on the device, and in the texture.
type Bands = SmallVec<[[f32; 4]; 4]>;

/// One axis of a drawing. Source lengths are in the image's logical units.
struct Stretch {
    start: f32,
    end: f32,
    source: [f32; 2],
    borders: [f32; 2],
    /// The texture coordinate of the image's start, and what a unit adds to it.
    uv: [f32; 2],
    texels_per_unit: f32,
}

impl Stretch {
    #[inline]
    fn bands(&self, scale: f32, tiles: bool) -> Bands {
        let (mut bands, [from, to], length) = (Bands::new(), self.source, self.end - self.start);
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
        let (start, end, middle) = (self.start + head, self.end - tail, [from + first, to - last]);
        self.push(&mut bands, self.start, start, [from, middle[0]]);
        if tiles && middle[1] > middle[0] {
            self.push_tiles(&mut bands, start, end, middle, scale);
        } else {
            self.push(&mut bands, start, end, middle);
        }
        self.push(&mut bands, end, self.end, [middle[1], to]);
        bands
    }

    fn push_tiles(&self, bands: &mut Bands, start: f32, end: f32, [from, to]: [f32; 2], scale: f32) {
        let tile = snap((to - from) * scale).max(((end - start) / MOST_TILES).ceil()).max(1.0);
        for index in 0..((end - start) / tile).ceil() as u32 {
            let at = start + index as f32 * tile;
            let shown = tile.min(end - at);
            self.push(bands, at, at + shown, [from, from + (to - from) * shown / tile]);
        }
    }

    #[inline]
    fn push(&self, bands: &mut Bands, start: f32, end: f32, [from, to]: [f32; 2]) {
        let (pixels, texels) = (end - start, (to - from) * self.texels_per_unit);
        if pixels > 0.0 {
            // When it is enlarged, the outermost pixels would otherwise blend with the texels beyond the band.
            let is_enlarged = pixels > texels && pixels > 1.0;
            let inset = if is_enlarged {
                (0.5 * (pixels - texels) / (pixels - 1.0)).min(texels * 0.5) / self.texels_per_unit
            } else {
                0.0
            };
            bands.push([start, end, self.uv[0] + (from + inset) * self.uv[1], self.uv[0] + (to - inset) * self.uv[1]]);
        }
    }
}

impl Painter<'_> {
    /// An image, in `rect`.
    pub fn image(&mut self, mut rect: Rect, image: Image, style: &ImageStyle) {
        let (data, scale) = (&self.assets.images[image], self.scale());
        let (size, density, is_placeholder) = (data.size, data.density, data.is_placeholder());
        let slice = style.slice.or(data.slice).filter(|_| !is_placeholder).unwrap_or_default();
        let frame =
            style.frame.filter(|_| !is_placeholder).map(|frame| frame.intersection(Rect::new(0.0, 0.0, 1.0, 1.0)));
        let mut source =
            frame.map_or(Rect::of_size(size), |frame| Rect { origin: frame.origin * size, size: frame.size * size });
        if rect.is_empty() || source.is_empty() || style.color.a == 0 {
            return;
        }
        let ratio = rect.size / source.size;
        match style.mode {
            ImageMode::Contain => {
                let shown = (source.size * ratio.x.min(ratio.y)).map(snap).min(rect.size);
                rect = Rect { origin: rect.origin + ((rect.size - shown) * 0.5).map(snap), size: shown };
            }
            ImageMode::Cover => {
                let shown = rect.size / ratio.x.max(ratio.y);
                source = Rect { origin: source.center() - shown * 0.5, size: shown };
            }
            ImageMode::Stretch | ImageMode::Tile => {}
        }
        let tiles = style.mode == ImageMode::Tile;
        let zoom = if tiles || slice != Sides::default() {
            scale
        } else {
            (rect.size.x / source.size.x).max(rect.size.y / source.size.y)
        };
        let inherited = &self.node().inherited;
        let variant = self.assets.variant(image, zoom / density, inherited.filter, inherited.grey);
        let entry = self.assets.image_entry(image, variant);
        let [columns, rows] = Axis::BOTH.map(|axis| {
            let (from, to) = (entry.uv[axis as usize], entry.uv[axis as usize + 2]);
            let stretch = Stretch {
                start: rect.origin[axis],
                end: rect.end()[axis],
                source: [source.origin[axis], source.end()[axis]],
                borders: [slice.start()[axis], slice.end()[axis]],
                uv: [from, (to - from) / size[axis]],
                texels_per_unit: entry.size[axis] / size[axis],
            };
            let mut bands = stretch.bands(scale, tiles);
            if style.flip[axis as usize] {
                let mirror = stretch.start + stretch.end;
                bands.iter_mut().for_each(|band| *band = [mirror - band[1], mirror - band[0], band[3], band[2]]);
            }
            bands
        });
        let first = self.mesh.quads.len();
        self.grid(&columns, &rows, &entry, style.color.premultiplied());
        if style.radii != [0.0; 4] {
            let most = rect.size.x.min(rect.size.y) * 0.5;
            self.mesh.clip_rounded(first, rect, style.radii.map(|radius| radius.min(most)));
        }
    }

    #[inline]
    fn grid(&mut self, columns: &[[f32; 4]], rows: &[[f32; 4]], entry: &Entry, color: [u8; 4]) {
        for &[top, bottom, v0, v1] in rows {
            let quads = columns
                .iter()
                .map(|&[left, right, u0, u1]| Quad::rect([left, top, right, bottom], [u0, v0, u1, v1], color));
            self.mesh.quads.extend(quads);
        }
        self.mesh.tags.resize(self.mesh.quads.len(), entry.tag);
    }
}
