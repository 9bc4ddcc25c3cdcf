//! Where carets are and where keys take them, across paragraphs.

use std::ops::Range;

use maodian_core::text::{Affinity, Caret, Motion, Paragraph};
use maodian_core::{Rect, Vec2, View};

use super::text_layout::TextLayout;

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

impl TextLayout {
    fn index_of_caret(&self, caret: Caret) -> usize {
        let index = self.index_of(caret.offset);
        let is_at_cut = index > 0 && self.range_of(index - 1).end == caret.offset;
        index - usize::from(is_at_cut && caret.affinity == Affinity::Upstream)
    }

    /// The block that a caret is in, and the caret within it.
    pub(super) fn locate(&mut self, view: &mut View, caret: Caret) -> (usize, Paragraph, Caret) {
        let mut index = self.index_of_caret(caret);
        // Settling a piece moves its cut, which may put the caret in a neighbouring piece.
        loop {
            self.settle(view, index);
            let now = self.index_of_caret(caret);
            if std::mem::replace(&mut index, now) == now {
                break;
            }
        }
        let start = if self.blocks.is_empty() { 0 } else { self.range_of(index).start };
        (index, self.paragraph(view, index), Caret { offset: caret.offset - start, ..caret })
    }

    fn placed(&self, index: usize, caret: Caret) -> Caret {
        Caret { offset: self.range_of(index).start + caret.offset, ..caret }
    }

    /// A caret's rectangle within its paragraph, and that paragraph's top.
    pub(super) fn caret_rect(&mut self, view: &mut View, caret: Caret) -> (Rect, f64) {
        let (index, paragraph, caret) = self.locate(view, caret);
        let (left, top) = self.blocks.get(index).map_or((0.0, 0.0), |block| (block.left, block.top));
        (paragraph.caret_rect(caret).offset(Vec2::new(left, 0.0)), top)
    }

    /// Of the blocks in a block's row, the one at `x`.
    fn index_across(&mut self, view: &mut View, index: usize, x: f32) -> usize {
        self.settle(view, index);
        let row = self.row_of(index);
        (row.start + 1..row.end).rfind(|index| self.blocks[*index].left <= x).unwrap_or(row.start)
    }

    /// The paragraph at a height, and the point within it.
    fn find(&mut self, view: &mut View, x: f32, y: f64) -> Option<(usize, Paragraph, Vec2)> {
        let index = self.index_across(view, self.index_at(y), x);
        let paragraph = self.paragraph(view, index);
        let block = self.blocks.get(index)?;
        Some((index, paragraph, Vec2::new(x - block.left, (y - block.top) as f32)))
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
        let word = paragraph.word_at(inside.offset);
        let start = offset - inside.offset;
        start + word.start..start + word.end
    }

    /// `column` is where a series of vertical moves started, so that a short line on the way doesn't lose it.
    pub(super) fn moved(&mut self, view: &mut View, from: Caret, step: Move, column: f32, page: f32) -> Caret {
        if self.blocks.is_empty() {
            return Caret::default();
        }
        let (index, paragraph, caret) = self.locate(view, from);
        let whole = self.paragraph_range(index);
        let (to, forwards) = match step {
            Move::Text { forwards } => return if forwards { Caret::upstream(self.len()) } else { Caret::new(0) },
            Move::Paragraph { forwards: true } => return Caret::upstream(whole.end),
            Move::Paragraph { forwards: false } => return Caret::new(whole.start),
            Move::Within(Motion::LineEnd) if self.is_side_by_side(index) => return Caret::upstream(whole.end),
            Move::Within(Motion::LineStart) if self.is_side_by_side(index) => return Caret::new(whole.start),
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
        let has_moved =
            to.offset != caret.offset || paragraph.caret_rect(to).origin.x != paragraph.caret_rect(caret).origin.x;
        let to = self.placed(index, to);
        let Some(next) = self.neighbour(index..index + 1, forwards) else { return if has_moved { to } else { from } };
        let own = self.range_of(index);
        let range = self.range_of(next);
        let entry = if forwards { Caret::new(range.start) } else { Caret::upstream(range.end) };
        if own.end != range.start && own.start != range.end {
            return if has_moved { to } else { entry };
        }
        // The cut between two pieces is not a caret stop. Keep going if the caret didn't move, or if a move by words
        // stopped in the spaces before the cut.
        let is_by_words = !matches!(step, Move::Within(Motion::Left | Motion::Right));
        let is_in_spaces = is_by_words && forwards && to.offset == own.end && paragraph.text().ends_with(' ');
        if has_moved && !is_in_spaces {
            return to;
        }
        self.settle(view, next);
        self.moved(view, entry, step, column, page)
    }

    /// The block after or before some blocks.
    fn neighbour(&self, blocks: Range<usize>, forwards: bool) -> Option<usize> {
        if forwards { Some(blocks.end).filter(|next| *next < self.blocks.len()) } else { blocks.start.checked_sub(1) }
    }

    fn by_line(&mut self, view: &mut View, from: Caret, column: f32, down: bool) -> Caret {
        let (index, paragraph, caret) = self.locate(view, from);
        let outer_line = if down { paragraph.lines().len().saturating_sub(1) } else { 0 };
        if paragraph.line_at(caret) != outer_line {
            return self.placed(index, paragraph.move_lines(caret, if down { 1 } else { -1 }, column));
        }
        let Some(next) = self.neighbour(self.row_of(index), down) else {
            return if down { Caret::upstream(self.len()) } else { Caret::new(0) };
        };
        let next = self.index_across(view, next, column);
        let point = Vec2::new(column - self.blocks[next].left, if down { 0.0 } else { f32::MAX });
        let caret = self.paragraph(view, next).hit_test(point);
        self.placed(next, caret)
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
