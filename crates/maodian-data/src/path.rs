use std::fmt;

use maodian_value::{Text, Value};
use smallvec::SmallVec;
use smol_str::ToSmolStr;

use crate::SyntaxError;
use crate::expression::{is_name, parse_path};

/// One step into a table.
///
/// A table's key `"7"` and the index written `[7]` are the same step, so a map can be keyed by numeric ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A map's entry.
    Key(Text),
    /// A list's item, from 0. Paths and expressions write it from 1, as Lua does.
    Index(usize),
}

impl Step {
    /// The step that `table[key]` takes in an expression or a script, where lists count from 1.
    pub fn from_value(key: &Value) -> Option<Self> {
        match key.as_int() {
            Some(number) => Some(match usize::try_from(number) {
                Ok(number @ 1..) => Self::Index(number - 1),
                _ => Self::Key(number.to_smolstr()),
            }),
            None => Some(Self::Key(key.as_str()?.into()).normalized()),
        }
    }

    /// Gives each place one spelling, so that writers find its readers.
    fn normalized(self) -> Self {
        match &self {
            Self::Key(key) if matches!(key.as_bytes(), [b'1'..=b'9', ..]) => {
                key.parse().map_or(self, |number: usize| Self::Index(number - 1))
            }
            _ => self,
        }
    }

    /// Its key in a map.
    pub(crate) fn key(&self) -> Text {
        match self {
            Self::Key(key) => key.clone(),
            Self::Index(index) => (*index as u128 + 1).to_smolstr(),
        }
    }

    /// What it leads to from `table`, or `Nil`.
    #[inline]
    pub(crate) fn follow<'a>(&self, table: &'a Value) -> &'a Value {
        match (self, table) {
            (Self::Key(key), _) => table.field(key),
            (Self::Index(index), Value::List(items)) => items.get(*index).unwrap_or(const { &Value::Nil }),
            (Self::Index(_), _) => table.field(&self.key()),
        }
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
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if is_name(key) => write!(f, "{}{key}", if position == 0 { "" } else { "." }),
            Step::Key(key) => write!(f, "[\"{}\"]", key.replace('\\', "\\\\").replace('"', "\\\"")),
            Step::Index(_) => write!(f, "[{}]", step.key()),
        })
    }
}
