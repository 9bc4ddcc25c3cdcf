//! The eight handles.

use maodian::{Affine, Axis, Modifiers, Rect, Vec2};
use maodian_document::NodeId;

use super::moving::{finish, to_parent_space};
use super::snapping::Snapper;
use super::state::Gesture;
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::model::fault::{Fault, Result};

/// A widget's rectangle, its pivot in fractions of its size, and its rotation and scale.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) rect: Rect,
    pub(super) pivot: Vec2,
    transform: Affine,
}

impl Pose {
    pub(super) fn of(context: &mut Context, node: NodeId) -> Option<Self> {
        let space = to_parent_space(context, node);
        let pivot = context.pivot(node);
        let model = context.model();
        let transform = space * Affine { offset: Vec2::ZERO, ..model.frame(node)?.1 };
        Some(Self { rect: model.rect(node)?, pivot, transform })
    }

    /// The rectangle to give the widget so that, rotated and scaled about `pivot`, it is drawn over `part`. `part` is
    /// measured from the widget's present corner.
    pub(super) fn covering(self, part: Rect, pivot: Vec2) -> Rect {
        let (old, new) = (self.rect.size * self.pivot, part.size * pivot);
        let origin = self.rect.origin + old - new + self.transform.apply(part.origin - old + new);
        Rect { origin: origin.map(f32::round), size: part.size }
    }
}

/// A rectangle of `size` at the origin, once the handle at `share` has moved by `travel`.
fn resized(size: Vec2, share: Vec2, travel: Vec2, modifiers: Modifiers) -> Rect {
    let direction = share * 2.0 - Vec2::splat(1.0);
    let is_centred = modifiers.contains(Modifiers::ALT);
    let mut new = (size + travel * direction * if is_centred { 2.0 } else { 1.0 }).max(Vec2::splat(1.0));
    if modifiers.contains(Modifiers::SHIFT) && size.x > 0.0 && size.y > 0.0 {
        let ratios = Axis::BOTH.into_iter().filter(|axis| direction[*axis] != 0.0).map(|axis| new[axis] / size[axis]);
        new = size * ratios.fold(0.0, f32::max);
    }
    let new = new.map(f32::round);
    let fixed = if is_centred { Vec2::splat(0.5) } else { Vec2::splat(1.0) - share };
    Rect { origin: (size - new) * fixed, size: new }
}

pub(super) fn begin(context: &mut Context, share: Vec2) -> Result<Gesture> {
    let nodes = context.selected_widgets();
    let rects = context.rects(&nodes);
    let snapper = Snapper::around(context, &nodes);
    let bounds = rects.iter().map(|(_, rect)| *rect).reduce(Rect::union).ok_or(Fault::refused("not-movable"))?;
    let lone = Some(nodes[0]).filter(|_| nodes.len() == 1);
    let pose = lone.and_then(|node| Pose::of(context, node));
    let frame = lone
        .and_then(|node| context.model().frame(node))
        .map_or(Affine::translation(bounds.origin), |(_, frame)| frame);
    let back = Affine { offset: Vec2::ZERO, ..frame.inverse().unwrap_or(Affine::IDENTITY) };
    let mut axes = Axis::BOTH.map(|axis| share[axis] != 0.5 || !frame.is_translation());
    Ok(Box::new(move |context, drag, marks| {
        if drag.phase == Phase::Cancelled {
            return Ok(());
        }
        let mut travel = (drag.point - drag.start).map(f32::round);
        let handle = frame.apply(bounds.size * share);
        for axis in Axis::BOTH.into_iter().filter(|_| frame.is_upright()) {
            travel[axis] += snapper.pull(context, drag, axis, &[handle[axis] + travel[axis]]);
        }
        let part = resized(bounds.size, share, back.apply(travel), drag.modifiers);
        axes = axes.map(|is_ours| is_ours || drag.modifiers.contains(Modifiers::SHIFT));
        let ratio = Vec2::new(part.size.x / bounds.size.x.max(1.0), part.size.y / bounds.size.y.max(1.0));
        let stretched = |point: Vec2| (bounds.origin + part.origin + (point - bounds.origin) * ratio).map(f32::round);
        let wanted = |rect: Rect| match pose {
            Some(pose) => pose.covering(part, pose.pivot),
            None => Rect::between(stretched(rect.origin), stretched(rect.end())),
        };
        context.place(&rects.iter().map(|(node, rect)| (*node, wanted(*rect))).collect::<Vec<_>>(), axes)?;
        snapper.draw(context, frame.bounds(part), marks);
        finish(context, drag, "step-resize")
    }))
}
