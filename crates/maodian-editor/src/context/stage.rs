//! Keeps the previews up to date with the documents: by patching their widgets, or else by loading them again.

use maodian::Diagnostic;
use maodian_document::{AttributeChange, Document, Node};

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
        let changed = self.project.share_unsaved_texts();
        if changed.iter().any(|path| *path != self.tab.path) {
            self.stage.invalidate();
        }
        if !self.stage.is_model_stale && (!changed.is_empty() || self.stage.model.has_drafted_values()) {
            self.stage.is_model_stale = self.patch_model().is_none();
            self.stage.is_view_behind = true;
        }
        // A selection box may pass over and leave many widgets, which must stay where they are meanwhile.
        if !self.stage.is_model_stale && !self.is_dragging && std::mem::take(&mut self.stage.is_reveal_stale) {
            self.reveal_selection();
        }
        if std::mem::take(&mut self.stage.is_model_stale) {
            self.load_model();
        }
        &mut self.stage.model
    }

    /// Gives `None` if the model has to be loaded, as it does whenever its problems may have changed.
    fn patch_model(&mut self) -> Option<()> {
        let document = self.project.workspace.get(&self.tab.path).filter(|_| self.tab.moment.is_none())?;
        let Stage { model, problems, troubled, .. } = &mut self.stage;
        // An attribute that comes or goes may move the lines that the warnings name.
        let leaves_warnings = |change: &AttributeChange| {
            !troubled.contains(&change.node)
                && change.before.is_some()
                && document.get(change.node, &change.name).is_some()
        };
        let keeps_problems = problems.is_empty()
            || !problems.iter().any(Diagnostic::is_error) && model.changes_in(document)?.iter().all(leaves_warnings);
        (keeps_problems && model.patch(document).is_some() && model.take_problems().is_empty()).then_some(())
    }

    fn reveal_selection(&mut self) {
        let Some(document) = self.project.workspace.get(&self.tab.path) else { return };
        if self.stage.model.reveals_too_much(document, &self.tab) {
            return self.stage.invalidate();
        }
        self.stage.model.reveal(document, &self.tab);
        if !self.stage.is_view_stale {
            self.stage.view.reveal(document, &self.tab);
        }
    }

    fn load_model(&mut self) {
        let is_gone = |inside: &mut EditedComponent| {
            self.project.workspace.get(&self.tab.path).and_then(|it| it.node(inside.component)).is_none()
        };
        self.tab.edited_component.take_if(is_gone);
        self.fit_model();
        self.load(|stage| &mut stage.model);
        self.fit_model();
        self.stage.problems = self.stage.model.take_problems();
        self.stage.is_view_stale = true;
        self.stage.is_reveal_stale = false;
        let Some(document) = self.project.workspace.get(&self.tab.path) else { return };
        self.stage.troubled =
            self.stage.problems.iter().filter_map(|it| element_at(document, it)).map(Node::id).collect();
        self.stage.model.reveal(document, &self.tab);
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

    /// Has the view follow the model.
    pub(crate) fn refresh_view(&mut self) {
        self.model();
        if std::mem::take(&mut self.stage.is_view_behind) && !self.stage.is_view_stale {
            let patched = self.project.workspace.get(&self.tab.path).and_then(|it| self.stage.view.patch(it));
            self.stage.is_view_stale = patched.is_none();
            self.stage.patched = patched.unwrap_or_default();
            self.changed(Changes::DOCUMENT);
        }
        if std::mem::take(&mut self.stage.is_view_stale) {
            self.load(|stage| &mut stage.view);
            let document = self.project.workspace.get(&self.tab.path);
            self.tab.selection.retain(|node| document.is_some_and(|document| document.node(*node).is_some()));
            if let Some(document) = document {
                self.stage.view.reveal(document, &self.tab);
            }
            self.show_draft_in_view();
            self.changed(Changes::DOCUMENT | Changes::RELOADED);
        }
    }
}

fn element_at<'a>(document: &'a Document, problem: &Diagnostic) -> Option<Node<'a>> {
    let place = problem.place().filter(|place| place.source.path() == document.path())?;
    document.node_at(place.span.start as usize)
}
