//! `.9.png`: a one-pixel frame, whose black marks show what stretches (top, left) and holds content (bottom, right).

use maodian_value::Sides;

use crate::raster::{Area, Raster};
use crate::sprite::Insets;

/// One side of the frame, without its corners.
struct Marks {
    /// The unmarked lengths before the first mark and after the last.
    margins: Option<[f32; 2]>,
    has_gaps: bool,
    has_other_colors: bool,
}

impl Marks {
    fn read(pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut marked = Vec::new();
        let mut length = 0;
        let mut has_other_colors = false;
        for pixel in pixels {
            match pixel {
                // Clear or white is unmarked; red marks Android's optical bounds, which have no meaning here.
                [.., 0..128] | [255, 255, 255, _] | [255, 0, 0, _] => {}
                [0..16, 0..16, 0..16, _] => marked.push(length),
                _ => has_other_colors = true,
            }
            length += 1;
        }
        let ends = marked.first().zip(marked.last());
        Self {
            margins: ends.map(|(first, last)| [*first as f32, (length - 1 - last) as f32]),
            has_gaps: ends.is_some_and(|(first, last)| last - first + 1 != marked.len()),
            has_other_colors,
        }
    }
}

/// The image inside the frame, and what the frame marks.
pub(crate) fn split(raster: Raster, name: &str, warnings: &mut Vec<String>) -> (Raster, Insets) {
    let [width, height] = raster.size().map(|side| side.saturating_sub(2));
    let row = |y| Marks::read((1..=width).map(|x| raster.pixel(x, y)));
    let column = |x| Marks::read((1..=height).map(|y| raster.pixel(x, y)));
    let frame = [row(0), column(0), row(raster.height - 1), column(raster.width - 1)];
    let [top, left, bottom, right] = &frame;

    let is_framed = width > 0 && height > 0 && top.margins.or(left.margins).is_some();
    let Some(inside) = raster.crop(Area::new([1, 1], [width, height])).filter(|_| is_framed) else {
        warnings.push(format!("`{name}` has no black marks on its top or left edge, so it is used as a plain image"));
        return (raster, Insets::default());
    };
    if top.has_gaps || left.has_gaps {
        warnings.push(format!("`{name}` marks several stretching parts on one edge; what lies between stretches too"));
    }
    if frame.iter().any(|marks| marks.has_other_colors) {
        warnings.push(format!("`{name}` has pixels in its frame that are neither black nor clear; they are ignored"));
    }
    let sides = |across: Option<[f32; 2]>, down: Option<[f32; 2]>| {
        let ([left, right], [top, bottom]) = (across.unwrap_or_default(), down.unwrap_or_default());
        Sides::new(left, top, right, bottom)
    };
    let has_padding = bottom.margins.or(right.margins).is_some();
    let padding = has_padding.then(|| sides(bottom.margins.or(top.margins), right.margins.or(left.margins)));
    (inside, Insets { slice: Some(sides(top.margins, left.margins)), padding })
}
