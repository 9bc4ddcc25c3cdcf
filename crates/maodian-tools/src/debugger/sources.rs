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
    /// The path that the client uses for each real path.
    client_paths: HashMap<PathBuf, PathBuf>,
    /// The sources that are not on disk. The client asks for each by its `sourceReference`, which counts from 1.
    by_reference: Vec<Rc<Source>>,
}

impl Sources {
    /// The real path of a script's file, given the path that its diagnostics show. Each suffix is tried under `root`.
    fn find(&mut self, shown: &str) -> Option<PathBuf> {
        if let Some(known) = self.on_disk.get(shown) {
            return known.clone();
        }
        let tails = [shown].into_iter().chain(shown.match_indices(['/', '\\']).map(|(at, _)| &shown[at + 1..]));
        let tails = tails.filter(|tail| Path::new(tail).is_relative());
        let candidates = tails.filter_map(|tail| Some(self.root.as_ref()?.join(tail))).chain([shown.into()]);
        let found = candidates.filter(|path| path.is_file()).find_map(|path| Some((path.canonicalize().ok()?, path)));
        let real = found.map(|(real, path)| {
            self.client_paths.entry(real.clone()).or_insert_with(|| std::path::absolute(&path).unwrap_or(path));
            real
        });
        self.on_disk.insert(shown.to_owned(), real.clone());
        real
    }

    /// The path by which breakpoints are matched to a script.
    pub(super) fn key(&mut self, source: &Source) -> PathBuf {
        self.find(source.path()).unwrap_or_else(|| source.path().into())
    }

    /// As [`Self::key`], for the protocol's `Source`. It also gives the text, if that can be read.
    pub(super) fn resolve(&mut self, source: &Json) -> (PathBuf, Option<Rc<Source>>) {
        if let Some(known) = self.by_reference(&source["sourceReference"]) {
            return (known.path().into(), Some(known));
        }
        let written = source["path"].as_str().unwrap_or_default();
        let real = Path::new(written).canonicalize().unwrap_or_else(|_| written.into());
        self.client_paths.insert(real.clone(), written.into());
        let bytes = if real.is_file() { std::fs::read(&real).ok() } else { None };
        (real, bytes.and_then(|bytes| Source::decode(written, &bytes).ok()))
    }

    pub(super) fn by_reference(&self, number: &Json) -> Option<Rc<Source>> {
        self.by_reference.get(usize::try_from(number.as_u64()?).ok()?.checked_sub(1)?).cloned()
    }

    pub(super) fn describe(&mut self, source: &Rc<Source>) -> Json {
        let name = source.path().rsplit(['/', '\\']).next();
        if let Some(path) = self.find(source.path()).and_then(|real| self.client_paths.get(&real)) {
            return json!({ "name": name, "path": path.to_string_lossy() });
        }
        let index = self.by_reference.iter().position(|known| Rc::ptr_eq(known, source)).unwrap_or_else(|| {
            self.by_reference.push(source.clone());
            self.by_reference.len() - 1
        });
        json!({ "name": name, "sourceReference": index + 1 })
    }
}
