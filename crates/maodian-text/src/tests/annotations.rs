//! Superscripts, subscripts and ruby.

use maodian_value::Vec2;

use super::*;
use crate::{InlineBox, Ruby, TextPosition};

fn with_ruby(system: &mut TextSystem, text: &str, rubies: &[Ruby]) -> Paragraph {
    system.shape_with_ruby(text, &[(0..text.len(), STYLE)], &[], rubies)
}

/// Each glyph's size and pen.
fn pens(paragraph: &Paragraph) -> Vec<[f32; 3]> {
    paragraph.glyphs().map(|glyph| [glyph.key.size(), glyph.x, glyph.y]).collect()
}

#[test]
fn scripts_are_small_and_off_the_baseline_of_a_line_that_keeps_its_height() {
    let mut system = chinese();
    let [up, down] =
        [TextPosition::Superscript, TextPosition::Subscript].map(|position| TextStyle { position, ..STYLE });
    let paragraph = system.shape_rich("你好你", &[(0..3, STYLE), (3..6, up.clone()), (6..9, down)], &[]);
    assert_eq!(pens(&paragraph), [[16.0, 0.0, 16.0], [10.5, 16.0, 10.0], [10.5, 27.0, 18.0]]);
    assert_eq!([paragraph.size().y, system.shape_rich("好", &[(0..3, up)], &[]).size().y], [20.0; 2]);
}

#[test]
fn a_reading_is_centred_over_its_base_which_widens_for_a_long_one() {
    let mut system = chinese();
    let short = with_ruby(&mut system, "你好", &[Ruby::new(0..6, "一二")]);
    assert_eq!(pens(&short), [[16.0, 0.0, 24.0], [8.0, 8.0, 8.0], [16.0, 16.0, 24.0], [8.0, 16.0, 8.0]]);
    assert_eq!((short.size(), short.glyph_count()), (Vec2::new(32.0, 28.0), 4));
    assert_eq!(short.glyphs().map(|glyph| glyph.offset).collect::<Vec<_>>(), [0, 0, 3, 3]);
    let long = with_ruby(&mut system, "你好", &[Ruby::new(0..3, "一二三")]);
    let lefts: Vec<_> = long.glyphs().map(|glyph| glyph.x).collect();
    assert_eq!(lefts, [4.0, 0.0, 8.0, 16.0, 24.0]);
}

#[test]
fn a_base_stays_on_one_line_and_only_that_line_is_taller() {
    let mut system = chinese();
    let mut paragraph = with_ruby(&mut system, "一二你好", &[Ruby::new(6..12, "三")]);
    system.layout(&mut paragraph, wrap_at(50.0));
    assert_eq!((lines_of(&paragraph), paragraph.size().y), (vec!["一二", "你好"], 48.0));
    system.layout(&mut paragraph, wrap_at(20.0));
    assert_eq!(lines_of(&paragraph).len(), 4);
}

#[test]
fn odd_readings_leave_the_text_and_its_boxes_whole() {
    let mut system = chinese();
    let text = "e\u{301}\u{FFFC}שלום 你";
    let boxes = [InlineBox::new(3, Vec2::splat(10.0))];
    let mut dice = Dice(7);
    for _ in 0..200 {
        let mut ruby = || Ruby::new(dice.below(22)..dice.below(22), dice.pick(&["", "a\nb", "שלום", "ā ā ā", "𓀀"]));
        let rubies = [ruby(), ruby()];
        let mut paragraph = system.shape_with_ruby(text, &[(0..text.len(), STYLE)], &boxes, &rubies);
        system.layout(&mut paragraph, wrap_at(30.0));
        assert_eq!(lines_of(&paragraph).concat(), text);
        assert_eq!(paragraph.boxes().map(|placed| placed.offset).collect::<Vec<_>>(), [3]);
    }
}
