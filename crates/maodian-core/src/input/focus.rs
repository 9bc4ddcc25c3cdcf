//! The focus, and the modal widgets that trap it.

use maodian_value::{Rect, WidgetId};

use super::lost_focus::FocusPlace;
use crate::props::FOCUSABLE;
use crate::tree::States;
use crate::tree::{Flags, Ix, ROOT};
use crate::{Event, Input, Ui};

pub(super) struct Modal {
    widget: WidgetId,
    /// Where the focus was before it was shown.
    restores: Option<FocusPlace>,
}

impl Ui {
    /// The widget that gets the keys.
    pub fn focused(&self) -> Option<WidgetId> {
        Some(self.tree.id(self.tree.owner(self.tree.index(self.input.focus?)?)))
    }

    /// Gives a widget the focus; one that isn't `focusable` passes it to its first part or descendant that is.
    /// Returns `false`, and changes nothing, if it is hidden, disabled or behind a modal widget.
    pub fn focus(&mut self, widget: WidgetId) -> bool {
        let Some(ix) = self.tree.index(widget) else { return false };
        let ix = self.focusables(ix).next().unwrap_or(ix);
        if !self.may_take_focus(ix)
            || !self.can_hold_focus(ix)
            || self.top_modal().is_some_and(|modal| !self.is_reachable(ix, modal))
        {
            return false;
        }
        self.move_focus(Some(ix));
        self.input.has_pressed = false;
        self.reveal(self.tree.id(ix), None);
        self.deliver_notices();
        true
    }

    /// Takes the focus from whichever widget has it.
    pub fn clear_focus(&mut self) {
        self.move_focus(None);
        self.input.lost_focus = None;
        self.deliver_notices();
    }

    /// Scrolls a widget, or a rectangle measured from its corner, into view.
    pub fn reveal(&mut self, widget: WidgetId, part: Option<Rect>) {
        for ancestor in self.path_from(widget).into_iter().skip(1) {
            let Some(rect) = self.rect_to_reveal(widget, part, ancestor) else { return };
            self.offer_to(ancestor, &Input::Reveal(rect));
        }
    }

    /// A widget's rectangle, or a part of it, from an ancestor's corner. The only transform that counts is the zoom of
    /// the views on the way, since a widget that is animated comes to rest where it is laid out.
    fn rect_to_reveal(&mut self, widget: WidgetId, part: Option<Rect>, ancestor: WidgetId) -> Option<Rect> {
        let size = self.local_rect(widget)?.size;
        let ancestor = self.tree.index(ancestor)?;
        let mut rect = part.unwrap_or(Rect::of_size(size)).scaled(self.scale());
        for ix in self.tree.lineage(self.tree.index(widget)?).take_while(|ix| *ix != ancestor) {
            let node = &self.tree[ix];
            let is_zoomed = node.flags.contains(Flags::CONTENT | Flags::ROTATED_OR_SCALED);
            rect = if is_zoomed { self.tree.local_transform(ix).bounds(rect) } else { rect.offset(node.rect.origin) };
        }
        Some(self.to_logical(rect))
    }

    /// What keys can reach in a subtree, in tree order.
    pub(super) fn focusables(&self, root: Ix) -> impl Iterator<Item = Ix> + '_ {
        self.tree.subtree(root).filter(|ix| self.can_hold_focus(*ix) && self.tree[*ix].get(FOCUSABLE))
    }

    /// Whether keys can reach a widget, or any of its descendants and parts.
    pub fn has_focusable(&self, widget: WidgetId) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.focusables(ix).next().is_some())
    }

    /// Whether a modal widget keeps the player from it.
    pub fn is_behind_modal(&mut self, widget: WidgetId) -> bool {
        self.top_modal().zip(self.tree.index(widget)).is_some_and(|(modal, ix)| !self.is_reachable(ix, modal))
    }

    /// Lets pointers and the focus through a modal widget to one widget behind it, as a tutorial does, or to none.
    /// When that is hidden or removed, the opening closes and the modal widget hears [`laid_out`](crate::Widget::laid_out).
    pub fn set_modal_opening(&mut self, modal: WidgetId, opening: Option<WidgetId>) {
        if self.input.openings.iter().find(|[other, _]| *other == modal).map(|[_, now]| *now) == opening {
            return;
        }
        self.input.openings.retain(|[other, _]| *other != modal && self.tree.index(*other).is_some());
        if let Some(opening) = opening {
            self.input.openings.push([modal, opening]);
        }
        self.hits.hover_stale = true;
        self.input.modal_is_new = true;
        self.input.modal_covers_more = true;
        let top = self.top_modal();
        let focus = self.input.focus.and_then(|focus| self.tree.index(focus));
        if top.zip(focus).is_some_and(|(top, focus)| !self.is_reachable(focus, top)) {
            self.clear_focus();
        }
    }

    /// Closes the openings that are hidden or gone.
    #[inline]
    pub(crate) fn check_openings(&mut self) {
        while let Some(at) = self.input.openings.iter().position(|[_, opening]| !self.is_shown(*opening)) {
            let [modal, _] = self.input.openings.swap_remove(at);
            self.request_laid_out(modal);
        }
    }

    pub(super) fn opening_of(&self, modal: Ix) -> Option<Ix> {
        self.tree.index(self.input.openings.iter().find(|[other, _]| *other == self.tree.id(modal))?[1])
    }

    fn can_hold_focus(&self, ix: Ix) -> bool {
        ix != ROOT && self.takes_input(ix)
    }

    pub(super) fn move_focus(&mut self, to: Option<Ix>) {
        if to.is_some() {
            self.note_widget_in_use(to);
        }
        let to = to.map(|ix| self.tree.id(ix));
        let from = std::mem::replace(&mut self.input.focus, to);
        if from != to {
            if let Some(from) = from {
                self.finish_preedit_soon(from);
            }
            self.input.text_request = None;
            self.input.lost_focus = None;
            for (widget, name) in [(from, "blur"), (to, "focus")] {
                if let Some(widget) = widget {
                    self.show_focus(widget, name == "focus");
                    self.queue_event(Event::new(name, widget).without_bubbling());
                }
            }
        }
    }

    fn show_focus(&mut self, widget: WidgetId, has_focus: bool) {
        let Some(ix) = self.tree.index(widget) else { return };
        for ix in [ix, self.tree.owner(ix)] {
            self.set_states(ix, States::FOCUSED, has_focus);
            self.set_states(ix, States::FOCUS_VISIBLE, has_focus && self.input.is_navigating);
        }
    }

    pub(super) fn set_navigating(&mut self, is_navigating: bool) {
        self.input.is_navigating = is_navigating;
        self.input.has_pointed = false;
        self.input.has_pressed = !is_navigating;
        if let Some(widget) = self.input.focus {
            self.show_focus(widget, true);
        }
    }

    /// A press focuses a text field. Elsewhere it clears the focus, unless it is on the focused widget itself.
    /// `target` is `pressed`, unless that is disabled.
    pub(super) fn focus_on_press(&mut self, target: Option<WidgetId>, pressed: Option<WidgetId>) {
        let target = target.and_then(|widget| self.tree.index(widget));
        self.note_widget_in_use(target);
        let field = target.and_then(|ix| self.tree.lineage(ix).find(|ix| self.types[self.tree[*ix].ty].edits_text));
        let is_on_focus =
            pressed.zip(self.focused()).is_some_and(|(pressed, focused)| self.is_within(pressed, focused));
        if field.is_some() || !is_on_focus {
            self.move_focus(field);
        }
    }

    pub(crate) fn set_modal(&mut self, ix: Ix, is_modal: bool) {
        let widget = self.tree.id(ix);
        match (self.input.modals.iter().position(|modal| modal.widget == widget), is_modal) {
            (None, true) => {
                let restores = self.take_focus_for_modal(ix);
                self.input.modals.push(Modal { widget, restores });
                self.input.modal_is_new = true;
                self.input.modal_covers_more = true;
            }
            (Some(at), false) => {
                let restores = self.input.modals.remove(at).restores;
                self.input.modal_is_new = true;
                if let Some(next) = self.input.modals.get_mut(at) {
                    // The modal widget that this one opened will restore the focus instead.
                    next.restores = restores.or(next.restores.take());
                } else if let Some(place) = restores {
                    self.give_focus_back(place, ix);
                }
            }
            _ => {}
        }
    }

    /// Takes the focus from what is outside a modal widget, and returns where it was.
    fn take_focus_for_modal(&mut self, modal: Ix) -> Option<FocusPlace> {
        let Some(focus) = self.focused_ix() else {
            let goes_on = self.lost_item_with_keys().is_some();
            return self.input.lost_focus.take().filter(|_| goes_on);
        };
        if self.tree.is_within(focus, modal) {
            return None;
        }
        self.lose_focus(focus);
        self.input.lost_focus.take()
    }

    fn give_focus_back(&mut self, place: FocusPlace, closed_modal: Ix) {
        if let Some(ix) = self.tree.index(place.widget).filter(|ix| self.can_hold_focus(*ix)) {
            self.move_focus(Some(ix));
        } else if self.focused_ix().is_none_or(|focus| self.tree.is_within(focus, closed_modal)) {
            self.move_focus(None);
            self.input.lost_focus = Some(place);
        }
    }

    /// The shown modal widget that is drawn last.
    #[inline]
    pub(super) fn top_modal(&mut self) -> Option<Ix> {
        if self.input.modals.is_empty() {
            return None;
        }
        let mut modals: Vec<Ix> = self.input.modals.iter().filter_map(|modal| self.tree.index(modal.widget)).collect();
        self.tree.sort_by_drawing(&mut modals);
        modals.last().copied()
    }

    /// Whether a widget is inside a modal one or in front of it.
    pub(super) fn is_reachable(&mut self, ix: Ix, modal: Ix) -> bool {
        self.tree.is_within(ix, modal)
            || self.opening_of(modal).is_some_and(|opening| self.tree.is_within(ix, opening))
            || {
                let mut pair = [ix, modal];
                self.tree.sort_by_drawing(&mut pair);
                pair[1] == ix
            }
    }
}
