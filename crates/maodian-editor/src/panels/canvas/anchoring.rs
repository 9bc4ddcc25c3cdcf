//! Anchors as lines, and dragging their pins to other widgets.

use maodian::props::{POS, SIDE, TO};
use maodian::{Axis, Color, Rect, Target, Vec2};
use maodian_document::{Node, NodeId};

use super::snapping::point_on;
use super::state::{ANCHOR, ANCHOR_BADGE, Gesture, Grip};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::edits::layout::anchors::Placement;
use crate::edits::layout::fitting::EDGES;
use crate::model::attributes::number;
use crate::model::fault::{Fault, Result};
use crate::model::preview::Preview;
use crate::model::sketch::Drawing;

/// How near a line or point must be, in the canvas's units.
const PICK_DISTANCE: f32 = 12.0;

/// A place that an anchor can attach to: a point in an element's rectangle, in fractions of its size. With no element,
/// the rectangle is the safe area.
#[derive(Clone, Copy)]
struct AnchorSite {
    node: Option<NodeId>,
    rect: Rect,
    share: Vec2,
}

impl AnchorSite {
    /// The ends of its line across `axis`; with no axis, its point twice.
    fn ends(self, axis: Option<Axis>) -> [Vec2; 2] {
        let point = self.rect.origin + self.rect.size * self.share;
        let end = |corner: Vec2| axis.map_or(point, |axis| point_on(axis, point[axis], corner[axis.other()]));
        [end(self.rect.origin), end(self.rect.end())]
    }
}

/// Whether an anchor is in use.
pub(super) fn is_attached(context: &Context, node: NodeId, grip: Grip) -> bool {
    let ui = &context.stage.view.ui;
    let Some(widget) = context.stage.view.widget(node) else { return false };
    let has = |edge: &maodian::Property<_>| Option::is_some(&ui.get(widget, *edge));
    context.placement(node) == Placement::Anchors
        && match grip {
            Grip::Pin(axis, is_end) => has(&EDGES[axis as usize][usize::from(is_end)]),
            _ => EDGES.iter().any(|pair| !pair.iter().any(has)),
        }
}

/// A click on a pin anchors its edge to the parent's, or takes its anchor off.
pub(super) fn toggle(context: &mut Context, axis: Axis, is_end: bool) -> Result {
    let node = context.selected_widgets().pop().ok_or(Fault::refused("not-movable"))?;
    let to = (!is_attached(context, node, Grip::Pin(axis, is_end))).then_some((Target::Parent, is_end.into()));
    context.edit("step-anchor", |context| context.anchor_edge(node, axis, is_end, to))
}

/// Drags an edge's anchor, or with none the point anchor.
pub(super) fn begin(context: &mut Context, edge: Option<(Axis, bool)>) -> Result<Gesture> {
    let node = context.selected_widgets().pop().ok_or(Fault::refused("not-movable"))?;
    let element = context.document().node(node).ok_or(Fault::refused("not-movable"))?;
    let outer: Vec<_> = element.outwards().skip(1).map(Node::id).collect();
    let mut others = context.stage.view.shown();
    others.retain(|other| *other != node && Some(other) != outer.first() && !context.tab.hidden.contains(other));
    let has_notch = context.stage.insets().total() != Vec2::ZERO;
    let view = &mut context.stage.view;
    // Where several coincide, the first wins: the parent, then from the front to the back.
    let mut rects = vec![(outer.first().copied(), view.target_rect(node, &Target::Parent).unwrap_or_default())];
    rects.extend(
        outer.last().into_iter().chain(others.iter().rev()).filter_map(|it| Some((Some(*it), view.rect(*it)?))),
    );
    if has_notch {
        rects.push((None, view.ui.safe_area()));
    }
    let axis = edge.map(|(axis, _)| axis);
    let shares: Vec<_> = match axis {
        Some(_) => [0.0, 1.0, 0.5].map(Vec2::splat).into(),
        None => (0..9_u8).map(|index| Vec2::new(f32::from(index % 3), f32::from(index / 3)) * 0.5).collect(),
    };
    Ok(Box::new(move |context, drag, marks| {
        let camera = context.tab.camera;
        let distance = |site: &AnchorSite| {
            let [start, end] = site.ends(axis);
            (drag.point - drag.point.max(start).min(end)).length() * camera.zoom
        };
        let is_over =
            |site: &AnchorSite| site.rect.contains(drag.point) && site.node.is_some_and(|it| !outer.contains(&it));
        let sites = || {
            rects.iter().flat_map(|(node, rect)| {
                shares.iter().map(|share| AnchorSite { node: *node, rect: *rect, share: *share })
            })
        };
        let nearer = |a: &AnchorSite, b: &AnchorSite| distance(a).round().total_cmp(&distance(b).round());
        let top = sites().find(|it| is_over(it) && !it.rect.encloses(rects[0].1)).map(|site| site.node);
        let near = sites().filter(|site| distance(site) <= PICK_DISTANCE).min_by(nearer);
        let site = near.or_else(|| sites().filter(|site| Some(site.node) == top).min_by(nearer));

        let [from, to] = [drag.start, drag.point].map(|point| camera.to_canvas(point));
        marks.line(from, to, ANCHOR);
        if let Some(site) = site {
            let rect = camera.rect_to_canvas(site.rect);
            let [start, end] = site.ends(axis).map(|it| camera.to_canvas(it));
            marks.rounded(rect, 0.0, ANCHOR.faded(0.08), ANCHOR.faded(0.6));
            for share in shares.iter().filter(|_| axis.is_none()) {
                marks.dot(rect.origin + rect.size * *share, 3.0, Color::WHITE, ANCHOR);
            }
            let margin = Vec2::splat(if axis.is_some() { 1.5 } else { 5.0 });
            marks.rounded(Rect::between(start - margin, end + margin), margin.x, ANCHOR, ANCHOR);
            let element = site.node.and_then(|node| context.document().node(node));
            let name = element
                .map_or("safe", |it| it.get("id").unwrap_or(if it.parent().is_some() { it.name() } else { "screen" }));
            marks.badge(to + Vec2::new(0.0, -18.0), name, ANCHOR_BADGE);
        }
        if drag.phase != Phase::Ended {
            return Ok(());
        }
        context.edit("step-anchor", |context| attach(context, node, edge, site)).map_err(|fault| match fault {
            Fault::Refused("follows-itself", _) => fault.with_fix("fix-release-followers", move |context| {
                context.edit("step-anchor", |context| {
                    context.detach_anchors_to(&[node])?;
                    attach(context, node, edge, site)
                })
            }),
            other => other,
        })
    }))
}

/// Drafts an edge's anchor, or with no edge the point anchor. With no site, an edge's anchor is taken off.
fn attach(context: &mut Context, node: NodeId, edge: Option<(Axis, bool)>, site: Option<AnchorSite>) -> Result {
    let target = |site: AnchorSite| site.node.map_or(Ok(Target::Safe), |other| context.target_for(node, other));
    match (edge, site.map(target).transpose()?.zip(site.map(|site| site.share))) {
        (Some((axis, is_end)), to) => context.anchor_edge(node, axis, is_end, to.map(|(to, share)| (to, share.x))),
        (None, Some((to, share))) => context.anchor_to_point(node, to, Context::side_at(share).unwrap_or_default()),
        (None, None) => Ok(()),
    }
}

/// Draws each of a widget's anchors as a line to its target.
pub(super) fn draw(context: &mut Context, node: NodeId, drawing: &mut Drawing) -> Option<()> {
    let camera = context.tab.camera;
    let pivot = context.pivot(node);
    let has_point = is_attached(context, node, Grip::Point);
    let hides_offsets = context.is_dragging();
    let view = (context.placement(node) == Placement::Anchors).then_some(&mut context.stage.view)?;
    let widget = view.widget(node)?;
    let own = camera.rect_to_canvas(view.rect(node)?);
    let target_rect = |view: &mut Preview, target: &Target, drawing: &mut Drawing| {
        let rect = camera.rect_to_canvas(view.target_rect(node, target)?);
        if *target != Target::Parent {
            drawing.outline(rect.corners(), ANCHOR.faded(0.55));
        }
        Some(rect)
    };
    for (axis, is_end) in Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)]) {
        let Some(edge) = view.ui.get(widget, EDGES[axis as usize][usize::from(is_end)]) else { continue };
        let Some(rect) = target_rect(view, &edge.target, drawing) else { continue };
        let cross = axis.other();
        let place = rect.origin[axis] + rect.size[axis] * edge.place.fraction;
        let middle = own.center()[cross];
        let side = if is_end { own.end()[axis] } else { own.origin[axis] };
        let (from, to) = (point_on(axis, side, middle), point_on(axis, place, middle));
        drawing.line(from, to, ANCHOR);
        drawing.line(to - point_on(axis, 0.0, 5.0), to + point_on(axis, 0.0, 5.0), ANCHOR);
        drawing.dashes(to, point_on(axis, place, middle.max(rect.origin[cross]).min(rect.end()[cross])), ANCHOR);
        if edge.place.units != 0.0 && !hides_offsets {
            let aside = point_on(axis, 0.0, if axis == Axis::X { -16.0 } else { 24.0 });
            let clear = if (to - from).length() < 40.0 {
                point_on(axis, if is_end { 16.0 } else { -16.0 }, 0.0)
            } else {
                (to - from) * 0.5
            };
            drawing.badge(from + clear + aside, number(edge.place.units), ANCHOR_BADGE);
        }
    }
    let to = view.ui.get(widget, TO);
    let rect = has_point.then(|| target_rect(view, &to, drawing))??;
    let side = view.ui.get(widget, SIDE).fractions();
    let [x, y] = view.ui.get(widget, POS);
    let (to, from) =
        (rect.origin + rect.size * (side + Vec2::new(x.fraction, y.fraction)), own.origin + own.size * pivot);
    drawing.dashes(to, from, ANCHOR);
    drawing.dot(to, 6.0, Color::TRANSPARENT, ANCHOR);
    drawing.dot(to, 2.5, ANCHOR, ANCHOR);
    Some(())
}
