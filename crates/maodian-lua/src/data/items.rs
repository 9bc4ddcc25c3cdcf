//! A sparse map from list indices to values, whose indices shift when items are inserted or removed before them.
//!
//! Entries are kept in blocks, and each stores only its offset from its block's base. Shifting a range therefore
//! changes one number for each block, plus the offsets in the two blocks at its ends.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

const LARGEST_BLOCK: usize = 256;

type Base = Rc<Cell<usize>>;

/// The index that an entry of [`Items`] has now.
pub(super) struct Position {
    base: RefCell<Base>,
    /// Added to the base with wrapping, since it may lie below it.
    offset: Cell<usize>,
}

impl Position {
    pub(super) fn index(&self) -> usize {
        self.base.borrow().get().wrapping_add(self.offset.get())
    }
}

struct Entry<T> {
    position: Rc<Position>,
    value: T,
}

/// Never empty, and in the order of the indices.
struct Block<T> {
    base: Base,
    entries: Vec<Entry<T>>,
}

impl<T> Block<T> {
    fn lies_before(&self, index: usize) -> bool {
        self.entries.last().is_none_or(|last| last.position.index() < index)
    }

    fn count_before(&self, index: usize) -> usize {
        self.entries.partition_point(|entry| entry.position.index() < index)
    }

    /// Splits off the later half as a new block.
    fn split(&mut self) -> Self {
        let base = Rc::new(Cell::new(self.base.get()));
        let entries = self.entries.split_off(self.entries.len() / 2);
        for entry in &entries {
            entry.position.base.replace(base.clone());
        }
        Self { base, entries }
    }
}

pub(super) struct Items<T> {
    blocks: Vec<Block<T>>,
}

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

impl<T> Items<T> {
    /// The block and the place in it of the first entry whose index is at least `index`.
    fn seek(&self, index: usize) -> (usize, usize) {
        let block = self.blocks.partition_point(|block| block.lies_before(index));
        (block, self.blocks.get(block).map_or(0, |block| block.count_before(index)))
    }

    fn find(&self, index: usize) -> Option<(usize, usize)> {
        let (block, place) = self.seek(index);
        (self.blocks.get(block)?.entries[place].position.index() == index).then_some((block, place))
    }

    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.find(index).map(|(block, place)| &self.blocks[block].entries[place].value)
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|block| &block.entries).map(|entry| entry.position.index())
    }

    /// Adds an entry at an index that has none. No other entry moves.
    pub(super) fn add(&mut self, index: usize, value: T) -> Rc<Position> {
        if self.blocks.is_empty() {
            self.blocks.push(Block { base: Base::default(), entries: Vec::new() });
        }
        let at = self.seek(index).0.min(self.blocks.len() - 1);
        let block = &mut self.blocks[at];
        let offset = Cell::new(index.wrapping_sub(block.base.get()));
        let position = Rc::new(Position { base: RefCell::new(block.base.clone()), offset });
        block.entries.insert(block.count_before(index), Entry { position: position.clone(), value });
        if block.entries.len() > LARGEST_BLOCK {
            let later = block.split();
            self.blocks.insert(at + 1, later);
        }
        position
    }

    /// Takes out an entry. No other entry moves.
    pub(super) fn take(&mut self, index: usize) -> Option<T> {
        let (block, place) = self.find(index)?;
        let entry = self.blocks[block].entries.remove(place);
        if self.blocks[block].entries.is_empty() {
            self.blocks.remove(block);
        }
        Some(entry.value)
    }

    /// Moves the entries in `range`, which must not pass or meet any other. Returns how many numbers that changed.
    pub(super) fn shift(&mut self, range: Range<usize>, distance: isize) -> usize {
        let mut changed = 0;
        let mut shift = |number: &Cell<usize>| {
            number.set(number.get().wrapping_add_signed(distance));
            changed += 1;
        };
        let (first_block, first) = self.seek(range.start);
        let (last_block, end) = self.seek(range.end.max(range.start));
        for (at, block) in self.blocks.iter().enumerate().take(last_block + 1).skip(first_block) {
            let start = if at == first_block { first } else { 0 };
            let end = if at == last_block { end } else { block.entries.len() };
            if end - start == block.entries.len() {
                shift(&block.base);
            } else {
                for entry in block.entries[start..end].iter() {
                    shift(&entry.position.offset);
                }
            }
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_follow_edits_anywhere_and_few_numbers_change() {
        const COUNT: usize = 20_000;
        let mut items = Items::default();
        let mut list: Vec<(usize, Rc<Position>)> = (0..COUNT).map(|id| (id, items.add(id, id))).collect();
        let beyond = items.add(10 * COUNT, 0);
        for step in 0..600 {
            let index = if step % 5 == 0 { 0 } else { step * 7919 % list.len() };
            let changed = if step % 2 == 0 {
                assert_eq!(items.take(index), Some(list[index].0));
                let changed = items.shift(index + 1..list.len(), -1);
                list.remove(index);
                changed
            } else {
                let changed = items.shift(index..list.len(), 1);
                list.insert(index, (COUNT + step, items.add(index, COUNT + step)));
                changed
            };
            assert!(changed < COUNT / 25, "{changed} numbers changed");
        }
        for (index, (id, position)) in list.iter().enumerate() {
            assert_eq!((position.index(), items.get(index)), (index, Some(id)));
        }
        assert_eq!(beyond.index(), 10 * COUNT);
    }
}
