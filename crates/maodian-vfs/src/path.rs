//! The rules for paths as authors write them.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Vfs;

/// Why a path does not name a file in the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathError {
    written: String,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Empty,
    Outside,
    OnThisMachine,
    Url,
    Control,
}

impl PathError {
    /// How to mend the path.
    pub fn help(&self) -> Option<String> {
        let help = match self.fault {
            Fault::Empty => return None,
            Fault::Outside => "a project's root is the folder of its maodian.toml; move the file under it",
            Fault::OnThisMachine | Fault::Url => "copy the file into the project, and write its path from there",
            Fault::Control => "in Lua and JSON `\\` starts an escape: write the path with `/`",
        };
        Some(help.into())
    }
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = &self.written;
        match self.fault {
            Fault::Empty if written.is_empty() => f.write_str("the path is empty"),
            Fault::Empty => write!(f, "`{written}` names no file"),
            Fault::Outside => write!(f, "`{written}` leads outside the project"),
            Fault::OnThisMachine => write!(f, "`{written}` is a path on one computer, not in the project"),
            Fault::Url => write!(f, "`{written}` is a URL, not a path in the project"),
            Fault::Control => write!(f, "the path `{}` holds a control character", written.escape_debug()),
        }
    }
}

impl std::error::Error for PathError {}

/// Resolves a path that was `written` in the file `from_file` to a path from the project's root.
///
/// It is relative to that file's folder, unless it starts with `/` or `from_file` is empty. `\` reads as `/`, and
/// spaces around it are dropped. A `#region` is kept as it is, and so is a whole `host:NAME`.
///
/// # Errors
/// When it is empty, leads outside the root, or is a drive's path or a URL.
pub fn resolve(from_file: &str, written: &str) -> Result<String, PathError> {
    let written = written.trim();
    let error = |fault| PathError { written: written.into(), fault };
    if let Some(name) = written.strip_prefix("host:") {
        return if name.is_empty() { Err(error(Fault::Empty)) } else { Ok(written.into()) };
    }
    let (file, region) = split_region(written);
    let folder = if file.starts_with(['/', '\\']) { "" } else { split_name(from_file).0 };
    let mut path = walk(folder, file).map_err(error)?;
    if file.is_empty() || path.is_empty() {
        return Err(error(Fault::Empty));
    }
    if let Some(region) = region {
        path.push('#');
        path.push_str(region);
    }
    Ok(path)
}

/// Like [`resolve`], but resolves from the root if the file exists only there. Rich text needs this, because it mixes
/// paths written in its layout with paths from the data.
///
/// # Errors
/// As [`resolve`].
pub fn resolve_near_or_rooted(files: &Vfs, from_file: &str, written: &str) -> Result<String, PathError> {
    let near = resolve(from_file, written)?;
    let exists = |path: &str| files.exists(split_region(path).0);
    let rooted = resolve("", written).ok().filter(|rooted| *rooted != near && !exists(&near) && exists(rooted));
    Ok(rooted.unwrap_or(near))
}

/// Splits `sheet.xml#name` into the file and the region. A `#` that follows no extension is part of a name.
pub fn split_region(path: &str) -> (&str, Option<&str>) {
    let mut in_extension = false;
    for (at, byte) in path.bytes().enumerate() {
        match byte {
            b'#' if in_extension => return (&path[..at], Some(&path[at + 1..])),
            b'.' => in_extension = true,
            b'/' | b'\\' => in_extension = false,
            _ => {}
        }
    }
    (path, None)
}

/// What follows the last `.` of the file's name, in lower case; empty if there is none.
pub fn extension(path: &str) -> String {
    split_name(path).1.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

/// Whether a file or folder of this name is one that macOS adds when it copies to a foreign disk or makes a zip:
/// `._main.xml` beside `main.xml`, or `__MACOSX`. A [`Vfs`] lists none of them.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with("._") || name.eq_ignore_ascii_case("__MACOSX") || matches!(name, ".DS_Store" | ".AppleDouble")
}

/// The canonical form of a path from the root. The root itself is the empty string.
pub(crate) fn normalize(path: &str) -> Result<String, PathError> {
    walk("", path).map_err(|fault| PathError { written: path.into(), fault })
}

fn walk(folder: &str, written: &str) -> Result<String, Fault> {
    match written.as_bytes() {
        _ if written.contains(char::is_control) => return Err(Fault::Control),
        [drive, b':', ..] if drive.is_ascii_alphabetic() => return Err(Fault::OnThisMachine),
        [b'\\', b'\\', ..] => return Err(Fault::OnThisMachine),
        _ if written.contains("://") => return Err(Fault::Url),
        _ => {}
    }
    let mut path = String::with_capacity(folder.len() + written.len() + 1);
    for step in folder.split(['/', '\\']).chain(written.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." if path.is_empty() => return Err(Fault::Outside),
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            name => {
                if !path.is_empty() {
                    path.push('/');
                }
                path.push_str(name);
            }
        }
    }
    Ok(path)
}

/// The folder and the last name of a path.
pub(crate) fn split_name(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// A key that is equal for paths that differ only in letter case or in Unicode normalisation. macOS stores accents
/// decomposed.
pub fn fold(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.nfc().flat_map(char::to_lowercase).collect() }
}

/// Whether two paths with the same [`fold`] differ in letter case, and not only in Unicode normalisation.
pub(crate) fn differs_in_case(stored: &str, asked: &str) -> bool {
    stored != asked && !stored.nfc().eq(asked.nfc())
}
