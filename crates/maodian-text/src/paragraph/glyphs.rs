//! Walks a paragraph's glyphs for drawing.

use maodian_value::Vec2;

use super::{Paragraph, Row, Rows};
use crate::GlyphKey;
use crate::key::nearest;
use crate::shape::{Flags, Item, Run};

/// A glyph and where to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// Which image to draw.
    pub key: GlyphKey,
    /// The pen's position, a whole pixel.
    pub x: f32,
    /// The baseline, a whole pixel.
    pub y: f32,
    /// The index of its span; zero in text of one style.
    pub span: u32,
    /// The byte offset of its cluster. An ellipsis has that of the first byte it hides.
    pub offset: u32,
}

impl PlacedGlyph {
    /// The same glyph, further right and down by whole pixels.
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// A glyph of [vertical text](crate#vertical-text) in its column. The first line's top becomes the edge `right`.
    pub fn turned(self, right: f32) -> Self {
        Self { x: right - self.y, y: self.x, ..self }
    }

    /// The glyph in a picture that is enlarged by `factor` about the origin and then moved by `offset`.
    pub fn scaled(self, factor: f32, offset: Vec2) -> Self {
        if self.key.is_sideways() {
            // Its offset within the pixel is down the column.
            let upright = Self { key: self.key.sideways(false), x: self.y, y: self.x, ..self };
            let scaled = upright.scaled(factor, Vec2::new(offset.y, offset.x));
            return Self { key: scaled.key.sideways(true), x: scaled.y, y: scaled.x, ..self };
        }
        let pen = (self.x + self.key.subpixel_offset()) * factor + offset.x;
        let (key, x) = self.key.scaled(factor).place(self.key.glyph(), pen, self.key.is_whole_pixel());
        Self { key, x, y: nearest(self.y * factor + offset.y) as f32, ..self }
    }
}

impl Paragraph {
    /// The glyphs that have ink, line by line and from left to right, a line's ellipsis last.
    #[inline]
    pub fn glyphs(&self) -> impl Iterator<Item = PlacedGlyph> + '_ {
        let rows = self.rows();
        let items = &*self.shaped.items;
        let runs = &*self.shaped.runs;
        Glyphs { paragraph: self, rows, items, runs, waiting: rows.list.iter(), row: None, position: 0, pen: 0.0 }
    }

    /// Calls `visit` with each of the [`glyphs`](Self::glyphs), in about half the time that iterating takes.
    #[inline(always)]
    pub fn visit_glyphs(&self, mut visit: impl FnMut(PlacedGlyph)) {
        let rows = self.rows();
        if rows.truncated || rows.is_reordered() {
            return self.visit_unusual_glyphs(&mut visit);
        }
        let runs = &*self.shaped.runs;
        for row in &rows.list {
            let mut pen = self.left_of(row) + row.indent;
            for item in self.shaped.items.get(row.first as usize..row.end as usize).unwrap_or_default() {
                if let Some(glyph) = item.placed(runs, row, pen) {
                    visit(glyph);
                }
                pen += item.advance;
            }
        }
    }

    #[inline(never)]
    fn visit_unusual_glyphs(&self, visit: &mut dyn FnMut(PlacedGlyph)) {
        for glyph in self.glyphs() {
            visit(glyph);
        }
    }
}

impl Item {
    /// Its glyph, if it has ink, with the pen at `pen` on `row`.
    #[inline(always)]
    fn placed(&self, runs: &[Run], row: &Row, pen: f32) -> Option<PlacedGlyph> {
        let run = runs.get(self.run as usize).filter(|_| self.flags.has(Flags::INK))?;
        let (x, y) = if (self.x_offset | self.y_offset) == 0 {
            (pen, row.baseline)
        } else {
            std::hint::cold_path();
            (pen + f32::from(self.x_offset) / 16.0, row.baseline + f32::from(self.y_offset))
        };
        let (key, x) = run.key.place(self.glyph, x, self.flags.has(Flags::WHOLE_PIXEL));
        Some(PlacedGlyph { key, x, y, span: run.span, offset: self.offset })
    }
}

struct Glyphs<'a> {
    paragraph: &'a Paragraph,
    rows: &'a Rows,
    items: &'a [Item],
    runs: &'a [Run],
    waiting: std::slice::Iter<'a, Row>,
    row: Option<&'a Row>,
    position: u32,
    pen: f32,
}

impl Glyphs<'_> {
    fn ellipsis(&self, row: &Row) -> Option<PlacedGlyph> {
        let ellipsis = row.ellipsis.as_ref()?;
        let x = if row.rtl { self.paragraph.left_of(row) } else { self.pen };
        let (key, x) = ellipsis.key.place(ellipsis.glyph, x, true);
        let offset = self.paragraph.range_of(row).end as u32;
        Some(PlacedGlyph { key, x, y: row.baseline, span: ellipsis.span, offset })
    }
}

impl Iterator for Glyphs<'_> {
    type Item = PlacedGlyph;

    #[inline(always)]
    fn next(&mut self) -> Option<PlacedGlyph> {
        loop {
            if let Some(row) = self.row {
                while self.position < row.end {
                    let item = self.items.get(self.rows.item_at(self.position))?;
                    let glyph = item.placed(self.runs, row, self.pen);
                    self.position += 1;
                    self.pen += item.advance;
                    if glyph.is_some() {
                        return glyph;
                    }
                }
                self.row = None;
                if row.ellipsis.is_some() {
                    return self.ellipsis(row);
                }
            }
            let row = self.waiting.next()?;
            self.row = Some(row);
            self.position = row.first;
            self.pen = self.paragraph.left_of(row) + row.indent;
        }
    }
}
