//! An attribute that the user can edit.

use std::borrow::Cow;

use maodian::{Color, Kind, PropertyInfo};

use super::attributes::is_image;

/// An attribute that can be edited.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) default: Cow<'static, str>,
    pub(crate) doc: Cow<'static, str>,
    /// Whether it holds a binding or a message, which only text can show.
    pub(crate) is_bound: bool,
}

impl Field {
    pub(crate) fn of(info: &PropertyInfo) -> Self {
        Self {
            name: info.name.to_string(),
            kind: info.kind,
            default: info.default.clone(),
            doc: info.doc.clone(),
            is_bound: false,
        }
    }

    pub(crate) fn named(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), kind, default: "".into(), doc: "".into(), is_bound: false }
    }

    /// A parameter or a palette's entry, whose kind is guessed from a value.
    pub(crate) fn like(name: &str, value: &str) -> Self {
        let kind = match value {
            "true" | "false" => Kind::Bool,
            _ if value.parse::<f64>().is_ok() => Kind::Number,
            _ if value.starts_with('#') && Color::parse(value).is_some() => Kind::Color,
            _ if is_image(value) => Kind::Image,
            _ => Kind::Text,
        };
        Self::named(&name.replace('_', "-"), kind)
    }
}
