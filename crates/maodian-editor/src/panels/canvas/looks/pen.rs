//! The pen, which adds, moves, curves and removes the points of a path.

use std::rc::Rc;

use maodian::{Color, Modifiers, Rect, Vec2};
use maodian_document::{Node, NodeId};

use super::paths::{self, Path};
use super::{Aids, Handle, REACH};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::looks::outline::{Address, Outline, Point};
use crate::panels::canvas::widgets;

const POINT_SIDE: f32 = 8.0;
const KEYS: &[&str] = &["escape", "enter", "v", "p", "delete", "backspace", "left", "right", "up", "down"];

handles! {
    struct Widgets {
        pen_bar,
        pen_hint,
    }
}

#[derive(Default)]
struct Pen {
    is_on: bool,
    /// The shape or track that it edits. Without one, the first click starts a shape.
    node: Option<NodeId>,
    /// The document and the selection that it was taken up for. It is put down when either changes.
    scene: (String, Vec<NodeId>),
    chosen: Option<Address>,
    /// Where the pointer is on the canvas.
    pointer: Option<Vec2>,
}

pub(super) fn is_on(context: &Context) -> bool {
    context.peek::<Pen>().is_some_and(|pen| pen.is_on)
}

fn has_chosen(context: &Context) -> bool {
    context.peek::<Pen>().is_some_and(|pen| pen.is_on && pen.chosen.is_some())
}

fn has_path_selected(context: &Context) -> bool {
    let has_path = |node: Node<'_>| node.name() == "Shape" || node.name() == "Track" && node.get("path").is_some();
    context.can_edit() && context.tab.selection.len() == 1 && context.selected().is_some_and(has_path)
}

pub(super) fn install(context: &mut Context) -> Result {
    context.ui.open("pen.xml")?;
    Widgets::install(context)?;
    let bar = Widgets::of(context).pen_bar;
    context.ui.add(widgets::Widgets::of(context).canvas, bar)?;
    context.on_keys(bar, KEYS, |context, key, _| take_key(context, key))?;
    context.watch(Changes::FRAME, follow_scene);
    let toggle = |context: &mut Context| match context.selected().map(Node::id) {
        _ if is_on(context) => put_down(context),
        selected => take_up(context, selected.filter(|_| has_path_selected(context))),
    };
    let motion_path = |context: &mut Context| {
        put_down(context)?;
        let track = paths::find_or_add_track(context)?;
        context.show_panel("timeline")?;
        take_up(context, Some(track))
    };
    let tools = [
        Command::new("tool-pen", toggle).keys(&["p"]).when(Context::can_edit).checked(is_on),
        Command::new("motion-path", motion_path).when(Context::can_edit_selection),
    ];
    context.add_commands("arrange", tools)?;
    let on_points = [
        Command::new("pen-edit", |context| take_up(context, context.selected().map(Node::id))).when(has_path_selected),
        Command::new("pen-curve", toggle_curve).when(has_chosen),
        Command::new("pen-remove", remove_point).when(has_chosen),
        Command::new("pen-close", toggle_closed).when(is_on),
        Command::new("pen-done", put_down).when(is_on),
    ];
    context.add_commands("", on_points)
}

fn take_up(context: &mut Context, node: Option<NodeId>) -> Result {
    let path = node.map(|node| Path::of(context, node).ok_or(Fault::refused("path-is-bound"))).transpose()?;
    // An open path goes on from its end.
    let open = path.as_ref().filter(|path| path.outline.contours.last().is_some_and(|contour| !contour.is_closed));
    let chosen = open.and_then(|path| Some(path.outline.points().last()?.0));
    let scene = (context.tab.path.clone(), context.tab.selection.clone());
    *context.state() = Pen { is_on: true, node, scene, chosen, pointer: None };
    let Widgets { pen_bar, .. } = Widgets::of(context);
    context.put(pen_bar, "visible", true)?;
    context.ui.focus(pen_bar);
    context.changed(Changes::VIEW);
    Ok(())
}

/// Ends the pen's mode. A path that never got a second point is removed.
fn put_down(context: &mut Context) -> Result {
    let Pen { node, scene, .. } = std::mem::take(context.state::<Pen>());
    context.put(Widgets::of(context).pen_bar, "visible", false)?;
    context.changed(Changes::VIEW);
    let node = node.filter(|_| scene.0 == context.tab.path && context.can_edit());
    match node.filter(|node| context.document().get(*node, "path") == Some("M0 0")) {
        Some(node) => context.edit("cmd-pen-remove", |context| Ok(context.document_mut()?.remove(&[node])?)),
        None => Ok(()),
    }
}

fn follow_scene(context: &mut Context, _: Changes) -> Result {
    let Some(Pen { node, scene, .. }) = context.peek::<Pen>().filter(|pen| pen.is_on) else { return Ok(()) };
    let is_gone = node.is_some_and(|node| context.document().node(node).is_none());
    if is_gone || scene.0 != context.tab.path || scene.1 != context.tab.selection || !context.can_edit() {
        return put_down(context);
    }
    let Widgets { pen_bar, pen_hint } = Widgets::of(context);
    if context.ui.focused().is_none() {
        context.ui.focus(pen_bar);
    }
    let is_closed = edited(context).is_some_and(|path| open_end(context, &path).is_none());
    context.put(pen_hint, "text", context.text(if is_closed { "pen-hint-closed" } else { "pen-hint-open" }))
}

/// A double click on the selected shape edits its points. Says whether there is one at this point of the canvas.
pub(super) fn enter_shape_at(context: &mut Context, point: Vec2) -> Result<bool> {
    let shape = context.selected().map(Node::id).filter(|_| has_path_selected(context));
    let under = context.stage.view.under(context.tab.camera.to_screen(point));
    let shape = shape.filter(|shape| under.contains(shape));
    shape.map_or(Ok(false), |shape| take_up(context, Some(shape)).map(|()| true))
}

fn edited(context: &mut Context) -> Option<Path> {
    let node = context.state::<Pen>().node?;
    Path::of(context, node)
}

fn choose(context: &mut Context, chosen: Option<Address>) {
    context.state::<Pen>().chosen = chosen;
    context.changed(Changes::VIEW);
}

/// Drafts a change of the path at its chosen point, or else its last.
fn change(context: &mut Context, change: impl FnOnce(&Path, &mut Outline, Address)) -> Result {
    let Some(path) = edited(context) else { return Ok(()) };
    let last = path.outline.points().last().map(|(address, _)| address);
    let Some(address) = context.state::<Pen>().chosen.or(last) else { return Ok(()) };
    let mut outline = path.outline.clone();
    change(&path, &mut outline, address);
    path.draft(context, outline)
}

fn toggle_curve(context: &mut Context) -> Result {
    change(context, |path, outline, address| outline.toggle_curve(address, |point| path.round(point)))?;
    context.commit_draft("step-property")
}

fn toggle_closed(context: &mut Context) -> Result {
    change(context, |_, outline, (contour, _)| {
        if let Some(contour) = outline.contours.get_mut(contour).filter(|contour| contour.points.len() > 1) {
            contour.is_closed = !contour.is_closed;
        }
    })?;
    context.commit_draft("step-property")
}

fn remove_point(context: &mut Context) -> Result {
    change(context, |_, outline, address| outline.remove(address))?;
    let before = context.state::<Pen>().chosen.map(|(contour, index)| (contour, index.saturating_sub(1)));
    choose(context, before);
    context.commit_draft("step-property")
}

fn take_key(context: &mut Context, key: &str) -> Result {
    let step = match key {
        "left" => Vec2::new(-1.0, 0.0),
        "right" => Vec2::new(1.0, 0.0),
        "up" => Vec2::new(0.0, -1.0),
        "down" => Vec2::new(0.0, 1.0),
        "delete" | "backspace" => return context.run("pen-remove"),
        _ if context.cancel_gestures() => return Ok(()),
        _ => return put_down(context),
    };
    let speed = if context.ui.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 };
    if has_chosen(context) {
        change(context, |_, outline, address| {
            if let Some(point) = outline.point(address) {
                point.at += step * speed;
            }
        })?;
    }
    context.edit_on("step-property", |_| Ok(()))
}

/// The end that a new point would go on from: the chosen one, or else the last of an open contour.
fn open_end(context: &mut Context, path: &Path) -> Option<Address> {
    let contours = &path.outline.contours;
    let chosen = context.state::<Pen>().chosen.filter(|(contour, _)| *contour < contours.len());
    let number = chosen.map_or(contours.len().checked_sub(1)?, |(contour, _)| contour);
    let contour = Some(&contours[number]).filter(|contour| !contour.is_closed)?;
    Some((number, if chosen == Some((number, 0)) && !path.is_motion { 0 } else { contour.points.len() - 1 }))
}

pub(super) fn point_at(context: &mut Context, point: Vec2) {
    if is_on(context) {
        context.state::<Pen>().pointer = Some(point);
        context.changed(Changes::OVERLAY);
    }
}

/// A handle that changes one point of `outline` as it is dragged.
fn handle(
    name: String,
    at: Vec2,
    (path, outline): (&Rc<Path>, &Rc<Outline>),
    address: Address,
    change: impl Fn(&mut Point, Vec2, Modifiers) + 'static,
) -> Handle {
    let (path, outline) = (path.clone(), outline.clone());
    Handle::new(name, path.space.apply(at), path.space, move |context, to, held| {
        let mut outline = Outline::clone(&outline);
        let to = path.round(to);
        if let Some(point) = outline.point(address) {
            change(point, to, held);
        }
        path.draft(context, outline)?;
        Ok(if path.is_motion { format!("{}, {}", number(to.x), number(to.y)) } else { String::new() })
    })
}

/// With Shift, a point moves along one axis.
fn move_point(point: &mut Point, to: Vec2, held: Modifiers) {
    let travel = (to - point.at).map(f32::abs);
    point.at = match held.contains(Modifiers::SHIFT) {
        true if travel.x > travel.y => Vec2::new(to.x, point.at.y),
        true => Vec2::new(point.at.x, to.y),
        false => to,
    };
}

/// A press on no handle adds a point: on the path, or after its open end. Beside a closed path, it ends the mode.
pub(super) fn press(context: &mut Context, at: Vec2) -> Result<Option<Handle>> {
    let is_new = context.state::<Pen>().node.is_none();
    if is_new {
        let node = paths::add_shape(context, at)?;
        context.refresh_view();
        take_up(context, Some(node))?;
    }
    let Some(path) = edited(context).map(Rc::new) else { return put_down(context).map(|()| None) };
    let mut outline = path.outline.clone();
    let local = path.round(path.space.inverse().map_or(at, |back| back.apply(at)));
    let on_curve = path.curve_at(at, REACH - 2.0).and_then(|(from, t)| outline.split(from, t, |it| path.round(it)));
    let (address, forwards) = match (on_curve, open_end(context, &path)) {
        (Some(address), _) => (address, 0.0),
        (None, Some(end)) if is_new => (end, 1.0),
        (None, Some((contour, end))) => {
            let points = &mut outline.contours[contour].points;
            let is_front = end == 0 && points.len() > 1;
            let index = if is_front { 0 } else { end + 1 };
            points.insert(index, Point::corner(local));
            ((contour, index), if is_front { -1.0 } else { 1.0 })
        }
        (None, None) => return put_down(context).map(|()| None),
    };
    path.draft(context, outline.clone())?;
    choose(context, Some(address));
    let start = outline.point(address).map_or(local, |point| point.at);
    // A drag moves a point that was added on the path, and pulls a curve out of one that was added at an end.
    Ok(Some(handle(String::new(), start, (&path, &Rc::new(outline)), address, move |point, to, held| {
        if on_curve.is_some() {
            move_point(point, to, held);
        } else {
            let pull = (to - point.at) * forwards;
            point.handles = [-pull, pull];
        }
    })))
}

/// The handles of the curves at a point. Those of a smooth point stay in line, unless Alt is held.
fn add_curve_handles(
    aids: &mut Aids,
    subject: (&Rc<Path>, &Rc<Outline>),
    (address, point): (Address, Point),
    number: usize,
) {
    let path = subject.0;
    for (side, name) in
        ["before", "after"].into_iter().enumerate().filter(|(side, _)| point.handles[*side] != Vec2::ZERO)
    {
        let rounder = path.clone();
        let at = point.at + point.handles[side];
        let handle = handle(format!("{name}-{number}"), at, subject, address, move |point, to, held| {
            let pull = to - point.at;
            if point.is_smooth() && !held.contains(Modifiers::ALT) && pull != Vec2::ZERO {
                point.handles[1 - side] = rounder.round(pull * (-point.handles[1 - side].length() / pull.length()));
            }
            point.handles[side] = pull;
        });
        aids.drawing.line(path.space.apply(point.at), handle.at, path.color().faded(0.7));
        aids.drawing.dot(handle.at, 3.5, Color::WHITE, path.color());
        aids.handles.push(handle);
    }
}

pub(super) fn add(context: &mut Context, aids: &mut Aids) -> Option<()> {
    let path = Rc::new(edited(context)?);
    let outline = Rc::new(path.outline.clone());
    let end = open_end(context, &path);
    let Pen { chosen, pointer, .. } = *context.state::<Pen>();
    path.draw(aids);
    for (number, (address, point)) in (1..).zip(outline.points()) {
        let at = path.space.apply(point.at);
        if let Some(pointer) = pointer.filter(|_| end == Some(address) && !context.is_dragging()) {
            aids.drawing.dashes(at, pointer, path.color().faded(0.6));
        }
        let count = outline.contours[address.0].points.len();
        let is_near_chosen = chosen.is_some_and(|(contour, index)| {
            contour == address.0 && [0, 1, count - 1].contains(&index.abs_diff(address.1))
        });
        if is_near_chosen {
            add_curve_handles(aids, (&path, &outline), (address, point), number);
        }
        let mut handle = handle(format!("point-{number}"), point.at, (&path, &outline), address, move_point);
        handle.pressed = Some(Rc::new(move |context, _| {
            choose(context, Some(address));
            Ok(())
        }));
        // A click on the other end closes the path.
        let closes = count > 2
            && end == chosen
            && end.is_some_and(|end| end.0 == address.0 && end.1.abs_diff(address.1) == count - 1);
        handle.clicked = Some(Rc::new(move |context, at| match at.clicks {
            _ if closes => toggle_closed(context),
            2 => toggle_curve(context),
            _ => Ok(()),
        }));
        let filling = if chosen == Some(address) { path.color() } else { Color::WHITE };
        let rim = if chosen == Some(address) { Color::WHITE } else { path.color() };
        let square = Rect { origin: at - Vec2::splat(POINT_SIDE / 2.0), size: Vec2::splat(POINT_SIDE) };
        aids.drawing.rounded(square, if point.is_corner() { 1.0 } else { POINT_SIDE / 2.0 }, filling, rim);
        aids.handles.push(handle);
    }
    Some(())
}
