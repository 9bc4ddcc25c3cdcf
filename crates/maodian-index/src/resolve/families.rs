//! Which files are loaded together, through `Import`, `Script` and `require`.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::facts::{FileKind, Holder, Role};
use crate::index::{FileId, Index};
use crate::indexed::Key;
use crate::paths::fold;

impl Index {
    pub(crate) fn included_by(&self, file: FileId) -> impl DoubleEndedIterator<Item = FileId> {
        self.file(file).facts.includes.iter().filter_map(|include| self.by_folded.get(&include.path).copied())
    }

    pub(crate) fn includers_of(&self, file: FileId) -> impl Iterator<Item = FileId> {
        self.files_with(&Key::Includes(fold(&self.file(file).path)))
    }

    /// A file and all that it includes. Of two that define a component, the one whose definition counts comes first.
    pub(crate) fn closure(&self, file: FileId) -> Vec<FileId> {
        // The loader reads a file after those that it imports, and lets the last one win.
        let mut seen = FxHashSet::from_iter([file]);
        let mut loaded = Vec::new();
        let mut open = vec![(file, self.included_by(file))];
        while let Some((current, included)) = open.last_mut() {
            match included.find(|next| seen.insert(*next)) {
                Some(next) => open.push((next, self.included_by(next))),
                None => {
                    loaded.push(*current);
                    open.pop();
                }
            }
        }
        loaded.reverse();
        loaded
    }

    /// A file and all that include it.
    pub(crate) fn hosts(&self, file: FileId) -> BTreeSet<FileId> {
        reach([file], |file| self.includers_of(file))
    }

    /// Every file that may be part of one open layout with this one. A test sees the entry's globals.
    pub(crate) fn family(&self, file: FileId) -> Rc<BTreeSet<FileId>> {
        if let Some(known) = self.caches.borrow().families.get(&file) {
            return known.clone();
        }
        let entry = self.entry().filter(|_| self.is_loose(file));
        let family = Rc::new(reach(self.hosts(file).into_iter().chain(entry), |file| self.included_by(file)));
        self.caches.borrow_mut().families.insert(file, family.clone());
        family
    }

    /// Whether a script may run outside any layout, as a test or a shared module does, and so see into all of them.
    pub(crate) fn is_loose(&self, file: FileId) -> bool {
        let kind = |file: FileId| self.file(file).facts.kind;
        if kind(file) == FileKind::Layout {
            return false;
        }
        let hosts = self.hosts(file);
        hosts.iter().any(|host| kind(*host) == FileKind::Test) || hosts.iter().all(|it| kind(*it) != FileKind::Layout)
    }

    /// The layouts whose paths a script gives straight to `ui.open`.
    pub(crate) fn layouts_opened_by(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let strings = self.file(file).facts.strings.iter();
        let paths = strings.filter(|it| matches!(&it.holder, Holder::Sink(sink) if sink.role == Role::RootFile));
        paths.filter_map(|path| self.id_of(&maodian_vfs::resolve("", path.text.text()).ok()?))
    }

    /// The layouts that `name:id` may reach into.
    pub(crate) fn layouts_named(&self, name: &str) -> impl Iterator<Item = FileId> + use<'_> {
        self.files_with(&Key::LayoutName(name.into()))
    }
}

/// `starts`, and all that `next` leads to from them.
pub(crate) fn reach<I: IntoIterator<Item = FileId>>(
    starts: impl IntoIterator<Item = FileId>,
    next: impl Fn(FileId) -> I,
) -> BTreeSet<FileId> {
    let mut found = BTreeSet::from_iter(starts);
    let mut pending = Vec::from_iter(found.iter().copied());
    while let Some(file) = pending.pop() {
        pending.extend(next(file).into_iter().filter(|other| found.insert(*other)));
    }
    found
}
