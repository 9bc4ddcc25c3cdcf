use std::collections::HashSet;
use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::error::byte_count;
use crate::path::normalize;
use crate::{ArchiveOptions, FileError, extension, pack};

/// Writes a pack. The same files in the same order give the same bytes, whenever and wherever it runs.
///
/// The pack is written to a temporary file and renamed in [`Self::finish`], so a failure or a crash leaves an older
/// pack intact.
pub struct PackWriter {
    out: PathBuf,
    zip: ZipWriter<BufWriter<NamedTempFile>>,
    names: Vec<String>,
    seen: HashSet<String>,
}

impl PackWriter {
    /// Starts a pack that will be saved as `out`.
    ///
    /// # Errors
    /// When its folder can't be written to.
    pub fn create(out: &Path) -> Result<Self, FileError> {
        let linked = out.is_symlink().then(|| std::fs::canonicalize(out).ok()).flatten();
        let out = linked.as_deref().unwrap_or(out);
        let folder = out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(unwritable(out, format_args!("there is no folder `{}`", folder.display())));
        }
        // Renaming would replace a device such as `/dev/null`.
        if out.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(unwritable(out, "it is not a regular file"));
        }
        // Create the file with default permissions: a temporary file's would stop other users from reading the pack.
        let file = tempfile::Builder::new().prefix(".maodian-").make_in(folder, |path| std::fs::File::create_new(path));
        let zip = ZipWriter::new(BufWriter::new(file.map_err(|error| unwritable(out, error))?));
        Ok(Self { out: out.into(), zip, names: Vec::new(), seen: HashSet::new() })
    }

    /// Adds a file.
    ///
    /// # Errors
    /// When the path is taken or leads outside the root, the file is too large to be read back, or the disk fails.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = normalize(path)?;
        let limit = ArchiveOptions::default().max_entry_bytes;
        if bytes.len() as u64 > limit {
            let cause = format_args!("`{path}` is larger than the archive entry limit of {}", byte_count(limit));
            return Err(unwritable(&self.out, cause));
        }
        if !self.seen.insert(path.clone()) {
            return Err(unwritable(&self.out, format_args!("`{path}` is added twice")));
        }
        let is_compressed = matches!(extension(&path).as_str(), "png" | "jpg" | "jpeg" | "webp" | "ogg" | "mp3");
        let options = SimpleFileOptions::default()
            .compression_method(if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated })
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        self.zip.start_file(&path, options).map_err(|error| unwritable(&self.out, error))?;
        self.names.push(path);
        self.zip.write_all(bytes).map_err(|error| unwritable(&self.out, error))
    }

    /// Saves the pack under its name, and returns its size in bytes.
    ///
    /// # Errors
    /// When the disk fails, or the name can't be replaced.
    pub fn finish(self) -> Result<u64, FileError> {
        self.into_draft()?.save()
    }

    /// Completes the pack under a temporary name, so that it can be checked before it replaces an older one.
    ///
    /// # Errors
    /// When the disk fails.
    pub fn into_draft(self) -> Result<PackDraft, FileError> {
        let Self { out, mut zip, names, .. } = self;
        let complete = || -> Result<_, Box<dyn std::error::Error>> {
            zip.set_comment(pack::comment(names.iter().map(String::as_bytes)))?;
            let file = zip.finish()?.into_inner().map_err(|error| error.into_error())?;
            file.as_file().sync_all()?;
            Ok((file.as_file().metadata()?.len(), file))
        };
        let (bytes, file) = complete().map_err(|error| unwritable(&out, error))?;
        Ok(PackDraft { out, file, bytes })
    }
}

/// A complete pack that is still in its temporary file. Dropping the draft deletes the file.
pub struct PackDraft {
    out: PathBuf,
    file: NamedTempFile,
    bytes: u64,
}

impl PackDraft {
    /// The temporary file's path.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The pack's size in bytes.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Moves the pack to its final path, and returns its size in bytes.
    ///
    /// # Errors
    /// When the name can't be replaced.
    pub fn save(self) -> Result<u64, FileError> {
        self.file.persist(&self.out).map_err(|error| unwritable(&self.out, error.error))?;
        Ok(self.bytes)
    }
}

fn unwritable(out: &Path, cause: impl Display) -> FileError {
    FileError::new(format!("can't write `{}`: {cause}", out.display()))
}
