//! Moves a dialog into view when its title bar is out of reach, and back to its old position once there is room again.

use maodian_core::props::{BOTTOM, LEFT, POS, RIGHT, ROTATE, SCALE, TOP, TRANSLATE};
use maodian_core::{Axis, Origin, Ui, Vec2, WidgetId};

use super::geometry::{Anchors, Geometry};
use crate::controls::ancestors;

/// Rounding may leave a dialog this far beyond where it was dragged to.
const TOLERANCE: f32 = 1.0;

#[derive(Default)]
pub(super) struct KeepInView {
    /// How far the dialog was moved into view, and its anchors after that move.
    correction: Option<(Vec2, Anchors)>,
}

impl KeepInView {
    /// Whether [`keep`](Self::keep) may have anything to do.
    pub(super) fn is_due(&self, ui: &mut Ui, dialog: WidgetId) -> bool {
        let geometry = Geometry::of(ui, dialog);
        self.correction.is_some() || geometry.is_some_and(|it| correction_for(ui, &it, it.rect.origin) != Vec2::ZERO)
    }

    pub(super) fn keep(&mut self, ui: &mut Ui, dialog: WidgetId) {
        let Some(geometry) = Geometry::of(ui, dialog).filter(|geometry| !geometry.room.is_empty()) else { return };
        if is_away_on_purpose(ui, dialog) {
            return;
        }
        // If the player or a script has moved the dialog since, forget its old position.
        let earlier = self.correction.take().filter(|(_, anchors)| *anchors == geometry.anchors);
        let earlier = earlier.map_or(Vec2::ZERO, |(correction, _)| correction);
        let correction = correction_for(ui, &geometry, geometry.rect.origin - earlier);
        if correction != earlier {
            geometry.shift_edges(ui, correction - earlier, correction - earlier);
        }
        self.correction = (correction != Vec2::ZERO).then(|| (correction, Anchors::of(ui, dialog)));
    }
}

/// The offset that brings a dialog at `corner` fully into view, on each axis where its title bar is out of reach.
fn correction_for(ui: &Ui, geometry: &Geometry, corner: Vec2) -> Vec2 {
    let [least, most] = geometry.limits();
    let room = geometry.room;
    let size = geometry.rect.size;
    let screen = Vec2::from(ui.window_size().map(|side| side as f32)) / ui.scale();
    let mut correction = Vec2::ZERO;
    for axis in Axis::BOTH {
        let is_lost = corner[axis] < least[axis] - TOLERANCE || corner[axis] > most[axis] + TOLERANCE;
        // A dialog that fills the screen is meant to extend under a notch.
        let fills_screen = corner[axis].abs() < TOLERANCE && (size[axis] - screen[axis]).abs() < TOLERANCE;
        if is_lost && !fills_screen {
            correction[axis] = corner[axis].min(room.end()[axis] - size[axis]).max(room.origin[axis]) - corner[axis];
        }
    }
    correction
}

/// Whether the dialog is sliding in or out, can be scrolled to, or is in a parent that is off the screen as a whole.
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
