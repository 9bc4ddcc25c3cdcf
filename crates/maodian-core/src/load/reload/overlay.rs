//! Shows why a reload failed, over the UI that goes on running.

use std::fmt::Write;

use maodian_markup::{Diagnostic, Diagnostics};

use crate::Ui;

const MAX_SHOWN: usize = 4;
const LONGEST_LINE: usize = 160;

/// The overlay's properties. It takes no input, so the UI under it stays usable.
const PROPERTIES: [(&str, &str); 14] = [
    ("id", "reload_error"),
    ("left", "safe.left+12"),
    ("right", "safe.right-12"),
    ("top", "safe.top+12"),
    ("layer", "tooltip"),
    ("z", "1000000"),
    ("hit", "none"),
    ("padding", "16 12"),
    ("background", "#3a1214f2"),
    ("border", "1 #e5534f"),
    ("radius", "8"),
    ("color", "#ffe9e7"),
    ("font-size", "15"),
    ("direction", "ltr"),
];

fn shortened(text: &str) -> String {
    let mut chars = text.lines().next().unwrap_or_default().trim().chars();
    let start: String = chars.by_ref().take(LONGEST_LINE).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// Describes a fault. It draws no carets under the source, as they would need a font of fixed width.
fn describe(fault: &Diagnostic, out: &mut String) -> std::fmt::Result {
    write!(out, "\n\n{}", shortened(fault.message()))?;
    if let Some(place) = fault.place() {
        write!(out, "\n{place}\n    {}", shortened(place.source.slice(place.source.line_span(place.line()))))?;
    }
    for help in fault.helps() {
        write!(out, "\nhelp: {help}")?;
    }
    Ok(())
}

impl Ui {
    /// Does nothing unless a widget type [shows reload errors](crate::WidgetType::shows_reload_errors).
    pub(super) fn show_overlay(&mut self, faults: &Diagnostics) {
        let Some(ty) = self.types.latest(|ty| ty.reload_error_text.is_some()) else { return };
        let Some(text_property) = ty.reload_error_text else { return };
        let type_name = ty.name().to_owned();
        let errors = || faults.iter().filter(|fault| fault.is_error());
        let mut text = String::from("The reload failed. The last good version is still running.");
        for fault in errors().take(MAX_SHOWN) {
            _ = describe(fault, &mut text);
        }
        if errors().count() > MAX_SHOWN {
            _ = write!(text, "\n\nand {} more", errors().count() - MAX_SHOWN);
        }
        let Ok(label) = self.create(&type_name) else { return };
        for (name, value) in PROPERTIES {
            self.put(label, name, value);
        }
        self.put(label, text_property, text);
        let added = self.add(self.root(), label);
        self.report_failure(added);
        self.library.reloading.overlay = Some(label);
    }

    pub(super) fn hide_overlay(&mut self) {
        if let Some(label) = self.library.reloading.overlay.take() {
            self.discard(label);
        }
    }
}
