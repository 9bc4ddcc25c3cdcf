//! Where the content of a script's data table is kept.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{DataPath, Error, Step, Ui, Value};
use maodian_data::{DataError, Glimpse, Snapshot, Store};

use crate::failure::Attempt;

/// What holds a table that lies in no other.
#[derive(Clone, Default)]
pub(super) enum Keeper {
    #[default]
    Ui,
    /// The table has left the UI's data. It is the only item of this store's root.
    Loose(Rc<RefCell<Store>>),
    /// A watcher was given the table, and has not written to it.
    Snapshot(Rc<Snapshot>),
}

impl Keeper {
    pub(super) fn loose(ui: &Ui, content: Value) -> Self {
        let store = Store::holding(vec![content].into(), ui.data_store().removed_account());
        Self::Loose(Rc::new(RefCell::new(store)))
    }

    /// The address of the table that it holds.
    pub(super) fn address(&self) -> Address {
        let path = if let Self::Loose(_) = self { DataPath::from_iter([Step::Index(0)]) } else { DataPath::default() };
        Address { keeper: self.clone(), path }
    }
}

pub(super) struct Address {
    keeper: Keeper,
    pub path: DataPath,
}

impl Address {
    pub(super) fn child(&self, step: &Step) -> Self {
        Self { keeper: self.keeper.clone(), path: self.path.child(step.clone()) }
    }

    pub(super) fn read(&self, ui: &Ui) -> Value {
        match &self.keeper {
            Keeper::Ui => ui.data_at(&self.path).clone(),
            Keeper::Loose(store) => store.borrow().get(&self.path).cloned().unwrap_or_default(),
            Keeper::Snapshot(snapshot) => snapshot.value(ui.data_store(), self.path.steps()),
        }
    }

    /// Enough to tell a table from other values and to count its items, which for a snapshot is less work.
    pub(super) fn glimpse(&self, ui: &Ui) -> Glimpse {
        match &self.keeper {
            Keeper::Snapshot(snapshot) => snapshot.glimpse(ui.data_store(), self.path.steps()),
            _ => Glimpse::of(&self.read(ui)),
        }
    }

    /// Runs `edit` with the store and the path.
    pub(super) fn edit<R>(
        &self,
        ui: &mut Ui,
        edit: impl FnOnce(&mut Store, &DataPath) -> Result<R, DataError>,
    ) -> Attempt<R> {
        let result = match &self.keeper {
            Keeper::Ui => edit(ui.data_store_mut(), &self.path),
            Keeper::Loose(store) => edit(&mut store.borrow_mut(), &self.path),
            Keeper::Snapshot(_) => return Err(Error::new("a snapshot can't be written").into()),
        };
        Ok(result.map_err(Error::from)?)
    }
}
