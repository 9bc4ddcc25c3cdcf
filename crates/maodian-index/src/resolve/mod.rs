//! Joins the facts of several files, to say what a string or a name stands for.

mod components;
mod families;
mod files;
mod flow;
mod names;
mod scoped;
mod uses;

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use self::families::reach;
pub(crate) use self::files::{PathStyle, PathUse};
pub(crate) use self::names::{Lookup, Meaning, NameUse};
pub(crate) use self::uses::Uses;
use crate::facts::Holder;
use crate::index::FileId;

/// An element of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct At {
    pub file: FileId,
    pub node: usize,
}

/// Where a name is looked up from: an element, or else the top of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub file: FileId,
    pub node: Option<usize>,
}

impl From<At> for Site {
    fn from(at: At) -> Self {
        Self { file: at.file, node: Some(at.node) }
    }
}

/// Answers that hold until any file changes.
#[derive(Default)]
pub(crate) struct Caches {
    families: FxHashMap<FileId, Rc<BTreeSet<FileId>>>,
    ends: FxHashMap<(Option<FileId>, Holder), Rc<[flow::End]>>,
    uses: FxHashMap<FileId, Rc<Uses>>,
    language_folders: Option<Rc<[String]>>,
    pattern_matches: FxHashMap<(String, PathStyle), Vec<FileId>>,
}
