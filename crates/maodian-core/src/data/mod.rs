//! `ui.data`, and the bindings that keep properties in step with it.

mod binding;
mod formula;
mod held;
mod item_test;
mod item_view;
mod items;
mod language;
mod names;
mod observer;
mod rerun;
#[cfg(feature = "serde")]
mod typed;

use std::borrow::Cow;

use maodian_data::{DataAccount, DataError, DataPath, Messages, Reads, Store};
use maodian_value::Value;

use self::binding::Binding;
pub(crate) use self::binding::{Sink, overlaps};
pub(crate) use self::formula::{Formula, Written};
pub(crate) use self::held::Holder;
pub use self::item_view::ItemView;
pub(crate) use self::item_view::ViewWork;
pub use self::items::Items;
pub(crate) use self::names::{fit_parameter, same_name};
pub use self::observer::ObserverId;
use self::observer::Observers;
use crate::{Error, ErrorKind, InputDevice, Result, Ui};

/// The store's reader for all that styles read. Every other reader is a binding's index.
pub(crate) const STYLES_READER: u32 = u32::MAX;
pub(crate) const PALETTE_SIGNAL: u64 = Reads::LANGUAGE - 1;
pub(crate) const INPUT_DEVICE_SIGNAL: u64 = Reads::LANGUAGE - 2;

#[derive(Default)]
pub(crate) struct Data {
    pub store: Store,
    pub messages: Messages,
    pub palette: Value,
    /// What the player last used.
    pub input_device: Option<InputDevice>,
    pub observers: Observers,
    /// Whether the project's message files have been read.
    pub has_languages: bool,
    /// The text that bindings have put together, for the limit on what a load expands to.
    pub text_bytes: usize,
    pub view_work: ViewWork,
    bindings: Vec<Option<Binding>>,
    free: Vec<u32>,
    /// Buffers that are reused to avoid allocations.
    reads: Reads,
    woken: Vec<u32>,
}

/// A place in the data: a [`DataPath`], or text such as `bag.slots[3].count`, where lists count from 1.
pub trait ToDataPath {
    /// The path.
    fn to_data_path(&self) -> Result<Cow<'_, DataPath>>;
}

impl ToDataPath for &DataPath {
    #[inline]
    fn to_data_path(&self) -> Result<Cow<'_, DataPath>> {
        Ok(Cow::Borrowed(self))
    }
}

impl ToDataPath for &str {
    fn to_data_path(&self) -> Result<Cow<'_, DataPath>> {
        let invalid = |error: maodian_data::SyntaxError| {
            Error::of(ErrorKind::Value, format!("invalid data path `{self}`: {}", error.message), error.help)
        };
        DataPath::parse(self).map(Cow::Owned).map_err(invalid)
    }
}

impl ToDataPath for &String {
    fn to_data_path(&self) -> Result<Cow<'_, DataPath>> {
        Ok(Cow::Owned(self.as_str().to_data_path()?.into_owned()))
    }
}

impl From<DataError> for Error {
    fn from(error: DataError) -> Self {
        Self::of(if error.is_past_limit() { ErrorKind::Limit } else { ErrorKind::Value }, error.to_string(), None)
    }
}

fn refused(error: DataError) -> Error {
    error.into()
}

impl Ui {
    /// The data at a path, or `Nil`. A table is shared until either side writes to it.
    pub fn data(&self, path: impl ToDataPath) -> Value {
        self.find_data(&path).map(|path| self.data_at(&path).clone()).unwrap_or_default()
    }

    /// The data at a path, or `Nil`, without a copy. Unlike the other calls, it never takes `7` for the key `"7"`.
    #[inline]
    pub fn data_at(&self, path: &DataPath) -> &Value {
        self.data.store.get(path).unwrap_or(const { &Value::Nil })
    }

    /// Writes data, making missing tables; `Nil` removes. Only the bindings that read what differs run again.
    #[inline]
    pub fn set_data(&mut self, path: impl ToDataPath, value: impl Into<Value>) -> Result {
        let path = path.to_data_path()?;
        let value = value.into();
        if self.data.store.overwrite(&path, &value) {
            return Ok(());
        }
        let path = self.data.store.respelt(&path).map_or(path, Cow::Owned);
        Ok(self.data_store_mut().set(&path, value)?)
    }

    /// Puts `value` into a list before the item at `index`, from 0, or at the end if that is the length.
    pub fn insert_data(&mut self, list: impl ToDataPath, index: usize, value: impl Into<Value>) -> Result {
        let list = self.find_data(&list)?;
        Ok(self.data_store_mut().insert(&list, index, value.into())?)
    }

    /// Takes the item at `index`, from 0, out of a list.
    pub fn remove_data(&mut self, list: impl ToDataPath, index: usize) -> Result<Value> {
        let list = self.find_data(&list)?;
        Ok(self.data_store_mut().remove(&list, index)?)
    }

    /// The store behind the data, for a script language. Its paths tell the keys `7` and `"7"` apart, as Lua does.
    #[inline]
    pub fn data_store(&self) -> &Store {
        &self.data.store
    }

    /// The [store](Self::data_store), to write to it.
    #[inline]
    pub fn data_store_mut(&mut self) -> &mut Store {
        self.apply_data_limit();
        &mut self.data.store
    }

    /// How much data the UI holds, against [`Limits::data_bytes`](crate::Limits::data_bytes). A widget that keeps values
    /// of any size outside its properties reserves their bytes here.
    #[inline]
    pub fn data_account(&self) -> &DataAccount {
        self.apply_data_limit();
        self.data.store.account()
    }

    /// The game may change the limit at any time, so it is passed on before each use.
    #[inline]
    fn apply_data_limit(&self) {
        self.data.store.account().set_limit(self.limits().data_bytes);
        self.data.store.removed_account().set_limit(self.limits().data_bytes);
    }

    /// The path with each key as its table has it, a number or a string.
    #[inline]
    fn find_data<'a>(&self, path: &'a impl ToDataPath) -> Result<Cow<'a, DataPath>> {
        let path = path.to_data_path()?;
        Ok(self.data.store.respelt(&path).map_or(path, Cow::Owned))
    }
}
