//! Texts: labels, rich text and fields.

use serde_json::Value as Json;

use super::Builder;
use super::markup::{self, Resources};
use super::values::{Piece, message_name, path_from, pieces, text_default};
use crate::Element;
use crate::fairygui::assets::Font;
use crate::fairygui::read::{Aspect, Kind, Node, Object};
use crate::spelling::{Ids, color, literal, number, numbers};

/// The object whose text it is in the string tables, and the suffix of its key.
pub(super) type Key<'k> = Option<(&'k Object<'k>, &'k str)>;

/// Lets markup find the project's pictures and fonts.
struct Finder<'f, 'w, 'p> {
    builder: &'f mut Builder<'w, 'p>,
    node: &'f Node,
}

impl Resources for Finder<'_, '_, '_> {
    fn image(&mut self, url: &str) -> Option<String> {
        Some(self.builder.icon(self.node, url.trim())).filter(|path| !path.is_empty())
    }

    fn font(&mut self, name: &str) -> Option<String> {
        if name.starts_with("ui://") { Some(format!("/{}", self.builder.font(name)?.path)) } else { family(name) }
    }
}

/// A text with no pictures or fonts.
pub(super) struct Nothing;

impl Resources for Nothing {
    fn image(&mut self, _: &str) -> Option<String> {
        None
    }

    fn font(&mut self, _: &str) -> Option<String> {
        None
    }
}

impl<'p> Builder<'_, 'p> {
    pub(super) fn text(&mut self, at: usize) -> Element {
        let object = &self.component.objects[at];
        let node = object.node;
        let mut element = match object.kind {
            Kind::Edit => self.styled("Edit", "field"),
            Kind::RichText => self.styled("RichText", "text"),
            _ => self.styled("Label", "text"),
        };
        let attribute = self.attribute_for(object, Aspect::Text).unwrap_or("text");
        let text = node.get("text").unwrap_or_default();
        let is_sample = node.is_on("autoClearText");
        let is_parameter = self.component.parameters.iter().any(|it| it.object == at && it.aspect == Aspect::Text);
        // A parameter's default can't refer to other parameters.
        let has_variables = node.is_on("vars") && !is_parameter && !is_sample;
        if is_sample && !text.is_empty() {
            let shown = self.shown_text(object, node, text);
            element.set(attribute, self.sample(&object.id, Json::from(shown)));
        } else {
            let spell = |builder: &mut Self, text: &str| {
                let shown = builder.shown_text(object, node, text);
                if has_variables {
                    builder.with_variables(object, &shown)
                } else {
                    literal(&without_variables(node, &shown))
                }
            };
            element.set(attribute, self.translated(text, Some((object, "")), spell));
        }
        if object.kind == Kind::RichText
            && let Some(gradient) = markup::translate(text, node.is_on("ubb"), false, &mut Nothing).gradient
        {
            element.set("text-fill", gradient);
        }

        let is_bitmap = self.set_font(object, &mut element);
        if is_bitmap && object.kind == Kind::Label {
            element.set("line-height", "none");
        }
        self.format_text(object, &mut element);
        let is_empty = is_sample || text.is_empty();
        if is_empty && object.is_auto.contains(&true) && self.geometry.is_followed(at) {
            element.set("empty-size", numbers(&object.size));
        }
        if object.kind == Kind::Edit {
            self.format_field(object, &mut element);
        }
        element
    }

    fn font(&self, url: &str) -> Option<&'p Font> {
        self.writer.assets.font(self.writer.project.find(url)?)
    }

    /// Sets the font, its size and the colour. Returns whether it is a bitmap font.
    fn set_font(&mut self, object: &Object, element: &mut Element) -> bool {
        let node = object.node;
        let name = node.get("font");
        let font = name.and_then(|url| self.font(url));
        match (name, font) {
            (_, Some(font)) => element.set("font", path_from(&self.component.file, &font.path)),
            (Some(url), None) if url.starts_with("ui://") => {
                self.approximated(node, format!("the font `{url}` is missing, so the project's font is used"));
            }
            (Some(name), None) => element.attributes.extend(family(name).map(|name| ("font".into(), literal(&name)))),
            (None, _) => {}
        }
        let size = node.number("fontSize").unwrap_or(12.0).max(1.0);
        element.set("font-size", number(font.and_then(|font| font.fixed_size).unwrap_or(size)));
        let own = node.color("color").unwrap_or([0, 0, 0, u8::MAX]);
        let is_tinted = font.is_none_or(|font| font.takes_color) && element.get("text-fill").is_none();
        let is_bitmap = font.is_some_and(|font| font.is_bitmap);
        // Glyphs that have colours of their own ignore `color`, but not `tint`.
        let needs_tint = is_tinted && is_bitmap && object.gear("gearColor").is_none() && !object.is_animated("Color");
        element.set("color", color(if is_tinted && !needs_tint { own } else { [u8::MAX; 4] }));
        if needs_tint {
            element.set("tint", color(own));
        }
        is_bitmap
    }

    fn format_text(&mut self, object: &Object, element: &mut Element) {
        let node = object.node;
        if node.is_on("bold") {
            element.set("bold", true);
        }
        if let Some(align @ ("center" | "right")) = node.get("align") {
            element.set("text-align", align);
        }
        if let Some(leading) = node.number("leading").filter(|leading| *leading != 3.0) {
            element.set("line-spacing", number(leading - 1.0));
        }
        let width = node.number("strokeSize").unwrap_or(1.0).max(0.0);
        if let Some(stroke) = node.color("strokeColor") {
            element.set("outline", format!("{} {}", number(width), color(stroke)));
        }
        let offset = node.numbers("shadowOffset").unwrap_or([1.0; 2]);
        if let Some(shadow) = node.color("shadowColor") {
            let attribute = if object.kind == Kind::Label { "shadow" } else { "text-shadow" };
            element.set(attribute, format!("{} {}", numbers(&offset), color(shadow)));
        }
        let (vertical, fitting) = (node.get("vAlign"), node.get("autoSize"));
        // With room for one line only, a word that our font makes a little wider would wrap out of sight.
        let has_one_line = !object.is_auto[1]
            && !object.is_stretched(1)
            && !object.is_resized()
            && fitting != Some("shrink")
            && object.size[1] < 1.8 * node.number("fontSize").unwrap_or(12.0);
        if (node.is_on("singleLine") || has_one_line) && !object.is_auto[0] && object.kind != Kind::Edit {
            element.set("wrap", false);
        }
        match (object.kind, fitting) {
            (Kind::Label, Some(fitting @ ("shrink" | "ellipsis"))) => element.set("overflow", fitting),
            (_, Some(fitting @ ("shrink" | "ellipsis"))) => {
                self.approximated(
                    node,
                    format!("`{}` is cut off when it doesn't fit, and has no `{fitting}`", object.name),
                );
            }
            _ => {}
        }
        if object.kind != Kind::Label {
            return;
        }
        if node.is_on("ubb") {
            self.approximated(
                node,
                format!("`{}` shows tags as text, since only plain text can be made to fit", object.name),
            );
        }
        for name in ["italic", "underline"].into_iter().filter(|name| node.is_on(name)) {
            element.set(name, true);
        }
        if let Some(spacing) = node.number("letterSpacing").filter(|spacing| *spacing != 0.0) {
            element.set("letter-spacing", number(spacing));
        }
        match vertical.filter(|_| !object.is_auto[1]) {
            Some("middle") => element.set("vertical-align", "center"),
            Some("bottom") => element.set("vertical-align", "bottom"),
            _ => {}
        }
    }

    /// A text as the widget of `leaf` takes it: translated to our markup if that is rich text.
    pub(super) fn shown_text(&mut self, leaf: &Object, node: &Node, text: &str) -> String {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if leaf.kind != Kind::RichText {
            return text;
        }
        let (reads_ubb, reads_html) = (leaf.node.is_on("ubb"), leaf.node.name == "richtext");
        let translation = markup::translate(&text, reads_ubb, reads_html, &mut Finder { builder: self, node });
        for loss in translation.losses {
            self.approximated(node, loss);
        }
        if translation.gradient.is_some() && !std::ptr::eq(node, leaf.node) {
            self.approximated(node, "a gradient in a text that is set from outside is left out");
        }
        translation.markup
    }

    /// The attribute's value for a text that `node` gives to `leaf`.
    pub(super) fn text_for(&mut self, leaf: &Object, node: &Node, text: &str, key: Key) -> String {
        self.translated(text, key, |builder, text| literal(&builder.shown_text(leaf, node, text)))
    }

    pub(super) fn plain_text(&mut self, text: &str, key: Key) -> String {
        self.translated(text, key, |_, text| literal(text))
    }

    /// A message if a string table has the key, and else the text as `spell` gives it.
    pub(super) fn translated(&mut self, text: &str, key: Key, spell: impl Fn(&mut Self, &str) -> String) -> String {
        let original = spell(self, text);
        let Some((object, suffix)) = key else { return original };
        let item = self.component.item;
        let key = format!("{}-{}{suffix}", item.url.trim_start_matches("ui://"), object.source_id);
        let Some(translations) = self.writer.strings.translations(&key, text) else { return original };
        let mut values = vec![original];
        values.extend(translations.iter().map(|text| spell(self, text)));
        let name = format!("{}-{}{suffix}", self.component.name, object.id);
        format!("@{}", self.writer.strings.add(&key, &name, &values))
    }

    /// Makes each `{name=default}` a parameter.
    fn with_variables(&mut self, object: &Object, text: &str) -> String {
        let mut value = String::new();
        for (before, variable) in variables(text) {
            value.push_str(&before.replace('{', "{{").replace('}', "}}"));
            if let Some((name, default)) = variable {
                // Fluent's names are ASCII, and the object's id keeps this one from hiding a property.
                let ascii = format!("{}_{name}", object.id).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
                let is_plain = ascii.starts_with(|c: char| c.is_ascii_alphabetic()) && name.is_ascii();
                let code = name.chars().fold(0_u16, |code, c| code.wrapping_mul(31).wrapping_add(c as u16));
                let name = if is_plain { Ids::default().take(&ascii) } else { format!("text_{code}") };
                self.declare(&name, text_default(&literal(default)));
                value.push_str(&format!("{{{name}}}"));
            }
        }
        if value.starts_with('@') { format!("@{value}") } else { value }
    }

    /// Keeps the tags in bound markup, and puts the formats that `RichText` has only as tags around it.
    pub(super) fn finish_markup(&mut self, object: &Object, element: &mut Element) {
        let formats = [("italic", "i"), ("underline", "u")];
        let tags: Vec<_> =
            formats.into_iter().filter(|(name, _)| object.node.is_on(name)).map(|(_, tag)| tag).collect();
        let finish = |value: &str| {
            let inside = match (message_name(value), &pieces(value)[..]) {
                (Some(name), _) if !tags.is_empty() => format!("{{msg('{name}')}}"),
                (None, [Piece::Expression(expression)]) => format!("{{raw({expression})}}"),
                (None, _) if !tags.is_empty() => value.strip_prefix('@').unwrap_or(value).into(),
                _ => value.into(),
            };
            tags.iter().fold(inside, |inside, tag| format!("[{tag}]{inside}[/{tag}]"))
        };
        let Element { attributes, children, .. } = element;
        let all = attributes.iter_mut().chain(children.iter_mut().flat_map(|when| &mut when.attributes));
        for (_, value) in all.filter(|(name, value)| name == "markup" && !value.is_empty()) {
            *value = finish(value);
        }
    }
}

/// The first of a list of families, unless it would be read as a file.
fn family(names: &str) -> Option<String> {
    let name = names.split(',').next()?.trim().replace(['/', '\\', '.', ':', '#'], " ");
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// Splits a text at each `{name=default}`: the text before it, and the name and default.
fn variables(text: &str) -> Vec<(String, Option<(&str, &str)>)> {
    let mut parts = Vec::new();
    let mut before = String::new();
    let mut rest = text;
    while let Some((start, after)) = rest.split_once('{') {
        before.push_str(start.strip_suffix('\\').unwrap_or(start));
        match after.split_once('}').filter(|(inside, _)| !start.ends_with('\\') && !inside.is_empty()) {
            Some((inside, after)) => {
                parts.push((std::mem::take(&mut before), Some(inside.split_once('=').unwrap_or((inside, "")))));
                rest = after;
            }
            None => {
                before.push('{');
                rest = after;
            }
        }
    }
    parts.push((before + rest, None));
    parts
}

/// A text with the defaults of its variables in their places.
fn without_variables(node: &Node, text: &str) -> String {
    if !node.is_on("vars") {
        return text.into();
    }
    variables(text).into_iter().map(|(before, variable)| before + variable.map_or("", |(_, default)| default)).collect()
}
