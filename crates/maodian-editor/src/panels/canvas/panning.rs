//! Dragging the canvas: with the hand tool, the middle button, or Space held.

use maodian::Cursor;

use super::camera::set_camera;
use super::state::{Canvas, Gesture, Tool};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::fault::Result;

#[derive(Default)]
struct SpaceBar {
    is_held: bool,
}

pub(super) fn install(context: &mut Context) -> Result {
    let root = context.ui.root();
    let canvas = Widgets::of(context).canvas;
    let queue = context.hooks.queue.clone();
    context.ui.on(root, "key", move |ui, event| {
        if event.field("key").as_str() == Some("space") && ui.has_state(canvas, "hover") && !ui.holds_keys() {
            // Otherwise it would also click the button that has the focus.
            event.stop();
            queue.push(|context| hold_space(context, true));
        }
        Ok(())
    })?;
    context.on(root, "key-up", |context, event| {
        if event.field("key").as_str() == Some("space") { hold_space(context, false) } else { Ok(()) }
    })
}

fn hold_space(context: &mut Context, is_held: bool) -> Result {
    context.state::<SpaceBar>().is_held = is_held;
    context.hover(None);
    let cursor = has_hand(context).then_some(Cursor::Grab.name());
    context.put(Widgets::of(context).canvas, "cursor", cursor)
}

pub(super) fn is_space_held(context: &mut Context) -> bool {
    context.state::<SpaceBar>().is_held
}

/// Whether the primary button drags the canvas.
pub(super) fn has_hand(context: &mut Context) -> bool {
    is_space_held(context) || context.state::<Canvas>().tool == Tool::Hand
}

pub(super) fn begin(context: &Context) -> Gesture {
    let camera = context.tab.camera;
    Box::new(move |context, drag, _| {
        set_camera(context, camera.panned(drag.travel));
        Ok(())
    })
}
