//! Which of the values that are set on a widget applies. From strongest to weakest, they come from animations, the
//! widget's own `When`s, its styles' `When`s, its attributes, and its styles and theme.

use std::any::Any;
use std::rc::Weak;

use maodian_value::Value;

use super::{Ix, NONE, Node, Tree};
use crate::property::{FromValue, Property, PropertyInfo, PropertyKey, PropertyTables, Storage, Values};

/// What a widget's type, theme and styles give it in its present states. Widgets that are styled alike share one.
#[derive(Default)]
pub(crate) struct Look {
    /// A Bloom filter of its keys.
    pub mask: u64,
    /// Stronger than the widget's attributes: its styles' `When`s.
    pub over: Values,
    /// Weaker than the widget's attributes.
    pub under: Values,
    /// The rules that it was made from, for the `style` module to find them again while they are cached.
    pub source: Option<Weak<dyn Any>>,
}

impl Node {
    /// The strongest value that is set on this widget, if any is.
    #[inline]
    pub(crate) fn find(&self, key: PropertyKey) -> Option<&Value> {
        if key.may_be_in(self.mask) { self.search(key) } else { None }
    }

    /// As [`find`](Self::find), for a key that has passed the `mask`.
    pub(crate) fn search(&self, key: PropertyKey) -> Option<&Value> {
        if let Some(extra) = &self.extra
            && let Some(value) = extra.animated.get(key).or_else(|| extra.conditional.get(key))
        {
            return Some(value);
        }
        self.look.over.get(key).or_else(|| self.locals.get(key)).or_else(|| self.look.under.get(key))
    }

    /// As [`find`](Self::find), as if nothing were animated.
    pub(crate) fn find_resting(&self, key: PropertyKey) -> Option<&Value> {
        let own = self.extra.as_ref().and_then(|extra| extra.conditional.get(key));
        own.or_else(|| [&self.look.over, &self.locals, &self.look.under].into_iter().find_map(|values| values.get(key)))
    }

    /// A common property's value on this widget, or else its default. It ignores what ancestors set.
    #[inline]
    pub(crate) fn get<T: FromValue>(&self, property: Property<T>) -> T {
        self.find(property.key()).map_or_else(|| property.common_default(), T::from_value)
    }

    /// A property's value on this widget, if any is set.
    #[inline]
    pub(crate) fn get_if_set<T: FromValue>(&self, property: Property<T>) -> Option<T> {
        self.find(property.key()).map(T::from_value)
    }
}

impl Tree {
    /// The value that applies, or the inherited one, or the default.
    #[inline]
    pub(crate) fn effective<'a>(&'a self, tables: &'a PropertyTables, ix: Ix, info: &PropertyInfo) -> &'a Value {
        let mut at = ix;
        loop {
            if let Some(value) = self[at].find(info.key) {
                return value;
            }
            at = self[at].parent;
            if at == NONE || !info.storage.contains(Storage::INHERITED) {
                return tables.declared(self[ix].ty, info.key).map_or(const { &Value::Nil }, |found| &found.default);
            }
        }
    }
}
