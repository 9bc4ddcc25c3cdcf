//! What the mouse is over.

use maodian_value::WidgetId;

use super::Path;
use crate::props::CURSOR;
use crate::tree::States;
use crate::tree::{Flags, ROOT};
use crate::{Cursor, Event, Pointer, Ui};

impl Ui {
    /// The mouse left the window.
    pub fn pointer_leave(&mut self) {
        self.input.mouse = None;
        self.handle_input(|ui| ui.hover(None));
    }

    /// The innermost widget that the mouse is over.
    pub fn hovered(&self) -> Option<WidgetId> {
        Some(self.tree.id(self.tree.owner(self.tree.index(*self.input.hovered.first()?)?)))
    }

    /// The shape that the host should give the mouse pointer; `None` leaves it to the game.
    pub fn cursor(&self) -> Option<Cursor> {
        if let Some(cursor) = self.tools.iter().find_map(|tool| tool.cursor()) {
            return Some(cursor);
        }
        let pressed = self.press_of(Pointer::Mouse).and_then(|press| self.receiver(press));
        if let Some(drag) = self.input.drag.as_ref().filter(|drag| drag.pointer == Pointer::Mouse) {
            return Some(if drag.is_refused() { Cursor::NotAllowed } else { Cursor::Grabbing });
        }
        let ix = self.tree.index(pressed.or(self.input.hovered.first().copied())?)?;
        let enabled = self.tree.lineage(ix).filter(|ix| !self.tree[*ix].states.contains(States::DISABLED));
        Some(enabled.filter_map(|ix| self.tree[ix].get(CURSOR)).next().unwrap_or_default())
    }

    /// Also runs when the mouse is still, because widgets can move under it.
    #[inline]
    pub(crate) fn refresh_hover(&mut self) {
        if std::mem::take(&mut self.hits.hover_stale)
            && let Some(point) = self.input.mouse
        {
            let widget = self.under(point).widget();
            self.hover(widget);
        }
    }

    pub(super) fn hover(&mut self, widget: Option<WidgetId>) {
        self.hits.hover_stale = false;
        let mut path = widget.map_or_else(Path::new, |widget| self.path_from(widget));
        path.retain(|widget| widget.parts().0 != ROOT);
        if path == self.input.hovered {
            return;
        }
        let before = std::mem::replace(&mut self.input.hovered, path.clone());
        for widget in before.iter().filter(|widget| !path.contains(widget)) {
            self.set_hovered(*widget, false);
        }
        for widget in path.iter().rev().filter(|widget| !before.contains(widget)) {
            self.set_hovered(*widget, true);
        }
    }

    fn set_hovered(&mut self, widget: WidgetId, is_over: bool) {
        let Some(ix) = self.tree.index(widget) else { return };
        self.set_states(ix, States::HOVER, is_over);
        if !self.tree[ix].is(Flags::PART) {
            self.queue_event(Event::new(if is_over { "enter" } else { "leave" }, widget).without_bubbling());
        }
    }
}
