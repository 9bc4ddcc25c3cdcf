//! Finding widgets by id.

use maodian_markup::Diagnostic;
use maodian_value::{Target, Text, Value, WidgetId};

use crate::props::ID;
use crate::tree::{Flags, Ix, ScopeKind};
use crate::{Scope, Ui};

impl Ui {
    /// The widget with this id, in the first open layout that has one. Add-ons come after the game's layouts.
    ///
    /// `first/label` reaches into a component's instance, and `bag:first` into the open layout `bag.xml`.
    pub fn find(&self, id: &str) -> Option<WidgetId> {
        let layouts = self.library.visible_to(None).map(|layout| layout.scope());
        layouts.chain([&self.host_scope]).find_map(|scope| self.find_in(scope, id))
    }

    /// The widget with this id as a script in `scope` finds it: in its row or component, then in its layout.
    pub fn find_in(&self, scope: &Scope, id: &str) -> Option<WidgetId> {
        self.resolve_id(scope, id).map(|ix| self.tree.id(ix))
    }

    /// The widget that a target names for `from`: an id in its scope, a handle or its parent.
    pub fn find_target(&self, from: WidgetId, target: &Target) -> Option<WidgetId> {
        let found = match target {
            Target::Handle(widget) => Some(*widget).filter(|widget| self.is_alive(*widget)),
            Target::Parent => self.parent(from),
            _ => self.find_in(&self.scope_of(from)?, target.name()),
        };
        found.filter(|found| self.may_reach(from, *found))
    }

    /// The scope that a widget's id, bindings and handlers belong to.
    pub fn scope_of(&self, widget: WidgetId) -> Option<Scope> {
        Some(self.tree[self.tree.index(widget)?].scope.clone())
    }

    /// A widget's id as [`find_in`](Self::find_in) takes it from the layout `from`. An id in a row stands alone.
    pub fn full_id(&self, widget: WidgetId, from: &Scope) -> Option<String> {
        let node = &self.tree[self.tree.index(widget)?];
        let mut path = Some(node.get(ID).to_string()).filter(|id| !id.is_empty())?;
        for scope in node.scope.outwards() {
            match scope.0.kind {
                ScopeKind::Component => {
                    let instance = scope.0.root.get().and_then(|root| self.tree.index(root)).map(|ix| &self.tree[ix]);
                    match instance.map(|root| (root.get(ID), &root.scope)) {
                        Some((id, _)) if id.is_empty() => break,
                        // A component whose root is another's instance shares that root, and has one name.
                        Some((id, outer)) if scope.0.outer.as_ref() == Some(outer) => path = format!("{id}/{path}"),
                        _ => {}
                    }
                }
                ScopeKind::Layout if scope != from.layout() => path = format!("{}:{path}", self.layout_name(scope)?),
                ScopeKind::Row => break,
                _ => {}
            }
        }
        Some(path)
    }

    pub(crate) fn resolve_id(&self, scope: &Scope, path: &str) -> Option<Ix> {
        self.tree.trace_id(&self.library, scope, path, &mut |_, _| {})
    }

    pub(crate) fn rename(&mut self, ix: Ix, id: Value) {
        let attached = self.tree[ix].is(Flags::ATTACHED);
        if attached {
            self.unregister_id(ix);
        }
        self.tree[ix].mask |= ID.key().bits();
        self.tree[ix].locals.set(ID.key(), id);
        if attached {
            self.register_id(ix);
        }
    }

    fn own_id(&self, ix: Ix) -> Option<Text> {
        Some(self.tree[ix].get(ID)).filter(|id| !id.is_empty())
    }

    pub(super) fn register_id(&mut self, ix: Ix) {
        self.scene.masks.outdate();
        let Some(id) = self.own_id(ix) else { return };
        self.solver.links.id_changed(&self.tree[ix].scope, &id);
        let mut ids = self.tree[ix].scope.0.ids.borrow_mut();
        let holders = ids.entry(id.clone()).or_default();
        holders.push(ix);
        if holders.len() == 2 {
            let warning = Diagnostic::warning(format!("two widgets have the id `{id}`"));
            self.env.diagnostics.push(warning.help("`find` gives the older one"));
        }
    }

    pub(super) fn unregister_id(&mut self, ix: Ix) {
        self.scene.masks.outdate();
        let Some(id) = self.own_id(ix) else { return };
        self.solver.links.id_changed(&self.tree[ix].scope, &id);
        let mut ids = self.tree[ix].scope.0.ids.borrow_mut();
        let Some(holders) = ids.get_mut(&id) else { return };
        if let Some(at) = holders.iter().position(|holder| *holder == ix) {
            holders.swap_remove(at);
        }
        if holders.is_empty() {
            ids.remove(&id);
        }
    }
}
