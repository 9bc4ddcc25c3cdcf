//! The choice of language, and what follows it.

mod files;

use maodian_data::{Messages, Reads};
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_text::BaseDirection;
use maodian_value::{Text, Value};

use self::files::{LanguageFile, asset_folders, fonts_in};
use crate::props::DIRECTION;
use crate::{Error, ErrorKind, Result, Ui};

impl Ui {
    /// Shows another language, such as `zh-CN`, at once. `pseudo` shows the default language accented and longer.
    pub fn set_language(&mut self, language: &str) {
        self.load_languages_once();
        self.data.messages.set_language(language);
        self.language_changed();
        self.deliver_notices();
    }

    /// The language that was chosen, or else the project's default.
    pub fn language(&self) -> &str {
        self.data.messages.language()
    }

    /// The languages that the project has messages in.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.data.messages.languages()
    }

    /// The name of every message in any language, sorted.
    pub fn message_names(&self) -> Vec<&str> {
        self.data.messages.names()
    }

    /// A message's text in the present language, with its variables taken from the map `arguments`.
    ///
    /// If the language or some of the text runs from right to left, each variable is put between isolation marks, as
    /// by [`isolate_text`](crate::isolate_text).
    pub fn translate(&self, message: &str, arguments: &Value) -> Result<Text> {
        self.data
            .messages
            .format(message, arguments)
            .map_err(|error| Error::of(ErrorKind::Unknown, error.to_string(), None))
    }

    /// For a game that mounts files without loading a project.
    pub(crate) fn load_languages_once(&mut self) {
        if !self.data.has_languages {
            let (messages, faults) = self.read_languages();
            // Until there are messages this runs for every layout, so it would repeat its warnings.
            if messages.languages().next().is_some() || faults.has_errors() {
                self.env.diagnostics.extend(faults);
            }
            if messages.languages().next().is_some() {
                self.use_messages(messages);
            }
        }
    }

    /// Installs the new values, and returns the ones that they replace.
    pub(crate) fn use_messages(&mut self, mut messages: Messages) -> Messages {
        match &self.library.project.language {
            Some(language) => messages.set_default_language(language),
            None if messages.languages().any(|tag| tag == "en") => messages.set_default_language("en"),
            None => {}
        }
        if let Some(language) = self.data.messages.chosen_language() {
            messages.set_language(language);
        }
        self.data.has_languages = messages.languages().next().is_some();
        let old = std::mem::replace(&mut self.data.messages, messages);
        self.language_changed();
        old
    }

    pub(crate) fn read_languages(&mut self) -> (Messages, Diagnostics) {
        let mut messages = Messages::default();
        let mut faults = Diagnostics::new();
        let files = self.files().clone();
        for file in LanguageFile::all(&files) {
            if !file.is_fluent() {
                faults.extend(file.unread_translations(&files));
                continue;
            }
            match self.read_source_at(&file.path, None) {
                Ok(source) => faults.extend(messages.add(&file.tag, source.text()).into_iter().map(|error| {
                    let fault = if error.is_warning { Diagnostic::warning } else { Diagnostic::error };
                    fault(error.message).at(source.place(error.range)).maybe_help(error.help)
                })),
                Err(_) if self.env.late_files.contains_key(file.path.as_str()) => {}
                Err(fault) => faults.push(fault),
            }
        }
        (messages, faults)
    }

    pub(crate) fn language_changed(&mut self) {
        // All the text on the screen is about to change, and would vanish until its glyphs had come.
        self.assets.loader.is_hurried |= !self.frame.draws().is_empty();
        self.data.store.raise(Reads::LANGUAGE);
        // With no language named, the text system's own guess picks between Chinese and Japanese forms, and each
        // paragraph runs as its first letter does.
        if self.data.has_languages
            || self.data.messages.chosen_language().or(self.library.project.language.as_deref()).is_some()
        {
            self.set_text_locale(&self.data.messages.locale().spelt_out().to_string());
            self.follow_language_direction();
        }
        #[cfg(not(feature = "dictionaries"))]
        if matches!(self.data.messages.locale().language(), "th" | "lo" | "km" | "my") {
            let warning = Diagnostic::warning(format!("this build can't wrap `{}` between words", self.language()));
            self.report(warning.help("build with the feature `dictionaries`"));
        }
        let folders = asset_folders(self.files(), &self.data.messages);
        let own_fonts = folders.iter().flat_map(|folder| fonts_in(self.files(), folder));
        let project_fonts = self.library.project.fonts.iter().map(|(path, place)| (path.clone(), Some(place.clone())));
        self.set_project_fonts(&own_fonts.map(|path| (path, None)).chain(project_fonts).collect::<Vec<_>>());
        if std::mem::replace(&mut self.assets.language_folders, folders) != self.assets.language_folders {
            self.reload_images();
        }
        for ix in self.tree.live() {
            if self.tree[ix].find(DIRECTION.key()).is_some() {
                self.refresh_inherited(ix);
            }
        }
    }

    fn follow_language_direction(&mut self) {
        let is_right_to_left = self.data.messages.is_right_to_left();
        let direction =
            if is_right_to_left { BaseDirection::PreferRightToLeft } else { BaseDirection::PreferLeftToRight };
        let before = std::mem::replace(&mut self.assets.language_direction, direction);
        if before == direction {
            return;
        }
        self.invalidate_all();
        if is_right_to_left || before == BaseDirection::PreferRightToLeft {
            for ix in self.tree.live() {
                self.rerun_text_bindings(ix);
            }
        }
    }
}
