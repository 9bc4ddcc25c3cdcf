//! Paragraphs one below another. Only those that are looked at are shaped; the heights of the others are guesses.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use maodian_core::text::{Flow, InlineBox, Paragraph, TextStyle};
use maodian_core::{Vec2, View};

use crate::text::format::{Format, OBJECT};
use crate::text::styled::Styled;

/// How paragraphs are set, in device pixels.
#[derive(Default)]
pub(super) struct Setting {
    pub style: TextStyle,
    pub flow: Flow,
    /// Between paragraphs.
    pub gap: f32,
    pub image_height: Option<f32>,
}

pub(super) struct Block {
    pub text: Rc<Styled>,
    /// The bytes of the line break after it.
    ending: usize,
    /// Counted from the first byte that the sheet ever held, so that dropping a paragraph moves no other.
    start: usize,
    /// Likewise from an arbitrary line, in device pixels.
    pub top: f64,
    pub height: f32,
    /// Names this content in this setting.
    pub stamp: u64,
    /// The part that last showed it.
    pub slot: usize,
    shaped: Option<Paragraph>,
    /// It is shaped and laid out, and counts towards the sheet's width.
    is_exact: bool,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub blocks: VecDeque<Block>,
    pub setting: Setting,
    pub line_height: f32,
    /// The widest paragraph that has been shaped.
    pub widest: f32,
    /// How far such a paragraph, aligned to the right, reaches out of the left of the flow: 0 or less.
    pub leftmost: f32,
    /// This paragraph keeps its place when others change their heights.
    pub anchor: usize,
    /// How many paragraphs have been dropped from the front.
    pub dropped: usize,
    last_stamp: u64,
}

impl Sheet {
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

    /// A range of the text, with plain line breaks.
    pub(super) fn slice(&self, range: Range<usize>) -> Styled {
        let mut text = Styled::default();
        for index in (self.index_of(range.start)..=self.index_of(range.end)).take(self.blocks.len()) {
            let own = self.range_of(index);
            let inside = |offset: usize| offset.clamp(own.start, own.end) - own.start;
            text.push_part(&self.blocks[index].text, inside(range.start)..inside(range.end));
            text.push(if range.end > own.end { "\n" } else { "" }, &Format::default());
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
        }
    }

    fn guess_height(&self, text: &Styled) -> f32 {
        // A byte is about half an em of Latin text, and a third of one of Chinese.
        let width = text.len() as f32 * self.setting.style.size * 0.4;
        let room = self.setting.flow.width.filter(|_| self.setting.flow.wrap);
        room.map_or(1.0, |room| (width / room.max(self.setting.style.size).max(1.0)).ceil().max(1.0)) * self.line_height
    }

    pub(super) fn push(&mut self, text: Styled) {
        let mut block = self.block(text, 1);
        if let Some(last) = self.blocks.back() {
            block.start = last.start.wrapping_add(last.text.len() + last.ending);
            block.top = last.top + f64::from(last.height + self.setting.gap);
        }
        self.blocks.push_back(block);
    }

    /// Drops the first paragraph, and returns how many bytes went.
    pub(super) fn pop(&mut self) -> usize {
        (self.anchor, self.dropped) = (self.anchor.saturating_sub(1), self.dropped.wrapping_add(1));
        self.blocks.pop_front().map_or(0, |block| block.text.len() + block.ending)
    }

    /// Takes new text, and keeps the paragraphs at its start and end that are as they were. Returns how many of the
    /// first stayed, or `None` if all did.
    pub(super) fn assign(&mut self, text: &Styled) -> Option<usize> {
        let lines: Vec<(Range<usize>, usize)> = text.paragraphs().collect();
        let is_same = |(block, (range, ending)): &(&Block, &(Range<usize>, usize))| {
            block.ending == *ending && block.text.is_part_of(text, range.clone())
        };
        let head = self.blocks.iter().zip(&lines).take_while(is_same).count();
        if head == lines.len() && head == self.blocks.len() {
            return None;
        }
        let tail = self.blocks.range(head..).rev().zip(lines[head..].iter().rev()).take_while(is_same).count();
        let (top, old_count) = (self.top(), self.blocks.len());
        let kept = self.blocks.split_off(old_count - tail);
        let replaced = self.blocks.split_off(head);
        for (at, (range, ending)) in lines[head..lines.len() - tail].iter().enumerate() {
            let mut block = self.block(text.slice(range.clone()), *ending);
            // What it replaces is a better guess, and an exact one if only colours changed.
            let old = replaced.get(at).filter(|old| old.text.text() == block.text.text());
            block.height = old.map_or(block.height, |old| old.height);
            self.blocks.push_back(block);
        }
        self.blocks.extend(kept);
        self.blocks.iter_mut().zip(&lines).for_each(|(block, (range, _))| block.start = range.start);
        self.blocks[0].top = top;
        self.anchor = self.anchor.min(lines.len() - 1);
        self.stack_down(0);
        // The widest paragraph may be gone, but one that is merely out of sight must not make the view jump.
        if self.blocks.len() == 1 || head + tail == 0 {
            (self.widest, self.leftmost) = (0.0, 0.0);
        }
        Some(head)
    }

    /// Everything is shaped anew, even if the setting is the same: the fonts may have changed.
    pub(super) fn set(&mut self, view: &mut View, setting: Setting) {
        self.line_height = view.text_system().shape("", &setting.style).size().y;
        self.setting = setting;
        self.blocks.iter_mut().for_each(|block| block.shaped = None);
        self.forget_lines();
    }

    pub(super) fn set_flow(&mut self, flow: Flow) {
        if std::mem::replace(&mut self.setting.flow, flow) != flow {
            self.forget_lines();
        }
    }

    fn forget_lines(&mut self) {
        (self.widest, self.leftmost) = (0.0, 0.0);
        for index in 0..self.blocks.len() {
            let guess = self.guess_height(&self.blocks[index].text);
            self.last_stamp += 1;
            let block = &mut self.blocks[index];
            (block.stamp, block.is_exact) = (self.last_stamp, false);
            block.height = if block.shaped.is_some() { block.height } else { guess };
        }
        self.stack_down(self.anchor);
        self.stack_up(self.anchor);
    }

    fn stack_down(&mut self, from: usize) {
        let (gap, mut next) = (self.setting.gap, None);
        for block in self.blocks.iter_mut().skip(from) {
            block.top = next.unwrap_or(block.top);
            next = Some(block.top + f64::from(block.height + gap));
        }
    }

    fn stack_up(&mut self, from: usize) {
        for index in (1..self.blocks.len().min(from + 1)).rev() {
            self.blocks[index - 1].top =
                self.blocks[index].top - f64::from(self.blocks[index - 1].height + self.setting.gap);
        }
    }

    /// Makes a paragraph's height exact, without moving the others. Returns whether it changed.
    fn fit(&mut self, view: &mut View, index: usize) -> bool {
        let block = &mut self.blocks[index];
        if std::mem::replace(&mut block.is_exact, true) {
            return false;
        }
        let paragraph = block.shaped.get_or_insert_with(|| shape(view, &self.setting, &block.text));
        view.text_system().layout(paragraph, self.setting.flow);
        let size = paragraph.size();
        self.widest = self.widest.max(size.x);
        if !self.setting.flow.wrap {
            self.leftmost = paragraph.lines().map(|line| line.left).fold(self.leftmost, f32::min);
        }
        std::mem::replace(&mut block.height, size.y) != size.y
    }

    /// Shapes paragraphs from `first` on, downwards or upwards, until they cover `distance` or the text ends.
    pub(super) fn cover(&mut self, view: &mut View, first: usize, downwards: bool, distance: f64) {
        let (mut next, mut covered) = (Some(first), 0.0);
        let mut changed: Option<(usize, usize)> = None;
        while let Some(index) = next.filter(|index| *index < self.blocks.len()) {
            if self.fit(view, index) {
                changed = Some(changed.map_or((index, index), |(low, high)| (low.min(index), high.max(index))));
            }
            covered += f64::from(self.blocks[index].height + self.setting.gap);
            next = index.checked_add_signed(if downwards { 1 } else { -1 }).filter(|_| covered < distance);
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
            (block.shaped, block.is_exact) = (None, false);
        }
    }

    /// The size in `flow`, of at least as much of the text as fills `most_height`.
    pub(super) fn measure(&mut self, view: &mut View, flow: Flow, most_height: f32) -> Vec2 {
        let mut size = Vec2::new(0.0, -self.setting.gap);
        for block in &mut self.blocks {
            let paragraph = block.shaped.get_or_insert_with(|| shape(view, &self.setting, &block.text));
            view.text_system().layout(paragraph, flow);
            block.is_exact &= flow == self.setting.flow;
            size = Vec2::new(size.x.max(paragraph.size().x), size.y + paragraph.size().y + self.setting.gap);
            if size.y > most_height {
                break;
            }
        }
        size.max(Vec2::new(0.0, self.line_height))
    }
}

fn shape(view: &mut View, setting: &Setting, text: &Styled) -> Paragraph {
    let mut spans: smallvec::SmallVec<[(Range<usize>, TextStyle); 2]> = smallvec::SmallVec::new();
    let mut boxes = Vec::new();
    for (range, format) in text.runs() {
        let size = format.size().map(|size| size * view.scale());
        let mut style = setting.style.clone();
        (style.bold, style.italic) = (style.bold || format.bold, style.italic || format.italic);
        style.font = format.font().and_then(|font| view.font(font)).or(style.font);
        if let Some(picture) = format.image() {
            let image = view.image_named(&picture.path);
            let natural = picture.frame_size(view.image_size(image)).max(Vec2::splat(1.0));
            let size =
                (natural * size.or(setting.image_height).map_or(1.0, |height| height / natural.y)).map(f32::round);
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
        return view.text_system().shape("", &setting.style);
    }
    let paragraph = view.text_system().shape_rich(text.text(), &spans, &boxes);
    view.warn_of_missing_glyphs(&paragraph);
    paragraph
}
