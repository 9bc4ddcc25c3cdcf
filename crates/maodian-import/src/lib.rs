//! Turns interfaces that were made with other tools into Maodian projects.
//!
//! A converter reads a [`Source`] and gives an [`Imported`]: the project's files, and a [`Report`] of what could not be
//! kept exactly. [`import`] picks the converter and writes the result into a folder.
//!
//! ```no_run
//! use maodian_import::{Options, import};
//!
//! let summary = import("UIProject".as_ref(), "ui".as_ref(), &Options::default(), &mut |_| {})?;
//! println!("{} files, {} notes", summary.files, summary.report.notes().len());
//! # Ok::<(), maodian_import::Error>(())
//! ```

mod element;
mod error;
mod fairygui;
mod imported;
mod photoshop;
mod report;
mod source;
pub mod spelling;
mod write;

use std::path::Path;

use maodian_vfs::{Vfs, extension};

pub use element::Element;
pub use error::{Error, Result};
pub use imported::Imported;
pub use report::{Loss, Note, REPORT_FILE, Report};
pub use source::Source;

/// How to import.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether transitions that play by themselves in the source do so in the project. The default is `true`.
    pub autoplay: bool,
    /// Whether files that are already in the folder may be replaced. The default is `false`.
    pub overwrite: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { autoplay: true, overwrite: false }
    }
}

/// How far a stage of an import has come. Each stage, such as reading or writing, counts from 0.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The steps that are finished.
    pub done: usize,
    /// All the steps of this stage.
    pub total: usize,
    /// The file or layer that is being worked on.
    pub name: &'a str,
}

/// What an import did.
#[derive(Clone, Debug)]
pub struct Summary {
    /// How many files the import consists of.
    pub files: usize,
    /// What could not be kept exactly. The project holds it too, as [`REPORT_FILE`].
    pub report: Report,
}

/// Imports a FairyGUI project's folder or `.fairy` file, or a `.psd` or `.psb` file, into `folder`, which is made if
/// it is missing. An earlier import of a Photoshop file is updated, and keeps its edits.
///
/// # Errors
/// When the source is of no known kind or can't be read at all, when a file in `folder` would be lost, or when writing
/// fails. Only in the last case has anything been written.
pub fn import(
    source: &Path,
    folder: &Path,
    options: &Options,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Summary> {
    let (mut imported, source) = if is_photoshop_file(source) {
        (photoshop::convert_file(source, folder, options, progress)?, Source::in_memory(Vfs::new()))
    } else {
        let source = Source::open(source)?;
        (fairygui::convert(&source, options, progress)?, source)
    };
    imported.add(REPORT_FILE, imported.report.to_markdown());
    write::write(&imported, &source, folder, options, progress)?;
    Ok(Summary { files: imported.paths().count(), report: imported.report })
}

/// Converts a FairyGUI project, and writes nothing.
///
/// # Errors
/// When the source holds no package.
pub fn convert_fairygui(source: &Source, options: &Options) -> Result<Imported> {
    fairygui::convert(source, options, &mut |_| {})
}

/// Converts the bytes of a Photoshop file, and writes nothing. The report calls the file `name`.
///
/// # Errors
/// When it is no Photoshop file, is damaged as a whole, or is past a limit.
pub fn convert_photoshop(bytes: &[u8], name: &str) -> Result<Imported> {
    photoshop::convert(bytes, name)
}

/// Whether there is a `.psd` or `.psb` file at a path.
pub fn is_photoshop_file(path: &Path) -> bool {
    matches!(extension(&path.to_string_lossy()).as_str(), "psd" | "psb") && path.is_file()
}
