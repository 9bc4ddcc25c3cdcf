//! Chooses the files that go in.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use maodian_core::Ui;
use maodian_index::{FileKind, Index, is_test};
use maodian_markup::{Diagnostic, PackSettings};
use maodian_vfs::{Entry, PROJECT_FILE, Vfs, extension, fold_path};

use crate::file_fault;
use crate::patterns::Patterns;

/// Where a pack that is being packed again keeps its images' pixels.
const PAGES: &str = ".maodian/pages";

/// A file of the project that its pack doesn't hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// From the project's root. One that ends in `/` is a whole folder.
    pub path: String,
    /// Why.
    pub reason: Reason,
}

/// Why a file is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// `[pack] exclude` matches it.
    Excluded,
    /// Its name, or a folder's, starts with `.`.
    Hidden,
    /// It is in `tests/`.
    Test,
    /// It is another pack.
    Pack,
    /// It is of no kind that a UI loads.
    UnknownKind,
    /// It is art that nothing names, and the pack is trimmed.
    Unused,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Excluded => "excluded",
            Self::Hidden => "hidden",
            Self::Test => "a test",
            Self::Pack => "a pack",
            Self::UnknownKind => "not a UI file",
            Self::Unused => "unused",
        })
    }
}

/// A file that goes in.
pub(crate) struct Chosen {
    pub path: String,
    pub kind: FileKind,
    /// Whether `[pack] include` matches it, so that it goes in as it is.
    pub is_included: bool,
    /// Whether the settings, a layout, a script or a message may load it.
    pub is_used: bool,
}

pub(crate) struct Contents {
    /// Sorted by path.
    pub files: Vec<Chosen>,
    pub left_out: Vec<LeftOut>,
    /// Of the files that go in.
    pub index: Index,
    pub warnings: Vec<Diagnostic>,
}

impl Contents {
    /// `older_pack` is the file that the pack will replace, if that is in the project.
    pub(crate) fn choose(
        project: &Vfs,
        settings: &PackSettings,
        trims: bool,
        older_pack: Option<&str>,
        new_ui: &dyn Fn() -> Ui,
    ) -> Result<Self, Diagnostic> {
        let include = Patterns::include(&settings.include)?;
        let exclude = Patterns::exclude(&settings.exclude)?;
        let mut left_out = Vec::new();
        let candidates = project.walk_where(|entry| {
            let reason = reason_by_name(entry, &include, &exclude, older_pack);
            left_out.extend(reason.map(|reason| match entry {
                Entry::File(path) => LeftOut { path: path.clone(), reason },
                Entry::Folder(path) => LeftOut { path: format!("{path}/"), reason },
            }));
            reason.is_none()
        });
        let candidates = candidates.map_err(file_fault)?;

        let index_of = |paths: Vec<String>| Index::new(project.only([paths, project.list(PAGES)].concat()), new_ui);
        let index = index_of(candidates.clone());
        let included: HashSet<_> = candidates.iter().filter(|path| include.matches(path)).cloned().collect();
        let uses = Uses::find(&index, &included);
        let mut files = Vec::new();
        for path in candidates {
            let kind = index.kind_of(&path).unwrap_or_default();
            let file =
                Chosen { kind, is_included: included.contains(&path), is_used: uses.possible.contains(&path), path };
            match reason_by_content(&file, &uses, trims) {
                Some(reason) => left_out.push(LeftOut { path: file.path, reason }),
                None => files.push(file),
            }
        }
        left_out.sort_by(|first, second| first.path.cmp(&second.path));

        // A wildcard in `exclude` is often there just in case.
        let unmatched = include.unmatched().chain(exclude.unmatched().filter(|(text, _)| !text.contains(['*', '?'])));
        let warning = |text: &str| Diagnostic::warning(format!("`{text}` matches no file"));
        let warnings = unmatched.map(|(text, place)| warning(text).at(place.clone())).collect();
        let index = index_of(files.iter().map(|file| file.path.clone()).collect());
        Ok(Self { files, left_out, index, warnings })
    }
}

/// What the files that a game can open lead to.
struct Uses {
    /// All that a path may fit, even one that is computed or that may be no path.
    possible: BTreeSet<String>,
    /// Those that are named in full where a file is loaded.
    certain: HashSet<String>,
}

impl Uses {
    fn find(index: &Index, included: &HashSet<String>) -> Self {
        let is_root = |path: &&str| {
            let is_code = matches!(
                index.kind_of(path),
                Some(FileKind::Settings | FileKind::Layout | FileKind::Script | FileKind::Messages)
            );
            is_code && !is_test(path) || included.contains(*path)
        };
        let mut pending: Vec<String> = index.paths().filter(is_root).map(String::from).collect();
        let mut possible = index.reachable(pending.iter().map(String::as_str));
        // A project without settings loads these too.
        possible.extend(index.paths().filter(|path| is_language_font(path)).map(String::from));

        let mut certain = HashSet::new();
        pending.extend(possible.iter().filter(|path| !is_test(path)).cloned());
        while let Some(path) = pending.pop() {
            pending.extend(index.files_named_by(&path).into_iter().filter(|named| certain.insert(named.clone())));
        }
        Self { possible, certain }
    }
}

/// Why a file or a folder stays out without being read.
fn reason_by_name(entry: &Entry, include: &Patterns, exclude: &Patterns, older_pack: Option<&str>) -> Option<Reason> {
    let (Entry::File(path) | Entry::Folder(path)) = entry;
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_hidden = match entry {
        Entry::File(_) => path.split('/').any(|name| name.starts_with('.')) && !include.matches(path),
        Entry::Folder(_) => name.starts_with('.') && !include.names_hidden_folder(name),
    };
    if exclude.matches(path) && !path.eq_ignore_ascii_case(PROJECT_FILE) {
        Some(Reason::Excluded)
    } else if older_pack.is_some_and(|older| fold_path(older) == fold_path(path)) {
        Some(Reason::Pack)
    } else {
        is_hidden.then_some(Reason::Hidden)
    }
}

fn reason_by_content(file: &Chosen, uses: &Uses, trims: bool) -> Option<Reason> {
    if file.is_included || uses.certain.contains(&file.path) {
        return None;
    }
    match file.kind {
        _ if is_test(&file.path) => Some(Reason::Test),
        FileKind::Settings | FileKind::Layout | FileKind::Script | FileKind::Messages => None,
        FileKind::Image | FileKind::Atlas | FileKind::Font | FileKind::BitmapFont => {
            (trims && !file.is_used).then_some(Reason::Unused)
        }
        _ if extension(&file.path) == "pack" => Some(Reason::Pack),
        _ => Some(Reason::UnknownKind),
    }
}

fn is_language_font(path: &str) -> bool {
    language_of(path).is_some() && path.split('/').nth(2).is_some_and(|folder| folder.eq_ignore_ascii_case("fonts"))
}

/// The `zh-CN` of `languages/zh-CN/fonts/Body.ttf`.
pub(crate) fn language_of(path: &str) -> Option<&str> {
    let (top, rest) = path.split_once('/')?;
    rest.split_once('/').map(|(tag, _)| tag).filter(|_| top.eq_ignore_ascii_case("languages"))
}
