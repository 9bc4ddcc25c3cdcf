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

    pub(crate) fn load_languages_once(&mut self) {
        if !self.data.has_languages {
            let (messages, faults) = self.read_languages();
            self.assets.diagnostics.extend(faults);
            self.use_messages(messages);
        }
    }

    pub(crate) fn use_messages(&mut self, mut messages: Messages) {
        let old = &self.data.messages;
        match &self.library.project.language {
            Some(language) => messages.set_default_language(language),
            None if messages.languages().any(|tag| tag == "en") => messages.set_default_language("en"),
            None => {}
        }
        old.chosen_language().into_iter().for_each(|language| messages.set_language(language));
        self.data.has_languages = messages.languages().next().is_some();
        let had_languages = old.languages().next().is_some() || old.language() != messages.language();
        self.data.messages = messages;
        if self.data.has_languages || had_languages {
            self.language_changed();
        }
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

    fn language_changed(&mut self) {
        self.data.store.raise(Reads::LANGUAGE);
        let language = Text::from(self.language());
        self.set_text_locale(&language);
        for ix in self.tree.live() {
            if self.tree[ix].find(DIRECTION.key()).is_some() {
                self.refresh_inherited(ix);
            }
        }
    }
}
