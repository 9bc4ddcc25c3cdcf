//! Dragging widgets to another place, or to another position in a row or column.

use maodian::{Affine, Axis, FlowLayout, Modifiers, Rect, Vec2};
use maodian_document::{Node, NodeId};

use super::snapping::Snapper;
use super::state::{Drag, Gesture, SELECTED};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::edits::layout::anchors::Placement;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

/// The transform from a distance on the screen to one in the coordinates of a widget's parent.
pub(super) fn to_parent_space(context: &mut Context, node: NodeId) -> Affine {
    let model = context.model();
    let outer =
        model.widget(node).and_then(|widget| model.ui.parent(widget)).and_then(|parent| model.ui.transform(parent));
    Affine { offset: Vec2::ZERO, ..outer.and_then(|outer| outer.inverse()).unwrap_or(Affine::IDENTITY) }
}

/// Ends a gesture that drafts attributes.
pub(super) fn finish(context: &mut Context, drag: Drag, label: &str) -> Result {
    if drag.phase == Phase::Ended { context.commit_draft(label) } else { Ok(()) }
}

pub(super) fn begin(context: &mut Context) -> Result<Gesture> {
    let nodes = context.selected_widgets();
    let parent = nodes.first().and_then(|first| context.document().node(*first)?.parent()).map(Node::id);
    if let Some(parent) = parent.filter(|_| nodes.iter().all(|node| context.placement(*node) == Placement::Flow)) {
        return Ok(Box::new(move |context, drag, marks| {
            let position = slot(context, parent, drag.point, marks);
            if drag.phase == Phase::Ended { context.reparent(&nodes, parent, position) } else { Ok(()) }
        }));
    }
    let rects = context.movable()?;
    let spaces: Vec<_> = rects.iter().map(|(node, _)| to_parent_space(context, *node)).collect();
    let drawn = rects.iter().filter_map(|(node, _)| context.model().drawn_rect(*node));
    let bounds = drawn.reduce(Rect::union).unwrap_or_default();
    let snapper = Snapper::around(context, &nodes);
    Ok(Box::new(move |context, drag, marks| {
        if drag.phase == Phase::Cancelled {
            return Ok(());
        }
        let mut travel = (drag.point - drag.start).map(f32::round);
        let main = if travel.x.abs() > travel.y.abs() { Axis::X } else { Axis::Y };
        for axis in Axis::BOTH {
            let start = bounds.origin[axis] + travel[axis];
            let size = bounds.size[axis];
            travel[axis] = if drag.modifiers.contains(Modifiers::SHIFT) && axis != main {
                0.0
            } else {
                travel[axis] + snapper.pull(context, drag, axis, &[start, start + size / 2.0, start + size])
            };
        }
        let moved = |((node, rect), space): (&(NodeId, Rect), &Affine)| {
            (*node, rect.offset(space.apply(travel).map(f32::round)))
        };
        context.place(&rects.iter().zip(&spaces).map(moved).collect::<Vec<_>>(), [true; 2])?;
        snapper.draw(context, bounds.offset(travel.map(f32::round)), marks);
        finish(context, drag, "step-move")
    }))
}

/// Drags copies of the selection. Making and moving them is one step of undo.
pub(super) fn begin_copying(context: &mut Context) -> Result<Gesture> {
    let originals = context.tab.selection.clone();
    context.duplicate_by(Vec2::ZERO)?;
    let steps = context.document().steps();
    let take_back = move |context: &mut Context| {
        context.cancel_draft();
        let result = context.take_back_step();
        context.select(originals.clone());
        context.report(result);
    };
    let mut move_copies = begin(context).inspect_err(|_| take_back(context))?;
    Ok(Box::new(move |context, drag, marks| {
        move_copies(context, drag, marks).inspect_err(|_| take_back(context))?;
        match drag.phase {
            Phase::Cancelled => take_back(context),
            Phase::Ended if context.document().steps() > steps => context.join_last_steps(&context.tab.path.clone())?,
            _ => {}
        }
        Ok(())
    }))
}

/// The index among `parent`'s children at which a drop at `point` is inserted. In a flow, it also draws a mark there.
pub(super) fn slot(context: &mut Context, parent: NodeId, point: Vec2, marks: &mut Drawing) -> usize {
    let axis = match context.flow_of(parent) {
        FlowLayout::None => return usize::MAX,
        FlowLayout::Column => Axis::Y,
        _ => Axis::X,
    };
    let children: Vec<_> = context.document().node(parent).into_iter().flat_map(Node::children).map(Node::id).collect();
    let flowed = children
        .iter()
        .enumerate()
        .filter(|(_, node)| context.placement(**node) == Placement::Flow)
        .collect::<Vec<_>>();
    let rects = flowed.into_iter().filter_map(|(index, node)| Some((index, context.stage.view.drawn_rect(*node)?)));
    let distance = |rect: &Rect| (point - point.max(rect.origin).min(rect.end())).length();
    let Some((index, rect)) = rects.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b))) else {
        return usize::MAX;
    };
    let is_after = point[axis] > rect.center()[axis];
    let mut bar = context.tab.camera.rect_to_canvas(rect);
    bar.origin[axis] += if is_after { bar.size[axis] } else { -3.0 };
    bar.size[axis] = 3.0;
    marks.rounded(bar, 1.5, SELECTED, SELECTED);
    index + usize::from(is_after)
}
