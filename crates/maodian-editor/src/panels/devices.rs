//! The active document on several devices at once.

use maodian::{Value, Vec2, WidgetId};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::fault::Result;
use crate::model::preview::Preview;
use crate::model::stage;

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
struct Screens(Vec<Screen>);

/// For each slot, the dropdown that picks its device and the widget that shows its picture.
#[derive(Default)]
struct Slots(Vec<(WidgetId, WidgetId)>);

pub(crate) fn install(context: &mut Context) -> Result {
    let panel = context.add_panel(Area::Beside, "devices", "devices.xml")?;
    for slot in 0..DEFAULTS.len() {
        let choice = context.find(&format!("screen{slot}/choice"))?;
        let picture = context.find(&format!("screen{slot}/glass"))?;
        context.state::<Slots>().0.push((choice, picture));
    }
    context.on(panel, "change", |context, event| {
        let Some(slot) = context.row_of(event.target) else { return Ok(()) };
        context.settings.set(&format!("device.{slot}"), event.field("value"));
        context.changed(Changes::PANELS);
        Ok(())
    })?;
    context.watch(Changes::DOCUMENT | Changes::PANELS | Changes::LANGUAGE, load);
    context.watch(Changes::FRAME | Changes::DOCUMENT | Changes::PANELS, draw);
    context.add_commands("window", [Command::panel("show-devices")])
}

/// Whether every screen could follow an edit without being loaded again.
fn patch(context: &mut Context) -> bool {
    let mut screens = std::mem::take(&mut context.state::<Screens>().0);
    let is_patched = screens.iter_mut().all(|screen| screen.preview.patch(context.document()).is_some());
    context.state::<Screens>().0 = screens;
    is_patched
}

fn load(context: &mut Context, changes: Changes) -> Result {
    if !changes.intersects(Changes::RELOADED | Changes::PANELS | Changes::LANGUAGE) && patch(context) {
        return Ok(());
    }
    let mut old = std::mem::take(&mut context.state::<Screens>().0).into_iter();
    if !context.shows_panel("devices") {
        return Ok(());
    }
    let mut all = Vec::new();
    for (name, device) in Device::PRESETS {
        all.push(((*name).to_owned(), context.text(name), *device));
        if device.scale > 1.0 {
            let text = context.text_with("device-upright", Value::map([("name", context.text(name))]));
            all.push((format!("{name}-upright"), text, device.rotated()));
        }
    }
    let items = Value::list(all.iter().map(|(value, text, _)| Value::map([("value", value), ("text", text)])));
    for (slot, default) in DEFAULTS.into_iter().enumerate() {
        let chosen = context.settings.get(&format!("device.{slot}")).unwrap_or(default.to_owned());
        let (name, _, device) = all.iter().find(|(name, ..)| *name == chosen).unwrap_or(&all[0]);
        let (choice, picture) = context.state::<Slots>().0[slot];
        context.put(choice, "items", items.clone())?;
        context.put(choice, "value", name)?;
        let mut preview = old.next().map_or_else(|| Preview::new(&context.options), |screen| screen.preview);
        preview.load(&context.scene());
        let scale = device.ui_scale(&context.project_file());
        context.state::<Screens>().0.push(Screen { picture, device: *device, scale, preview });
    }
    Ok(())
}

fn draw(context: &mut Context, _: Changes) -> Result {
    let mut screens = std::mem::take(&mut context.state::<Screens>().0);
    for Screen { picture, device, scale, preview } in &mut screens {
        let cell = context.ui.parent(*picture).and_then(|cell| context.ui.rect(cell)).unwrap_or_default().size;
        let room = (cell - MARGIN).max(Vec2::splat(8.0));
        let size = device.size / *scale;
        let zoom = (room.x / size.x).min(room.y / size.y);
        context.ui.put(*picture, "size", (size * zoom).map(f32::round));
        stage::embed(&mut context.ui, *picture, &mut preview.ui, size, device.insets.map(|inset| inset / *scale), zoom);
    }
    context.state::<Screens>().0 = screens;
    Ok(())
}
