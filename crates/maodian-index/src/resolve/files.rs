//! Which files a path stands for.

use std::rc::Rc;

use maodian_sprites::{density_variants, numbered};

use crate::excerpt::{Excerpt, HOLE, fits};
use crate::facts::FileKind;
use crate::index::{FileId, Index};
use crate::paths::{LANGUAGES, fold, split_language, without_density};

/// A place that may name a file.
pub(crate) struct PathUse {
    /// Without any `#region`. It is empty if the path is not written as text.
    pub written: Excerpt,
    /// The file that it starts at. `None` is the root.
    pub base: Option<FileId>,
    /// From the root. It has holes if it is computed.
    pub target: String,
    pub style: PathStyle,
    /// Whether it may be no path at all, but a string that reads like one.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PathStyle {
    /// It also stands for its density and language variants.
    Asset,
    /// As an asset, and for those whose names count up from its own.
    Frames,
    /// As an asset in rich text, where it starts at the root only because there is no such file near.
    RootedInMarkup,
    Exact,
    /// As `require` takes it.
    Module,
    /// The `bag` of `bag:first`.
    LayoutName,
    /// A page in a binary descriptor.
    BinaryPage,
    /// The image that an atlas finds by its own name.
    Namesake,
    /// A file, a folder or a pattern in the settings of packs, which loads nothing.
    Listed,
}

impl PathStyle {
    /// Whether it is written as a path.
    pub(crate) fn is_plain(self) -> bool {
        !matches!(self, Self::Module | Self::LayoutName)
    }

    pub(crate) fn has_variants(self) -> bool {
        matches!(self, Self::Asset | Self::Frames | Self::RootedInMarkup)
    }
}

impl PathUse {
    pub(crate) fn is_computed(&self) -> bool {
        self.target.contains(HOLE)
    }
}

impl Index {
    /// Each language's folder that has files, with its last `/`.
    pub(crate) fn language_folders(&self) -> Rc<[String]> {
        let find = || {
            let translated = self.files_under(LANGUAGES).map(|file| split_language(&self.file(file).path).0);
            let mut folders: Vec<_> = translated.filter(|folder| !folder.is_empty()).collect();
            folders.dedup();
            folders.into_iter().map(String::from).collect()
        };
        self.caches.borrow_mut().language_folders.get_or_insert_with(find).clone()
    }

    /// The file at an asset's path, and those that stand in for it at some density or in some language.
    pub(crate) fn variants_of(&self, path: &str) -> Vec<FileId> {
        let folders = self.language_folders();
        let mut found = Vec::from_iter(self.id_of(path));
        for folder in [""].into_iter().chain(folders.iter().map(String::as_str)) {
            let variants = density_variants(&format!("{folder}{path}"));
            for variant in variants.iter().filter_map(|variant| self.id_of(variant)) {
                if self.file(variant).facts.kind.has_variants() && !found.contains(&variant) {
                    found.push(variant);
                }
            }
        }
        found
    }

    /// The paths of a clip's frames after the first, for as long as there are such files.
    pub(crate) fn later_frames(&self, first: &str) -> Vec<String> {
        let frames = (1..).map_while(|steps| numbered(first, steps));
        frames.take_while(|frame| !self.variants_of(frame).is_empty()).collect()
    }

    /// The files that a use may load.
    pub(crate) fn files_of(&self, it: &PathUse) -> Vec<FileId> {
        match it.style {
            PathStyle::Listed => Vec::new(),
            _ if it.is_computed() => self.files_matching(&it.target, it.style),
            PathStyle::Frames => {
                let frames = [it.target.clone()].into_iter().chain(self.later_frames(&it.target));
                frames.flat_map(|frame| self.variants_of(&frame)).collect()
            }
            style if style.has_variants() => self.variants_of(&it.target),
            _ => Vec::from_iter(self.id_of(&it.target)),
        }
    }

    pub(super) fn files_matching(&self, pattern: &str, style: PathStyle) -> Vec<FileId> {
        let key = (fold(pattern), style);
        if let Some(known) = self.caches.borrow().pattern_matches.get(&key) {
            return known.clone();
        }
        let folders = if style.has_variants() { self.language_folders() } else { Rc::default() };
        let mut found = Vec::new();
        for folder in [""].into_iter().chain(folders.iter().map(String::as_str)) {
            let pattern = fold(folder) + &key.0;
            let is_match = |file: &FileId| {
                let path = fold(&self.file(*file).path);
                let kind = self.file(*file).facts.kind;
                let is_asset = kind.has_variants() || matches!(kind, FileKind::Font | FileKind::BitmapFont);
                match style.has_variants() {
                    true => is_asset && (fits(&pattern, &path) || fits(&pattern, &without_density(&path))),
                    false => kind != FileKind::Other && fits(&pattern, &path),
                }
            };
            found.extend(self.files_under(pattern.split(HOLE).next().unwrap_or_default()).filter(is_match));
        }
        self.caches.borrow_mut().pattern_matches.insert(key, found.clone());
        found
    }
}
