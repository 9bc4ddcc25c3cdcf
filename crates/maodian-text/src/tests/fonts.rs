use std::collections::HashSet;

use super::{Dice, STYLE, chinese, first_image, ink, latin, wrap_at};
use crate::test_font::build;
use crate::{FontId, TextStyle, TextSystem, test_emoji_font, test_font};

#[test]
fn text_that_listed_fonts_cover_never_scans_the_machine() {
    let mut system = TextSystem::new();
    let font = system.add_font(test_font()).unwrap();
    system.set_fallbacks(&[font]);
    let paragraph = system.shape("\u{FEFF}Héllo\t\u{2068}你好\u{2069}\u{1680}\u{200B}\u{7}\n", &STYLE);
    assert_eq!((paragraph.glyph_count(), paragraph.missing_chars()), (7, &[][..]));
    assert_eq!(system.family(" maodian TEST "), Some(font));
    assert!(!system.stats().scanned_system_fonts);
}

#[test]
fn a_missing_character_is_a_visible_box_and_is_reported_once() {
    let mut system = latin();
    let paragraph = system.shape("你a你x\u{1AB0}", &STYLE);
    assert_eq!((paragraph.missing_chars(), paragraph.glyph_count()), (&['\u{1AB0}', '你'][..], 5));
    let image = first_image(&mut system, "你", &STYLE, 0.0);
    assert_eq!((image.width, image.height, ink(&image)), (14, 14, 52 * 255));
}

#[test]
fn changing_the_fallbacks_affects_text_shaped_before() {
    let mut system = latin();
    let font = system.add_font(test_font()).unwrap();
    assert_eq!(system.shape("你", &STYLE).missing_chars(), ['你']);
    assert!(system.shape("你", &TextStyle { font: Some(font), ..STYLE }).missing_chars().is_empty());
    let revision = system.revision();
    system.set_fallbacks(&[font]);
    system.set_fallbacks(&[font]);
    assert_eq!((system.shape("你", &STYLE).missing_chars(), system.revision()), (&[][..], revision + 1));
}

#[test]
fn an_emoji_font_listed_first_takes_only_emoji() {
    let mut system = latin();
    let plain: Vec<_> = system.shape("1 2", &STYLE).glyphs().collect();
    let emoji = system.add_font(test_emoji_font()).unwrap();
    system.set_fallbacks(&[emoji]);
    assert_eq!(system.shape("1 2", &STYLE).glyphs().collect::<Vec<_>>(), plain);
    assert!(first_image(&mut system, "😀", &STYLE, 0.0).colored);
    assert!(first_image(&mut system, "1\u{FE0F}", &STYLE, 0.0).colored);
}

#[test]
fn files_of_one_family_are_each_others_styles() {
    let mut system = latin();
    let regular = system.add_font(notosans::REGULAR_TTF.into()).unwrap();
    let italic = system.add_font(notosans::ITALIC_TTF.into()).unwrap();
    assert_eq!(system.family("Noto Sans").map(|font| font == italic), Some(false));
    let mut key = |font, italic| system.shape("a", &TextStyle { font: Some(font), italic, ..STYLE }).glyphs().next();
    assert_eq!(key(regular, true), key(italic, false));
    assert_ne!(key(regular, true), key(regular, false));
}

#[test]
fn labels_in_different_scripts_share_a_baseline() {
    let mut system = chinese();
    let lines = ["OK", "确定", "א", ""].map(|text| system.shape(text, &STYLE).lines().next().unwrap());
    assert_eq!(lines.map(|line| (line.baseline, line.bottom)), [(16.0, 20.0); 4]);
    assert_eq!(system.metrics(&STYLE), system.shape("OK", &STYLE).metrics());
}

#[test]
fn a_line_grows_only_for_a_tall_script_whose_glyphs_leave_it() {
    let line_of = |units_per_em: u16, text: &str, line_height| {
        let mut font = build("Tall", &[0x0F40..=0x0F47, 0x4E00..=0x4E01], Vec::new()).as_ref().to_vec();
        // The em's size follows the `head` table's magic number and flags. A smaller em makes the glyphs larger.
        let at = font.windows(4).position(|bytes| bytes == [0x5F, 0x0F, 0x3C, 0xF5]).unwrap() + 6;
        font[at..at + 2].copy_from_slice(&units_per_em.to_be_bytes());
        let mut system = latin();
        let first = system.add_font(notosans::REGULAR_TTF.into()).unwrap();
        let tall = system.add_font(font.into()).unwrap();
        system.set_fallbacks(&[first, tall]);
        let paragraph = system.shape(text, &TextStyle { line_height, ..STYLE });
        let line = paragraph.lines().next().unwrap();
        (line.baseline, line.bottom)
    };
    assert_eq!(line_of(500, "OK ཀ", None), (28.0, 33.0));
    assert_eq!([line_of(500, "OK", None), line_of(500, "OK 一", None)], [(17.0, 22.0); 2]);
    // This font asks for a taller line, but its glyphs fit.
    assert_eq!(line_of(850, "OK ཀ", None), (17.0, 22.0));
    assert_eq!(line_of(500, "OK ཀ", Some(1.0)).1, 16.0);
}

#[test]
fn animating_a_size_makes_few_distinct_glyphs() {
    let mut system = chinese();
    let mut keys = HashSet::new();
    for step in 0..2000 {
        let size = 16.0 + step as f32 * 0.12;
        let key = system.shape("你", &TextStyle::new(size)).glyphs().next().unwrap().key;
        assert!((key.size() / size - 1.0).abs() < 0.025, "{size}");
        keys.insert(key);
    }
    assert_eq!(keys.len(), 129);
}

#[test]
fn absurd_styles_are_harmless() {
    let mut system = chinese();
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, 1e30, 1e-30] {
        let (font, line_height) = (Some(FontId(999)), Some(value));
        let style = TextStyle { font, size: value, letter_spacing: value, line_height, ..STYLE };
        let mut paragraph = system.shape("a 你\nא", &style);
        system.layout(&mut paragraph, wrap_at(value));
        assert!(paragraph.size().x.is_finite() && paragraph.size().y >= 2.0, "{value}");
        assert!(paragraph.glyphs().all(|glyph| (1.0..=1024.0).contains(&glyph.key.size())));
        assert!(ink(&first_image(&mut system, "H", &STYLE, value)) > 0);
    }
}

#[test]
fn files_that_are_not_whole_fonts_are_refused_with_the_reason() {
    let refusal = |bytes: &[u8]| latin().add_font(bytes.to_vec().into()).unwrap_err().to_string();
    assert_eq!(refusal(b""), "not a TrueType or OpenType font");
    assert_eq!(refusal(b"<html>not found</html>"), "not a TrueType or OpenType font");
    assert!(refusal(b"wOF2\0\x01\0\0\0\0\0\0").contains("WOFF"));
    assert!(refusal(b"version https://git-lfs").contains("git lfs pull"));
    assert!(refusal(&notosans::REGULAR_TTF[..100_000]).contains("cut short"));
    assert!(refusal(b"\0\x01\0\0\0\0\0\0\0\0\0\0").contains("`head`"));
}

#[test]
fn damaged_fonts_never_panic() {
    let (mut dice, mut system, mut accepted) = (Dice(7), latin(), 0);
    let emoji = test_emoji_font();
    for _ in 0..120 {
        let mut bytes = dice.pick(&[notosans::REGULAR_TTF, emoji.as_ref()]).to_vec();
        let reach = dice.pick(&[600, 20_000, bytes.len()]).min(bytes.len());
        for _ in 0..reach / 100 {
            bytes[dice.below(reach)] = dice.below(256) as u8;
        }
        let Ok(font) = system.add_font(bytes.into()) else { continue };
        accepted += 1;
        let paragraph = system.shape("Aé fi😀", &TextStyle { font: Some(font), ..STYLE });
        for image in paragraph.glyphs().filter_map(|glyph| system.rasterize(glyph.key, 0.0)) {
            assert_eq!(image.pixels.len(), (image.width * image.height * 4) as usize);
        }
    }
    assert!(accepted > 20);
}

#[test]
fn a_spacing_accent_takes_room_and_a_combining_one_does_not() {
    let width = |text: &str| {
        let mut system = super::latin();
        let mut paragraph = system.shape(text, &super::STYLE);
        system.layout(&mut paragraph, crate::Flow::default());
        paragraph.size().x
    };
    assert!(["x`x", "x´x", "xˇx"].into_iter().all(|text| width(text) > width("xx") + 2.0));
    assert_eq!(width("x\u{300}x"), width("xx"));
}
