//! Tables as Lua has them: a list, entries with other whole numbers as keys, and named entries.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound;
use std::rc::Rc;

use smol_str::{ToSmolStr, format_smolstr};

use crate::{Map, Text, Value};

/// The key of a table's entry. As in Lua, the number `7` and the string `"7"` are different keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TableKey {
    /// A whole number. A list's items have the keys from 1.
    Int(i64),
    /// A name.
    Text(Text),
}

impl TableKey {
    /// The key that `table[value]` uses, if `value` is a whole number or a string.
    pub fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) => Some(Self::Text(text.clone())),
            _ => value.as_int().map(Self::Int).or_else(|| value.as_str().map(Self::from)),
        }
    }

    /// The key of the other type that is spelt the same: `"7"` for `7`, and `7` for `"7"`.
    pub fn alternate(&self) -> Option<Self> {
        match self {
            Self::Int(number) => Some(Self::Text(number.to_smolstr())),
            Self::Text(text) => spelt_number(text).map(Self::Int),
        }
    }

    /// The key as a field name. A number is its digits, and a string that looks like a number gets single quotes:
    /// `'7'`.
    fn to_name(&self) -> Text {
        match self {
            Self::Int(number) => number.to_smolstr(),
            Self::Text(text) if is_number_in_any_quotes(text) => format_smolstr!("'{text}'"),
            Self::Text(text) => text.clone(),
        }
    }

    /// The key that a name stands for in [`Value::from_fields`].
    pub fn from_name(name: &str) -> Self {
        match unquoted(name) {
            Some(inner) if is_number_in_any_quotes(inner) => inner.into(),
            _ => spelt_number(name).map_or_else(|| name.into(), Self::Int),
        }
    }
}

/// The number that prints as exactly `text`, so not for `007` or `+7`.
fn spelt_number(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| number.to_smolstr() == text)
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('\'')?.strip_suffix('\'')
}

fn is_number_in_any_quotes(mut text: &str) -> bool {
    while let Some(inner) = unquoted(text) {
        text = inner;
    }
    spelt_number(text).is_some()
}

impl From<i64> for TableKey {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<&str> for TableKey {
    fn from(name: &str) -> Self {
        Self::Text(name.into())
    }
}

impl From<Text> for TableKey {
    fn from(name: Text) -> Self {
        Self::Text(name)
    }
}

impl From<TableKey> for Value {
    fn from(key: TableKey) -> Self {
        match key {
            TableKey::Int(number) => Self::Int(number),
            TableKey::Text(name) => Self::Text(name),
        }
    }
}

/// As Lua writes it in a table: `name`, `[7]` or `["7"]`.
impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_word = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        match self {
            Self::Int(number) => write!(f, "[{number}]"),
            Self::Text(name) if is_word(name) => f.write_str(name),
            Self::Text(name) => write!(f, "[{name:?}]"),
        }
    }
}

/// A table that is neither a plain list nor a plain map: items by id, a list with a gap, or a list with named entries.
///
/// [`Value::entry`], [`Value::entries`] and [`Value::items`] read every kind of table alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    items: Vec<Value>,
    /// Holds no key from 1 to `items.len() + 1`, because such entries are kept in `items`.
    numbered: BTreeMap<i64, Value>,
    named: Map,
}

impl Table {
    /// The entries whose keys are numbers, apart from the [items](Value::items).
    pub fn numbered(&self) -> &BTreeMap<i64, Value> {
        &self.numbered
    }

    /// The entries whose keys are strings.
    pub fn named(&self) -> &Map {
        &self.named
    }

    fn is_only_items(&self) -> bool {
        self.numbered.is_empty() && self.named.is_empty()
    }

    fn set(&mut self, key: TableKey, value: Value) -> Value {
        match key {
            TableKey::Text(name) => set_in_map(&mut self.named, name, value),
            TableKey::Int(number) => match index_of(number).filter(|index| *index <= self.items.len()) {
                Some(index) => {
                    let old = set_in_list(&mut self.items, index, value);
                    self.close_gap();
                    old
                }
                None => set_in_map(&mut self.numbered, number, value),
            },
        }
    }

    /// Moves entries from `numbered` to `items` for as long as their keys continue the list.
    fn close_gap(&mut self) {
        while let Some(next) = self.numbered.remove(&(self.items.len() as i64 + 1)) {
            self.items.push(next);
        }
    }
}

fn index_of(key: i64) -> Option<usize> {
    usize::try_from(key).ok()?.checked_sub(1)
}

fn set_in_map<K: Ord>(map: &mut BTreeMap<K, Value>, key: K, value: Value) -> Value {
    if value.is_nil() { map.remove(&key) } else { map.insert(key, value) }.unwrap_or_default()
}

/// `index` is at most the length.
fn set_in_list(items: &mut Vec<Value>, index: usize, value: Value) -> Value {
    if value.is_nil() && index + 1 == items.len() {
        return remove_from_list(items, index);
    }
    if let Some(item) = items.get_mut(index) {
        return std::mem::replace(item, value);
    }
    if !value.is_nil() {
        items.push(value);
    }
    Value::Nil
}

fn remove_from_list(items: &mut Vec<Value>, index: usize) -> Value {
    let item = items.remove(index);
    if items.len() < items.capacity() / 4 {
        items.shrink_to(items.len() * 2);
    }
    item
}

impl Value {
    /// A table of `entries`, whose keys may be numbers and names. Entries that are `Nil` are left out.
    ///
    /// ```
    /// use maodian_value::{TableKey, Value};
    ///
    /// let names = Value::table([(1001, "Sword"), (1002, "Shield")]);
    /// assert_eq!(names.entry(&TableKey::Int(1002)), &Value::from("Shield"));
    /// ```
    pub fn table<K: Into<TableKey>, T: Into<Self>>(entries: impl IntoIterator<Item = (K, T)>) -> Self {
        let mut table = Table::default();
        for (key, value) in entries {
            table.set(key.into(), value.into());
        }
        if table.items.is_empty() && table.numbered.is_empty() {
            table.named.into()
        } else {
            Self::Table(Rc::new(table))
        }
    }

    /// A table from a format whose keys are all strings, such as JSON.
    ///
    /// A name such as `1001` or `-1` stands for that number, and `'1001'`, with the single quotes, for that string.
    pub fn from_fields<N: AsRef<str>>(fields: impl IntoIterator<Item = (N, Self)>) -> Self {
        Self::table(fields.into_iter().map(|(name, value)| (TableKey::from_name(name.as_ref()), value)))
    }

    /// A table's [`entries`](Self::entries), with the names that [`from_fields`](Self::from_fields) reads.
    pub fn fields(&self) -> impl Iterator<Item = (Text, &Self)> {
        self.entries().map(|(key, value)| (key.to_name(), value))
    }

    /// Whether it is a list, a map or any other table.
    #[inline]
    pub fn is_table(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_) | Self::Table(_))
    }

    /// A list's items, or those entries of another table whose keys count up from 1. Anything else has none.
    #[inline]
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Table(table) => &table.items,
            _ => &[],
        }
    }

    fn numbered(&self) -> &BTreeMap<i64, Self> {
        if let Self::Table(table) = self { &table.numbered } else { const { &BTreeMap::new() } }
    }

    fn named(&self) -> &Map {
        match self {
            Self::Map(map) => map,
            Self::Table(table) => &table.named,
            _ => const { &Map::new() },
        }
    }

    /// How many entries a table has, including a list's `Nil` items.
    pub fn entry_count(&self) -> usize {
        self.items().len() + self.numbered().len() + self.named().len()
    }

    /// A table's entry with exactly this key, or `Nil`.
    pub fn entry(&self, key: &TableKey) -> &Self {
        let found = match key {
            TableKey::Text(name) => self.named().get(name),
            TableKey::Int(number) => {
                index_of(*number).and_then(|index| self.items().get(index)).or_else(|| self.numbered().get(number))
            }
        };
        found.unwrap_or(const { &Self::Nil })
    }

    /// A table's entries that aren't `Nil`: first the numbers, upwards, and then the names.
    pub fn entries(&self) -> impl Iterator<Item = (TableKey, &Self)> {
        self.entries_after(None)
    }

    /// The [`entries`](Self::entries) that come after `key`, which need not be in the table; all for `None`.
    pub fn entries_after<'a>(&'a self, key: Option<&TableKey>) -> impl Iterator<Item = (TableKey, &'a Self)> + use<'a> {
        let (numbers_after, names_after) = match key {
            None => (Bound::Unbounded, Bound::Unbounded),
            Some(TableKey::Int(number)) => (Bound::Excluded(*number), Bound::Unbounded),
            Some(TableKey::Text(name)) => (Bound::Excluded(i64::MAX), Bound::Excluded(name.clone())),
        };
        let passed = if let Bound::Excluded(number) = numbers_after { number.max(0) } else { 0 };
        let numbered_after = |start| {
            let later = self.numbered().range((start, Bound::Unbounded));
            later.map(|(number, value)| (*number, value))
        };
        let below_items = numbered_after(numbers_after).take_while(|(number, _)| *number < 1);
        let items = self.items().iter().enumerate().skip(usize::try_from(passed).unwrap_or(usize::MAX));
        let items = items.map(|(index, item)| (index as i64 + 1, item));
        let numbers = below_items.chain(items).chain(numbered_after(Bound::Excluded(passed)));
        let names = self.named().range((names_after, Bound::Unbounded));
        numbers
            .map(|(number, value)| (TableKey::Int(number), value))
            .chain(names.map(|(name, value)| (TableKey::Text(name.clone()), value)))
            .filter(|(_, value)| !value.is_nil())
    }

    /// A table's entry, to change it. A table that is shared with other values is copied first.
    pub fn entry_mut(&mut self, key: &TableKey) -> Option<&mut Self> {
        match (self, key) {
            (Self::List(items), TableKey::Int(number)) => Rc::make_mut(items).get_mut(index_of(*number)?),
            (Self::Map(map), TableKey::Text(name)) => Rc::make_mut(map).get_mut(name),
            (Self::Table(table), TableKey::Text(name)) => Rc::make_mut(table).named.get_mut(name),
            (Self::Table(table), TableKey::Int(number)) => {
                let Table { items, numbered, .. } = Rc::make_mut(table);
                index_of(*number).and_then(|index| items.get_mut(index)).or_else(|| numbered.get_mut(number))
            }
            _ => None,
        }
    }

    /// Writes an entry as Lua's `table[key] = value` does, and returns the old value. A value that is not a table is
    /// replaced by one.
    ///
    /// Writing `Nil` removes an entry or a list's last item. Any other item becomes `Nil`, and later items do not move.
    /// A table whose keys end up as 1 to n becomes a [`List`](Self::List), whatever the order of the writes.
    pub fn set_entry(&mut self, key: TableKey, value: Self) -> Self {
        match (&mut *self, &key) {
            (Self::Map(map), TableKey::Text(name)) => return set_in_map(Rc::make_mut(map), name.clone(), value),
            (Self::List(items), TableKey::Int(number)) => {
                if let Some(index) = index_of(*number).filter(|index| *index <= items.len()) {
                    return set_in_list(Rc::make_mut(items), index, value);
                }
            }
            _ => {}
        }
        self.edit_as_table(|table| table.set(key, value))
    }

    /// Inserts `item` at the zero-based `index`, or at the end if `index` is past it.
    pub fn insert_item(&mut self, index: usize, item: Self) {
        let index = index.min(self.items().len());
        match self {
            Self::List(items) => Rc::make_mut(items).insert(index, item),
            _ => self.edit_as_table(|table| {
                table.items.insert(index, item);
                table.close_gap();
            }),
        }
    }

    /// Removes the item at the zero-based `index`, and moves the later items forward.
    pub fn remove_item(&mut self, index: usize) -> Option<Self> {
        match self {
            _ if index >= self.items().len() => None,
            Self::List(items) => Some(remove_from_list(Rc::make_mut(items), index)),
            _ => Some(self.edit_as_table(|table| remove_from_list(&mut table.items, index))),
        }
    }

    /// Converts this value to a [`Table`], runs `edit`, and converts the result to the simplest variant that holds it.
    fn edit_as_table<R>(&mut self, edit: impl FnOnce(&mut Table) -> R) -> R {
        // A game's map whose ids happen to be 1, 2 and 3 must not come back to it as a list.
        let is_map_of_ids = matches!(self, Self::Table(table) if table.is_only_items());
        let mut table = match std::mem::take(self) {
            Self::Table(table) => Rc::unwrap_or_clone(table),
            Self::List(items) => Table { items: Rc::unwrap_or_clone(items), ..Table::default() },
            Self::Map(map) => Table { named: Rc::unwrap_or_clone(map), ..Table::default() },
            _ => Table::default(),
        };
        let result = edit(&mut table);
        *self = if table.is_only_items() && !table.items.is_empty() && !is_map_of_ids {
            table.items.into()
        } else if table.items.is_empty() && table.numbered.is_empty() {
            table.named.into()
        } else {
            Self::Table(Rc::new(table))
        };
        result
    }
}
