//! Checks the files that go in, and then the pack that was written.

use std::collections::HashSet;
use std::path::Path;

use maodian_core::Ui;
use maodian_index::{Checker, Index};
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_vfs::{Archive, Vfs};

use crate::contents::Contents;
use crate::file_fault;

/// The faults of the chosen files. One that comes from leaving a file out is always an error.
pub(crate) fn check_contents(project: &Vfs, contents: &Contents, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
    let faults = Checker::new().check(&contents.index, new_ui);
    if faults.is_empty() || contents.left_out.is_empty() {
        return faults;
    }
    let in_project = check(project.clone(), new_ui);
    // A list that is cut short can't show that the project lacks a fault.
    if in_project.len() > Diagnostics::LIMIT {
        return faults;
    }
    let in_project: HashSet<_> = in_project.iter().map(identity).collect();
    let explain = |fault: Diagnostic| match in_project.contains(&identity(&fault)) {
        true => fault,
        false => Diagnostic::error(format!("in the pack, {}", fault.message()))
            .maybe_at(fault.place().cloned())
            .help("what this needs is left out; see `include` and `exclude` under [pack] in maodian.toml"),
    };
    faults.into_iter().map(explain).collect()
}

/// A fault's place rather than its words, which may list files or languages.
fn identity(fault: &Diagnostic) -> String {
    fault.place().map_or_else(|| fault.message().to_owned(), ToString::to_string)
}

/// Opens a pack as a game would. Every file must read back, and it must have no more faults than its files had.
pub(crate) fn check_pack(
    path: &Path,
    contents: &Contents,
    known_faults: usize,
    new_ui: &dyn Fn() -> Ui,
) -> Result<(), Diagnostics> {
    let pack = Vfs::from(Archive::open(path).map_err(file_fault)?);
    for file in &contents.files {
        pack.read(&file.path).map_err(file_fault)?;
    }
    let faults = check(pack, new_ui);
    if !faults.has_errors() && faults.len() <= known_faults {
        return Ok(());
    }
    let summary = Diagnostic::error("the pack that was written has faults that the project doesn't have");
    Err(faults.into_iter().chain([summary]).collect())
}

fn check(files: Vfs, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
    Checker::new().check(&Index::new(files, new_ui), new_ui)
}
