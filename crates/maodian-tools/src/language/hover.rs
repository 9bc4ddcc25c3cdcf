//! Hover text for the element, attribute, value or Lua name under the pointer.

use gen_lsp_types::{Hover, MarkupContent, MarkupKind};
use maodian_core::{Place, PropertyInfo, Storage, Value, WidgetType};
use maodian_index::{Outline, Symbol, SymbolKind};
use maodian_lua::{API, Entry, Library, LibraryKind};

use super::Request;
use super::file::{Span, Spelling, is_hyphenated_char, is_word_char, range_of, touches, uri_of};
use super::lua::is_path_char;
use super::vocabulary::{Role, element_info};

const PICTURES: [&str; 6] = ["png", "apng", "gif", "jpg", "jpeg", "webp"];

pub(super) fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// A property's description, with the default that it has on `ty` if that type changes it.
pub(super) fn property_doc(info: &PropertyInfo, ty: Option<&WidgetType>) -> String {
    let changed = ty.and_then(|ty| ty.changed_defaults().iter().rfind(|(changed, _)| changed.key == info.key));
    let default = changed.map_or(&info.default, |(_, default)| default);
    let default = if default.is_empty() { String::new() } else { format!(" The default is `{default}`.") };
    let inherited = if info.storage.contains(Storage::INHERITED) { " It is inherited." } else { "" };
    format!("{}\n\nTakes {}.{default}{inherited}", info.doc, info.kind.expects())
}

pub(super) fn entry_doc(entry: &Entry) -> String {
    let colon = if entry.signature.starts_with('(') { "" } else { ": " };
    let forms: String = entry.signature.lines().map(|form| format!("{}{colon}{form}\n", entry.name)).collect();
    format!("```lua\n{forms}```\n{}", entry.doc)
}

/// The library that follows `lead`, such as `ui.` or `self:`. An unknown value is assumed to be a widget.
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
pub(super) fn definition_doc(symbol: &Symbol, place: &Place) -> String {
    const LONGEST_TAG: usize = 2000;
    let source = &place.source;
    let line = place.line();
    let text = place.source.text();
    let is_tag = Spelling::of(source.path()) == Some(Spelling::Xml) && symbol.kind() != SymbolKind::PaletteEntry;
    let tag = text[..place.span.range().start].rfind('<').filter(|_| is_tag).and_then(|start| {
        let tag = &text[start..text.floor_char_boundary(start + LONGEST_TAG)];
        let end = Outline::of_xml(tag).nodes.first()?.tag_end;
        Some(&tag[..end]).filter(|_| start + end >= place.span.range().end)
    });
    let shown = match tag {
        Some(tag) => format!("xml\n{tag}>"),
        None => format!("\n{}", source.slice(source.line_span(line)).trim()),
    };
    format!("```{shown}\n```\n{}:{line}", source.path())
}

impl Request<'_> {
    pub(super) fn hover(&self) -> Option<Hover> {
        let (span, text) = self.about_symbol().or_else(|| self.about_code()).or_else(|| self.about_markup())?;
        Some(Hover { contents: markdown(text).into(), range: Some(range_of(&self.file.source, &span)) })
    }

    fn about_symbol(&self) -> Option<(Span, String)> {
        let (symbol, span) = self.symbol()?;
        let definitions = self.index.definitions(&symbol);
        let text = match &symbol {
            Symbol::File(path) if PICTURES.contains(&maodian_vfs::extension(path).as_str()) => {
                format!("![]({})\n\n{path}", uri_of(&self.project.root.join(definitions.first()?.source.path())))
            }
            Symbol::File(path) => path.clone(),
            _ => definitions.iter().map(|place| definition_doc(&symbol, place)).collect::<Vec<_>>().join("\n\n"),
        };
        Some((span, text))
    }

    fn about_code(&self) -> Option<(Span, String)> {
        let (code, node) = self.file.code_at(self.offset)?;
        let word = self.file.word_at(self.offset, &code, is_word_char);
        let lead = self.file.word_at(word.start, &(code.start..word.start), is_path_char);
        let name = self.file.text(&word);
        let library = library_after(self.file.text(&lead))?;
        if let Some(entry) = library.entry(name) {
            return Some((word, entry_doc(entry)));
        }
        let types = self.types_after(self.file.text(&lead), node).into_iter().filter(|_| library.name == "Widget");
        let about = |ty: &WidgetType| {
            let property = ty.all_properties().find(|info| info.is_named(name)).map(|info| property_doc(info, None));
            property.or_else(|| Some(ty.methods().iter().find(|method| method.name == name)?.doc.to_string()))
        };
        Some((word, types.into_iter().find_map(about)?))
    }

    /// The widget types whose members may follow `lead`. In a handler, `self` has its element's type.
    pub(super) fn types_after(&self, lead: &str, node: Option<usize>) -> Vec<&WidgetType> {
        let own = node.filter(|_| lead.starts_with("self")).and_then(|node| self.type_of(node));
        own.map_or_else(|| self.ui().widget_types().collect(), |ty| vec![ty])
    }

    fn about_markup(&self) -> Option<(Span, String)> {
        let file = self.file;
        for (node, element) in file.outline.nodes.iter().enumerate() {
            let name = file.name(node);
            if let Some(span) =
                [&element.name].into_iter().chain(&element.closing_name).find(|span| touches(span, self.offset))
            {
                let doc = element_info(name).map(|info| info.doc).or_else(|| Some(self.widget_type(name)?.doc()))?;
                return Some((span.clone(), format!("**{name}**\n\n{doc}")));
            }
            for attribute in &element.attributes {
                let value = attribute.value.as_ref().filter(|value| touches(value, self.offset));
                if let Some(span) = value.or(Some(&attribute.name).filter(|name| touches(name, self.offset))) {
                    let about = value.and_then(|value| self.about_value(node, file.text(&attribute.name), value));
                    return about
                        .or_else(|| Some((span.clone(), self.about_attribute(node, file.text(&attribute.name))?)));
                }
            }
        }
        None
    }

    /// Describes a word in a value that the theme or a widget type defines.
    fn about_value(&self, node: usize, attribute: &str, value: &Span) -> Option<(Span, String)> {
        let word = self.file.word_at(self.offset, value, is_hyphenated_char);
        let name = self.file.text(&word);
        let text = match self.role(node, attribute) {
            _ if self.file.text(&(value.start..word.start)).ends_with("palette.") => {
                Some(self.ui().palette().field(name)).filter(|entry| !entry.is_nil()).map(Value::to_string)?
            }
            Some(Role::Styles) => {
                self.ui().style_names().contains(&name).then(|| "A style of the theme.".to_owned())?
            }
            Some(Role::Types) => self.widget_type(name)?.doc().to_owned(),
            Some(Role::Part) => self.parts_at(node).find(|part| part.name == name)?.doc.to_string(),
            _ => return None,
        };
        Some((word, format!("**{name}**\n\n{text}")))
    }

    fn about_attribute(&self, node: usize, name: &str) -> Option<String> {
        let doc = match self.properties_at(node).find(|info| info.is_named(name)) {
            Some(info) => property_doc(info, self.type_of(node)),
            None => self.events_at(node).find(|event| Some(&*event.name) == name.strip_prefix("on-"))?.doc.to_string(),
        };
        Some(format!("**{name}**\n\n{doc}"))
    }
}
