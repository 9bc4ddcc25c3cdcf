//! The widgets that a `<Part>` holds, which are built inside each part that it applies to.

use std::rc::Rc;

use maodian_data::Named;
use maodian_markup::Place;
use maodian_value::WidgetId;

use super::build::Afterwards;
use super::plan::{BuildContext, Cost, Plan};
use crate::tree::{Deferred, Flags, Ix};
use crate::{Error, Result, Scope, Ui};

/// The widgets that are written in one `<Part>`.
pub(crate) struct PartContent {
    pub(super) plans: Vec<Plan>,
    pub(super) cost: Cost,
    pub(super) place: Place,
}

/// What is kept for a part that has children, and for the widgets that give it those.
#[derive(Default)]
pub(crate) struct PartState {
    /// The contents of the widget's own `<Part>`s, each with the ids and names of the place where it is written.
    written: Vec<(Rc<PartContent>, BuildContext)>,
    /// The contents that the part should show.
    wanted: Vec<Rc<PartContent>>,
    /// The contents that it does show, each with its widgets.
    built: Vec<(Rc<PartContent>, Vec<WidgetId>)>,
    /// What a repeated part stands for, such as `item` and `index`.
    names: Vec<(&'static str, Named)>,
    /// The scopes that give the children of its parts ids of their own: one for each place that wrote some.
    scopes: Vec<Scope>,
    /// Another widget whose `<Part>`s apply to this part.
    pub skinned_by: Option<WidgetId>,
}

fn is_same(first: &[Rc<PartContent>], second: &[Rc<PartContent>]) -> bool {
    first.iter().map(Rc::as_ptr).eq(second.iter().map(Rc::as_ptr))
}

impl Ui {
    /// Says what a [repeated part](crate::WidgetType::repeated_part) stands for. The widgets that a layout puts in it,
    /// or in the parts inside it, read these names as a list's row does. Call it right after making the part, and
    /// again when the values change.
    pub fn set_part_names(&mut self, part: WidgetId, names: &[(&'static str, Named)]) {
        let Some(ix) = self.tree.index(part) else { return };
        let state = self.part_state_mut(ix);
        state.names = names.to_vec();
        for scope in state.scopes.clone() {
            self.write_row_names(&scope, names);
        }
    }

    /// Has the `<Part>`s of another widget apply to a part and the parts inside it, after their owner's. That is how a
    /// `Tab` skins its header, which belongs to the `Tabs`.
    pub fn skin_part_by(&mut self, part: WidgetId, widget: WidgetId) {
        if let Some(ix) = self.tree.index(part) {
            self.part_state_mut(ix).skinned_by = Some(widget);
            self.choose_styles(ix);
        }
    }

    pub(crate) fn part_state(&self, ix: Ix) -> Option<&PartState> {
        self.attachments.get(ix)?.parts.as_deref()
    }

    fn part_state_mut(&mut self, ix: Ix) -> &mut PartState {
        self.attachments.get_or_add(ix).parts.get_or_insert_default()
    }

    /// Notes where the contents of a new widget's own `<Part>`s are written.
    pub(super) fn note_part_contents(&mut self, ix: Ix, contents: &[Rc<PartContent>], context: &BuildContext) {
        self.part_state_mut(ix).written.extend(contents.iter().map(|content| (content.clone(), context.clone())));
        self.library.has_parts_to_fill = true;
    }

    /// Has a part's children follow its styles. They are built later, since no widget's code may run here.
    pub(crate) fn want_part_contents(&mut self, part: Ix, contents: &[Rc<PartContent>]) {
        if !is_same(self.part_state(part).map_or(&[], |state| &state.wanted), contents) {
            self.part_state_mut(part).wanted = contents.to_vec();
            self.tree.defer(part, Deferred::ChildrenChanged);
            self.library.has_parts_to_fill = true;
        }
    }

    /// Fills the parts of what was just built, so that a script finds their children at once.
    pub(super) fn fill_new_parts(&mut self) {
        while std::mem::take(&mut self.library.has_parts_to_fill) {
            self.deliver_deferred(Deferred::ChildrenChanged);
        }
    }

    /// Replaces the children of a part whose contents have changed.
    pub(crate) fn fill_part(&mut self, part: WidgetId) {
        let Some(state) = self.tree.index(part).and_then(|ix| self.attachments.get_mut(ix)?.parts.as_mut()) else {
            return;
        };
        let mut missing = state.wanted.clone();
        let is_wanted = |content: &Rc<PartContent>| missing.iter().any(|wanted| Rc::ptr_eq(wanted, content));
        let outdated: Vec<_> = state.built.extract_if(.., |(content, _)| !is_wanted(content)).collect();
        missing.retain(|wanted| !state.built.iter().any(|(content, _)| Rc::ptr_eq(wanted, content)));
        for widget in outdated.into_iter().flat_map(|(_, widgets)| widgets) {
            self.discard(widget);
        }
        for content in missing {
            let built = self.building(|ui| ui.build_in_part(part, &content));
            self.report_failure(built.map_err(|error| error.at(&content.place)));
        }
    }

    fn build_in_part(&mut self, part: WidgetId, content: &Rc<PartContent>) -> Result {
        let ix = self.index(part)?;
        let above = self.tree.lineage(ix).skip(1).filter(|at| !self.tree[*at].is(Flags::PART)).count();
        self.check_cost(Cost { depth: content.cost.depth + above.saturating_sub(1), ..content.cost }, None)?;
        let context = self.context_for(ix, content)?;
        let children = |ui: &Self, ix: Ix| -> Vec<WidgetId> {
            let all = ui.tree.children(ui.tree.holder(ix));
            all.filter(|child| !ui.tree[*child].is(Flags::PART)).map(|child| ui.tree.id(child)).collect()
        };
        let earlier = children(self, ix).len();
        let result = self.build_children(part, &content.plans, &context, Afterwards::Kept);
        let ix = self.index(part)?;
        let widgets = children(self, ix).into_iter().skip(earlier).collect();
        self.part_state_mut(ix).built.push((content.clone(), widgets));
        result
    }

    /// The ids and names that `content` has inside the part `ix`.
    fn context_for(&mut self, ix: Ix, content: &Rc<PartContent>) -> Result<BuildContext> {
        let written_in = |at: Ix| {
            let found = self.part_state(at)?.written.iter().find(|(written, _)| Rc::ptr_eq(written, content));
            found.map(|(_, context)| context.clone())
        };
        if let Some(context) = self.skinning_widget(ix).and_then(written_in) {
            return Ok(context);
        }
        let owner = self.tree.owner(ix);
        let has_names = |at: &Ix| self.part_state(*at).is_some_and(|state| !state.names.is_empty());
        let outwards = || self.tree.up_to_owner(ix);
        let repeated = outwards().find(has_names).or_else(|| outwards().find(|at| self.is_repeated_part(*at)));
        match (written_in(owner), repeated) {
            (Some(context), None) => Ok(context),
            (Some(context), Some(row)) => Ok(BuildContext { scope: self.own_scope(row, &context.scope), ..context }),
            (None, _) if self.is_inside_content(ix, content) => {
                Err(Error::new("this `Part` holds a widget that its own style applies to, so it would never end"))
            }
            (None, row) => {
                let outer = self.tree[owner].scope.clone();
                Ok(BuildContext::of(&self.own_scope(row.unwrap_or(owner), &outer)))
            }
        }
    }

    fn is_repeated_part(&self, ix: Ix) -> bool {
        let Some(name) = self.part_name(self.tree.id(ix)) else { return false };
        self.tree.up_to_owner(ix).skip(1).any(|above| self.types[self.tree[above].ty].repeats_part(name))
    }

    /// The widget other than its owner whose `<Part>`s apply to the part `ix`, if there is one.
    pub(crate) fn skinning_widget(&self, ix: Ix) -> Option<Ix> {
        self.tree.up_to_owner(ix).find_map(|at| self.tree.index(self.part_state(at)?.skinned_by?))
    }

    /// The scope inside `outer` that the children of `ix` and of its parts share.
    fn own_scope(&mut self, ix: Ix, outer: &Scope) -> Scope {
        let state = self.part_state_mut(ix);
        if let Some(known) = state.scopes.iter().find(|scope| scope.0.outer.as_ref() == Some(outer)) {
            return known.clone();
        }
        let scope = Scope::row(outer, &state.names);
        state.scopes.push(scope.clone());
        scope
    }

    /// Whether `ix` lies inside a widget that was built from `content`.
    fn is_inside_content(&self, ix: Ix, content: &Rc<PartContent>) -> bool {
        let built_above = self.tree.lineage(ix).filter_map(|at| self.part_state(at)).flat_map(|state| &state.built);
        let mut widgets = built_above.filter(|(built, _)| Rc::ptr_eq(built, content)).flat_map(|(_, widgets)| widgets);
        widgets.any(|widget| self.is_within(self.tree.id(ix), *widget))
    }
}
