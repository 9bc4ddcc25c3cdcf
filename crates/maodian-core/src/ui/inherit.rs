//! What flows down the tree: being attached, shown and enabled, and the inherited properties.

use std::rc::Rc;

use crate::Ui;
use crate::props::{COLOR, ENABLED, PAGES, VISIBLE};
use crate::tree::{Flags, Inherited, Ix, NONE, Node, ROOT, States};

impl Ui {
    /// Brings a widget in line with its parent, and its descendants as far as anything changes.
    pub(crate) fn refresh_inherited(&mut self, root: Ix) {
        let mut at = root;
        while at != NONE {
            let changed = self.inherit(at, at == root);
            at = self.tree.following(at, root, changed);
        }
    }

    /// Shares an equal set of values where one is at hand, so that comparing them is comparing pointers.
    fn inherited_values(&self, node: &Node, above: &Rc<Inherited>) -> Rc<Inherited> {
        let Some(own) = Inherited::of(node, above, || self.data.messages.is_right_to_left()) else {
            return above.clone();
        };
        let known = [above, &node.inherited, &self.last_inherited].into_iter().find(|known| ***known == own);
        known.cloned().unwrap_or_else(|| Rc::new(own))
    }

    /// Whether a widget's own properties hide it, whatever its ancestors are.
    #[inline]
    fn should_hide(&self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        let above = || if node.parent == NONE { &self.defaults } else { &self.tree[node.parent].inherited };
        let pages = node.get(PAGES);
        let off_page = !pages.is_empty() && !pages.split(' ').any(|page| page == above().page);
        off_page || node.is(Flags::LOST) || !node.get(VISIBLE)
    }

    /// Updates one widget from its parent. Returns whether its children have to be updated too.
    fn inherit(&mut self, ix: Ix, is_first: bool) -> bool {
        let hidden = self.is_hidden_after_exit(ix, self.should_hide(ix));
        let node = &self.tree[ix];
        let (above, above_flags, above_states) = match node.parent {
            NONE if ix == ROOT => (&self.defaults, Flags::ATTACHED | Flags::SHOWN, States::empty()),
            NONE => (&self.defaults, Flags::empty(), States::empty()),
            parent => (&self.tree[parent].inherited, self.tree[parent].flags, self.tree[parent].states),
        };
        let disabled = above_states.contains(States::DISABLED) || !node.get(ENABLED);
        let values = self.inherited_values(node, above);
        if !Rc::ptr_eq(&values, above) {
            self.last_inherited = values.clone();
        }

        let node = &mut self.tree[ix];
        let before = node.flags;
        node.flags.set(Flags::HIDDEN, hidden);
        node.flags.set(Flags::ATTACHED, above_flags.contains(Flags::ATTACHED));
        node.flags.set(Flags::SHOWN, above_flags.contains(Flags::SHOWN) && !hidden);
        let flipped = before ^ node.flags;
        let toggled = node.states.contains(States::DISABLED) != disabled;
        let old = (!Rc::ptr_eq(&node.inherited, &values)).then(|| std::mem::replace(&mut node.inherited, values));

        if flipped.contains(Flags::ATTACHED) {
            self.attachment_changed(ix);
        }
        if flipped.contains(Flags::HIDDEN) && self.tree[ix].parent != NONE {
            let parent = self.tree[ix].parent;
            self.layout_ctx().membership_changed(parent, ix);
        }
        if flipped.contains(Flags::SHOWN) {
            self.showing_changed(ix, !is_first && !flipped.contains(Flags::HIDDEN));
        }
        if toggled {
            self.set_states(ix, States::DISABLED, disabled);
            self.hits.hover_stale = true;
            self.end_input_if_inactive(ix);
            if self.types[self.tree[ix].ty].heard.contains(&ENABLED.key()) {
                self.notify(ix, crate::widget::Notice::Changed(ENABLED.key()));
            }
        }
        if let Some(old) = &old {
            self.inherited_changed(ix, old);
        }
        old.is_some() || toggled || flipped.intersects(Flags::ATTACHED | Flags::SHOWN)
    }

    fn attachment_changed(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::ATTACHED) {
            self.register_id(ix);
            self.recall_soon(ix);
            self.tree[ix].flags |= Flags::ARRANGE | Flags::SOLVE;
            self.layout_ctx().notify_layout(ix);
        } else {
            self.unregister_id(ix);
        }
        self.solver.links.place_in_tree_changed(&mut self.tree, ix);
    }

    fn showing_changed(&mut self, ix: Ix, follows_parent: bool) {
        self.tree[ix].flags -= Flags::DRAWN | Flags::HELD | Flags::REVEALED;
        if self.tree[ix].is(Flags::SHOWN) {
            self.scene.show_mesh(&mut self.tree, ix, follows_parent);
        } else {
            self.scene.hide_mesh(&mut self.tree, ix);
            self.end_input_if_inactive(ix);
        }
        self.read_stacking(ix);
        self.showing_animates(ix);
        self.announce_showing(ix, self.tree[ix].is(Flags::SHOWN));
        self.hits.touch_bounds(&mut self.tree, ix);
        if self.types[self.tree[ix].ty].hears_showing {
            self.notify(ix, crate::widget::Notice::Changed(VISIBLE.key()));
        }
    }

    fn inherited_changed(&mut self, ix: Ix, old: &Inherited) {
        let new = self.tree[ix].inherited.clone();
        let has_turned = old.text_direction != new.text_direction;
        if has_turned {
            self.rerun_text_bindings(ix);
        }
        if has_turned || old.font != new.font || old.font_size != new.font_size || old.word_break != new.word_break {
            self.text_changed(ix);
        } else if (old.color, old.grey, old.filter, old.mirrored) != (new.color, new.grey, new.filter, new.mirrored) {
            self.scene.repaint_node(&mut self.tree, ix);
        }
        if old.color != new.color && self.types[self.tree[ix].ty].heard.contains(&COLOR.key()) {
            self.notify(ix, crate::widget::Notice::Changed(COLOR.key()));
        }
        if old.snap != new.snap || old.mirrored != new.mirrored {
            self.layout_ctx().request_solve(ix);
            self.layout_ctx().request_arrange(ix);
            self.layout_ctx().notify_layout(ix);
            self.scene.repaint_node(&mut self.tree, ix);
            self.effects_changed(ix);
        }
        if old.mirrored && !new.mirrored {
            // A child with a direction of its own inherits no change, but its place is no longer mirrored.
            let mut child = self.tree[ix].first;
            while child != NONE {
                self.tree[child].flags |= Flags::SOLVE;
                child = self.tree[child].next;
            }
        }
        if old.page != new.page {
            self.restyle(ix);
        }
    }

    pub(crate) fn text_changed(&mut self, ix: Ix) {
        self.tree[ix].flags |= Flags::TEXT_CHANGED;
        self.layout_ctx().invalidate_measure(ix);
        self.scene.repaint_node(&mut self.tree, ix);
        self.layout_ctx().notify_layout(ix);
    }
}
