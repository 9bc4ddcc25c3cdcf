//! What the asset browser shows and has selected.

use maodian::files::split_region;
use maodian_index::{Symbol, SymbolKind};

use crate::context::Context;
use crate::model::fault::Result;

#[derive(Default)]
pub(super) struct Browser {
    /// A folder, or an atlas whose regions are listed.
    pub(super) place: String,
    /// Each tile's path, and whether it can be looked into.
    pub(super) tiles: Vec<(String, bool)>,
    /// The selected paths, in the order that they were picked.
    pub(super) selection: Vec<String>,
    pub(super) only_unused: bool,
}

pub(super) fn name_of(path: &str) -> &str {
    split_region(path).1.unwrap_or(path.rsplit('/').next().unwrap_or(path))
}

pub(super) fn kind_of(path: &str) -> SymbolKind {
    if split_region(path).1.is_some() { SymbolKind::Region } else { SymbolKind::File }
}

/// The index's name for a file, a folder or a region.
pub(super) fn symbol_of(context: &mut Context, path: &str) -> Result<Symbol> {
    context.index().refresh();
    Ok(context.index().symbol(kind_of(path), path)?)
}

/// The asset that was selected last.
pub(super) fn asset(context: &Context) -> Option<String> {
    context.peek::<Browser>()?.selection.last().cloned()
}
