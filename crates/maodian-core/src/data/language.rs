//! The project's languages: `languages/TAG.ftl`, or a folder `languages/TAG`.

use maodian_data::{Messages, Reads};
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_value::{Text, Value};

use crate::props::DIRECTION;
use crate::{Error, ErrorKind, Result, Ui};

const FOLDER: &str = "languages";

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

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
    #[doc(hidden)]
    pub fn message_names(&self) -> Vec<&str> {
        self.data.messages.names()
    }

    /// A message's text in the present language, with its variables taken from the map `arguments`.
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
            self.assets.diagnostics.extend(faults);
            if messages.languages().next().is_some() {
                self.use_messages(messages);
            }
        }
    }

    /// Returns the former ones.
    pub(crate) fn use_messages(&mut self, mut messages: Messages) -> Messages {
        match &self.library.project.language {
            Some(language) => messages.set_default_language(language),
            None if messages.languages().any(|tag| tag == "en") => messages.set_default_language("en"),
            None => {}
        }
        self.data.messages.chosen_language().into_iter().for_each(|language| messages.set_language(language));
        self.data.has_languages = messages.languages().next().is_some();
        let old = std::mem::replace(&mut self.data.messages, messages);
        self.language_changed();
        old
    }

    pub(crate) fn read_languages(&mut self) -> (Messages, Diagnostics) {
        let (mut messages, mut faults) = (Messages::default(), Diagnostics::new());
        let files = self.files().clone();
        let loose =
            files.list(FOLDER).into_iter().map(|path| (file_name(&path).split('.').next().map(Text::from), path));
        let in_folders = files.folders(FOLDER).into_iter().flat_map(|folder| {
            files.list(&folder).into_iter().map(move |path| (Some(Text::from(file_name(&folder))), path))
        });
        for (tag, path) in loose.chain(in_folders).filter(|(_, path)| maodian_vfs::extension(path) == "ftl") {
            match self.read_source_at(&path, None) {
                Ok(source) => {
                    faults.extend(messages.add(&tag.unwrap_or_default(), source.text()).into_iter().map(|error| {
                        Diagnostic::error(error.message).at(source.place(error.range)).maybe_help(error.help)
                    }))
                }
                Err(fault) => faults.push(fault),
            }
        }
        (messages, faults)
    }

    /// The folders whose images and fonts come before the project's own, best first.
    fn language_folders(&self) -> Vec<String> {
        let (folders, messages) = (self.files().folders(FOLDER), &self.data.messages);
        let shorter = std::iter::successors(Some(messages.language()), |tag| Some(tag.rsplit_once('-')?.0));
        let folder_of =
            |tag: &str| folders.iter().find(|folder| file_name(folder).replace('_', "-").eq_ignore_ascii_case(tag));
        let mut found: Vec<_> = shorter.chain(messages.shown_language()).filter_map(folder_of).cloned().collect();
        found.dedup();
        found
    }

    fn language_changed(&mut self) {
        self.data.store.raise(Reads::LANGUAGE);
        // With no language named, the text system's own guess picks between Chinese and Japanese forms.
        if self.data.has_languages
            || self.data.messages.chosen_language().or(self.library.project.language.as_deref()).is_some()
        {
            self.set_text_locale(&Text::from(self.language()));
        }
        let folders = self.language_folders();
        let is_font = |path: &String| matches!(maodian_vfs::extension(path).as_str(), "ttf" | "otf" | "ttc" | "fnt");
        let own_fonts = folders.iter().flat_map(|folder| self.files().list(&format!("{folder}/fonts"))).filter(is_font);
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
}
