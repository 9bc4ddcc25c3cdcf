use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::slashed;
use crate::{FileError, Folder, Vfs, extension};

/// The name of the file that marks a project's root.
pub const PROJECT_FILE: &str = "maodian.toml";

/// The files behind a path on disk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The project's files.
    pub vfs: Vfs,
    /// The layout's path from the root, when a lone layout file was opened.
    pub layout: Option<String>,
    /// The root on disk, unless the project is in an archive.
    pub folder: Option<PathBuf>,
}

impl Project {
    /// Opens a project's folder or its `maodian.toml`; a zip, APK or pack; or a lone `.xml`, `.lua` or `.json` layout,
    /// whose root is the nearest folder above it with a `maodian.toml`, else its own folder.
    ///
    /// # Errors
    /// When there is nothing at the path, or it is none of those.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let shown = path.display().to_string();
        let real = fs::canonicalize(path).map_err(|error| match FileError::from_io(&shown, &error) {
            error if error.is_not_found() => missing(path, error),
            error => error,
        })?;
        if real.is_dir() {
            return Ok(Self::in_folder(path, None));
        }
        let is_project_file = real.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PROJECT_FILE));
        if !is_project_file && !matches!(extension(&shown).as_str(), "xml" | "lua" | "json") {
            return Self::in_archive(path);
        }
        let own_folder = real.parent().unwrap_or(&real);
        let is_root = |folder: &&Path| Vfs::from(Folder::new(folder)).exists(PROJECT_FILE);
        let root = own_folder.ancestors().find(is_root).unwrap_or(own_folder);
        let layout = real.strip_prefix(root).ok().and_then(slashed);
        let layout = layout.ok_or_else(|| FileError::unreadable(&shown, "its name is not valid Unicode"))?;
        Ok(Self::in_folder(as_typed(root, path), (!is_project_file).then_some(layout)))
    }

    fn in_folder(root: &Path, layout: Option<String>) -> Self {
        Self { vfs: Folder::new(root).into(), layout, folder: Some(root.into()) }
    }

    #[cfg(feature = "archive")]
    fn in_archive(path: &Path) -> Result<Self, FileError> {
        Ok(Vfs::from(crate::Archive::open(path)?).into())
    }

    #[cfg(not(feature = "archive"))]
    fn in_archive(path: &Path) -> Result<Self, FileError> {
        Err(FileError::new(format!("`{}` is neither a folder nor an .xml, .lua or .json layout", path.display()))
            .with_help("to open zips, APKs and packs, build with the `archive` feature"))
    }
}

/// A whole project that is not on disk.
impl From<Vfs> for Project {
    fn from(vfs: Vfs) -> Self {
        Self { vfs, layout: None, folder: None }
    }
}

/// The start of `typed` that leads to `root`, so that messages spell paths as the user did.
fn as_typed<'a>(root: &'a Path, typed: &'a Path) -> &'a Path {
    let mut folders = typed.ancestors().map(|folder| if folder == Path::new("") { Path::new(".") } else { folder });
    folders.find(|folder| fs::canonicalize(folder).is_ok_and(|real| real == root)).unwrap_or(root)
}

fn missing(path: &Path, error: FileError) -> FileError {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return error };
    let beside = Vfs::from(Folder::new(folder));
    let names = [beside.list(""), beside.folders("")].concat();
    match maodian_value::closest(&name.to_string_lossy(), names.iter().map(String::as_str)) {
        Some(meant) => error.with_help(format!("did you mean `{}`?", folder.join(meant).display())),
        None => error,
    }
}
