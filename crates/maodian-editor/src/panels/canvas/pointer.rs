//! Turns the pointer's input on the canvas into selections and gestures.

use maodian::{Cursor, Input, Kind, Modifiers, MouseButton, PointerInput, Rect, Vec2, Wheel};
use maodian_document::{Node, NodeId};

use super::camera::{canvas_corner, chrome_to_canvas, set_camera};
use super::grips::grip_at;
use super::picking::pickable;
use super::state::{Canvas, Drag, Gesture, Grip, Press, SELECTED, Tool};
use super::widgets::Widgets;
use super::{anchoring, devices, moving, panning, picking, resizing, rulers, turning};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dragging::{DragEvent, DragPayload, Phase};
use crate::context::handles::Handles;
use crate::edits::layout::insertion::takes;
use crate::model::attributes::is_image;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::sketch::Drawing;

const WHEEL_STEP: f32 = 60.0;
/// The properties that can be typed on the canvas, in order of preference.
const CAPTIONS: [&str; 4] = ["title", "markup", "text", "placeholder"];

pub(super) fn install(context: &mut Context) -> Result {
    let canvas = Widgets::of(context).canvas;
    context.on_input(canvas, input);
    context.accept_drops(canvas, receive);
    context.on(canvas, "leave", |context, _| {
        context.hover(None);
        Ok(())
    })?;
    context.add_commands(
        "",
        [Command::new("edit-text", edit_text).keys(&["enter"]).on_elements().when(Context::can_edit_selection)],
    )
}

/// Takes the press out of the canvas's state, so that its gesture can be given the whole context.
fn take_press(context: &mut Context) -> Option<Press> {
    context.is_dragging = false;
    context.state::<Canvas>().press.take()
}

fn set_press(context: &mut Context, press: Option<Press>) {
    context.is_dragging = press.as_ref().is_some_and(|press| press.gesture.is_some());
    context.state::<Canvas>().press = press;
}

/// Ends any gesture in progress, and undoes its effect.
pub(crate) fn cancel(context: &mut Context) {
    super::looks::cancel(context);
    let Some(mut press) = take_press(context) else { return };
    let at = press.at;
    let result = follow(context, &mut press, &at, Phase::Cancelled);
    context.report(result);
    context.cancel_draft();
}

fn input(context: &mut Context, input: &Input) -> Result {
    if super::looks::input(context, input)? {
        return Ok(());
    }
    let camera = context.tab.camera;
    match (input, take_press(context)) {
        (Input::Down(at), None) => return press(context, at),
        (Input::Move(at), None) => return point(context, at),
        (Input::Move(at), Some(mut press)) if at.is_drag => {
            if press.gesture.is_none() {
                press.gesture = Some(begin(context, &press)?);
                context.hover(None);
            }
            follow(context, &mut press, at, Phase::Moved).inspect_err(|_| context.cancel_draft())?;
            set_press(context, Some(press));
        }
        (Input::Up(at), Some(mut press)) if at.button == press.at.button => {
            return if press.gesture.is_some() {
                follow(context, &mut press, at, Phase::Ended)
            } else {
                click(context, &press)
            };
        }
        (_, press) => set_press(context, press),
    }
    match input {
        Input::Cancel(_) => cancel(context),
        Input::Wheel(wheel, at) => {
            let turn = match wheel {
                Wheel::Notches(notches) => *notches * WHEEL_STEP,
                Wheel::Pixels(pixels) => *pixels / context.ui.scale(),
                _ => Vec2::ZERO,
            };
            set_camera(
                context,
                match at.modifiers {
                    held if held.intersects(Modifiers::CTRL | Modifiers::META) => {
                        camera.zoomed(camera.zoom * 1.2_f32.powf(-turn.y / WHEEL_STEP), at.local)
                    }
                    held if held.contains(Modifiers::SHIFT) => camera.panned(Vec2::new(-turn.x - turn.y, 0.0)),
                    _ => camera.panned(-turn),
                },
            );
        }
        _ => {}
    }
    Ok(())
}

fn follow(context: &mut Context, press: &mut Press, at: &PointerInput, phase: Phase) -> Result {
    let point = context.tab.camera.to_screen(at.local);
    let drag = Drag { phase, start: press.start, point, travel: at.travel, modifiers: at.modifiers };
    let mut marks = Drawing::default();
    let result = press.gesture.as_mut().map_or(Ok(()), |gesture| gesture(context, drag, &mut marks));
    show_marks(context, if phase == Phase::Moved && result.is_ok() { marks } else { Drawing::default() });
    result
}

fn point(context: &mut Context, at: &PointerInput) -> Result {
    let grip = grip_at(context, at.local).filter(|_| !panning::is_space_held(context));
    let has_hand = panning::has_hand(context);
    let point = context.tab.camera.to_screen(at.local);
    let under = pickable(context, point);
    let target = picking::target(context, &under, point, at.modifiers);
    let would_select = !has_hand && !takes_click(context, grip, &under);
    context.hover(target.filter(|_| would_select));
    let cursor = grip.map(|grip| grip.cursor(context)).or(has_hand.then_some(Cursor::Grab));
    context.put(Widgets::of(context).canvas, "cursor", cursor.map(Cursor::name))
}

fn press(context: &mut Context, at: &PointerInput) -> Result {
    context.ui.clear_focus();
    let start = context.tab.camera.to_screen(at.local);
    let grip =
        grip_at(context, at.local).filter(|_| at.button == MouseButton::Primary && !panning::is_space_held(context));
    if at.button == MouseButton::Secondary {
        let under = pickable(context, start);
        if !picking::is_on_selection(context, &under) {
            let target = picking::target(context, &under, start, at.modifiers);
            context.select(target.into_iter().collect());
        }
        return Ok(());
    }
    set_press(context, Some(Press { at: *at, start, grip, gesture: None }));
    Ok(())
}

/// Whether a click is the grip's. Where a grip lies over a neighbour, a drag is the grip's and a click the neighbour's.
fn takes_click(context: &mut Context, grip: Option<Grip>, under: &[NodeId]) -> bool {
    match grip {
        None | Some(Grip::Guide(_)) => false,
        Some(_) => !picking::is_neighbour(context, under),
    }
}

fn click(context: &mut Context, press: &Press) -> Result {
    if press.at.button != MouseButton::Primary || panning::has_hand(context) {
        return Ok(());
    }
    let under = pickable(context, press.start);
    let held = press.at.modifiers;
    if takes_click(context, press.grip, &under) {
        return match press.grip {
            Some(Grip::Pin(axis, is_end)) => anchoring::toggle(context, axis, is_end),
            _ => Ok(()),
        };
    }
    let target = if held.contains(Modifiers::ALT) {
        // Each click goes one further back through what is under the pointer.
        let selected = under.iter().position(|node| context.tab.selection.contains(node));
        under.get(selected.map_or(0, |at| (at + 1) % under.len())).copied()
    } else {
        picking::target(context, &under, press.start, held)
    };
    match target {
        Some(node) if held.contains(Modifiers::SHIFT) => context.toggle_selected(node),
        None if held.contains(Modifiers::SHIFT) => {}
        node => context.select(node.into_iter().collect()),
    }
    let is_double_click = press.at.clicks > 0 && press.at.clicks.is_multiple_of(2) && held.is_empty();
    if is_double_click { go_in(context, under.first().copied()) } else { Ok(()) }
}

/// Goes one step into the selected widget: towards `front`, into its component, its options or its text.
fn go_in(context: &mut Context, front: Option<NodeId>) -> Result {
    let Some(front) = front else { return context.leave_mode() };
    let way = picking::way_to(context, front);
    let mut beyond = way.into_iter().skip_while(|node| !context.tab.selection.contains(node)).skip(1);
    let first_option = || context.selected()?.children().find(|child| child.name() == "Option").map(Node::id);
    match beyond.next().or_else(first_option) {
        Some(inner) => context.select(vec![inner]),
        None if !context.can_edit() => {}
        None if context.has_instance_selected() => return context.enter_instance(),
        None => return edit_text(context),
    }
    Ok(())
}

fn begin(context: &mut Context, press: &Press) -> Result<Gesture> {
    let tool = context.state::<Canvas>().tool;
    if press.at.button == MouseButton::Middle || panning::has_hand(context) && press.grip.is_none() {
        return Ok(panning::begin(context));
    }
    match press.grip {
        Some(Grip::Screen(axes)) => return Ok(devices::resize(context, axes)),
        Some(Grip::Guide(index)) => return Ok(rulers::drag_guide(context, index)),
        _ => context.document_mut()?,
    };
    match press.grip {
        Some(Grip::Handle(share)) => resizing::begin(context, share),
        Some(Grip::Pin(axis, is_end)) => anchoring::begin(context, Some((axis, is_end))),
        Some(Grip::Point) => anchoring::begin(context, None),
        Some(_) => turning::move_pivot(context),
        None if tool == Tool::Turn && !context.tab.selection.is_empty() => Ok(turning::turn(context)),
        None => begin_on_widget(context, press),
    }
}

/// A drag that starts on no grip moves what it starts on. On empty space, on a widget that covers the screen and is
/// not selected, or with Ctrl, it draws a selection box.
fn begin_on_widget(context: &mut Context, press: &Press) -> Result<Gesture> {
    let held = press.at.modifiers;
    let under = pickable(context, press.start);
    let is_on_selection = picking::is_on_selection(context, &under);
    let target = under.first().and_then(|front| picking::way_to(context, *front).first().copied());
    let target = target.filter(|target| is_on_selection || !picking::is_backdrop(context, *target));
    let Some(target) = target.filter(|_| !held.contains(Modifiers::CTRL)) else {
        return Ok(marquee(context, held.contains(Modifiers::SHIFT)));
    };
    if !is_on_selection {
        context.select(vec![target]);
    }
    // A page can only move with its tabs.
    if let [only] = context.tab.selection[..]
        && picking::is_tab(context, only)
    {
        context.run("select-parent")?;
    }
    if held.contains(Modifiers::ALT) { moving::begin_copying(context) } else { moving::begin(context) }
}

/// Selects the outermost widgets that a box encloses.
fn marquee(context: &mut Context, adds: bool) -> Gesture {
    let before = context.tab.selection.clone();
    let mut all = context.stage.view.shown();
    all.retain(|node| !context.is_locked(*node));
    let rects: Vec<_> = all.into_iter().filter_map(|node| Some((node, context.stage.view.drawn_rect(node)?))).collect();
    Box::new(move |context, drag, marks| {
        let area = Rect::between(drag.start.min(drag.point), drag.start.max(drag.point));
        marks.rounded(context.tab.camera.rect_to_canvas(area), 0.0, SELECTED.faded(0.12), SELECTED);
        let mut inside: Vec<_> = rects.iter().filter(|(_, rect)| area.encloses(*rect)).map(|(node, _)| *node).collect();
        inside.extend(before.iter().filter(|_| adds));
        let inside = context.document().outermost(&inside)?.into_iter().map(Node::id).collect();
        context.select(if drag.phase == Phase::Cancelled { before.clone() } else { inside });
        Ok(())
    })
}

fn edit_text(context: &mut Context) -> Result {
    let Some(node) = context.selected().map(Node::id) else { return Ok(()) };
    let view = &mut context.stage.view;
    let Some((widget, rect)) = view.widget(node).zip(view.drawn_rect(node)) else { return Ok(()) };
    let Some(ty) = view.ui.widget_type_of(widget) else { return Ok(()) };
    let is_text = |name: &&str| {
        ty.own_properties().iter().any(|it| it.name == *name && matches!(it.kind, Kind::Text | Kind::Markup))
    };
    let offered: Vec<_> = CAPTIONS.into_iter().filter(is_text).collect();
    let Some(name) = offered.iter().find(|name| context.attribute(node, name).is_some()).or(offered.first()).copied()
    else {
        return context.run("select-children");
    };
    let rect = context.tab.camera.rect_to_canvas(rect).offset(canvas_corner(context));
    let size = Vec2::new(rect.size.x.max(140.0), 28.0);
    let y = if rect.size.y > 80.0 { rect.origin.y } else { rect.center().y - size.y / 2.0 };
    let rect = Rect { origin: Vec2::new(rect.origin.x, y), size };
    let message =
        context.attribute(node, name).and_then(|text| text.strip_prefix('@')).filter(|rest| !rest.contains(['@', '.']));
    if let Some(message) = message.map(str::to_owned) {
        let language = context.stage.view.ui.language().replace("pseudo", "");
        return context.type_message(rect, message, language);
    }
    let text = context.attribute(node, name).unwrap_or_default().replace('\n', "\\n");
    context.type_in_place(rect, &text, move |context, text| {
        let text = text.replace("\\n", "\n");
        context.edit("step-property", |context| context.write(node, name, Some(&*text).filter(|it| !it.is_empty())))
    })
}

/// Takes a widget from the palette, or an image, into the container under the pointer.
fn receive(context: &mut Context, payload: &DragPayload, drag: DragEvent) -> Result {
    show_marks(context, Drawing::default());
    let ty = match payload {
        _ if drag.phase == Phase::Cancelled => return Ok(()),
        DragPayload::Type(ty) => ty.as_str(),
        DragPayload::File(path) if is_image(path) => "Image",
        _ => return Ok(()),
    };
    let point = chrome_to_canvas(context, drag.position);
    let under = pickable(context, point);
    let document = context.document();
    let holder = under.into_iter().filter_map(|node| document.node(node)).find(|node| takes(*node, ty));
    let parent = holder.or(context.top()).map(Node::id).ok_or(Fault::refused("broken"))?;
    let mut marks = Drawing::default();
    let position = moving::slot(context, parent, point, &mut marks);
    if drag.phase == Phase::Moved {
        let rect = context.stage.view.drawn_rect(parent).unwrap_or_default();
        marks.rounded(context.tab.camera.rect_to_canvas(rect), 0.0, SELECTED.faded(0.08), SELECTED);
        show_marks(context, marks);
        return Ok(());
    }
    context.edit("step-add", |context| {
        let node = context.add_widget(ty, parent, position, Some(point))?;
        let DragPayload::File(path) = payload else { return Ok(()) };
        context.set_file("src", path)?;
        context.document_mut()?.unset(node, "size")?;
        let rect = context.model().rect(node).unwrap_or_default();
        context.place(&[(node, Rect { origin: (point - rect.size * 0.5).map(f32::round), ..rect })], [true; 2])
    })
}

fn show_marks(context: &mut Context, marks: Drawing) {
    context.state::<Canvas>().marks = marks;
    context.changed(Changes::OVERLAY);
}
