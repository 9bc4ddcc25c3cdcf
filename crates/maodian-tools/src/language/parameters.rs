//! The parameters of the client's messages, where the server reads less than the protocol's own types require.
//!
//! With those types, a message would be refused for lacking a field that is never used, such as a document's version.

use gen_lsp_types::{Color, Position, ReferenceContext, TextDocumentContentChangeEvent, TextDocumentIdentifier, Uri};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DidOpen {
    pub text_document: DocumentWithText,
}

#[derive(Deserialize)]
pub(super) struct DocumentWithText {
    pub uri: Uri,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DidChange {
    pub text_document: TextDocumentIdentifier,
    pub content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct References {
    pub text_document: TextDocumentIdentifier,
    pub position: Position,
    pub context: Option<ReferenceContext>,
}

#[derive(Deserialize)]
pub(super) struct PickedColor {
    pub color: Color,
}
