//! Carries what players and handlers changed from the old widgets to the new.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use maodian_value::{Text, Value, WidgetId};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::props::{HEIGHT, ID, SIZE, WIDTH};
use crate::tree::States;
use crate::tree::{Flags, Ix, ROOT, ScopeKind};
use crate::{Layer, PropertyInfo, PropertyKey, Storage, Ui};

/// Identifies a widget in a way that survives most edits of its file.
type Identity = u64;

/// Restoring takes several rounds, because it can create widgets: a list that is scrolled builds new rows.
const ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Kept {
    widgets: FxHashMap<Identity, KeptWidget>,
    focus: Option<Identity>,
    /// From back to front.
    windows: Vec<Identity>,
}

#[derive(Default)]
struct KeptWidget {
    changes: Vec<Change>,
    states: Vec<Text>,
}

struct Change {
    info: Rc<PropertyInfo>,
    as_loaded: Value,
    value: Value,
}

fn mix(of: impl Hash) -> Identity {
    FxBuildHasher.hash_one(of)
}

impl Ui {
    /// Called before a script, the game or a player writes a property.
    #[inline]
    pub(crate) fn note_rewrite(&mut self, ix: Ix, key: PropertyKey) {
        if !key.may_be_in(self.tree[ix].rewritten) {
            self.note_first_rewrite(ix, key);
        }
    }

    #[cold]
    fn note_first_rewrite(&mut self, ix: Ix, key: PropertyKey) {
        if key == SIZE {
            self.note_rewrite(ix, WIDTH.key());
            self.note_rewrite(ix, HEIGHT.key());
            return;
        }
        let node = &mut self.tree[ix];
        if self.library.opening.is_empty() && node.place.is_some() && key != ID {
            node.rewritten |= key.bits();
            let before = node.locals.get(key).cloned().unwrap_or_default();
            self.library.reloading.as_loaded.entry(self.tree.id(ix)).or_default().push((key, before));
        }
    }

    pub(crate) fn forget_rewrites(&mut self, ix: Ix) {
        if self.tree[ix].rewritten != 0 {
            self.library.reloading.as_loaded.remove(&self.tree.id(ix));
        }
    }

    /// Each widget that an open layout wrote, in tree order. An id counts within its layout, row or instance; without
    /// one, a widget is identified by its position among its parent's children of that type.
    fn identities(&self) -> Vec<(Identity, WidgetId)> {
        let mut repeats = FxHashMap::<Identity, u32>::default();
        let mut unique =
            |identity: Identity| mix((identity, *repeats.entry(identity).and_modify(|count| *count += 1).or_default()));
        let mut of_scopes: FxHashMap<u64, Identity> =
            self.layouts().map(|layout| (layout.scope().0.serial, unique(mix(layout.path())))).collect();
        let (mut of_widgets, mut all) = (FxHashMap::<Ix, Identity>::default(), Vec::new());
        for ix in self.tree.subtree(ROOT).filter(|ix| self.tree[*ix].place.is_some()) {
            let node = &self.tree[ix];
            let parent = of_widgets.get(&self.tree.owner(node.parent)).copied();
            if node.scope.0.kind == ScopeKind::Row
                && let Some(parent) = parent
            {
                let index = self.name(&node.scope, "index").and_then(|index| self.named_value(&index).as_int());
                of_scopes.entry(node.scope.0.serial).or_insert_with(|| mix((parent, index)));
            }
            let Some(&scope) = of_scopes.get(&node.scope.0.serial) else { continue };
            let id = node.get(ID);
            let identity = unique(mix((scope, node.ty, &id, parent.filter(|_| id.is_empty()))));
            for (level, inner) in node.extra.iter().flat_map(|extra| &extra.instances).enumerate() {
                of_scopes.insert(inner.0.serial, mix((identity, level)));
            }
            of_widgets.insert(ix, identity);
            all.push((identity, self.tree.id(ix)));
        }
        all
    }

    pub(super) fn keep_state(&mut self) -> Kept {
        self.settle();
        let mut kept = Kept::default();
        let focused = self.focused().and_then(|focused| self.tree.index(focused));
        let focused = focused.map(|ix| self.tree.owner(ix));
        for (identity, widget) in self.identities() {
            let Some(ix) = self.tree.index(widget) else { continue };
            kept.focus = kept.focus.or((Some(ix) == focused).then_some(identity));
            if self.tree[ix].parent == ROOT && self.tree.layer(ix) == Layer::Window {
                kept.windows.push(identity);
            }
            let own = KeptWidget { states: self.states_set_on(ix), changes: self.changes_to(widget, ix) };
            if !own.changes.is_empty() || !own.states.is_empty() {
                kept.widgets.insert(identity, own);
            }
        }
        kept
    }

    fn states_set_on(&self, ix: Ix) -> Vec<Text> {
        let node = &self.tree[ix];
        let noted = self.library.reloading.as_loaded.get(&self.tree.id(ix)).into_iter().flatten();
        let custom = node.extra.iter().flat_map(|extra| extra.custom_states.iter().cloned());
        let states = custom.chain(node.states.contains(States::SELECTED).then(|| "selected".into()));
        states.filter(|state| noted.clone().any(|(key, _)| *key == state_key(state))).collect()
    }

    /// Called when a script or the game sets a state.
    pub(crate) fn note_state(&mut self, ix: Ix, state: &str) {
        if self.calls.depth == 0 {
            self.note_rewrite(ix, state_key(state));
        }
    }

    fn changes_to(&mut self, widget: WidgetId, ix: Ix) -> Vec<Change> {
        let noted = self.library.reloading.as_loaded.get(&widget).cloned().unwrap_or_default();
        let local = |key| self.tree[ix].locals.get(key).cloned().unwrap_or_default();
        let is_computed = |info: &PropertyInfo| {
            let is_kept = [Storage::READ_ONLY, Storage::DERIVED].iter().all(|flag| !info.storage.contains(*flag));
            info.storage.contains(Storage::COMPUTED) && is_kept
        };
        let mut changes: Vec<_> = noted
            .into_iter()
            .filter_map(|(key, as_loaded)| Some(Change { info: self.info_of(ix, key)?, as_loaded, value: local(key) }))
            .collect();
        // These come last: a caret or a scroll offset makes sense only once the text is back.
        for info in self.types[self.tree[ix].ty].own_properties().iter().filter(|info| is_computed(info)) {
            let noted =
                changes.iter().position(|change| change.info.key == info.key).map(|at| changes.remove(at).as_loaded);
            let as_loaded = noted.unwrap_or_else(|| local(info.key));
            if let Some(info) = self.info_of(ix, info.key) {
                changes.push(Change { info, as_loaded, value: Value::Nil });
            }
        }
        for change in changes.iter_mut().filter(|change| is_computed(&change.info)) {
            change.value = self.value(widget, change.info.key).unwrap_or_default();
        }
        changes
    }

    pub(super) fn restore_state(&mut self, kept: &Kept) {
        let mut done = rustc_hash::FxHashSet::default();
        for _ in 0..ROUNDS {
            self.settle();
            let all = self.identities();
            let fresh: Vec<_> = all.iter().filter(|(identity, _)| done.insert(*identity)).collect();
            let pending = || fresh.iter().filter_map(|(identity, widget)| Some((*widget, kept.widgets.get(identity)?)));
            for (widget, own) in pending() {
                self.restore_stored(widget, own);
            }
            let find =
                |wanted: &Identity| fresh.iter().find(|(identity, _)| identity == wanted).map(|(_, widget)| *widget);
            for window in kept.windows.iter().filter_map(find) {
                if self.parent(window) == Some(self.root()) {
                    _ = self.add(self.root(), window);
                }
            }
            self.restore_focus(kept.focus.as_ref().and_then(find));
            for (widget, own) in pending() {
                let computed = own.changes.iter().filter(|change| change.info.storage.contains(Storage::COMPUTED));
                for change in computed {
                    self.restore_change(widget, change);
                }
            }
        }
    }

    fn restore_stored(&mut self, widget: WidgetId, own: &KeptWidget) {
        let stored = own.changes.iter().filter(|change| !change.info.storage.contains(Storage::COMPUTED));
        for change in stored {
            self.restore_change(widget, change);
        }
        for state in own.states.iter() {
            _ = self.set_state(widget, state, true);
        }
    }

    /// Restores a changed property, unless the file now gives it another value or binds it.
    fn restore_change(&mut self, widget: WidgetId, change: &Change) {
        let (Some(ix), key) = (self.tree.index(widget), change.info.key) else { return };
        let is_as_before = self.tree[ix].locals.get(key).unwrap_or(&Value::Nil) == &change.as_loaded;
        if !is_as_before || self.formula_of(ix, key).is_some() || holds_handle(&change.value) {
            return;
        }
        if !change.info.storage.contains(Storage::COMPUTED)
            || self.value(widget, key).is_ok_and(|now| now != change.value)
        {
            _ = self.set(widget, key, change.value.clone());
        }
    }

    pub(super) fn restore_focus(&mut self, widget: Option<WidgetId>) {
        if let Some(widget) =
            widget.filter(|widget| self.tree.index(*widget).is_some_and(|ix| self.tree[ix].is(Flags::SHOWN)))
        {
            _ = self.focus(widget);
        }
    }
}

fn state_key(state: &str) -> PropertyKey {
    PropertyKey::of(&format!(":{state}"))
}

/// Handles of widgets and script functions are not valid after a reload.
fn holds_handle(value: &Value) -> bool {
    matches!(value, Value::Widget(_) | Value::Opaque(_) | Value::Target(crate::Target::Handle(_)))
}
