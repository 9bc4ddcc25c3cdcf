//! Go to definition, and references.

use maodian_core::Place;
use maodian_index::{Symbol, SymbolKind};
use serde_json::{Value as Json, json};

use super::Request;
use super::file::{Span, range_of};

impl Request<'_> {
    /// What the caret is on, if that is defined in the project.
    pub(super) fn symbol(&self) -> Option<(Symbol, Span)> {
        let (symbol, span) = self.index.symbol_at(self.file.path(), self.offset)?;
        Some((symbol, span.range()))
    }

    fn locations(&self, places: &[Place]) -> Json {
        let location = |place: &Place| {
            let uri = self.workspace.uri(&self.project.root.join(place.source.path()));
            json!({ "uri": uri, "range": range_of(&place.source, &place.span.range()) })
        };
        places.iter().map(location).collect()
    }

    /// A message has one in each language, and an image one for each variant.
    pub(super) fn definition(&self) -> Option<Json> {
        Some(self.locations(&self.index.definitions(&self.symbol()?.0)))
    }

    pub(super) fn references(&self) -> Option<Json> {
        let (symbol, _) = self.symbol()?;
        let mut places = Vec::new();
        if self.parameters["context"]["includeDeclaration"] != false && symbol.kind() != SymbolKind::File {
            places = self.index.definitions(&symbol);
        }
        places.extend(self.index.uses(&symbol));
        Some(self.locations(&places))
    }
}
