//! The `resize` event. Layout notes the widgets that have a handler for it, and they are told once it has settled.

use maodian_value::Value;

use crate::tree::{Flags, Ix, ROOT};
use crate::{Event, Ui};

impl Ui {
    /// A widget has been given a `resize` handler.
    pub(crate) fn watch_size(&mut self, ix: Ix) {
        if !self.tree[ix].is(Flags::HEARS_RESIZE) {
            self.tree[ix].flags |= Flags::HEARS_RESIZE;
            self.attachments.get_or_add(ix).announced_size = Some(self.tree[ix].rect.size / self.scale());
        }
    }

    /// The scale has changed, so a widget that keeps its size in pixels has another one in units.
    pub(super) fn note_all_resized(&mut self) {
        let watched = self.tree.subtree(ROOT).filter(|ix| self.tree[*ix].is(Flags::HEARS_RESIZE));
        self.solver.resized.extend(watched);
    }

    #[inline]
    pub(super) fn announce_resizes(&mut self) {
        for at in 0..self.solver.resized.len() {
            self.announce_resize(self.solver.resized[at]);
        }
        self.solver.resized.clear();
    }

    fn announce_resize(&mut self, ix: Ix) {
        let size = self.tree[ix].rect.size / self.scale();
        let announced = self.attachments.get_mut(ix).and_then(|attached| attached.announced_size.as_mut());
        if announced.is_some_and(|announced| std::mem::replace(announced, size) != size) {
            let event = Event::new("resize", self.tree.id(ix)).without_bubbling();
            self.queue_event(event.with("width", Value::from_f32(size.x)).with("height", Value::from_f32(size.y)));
        }
    }
}
