//! Finds the messages that don't fit the widgets that show them.

use maodian::{Ui, WidgetId};

use crate::{Editor, Preview, Result};

/// What a probe copies from a widget, to lay its text out alike.
const COPIED: [&str; 8] = ["text", "font", "font-size", "bold", "italic", "padding", "outline", "word-break"];

/// Each language and message that overflows in the active document.
pub(super) fn find(editor: &Editor, languages: &[String]) -> Vec<(String, String)> {
    let named = |node: maodian_document::Node<'_>| Some((node.id(), node.get("text")?.strip_prefix('@')?.to_owned()));
    let (users, mut found): (Vec<_>, _) = (editor.document().nodes().filter_map(named).collect(), Vec::new());
    if users.is_empty() {
        return found;
    }
    let mut preview = Preview::new(&editor.options);
    preview.load(&editor.scene());
    crate::stage::set_screen(&mut preview.ui, editor.stage.screen(), editor.stage.insets(), 1.0);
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
    let (rect, room) =
        (ui.rect(widget).unwrap_or_default(), ui.anchor_rect(widget, &maodian::Target::Parent).unwrap_or_default());
    let probe = ui.create("Label")?;
    for name in COPIED {
        if let Ok(value) = ui.value(widget, name) {
            ui.set(probe, name, value)?;
        }
    }
    ui.add(ui.root(), probe)?;
    let mut needed = ui.rect(probe).unwrap_or_default().size;
    if needed.x > rect.size.x + 1.0 && ui.value(widget, "wrap")? != false.into() {
        ui.set(probe, "width", rect.size.x)?;
        needed = ui.rect(probe).unwrap_or_default().size;
    }
    ui.remove(probe)?;
    let (padding, shrinks) =
        (ui.get(widget, maodian::props::PADDING), ui.value(widget, "overflow")?.as_str() == Some("shrink"));
    let is_cut = needed.x > rect.size.x + 1.0 || needed.y - padding.top - padding.bottom > rect.size.y + 1.0;
    Ok(is_cut && !shrinks || rect.origin.x < room.origin.x - 1.0 || rect.end().x > room.end().x + 1.0)
}
