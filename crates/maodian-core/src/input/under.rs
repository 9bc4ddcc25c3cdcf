//! What a pointer is over, once modal widgets are taken into account.

use maodian_value::{Rect, Vec2, WidgetId};

use crate::Ui;
use crate::tree::{Flags, Ix};

/// What a point is over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Under {
    Nothing,
    /// The screen around a modal widget.
    Scrim,
    Widget(WidgetId),
}

impl Under {
    pub(super) fn widget(self) -> Option<WidgetId> {
        if let Self::Widget(widget) = self { Some(widget) } else { None }
    }
}

impl Ui {
    /// The widget that takes the pointer at a point of the screen, in logical units.
    pub fn widget_at(&mut self, position: Vec2) -> Option<WidgetId> {
        self.settle();
        let widget = self.under(position * self.scale()).widget()?;
        let ix = self.tree.index(widget)?;
        Some(self.tree.id(self.tree.owner(ix)))
    }

    pub(super) fn under(&mut self, point: Vec2) -> Under {
        let found = self.screen.pixels().contains(point).then(|| self.hit_ctx().widget_at(point)).flatten();
        let modal =
            self.top_modal().filter(|modal| self.opening_of(*modal).is_none_or(|ix| !self.is_drawn_at(ix, point)));
        match (found, modal) {
            (Some(ix), Some(modal)) if !self.is_reachable(ix, modal) => Under::Scrim,
            (Some(ix), _) => Under::Widget(self.tree.id(ix)),
            (None, Some(_)) => Under::Scrim,
            (None, None) => Under::Nothing,
        }
    }

    fn is_drawn_at(&self, ix: Ix, point: Vec2) -> bool {
        let point = self.tree.point_in(ix, point).filter(|_| self.tree[ix].is(Flags::SHOWN));
        point.is_some_and(|point| Rect::of_size(self.tree[ix].rect.size).contains(point))
    }
}
