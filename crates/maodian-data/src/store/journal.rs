//! Journals of which items of a list were edited, for a reader that keeps something about each item.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use maodian_value::Value;

use super::compare::same;
use super::{Store, has_gap_of_one};
use crate::{DataPath, Step};

/// After this many edits, reading the whole list again is about as quick as following them.
const MOST_EDITS: usize = 1024;

/// An edit of a list. The index counts from 0, in the list as it was at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListEdit {
    /// The item was replaced, or something inside it was written.
    Changed(usize),
    /// An item was put here, and the later ones moved back.
    Inserted(usize),
    /// The item was taken out, and the later ones moved forward.
    Removed(usize),
}

impl ListEdit {
    /// The edits that turn `old` into `new`, or `None` if there are too many to be worth following.
    pub fn between(old: &[Value], new: &[Value]) -> Option<Vec<Self>> {
        let start = old.iter().zip(new).take_while(|(old, new)| same(old, new)).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let same_at_end = ends.take_while(|(old, new)| same(old, new)).count();
        let old_end = old.len() - same_at_end;
        let new_end = new.len() - same_at_end;
        let shared_end = old_end.min(new_end);
        let changed = (start..shared_end).filter(|index| !same(&old[*index], &new[*index])).map(Self::Changed);
        let inserted = (shared_end..new_end).map(Self::Inserted);
        let removed = (shared_end..old_end).rev().map(Self::Removed);
        let edits: Vec<Self> = changed.chain(inserted).chain(removed).take(MOST_EDITS + 1).collect();
        (edits.len() <= MOST_EDITS).then_some(edits)
    }
}

/// The edits of the list at one path. The store adds to it until it is dropped.
#[derive(Debug)]
pub struct Journal(Rc<Entries>);

#[derive(Debug)]
struct Entries {
    list: DataPath,
    /// `None` once the edits are too many, or can't be told item by item.
    edits: RefCell<Option<Vec<ListEdit>>>,
}

impl Journal {
    /// Takes the edits since the last call, oldest first. `None` means that any item may have changed.
    pub fn take(&self) -> Option<Vec<ListEdit>> {
        self.0.edits.replace(Some(Vec::new()))
    }

    /// Whether nothing has happened to the list since the last [`take`](Self::take).
    pub fn is_empty(&self) -> bool {
        self.0.edits.borrow().as_ref().is_some_and(Vec::is_empty)
    }
}

impl Entries {
    fn add(&self, edit: ListEdit) {
        let mut edits = self.edits.borrow_mut();
        match &mut *edits {
            Some(known) if matches!(edit, ListEdit::Changed(_)) && known.last() == Some(&edit) => {}
            Some(known) if known.len() < MOST_EDITS => known.push(edit),
            _ => *edits = None,
        }
    }

    fn lose_track(&self) {
        self.edits.replace(None);
    }

    /// The list is about to be replaced. `old` and `new` are the values `steps` above it.
    fn note_replacement(&self, steps: &[Step], old: &Value, new: &Value) {
        if self.edits.borrow().is_none() {
            return;
        }
        let Some(edits) = ListEdit::between(Step::follow_all(steps, old).items(), Step::follow_all(steps, new).items())
        else {
            return self.lose_track();
        };
        for edit in edits {
            self.add(edit);
        }
    }

    /// Notes a write into the table at `table`, if that is an item of the list or lies inside one.
    fn note_write_inside(&self, root: &Value, table: &[Step]) {
        if let Some([Step::Index(index), ..]) = table.strip_prefix(self.list.steps())
            && *index < Step::follow_all(self.list.steps(), root).items().len()
        {
            self.add(ListEdit::Changed(*index));
        }
    }

    /// The entry at `index` of the `list` itself is about to become `value`.
    fn note_item_write(&self, list: &Value, index: usize, value: &Value) {
        let length = list.items().len();
        if value.is_nil() && index + 1 == length {
            self.add(ListEdit::Removed(index));
        } else if value.is_nil() && index < length || index == length && has_gap_of_one(list) {
            self.lose_track();
        } else if index < length {
            self.add(ListEdit::Changed(index));
        } else if index == length {
            self.add(ListEdit::Inserted(index));
        }
    }
}

/// The journals that are being kept. Each method is called just before the write that it names.
#[derive(Debug, Default)]
pub(super) struct Journals(Vec<Weak<Entries>>);

impl Journals {
    #[inline]
    fn for_each(&mut self, note: impl Fn(&Entries)) {
        if !self.0.is_empty() {
            self.0.retain(|journal| journal.upgrade().inspect(|entries| note(entries)).is_some());
        }
    }

    pub(super) fn note_new_root(&mut self, old: &Value, new: &Value) {
        self.for_each(|entries| entries.note_replacement(entries.list.steps(), old, new));
    }

    /// The entry `last` of the table at `table` becomes `value`.
    #[inline]
    pub(super) fn note_set(&mut self, root: &Value, table: &[Step], last: &Step, value: &Value) {
        self.for_each(|entries| match (entries.list.steps().strip_prefix(table), last) {
            (None, _) => entries.note_write_inside(root, table),
            (Some([]), Step::Index(index)) => entries.note_item_write(Step::follow_all(table, root), *index, value),
            (Some([first, rest @ ..]), _) if first == last => {
                entries.note_replacement(rest, last.follow(Step::follow_all(table, root)), value);
            }
            _ => {}
        });
    }

    /// An item is inserted into the list at `list`, or removed from it.
    #[inline]
    pub(super) fn note_shift(&mut self, root: &Value, list: &[Step], edit: ListEdit) {
        let (ListEdit::Changed(first) | ListEdit::Inserted(first) | ListEdit::Removed(first)) = edit;
        self.for_each(|entries| match entries.list.steps().strip_prefix(list) {
            None => entries.note_write_inside(root, list),
            Some([]) if has_gap_of_one(Step::follow_all(list, root)) => entries.lose_track(),
            Some([]) => entries.add(edit),
            Some([Step::Index(index), ..]) if *index >= first => entries.lose_track(),
            _ => {}
        });
    }
}

impl Store {
    /// Starts a journal of the list at `list`.
    pub fn journal(&mut self, list: &DataPath) -> Journal {
        let entries = Rc::new(Entries { list: list.clone(), edits: RefCell::new(Some(Vec::new())) });
        self.journals.0.retain(|journal| journal.strong_count() > 0);
        self.journals.0.push(Rc::downgrade(&entries));
        Journal(entries)
    }
}
