use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::slashed;
use crate::{FileError, Folder, Vfs, extension};

/// The name of the file that marks a project's root.
pub const PROJECT_FILE: &str = "maodian.toml";

/// A project's files, and where they are on disk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The project's files.
    pub vfs: Vfs,
    /// The layout's path from the root, when a lone layout file was opened.
    pub layout: Option<String>,
    /// The root on disk, unless the project is in an archive.
    pub folder: Option<PathBuf>,
    /// The zip, APK or pack on disk that holds it.
    pub archive: Option<PathBuf>,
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

    /// If `on_disk` is one of the project's files, returns its path from the root. It may match directly, through
    /// links, or in another letter case. Check this before overwriting a file.
    pub fn file_at(&self, on_disk: &Path) -> Option<String> {
        let root = fs::canonicalize(self.folder.as_ref()?).ok()?;
        let as_named = || {
            let absolute = std::path::absolute(on_disk).ok()?;
            // A folder may be spelt in another letter case, and so not exist.
            let mut folders = absolute.ancestors().skip(1);
            folders.find_map(|folder| Some(fs::canonicalize(folder).ok()?.join(absolute.strip_prefix(folder).ok()?)))
        };
        [fs::canonicalize(on_disk).ok(), as_named()].into_iter().flatten().find_map(|real| {
            let path = slashed(real.strip_prefix(&root).ok()?)?;
            // A link that leads outside the project can't be read, but is still its file.
            (self.vfs.exists(&path) || real.is_symlink()).then_some(path)
        })
    }

    /// Whether a path on disk leads to the archive that holds the project.
    pub fn is_archive_at(&self, on_disk: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        self.archive.as_deref().and_then(real).is_some_and(|archive| Some(archive) == real(on_disk))
    }

    fn in_folder(root: &Path, layout: Option<String>) -> Self {
        Self { vfs: Folder::new(root).into(), layout, folder: Some(root.into()), archive: None }
    }

    #[cfg(feature = "archive")]
    fn in_archive(path: &Path) -> Result<Self, FileError> {
        Ok(Self { archive: Some(path.into()), ..Vfs::from(crate::Archive::open(path)?).into() })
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
        Self { vfs, layout: None, folder: None, archive: None }
    }
}

/// The prefix of `typed` that leads to `root`, so that messages show paths as the user typed them.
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
