use maodian_value::{Rect, Vec2};

use super::{flowed, ligating, wrap_at};
use crate::{Caret, Flow, Motion, Paragraph, TextStyle};

/// The offsets that repeating a motion visits.
fn walk(paragraph: &Paragraph, from: Caret, motion: Motion) -> Vec<usize> {
    let next = |&caret: &Caret| Some(paragraph.move_caret(caret, motion)).filter(|moved| moved.offset != caret.offset);
    std::iter::successors(Some(from), next).take(50).map(|caret| caret.offset).collect()
}

#[test]
fn joined_emoji_flags_and_accents_are_single_steps() {
    let paragraph = flowed("👨‍👩‍👧🇨🇳e\u{301}\r\nx", Flow::default());
    assert_eq!(walk(&paragraph, Caret::new(0), Motion::Right), [0, 18, 26, 29, 31, 32]);
    assert_eq!(walk(&paragraph, Caret::new(32), Motion::Left), [32, 31, 29, 26, 18, 0]);
    assert_eq!(
        (paragraph.previous_grapheme(18), paragraph.next_grapheme(0), paragraph.floor_grapheme(20)),
        (0, 18, 18)
    );
}

#[test]
fn a_caret_can_stand_inside_a_ligature() {
    let paragraph = ligating().shape("ffi", &TextStyle::new(15.0));
    assert_eq!(paragraph.glyph_count(), 1);
    assert_eq!([0, 1, 2, 3].map(|offset| paragraph.caret_rect(Caret::new(offset)).origin.x), [0.0, 5.0, 10.0, 15.0]);
}

#[test]
fn a_click_past_the_end_of_a_line_stays_on_it() {
    for (text, end) in [("一二三四", 6), ("一二 三四", 7), ("一二\n三四", 6), ("一二\r\n三四", 6)] {
        let paragraph = flowed(text, wrap_at(32.0));
        let caret = paragraph.hit_test(Vec2::new(500.0, 10.0));
        assert_eq!((caret.offset, paragraph.caret_rect(caret)), (end, Rect::new(32.0, 0.0, 0.0, 20.0)), "{text}");
        assert_eq!(paragraph.move_caret(Caret::new(0), Motion::LineEnd), caret);
    }
}

#[test]
fn a_click_goes_to_the_nearer_side_of_a_character() {
    let paragraph = flowed("一二\n", Flow::default());
    let hit = |x, y| paragraph.hit_test(Vec2::new(x, y)).offset;
    assert_eq!([hit(-9.0, -9.0), hit(7.0, 5.0), hit(9.0, 5.0), hit(20.0, 5.0), hit(9.0, 900.0)], [0, 0, 3, 3, 7]);
    assert_eq!(paragraph.grapheme_at(Vec2::new(31.0, 5.0)), Some(3..6));
    assert_eq!(paragraph.grapheme_at(Vec2::new(33.0, 5.0)), None);
}

#[test]
fn crossing_a_wrap_takes_no_extra_key_press() {
    let paragraph = flowed("一二三四", wrap_at(32.0));
    assert_eq!(walk(&paragraph, Caret::new(0), Motion::Right), [0, 3, 6, 9, 12]);
    assert_eq!(walk(&paragraph, Caret::new(12), Motion::Left), [12, 9, 6, 3, 0]);
}

#[test]
fn arrows_follow_the_screen_in_mixed_directions() {
    let mixed = flowed("aאבגb", Flow::default());
    assert_eq!(walk(&mixed, Caret::new(0), Motion::Right), [0, 1, 5, 3, 1, 8]);
    let hebrew = flowed("אב\nגד", Flow::default());
    assert_eq!(walk(&hebrew, Caret::new(0), Motion::Left), [0, 2, 4, 5, 7, 9]);
    assert_eq!(walk(&hebrew, Caret::new(9), Motion::Right), [9, 7, 5, 4, 2, 0]);
    assert_eq!(walk(&hebrew, Caret::new(0), Motion::WordLeft), [0, 4, 9]);
}

#[test]
fn up_and_down_keep_the_column() {
    let paragraph = flowed("一二三\n四\n五六七", Flow::default());
    let short = paragraph.move_caret(Caret::new(6), Motion::Down);
    assert_eq!((short.offset, paragraph.move_lines(short, 1, 32.0).offset), (13, 20));
    assert_eq!(paragraph.move_caret(Caret::new(6), Motion::Up).offset, 0);
    assert_eq!(paragraph.move_caret(Caret::new(17), Motion::Down).offset, 23);
    assert_eq!(paragraph.move_caret(Caret::new(20), Motion::LineStart).offset, 14);
}

#[test]
fn words_skip_spaces_and_punctuation() {
    let paragraph = flowed("it's ok,\n你好，世界", Flow::default());
    assert_eq!(walk(&paragraph, Caret::new(0), Motion::WordRight), [0, 4, 7, 15, 24]);
    assert_eq!(walk(&paragraph, Caret::new(24), Motion::WordLeft), [24, 18, 9, 5, 0]);
    assert_eq!([2, 4, 12, 99].map(|offset| paragraph.word_at(offset)), [0..4, 4..5, 9..15, 18..24]);
}

#[test]
fn a_selection_is_a_rectangle_for_each_line_and_direction() {
    let paragraph = flowed("一二\n三四", Flow::default());
    assert_eq!(paragraph.selection_rects(3..10), [Rect::new(16.0, 0.0, 20.0, 20.0), Rect::new(0.0, 20.0, 16.0, 20.0)]);
    assert_eq!(paragraph.selection_rects(3..3), []);
    let mixed = flowed("一אב二", Flow::default());
    assert_eq!(mixed.selection_rects(0..5), [Rect::new(0.0, 0.0, 16.0, 20.0), Rect::new(26.0, 0.0, 10.0, 20.0)]);
}

#[test]
fn underlines_and_strikes_end_with_the_visible_text() {
    let paragraph = flowed("一二 三", wrap_at(32.0));
    assert_eq!(paragraph.underline_rects(0..10), [Rect::new(0.0, 18.0, 32.0, 1.0), Rect::new(0.0, 38.0, 16.0, 1.0)]);
    assert_eq!(paragraph.strike_rects(3..6), [Rect::new(16.0, 11.0, 16.0, 1.0)]);
}
