//! The values that animations leave behind, and when an entrance undoes them.
//!
//! An entrance usually runs from a given value to the widget's own. After a fade-out has written its last value, the
//! widget's own opacity is 0, and the entrance would end there.

use maodian_value::Value;

use super::{AnimationId, Lane, Slot};
use crate::data::Holder;
use crate::tree::Ix;
use crate::{PropertyInfo, PropertyKey, Ui};

pub(super) struct Leftover {
    key: PropertyKey,
    /// What the last animation wrote.
    left: Value,
    /// What was written on the widget before any did; `Nil` for nothing.
    before: Value,
}

impl Ui {
    /// Writes the value that an animation ends with.
    pub(super) fn leave_value(&mut self, ix: Ix, info: &PropertyInfo, value: Value) {
        let before = match self.leftover(ix, info.key) {
            Some(earlier) => earlier.before.clone(),
            None => self.tree[ix].locals.get(info.key).cloned().unwrap_or_default(),
        };
        let counted = self
            .count_held(ix, Holder::Leftover(info.key), &before)
            .and_then(|()| self.count_held(ix, Holder::Property(info.key), &value));
        if self.report_failure(counted).is_none() {
            return;
        }
        let leftovers = &mut self.motion_mut(ix).leftovers;
        leftovers.retain(|leftover| leftover.key != info.key);
        leftovers.push(Leftover { key: info.key, left: value.clone(), before });
        self.write_local(ix, info, value);
    }

    /// What an animation left in a property, unless something else has been written there since.
    fn leftover(&self, ix: Ix, key: PropertyKey) -> Option<&Leftover> {
        let leftover = self.motion(ix)?.leftovers.iter().find(|leftover| leftover.key == key)?;
        (self.tree[ix].locals.get(key) == Some(&leftover.left)).then_some(leftover)
    }

    /// Undoes what earlier animations left in the properties that a run gives a first value: all of it if the run plays
    /// whenever its widget is shown, and otherwise where it starts from the very value that was left. Returns whether
    /// that changed any.
    pub(super) fn clear_leftovers(&mut self, id: AnimationId, lanes: &[Lane]) -> bool {
        let autoplays = self.animations.runs.get(&id).is_some_and(|run| run.spec.autoplays);
        let mut has_changed = false;
        for lane in lanes.iter().filter(|lane| lane.has_given_start) {
            let (Some(ix), Slot::Layer(info)) = (self.tree.index(lane.widget), &lane.slot) else { continue };
            let Some(leftover) = self.leftover(ix, info.key) else { continue };
            if leftover.left != leftover.before && (autoplays || leftover.left == lane.points[0].value) {
                self.write_local(ix, info, leftover.before.clone());
                has_changed = true;
            }
        }
        has_changed
    }
}
