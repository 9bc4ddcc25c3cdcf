//! The project's settings, as a form over `maodian.toml`.

use maodian::files::PROJECT_FILE;
use toml_edit::{Item, Value as Toml};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::handles::{Handles, handles};
use crate::edits::toml_files::{read, set};
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::fault::Result;

/// Each control, and the keys of the setting that it edits.
fn controls(context: &Context) -> [(maodian::WidgetId, &'static [&'static str]); 6] {
    [
        (Widgets::of(context).setting_entry, &["entry"]),
        (Widgets::of(context).setting_design, &["screen", "design"]),
        (Widgets::of(context).setting_fit, &["screen", "fit"]),
        (Widgets::of(context).setting_fonts, &["text", "fonts"]),
        (Widgets::of(context).setting_language, &["text", "language"]),
        (Widgets::of(context).setting_theme, &["look", "theme"]),
    ]
}

handles! {
    struct Widgets {
        setting_design,
        setting_entry,
        setting_fit,
        setting_fonts,
        setting_language,
        setting_theme,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Beside, "project", "project.xml")?;
    Widgets::install(context)?;
    for (control, keys) in controls(context) {
        let is_typed = context.ui.type_name(control) == Some("Edit");
        context.on(control, "submit", |context, _| {
            context.ui.clear_focus();
            Ok(())
        })?;
        context.on(control, if is_typed { "blur" } else { "change" }, move |context, _| {
            let typed = context.read(control, if is_typed { "text" } else { "value" });
            context.changed(Changes::PANELS);
            if typed == setting_text(context, keys) {
                return Ok(());
            }
            let was_designed = context.stage.device() == Device::of_project(&context.project_file());
            context.edit("step-setting", |context| set(context, keys, parse(keys, typed.trim())))?;
            if was_designed {
                context.set_device(Device::of_project(&context.project_file()));
            }
            Ok(())
        })?;
    }
    context.watch(Changes::DOCUMENT | Changes::PANELS, |context, _| {
        if !context.shows_panel("project") {
            return Ok(());
        }
        for (control, keys) in controls(context) {
            let property = if control == Widgets::of(context).setting_fit { "value" } else { "text" };
            context.put(control, property, setting_text(context, keys))?;
        }
        Ok(())
    });
    Ok(())
}

fn parse(keys: &[&str], typed: &str) -> Option<Toml> {
    let words = |separators: &'static [char]| typed.split(separators).map(str::trim).filter(|word| !word.is_empty());
    match keys {
        _ if typed.is_empty() => None,
        [_, "design"] => {
            Some(words(&[' ', ',', 'x', '×']).map(|word| word.parse::<i64>().map_or(word.into(), Toml::from)).collect())
        }
        [_, "fonts"] => Some(words(&[',']).collect()),
        _ => Some(typed.into()),
    }
}

fn setting_text(context: &Context, keys: &[&str]) -> String {
    let word = |value: &Toml| value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
    let file = read(context, PROJECT_FILE);
    match keys.iter().try_fold(file.as_item(), |item, key| item.get(key)).and_then(Item::as_value) {
        Some(Toml::Array(items)) => {
            items.iter().map(word).collect::<Vec<_>>().join(if keys[1] == "design" { " × " } else { ", " })
        }
        value => value.map(word).unwrap_or_default(),
    }
}
