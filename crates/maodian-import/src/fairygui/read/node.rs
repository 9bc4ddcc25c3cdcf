//! An element of the source's XML that remembers what was read of it, so that the rest can be reported.

use std::cell::Cell;
use std::rc::Rc;

use maodian_markup::{Element, Place, Source as Text};

use crate::{Report, Result, Source};

/// Larger numbers are taken as this, so that sums of them stay exact enough to print.
const LARGEST: f32 = 1e6;

/// Attributes that only FairyGUI's editor uses.
const FOR_THE_EDITOR: [&str; 15] = [
    "alias",
    "aspect",
    "collapsed",
    "demoText",
    "exported",
    "fileName",
    "hideByEditor",
    "idnum",
    "initName",
    "locked",
    "remark",
    "selected",
    "bgColor",
    "bgColorEnabled",
    "adaptationTest",
];

pub(in crate::fairygui) struct Node {
    pub name: String,
    pub place: Place,
    /// The text between its tags.
    pub content: String,
    attributes: Vec<Attribute>,
    children: Vec<Node>,
    is_read: Cell<bool>,
}

struct Attribute {
    name: String,
    value: String,
    is_read: Cell<bool>,
}

impl Node {
    pub(in crate::fairygui) fn read(source: &Source, path: &str) -> Result<Self> {
        let (text, root) = source.read_xml(path)?;
        Ok(Self::of(&text, &root))
    }

    fn of(text: &Rc<Text>, element: &Element) -> Self {
        let attributes = element.attributes.iter().map(|attribute| Attribute {
            name: attribute.name.to_string(),
            value: attribute.value.as_str().unwrap_or_default().into(),
            is_read: Cell::new(false),
        });
        Self {
            name: element.name.to_string(),
            place: text.place(element.span),
            content: element.text.as_ref().map(|content| content.text.clone()).unwrap_or_default(),
            attributes: attributes.collect(),
            children: element.children.iter().map(|child| Self::of(text, child)).collect(),
            is_read: Cell::new(false),
        }
    }

    /// An attribute's value, unless it is missing or empty.
    pub(in crate::fairygui) fn get(&self, name: &str) -> Option<&str> {
        let attribute = self.attributes.iter().find(|attribute| attribute.name == name)?;
        attribute.is_read.set(true);
        Some(attribute.value.as_str()).filter(|value| !value.is_empty())
    }

    pub(in crate::fairygui) fn is(&self, name: &str, value: &str) -> bool {
        self.get(name) == Some(value)
    }

    pub(in crate::fairygui) fn is_on(&self, name: &str) -> bool {
        self.is(name, "true")
    }

    pub(in crate::fairygui) fn is_off(&self, name: &str) -> bool {
        self.is(name, "false")
    }

    pub(in crate::fairygui) fn number(&self, name: &str) -> Option<f32> {
        parse_number(self.get(name)?)
    }

    /// A whole number that is not negative; 0 if it is missing.
    pub(in crate::fairygui) fn count(&self, name: &str) -> usize {
        self.number(name).unwrap_or_default() as usize
    }

    /// The first `N` numbers of a list. Those that are missing are 0.
    pub(in crate::fairygui) fn numbers<const N: usize>(&self, name: &str) -> Option<[f32; N]> {
        let mut parts = self.get(name)?.split(',');
        Some(std::array::from_fn(|_| parts.next().and_then(parse_number).unwrap_or_default()))
    }

    pub(in crate::fairygui) fn color(&self, name: &str) -> Option<[u8; 4]> {
        parse_color(self.get(name)?)
    }

    pub(in crate::fairygui) fn child(&self, name: &str) -> Option<&Self> {
        self.children(name).next()
    }

    pub(in crate::fairygui) fn children<'n>(&'n self, name: &str) -> impl Iterator<Item = &'n Self> {
        self.children.iter().filter(move |child| child.name == name).inspect(|child| child.is_read.set(true))
    }

    pub(in crate::fairygui) fn all_children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().inspect(|child| child.is_read.set(true))
    }

    pub(in crate::fairygui) fn into_children(self) -> Vec<Self> {
        self.children
    }

    /// Marks attributes that have no effect in the source either.
    pub(in crate::fairygui) fn ignore(&self, names: &[&str]) {
        for name in names {
            self.get(name);
        }
    }

    /// Marks all of an element that has no effect, or whose loss has been reported as a whole.
    pub(in crate::fairygui) fn ignore_all(&self) {
        for attribute in &self.attributes {
            attribute.is_read.set(true);
        }
        for child in self.all_children() {
            child.ignore_all();
        }
    }

    /// Reports the attributes and elements that nothing has read.
    pub(in crate::fairygui) fn report_unread(&self, report: &mut Report) {
        for Attribute { name, value, .. } in self.attributes.iter().filter(|attribute| !attribute.is_read.get()) {
            if !value.is_empty() && !FOR_THE_EDITOR.contains(&name.as_str()) && !name.starts_with("designImage") {
                let value: String = value.chars().take(60).collect();
                report.dropped(&self.place, format!("`{name}=\"{value}\"` of a `{}` has no counterpart", self.name));
            }
        }
        for child in &self.children {
            if child.is_read.get() {
                child.report_unread(report);
            } else if child.name != "remark" {
                report.dropped(&child.place, format!("a `{}` in a `{}` has no counterpart", child.name, self.name));
            }
        }
    }
}

/// The parts of a list with commas. A missing list has none.
pub(in crate::fairygui) fn list(text: Option<&str>) -> Vec<&str> {
    text.map(|text| text.split(',').collect()).unwrap_or_default()
}

pub(in crate::fairygui) fn parse_number(text: &str) -> Option<f32> {
    text.trim().parse::<f32>().ok().filter(|number| number.is_finite()).map(|number| number.clamp(-LARGEST, LARGEST))
}

/// Reads `#rrggbb` or `#aarrggbb` as red, green, blue and alpha.
pub(in crate::fairygui) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().strip_prefix('#')?;
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() == 8 { alpha } else { u8::MAX }])
}
