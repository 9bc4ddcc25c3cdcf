//! The live inspector.
//!
//! It is a UI of its own that is drawn in front, so the game's tree, theme, focus and counters stay as they are.

mod console;
mod frame;
mod marks;
mod panel;
mod pick;
mod routing;
mod widgets;

use std::time::Instant;

use maodian_core::{Cursor, HostInput, Key, Modifiers, TextRequest, Tool, Ui};

use self::panel::Panel;

#[derive(Default)]
struct Inspector {
    /// Made when it is first opened.
    panel: Option<Panel>,
    is_open: bool,
    /// Whether the inspector started the game's profiling, and so must stop it.
    has_started_profiling: bool,
}

/// Lets F12 open and close the live inspector. While it is closed, it does no work.
pub fn add_inspector(ui: &mut Ui) {
    if ui.tool::<Inspector>().is_none() {
        ui.add_tool(Inspector::default());
    }
}

/// Opens or closes the live inspector, and [adds](add_inspector) it if need be.
pub fn show_inspector(ui: &mut Ui, is_open: bool) {
    let mut inspector = ui.remove_tool::<Inspector>().unwrap_or_default();
    inspector.show(ui, is_open);
    ui.add_tool(*inspector);
}

/// The inspector's own UI while it is open, for reading or driving what it shows.
pub fn inspector_ui(ui: &mut Ui) -> Option<&mut Ui> {
    Some(&mut ui.tool::<Inspector>()?.open()?.ui)
}

impl Inspector {
    fn open(&mut self) -> Option<&mut Panel> {
        self.panel.as_mut().filter(|_| self.is_open)
    }

    fn shown(&self) -> Option<&Panel> {
        self.panel.as_ref().filter(|_| self.is_open)
    }

    fn show(&mut self, ui: &mut Ui, is_open: bool) {
        if is_open && self.panel.is_none() {
            self.panel = ui.report_failure(Panel::new());
        }
        self.is_open = is_open && self.panel.is_some();
        if let Some(panel) = &mut self.panel {
            panel.reset_input();
        }
        if self.is_open && ui.profile().is_none() {
            let start = Instant::now();
            ui.start_profiling(move || start.elapsed());
            self.has_started_profiling = true;
        } else if !self.is_open {
            ui.draw_in_front(None);
            if std::mem::take(&mut self.has_started_profiling) {
                ui.stop_profiling();
            }
        }
    }
}

impl Tool for Inspector {
    fn after_update(&mut self, ui: &mut Ui, seconds: f64) {
        let Some(panel) = self.open() else { return };
        let result = panel.update(ui, seconds);
        if ui.report_failure(result) != Some(true) {
            self.show(ui, false);
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.shown()?.sleep_time()
    }

    fn input(&mut self, ui: &mut Ui, input: &HostInput) -> bool {
        if matches!(input, HostInput::Key(Key::Function(12))) && ui.modifiers() == Modifiers::empty() {
            self.show(ui, !self.is_open);
            return true;
        }
        self.open().is_some_and(|panel| panel.input(ui, input))
    }

    fn text_request(&self) -> Option<TextRequest> {
        self.shown()?.ui.text_request()
    }

    fn cursor(&self) -> Option<Cursor> {
        let panel = self.shown()?;
        panel.ui.cursor().or(panel.is_picking().then_some(Cursor::Crosshair))
    }
}
