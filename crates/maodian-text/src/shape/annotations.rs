//! Superscripts, subscripts and ruby. They are added to text that has been shaped, so that other text pays nothing.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Flags, Item, Run, Shaped, Shaper};
use crate::font::{Library, LineMetrics};
use crate::key::nearest;
use crate::paragraph::Rows;
use crate::style::ShapingStyle;
use crate::{InlineBox, Ruby, TextPosition, TextStyle};

/// These are shares of the full size.
const SCRIPT_SIZE: f32 = 0.65;
const SUPERSCRIPT_RISE: f32 = 0.35;
const SUBSCRIPT_DROP: f32 = 0.15;
const RUBY_SIZE: f32 = 0.5;
/// From the base's baseline up to its reading's, which leaves room for the descenders of pinyin.
const RUBY_RISE: f32 = 1.0;
/// Keeps two neighbouring syllables of pinyin apart. Kana need no gap.
const WORD_GAP: f32 = 0.125;

/// A glyph of a reading, and the index of the item that it is drawn after.
struct ReadingGlyph {
    host: usize,
    item: Item,
    run: Run,
}

impl Shaper {
    /// `rubies` are in the order of the text.
    pub(crate) fn shape_annotated(
        &mut self,
        library: &mut Library,
        text: &str,
        spans: &[(Range<usize>, TextStyle)],
        boxes: &[InlineBox],
        rubies: &[Ruby],
    ) -> Shaped {
        let styles = spans.iter().map(|(range, style)| (range.clone(), ShapingStyle::new(&drawn_style(style))));
        let mut shaped = self.shape(library, text, styles, boxes);
        move_off_baseline(&mut shaped, library, spans);
        let mut glyphs = Vec::new();
        let mut done = 0;
        for ruby in rubies {
            let item_at = |offset: usize| shaped.items.partition_point(|item| (item.offset as usize) < offset);
            let base = item_at(ruby.base.start).max(done)..item_at(ruby.base.end);
            let Some(first) = shaped.items.get(base.clone()).and_then(<[Item]>::first) else { continue };
            let style = spans.get(shaped.run_of(first).span as usize).map(|(_, style)| drawn_style(style));
            let style = style.unwrap_or_default();
            let (size, vertical) = (style.size * RUBY_SIZE, shaped.is_vertical);
            let small = ShapingStyle::new(&TextStyle { size, vertical, letter_spacing: 0.0, ..style });
            let reading = self.shape(library, ruby.reading, [(0..ruby.reading.len(), small)].into_iter(), &[]);
            if let Some(extras) = &reading.extras {
                shaped.extras.get_or_insert_default().missing.extend(&extras.missing);
            }
            done = base.end;
            place_reading(&mut shaped, base, &reading, &mut glyphs);
        }
        insert_readings(&mut shaped, glyphs);
        shaped.natural = Rows::unlimited(&shaped);
        shaped
    }
}

/// The style at the size that its glyphs have.
fn drawn_style(style: &TextStyle) -> TextStyle {
    let share = if style.position == TextPosition::Baseline { 1.0 } else { SCRIPT_SIZE };
    TextStyle { size: style.size * share, ..style.clone() }
}

fn move_off_baseline(shaped: &mut Shaped, library: &Library, spans: &[(Range<usize>, TextStyle)]) {
    let moved = |run: &Run| {
        let (_, style) = spans.get(run.span as usize)?;
        let share = match style.position {
            TextPosition::Baseline => return None,
            TextPosition::Superscript => -SUPERSCRIPT_RISE,
            TextPosition::Subscript => SUBSCRIPT_DROP,
        };
        let full = ShapingStyle::new(style);
        Some((nearest(share * full.size.pixels()) as i16, full))
    };
    for item in &mut shaped.items {
        if let Some((down, _)) = moved(&shaped.runs[item.run as usize]) {
            item.y_offset = item.y_offset.saturating_add(down);
        }
    }
    for run in &mut shaped.runs {
        if let Some((down, full)) = moved(run) {
            let (line, own) = (library.metrics(full), run.metrics);
            let (above, below) = (line.above.max(own.above), line.below.max(own.below));
            run.metrics = LineMetrics { above, below, strike: own.strike + down, ..line };
        }
    }
}

/// Centres a reading over the items `base`, which are widened to hold it and kept on one line.
fn place_reading(shaped: &mut Shaped, base: Range<usize>, reading: &Shaped, glyphs: &mut Vec<ReadingGlyph>) {
    let advance_of = |items: &[Item]| items.iter().map(|item| item.advance).sum::<f32>();
    let base_run = *shaped.run_of(&shaped.items[base.start]);
    let is_rtl = base_run.level % 2 == 1;
    let width = advance_of(&reading.items);
    let items = &mut shaped.items[base.clone()];
    for item in &mut items[1..] {
        item.flags.set(Flags::BREAK, false);
        item.flags.set(Flags::AVOID_BREAK, true);
    }
    let size = base_run.key.size();
    let is_spelt_in_words = reading.items.iter().any(|item| !item.flags.has(Flags::WHOLE_PIXEL));
    let gap = if is_spelt_in_words { size * WORD_GAP } else { 0.0 };
    let margin = ((width + gap - advance_of(items)) / 2.0).ceil().max(0.0);
    widen(items, margin, is_rtl);

    let rise = nearest(size * RUBY_RISE) as i16;
    let above = base_run.metrics.above.max(rise + nearest(size * RUBY_SIZE) as i16);
    let total = advance_of(items);
    let mut pen = ((total - width) / 2.0).round();
    // A glyph goes with the grapheme below it, so that a typewriter reveals them together.
    let mut host = 0;
    let mut after_host = if is_rtl { total - items[0].advance } else { items[0].advance };
    for position in 0..reading.items.len() as u32 {
        let own = reading.items[reading.natural.item_at(position)];
        while let Some(next) = items.get(host + 1)
            && (next.flags.has(Flags::ATTACHED) || !is_rtl && after_host <= pen)
        {
            host += 1;
            after_host += next.advance;
        }
        if own.flags.has(Flags::INK) {
            let mut flags = Flags::ATTACHED.with(Flags::INK);
            flags.set(Flags::WHOLE_PIXEL, own.flags.has(Flags::WHOLE_PIXEL));
            let x_offset = own.x_offset.saturating_add(((pen - after_host) * 16.0) as i16);
            let y_offset = own.y_offset.saturating_sub(rise);
            let item = Item { offset: items[host].offset, advance: 0.0, x_offset, y_offset, flags, ..own };
            let metrics = LineMetrics { above, ..base_run.metrics };
            glyphs.push(ReadingGlyph {
                host: base.start + host,
                item,
                run: Run { key: reading.run_of(&own).key, metrics, ..base_run },
            });
        }
        pen += own.advance;
    }
}

/// Adds `margin` on both sides of some items.
fn widen(items: &mut [Item], margin: f32, is_rtl: bool) {
    let last = items.iter().rposition(|item| !item.flags.has(Flags::ATTACHED)).unwrap_or(0);
    let (left, right) = if is_rtl { (last, 0) } else { (0, last) };
    let shift = (margin * 16.0) as i16;
    items[left].advance += margin;
    items[left].x_offset = items[left].x_offset.saturating_add(shift);
    items[right].advance += margin;
    // A mark is placed from the pen after its grapheme, which right-to-left text reaches first.
    for mark in &mut items[last + 1..] {
        mark.x_offset = mark.x_offset.saturating_add(if is_rtl { shift } else { -shift });
    }
}

/// Puts each glyph after its host, and numbers the runs and the inline boxes anew.
fn insert_readings(shaped: &mut Shaped, glyphs: Vec<ReadingGlyph>) {
    if glyphs.is_empty() {
        return;
    }
    if let Some(extras) = &mut shaped.extras {
        for slot in &mut extras.boxes {
            slot.item += glyphs.partition_point(|glyph| glyph.host < slot.item as usize) as u32;
        }
        extras.missing.sort_unstable();
        extras.missing.dedup();
    }
    let mut items = Vec::with_capacity(shaped.items.len() + glyphs.len());
    let mut runs: SmallVec<[Run; 1]> = SmallVec::new();
    let mut push = |item: Item, run: Run| {
        if runs.last() != Some(&run) {
            runs.push(run);
        }
        items.push(Item { run: runs.len() as u32 - 1, ..item });
    };
    let mut glyphs = glyphs.into_iter().peekable();
    for (index, item) in shaped.items.iter().enumerate() {
        push(*item, *shaped.run_of(item));
        while let Some(glyph) = glyphs.next_if(|glyph| glyph.host == index) {
            push(glyph.item, glyph.run);
        }
    }
    shaped.items = items;
    shaped.runs = runs;
}
