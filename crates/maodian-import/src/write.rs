//! Writes an import into a folder. Every file is checked before the first is written.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maodian_document::write_atomically;
use maodian_vfs::{Folder, Vfs, resolve};

use crate::imported::Content;
use crate::{Error, Imported, Options, Progress, Result, Source};

/// A file that has to be written.
struct Step<'a> {
    path: &'a str,
    content: &'a Content,
    target: PathBuf,
    replaces: bool,
}

pub(crate) fn write(
    imported: &Imported,
    source: &Source,
    folder: &Path,
    options: &Options,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result {
    fs::create_dir_all(folder).map_err(|error| Error::about_file("create", folder, error))?;
    let root = fs::canonicalize(folder).map_err(|error| Error::about_file("open", folder, error))?;
    let existing = Vfs::from(Folder::new(&root));
    let mut steps = Vec::new();
    for (path, content) in &imported.files {
        let mut target = target_in(&root, path)?;
        // A new `main.xml` would hide a `Main.xml`, so that counts as the same file.
        let old = existing.exists(path).then(|| existing.read(path)).transpose()?;
        if let Some(old) = &old {
            if old.bytes == bytes_of(content, source)? {
                continue;
            }
            target = target_in(&root, &old.path)?;
        }
        if source.holds(&target) {
            let error = Error::about_file("write", &folder.join(path), "it is among the files that are being imported");
            return Err(error.with_help("import into another folder"));
        }
        if target.is_dir() {
            return Err(Error::about_file("write", &folder.join(path), "there is a folder of that name"));
        }
        steps.push(Step { path, content, target, replaces: old.is_some() });
    }

    let is_lost = |step: &&Step<'_>| step.replaces && !options.overwrite && !imported.updated.contains(step.path);
    let lost: Vec<_> = steps.iter().filter(is_lost).collect();
    if let Some(first) = lost.first() {
        let others = if lost.len() > 1 { format!(" and {} more", lost.len() - 1) } else { String::new() };
        let path = folder.join(first.path);
        return Err(Error::overwriting(format_args!("it would overwrite `{}`{others}", path.display())));
    }

    // The records in `.maodian` come last, so that an import that was cut short is not taken as finished.
    steps.sort_by_key(|step| step.path.starts_with('.'));
    for (done, step) in steps.iter().enumerate() {
        progress(Progress { done, total: steps.len(), name: step.path });
        let bytes = bytes_of(step.content, source)?;
        let written = if step.replaces {
            write_atomically(&step.target, &bytes)
        } else {
            // Waiting for the disk after each of thousands of new files would take minutes.
            fs::create_dir_all(step.target.parent().unwrap_or(&root)).and_then(|()| fs::write(&step.target, &bytes))
        };
        written.map_err(|error| Error::about_file("write", &folder.join(step.path), error))?;
    }
    Ok(())
}

fn bytes_of(content: &Content, source: &Source) -> Result<Arc<[u8]>> {
    match content {
        Content::Made(bytes) => Ok(bytes.as_slice().into()),
        Content::Copied(path) => source.read(path),
    }
}

/// Where a project's file is on disk. No `..` or link may lead it elsewhere.
fn target_in(root: &Path, path: &str) -> Result<PathBuf> {
    let clean = resolve("", path).map_err(|error| Error::new(error.to_string()))?;
    let mut target = root.to_owned();
    for step in clean.split('/') {
        if target.is_file() {
            return Err(Error::about_file("create", &target, "there is a file of that name"));
        }
        target.push(step);
        if target.is_symlink() {
            let error = Error::about_file("write", &root.join(&clean), format!("`{step}` is a symbolic link"));
            return Err(error.with_help("import into another folder"));
        }
    }
    Ok(target)
}
