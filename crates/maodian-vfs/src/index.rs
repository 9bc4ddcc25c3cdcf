use std::collections::BTreeMap;

use crate::Entry;
use crate::path::fold;

/// Files by path, for the mounts that know all their names.
#[derive(Clone)]
pub(crate) struct Index<T> {
    /// By folded path, then by path as stored, so that a folder's files are neighbours in any letter case.
    files: BTreeMap<(String, String), T>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { files: BTreeMap::new() }
    }
}

impl<T> Index<T> {
    pub(crate) fn insert(&mut self, path: String, file: T) {
        self.files.insert((fold(&path), path), file);
    }

    /// The file with exactly that path, else the first in another letter case.
    pub(crate) fn find(&self, path: &str) -> Option<(&str, &T)> {
        let folded = fold(path);
        let alike = self.starting_at(&folded).take_while(|(key, ..)| *key == folded);
        alike.min_by_key(|(_, stored, _)| *stored != path).map(|(_, stored, file)| (stored, file))
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<Entry> {
        let prefix = if folder.is_empty() { String::new() } else { fold(folder) + "/" };
        let depth = prefix.matches('/').count();
        let below = self.starting_at(&prefix).take_while(|(key, ..)| key.starts_with(&prefix));
        let mut entries: Vec<_> = below
            .map(|(_, stored, _)| match stored.match_indices('/').nth(depth) {
                Some((slash, _)) => Entry::Folder(stored[..slash].into()),
                None => Entry::File(stored.into()),
            })
            .collect();
        entries.dedup();
        entries
    }

    fn starting_at<'a>(&'a self, folded: &str) -> impl Iterator<Item = (&'a str, &'a str, &'a T)> + use<'a, T> {
        let from = (folded.to_owned(), String::new());
        self.files.range(from..).map(|((key, stored), file)| (key.as_str(), stored.as_str(), file))
    }
}
