//! Turns the pointer's input on the canvas into selections and gestures.

use maodian::{Cursor, Input, Kind, Modifiers, MouseButton, PointerInput, Rect, Value, Vec2, Wheel};
use maodian_document::{Node, NodeId};

use super::grips::grip_at;
use super::{Canvas, Drag, Gesture, Grip, SELECTED, Tool, anchoring, devices, moving, resizing, rulers, turning};
use crate::layout::takes;
use crate::{Cargo, Changes, Command, Drawing, Editor, Fault, Phase, Result, Track};

const WHEEL_STEP: f32 = 60.0;
/// The properties that can be typed on the canvas, in order of preference.
const CAPTIONS: [&str; 4] = ["title", "markup", "text", "placeholder"];

pub(super) struct Press {
    at: PointerInput,
    start: Vec2,
    grip: Option<Grip>,
    gesture: Option<Gesture>,
}

impl Press {
    pub(super) fn is_move(&self) -> bool {
        self.gesture.is_some() && self.grip.is_none()
    }
}

pub(super) fn install(editor: &mut Editor) -> Result {
    let canvas = editor.find("canvas")?;
    editor.on_input(canvas, input);
    editor.accept(canvas, receive);
    editor.on(canvas, "leave", |editor, _| Ok(editor.hover(None)))?;
    editor.add_commands("", [Command::new("edit-text", edit_text).keys(&["enter"]).when(Editor::can_edit_selection)])
}

/// Takes back the gesture in progress, and says whether there was one.
pub(crate) fn cancel(editor: &mut Editor) -> bool {
    let Some(mut press) = editor.state::<Canvas>().press.take() else { return false };
    let at = press.at;
    let result = follow(editor, &mut press, &at, Phase::Cancelled);
    editor.report(result);
    editor.cancel_draft();
    press.gesture.is_some()
}

fn input(editor: &mut Editor, input: &Input) -> Result {
    let camera = editor.sheet.camera;
    match (input, editor.state::<Canvas>().press.take()) {
        (Input::Down(at), None) => return press(editor, at),
        (Input::Move(at), None) => return point(editor, at),
        (Input::Move(at), Some(mut press)) if at.is_drag => {
            if press.gesture.is_none() {
                press.gesture = Some(begin(editor, &press)?);
                editor.hover(None);
            }
            follow(editor, &mut press, at, Phase::Moved).inspect_err(|_| editor.cancel_draft())?;
            editor.state::<Canvas>().press = Some(press);
        }
        (Input::Up(at), Some(mut press)) if at.button == press.at.button => {
            return if press.gesture.is_some() {
                follow(editor, &mut press, at, Phase::Ended)
            } else {
                click(editor, &press)
            };
        }
        (_, press) => editor.state::<Canvas>().press = press,
    }
    match input {
        Input::Cancel(_) => _ = cancel(editor),
        Input::Wheel(wheel, at) => {
            let turn = match wheel {
                Wheel::Notches(notches) => *notches * WHEEL_STEP,
                Wheel::Pixels(pixels) => *pixels / editor.ui.scale(),
                _ => Vec2::ZERO,
            };
            editor.set_camera(match at.modifiers {
                held if held.intersects(Modifiers::CTRL | Modifiers::META) => {
                    camera.zoomed(camera.zoom * 1.2_f32.powf(-turn.y / WHEEL_STEP), at.local)
                }
                held if held.contains(Modifiers::SHIFT) => camera.panned(Vec2::new(-turn.x - turn.y, 0.0)),
                _ => camera.panned(-turn),
            });
        }
        _ => {}
    }
    Ok(())
}

fn follow(editor: &mut Editor, press: &mut Press, at: &PointerInput, phase: Phase) -> Result {
    let point = editor.sheet.camera.to_screen(at.local);
    let drag = Drag { phase, start: press.start, point, travel: at.travel, modifiers: at.modifiers };
    let mut marks = Drawing::default();
    let result = press.gesture.as_mut().map_or(Ok(()), |gesture| gesture(editor, drag, &mut marks));
    editor.show_marks(if phase == Phase::Moved && result.is_ok() { marks } else { Drawing::default() });
    result
}

fn point(editor: &mut Editor, at: &PointerInput) -> Result {
    let (grip, tool) = (grip_at(editor, at.local), editor.state::<Canvas>().tool);
    let under = editor.pickable(editor.sheet.camera.to_screen(at.local)).first().copied();
    editor.hover(under.filter(|_| grip.is_none() && tool != Tool::Hand));
    let cursor = grip.map(|grip| grip.cursor(editor)).or((tool == Tool::Hand).then_some(Cursor::Grab));
    editor.put("canvas", "cursor", cursor.map(Cursor::name))
}

fn press(editor: &mut Editor, at: &PointerInput) -> Result {
    editor.ui.clear_focus();
    let start = editor.sheet.camera.to_screen(at.local);
    let grip = grip_at(editor, at.local).filter(|_| at.button == MouseButton::Primary);
    if at.button == MouseButton::Secondary {
        let under = editor.pickable(start);
        if !under.first().is_some_and(|top| editor.sheet.selection.contains(top)) {
            editor.select(under.into_iter().take(1).collect());
        }
        return Ok(());
    }
    editor.state::<Canvas>().press = Some(Press { at: *at, start, grip, gesture: None });
    Ok(())
}

fn click(editor: &mut Editor, press: &Press) -> Result {
    if press.at.button != MouseButton::Primary || editor.state::<Canvas>().tool == Tool::Hand {
        return Ok(());
    }
    let (under, held) = (editor.pickable(press.start), press.at.modifiers);
    match press.grip {
        Some(Grip::Pin(axis, is_end)) => return anchoring::toggle(editor, axis, is_end),
        Some(Grip::Guide(_)) | None => {}
        Some(_) => return Ok(()),
    }
    // With Alt, each click goes one further back through what is under the pointer.
    let behind =
        under.iter().position(|node| editor.sheet.selection.contains(node)).filter(|_| held.contains(Modifiers::ALT));
    match under.get(behind.map_or(0, |at| (at + 1) % under.len())) {
        Some(node) if held.intersects(Modifiers::SHIFT | Modifiers::CTRL) => editor.toggle_selected(*node),
        None if held.contains(Modifiers::SHIFT) => {}
        node => editor.select(node.copied().into_iter().collect()),
    }
    match press.at.clicks == 2 && held.is_empty() && editor.can_edit() {
        true if editor.has_instance_selected() => editor.enter_instance(),
        true if under.is_empty() => editor.leave_mode(),
        true => edit_text(editor),
        false => Ok(()),
    }
}

fn begin(editor: &mut Editor, press: &Press) -> Result<Gesture> {
    let tool = editor.state::<Canvas>().tool;
    if press.at.button == MouseButton::Middle || tool == Tool::Hand && press.grip.is_none() {
        let camera = editor.sheet.camera;
        return Ok(Box::new(move |editor, drag, _| Ok(editor.set_camera(camera.panned(drag.travel)))));
    }
    match press.grip {
        Some(Grip::Screen(axes)) => return Ok(devices::resize(editor, axes)),
        Some(Grip::Guide(index)) => return Ok(rulers::drag_guide(editor, index)),
        _ => editor.document_mut()?,
    };
    match press.grip {
        Some(Grip::Handle(share)) => resizing::begin(editor, share),
        Some(Grip::Pin(axis, is_end)) => anchoring::begin(editor, Some((axis, is_end))),
        Some(Grip::Point) => anchoring::begin(editor, None),
        Some(_) => turning::move_pivot(editor),
        None if tool == Tool::Turn && !editor.sheet.selection.is_empty() => Ok(turning::turn(editor)),
        None => {
            let (under, screen) = (editor.pickable(press.start), Rect::of_size(editor.stage.screen()));
            // A backdrop would leave nowhere to start a box, so it moves only by itself, once it is selected.
            let is_backdrop =
                |editor: &mut Editor, node| editor.model().rect(node).is_some_and(|it| it.encloses(screen));
            let top = under.first().copied();
            let is_held = under.iter().any(|node| {
                editor.sheet.selection.contains(node) && (Some(*node) == top || !is_backdrop(editor, *node))
            });
            match top.filter(|top| is_held || !is_backdrop(editor, *top)) {
                Some(top) if !press.at.modifiers.contains(Modifiers::CTRL) => {
                    if !is_held {
                        editor.select(vec![top]);
                    }
                    moving::begin(editor)
                }
                _ => Ok(marquee(editor, press.at.modifiers.contains(Modifiers::SHIFT))),
            }
        }
    }
}

/// Selects the outermost widgets that a box encloses.
fn marquee(editor: &mut Editor, adds: bool) -> Gesture {
    let before = editor.sheet.selection.clone();
    let mut all = editor.stage.view.shown();
    all.retain(|node| !editor.is_locked(*node));
    let rects: Vec<_> = all.into_iter().filter_map(|node| Some((node, editor.stage.view.drawn_rect(node)?))).collect();
    Box::new(move |editor, drag, marks| {
        let area = Rect::between(drag.start.min(drag.point), drag.start.max(drag.point));
        marks.rounded(editor.sheet.camera.rect_to_canvas(area), 0.0, SELECTED.faded(0.12), SELECTED);
        let mut inside: Vec<_> = rects.iter().filter(|(_, rect)| area.encloses(*rect)).map(|(node, _)| *node).collect();
        inside.extend(before.iter().filter(|_| adds));
        let inside = editor.document().outermost(&inside)?.into_iter().map(Node::id).collect();
        Ok(editor.select(if drag.phase == Phase::Cancelled { before.clone() } else { inside }))
    })
}

fn edit_text(editor: &mut Editor) -> Result {
    let Some(node) = editor.selected().map(Node::id) else { return Ok(()) };
    let view = &mut editor.stage.view;
    let Some((widget, rect)) = view.widget(node).zip(view.drawn_rect(node)) else { return Ok(()) };
    let Some(ty) = view.ui.widget_type_of(widget) else { return Ok(()) };
    let is_text = |name: &&str| {
        ty.own_properties().iter().any(|it| it.name == *name && matches!(it.kind, Kind::Text | Kind::Markup))
    };
    let offered: Vec<_> = CAPTIONS.into_iter().filter(is_text).collect();
    let Some(name) = offered.iter().find(|name| editor.attribute(node, name).is_some()).or(offered.first()).copied()
    else {
        return editor.run("select-children");
    };
    let rect = editor.sheet.camera.rect_to_canvas(rect).offset(editor.canvas_corner());
    let size = Vec2::new(rect.size.x.max(140.0), 28.0);
    let y = if rect.size.y > 80.0 { rect.origin.y } else { rect.center().y - size.y / 2.0 };
    let rect = Rect { origin: Vec2::new(rect.origin.x, y), size };
    let message =
        editor.attribute(node, name).and_then(|text| text.strip_prefix('@')).filter(|rest| !rest.contains(['@', '.']));
    if let Some(message) = message.map(str::to_owned) {
        let language = editor.stage.view.ui.language().replace("pseudo", "");
        return editor.type_message(rect, message, language);
    }
    let text = editor.attribute(node, name).unwrap_or_default().replace('\n', "\\n");
    editor.type_in_place(rect, &text, move |editor, text| {
        let text = text.replace("\\n", "\n");
        editor.edit("step-property", |editor| editor.write(node, name, Some(&*text).filter(|it| !it.is_empty())))
    })
}

/// Takes a widget from the palette, or an image, into the container under the pointer.
fn receive(editor: &mut Editor, cargo: &Cargo, track: Track) -> Result {
    editor.show_marks(Drawing::default());
    let ty = match cargo {
        _ if track.phase == Phase::Cancelled => return Ok(()),
        Cargo::Type(ty) => ty.as_str(),
        Cargo::File(path) if crate::inspector::is_image(path) => "Image",
        _ => return Ok(()),
    };
    let point = editor.chrome_to_canvas(track.position);
    let (under, document) = (editor.pickable(point), editor.document());
    let holder = under.into_iter().filter_map(|node| document.node(node)).find(|node| takes(*node, ty));
    let parent = holder.or(editor.top()).map(Node::id).ok_or(Fault::refused("broken"))?;
    let mut marks = Drawing::default();
    let position = moving::slot(editor, parent, point, &mut marks);
    if track.phase == Phase::Moved {
        let rect = editor.stage.view.drawn_rect(parent).unwrap_or_default();
        marks.rounded(editor.sheet.camera.rect_to_canvas(rect), 0.0, SELECTED.faded(0.08), SELECTED);
        return Ok(editor.show_marks(marks));
    }
    editor.edit("step-add", |editor| {
        let node = editor.add_widget(ty, parent, position, Some(point))?;
        let Cargo::File(path) = cargo else { return Ok(()) };
        editor.set_file("src", path)?;
        editor.document_mut()?.unset(node, "size")?;
        let rect = editor.model().rect(node).unwrap_or_default();
        editor.place(&[(node, Rect { origin: (point - rect.size * 0.5).map(f32::round), ..rect })], [true; 2])
    })
}

impl Editor {
    /// The elements at a point of the previewed screen that can be selected there, from the front to the back.
    fn pickable(&mut self, point: Vec2) -> Vec<NodeId> {
        let mut under = self.stage.view.under(point);
        under.retain(|node| !self.is_locked(*node));
        // A bare panel is not seen, so it is picked only where nothing else is.
        let ui = &self.stage.view.ui;
        let is_bare = |widget| {
            ui.type_name(widget) == Some("Panel")
                && matches!(ui.get(widget, maodian::props::BACKGROUND), Value::Nil | Value::Unset)
        };
        let screen = Rect::of_size(self.stage.screen());
        let bare: Vec<_> =
            under.iter().copied().filter(|node| self.stage.view.widget(*node).is_some_and(is_bare)).collect();
        under.sort_by_cached_key(|node| {
            bare.contains(node) && self.stage.model.rect(*node).is_some_and(|it| it.encloses(screen))
        });
        under
    }

    pub(crate) fn hover(&mut self, node: Option<NodeId>) {
        if std::mem::replace(&mut self.state::<Canvas>().hovered, node) != node {
            self.changed(Changes::OVERLAY);
        }
    }

    fn show_marks(&mut self, marks: Drawing) {
        self.state::<Canvas>().marks = marks;
        self.changed(Changes::OVERLAY);
    }

    /// Whether a drag on the canvas is in progress.
    pub fn is_dragging(&self) -> bool {
        self.peek::<Canvas>().and_then(|canvas| canvas.press.as_ref()).is_some_and(|press| press.gesture.is_some())
    }
}
