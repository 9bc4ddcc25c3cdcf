//! `[widgets.NAME]`: the widget types that a project describes.

use maodian_value::closest;
use toml::de::DeValue;

use super::{Item, Reader};
use crate::{Diagnostic, Place};

const TYPE_KEYS: [&str; 8] = ["doc", "script", "templates", "properties", "defaults", "events", "methods", "parts"];
const PROPERTY_KEYS: [&str; 3] = ["kind", "default", "doc"];

/// A widget type of the game's or of a script's, as `maodian.toml` describes it. All is in the order written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WidgetDescription {
    /// Its element's name.
    pub name: String,
    /// Where the name is written.
    pub place: Place,
    /// What it is for, in Markdown.
    pub doc: String,
    /// The script that implements it, and where that is named. Without one, the game does.
    pub script: Option<(String, Place)>,
    /// Whether its children in a layout are templates.
    pub has_templates: bool,
    /// Its own properties.
    pub properties: Vec<PropertyDescription>,
    /// Common properties, each with the default that it has for this type.
    pub defaults: Vec<MemberDescription>,
    /// Its events, each with its documentation.
    pub events: Vec<MemberDescription>,
    /// Its methods, each with its documentation.
    pub methods: Vec<MemberDescription>,
    /// Its parts, each with its documentation.
    pub parts: Vec<MemberDescription>,
}

/// A property of a [`WidgetDescription`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PropertyDescription {
    /// Its name, as written.
    pub name: String,
    /// Where the name is written.
    pub place: Place,
    /// The name of its kind, or its words with `|` between them.
    pub kind: String,
    /// Its default, as it would be written in a layout. Empty for none.
    pub default: String,
    /// What it does, in Markdown.
    pub doc: String,
}

/// A name in a [`WidgetDescription`], with the text that it is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MemberDescription {
    /// The name, as written.
    pub name: String,
    /// Where it is written.
    pub place: Place,
    /// Its documentation or its value.
    pub text: String,
}

/// A key of a table, where it is written, and its value.
type Entry<'a, 'b> = (&'a str, Place, &'a Item<'b>);

impl Reader<'_> {
    pub(super) fn widgets(&mut self, item: &Item<'_>) -> Vec<WidgetDescription> {
        self.each_entry(item, "a table for each type, written [widgets.NAME]", Self::widget)
    }

    /// Reads each entry of a table. One with a fault is reported and left out.
    fn each_entry<T>(
        &mut self,
        item: &Item<'_>,
        what: &str,
        mut read: impl FnMut(&mut Self, Entry<'_, '_>) -> Result<T, Diagnostic>,
    ) -> Vec<T> {
        let Some(table) = item.get_ref().as_table() else {
            self.faults.push(self.expected(what, item));
            return Vec::new();
        };
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut list = Vec::new();
        for (key, item) in entries {
            let place = self.source.place(key.span());
            match read(self, (key.get_ref(), place, item)) {
                Ok(value) => list.push(value),
                Err(fault) => self.faults.push(fault),
            }
        }
        list
    }

    fn widget(&mut self, (name, place, item): Entry<'_, '_>) -> Result<WidgetDescription, Diagnostic> {
        let mut widget = WidgetDescription {
            name: name.into(),
            place,
            doc: String::new(),
            script: None,
            has_templates: false,
            properties: Vec::new(),
            defaults: Vec::new(),
            events: Vec::new(),
            methods: Vec::new(),
            parts: Vec::new(),
        };
        let what = format!("a table, written [widgets.{name}]");
        self.each_entry(item, &what, |reader, entry| reader.widget_setting(&mut widget, entry));
        Ok(widget)
    }

    fn widget_setting(&mut self, widget: &mut WidgetDescription, entry: Entry<'_, '_>) -> Result<(), Diagnostic> {
        let (key, place, item) = entry;
        let table = format!("a table, written [widgets.{}.{key}]", widget.name);
        match key {
            "doc" => widget.doc = self.doc(item)?,
            "script" => widget.script = Some(self.path(item)?),
            "templates" => widget.has_templates = self.flag(item)?,
            "properties" => widget.properties = self.each_entry(item, &table, Self::property),
            "defaults" => widget.defaults = self.members(item, &table, Self::layout_value),
            "events" => widget.events = self.members(item, &table, Self::doc),
            "methods" => widget.methods = self.members(item, &table, Self::doc),
            "parts" => widget.parts = self.members(item, &table, Self::doc),
            _ => return Err(unknown_key(key, place, &TYPE_KEYS)),
        }
        Ok(())
    }

    fn members(
        &mut self,
        item: &Item<'_>,
        what: &str,
        read: fn(&Self, &Item<'_>) -> Result<String, Diagnostic>,
    ) -> Vec<MemberDescription> {
        self.each_entry(item, what, |reader, (name, place, item)| {
            Ok(MemberDescription { name: name.into(), place, text: read(reader, item)? })
        })
    }

    fn property(&mut self, (name, place, item): Entry<'_, '_>) -> Result<PropertyDescription, Diagnostic> {
        const KIND: &str = r#"a kind in quotes, such as "number" or "left|right""#;
        let mut property = PropertyDescription {
            name: name.into(),
            place,
            kind: String::new(),
            default: String::new(),
            doc: String::new(),
        };
        if item.get_ref().as_table().is_none() {
            property.kind = self.text(item, KIND)?;
            return Ok(property);
        }
        self.each_entry(item, "a table", |reader, (key, place, item)| {
            match key {
                "kind" => property.kind = reader.text(item, KIND)?,
                "default" => property.default = reader.layout_value(item)?,
                "doc" => property.doc = reader.doc(item)?,
                _ => return Err(unknown_key(key, place, &PROPERTY_KEYS)),
            }
            Ok(())
        });
        if property.kind.is_empty() {
            let fault = Diagnostic::error(format!("the property `{name}` needs a `kind`")).at(property.place);
            return Err(fault.help(r#"write `{ kind = "number" }`, or another kind"#));
        }
        Ok(property)
    }

    fn doc(&self, item: &Item<'_>) -> Result<String, Diagnostic> {
        let text = item.get_ref().as_str().ok_or_else(|| self.expected("a description in quotes", item))?;
        Ok(text.trim().into())
    }

    /// A value as a layout would spell it: `[120, 40]` is `120 40`.
    fn layout_value(&self, item: &Item<'_>) -> Result<String, Diagnostic> {
        let items = item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| &items[..]);
        let spell = |item: &Item<'_>| match item.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Boolean(flag) => Some(flag.to_string()),
            _ => super::number(item).map(|number| number.to_string()),
        };
        let words: Option<Vec<_>> = items.iter().map(spell).collect();
        Ok(words.ok_or_else(|| self.expected("a value as a layout spells it, in quotes", item))?.join(" "))
    }
}

fn unknown_key(key: &str, place: Place, known: &[&str]) -> Diagnostic {
    let help = match closest(key, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the settings here are {}", known.join(", ")),
    };
    Diagnostic::error(format!("unknown setting `{key}`")).at(place).help(help)
}
