//! Lists that stay in the data, so that a long one is never copied and a row reads only its own item.

use std::rc::Rc;

use maodian_data::{DataPath, Named, Step};
use maodian_value::{Opaque, Value, WidgetId};

use super::item_test::ItemTest;
use crate::{PropertyName, Ui};

/// What a bound [`Storage::ITEMS`](crate::Storage::ITEMS) property holds in place of its list.
struct Reference(DataPath);

pub(super) fn reference(path: DataPath) -> Value {
    Value::Opaque(Opaque(Rc::new(Reference(path))))
}

fn referred(value: &Value) -> Option<&DataPath> {
    if let Value::Opaque(Opaque(any)) = value { any.downcast_ref().map(|Reference(path)| path) } else { None }
}

/// The items of a list widget, as of the call that gave them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Items {
    len: usize,
    source: Source,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Source {
    #[default]
    Counted,
    Held(Value),
    Stored(DataPath),
}

impl Items {
    /// `len` items, each of which is its own number, from 1.
    pub fn counted(len: usize) -> Self {
        Self { len, source: Source::Counted }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Where the list is, if it is in the data.
    pub fn path(&self) -> Option<&DataPath> {
        if let Source::Stored(path) = &self.source { Some(path) } else { None }
    }

    /// The item at `index`, from 0. [`Ui::named_value`] reads it.
    pub fn item(&self, index: usize) -> Named {
        match &self.source {
            Source::Counted => Named::Value(index.saturating_add(1).into()),
            Source::Held(list) => Named::Value(list.items().get(index).cloned().into()),
            Source::Stored(path) => Named::Alias(path.child(Step::Index(index))),
        }
    }

    /// `item` and `index` for the row at `index`, from 0.
    pub fn names(&self, index: usize) -> [(&'static str, Named); 2] {
        [("item", self.item(index)), ("index", Named::Value(index.saturating_add(1).into()))]
    }

    /// The items as one list, or `Nil` if they are in the data.
    pub(super) fn held_list(&self) -> Value {
        match &self.source {
            Source::Counted => Value::list(1..=self.len),
            Source::Held(list) => list.clone(),
            Source::Stored(_) => Value::Nil,
        }
    }

    fn held(value: &Value) -> Self {
        if value.is_table() {
            Self { len: value.items().len(), source: Source::Held(value.clone()) }
        } else {
            Self::default()
        }
    }
}

impl Ui {
    /// The list that a property holds or is bound to. In another table, the entries numbered from 1 are the items.
    pub fn items(&self, widget: WidgetId, property: impl PropertyName) -> Items {
        let Some(value) = self.tree.index(widget).and_then(|ix| self.tree[ix].find(property.to_key())) else {
            return Items::default();
        };
        referred(value).map_or_else(|| Items::held(value), |path| self.items_at(path.clone()))
    }

    /// The list in a field of an item, such as a tree node's `children`.
    pub fn items_in(&self, item: &Named, field: &str) -> Items {
        match item {
            Named::Value(value) => Items::held(value.field(field)),
            Named::Alias(path) => self.items_at(path.child(Step::Key(field.into()))),
        }
    }

    pub(super) fn items_at(&self, path: DataPath) -> Items {
        Items { len: self.data_at(&path).items().len(), source: Source::Stored(path) }
    }

    pub(crate) fn dereference(&self, value: &Value) -> Value {
        if ItemTest::of(value).is_some() {
            return true.into();
        }
        referred(value).map_or(value, |path| self.data_at(path)).clone()
    }
}
