//! How widgets are enlarged on the screen while their `scale` is at rest, which is what they are rasterised for.
//!
//! Rasterising for each step of an animation would be slow and fill the atlas. So a scale that changes counts as what it
//! was, until it has been still for a moment.

use maodian_value::{Vec2, WidgetId};
use rustc_hash::FxHashMap;

use super::{Flags, Ix, NONE, Tree};
use crate::props::SCALE;

/// How long a widget has to be still, in seconds.
const REST_TIME: f64 = 0.1;

/// How a widget's pixels lie on the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Enlargement {
    pub factor: f32,
    /// Where its corner is within a pixel of the screen, from 0 to 1. Zero if it is rotated or unevenly scaled.
    pub phase: Vec2,
}

impl Enlargement {
    pub(crate) const NONE: Self = Self { factor: 1.0, phase: Vec2::ZERO };
}

impl Default for Enlargement {
    fn default() -> Self {
        Self::NONE
    }
}

/// What has to stop before a subtree is rasterised again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Scale,
    /// Any other change of place, which may shift it by part of a pixel.
    Place,
}

#[derive(Default)]
pub(crate) struct Rest {
    /// Whether any widget has ever been transformed. Until then, painting looks at no ancestor.
    pub has_transforms: bool,
    /// Whether anything has ever been rasterised for an enlargement. Until then, no move matters.
    pub has_enlarged: bool,
    /// The time of each last change; `None` until the frame that made it ends.
    changes: FxHashMap<(WidgetId, Change), Option<f64>>,
}

impl Rest {
    /// The time at which the next widget comes to rest.
    pub(crate) fn next_time(&self) -> Option<f64> {
        self.changes.values().map(|time| time.map_or(0.0, |time| time + REST_TIME)).reduce(f64::min)
    }

    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.changes.is_empty()
    }
}

impl Tree {
    /// The enlargement to paint a widget for. The widget is marked, so that it is painted again when that changes.
    #[inline]
    pub(crate) fn enlargement_to_paint(&mut self, ix: Ix) -> Enlargement {
        self[ix].flags |= Flags::READS_ENLARGEMENT;
        if self.rest.has_transforms { self.record_enlargement(ix) } else { Enlargement::NONE }
    }

    #[inline(never)]
    fn record_enlargement(&mut self, ix: Ix) -> Enlargement {
        let enlargement = self.enlargement(ix);
        if enlargement != self.painted_enlargement(ix) {
            self[ix].extra_mut().painted_enlargement = enlargement;
            self.rest.has_enlarged = true;
        }
        enlargement
    }

    fn painted_enlargement(&self, ix: Ix) -> Enlargement {
        self[ix].extra.as_ref().map_or(Enlargement::NONE, |extra| extra.painted_enlargement)
    }

    /// Whether a widget was painted for another enlargement than it has now.
    pub(crate) fn has_stale_enlargement(&mut self, ix: Ix) -> bool {
        self[ix].is(Flags::READS_ENLARGEMENT) && self.enlargement(ix) != self.painted_enlargement(ix)
    }

    pub(crate) fn enlargement(&mut self, ix: Ix) -> Enlargement {
        let mut factor = 1.0_f32;
        let mut is_scaling = false;
        let mut outermost = ix;
        let mut at = ix;
        while at != NONE {
            if self[at].is(Flags::ROTATED_OR_SCALED) {
                let scale = self[at].get(SCALE).map(f32::abs);
                factor *= *self[at].extra_mut().rest_scale.get_or_insert(scale.x.max(scale.y));
                is_scaling |= self.rest.changes.contains_key(&(self.id(at), Change::Scale));
                outermost = at;
            }
            at = self[at].parent;
        }
        if is_scaling {
            // What grows from a small size would be a blur if it kept the pixels of that size.
            factor = factor.max(1.0);
        }
        // Scales that cancel out may leave a rounding error, and extreme ones an infinity times zero.
        if (factor - 1.0).abs() < 1e-3 || factor.is_nan() {
            return Enlargement::NONE;
        }
        // Leaving out where the outermost one is drawn lets it move by whole pixels with no repaint.
        let transform = self.transform_within(ix, self[outermost].parent);
        let corner = transform.offset - self.drawn_offset(outermost);
        let is_near = |axis: Vec2, expected: Vec2| (axis - expected).length() < 1e-4 * factor;
        let is_even =
            is_near(transform.x_axis, Vec2::new(factor, 0.0)) && is_near(transform.y_axis, Vec2::new(0.0, factor));
        let phase = if is_even { corner.map(|at| ((at * 64.0).round() / 64.0).rem_euclid(1.0)) } else { Vec2::ZERO };
        Enlargement { factor: factor.clamp(1.0 / 16.0, 16.0), phase }
    }

    /// A widget's `scale` has changed. Returns whether its subtree may have another enlargement at once.
    pub(crate) fn note_scale_change(&mut self, ix: Ix, is_painted: bool) -> bool {
        let before = self[ix].extra.as_mut().and_then(|extra| extra.rest_scale.take());
        if !is_painted {
            return false;
        }
        self[ix].extra_mut().rest_scale = Some(before.unwrap_or(1.0));
        let has_started = self.rest.changes.insert((self.id(ix), Change::Scale), None).is_none();
        has_started && self.rest.has_enlarged
    }

    /// A widget has moved in its parent.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, ix: Ix) {
        if self.rest.has_enlarged {
            self.note_place_change(ix, self[ix].parent);
        }
    }

    /// A widget's transform has changed, or its size, which moves the pivot.
    #[inline(always)]
    pub(crate) fn note_transform_change(&mut self, ix: Ix) {
        if self.rest.has_enlarged {
            self.note_place_change(ix, ix);
        }
    }

    #[inline(never)]
    fn note_place_change(&mut self, ix: Ix, innermost: Ix) {
        if innermost != NONE && self.lineage(innermost).any(|at| self[at].is(Flags::ROTATED_OR_SCALED)) {
            self.rest.changes.insert((self.id(ix), Change::Place), None);
        }
    }

    /// The widgets that have come to rest in the frame that runs from the time `start` to `now`.
    pub(crate) fn take_rested(&mut self, start: f64, now: f64) -> Vec<Ix> {
        let has_rested = |_: &_, time: &mut Option<f64>| {
            let is_old = time.is_some_and(|time| now >= time + REST_TIME - 1e-6);
            time.get_or_insert(start);
            is_old
        };
        let changes: Vec<_> = self.rest.changes.extract_if(has_rested).collect();
        let mut rested = Vec::new();
        for ((widget, change), _) in changes {
            let Some(ix) = self.index(widget) else { continue };
            if change == Change::Scale {
                self[ix].extra_mut().rest_scale = None;
            }
            rested.push(ix);
        }
        rested
    }
}
