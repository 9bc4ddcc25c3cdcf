//! Layouts in XML and JSON.

use std::ops::Range;

use maodian_markup::{Json, JsonValue, Source};
use rustc_hash::FxHashMap;

use super::elements::{Head, is_handler};
use super::{Reader, fingerprint};
use crate::excerpt::{Excerpt, Quoting, range_in};
use crate::facts::{About, FileKind, Form, Holder, Role, snake_case};
use crate::vocabulary::is_built_in_element;
use crate::{Outline, OutlineNode, SymbolKind};

/// Every value in a JSON text that follows a field's name, by where that name starts.
type Fields<'j> = FxHashMap<usize, &'j Json>;

impl Reader<'_> {
    pub(super) fn xml(&mut self) -> FileKind {
        let outline = Outline::of_xml(self.text);
        let name = |node: &OutlineNode| &self.text[node.name.clone()];
        match outline.nodes.first().map(name) {
            Some("TextureAtlas") => return self.sparrow_atlas(&outline),
            Some("plist") => return self.cocos_atlas(&outline),
            Some("font") if self.text.contains("<page") => return self.bitmap_font(),
            _ if outline.nodes.iter().all(|node| name(node) != "Layout") => return FileKind::Other,
            _ => {}
        }
        for written in &outline.nodes {
            let node = self.outlined_element(written, None);
            if name(written) == "Script" {
                self.lua(&self.xml_content(written.content.clone()), Some(node));
            }
        }
        self.schema_link(&outline);
        self.fingerprint_components(|node| outline.nodes[node].name.start..outline.nodes[node].content.end);
        FileKind::Layout
    }

    pub(super) fn json(&mut self) -> FileKind {
        let may_be_layout = self.text.contains("\"Layout\"");
        if !may_be_layout && !self.text.contains("\"frames\"") {
            return FileKind::Other;
        }
        let source = Source::new(self.path, self.text.to_owned());
        let depth = self.vocabulary.nesting + 1;
        let json = Json::parse(&source, depth).ok();
        if let Some(json) = json.as_ref().filter(|json| json.get("type").is_none() || !may_be_layout) {
            return self.json_atlas(json);
        }
        let outline = Outline::of_json(&source, depth);
        let Some(json) = json.filter(|_| !outline.nodes.is_empty()) else {
            self.facts.unparsed.push(0..self.text.len());
            return if may_be_layout { FileKind::Layout } else { FileKind::Other };
        };
        let mut fields = Fields::default();
        let scripts = collect_fields(&json, &mut fields);
        for written in &outline.nodes {
            let node = self.outlined_element(written, Some(&fields));
            if let Some(code) = scripts.get(&written.name.start) {
                self.lua(&self.json_lines(code), Some(node));
            }
        }
        self.fingerprint_components(|_| 0..source.text().len());
        FileKind::Layout
    }

    /// `fields` are given if the layout is JSON.
    fn outlined_element(&mut self, written: &OutlineNode, fields: Option<&Fields>) -> usize {
        let text = self.text;
        let heads = written.attributes.iter().map(|attribute| Head {
            name: &text[attribute.name.clone()],
            span: attribute.name.clone(),
            value: attribute.value.clone().map(|value| (&text[value.clone()], value)),
            form: Form::Free,
        });
        let heads: Vec<_> = heads.collect();
        let (node, holders) = self.element(written.name.clone(), Form::Free, written.parent, &heads);
        if let Some(span) = written.closing_name.clone().filter(|span| !is_built_in_element(&text[span.clone()])) {
            self.mention(About::Element, text[span.clone()].into(), span, Some(node), Form::EndTag);
        }
        for (head, holder) in heads.iter().zip(&holders) {
            let value = match (&head.value, fields) {
                (Some((_, span)), Some(_)) => self.json_string(span.clone()),
                (Some((_, span)), None) => self.xml_value(span.clone()),
                (None, Some(fields)) if let Some(data) = fields.get(&head.span.start) => {
                    self.json_data(data, holder, Some(node));
                    continue;
                }
                (None, _) => continue,
            };
            if is_handler(head.name) && self.facts.elements[node].name != "Palette" {
                self.lua(&value, Some(node));
            } else {
                self.interpolation(&value, holder, node);
            }
        }
        node
    }

    /// The value of an attribute, given without its quotes.
    pub(super) fn xml_value(&self, span: Range<usize>) -> Excerpt {
        let quote = self.text[..span.start].chars().next_back();
        self.excerpt(span).unescaped(Quoting::Xml(quote))
    }

    /// The text between two tags. Code seldom mixes CDATA with escaped text, so one of them counts for new paths.
    pub(super) fn xml_content(&self, span: Range<usize>) -> Excerpt {
        let mut content = Excerpt::default();
        let mut rest = &self.text[span];
        let piece = |text: &str| self.excerpt(range_in(self.text, text));
        while !rest.is_empty() {
            let (plain, markup) = rest.split_at(rest.find("<!").unwrap_or(rest.len()));
            if plain.trim().is_empty() {
                content.append(&piece(plain));
            } else {
                content.append(&piece(plain).unescaped(Quoting::Xml(None)));
            }
            rest = match markup.strip_prefix("<![CDATA[") {
                Some(section) => {
                    let (inside, after) = section.split_once("]]>").unwrap_or((section, ""));
                    content.append(&piece(inside));
                    after
                }
                None => markup.split_once("-->").map_or("", |(_, after)| after),
            };
        }
        content
    }

    /// The `href` of `<?xml-model href="…"?>`, by which XML editors find the schema.
    fn schema_link(&mut self, outline: &Outline) {
        let text = self.text;
        for instruction in outline.comments.iter().filter_map(|span| text[span.clone()].strip_prefix("<?xml-model")) {
            let value = instruction.split_once("href=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
            if let Some(value) = value {
                self.literal(self.xml_value(range_in(text, value)), &Holder::sink(Role::NearFile, None), None);
            }
        }
    }

    /// `extent` gives the text that holds all of an element.
    pub(super) fn fingerprint_components(&mut self, extent: impl Fn(usize) -> Range<usize>) {
        let mut latest = (0..0, 0);
        for definition in self.facts.definitions.iter_mut().filter(|it| it.kind == SymbolKind::Component) {
            let extent = definition.node.map(&extent).unwrap_or_default();
            if latest.0 != extent {
                latest = (extent.clone(), fingerprint(&self.text[extent]));
            }
            definition.fingerprint = latest.1;
        }
    }

    /// A string, given without its quotes.
    pub(super) fn json_string(&self, span: Range<usize>) -> Excerpt {
        self.excerpt(span).unescaped(Quoting::Backslash('"'))
    }

    /// A script's code: a string, or an array of lines.
    fn json_lines(&self, code: &Json) -> Excerpt {
        let mut joined = Excerpt::default();
        for line in code.as_array().unwrap_or(std::slice::from_ref(code)).iter().filter(|it| it.as_str().is_some()) {
            let line = self.json_string(line.span.range());
            joined.append(&line);
            joined.append_escaped("\n", &line, line.text().len()..line.text().len());
        }
        joined
    }

    /// Notes each string in plain data.
    pub(super) fn json_data(&mut self, data: &Json, holder: &Holder, node: Option<usize>) {
        match &data.value {
            JsonValue::Array(items) => {
                for item in items {
                    self.json_data(item, &holder.entry(), node);
                }
            }
            JsonValue::Object(fields) => {
                for field in fields {
                    self.json_data(&field.json, &Holder::Field(snake_case(&field.name)), node);
                }
            }
            JsonValue::Scalar(_) if data.as_str().is_some() => {
                self.literal(self.json_string(data.span.range()), holder, node);
            }
            JsonValue::Scalar(_) => {}
        }
    }
}

/// Fills `fields`. Returns each element's `code`, by where its type's name starts.
fn collect_fields<'j>(root: &'j Json, fields: &mut Fields<'j>) -> Fields<'j> {
    let mut scripts = Fields::default();
    let mut pending = vec![root];
    while let Some(element) = pending.pop() {
        let own = element.as_object().unwrap_or_default();
        fields.extend(own.iter().map(|field| (field.name_span.range().start, &field.json)));
        if let Some((name, code)) = element.get("type").zip(element.get("code"))
            && name.as_str() == Some("Script")
        {
            scripts.insert(name.span.range().start, code);
        }
        pending.extend(element.get("children").and_then(Json::as_array).unwrap_or_default());
    }
    scripts
}
