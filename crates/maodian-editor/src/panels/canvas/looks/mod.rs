//! Handles on the canvas for a widget's looks: its gradient, corners, particles, columns and outline.

mod columns;
mod corners;
mod gradient;
mod particles;
mod paths;
mod pen;

use std::rc::Rc;

use maodian::{Affine, Color, Cursor, Input, Modifiers, MouseButton, PointerInput, Vec2};
use maodian_document::NodeId;

use super::state::{Canvas, SELECTED, Tool};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::looks::FillEditing;
use crate::model::sketch::Drawing;

/// How near the pointer must be to a handle, in the canvas's units.
const REACH: f32 = 7.0;

/// Drafts what a drag of a handle to a point of its own space does, and returns any text to show beside the pointer.
type Follow = Rc<dyn Fn(&mut Context, Vec2, Modifiers) -> Result<String>>;

type Action = Rc<dyn Fn(&mut Context, &PointerInput) -> Result>;

/// Something to drag.
#[derive(Clone)]
struct Handle {
    /// What play scripts call it.
    name: String,
    /// Where it is on the canvas.
    at: Vec2,
    /// From the coordinates that `follow` works in to the canvas's.
    space: Affine,
    follow: Follow,
    pressed: Option<Action>,
    /// For a press that doesn't become a drag.
    clicked: Option<Action>,
}

impl Handle {
    fn new(
        name: impl Into<String>,
        at: Vec2,
        space: Affine,
        follow: impl Fn(&mut Context, Vec2, Modifiers) -> Result<String> + 'static,
    ) -> Self {
        Self { name: name.into(), at, space, follow: Rc::new(follow), pressed: None, clicked: None }
    }
}

/// What is drawn for the selection's looks, and what of it can be dragged.
#[derive(Default)]
struct Aids {
    drawing: Drawing,
    handles: Vec<Handle>,
}

impl Aids {
    /// Adds a handle that looks like a dot.
    fn add_dot(&mut self, handle: Handle, radius: f32) {
        self.drawing.dot(handle.at, radius, Color::WHITE, SELECTED);
        self.handles.push(handle);
    }

    /// A line that shows on any colour.
    fn add_line(&mut self, from: Vec2, to: Vec2) {
        let shadow = Vec2::splat(1.0);
        self.drawing.line(from + shadow, to + shadow, Color::BLACK.faded(0.45));
        self.drawing.line(from, to, Color::WHITE);
    }

    /// Lines through the points that `at` gives from 0 to 1.
    fn add_arc(&mut self, at: impl Fn(f32) -> Vec2) {
        const STEPS: u8 = 48;
        for step in 0..STEPS {
            let [from, to] = [step, step + 1].map(|step| at(f32::from(step) / f32::from(STEPS)));
            self.add_line(from, to);
        }
    }
}

/// The handle that the pointer is down on.
struct Held {
    handle: Handle,
    /// From the pointer to the handle's middle.
    offset: Vec2,
    /// Once it is dragged: where the pointer is, and what to show there.
    badge: Option<(Vec2, String)>,
}

pub(super) fn install(context: &mut Context) -> Result {
    particles::install(context);
    pen::install(context)
}

/// From the previewed screen's coordinates to the canvas's.
fn camera_space(context: &Context) -> Affine {
    let camera = context.tab.camera;
    Affine::translation(camera.to_canvas(Vec2::ZERO)) * Affine::about(Vec2::ZERO, Vec2::splat(camera.zoom), 0.0)
}

/// An element's size, and the transform from its own coordinates to the canvas's.
fn space_of(context: &mut Context, node: NodeId) -> Option<(Vec2, Affine)> {
    let (size, frame) = context.stage.view.frame(node)?;
    Some((size, camera_space(context) * frame))
}

/// An angle in whole degrees, or with Shift in steps of 15.
fn snapped(angle: f32, held: Modifiers) -> f32 {
    let step = if held.contains(Modifiers::SHIFT) { 15.0 } else { 1.0 };
    (angle / step).round() * step
}

/// Whether these handles are shown in place of those that resize and anchor.
pub(super) fn replace_grips(context: &mut Context) -> bool {
    pen::is_on(context) || gradient::edited(context).is_some()
}

fn aids(context: &mut Context) -> Aids {
    let mut aids = Aids::default();
    if !context.can_edit() || context.stage.is_playing() {
        return aids;
    }
    if pen::is_on(context) {
        pen::add(context, &mut aids);
    } else if gradient::edited(context).is_some() {
        gradient::add(context, &mut aids);
    } else if let [node] = context.tab.selection[..]
        && context.state::<Canvas>().tool == Tool::Select
        && !context.is_locked(node)
    {
        paths::add_motion_path(context, node, &mut aids);
        match context.document().node(node).map(|element| element.name()) {
            Some("Particles") => particles::add(context, node, &mut aids),
            Some("Table") => columns::add(context, node, &mut aids),
            _ => corners::add(context, node, &mut aids),
        };
    }
    aids
}

/// Where the handle of this name is on the canvas, if it is shown.
pub(crate) fn handle_place(context: &mut Context, name: &str) -> Option<Vec2> {
    aids(context).handles.into_iter().find(|handle| handle.name == name).map(|handle| handle.at)
}

fn handle_at(context: &mut Context, point: Vec2) -> Option<Handle> {
    let distance = |handle: &Handle| (handle.at - point).length();
    let near = aids(context).handles.into_iter().filter(|handle| distance(handle) <= REACH);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn draw(context: &mut Context, drawing: &mut Drawing) {
    let held = context.state::<Option<Held>>().as_ref().map(|held| held.badge.clone());
    // The handles would be in the way while the widget is moved or resized.
    if held.is_some() || !context.is_dragging() {
        drawing.append(&aids(context).drawing);
    }
    if let Some((at, text)) = held.flatten().filter(|(_, text)| !text.is_empty()) {
        drawing.badge(at + Vec2::new(30.0, 20.0), text, SELECTED);
    }
}

fn let_go(context: &mut Context) -> Option<Held> {
    let held = context.state::<Option<Held>>().take()?;
    context.state::<FillEditing>().is_handle_held = false;
    context.is_dragging = false;
    context.changed(Changes::OVERLAY);
    Some(held)
}

/// Ends any drag of a handle, and undoes its effect.
pub(super) fn cancel(context: &mut Context) {
    if let_go(context).is_some() {
        context.cancel_draft();
    }
}

/// Offers the pointer's input to the handles, and says whether they took it.
pub(super) fn input(context: &mut Context, input: &Input) -> Result<bool> {
    let is_held = context.state::<Option<Held>>().is_some();
    let is_free = !is_held && !context.is_dragging() && !super::panning::has_hand(context);
    let taken = match input {
        Input::Down(at) if is_free && at.button == MouseButton::Primary => press(context, at),
        Input::Move(at) if is_free && !at.is_down => hover(context, at.local),
        Input::Move(at) if is_held && at.is_drag => drag(context, at).map(|()| true),
        Input::Up(at) if is_held && at.button == MouseButton::Primary => release(context, at).map(|()| true),
        Input::Down(_) | Input::Move(_) | Input::Up(_) => Ok(is_held),
        _ => Ok(false),
    };
    taken.inspect_err(|_| cancel(context))
}

fn hover(context: &mut Context, point: Vec2) -> Result<bool> {
    let cursor = match handle_at(context, point) {
        Some(_) => Cursor::Grab,
        None if pen::is_on(context) => Cursor::Crosshair,
        None => return Ok(false),
    };
    pen::point_at(context, point);
    context.hover(None);
    context.put(Widgets::of(context).canvas, "cursor", cursor.name())?;
    Ok(true)
}

fn press(context: &mut Context, at: &PointerInput) -> Result<bool> {
    let handle = match handle_at(context, at.local) {
        Some(handle) => Some(handle),
        None if pen::is_on(context) => pen::press(context, at.local)?,
        None => return Ok(at.clicks == 2 && pen::enter_shape_at(context, at.local)?),
    };
    let Some(handle) = handle else { return Ok(true) };
    context.ui.clear_focus();
    context.state::<FillEditing>().is_handle_held = true;
    context.changed(Changes::DRAFT);
    let pressed = handle.pressed.clone();
    *context.state() = Some(Held { offset: handle.at - at.local, handle, badge: None });
    pressed.map_or(Ok(()), |pressed| pressed(context, at))?;
    Ok(true)
}

fn drag(context: &mut Context, at: &PointerInput) -> Result {
    let Some(Held { handle, offset, .. }) = context.state::<Option<Held>>() else { return Ok(()) };
    let point = handle.space.inverse().unwrap_or(Affine::IDENTITY).apply(at.local + *offset);
    let follow = handle.follow.clone();
    context.is_dragging = true;
    context.changed(Changes::OVERLAY);
    let text = follow(context, point, at.modifiers)?;
    if let Some(held) = context.state::<Option<Held>>() {
        held.badge = Some((at.local, text));
    }
    Ok(())
}

fn release(context: &mut Context, at: &PointerInput) -> Result {
    let Some(held) = let_go(context) else { return Ok(()) };
    if let Some(clicked) = held.handle.clicked.filter(|_| held.badge.is_none()) {
        clicked(context, at)?;
    }
    context.commit_draft("step-property")
}
