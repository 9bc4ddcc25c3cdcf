//! Remembered advances and pairs give exactly what the shaper gives.

use super::{Dice, chinese, latin, ligating};
use crate::test_font::{build, words};
use crate::{BaseDirection, BitmapPage, Flow, FontData, Paragraph, TextStyle, TextSystem, WordBreak};

const NUMBERS: &[&str] = &["0", "1", "2", "3", "4", "5", "6", "7", "1", "/", " ", ".", "-", "%"];
const PUNCTUATION: &[&str] = &["1", "a", " ", " ", "(", ")", "[", "\"", "'", "!", "-", "$", "+", ",", "|", "}"];
const WORDS: &[&str] = &["A", "V", "T", "o", "f", "i", "l", "ffi", " ", ".", "Y", "1"];
const MIXED: &[&str] =
    &["你", "好", "。", "“", "A", "V", " ", "1", "2", "\u{2044}", "é", "\u{301}", "Г", "а", "\n", "א", "\u{200D}", "f"];

/// The glyph of an ASCII character in the fonts that are built here.
fn glyph(character: char) -> i32 {
    17 + character as i32 - 0x20
}

/// A `GSUB` or `GPOS` table with one feature. Each lookup is a type and one subtable, and the feature has the first
/// `applied` of them.
fn layout_table(feature: &[u8; 4], applied: i32, lookups: &[(i32, Vec<i32>)]) -> Vec<u8> {
    let scripts = [words([1]), b"DFLT".to_vec(), words([8, 4, 0, 0, 0xFFFF, 1, 0])].concat();
    let features = [words([1]), feature.to_vec(), words([8, 0, applied]), words(0..applied)].concat();
    let mut list = vec![lookups.len() as i32];
    let mut bodies = Vec::new();
    for (kind, subtable) in lookups {
        list.push(2 * (1 + lookups.len() + bodies.len()) as i32);
        bodies.extend([*kind, 0, 1, 8].iter().chain(subtable));
    }
    [words([1, 0, 10, 30, 30 + features.len() as i32]), scripts, features, words(list), words(bodies)].concat()
}

fn ascii_font(tables: Vec<(&'static [u8; 4], Vec<u8>)>) -> FontData {
    build("Tricks", &[0x20..=0x7E], tables)
}

/// Digits that depend on their neighbours in ways that no pair shows.
fn font_with_rules() -> FontData {
    let [one, two, three, four, five, six, seven] = ['1', '2', '3', '4', '5', '6', '7'].map(glyph);
    let single = |from, to| (1, vec![2, 8, 1, to, 1, 1, from]);
    let substitutions = [
        // A 7 is drawn as a 2, and so also starts the ligature of 2, 3 and 4.
        single(seven, two),
        (4, vec![1, 8, 1, 14, 1, 1, two, 1, 4, 5, 3, three, four]),
        // A 5 changes its form two places before a 6.
        (6, vec![3, 0, 1, 20, 2, 26, 32, 1, 0, 3, 1, 1, five, 1, 1, one, 1, 1, six]),
        single(five, 9),
    ];
    let positionings = [
        (2, vec![1, 12, 4, 0, 1, 18, 1, 1, one, 2, one, -130, three, 70]),
        // The second 6 of a pair is skipped, so only every other one is kerned.
        (2, vec![1, 12, 4, 4, 1, 18, 1, 1, six, 1, six, -200, 0]),
    ];
    ascii_font(vec![
        (b"GSUB", layout_table(b"calt", 3, &substitutions)),
        (b"GPOS", layout_table(b"kern", 2, &positionings)),
    ])
}

fn font_with_kern_table() -> FontData {
    let pairs = [glyph('1'), glyph('1'), -150, glyph('1'), glyph('2'), -1];
    ascii_font(vec![(b"kern", words([0, 1, 0, 26, 1, 2, 12, 1, 0].into_iter().chain(pairs)))])
}

fn system_with(font: FontData) -> TextSystem {
    let mut system = latin();
    let font = system.add_font(font).unwrap();
    system.set_fallbacks(&[font]);
    system
}

/// Two kerned digits from a bitmap font, and all else from the built-in one.
fn system_with_bitmap_font() -> TextSystem {
    let descriptor = "info size=10\ncommon lineHeight=12 base=9 pages=1\npage id=0 file=\"a.png\"
        char id=49 x=0 y=0 width=2 height=4 xoffset=1 yoffset=5 xadvance=5 page=0
        char id=50 x=2 y=0 width=2 height=4 xoffset=0 yoffset=5 xadvance=6 page=0
        kerning first=49 second=50 amount=-2";
    let mut system = latin();
    let font = system.add_bitmap_font(descriptor, &mut |_| Ok(BitmapPage::new(4, 4, vec![255; 64].into()))).unwrap();
    system.set_fallbacks(&[font]);
    system
}

fn styles() -> [TextStyle; 4] {
    let plain = TextStyle::new(14.0);
    [
        TextStyle { bold: true, letter_spacing: 1.5, word_break: WordBreak::Anywhere, ..TextStyle::new(17.5) },
        TextStyle { direction: BaseDirection::PreferRightToLeft, ..plain.clone() },
        TextStyle { vertical: true, ..plain.clone() },
        plain,
    ]
}

/// Returns the share of the texts that needed no shaper, and the share that was put together from pairs.
fn compare(make: impl Fn() -> TextSystem, pieces: &[&str], texts: usize) -> (f64, f64) {
    let mut dice = Dice(pieces.len() as u64);
    let mut quick = make();
    let mut full = make();
    full.forbid_shortcuts();
    let styles = styles();
    let mut kept = Paragraph::default();
    let mut without_shaper = 0;
    for _ in 0..texts {
        let text: String = (0..1 + dice.below(7)).map(|_| dice.pick(pieces)).collect();
        let style = &styles[dice.below(16).min(3)];
        let runs_before = quick.stats().fully_shaped_runs;
        if dice.below(4) == 0 {
            kept = quick.shape(&text, style);
        } else {
            quick.reshape(&mut kept, &text, style);
        }
        without_shaper += usize::from(quick.stats().fully_shaped_runs == runs_before);
        let mut expected = full.shape(&text, style);
        // This has every glyph, advance, offset and place to break.
        assert_eq!(format!("{kept:?}"), format!("{expected:?}"));
        let flow = Flow::wrapping(Some(dice.below(60) as f32));
        quick.layout(&mut kept, flow);
        full.layout(&mut expected, flow);
        assert!(kept.glyphs().eq(expected.glyphs()), "{text:?}");
    }
    assert_eq!(full.stats().shaped_from_pairs, 0);
    (without_shaper as f64 / texts as f64, quick.stats().shaped_from_pairs as f64 / texts as f64)
}

#[test]
fn numbers_and_punctuation_come_from_pairs() {
    for pieces in [NUMBERS, PUNCTUATION] {
        let (_, from_pairs) = compare(latin, pieces, 700);
        assert!(from_pairs > 0.3, "{from_pairs}");
    }
}

#[test]
fn kerned_words_and_ligatures_are_as_the_shaper_has_them() {
    let mut system = latin();
    let mut width = |text: &str| system.shape(text, &TextStyle::new(100.0)).size().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
    assert_eq!(ligating().shape("ffi", &TextStyle::default()).glyph_count(), 1);

    let (without_shaper, _) = compare(latin, WORDS, 500);
    assert!(without_shaper > 0.1, "{without_shaper}");
    compare(ligating, &["f", "f", "i", "g", "h", "A"], 300);
    compare(chinese, MIXED, 500);
    let (without_shaper, _) = compare(chinese, &["你", "好", "世", "。", "1", "2", "/"], 200);
    assert!(without_shaper > 0.6, "{without_shaper}");
}

#[test]
fn rules_that_reach_past_a_pair_are_left_to_the_shaper() {
    let mut system = system_with(font_with_rules());
    let mut shape = |text: &str| system.shape(text, &TextStyle::new(20.0));
    assert_eq!([shape("234").glyph_count(), shape("734").glyph_count()], [1, 1]);
    assert_ne!(shape("516").glyphs().next(), shape("511").glyphs().next());
    assert_eq!([shape("13").size().x, shape("666").size().x], [42.0, 56.0]);

    let pieces = ["0", "1", "1", "3", "4", "23", "73", "34", "51", "16", "6", "66"];
    let (_, from_pairs) = compare(|| system_with(font_with_rules()), &pieces, 700);
    assert!(from_pairs > 0.05, "{from_pairs}");
}

#[test]
fn kern_tables_and_bitmap_fonts_are_kerned_alike() {
    assert_eq!(system_with(font_with_kern_table()).shape("11", &TextStyle::new(20.0)).size().x, 37.0);
    let pieces = ["1", "2", "1", "2", "1", "2", "3", " "];
    let shares =
        [compare(|| system_with(font_with_kern_table()), &pieces, 300), compare(system_with_bitmap_font, &pieces, 300)];
    assert!(shares.iter().all(|(_, from_pairs)| *from_pairs > 0.1), "{shares:?}");
}

#[test]
fn reshaping_leaves_a_clone_as_it_was_and_follows_new_fonts() {
    let mut system = latin();
    let style = TextStyle::new(20.0);
    let mut counter = system.shape("1211", &style);
    system.reshape(&mut counter, "121", &style);
    let clone = counter.clone();
    system.reshape(&mut counter, "11", &style);
    assert_eq!((clone.text(), counter.text(), system.stats().shaped_from_pairs), ("121", "11", 2));

    let font = system.add_font(font_with_kern_table()).unwrap();
    system.set_fallbacks(&[font]);
    system.reshape(&mut counter, "121", &style);
    assert_eq!(counter.size().x, 60.0);
}
