//! `maodian.toml`.

use maodian_markup::{Diagnostic, Diagnostics, Place, ProjectFile};
use maodian_value::WidgetId;
use maodian_vfs::{PROJECT_FILE, Vfs};

use super::Purpose;
use super::read::Request;
use crate::{Error, Result, Ui};

impl Ui {
    /// [Loads a project](Self::load_project), and opens `layout` or else its entry.
    pub fn open_project(&mut self, files: Vfs, layout: Option<&str>) -> Result<WidgetId> {
        let entry = self.load_project(files)?;
        let place = self.library.project.entry_place.clone().filter(|_| layout.is_none());
        self.open_request(Request {
            place: place.as_ref(),
            ..Request::new(layout.unwrap_or(&entry), None, Purpose::Open)
        })
    }

    /// Takes `files` as the project, and applies its `maodian.toml`, if it has one: widget types, fit, fonts, theme and languages.
    /// Returns the path of its entry layout. After an error, the valid settings still apply.
    pub fn load_project(&mut self, files: Vfs) -> Result<String> {
        *self.files_mut() = files;
        let (project, mut faults) = self.read_project();
        self.library.has_project = true;
        self.forget_type_scripts();
        faults.extend(self.describe_types(&project.widgets));
        self.apply_project(project);
        let (messages, message_faults) = self.read_languages();
        self.use_messages(messages);
        if let Some(theme) = self.library.project.theme.clone() {
            let result = self.set_theme_at(&theme, self.library.project.theme_place.clone().as_ref());
            faults.extend(result.err().into_iter().flat_map(Diagnostics::from));
        }
        if faults.has_errors() {
            faults.extend(message_faults);
            return Err(Error::in_files(faults));
        }
        self.env.diagnostics.extend(faults.into_iter().chain(message_faults));
        Ok(self.library.project.entry.clone())
    }

    /// Reads `maodian.toml`. The paths of its fonts and scripts are made relative to the project's root.
    pub(super) fn read_project(&mut self) -> (ProjectFile, Diagnostics) {
        if !self.files().exists(PROJECT_FILE) {
            return Default::default();
        }
        let (mut project, mut faults) = match self.read_source_at(PROJECT_FILE, None) {
            Ok(source) => ProjectFile::parse(&source),
            Err(fault) => (ProjectFile::default(), fault.into()),
        };
        let mut resolve = |(path, place): &mut (String, Place)| {
            let resolved = maodian_vfs::resolve("", path).map(|resolved| *path = resolved);
            resolved
                .map_err(|error| {
                    faults.push(Diagnostic::error(error.to_string()).at(place.clone()).maybe_help(error.help()))
                })
                .is_ok()
        };
        project.fonts.retain_mut(&mut resolve);
        project.widgets.retain_mut(|widget| widget.script.as_mut().is_none_or(&mut resolve));
        (project, faults)
    }

    /// Fonts are applied later, with the messages. A fit that the game set stays until the project's own fit changes.
    pub(super) fn apply_project(&mut self, project: ProjectFile) {
        let old = &self.library.project;
        if (project.fit, project.design) != (old.fit, old.design) {
            self.set_fit(project.fit, project.design.unwrap_or_default());
        }
        self.library.project = project;
    }
}
