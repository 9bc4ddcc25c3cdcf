//! Finds the messages that don't fit the widgets that show them.

use maodian::{Ui, WidgetId};

use crate::context::Context;
use crate::model::fault::Result;
use crate::model::preview::Preview;
use crate::model::stage::set_screen;

/// The properties that are copied to a temporary label, so that it lays the text out as the widget does.
const COPIED: [&str; 9] =
    ["text", "font", "font-size", "bold", "italic", "padding", "outline", "word-break", "writing-mode"];

/// Each language and message that overflows in the active document.
pub(super) fn find(context: &Context, languages: &[String]) -> Vec<(String, String)> {
    let named = |node: maodian_document::Node<'_>| Some((node.id(), node.get("text")?.strip_prefix('@')?.to_owned()));
    let users: Vec<_> = context.document().nodes().filter_map(named).collect();
    let mut found = Vec::new();
    if users.is_empty() {
        return found;
    }
    let mut preview = Preview::new(&context.options);
    preview.load(&context.scene());
    set_screen(&mut preview.ui, context.stage.screen(), context.stage.insets(), 1.0);
    for language in languages {
        preview.ui.set_language(language);
        for (node, message) in &users {
            if preview.copies(*node).into_iter().any(|widget| overflows(&mut preview.ui, widget).unwrap_or(false)) {
                found.push((language.clone(), message.clone()));
            }
        }
    }
    found
}

/// Whether the text needs more room than the widget has, or has made the widget wider than its parent allows.
fn overflows(ui: &mut Ui, widget: WidgetId) -> Result<bool> {
    let rect = ui.rect(widget).unwrap_or_default();
    let room = ui.anchor_rect(widget, &maodian::Target::Parent).unwrap_or_default();
    let probe = ui.create("Label")?;
    for name in COPIED {
        if let Ok(value) = ui.value(widget, name) {
            ui.set(probe, name, value)?;
        }
    }
    ui.add(ui.root(), probe)?;
    let mut needed = ui.rect(probe).unwrap_or_default().size;
    let is_vertical = ui.value(probe, "writing-mode")?.as_str() == Some("vertical");
    let (along, length) = if is_vertical { (maodian::Axis::Y, "height") } else { (maodian::Axis::X, "width") };
    if needed[along] > rect.size[along] + 1.0 && ui.value(widget, "wrap")? != false.into() {
        ui.set(probe, length, rect.size[along])?;
        needed = ui.rect(probe).unwrap_or_default().size;
    }
    ui.remove(probe)?;
    let padding = ui.get(widget, maodian::props::PADDING);
    let shrinks = ui.value(widget, "overflow")?.as_str() == Some("shrink");
    let across = along.other();
    let is_cut =
        needed[along] > rect.size[along] + 1.0 || needed[across] - padding.total()[across] > rect.size[across] + 1.0;
    Ok(is_cut && !shrinks || rect.origin.x < room.origin.x - 1.0 || rect.end().x > room.end().x + 1.0)
}
