//! JSON to elements: `{ "type": "Label", "text": "Hi", "children": [] }`.

mod tree;

use std::rc::Rc;

use maodian_value::{Text, Value};

pub use self::tree::{Json, JsonField, JsonValue};
use crate::element::{report_repeats, too_deep};
use crate::{Attribute, AttributeValue, Content, Diagnostic, Diagnostics, Element, Source, Span};

/// Reads a JSON layout's root element, which counts as depth 1.
///
/// A `Script`'s `"code"` is a string or an array of lines. A `"$schema"` is dropped, and so is a `null`.
///
/// # Errors
/// When the JSON is malformed, isn't a tree of elements, or nests deeper than `max_depth` below its root.
pub fn parse_json(source: &Rc<Source>, max_depth: usize) -> Result<Element, Diagnostics> {
    let json = Json::parse(source, max_depth)?;
    let mut reader = Reader { source, max_depth, faults: Diagnostics::new() };
    let root = reader.element(&json, 0);
    reader.faults.or(root)
}

struct Reader<'a> {
    source: &'a Rc<Source>,
    max_depth: usize,
    faults: Diagnostics,
}

impl Reader<'_> {
    fn element(&mut self, json: &Json, depth: usize) -> Element {
        let mut element = Element::default();
        if depth > self.max_depth {
            self.faults.push(too_deep(self.source, json.span, self.max_depth));
        } else {
            let children = self.read_own_fields(json, &mut element);
            element.children.reserve_exact(children.len());
            for child in children {
                element.children.push(self.element(child, depth + 1));
            }
        }
        element
    }

    /// Fills in everything except the children, and returns the children's JSON.
    fn read_own_fields<'j>(&mut self, json: &'j Json, element: &mut Element) -> &'j [Json] {
        let JsonValue::Object(fields) = &json.value else {
            self.wrong(json, r#"an element such as { "type": "Label" }"#);
            return &[];
        };
        report_repeats(self.source, fields, |field| (&field.name, field.name_span), &mut self.faults);
        (element.name, element.span) = self.type_of(json, fields);
        let mut children: &[Json] = &[];
        for field in fields {
            match (field.name.as_str(), &field.json.value) {
                ("type" | "$schema", _) | (_, JsonValue::Scalar(Value::Nil)) => {}
                ("children", JsonValue::Array(items)) => children = items,
                ("children", _) => self.wrong(&field.json, "an array of elements"),
                ("code", _) if element.name == "Script" => element.text = Some(Box::new(self.code(&field.json))),
                (_, value) => element.attributes.push(Attribute {
                    name: field.name.clone(),
                    name_span: field.name_span,
                    value: match value {
                        JsonValue::Scalar(Value::Text(text)) => AttributeValue::Written(text.clone()),
                        _ => AttributeValue::Plain(field.json.to_value()),
                    },
                    value_span: field.json.span,
                }),
            }
        }
        children
    }

    fn type_of(&mut self, json: &Json, fields: &[JsonField]) -> (Text, Span) {
        match json.get("type") {
            Some(name) if name.as_str().is_some() => return (name.as_str().unwrap_or_default().into(), name.span),
            Some(other) => self.wrong(other, r#"the name of a type, such as "Label""#),
            None => {
                let misspelt = maodian_value::closest("type", fields.iter().map(|field| field.name.as_str()));
                let fault = Diagnostic::error(r#"this element has no "type""#).at(self.source.place(json.span));
                self.faults.push(fault.maybe_help(misspelt.map(|name| format!(r#"is "{name}" meant to be "type"?"#))));
            }
        }
        Default::default()
    }

    fn code(&mut self, json: &Json) -> Content {
        let lines = json.as_array().unwrap_or(std::slice::from_ref(json));
        let mut content = Content { text: String::new(), span: json.span };
        let mut previous = self.source.line_of(json.span.start);
        for (index, line) in lines.iter().enumerate() {
            // Put each string on the line that it has in the file, so that Lua's errors have the right line numbers.
            let number = self.source.line_of(line.span.start);
            let breaks = ((number - previous) as usize).max(index.min(1));
            content.text.extend(std::iter::repeat_n('\n', breaks));
            previous = number;
            match line.as_str() {
                Some(text) => content.text.push_str(text),
                None => self.wrong(line, "code, as a string or an array of lines"),
            }
        }
        content
    }

    fn wrong(&mut self, json: &Json, expected: &str) {
        let message = format!("expected {expected}, found {}", json.describe());
        self.faults.push(Diagnostic::error(message).at(self.source.place(json.span)));
    }
}
