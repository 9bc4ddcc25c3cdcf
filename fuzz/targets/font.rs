//! BMFont descriptors, and the test fonts with the input written over them as pairs of an offset and a byte.
#![no_main]

use maodian_text::{BitmapPage, Flow, FontId, TextStyle, TextSystem};

fn draw(system: &mut TextSystem, font: FontId) {
    for size in [10.0, 23.0] {
        let mut style = TextStyle::new(size);
        style.font = Some(font);
        let mut paragraph = system.shape("12 一二😀", &style);
        system.layout(&mut paragraph, Flow::wrapping(Some(30.0)));
        for glyph in paragraph.glyphs() {
            std::hint::black_box([0.0, 1.0].map(|outline| system.rasterize(glyph.key, outline)));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut system = TextSystem::new();
    let added = match std::str::from_utf8(bytes) {
        Ok(text) => system.add_bitmap_font(text, &mut |_| Ok(BitmapPage::new(16, 16, vec![200; 1024].into()))),
        Err(_) => {
            let font =
                if bytes.len().is_multiple_of(2) { maodian_text::test_font() } else { maodian_text::test_emoji_font() };
            let mut font = font.as_ref().to_vec();
            for change in bytes.chunks_exact(3) {
                let at = usize::from(u16::from_le_bytes([change[0], change[1]])) % font.len();
                font[at] = change[2];
            }
            system.add_font(font.into())
        }
    };
    added.into_iter().for_each(|font| draw(&mut system, font));
});
