//! Paragraphs one below another. They are shaped only when needed, and the heights of the others are estimates. Each is
//! one block, unless it is long enough to be kept in [pieces](super::pieces).

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use maodian_core::text::{BaseDirection, Flow, InlineBox, Paragraph, Ruby, TextStyle};
use maodian_core::{Vec2, View};

use super::pieces::Splitting;
use crate::text::format::{Format, OBJECT};
use crate::text::styled::Styled;

/// The settings that paragraphs are shaped and laid out with, in device pixels.
#[derive(Default)]
pub(super) struct Settings {
    pub style: TextStyle,
    pub flow: Flow,
    /// The space between paragraphs.
    pub gap: f32,
    pub image_height: Option<f32>,
}

pub(super) struct Block {
    pub text: Rc<Styled>,
    /// The bytes of the line break after it; 0 if the next block goes on with its paragraph.
    pub ending: usize,
    /// The block's byte offset, counted from the first byte that the text layout ever held, so that dropping a
    /// paragraph moves no other.
    pub start: usize,
    /// The block's top in device pixels, from an arbitrary origin for the same reason.
    pub top: f64,
    pub height: f32,
    /// Identifies this text with these settings, and changes when either does.
    pub stamp: u64,
    /// The part that last showed it.
    pub slot: usize,
    shaped: Option<Paragraph>,
    /// The block is shaped and laid out, and counts towards the text layout's width.
    is_exact: bool,
    /// For a piece: its end is at the start of a line or, if it doesn't wrap, its `advance` is known.
    pub is_settled: bool,
    /// For a piece: which way its paragraph runs.
    pub direction: Option<BaseDirection>,
    /// For a piece that doesn't wrap: how far into its line it starts, and how far it goes from there.
    pub left: f32,
    pub advance: f32,
}

impl Block {
    pub(super) fn shaped(&mut self, view: &mut View, settings: &Settings) -> &mut Paragraph {
        self.shaped.get_or_insert_with(|| shape(view, settings, &self.text, self.direction))
    }

    /// `flow`, with the alignment of its first `[align]` if it has one.
    pub(super) fn aligned(&self, mut flow: Flow) -> Flow {
        if let Some(align) = self.text.runs().find_map(|(_, format)| format.align()) {
            flow.align = align.within(false);
        }
        flow
    }

    /// The distance from its top to the next block's.
    fn step(&self, settings: &Settings) -> f64 {
        match (self.is_continued(), settings.flow.wrap) {
            (false, _) => f64::from(self.height + settings.gap),
            (true, true) => f64::from(self.height),
            (true, false) => 0.0,
        }
    }
}

#[derive(Default)]
pub(super) struct TextLayout {
    pub blocks: VecDeque<Block>,
    pub settings: Settings,
    pub line_height: f32,
    pub splitting: Splitting,
    /// The widest paragraph that has been shaped.
    pub widest: f32,
    /// How far a right-aligned paragraph that is too wide sticks out to the left: 0 or less.
    pub leftmost: f32,
    /// This paragraph keeps its place when others change their heights.
    pub anchor: usize,
    /// How many paragraphs have been dropped from the front.
    pub dropped: usize,
    last_stamp: u64,
}

impl TextLayout {
    pub(super) fn len(&self) -> usize {
        self.blocks.len().checked_sub(1).map_or(0, |last| self.range_of(last).end)
    }

    pub(super) fn top(&self) -> f64 {
        self.blocks.front().map_or(0.0, |first| first.top)
    }

    pub(super) fn bottom(&self) -> f64 {
        self.blocks.back().map_or(0.0, |last| last.top + f64::from(last.height))
    }

    /// A paragraph's bytes, without its line break.
    pub(super) fn range_of(&self, index: usize) -> Range<usize> {
        let start = self.blocks[index].start.wrapping_sub(self.blocks[0].start);
        start..start + self.blocks[index].text.len()
    }

    pub(super) fn index_of(&self, offset: usize) -> usize {
        let first = self.blocks.front().map_or(0, |first| first.start);
        self.blocks.partition_point(|block| block.start.wrapping_sub(first) <= offset).saturating_sub(1)
    }

    pub(super) fn index_at(&self, y: f64) -> usize {
        self.blocks.partition_point(|block| block.top <= y).saturating_sub(1)
    }

    /// The blocks between two heights, without the pieces of a line that are far to either side of `across`.
    pub(super) fn blocks_within(&self, top: f64, bottom: f64, across: Range<f32>) -> Vec<usize> {
        let rows = self.row_of(self.index_at(top)).start..(self.index_at(bottom - 1.0) + 1).min(self.blocks.len());
        let margin = self.line_height * 2.0;
        let is_near =
            |block: &Block| block.left - margin < across.end && block.left + block.advance + margin > across.start;
        rows.filter(|index| !self.is_side_by_side(*index) || is_near(&self.blocks[*index])).collect()
    }

    /// A range of the text, with plain line breaks.
    pub(super) fn slice(&self, range: Range<usize>) -> Styled {
        let mut text = Styled::default();
        for index in (self.index_of(range.start)..=self.index_of(range.end)).take(self.blocks.len()) {
            let own = self.range_of(index);
            let inside = |offset: usize| offset.clamp(own.start, own.end) - own.start;
            text.push_part(&self.blocks[index].text, inside(range.start)..inside(range.end));
            if range.end > own.end && !self.blocks[index].is_continued() {
                text.push("\n", &Format::default());
            }
        }
        text
    }

    fn block(&mut self, text: Styled, ending: usize) -> Block {
        self.last_stamp += 1;
        let height = self.guess_height(&text);
        Block {
            text: Rc::new(text),
            ending,
            start: 0,
            top: 0.0,
            height,
            stamp: self.last_stamp,
            slot: usize::MAX,
            shaped: None,
            is_exact: false,
            is_settled: false,
            direction: None,
            left: 0.0,
            advance: 0.0,
        }
    }

    /// Gives a block other text, and leaves it in its place until that is shaped.
    pub(super) fn renew(&mut self, index: usize, text: Styled, direction: Option<BaseDirection>) {
        let Block { ending, start, top, height, .. } = self.blocks[index];
        self.blocks[index] = Block { start, top, height, direction, ..self.block(text, ending) };
    }

    fn guess_height(&self, text: &Styled) -> f32 {
        // A byte is about half an em of Latin text, and a third of one of Chinese.
        let width = text.len() as f32 * self.settings.style.size * 0.4;
        let room = self.settings.flow.width.filter(|_| self.settings.flow.wrap);
        room.map_or(1.0, |room| (width / room.max(self.settings.style.size).max(1.0)).ceil().max(1.0))
            * self.line_height
    }

    pub(super) fn push(&mut self, text: Styled) {
        let mut block = self.block(text, 1);
        if let Some(last) = self.blocks.back() {
            block.start = last.start.wrapping_add(last.text.len() + last.ending);
            block.top = last.top + last.step(&self.settings);
        }
        self.blocks.push_back(block);
    }

    /// Drops the first paragraph, and returns how many bytes went.
    pub(super) fn pop(&mut self) -> usize {
        self.anchor = self.anchor.saturating_sub(1);
        self.dropped = self.dropped.wrapping_add(1);
        self.blocks.pop_front().map_or(0, |block| block.text.len() + block.ending)
    }

    /// Takes new text, and keeps the paragraphs at its start and end that are as they were. Returns how many leading
    /// paragraphs are unchanged, or `None` if nothing changed.
    pub(super) fn assign(&mut self, text: &Styled) -> Option<usize> {
        let lines = self.blocks_for(text);
        let is_same = |(block, (range, ending)): &(&Block, &(Range<usize>, usize))| {
            block.ending == *ending && block.text.is_part_of(text, range.clone())
        };
        let head = self.blocks.iter().zip(&lines).take_while(is_same).count();
        if head == lines.len() && head == self.blocks.len() {
            return None;
        }
        let tail = self.blocks.range(head..).rev().zip(lines[head..].iter().rev()).take_while(is_same).count();
        let top = self.top();
        let old_count = self.blocks.len();
        let kept = self.blocks.split_off(old_count - tail);
        let replaced = self.blocks.split_off(head);
        for (at, (range, ending)) in lines[head..lines.len() - tail].iter().enumerate() {
            let mut block = self.block(text.slice(range.clone()), *ending);
            // The replaced block's height is a better estimate, and is exact if only colours changed.
            let old = replaced.get(at).filter(|old| old.is_continued() || old.text.text() == block.text.text());
            block.height = old.map_or(block.height, |old| old.height);
            self.blocks.push_back(block);
        }
        self.blocks.extend(kept);
        for (block, (range, _)) in self.blocks.iter_mut().zip(&lines) {
            block.start = range.start;
        }
        self.unsettle_around(head..lines.len() - tail);
        self.blocks[0].top = top;
        self.anchor = self.anchor.min(lines.len() - 1);
        self.stack_down(0);
        // The widest paragraph may be gone, but one that is merely out of sight must not make the view jump.
        if self.is_one_row() || head + tail == 0 {
            self.widest = 0.0;
            self.leftmost = 0.0;
        }
        Some(head)
    }

    /// The pieces beside new blocks may have to be cut elsewhere, or may now start a paragraph.
    fn unsettle_around(&mut self, new: Range<usize>) {
        let is_continued = new.end > 0 && self.blocks[new.end - 1].is_continued();
        if let Some(next) = self.blocks.get(new.end).filter(|next| next.direction.is_some() != is_continued) {
            self.renew(new.end, Styled::clone(&next.text), None);
        }
        if new.start > 0 {
            self.blocks[new.start - 1].is_settled = false;
        }
    }

    /// Applies settings. Everything is shaped again even if they are the same, since the fonts may have changed.
    pub(super) fn set(&mut self, view: &mut View, settings: Settings) {
        self.line_height = view.text_system().shape("", &settings.style).size().y;
        self.settings = settings;
        for block in &mut self.blocks {
            block.shaped = None;
        }
        self.split_again();
        self.forget_lines();
    }

    pub(super) fn set_flow(&mut self, flow: Flow) {
        let old = std::mem::replace(&mut self.settings.flow, flow);
        if old.wrap != flow.wrap {
            self.split_again();
        }
        if old != flow {
            self.forget_lines();
        }
    }

    fn forget_lines(&mut self) {
        self.widest = 0.0;
        self.leftmost = 0.0;
        for index in 0..self.blocks.len() {
            let guess = self.guess_height(&self.blocks[index].text);
            self.last_stamp += 1;
            let block = &mut self.blocks[index];
            block.stamp = self.last_stamp;
            block.is_exact = false;
            block.is_settled = false;
            block.left = 0.0;
            if block.direction.take().is_some() {
                block.shaped = None;
            }
            block.height = if block.shaped.is_some() { block.height } else { guess };
        }
        self.stack_down(self.anchor);
        self.stack_up(self.anchor);
    }

    fn stack_down(&mut self, from: usize) {
        let mut next = None;
        for block in self.blocks.iter_mut().skip(from) {
            block.top = next.unwrap_or(block.top);
            next = Some(block.top + block.step(&self.settings));
        }
    }

    fn stack_up(&mut self, from: usize) {
        for index in (1..self.blocks.len().min(from + 1)).rev() {
            self.blocks[index - 1].top = self.blocks[index].top - self.blocks[index - 1].step(&self.settings);
        }
    }

    /// Makes a paragraph's height exact, without moving the others. Returns whether it changed.
    fn fit(&mut self, view: &mut View, index: usize) -> bool {
        self.settle(view, index);
        let flow = self.flow_of(index);
        let block = &mut self.blocks[index];
        if std::mem::replace(&mut block.is_exact, true) {
            return false;
        }
        let paragraph = block.shaped(view, &self.settings);
        view.text_system().layout(paragraph, flow);
        let size = paragraph.size();
        self.widest = self.widest.max(size.x);
        if !self.settings.flow.wrap {
            self.leftmost = paragraph.lines().map(|line| line.left).fold(self.leftmost, f32::min);
        }
        std::mem::replace(&mut block.height, size.y) != size.y
    }

    /// Shapes paragraphs from `first` on, downwards or upwards, until they cover `distance` or the text ends.
    pub(super) fn cover(&mut self, view: &mut View, first: usize, downwards: bool, distance: f64) {
        let mut next = Some(first);
        let mut covered = 0.0;
        let mut changed: Option<(usize, usize)> = None;
        while let Some(index) = next.filter(|index| *index < self.blocks.len()) {
            if self.fit(view, index) {
                changed = Some(changed.map_or((index, index), |(low, high)| (low.min(index), high.max(index))));
            }
            let row = self.row_of(index);
            covered += self.blocks[row.end - 1].step(&self.settings);
            next = if downwards { Some(row.end) } else { row.start.checked_sub(1) }.filter(|_| covered < distance);
        }
        let Some((low, high)) = changed else { return };
        if low < self.anchor {
            self.stack_up(self.anchor.min(high + 1));
        }
        if high >= self.anchor {
            self.stack_down(self.anchor.max(low));
        }
    }

    /// A paragraph, shaped and in its place.
    pub(super) fn paragraph(&mut self, view: &mut View, index: usize) -> Paragraph {
        self.cover(view, index, true, 0.0);
        self.blocks.get(index).and_then(|block| block.shaped.clone()).unwrap_or_default()
    }

    /// Frees the glyphs of a paragraph that is out of sight.
    pub(super) fn release(&mut self, index: usize, stamp: u64) {
        if let Some(block) = self.blocks.get_mut(index).filter(|block| block.stamp == stamp) {
            block.shaped = None;
            block.is_exact = false;
        }
    }

    /// The size in `flow`, of at least as much of the text as fills `most_height`.
    pub(super) fn measure(&mut self, view: &mut View, flow: Flow, most_height: f32) -> Vec2 {
        let mut size = Vec2::new(0.0, -self.settings.gap);
        let mut index = 0;
        while index < self.blocks.len() && size.y <= most_height {
            let pieces = self.pieces_of(index);
            let own = if pieces.len() > 1 {
                let height = self.measure_pieces(view, pieces.clone(), flow, most_height - size.y);
                Vec2::new(flow.width.unwrap_or(0.0), height)
            } else {
                let block = &mut self.blocks[index];
                block.is_exact &= flow == self.settings.flow;
                let flow = block.aligned(flow);
                let paragraph = block.shaped(view, &self.settings);
                view.text_system().layout(paragraph, flow);
                paragraph.size()
            };
            size = Vec2::new(size.x.max(own.x), size.y + own.y + self.settings.gap);
            index = pieces.end;
        }
        size.max(Vec2::new(0.0, self.line_height))
    }
}

/// `direction` overrides the direction in `settings`.
pub(super) fn shape(
    view: &mut View,
    settings: &Settings,
    text: &Styled,
    direction: Option<BaseDirection>,
) -> Paragraph {
    let mut spans: smallvec::SmallVec<[(Range<usize>, TextStyle); 2]> = smallvec::SmallVec::new();
    let mut boxes = Vec::new();
    let mut rubies: Vec<Ruby> = Vec::new();
    for (range, format) in text.runs() {
        let size = format.size().map(|size| size * view.scale());
        let mut style = settings.style.clone();
        style.bold = style.bold || format.bold;
        style.italic = style.italic || format.italic;
        style.direction = direction.unwrap_or(style.direction);
        style.font = format.font().and_then(|font| view.font(font)).or(style.font);
        style.position = format.position();
        if let Some(reading) = format.ruby() {
            match rubies.last_mut().filter(|last| std::ptr::eq(last.reading, &*reading.0)) {
                Some(last) => last.base.end = range.end,
                None => rubies.push(Ruby::new(range.clone(), &reading.0)),
            }
        }
        if let Some(picture) = format.image() {
            let image = view.image_named(&picture.path);
            let natural = picture.frame_size(view.image_size(image)).max(Vec2::splat(1.0));
            let size =
                (natural * size.or(settings.image_height).map_or(1.0, |height| height / natural.y)).map(f32::round);
            let size = if style.vertical { Vec2::new(size.y, size.x) } else { size };
            boxes.extend(range.clone().step_by(OBJECT.len_utf8()).map(|offset| InlineBox::new(offset, size)));
        } else {
            style.size = size.unwrap_or(style.size);
        }
        match spans.last_mut() {
            Some((last, same)) if *same == style => last.end = range.end,
            _ => spans.push((range, style)),
        }
    }
    if spans.is_empty() {
        return view.text_system().shape("", &settings.style);
    }
    let paragraph = view.text_system().shape_with_ruby(text.text(), &spans, &boxes, &rubies);
    view.warn_of_missing_glyphs(&paragraph);
    paragraph
}
