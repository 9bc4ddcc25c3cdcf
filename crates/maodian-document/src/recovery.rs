//! Copies of unsaved work, for after a crash.
//!
//! Several editors may have one project open. Each keeps its copies in a slot of its own, a folder that it holds a lock
//! on. The system releases the lock when the editor ends, however it ends, so a slot that can be locked has no owner.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::write_atomically;

/// A folder with a file for each unsaved document: its path, the checksum of what it was read from, and its text.
#[derive(Debug)]
struct Slot {
    folder: PathBuf,
    /// `None` where the folder can't be written or its file system has no locks.
    lock: Option<File>,
}

/// One editor's copies. The default one keeps nothing.
#[derive(Debug, Default)]
pub(crate) struct Recovery {
    slot: Option<Slot>,
}

pub(crate) struct Draft {
    pub(crate) path: String,
    pub(crate) base: u64,
    pub(crate) text: String,
}

/// A hash (FNV-1a) that, unlike the standard one, is the same in every build, and so can go in a file or its name.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

/// The files and folders in a folder; none if it can't be read.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Slot {
    /// Takes a slot, unless a running editor has it.
    fn claim(folder: PathBuf) -> Option<Self> {
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let Ok(file) = file else { return Some(Self { folder, lock: None }) };
        match file.try_lock() {
            Ok(()) => Some(Self { folder, lock: Some(file) }),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => Some(Self { folder, lock: None }),
        }
    }

    /// Moves another slot's copies here. A second copy of one document stays where it is, for the next start.
    fn adopt(&self, orphan: &Self) {
        for draft in entries(&orphan.folder).filter(|file| file.extension().is_some_and(|it| it == "draft")) {
            let target = self.folder.join(draft.file_name().unwrap_or_default());
            if !target.exists() {
                _ = fs::rename(draft, target);
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Closing the file is not enough while a child process that is just starting shares it.
        if let Some(lock) = &self.lock {
            _ = lock.unlock();
        }
    }
}

impl Recovery {
    /// Takes the first free slot, and the copies that ended editors left in the others. The first slot is `folder`
    /// itself, and the others are numbered folders in it.
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let numbered = (2u32..).map(|number| folder.join(number.to_string()));
        let slot = std::iter::once(folder.to_owned()).chain(numbered).find_map(Slot::claim);
        if let Some(own) = &slot {
            let others = entries(folder).filter(|other| other.is_dir() && *other != own.folder);
            for orphan in others.filter_map(Slot::claim) {
                own.adopt(&orphan);
            }
        }
        Self { slot }
    }

    fn file(&self, path: &str) -> Option<PathBuf> {
        Some(self.slot.as_ref()?.folder.join(format!("{:016x}.draft", checksum(path.as_bytes()))))
    }

    pub(crate) fn keep(&self, path: &str, base: &[u8], text: &str) -> io::Result<()> {
        let Some(file) = self.file(path) else { return Ok(()) };
        write_atomically(&file, format!("{path}\n{:x}\n{text}", checksum(base)).as_bytes())
    }

    pub(crate) fn forget(&self, path: &str) {
        _ = self.file(path).map(fs::remove_file);
    }

    pub(crate) fn drafts(&self) -> Vec<Draft> {
        let files = self.slot.iter().flat_map(|slot| entries(&slot.folder));
        let read = |file: PathBuf| {
            let all = fs::read_to_string(&file).ok()?;
            let (path, rest) = all.split_once('\n').filter(|(path, _)| self.file(path).as_ref() == Some(&file))?;
            let (base, text) = rest.split_once('\n')?;
            Some(Draft { path: path.to_owned(), base: u64::from_str_radix(base, 16).ok()?, text: text.to_owned() })
        };
        let mut drafts: Vec<_> = files.filter_map(read).collect();
        drafts.sort_by(|a, b| a.path.cmp(&b.path));
        drafts
    }
}
