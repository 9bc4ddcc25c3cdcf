//! The paths that the pen edits: a shape's outline, and the way that a timeline's track moves a widget along.

use maodian::props::POS;
use maodian::{Affine, Color, Kind, Rect, Vec2, VectorPath};
use maodian_document::{Node, NodeId};

use super::{Aids, camera_space, space_of};
use crate::context::Context;
use crate::context::keys::to_text;
use crate::edits::layout::anchors::Placement;
use crate::edits::layout::insertion::takes;
use crate::model::attributes::is_bound;
use crate::model::fault::{Fault, Result};
use crate::model::looks::outline::{Address, Outline};
use crate::model::looks::words::{four_numbers, units, words};
use crate::panels::canvas::state::SELECTED;

/// How many straight pieces stand for a curve, where it is drawn and pointed at.
const PIECES: u8 = 24;
const MOTION: Color = Color::rgb(0xc0, 0x84, 0xfc);

/// A path as it was when a gesture began.
#[derive(Clone)]
pub(super) struct Path {
    node: NodeId,
    pub(super) outline: Outline,
    /// From the path's coordinates to the canvas's.
    pub(super) space: Affine,
    pub(super) is_motion: bool,
    /// A shape's rectangle, if that can be fitted around its outline.
    rect: Option<Rect>,
    /// How much its `view-box` stretches it, if that is just around its outline.
    stretch: Option<Vec2>,
}

impl Path {
    /// The path of a `Shape` or a `Track`, unless it is bound.
    pub(super) fn of(context: &mut Context, node: NodeId) -> Option<Self> {
        if ["path", "points"].iter().any(|name| context.attribute(node, name).is_some_and(is_bound)) {
            return None;
        }
        match context.document().node(node)?.name() {
            "Shape" => Self::of_shape(context, node),
            "Track" => Self::of_track(context, node),
            _ => None,
        }
    }

    fn of_shape(context: &mut Context, node: NodeId) -> Option<Self> {
        let (_, mut space) = space_of(context, node)?;
        // The view rounds to its zoom's pixels, which would stretch a thin shape's `view-box`.
        let (size, frame) = context.stage.model.frame(node)?;
        let [path, points, view_box] = ["path", "points", "view-box"].map(|name| context.look(node, name));
        let is_written = !words(&path).is_empty() || !words(&points).is_empty();
        let path = if !words(&path).is_empty() {
            VectorPath::parse(&path).ok()?
        } else if is_written {
            VectorPath::through(Kind::Points.parse(&points).ok()?.points(), context.look(node, "closed") != "false")
        } else if context.look(node, "form") == "ellipse" {
            VectorPath::ellipse(Rect::of_size(size))
        } else {
            VectorPath::rounded_rect(
                Rect::of_size(size),
                four_numbers(&context.look(node, "radius"), Kind::Radius, size),
            )
        };
        let shown = match words(&view_box).into_iter().filter_map(units).collect::<Vec<_>>()[..] {
            [x, y, width, height] => Rect::new(x, y, width, height),
            [width, height] => Rect::new(0.0, 0.0, width, height),
            _ => Rect::default(),
        };
        if is_written && !shown.is_empty() {
            space = space * Affine::about(Vec2::ZERO, size / shown.size, 0.0) * Affine::translation(-shown.origin);
        }
        let outline = Outline::of(&path);
        let stretch = (is_written && shown == Self::bounds(&outline)).then(|| size / shown.size);
        // Fitting the rectangle of a turned shape would move its pivot, and so all of its points.
        let is_plain = (shown.is_empty() || stretch.is_some()) && frame.is_translation();
        let rect = context.stage.model.rect(node).filter(|_| is_plain && context.placement(node) == Placement::Anchors);
        Some(Self { node, outline, space, is_motion: false, rect, stretch })
    }

    /// The path starts from the middle of its widget, as that lies without it.
    fn of_track(context: &mut Context, node: NodeId) -> Option<Self> {
        let outline = Outline::of(&VectorPath::parse(context.attribute(node, "path")?).ok()?);
        let widget = context.stage.view.widget(target_of(context, context.document().node(node)?)?)?;
        let moves_pos = context.attribute(node, "property") == Some("pos");
        let ui = &mut context.stage.view.ui;
        let parent = ui.parent(widget)?;
        let room = ui.rect(parent)?;
        let [x, y] = ui.get(widget, POS);
        let moved = if moves_pos { Vec2::new(x.of(room.size.x), y.of(room.size.y)) } else { Vec2::ZERO };
        let start = ui.rect(widget)?.center() - room.origin - moved;
        let frame = ui.transform(parent)? * Affine::translation(start);
        Some(Self { node, outline, space: camera_space(context) * frame, is_motion: true, rect: None, stretch: None })
    }

    /// A point in whole units, or in tenths where a unit is large on the canvas.
    pub(super) fn round(&self, point: Vec2) -> Vec2 {
        let parts = if self.space.x_axis.length() > 4.0 { 10.0 } else { 1.0 };
        point.map(|value| (value * parts).round() / parts)
    }

    /// The straight pieces of each curve in the path's own coordinates, each with its curve and where on that it starts.
    fn pieces(outline: &Outline) -> impl Iterator<Item = (Address, f32, [Vec2; 2])> {
        let share = |piece: u8| f32::from(piece) / f32::from(PIECES);
        outline.curves().flat_map(move |(address, curve)| {
            (0..PIECES).map(move |piece| (address, share(piece), [piece, piece + 1].map(|end| curve.at(share(end)))))
        })
    }

    /// The rectangle of whole units around an outline. It is never empty, so it can be a `view-box`.
    fn bounds(outline: &Outline) -> Rect {
        let on_curves = Self::pieces(outline).map(|(_, _, [from, _])| from);
        let all: Vec<_> = outline.points().map(|(_, point)| point.at).chain(on_curves).collect();
        let origin = all.iter().copied().reduce(Vec2::min).unwrap_or_default().map(f32::round);
        let end = all.iter().copied().reduce(Vec2::max).unwrap_or_default().map(f32::round);
        Rect { origin, size: (end - origin).max(Vec2::splat(1.0)) }
    }

    /// The curve that is within `reach` of a point of the canvas, and where on it.
    pub(super) fn curve_at(&self, point: Vec2, reach: f32) -> Option<(Address, f32)> {
        let distances = Self::pieces(&self.outline).map(|(address, start, ends)| {
            let [from, to] = ends.map(|end| self.space.apply(end));
            let along = ((point - from).dot(to - from) / (to - from).dot(to - from).max(1e-6)).clamp(0.0, 1.0);
            ((from + (to - from) * along - point).length(), address, start + along / f32::from(PIECES))
        });
        let (_, address, t) = distances.filter(|near| near.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((address, t))
    }

    pub(super) fn color(&self) -> Color {
        if self.is_motion { MOTION } else { SELECTED }
    }

    pub(super) fn draw(&self, aids: &mut Aids) {
        for (_, _, [from, to]) in Self::pieces(&self.outline) {
            aids.drawing.line(self.space.apply(from), self.space.apply(to), self.color());
        }
    }

    /// Drafts another outline in its place. A shape's rectangle follows, so that it can still be picked and aligned.
    pub(super) fn draft(&self, context: &mut Context, mut outline: Outline) -> Result {
        let node = self.node;
        if self.is_motion {
            return context.draft(node, "path", Some(outline.to_path()));
        }
        let bounds = Self::bounds(&outline);
        if self.rect.is_some() {
            outline.map(|point| point - bounds.origin);
        }
        let was_polygon = context.document().get(node, "points").is_some() && context.look(node, "path").is_empty();
        if let Some((points, is_closed)) = outline.to_polygon().filter(|_| was_polygon) {
            context.draft(node, "points", Some(points))?;
            context.draft(node, "closed", (!is_closed).then(|| "false".to_owned()))?;
        } else {
            context.draft(node, "path", Some(outline.to_path()))?;
            ["points", "closed", "form"].into_iter().try_for_each(|name| context.draft(node, name, None))?;
        }
        let Some(rect) = self.rect else { return Ok(()) };
        if self.stretch.is_some() {
            context.draft(node, "view-box", Some(format!("{} {}", bounds.size.x, bounds.size.y)))?;
        }
        let [offset, size] = [bounds.origin, bounds.size].map(|way| way * self.stretch.unwrap_or(Vec2::splat(1.0)));
        let has_size = ["size", "width", "height"].iter().any(|name| context.attribute(node, name).is_some());
        let size = context.model().rect(node).filter(|_| !has_size).map_or(size, |now| now.size);
        context.place(&[(node, Rect { origin: rect.origin + offset, size })], [true; 2])
    }
}

/// The element that a track animates.
fn target_of(context: &Context, track: Node<'_>) -> Option<NodeId> {
    let owner = track.parent()?.parent()?;
    let Some(id) = track.get("target") else { return Some(owner.id()) };
    // An id in a component's definition may also be used outside it.
    let inside = owner.subtree().find(|node| node.get("id") == Some(id));
    inside.map(Node::id).or_else(|| context.document().find(id))
}

/// The track of the timeline in view that moves a widget along a path, or the element itself if it is such a track.
fn motion_track(context: &Context, node: NodeId) -> Option<NodeId> {
    let has_path = |track: &Node<'_>| track.name() == "Track" && track.get("path").is_some();
    let own = context.document().node(node).filter(has_path);
    let of_widget = || context.timeline()?.children().filter(has_path).find(|it| target_of(context, *it) == Some(node));
    own.or_else(of_widget).map(Node::id)
}

/// Shows the way that the selected widget or track goes, while the timeline is in view.
pub(super) fn add_motion_path(context: &mut Context, node: NodeId, aids: &mut Aids) -> Option<()> {
    let is_wanted = context.shows_panel("timeline") || context.selected()?.name() == "Track";
    let track = is_wanted.then(|| motion_track(context, node))??;
    let path = Path::of(context, track)?;
    path.draw(aids);
    for (_, point) in path.outline.points() {
        aids.drawing.dot(path.space.apply(point.at), 2.5, MOTION, MOTION);
    }
    Some(())
}

/// The selected widget's path track. One is added at the playhead if it has none, in a new timeline if need be.
pub(super) fn find_or_add_track(context: &mut Context) -> Result<NodeId> {
    let node = context.selected().map(Node::id).ok_or(Fault::refused("not-movable"))?;
    if let Some(track) = motion_track(context, node) {
        return Ok(track);
    }
    let top = context.top().ok_or(Fault::refused("broken"))?;
    let (top, end) = (top.id(), top.children().take_while(|child| child.name() != "Script").count());
    context.stage.model.widget(node).ok_or(Fault::refused("not-movable"))?;
    let delay = to_text(context.playhead());
    context.edit("cmd-motion-path", |context| {
        let timeline = match context.timeline().map(Node::id) {
            Some(timeline) => timeline,
            None => context.document_mut()?.add(top, end, "Timeline", &[("name", "move")])?,
        };
        let is_owner = context.document().node(timeline).and_then(Node::parent).map(Node::id) == Some(node);
        let id = (!is_owner).then(|| context.id_for(node)).transpose()?;
        let mut attributes: Vec<_> = id.iter().map(|id| ("target", id.as_str())).collect();
        attributes.extend([("path", "M0 0"), ("from", "0"), ("to", "1"), ("duration", "1s")]);
        attributes.extend((delay != "0s").then_some(("delay", delay.as_str())));
        Ok(context.document_mut()?.add(timeline, usize::MAX, "Track", &attributes)?)
    })
}

/// Adds a shape of one point at a point of the canvas, in the selected container or else beside the selection.
pub(super) fn add_shape(context: &mut Context, point: Vec2) -> Result<NodeId> {
    let origin = context.tab.camera.to_screen(point).map(f32::round);
    let is_inside = context.selected().is_some_and(|node| takes(node, "Shape"));
    let (parent, position) = context.insertion_point(is_inside)?;
    context.edit("step-add", |context| {
        let node = context.add_widget("Shape", parent, position, Some(origin))?;
        let document = context.document_mut()?;
        document.unset(node, "points")?;
        document.set(node, "path", "M0 0")?;
        // With a `view-box`, resizing the widget stretches its outline.
        document.set(node, "view-box", "1 1")?;
        context.place(&[(node, Rect { origin, size: Vec2::splat(1.0) })], [true; 2])?;
        Ok(node)
    })
}
