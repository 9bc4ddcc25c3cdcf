//! `maodian check`

use std::path::PathBuf;

use maodian::Result;
use maodian::files::Project;
use maodian_index::{Checker, Index};

use crate::report::{Report, count, print_line};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A layout, a project's folder, or a zip, APK or pack
    path: PathBuf,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    check(&maodian::find_project(&arguments.path)?, report);
    let path = arguments.path.display();
    match (report.errors, report.warnings) {
        (0, 0) => print_line(format_args!("{path}: no faults")),
        (errors, warnings) => {
            print_line(format_args!("{path}: {}, {}", count(errors, "error"), count(warnings, "warning")))
        }
    }
}

/// Reports the faults of a lone layout with all that it uses, or of a whole project.
fn check(project: &Project, report: &mut Report) {
    let read = if project.layout.is_some() { Index::around_layout } else { Index::new };
    let index = read(project.vfs.clone(), &maodian::new_ui);
    report.all(&match &project.layout {
        Some(layout) => Checker::check_layout(&index, index.files(), &maodian::new_ui, layout),
        None => Checker::new().check(&index, &maodian::new_ui),
    });
}
