//! Tests of the crate through its public API.

use crate::*;

#[test]
fn shapes_and_draws_chinese_and_latin() {
    let mut text = TextSystem::new();
    let font = text.add_font(test_font()).unwrap();
    text.set_fallbacks(&[font]);
    let paragraph = text.shape("你好 ok", &TextStyle::new(16.0));
    assert_eq!((paragraph.glyph_count(), paragraph.size().y), (4, 20.0));
    assert!(paragraph.glyphs().all(|glyph| text.rasterize(glyph.key, 1.0).is_some()));
}
