//! Where ids, parameters, `item` and `index` are looked up.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use maodian_data::Named;
use maodian_value::{Text, Value, WidgetId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{AddOn, Ix};

/// A layout, an instance of a component or a list's row: the place that ids and names belong to.
#[derive(Clone)]
pub struct Scope(pub(crate) Rc<ScopeData>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    /// Holds what the game, or a shared script module, made outside any layout.
    Host,
    Layout,
    Component,
    Row,
}

pub(crate) struct ScopeData {
    pub kind: ScopeKind,
    pub outer: Option<Scope>,
    pub add_on: Option<AddOn>,
    /// Unique. Each of its names has a signal of the data store, counted from here.
    pub serial: u64,
    /// The attached widgets that have each id. The first one counts.
    pub ids: RefCell<FxHashMap<Text, SmallVec<[Ix; 1]>>>,
    pub names: RefCell<Vec<Name>>,
    /// The root of a component's instance.
    pub root: Cell<Option<WidgetId>>,
    /// By axis, whether the instance overrides its root's size.
    pub is_sized_outside: Cell<[bool; 2]>,
    /// How many widgets belong to it.
    pub members: Cell<usize>,
    /// Whether a script or a player has changed a widget in it, so that a row can't simply be reused.
    pub is_touched: Cell<bool>,
    /// For a layout: whether it has been closed, and how many of its scripts are running.
    pub is_closed: Cell<bool>,
    pub running_scripts: Cell<usize>,
    /// For a layout: whether it is still being built, or its scripts have yet to finish.
    pub is_loading: Cell<bool>,
}

pub(crate) struct Name {
    pub name: Text,
    pub value: Named,
    /// A parameter's default, which gives it its type.
    pub default: Value,
    /// The file that wrote the value, which a path in it is relative to.
    pub file: Text,
    /// The file that wrote the default.
    pub default_file: Text,
}

impl Name {
    /// A name that is not a parameter, and so has no default.
    pub(crate) fn plain(name: &str, value: Named) -> Self {
        Self { name: name.into(), value, default: Value::Nil, file: Text::default(), default_file: Text::default() }
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Scope {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Scope({:?})", self.0.kind)
    }
}

impl Scope {
    const MOST_NAMES: u64 = 1 << 16;

    pub(crate) fn new(kind: ScopeKind, outer: Option<&Self>) -> Self {
        Self::create(kind, outer, outer.and_then(Self::add_on))
    }

    pub(crate) fn outermost(kind: ScopeKind, add_on: Option<&AddOn>) -> Self {
        Self::create(kind, None, add_on)
    }

    fn create(kind: ScopeKind, outer: Option<&Self>, add_on: Option<&AddOn>) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(Scope::MOST_NAMES);
        Self(Rc::new(ScopeData {
            kind,
            outer: outer.cloned(),
            add_on: add_on.cloned(),
            serial: SERIALS.fetch_add(Self::MOST_NAMES, Ordering::Relaxed),
            ids: RefCell::default(),
            names: RefCell::default(),
            root: Cell::default(),
            is_sized_outside: Cell::default(),
            members: Cell::default(),
            is_touched: Cell::default(),
            is_closed: Cell::default(),
            running_scripts: Cell::default(),
            is_loading: Cell::default(),
        }))
    }

    /// The scope of the layout that holds this scope. A layout's own scope gives itself.
    pub fn layout(&self) -> &Self {
        self.outwards().last().unwrap_or(self)
    }

    /// Whether this scope's [layout](Self::layout) has been closed.
    pub fn is_closed(&self) -> bool {
        self.layout().0.is_closed.get()
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.layout().0.is_loading.get()
    }

    /// The add-on that it belongs to, unless it is the game's.
    #[inline]
    pub fn add_on(&self) -> Option<&AddOn> {
        self.0.add_on.as_ref()
    }

    /// The root of the innermost component instance that holds this scope, counting the scope itself.
    pub fn instance(&self) -> Option<WidgetId> {
        self.outwards().find_map(|scope| scope.0.root.get())
    }

    pub(crate) fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.0.outer.as_ref())
    }

    /// Finds a name. A component sees the rows around it, but not another component's parameters.
    pub(crate) fn resolve(&self, name: &str) -> Option<(&Self, usize)> {
        let mut left_component = false;
        self.outwards().find_map(|scope| {
            let is_component = scope.0.kind == ScopeKind::Component;
            let is_hidden = is_component && left_component;
            left_component |= is_component;
            if is_hidden { None } else { Some((scope, scope.position(name)?)) }
        })
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.0.names.borrow().iter().position(|ours| ours.name == name)
    }

    pub(crate) fn signal(&self, position: usize) -> u64 {
        self.0.serial + position as u64 % Self::MOST_NAMES
    }

    pub(crate) fn widget(&self, id: &str) -> Option<Ix> {
        self.0.ids.borrow().get(id)?.first().copied()
    }
}
