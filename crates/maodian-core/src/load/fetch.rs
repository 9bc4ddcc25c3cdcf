//! Reads a layout with its imports and scripts, and parses their XML, on any thread.

use maodian_markup::{Attribute, AttributeValue, Content, Element, Source, Span, parse_xml};
use maodian_value::Text;
use maodian_vfs::{File, Vfs};
use rustc_hash::FxHashMap;

use super::read::identity;
use crate::Limits;

/// The files of a layout, by their [`identity`]. One that is faulty is left out, for opening to read and report.
#[derive(Default)]
pub(super) struct Fetched {
    pub files: FxHashMap<Text, File>,
    pub trees: FxHashMap<Text, XmlElement>,
    /// The reader of one of them has answered "later".
    pub is_late: bool,
}

/// An [`Element`] that can go to another thread, since XML gives only text as values.
pub(super) struct XmlElement {
    name: Text,
    span: Span,
    attributes: Vec<XmlAttribute>,
    children: Vec<XmlElement>,
    text: Option<Box<Content>>,
}

struct XmlAttribute {
    name: Text,
    name_span: Span,
    value: Text,
    value_span: Span,
}

impl From<Element> for XmlElement {
    fn from(Element { name, span, attributes, children, text }: Element) -> Self {
        let attribute = |Attribute { name, name_span, value, value_span }| {
            let value = if let AttributeValue::Written(text) = value { text } else { Text::default() };
            XmlAttribute { name, name_span, value, value_span }
        };
        let attributes = attributes.into_iter().map(attribute).collect();
        Self { name, span, attributes, children: children.into_iter().map(Self::from).collect(), text }
    }
}

impl From<XmlElement> for Element {
    fn from(XmlElement { name, span, attributes, children, text }: XmlElement) -> Self {
        let attribute = |XmlAttribute { name, name_span, value, value_span }| Attribute {
            name,
            name_span,
            value: AttributeValue::Written(value),
            value_span,
        };
        let attributes = attributes.into_iter().map(attribute).collect();
        Self { name, span, attributes, children: children.into_iter().map(Self::from).collect(), text }
    }
}

/// The imports of a JSON or Lua layout are not followed, and so are read as it opens.
pub(super) fn fetch(files: &Vfs, path: &str, limits: &Limits) -> Fetched {
    let mut fetched = Fetched::default();
    let mut paths = Vec::from_iter(maodian_vfs::resolve("", path));
    let mut bytes = 0;
    while let Some(path) = paths.pop().filter(|_| bytes <= limits.load_text_bytes) {
        if fetched.files.contains_key(&identity(&path)) {
            continue;
        }
        let file = match files.read_at_most(&path, limits.file_bytes as u64) {
            Ok(file) => file,
            Err(error) => {
                fetched.is_late |= error.is_pending();
                continue;
            }
        };
        bytes += file.bytes.len();
        let is_xml = !matches!(maodian_vfs::extension(&path).as_str(), "json" | "lua");
        let parse = || parse_xml(&Source::decode(&path, &file.bytes).ok()?, limits.nesting).ok();
        if let Some(root) = is_xml.then(parse).flatten() {
            let naming = root.children.iter().filter(|child| child.name == "Import" || child.name == "Script");
            paths
                .extend(naming.filter_map(|it| maodian_vfs::resolve(&path, it.attribute("src")?.value.as_str()?).ok()));
            fetched.trees.insert(identity(&path), root.into());
        }
        fetched.files.insert(identity(&path), file);
    }
    fetched
}
