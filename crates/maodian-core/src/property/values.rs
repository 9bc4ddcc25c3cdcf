//! The values that one source, such as a style or a layout, gives to properties.

use maodian_value::Value;

use super::{PropertyKey, common};

/// A few values by key. There are so few that a scan is quicker than a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Values(pub Vec<(PropertyKey, Value)>);

impl Values {
    #[inline]
    pub(crate) fn get(&self, key: PropertyKey) -> Option<&Value> {
        self.0.iter().find(|(ours, _)| *ours == key).map(|(_, value)| value)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: PropertyKey) -> Option<&mut Value> {
        self.0.iter_mut().find(|(ours, _)| *ours == key).map(|(_, value)| value)
    }

    /// `Nil` removes. Returns whether anything changed.
    #[inline]
    pub(crate) fn set(&mut self, key: PropertyKey, value: Value) -> bool {
        let found = self.0.iter().position(|(ours, _)| *ours == key);
        if let (Some(Value::Number(ours)), Value::Number(new)) = (found.map(|at| &mut self.0[at].1), &value) {
            return std::mem::replace(ours, *new) != *new;
        }
        match found {
            Some(at) if value.is_nil() => {
                self.0.swap_remove(at);
            }
            Some(at) if self.0[at].1 == value => return false,
            Some(at) => self.0[at].1 = value,
            None if value.is_nil() => return false,
            None => self.0.push((key, value)),
        }
        true
    }

    /// As [`set`](Self::set), with `size` stored as the width and height that it stands for.
    pub(crate) fn set_expanded(&mut self, key: PropertyKey, value: Value) {
        if key == common::SIZE {
            for (key, value) in split_size(&value) {
                self.set(key, value);
            }
        } else {
            self.set(key, value);
        }
    }

    /// As [`set_expanded`](Self::set_expanded), with a copy of `value`. That is made where it is stored, if the key is new.
    #[inline]
    pub(crate) fn copy_expanded(&mut self, key: PropertyKey, value: &Value) {
        if key == common::SIZE {
            let sides = value.as_list().unwrap_or_default();
            for (at, key) in [common::WIDTH.key(), common::HEIGHT.key()].into_iter().enumerate() {
                self.copy(key, sides.get(at).unwrap_or(const { &Value::Nil }));
            }
        } else {
            self.copy(key, value);
        }
    }

    #[inline]
    fn copy(&mut self, key: PropertyKey, value: &Value) {
        if value.is_nil() || self.get(key).is_some() {
            self.set(key, value.clone());
        } else {
            self.0.extend(std::iter::once_with(|| (key, value.clone())));
        }
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = PropertyKey> + '_ {
        self.0.iter().map(|(key, _)| *key)
    }

    pub(crate) fn mask(&self) -> u64 {
        self.keys().fold(0, |mask, key| mask | key.bits())
    }
}

pub(crate) fn split_size(size: &Value) -> [(PropertyKey, Value); 2] {
    let part = |index: usize| size.as_list().and_then(|parts| parts.get(index)).cloned().unwrap_or_default();
    [(common::WIDTH.key(), part(0)), (common::HEIGHT.key(), part(1))]
}

/// The value without isolation marks, if it is text.
#[inline]
pub(crate) fn plain(value: Value) -> Value {
    if let Value::Text(text) = &value
        && let std::borrow::Cow::Owned(plain) = maodian_data::without_isolation(text)
    {
        return plain.into();
    }
    value
}
