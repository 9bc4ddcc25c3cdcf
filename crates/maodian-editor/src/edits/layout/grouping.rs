//! Puts widgets into a panel that follows its parent as they did.

use maodian::props::{DOCK, GROW, HEIGHT, POS, SIDE, TO, WIDTH};
use maodian::{Axis, Dock, FlowLayout, Rect, Side, Target, Vec2};
use maodian_document::{Node, NodeId};

use super::anchors::Placement;
use super::fitting::EDGES;
use crate::context::Context;
use crate::model::attributes::number;
use crate::model::fault::Result;

type Attributes = Vec<(&'static str, String)>;

pub(super) fn group(context: &mut Context) -> Result {
    let nodes = context.selected_widgets();
    let rects = context.rects(&nodes);
    let Some((last, bounds)) = nodes.last().zip(rects.iter().map(|(_, rect)| *rect).reduce(Rect::union)) else {
        return Ok(());
    };
    let placement = context.placement(*last);
    let parent = context.document().node(*last).and_then(Node::parent);
    let is_row = parent.is_some_and(|parent| matches!(parent.name(), "List" | "Tree" | "Column"));
    let mut attributes = vec![("id", context.document().free_id("group"))];
    attributes.extend(match placement {
        Placement::Flow => flowing(context, &nodes, *last),
        Placement::Dock(dock) if nodes.iter().all(|node| context.placement(*node) == placement) => {
            docked(dock, bounds.size)
        }
        Placement::Owner if context.top().is_some_and(|top| top.id() == *last) => vec![size_of(bounds.size)],
        Placement::Owner if is_row => vec![("height", number(bounds.size.y))],
        // A tooltip is as large as what is in it.
        Placement::Owner => vec![("layout", "column".to_owned())],
        _ => anchored(context, &nodes, bounds.size),
    });
    let attributes: Vec<_> = attributes.iter().map(|(name, value)| (*name, value.as_str())).collect();
    context.edit("cmd-group", |context| {
        let group = context.document_mut()?.wrap(&nodes, "Panel", &attributes)?;
        if is_row {
            context.document_mut()?.set(*last, "dock", "fill")?;
        }
        context.select(vec![group]);
        context.model();
        if context.placement(group) == Placement::Anchors {
            context.place(&[(group, bounds)], [true; 2])?;
            context.write_draft()?;
        }
        context.fit_to_new_parent(&rects)
    })
}

/// A group in a flow arranges its members as their parent did, and takes the spare room that they took.
fn flowing(context: &Context, nodes: &[NodeId], last: NodeId) -> Attributes {
    let model = &context.stage.model;
    let parent = context.document().node(last).and_then(Node::parent);
    let flow = parent.map_or(FlowLayout::None, |parent| context.flow_of(parent.id()));
    let mut attributes = vec![("layout", flow.name().to_owned())];
    attributes.extend(["gap", "align"].into_iter().filter_map(|name| Some((name, parent?.get(name)?.to_owned()))));
    let grow: f32 = nodes.iter().filter_map(|node| model.widget(*node)).map(|it| model.ui.get(it, GROW)).sum();
    attributes.extend((grow > 0.0).then(|| ("grow", number(grow))));
    attributes
}

fn size_of(size: Vec2) -> (&'static str, String) {
    ("size", format!("{} {}", number(size.x), number(size.y)))
}

fn docked(dock: Dock, size: Vec2) -> Attributes {
    let thickness = match dock {
        Dock::Left | Dock::Right => Some(("width", number(size.x))),
        Dock::Top | Dock::Bottom => Some(("height", number(size.y))),
        _ => None,
    };
    [("dock", dock.name().to_owned())].into_iter().chain(thickness).collect()
}

/// On an axis where all members keep to one side or to the middle, so does the group. On any other it stretches with
/// its parent, and then each member moves and grows just as it did. The offsets are fitted afterwards.
fn anchored(context: &Context, nodes: &[NodeId], size: Vec2) -> Attributes {
    let [x, y] = Axis::BOTH.map(|axis| {
        let shares: Vec<_> = nodes.iter().flat_map(|node| followed_shares(context, *node, axis)).collect();
        [0.0, 0.5, 1.0].into_iter().find(|common| shares.iter().all(|share| share == common))
    });
    let side = Context::side_at(Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))).filter(|side| *side != Side::TopLeft);
    let mut attributes: Attributes = side.map(|side| ("side", side.name().to_owned())).into_iter().collect();
    let zero = |name| (name, "0".to_owned());
    let pos = ("pos", "0 0".to_owned());
    attributes.extend(match (x, y) {
        (Some(_), Some(_)) => vec![pos, size_of(size)],
        (None, Some(_)) => vec![zero("left"), zero("right"), pos, ("height", number(size.y))],
        (Some(_), None) => vec![zero("top"), zero("bottom"), pos, ("width", number(size.x))],
        (None, None) => ["left", "top", "right", "bottom"].map(zero).into(),
    });
    attributes
}

/// The places along its parent that a widget follows on an axis, in fractions of the parent's size.
fn followed_shares(context: &Context, node: NodeId, axis: Axis) -> Vec<f32> {
    let ui = &context.stage.model.ui;
    let Some(widget) = context.stage.model.widget(node) else { return Vec::new() };
    let edges = EDGES[axis as usize].map(|edge| ui.get(widget, edge));
    let size = ui.get(widget, if axis == Axis::X { WIDTH } else { HEIGHT });
    let is_stretched = edges.iter().all(Option::is_some) || size.is_some_and(|size| size.fraction != 0.0);
    if is_stretched || ui.get(widget, DOCK) != Dock::None {
        return vec![0.0, 1.0];
    }
    let (target, share) = match edges.into_iter().flatten().next() {
        Some(edge) => (edge.target.clone(), edge.place.fraction),
        None => {
            (ui.get(widget, TO), ui.get(widget, SIDE).fractions()[axis] + ui.get(widget, POS)[axis as usize].fraction)
        }
    };
    if matches!(target, Target::Widget(_)) { Vec::new() } else { vec![share] }
}
