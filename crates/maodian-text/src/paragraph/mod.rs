//! Shaped text arranged in lines.

mod caret;
mod glyphs;
mod motion;
mod rows;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use maodian_value::{Rect, Vec2};

pub use caret::{Affinity, Caret};
pub use glyphs::PlacedGlyph;
pub use motion::Motion;
use rows::Row;
pub(crate) use rows::Rows;

use crate::font::Library;
use crate::key::nearest;
use crate::shape::{Flags, Shaped};
use crate::{Align, Flow, FontMetrics};

static NOTHING: LazyLock<Arc<Shaped>> = LazyLock::new(Arc::default);

/// Shaped text and its lines. Clones share their glyphs.
///
/// The default paragraph has no text, no lines and no size.
#[derive(Clone, Debug)]
pub struct Paragraph {
    shaped: Arc<Shaped>,
    /// The lines, if the flow made them differ from the natural ones.
    fitted: Option<Arc<Rows>>,
    flow: Flow,
}

/// One line of a [`Paragraph`]. All its edges are whole pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The bytes shown on it, with the spaces and line break at its end.
    pub range: Range<usize>,
    /// Its top edge.
    pub top: f32,
    /// The y of its baseline.
    pub baseline: f32,
    /// Its bottom edge, and the next line's top.
    pub bottom: f32,
    /// Its left edge.
    pub left: f32,
    /// Its right edge. Spaces at the end of a line lie outside its edges.
    pub right: f32,
}

/// Where an [`InlineBox`](crate::InlineBox) ended up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedBox {
    /// Its index in the list that was shaped.
    pub index: usize,
    /// The byte offset that it stands before or at.
    pub offset: usize,
    /// Its place, starting on a whole pixel.
    pub rect: Rect,
}

impl Default for Paragraph {
    fn default() -> Self {
        Self::new(Arc::clone(&NOTHING))
    }
}

impl Paragraph {
    pub(crate) fn new(shaped: Arc<Shaped>) -> Self {
        Self { shaped, fitted: None, flow: Flow::default() }
    }

    /// Its shaped text, to be overwritten, after which it has the default flow. It stops sharing that with others.
    #[inline]
    pub(crate) fn overwritten(&mut self) -> Option<&mut Shaped> {
        self.fitted = None;
        self.flow = Flow::default();
        if Arc::strong_count(&self.shaped) > 1 {
            self.shaped = Arc::default();
        }
        Arc::get_mut(&mut self.shaped)
    }

    /// Returns whether lines had to be worked out.
    #[inline]
    pub(crate) fn reflow(&mut self, flow: Flow, library: &Library) -> bool {
        let old = std::mem::replace(&mut self.flow, flow);
        // Most labels have room for their text.
        if flow.max_height.is_none() && flow.width.is_none_or(|width| self.natural_size().x <= width) {
            self.fitted = None;
            return false;
        }
        if (Flow { align: flow.align, ..old }) == flow {
            return false;
        }
        self.fitted = Rows::fitted(&self.shaped, flow, library).map(Arc::new);
        self.fitted.is_some()
    }

    /// The text that was shaped.
    #[inline]
    pub fn text(&self) -> &str {
        &self.shaped.text
    }

    /// The flow that it was last laid out with.
    pub fn flow(&self) -> Flow {
        self.flow
    }

    /// The width of the widest line and the height of all, in whole pixels. Empty text has one line's height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.rows().size
    }

    /// The size with no line wrapped, cut or dropped.
    #[inline]
    pub fn natural_size(&self) -> Vec2 {
        self.shaped.natural.size
    }

    /// Whether its first line runs from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.rows().list.first().is_some_and(|row| row.rtl)
    }

    /// Whether it was shaped [to be drawn in columns](crate#vertical-text).
    #[inline]
    pub fn is_vertical(&self) -> bool {
        self.shaped.is_vertical
    }

    /// Whether the flow has cut or dropped any text.
    pub fn is_truncated(&self) -> bool {
        self.rows().truncated
    }

    /// How many glyphs [`glyphs`](Self::glyphs) yields.
    #[inline]
    pub fn glyph_count(&self) -> usize {
        self.rows().glyph_count as usize
    }

    /// The characters that are drawn as boxes for want of a font, each once.
    pub fn missing_chars(&self) -> &[char] {
        self.shaped.extras.as_ref().map_or(&[], |extras| &extras.missing)
    }

    /// The measurements of the style that the text starts in.
    pub fn metrics(&self) -> FontMetrics {
        self.shaped.runs.first().map(|run| run.metrics.into()).unwrap_or_default()
    }

    /// The lines from the top. Text that ends in a line break has an empty last line.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line> + DoubleEndedIterator + '_ {
        self.rows().list.iter().map(|row| {
            let left = self.left_of(row);
            let Row { top, baseline, bottom, .. } = *row;
            Line { range: self.range_of(row), top, baseline, bottom, left, right: left + row.width }
        })
    }

    /// The inline boxes on the lines that are shown.
    pub fn boxes(&self) -> impl Iterator<Item = PlacedBox> + '_ {
        let slots = self.shaped.extras.as_ref().map_or(&[][..], |extras| &extras.boxes);
        let rows = if slots.is_empty() { &[] } else { &self.rows().list[..] };
        rows.iter().flat_map(move |row| {
            let boxes = self.cells(row).filter(|cell| self.shaped.items[cell.item].flags.has(Flags::BOX));
            boxes.filter_map(move |cell| {
                let slot = slots.get(slots.partition_point(|slot| (slot.item as usize) < cell.item))?;
                let origin = Vec2::new(nearest(cell.left) as f32, row.baseline - slot.rise);
                Some(PlacedBox {
                    index: slot.index as usize,
                    offset: cell.start,
                    rect: Rect { origin, size: slot.size },
                })
            })
        })
    }

    #[inline]
    fn rows(&self) -> &Rows {
        self.fitted.as_deref().unwrap_or(&self.shaped.natural)
    }

    fn range_of(&self, row: &Row) -> Range<usize> {
        self.shaped.offset_of(row.first as usize)..self.shaped.offset_of(row.end as usize)
    }

    #[inline]
    fn left_of(&self, row: &Row) -> f32 {
        let share = match (self.flow.align, row.rtl) {
            (Align::Left, _) | (Align::Start, false) | (Align::End, true) => return 0.0,
            (Align::Center, _) => 0.5,
            _ => 1.0,
        };
        // Round down, but tolerate a width that is slightly too small after scaling.
        nearest((self.flow.width.unwrap_or(self.size().x) - row.width) * share - 0.45) as f32
    }
}
