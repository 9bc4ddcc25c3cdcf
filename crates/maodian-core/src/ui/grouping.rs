//! Keeps the scene's groups in step with the properties that make them, and finds the widgets that `mask-by` names.

use maodian_markup::Diagnostic;
use maodian_value::{Target, WidgetId};

use crate::Ui;
use crate::props::MASK_BY;
use crate::tree::{Flags, Ix};

impl Ui {
    /// For a new widget, and for one whose properties may now make it a group, or no longer do.
    #[inline]
    pub(super) fn read_grouping(&mut self, ix: Ix) {
        self.tree[ix].read_grouping();
        if self.tree[ix].is(Flags::FLATTENED) && self.tree[ix].get(MASK_BY).is_some() {
            self.scene.masks.add_user(self.tree.id(ix));
        }
    }

    pub(super) fn grouping_changed(&mut self, ix: Ix) {
        let before = self.tree[ix].flags;
        self.read_grouping(ix);
        self.scene.masks.outdate();
        self.scene.draws_stale = true;
        if (before ^ self.tree[ix].flags).intersects(Flags::GROUP | Flags::FLATTENED | Flags::HOST_DRAWS) {
            self.paint_ctx().unsequence(ix);
        }
        self.effects_changed(ix);
        let parent = self.tree[ix].parent;
        self.hits.mark_bounds_stale(&mut self.tree, parent);
    }

    #[inline]
    pub(super) fn find_mask_sources(&mut self) {
        if self.scene.masks.is_stale() {
            let users = self.scene.masks.users();
            let by_user = users.into_iter().filter_map(|user| Some((user, self.mask_source(user)?))).collect();
            self.paint_ctx().set_mask_sources(by_user);
        }
    }

    /// `None` if the widget has no `mask-by` any more; otherwise the source, if it has a usable one.
    fn mask_source(&mut self, user: WidgetId) -> Option<Option<WidgetId>> {
        let ix = self.tree.index(user)?;
        let target = self.tree[ix].get(MASK_BY)?;
        if !self.tree[ix].is(Flags::ATTACHED) {
            return Some(None);
        }
        let found = matches!(target, Target::Widget(_) | Target::Handle(_)).then(|| self.find_target(user, &target));
        let source = found.flatten().and_then(|source| self.tree.index(source));
        let fault = match source.filter(|source| self.tree[*source].is(Flags::ATTACHED)) {
            Some(source) if self.tree.lineage(ix).any(|at| at == source) => "is the widget itself, or holds it",
            Some(source) => return Some(Some(self.tree.id(source))),
            None => "isn't there",
        };
        if self.scene.masks.is_first_fault_of(user) {
            let warning = Diagnostic::warning(format!("`mask-by` names `{}`, which {fault}", target.name()));
            self.env.diagnostics.push(warning.maybe_at(self.tree[ix].place.clone()));
        }
        Some(None)
    }
}
