//! The tables of `ui.data` that scripts hold.
//!
//! A node names a place, but acts as the Lua table that was there: it moves when a script inserts, removes or sorts,
//! and keeps the old content when a script overwrites the place. Otherwise `a[1], a[2] = a[2], a[1]` would lose an item.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use maodian_core::{DataPath, Step, Text, Ui, Value};
use maodian_data::Store;
use rustc_hash::FxHashMap;

use crate::failure::{Attempt, invalid};

#[derive(Default)]
enum Home {
    #[default]
    Root,
    In(Rc<Node>, Step),
    /// No longer in the UI's data.
    Loose(Rc<RefCell<Store>>),
}

#[derive(Default)]
pub(crate) struct Node {
    home: RefCell<Home>,
    items: RefCell<BTreeMap<usize, Weak<Node>>>,
    fields: RefCell<FxHashMap<Text, Weak<Node>>>,
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Home::In(parent, step) = self.home.get_mut() {
            parent.unlink(step);
        }
    }
}

/// A path in the UI's data, or in a store of its own.
struct Address {
    loose: Option<Rc<RefCell<Store>>>,
    path: DataPath,
}

impl Address {
    fn child(&self, step: &Step) -> Self {
        Self { loose: self.loose.clone(), path: self.path.child(step.clone()) }
    }

    fn read(&self, ui: &Ui) -> Value {
        match &self.loose {
            Some(store) => store.borrow().get(&self.path).cloned().unwrap_or_default(),
            None => ui.data_at(&self.path).clone(),
        }
    }

    fn write(&self, ui: &mut Ui, value: Value) -> Attempt {
        match &self.loose {
            Some(store) => store.borrow_mut().set(&self.path, value).map_err(invalid),
            None => Ok(ui.set_data(&self.path, value)?),
        }
    }

    fn insert(&self, ui: &mut Ui, index: usize, value: Value) -> Attempt {
        match &self.loose {
            Some(store) => store.borrow_mut().insert(&self.path, index, value).map_err(invalid),
            None => Ok(ui.insert_data(&self.path, index, value)?),
        }
    }

    fn remove(&self, ui: &mut Ui, index: usize) -> Attempt<Value> {
        match &self.loose {
            Some(store) => store.borrow_mut().remove(&self.path, index).map_err(invalid),
            None => Ok(ui.remove_data(&self.path, index)?),
        }
    }
}

fn loose_path() -> DataPath {
    DataPath::from_iter([Step::Key("table".into())])
}

pub(crate) fn is_table(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Map(_))
}

impl Node {
    fn address(&self) -> Address {
        match &*self.home.borrow() {
            Home::Root => Address { loose: None, path: DataPath::default() },
            Home::Loose(store) => Address { loose: Some(store.clone()), path: loose_path() },
            Home::In(parent, step) => {
                let mut address = parent.address();
                address.path.push(step.clone());
                address
            }
        }
    }

    fn linked(&self, step: &Step) -> Option<Rc<Self>> {
        match step {
            Step::Index(index) => self.items.borrow().get(index)?.upgrade(),
            Step::Key(key) => self.fields.borrow().get(key)?.upgrade(),
        }
    }

    fn link(self: &Rc<Self>, step: Step, child: &Rc<Self>) {
        match &step {
            Step::Index(index) => self.items.borrow_mut().insert(*index, Rc::downgrade(child)),
            Step::Key(key) => self.fields.borrow_mut().insert(key.clone(), Rc::downgrade(child)),
        };
        child.home.replace(Home::In(self.clone(), step));
    }

    fn unlink(&self, step: &Step) -> Option<Rc<Self>> {
        match step {
            Step::Index(index) => self.items.borrow_mut().remove(index)?.upgrade(),
            Step::Key(key) => self.fields.borrow_mut().remove(key)?.upgrade(),
        }
    }

    fn loosen(&self, content: Value) -> Attempt {
        let store = Rc::new(RefCell::new(Store::default()));
        self.home.replace(Home::Loose(store.clone()));
        store.borrow_mut().set(&loose_path(), content).map_err(invalid)
    }

    /// Gives the items from `first` on the indices that `moved` picks.
    fn renumber(self: &Rc<Self>, first: usize, moved: impl Fn(usize) -> usize) {
        let later = self.items.borrow_mut().split_off(&first);
        for (index, child) in later {
            child.upgrade().inspect(|child| self.link(Step::Index(moved(index)), child));
        }
    }

    pub(crate) fn child(self: &Rc<Self>, step: &Step) -> Rc<Self> {
        self.linked(step).unwrap_or_else(|| {
            let child = Rc::default();
            self.link(step.clone(), &child);
            child
        })
    }

    pub(crate) fn holds(&self, step: &Step, child: &Rc<Self>) -> bool {
        self.linked(step).is_some_and(|linked| Rc::ptr_eq(&linked, child))
    }

    /// The content, which shares its memory with the store. Drop it before writing, or the write copies it.
    pub(crate) fn read(&self, ui: &Ui) -> Value {
        self.address().read(ui)
    }

    pub(crate) fn get(&self, ui: &Ui, step: &Step) -> Value {
        let mut address = self.address();
        address.path.push(step.clone());
        address.read(ui)
    }

    pub(crate) fn set(&self, ui: &mut Ui, step: &Step, value: Value) -> Attempt {
        let (table, is_erased) = (self.address(), value.is_nil());
        let place = table.child(step);
        let old = self.linked(step).map(|child| (child, place.read(ui)));
        let listed = table.read(ui).as_list().map(<[Value]>::len).filter(|length| *length > 0);
        if !is_erased && listed.is_some_and(|length| !matches!(step, Step::Index(index) if *index <= length)) {
            // A Lua table takes any key, so a list that can't becomes a map.
            let list = table.read(ui);
            let items = (1_usize..).zip(list.as_list().unwrap_or_default());
            table.write(ui, Value::map(items.map(|(number, item)| (number.to_string(), item.clone()))))?;
        }
        place.write(ui, value)?;
        if let Some((child, content)) = old {
            self.unlink(step);
            child.loosen(content)?;
        }
        let hole_at_end =
            |ui: &Ui| table.read(ui).as_list().and_then(|items| items.last()?.is_nil().then(|| items.len() - 1));
        while let Some(index) = hole_at_end(ui).filter(|_| is_erased) {
            table.remove(ui, index)?;
        }
        Ok(())
    }

    /// Replaces all of the UI's data.
    pub(crate) fn set_root(&self, ui: &mut Ui, value: Value) -> Attempt {
        let items = self.items.borrow().keys().copied().map(Step::Index).collect::<Vec<_>>();
        let fields = self.fields.borrow().keys().cloned().map(Step::Key).collect::<Vec<_>>();
        let old: Vec<_> = items.into_iter().chain(fields).map(|step| (self.get(ui, &step), step)).collect();
        self.address().write(ui, value)?;
        old.into_iter().try_for_each(|(content, step)| self.unlink(&step).map_or(Ok(()), |child| child.loosen(content)))
    }

    pub(crate) fn insert(self: &Rc<Self>, ui: &mut Ui, index: usize, value: Value) -> Attempt {
        self.address().insert(ui, index, value)?;
        self.renumber(index, |later| later + 1);
        Ok(())
    }

    /// Gives the item, and its node if it is a table.
    pub(crate) fn remove(self: &Rc<Self>, ui: &mut Ui, index: usize) -> Attempt<(Value, Option<Rc<Self>>)> {
        let item = self.address().remove(ui, index)?;
        let child = self.unlink(&Step::Index(index)).unwrap_or_default();
        self.renumber(index, |later| later - 1);
        child.loosen(item.clone())?;
        let child = is_table(&item).then_some(child);
        Ok((item, child))
    }

    /// Replaces a list by its own items in another order. Each comes with its node, if it has one.
    pub(crate) fn reorder(self: &Rc<Self>, ui: &mut Ui, items: Vec<(Value, Option<Rc<Self>>)>) -> Attempt {
        let (values, nodes): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let is_own = |node: &Rc<Self>| matches!(&*node.home.borrow(), Home::In(parent, Step::Index(_)) if Rc::ptr_eq(parent, self));
        if !nodes.iter().flatten().all(is_own) {
            return Err(invalid("the list changed while it was being sorted"));
        }
        self.address().write(ui, values.into())?;
        for stale in self.items.take().into_values().filter_map(|child| child.upgrade()) {
            stale.home.replace(Home::Loose(Rc::default()));
        }
        for (index, node) in nodes.iter().enumerate() {
            node.as_ref().inspect(|node| self.link(Step::Index(index), node));
        }
        Ok(())
    }
}
