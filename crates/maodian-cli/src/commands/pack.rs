//! `maodian pack`

use std::path::PathBuf;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use maodian::files::PROJECT_FILE;
use maodian::{Diagnostic, Error, ErrorKind, Result};

use super::check::check;
use crate::report::{Report, count, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, or a zip, APK or pack
    path: PathBuf,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let mut project = maodian::find_project(&arguments.path)?;
    // A pack holds the whole project, whichever of its layouts was named.
    if project.layout.take().is_some() && !project.vfs.exists(PROJECT_FILE) {
        let message = format!("`{}` is in no project", arguments.path.display());
        let help = format!("add a `{PROJECT_FILE}` beside it, with `entry` naming the layout");
        return Err(Error::of(ErrorKind::File, message, Some(help)));
    }
    check(&project, report);
    if report.errors > 0 {
        return Err(Error::new(format!("nothing was packed, because of {}", count(report.errors, "error"))));
    }

    let bar = ProgressBar::no_length();
    if let Ok(style) = ProgressStyle::with_template("{bar:32} {pos}/{len} {wide_msg}") {
        bar.set_style(style);
    }
    let packed = maodian_sprites::pack_project(&project.vfs, &arguments.output, |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(progress.path.to_owned());
    });
    bar.finish_and_clear();
    let packed = packed.map_err(|error| Error::of(ErrorKind::File, error.to_string(), error.help()))?;
    for warning in packed.warnings {
        report.all(&Diagnostic::warning(warning).into());
    }
    let (files, images, pages) =
        (count(packed.files, "file"), count(packed.images, "image"), count(packed.pages, "page"));
    say(format_args!("{}: {files}, {images} on {pages}, {}", arguments.output.display(), HumanBytes(packed.bytes)))
}
