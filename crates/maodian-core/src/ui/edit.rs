//! Making, moving and removing widgets.

use std::borrow::Cow;
use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::WidgetId;
use smallvec::SmallVec;

use crate::property::{TypeIx, Values};
use crate::style::Rules;
use crate::tree::{Deferred, Flags, Ix, NONE, Node, ROOT};
use crate::{Error, ErrorKind, Result, Scope, Template, Ui};

/// The values that a widget starts with.
#[derive(Default)]
pub(crate) struct NewWidget {
    pub locals: Values,
    pub place: Option<Place>,
    pub rules: Option<Rc<Rules>>,
    pub templates: Vec<Template>,
    /// For a part: its parent and its name.
    pub part: Option<(Ix, Cow<'static, str>)>,
}

impl Ui {
    /// Makes a widget of a registered type, or an instance of an open layout's component. It is not on the screen
    /// until it is [added](Self::add), and lives until it is [removed](Self::remove).
    pub fn create(&mut self, type_name: &str) -> Result<WidgetId> {
        self.create_in(&self.host_scope.clone(), type_name)
    }

    /// As [`create`](Self::create), for a widget that belongs to `scope`'s layout, with its ids and styles.
    pub fn create_in(&mut self, scope: &Scope, type_name: &str) -> Result<WidgetId> {
        let widget = match self.types.named(type_name).filter(|_| !self.has_component(scope, type_name)) {
            Some(ty) => self.instantiate(ty, scope.layout(), NewWidget::default())?,
            None => self.create_instance(scope.layout(), type_name)?,
        };
        self.deliver_notices();
        Ok(widget)
    }

    /// Makes a part of a composite widget, as the last child of `parent`, which is that widget or one of its parts.
    ///
    /// Layouts and scripts don't see parts, but skin them with `<Part name="…">`. Their events come from their owner.
    pub fn add_part(
        &mut self,
        parent: WidgetId,
        type_name: &str,
        name: impl Into<Cow<'static, str>>,
    ) -> Result<WidgetId> {
        let parent = self.index(parent)?;
        let ty = self.types.named(type_name).ok_or_else(|| self.unknown_type(type_name, []))?;
        let scope = self.tree[parent].scope.clone();
        self.instantiate(ty, &scope, NewWidget { part: Some((parent, name.into())), ..NewWidget::default() })
    }

    /// Makes a part hold its owner's children. It also takes the owner's `layout`, `padding` and other flow properties.
    pub fn set_content(&mut self, owner: WidgetId, part: WidgetId) -> Result {
        let owner = self.index(owner)?;
        let part = self.index(part)?;
        if owner == part || !self.tree[part].is(Flags::PART) || !self.tree.is_within(part, owner) {
            return Err(Error::of(ErrorKind::Value, "a widget's content must be one of its parts", None));
        }
        self.tree[owner].extra_mut().content = Some(part);
        self.tree[part].flags |= Flags::CONTENT;
        self.layout_ctx().container_changed(owner);
        Ok(())
    }

    /// Makes `child` the last child of `parent`, taking it from where it was.
    pub fn add(&mut self, parent: WidgetId, child: WidgetId) -> Result {
        self.insert(parent, child, usize::MAX)
    }

    /// Makes `child` the child of `parent` at `index`, from 0, or the last if there are fewer.
    pub fn insert(&mut self, parent: WidgetId, child: WidgetId, index: usize) -> Result {
        let holder = self.tree.holder(self.index(parent)?);
        let ix = self.index(child)?;
        if ix == ROOT || self.tree.is_within(holder, ix) {
            return Err(Error::of(ErrorKind::Value, "a widget can't be put inside itself", None));
        }
        self.note_outside_change(holder);
        let is_other = |other: &Ix| *other != ix && self.tree[*other].is(Flags::PART) == self.tree[ix].is(Flags::PART);
        let before = if index == usize::MAX { None } else { self.tree.children(holder).filter(is_other).nth(index) };
        let before = before.unwrap_or(NONE);
        if self.tree[ix].parent != holder {
            self.check_nesting(holder, ix)?;
            self.unlink(ix);
            self.attach(holder, ix, before);
        } else if self.tree[ix].next != before {
            self.tree.unlink(ix);
            self.tree.link(holder, ix, before);
            self.children_changed(holder, ix);
            self.scene.note_reordering(&self.tree, ix);
        }
        self.deliver_notices();
        Ok(())
    }

    /// Takes a widget out of its parent and off the screen. It lives on, as if it had just been made.
    pub fn detach(&mut self, widget: WidgetId) -> Result {
        let ix = self.index(widget)?;
        if ix == ROOT || self.tree[ix].is(Flags::PART) {
            return Err(Error::of(ErrorKind::Value, "the screen and parts can't be detached", None));
        }
        self.unlink(ix);
        self.refresh_inherited(ix);
        self.deliver_notices();
        Ok(())
    }

    /// Removes a widget with its descendants, and frees all that they held.
    ///
    /// If it has a timeline with `play-on="hide"`, it [leaves](Self::is_leaving) first, unless it is removed again.
    pub fn remove(&mut self, widget: WidgetId) -> Result {
        if self.index(widget)? != ROOT && !self.is_leaving_for_removal(widget) {
            self.announce_removal(widget);
            // A handler of `hide` may have removed it already.
            if !self.is_alive(widget) || self.remove_after_exit(widget) {
                self.deliver_notices();
                return Ok(());
            }
        }
        self.remove_now(widget)
    }

    pub(crate) fn remove_now(&mut self, widget: WidgetId) -> Result {
        self.finish_preedit_within(widget);
        let ix = self.index(widget)?;
        if ix == ROOT {
            return Err(Error::of(ErrorKind::Value, "the screen can't be removed", None));
        }
        self.end_presses_before_removal(ix);
        // A handler of `release` may have removed it already.
        if !self.is_alive(widget) {
            return Ok(());
        }
        self.note_outside_change(ix);
        let owner = self
            .tree
            .lineage(ix)
            .find(|at| self.tree[*at].content().is_some_and(|part| *at != ix && self.tree.is_within(part, ix)));
        if let Some(owner) = owner {
            self.tree[owner].extra_mut().content = None;
        }
        self.unlink(ix);
        self.refresh_inherited(ix);
        let mut reserves = Vec::new();
        for removed in self.tree.subtree(ix).collect::<SmallVec<[_; 8]>>() {
            reserves.extend(self.widgets[removed].iter().flat_map(|own| own.reserves()));
            self.destroy(removed);
        }
        for reserve in reserves {
            _ = self.remove(reserve);
        }
        self.close_emptied_layouts();
        self.deliver_notices();
        Ok(())
    }

    pub(crate) fn instantiate(&mut self, ty: TypeIx, scope: &Scope, new: NewWidget) -> Result<WidgetId> {
        if self.tree.len() > self.env.limits.widgets {
            let message = format!("the limit of {} live widgets is reached", self.env.limits.widgets);
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        if let Some(add_on) = scope.add_on() {
            self.admit_widget(add_on, ty, new.part.is_some())?;
        }
        let mut node = self.blank_node(ty, scope);
        node.mask = new.locals.mask();
        node.locals = new.locals;
        node.place = new.place;
        node.flags |= self.types[ty].flags();
        let part_parent = new.part.as_ref().map(|(parent, _)| *parent);
        if let Some((_, name)) = new.part {
            node.extra_mut().part = Some(name);
        }
        scope.0.members.update(|members| members + 1);
        let ix = self.tree.allocate(node);
        if let Some(add_on) = scope.add_on() {
            add_on.0.widgets.borrow_mut().insert(self.tree.id(ix));
        }
        self.reset_widget_state(ix);
        self.install_widget(ix);
        if new.rules.is_some() || !new.templates.is_empty() {
            let attached = self.attachments.get_or_add(ix);
            attached.rules = new.rules;
            attached.templates = new.templates;
        }
        if let Some(parent) = part_parent {
            self.tree.parts += 1;
            self.tree[ix].flags |= Flags::PART;
            self.tree[parent].flags |= Flags::HAS_PARTS;
            // A part is drawn under the widget's children, even if it is made after them.
            let first_child = self.tree.children(parent).find(|child| !self.tree[*child].is(Flags::PART));
            self.tree.link(parent, ix, first_child.unwrap_or(NONE));
        }
        self.style_new_widget(ix);
        self.layout_ctx().read_layout(ix);
        self.read_grouping(ix);
        self.tree.read_effects(ix);
        if let Some(parent) = part_parent {
            // It had no styles yet when it was linked.
            if self.tree[ix].find(crate::props::Z.key()).is_some() {
                self.tree[parent].flags |= Flags::SORTED;
            }
            self.after_linking(parent, ix);
        }
        let widget = self.tree.id(ix);
        let created = self.with_widget(widget, |own, ui| own.created(ui, widget)).unwrap_or(Ok(()));
        // A layout that fails removes its widgets itself.
        if created.is_err() && !self.library.is_building() {
            self.discard(widget);
        }
        created.map(|()| widget)
    }

    fn blank_node(&self, ty: TypeIx, scope: &Scope) -> Node {
        Node::new(ty, self.styles.blank.clone(), self.defaults.clone(), scope.clone())
    }

    fn check_nesting(&self, holder: Ix, child: Ix) -> Result {
        let limit = self.env.limits.nesting;
        let above = self.tree.lineage(holder).filter(|at| *at != ROOT && !self.tree[*at].is(Flags::PART)).count();
        if above + (self.tree[child].descendants as usize) < limit || above + self.height(child) <= limit {
            return Ok(());
        }
        Err(Error::of(ErrorKind::Limit, format!("widgets would nest deeper than the limit of {limit}"), None))
    }

    fn height(&self, ix: Ix) -> usize {
        let below = self.tree.children(ix).map(|child| self.height(child)).max().unwrap_or(0);
        below + usize::from(!self.tree[ix].is(Flags::PART))
    }

    /// Links a widget that has no parent under `holder`.
    pub(crate) fn attach(&mut self, holder: Ix, ix: Ix, before: Ix) {
        self.tree.link(holder, ix, before);
        self.after_linking(holder, ix);
    }

    fn after_linking(&mut self, holder: Ix, ix: Ix) {
        self.children_changed(holder, ix);
        if self.tree[holder].is(Flags::ATTACHED) || self.tree[ix].is(Flags::ATTACHED) {
            self.scene.note_addition(&self.tree, ix);
            self.refresh_inherited(ix);
            self.layout_ctx().request_solve(ix);
            self.note_drop_candidate();
            self.scene.resequence_around(&self.tree, ix);
            self.scene.draws_stale |= !self.tree.popups.is_empty();
        }
    }

    /// Unlinks a widget. It stays attached until the caller attaches or refreshes it, so that a move keeps its focus.
    fn unlink(&mut self, ix: Ix) {
        let parent = self.tree[ix].parent;
        if parent == NONE {
            return;
        }
        if self.tree[ix].is(Flags::ATTACHED) {
            self.note_focus_place_in(ix);
            self.paint_ctx().remove_meshes(ix);
            self.solver.links.place_in_tree_changed(&mut self.tree, ix);
        }
        self.children_changed(parent, ix);
        self.tree.unlink(ix);
    }

    fn children_changed(&mut self, holder: Ix, child: Ix) {
        self.layout_ctx().membership_changed(holder, child);
        self.hits.mark_bounds_stale(&mut self.tree, holder);
        self.hits.touch_bounds(&mut self.tree, holder);
        let owner = self.tree.held_for(holder);
        if self.types[self.tree[owner].ty].hears_children && !self.tree[child].is(Flags::PART) {
            self.tree.defer(owner, Deferred::ChildrenChanged);
        }
    }

    fn destroy(&mut self, ix: Ix) {
        self.forget_rewrites(ix);
        self.end_animations_of(ix);
        if let Some(add_on) = self.tree[ix].scope.add_on() {
            add_on.0.widgets.borrow_mut().remove(&self.tree.id(ix));
        }
        let node = &mut self.tree[ix];
        node.scope.0.members.update(|members| members - 1);
        let is_part = node.is(Flags::PART);
        // A component's root also has an id inside the component, which the scope may outlive.
        for inner in node.extra.iter().flat_map(|extra| &extra.instances) {
            inner.0.ids.borrow_mut().retain(|_, holders| !holders.contains(&ix));
        }
        if let Some(attached) = self.attachments[ix].take() {
            for binding in attached.bindings {
                self.drop_binding(binding);
            }
            for (widget, listener) in attached.listens_to {
                self.off(widget, listener);
            }
        }
        self.tree.parts -= usize::from(is_part);
        self.reset_widget_state(ix);
        self.tree.release(ix, self.blank_node(0, &self.host_scope));
    }
}
