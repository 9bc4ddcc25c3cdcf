//! Turns the pointer's input on the canvas into selections and gestures.

use maodian::{Cursor, Input, Kind, Modifiers, MouseButton, PointerInput, Rect, Value, Vec2, Wheel};
use maodian_document::{Node, NodeId};

use super::camera::{canvas_corner, chrome_to_canvas, set_camera};
use super::grips::grip_at;
use super::state::{Canvas, Drag, Gesture, Grip, Press, SELECTED, Tool};
use super::widgets::Widgets;
use super::{anchoring, devices, moving, resizing, rulers, turning};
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
    let Some(mut press) = take_press(context) else { return };
    let at = press.at;
    let result = follow(context, &mut press, &at, Phase::Cancelled);
    context.report(result);
    context.cancel_draft();
}

fn input(context: &mut Context, input: &Input) -> Result {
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
    let grip = grip_at(context, at.local);
    let tool = context.state::<Canvas>().tool;
    let under = pickable(context, context.tab.camera.to_screen(at.local)).first().copied();
    context.hover(under.filter(|_| grip.is_none() && tool != Tool::Hand));
    let cursor = grip.map(|grip| grip.cursor(context)).or((tool == Tool::Hand).then_some(Cursor::Grab));
    context.put(Widgets::of(context).canvas, "cursor", cursor.map(Cursor::name))
}

fn press(context: &mut Context, at: &PointerInput) -> Result {
    context.ui.clear_focus();
    let start = context.tab.camera.to_screen(at.local);
    let grip = grip_at(context, at.local).filter(|_| at.button == MouseButton::Primary);
    if at.button == MouseButton::Secondary {
        let under = pickable(context, start);
        if !under.first().is_some_and(|top| context.tab.selection.contains(top)) {
            context.select(under.into_iter().take(1).collect());
        }
        return Ok(());
    }
    set_press(context, Some(Press { at: *at, start, grip, gesture: None }));
    Ok(())
}

fn click(context: &mut Context, press: &Press) -> Result {
    if press.at.button != MouseButton::Primary || context.state::<Canvas>().tool == Tool::Hand {
        return Ok(());
    }
    let under = pickable(context, press.start);
    let held = press.at.modifiers;
    match press.grip {
        Some(Grip::Pin(axis, is_end)) => return anchoring::toggle(context, axis, is_end),
        Some(Grip::Guide(_)) | None => {}
        Some(_) => return Ok(()),
    }
    // With Alt, each click goes one further back through what is under the pointer.
    let behind =
        under.iter().position(|node| context.tab.selection.contains(node)).filter(|_| held.contains(Modifiers::ALT));
    match under.get(behind.map_or(0, |at| (at + 1) % under.len())) {
        Some(node) if held.intersects(Modifiers::SHIFT | Modifiers::CTRL) => context.toggle_selected(*node),
        None if held.contains(Modifiers::SHIFT) => {}
        node => context.select(node.copied().into_iter().collect()),
    }
    let is_double_click = press.at.clicks == 2 && held.is_empty();
    if !is_double_click || !context.can_edit() {
        Ok(())
    } else if context.has_instance_selected() {
        context.enter_instance()
    } else if under.is_empty() {
        context.leave_mode()
    } else {
        edit_text(context)
    }
}

fn begin(context: &mut Context, press: &Press) -> Result<Gesture> {
    let tool = context.state::<Canvas>().tool;
    if press.at.button == MouseButton::Middle || tool == Tool::Hand && press.grip.is_none() {
        let camera = context.tab.camera;
        return Ok(Box::new(move |context, drag, _| {
            set_camera(context, camera.panned(drag.travel));
            Ok(())
        }));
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
        None => {
            let under = pickable(context, press.start);
            let screen = Rect::of_size(context.stage.screen());
            // Dragging on a widget that covers the screen starts a selection box, unless that widget is already
            // selected.
            let is_backdrop =
                |context: &mut Context, node| context.model().rect(node).is_some_and(|it| it.encloses(screen));
            let top = under.first().copied();
            let is_held = under.iter().any(|node| {
                context.tab.selection.contains(node) && (Some(*node) == top || !is_backdrop(context, *node))
            });
            match top.filter(|top| is_held || !is_backdrop(context, *top)) {
                Some(top) if !press.at.modifiers.contains(Modifiers::CTRL) => {
                    if !is_held {
                        context.select(vec![top]);
                    }
                    moving::begin(context)
                }
                _ => Ok(marquee(context, press.at.modifiers.contains(Modifiers::SHIFT))),
            }
        }
    }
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

/// The elements at a point of the previewed screen that can be selected there, from the front to the back.
fn pickable(context: &mut Context, point: Vec2) -> Vec<NodeId> {
    let mut under = context.stage.view.under(point);
    under.retain(|node| !context.is_locked(*node));
    // A full-screen panel with no background is invisible, so it comes last.
    let ui = &context.stage.view.ui;
    let is_bare = |widget| {
        ui.type_name(widget) == Some("Panel")
            && matches!(ui.get(widget, maodian::props::BACKGROUND), Value::Nil | Value::Unset)
    };
    let screen = Rect::of_size(context.stage.screen());
    let bare: Vec<_> =
        under.iter().copied().filter(|node| context.stage.view.widget(*node).is_some_and(is_bare)).collect();
    under.sort_by_cached_key(|node| {
        bare.contains(node) && context.stage.model.rect(*node).is_some_and(|it| it.encloses(screen))
    });
    under
}

fn show_marks(context: &mut Context, marks: Drawing) {
    context.state::<Canvas>().marks = marks;
    context.changed(Changes::OVERLAY);
}
