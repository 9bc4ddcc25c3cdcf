//! Breaks items into lines, cuts those that do not fit, and puts right-to-left ones in display order.

use std::ops::Range;

use maodian_value::Vec2;
use smallvec::SmallVec;
use unicode_bidi::{BidiInfo, Level};

use crate::font::Library;
use crate::key::nearest;
use crate::shape::{Flags, Item, Shaped};
use crate::{Flow, GlyphKey};

/// Tolerance for a limit that is slightly too small after scaling.
const TOLERANCE: f32 = 1.0 / 32.0;
const INSIDE_CLUSTER: Flags = Flags::ATTACHED.with(Flags::JOINED);

#[derive(Debug)]
pub(super) struct Ellipsis {
    pub(super) key: GlyphKey,
    pub(super) glyph: u16,
    pub(super) advance: f32,
    pub(super) span: u32,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) first: u32,
    pub(super) end: u32,
    pub(super) top: f32,
    pub(super) baseline: f32,
    pub(super) bottom: f32,
    /// Rounded up, with any ellipsis and without the spaces at the end.
    pub(super) width: f32,
    /// From the line's left edge to its leftmost item. Spaces that end a right-to-left line make it negative.
    pub(super) indent: f32,
    pub(super) rtl: bool,
    pub(super) ellipsis: Option<Box<Ellipsis>>,
}

#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub(super) list: SmallVec<[Row; 1]>,
    /// For each position in a row, the item shown there. Empty if all the text runs left to right.
    order: Box<[u32]>,
    pub(super) size: Vec2,
    pub(super) glyph_count: u32,
    pub(super) truncated: bool,
}

impl Rows {
    pub(crate) fn unlimited(shaped: &Shaped) -> Self {
        let mut rows = Self::new(shaped);
        for range in lines(&shaped.items, f32::INFINITY) {
            rows.push(shaped, range, None);
        }
        rows
    }

    /// Makes `shaped`'s natural lines anew, for one run from left to right that has no line break.
    pub(crate) fn set_one_line(shaped: &mut Shaped) {
        let (advance, glyph_count) = advance_and_glyphs(trimmed(&shaped.items));
        let metrics = shaped.runs.first().map(|run| run.metrics).unwrap_or_default();
        let baseline = f32::from(metrics.above);
        let size = Vec2::new(whole_width(advance), baseline + f32::from(metrics.below));
        let end = shaped.items.len() as u32;
        let row = Row {
            first: 0,
            end,
            top: 0.0,
            baseline,
            bottom: size.y,
            width: size.x,
            indent: 0.0,
            rtl: false,
            ellipsis: None,
        };
        match &mut shaped.natural {
            // It was such a line before.
            Self { list, order, truncated: false, .. } if order.is_empty() && list.len() == 1 => list[0] = row,
            rows => *rows = Self { list: SmallVec::from_buf([row]), ..Self::default() },
        }
        shaped.natural.size = size;
        shaped.natural.glyph_count = glyph_count;
    }

    /// Whether any line is not shown in the order of its text.
    #[inline]
    pub(super) fn is_reordered(&self) -> bool {
        !self.order.is_empty()
    }

    /// The lines within `flow`, or `None` if the natural ones fit.
    pub(super) fn fitted(shaped: &Shaped, flow: Flow, library: &Library) -> Option<Self> {
        let limit = |limit: Option<f32>| limit.map_or(f32::INFINITY, |limit| limit + TOLERANCE);
        let width = limit(flow.width.filter(|_| flow.wrap || flow.ellipsis));
        let height = limit(flow.max_height);
        let natural = &shaped.natural;
        if natural.size.x <= width && (natural.size.y <= height || natural.list.len() == 1) {
            return None;
        }
        // Widths are reported in whole pixels, and those must fit.
        let width = width.floor();
        let mut rows = Self::new(shaped);
        let mut lines = lines(&shaped.items, if flow.wrap { width } else { f32::INFINITY }).peekable();
        while let Some(range) = lines.next() {
            let bottom = |top: f32, range: &Range<usize>| top + extent(shaped, range).1;
            let spacing = f32::from(shaped.line_spacing);
            let next = lines.peek().filter(|_| height.is_finite());
            let is_last =
                next.is_some_and(|next| bottom(bottom(rows.next_top(shaped), &range) + spacing, next) > height);
            let drops_text = is_last && range.end < shaped.items.len();
            let too_wide = || !flow.wrap && advance_of(trimmed(&shaped.items[range.clone()])) > width;
            if flow.ellipsis && (drops_text || too_wide()) {
                let (range, ellipsis) = cut(shaped, range, width, library);
                rows.push(shaped, range, ellipsis);
                rows.truncated = true;
            } else {
                rows.push(shaped, range, None);
            }
            if is_last {
                rows.truncated |= drops_text;
                break;
            }
        }
        Some(rows)
    }

    /// The item at a position between a row's `first` and `end`, counted from the left.
    #[inline]
    pub(crate) fn item_at(&self, position: u32) -> usize {
        self.order.get(position as usize).copied().unwrap_or(position) as usize
    }

    fn new(shaped: &Shaped) -> Self {
        let is_bidi = shaped.runs.iter().any(|run| run.level > 0);
        Self {
            order: if is_bidi { (0..shaped.items.len() as u32).collect() } else { Box::default() },
            ..Self::default()
        }
    }

    /// However negative the spacing is, a line starts below the top of the one before.
    #[inline]
    fn next_top(&self, shaped: &Shaped) -> f32 {
        self.list.last().map_or(0.0, |last| (last.bottom + f32::from(shaped.line_spacing)).max(last.top + 1.0))
    }

    fn push(&mut self, shaped: &Shaped, range: Range<usize>, ellipsis: Option<Box<Ellipsis>>) {
        let items = &shaped.items[range.clone()];
        let shown = trimmed(items);
        let (advance, glyphs) = advance_and_glyphs(shown);
        let exact = advance + ellipsis.as_ref().map_or(0.0, |ellipsis| ellipsis.advance);
        let width = whole_width(exact);
        let rtl =
            shaped.items.get(range.start).or(shaped.items.last()).is_some_and(|i| shaped.run_of(i).in_rtl_paragraph);
        let indent = if rtl { width - advance_of(items) } else { 0.0 };
        if let Some(order) = self.order.get_mut(range.clone()).filter(|order| !order.is_empty()) {
            // Spaces at the end of a line follow the paragraph's direction.
            let levels = shown.iter().map(|item| shaped.run_of(item).level).chain(std::iter::repeat(rtl.into()));
            let levels: Vec<Level> = levels.take(items.len()).map(|n| Level::new(n).unwrap_or(Level::ltr())).collect();
            for (slot, index) in order.iter_mut().zip(BidiInfo::reorder_visual(&levels)) {
                *slot = (range.start + index) as u32;
            }
        }
        let (above, height) = extent(shaped, &range);
        let top = self.next_top(shaped);
        self.size = self.size.max(Vec2::new(width, top + height));
        self.glyph_count += glyphs + u32::from(ellipsis.is_some());
        let first = range.start as u32;
        let end = range.end as u32;
        self.list.push(Row {
            first,
            end,
            top,
            baseline: top + above,
            bottom: top + height,
            width,
            indent,
            rtl,
            ellipsis,
        });
    }
}

/// The items of each line.
fn lines(items: &[Item], width: f32) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(0..line_length(items, width)), move |previous| {
        let start = previous.end;
        let follows_newline = items[previous.clone()].last().is_some_and(|item| item.flags.has(Flags::NEWLINE));
        (start < items.len() || follows_newline).then(|| start..start + line_length(&items[start..], width))
    })
}

/// How many of `items` go on a line: at least one grapheme, if there is any.
fn line_length(items: &[Item], width: f32) -> usize {
    let mut x = 0.0;
    let mut between_words = None;
    let mut within_word = None;
    for (index, item) in items.iter().enumerate() {
        x += item.advance;
        if item.flags.has(Flags::NEWLINE) {
            return index + 1;
        }
        if index == 0 || item.flags.has(Flags::SPACE.with(Flags::ATTACHED)) {
            continue;
        }
        if item.flags.has(Flags::BREAK) {
            between_words = Some(index);
        } else if !item.flags.has(Flags::AVOID_BREAK.with(Flags::JOINED)) {
            within_word = Some(index);
        }
        if x > width
            && let Some(length) = between_words.or(within_word).or((!item.flags.has(Flags::JOINED)).then_some(index))
        {
            return length;
        }
    }
    items.len()
}

#[inline]
fn trimmed(items: &[Item]) -> &[Item] {
    &items[..items.iter().rposition(|item| !item.flags.has(Flags::SPACE)).map_or(0, |last| last + 1)]
}

/// How far the items go, and how many of them have ink.
#[inline]
fn advance_and_glyphs(items: &[Item]) -> (f32, u32) {
    let mut advance = 0.0;
    let mut glyphs = 0;
    for item in items {
        advance += item.advance;
        glyphs += u32::from(item.flags.has(Flags::INK));
    }
    (advance, glyphs)
}

#[inline]
fn whole_width(exact: f32) -> f32 {
    nearest(exact + 0.49) as f32
}

fn advance_of(items: &[Item]) -> f32 {
    items.iter().map(|item| item.advance).sum()
}

/// The distance from a line's top to its baseline, and its height.
fn extent(shaped: &Shaped, range: &Range<usize>) -> (f32, f32) {
    let run_at = |item: usize| shaped.items.get(item).map_or(shaped.runs.len() - 1, |item| item.run as usize);
    let runs = &shaped.runs[run_at(range.start)..=run_at(range.end.saturating_sub(1).max(range.start))];
    let above = f32::from(runs.iter().map(|run| run.metrics.above).max().unwrap_or(0));
    (above, above + f32::from(runs.iter().map(|run| run.metrics.below).max().unwrap_or(0)))
}

/// Shortens a line until an ellipsis fits after it.
fn cut(shaped: &Shaped, range: Range<usize>, width: f32, library: &Library) -> (Range<usize>, Option<Box<Ellipsis>>) {
    let items = &shaped.items[range.clone()];
    let mut x = advance_of(items);
    // Each run's ellipsis is looked up once, however much of the run is cut.
    let mut run = None;
    let mut ellipsis = None;
    for length in (0..=items.len()).rev() {
        let last = items.get(length.saturating_sub(1));
        x -= items.get(length).map_or(0.0, |item| item.advance);
        let splits = items.get(length).is_some_and(|item| item.flags.has(INSIDE_CLUSTER));
        if length > 0 && (x > width || splits || last.is_some_and(|item| item.flags.has(Flags::SPACE))) {
            continue;
        }
        if run != last.map(|item| item.run) {
            run = last.map(|item| item.run);
            ellipsis = last.and_then(|item| ellipsis_after(shaped, item, library));
        }
        if x + ellipsis.as_ref().map_or(0.0, |ellipsis| ellipsis.advance) <= width {
            return (range.start..range.start + length, ellipsis.map(Box::new));
        }
    }
    (range.start..range.start, None)
}

fn ellipsis_after(shaped: &Shaped, item: &Item, library: &Library) -> Option<Ellipsis> {
    let run = shaped.run_of(item);
    let own = run.key.choice();
    let size = run.key.font_size();
    [own, library.built_in_like(own)].into_iter().find_map(|choice| {
        let face = library.face(choice.face)?;
        let glyph = face.glyph('…')?;
        let advance = face.advance(glyph, size).round();
        Some(Ellipsis { key: GlyphKey::new(choice, size).sideways(shaped.is_vertical), glyph, advance, span: run.span })
    })
}
