//! A tree of elements that prints as a tidy layout.

use std::fmt::Display;

use maodian_document::escape;

const MAX_COLUMNS: usize = 120;
const COMMENT: &str = "!--";

/// An element of a layout that is being made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    /// Its type, such as `Panel`.
    pub name: String,
    /// Names and values in the order that they print. A value is in the layout's syntax, but not escaped for XML.
    pub attributes: Vec<(String, String)>,
    /// The elements inside it.
    pub children: Vec<Element>,
    /// The text inside it, such as a script's code.
    pub text: Option<String>,
}

impl Element {
    /// An empty element of a type.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The root of a layout.
    pub fn layout() -> Self {
        Self::new("Layout").with("version", 1)
    }

    /// A comment.
    pub fn comment(text: impl Into<String>) -> Self {
        Self::new(COMMENT).with_text(text)
    }

    /// As [`Self::set`], as a builder.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    /// As [`Self::push`], as a builder.
    #[must_use]
    pub fn with_child(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    /// Sets the text inside it.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Sets an attribute. One that is already there keeps its place.
    pub fn set(&mut self, name: &str, value: impl Display) {
        match self.attributes.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.into(), value.to_string())),
        }
    }

    /// An attribute's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Removes an attribute, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(known, _)| known == name)?;
        Some(self.attributes.remove(index).1)
    }

    /// Adds a last child.
    pub fn push(&mut self, child: Self) {
        self.children.push(child);
    }

    /// The element as XML, indented by two spaces, with attributes wrapped at 120 columns.
    pub fn to_xml(&self) -> String {
        let mut xml = String::new();
        self.print(&mut xml, "");
        xml
    }

    fn print(&self, xml: &mut String, indent: &str) {
        let text = allowed_in_xml(self.text.as_deref().unwrap_or_default());
        if self.name == COMMENT {
            // A comment can't hold two hyphens in a row. The second replacement is for longer runs.
            xml.push_str(&format!("{indent}<!-- {} -->\n", text.replace("--", "- -").replace("--", "- -")));
            return;
        }
        self.print_start_tag(xml, indent);
        if text.trim().is_empty() && self.children.is_empty() {
            xml.push_str("/>\n");
            return;
        }
        xml.push('>');
        let inner = format!("{indent}  ");
        if !text.trim().is_empty() {
            print_text(xml, &text, indent);
        }
        if !self.children.is_empty() {
            xml.push('\n');
            for child in &self.children {
                child.print(xml, &inner);
            }
            xml.push_str(indent);
        }
        xml.push_str(&format!("</{}>\n", self.name));
    }

    fn print_start_tag(&self, xml: &mut String, indent: &str) {
        xml.push_str(&format!("{indent}<{}", self.name));
        let margin = indent.len() + 1 + self.name.chars().count();
        let mut column = margin;
        for (name, value) in &self.attributes {
            let written = format!(" {name}=\"{}\"", escape(&allowed_in_xml(value)));
            let width = written.chars().count();
            if column > margin && column + width + "/>".len() > MAX_COLUMNS {
                xml.push('\n');
                xml.push_str(&" ".repeat(margin));
                column = margin;
            }
            xml.push_str(&written);
            column += width;
        }
    }
}

fn print_text(xml: &mut String, text: &str, indent: &str) {
    let needs_cdata = text.contains(['<', '&']) || text.contains("]]>");
    let (open, close) = if needs_cdata { ("<![CDATA[", "]]>") } else { ("", "") };
    xml.push_str(open);
    xml.push('\n');
    for line in text.replace("]]>", "]]]]><![CDATA[>").lines() {
        if !line.is_empty() {
            xml.push_str(&format!("{indent}  {line}"));
        }
        xml.push('\n');
    }
    xml.push_str(indent);
    xml.push_str(close);
}

/// Leaves out the characters that XML can't hold, even as escapes.
fn allowed_in_xml(text: &str) -> String {
    text.replace(|c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'), "")
}
