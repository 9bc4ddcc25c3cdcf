//! Puts a line of ASCII together from pairs of characters that have been seen before, without any step of shaping.
//!
//! This is for numbers, which are new strings in every frame but have only a hundred pairs. In such a line, a
//! character's advance depends only on the next, and whether the line may break before it only on the one before.

use smallvec::SmallVec;

use super::{Flags, Item, Run, Shaped};
use crate::paragraph::Rows;
use crate::style::{BaseDirection, ShapingStyle};

/// ASCII, and then [`EDGE`].
const SYMBOLS: usize = 129;
/// Stands before the text's first character and after its last. In UTF-8, this byte only comes after one that is in no
/// table.
const EDGE: usize = SYMBOLS - 1;
const MOST_TABLES: usize = 32;
const MOST_BYTES: usize = 64;
/// A counter's items get room in steps of this, so that a further digit seldom needs more.
const ITEM_ROOM: usize = 8;

#[derive(Clone, Copy, Default)]
struct Pair {
    /// That of the first character. Zero if the pair has not been seen.
    advance: f32,
    /// The first character's.
    glyph: u16,
    /// The second character's.
    flags: Flags,
}

/// The pairs of one style that one face draws.
struct Table {
    style: ShapingStyle,
    run: Run,
    /// By the first symbol and then the second.
    rows: [Option<Box<[Pair; SYMBOLS]>>; SYMBOLS],
}

impl Table {
    #[inline]
    fn get(&self, first: usize, second: usize) -> Option<Pair> {
        self.rows.get(first)?.as_ref()?.get(second).copied().filter(|pair| pair.advance > 0.0)
    }

    fn set(&mut self, first: usize, second: usize, pair: Pair) {
        self.rows[first].get_or_insert_with(|| Box::new([Pair::default(); SYMBOLS]))[second] = pair;
    }
}

#[inline]
fn symbol_at(bytes: &[u8], offset: usize) -> usize {
    bytes.get(offset).map_or(EDGE, |byte| usize::from(*byte))
}

/// New tables join at the front and the last one leaves; a hit moves a table halfway to the front.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "the tables are large, and change places")]
pub(crate) struct Pairs(Vec<Box<Table>>);

impl Pairs {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Makes `shaped` the shaped form of `text`, if all its pairs are known. If not, `shaped` is left half done.
    pub(crate) fn recall(&mut self, text: &str, style: ShapingStyle, shaped: &mut Shaped) -> Option<()> {
        let bytes = text.as_bytes();
        let mut this = usize::from(*bytes.first().filter(|_| bytes.len() <= MOST_BYTES)?);
        let start_in = |table: &Table| table.get(EDGE, this).filter(|_| table.style == style);
        let (index, mut pair) = self.0.iter().enumerate().find_map(|(at, table)| Some((at, start_in(table)?)))?;
        self.0.swap(index, index / 2);
        let table = &*self.0[index / 2];

        if shaped.items.len() != bytes.len() {
            shaped.items.reserve_exact(bytes.len().next_multiple_of(ITEM_ROOM).saturating_sub(shaped.items.len()));
            shaped.items.resize(bytes.len(), Item::default());
        }
        for (offset, item) in shaped.items.iter_mut().enumerate() {
            let flags = pair.flags;
            let next = symbol_at(bytes, offset + 1);
            pair = table.get(this, next)?;
            *item = Item { offset: offset as u32, advance: pair.advance, glyph: pair.glyph, flags, ..Item::default() };
            this = next;
        }
        shaped.text = text.into();
        match &mut shaped.runs[..] {
            [run] => *run = table.run,
            _ => shaped.runs = SmallVec::from_buf([table.run]),
        }
        shaped.extras = None;
        shaped.line_spacing = style.line_spacing;
        shaped.is_vertical = false;
        Rows::set_one_line(shaped);
        Some(())
    }

    /// Takes note of text in which the font did nothing but kern.
    pub(super) fn learn(&mut self, shaped: &Shaped, style: ShapingStyle) {
        let bytes = shaped.text.as_bytes();
        let ([run], Some(first)) = (&shaped.runs[..], shaped.items.first()) else { return };
        let is_left_to_right =
            !matches!(style.direction, BaseDirection::RightToLeft | BaseDirection::PreferRightToLeft);
        let is_line_of_ascii = bytes.len() <= MOST_BYTES && bytes.iter().all(|byte| matches!(byte, b' '..=b'~'));
        if !is_left_to_right || style.is_vertical || !is_line_of_ascii || has_far_reaching_opener(bytes) {
            return;
        }
        let table = self.table_for(style, *run);
        table.set(EDGE, symbol_at(bytes, 0), Pair { advance: 1.0, glyph: 0, flags: first.flags });
        for (offset, item) in shaped.items.iter().enumerate() {
            let flags = shaped.items.get(offset + 1).map_or(Flags::NONE, |next| next.flags);
            let next = symbol_at(bytes, offset + 1);
            table.set(symbol_at(bytes, offset), next, Pair { advance: item.advance, glyph: item.glyph, flags });
        }
    }

    fn table_for(&mut self, style: ShapingStyle, run: Run) -> &mut Table {
        let index = self.0.iter().position(|table| table.style == style && table.run == run).unwrap_or_else(|| {
            self.0.truncate(MOST_TABLES - 1);
            self.0.insert(0, Box::new(Table { style, run, rows: [const { None }; SYMBOLS] }));
            0
        });
        &mut self.0[index]
    }
}

/// An opening bracket or a quote forbids a break even after the spaces that follow it (UAX #14, rules 14 and 15).
fn has_far_reaching_opener(bytes: &[u8]) -> bool {
    bytes.array_windows().any(|pair| matches!(pair, [b'(' | b'[' | b'{' | b'"' | b'\'', b' ']))
}
