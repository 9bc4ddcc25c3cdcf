//! The canvas: the runtime's picture, the aids drawn over it, and the gestures on it.

mod anchoring;
pub(crate) mod camera;
mod devices;
pub(crate) mod grips;
pub(crate) mod looks;
mod moving;
mod overlay;
mod panning;
mod picking;
pub(crate) mod playing;
pub(crate) mod pointer;
mod resizing;
mod rulers;
mod snapping;
pub(crate) mod state;
mod turning;
mod widgets;

use maodian::{Affine, Rect};

use self::state::{Canvas, Tool};
use self::widgets::Widgets;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::stage::set_screen;

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let tools =
        [("tool-select", &["v"], Tool::Select), ("tool-turn", &["r"], Tool::Turn), ("tool-hand", &["h"], Tool::Hand)];
    let tools = tools.map(|(name, keys, tool)| {
        let choose = move |context: &mut Context| {
            context.state::<Canvas>().tool = tool;
            context.changed(Changes::VIEW);
            Ok(())
        };
        Command::new(name, choose).keys(keys).checked(move |it| it.peek::<Canvas>().is_some_and(|it| it.tool == tool))
    });
    context.add_commands("view", tools)?;
    context.add_commands("view", camera::commands())?;
    let aids = [
        Command::switch("show-rulers", true).keys(&["shift+r"]),
        Command::switch("show-grid", false).keys(&["ctrl+'"]),
        Command::switch("show-anchors", true),
        Command::switch("snap", true),
    ];
    context.add_commands("view", aids)?;
    rulers::install(context)?;
    devices::install(context)?;
    pointer::install(context)?;
    panning::install(context)?;
    looks::install(context)?;
    playing::install(context)?;
    context.watch(Changes::all() - Changes::FRAME, |context, _| {
        context.state::<Canvas>().drawn = None;
        Ok(())
    });
    context.watch(Changes::RELOADED | Changes::SELECTION, hide_hidden);
    context.state::<Canvas>();
    Ok(())
}

/// Fades out what the hierarchy hides. Making it invisible would move the widgets around it.
fn hide_hidden(context: &mut Context, _: Changes) -> Result {
    let view = &mut context.stage.view;
    for widget in context.tab.hidden.iter().filter_map(|node| view.widget(*node)).collect::<Vec<_>>() {
        view.ui.set_animated(widget, "opacity", 0)?;
    }
    Ok(())
}

/// Updates the runtime that the canvas shows, and puts its picture and the aids into the chrome.
pub(crate) fn present(context: &mut Context, seconds: f64) -> Result {
    let canvas = Widgets::of(context).canvas;
    let picture = Widgets::of(context).picture;
    let room = context.ui.rect(canvas).unwrap_or_default().size;
    let scale = context.ui.scale();
    let screen = context.stage.screen();
    let insets = context.stage.insets();
    context.tab.camera.settle(room, screen, scale);
    let camera = context.tab.camera;
    let stage = &mut context.stage;
    // While editing, all of the canvas is drawn, so that widgets can lie beside the screen. The game is cut to it.
    let corner = (camera.pan * scale).map(f32::round);
    stage.view.ui.set_drawn_area(Some(Rect { origin: -corner, size: (room * scale).map(f32::ceil) }));
    let placing = if stage.is_playing() { Affine::translation(corner) } else { Affine::IDENTITY };
    let ui = stage.game.as_mut().unwrap_or(&mut stage.view.ui);
    set_screen(ui, screen, insets, camera.zoom * scale);
    context.ui.embed(picture, ui.update(seconds), placing);
    playing::after_frame(context)?;
    if context.state::<Canvas>().drawn.replace((room, scale, camera)) != Some((room, scale, camera)) {
        overlay::draw(context, room)?;
        rulers::draw(context, room)?;
        context.put(Widgets::of(context).zoom, "text", format!("{:.0}%", camera.zoom * 100.0))?;
    }
    Ok(())
}
