//! Packs a project for shipping, as `maodian pack` and the editor's Publish do.
//!
//! ```no_run
//! use maodian_pack::{Options, pack};
//!
//! let project = maodian::find_project("ui")?;
//! let report = pack(&project, "ui.pack".as_ref(), &Options::default(), &maodian::new_ui, |_| ())?;
//! for file in &report.left_out {
//!     println!("left out {}: {}", file.path, file.reason);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod characters;
mod contents;
mod coverage;
mod patterns;
mod subset;
mod verify;

use std::path::Path;

use maodian_core::Ui;
use maodian_markup::{Diagnostic, Diagnostics, ProjectFile, Source};
use maodian_sprites::{PackEntry, write_pack};
use maodian_vfs::{Archive, FileError, PROJECT_FILE, Project, Vfs};

pub use maodian_sprites::PackProgress;

use self::contents::Contents;
pub use self::contents::{LeftOut, Reason};

/// What the project's `[pack]` settings leave open.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Leaves out unused art and subsets fonts, whatever the project's `trim` says.
    pub trim: bool,
}

/// What [`pack`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The project's files that the pack holds.
    pub files: usize,
    /// How many of them are images on shared pages.
    pub images: usize,
    /// The shared pages.
    pub pages: usize,
    /// The pack's size.
    pub bytes: u64,
    /// The project's files that it doesn't hold, sorted.
    pub left_out: Vec<LeftOut>,
    /// The fonts that hold only the characters that are needed.
    pub subset_fonts: Vec<SubsetFont>,
    /// The faults that didn't stop it.
    pub warnings: Diagnostics,
}

/// A font that was cut down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SubsetFont {
    /// From the project's root.
    pub path: String,
    /// Its size in the project.
    pub bytes_before: usize,
    /// Its size now.
    pub bytes_after: usize,
}

/// Checks a project and writes what its UI can load as the pack `out`. `new_ui` makes a UI that knows the game's widget
/// types, and `progress` is called after each file.
///
/// # Errors
/// When the project or the written pack has an error, when a file that the UI needs is left out, or when `out` is one of
/// the project's files or can't be written. The error also holds the warnings. An older `out` is then as it was.
pub fn pack(
    project: &Project,
    out: &Path,
    options: &Options,
    new_ui: &dyn Fn() -> Ui,
    progress: impl FnMut(PackProgress<'_>),
) -> Result<Report, Diagnostics> {
    let older_pack = older_pack_in(project, out)?;
    let settings = read_settings(&project.vfs)?;
    let trims = options.trim || settings.pack.trim;
    let contents = Contents::choose(&project.vfs, &settings.pack, trims, older_pack.as_deref(), new_ui)?;

    let mut faults = verify::check_contents(&project.vfs, &contents, new_ui);
    let known_faults = faults.len();
    faults.extend(contents.warnings.iter().cloned());
    if faults.has_errors() {
        return Err(faults);
    }

    let mut files = project.vfs.clone();
    let mut subset_fonts = Vec::new();
    if trims {
        let characters = characters::needed(&contents.index, &settings.pack.characters);
        subset_fonts = subset::replace_fonts(&mut files, &contents, &characters, &mut faults);
    }
    faults.extend(coverage::missing_fonts(&files, &contents, settings.language.as_deref()));

    let write = || -> Result<_, Diagnostics> {
        let entries: Vec<_> =
            contents.files.iter().map(|file| PackEntry::new(&file.path).unchanged(file.is_included)).collect();
        let (draft, written) = write_pack(&files, &entries, out, progress)
            .map_err(|error| Diagnostic::error(error.to_string()).maybe_help(error.help()))?;
        verify::check_pack(draft.path(), &contents, known_faults, new_ui)?;
        draft.save().map_err(file_fault)?;
        Ok(written)
    };
    let written = write().map_err(|errors| faults.iter().cloned().chain(errors).collect::<Diagnostics>())?;
    faults.extend(written.warnings.into_iter().map(Diagnostic::warning));
    Ok(Report {
        files: written.files,
        images: written.images,
        pages: written.pages,
        bytes: written.bytes,
        left_out: contents.left_out,
        subset_fonts,
        warnings: faults,
    })
}

/// The path of `out` in the project, if it is there. Only an earlier pack may be replaced.
fn older_pack_in(project: &Project, out: &Path) -> Result<Option<String>, Diagnostic> {
    let refusal = |what: String| {
        Diagnostic::error(format!("can't write `{}`: it is {what}", out.display()))
            .help("give the pack another name, such as `ui.pack`")
    };
    if project.is_archive_at(out) {
        return Err(refusal("the project that is being packed".into()));
    }
    let Some(path) = project.file_at(out) else { return Ok(None) };
    match Archive::open(out).is_ok_and(|archive| archive.is_pack()) {
        true => Ok(Some(path)),
        false => Err(refusal(format!("the project's file `{path}`"))),
    }
}

fn read_settings(files: &Vfs) -> Result<ProjectFile, Diagnostics> {
    if !files.exists(PROJECT_FILE) {
        return Ok(ProjectFile::default());
    }
    let file = files.read(PROJECT_FILE).map_err(file_fault)?;
    let (settings, faults) = ProjectFile::parse(&Source::decode(&files.display_path(&file.path), &file.bytes)?);
    if faults.has_errors() { Err(faults) } else { Ok(settings) }
}

fn file_fault(error: FileError) -> Diagnostic {
    Diagnostic::error(error.to_string()).maybe_help(error.help())
}
