//! Name plates: many siblings that follow things in the world, the nearest in front.

use maodian_value::{Value, Vec2, WidgetId};
use smallvec::SmallVec;

use crate::Ui;
use crate::props::Z;
use crate::tree::{Ix, NONE};

impl Ui {
    /// As [`place_many`](Self::place_many), with each widget's distance from the camera: nearer ones are drawn and
    /// hit in front of their siblings. It sets `z` to minus that depth, and reorders nothing while the order holds.
    pub fn place_by_depth(&mut self, places: impl IntoIterator<Item = (WidgetId, Vec2, f32)>) {
        let mut families = SmallVec::<[(Ix, Ix); 4]>::new();
        for (widget, position, depth) in places {
            self.place(widget, position);
            let Some(ix) = self.tree.index(widget).filter(|_| depth.is_finite()) else { continue };
            self.end_binding(ix, Z.key());
            let node = &mut self.tree[ix];
            node.mask |= Z.key().bits();
            let has_changed = node.locals.set(Z.key(), Value::Number((-depth).into()));
            if has_changed && node.parent != NONE && families.iter().all(|(parent, _)| *parent != node.parent) {
                families.push((node.parent, ix));
            }
        }
        for (parent, child) in families {
            if self.tree[child].parent == parent && !self.tree.is_order_current(parent) {
                self.property_changed(child, Z.info());
            }
        }
    }
}
