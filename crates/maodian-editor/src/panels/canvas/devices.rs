//! The previewed screen: presets, rotation, and resizing by hand.

use maodian::{Value, Vec2};

use super::camera::set_camera;
use super::state::{Gesture, SELECTED};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dragging::Phase;
use crate::context::handles::Handles;
use crate::model::camera::Camera;
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::fault::Result;

pub(super) fn install(context: &mut Context) -> Result {
    context.on(Widgets::of(context).device, "change", |context, event| {
        let name = event.field("value").to_string();
        let device = presets(context).find(|(known, _)| *known == name).map(|(_, device)| device);
        if let Some(device) = device {
            switch_to(context, device);
        }
        Ok(())
    })?;
    context.watch(Changes::VIEW | Changes::PROJECT | Changes::LANGUAGE, show);
    let rotate = Command::new("rotate-device", |context| {
        switch_to(context, context.stage.device().rotated());
        Ok(())
    });
    context.add_commands("view", [rotate.when(|context| !context.tab.path.is_empty())])
}

fn presets(context: &Context) -> impl Iterator<Item = (&'static str, Device)> + use<> {
    [("device-design", Device::of_project(&context.project_file()))].into_iter().chain(Device::PRESETS.iter().copied())
}

fn switch_to(context: &mut Context, device: Device) {
    context.set_device(device);
    set_camera(context, Camera::default());
}

fn show(context: &mut Context, changes: Changes) -> Result {
    if changes.intersects(Changes::PROJECT | Changes::LANGUAGE) {
        let item = |(name, _)| Value::map([("value", Value::from(name)), ("text", context.text(name).into())]);
        let items = Value::list(presets(context).map(item));
        context.put(Widgets::of(context).device, "items", items)?;
    }
    let now = context.stage.device();
    let known = presets(context).find(|(_, device)| [*device, device.rotated()].contains(&now));
    context.put(Widgets::of(context).device, "value", known.map_or("", |(name, _)| name))?;
    context.put(Widgets::of(context).device_size, "text", format!("{} × {}", now.size.x, now.size.y))
}

/// Drags the screen's edge. Where the project fits its scale to the screen, the zoom makes up for that, so that the
/// edge stays under the pointer.
pub(super) fn resize(context: &Context, axes: [bool; 2]) -> Gesture {
    let device = context.stage.device();
    let camera = context.tab.camera;
    let units_a_pixel = camera.zoom * context.stage.screen().x / device.size.x;
    Box::new(move |context, drag, marks| {
        let travel =
            if drag.phase == Phase::Cancelled { Vec2::ZERO } else { drag.travel * Vec2::from(axes.map(f32::from)) };
        let size = (device.size + travel / units_a_pixel).map(|side| side.round().clamp(160.0, 7680.0));
        context.set_device(Device { size, ..device });
        set_camera(context, camera.zoomed(units_a_pixel * size.x / context.stage.screen().x, camera.pan));
        let corner = context.tab.camera.to_canvas(drag.point);
        marks.badge(corner + Vec2::new(-48.0, -20.0), format!("{} × {}", size.x, size.y), SELECTED);
        Ok(())
    })
}
