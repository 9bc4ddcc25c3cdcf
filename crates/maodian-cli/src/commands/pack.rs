//! `maodian pack`

use std::path::PathBuf;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use maodian::files::PROJECT_FILE;
use maodian::{Error, ErrorKind, Result};
use maodian_pack::{Options, Reason};

use crate::report::{Report, count, print_line};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, or a zip, APK or pack
    path: PathBuf,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out unused art, and subset fonts to the project's text and its `[pack] characters`
    #[arg(long)]
    trim: bool,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let mut project = maodian::find_project(&arguments.path)?;
    // A pack holds the whole project, whichever of its layouts was named.
    if project.layout.take().is_some() && !project.vfs.exists(PROJECT_FILE) {
        let message = format!("`{}` is in no project", arguments.path.display());
        let help = format!("add a `{PROJECT_FILE}` beside it, with `entry` naming the layout");
        return Err(Error::of(ErrorKind::File, message, Some(help)));
    }

    let bar = ProgressBar::no_length();
    if let Ok(style) = ProgressStyle::with_template("{bar:32} {pos}/{len} {wide_msg}") {
        bar.set_style(style);
    }
    let mut options = Options::default();
    options.trim = arguments.trim;
    let packed = maodian_pack::pack(&project, &arguments.output, &options, &maodian::new_ui, |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(progress.path.to_owned());
    });
    bar.finish_and_clear();
    let packed = packed.map_err(|faults| {
        report.all(&faults);
        Error::new(format!("nothing was packed, because of {}", count(report.errors, "error")))
    })?;
    report.all(&packed.warnings);

    for file in &packed.left_out {
        print_line(format_args!("left out {} ({})", file.path, file.reason))?;
    }
    if packed.left_out.iter().any(|file| matches!(file.reason, Reason::UnknownKind | Reason::Unused)) {
        print_line(format_args!("If the game needs any of these, list it under `[pack] include` in {PROJECT_FILE}."))?;
    }
    for font in &packed.subset_fonts {
        let [before, after] = [font.bytes_before, font.bytes_after].map(|bytes| HumanBytes(bytes as u64));
        print_line(format_args!("subset {} from {before} to {after}", font.path))?;
    }
    let files = count(packed.files, "file");
    let images = count(packed.images, "image");
    let pages = count(packed.pages, "page");
    print_line(format_args!(
        "{}: {files}, {images} on {pages}, {}",
        arguments.output.display(),
        HumanBytes(packed.bytes)
    ))
}
