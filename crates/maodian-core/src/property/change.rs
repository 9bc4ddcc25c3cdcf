//! Turns a property's change into the least work.

use super::common::{CLIP, HIT, LAYER, MODAL, OPACITY, POPUP, POS, RADIUS, SIDE, STYLE, Z};
use super::{Affects, PropertyInfo, PropertyKey};
use crate::Ui;
use crate::tree::{Flags, Ix, NONE};
use crate::widget::Notice;

impl Ui {
    pub(crate) fn key_changed(&mut self, ix: Ix, key: PropertyKey) {
        if let Some(info) = self.info_of(ix, key) {
            self.property_changed(ix, info);
        }
    }

    /// Runs no widget's or script's code, so it is safe in the middle of a walk.
    #[inline]
    pub(crate) fn property_changed(&mut self, ix: Ix, info: &'static PropertyInfo) {
        if info.key == POS {
            self.note_animation(ix);
            return self.position_changed(ix);
        }
        let affects = info.affects;
        if affects.contains(Affects::TEXT) {
            self.tree[ix].flags |= Flags::TEXT_CHANGED;
        }
        if affects.intersects(Affects::MEASURE | Affects::TEXT) {
            self.invalidate_measure(ix);
            self.notify_layout(ix);
        }
        if affects.intersects(Affects::PAINT | Affects::TEXT) {
            self.repaint_node(ix);
        }
        if affects.contains(Affects::NOTIFY) {
            self.notify(ix, Notice::Changed(info.key));
        }
        if affects.contains(Affects::HIT) {
            self.input.hover_stale = true;
        }
        let local = Affects::PAINT | Affects::MEASURE | Affects::TEXT | Affects::NOTIFY | Affects::HIT;
        if !local.contains(affects) || info.key == RADIUS {
            self.structure_changed(ix, info);
        }
    }

    fn structure_changed(&mut self, ix: Ix, info: &'static PropertyInfo) {
        let (key, affects) = (info.key, info.affects);
        if self.types[self.tree[ix].ty].heard.contains(&key) {
            self.notify(ix, Notice::Changed(key));
        }
        if affects.contains(Affects::PLACE) {
            self.placement_changed(ix);
        }
        if affects.contains(Affects::ARRANGE) {
            self.container_changed(ix);
        }
        let flags = self.tree[ix].flags;
        if key == CLIP || key == RADIUS && flags.contains(Flags::CLIPS) {
            self.effects_changed(ix);
            self.repaint_subtree(ix);
        } else if affects.contains(Affects::EFFECT) || key == SIDE && flags.contains(Flags::WARPED) {
            self.note_animation(ix);
            self.effects_changed(ix);
            if key == OPACITY {
                self.redraw_subtree(ix);
            }
        }
        if key == Z {
            self.reorder_siblings(ix);
        } else if key == LAYER || key == POPUP {
            self.unsequence(ix);
            self.read_stacking(ix);
            self.reorder_siblings(ix);
            self.touch_bounds(ix);
        } else if key == MODAL {
            self.read_stacking(ix);
        }
        if affects.contains(Affects::INHERIT) {
            self.refresh_inherited(ix);
        }
        if key == STYLE {
            self.choose_styles(ix);
        } else if key == HIT {
            // A part that takes no input shows its owner's states.
            self.restyle(ix);
        } else if affects.contains(Affects::STYLE) {
            self.checked_changed(ix);
        }
    }

    /// Keeps the lists of shown popups and modals in step with a widget.
    pub(crate) fn read_stacking(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        let (popup, modal) = (node.get_or(POPUP, false), node.get_or(MODAL, false));
        let before = node.flags;
        let shown = before.contains(Flags::SHOWN);
        if !(popup || modal || before.intersects(Flags::POPUP | Flags::MODAL)) {
            return;
        }
        self.tree[ix].flags.set(Flags::POPUP, popup);
        self.tree[ix].flags.set(Flags::MODAL, modal);
        self.tree.popups.retain(|other| *other != ix);
        self.tree.popups.extend((popup && shown).then_some(ix));
        self.scene.draws_stale = true;
        self.input.hover_stale = true;
        self.set_modal(ix, modal && shown);
    }

    fn reorder_siblings(&mut self, ix: Ix) {
        let parent = self.tree[ix].parent;
        if parent != NONE {
            self.tree[parent].flags |= Flags::SORTED;
            self.tree.forget_order(parent);
            self.resequence_around(ix);
            self.scene.draws_stale = true;
            self.input.hover_stale = true;
        }
    }
}
