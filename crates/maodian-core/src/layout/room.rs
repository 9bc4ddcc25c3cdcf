//! The widgets that want to know when the room around them changes, such as windows that stay within reach.

use maodian_value::WidgetId;

use crate::tree::{Deferred, Flags, Ix, Tree};

#[derive(Default)]
pub(crate) struct RoomWatchers(Vec<WidgetId>);

fn shown(tree: &Tree, widget: WidgetId) -> Option<Ix> {
    tree.index(widget).filter(|ix| tree[*ix].is(Flags::SHOWN))
}

impl RoomWatchers {
    pub(crate) fn add(&mut self, tree: &Tree, widget: WidgetId) {
        self.0.retain(|other| *other != widget && shown(tree, *other).is_some());
        self.0.push(widget);
    }

    /// Tells the children of `parent`, or with `None` all of them.
    #[inline(never)]
    pub(crate) fn tell(&self, tree: &mut Tree, parent: Option<Ix>) {
        for widget in &self.0 {
            if let Some(ix) = shown(tree, *widget)
                && parent.is_none_or(|parent| tree.held_for(tree[ix].parent) == parent)
            {
                tree.defer(ix, Deferred::LaidOut);
            }
        }
    }
}
