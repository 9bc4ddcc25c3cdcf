//! Making, moving and removing widgets.

use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::WidgetId;

use super::{Flags, Ix, NONE, Node, ROOT};
use crate::property::Values;
use crate::style::Rules;
use crate::widget::{Notice, TypeIx};
use crate::{Error, ErrorKind, Result, Scope, Template, Ui};

/// What a widget starts with.
#[derive(Default)]
pub(crate) struct Seed {
    pub locals: Values,
    pub place: Option<Place>,
    pub rules: Option<Rc<Rules>>,
    pub templates: Vec<Template>,
    /// For a part: its parent and its name.
    pub part: Option<(Ix, &'static str)>,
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
            Some(ty) => self.sprout(ty, scope.layout(), Seed::default())?,
            None => self.create_instance(scope.layout(), type_name)?,
        };
        self.deliver_notices();
        Ok(widget)
    }

    /// Makes a part of a composite widget, as the last child of `parent`, which is that widget or one of its parts.
    ///
    /// Layouts and scripts don't see parts, but skin them with `<Part name="…">`. Their events come from their owner.
    pub fn add_part(&mut self, parent: WidgetId, type_name: &str, name: &'static str) -> Result<WidgetId> {
        let parent = self.index(parent)?;
        let ty = self.types.named(type_name).ok_or_else(|| self.unknown_type(type_name, []))?;
        let scope = self.tree[parent].scope.clone();
        self.sprout(ty, &scope, Seed { part: Some((parent, name)), ..Seed::default() })
    }

    /// Makes a part hold its owner's children. It also takes the owner's `layout`, `padding` and other flow properties.
    pub fn set_content(&mut self, owner: WidgetId, part: WidgetId) -> Result {
        let (owner, part) = (self.index(owner)?, self.index(part)?);
        if owner == part || !self.tree[part].is(Flags::PART) || !self.tree.is_within(part, owner) {
            return Err(Error::of(ErrorKind::Value, "a widget's content must be one of its parts", None));
        }
        self.tree[owner].extra_mut().content = Some(part);
        self.tree[part].flags |= Flags::CONTENT;
        self.container_changed(owner);
        Ok(())
    }

    /// Makes `child` the last child of `parent`, taking it from where it was.
    pub fn add(&mut self, parent: WidgetId, child: WidgetId) -> Result {
        self.insert(parent, child, usize::MAX)
    }

    /// Makes `child` the child of `parent` at `index`, from 0, or the last if there are fewer.
    pub fn insert(&mut self, parent: WidgetId, child: WidgetId, index: usize) -> Result {
        let (holder, ix) = (self.tree.holder(self.index(parent)?), self.index(child)?);
        if ix == ROOT || self.tree.is_within(holder, ix) {
            return Err(Error::of(ErrorKind::Value, "a widget can't be put inside itself", None));
        }
        self.note_outside_change(holder);
        let is_other = |other: &Ix| *other != ix && self.tree[*other].is(Flags::PART) == self.tree[ix].is(Flags::PART);
        let before = if index == usize::MAX { None } else { self.tree.children(holder).filter(is_other).nth(index) };
        let before = before.unwrap_or(NONE);
        if self.tree[ix].parent != holder {
            self.check_nesting(holder, ix)?;
            self.cut(ix);
            self.graft(holder, ix, before);
        } else if self.tree[ix].next != before {
            self.tree.unlink(ix);
            self.tree.link(holder, ix, before);
            self.children_changed(holder, ix);
            self.resequence_around(ix);
            self.scene.draws_stale = true;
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
        self.cut(ix);
        self.refresh_inherited(ix);
        self.deliver_notices();
        Ok(())
    }

    /// Removes a widget with its descendants, and frees all that they held.
    pub fn remove(&mut self, widget: WidgetId) -> Result {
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
        self.cut(ix);
        self.refresh_inherited(ix);
        let mut reserves = Vec::new();
        for doomed in self.tree.subtree(ix).collect::<Vec<_>>() {
            reserves.extend(self.widgets[doomed as usize].iter().flat_map(|own| own.reserves()));
            self.destroy(doomed);
        }
        reserves.into_iter().for_each(|reserve| _ = self.remove(reserve));
        self.close_emptied_layouts();
        self.deliver_notices();
        Ok(())
    }

    pub(crate) fn sprout(&mut self, ty: TypeIx, scope: &Scope, seed: Seed) -> Result<WidgetId> {
        if self.tree.len() > self.assets.limits.widgets {
            let message = format!("the limit of {} live widgets is reached", self.assets.limits.widgets);
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        let mut node = self.blank_node(ty, scope);
        (node.mask, node.locals, node.place) = (seed.locals.mask(), seed.locals, seed.place);
        node.flags |= self.types[ty].flags();
        if seed.rules.is_some() || seed.part.is_some() || !seed.templates.is_empty() {
            let extra = node.extra_mut();
            (extra.rules, extra.templates, extra.part) = (seed.rules, seed.templates, seed.part.map(|(_, name)| name));
        }
        scope.0.members.update(|members| members + 1);
        let ix = self.tree.allocate(node);
        self.install_widget(ix);
        if let Some((parent, _)) = seed.part {
            self.tree.parts += 1;
            self.tree[ix].flags |= Flags::PART;
            self.tree[parent].flags |= Flags::HAS_PARTS;
            // However late a part is made, it lies under the widget's children.
            let first_child = self.tree.children(parent).find(|child| !self.tree[*child].is(Flags::PART));
            self.tree.link(parent, ix, first_child.unwrap_or(NONE));
        }
        self.dress_new(ix);
        self.read_layout(ix);
        self.read_effects(ix);
        if let Some((parent, _)) = seed.part {
            // It had no styles yet when it was linked.
            if self.tree[ix].find(crate::props::Z.key()).is_some() {
                self.tree[parent].flags |= Flags::SORTED;
            }
            self.joined(parent, ix);
        }
        let widget = self.tree.id(ix);
        self.with_widget(widget, |own, ui| own.created(ui, widget)).unwrap_or(Ok(()))?;
        Ok(widget)
    }

    fn blank_node(&self, ty: TypeIx, scope: &Scope) -> Node {
        Node::new(ty, self.styles.blank.clone(), self.defaults.clone(), scope.clone())
    }

    fn check_nesting(&self, holder: Ix, child: Ix) -> Result {
        let limit = self.assets.limits.nesting;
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

    /// Links a loose widget under `holder`.
    pub(crate) fn graft(&mut self, holder: Ix, ix: Ix, before: Ix) {
        self.tree.link(holder, ix, before);
        self.joined(holder, ix);
    }

    fn joined(&mut self, holder: Ix, ix: Ix) {
        self.children_changed(holder, ix);
        if self.tree[holder].is(Flags::ATTACHED) || self.tree[ix].is(Flags::ATTACHED) {
            self.refresh_inherited(ix);
            self.request_solve(ix);
            self.note_drop_candidate();
            self.resequence_around(ix);
            self.scene.draws_stale |= !self.tree.popups.is_empty();
        }
    }

    /// Unlinks a widget. It stays attached until the caller grafts or refreshes it, so that a move keeps its focus.
    fn cut(&mut self, ix: Ix) {
        let parent = self.tree[ix].parent;
        if parent == NONE {
            return;
        }
        if self.tree[ix].is(Flags::ATTACHED) {
            self.note_focus_place_in(ix);
            self.unsequence(ix);
            self.links.place_in_tree_changed(&mut self.tree, ix);
        }
        self.children_changed(parent, ix);
        self.tree.unlink(ix);
    }

    fn children_changed(&mut self, holder: Ix, child: Ix) {
        self.membership_changed(holder, child);
        self.mark_bounds_stale(holder);
        self.touch_bounds(holder);
        let owner = self.tree.held_for(holder);
        if self.types[self.tree[owner].ty].hears_children && !self.tree[child].is(Flags::PART) {
            self.notify(owner, Notice::Children);
        }
    }

    fn destroy(&mut self, ix: Ix) {
        self.forget_rewrites(ix);
        self.end_animations_of(ix);
        let node = &mut self.tree[ix];
        node.scope.0.members.update(|members| members - 1);
        let is_part = node.is(Flags::PART);
        // A component's root also has an id inside the component, which the scope may outlive.
        for inner in node.extra.iter().flat_map(|extra| &extra.instances) {
            inner.0.ids.borrow_mut().retain(|_, holders| !holders.contains(&ix));
        }
        if let Some(extra) = node.extra.take() {
            extra.bindings.into_iter().for_each(|binding| self.drop_binding(binding));
            extra.listens_to.into_iter().for_each(|(widget, listener)| self.off(widget, listener));
        }
        self.tree.parts -= usize::from(is_part);
        self.widgets[ix as usize] = None;
        self.tree.release(ix, self.blank_node(0, &self.host_scope));
    }
}
