//! Finds a widget by its id, or by a path of ids.

use super::{AddOn, Ix, ROOT, Scope, ScopeKind, Tree};

/// The layouts that are open, as far as ids need them. An add-on that asks sees only its own.
pub(crate) trait OpenLayouts {
    /// The scope of the layout that `name:` stands for before an id.
    fn scope_for(&self, name: &str, asker: Option<&AddOn>) -> Option<&Scope>;

    /// The same, for the game.
    fn scope_named(&self, name: &str) -> Option<&Scope> {
        self.scope_for(name, None)
    }

    /// The widget with this id in the oldest layout that has one.
    fn find_in_any(&self, id: &str, asker: Option<&AddOn>) -> Option<Ix>;
}

impl Tree {
    /// Finds the widget at `path`, and tells `note` each id that it looks for and in which scope. `None` stands for
    /// the scope of any layout, open now or later.
    pub(crate) fn trace_id(
        &self,
        layouts: &dyn OpenLayouts,
        scope: &Scope,
        path: &str,
        note: &mut impl FnMut(Option<&Scope>, &str),
    ) -> Option<Ix> {
        let (layout, path) = path.split_once(':').map_or((None, path), |(layout, path)| (Some(layout), path));
        let mut steps = path.split('/');
        let first = steps.next()?;
        let searches_layouts = layout.is_none() && scope.0.kind == ScopeKind::Host;
        if layout.is_some() || searches_layouts {
            note(None, first);
        }
        let asker = scope.add_on();
        let scope = match layout {
            Some(layout) => layouts.scope_for(layout, asker)?,
            None => scope,
        };
        let mut look_in = |scope: &Scope, id: &str| {
            note(Some(scope), id);
            scope.widget(id)
        };
        let host_scope = asker.is_none().then_some(&self[ROOT].scope);
        let mut at = scope.outwards().chain(host_scope).find_map(|scope| look_in(scope, first));
        if at.is_none() && searches_layouts {
            at = layouts.find_in_any(first, asker);
        }
        steps.try_fold(at?, |at, step| self[at].extra.as_ref()?.instances.iter().find_map(|inner| look_in(inner, step)))
    }
}
