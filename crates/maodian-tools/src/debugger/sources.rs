//! Matches the files that scripts came from with those that the client knows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use maodian_markup::Source;
use serde_json::{Value as Json, json};

#[derive(Default)]
pub(super) struct Sources {
    /// Where the client has the project, if the game reads it from somewhere else.
    pub root: Option<PathBuf>,
    /// The real path of each script's file, if it is on disk.
    on_disk: HashMap<String, Option<PathBuf>>,
    /// How the client spells real paths.
    spellings: HashMap<PathBuf, PathBuf>,
    /// The others, which the client asks for by their numbers from 1.
    lent: Vec<Rc<Source>>,
}

impl Sources {
    fn find(&mut self, shown: &str) -> Option<PathBuf> {
        if let Some(known) = self.on_disk.get(shown) {
            return known.clone();
        }
        let tails = [shown].into_iter().chain(shown.match_indices(['/', '\\']).map(|(at, _)| &shown[at + 1..]));
        let tails = tails.filter(|tail| Path::new(tail).is_relative());
        let candidates = tails.filter_map(|tail| Some(self.root.as_ref()?.join(tail))).chain([shown.into()]);
        let found = candidates.filter(|path| path.is_file()).find_map(|path| Some((path.canonicalize().ok()?, path)));
        let real = found.map(|(real, path)| {
            self.spellings.entry(real.clone()).or_insert_with(|| std::path::absolute(&path).unwrap_or(path));
            real
        });
        self.on_disk.insert(shown.to_owned(), real.clone());
        real
    }

    /// What a script's file is known by.
    pub(super) fn key(&mut self, source: &Source) -> PathBuf {
        self.find(source.path()).unwrap_or_else(|| source.path().into())
    }

    /// The same for the protocol's `Source`, with its text if that can be had.
    pub(super) fn take_in(&mut self, source: &Json) -> (PathBuf, Option<Rc<Source>>) {
        if let Some(lent) = self.lent(&source["sourceReference"]) {
            return (lent.path().into(), Some(lent));
        }
        let written = source["path"].as_str().unwrap_or_default();
        let real = Path::new(written).canonicalize().unwrap_or_else(|_| written.into());
        self.spellings.insert(real.clone(), written.into());
        let bytes = real.is_file().then(|| std::fs::read(&real).ok()).flatten();
        (real, bytes.and_then(|bytes| Source::decode(written, &bytes).ok()))
    }

    pub(super) fn lent(&self, number: &Json) -> Option<Rc<Source>> {
        self.lent.get(usize::try_from(number.as_u64()?).ok()?.checked_sub(1)?).cloned()
    }

    pub(super) fn describe(&mut self, source: &Rc<Source>) -> Json {
        let name = source.path().rsplit(['/', '\\']).next();
        if let Some(path) = self.find(source.path()).and_then(|real| self.spellings.get(&real)) {
            return json!({ "name": name, "path": path.to_string_lossy() });
        }
        let index = self.lent.iter().position(|lent| Rc::ptr_eq(lent, source)).unwrap_or_else(|| {
            self.lent.push(source.clone());
            self.lent.len() - 1
        });
        json!({ "name": name, "sourceReference": index + 1 })
    }
}
