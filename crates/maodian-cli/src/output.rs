//! Writes the pictures and reports that commands make, but never over a file that the command was given.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use maodian::files::{Entry, File, FileError, Mount, Project, Vfs, extension};
use maodian::soft::Canvas;
use maodian::{Error, ErrorKind, Result};
use maodian_sprites::{ImageLimits, decode_image, encode_png};

use crate::report::file_error;

type Paths = Arc<Mutex<HashSet<String>>>;

/// The files that a command must not write over.
#[derive(Clone)]
pub(crate) struct Inputs {
    project: Option<Project>,
    /// The files that the command line names, such as fonts and scripts.
    others: Vec<PathBuf>,
    /// The project's files that have been read.
    read: Paths,
}

impl Inputs {
    pub(crate) fn new<'a>(project: Option<Project>, others: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self { project, others: others.into_iter().cloned().collect(), read: Paths::default() }
    }

    /// Wraps `files` so that each one is protected as soon as it is read.
    pub(crate) fn watch(&self, files: Vfs) -> Vfs {
        Recorder { files, read: self.read.clone() }.into()
    }

    /// Saves a picture as a PNG. Inside the project, it replaces only an earlier output that the UI has not loaded.
    pub(crate) fn save_picture(&self, canvas: &Canvas, path: &Path) -> Result {
        self.save(&encode_png(canvas.width, canvas.height, &canvas.pixels), path, is_earlier_picture)
    }

    /// Saves a report, and makes its folder. Inside the project, it replaces only a file that also begins with `start`.
    pub(crate) fn save_report(&self, text: &str, start: &str, path: &Path) -> Result {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| file_error("write", path, error))?;
        }
        self.save(text.as_bytes(), path, |path| fs::read(path).is_ok_and(|old| old.starts_with(start.as_bytes())))
    }

    /// Saves a file. Inside the project, it replaces only one that `is_earlier_output` accepts.
    pub(crate) fn save(&self, bytes: &[u8], path: &Path, is_earlier_output: impl Fn(&Path) -> bool) -> Result {
        if let Some(what) = self.describe(path, is_earlier_output) {
            let message = format!("can't write `{}`: it is {what}", path.display());
            return Err(Error::of(ErrorKind::File, message, Some("choose another name, or delete it first".into())));
        }
        // An old file is deleted and not written into, as it may be a hard link to one of the project's.
        let old = fs::canonicalize(path).ok().filter(|real| real.is_file() && fs::remove_file(real).is_ok());
        fs::write(old.as_deref().unwrap_or(path), bytes).map_err(|error| file_error("write", path, error))
    }

    /// Describes the file at `path` for an error message, if it must not be overwritten.
    fn describe(&self, path: &Path, is_earlier_output: impl Fn(&Path) -> bool) -> Option<String> {
        let real = fs::canonicalize(path).ok();
        let is_named = real.is_some() && self.others.iter().any(|other| fs::canonicalize(other).ok() == real);
        if is_named || self.project.as_ref().is_some_and(|project| project.is_archive_at(path)) {
            return Some("one of the command's inputs".into());
        }
        let file = self.project.as_ref()?.file_at(path)?;
        let was_read = self.read.lock().unwrap_or_else(PoisonError::into_inner).contains(&file);
        (was_read || !is_earlier_output(path)).then(|| format!("the project's file `{file}`"))
    }
}

/// Whether a file is a PNG that this program wrote, or an empty placeholder for one. No paint program encodes a
/// picture to exactly the same bytes.
fn is_earlier_picture(path: &Path) -> bool {
    let name = path.to_string_lossy();
    if extension(&name) != "png" {
        return false;
    }
    let Ok(bytes) = fs::read(path) else { return false };
    let picture = decode_image(&bytes, &name, &ImageLimits::default());
    bytes.is_empty() || picture.is_ok_and(|it| encode_png(it.width, it.height, &it.pixels) == bytes)
}

/// Notes which files are read.
struct Recorder {
    files: Vfs,
    read: Paths,
}

impl Mount for Recorder {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let file = self.files.read_at_most(path, limit)?;
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(file.path.clone());
        Ok(file)
    }

    fn exists(&self, path: &str) -> bool {
        self.files.exists(path)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let files = self.files.list(folder).into_iter().map(Entry::File);
        Ok(files.chain(self.files.folders(folder).into_iter().map(Entry::Folder)).collect())
    }

    fn display_path(&self, path: &str) -> String {
        self.files.display_path(path)
    }
}
