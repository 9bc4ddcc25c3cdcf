//! Base directions, piles of marks, and Chinese punctuation.

use super::{STYLE, latin};
use crate::shape::drawn_part;
use crate::style::BaseDirection::{FirstLetter, LeftToRight, PreferLeftToRight, PreferRightToLeft, RightToLeft};
use crate::test_font::build;
use crate::{TextStyle, TextSystem};

/// `<` and `>` stand for the marks that open and close an isolate.
fn with_isolates(text: &str) -> String {
    text.replace('<', "\u{2068}").replace('>', "\u{2069}")
}

#[test]
fn the_base_direction_follows_the_style_and_the_letters_outside_isolates() {
    let mut system = latin();
    let bases = [FirstLetter, PreferLeftToRight, PreferRightToLeft, LeftToRight, RightToLeft];
    for (text, expected) in [
        ("Hello!", "LLLLR"),
        ("שלום!", "RRRLR"),
        ("דני slew", "RLRLR"),
        ("HP שלום", "LLRLR"),
        ("<דני> slew", "LLLLR"),
        ("<Rex> שלום", "RRRLR"),
        ("<דני>: <hi>", "LLRLR"),
        ("<דני hi>", "RLRLR"),
        ("10 / 20", "LLLLR"),
    ] {
        let found = bases.map(|direction| {
            let paragraph = system.shape(&with_isolates(text), &TextStyle { direction, ..STYLE });
            if paragraph.is_right_to_left() { 'R' } else { 'L' }
        });
        assert_eq!(String::from_iter(found), expected, "{text}");
    }
}

#[test]
fn a_separator_that_breaks_no_line_turns_nothing_around() {
    let paragraph = latin().shape("Eve\u{1C}ש 12, 34!", &STYLE);
    let last = paragraph.glyphs().last().unwrap();
    assert_eq!(&paragraph.text()[last.offset as usize..], "!");
}

#[test]
fn real_graphemes_are_drawn_whole() {
    for grapheme in [
        "e\u{323}\u{302}",
        "\u{E01}\u{E39}\u{E49}\u{E4C}",
        "\u{F67}\u{F90}\u{FB5}\u{FA8}\u{FB3}\u{FBA}\u{FBC}\u{FBB}\u{F82}",
        "\u{5E9}\u{5BC}\u{5C1}\u{5B8}\u{5BD}\u{591}",
        "\u{930}\u{94D}\u{924}\u{94D}\u{938}\u{94D}\u{928}\u{94D}\u{92F}\u{947}\u{902}",
        "👩🏽\u{200D}❤\u{FE0F}\u{200D}💋\u{200D}👨🏿",
        "🏴\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    ] {
        assert_eq!(drawn_part(grapheme), grapheme);
    }
}

#[test]
fn a_pile_of_marks_stays_near_its_line() {
    let mut system = latin();
    for marks in ["\u{301}\u{302}\u{308}", "\u{323}\u{330}", "\u{301}\u{200D}", "\u{301}\u{34F}", "\u{301}\u{FE0F}"] {
        let paragraph = system.shape(&format!("x{}b", marks.repeat(500)), &STYLE);
        assert!(paragraph.glyph_count() <= 7, "{marks:?}");
        assert!(paragraph.glyphs().all(|glyph| (-8.0..48.0).contains(&glyph.y)), "{marks:?}");
        assert_eq!(paragraph.glyphs().last().unwrap().offset as usize, paragraph.text().len() - 1);
    }
}

/// The marks of `text` that are drawn by a Chinese font that comes after a Latin one.
fn chinese_marks(language: &str, text: &str) -> String {
    let mut system: TextSystem = latin();
    let ranges = [0xB7..=0xB7, 0x2014..=0x2026, 0x3000..=0x303F, 0x4E00..=0x9FFF, 0xFF01..=0xFF5E];
    let latin = system.add_font(notosans::REGULAR_TTF.into()).unwrap();
    let chinese = system.add_font(build("Song", &ranges, Vec::new())).unwrap();
    system.set_fallbacks(&[latin, chinese]);
    system.set_locale(language);
    let paragraph = system.shape(text, &STYLE);
    let glyphs = paragraph.glyphs().filter(|glyph| glyph.key.choice().face == chinese.0);
    glyphs.filter_map(|glyph| text[glyph.offset as usize..].chars().next()).filter(|mark| *mark < '\u{3000}').collect()
}

#[test]
fn punctuation_in_chinese_text_comes_from_the_chinese_font() {
    for (language, text, expected) in [
        ("en", "他说：“等等……”——约翰·史密斯", "“……”——·"),
        ("en", "“OK”是他说的", "“”"),
        ("en", "他说“don’t go”", "“”"),
        ("en", "“他说‘好’”", "“‘’”"),
        ("en", "“Hello,” said 李明, and left…", ""),
        ("en", "……", ""),
        ("zh-Hant", "……", "……"),
        ("zh", "Loading…", ""),
        ("zh", "正在连接Steam…", "…"),
        ("zh", "书名是 The “Old” Man", ""),
    ] {
        assert_eq!(chinese_marks(language, text), expected, "{text}");
    }
}
