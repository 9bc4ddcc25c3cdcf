//! The previewed screen: presets, rotation, and resizing by hand.

use maodian::{Value, Vec2};

use super::{Camera, Gesture, SELECTED};
use crate::{Changes, Command, Device, Editor, Phase, Result};

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.on(editor.find("device")?, "change", |editor, event| {
        let name = event.field("value").to_string();
        let device = presets(editor).find(|(known, _)| *known == name).map(|(_, device)| device);
        Ok(device.into_iter().for_each(|device| switch_to(editor, device)))
    })?;
    editor.watch(Changes::VIEW | Changes::PROJECT | Changes::LANGUAGE, show);
    let rotate = Command::new("rotate-device", |editor| Ok(switch_to(editor, editor.stage.device().rotated())));
    editor.add_commands("view", [rotate.when(|editor| !editor.sheet.path.is_empty())])
}

fn presets(editor: &Editor) -> impl Iterator<Item = (&'static str, Device)> + use<> {
    [("device-design", Device::of_project(&editor.project_file()))].into_iter().chain(Device::PRESETS.iter().copied())
}

fn switch_to(editor: &mut Editor, device: Device) {
    editor.set_device(device);
    editor.set_camera(Camera::default());
}

fn show(editor: &mut Editor, changes: Changes) -> Result {
    if changes.intersects(Changes::PROJECT | Changes::LANGUAGE) {
        let item = |(name, _)| Value::map([("value", Value::from(name)), ("text", editor.text(name).into())]);
        let items = Value::list(presets(editor).map(item));
        editor.put("device", "items", items)?;
    }
    let now = editor.stage.device();
    let known = presets(editor).find(|(_, device)| [*device, device.rotated()].contains(&now));
    editor.put("device", "value", known.map_or("", |(name, _)| name))?;
    editor.put("device_size", "text", format!("{} × {}", now.size.x, now.size.y))
}

/// Drags the screen's edge. Where the project fits its scale to the screen, the zoom makes up for that, so that the
/// edge stays under the pointer.
pub(super) fn resize(editor: &Editor, axes: [bool; 2]) -> Gesture {
    let (device, camera) = (editor.stage.device(), editor.sheet.camera);
    let units_a_pixel = camera.zoom * editor.stage.screen().x / device.size.x;
    Box::new(move |editor, drag, marks| {
        let travel =
            if drag.phase == Phase::Cancelled { Vec2::ZERO } else { drag.travel * Vec2::from(axes.map(f32::from)) };
        let size = (device.size + travel / units_a_pixel).map(|side| side.round().clamp(160.0, 7680.0));
        editor.set_device(Device { size, ..device });
        editor.set_camera(camera.zoomed(units_a_pixel * size.x / editor.stage.screen().x, camera.pan));
        let corner = editor.sheet.camera.to_canvas(drag.point);
        Ok(marks.badge(corner + Vec2::new(-48.0, -20.0), format!("{} × {}", size.x, size.y), SELECTED))
    })
}
