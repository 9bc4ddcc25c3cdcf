//! `maodian check`

use std::path::PathBuf;

use maodian::files::Project;
use maodian::{Diagnostics, Result};

use crate::report::{Report, count, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A layout, a project's folder, or a zip, APK or pack
    path: PathBuf,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    check(&maodian::find_project(&arguments.path)?, report);
    let path = arguments.path.display();
    match (report.errors, report.warnings) {
        (0, 0) => say(format_args!("{path}: no faults")),
        (errors, warnings) => say(format_args!("{path}: {}, {}", count(errors, "error"), count(warnings, "warning"))),
    }
}

/// Reports the faults of a lone layout with all that it uses, or of a whole project.
pub(crate) fn check(project: &Project, report: &mut Report) {
    let mut ui = maodian::new_ui();
    // The checks find some of these faults again, and one list holds each only once.
    let mut faults = ui.load_project(project.vfs.clone()).err().map(Diagnostics::from).unwrap_or_default();
    faults.extend(ui.take_diagnostics());
    faults.extend(match &project.layout {
        Some(layout) => ui.check(layout),
        None => ui.check_project(),
    });
    report.all(&faults);
}
