//! Go to definition, and references.

use gen_lsp_types::Location;
use maodian_core::Place;
use maodian_index::{Symbol, SymbolKind};

use super::Request;
use super::file::{Span, range_of};

impl Request<'_> {
    /// The symbol at the caret, if the project defines it.
    pub(super) fn symbol(&self) -> Option<(Symbol, Span)> {
        let (symbol, span) = self.index.symbol_at(self.file.path(), self.offset)?;
        Some((symbol, span.range()))
    }

    fn locations(&self, places: &[Place]) -> Vec<Location> {
        let location = |place: &Place| {
            let uri = self.workspace.uri(&self.project.root.join(place.source.path()));
            Location { uri: uri.into(), range: range_of(&place.source, &place.span.range()) }
        };
        places.iter().map(location).collect()
    }

    /// A message has a definition in each language, and an image has one for each variant.
    pub(super) fn definition(&self) -> Option<Vec<Location>> {
        Some(self.locations(&self.index.definitions(&self.symbol()?.0)))
    }

    pub(super) fn references(&self, with_definitions: bool) -> Option<Vec<Location>> {
        let (symbol, _) = self.symbol()?;
        let mut places = Vec::new();
        if with_definitions && symbol.kind() != SymbolKind::File {
            places = self.index.definitions(&symbol);
        }
        places.extend(self.index.uses(&symbol));
        Some(self.locations(&places))
    }
}
