//! Rotation, and the pivot.

use maodian::props::ROTATE;
use maodian::{Affine, Modifiers, Rect, Vec2};

use super::moving::finish;
use super::resizing::Pose;
use super::state::{Gesture, SELECTED};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::model::attributes::number;
use crate::model::fault::{Fault, Result};

/// Turns each selected widget about its own pivot, by the angle that the pointer sweeps about the last one's.
pub(super) fn turn(context: &mut Context) -> Gesture {
    let nodes = context.selected_widgets();
    let pivot = nodes.last().and_then(|last| {
        let share = context.pivot(*last);
        let (size, frame) = context.model().frame(*last)?;
        Some(frame.apply(size * share))
    });
    let pivot = pivot.unwrap_or_default();
    let model = context.model();
    let angles: Vec<_> =
        nodes.iter().filter_map(|node| Some((*node, model.ui.get(model.widget(*node)?, ROTATE)))).collect();
    Box::new(move |context, drag, marks| {
        let bearing = |point: Vec2| (point.y - pivot.y).atan2(point.x - pivot.x).to_degrees();
        let step = if drag.modifiers.contains(Modifiers::SHIFT) { 15.0 } else { 1.0 };
        let [from, to] = [pivot, drag.point].map(|point| context.tab.camera.to_canvas(point));
        marks.dashes(from, to, SELECTED);
        for (node, before) in angles.iter().filter(|_| drag.phase != Phase::Cancelled) {
            let swept = before + bearing(drag.point) - bearing(drag.start);
            let angle = 180.0 - (180.0 - (swept / step).round() * step).rem_euclid(360.0);
            let is_idle = angle == 0.0 && *before == 0.0 && context.document().get(*node, "rotate").is_none();
            context.draft(*node, "rotate", (!is_idle).then(|| number(angle)))?;
            marks.badge(to + Vec2::new(28.0, 16.0), format!("{}°", number(angle)), SELECTED);
        }
        finish(context, drag, "step-rotate")
    })
}

/// Moves the pivot, and the offsets with it so that the widget stays where it is drawn.
pub(super) fn move_pivot(context: &mut Context) -> Result<Gesture> {
    let node = context.selected_widgets().pop().ok_or(Fault::refused("not-movable"))?;
    let (pose, (size, frame)) =
        Pose::of(context, node).zip(context.model().frame(node)).ok_or(Fault::refused("not-movable"))?;
    let back = frame.inverse().unwrap_or(Affine::IDENTITY);
    Ok(Box::new(move |context, drag, _| {
        if drag.phase == Phase::Cancelled {
            return Ok(());
        }
        let local = back.apply(drag.point);
        let reach = 8.0 / context.tab.camera.zoom;
        let share = |at: f32, size: f32| {
            let named = [0.0, 0.5, 1.0].into_iter().find(|share| (share * size - at).abs() <= reach.min(size / 6.0));
            named.unwrap_or((at / size.max(1.0) * 100.0).round() / 100.0)
        };
        let pivot = Vec2::new(share(local.x, size.x), share(local.y, size.y));
        context.draft_pivot(node, pivot)?;
        context.place(&[(node, pose.covering(Rect::of_size(size), pivot))], [true; 2])?;
        finish(context, drag, "step-pivot")
    }))
}
