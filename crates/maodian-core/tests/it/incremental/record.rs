//! The edits, and a plain record of what a UI should hold after them.

use std::collections::{BTreeMap, BTreeSet};

use maodian_core::{Value, WidgetId};

/// Widgets go by number; 0 is the screen, and the id of 7 starts as `w7`. Rows are those of the data's list, from 0.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Create(usize, &'static str),
    /// Gives `parent` many small children, numbered from `first`.
    Crowd {
        parent: usize,
        first: usize,
        count: usize,
    },
    Set(usize, std::borrow::Cow<'static, str>, Value),
    /// Starts a tween of a property towards a value, and pauses it part of the way.
    Animate(usize, &'static str, &'static str),
    Bind(usize, &'static str, &'static str),
    State(usize, &'static str, bool),
    Insert {
        child: usize,
        parent: usize,
        index: usize,
    },
    Remove(usize),
    Scroll(usize, [f32; 2]),
    Focus(usize),
    Hover([f32; 2]),
    Data(String, Value),
    InsertRow(usize, Value),
    RemoveRow(usize),
    RowField(usize, &'static str, Value),
    ReverseRows,
    Theme(&'static str),
    Resize(u32),
    Scale(f32),
    Frame,
}

/// What a property was last given.
pub(super) enum Source {
    Value(Value),
    Expression(&'static str),
}

pub(super) struct Entry {
    pub type_name: &'static str,
    /// In the order of their last writes, since `size` and `width` overlap.
    pub properties: Vec<(String, Source)>,
    /// The values of its paused tweens.
    pub animated: BTreeMap<&'static str, Value>,
    pub states: BTreeSet<&'static str>,
    pub children: Vec<usize>,
    pub is_in_crowd: bool,
    /// The widget in the UI that is edited.
    pub handle: WidgetId,
}

impl Entry {
    pub(super) fn new(type_name: &'static str, handle: WidgetId) -> Self {
        Self {
            type_name,
            properties: Vec::new(),
            animated: BTreeMap::new(),
            states: BTreeSet::new(),
            children: Vec::new(),
            is_in_crowd: false,
            handle,
        }
    }

    pub(super) fn write(&mut self, property: &str, source: Source) {
        self.properties.retain(|(known, _)| known != property);
        self.properties.push((property.into(), source));
    }
}

pub(super) struct Record {
    pub entries: BTreeMap<usize, Entry>,
    /// In device pixels, where it stays when the scale changes.
    pub pointer: Option<[f32; 2]>,
}

impl Record {
    pub(super) fn subtree(&self, root: usize) -> Vec<usize> {
        [root].into_iter().chain(self.entries[&root].children.iter().flat_map(|child| self.subtree(*child))).collect()
    }

    pub(super) fn entry(&mut self, at: usize) -> &mut Entry {
        self.entries.get_mut(&at).unwrap()
    }

    /// Takes a widget out of its parent's children, and returns its handle.
    pub(super) fn unlink(&mut self, at: usize) -> WidgetId {
        for entry in self.entries.values_mut() {
            entry.children.retain(|child| *child != at);
        }
        self.entries[&at].handle
    }
}
