//! The canvas: the runtime's picture, the aids drawn over it, and the gestures on it.

mod anchoring;
mod camera;
mod devices;
mod grips;
mod moving;
mod overlay;
mod playing;
mod pointer;
mod resizing;
mod rulers;
mod snapping;
mod turning;

use maodian::props::VISIBLE;
use maodian::{Affine, Color, Modifiers, Value, Vec2, WidgetId};
use maodian_document::{Node, NodeId};

pub(crate) use self::camera::Camera;
pub(crate) use self::grips::{Grip, grips};
pub(crate) use self::pointer::cancel;
use crate::stage::set_screen;
use crate::{Changes, Command, Drawing, Editor, Phase, Result};

const SELECTED: Color = Color::rgb(0x4d, 0x9b, 0xff);
const ANCHOR: Color = Color::rgb(0xf5, 0xa5, 0x24);
/// Darker, to carry white text.
const ANCHOR_PLATE: Color = Color::rgb(0xa8, 0x66, 0x00);
const MEASURE: Color = Color::rgb(0xf0, 0x45, 0x74);
const GUIDE: Color = Color::rgb(0x2f, 0xd0, 0xc8);

/// What a drag on a widget does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Turn,
    Hand,
}

/// A drag at one moment, in the logical units of the previewed screen.
#[derive(Clone, Copy)]
struct Drag {
    phase: Phase,
    start: Vec2,
    point: Vec2,
    /// In the canvas's own units, which don't change with the camera.
    travel: Vec2,
    modifiers: Modifiers,
}

/// Follows a drag. What it draws is shown until it is next called.
type Gesture = Box<dyn FnMut(&mut Editor, Drag, &mut Drawing) -> Result>;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) tool: Tool,
    /// The element under the pointer, here or in the hierarchy.
    pub(crate) hovered: Option<NodeId>,
    press: Option<pointer::Press>,
    marks: Drawing,
    /// The canvas's size and scale, and the camera, as the aids were last drawn; `None` if they are out of date.
    drawn: Option<(Vec2, f32, Camera)>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    let tools =
        [("tool-select", &["v"], Tool::Select), ("tool-turn", &["r"], Tool::Turn), ("tool-hand", &["h"], Tool::Hand)];
    let tools = tools.map(|(name, keys, tool)| {
        let choose = move |editor: &mut Editor| {
            editor.state::<Canvas>().tool = tool;
            Ok(editor.changed(Changes::VIEW))
        };
        Command::new(name, choose).keys(keys).checked(move |it| it.peek::<Canvas>().is_some_and(|it| it.tool == tool))
    });
    editor.add_commands("view", tools)?;
    editor.add_commands("view", camera::commands())?;
    let aids = [
        Command::switch("show-rulers", true).keys(&["shift+r"]),
        Command::switch("show-grid", false).keys(&["ctrl+'"]),
        Command::switch("show-anchors", true),
        Command::switch("snap", true),
    ];
    editor.add_commands("view", aids)?;
    rulers::install(editor)?;
    devices::install(editor)?;
    pointer::install(editor)?;
    playing::install(editor)?;
    editor.watch(Changes::all() - Changes::FRAME, |editor, _| Ok(editor.state::<Canvas>().drawn = None));
    editor.watch(Changes::DOCUMENT | Changes::SELECTION, hide_hidden);
    editor.watch(Changes::DOCUMENT | Changes::SELECTION, reveal_selection);
    editor.state::<Canvas>();
    Ok(())
}

/// Fades out what the hierarchy hides. Making it invisible would move the widgets around it.
fn hide_hidden(editor: &mut Editor, _: Changes) -> Result {
    let view = &mut editor.stage.view;
    for widget in editor.sheet.hidden.iter().filter_map(|node| view.widget(*node)).collect::<Vec<_>>() {
        view.ui.set_animated(widget, "opacity", 0)?;
    }
    Ok(())
}

/// The widgets that are shown only because they are selected.
#[derive(Default)]
struct Revealed(Vec<WidgetId>);

/// Shows a selected widget that starts hidden, such as a dialog, or is on another tab.
fn reveal_selection(editor: &mut Editor, _: Changes) -> Result {
    let before = std::mem::take(&mut editor.state::<Revealed>().0);
    // A layout that would be blank shows its first widget.
    let model = &editor.stage.model;
    let first = || {
        editor
            .document()
            .nodes()
            .skip(1)
            .find(|node| model.widget(node.id()).is_some())
            .filter(|_| model.shown().is_empty())
    };
    let is_widget =
        |node: &Node<'_>| node.outwards().any(|outer| outer.parent().is_some() && model.widget(outer.id()).is_some());
    let around: Vec<_> =
        editor.selected().filter(is_widget).or_else(first).into_iter().flat_map(Node::outwards).map(Node::id).collect();
    let (view, mut revealed) = (&mut editor.stage.view, Vec::new());
    before.into_iter().for_each(|widget| _ = view.ui.set_animated(widget, "visible", Value::Nil));
    for widget in around.into_iter().filter_map(|node| view.widget(node)).collect::<Vec<_>>() {
        let ui = &mut view.ui;
        if let Some(tabs) = ui.parent(widget).filter(|parent| ui.type_name(*parent) == Some("Tabs")) {
            let (value, number) = (ui.value(widget, "value").ok(), ui.children(tabs).position(|tab| tab == widget));
            ui.put(tabs, "value", value.filter(|value| !value.is_nil()).or(number.map(|number| (number + 1).into())));
        } else if !ui.get(widget, VISIBLE) {
            ui.set_animated(widget, "visible", true)?;
            revealed.push(widget);
        }
    }
    editor.state::<Revealed>().0 = revealed;
    Ok(())
}

/// Updates the runtime that the canvas shows, and puts its picture and the aids into the chrome.
pub(crate) fn present(editor: &mut Editor, seconds: f64) -> Result {
    let (canvas, picture) = (editor.find("canvas")?, editor.find("picture")?);
    let (room, scale) = (editor.ui.rect(canvas).unwrap_or_default().size, editor.ui.scale());
    let (screen, insets) = (editor.stage.screen(), editor.stage.insets());
    editor.sheet.camera.settle(room, screen, scale);
    let (camera, stage) = (editor.sheet.camera, &mut editor.stage);
    let ui = stage.game.as_mut().unwrap_or(&mut stage.view.ui);
    set_screen(ui, screen, insets, camera.zoom * scale);
    editor.ui.embed(picture, ui.update(seconds), Affine::translation((camera.pan * scale).map(f32::round)));
    playing::after_frame(editor)?;
    if editor.state::<Canvas>().drawn.replace((room, scale, camera)) != Some((room, scale, camera)) {
        overlay::draw(editor, room)?;
        rulers::draw(editor, room)?;
        editor.put("zoom", "text", format!("{:.0}%", camera.zoom * 100.0))?;
    }
    Ok(())
}
