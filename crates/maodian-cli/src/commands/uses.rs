//! `maodian uses`

use std::path::PathBuf;

use maodian::{Diagnostics, Result};
use maodian_index::{Index, SymbolKind};

use crate::report::print_line;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, a layout in it, or a zip, APK or pack
    path: PathBuf,
    /// What the name stands for
    kind: Kind,
    /// The name; a path starts at the project's root
    name: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    /// A file or a folder: art/coin.png
    File,
    /// Slot, or parts.xml:Slot
    Component,
    /// A named style
    Style,
    /// A message, in all languages
    Message,
    /// A widget's id: main.xml:ok, or in a component parts.xml:Slot/label
    Id,
    /// A component's parameter: Slot.count
    Parameter,
    /// A timeline: main.xml:intro
    Timeline,
    /// A region of an atlas: sheet.xml#coin
    Region,
    /// An entry of the palette
    Palette,
}

impl From<Kind> for SymbolKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::File => Self::File,
            Kind::Component => Self::Component,
            Kind::Style => Self::Style,
            Kind::Message => Self::Message,
            Kind::Id => Self::Id,
            Kind::Parameter => Self::Parameter,
            Kind::Timeline => Self::Timeline,
            Kind::Region => Self::Region,
            Kind::Palette => Self::PaletteEntry,
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let index = Index::new(maodian::find_project(&arguments.path)?.vfs, &maodian::new_ui);
    let symbol = index.symbol(arguments.kind.into(), &arguments.name).map_err(Diagnostics::from)?;
    for place in index.uses(&symbol) {
        print_line(format_args!(
            "{}:{}:{}",
            index.files().display_path(place.source.path()),
            place.line(),
            place.column()
        ))?;
    }
    Ok(())
}
