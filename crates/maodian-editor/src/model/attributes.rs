//! Helpers for the text of attribute values.

pub(crate) mod binding;

use std::collections::BTreeMap;

use maodian::files::{extension, split_region};
use maodian_document::NodeId;

pub(crate) const IMAGES: [&str; 10] = ["png", "apng", "gif", "jpg", "jpeg", "webp", "tga", "dds", "ktx2", "svg"];

/// By element: the attributes in the order that they were first changed. `None` removes one.
pub(crate) type Draft = BTreeMap<NodeId, Vec<(String, Option<String>)>>;

/// Whether a layout's text is a binding or a message, rather than the value itself.
pub(crate) fn is_bound(written: &str) -> bool {
    written.replace("{{", "").contains('{') || written.starts_with('@') && !written.starts_with("@@")
}

pub(crate) fn is_image(path: &str) -> bool {
    let (file, region) = split_region(path);
    region.is_some() || IMAGES.contains(&extension(file).as_str())
}

/// A number as the editor writes it: with at most two decimals.
pub(crate) fn number(value: f32) -> String {
    ((f64::from(value) * 100.0).round() / 100.0 + 0.0).to_string()
}
