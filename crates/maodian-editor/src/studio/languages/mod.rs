//! The project's messages as a table, and the language of the preview.

mod fluent;
mod overflow;

use std::collections::BTreeMap;

use maodian::Value;
use maodian_document::{Document, Node};
use maodian_index::SymbolKind;

use crate::names::Subject;
use crate::{Area, Changes, Command, Editor, Fault, Result};

const FOLDER: &str = "languages";
/// The attributes that players read, in order of preference.
const CAPTIONS: [&str; 5] = ["text", "title", "markup", "placeholder", "tooltip"];

/// By name and language: the file that holds a message, and its value.
type Messages = BTreeMap<String, BTreeMap<String, (String, String)>>;

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "languages", "languages.xml")?;
    editor.on(editor.find("language")?, "change", |editor, event| {
        editor.stage.language = Some(event.field("value").to_string());
        editor.stage.game.iter_mut().for_each(|game| game.set_language(&event.field("value").to_string()));
        editor.stage.invalidate();
        editor.ui.clear_focus();
        Ok(())
    })?;
    let table = editor.find("messages")?;
    editor.on(table, "press", |editor, event| {
        let name = editor.tags(event.target).find_map(|tag| Some(tag.field("name").as_str()?.to_owned()));
        let Some(name) = name else { return Ok(()) };
        editor.point_at(Subject::Named(SymbolKind::Message, name));
        Ok(())
    })?;
    editor.watch(Changes::TABS, |editor, _| match &editor.sheet.subject {
        Some(Subject::Named(SymbolKind::Message, name)) => editor.show("chosen_message", name.clone()),
        _ => editor.show("chosen_message", Value::Nil),
    });
    editor.on(table, "click", |editor, event| {
        let tag = editor.tags(event.target).find(|tag| !tag.field("language").is_nil()).unwrap_or_default();
        let [name, language] = ["name", "language"].map(|field| tag.field(field).to_string());
        let rect = editor.ui.rect(event.target).filter(|_| !name.is_empty());
        rect.map_or(Ok(()), |rect| editor.type_message(rect, name, language))
    })?;
    editor.on(editor.find("messages_search")?, "change", |editor, _| show(editor, Changes::empty()))?;
    editor.watch(Changes::DOCUMENT | Changes::PANELS | Changes::LANGUAGE, show);
    let is_open = |editor: &Editor| editor.project.is_open();
    let extract_caption = |editor: &mut Editor| extract(editor, caption(editor).unwrap_or_default().to_owned());
    let commands = [
        Command::panel("show-languages"),
        Command::new("add-language", add_language).when(is_open),
        Command::new("add-message", add_message).when(is_open),
        Command::new("extract-text", extract_caption).when(|editor| editor.can_edit() && caption(editor).is_some()),
    ];
    editor.add_commands("project", commands)?;
    let can_extract = |editor: &Editor| {
        let field = editor.field().filter(|field| matches!(field.kind, maodian::Kind::Text | maodian::Kind::Markup));
        field.zip(editor.selected()).is_some_and(|(field, node)| is_plain(node, &field.name))
    };
    let extract_field =
        |editor: &mut Editor| extract(editor, editor.field().map(|field| field.name).unwrap_or_default());
    editor.add_commands("field", [Command::new("field-extract", extract_field).when(can_extract).unlisted()])
}

fn is_plain(node: Node<'_>, attribute: &str) -> bool {
    let is_text = |text: &str| !text.is_empty() && (!text.starts_with('@') || text.starts_with("@@"));
    !attribute.starts_with("on-") && node.get(attribute).is_some_and(is_text)
}

fn caption(editor: &Editor) -> Option<&'static str> {
    CAPTIONS.into_iter().find(|name| editor.selected().is_some_and(|node| is_plain(node, name)))
}

/// Each file of messages, with its language.
fn files(editor: &Editor) -> Vec<(String, String)> {
    let language =
        |path: &str| Some(path.strip_prefix(FOLDER)?.strip_prefix('/')?.split(['/', '.']).next()?.to_owned());
    editor.paths(&["ftl"]).into_iter().filter_map(|path| Some((language(&path)?, path))).collect()
}

/// The project's languages, with its default first.
fn languages(editor: &Editor) -> Vec<String> {
    let mut all: Vec<_> = files(editor).into_iter().map(|(language, _)| language).collect();
    let default = editor.project_file().language.unwrap_or("en".into());
    all.sort_by_key(|language| (*language != default, language.clone()));
    all.dedup();
    all
}

fn messages(editor: &Editor) -> Messages {
    let mut all = Messages::new();
    for (language, path) in files(editor) {
        let Ok(file) = editor.files().read(&path) else { continue };
        let document = Document::new(&path, file.bytes.to_vec());
        for (name, range) in fluent::entries(document.text()) {
            all.entry(name.into())
                .or_default()
                .insert(language.clone(), (path.clone(), fluent::value(&document.text()[range])));
        }
    }
    all
}

fn set(editor: &mut Editor, name: &str, language: &str, value: &str) -> Result {
    let own = messages(editor).remove(name).and_then(|mut values| values.remove(language)).map(|(path, _)| path);
    let first = || files(editor).into_iter().find(|(known, _)| known == language).map(|(_, path)| path);
    let path = own.or_else(first).unwrap_or(format!("{FOLDER}/{language}.ftl"));
    let document = editor.workspace_mut().open_or_create(&path, "")?;
    let (range, text) = fluent::change(document.text(), name, value, document.line_end());
    Ok(document.replace(range, &text)?)
}

fn show(editor: &mut Editor, _: Changes) -> Result {
    let spoken: Vec<_> = editor.stage.view.ui.languages().map(str::to_owned).collect();
    let choices = spoken
        .iter()
        .map(|language| (language.clone(), language.clone()))
        .chain([("pseudo".into(), editor.text("pseudo"))]);
    editor.put(
        "language",
        "items",
        Value::list(choices.map(|(value, text)| Value::map([("value", value), ("text", text)]))),
    )?;
    editor.put("language", "value", editor.stage.view.ui.language().to_owned())?;
    editor.put("language", "visible", !spoken.is_empty())?;
    if !editor.shows_panel("languages") {
        return Ok(());
    }
    let search = editor.read(editor.find("messages_search")?, "text").to_lowercase();
    let (languages, mut all) = (languages(editor), messages(editor));
    let used = editor.document().nodes().flat_map(Node::attributes).filter_map(|(_, value)| value.strip_prefix('@'));
    used.filter(|name| fluent::is_name(name)).for_each(|name| _ = all.entry(name.into()).or_default());
    let overflows = overflow::find(editor, &languages);
    let missing: usize = all.values().map(|values| languages.len() - values.len()).sum();
    all.retain(|name, values| {
        name.contains(&search) || values.values().any(|(_, value)| value.to_lowercase().contains(&search))
    });
    let rows = all.iter().map(|(name, values)| {
        let cell = |language: &String| {
            let text = values.get(language).map(|(_, value)| value);
            let is_long = overflows.contains(&(language.clone(), name.clone()));
            Value::map([
                ("name", Value::from(name)),
                ("language", language.into()),
                ("text", text.into()),
                ("long", is_long.into()),
            ])
        };
        Value::map([("name", Value::from(name)), ("cells", Value::list(languages.iter().map(cell)))])
    });
    let counts = [("missing", missing.into()), ("long", overflows.len().into())];
    editor.show(
        "messages",
        Value::map(counts.into_iter().chain([("rows", Value::list(rows)), ("languages", Value::list(&languages))])),
    )
}

fn add_language(editor: &mut Editor) -> Result {
    editor.prompt("name-language", if languages(editor).is_empty() { "en" } else { "" }, |editor, tag| {
        if !fluent::is_name(tag) || languages(editor).iter().any(|known| known == tag) {
            return Err(Fault::Refused("bad-language", tag.into()));
        }
        editor.workspace_mut().open_or_create(&format!("{FOLDER}/{tag}.ftl"), "")?;
        editor.changed(Changes::PROJECT);
        editor.show_panel("languages")
    })
}

/// Adds a message in the default language.
fn add(editor: &mut Editor, name: &str, value: &str) -> Result {
    let default = languages(editor).into_iter().next().or(editor.project_file().language).unwrap_or("en".into());
    match messages(editor).get(name).and_then(|values| values.get(&default)) {
        _ if !fluent::is_name(name) => Err(Fault::Refused("bad-message", name.into())),
        Some((_, known)) if known != value => Err(Fault::Refused("message-exists", name.into())),
        _ => set(editor, name, &default, value),
    }
}

fn add_message(editor: &mut Editor) -> Result {
    editor.prompt("name-message", "", |editor, name| {
        editor.edit("step-message", |editor| add(editor, name, name))?;
        editor.show_panel("languages")
    })
}

fn extract(editor: &mut Editor, attribute: String) -> Result {
    let node = editor.selected().ok_or(Fault::refused("misplaced"))?;
    let text =
        fluent::from_layout(node.get(&attribute).unwrap_or_default()).ok_or(Fault::refused("not-extractable"))?;
    let name =
        format!("{}-{}", editor.document().layout_name(), node.get("id").unwrap_or(&attribute)).replace('_', "-");
    let node = node.id();
    editor.prompt("name-message", &name, move |editor, name| {
        editor.edit("cmd-extract-text", |editor| {
            add(editor, name, &text)?;
            Ok(editor.document_mut()?.set(node, &attribute, &format!("@{name}"))?)
        })
    })
}

impl Editor {
    /// Lets the user type a message over a rectangle of the chrome. An empty `language` is the default one.
    pub(crate) fn type_message(&mut self, rect: maodian::Rect, name: String, language: String) -> Result {
        let language =
            Some(language).filter(|it| !it.is_empty()).or(languages(self).into_iter().next()).unwrap_or("en".into());
        let (_, text) =
            messages(self).remove(&name).and_then(|mut values| values.remove(&language)).unwrap_or_default();
        self.type_in_place(rect, &text, move |editor, typed| {
            editor.edit("step-message", |editor| set(editor, &name, &language, typed.trim()))
        })
    }
}
