//! Where carets are and where keys take them, across paragraphs.

use std::ops::Range;

use maodian_core::text::{Caret, Motion, Paragraph};
use maodian_core::{Rect, Vec2, View};

use super::sheet::Sheet;

/// What a key does to the caret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Move {
    Within(Motion),
    /// By words in the order of the text, as deleting goes.
    Word {
        forwards: bool,
    },
    Page {
        forwards: bool,
    },
    Paragraph {
        forwards: bool,
    },
    Text {
        forwards: bool,
    },
}

impl Sheet {
    /// The paragraph that a caret is in, and the caret within it.
    pub(super) fn locate(&mut self, view: &mut View, caret: Caret) -> (usize, Paragraph, Caret) {
        let index = self.index_of(caret.offset);
        let start = if self.blocks.is_empty() { 0 } else { self.range_of(index).start };
        (index, self.paragraph(view, index), Caret { offset: caret.offset - start, ..caret })
    }

    fn placed(&self, index: usize, caret: Caret) -> Caret {
        Caret { offset: self.range_of(index).start + caret.offset, ..caret }
    }

    /// A caret's rectangle within its paragraph, and that paragraph's top.
    pub(super) fn caret_rect(&mut self, view: &mut View, caret: Caret) -> (Rect, f64) {
        let (index, paragraph, caret) = self.locate(view, caret);
        (paragraph.caret_rect(caret), self.blocks.get(index).map_or(0.0, |block| block.top))
    }

    /// The paragraph at a height, and the point within it.
    fn find(&mut self, view: &mut View, x: f32, y: f64) -> Option<(usize, Paragraph, Vec2)> {
        let index = self.index_at(y);
        let paragraph = self.paragraph(view, index);
        Some((index, paragraph, Vec2::new(x, (y - self.blocks.get(index)?.top) as f32)))
    }

    pub(super) fn hit(&mut self, view: &mut View, x: f32, y: f64) -> Caret {
        let Some((index, paragraph, point)) = self.find(view, x, y) else { return Caret::default() };
        self.placed(index, paragraph.hit_test(point))
    }

    /// The first byte of the grapheme under a point.
    pub(super) fn under(&mut self, view: &mut View, x: f32, y: f64) -> Option<usize> {
        let (index, paragraph, point) = self.find(view, x, y)?;
        Some(self.range_of(index).start + paragraph.grapheme_at(point)?.start)
    }

    pub(super) fn word_at(&mut self, view: &mut View, offset: usize) -> Range<usize> {
        let (_, paragraph, inside) = self.locate(view, Caret::new(offset));
        let (word, start) = (paragraph.word_at(inside.offset), offset - inside.offset);
        start + word.start..start + word.end
    }

    /// `column` is where a series of vertical moves started, so that a short line on the way doesn't lose it.
    pub(super) fn moved(&mut self, view: &mut View, from: Caret, step: Move, column: f32, page: f32) -> Caret {
        if self.blocks.is_empty() {
            return Caret::default();
        }
        let (index, paragraph, caret) = self.locate(view, from);
        let (start, end) = (Caret::new(0), Caret::upstream(paragraph.text().len()));
        let (to, forwards) = match step {
            Move::Text { forwards } => return if forwards { Caret::upstream(self.len()) } else { start },
            Move::Paragraph { forwards } => return self.placed(index, if forwards { end } else { start }),
            Move::Page { forwards } => return self.paged(view, from, column, if forwards { page } else { -page }),
            Move::Within(motion @ (Motion::Up | Motion::Down)) => {
                return self.by_line(view, from, column, motion == Motion::Down);
            }
            Move::Within(motion @ (Motion::LineStart | Motion::LineEnd)) => {
                return self.placed(index, paragraph.move_caret(caret, motion));
            }
            Move::Word { forwards: true } => (Caret::upstream(paragraph.next_word_end(caret.offset)), true),
            Move::Word { forwards: false } => (Caret::new(paragraph.previous_word_start(caret.offset)), false),
            Move::Within(motion) => {
                let is_right = matches!(motion, Motion::Right | Motion::WordRight);
                (paragraph.move_caret(caret, motion), is_right != paragraph.is_right_to_left())
            }
        };
        // Where directions meet, a step can cross a grapheme's edge on the screen and keep its offset.
        if to.offset != caret.offset || paragraph.caret_rect(to).origin.x != paragraph.caret_rect(caret).origin.x {
            return self.placed(index, to);
        }
        match self.neighbour(index, forwards) {
            Some(next) if forwards => Caret::new(self.range_of(next).start),
            Some(previous) => Caret::upstream(self.range_of(previous).end),
            None => from,
        }
    }

    fn neighbour(&self, index: usize, forwards: bool) -> Option<usize> {
        index.checked_add_signed(if forwards { 1 } else { -1 }).filter(|index| *index < self.blocks.len())
    }

    fn by_line(&mut self, view: &mut View, from: Caret, column: f32, down: bool) -> Caret {
        let (index, paragraph, caret) = self.locate(view, from);
        let outer_line = if down { paragraph.lines().len().saturating_sub(1) } else { 0 };
        match self.neighbour(index, down).filter(|_| paragraph.line_at(caret) == outer_line) {
            Some(next) => {
                let point = Vec2::new(column, if down { 0.0 } else { f32::MAX });
                let caret = self.paragraph(view, next).hit_test(point);
                self.placed(next, caret)
            }
            None => self.placed(index, paragraph.move_lines(caret, if down { 1 } else { -1 }, column)),
        }
    }

    fn paged(&mut self, view: &mut View, from: Caret, column: f32, distance: f32) -> Caret {
        let index = self.index_of(from.offset);
        self.cover(view, index, distance > 0.0, f64::from(distance.abs() + self.blocks[index].height));
        let (rect, top) = self.caret_rect(view, from);
        match top + f64::from(rect.center().y + distance) {
            y if y < self.top() => Caret::new(0),
            y if y >= self.bottom() => Caret::upstream(self.len()),
            y => self.hit(view, column, y),
        }
    }
}
