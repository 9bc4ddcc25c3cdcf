//! Brings a dialog back when its title bar is out of reach, and returns it once there is room again.

use maodian_core::props::{BOTTOM, LEFT, POS, RIGHT, ROTATE, SCALE, TOP, TRANSLATE};
use maodian_core::{Axis, Origin, Ui, Vec2, WidgetId};

use super::geometry::{Anchors, Geometry};
use crate::controls::ancestors;

/// Rounding may leave a dialog this far beyond where it was dragged to.
const TOLERANCE: f32 = 1.0;

#[derive(Default)]
pub(super) struct Reach {
    /// How far it was brought in, and the anchors that this left it with.
    pull: Option<(Vec2, Anchors)>,
}

impl Reach {
    /// Whether [`keep`](Self::keep) may have anything to do.
    pub(super) fn is_due(&self, ui: &mut Ui, dialog: WidgetId) -> bool {
        let geometry = Geometry::of(ui, dialog);
        self.pull.is_some() || geometry.is_some_and(|it| pull_for(ui, &it, it.rect.origin) != Vec2::ZERO)
    }

    pub(super) fn keep(&mut self, ui: &mut Ui, dialog: WidgetId) {
        let Some(geometry) = Geometry::of(ui, dialog).filter(|geometry| !geometry.room.is_empty()) else { return };
        if is_away_on_purpose(ui, dialog) {
            return;
        }
        // Once the player or a script has moved it, that is its place.
        let earlier = self.pull.take().filter(|(_, anchors)| *anchors == geometry.anchors);
        let earlier = earlier.map_or(Vec2::ZERO, |(pull, _)| pull);
        let pull = pull_for(ui, &geometry, geometry.rect.origin - earlier);
        if pull != earlier {
            geometry.shift_edges(ui, pull - earlier, pull - earlier);
        }
        self.pull = (pull != Vec2::ZERO).then(|| (pull, Anchors::of(ui, dialog)));
    }
}

/// What brings a dialog whose corner is at `corner` wholly into view, on each axis on which it is out of reach.
fn pull_for(ui: &Ui, geometry: &Geometry, corner: Vec2) -> Vec2 {
    let ([least, most], room, size) = (geometry.limits(), geometry.room, geometry.rect.size);
    let screen = Vec2::from(ui.window_size().map(|side| side as f32)) / ui.scale();
    let mut pull = Vec2::ZERO;
    for axis in Axis::BOTH {
        let is_lost = corner[axis] < least[axis] - TOLERANCE || corner[axis] > most[axis] + TOLERANCE;
        // One that fills the screen is meant to lie under a notch.
        let fills_screen = corner[axis].abs() < TOLERANCE && (size[axis] - screen[axis]).abs() < TOLERANCE;
        if is_lost && !fills_screen {
            pull[axis] = corner[axis].min(room.end()[axis] - size[axis]).max(room.origin[axis]) - corner[axis];
        }
    }
    pull
}

/// Whether it is sliding in or out, can be scrolled to, or is in a parent that is off the screen as a whole.
fn is_away_on_purpose(ui: &mut Ui, dialog: WidgetId) -> bool {
    let anchors = [POS.key(), LEFT.key(), TOP.key(), RIGHT.key(), BOTTOM.key()];
    let transforms = [TRANSLATE.key(), SCALE.key(), ROTATE.key()];
    let root = ui.root();
    let above: Vec<WidgetId> = ancestors(ui, dialog).filter(|widget| *widget != root).collect();
    let mut is_animated =
        |widget, keys: &[_]| keys.iter().any(|key| matches!(ui.origin(widget, *key), Some(Origin::Animation)));
    let is_sliding = is_animated(dialog, &anchors)
        || above.iter().any(|widget| is_animated(*widget, &anchors) || is_animated(*widget, &transforms));
    let parent = above.first().and_then(|parent| ui.drawn_rect(*parent)).filter(|parent| !parent.is_empty());
    is_sliding
        || above.iter().any(|widget| ui.has_property(*widget, "scroll-max-y"))
        || parent.is_some_and(|parent| parent.intersection(ui.safe_area()).is_empty())
}
