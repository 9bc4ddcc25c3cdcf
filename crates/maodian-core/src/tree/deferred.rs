//! Calls to widgets that wait for the next layout, so that many causes give one call.

use maodian_value::WidgetId;

use super::{Flags, Ix, Tree};

/// What a widget is waiting to be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deferred {
    ChildrenChanged,
    LaidOut,
}

impl Deferred {
    /// The flag that the widget has until it is told.
    pub(crate) fn flag(self) -> Flags {
        match self {
            Self::ChildrenChanged => Flags::CHILDREN_NOTICE,
            Self::LaidOut => Flags::LAYOUT_NOTICE,
        }
    }
}

impl Tree {
    pub(crate) fn defer(&mut self, ix: Ix, call: Deferred) {
        if !self[ix].is(call.flag()) {
            self[ix].flags |= call.flag();
            self.deferred.push((self.id(ix), call));
        }
    }

    #[inline]
    pub(crate) fn has_deferred(&self) -> bool {
        !self.deferred.is_empty()
    }

    /// Takes the widgets that wait for one kind of call, and gives each to `take`.
    pub(crate) fn take_deferred(&mut self, kind: Deferred, mut take: impl FnMut(WidgetId)) {
        let mut index = 0;
        while let Some(&(widget, call)) = self.deferred.get(index) {
            if call == kind {
                take(widget);
                self.deferred.swap_remove(index);
            } else {
                index += 1;
            }
        }
    }
}
