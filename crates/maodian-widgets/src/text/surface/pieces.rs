//! Keeps a field's very long paragraph as several blocks, so that a keystroke reshapes a few kilobytes and not all of
//! it.
//!
//! New text is first cut at approximate positions. If it wraps, each cut is then moved to the start of a line, which
//! gives the same lines as the whole paragraph would have. That is done from the top, and only as far down as is
//! needed. If it doesn't wrap, the pieces are placed side by side.

use std::ops::Range;

use maodian_core::View;
use maodian_core::text::{Align, BaseDirection, Caret, Flow};
use unicode_segmentation::GraphemeCursor;

use super::text_layout::{Block, TextLayout, shape};
use crate::text::styled::Styled;

/// A new piece's length in bytes. It has to be more than any line holds.
const PIECE: usize = 4096;
const LONGEST_PIECE: usize = PIECE * 2;
const SHORTEST_PIECE: usize = PIECE / 4;
/// How much of the next piece is shaped to find the lines around a cut.
const LOOKAHEAD: usize = PIECE / 2;

/// Which long paragraphs a text layout keeps in pieces.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Splitting {
    #[default]
    Never,
    /// For rich text, whose pieces would not share a baseline side by side.
    IfWrapped,
    Always,
}

impl Block {
    /// Whether the next block continues the same paragraph.
    pub(super) fn is_continued(&self) -> bool {
        self.ending == 0
    }
}

impl TextLayout {
    /// The blocks of the paragraph that a block belongs to.
    pub(super) fn pieces_of(&self, index: usize) -> Range<usize> {
        let before = self.blocks.range(..index).rev().take_while(|block| block.is_continued()).count();
        let after = self.blocks.range(index..).take_while(|block| block.is_continued()).count();
        index - before..index + after + 1
    }

    /// The blocks that stand side by side with a block, and itself.
    pub(super) fn row_of(&self, index: usize) -> Range<usize> {
        if self.settings.flow.wrap || index >= self.blocks.len() { index..index + 1 } else { self.pieces_of(index) }
    }

    pub(super) fn is_one_row(&self) -> bool {
        self.row_of(0).end >= self.blocks.len()
    }

    /// The bytes of the whole paragraph that a block belongs to.
    pub(super) fn paragraph_range(&self, index: usize) -> Range<usize> {
        let pieces = self.pieces_of(index);
        self.range_of(pieces.start).start..self.range_of(pieces.end - 1).end
    }

    pub(super) fn is_piece(&self, index: usize) -> bool {
        self.blocks[index].is_continued() || index > 0 && self.blocks[index - 1].is_continued()
    }

    pub(super) fn is_side_by_side(&self, index: usize) -> bool {
        !self.settings.flow.wrap && self.is_piece(index)
    }

    /// The flow that a block is laid out in.
    pub(super) fn flow_of(&self, index: usize) -> Flow {
        let mut flow = self.blocks[index].aligned(self.settings.flow);
        if self.is_side_by_side(index) {
            flow.align = Align::Left;
        }
        flow
    }

    /// The bytes of each block for a new text, and the length of the line break after it.
    pub(super) fn blocks_for(&self, text: &Styled) -> Vec<(Range<usize>, usize)> {
        let mut blocks = Vec::new();
        let mut old_cuts = None;
        for (range, ending) in text.paragraphs() {
            let mut start = range.start;
            if range.len() > LONGEST_PIECE && self.may_split(&text.text()[range.clone()]) {
                let old_cuts: &Vec<usize> = old_cuts.get_or_insert_with(|| self.cuts_that_stay(text.text()));
                while let Some(cut) = next_cut(text.text(), start..range.end, old_cuts) {
                    blocks.push((start..cut, 0));
                    start = cut;
                }
            }
            blocks.push((start..range.end, ending));
        }
        blocks
    }

    fn may_split(&self, paragraph: &str) -> bool {
        if self.settings.flow.wrap {
            return self.splitting != Splitting::Never;
        }
        // Side by side, the pieces run from left to right. Hebrew and Arabic letters start with these bytes.
        let has_right_to_left = || (0xD7..=0xDF).any(|byte| paragraph.as_bytes().contains(&byte));
        // These scripts, from the Indic ones to Mongolian, may lower one piece's baseline and not the next one's.
        let has_tall_script = || {
            [0xE0, 0xE1].iter().any(|first_byte| paragraph.as_bytes().contains(first_byte))
                && paragraph.contains(|c| ('\u{900}'..'\u{1D00}').contains(&c))
        };
        self.splitting == Splitting::Always
            && self.settings.style.direction != BaseDirection::RightToLeft
            && !has_right_to_left()
            && !has_tall_script()
    }

    /// The offsets in a new text of the existing cuts that lie in its unchanged start or end.
    fn cuts_that_stay(&self, text: &str) -> Vec<usize> {
        let is_at = |index: usize, start: usize| {
            let own = self.blocks[index].text.text();
            text.get(start..start + own.len()) == Some(own)
        };
        let head = (0..self.blocks.len()).take_while(|index| is_at(*index, self.range_of(*index).start));
        let head = head.count();
        let moved_start = |index: usize| (self.range_of(index).start + text.len()).checked_sub(self.len());
        let tail = (head..self.blocks.len()).rev().map_while(|index| {
            let start = moved_start(index).filter(|start| is_at(index, *start))?;
            Some((index, start))
        });
        let ends = (0..head).filter(|index| self.blocks[*index].is_continued()).map(|index| self.range_of(index).end);
        let starts = tail.filter(|(index, _)| *index > 0 && self.blocks[index - 1].is_continued());
        let mut cuts: Vec<usize> = ends.chain(starts.map(|(_, start)| start)).collect();
        cuts.sort_unstable();
        cuts
    }

    /// Cuts long paragraphs anew, because what [`may_split`](Self::may_split) says may have changed.
    pub(super) fn split_again(&mut self) {
        if self.blocks.iter().any(|block| block.is_continued() || block.text.len() > LONGEST_PIECE) {
            self.assign(&self.joined(0..self.blocks.len()));
        }
    }

    /// The text of some blocks, with the line breaks between them.
    fn joined(&self, blocks: Range<usize>) -> Styled {
        let mut text = Styled::default();
        let mut ending = 0;
        for block in self.blocks.range(blocks) {
            text.push(["", "\n", "\r\n"][ending], &Default::default());
            text.push_all(&block.text);
            ending = block.ending;
        }
        text
    }

    /// Makes a block's ends and its place in its row final. That may move text between it and its neighbours.
    pub(super) fn settle(&mut self, view: &mut View, index: usize) {
        if index >= self.blocks.len() || !self.is_piece(index) {
            return;
        }
        let pieces = self.pieces_of(index);
        if !self.settings.flow.wrap {
            return self.line_up(view, pieces);
        }
        for at in pieces.start..(index + 1).min(pieces.end - 1) {
            if !self.blocks[at].is_settled {
                self.cut_at_line_start(view, at, at == pieces.start);
            }
        }
    }

    /// Moves the cut after a piece to the nearest start of a line.
    fn cut_at_line_start(&mut self, view: &mut View, index: usize, is_first: bool) {
        let old_cut = self.blocks[index].text.len();
        let both = self.joined(index..index + 2);
        let sample = both.slice(0..both.text().floor_char_boundary(old_cut + LOOKAHEAD));
        let mut paragraph = shape(view, &self.settings, &sample, self.blocks[index].direction.filter(|_| !is_first));
        view.text_system().layout(&mut paragraph, self.settings.flow);
        // The word that starts the last line may go on beyond the sample.
        let starts = paragraph.lines().skip(1).rev().skip(usize::from(sample.len() < both.len()));
        let cut = starts.map(|line| line.range.start).min_by_key(|start| start.abs_diff(old_cut)).unwrap_or(old_cut);
        let is_right_to_left = paragraph.is_right_to_left();
        let direction = Some(if is_right_to_left { BaseDirection::RightToLeft } else { BaseDirection::LeftToRight });
        let start = self.blocks[index].start;
        for (at, range) in [(index, 0..cut), (index + 1, cut..both.len())] {
            if cut != old_cut || self.blocks[at].direction != direction {
                self.renew(at, both.slice(range.clone()), direction);
                self.blocks[at].start = start.wrapping_add(range.start);
            }
        }
        self.blocks[index].is_settled = true;
    }

    /// Puts the pieces of an unwrapped paragraph side by side.
    fn line_up(&mut self, view: &mut View, pieces: Range<usize>) {
        let flow = self.flow_of(pieces.start);
        let mut left = 0.0;
        for block in self.blocks.range_mut(pieces) {
            if !block.is_settled {
                block.direction = Some(BaseDirection::LeftToRight);
                let paragraph = block.shaped(view, &self.settings);
                view.text_system().layout(paragraph, flow);
                block.advance = paragraph.caret_rect(Caret::upstream(paragraph.text().len())).origin.x;
                block.is_settled = true;
            }
            block.left = left;
            left += block.advance;
        }
        self.widest = self.widest.max(left);
    }

    /// The height in `flow` of a paragraph that is in pieces, or of at least as much of it as fills `most_height`.
    pub(super) fn measure_pieces(
        &mut self,
        view: &mut View,
        pieces: Range<usize>,
        flow: Flow,
        most_height: f32,
    ) -> f32 {
        if !flow.wrap {
            return self.line_height;
        }
        if flow == self.settings.flow {
            let mut height = 0.0;
            for index in pieces {
                height += self.paragraph(view, index).size().y;
                if height > most_height {
                    break;
                }
            }
            return height;
        }
        // The cuts suit another width, so the text is joined again.
        let mut count = if most_height.is_finite() { 1 } else { pieces.len() };
        loop {
            let mut paragraph = shape(view, &self.settings, &self.joined(pieces.start..pieces.start + count), None);
            view.text_system().layout(&mut paragraph, flow);
            if count == pieces.len() || paragraph.size().y > most_height {
                return paragraph.size().y;
            }
            count = pieces.len().min(count * 2);
        }
    }
}

/// Where the piece that starts `rest` ends, unless it is the last: at a nearby old cut, or else after a space.
fn next_cut(text: &str, rest: Range<usize>, old_cuts: &[usize]) -> Option<usize> {
    let allowed =
        rest.start + SHORTEST_PIECE..(rest.start + LONGEST_PIECE).min(rest.end.saturating_sub(SHORTEST_PIECE));
    let cursor = |offset: usize| GraphemeCursor::new(offset, text.len(), true);
    let later = old_cuts[old_cuts.partition_point(|cut| *cut < allowed.start)..].iter().copied();
    let old = later.take_while(|cut| *cut < allowed.end).find(|cut| cursor(*cut).is_boundary(text, 0) == Ok(true));
    if old.is_some() || rest.len() <= LONGEST_PIECE {
        return old;
    }
    let from = text.floor_char_boundary(rest.start + PIECE);
    let space = text.as_bytes()[from..from + SHORTEST_PIECE].iter().position(|byte| *byte == b' ');
    cursor(from + space.unwrap_or(0)).next_boundary(text, 0).ok().flatten().filter(|cut| *cut < rest.end)
}
