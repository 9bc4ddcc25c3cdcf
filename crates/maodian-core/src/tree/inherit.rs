//! What flows down the tree: being attached, shown and enabled, and the inherited properties.

use std::rc::Rc;

use maodian_data::TextDirection;
use maodian_value::{Color, Text, Value};

use super::{Flags, Ix, NONE, Node, ROOT};
use crate::props::{COLOR, DIRECTION, ENABLED, FILTER, FONT, FONT_SIZE, GREY, PAGE, PAGES, SNAP, VISIBLE, WORD_BREAK};
use crate::style::States;
use crate::{Direction, Filter, Snap, Ui, WordBreak};

/// Shared with the parent by every widget that sets none of these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inherited {
    pub snap: Snap,
    pub mirrored: bool,
    pub text_direction: TextDirection,
    pub grey: bool,
    pub filter: Filter,
    pub color: Color,
    pub font_size: f32,
    pub font: Value,
    pub word_break: WordBreak,
    pub page: Text,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            snap: Snap::Pixel,
            mirrored: false,
            text_direction: TextDirection::OfLanguage,
            grey: false,
            filter: Filter::Auto,
            color: Color::WHITE,
            font_size: 16.0,
            font: Value::Nil,
            word_break: WordBreak::Auto,
            page: Text::default(),
        }
    }
}

impl Ui {
    /// Brings a widget in line with its parent, and its descendants as far as anything changes.
    pub(crate) fn refresh_inherited(&mut self, root: Ix) {
        let mut at = root;
        while at != NONE {
            let changed = self.inherit(at);
            at = self.tree.following(at, root, changed);
        }
    }

    fn inherited_values(&self, node: &Node, above: &Rc<Inherited>) -> Rc<Inherited> {
        let keys = [
            SNAP.key(),
            DIRECTION.key(),
            GREY.key(),
            FILTER.key(),
            COLOR.key(),
            FONT_SIZE.key(),
            FONT.key(),
            WORD_BREAK.key(),
            PAGE.key(),
        ];
        if !keys.into_iter().any(|key| key.may_be_in(node.mask)) {
            return above.clone();
        }
        let direction = node.find(DIRECTION.key()).map(|_| node.get(DIRECTION));
        let text_direction = match direction {
            None => above.text_direction,
            // A widget keeps some of its parts from being mirrored. The text in them still runs as its own does.
            Some(Direction::LeftToRight) if node.is(Flags::PART) => above.text_direction,
            Some(Direction::LeftToRight) => TextDirection::LeftToRight,
            Some(Direction::RightToLeft) => TextDirection::RightToLeft,
            Some(Direction::Auto) => TextDirection::OfLanguage,
        };
        let mirrored = match direction {
            None => above.mirrored,
            Some(Direction::Auto) => self.data.messages.is_right_to_left(),
            Some(direction) => direction == Direction::RightToLeft,
        };
        let own = Inherited {
            snap: node.get_or(SNAP, above.snap),
            mirrored,
            text_direction,
            grey: node.get_or(GREY, above.grey),
            filter: node.get_or(FILTER, above.filter),
            color: node.get_or(COLOR, above.color),
            font_size: node.get_or(FONT_SIZE, above.font_size),
            font: node.get_or(FONT, above.font.clone()),
            word_break: node.get_or(WORD_BREAK, above.word_break),
            page: node.get_or(PAGE, above.page.clone()),
        };
        let known = [above, &node.inherited, &self.last_inherited].into_iter().find(|known| ***known == own);
        known.cloned().unwrap_or_else(|| Rc::new(own))
    }

    /// Returns whether its children are affected.
    fn inherit(&mut self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        let (above, above_flags, above_states) = match node.parent {
            NONE if ix == ROOT => (&self.defaults, Flags::ATTACHED | Flags::SHOWN, States::empty()),
            NONE => (&self.defaults, Flags::empty(), States::empty()),
            parent => (&self.tree[parent].inherited, self.tree[parent].flags, self.tree[parent].states),
        };
        let pages = node.get(PAGES);
        let off_page = !pages.is_empty() && !pages.split(' ').any(|page| page == above.page);
        let hidden = off_page || node.is(Flags::LOST) || !node.get_or(VISIBLE, true);
        let disabled = above_states.contains(States::DISABLED) || !node.get_or(ENABLED, true);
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
            self.membership_changed(self.tree[ix].parent, ix);
        }
        if flipped.contains(Flags::SHOWN) {
            self.showing_changed(ix);
        }
        if toggled {
            self.set_states(ix, States::DISABLED, disabled);
            self.input.hover_stale = true;
            self.end_input_if_unfit(ix);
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
            self.tree[ix].flags |= Flags::ARRANGE | Flags::SOLVE;
            self.notify_layout(ix);
        } else {
            self.unregister_id(ix);
        }
        self.links.place_in_tree_changed(&mut self.tree, ix);
    }

    fn showing_changed(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::SHOWN) {
            self.show_mesh(ix);
        } else {
            self.hide_mesh(ix);
            self.end_input_if_unfit(ix);
        }
        self.read_stacking(ix);
        self.showing_animates(ix);
        self.touch_bounds(ix);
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
            self.repaint_node(ix);
        }
        if old.snap != new.snap || old.mirrored != new.mirrored {
            self.request_solve(ix);
            self.request_arrange(ix);
            self.notify_layout(ix);
            self.repaint_node(ix);
            self.effects_changed(ix);
        }
        if old.page != new.page {
            self.restyle(ix);
        }
    }

    pub(crate) fn text_changed(&mut self, ix: Ix) {
        self.tree[ix].flags |= Flags::TEXT_CHANGED;
        self.invalidate_measure(ix);
        self.repaint_node(ix);
        self.notify_layout(ix);
    }
}
