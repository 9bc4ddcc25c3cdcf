//! Fonts, which are shaped, hinted and drawn: BMFont descriptors, and TrueType and OpenType files. Any other input is
//! written over the colour test font, as pairs of an offset and a byte.
#![no_main]

use maodian_text::{BitmapDescriptor, BitmapPage, Flow, FontError, FontId, TextStyle, TextSystem};

/// The seed fonts are cut down to these characters.
const TEXT: &str = include_str!("../seeds/font-characters");

fn add(system: &mut TextSystem, bytes: &[u8]) -> Result<FontId, FontError> {
    if bytes.starts_with(b"\0\x01\0\0") || bytes.starts_with(b"OTTO") {
        return system.add_font(bytes.to_vec().into());
    }
    if let Some(descriptor) = BitmapDescriptor::binary(bytes).or(str::from_utf8(bytes).ok().map(Into::into)) {
        return system.add_bitmap_font(descriptor, &mut |_| Ok(BitmapPage::new(16, 16, vec![200; 1024].into())));
    }
    let mut font = maodian_text::test_emoji_font().as_ref().to_vec();
    for change in bytes.chunks_exact(3) {
        let at = usize::from(u16::from_le_bytes([change[0], change[1]])) % font.len();
        font[at] = change[2];
    }
    system.add_font(font.into())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut system = TextSystem::new();
    system.set_system_fonts(false);
    let Ok(font) = add(&mut system, bytes) else { return };
    for (size, is_fancy) in [(12.0, false), (23.0, true)] {
        let mut style = TextStyle::new(size);
        style.font = Some(font);
        style.italic = is_fancy;
        style.vertical = is_fancy;
        let mut paragraph = system.shape(TEXT, &style);
        system.layout(&mut paragraph, Flow::wrapping(Some(30.0)));
        for glyph in paragraph.glyphs() {
            std::hint::black_box(system.rasterize(glyph.key, if is_fancy { 1.0 } else { 0.0 }));
        }
    }
});
