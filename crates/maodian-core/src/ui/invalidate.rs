//! Invalidates only what a property's change affects.

use crate::Ui;
use crate::property::{Affects, PropertyInfo, PropertyKey};
use crate::props::{
    BORDER, CLIP, HIT, LAYER, MODAL, OPACITY, POPUP, POS, RADIUS, REMEMBER, SCALE, SIDE, STYLE, TRANSLATE, Z,
};
use crate::tree::{Flags, Ix, NONE};
use crate::widget::Notice;

impl Ui {
    pub(crate) fn key_changed(&mut self, ix: Ix, key: PropertyKey) {
        if let Some(info) = self.info_of(ix, key) {
            self.property_changed(ix, &info);
        }
    }

    /// Runs no widget's or script's code, so it is safe in the middle of a walk.
    #[inline]
    pub(crate) fn property_changed(&mut self, ix: Ix, info: &PropertyInfo) {
        match info.key {
            key if key == POS => {
                self.scene.note_animation(&mut self.tree, ix);
                self.layout_ctx().position_changed(ix);
            }
            key if key == TRANSLATE => self.translation_changed(ix),
            key if key == OPACITY => self.opacity_changed(ix),
            _ => self.mark_affected(ix, info),
        }
    }

    fn translation_changed(&mut self, ix: Ix) {
        self.notify_if_heard(ix, TRANSLATE.key());
        self.scene.note_animation(&mut self.tree, ix);
        self.tree.read_translation(ix);
        self.scene.mesh_moved(&mut self.tree, ix);
        self.hits.touch_bounds(&mut self.tree, ix);
        self.solver.links.wake_watchers(&self.tree, ix);
    }

    fn opacity_changed(&mut self, ix: Ix) {
        self.notify_if_heard(ix, OPACITY.key());
        self.scene.note_animation(&mut self.tree, ix);
        let node = &self.tree[ix];
        if node.is(Flags::FADED) == (node.get(OPACITY) < 1.0) {
            self.tree.read_opacity(ix);
        } else {
            self.effects_changed(ix);
        }
        self.scene.mesh_faded(&mut self.tree, ix);
    }

    #[inline]
    fn notify_if_heard(&mut self, ix: Ix, key: PropertyKey) {
        if self.types[self.tree[ix].ty].heard.contains(&key) {
            self.notify(ix, Notice::Changed(key));
        }
    }

    #[inline]
    fn mark_affected(&mut self, ix: Ix, info: &PropertyInfo) {
        let affects = info.affects;
        if affects.contains(Affects::TEXT) {
            self.tree[ix].flags = (self.tree[ix].flags | Flags::TEXT_CHANGED) - Flags::DRAWN;
        }
        if affects.intersects(Affects::MEASURE | Affects::TEXT) {
            let mut layout = self.layout_ctx();
            layout.invalidate_measure(ix);
            layout.notify_layout(ix);
        }
        if affects.intersects(Affects::PAINT | Affects::TEXT) {
            self.scene.repaint_for(&mut self.tree, ix, info.key);
        }
        if affects.contains(Affects::NOTIFY) {
            self.notify(ix, Notice::Changed(info.key));
        }
        if affects.contains(Affects::HIT) {
            self.hits.hover_stale = true;
        }
        let local = Affects::PAINT | Affects::MEASURE | Affects::TEXT | Affects::NOTIFY | Affects::HIT;
        if !local.contains(affects) || info.key == RADIUS || info.key == BORDER {
            self.structure_changed(ix, info);
        }
    }

    fn structure_changed(&mut self, ix: Ix, info: &PropertyInfo) {
        let key = info.key;
        let affects = info.affects;
        self.notify_if_heard(ix, key);
        if affects.contains(Affects::PLACE) {
            self.layout_ctx().placement_changed(ix);
            self.hide_or_show_followers();
        }
        if affects.contains(Affects::ARRANGE) {
            self.layout_ctx().container_changed(ix);
        }
        if affects.contains(Affects::GROUP) {
            self.grouping_changed(ix);
        }
        let flags = self.tree[ix].flags;
        if key == CLIP || key == RADIUS && flags.contains(Flags::CLIPS) {
            self.effects_changed(ix);
            self.scene.repaint_subtree(&mut self.tree, ix);
        } else if affects.contains(Affects::EFFECT) || key == SIDE && flags.contains(Flags::ROTATED_OR_SCALED) {
            self.scene.note_animation(&mut self.tree, ix);
            self.effects_changed(ix);
            if key == SCALE {
                self.paint_ctx().scale_changed(ix);
            }
        }
        if key == Z {
            self.reorder_siblings(ix);
        } else if key == LAYER || key == POPUP {
            self.paint_ctx().unsequence(ix);
            self.read_stacking(ix);
            self.reorder_siblings(ix);
            self.hits.touch_bounds(&mut self.tree, ix);
        } else if key == MODAL {
            self.read_stacking(ix);
        }
        if affects.contains(Affects::INHERIT) {
            self.refresh_inherited(ix);
        }
        if key == STYLE {
            self.choose_styles(ix);
        } else if key == REMEMBER {
            self.recall_soon(ix);
        } else if key == HIT {
            // A part that takes no input shows its owner's states.
            self.restyle(ix);
        } else if affects.contains(Affects::STYLE) {
            self.checked_changed(ix);
        }
    }

    /// A widget's transform, opacity or clip has changed.
    pub(super) fn effects_changed(&mut self, ix: Ix) {
        self.paint_ctx().effects_changed(ix);
        self.solver.links.wake_watchers(&self.tree, ix);
    }

    /// Keeps the lists of shown popups and modals in step with a widget.
    pub(crate) fn read_stacking(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        let popup = node.get(POPUP);
        let modal = node.get(MODAL) && node.scope.add_on().is_none();
        let before = node.flags;
        let shown = before.contains(Flags::SHOWN);
        if !(popup || modal || before.intersects(Flags::POPUP | Flags::MODAL)) {
            return;
        }
        self.tree[ix].flags.set(Flags::POPUP, popup);
        self.tree[ix].flags.set(Flags::MODAL, modal);
        self.tree.popups.retain(|other| *other != ix);
        if popup && shown {
            self.tree.popups.push(ix);
        }
        self.scene.draws_stale = true;
        self.hits.hover_stale = true;
        self.set_modal(ix, modal && shown && !self.leaves(ix));
    }

    fn reorder_siblings(&mut self, ix: Ix) {
        let parent = self.tree[ix].parent;
        if parent != NONE {
            self.tree[parent].flags |= Flags::SORTED;
            self.tree.forget_order(parent);
            self.scene.resequence_around(&self.tree, ix);
            self.scene.draws_stale = true;
            self.hits.hover_stale = true;
        }
    }
}
