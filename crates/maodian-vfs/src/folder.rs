use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::changes::Changes;
use crate::index::Index;
use crate::path::{fold, join};
use crate::{Entry, File, FileError, Mount};

/// The coarsest timestamp resolution of any file system. A folder that changed more recently than this could change
/// again and keep its timestamp, so its listing is not cached.
const CLOCK_STEP: Duration = Duration::from_secs(2);

type Names = Arc<Index<()>>;

/// A folder on disk. Every read sees the current contents of the disk.
pub struct Folder {
    root: PathBuf,
    follows_links_outside: bool,
    /// The names in each folder searched so far, so that looking for many missing files doesn't list it each time.
    listings: Mutex<HashMap<PathBuf, (SystemTime, Names)>>,
    changes: Changes,
}

impl Folder {
    /// The files under `root`. Messages show it as it is given here.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            follows_links_outside: false,
            listings: Mutex::default(),
            changes: Changes::default(),
        }
    }

    /// Lets symbolic links lead outside the folder, which is otherwise an error.
    #[must_use]
    pub fn following_links_outside(self) -> Self {
        Self { follows_links_outside: true, ..self }
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        let mut full = if self.root.as_os_str().is_empty() { PathBuf::from(".") } else { self.root.clone() };
        full.extend(path.split('/').filter(|name| !name.is_empty()));
        full
    }

    /// The path as stored, if there is anything at `path` in some letter case.
    fn find(&self, path: &str) -> Option<String> {
        // Windows would read a name with a colon as a drive or a stream.
        if cfg!(windows) && path.contains(':') {
            return None;
        }
        self.changes.note(self.on_disk(path));
        if self.on_disk(path).exists() {
            return Some(path.into());
        }
        let mut stored = String::new();
        for name in path.split('/') {
            let names = self.names_in(self.on_disk(&stored)).ok()?;
            stored = join(&stored, names.find(name)?.0);
        }
        self.changes.note(self.on_disk(&stored));
        Some(stored)
    }

    fn names_in(&self, folder: PathBuf) -> io::Result<Names> {
        let changed = fs::metadata(&folder)?.modified().ok();
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, names)) = listings.get(&folder).filter(|(listed, _)| Some(*listed) == changed) {
            return Ok(names.clone());
        }
        let mut names = Index::default();
        for entry in fs::read_dir(&folder)? {
            if let Ok(name) = entry?.file_name().into_string() {
                names.insert(name, ());
            }
        }
        let names = Arc::new(names);
        if let Some(changed) = changed.filter(|changed| changed.elapsed().is_ok_and(|age| age > CLOCK_STEP)) {
            listings.insert(folder, (changed, names.clone()));
        }
        Ok(names)
    }

    /// Follows links, and returns the real path on disk and the path from the root in its stored letter case.
    fn locate(&self, path: &str) -> Result<(PathBuf, String), FileError> {
        let found = self.find(path).ok_or_else(|| FileError::not_found(path))?;
        let real = |path| fs::canonicalize(self.on_disk(path)).map_err(|error| FileError::from_io(&found, &error));
        let root = real("")?;
        let target = real(&found)?;
        match target.strip_prefix(&root) {
            // A case-insensitive file system accepts any letter case, so only the real path shows the stored one.
            Ok(inside) => {
                let stored = slashed(inside).filter(|stored| fold(stored) == fold(&found));
                Ok((target, stored.unwrap_or(found)))
            }
            Err(_) if self.follows_links_outside => Ok((target, found)),
            Err(_) => Err(FileError::new(format!("`{path}` goes through a link that leads outside the project"))
                .with_help("copy what it links to into the project")),
        }
    }
}

/// Joins a relative path's components with `/`. Returns `None` if the path is not valid Unicode.
pub(crate) fn slashed(path: &Path) -> Option<String> {
    Some(path.iter().map(|name| name.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
}

impl Mount for Folder {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let (target, stored) = self.locate(path)?;
        let failed = |error: io::Error| FileError::from_io(path, &error);
        // Check the file type before opening, because opening a pipe would block for ever.
        let metadata = fs::metadata(&target).map_err(failed)?;
        if !metadata.is_file() {
            let error = FileError::not_found(path);
            return Err(if metadata.is_dir() { error.with_help(format!("`{path}` is a folder")) } else { error });
        }
        if metadata.len() > limit {
            return Err(FileError::too_large(path, limit));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize).map_err(|error| FileError::unreadable(path, error))?;
        fs::File::open(&target)
            .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes))
            .map_err(failed)?;
        Ok(File::new(stored, bytes))
    }

    fn exists(&self, path: &str) -> bool {
        self.locate(path).is_ok_and(|(target, _)| target.is_file())
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let (target, stored) = match self.locate(folder) {
            Ok((target, stored)) if target.is_dir() => (target, stored),
            Err(error) if !error.is_not_found() => return Err(error),
            _ => return Ok(Vec::new()),
        };
        let failed = |error| FileError::unreadable(&self.display_path(folder), error);
        let mut entries = Vec::new();
        for entry in fs::read_dir(target).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let kind = entry.file_type().and_then(|kind| {
                if kind.is_symlink() { fs::metadata(entry.path()).map(|target| target.file_type()) } else { Ok(kind) }
            });
            // Skip names that aren't Unicode and broken links, because no layout can read them.
            match (entry.file_name().to_str(), kind) {
                (Some(name), Ok(kind)) if kind.is_dir() => entries.push(Entry::Folder(join(&stored, name))),
                (Some(name), Ok(kind)) if kind.is_file() => entries.push(Entry::File(join(&stored, name))),
                _ => {}
            }
        }
        Ok(entries)
    }

    fn revision(&self) -> u64 {
        self.changes.revision()
    }

    fn display_path(&self, path: &str) -> String {
        let full = self.on_disk(&self.find(path).unwrap_or_else(|| path.into()));
        full.strip_prefix(".").unwrap_or(&full).display().to_string()
    }
}
