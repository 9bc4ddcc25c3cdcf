use maodian_value::{Rect, Vec2};

use super::{STYLE, chinese, lines_of, wrap_at};
use crate::{Caret, InlineBox, Motion, TextStyle};

#[test]
fn spans_share_a_baseline_and_the_tallest_sets_the_line() {
    let paragraph = chinese().shape_rich("一二\n三", &[(0..3, TextStyle::new(32.0)), (3..10, STYLE)], &[]);
    let glyphs: Vec<_> = paragraph.glyphs().map(|glyph| (glyph.span, glyph.x, glyph.y)).collect();
    assert_eq!(glyphs, [(0, 0.0, 32.0), (1, 32.0, 32.0), (1, 0.0, 56.0)]);
}

#[test]
fn spans_may_nest_leave_gaps_or_come_in_any_order() {
    let mut system = chinese();
    let mut spans_of = |ranges: &[std::ops::Range<usize>]| {
        let spans: Vec<_> = ranges.iter().map(|range| (range.clone(), STYLE)).collect();
        system.shape_rich("abcd", &spans, &[]).glyphs().map(|glyph| glyph.span).collect::<Vec<_>>()
    };
    assert_eq!(spans_of(&[0..4, 1..2]), [0, 1, 0, 0]);
    assert_eq!(spans_of(&[3..99, 1..2]), [1, 1, 1, 0]);
    assert_eq!(spans_of(&[0..1, 1..1, 1..4]), [0, 2, 2, 2]);
    assert_eq!(spans_of(&[]), [0, 0, 0, 0]);
}

#[test]
fn boxes_take_room_wrap_and_are_centred_on_the_text() {
    let mut system = chinese();
    let boxes = [InlineBox { offset: 6, size: Vec2::splat(10.0) }, InlineBox { offset: 3, size: Vec2::splat(30.0) }];
    let mut paragraph = system.shape_rich("一二", &[(0..6, STYLE)], &boxes);
    let placed = |paragraph: &crate::Paragraph| paragraph.boxes().map(|b| (b.index, b.rect)).collect::<Vec<_>>();
    assert_eq!(placed(&paragraph), [(1, Rect::new(16.0, 0.0, 30.0, 30.0)), (0, Rect::new(62.0, 10.0, 10.0, 10.0))]);
    system.layout(&mut paragraph, wrap_at(50.0));
    assert_eq!(placed(&paragraph)[1], (0, Rect::new(16.0, 35.0, 10.0, 10.0)));
}

#[test]
fn a_box_can_stand_in_for_an_object_character() {
    let mut system = chinese();
    let emote = InlineBox { offset: 3, size: Vec2::splat(16.0) };
    let mut paragraph = system.shape_rich("一\u{FFFC}。", &[(0..9, STYLE)], &[emote]);
    assert_eq!((paragraph.glyph_count(), paragraph.missing_chars()), (2, &[][..]));
    let after = paragraph.move_caret(Caret::new(3), Motion::Right);
    assert_eq!((after.offset, paragraph.caret_rect(after).origin.x), (6, 32.0));
    system.layout(&mut paragraph, wrap_at(32.0));
    assert_eq!(lines_of(&paragraph), ["一", "\u{FFFC}。"]);
}
