use std::fs;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::error::byte_count;
use crate::index::Index;
use crate::path::{fold, is_clutter, normalize, split_name};
use crate::zip_names::entry_names;
use crate::{Entry, File, FileError, Mount, PROJECT_FILE, pack};

/// How to open an [`Archive`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArchiveOptions {
    /// The most that one entry may unpack to: 512 MiB unless changed.
    pub max_entry_bytes: u64,
    /// The folder in the archive to use as the root. The default is the folder of the topmost `maodian.toml`. Without
    /// that file, it is `assets/` in an APK and the top level in any other archive.
    pub root: Option<String>,
}

impl Default for ArchiveOptions {
    fn default() -> Self {
        Self { max_entry_bytes: 512 << 20, root: None }
    }
}

trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

type Zip = ZipArchive<Box<dyn Stream>>;

/// A zip, an APK or a pack. Only its directory is read at first; an entry is unpacked and checked when it is read.
pub struct Archive {
    /// The archive's name in messages.
    name: String,
    /// The root's path inside, with a `/` after it unless it is empty.
    root: String,
    zip: Mutex<Zip>,
    entries: Index<usize>,
    is_pack: bool,
    has_legacy_names: bool,
    max_entry_bytes: u64,
}

impl Archive {
    /// Opens an archive on disk.
    ///
    /// # Errors
    /// When it is missing, truncated, corrupt, no archive at all, or a pack of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path, &ArchiveOptions::default())
    }

    /// As [`Self::open`], with options.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn open_with(path: impl AsRef<Path>, options: &ArchiveOptions) -> Result<Self, FileError> {
        let name = path.as_ref().display().to_string();
        let failed = |error| FileError::from_io(&name, &error);
        if !fs::metadata(&path).map_err(failed)?.is_file() {
            return Err(FileError::unreadable(&name, "it is not a regular file"));
        }
        Self::from_reader(&name, BufReader::new(fs::File::open(path).map_err(failed)?), options)
    }

    /// Opens an archive in memory. `name` is only shown in messages.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, FileError> {
        Self::from_reader(name, Cursor::new(bytes), &ArchiveOptions::default())
    }

    /// Opens an archive from any stream, such as one that decrypts as it reads.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn from_reader(
        name: &str,
        reader: impl Read + Seek + Send + 'static,
        options: &ArchiveOptions,
    ) -> Result<Self, FileError> {
        let zip = open_zip(name, Box::new(reader))?;
        let is_pack = pack::check(name, zip.comment(), zip.file_names_raw())?;
        let files = files_of(&zip);
        let root = match &options.root {
            Some(root) => normalize(root)?,
            None if is_pack => String::new(),
            None => find_root(name, &files)?,
        };
        let root = if root.is_empty() { root } else { root + "/" };
        let mut entries = Index::default();
        for (path, number) in &files {
            if let Some(inside) = path.strip_prefix(&root) {
                entries.insert(inside.into(), *number);
            }
        }
        let has_legacy_names = zip.file_names_raw().any(|name| str::from_utf8(name).is_err());
        let max_entry_bytes = options.max_entry_bytes;
        Ok(Self { name: name.into(), root, zip: Mutex::new(zip), entries, is_pack, has_legacy_names, max_entry_bytes })
    }

    /// Whether it is a pack, rather than any other zip.
    pub fn is_pack(&self) -> bool {
        self.is_pack
    }

    fn unpack(&self, path: &str, number: usize, limit: u64) -> Result<Vec<u8>, FileError> {
        let shown = || self.display_path(path);
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let method = zip.by_index_data(number).map_err(|error| damaged(&shown(), error))?.compression();
        if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(FileError::unreadable(&shown(), "it is compressed by an unsupported method")
                .with_help("zip the project with Deflate, or with no compression"));
        }
        let entry = zip.by_index(number).map_err(|error| entry_error(&shown(), &error))?;
        let size = entry.size();
        if size > self.max_entry_bytes {
            let limit = byte_count(self.max_entry_bytes);
            return Err(FileError::new(format!(
                "`{}` unpacks to more than the archive entry limit of {limit}",
                shown()
            )));
        }
        if size > limit {
            return Err(FileError::too_large(path, limit));
        }
        // The stated size may be wrong, so it only limits the read. Memory is allocated as the bytes arrive.
        let mut bytes = Vec::with_capacity(size.min(1 << 20) as usize);
        entry.take(size.saturating_add(1)).read_to_end(&mut bytes).map_err(|error| damaged(&shown(), error))?;
        if bytes.len() as u64 != size {
            return Err(damaged(&shown(), "its size is not the one that the archive states"));
        }
        Ok(bytes)
    }
}

fn open_zip(name: &str, mut stream: Box<dyn Stream>) -> Result<Zip, FileError> {
    let mut signature = Vec::new();
    let peeked = stream.rewind().and_then(|()| stream.by_ref().take(4).read_to_end(&mut signature));
    peeked.map_err(|error| FileError::unreadable(name, error))?;
    let starts_as_zip = b"PK\x03\x04".starts_with(&signature);
    match ZipArchive::new(stream) {
        // A truncated archive can end with the directory of another archive that is stored inside it.
        Ok(zip) if starts_as_zip && zip.offset() > 0 => Err(damaged(name, "its directory is missing")),
        Ok(zip) => Ok(zip),
        Err(error) if starts_as_zip => Err(damaged(name, error)),
        Err(_) => Err(FileError::new(format!("`{name}` is not a zip, an APK or a pack"))
            .with_help("a project is a folder or one of those; a lone layout's name ends in .xml, .lua or .json")),
    }
}

pub(crate) fn damaged(name: &str, cause: impl std::fmt::Display) -> FileError {
    FileError::new(format!("`{name}` is truncated or corrupt ({cause})")).with_help("copy or build the archive again")
}

fn entry_error(name: &str, error: &ZipError) -> FileError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            FileError::unreadable(name, "it is protected by a password").with_help("zip the project without one")
        }
        ZipError::UnsupportedArchive(_) => FileError::unreadable(name, error),
        _ => damaged(name, error),
    }
}

/// Each file's path and entry number. Folders, paths that lead outside the root and macOS metadata are left out.
fn files_of(zip: &Zip) -> Vec<(String, usize)> {
    let file = |(number, name): (usize, String)| {
        let is_file = !name.ends_with(['/', '\\']) && !name.split(['/', '\\']).any(is_clutter);
        Some((normalize(&name).ok().filter(|path| is_file && !path.is_empty())?, number))
    };
    entry_names(zip).into_iter().enumerate().filter_map(file).collect()
}

fn find_root(name: &str, files: &[(String, usize)]) -> Result<String, FileError> {
    let is_apk = files.iter().any(|(path, _)| path == "AndroidManifest.xml");
    let mut roots: Vec<_> = files
        .iter()
        .filter(|(path, _)| fold(split_name(path).1) == PROJECT_FILE && (!is_apk || path.starts_with("assets/")))
        .map(|(path, _)| (path.matches('/').count(), split_name(path).0))
        .collect();
    roots.sort_unstable();
    roots.dedup();
    match roots[..] {
        [] => Ok(if is_apk { "assets".into() } else { String::new() }),
        [(depth, first), (other_depth, second), ..] if depth == other_depth => {
            Err(FileError::new(format!("`{name}` holds more than one project: `{first}` and `{second}`"))
                .with_help("archive one project alone, or name its folder in `ArchiveOptions::root`"))
        }
        [(_, root), ..] => Ok(root.into()),
    }
}

impl Mount for Archive {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        match self.entries.find(path) {
            Some((stored, number)) => Ok(File::new(stored, self.unpack(stored, *number, limit)?)),
            None if self.has_legacy_names && !path.is_ascii() => Err(FileError::not_found(path).with_help(format!(
                "`{}` has names that aren't in UTF-8: unless they are in GBK, zip it again with UTF-8 names",
                self.name
            ))),
            None => Err(FileError::not_found(path)),
        }
    }

    fn exists(&self, path: &str) -> bool {
        self.entries.find(path).is_some()
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        Ok(self.entries.list(folder))
    }

    fn display_path(&self, path: &str) -> String {
        format!("{}/{}{path}", self.name, self.root)
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Archive({:?})", self.name)
    }
}
