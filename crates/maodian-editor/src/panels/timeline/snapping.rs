//! Snapping times to other keys, to the playhead and to the ruler's ticks.

use maodian::Modifiers;

use super::scale::Scale;
use crate::context::{Context, keys};
use crate::edits::keyframes::{Mark, all_marks};

pub(super) const SETTING: &str = "timeline-snap";
/// The ruler's small ticks are at least this far apart.
pub(super) const TICK_DISTANCE: f32 = 8.0;
const REACH: f32 = 5.0;

/// What the marks that are being dragged can snap to.
pub(super) struct Snapper {
    scale: Scale,
    magnets: Vec<f64>,
}

impl Snapper {
    pub(super) fn new(context: &Context, scale: Scale, dragged: &[Mark], playhead: Option<f64>) -> Self {
        let others = all_marks(context).into_iter().filter(|mark| !dragged.contains(mark));
        Self { scale, magnets: others.map(|mark| mark.time).chain(playhead).collect() }
    }

    /// The time that stands for `time`, and whether that is another key's or the playhead's. Ctrl turns snapping off.
    pub(super) fn snap(&self, context: &Context, time: f64) -> (f64, bool) {
        let is_held_off = context.ui.modifiers().intersects(Modifiers::CTRL | Modifiers::META);
        if is_held_off || !context.settings.get(SETTING).unwrap_or(true) {
            return (keys::rounded(time), false);
        }
        let distance = |magnet: &f64| (magnet - time).abs();
        let nearest = self.magnets.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        match nearest.filter(|magnet| distance(magnet) <= self.scale.seconds(REACH)) {
            Some(magnet) => (magnet, true),
            None => {
                let tick = self.scale.step(TICK_DISTANCE);
                (keys::rounded((time / tick).round() * tick), false)
            }
        }
    }
}
