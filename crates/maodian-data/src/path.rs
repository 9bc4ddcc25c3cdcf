use std::fmt;

use maodian_value::{TableKey, Text, Value};
use smallvec::SmallVec;

use crate::SyntaxError;
use crate::expression::{is_name, parse_path};

/// One step into a table.
///
/// The keys `"7"` and `7` differ. If a table has only one of them, expressions and the game's paths find it by either.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// An entry whose key is a string.
    Key(Text),
    /// A list's item, from 0. Paths and expressions write it from 1, as Lua does, and that number is its key.
    Index(usize),
    /// An entry whose key is a number that no list has, such as 0 or -1.
    Number(i64),
}

impl From<TableKey> for Step {
    fn from(key: TableKey) -> Self {
        match key {
            TableKey::Text(name) => Self::Key(name),
            TableKey::Int(number) => match usize::try_from(number) {
                Ok(number @ 1..) => Self::Index(number - 1),
                _ => Self::Number(number),
            },
        }
    }
}

impl Step {
    /// The step that `table[key]` takes in an expression or a script, where lists count from 1.
    pub fn from_value(key: &Value) -> Option<Self> {
        TableKey::from_value(key).map(Self::from)
    }

    /// Turns a positive `Number` into an `Index`, so that a write and a read of one entry have equal paths.
    fn normalized(self) -> Self {
        if let Self::Number(number) = self { TableKey::Int(number).into() } else { self }
    }

    /// Its key in a table.
    pub fn key(&self) -> TableKey {
        match self {
            Self::Key(name) => TableKey::Text(name.clone()),
            Self::Index(index) => TableKey::Int(i64::try_from(*index).unwrap_or(i64::MAX).saturating_add(1)),
            Self::Number(number) => TableKey::Int(*number),
        }
    }

    /// The step whose key has the other type and the same digits: `"7"` for `7`, and `7` for `"7"`.
    pub(crate) fn alternate(&self) -> Option<Self> {
        self.key().alternate().map(Self::from)
    }

    /// What it leads to from `table`, or `Nil`.
    #[inline]
    pub(crate) fn follow<'a>(&self, table: &'a Value) -> &'a Value {
        match (self, table) {
            (Self::Key(name), Value::Map(map)) => map.get(name).unwrap_or(const { &Value::Nil }),
            (Self::Index(index), Value::List(items)) => items.get(*index).unwrap_or(const { &Value::Nil }),
            _ => table.entry(&self.key()),
        }
    }

    /// Like [`follow`](Self::follow), but tries the [`alternate`](Self::alternate) step if that finds nothing.
    pub(crate) fn follow_either<'a>(&self, table: &'a Value) -> &'a Value {
        match self.follow(table) {
            missing @ Value::Nil => self.alternate().map_or(missing, |alternate| alternate.follow(table)),
            found => found,
        }
    }

    /// What `steps` lead to from `table`, or `Nil`.
    #[inline]
    pub fn follow_all<'a>(steps: &[Self], table: &'a Value) -> &'a Value {
        steps.iter().fold(table, |table, step| step.follow(table))
    }
}

/// A place in the store, such as `bag.slots[3].count`. The default is the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DataPath(SmallVec<[Step; 4]>);

impl DataPath {
    /// Reads a path as an expression writes it, with literal indices. Empty text is the root.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        parse_path(text)
    }

    /// The steps from the root.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The place one step further.
    pub fn child(&self, step: Step) -> Self {
        let mut child = self.clone();
        child.push(step);
        child
    }

    /// Goes one step further.
    pub fn push(&mut self, step: Step) {
        self.0.push(step.normalized());
    }

    /// The table that holds this place, unless it is the root.
    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.into()))
    }
}

impl FromIterator<Step> for DataPath {
    fn from_iter<T: IntoIterator<Item = Step>>(steps: T) -> Self {
        Self(steps.into_iter().map(Step::normalized).collect())
    }
}

impl fmt::Display for DataPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if is_name(key) => write!(f, "{}{key}", if position == 0 { "" } else { "." })?,
                Step::Key(key) => write!(f, "[\"{}\"]", key.replace('\\', "\\\\").replace('"', "\\\""))?,
                Step::Index(_) | Step::Number(_) => write!(f, "{}", step.key())?,
            }
        }
        Ok(())
    }
}
