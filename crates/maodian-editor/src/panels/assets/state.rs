//! What the asset browser shows and has selected.

use maodian::files::split_region;
use maodian_index::{Symbol, SymbolKind};

use crate::context::Context;
use crate::edits::assets::folder_of;
use crate::model::fault::Result;

/// Where the keys of the assets' commands work.
pub(super) const PANEL: &[&str] = &["assets"];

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

/// The folder that is shown, or that holds the atlas that is shown.
pub(super) fn current_folder(context: &Context) -> String {
    let place = context.peek::<Browser>().map_or("", |browser| &browser.place);
    if context.files().exists(place) { folder_of(place) } else { place }.to_owned()
}

pub(super) fn kind_of(path: &str) -> SymbolKind {
    if split_region(path).1.is_some() { SymbolKind::Region } else { SymbolKind::File }
}

/// The index's name for a file, a folder or a region.
pub(super) fn symbol_of(context: &mut Context, path: &str) -> Result<Symbol> {
    context.symbol_named(kind_of(path), path)
}

/// The asset that was selected last.
pub(super) fn asset(context: &Context) -> Option<String> {
    context.peek::<Browser>()?.selection.last().cloned()
}
