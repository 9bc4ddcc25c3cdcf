//! `maodian import`

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use maodian::{Error, ErrorKind, Result};
use maodian_import::{Loss, Options, REPORT_FILE};

use crate::commands::new::write_editor_files;
use crate::report::{count, print_line};

/// The report's file has all the notes.
const NOTES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FairyGUI project's folder or .fairy file, or a .psd or .psb file
    source: PathBuf,
    /// The project's folder, which is made if it is missing
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Start no transition by itself
    #[arg(long)]
    no_autoplay: bool,
    /// Replace files that are already in the folder, and lose any edits to them
    #[arg(long)]
    overwrite: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let bar = ProgressBar::no_length();
    if let Ok(style) = ProgressStyle::with_template("{bar:32} {pos}/{len} {wide_msg}") {
        bar.set_style(style);
    }
    let options = Options { autoplay: !arguments.no_autoplay, overwrite: arguments.overwrite };
    let result = maodian_import::import(&arguments.source, &arguments.output, &options, &mut |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(progress.name.replace(char::is_control, " "));
    });
    bar.finish_and_clear();
    let summary = result.map_err(|error| {
        let help = if error.would_overwrite() {
            Some("import into another folder, or add `--overwrite`")
        } else {
            error.help()
        };
        Error::of(ErrorKind::File, error.to_string(), help.map(Into::into))
    })?;
    write_editor_files(&arguments.output, false)?;

    let report = &summary.report;
    let dropped = report.of(Loss::Dropped).map(|note| ("dropped", note));
    let approximated = report.of(Loss::Approximated).map(|note| ("approximated", note));
    for (loss, note) in dropped.chain(approximated).take(NOTES_SHOWN) {
        print_line(format_args!("{loss}: {note}"))?;
    }
    if report.notes().len() > NOTES_SHOWN {
        print_line(format_args!("and {} more", report.notes().len() - NOTES_SHOWN))?;
    }
    print_line(format_args!(
        "{}: {}; {} dropped and {} approximated, as listed in {}",
        arguments.output.display(),
        count(summary.files, "file"),
        report.of(Loss::Dropped).count(),
        report.of(Loss::Approximated).count(),
        arguments.output.join(REPORT_FILE).display(),
    ))
}
