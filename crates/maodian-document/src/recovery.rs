//! Copies of unsaved work, for after a crash.

use std::path::PathBuf;
use std::{fs, io};

use crate::write_atomically;

/// A folder with a file for each unsaved document: its path, the checksum of what it was read from, and its text.
#[derive(Debug)]
pub(crate) struct Recovery(pub(crate) Option<PathBuf>);

pub(crate) struct Draft {
    pub(crate) path: String,
    pub(crate) base: u64,
    pub(crate) text: String,
}

/// A hash (FNV-1a) that, unlike the standard one, is the same in every build, and so can go in a file or its name.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

impl Recovery {
    fn file(&self, path: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(format!("{:016x}.draft", checksum(path.as_bytes()))))
    }

    pub(crate) fn keep(&self, path: &str, base: &[u8], text: &str) -> io::Result<()> {
        let Some(file) = self.file(path) else { return Ok(()) };
        write_atomically(&file, format!("{path}\n{:x}\n{text}", checksum(base)).as_bytes())
    }

    pub(crate) fn forget(&self, path: &str) {
        _ = self.file(path).map(fs::remove_file);
    }

    pub(crate) fn drafts(&self) -> Vec<Draft> {
        let files = self.0.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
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
