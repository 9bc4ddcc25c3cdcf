//! Operations on glyph images, which serve outlines and bitmaps alike.

use super::{GlyphImage, MAX_SIDE, SLANT};

/// The product of two fractions of 255.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Removes empty rows and columns from the edges; `None` if nothing is left.
pub(super) fn trim(image: GlyphImage) -> Option<GlyphImage> {
    let (width, height) = (image.width as i32, image.height as i32);
    let row_has_ink = |&y: &i32| (0..width).any(|x| image.pixel(x, y)[3] > 0);
    let column_has_ink = |&x: &i32| (0..height).any(|y| image.pixel(x, y)[3] > 0);
    let (top, bottom) = ((0..height).find(row_has_ink)?, (0..height).rfind(row_has_ink)? + 1);
    let (left, right) = ((0..width).find(column_has_ink)?, (0..width).rfind(column_has_ink)? + 1);
    if (right - left, bottom - top) == (width, height) {
        return Some(image);
    }
    let (width, height) = ((right - left) as u32, (bottom - top) as u32);
    let part =
        GlyphImage::from_fn(image.left + left, image.top + top, width, height, |x, y| image.pixel(x + left, y + top));
    Some(GlyphImage { colored: image.colored, ..part })
}

/// The silhouette of everything within `radius` of the ink.
///
/// A pixel's coverage says how far into it the edge reaches, so the result is as smooth as a stroked outline.
pub(super) fn grow(image: &GlyphImage, radius: f32) -> GlyphImage {
    let reach = radius.ceil() as usize;
    let side = 2 * reach + 1;
    let distance = |index: usize| ((index % side) as f32 - reach as f32).hypot((index / side) as f32 - reach as f32);
    let brush: Vec<i16> = (0..side * side).map(|index| ((radius - distance(index)) * 255.0) as i16).collect();
    let (width, height) = (image.width as usize + 2 * reach, image.height as usize + 2 * reach);
    let mut coverage = vec![0_u8; width * height];
    let alpha = |x: i32, y: i32| image.pixel(x, y)[3];
    for y in 0..image.height as i32 {
        for x in (0..image.width as i32).filter(|&x| alpha(x, y) > 0) {
            let corner = y as usize * width + x as usize;
            if [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().all(|(dx, dy)| alpha(x + dx, y + dy) == 255) {
                // Its neighbours reach further in every direction.
                coverage[corner + reach * width + reach] = 255;
                continue;
            }
            let own = i16::from(alpha(x, y));
            for (row, brush) in brush.chunks_exact(side).enumerate() {
                for (target, offset) in coverage[corner + row * width..].iter_mut().zip(brush) {
                    *target = (*target).max((own + offset).clamp(0, 255) as u8);
                }
            }
        }
    }
    let reach = reach as i32;
    GlyphImage::from_coverage(image.left - reach, image.top - reach, width as u32, height as u32, &coverage)
}

/// Smears the ink `amount` pixels to the right.
pub(super) fn widen(image: &GlyphImage, amount: f32) -> GlyphImage {
    let extra = amount.ceil() as i32;
    let widened = GlyphImage::from_fn(image.left, image.top, image.width + extra as u32, image.height, |x, y| {
        (1..=extra).fold(image.pixel(x, y), |under, step| {
            let share = ((amount - (step - 1) as f32).min(1.0) * 255.0) as u8;
            let copy = image.pixel(x - step, y).map(|channel| multiply(channel, share));
            std::array::from_fn(|channel| {
                under[channel] + multiply(copy[channel], 255 - under[3]).min(255 - under[channel])
            })
        })
    });
    GlyphImage { colored: image.colored, ..widened }
}

/// Adds `inner` to `outer`, within the bounds of `outer`.
pub(super) fn unite(outer: &GlyphImage, inner: &GlyphImage) -> GlyphImage {
    let (dx, dy) = (outer.left - inner.left, outer.top - inner.top);
    GlyphImage::from_fn(outer.left, outer.top, outer.width, outer.height, |x, y| {
        [outer.pixel(x, y)[3].saturating_add(inner.pixel(x + dx, y + dy)[3]); 4]
    })
}

/// Leans the image to the right about the baseline.
pub(super) fn slant(image: &GlyphImage) -> GlyphImage {
    let shift = |row: i32| -((image.top + row) as f32 + 0.5) * SLANT;
    let least = shift(image.height as i32).floor();
    let most = shift(0).ceil();
    let width = image.width + (most - least) as u32;
    let slanted = GlyphImage::from_fn(image.left + least as i32, image.top, width, image.height, |x, y| {
        let source = x as f32 + least - shift(y);
        let column = source.floor() as i32;
        let share = source - source.floor();
        let (left, right) = (image.pixel(column, y), image.pixel(column + 1, y));
        std::array::from_fn(|i| (f32::from(left[i]) * (1.0 - share) + f32::from(right[i]) * share + 0.5) as u8)
    });
    GlyphImage { colored: image.colored, ..slanted }
}

/// Scales about the pen. Each new pixel is the mean of the area it covers, which keeps small emoji clean and
/// enlarged pixel art sharp.
pub(super) fn scale(image: GlyphImage, factor: f32) -> Option<GlyphImage> {
    if factor == 1.0 {
        return Some(image);
    }
    if !(factor > 0.0 && image.width.max(image.height).max(1) as f32 * factor <= MAX_SIDE as f32) {
        return None;
    }
    let (left, columns) = footprints(image.left, image.width, factor);
    let (top, rows) = footprints(image.top, image.height, factor);
    let scaled = GlyphImage::from_fn(left, top, columns.len() as u32, rows.len() as u32, |x, y| {
        let mut sum = [0.5; 4];
        for &(source_y, weight_y) in &rows[y as usize] {
            for &(source_x, weight_x) in &columns[x as usize] {
                let pixel = image.pixel(source_x, source_y);
                sum = std::array::from_fn(|i| sum[i] + f32::from(pixel[i]) * weight_x * weight_y);
            }
        }
        sum.map(|channel| channel as u8)
    });
    Some(GlyphImage { colored: image.colored, ..scaled })
}

/// Along one axis: where the scaled image starts, and for each of its pixels the source pixels and their weights.
fn footprints(start: i32, length: u32, factor: f32) -> (i32, Vec<Vec<(i32, f32)>>) {
    let start = start as f32;
    let length = length as f32;
    let first = (start * factor).floor() as i32;
    let end = ((start + length) * factor).ceil() as i32;
    let pixels = (first..end).map(|pixel| {
        let (from, to) = ((pixel as f32 / factor - start).max(0.0), ((pixel + 1) as f32 / factor - start).min(length));
        let weight = |source: i32| (to.min((source + 1) as f32) - from.max(source as f32)) * factor;
        (from as i32..to.ceil() as i32).map(|source| (source, weight(source))).collect()
    });
    (first, pixels.collect())
}
