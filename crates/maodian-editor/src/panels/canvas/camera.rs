//! The zoom commands, and converting points between the chrome and the previewed screen.

use maodian::{Rect, Vec2};

use super::widgets::Widgets;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::Handles;
use crate::model::camera::{Camera, MARGIN, STEPS};
use crate::model::changes::Changes;

pub(super) fn commands() -> [Command; 5] {
    let command = |name, keys, aim: fn(&mut Context, Camera, Vec2) -> Camera| {
        let run = move |context: &mut Context| {
            let room = context.ui.rect(Widgets::of(context).canvas).unwrap_or_default().size;
            let camera = aim(context, context.tab.camera, room);
            set_camera(context, camera);
            Ok(())
        };
        Command::new(name, run).keys(keys).when(|context| !context.tab.path.is_empty())
    };
    [
        command("zoom-in", &["ctrl+=", "ctrl++", "ctrl+shift+="], |_, now, room| {
            now.zoomed(STEPS.into_iter().find(|step| *step > now.zoom * 1.02).unwrap_or(now.zoom), room * 0.5)
        }),
        command("zoom-out", &["ctrl+-"], |_, now, room| {
            now.zoomed(STEPS.into_iter().rfind(|step| *step < now.zoom / 1.02).unwrap_or(now.zoom), room * 0.5)
        }),
        command("zoom-actual", &["ctrl+1"], |_, now, room| now.zoomed(1.0, room * 0.5)),
        command("zoom-fit", &["ctrl+0"], |_, _, _| Camera::default()),
        command("zoom-selection", &["f"], |context, now, room| {
            selection_bounds(context).map_or(now, |rect| {
                Camera::framing(rect, room - Vec2::splat(MARGIN), 4.0).panned(Vec2::splat(MARGIN / 2.0))
            })
        }),
    ]
}

pub(super) fn set_camera(context: &mut Context, camera: Camera) {
    context.tab.camera = camera;
    context.changed(Changes::VIEW);
}

/// The upright rectangle around the selected widgets as they are drawn.
pub(super) fn selection_bounds(context: &mut Context) -> Option<Rect> {
    context.tab.selection.iter().filter_map(|node| context.stage.view.drawn_rect(*node)).reduce(Rect::union)
}

/// Where a point of the previewed screen is in the chrome.
pub(crate) fn canvas_to_chrome(context: &mut Context, point: Vec2) -> Vec2 {
    context.tab.camera.to_canvas(point) + canvas_corner(context)
}

/// Where a point of the chrome is on the previewed screen.
pub(crate) fn chrome_to_canvas(context: &mut Context, point: Vec2) -> Vec2 {
    let corner = canvas_corner(context);
    context.tab.camera.to_screen(point - corner)
}

pub(crate) fn canvas_corner(context: &mut Context) -> Vec2 {
    context.ui.rect(Widgets::of(context).canvas).unwrap_or_default().origin
}
