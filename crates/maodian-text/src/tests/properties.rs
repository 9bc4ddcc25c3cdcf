//! What must hold for any text, checked on seeded random mixtures of awkward pieces.

use maodian_value::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::{Dice, STYLE, chinese, wrap_at};
use crate::{Align, Caret, Flow, InlineBox, Motion, Paragraph, TextStyle, TextSystem};

const PIECES: &[&str] = &[
    "a",
    "word",
    "ffi",
    "AV",
    "12",
    " ",
    "  ",
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\u{2028}",
    "你",
    "好世界",
    "。",
    "（",
    "“",
    "”",
    "-",
    "אב",
    "عر",
    "\u{600}",
    "\u{301}",
    "\u{5B0}",
    "\u{200D}",
    "\u{200B}",
    "\u{202E}",
    "\u{2067}",
    "\u{2069}",
    "👩",
    "🇨",
    "\u{FE0F}",
    "\u{FFFC}",
    "\u{A0}",
    "\u{3000}",
    "\u{1100}",
    "\u{1161}",
    "क्",
    "ष",
    "\0",
];

fn random_text(dice: &mut Dice) -> String {
    (0..dice.below(14)).map(|_| dice.pick(PIECES)).collect()
}

fn for_random_texts(seed: u64, check: impl Fn(&mut TextSystem, &str, &mut Dice)) {
    let (mut dice, mut system) = (Dice(seed), chinese());
    for _ in 0..1000 {
        let text = random_text(&mut dice);
        check(&mut system, &text, &mut dice);
    }
}

fn wrapped(system: &mut TextSystem, text: &str, width: f32) -> Paragraph {
    let mut paragraph = system.shape(text, &STYLE);
    system.layout(&mut paragraph, wrap_at(width));
    paragraph
}

#[test]
fn graphemes_are_unicodes() {
    for_random_texts(1, |system, text, _| {
        let paragraph = system.shape(text, &STYLE);
        for (offset, grapheme) in text.grapheme_indices(true) {
            let end = offset + grapheme.len();
            assert_eq!((paragraph.previous_grapheme(end), paragraph.next_grapheme(offset)), (offset, end), "{text:?}");
        }
    });
}

#[test]
fn the_grapheme_shortcut_holds_for_every_character_it_covers() {
    let covered = ('\0'..='\u{FFFF}').filter(|&character| crate::shape::never_extends(character));
    for character in covered {
        assert_eq!(format!("a{character}").graphemes(true).count(), 2, "{character:?}");
    }
}

#[test]
fn wrapping_keeps_all_the_text_and_fits_the_width() {
    for_random_texts(2, |system, text, dice| {
        let width = dice.below(120) as f32;
        let paragraph = wrapped(system, text, width);
        assert_eq!(super::lines_of(&paragraph).concat(), text);
        assert_eq!(paragraph.glyphs().count(), system.shape(text, &STYLE).glyph_count(), "{text:?}");
        for line in paragraph.lines().filter(|line| line.right - line.left > width) {
            let shown = text[line.range].trim_end();
            assert!(shown.graphemes(true).count() <= 1, "{shown:?} at {width}");
        }
        let natural = paragraph.natural_size();
        assert_eq!(wrapped(system, text, natural.x * 1.1 / 1.1).size(), natural, "{text:?}");
    });
}

#[test]
fn clicking_on_a_caret_finds_the_same_place() {
    for_random_texts(3, |system, text, dice| {
        let paragraph = system.shape(text, &STYLE);
        let offset = dice.below(text.len() + 2);
        let rect = paragraph.caret_rect(dice.pick(&[Caret::new(offset), Caret::upstream(offset)]));
        assert_eq!(paragraph.caret_rect(paragraph.hit_test(rect.center())), rect, "{text:?} at {offset}");
    });
}

#[test]
fn cached_text_equals_freshly_shaped_text() {
    let (mut dice, mut system) = (Dice(4), chinese());
    let texts: Vec<String> = (0..40).map(|_| random_text(&mut dice)).collect();
    for _ in 0..600 {
        let text = &texts[dice.below(texts.len())];
        let (size, letter_spacing) = (dice.pick(&[12.0, 12.5]), dice.pick(&[0.0, 1.0]));
        let style = TextStyle { size, letter_spacing, bold: dice.below(2) == 0, ..STYLE };
        let fresh = system.shape_rich(text, &[(0..text.len(), style.clone()), (0..0, STYLE)], &[]);
        assert!(system.shape(text, &style).glyphs().eq(fresh.glyphs()), "{text:?}");
    }
}

#[test]
fn any_spans_boxes_and_flow_give_sound_geometry() {
    use Motion::*;
    for_random_texts(5, |system, text, dice| {
        let offset = |dice: &mut Dice| dice.below(text.len() + 3);
        let span = |dice: &mut Dice| (offset(dice)..offset(dice), TextStyle::new(dice.pick(&[9.0, 16.0, 40.0])));
        let spans: Vec<_> = (0..dice.below(4)).map(|_| span(dice)).collect();
        let side = |dice: &mut Dice| dice.pick(&[0.0, 12.5, 50.0, -1.0, f32::NAN]);
        let inline = |dice: &mut Dice| InlineBox { offset: offset(dice), size: Vec2::new(side(dice), side(dice)) };
        let boxes: Vec<_> = (0..dice.below(3)).map(|_| inline(dice)).collect();
        let mut paragraph = system.shape_rich(text, &spans, &boxes);
        assert_eq!(paragraph.boxes().count(), boxes.len());

        let flow = Flow {
            width: Some(dice.below(150) as f32 * 0.7),
            wrap: dice.below(2) == 0,
            align: dice.pick(&[Align::Start, Align::Center, Align::End]),
            max_height: dice.pick(&[None, Some(0.0), Some(45.0)]),
            ellipsis: dice.below(2) == 0,
        };
        system.layout(&mut paragraph, flow);
        assert_eq!(paragraph.glyphs().count(), paragraph.glyph_count());
        let mut visited = Vec::new();
        paragraph.visit_glyphs(|glyph| visited.push(glyph));
        assert!(paragraph.glyphs().eq(visited), "{text:?} in {flow:?}");
        if flow.ellipsis && !flow.wrap {
            assert!(Some(paragraph.size().x) <= flow.width, "{text:?} in {flow:?}");
        }
        for motion in [Left, Right, WordLeft, WordRight, LineStart, LineEnd, Up, Down] {
            let moved = paragraph.move_caret(Caret::new(offset(dice)), motion);
            assert_eq!(paragraph.floor_grapheme(moved.offset), moved.offset, "{text:?} {motion:?}");
            assert!(paragraph.caret_rect(moved).end().y <= paragraph.size().y);
        }
        assert!(text.get(paragraph.word_at(offset(dice))).is_some());
        assert!(paragraph.selection_rects(offset(dice)..offset(dice)).iter().all(|rect| !rect.is_empty()));
    });
}
