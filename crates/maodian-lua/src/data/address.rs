//! Where the content of a script's data table is kept.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{DataPath, Error, Step, Ui, Value};
use maodian_data::{DataAccount, DataError, ShallowValue, Snapshot, Store};

use crate::failure::CallResult;

/// Who owns the content of a top-level table.
#[derive(Clone, Default)]
pub(super) enum Owner {
    #[default]
    Ui,
    /// The table was removed from the UI's data. It is now the only item of this private store's root.
    Detached(Rc<RefCell<Store>>),
    /// A watcher was given the table, and has not written to it.
    Snapshot(Rc<Snapshot>),
}

impl Owner {
    pub(super) fn detached(account: &DataAccount, content: Value) -> Self {
        let store = Store::holding(vec![content].into(), account);
        Self::Detached(Rc::new(RefCell::new(store)))
    }

    /// The address of the table that it holds.
    pub(super) fn address(&self) -> Address {
        let path =
            if let Self::Detached(_) = self { DataPath::from_iter([Step::Index(0)]) } else { DataPath::default() };
        Address { owner: self.clone(), path }
    }
}

pub(super) struct Address {
    owner: Owner,
    pub path: DataPath,
}

impl Address {
    pub(super) fn child(&self, step: &Step) -> Self {
        Self { owner: self.owner.clone(), path: self.path.child(step.clone()) }
    }

    pub(super) fn read(&self, ui: &Ui) -> Value {
        match &self.owner {
            Owner::Ui => ui.data_at(&self.path).clone(),
            Owner::Detached(store) => store.borrow().get(&self.path).cloned().unwrap_or_default(),
            Owner::Snapshot(snapshot) => snapshot.value(ui.data_store(), self.path.steps()),
        }
    }

    /// Enough of the value to tell whether it is a table and to count its items. For a snapshot, this is cheaper than
    /// [`Self::read`].
    pub(super) fn shallow_value(&self, ui: &Ui) -> ShallowValue {
        match &self.owner {
            Owner::Snapshot(snapshot) => snapshot.shallow_value(ui.data_store(), self.path.steps()),
            _ => ShallowValue::of(&self.read(ui)),
        }
    }

    /// Runs `edit` with the store and the path.
    pub(super) fn edit<R>(
        &self,
        ui: &mut Ui,
        edit: impl FnOnce(&mut Store, &DataPath) -> Result<R, DataError>,
    ) -> CallResult<R> {
        let result = match &self.owner {
            Owner::Ui => edit(ui.data_store_mut(), &self.path),
            Owner::Detached(store) => edit(&mut store.borrow_mut(), &self.path),
            Owner::Snapshot(_) => return Err(Error::new("a snapshot can't be written").into()),
        };
        Ok(result.map_err(Error::from)?)
    }
}
