//! `maodian rename`

use std::path::PathBuf;

use maodian::{Diagnostics, Error, Result};
use maodian_index::{Index, SymbolKind};

use super::uses::Kind;
use crate::report::{Report, count, print_line};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, or a layout in it
    path: PathBuf,
    /// What is renamed
    kind: Kind,
    /// Its name; a path starts at the project's root
    old: String,
    /// Its new name, or a file's new path or folder
    new: String,
    /// Print what would change and what can't be followed, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let project = maodian::find_project(&arguments.path)?;
    let Some(root) = &project.folder else {
        return Err(Error::new(format!(
            "`{}` is an archive: rename in the project's folder",
            arguments.path.display()
        )));
    };
    let mut index = Index::new(project.vfs.clone(), &maodian::new_ui);
    let kind = SymbolKind::from(arguments.kind);
    let symbol = index.symbol(kind, &arguments.old).map_err(Diagnostics::from)?;
    // The new name may be spelt in full, as the old one is: `main.xml:ok main.xml:accept`.
    let owner = arguments.old.strip_suffix(symbol.name()).filter(|_| kind != SymbolKind::File).unwrap_or_default();
    let new = arguments.new.strip_prefix(owner).unwrap_or(&arguments.new);
    let change = index.rename(&symbol, new).map_err(Diagnostics::from)?;

    let preview = change.preview();
    let unfollowed = change.unfollowed.iter().cloned().collect();
    let edited = count(change.edits.len(), "file");
    let moved = change.moves.len();
    if !arguments.dry_run {
        change.apply(&mut index, root).map_err(Diagnostics::from)?;
    }
    for line in preview {
        print_line(line)?;
    }
    report.all(&unfollowed);
    let verb = if arguments.dry_run { "would be " } else { "" };
    match report.warnings {
        0 => print_line(format_args!("{edited} {verb}edited and {moved} moved")),
        warnings => {
            print_line(format_args!("{edited} {verb}edited and {moved} moved; {} to look at", count(warnings, "place")))
        }
    }
}
