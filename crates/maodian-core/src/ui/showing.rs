//! The events `show` and `hide`.

use maodian_value::WidgetId;

use crate::tree::{Flags, Ix};
use crate::{Event, Ui};

/// What a widget's handlers have last been told.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Told {
    #[default]
    Shown,
    /// It is shown, but its layout's scripts have yet to run and define what its handlers call.
    NothingYet,
    Hidden,
}

impl Ui {
    /// Queues `show` or `hide` for a widget that has a use for it. Runs no widget's or script's code.
    #[inline]
    pub(crate) fn announce_showing(&mut self, ix: Ix, is_shown: bool) {
        if self.attachments[ix].is_some()
            && let Some(event) = self.showing_event(ix, is_shown)
        {
            self.queue_event(event);
        }
    }

    /// The event to send now, if any. Each widget hears `hide` only once until it is shown again.
    fn showing_event(&mut self, ix: Ix, is_shown: bool) -> Option<Event> {
        let name = if is_shown { "show" } else { "hide" };
        let is_heard = self.listens_for(ix, name) || is_shown && self.has_timeline_for(ix, name);
        let is_loading = self.tree[ix].scope.is_loading();
        let told = match is_shown {
            true if is_heard && is_loading => Told::NothingYet,
            true => Told::Shown,
            false => Told::Hidden,
        };
        let before = std::mem::replace(&mut self.attachments.get_mut(ix)?.told, told);
        let widget = self.tree.id(ix);
        if told == Told::NothingYet && before != told {
            self.events.awaiting_show.push(widget);
        }
        let is_news = is_shown || before == Told::Shown;
        (is_heard && is_news && !is_loading).then(|| Event::new(name, widget).without_bubbling())
    }

    /// Queues `show` for the widgets of the layouts that have finished loading.
    pub(crate) fn announce_loaded(&mut self) {
        for widget in std::mem::take(&mut self.events.awaiting_show) {
            let Some(ix) = self.tree.index(widget) else { continue };
            if self.tree[ix].scope.is_loading() {
                self.events.awaiting_show.push(widget);
            } else if self.attachments.get(ix).is_some_and(|attached| attached.told == Told::NothingYet) {
                self.announce_showing(ix, true);
            }
        }
        self.deliver_notices();
    }

    /// Runs the `hide` handlers of a subtree that is about to be removed, while they can still use it.
    #[inline]
    pub(crate) fn announce_removal(&mut self, widget: WidgetId) {
        if !self.events.has_hide_handlers.get() || self.is_busy() || self.library.is_building() {
            return;
        }
        let Some(root) = self.tree.index(widget) else { return };
        let listeners: Vec<WidgetId> =
            self.shown_subtree(root).filter(|ix| self.listens_for(*ix, "hide")).map(|ix| self.tree.id(ix)).collect();
        // A `hide` that is still queued would come too late.
        let is_overdue = |event: &Event| event.name == "hide" && self.is_within(event.source, widget);
        let overdue: Vec<Event> = self.events.queue.iter().filter(|event| is_overdue(event)).cloned().collect();
        self.events.queue.retain(|event| event.name != "hide" || overdue.iter().all(|it| it.source != event.source));
        for mut event in overdue {
            self.dispatch(&mut event);
        }
        for listener in listeners {
            if let Some(mut event) = self.tree.index(listener).and_then(|ix| self.showing_event(ix, false)) {
                self.input.describe(&mut event, self.tree.scale);
                self.dispatch(&mut event);
            }
        }
    }

    /// The widgets of a subtree that are shown.
    pub(crate) fn shown_subtree(&self, root: Ix) -> impl Iterator<Item = Ix> + '_ {
        let is_shown = |ix: Ix| self.tree[ix].is(Flags::SHOWN);
        self.tree.pruned_subtree(root, is_shown).filter(move |ix| is_shown(*ix))
    }
}
