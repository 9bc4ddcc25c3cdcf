use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use maodian_value::closest;

use crate::path::{differs_in_case, fold, is_clutter, join, normalize, split_name};
use crate::{Entry, File, FileError, Mount};

/// Deeper than any real project, so only links that form a loop reach it.
const MAX_FOLDER_DEPTH: usize = 32;
/// How a `._` file starts.
const APPLE_DOUBLE: &[u8] = &[0x00, 0x05, 0x16, 0x07];

/// A stack of mounts. A clone is cheap and shares the mounts so far.
#[derive(Clone, Default)]
pub struct Vfs {
    /// The last mounted comes first.
    mounts: Arc<Vec<Arc<dyn Mount>>>,
}

impl Vfs {
    /// No mounts, and so no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds files, which override those of earlier mounts.
    pub fn mount(&mut self, mount: impl Mount) {
        Arc::make_mut(&mut self.mounts).insert(0, Arc::new(mount));
    }

    /// Like [`Self::mount`], as a builder.
    #[must_use]
    pub fn with(mut self, mount: impl Mount) -> Self {
        self.mount(mount);
        self
    }

    /// Reads a file from the last mount that has it, in any letter case.
    ///
    /// # Errors
    /// When no mount has it, the one that has it fails, or the path leads outside the root.
    pub fn read(&self, path: &str) -> Result<File, FileError> {
        self.read_at_most(path, u64::MAX)
    }

    /// As [`Self::read`], but refuses a file of more than `limit` bytes, where it can without reading it.
    ///
    /// # Errors
    /// As [`Self::read`], and when the file is too large.
    pub fn read_at_most(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let path = normalize(path)?;
        let mut help = None;
        for mount in self.mounts.iter() {
            match mount.read(&path, limit) {
                Ok(file) if file.bytes.len() as u64 > limit => return Err(FileError::too_large(&path, limit)),
                Ok(file) if file.bytes.starts_with(APPLE_DOUBLE) && is_clutter(split_name(&path).1) => {
                    let message = format!("`{path}` only holds macOS's notes about another file");
                    return Err(FileError::new(message).with_help("use the file whose name has no `._` before it"));
                }
                Ok(file) => return Ok(File { case_differs: differs_in_case(&file.path, &path), ..file }),
                Err(error) if error.is_not_found() => help = help.or(error.help()),
                Err(error) => return Err(error),
            }
        }
        let help = help.or_else(|| self.suggest(&path).map(|meant| format!("did you mean `{meant}`?")));
        let error = FileError::not_found(&path);
        Err(match help {
            Some(help) => error.with_help(help),
            None => error,
        })
    }

    /// Whether any mount has the file, in any letter case. Far cheaper than a read that fails.
    pub fn exists(&self, path: &str) -> bool {
        normalize(path).is_ok_and(|path| self.mounts.iter().any(|mount| mount.exists(&path)))
    }

    /// How many mounts were added after the one that the file comes from, or `None` if no mount has it.
    pub fn mounts_above(&self, path: &str) -> Option<usize> {
        let path = normalize(path).ok()?;
        self.mounts.iter().position(|mount| mount.exists(&path))
    }

    /// The files directly in a folder, sorted, each by its path from the root. The root itself is `""`.
    ///
    /// [What macOS adds](crate::is_clutter) is left out, here and in every other listing.
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.entries(folder).map(|(files, _)| files).unwrap_or_default()
    }

    /// The folders directly in a folder, sorted, each by its path from the root.
    pub fn folders(&self, folder: &str) -> Vec<String> {
        self.entries(folder).map(|(_, folders)| folders).unwrap_or_default()
    }

    /// Every file at any depth, sorted, except the files and folders whose names start with `.`.
    ///
    /// # Errors
    /// When a folder can't be read, or links form a loop.
    pub fn walk(&self) -> Result<Vec<String>, FileError> {
        self.walk_where(|(Entry::File(path) | Entry::Folder(path))| !split_name(path).1.starts_with('.'))
    }

    /// Every file at any depth that `keep` accepts, sorted. A folder that it refuses is not read.
    ///
    /// # Errors
    /// As [`Self::walk`].
    pub fn walk_where(&self, mut keep: impl FnMut(&Entry) -> bool) -> Result<Vec<String>, FileError> {
        let mut found = BTreeSet::new();
        let mut pending = vec![String::new()];
        while let Some(folder) = pending.pop() {
            if folder.matches('/').count() >= MAX_FOLDER_DEPTH {
                let message = format!("`{folder}` is more than {MAX_FOLDER_DEPTH} folders deep");
                return Err(FileError::new(message).with_help("look for a link to a folder that holds it"));
            }
            let (files, folders) = self.entries(&folder)?;
            found.extend(files.into_iter().filter(|path| keep(&Entry::File(path.clone()))));
            pending.extend(folders.into_iter().filter(|path| keep(&Entry::Folder(path.clone()))));
        }
        Ok(found.into_iter().collect())
    }

    /// The file's name in messages. For a folder on disk, that is a path which a terminal or an editor can open.
    pub fn display_path(&self, path: &str) -> String {
        let Ok(clean) = normalize(path) else { return path.into() };
        let holder = self.mounts.iter().find(|mount| mount.exists(&clean)).or(self.mounts.first());
        holder.map_or_else(|| path.into(), |mount| mount.display_path(&clean))
    }

    /// A number that changes when a requested file or folder is modified, created or deleted. It reads the disk.
    pub fn revision(&self) -> u64 {
        self.mounts.iter().fold(0, |sum, mount| sum.wrapping_add(mount.revision()))
    }

    /// A folder's files and folders.
    fn entries(&self, folder: &str) -> Result<(Vec<String>, Vec<String>), FileError> {
        let folder = normalize(folder)?;
        let mut files = BTreeSet::new();
        let mut folders = BTreeSet::new();
        let mut overridden = BTreeSet::new();
        for mount in self.mounts.iter() {
            let mut folded = Vec::new();
            for entry in mount.list(&folder)? {
                match entry {
                    Entry::File(path) | Entry::Folder(path) if is_clutter(split_name(&path).1) => {}
                    Entry::File(path) => {
                        let key = fold(&path);
                        if !overridden.contains(&key) {
                            folded.push(key);
                            files.insert(path);
                        }
                    }
                    Entry::Folder(path) => {
                        folders.insert(path);
                    }
                }
            }
            overridden.extend(folded);
        }
        Ok((files.into_iter().collect(), folders.into_iter().collect()))
    }

    /// The file that a missing path most likely means: the path with each component's spelling corrected, or else a
    /// file of the same name in a nearby folder.
    fn suggest(&self, path: &str) -> Option<String> {
        let (written_folder, name) = split_name(path);
        let mut folder = String::new();
        for step in written_folder.split('/').filter(|step| !step.is_empty()) {
            match nearest(step, &self.folders(&folder), |name| name) {
                Some(found) => folder = found,
                None => break,
            }
        }
        let (files, mut nearby) = self.entries(&folder).ok()?;
        nearby.extend([split_name(&folder).0.into(), String::new()]);
        // An extension that two names share would make them seem closer than they are.
        let by_stem = || nearest(name, &files, |name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let moved = || nearby.iter().map(|folder| join(folder, name)).find(|moved| self.exists(moved));
        by_stem().or_else(moved).filter(|meant| meant != path)
    }
}

/// The path whose last component is most like `typed`. Only the `part` of each name is compared.
fn nearest(typed: &str, paths: &[String], part: fn(&str) -> &str) -> Option<String> {
    let part_of = |path| part(split_name(path).1);
    let best = closest(part(typed), paths.iter().map(|path| part_of(path)))?;
    let mut alike = paths.iter().filter(|path| part_of(path) == best);
    let same_type = alike.clone().find(|path| crate::extension(path) == crate::extension(typed));
    same_type.or_else(|| alike.next()).cloned()
}

impl<M: Mount> From<M> for Vfs {
    fn from(mount: M) -> Self {
        Self::new().with(mount)
    }
}

impl fmt::Debug for Vfs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vfs({} mounts)", self.mounts.len())
    }
}
