//! The handles, pins and guides that can be dragged on the canvas.

use maodian::{Affine, Axis, Rect, Vec2};
use maodian_document::NodeId;

use super::camera::selection_bounds;
use super::state::{Canvas, Grip, Tool};
use crate::context::Context;
use crate::edits::layout::anchors::Placement;

/// How near the pointer must be, in the canvas's units.
const PICK_DISTANCE: f32 = 6.0;
/// How far outside the widget its anchors' pins are.
const PIN_GAP: f32 = 16.0;

/// The selection's size, and the transform from its own coordinates to the previewed screen's. A single widget's
/// transform includes its rotation.
pub(super) fn selection_frame(context: &mut Context) -> Option<(Vec2, Affine)> {
    let nodes = context.selected_widgets();
    let view = &mut context.stage.view;
    if let [only] = nodes[..] {
        return view.frame(only);
    }
    let bounds = nodes.iter().filter_map(|node| view.drawn_rect(*node)).reduce(Rect::union)?;
    Some((bounds.size, Affine::translation(bounds.origin)))
}

fn is_sized_by_owner(context: &Context, node: NodeId) -> bool {
    context
        .document()
        .node(node)
        .is_some_and(|node| matches!(node.name(), "Tab" | "Option" | "ContextMenu" | "Component"))
}

/// Each grip but the guides, with its place on the canvas.
pub(crate) fn grips(context: &mut Context) -> Vec<(Grip, Vec2)> {
    let camera = context.tab.camera;
    let screen = context.stage.screen();
    let tool = context.state::<Canvas>().tool;
    let mut all = Vec::new();
    if super::looks::replace_grips(context) {
        return all;
    }
    if let Some((size, frame)) = selection_frame(context).filter(|_| context.can_edit()) {
        let at = |share: Vec2| camera.to_canvas(frame.apply(size * share));
        let outside = |share: Vec2| {
            let push = |axis: Vec2, share: f32| axis / axis.length().max(1e-6) * ((share * 2.0 - 1.0) * PIN_GAP);
            at(share) + push(frame.x_axis, share.x) + push(frame.y_axis, share.y)
        };
        let only = Some(context.selected_widgets()).filter(|nodes| nodes.len() == 1).map(|nodes| nodes[0]);
        if tool == Tool::Turn {
            all.extend(only.map(|node| (Grip::Pivot, at(context.pivot(node)))));
        } else if tool == Tool::Select && !only.is_some_and(|node| is_sized_by_owner(context, node)) {
            let shares =
                [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.5, 0.0], [0.0, 0.5], [1.0, 0.5], [0.5, 1.0]];
            all.extend(shares.map(Vec2::from).map(|share| (Grip::Handle(share), at(share))));
            if only.is_some_and(|node| context.placement(node) != Placement::Owner) && context.is_on("show-anchors") {
                for (axis, is_end) in Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)]) {
                    let mut share = Vec2::splat(0.5);
                    share[axis] = is_end.into();
                    all.push((Grip::Pin(axis, is_end), outside(share)));
                }
                all.push((Grip::Point, outside(Vec2::ZERO)));
            }
        }
    }
    if !context.tab.path.is_empty() {
        for axes in [[true, true], [true, false], [false, true]] {
            let [share, gap] =
                [[0.5, 1.0], [0.0, 10.0]].map(|pair| Vec2::from(axes.map(|is_ours| pair[usize::from(is_ours)])));
            all.push((Grip::Screen(axes), camera.to_canvas(screen * share) + gap));
        }
    }
    all
}

/// The grip at a point of the canvas.
pub(super) fn grip_at(context: &mut Context, point: Vec2) -> Option<Grip> {
    let camera = context.tab.camera;
    let all = grips(context);
    // Dragging the middle of a small widget moves it, even where its resize handles overlap that area.
    let body = selection_bounds(context).map(|bounds| camera.rect_to_canvas(bounds));
    let is_in_core = body.is_some_and(|body| {
        Rect::between(body.center() - body.size * 0.3, body.center() + body.size * 0.3).contains(point)
    });
    let distance = |(grip, at): &(Grip, Vec2)| match *grip {
        Grip::Screen([true, false]) => ((point - *at) * Vec2::new(1.0, 0.3)).length(),
        Grip::Screen([false, true]) => ((point - *at) * Vec2::new(0.3, 1.0)).length(),
        Grip::Handle(_) if is_in_core => f32::MAX,
        _ => (point - *at).length(),
    };
    let nearest = all
        .iter()
        .filter(|grip| distance(grip) <= PICK_DISTANCE + 1.0)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|(grip, _)| *grip).or_else(|| {
        let is_near = |(axis, at): &(Axis, f32)| {
            (camera.to_canvas(Vec2::splat(*at))[*axis] - point[*axis]).abs() <= PICK_DISTANCE / 2.0
        };
        context.tab.guides.iter().position(is_near).filter(|_| context.is_on("show-rulers")).map(Grip::Guide)
    })
}
