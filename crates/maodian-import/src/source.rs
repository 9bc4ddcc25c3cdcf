//! Reads the files of what is imported, and nothing else.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use maodian_markup::{Element, Source as Text, parse_xml};
use maodian_vfs::{Folder, Vfs, extension};

use crate::{Error, Result};

const MAX_TEXT_BYTES: u64 = 16 << 20;
const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_NESTING: usize = 256;

/// The folder that a project is imported from. No path leads out of it, by `..` or through a link.
#[derive(Clone, Debug)]
pub struct Source {
    files: Vfs,
    /// The real path of the folder, if it is on disk.
    root: Option<PathBuf>,
    project_file: Option<String>,
}

impl Source {
    /// A source whose files are already mounted.
    pub fn in_memory(files: impl Into<Vfs>) -> Self {
        let files = files.into();
        let project_file = files.list("").into_iter().find(|path| extension(path) == "fairy");
        Self { files, root: None, project_file }
    }

    /// Opens a FairyGUI project by its folder or its `.fairy` file.
    ///
    /// # Errors
    /// When the path is neither.
    pub fn open(path: &Path) -> Result<Self> {
        let unknown = || {
            Error::new(format!("`{}` is not a FairyGUI project or a Photoshop file", path.display()))
                .with_help("give a `.psd`, a `.psb`, a `.fairy` file, or the folder that holds the `.fairy` file")
        };
        let real = fs::canonicalize(path).map_err(|error| Error::about_file("read", path, error))?;
        let (root, named) = if real.is_dir() {
            (real.as_path(), None)
        } else {
            let name = real.file_name().and_then(|name| name.to_str()).filter(|name| extension(name) == "fairy");
            (real.parent().ok_or_else(unknown)?, Some(name.ok_or_else(unknown)?.to_owned()))
        };
        let Self { files, project_file, .. } = Self::in_memory(Folder::new(root));
        let project_file = named.or(project_file);
        if project_file.is_none() && !files.folders("").iter().any(|name| name.eq_ignore_ascii_case("assets")) {
            return Err(unknown());
        }
        Ok(Self { files, root: Some(root.to_owned()), project_file })
    }

    /// The files, for listing and for asking whether one exists.
    pub fn files(&self) -> &Vfs {
        &self.files
    }

    /// The name of the `.fairy` file, if there is one.
    pub fn project_file(&self) -> Option<&str> {
        self.project_file.as_deref()
    }

    /// Reads a file of up to 512 MiB, in any letter case.
    ///
    /// # Errors
    /// When it is missing, outside the source, too large or unreadable.
    pub fn read(&self, path: &str) -> Result<Arc<[u8]>> {
        Ok(self.files.read_at_most(path, MAX_FILE_BYTES)?.bytes)
    }

    /// Reads a text file of up to 16 MiB.
    ///
    /// # Errors
    /// As [`Self::read`], and when it doesn't decode.
    pub fn read_text(&self, path: &str) -> Result<Rc<Text>> {
        let file = self.files.read_at_most(path, MAX_TEXT_BYTES)?;
        Text::decode(&file.path, &file.bytes).map_err(|fault| Error::from(&fault))
    }

    /// Reads an XML file, and returns its text and its root.
    ///
    /// # Errors
    /// As [`Self::read_text`], and for the first fault in the XML.
    pub fn read_xml(&self, path: &str) -> Result<(Rc<Text>, Element)> {
        let text = self.read_text(path)?;
        let root = parse_xml(&text, MAX_NESTING).map_err(|faults| {
            faults.iter().next().map_or_else(|| Error::new(format!("`{path}` is not XML")), Error::from)
        })?;
        Ok((text, root))
    }

    /// Checks that [`Self::read`] would take a file, without reading one that is on disk.
    pub(crate) fn check(&self, path: &str) -> Result {
        let on_disk = self.root.as_ref().filter(|_| self.files.exists(path));
        let metadata = on_disk.and_then(|root| fs::metadata(root.join(path.trim_start_matches(['/', '\\']))).ok());
        if metadata.is_some_and(|metadata| metadata.len() <= MAX_FILE_BYTES) {
            return Ok(());
        }
        self.read(path).map(drop)
    }

    /// Whether writing at a real path could change the project that is being imported.
    pub(crate) fn holds(&self, real: &Path) -> bool {
        let Some(inside) = self.root.as_ref().and_then(|root| real.strip_prefix(root).ok()) else { return false };
        let first = inside.iter().next().map(|name| name.to_string_lossy().to_lowercase());
        first.is_some_and(|name| name.starts_with("assets") || name == "settings")
    }
}
