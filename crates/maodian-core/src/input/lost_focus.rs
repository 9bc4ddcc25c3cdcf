//! Where the focus was when its widget was disabled, hidden or removed, so that keys and the gamepad go on from there.

use maodian_value::{Rect, WidgetId};
use rustc_hash::FxHashSet;

use crate::Ui;
use crate::props::FOCUSABLE;
use crate::tree::{Flags, Ix, NONE, ROOT, ScopeKind};

pub(super) struct FocusPlace {
    pub widget: WidgetId,
    /// Each ancestor, innermost first, with the widget's rectangle in that ancestor's pixels.
    ancestors: Vec<(WidgetId, Rect)>,
    /// The panel, list or window that the widget was an item of. Once that is gone, navigation can't resume there.
    group: WidgetId,
    /// What came after it in the tree.
    next: Option<WidgetId>,
    tab_index: i64,
    edits_text: bool,
    /// It was still shown, so it gets the focus back when it is enabled.
    was_disabled: bool,
}

impl Ui {
    /// `leaving` is the widget, or an ancestor that leaves the tree with it.
    pub(super) fn focus_place(&self, ix: Ix, leaving: Ix) -> FocusPlace {
        let own = Rect::of_size(self.tree[ix].rect.size);
        let rect_in = |ancestor| (self.tree.id(ancestor), self.tree.transform_within(ix, ancestor).bounds(own));
        let is_item = |at: &Ix| {
            let node = &self.tree[*at];
            let is_flowed =
                node.parent != NONE && self.tree[node.parent].is(Flags::FLOWS) && !self.solver.is_anchored(*at);
            is_flowed || node.is(Flags::PART) || node.scope.0.kind == ScopeKind::Row
        };
        let group = self.tree.lineage(self.tree.owner(ix)).skip(1).find(|at| !is_item(at)).unwrap_or(ROOT);
        let next = self.tree.following(leaving, ROOT, false);
        FocusPlace {
            widget: self.tree.id(ix),
            ancestors: self.tree.lineage(ix).skip(1).map(rect_in).collect(),
            group: self.tree.id(group),
            next: (next != NONE).then(|| self.tree.id(next)),
            tab_index: self.tab_index(ix).max(0),
            edits_text: self.types[self.tree[ix].ty].edits_text,
            was_disabled: self.tree[ix].is(Flags::SHOWN) && !self.leaves(ix),
        }
    }

    /// An attached subtree is about to leave its parent, after which the place of a focus in it can't be worked out.
    #[inline]
    pub(crate) fn note_focus_place_in(&mut self, root: Ix) {
        if let Some(focus) = self.focused_ix().filter(|focus| self.tree.is_within(*focus, root)) {
            self.input.leaving_focus = Some(self.focus_place(focus, root));
        }
    }

    /// Called when the focused widget no longer takes input. Clears the focus, and remembers where it was.
    pub(super) fn lose_focus(&mut self, ix: Ix) {
        let place = if self.tree[ix].is(Flags::ATTACHED) {
            Some(self.focus_place(ix, ix))
        } else {
            self.input.leaving_focus.take().map(|place| FocusPlace { was_disabled: false, ..place })
        };
        self.move_focus(None);
        self.input.lost_focus = place;
    }

    /// The place that Tab and the gamepad resume from.
    pub(super) fn lost_item(&self) -> Option<&FocusPlace> {
        self.input.lost_focus.as_ref().filter(|place| self.is_shown(place.group) && !self.is_leaving(place.group))
    }

    /// As [`lost_item`](Self::lost_item), if the keys stay with the UI. After a text field or a click, they are the
    /// game's again.
    pub(super) fn lost_item_with_keys(&self) -> Option<&FocusPlace> {
        self.lost_item().filter(|place| !place.edits_text && !self.input.has_pressed)
    }

    /// Gives the focus back to a widget that lost it by being disabled, unless the player has moved on since.
    #[inline]
    pub(crate) fn regain_focus(&mut self) {
        let place = self.lost_item_with_keys().filter(|place| place.was_disabled);
        let ix = place.and_then(|place| self.tree.index(place.widget));
        if let Some(ix) = ix.filter(|ix| self.takes_input(*ix) && self.tree[*ix].get(FOCUSABLE))
            && !self.is_behind_modal(self.tree.id(ix))
        {
            self.move_focus(Some(ix));
        }
    }

    /// The lost widget's ancestors that are still shown, innermost first.
    pub(super) fn ancestors_of_lost_focus(&self) -> impl Iterator<Item = Ix> + '_ {
        let ancestors = self.input.lost_focus.iter().flat_map(|place| &place.ancestors);
        ancestors.filter_map(|(ancestor, _)| self.tree.index(*ancestor)).filter(|ix| self.tree[*ix].is(Flags::SHOWN))
    }

    /// Where the lost widget is or would be drawn now, in logical units.
    pub(super) fn rect_of_lost_focus(&mut self) -> Option<Rect> {
        let place = self.input.lost_focus.as_ref()?;
        if self.is_shown(place.widget) {
            return self.drawn_rect(place.widget);
        }
        let (ancestor, rect) = place.ancestors.iter().find(|(ancestor, _)| self.is_shown(*ancestor))?;
        Some(self.to_logical(self.tree.drawn_transform(self.tree.index(*ancestor)?).bounds(*rect)))
    }

    /// How many of `stops`, which are in tab order, come before the lost item.
    pub(super) fn stops_before_lost_item(&self, stops: &[Ix]) -> Option<usize> {
        let place = self.lost_item()?;
        let next = match place.next {
            Some(next) => self.tree.index(next).filter(|next| self.tree[*next].is(Flags::ATTACHED))?,
            None => NONE,
        };
        let earlier: FxHashSet<Ix> = self.tree.subtree(ROOT).take_while(|ix| *ix != next).collect();
        Some(stops.partition_point(|stop| {
            let tab_index = self.tab_index(*stop).max(0);
            tab_index < place.tab_index || tab_index == place.tab_index && earlier.contains(stop)
        }))
    }
}
