//! Templates, and the rows that lists make of them.

use std::rc::Rc;

use maodian_data::{Named, Reads};
use maodian_value::{Text, WidgetId};

use super::plan::{BuildContext, Plan};
use crate::tree::{Ix, NONE, Name, ScopeKind};
use crate::{Error, ErrorKind, Result, Scope, Ui};

/// A subtree that a layout wrote to be built later, any number of times. It sees the ids and names around it.
#[derive(Clone)]
pub struct Template {
    siblings: Rc<[Plan]>,
    index: usize,
    context: BuildContext,
    pub(crate) role: TemplateRole,
}

/// What a template is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TemplateRole {
    Row,
    Tooltip,
    Ghost,
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.plan(), other.plan()) && self.context.scope == other.context.scope
    }
}

impl std::fmt::Debug for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Template({})", self.plan().place)
    }
}

impl Template {
    fn plan(&self) -> &Plan {
        &self.siblings[self.index]
    }

    pub(super) fn collect(plans: &Rc<[Plan]>, context: &BuildContext, out: &mut Vec<Self>) {
        for (index, plan) in plans.iter().enumerate() {
            if !plan.is_slot {
                out.push(Self { siblings: plans.clone(), index, context: context.clone(), role: TemplateRole::Row });
            } else if let Some(slot_content) = &context.slot_content {
                Self::collect(&slot_content.0, &slot_content.1, out);
            }
        }
    }

    fn row_scope(&self, names: &[(&str, Named)]) -> Scope {
        Scope::row(&self.context.scope, names)
    }
}

impl Ui {
    pub(crate) fn templates_for(&self, widget: WidgetId, role: TemplateRole) -> impl Iterator<Item = &Template> {
        let attached = self.tree.index(widget).and_then(|ix| self.attachments.get(ix));
        attached.into_iter().flat_map(|attached| &attached.templates).filter(move |template| template.role == role)
    }

    /// The children that a layout gave a widget whose type [takes templates](crate::WidgetType::takes_templates).
    pub fn templates(&self, widget: WidgetId) -> Vec<Template> {
        self.templates_for(widget, TemplateRole::Row).cloned().collect()
    }

    /// The first of `templates` that has no `if`, or whose `if` holds for a row with these names. What that depends
    /// on is added to `reads`, to [`watch`](Self::watch).
    pub fn choose_template(
        &mut self,
        templates: &[Template],
        names: &[(&str, Named)],
        reads: &mut Reads,
    ) -> Option<usize> {
        templates.iter().position(|template| {
            let test = template.plan().details.as_ref().and_then(|details| details.test.as_ref());
            test.is_none_or(|test| self.compute(test, Some(&template.row_scope(names)), reads).is_truthy())
        })
    }

    /// Builds a template as a widget with no parent, with ids of its own and `names` such as [`Items::names`](crate::Items::names).
    pub fn create_row(&mut self, template: &Template, names: &[(&str, Named)]) -> Result<WidgetId> {
        let context =
            BuildContext { scope: template.row_scope(names), slot_content: template.context.slot_content.clone() };
        let row = self.build_detached(template.plan(), &context)?;
        self.deliver_notices();
        Ok(row)
    }

    /// Gives a row's names new values, and keeps all else: for the same item in another place.
    pub fn update_row(&mut self, row: WidgetId, names: &[(&str, Named)]) {
        let Some(scope) = self.scope_of(row).filter(|scope| scope.0.kind == ScopeKind::Row) else { return };
        self.write_row_names(&scope, names);
    }

    pub(super) fn write_row_names(&mut self, scope: &Scope, names: &[(&str, Named)]) {
        for (name, value) in names {
            match scope.position(name) {
                Some(at) => self.write_name(scope, at, value.clone(), Text::default()),
                None => scope.0.names.borrow_mut().push(Name::plain(name, value.clone())),
            }
        }
    }

    /// Moves a row to just before `next`, which has the same parent. Unlike [`insert`](Self::insert), it takes constant time.
    pub fn move_row_before(&mut self, row: WidgetId, next: WidgetId) -> Result {
        let ix = self.index(row)?;
        let next = self.index(next)?;
        let parent = self.tree[ix].parent;
        if ix == next || parent == NONE || parent != self.tree[next].parent {
            return Err(Error::of(ErrorKind::Value, "a row can only be moved among its siblings", None));
        }
        self.tree.unlink(ix);
        self.attach(parent, ix, next);
        self.scene.draws_stale = true;
        self.deliver_notices();
        Ok(())
    }

    /// Reuses a row of `template` for another item, with no state left from the previous one.
    ///
    /// That only runs the bindings that read its names. But a row that a script or a player has changed, or that has
    /// the focus, is rebuilt under the same parent, and another handle is returned. Values that widgets' own code set
    /// are kept only in a row that is not rebuilt.
    pub fn recycle_row(&mut self, row: WidgetId, template: &Template, names: &[(&str, Named)]) -> Result<WidgetId> {
        self.note_drop_candidate();
        self.cancel_clicks_around(row);
        let has_focus = self.focused().is_some_and(|focused| self.is_within(focused, row));
        if !has_focus && !self.tree[self.index(row)?].scope.0.is_touched.get() {
            self.animations.note_recycled(&self.tree[self.index(row)?].scope);
            self.update_row(row, names);
            return Ok(row);
        }
        let fresh = self.create_row(template, names)?;
        let old = self.index(row).inspect_err(|_| self.discard(fresh))?;
        if self.tree[old].parent != NONE {
            self.attach(self.tree[old].parent, self.index(fresh)?, old);
        }
        self.remove(row).map(|()| fresh)
    }

    /// A script or the game changed a widget, so a row that it is in no longer matches its template.
    #[inline]
    pub(crate) fn note_outside_change(&self, ix: Ix) {
        if self.calls.depth == 0 && !self.library.is_building() {
            self.tree[ix].scope.touch();
        }
    }
}

impl Scope {
    /// A scope with ids of its own, and these names.
    pub(super) fn row(outer: &Self, names: &[(&str, Named)]) -> Self {
        let scope = Self::new(ScopeKind::Row, Some(outer));
        *scope.0.names.borrow_mut() = names.iter().map(|(name, value)| Name::plain(name, value.clone())).collect();
        scope
    }

    #[inline]
    pub(crate) fn touch(&self) {
        for scope in self.outwards() {
            scope.0.is_touched.set(true);
        }
    }
}
