//! Dragging widgets: to another place, or to another turn in a flow.

use maodian::{Affine, Axis, FlowLayout, Modifiers, Rect, Vec2};
use maodian_document::{Node, NodeId};

use super::snapping::Snapper;
use super::{Drag, Gesture, SELECTED};
use crate::layout::Hold;
use crate::{Drawing, Editor, Phase, Result};

/// What takes a distance on the screen to one in the space that a widget is laid out in.
pub(super) fn to_parent_space(editor: &mut Editor, node: NodeId) -> Affine {
    let model = editor.model();
    let outer =
        model.widget(node).and_then(|widget| model.ui.parent(widget)).and_then(|parent| model.ui.transform(parent));
    Affine { offset: Vec2::ZERO, ..outer.and_then(|outer| outer.inverse()).unwrap_or(Affine::IDENTITY) }
}

/// Ends a gesture that drafts attributes.
pub(super) fn finish(editor: &mut Editor, drag: Drag, label: &str) -> Result {
    if drag.phase == Phase::Ended { editor.commit_draft(label) } else { Ok(()) }
}

pub(super) fn begin(editor: &mut Editor) -> Result<Gesture> {
    let nodes = editor.selected_widgets();
    let parent = nodes.first().and_then(|first| editor.document().node(*first)?.parent()).map(Node::id);
    if let Some(parent) = parent.filter(|_| nodes.iter().all(|node| editor.hold(*node) == Hold::Flow)) {
        return Ok(Box::new(move |editor, drag, marks| {
            let position = slot(editor, parent, drag.point, marks);
            if drag.phase == Phase::Ended { editor.reparent(&nodes, parent, position) } else { Ok(()) }
        }));
    }
    let rects = editor.movable()?;
    let spaces: Vec<_> = rects.iter().map(|(node, _)| to_parent_space(editor, *node)).collect();
    let drawn = rects.iter().filter_map(|(node, _)| editor.model().drawn_rect(*node));
    let (bounds, snapper) = (drawn.reduce(Rect::union).unwrap_or_default(), Snapper::around(editor, &nodes));
    Ok(Box::new(move |editor, drag, marks| {
        if drag.phase == Phase::Cancelled {
            return Ok(());
        }
        let mut travel = (drag.point - drag.start).map(f32::round);
        let main = if travel.x.abs() > travel.y.abs() { Axis::X } else { Axis::Y };
        for axis in Axis::BOTH {
            let (start, size) = (bounds.origin[axis] + travel[axis], bounds.size[axis]);
            travel[axis] = match drag.modifiers.contains(Modifiers::SHIFT) && axis != main {
                true => 0.0,
                false => travel[axis] + snapper.pull(editor, drag, axis, &[start, start + size / 2.0, start + size]),
            };
        }
        let moved = |((node, rect), space): (&(NodeId, Rect), &Affine)| {
            (*node, rect.offset(space.apply(travel).map(f32::round)))
        };
        editor.place(&rects.iter().zip(&spaces).map(moved).collect::<Vec<_>>(), [true; 2])?;
        snapper.draw(editor, bounds.offset(travel.map(f32::round)), marks);
        finish(editor, drag, "step-move")
    }))
}

/// Before which of `parent`'s children something dropped at `point` goes. In a flow, that gap is marked.
pub(super) fn slot(editor: &mut Editor, parent: NodeId, point: Vec2, marks: &mut Drawing) -> usize {
    let axis = match editor.flow_of(parent) {
        FlowLayout::None => return usize::MAX,
        FlowLayout::Column => Axis::Y,
        _ => Axis::X,
    };
    let children: Vec<_> = editor.document().node(parent).into_iter().flat_map(Node::children).map(Node::id).collect();
    let flowed = children.iter().enumerate().filter(|(_, node)| editor.hold(**node) == Hold::Flow).collect::<Vec<_>>();
    let rects = flowed.into_iter().filter_map(|(index, node)| Some((index, editor.stage.view.drawn_rect(*node)?)));
    let distance = |rect: &Rect| (point - point.max(rect.origin).min(rect.end())).length();
    let Some((index, rect)) = rects.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b))) else {
        return usize::MAX;
    };
    let is_after = point[axis] > rect.center()[axis];
    let mut bar = editor.sheet.camera.rect_to_canvas(rect);
    bar.origin[axis] += if is_after { bar.size[axis] } else { -3.0 };
    bar.size[axis] = 3.0;
    marks.rounded(bar, 1.5, SELECTED, SELECTED);
    index + usize::from(is_after)
}
