//! Detects changes on disk to the paths that were requested from a folder.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Limits the watched paths, because a script can request any number of missing files.
const MAX_PATHS: usize = 50_000;

#[derive(Default)]
pub(crate) struct Changes(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    stamps: HashMap<PathBuf, u64>,
    revision: u64,
}

/// A hash of a file's time and size, or of the names in a folder. A missing path has a hash too.
fn stamp(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    match fs::metadata(path) {
        Ok(folder) if folder.is_dir() => {
            let mut names: Vec<_> =
                fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.file_name()).collect();
            // Editors keep their swap and backup files beside the real ones.
            names.retain(|name| !matches!(name.as_encoded_bytes(), [b'.' | b'#', ..] | [.., b'~']));
            names.sort();
            names.hash(&mut hasher);
        }
        Ok(file) => (file.modified().ok(), file.len()).hash(&mut hasher),
        Err(_) => {}
    }
    hasher.finish()
}

impl Changes {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts watching `path`. Call it before reading the file, so that a change in between is not missed.
    pub(crate) fn note(&self, path: PathBuf) {
        let mut seen = self.seen();
        if seen.stamps.len() < MAX_PATHS {
            seen.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// Looks at the disk with the lock released, so that a game's reads don't wait for it.
    pub(crate) fn revision(&self) -> u64 {
        let known = self.seen().stamps.clone();
        let stamped = known.into_iter().map(|(path, before)| (stamp(&path), before, path));
        let changed: Vec<_> = stamped.filter(|(now, before, _)| now != before).collect();
        let mut seen = self.seen();
        for (now, _, path) in changed {
            if seen.stamps.insert(path, now) != Some(now) {
                seen.revision += 1;
            }
        }
        seen.revision
    }
}
