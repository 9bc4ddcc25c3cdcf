//! What an editor starts with.

use std::path::PathBuf;

use maodian::Ui;
use maodian::text::FontData;

/// What an [`Editor`](crate::Editor) starts with.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Fonts that replace the system's as fallbacks, in the chrome and on the canvas.
    pub fonts: Vec<FontData>,
    /// Where settings and copies of unsaved work are kept. Without it, nothing is remembered.
    pub state_folder: Option<PathBuf>,
    /// The user's locale, such as `zh-CN`, which picks the language until they choose one.
    pub locale: String,
}

impl Options {
    /// A UI with the standard widgets and these fonts.
    pub(crate) fn new_ui(&self) -> Ui {
        let mut ui = maodian::new_ui();
        for font in &self.fonts {
            ui.set_system_fonts(false);
            let added = ui.add_font(font.clone());
            ui.report_failure(added);
        }
        ui
    }
}
