//! Loads the previews again when the documents have changed.

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::modes;
use crate::model::preview::{Preview, Scene};
use crate::model::stage::{Stage, set_screen};
use crate::model::tab::EditedComponent;

impl Context {
    /// Previews on another screen.
    pub fn set_device(&mut self, device: Device) {
        self.stage.device = device;
        self.fit_model();
        self.changed(Changes::VIEW);
    }

    fn fit_model(&mut self) {
        self.stage.ui_scale = self.stage.device.ui_scale(&self.project_file());
        let size = self.stage.screen();
        let insets = self.stage.insets();
        set_screen(&mut self.stage.model.ui, size, insets, 1.0);
    }

    /// The active document as it is now, at one pixel a unit.
    pub fn model(&mut self) -> &mut Preview {
        if self.project.share_unsaved_texts() | std::mem::take(&mut self.stage.is_model_stale) {
            let is_gone = |inside: &mut EditedComponent| {
                self.project.workspace.get(&self.tab.path).and_then(|it| it.node(inside.component)).is_none()
            };
            self.tab.edited_component.take_if(is_gone);
            self.fit_model();
            self.load(|stage| &mut stage.model);
            self.fit_model();
            self.stage.problems = self.stage.model.take_problems();
            self.stage.is_view_stale = true;
        }
        &mut self.stage.model
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene {
            files: self.files(),
            workspace: self.workspace(),
            tab: &self.tab,
            language: self.stage.language.clone(),
        }
    }

    fn load(&mut self, pick: fn(&mut Stage) -> &mut Preview) {
        let files = self.files();
        let language = self.stage.language.clone();
        let workspace = &self.project.workspace;
        let tab = &self.tab;
        let preview = pick(&mut self.stage);
        preview.load(&Scene { files, workspace, tab, language });
        if let Some(document) = workspace.get(&tab.path) {
            modes::apply_mode(preview, tab, document);
        }
    }

    /// Loads the view again if the model was.
    pub(crate) fn refresh_view(&mut self) {
        self.model();
        if std::mem::take(&mut self.stage.is_view_stale) {
            self.load(|stage| &mut stage.view);
            let document = self.project.workspace.get(&self.tab.path);
            self.tab.selection.retain(|node| document.is_some_and(|document| document.node(*node).is_some()));
            self.changed(Changes::DOCUMENT);
        }
    }
}
