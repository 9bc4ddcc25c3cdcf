//! Says what the pointer is on.

use maodian_core::{PropertyInfo, Storage, Value, WidgetType};
use maodian_lua::{API, Entry, Library, LibraryKind};
use serde_json::{Value as Json, json};

use super::Request;
use super::file::{Spelling, range_of, uri_of};
use super::index::Index;
use super::lua::is_path_char;
use super::mentions::{Mention, Sort, is_word_char};
use super::outline::{Span, touches};
use super::project::Project;
use super::vocabulary::{At, Role, element_info};

const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

pub(super) fn markdown(text: &str) -> Json {
    json!({ "kind": "markdown", "value": text })
}

/// `ty` may have a default of its own.
pub(super) fn property_doc(info: &PropertyInfo, ty: Option<&WidgetType>) -> String {
    let changed = ty.and_then(|ty| ty.changed_defaults().iter().rfind(|(changed, _)| changed.key == info.key));
    let default = changed.map_or(info.default, |(_, default)| default);
    let default = if default.is_empty() { String::new() } else { format!(" The default is `{default}`.") };
    let inherited = if info.storage.contains(Storage::INHERITED) { " It is inherited." } else { "" };
    format!("{}\n\nTakes {}.{default}{inherited}", info.doc, info.kind.expects())
}

pub(super) fn entry_doc(entry: &Entry) -> String {
    let colon = if entry.signature.starts_with('(') { "" } else { ": " };
    let forms: String = entry.signature.lines().map(|form| format!("{}{colon}{form}\n", entry.name)).collect();
    format!("```lua\n{forms}```\n{}", entry.doc)
}

/// The library that follows `lead`, such as `ui.` or `self:`. What comes of an unknown value is taken for a widget.
pub(super) fn library_after(lead: &str) -> Option<&'static Library> {
    let name = match lead.strip_suffix(['.', ':']) {
        None => return API.iter().copied().find(|library| library.kind == LibraryKind::Globals),
        Some("event") => "Event",
        Some("self" | "" | "event.target" | "ui.screen" | "ui.focused") => "Widget",
        Some(owner) if owner.ends_with("rect") => "Rect",
        Some(owner) => owner,
    };
    API.iter().copied().find(|library| library.name == name)
}

/// The line or the start tag that defines something.
pub(super) fn definition_doc(project: &Project, definition: &Mention) -> String {
    let file = &project.files[definition.file];
    let line = file.source.line_of(definition.span.start as u32);
    let shown = match definition.node.map(|node| &file.outline.nodes[node]).filter(|_| file.spelling == Spelling::Xml) {
        Some(node) if definition.sort != Sort::PaletteEntry => {
            format!("xml\n<{}>", file.text(&(node.name.start..node.tag_end)))
        }
        _ => format!("\n{}", file.source.slice(file.source.line_span(line)).trim()),
    };
    format!("```{shown}\n```\n{}:{line}", file.path())
}

impl Request<'_> {
    pub(super) fn hover(&self) -> Option<Json> {
        let (span, text) = self.about_mention().or_else(|| self.about_code()).or_else(|| self.about_markup())?;
        Some(json!({ "contents": markdown(&text), "range": range_of(&self.file.source, &span) }))
    }

    fn about_mention(&self) -> Option<(Span, String)> {
        let index = Index::new(self.project);
        let mention = index.at(self.offset)?;
        let text = match &mention.sort {
            Sort::File(path) if PICTURES.contains(&maodian_vfs::extension(path).as_str()) => {
                format!("![]({})\n\n{path}", uri_of(&self.project.root.join(path)))
            }
            Sort::File(path) => path.clone(),
            _ => {
                let definitions = index.references(mention).into_iter().filter(|it| it.is_definition);
                definitions.map(|it| definition_doc(self.project, it)).collect::<Vec<_>>().join("\n\n")
            }
        };
        Some((mention.span.clone(), text))
    }

    fn about_code(&self) -> Option<(Span, String)> {
        let (code, node) = self.file.code_at(self.offset)?;
        let word = self.file.word_at(self.offset, &code, is_word_char);
        let (lead, name) =
            (self.file.word_at(word.start, &(code.start..word.start), is_path_char), self.file.text(&word));
        let library = library_after(self.file.text(&lead))?;
        if let Some(entry) = library.entry(name) {
            return Some((word, entry_doc(entry)));
        }
        let types = self.types_after(self.file.text(&lead), node).into_iter().filter(|_| library.name == "Widget");
        let about = |ty: &WidgetType| {
            let property = ty.all_properties().find(|info| info.is_named(name)).map(|info| property_doc(info, None));
            property.or_else(|| Some(ty.methods().iter().find(|method| method.name == name)?.doc.to_owned()))
        };
        Some((word, types.into_iter().find_map(about)?))
    }

    /// In a handler, `self` has its element's type.
    pub(super) fn types_after(&self, lead: &str, node: Option<usize>) -> Vec<&WidgetType> {
        let own = node.filter(|_| lead.starts_with("self")).and_then(|node| self.project.type_of(At { file: 0, node }));
        own.map_or_else(|| self.project.ui.widget_types().collect(), |ty| vec![ty])
    }

    fn about_markup(&self) -> Option<(Span, String)> {
        let (file, project) = (self.file, self.project);
        for (index, node) in file.outline.nodes.iter().enumerate() {
            let (at, name) = (At { file: 0, node: index }, file.name(index));
            if let Some(span) =
                [&node.name].into_iter().chain(&node.closing_name).find(|span| touches(span, self.offset))
            {
                let doc = element_info(name).map(|info| info.doc).or_else(|| Some(project.widget_type(name)?.doc()))?;
                return Some((span.clone(), format!("**{name}**\n\n{doc}")));
            }
            for attribute in &node.attributes {
                let value = attribute.value.as_ref().filter(|value| touches(value, self.offset));
                if let Some(span) = value.or(Some(&attribute.name).filter(|name| touches(name, self.offset))) {
                    let about = value.and_then(|value| self.about_value(at, file.text(&attribute.name), value));
                    return about
                        .or_else(|| Some((span.clone(), self.about_attribute(at, file.text(&attribute.name))?)));
                }
            }
        }
        None
    }

    /// The names that the theme and the types define.
    fn about_value(&self, at: At, attribute: &str, value: &Span) -> Option<(Span, String)> {
        let word = self.file.word_at(self.offset, value, super::mentions::is_hyphenated_char);
        let (name, project) = (self.file.text(&word), self.project);
        let text = match project.role(at, attribute) {
            _ if self.file.text(&(value.start..word.start)).ends_with("palette.") => {
                Some(project.ui.palette().field(name)).filter(|entry| !entry.is_nil()).map(Value::to_string)?
            }
            Some(Role::Styles) => {
                project.ui.style_names().contains(&name).then(|| "A style of the theme.".to_owned())?
            }
            Some(Role::Types) => project.widget_type(name)?.doc().to_owned(),
            Some(Role::Part) => self.parts_at(at).find(|part| part.name == name)?.doc.to_owned(),
            _ => return None,
        };
        Some((word, format!("**{name}**\n\n{text}")))
    }

    fn about_attribute(&self, at: At, name: &str) -> Option<String> {
        let doc = match self.project.properties_at(at).find(|info| info.is_named(name)) {
            Some(info) => property_doc(info, self.project.type_of(at)),
            None => self.events_at(at).find(|event| Some(event.name) == name.strip_prefix("on-"))?.doc.to_owned(),
        };
        Some(format!("**{name}**\n\n{doc}"))
    }
}
