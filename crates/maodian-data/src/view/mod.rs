//! A list's items, sorted and filtered, and kept so while single items change.

mod order;

use std::cmp::Ordering;

use maodian_value::Value;

pub use self::order::{FieldPath, SortOrder};
use self::order::{SortKey, sorted_indices};
use crate::ListEdit;

/// Each insertion or removal renumbers the items after it. With more of them than this, sorting again is quicker.
const MOST_SHIFTS: usize = 256;

/// Which items of a list are shown, and in which order. It holds indices, and never the items.
///
/// A `test` gets an item's index and the item, and says whether it is shown.
#[derive(Debug, Default)]
pub struct ListView {
    order: SortOrder,
    /// By item.
    keys: Vec<SortKey>,
    /// By item, whether it passed the test.
    passes: Vec<bool>,
    /// Every item in order, so that a new test needs no sorting.
    sorted: Vec<u32>,
    /// The items of `sorted` that pass.
    rows: Vec<u32>,
    /// The memory of the keys that are too long to lie in `keys` itself.
    long_key_bytes: usize,
}

impl ListView {
    /// The most items that a view may have.
    pub const MOST_ITEMS: usize = 2_000_000;

    /// Sorts and tests all of `items`.
    pub fn new(order: SortOrder, items: &[Value], mut test: impl FnMut(usize, &Value) -> bool) -> Self {
        let passes = items.iter().enumerate().map(|(index, item)| test(index, item)).collect();
        let mut view = Self { passes, ..Self::default() };
        view.sort(order, items);
        view
    }

    /// The order that it is in.
    pub fn order(&self) -> &SortOrder {
        &self.order
    }

    /// How many items pass the test.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The index of the item that a row shows.
    #[inline]
    pub fn item_at(&self, row: usize) -> Option<usize> {
        self.rows.get(row).map(|index| *index as usize)
    }

    /// The row of the item at `index`, if it passes the test.
    pub fn row_of(&self, index: usize) -> Option<usize> {
        self.passes.get(index)?.then(|| self.place_in(&self.rows, index))
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.keys.len() * (size_of::<SortKey>() + size_of::<bool>() + 2 * size_of::<u32>()) + self.long_key_bytes
    }

    /// Sorts the same items in another order, without testing them again.
    pub fn sort(&mut self, order: SortOrder, items: &[Value]) {
        self.keys.clear();
        self.keys.extend(items.iter().map(|item| order.key(item)));
        self.long_key_bytes = self.keys.iter().map(spilled_bytes).sum();
        self.passes.resize(items.len(), false);
        self.sorted = sorted_indices(&self.keys);
        if order.is_backwards() {
            self.sorted.reverse();
        }
        self.order = order;
        self.list_rows();
    }

    /// Tests the same items again, without sorting them again.
    pub fn filter(&mut self, items: &[Value], mut test: impl FnMut(usize, &Value) -> bool) {
        for (index, (passes, item)) in self.passes.iter_mut().zip(items).enumerate() {
            *passes = test(index, item);
        }
        self.list_rows();
    }

    fn list_rows(&mut self) {
        self.rows.clear();
        self.rows.extend(self.sorted.iter().filter(|index| self.passes[**index as usize]));
    }

    /// Whether [`apply`](Self::apply) can follow these edits to a list that now has `length` items, and is quicker
    /// than a new view.
    pub fn can_apply(&self, edits: &[ListEdit], length: usize) -> bool {
        let shifts = edits.iter().filter(|edit| !matches!(edit, ListEdit::Changed(_))).count();
        let final_length = edits.iter().try_fold(self.keys.len(), |length, edit| match *edit {
            ListEdit::Changed(index) => (index < length).then_some(length),
            ListEdit::Inserted(index) => (index <= length).then_some(length + 1),
            ListEdit::Removed(index) => (index < length).then(|| length - 1),
        });
        shifts <= MOST_SHIFTS && final_length == Some(length)
    }

    /// Follows `edits`, which made the list into `items`. Only the items that they name are tested and placed again.
    /// Returns whether any row may now have another item or index.
    ///
    /// # Panics
    /// It may, unless [`can_apply`](Self::can_apply) holds.
    pub fn apply(&mut self, edits: &[ListEdit], items: &[Value], mut test: impl FnMut(usize, &Value) -> bool) -> bool {
        let mut has_changed = false;
        let mut edited: Vec<u32> = Vec::new();
        for edit in edits {
            match *edit {
                ListEdit::Changed(index) => edited.push(index as u32),
                ListEdit::Inserted(index) => {
                    self.renumber(index, 1, &mut edited);
                    // It gets its real key below, when its final index is known.
                    self.keys.insert(index, SortKey::new());
                    self.passes.insert(index, false);
                    self.put_in(index);
                    edited.push(index as u32);
                    has_changed = true;
                }
                ListEdit::Removed(index) => {
                    self.take_out(index);
                    edited.retain(|other| *other as usize != index);
                    self.renumber(index + 1, -1, &mut edited);
                    self.long_key_bytes -= spilled_bytes(&self.keys.remove(index));
                    self.passes.remove(index);
                    has_changed = true;
                }
            }
        }
        edited.sort_unstable();
        edited.dedup();
        for index in edited.into_iter().map(|index| index as usize) {
            has_changed |= self.place_again(index, &items[index], test(index, &items[index]));
        }
        has_changed
    }

    /// Returns whether the item's row changed.
    fn place_again(&mut self, index: usize, item: &Value, passes: bool) -> bool {
        let key = self.order.key(item);
        if key == self.keys[index] && passes == self.passes[index] {
            return false;
        }
        let row = self.row_of(index);
        self.take_out(index);
        self.long_key_bytes = self.long_key_bytes + spilled_bytes(&key) - spilled_bytes(&self.keys[index]);
        self.keys[index] = key;
        self.passes[index] = passes;
        self.put_in(index);
        self.row_of(index) != row
    }

    /// Adds `change` to every index from `first` on, in the view and in `others`.
    fn renumber(&mut self, first: usize, change: i32, others: &mut [u32]) {
        if first >= self.keys.len() {
            return;
        }
        for indices in [&mut self.sorted[..], &mut self.rows[..], others] {
            for index in indices {
                *index = index.wrapping_add_signed(if *index >= first as u32 { change } else { 0 });
            }
        }
    }

    fn take_out(&mut self, index: usize) {
        self.sorted.remove(self.place_in(&self.sorted, index));
        if let Some(row) = self.row_of(index) {
            self.rows.remove(row);
        }
    }

    fn put_in(&mut self, index: usize) {
        self.sorted.insert(self.place_in(&self.sorted, index), index as u32);
        if let Some(row) = self.row_of(index) {
            self.rows.insert(row, index as u32);
        }
    }

    /// Where the item at `index` is, or belongs, among `indices`, which are in order.
    fn place_in(&self, indices: &[u32], index: usize) -> usize {
        indices.partition_point(|other| self.compare(*other as usize, index).is_lt())
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        if self.order.is_backwards() { b.cmp(&a) } else { self.keys[a].cmp(&self.keys[b]).then(a.cmp(&b)) }
    }
}

fn spilled_bytes(key: &SortKey) -> usize {
    if key.spilled() { key.capacity() } else { 0 }
}
