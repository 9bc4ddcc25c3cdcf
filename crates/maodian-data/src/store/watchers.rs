//! A tree of the paths that are read, with their readers, so that a write finds its readers by following its own path.

use std::collections::hash_map::Entry;

use maodian_value::{Text, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::by_number::ByNumber;
use super::compare::{same, same_shape};
use super::reads::{Interest, Label, Reads};
use super::slots::{Slot, assign, fits_slot};
use crate::Step;

pub(super) type PlaceId = u32;

const DATA: PlaceId = 0;
const SIGNALS: PlaceId = 1;
/// Up to this many children are compared one by one, which is quicker than hashing a name.
const MOST_SCANNED: usize = 8;

/// A path that is read, or leads to one that is.
#[derive(Debug, Default)]
struct Place {
    /// `None` for the two roots and for free places.
    label: Option<Label>,
    parent: PlaceId,
    /// Its position among its parent's children.
    slot: u32,
    children: SmallVec<[PlaceId; 4]>,
    /// For each [`Interest`], the readers, each with the position of this read among its links.
    readers: [SmallVec<[(u32, u32); 2]>; 3],
}

impl Place {
    #[inline(always)]
    fn is_read_for(&self, interest: Interest) -> bool {
        !self.readers[interest as usize].is_empty()
    }
}

/// One read. The link and its entry in [`Place::readers`] hold each other's positions, so either is removed in constant
/// time.
#[derive(Clone, Copy, Debug)]
struct Link {
    place: PlaceId,
    interest: Interest,
    slot: u32,
}

#[derive(Debug, Default)]
struct Reader {
    links: SmallVec<[Link; 2]>,
    /// Emptied by any change that they can't follow.
    slots: SmallVec<[Slot; 2]>,
    woken: bool,
}

impl Reader {
    fn take_slots(&mut self, reads: &Reads) {
        self.slots.clear();
        // What woke it may have been written after the evaluation.
        if !self.woken {
            self.slots.extend(reads.slots().iter().cloned());
        }
    }
}

#[derive(Debug)]
pub(super) struct Watchers {
    places: Vec<Place>,
    free: Vec<PlaceId>,
    edges: FxHashMap<(PlaceId, Label), PlaceId>,
    readers: ByNumber<Reader>,
    /// In the order of waking. It may still name readers that have gone.
    queue: Vec<u32>,
    woken: usize,
}

impl Default for Watchers {
    fn default() -> Self {
        Self {
            places: vec![Place::default(), Place::default()],
            free: Vec::new(),
            edges: FxHashMap::default(),
            readers: ByNumber::default(),
            queue: Vec::new(),
            woken: 0,
        }
    }
}

impl Watchers {
    pub(super) fn watch(&mut self, reader: u32, reads: &Reads) {
        if reads.is_empty() {
            self.unwatch(reader);
            return;
        }
        if !self.readers.get(reader).is_some_and(|known| self.matches(&known.links, reads)) {
            self.link(reader, reads);
        }
        self.readers.get_or_add(reader).take_slots(reads);
    }

    #[inline]
    pub(super) fn slots_of(&self, reader: u32) -> Option<&[Slot]> {
        Some(&*self.readers.get(reader)?.slots).filter(|slots| !slots.is_empty())
    }

    fn link(&mut self, reader: u32, reads: &Reads) {
        let old = self.detach(reader);
        let links = reads.iter().zip(0..).map(|((labels, interest), position)| {
            let root = if matches!(labels, [Label::Signal(_)]) { SIGNALS } else { DATA };
            let place = labels.iter().fold(root, |parent, label| self.make_child(parent, label));
            let readers = &mut self.places[place as usize].readers[interest as usize];
            readers.push((reader, position));
            Link { place, interest, slot: readers.len() as u32 - 1 }
        });
        let links = links.collect();
        self.readers.get_or_add(reader).links = links;
        // Prune last, so that places in both the old and the new reads are kept and not created again.
        for link in &old {
            self.prune(link.place);
        }
    }

    pub(super) fn unwatch(&mut self, reader: u32) {
        for link in self.detach(reader) {
            self.prune(link.place);
        }
        if self.readers.remove(reader).is_some_and(|gone| gone.woken) {
            self.woken -= 1;
        }
        if self.woken == 0 {
            self.queue.clear();
        }
        // Free places are reused, but a large tree that is mostly free is compacted to release memory.
        if self.places.len() + self.readers.capacity() > 1024 + 16 * (self.edges.len() + self.readers.len()) {
            self.compact();
        }
    }

    fn matches(&self, links: &[Link], reads: &Reads) -> bool {
        links.len() == reads.iter().len()
            && links.iter().zip(reads.iter()).all(|(link, (labels, interest))| {
                let mut known = self.labels_upwards(link.place);
                link.interest == interest
                    && labels.iter().rev().all(|label| known.next() == Some(label))
                    && known.next().is_none()
            })
    }

    fn labels_upwards(&self, mut id: PlaceId) -> impl Iterator<Item = &Label> {
        std::iter::from_fn(move || {
            let place = &self.places[id as usize];
            id = place.parent;
            place.label.as_ref()
        })
    }

    fn make_child(&mut self, parent: PlaceId, label: &Label) -> PlaceId {
        match self.edges.entry((parent, label.clone())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(edge) => {
                let id = self.free.pop().unwrap_or_else(|| {
                    self.places.push(Place::default());
                    self.places.len() as PlaceId - 1
                });
                let siblings = &mut self.places[parent as usize].children;
                let slot = siblings.len() as u32;
                siblings.push(id);
                self.places[id as usize] = Place { label: Some(label.clone()), parent, slot, ..Place::default() };
                *edge.insert(id)
            }
        }
    }

    /// Takes a reader out of the places that it reads, and gives its former links.
    fn detach(&mut self, reader: u32) -> SmallVec<[Link; 2]> {
        let mut links = self.readers.get_mut(reader).map(|known| std::mem::take(&mut known.links)).unwrap_or_default();
        for position in 0..links.len() {
            let Link { place, interest, slot } = links[position];
            let readers = &mut self.places[place as usize].readers[interest as usize];
            readers.swap_remove(slot as usize);
            if let Some(&(moved, position)) = readers.get(slot as usize) {
                let others = self.readers.get_mut(moved).filter(|_| moved != reader);
                others.map_or(&mut links, |other| &mut other.links)[position as usize].slot = slot;
            }
        }
        links
    }

    /// Frees a place and its ancestors, as far as they lead to no reader.
    fn prune(&mut self, mut id: PlaceId) {
        loop {
            let place = &mut self.places[id as usize];
            if !place.children.is_empty() || place.readers.iter().any(|readers| !readers.is_empty()) {
                return;
            }
            let Place { label: Some(label), parent, slot, .. } = std::mem::take(place) else { return };
            self.edges.remove(&(parent, label));
            self.free.push(id);
            let siblings = &mut self.places[parent as usize].children;
            siblings.swap_remove(slot as usize);
            if let Some(&moved) = siblings.get(slot as usize) {
                self.places[moved as usize].slot = slot;
            }
            id = parent;
        }
    }

    /// Renumbers the places without the free ones, and gives back spare capacity.
    #[cold]
    fn compact(&mut self) {
        let mut numbers = vec![DATA; self.places.len()];
        let mut kept = Vec::with_capacity(self.edges.len() + 2);
        for (id, place) in std::mem::take(&mut self.places).into_iter().enumerate() {
            if place.label.is_some() || id <= SIGNALS as usize {
                numbers[id] = kept.len() as PlaceId;
                kept.push(place);
            }
        }
        let renumber = |id: &mut PlaceId| *id = numbers[*id as usize];
        self.edges = FxHashMap::default();
        for (place, id) in kept.iter_mut().zip(0..) {
            renumber(&mut place.parent);
            for child in &mut place.children {
                renumber(child);
            }
            place.children.shrink_to_fit();
            for readers in &mut place.readers {
                readers.shrink_to_fit();
            }
            if let Some(label) = &place.label {
                self.edges.insert((place.parent, label.clone()), id);
            }
        }
        for link in self.readers.values_mut().flat_map(|reader| &mut reader.links) {
            renumber(&mut link.place);
        }
        self.readers.shrink();
        self.queue.shrink_to_fit();
        self.places = kept;
        self.free = Vec::new();
    }

    #[inline]
    pub(super) fn has_woken(&self) -> bool {
        self.woken != 0
    }

    pub(super) fn take_woken(&mut self, woken: &mut Vec<u32>) {
        self.queue.retain(|id| self.readers.get_mut(*id).is_some_and(|reader| std::mem::take(&mut reader.woken)));
        woken.append(&mut self.queue);
        self.woken = 0;
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, place: PlaceId, interest: Interest) {
        if self.places[place as usize].is_read_for(interest) {
            self.wake_with(place, interest, None);
        }
    }

    /// `new` is the value at the place, if its readers' slots can take it.
    #[inline(never)]
    fn wake_with(&mut self, place: PlaceId, interest: Interest, new: Option<&Value>) {
        self.wake_readers(place, interest, new);
    }

    #[inline(always)]
    fn wake_readers(&mut self, place: PlaceId, interest: Interest, new: Option<&Value>) {
        for (id, read) in &self.places[place as usize].readers[interest as usize] {
            let Some(reader) = self.readers.get_mut(*id) else { continue };
            match (reader.slots.iter_mut().find(|slot| slot.read == Some(*read)), new) {
                (Some(slot), Some(new)) => assign(&mut slot.value, new),
                _ => reader.slots.clear(),
            }
            if !std::mem::replace(&mut reader.woken, true) {
                self.queue.push(*id);
                self.woken += 1;
            }
        }
    }

    pub(super) fn raise(&mut self, signal: u64) {
        if let Some(&place) = self.edges.get(&(SIGNALS, Label::Signal(signal))) {
            self.wake(place, Interest::Value);
        }
    }

    #[inline(always)]
    fn child(&self, parent: PlaceId, step: &Step) -> Option<PlaceId> {
        let children = &self.places[parent as usize].children[..];
        let label = |child: PlaceId| &self.places[child as usize].label;
        match step {
            // A list's rows are usually made in order.
            Step::Index(index)
                if let Some(&child) = children.get(*index)
                    && matches!(label(child), Some(Label::Step(Step::Index(ours))) if ours == index) =>
            {
                Some(child)
            }
            Step::Key(name) if children.len() <= MOST_SCANNED => {
                for &child in children {
                    if matches!(label(child), Some(Label::Step(Step::Key(ours))) if ours == name) {
                        return Some(child);
                    }
                }
                None
            }
            _ if children.is_empty() => None,
            _ => self.child_by_hash(parent, step),
        }
    }

    #[inline(never)]
    fn child_by_hash(&self, parent: PlaceId, step: &Step) -> Option<PlaceId> {
        self.edges.get(&(parent, Label::Step(step.clone()))).copied()
    }

    /// As [`wake_for_entry`](Self::wake_for_entry), for two values that differ and that both [fit a slot](fits_slot).
    #[inline]
    pub(super) fn wake_for_overwrite(&mut self, path: &[Step], new: &Value, keeps_shape: bool) {
        // Few tables are read as a whole, and a walk that wakes nothing is much quicker.
        let (place, is_read_above) = self.find(path);
        if is_read_above && let Some((entry, table)) = path.split_last() {
            self.wake_along(table, if let Step::Key(name) = entry { Some(name) } else { None });
        }
        let Some(place) = place else { return };
        self.wake_readers(place, Interest::Value, Some(new));
        self.wake(place, Interest::Outline);
        if !keeps_shape {
            self.wake(place, Interest::Shape);
        }
    }

    /// A path's place if it has one, and whether any table on the way is read for more than its shape.
    #[inline(always)]
    fn find(&self, path: &[Step]) -> (Option<PlaceId>, bool) {
        let mut is_read = false;
        let mut id = DATA;
        for step in path {
            let place = &self.places[id as usize];
            is_read = is_read || place.is_read_for(Interest::Value) || place.is_read_for(Interest::Outline);
            let Some(child) = self.child(id, step) else { return (None, is_read) };
            id = child;
        }
        (Some(id), is_read)
    }

    /// Wakes the readers for whom it matters that an entry of `table` goes from `old` to `new`, apart from those of the
    /// table's shape. Returns the table's place, if it has one.
    pub(super) fn wake_for_entry(&mut self, table: &[Step], entry: &Step, old: &Value, new: &Value) -> Option<PlaceId> {
        let field = if let Step::Key(name) = entry { Some(name) } else { None };
        let holder = self.wake_along(table, field)?;
        if let Some(place) = self.child(holder, entry) {
            self.wake_differences(place, old, new);
        }
        Some(holder)
    }

    /// Wakes the readers of a changed `table` and of its ancestors. Returns the table's place, if it has one.
    ///
    /// `field` is the name of the entry that was written, if it has one.
    pub(super) fn wake_along(&mut self, table: &[Step], field: Option<&Text>) -> Option<PlaceId> {
        self.wake_holder(DATA, field);
        table.iter().try_fold(DATA, |parent, step| {
            let place = self.child(parent, step)?;
            self.wake_holder(place, field);
            Some(place)
        })
    }

    #[inline(always)]
    fn wake_holder(&mut self, place: PlaceId, field: Option<&Text>) {
        self.wake(place, Interest::Value);
        if self.places[place as usize].is_read_for(Interest::Outline) {
            self.wake_outline(place, field);
        }
    }

    #[inline(never)]
    fn wake_outline(&mut self, place: PlaceId, field: Option<&Text>) {
        let Some(field) = field else { return self.wake(place, Interest::Outline) };
        if let Some(&named) = self.edges.get(&(place, Label::Field(field.clone()))) {
            self.wake(named, Interest::Value);
        }
    }

    pub(super) fn wake_root(&mut self, old: &Value, new: &Value) {
        self.wake_differences(DATA, old, new);
    }

    /// Wakes the readers at and under `id` for whom `old` and `new` differ.
    pub(super) fn wake_differences(&mut self, id: PlaceId, old: &Value, new: &Value) {
        let has_tables = old.is_table() || new.is_table();
        let [has_value, has_shape, has_outline] =
            self.places[id as usize].readers.each_ref().map(|readers| !readers.is_empty());
        if has_value || has_outline {
            if same(old, new) {
                return;
            }
            self.wake_with(id, Interest::Value, Some(new).filter(|new| fits_slot(new)));
            self.wake(id, Interest::Outline);
        }
        if has_shape && !same_shape(old, new) {
            self.wake(id, Interest::Shape);
        }
        if has_tables {
            self.for_each_child(id, |watchers, child, step| {
                watchers.wake_differences(child, step.follow(old), step.follow(new));
            });
        }
    }

    /// Wakes the readers of a list's items in `range`, going through the items or the readers, whichever are fewer.
    pub(super) fn wake_items<'a>(
        &mut self,
        list: PlaceId,
        range: std::ops::Range<usize>,
        old_and_new: impl Fn(usize) -> (&'a Value, &'a Value),
    ) {
        let wake = |watchers: &mut Self, child, index| {
            let (old, new) = old_and_new(index);
            watchers.wake_differences(child, old, new);
        };
        if range.len() < self.places[list as usize].children.len() {
            for index in range {
                if let Some(child) = self.child(list, &Step::Index(index)) {
                    wake(self, child, index);
                }
            }
        } else {
            self.for_each_child(list, |watchers, child, step| match step {
                Step::Index(index) if range.contains(&index) => wake(watchers, child, index),
                _ => {}
            });
        }
    }

    fn for_each_child(&mut self, id: PlaceId, visit: impl Fn(&mut Self, PlaceId, Step)) {
        for slot in 0..self.places[id as usize].children.len() {
            let child = self.places[id as usize].children[slot];
            if let Some(Label::Step(step)) = self.places[child as usize].label.clone() {
                visit(self, child, step);
            }
        }
    }
}
