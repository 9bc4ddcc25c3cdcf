//! The active document on several devices at once.

use maodian::{Value, Vec2, WidgetId};

use crate::{Area, Changes, Command, Device, Editor, Preview, Result};

const DEFAULTS: [&str; 4] = ["device-1080p", "device-4-3", "device-notch", "device-tablet"];
/// The room around a picture, and above it for its caption.
const MARGIN: Vec2 = Vec2::new(24.0, 56.0);

struct Screen {
    picture: WidgetId,
    device: Device,
    scale: f32,
    preview: Preview,
}

#[derive(Default)]
struct Wall(Vec<Screen>);

pub(super) fn install(editor: &mut Editor) -> Result {
    let panel = editor.add_panel(Area::Beside, "devices", "devices.xml")?;
    editor.on(panel, "change", |editor, event| {
        let Some(slot) = editor.row_of(event.target) else { return Ok(()) };
        editor.settings.set(&format!("device.{slot}"), event.field("value"));
        editor.changed(Changes::PANELS);
        Ok(())
    })?;
    editor.watch(Changes::DOCUMENT | Changes::PANELS | Changes::LANGUAGE, load);
    editor.watch(Changes::FRAME | Changes::DOCUMENT | Changes::PANELS, draw);
    editor.add_commands("window", [Command::panel("show-devices")])
}

fn load(editor: &mut Editor, _: Changes) -> Result {
    let mut old = std::mem::take(&mut editor.state::<Wall>().0).into_iter();
    if !editor.shows_panel("devices") {
        return Ok(());
    }
    let mut all = Vec::new();
    for (name, device) in Device::PRESETS {
        all.push(((*name).to_owned(), editor.text(name), *device));
        if device.scale > 1.0 {
            let text = editor.text_with("device-upright", Value::map([("name", editor.text(name))]));
            all.push((format!("{name}-upright"), text, device.rotated()));
        }
    }
    let items = Value::list(all.iter().map(|(value, text, _)| Value::map([("value", value), ("text", text)])));
    for (slot, default) in DEFAULTS.into_iter().enumerate() {
        let chosen = editor.settings.get(&format!("device.{slot}")).unwrap_or(default.to_owned());
        let (name, _, device) = all.iter().find(|(name, ..)| *name == chosen).unwrap_or(&all[0]);
        editor.put(&format!("screen{slot}/choice"), "items", items.clone())?;
        editor.put(&format!("screen{slot}/choice"), "value", name)?;
        let mut preview = old.next().map_or_else(|| Preview::new(&editor.options), |screen| screen.preview);
        preview.load(&editor.scene());
        let (picture, scale) = (editor.find(&format!("screen{slot}/glass"))?, device.ui_scale(&editor.project_file()));
        editor.state::<Wall>().0.push(Screen { picture, device: *device, scale, preview });
    }
    Ok(())
}

fn draw(editor: &mut Editor, _: Changes) -> Result {
    let mut screens = std::mem::take(&mut editor.state::<Wall>().0);
    for Screen { picture, device, scale, preview } in &mut screens {
        let cell = editor.ui.parent(*picture).and_then(|cell| editor.ui.rect(cell)).unwrap_or_default().size;
        let (room, size) = ((cell - MARGIN).max(Vec2::splat(8.0)), device.size / *scale);
        let zoom = (room.x / size.x).min(room.y / size.y);
        editor.ui.put(*picture, "size", (size * zoom).map(f32::round));
        super::embed(&mut editor.ui, *picture, &mut preview.ui, size, device.insets.map(|inset| inset / *scale), zoom);
    }
    editor.state::<Wall>().0 = screens;
    Ok(())
}
