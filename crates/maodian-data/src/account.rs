//! Counts the memory that a UI holds for scripts and the game, against one limit.

use std::cell::Cell;
use std::rc::Rc;

use maodian_value::Value;

use crate::{DataError, Footprint};

/// Counts how many bytes of data a UI holds, against a limit. Clones share the same count.
#[derive(Clone, Debug)]
pub struct DataAccount(Rc<Totals>);

#[derive(Debug)]
struct Totals {
    held: Cell<usize>,
    limit: Cell<usize>,
}

impl Default for DataAccount {
    fn default() -> Self {
        Self(Rc::new(Totals { held: Cell::new(0), limit: Cell::new(usize::MAX) }))
    }
}

impl DataAccount {
    /// The total bytes of all live [`DataCharge`]s.
    pub fn held(&self) -> usize {
        self.0.held.get()
    }

    /// The most bytes that may be held.
    pub fn limit(&self) -> usize {
        self.0.limit.get()
    }

    /// Changes the limit. What is held already stays. A UI keeps its account's limit equal to `Limits::data_bytes`.
    #[inline]
    pub fn set_limit(&self, bytes: usize) {
        self.0.limit.set(bytes);
    }

    /// Fails unless `bytes` more fit.
    #[inline]
    pub fn check_room(&self, bytes: usize) -> Result<(), DataError> {
        if self.held().saturating_add(bytes) <= self.limit() { Ok(()) } else { Err(self.refusal()) }
    }

    /// Measures a value that is passed along but not kept. Fails if the value alone exceeds a limit.
    pub fn check_size(&self, value: &Value) -> Result<usize, DataError> {
        let bytes = Footprint::of(value, 0)?.bytes;
        if bytes <= self.limit() { Ok(bytes) } else { Err(self.refusal()) }
    }

    /// Counts `bytes` more, if they fit, until the charge is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<DataCharge, DataError> {
        self.check_room(bytes)?;
        Ok(self.charge(bytes))
    }

    /// Like [`reserve`](Self::reserve), but ignores the limit. Use it for memory that is already in use.
    pub fn charge(&self, bytes: usize) -> DataCharge {
        let mut charge = DataCharge { account: self.clone(), bytes: 0 };
        charge.resize(bytes);
        charge
    }

    /// The error for data that doesn't fit.
    #[cold]
    pub fn refusal(&self) -> DataError {
        const MIB: usize = 1 << 20;
        let limit = self.limit();
        let size = if limit.is_multiple_of(MIB) { format!("{} MiB", limit / MIB) } else { format!("{limit} bytes") };
        DataError::past_limit(format!("the UI would hold more than the data limit of {size} (`data_bytes`)"))
    }
}

/// Bytes that count in a [`DataAccount`] until this is dropped. Store it beside the data that it accounts for.
#[derive(Debug)]
#[must_use]
pub struct DataCharge {
    account: DataAccount,
    bytes: usize,
}

impl DataCharge {
    /// How many bytes are charged.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The account that is charged.
    pub fn account(&self) -> &DataAccount {
        &self.account
    }

    /// Changes the charge to `bytes`, if they fit. Shrinking always succeeds.
    pub fn try_resize(&mut self, bytes: usize) -> Result<(), DataError> {
        if bytes > self.bytes {
            self.account.check_room(bytes - self.bytes)?;
        }
        self.resize(bytes);
        Ok(())
    }

    /// Changes the charge to `bytes`, even if that exceeds the limit.
    #[inline]
    pub fn resize(&mut self, bytes: usize) {
        self.account.0.held.update(|held| held.saturating_sub(self.bytes).saturating_add(bytes));
        self.bytes = bytes;
    }
}

impl Drop for DataCharge {
    fn drop(&mut self) {
        self.resize(0);
    }
}
