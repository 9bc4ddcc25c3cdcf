//! Reads Maodian's layouts and project files, and reports their faults.
//!
//! Bytes become a [`Source`]; [`parse_xml`] and [`parse_json`] turn that into the same tree of [`Element`]s, whose
//! [`Span`]s let later passes point a [`Diagnostic`] at the text. This crate knows no widget and opens no file.
//!
//! ```
//! use maodian_markup::{Source, parse_xml};
//!
//! let source = Source::decode("main.xml", br#"<Layout><Label text="Hi"/></Layout>"#)?;
//! let layout = parse_xml(&source, 256)?;
//! assert_eq!(layout.children[0].name, "Label");
//! # Ok::<(), maodian_markup::Diagnostics>(())
//! ```

mod decode;
mod diagnostic;
mod diagnostics;
mod element;
mod json;
mod lookalikes;
#[cfg(any(test, not(feature = "encodings")))]
mod no_encodings;
mod project;
mod render;
mod source;
mod xml;

pub use diagnostic::Diagnostic;
pub use diagnostics::Diagnostics;
pub use element::{Attribute, AttributeValue, Content, Element};
pub use json::{Json, JsonField, JsonValue, parse_json};
pub use project::{Fit, MemberDescription, PackSettings, ProjectFile, PropertyDescription, WidgetDescription};
pub use source::{Place, Source, Span};
pub use xml::parse_xml;
