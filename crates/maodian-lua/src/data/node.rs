//! The tables of `ui.data` that scripts hold.
//!
//! A node refers to a path in the store, but behaves like the Lua table that was there. It moves when a script inserts,
//! removes or sorts, and keeps the old content when a script overwrites the path. Otherwise `a[1], a[2] = a[2], a[1]`
//! would lose an item.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use maodian_core::{AddOn, DataAccount, Step, Ui, Value};
use maodian_data::Snapshot;
use rustc_hash::FxHashMap;

use super::address::{Address, Owner};
use super::items::{Items, Position};
use crate::failure::{CallResult, invalid};

enum Location {
    /// The table is not inside another one.
    Top(Owner),
    /// The table is an item of its parent's list.
    Item(Rc<Node>, Rc<Position>),
    Field(Rc<Node>, Step),
}

impl Default for Location {
    fn default() -> Self {
        Self::Top(Owner::Ui)
    }
}

#[derive(Default)]
pub(crate) struct Node {
    location: RefCell<Location>,
    items: RefCell<Items<Weak<Node>>>,
    fields: RefCell<FxHashMap<Step, Weak<Node>>>,
    /// For an add-on, which has an account of its own for the tables that have left the data.
    own_account: Option<DataAccount>,
}

impl Drop for Node {
    fn drop(&mut self) {
        match self.location.get_mut() {
            Location::Top(_) => {}
            Location::Item(parent, position) => {
                parent.unlink(&Step::Index(position.index()));
            }
            Location::Field(parent, step) => {
                parent.unlink(step);
            }
        }
    }
}

impl Node {
    fn with_account(own_account: Option<DataAccount>) -> Rc<Self> {
        let location = RefCell::default();
        Rc::new(Self { location, items: RefCell::default(), fields: RefCell::default(), own_account })
    }

    /// The node of an add-on's `ui.data`. Scripts can only go down from a node, so they stay inside it.
    pub(crate) fn branch_of(add_on: &AddOn) -> Rc<Self> {
        let account = DataAccount::default();
        account.set_limit(add_on.sandbox().memory);
        add_on.data_path().steps().iter().fold(Self::with_account(Some(account)), |node, step| node.child(step))
    }

    /// The account for tables that have left the data, but that scripts still hold.
    pub(super) fn removed_account<'a>(&'a self, ui: &'a Ui) -> &'a DataAccount {
        self.own_account.as_ref().unwrap_or_else(|| ui.data_store().removed_account())
    }

    pub(super) fn of_snapshot(snapshot: Rc<Snapshot>) -> Rc<Self> {
        let node = Rc::<Self>::default();
        node.location.replace(Location::Top(Owner::Snapshot(snapshot)));
        node
    }

    fn address(&self) -> Address {
        let (mut address, step) = match &*self.location.borrow() {
            Location::Top(owner) => return owner.address(),
            Location::Item(parent, position) => (parent.address(), Step::Index(position.index())),
            Location::Field(parent, step) => (parent.address(), step.clone()),
        };
        address.path.push(step);
        address
    }

    /// The address to write to. If the node is inside a snapshot, the snapshot is first copied to a table that the
    /// script owns.
    fn writable_address(&self, ui: &Ui) -> Address {
        self.leave_snapshot(ui);
        self.address()
    }

    fn leave_snapshot(&self, ui: &Ui) {
        let content = match &*self.location.borrow() {
            Location::Item(parent, _) | Location::Field(parent, _) => return parent.leave_snapshot(ui),
            Location::Top(snapshot @ Owner::Snapshot(_)) => snapshot.address().read(ui),
            Location::Top(_) => return,
        };
        self.detach(ui, content);
    }

    fn linked(&self, step: &Step) -> Option<Rc<Self>> {
        match step {
            Step::Index(index) => self.items.borrow().get(*index)?.upgrade(),
            _ => self.fields.borrow().get(step)?.upgrade(),
        }
    }

    /// `step` must have no node yet.
    fn link(self: &Rc<Self>, step: Step, child: &Rc<Self>) {
        let location = match step {
            Step::Index(index) => {
                Location::Item(self.clone(), self.items.borrow_mut().add(index, Rc::downgrade(child)))
            }
            _ => {
                self.fields.borrow_mut().insert(step.clone(), Rc::downgrade(child));
                Location::Field(self.clone(), step)
            }
        };
        child.location.replace(location);
    }

    /// Removes the node at `step` from this table. The caller must give it a new location.
    fn unlink(&self, step: &Step) -> Option<Rc<Self>> {
        match step {
            Step::Index(index) => self.items.borrow_mut().take(*index)?.upgrade(),
            _ => self.fields.borrow_mut().remove(step)?.upgrade(),
        }
    }

    fn detach(&self, ui: &Ui, content: Value) {
        self.location.replace(Location::Top(Owner::detached(self.removed_account(ui), content)));
    }

    /// Detaches the node at `step`, if there is one. It keeps `content`, which is what the entry held.
    fn release(&self, ui: &Ui, step: &Step, content: Value) {
        if let Some(child) = self.unlink(step) {
            child.detach(ui, content);
        }
    }

    pub(crate) fn child(self: &Rc<Self>, step: &Step) -> Rc<Self> {
        self.linked(step).unwrap_or_else(|| {
            let child = Self::with_account(self.own_account.clone());
            self.link(step.clone(), &child);
            child
        })
    }

    pub(super) fn holds(&self, step: &Step, child: &Rc<Self>) -> bool {
        self.linked(step).is_some_and(|linked| Rc::ptr_eq(&linked, child))
    }

    /// The content, which shares its memory with the store. Drop it before writing, or the write copies it.
    pub(crate) fn read(&self, ui: &Ui) -> Value {
        self.address().read(ui)
    }

    /// The entry at `step`. If that is a table, its content may be wrong: read it through its own node.
    pub(super) fn shallow_value(&self, ui: &Ui, step: &Step) -> Value {
        let mut address = self.address();
        address.path.push(step.clone());
        address.shallow_value(ui).value
    }

    /// What `#` gives: the number of items, without the empty places at the end.
    pub(crate) fn length(&self, ui: &Ui) -> usize {
        let table = self.address();
        let is_filled = |index: &usize| !table.child(&Step::Index(*index)).shallow_value(ui).value.is_nil();
        (0..table.shallow_value(ui).item_count).rfind(is_filled).map_or(0, |last| last + 1)
    }

    pub(super) fn set(&self, ui: &mut Ui, step: &Step, value: Value) -> CallResult {
        let table = self.writable_address(ui);
        let is_erased = value.is_nil();
        let place = table.child(step);
        let old = self.linked(step).map(|_| place.read(ui));
        place.edit(ui, |store, path| store.set(path, value))?;
        if let Some(content) = old {
            self.release(ui, step, content);
        }
        if !is_erased {
            return Ok(());
        }
        // As in Lua, a list has no `nil` items at its end.
        table.edit(ui, |store, path| {
            while let Some([earlier @ .., Value::Nil]) = store.get(path).map(Value::items) {
                let last = earlier.len();
                store.remove(path, last)?;
            }
            Ok(())
        })
    }

    /// Replaces all of the UI's data, or an add-on's branch.
    pub(super) fn set_root(&self, ui: &mut Ui, value: Value) -> CallResult {
        let mut steps: Vec<Step> = self.items.borrow().indices().map(Step::Index).collect();
        steps.extend(self.fields.borrow().keys().cloned());
        let root = self.address();
        let old = self.read(ui);
        root.edit(ui, |store, path| store.set(path, value))?;
        for step in steps {
            self.release(ui, &step, old.entry(&step.key()).clone());
        }
        Ok(())
    }

    pub(super) fn insert(&self, ui: &mut Ui, index: usize, value: Value) -> CallResult {
        let list = self.writable_address(ui);
        let count = list.shallow_value(ui).item_count;
        list.edit(ui, |store, path| store.insert(path, index, value))?;
        // A node lies just past the end if the game has shortened the list.
        self.release(ui, &Step::Index(count), Value::Nil);
        self.items.borrow_mut().shift(index..count, 1);
        Ok(())
    }

    /// Gives the item, and its node if it is a table.
    pub(super) fn remove(&self, ui: &mut Ui, index: usize) -> CallResult<(Value, Option<Rc<Self>>)> {
        let list = self.writable_address(ui);
        let count = list.shallow_value(ui).item_count;
        let item = list.edit(ui, |store, path| store.remove(path, index))?;
        let new_node = || Self::with_account(self.own_account.clone());
        let child = self.unlink(&Step::Index(index)).or_else(|| item.is_table().then(new_node));
        self.items.borrow_mut().shift(index + 1..count, -1);
        if let Some(child) = &child {
            child.detach(ui, item.clone());
        }
        let child = child.filter(|_| item.is_table());
        Ok((item, child))
    }

    /// Replaces a table's items by themselves in another order. Each comes with its node, if it has one.
    pub(super) fn reorder(self: &Rc<Self>, ui: &mut Ui, items: Vec<(Value, Option<Rc<Self>>)>) -> CallResult {
        let (values, nodes): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let list = self.writable_address(ui);
        let mut content = list.read(ui);
        let is_own = |node: &Rc<Self>| match &*node.location.borrow() {
            Location::Item(parent, position) => Rc::ptr_eq(parent, self) && position.index() < nodes.len(),
            _ => false,
        };
        if content.items().len() != values.len() || !nodes.iter().flatten().all(is_own) {
            return Err(invalid("the list changed while it was being sorted"));
        }
        for (index, value) in values.into_iter().enumerate() {
            content.set_entry(Step::Index(index).key(), value);
        }
        list.edit(ui, |store, path| store.set(path, content))?;
        let nowhere = Owner::detached(self.removed_account(ui), Value::Nil);
        for child in (0..nodes.len()).rev().filter_map(|index| self.unlink(&Step::Index(index))) {
            child.location.replace(Location::Top(nowhere.clone()));
        }
        for (index, node) in nodes.iter().enumerate() {
            if let Some(node) = node {
                self.link(Step::Index(index), node);
            }
        }
        Ok(())
    }
}
