//! Where rows come from.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use maodian_core::{Axis, DataPath, Event, Items, Named, PropertyKey, Reads, Result, Text, Ui, Value, WidgetId};
use smallvec::SmallVec;

use super::Rows;
use super::lines::Lines;
use super::properties::{COUNT, ITEMS, KEY};

/// What a row's template sees. `item` comes first.
pub(crate) type Names = SmallVec<[(&'static str, Named); 5]>;

/// Identifies an item while the items change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum ItemKey {
    Int(i64, Spelling),
    Text(Text),
    Widget(u64),
}

/// Whether a numeric key was given as text, as it always is in a layout. Comparison and hashing ignore it.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Spelling {
    is_text: bool,
}

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ord for Spelling {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Spelling {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl ItemKey {
    pub(crate) fn number(number: i64) -> Self {
        Self::Int(number, Spelling { is_text: false })
    }

    pub(crate) fn text(text: Text) -> Self {
        match text.parse::<i64>() {
            Ok(number) if number.to_string() == *text => Self::Int(number, Spelling { is_text: true }),
            _ => Self::Text(text),
        }
    }

    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) => Some(Self::text(text.clone())),
            Value::Widget(widget) => Some(Self::Widget(widget.to_bits())),
            _ => value.as_int().map(Self::number).or_else(|| Some(Self::Text(value.as_number()?.to_string().into()))),
        }
    }

    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Int(number, Spelling { is_text: true }) => number.to_string().into(),
            Self::Int(number, _) => Value::Int(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Widget(bits) => WidgetId::from_bits(*bits).map_or(Value::Nil, Value::Widget),
        }
    }
}

/// The items of a list or a tree, as a run of rows counted from 0.
#[allow(unused_variables)]
pub(crate) trait Source: Default + 'static {
    /// Reads the properties and the data again.
    fn reload(&mut self, ui: &mut Ui, me: WidgetId);

    fn len(&self) -> usize;

    /// Where the items are in the data.
    fn path(&self) -> Option<&DataPath>;

    /// Adds the data that decides which rows there are, beyond the length of the list.
    fn add_reads(&self, reads: &mut Reads);

    fn item(&self, ui: &Ui, index: usize) -> Named;

    fn key(&self, ui: &Ui, index: usize) -> ItemKey;

    /// The row with this key. It is most likely still at `hint`.
    fn find(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        [hint].into_iter().chain(0..self.len()).find(|index| *index < self.len() && self.key(ui, *index) == *key)
    }

    /// Keeps only the keys of items that still exist, whether or not they have a row.
    fn keep_known(&self, ui: &Ui, keys: &mut std::collections::BTreeSet<ItemKey>);

    /// Adds the names that a template sees besides `item` and `index`.
    fn add_names(&self, index: usize, names: &mut Names) {}

    /// Updates a row's holder for its item, such as a tree's indent and arrow.
    fn update_holder(&self, ui: &mut Ui, me: WidgetId, holder: WidgetId, index: usize) -> Result {
        Ok(())
    }

    /// Handles a direction across the rows, with the cursor on `index`. Returns whether it was used.
    fn step_across(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, way: isize) -> bool {
        false
    }

    /// Handles a click in a row. Returns true if the click must not change the selection.
    fn clicked(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, event: &mut Event) -> bool {
        false
    }

    fn activated(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize) {}

    /// Runs a method that only this type has.
    fn call(
        rows: &mut Rows<Self>,
        ui: &mut Ui,
        me: WidgetId,
        method: &str,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        None
    }

    /// The axis that the rows run along, and whether there are several to a line.
    fn flow(ui: &Ui, me: WidgetId) -> (Axis, bool) {
        (Axis::Y, false)
    }

    /// Whether a property's change changes the rows.
    fn reads(property: PropertyKey) -> bool {
        property == ITEMS || property == KEY
    }
}

/// A list's `items`, or its `count`.
#[derive(Default)]
pub(crate) struct ListSource {
    items: Items,
    key: Text,
}

impl Source for ListSource {
    fn reload(&mut self, ui: &mut Ui, me: WidgetId) {
        self.items = ui.items(me, ITEMS);
        self.key = ui.get(me, KEY);
        if self.items.is_empty() {
            self.items = Items::counted(ui.get(me, COUNT).clamp(0, Lines::MOST as i64) as usize);
            self.key = Text::default();
        }
    }

    fn len(&self) -> usize {
        self.items.len()
    }

    fn path(&self) -> Option<&DataPath> {
        self.items.path()
    }

    fn add_reads(&self, reads: &mut Reads) {
        if let Some(path) = self.path().filter(|_| !self.key.is_empty()) {
            reads.outline(path, [self.key.as_str()]);
        }
    }

    fn item(&self, _: &Ui, index: usize) -> Named {
        self.items.item(index)
    }

    fn key(&self, ui: &Ui, index: usize) -> ItemKey {
        let key = (!self.key.is_empty()).then(|| ItemKey::of(ui.named_value(&self.items.item(index)).field(&self.key)));
        key.flatten().unwrap_or(ItemKey::number(index as i64 + 1))
    }

    fn find(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        match key {
            _ if !self.key.is_empty() => {
                [hint].into_iter().chain(0..self.len()).find(|at| *at < self.len() && self.key(ui, *at) == *key)
            }
            ItemKey::Int(number, _) => (1..=self.len() as i64).contains(number).then(|| *number as usize - 1),
            _ => None,
        }
    }

    fn keep_known(&self, ui: &Ui, keys: &mut std::collections::BTreeSet<ItemKey>) {
        if self.key.is_empty() || keys.len() == 1 {
            keys.retain(|key| self.find(ui, key, 0).is_some());
        } else {
            *keys = (0..self.len()).map(|index| self.key(ui, index)).filter(|key| keys.contains(key)).collect();
        }
    }

    fn flow(ui: &Ui, me: WidgetId) -> (Axis, bool) {
        let layout = ui.get(me, maodian_core::props::LAYOUT);
        (
            if layout == maodian_core::FlowLayout::Row { Axis::X } else { Axis::Y },
            layout == maodian_core::FlowLayout::Grid,
        )
    }

    fn reads(property: PropertyKey) -> bool {
        property == ITEMS || property == KEY || property == COUNT
    }
}
