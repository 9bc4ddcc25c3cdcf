//! Reading and changing the project's translated messages.

use std::collections::BTreeMap;

use maodian_document::Document;
use maodian_translation::{Catalog, to_pattern};

use crate::context::Context;
use crate::model::fault::Result;
use crate::model::fluent;

pub(crate) const FOLDER: &str = "languages";

/// By name and language: the file that holds a message, and its value.
type Messages = BTreeMap<String, BTreeMap<String, (String, String)>>;

/// Each file of messages, with its language.
fn files(context: &Context) -> Vec<(String, String)> {
    let language =
        |path: &str| Some(path.strip_prefix(FOLDER)?.strip_prefix('/')?.split(['/', '.']).next()?.to_owned());
    context.paths(&["ftl"]).into_iter().filter_map(|path| Some((language(&path)?, path))).collect()
}

/// The project's languages, with its default first.
pub(crate) fn languages(context: &Context) -> Vec<String> {
    let mut all: Vec<_> = files(context).into_iter().map(|(language, _)| language).collect();
    let default = context.project_file().language.unwrap_or("en".into());
    all.sort_by_key(|language| (*language != default, language.clone()));
    all.dedup();
    all
}

/// The language that new messages are written in.
pub(crate) fn default_language(context: &Context) -> String {
    languages(context).into_iter().next().or(context.project_file().language).unwrap_or("en".into())
}

/// The messages with unsaved edits, as translators get them.
pub(crate) fn catalog(context: &Context) -> Result<Catalog> {
    Ok(Catalog::read(&context.files(), &default_language(context))?)
}

/// Adds new messages to the default language, each by its name and its sentence.
pub(crate) fn append(context: &mut Context, sentences: &[(String, String)]) -> Result {
    let language = default_language(context);
    let first = files(context).into_iter().find(|(known, _)| *known == language).map(|(_, path)| path);
    let document = context.workspace_mut().open_or_create(&first.unwrap_or(format!("{FOLDER}/{language}.ftl")), "")?;
    let end = document.text().len();
    let mut lines = if end == 0 || document.text().ends_with(['\r', '\n']) { String::new() } else { "\n".to_owned() };
    for (name, sentence) in sentences {
        lines += &format!("{name} ={}\n", to_pattern(sentence)?);
    }
    Ok(document.replace(end..end, &lines.replace('\n', document.line_end()))?)
}

pub(crate) fn messages(context: &Context) -> Messages {
    let mut all = Messages::new();
    for (language, path) in files(context) {
        let Ok(file) = context.files().read(&path) else { continue };
        let document = Document::new(&path, file.bytes.to_vec());
        for (name, range) in fluent::entries(document.text()) {
            all.entry(name.into())
                .or_default()
                .insert(language.clone(), (path.clone(), fluent::value(&document.text()[range])));
        }
    }
    all
}

pub(crate) fn set(context: &mut Context, name: &str, language: &str, value: &str) -> Result {
    let own = messages(context).remove(name).and_then(|mut values| values.remove(language)).map(|(path, _)| path);
    let first = || files(context).into_iter().find(|(known, _)| known == language).map(|(_, path)| path);
    let path = own.or_else(first).unwrap_or(format!("{FOLDER}/{language}.ftl"));
    let document = context.workspace_mut().open_or_create(&path, "")?;
    let (range, text) = fluent::change(document.text(), name, value, document.line_end());
    Ok(document.replace(range, &text)?)
}

impl Context {
    /// Lets the user type a message over a rectangle of the chrome. An empty `language` is the default one.
    pub(crate) fn type_message(&mut self, rect: maodian::Rect, name: String, language: String) -> Result {
        let language =
            Some(language).filter(|it| !it.is_empty()).or(languages(self).into_iter().next()).unwrap_or("en".into());
        let (_, text) =
            messages(self).remove(&name).and_then(|mut values| values.remove(&language)).unwrap_or_default();
        self.type_in_place(rect, &text, move |context, typed| {
            context.edit("step-message", |context| set(context, &name, &language, typed.trim()))
        })
    }
}
