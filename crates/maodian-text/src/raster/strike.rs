//! Decodes the bitmaps embedded in a font.

use std::io::Cursor;

use skrifa::MetadataProvider;
use skrifa::bitmap::{BitmapData, BitmapGlyph, Origin};
use skrifa::instance::Size;

use super::{GlyphImage, MAX_SIDE, effects};
use crate::GlyphKey;
use crate::font::Scalable;

/// The glyph from the strike that best suits its size.
pub(super) fn nearest(font: &Scalable, key: GlyphKey) -> Option<GlyphImage> {
    let bitmap = font.tables()?.bitmap_strikes().glyph_for_size(Size::new(key.size()), key.glyph().into())?;
    decode(&bitmap, font, key)
}

pub(super) fn decode(bitmap: &BitmapGlyph<'_>, font: &Scalable, key: GlyphKey) -> Option<GlyphImage> {
    let (width, height) = (bitmap.width, bitmap.height);
    if width.max(height) > MAX_SIDE {
        return None;
    }
    let colored = |pixels| GlyphImage { width, height, pixels, colored: true, ..GlyphImage::default() };
    let mut image = match &bitmap.data {
        BitmapData::Mask(mask) => GlyphImage::from_coverage(0, 0, width, height, &mask.decode(width, height).ok()?),
        BitmapData::Bgra(bytes) => colored(bytes.as_chunks().0.iter().flat_map(|&[b, g, r, a]| [r, g, b, a]).collect()),
        BitmapData::Png(bytes) => colored(decode_png(bytes, width, height)?),
    };
    if image.pixels.len() != width as usize * height as usize * 4 {
        return None;
    }
    let from_units = bitmap.ppem_y / font.units_per_em;
    let rise = bitmap.bearing_y * from_units + bitmap.inner_bearing_y;
    let rise = if bitmap.placement_origin == Origin::TopLeft { rise } else { rise + height as f32 };
    image.left = ((bitmap.bearing_x * from_units + bitmap.inner_bearing_x).round() as i16).into();
    image.top = ((-rise).round() as i16).into();
    effects::scale(image, key.size() / bitmap.ppem_y)
}

fn decode_png(bytes: &[u8], width: u32, height: u32) -> Option<Vec<u8>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok().filter(|reader| reader.info().size() == (width, height))?;
    let mut buffer = vec![0; reader.output_buffer_size()?];
    let channels = reader.next_frame(&mut buffer).ok()?.color_type.samples();
    let premultiplied = buffer.chunks_exact(channels).flat_map(|pixel| {
        let [r, g, b, a] = match *pixel {
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            _ => [0; 4],
        };
        [effects::multiply(r, a), effects::multiply(g, a), effects::multiply(b, a), a]
    });
    Some(premultiplied.collect())
}
