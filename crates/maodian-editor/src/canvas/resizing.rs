//! The eight handles.

use maodian::{Affine, Axis, Modifiers, Rect, Vec2};
use maodian_document::NodeId;

use super::Gesture;
use super::moving::{finish, to_parent_space};
use super::snapping::Snapper;
use crate::{Editor, Fault, Phase, Result};

/// The rectangle, and the pivot in fractions, of a widget whose rotation and scale are `warp`.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) rect: Rect,
    pub(super) pivot: Vec2,
    warp: Affine,
}

impl Pose {
    pub(super) fn of(editor: &mut Editor, node: NodeId) -> Option<Self> {
        let (space, pivot, model) = (to_parent_space(editor, node), editor.pivot(node), editor.model());
        let warp = space * Affine { offset: Vec2::ZERO, ..model.frame(node)?.1 };
        Some(Self { rect: model.rect(node)?, pivot, warp })
    }

    /// The rectangle that is drawn over `part` of this one, measured from its corner, when it turns about `pivot`.
    pub(super) fn covering(self, part: Rect, pivot: Vec2) -> Rect {
        let (old, new) = (self.rect.size * self.pivot, part.size * pivot);
        let origin = self.rect.origin + old - new + self.warp.apply(part.origin - old + new);
        Rect { origin: origin.map(f32::round), size: part.size }
    }
}

/// A rectangle of `size` at the origin, once the handle at `share` has moved by `travel`.
fn resized(size: Vec2, share: Vec2, travel: Vec2, modifiers: Modifiers) -> Rect {
    let (direction, is_centred) = (share * 2.0 - Vec2::splat(1.0), modifiers.contains(Modifiers::ALT));
    let mut new = (size + travel * direction * if is_centred { 2.0 } else { 1.0 }).max(Vec2::splat(1.0));
    if modifiers.contains(Modifiers::SHIFT) && size.x > 0.0 && size.y > 0.0 {
        let ratios = Axis::BOTH.into_iter().filter(|axis| direction[*axis] != 0.0).map(|axis| new[axis] / size[axis]);
        new = size * ratios.fold(0.0, f32::max);
    }
    let (new, fixed) = (new.map(f32::round), if is_centred { Vec2::splat(0.5) } else { Vec2::splat(1.0) - share });
    Rect { origin: (size - new) * fixed, size: new }
}

pub(super) fn begin(editor: &mut Editor, share: Vec2) -> Result<Gesture> {
    let nodes = editor.selected_widgets();
    let (rects, snapper) = (editor.rects(&nodes), Snapper::around(editor, &nodes));
    let bounds = rects.iter().map(|(_, rect)| *rect).reduce(Rect::union).ok_or(Fault::refused("not-movable"))?;
    let lone = Some(nodes[0]).filter(|_| nodes.len() == 1);
    let pose = lone.and_then(|node| Pose::of(editor, node));
    let frame =
        lone.and_then(|node| editor.model().frame(node)).map_or(Affine::translation(bounds.origin), |(_, frame)| frame);
    let back = Affine { offset: Vec2::ZERO, ..frame.inverse().unwrap_or(Affine::IDENTITY) };
    let mut axes = Axis::BOTH.map(|axis| share[axis] != 0.5 || !frame.is_translation());
    Ok(Box::new(move |editor, drag, marks| {
        if drag.phase == Phase::Cancelled {
            return Ok(());
        }
        let (mut travel, handle) = ((drag.point - drag.start).map(f32::round), frame.apply(bounds.size * share));
        for axis in Axis::BOTH.into_iter().filter(|_| frame.is_upright()) {
            travel[axis] += snapper.pull(editor, drag, axis, &[handle[axis] + travel[axis]]);
        }
        let part = resized(bounds.size, share, back.apply(travel), drag.modifiers);
        axes = axes.map(|is_ours| is_ours || drag.modifiers.contains(Modifiers::SHIFT));
        let ratio = Vec2::new(part.size.x / bounds.size.x.max(1.0), part.size.y / bounds.size.y.max(1.0));
        let stretched = |point: Vec2| (bounds.origin + part.origin + (point - bounds.origin) * ratio).map(f32::round);
        let wanted = |rect: Rect| match pose {
            Some(pose) => pose.covering(part, pose.pivot),
            None => Rect::between(stretched(rect.origin), stretched(rect.end())),
        };
        editor.place(&rects.iter().map(|(node, rect)| (*node, wanted(*rect))).collect::<Vec<_>>(), axes)?;
        snapper.draw(editor, frame.bounds(part), marks);
        finish(editor, drag, "step-resize")
    }))
}
