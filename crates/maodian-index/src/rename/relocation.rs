//! Works out which files a move takes along, and where each goes.

use std::collections::BTreeMap;

use maodian_document::relative_path;
use maodian_markup::Diagnostic;
use maodian_vfs::{extension, resolve};
use rustc_hash::FxHashMap;

use crate::Move;
use crate::facts::FileKind;
use crate::index::{FileId, Index, is_listed};
use crate::paths::{file_name, fold, folder_of, split_language, without_density, without_extension};
use crate::read::{is_in_a_language, kind_by_name};
use crate::resolve::{PathStyle, PathUse};

/// What some file system doesn't allow in a name.
const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

pub(super) struct Relocation<'a> {
    index: &'a Index,
    /// The files and folders that were asked for, as they are stored.
    pub asked: Vec<Move>,
    /// The folders among them.
    folders: Vec<Move>,
    /// The new path of each file that moves.
    files: BTreeMap<FileId, String>,
    /// The new path that stands for all the variants of an image, by the old one, folded.
    assets: FxHashMap<String, String>,
}

impl<'a> Relocation<'a> {
    /// `moves` has each file's or folder's path, and the new one as the user wrote it.
    pub(super) fn new(index: &'a Index, moves: &[(&str, &str)]) -> Result<Self, Diagnostic> {
        let mut relocation = Self {
            index,
            asked: Vec::new(),
            folders: Vec::new(),
            files: BTreeMap::new(),
            assets: FxHashMap::default(),
        };
        for (path, written) in moves {
            let file = index.stored_name(path);
            let is_folder = file.is_none();
            let from = file.or_else(|| index.stored_folder(path));
            let from = from.ok_or_else(|| Diagnostic::error(format!("the project has no file `{path}`")))?;
            let asked = Move { to: destination(index, &from, written, is_folder)?, from };
            match is_folder {
                _ if asked.from == asked.to => {}
                true => relocation.add_folder(&asked)?,
                false => relocation.add_file(&asked)?,
            }
            relocation.asked.push(asked);
        }
        relocation.add_pages();
        relocation.files.retain(|file, to| index.file(*file).path != *to);
        relocation.check()?;
        Ok(relocation)
    }

    fn add_folder(&mut self, folder: &Move) -> Result<(), Diagnostic> {
        let index = self.index;
        let Move { from, to } = folder;
        self.folders.push(folder.clone());
        if !is_listed(from) {
            let fault = Diagnostic::error(format!("`{from}` is a hidden folder, so not all that is in it is known"));
            return Err(fault.help("move its layouts and scripts one by one"));
        } else if fold(to).starts_with(&(fold(from) + "/")) {
            return Err(Diagnostic::error(format!("`{from}` can't be moved into itself")));
        } else if fold(to) != fold(from) && (index.stored_folder(to).is_some() || index.id_of(to).is_some()) {
            return Err(exists_already(to));
        }
        for language in [""].into_iter().chain(index.language_folders().iter().map(String::as_str)) {
            let prefix = fold(&format!("{language}{from}/"));
            let depth = prefix.matches('/').count();
            for file in index.files_under(&prefix) {
                let inside = index.file(file).path.splitn(depth + 1, '/').last().unwrap_or_default();
                if language.is_empty() || index.file(file).facts.kind.has_variants() {
                    self.files.insert(file, format!("{language}{to}/{inside}"));
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, Move { from, to }: &Move) -> Result<(), Diagnostic> {
        let index = self.index;
        let own = index.id_of(from);
        let kind = index.variants_of(from).first().map_or(FileKind::Other, |file| index.file(*file).facts.kind);
        let keeps_kind = extension(from) == extension(to) || kind_by_name(to) == Some(kind) || kind == FileKind::Other;
        if !keeps_kind && !matches!(kind, FileKind::Atlas | FileKind::BitmapFont) {
            let fault = Diagnostic::error(format!("`{from}` would no longer be read as it is now"));
            return Err(fault.help(format!("keep the extension `.{}`", extension(from))));
        }
        if kind.has_variants() {
            let (old, new) = (without_density(from), without_density(to));
            for variant in index.variants_of(&old) {
                let path = &index.file(variant).path;
                let plain = without_density(path);
                let language = if fold(&plain) == fold(&old) { "" } else { split_language(path).0 };
                self.files.insert(variant, format!("{language}{}", with_density_of(path, &plain, &new)));
                self.assets.insert(fold(&plain), format!("{language}{new}"));
            }
            if let Some(other) = index.variants_of(&new).into_iter().find(|other| !self.files.contains_key(other)) {
                // An image may be made a variant of another, unless layouts tell the two apart.
                let joins = new != *to || !split_language(to).0.is_empty();
                if !joins || index.variants_of(&old).len() > 1 {
                    return Err(exists_already(&index.file(other).path));
                }
            }
            self.assets.insert(fold(&old), new);
        }
        self.files.extend(own.map(|own| (own, to.clone())));
        Ok(())
    }

    /// A descriptor whose images can't be renamed in it takes them along.
    fn add_pages(&mut self) {
        for (descriptor, to) in self.files.clone() {
            if self.index.file(descriptor).facts.fixed_pages.is_empty() {
                continue;
            }
            for page in self.index.uses_in(descriptor).paths.iter() {
                if let Some((file, path)) = self.index.id_of(&page.target).zip(self.fixed_page(descriptor, &to, page)) {
                    self.files.entry(file).or_insert(path);
                }
            }
        }
    }

    /// Where a descriptor that is at `path` finds a page that can't be renamed in it.
    pub(super) fn fixed_page(&self, descriptor: FileId, path: &str, page: &PathUse) -> Option<String> {
        match page.style {
            PathStyle::Namesake => Some(format!("{}.png", without_extension(path))),
            PathStyle::BinaryPage => {
                resolve(path, &relative_path(&self.index.file(descriptor).path, &page.target)).ok()
            }
            _ => None,
        }
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let mut destinations = FxHashMap::default();
        for (file, to) in &self.files {
            let from = &self.index.file(*file).path;
            let kind = self.index.file(*file).facts.kind;
            let is_taken =
                self.index.id_of(to).is_some_and(|other| other != *file) || self.index.stored_folder(to).is_some();
            if is_taken || destinations.insert(fold(to), *file).is_some() {
                return Err(exists_already(to));
            } else if kind == FileKind::Settings {
                return Err(Diagnostic::error(format!("`{from}` marks the project's root, and can't be moved")));
            } else if kind == FileKind::Messages && !is_in_a_language(to) {
                let fault = Diagnostic::error(format!("the messages of `{from}` would not be found in `{to}`"));
                return Err(fault.help("messages are in `languages/TAG.ftl` or `languages/TAG/NAME.ftl`"));
            }
        }
        Ok(())
    }

    pub(super) fn is_moved(&self, file: FileId) -> bool {
        self.files.contains_key(&file)
    }

    /// Where a file is after the move.
    pub(super) fn path_of(&self, file: FileId) -> &str {
        self.files.get(&file).unwrap_or(&self.index.file(file).path)
    }

    /// What a path must become to load what it does now.
    pub(super) fn target(&self, path: &str, has_variants: bool) -> String {
        let as_asset = self.assets.get(&fold(path)).filter(|_| has_variants);
        let as_file = || self.files.get(&self.index.id_of(path)?);
        as_asset.or_else(as_file).cloned().unwrap_or_else(|| self.in_folder(path))
    }

    /// A path as it is once its folder has moved. It may be the folder's own, with or without a last `/`.
    pub(super) fn in_folder(&self, path: &str) -> String {
        let moved = |Move { from, to }: &Move| {
            let end = path.match_indices('/').nth(from.matches('/').count()).map_or(path.len(), |(at, _)| at);
            (fold(&path[..end]) == fold(from)).then(|| format!("{to}{}", &path[end..]))
        };
        self.folders.iter().find_map(moved).unwrap_or_else(|| path.to_owned())
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let moves =
            self.files.iter().map(|(file, to)| Move { from: self.index.file(*file).path.clone(), to: to.clone() });
        let mut moves: Vec<_> = moves.collect();
        moves.sort();
        moves
    }

    pub(super) fn steps(&self) -> Vec<Move> {
        let goes_with_folder = |file: &Move| {
            self.folders.iter().any(|it| file.from.strip_prefix(&it.from).is_some_and(|rest| rest.starts_with('/')))
        };
        self.folders.iter().cloned().chain(self.moves().into_iter().filter(|file| !goes_with_folder(file))).collect()
    }
}

/// The path from the root that is meant by what was `written`. A file may be given just a folder.
fn destination(index: &Index, from: &str, written: &str, is_folder: bool) -> Result<String, Diagnostic> {
    let is_root = matches!(written, "." | "./" | "/");
    let path = match resolve("", written) {
        _ if is_root => String::new(),
        Ok(path) => path,
        Err(error) => return Err(Diagnostic::error(error.to_string()).maybe_help(error.help())),
    };
    let names_a_folder = is_root || written.ends_with(['/', '\\']) || index.stored_folder(&path).is_some();
    let path = match names_a_folder && (!is_folder || is_root) {
        true => format!("{path}/{}", file_name(from)).trim_start_matches('/').to_owned(),
        false => path,
    };
    let is_portable = |name: &str| !name.contains(FORBIDDEN) && !name.ends_with(['.', ' ']) && !name.starts_with(' ');
    if !is_listed(&path) || !path.split('/').all(is_portable) || maodian_vfs::split_region(&path).1.is_some() {
        let fault = Diagnostic::error(format!("`{path}` can't be a path in a project"));
        return Err(fault.help(
            "a name holds none of `<>:\"|?*`, has no `#` after a `.`, and starts and ends with no `.` or space",
        ));
    }
    // A folder that exists keeps its letter case, or some systems would get a second one beside it.
    let mut folders = folder_of(&path).rmatch_indices('/').map(|(end, _)| end);
    let existing = folders.find_map(|end| Some(index.stored_folder(&path[..end])? + &path[end..]));
    Ok(existing.unwrap_or(path))
}

/// `new` with the `@2x` that `variant` has beyond `plain`.
fn with_density_of(variant: &str, plain: &str, new: &str) -> String {
    let position = maodian_sprites::density_variants(plain).iter().position(|it| fold(it) == fold(variant));
    position
        .and_then(|position| maodian_sprites::density_variants(new).get(position).cloned())
        .unwrap_or(new.to_owned())
}

fn exists_already(path: &str) -> Diagnostic {
    Diagnostic::error(format!("`{path}` exists already"))
}
