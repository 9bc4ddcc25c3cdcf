//! A project's texts as one request sees them, and how they are related.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maodian_core::Ui;
use maodian_markup::Source;

use super::file::{File, Spelling};
use super::vocabulary::At;
use super::workspace::{Workspace, inner_path, overlaid, paths_in, root_of};

pub(super) struct Project {
    pub root: PathBuf,
    /// It has the project's files, theme and messages, and no layout open.
    pub ui: Ui,
    /// Of every file, images too.
    pub paths: Vec<String>,
    /// The first is the one that the request is about.
    pub files: Vec<File>,
    pub entry: Option<usize>,
    pub components: BTreeMap<String, Vec<At>>,
    /// What each file imports or runs.
    uses: Vec<Vec<usize>>,
    families: Vec<OnceCell<Vec<usize>>>,
}

impl Project {
    /// `None` if the file is none of Maodian's.
    pub(super) fn around(workspace: &Workspace, path: &Path) -> Option<Self> {
        let (root, own) = (root_of(path), inner_path(path));
        let sources = workspace.sources_in(root);
        let vfs = overlaid(root, sources.iter().map(|source| (source.path(), source.text())));
        let (mut ui, paths) = ((workspace.new_ui)(), paths_in(&vfs));
        let read = |path: &String| {
            Spelling::of(path)?;
            File::new(Source::decode(path, &vfs.read_at_most(path, ui.limits().file_bytes as u64).ok()?.bytes).ok()?)
        };
        let mut files = vec![read(&own)?];
        files.extend(paths.iter().filter(|path| **path != own).filter_map(read));
        // Its faults are the diagnostics' to tell. Opening a layout loads the built-in theme.
        let entry = ui.load_project(vfs).ok().and_then(|entry| files.iter().position(|file| file.path() == entry));
        _ = ui.open_text("empty.xml", "<Layout/>");

        let mut components = BTreeMap::<String, Vec<At>>::new();
        for (index, file) in files.iter().enumerate() {
            for node in (0..file.outline.nodes.len()).filter(|node| file.name(*node) == "Component") {
                let name = file.value(node, "name").unwrap_or_default().to_owned();
                components.entry(name).or_default().push(At { file: index, node });
            }
        }
        let uses = files.iter().map(|file| uses_of(file, &files)).collect();
        let families = vec![OnceCell::new(); files.len()];
        Some(Self { root: root.to_owned(), ui, paths, files, entry, components, uses, families })
    }

    /// A file and all that it uses.
    fn closure(&self, file: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![file], 0);
        while let Some(file) = found.get(next).copied() {
            let fresh: Vec<_> = self.uses[file].iter().copied().filter(|used| !found.contains(used)).collect();
            found.extend(fresh);
            next += 1;
        }
        found
    }

    /// The files whose names a file sees, nearest first: what it uses, then what uses it with all that those use.
    pub(super) fn family(&self, file: usize) -> &[usize] {
        self.families[file].get_or_init(|| {
            let mut family = self.closure(file);
            let users =
                (0..self.files.len()).map(|other| self.closure(other)).filter(|closure| closure.contains(&file));
            for member in users.flatten() {
                if !family.contains(&member) {
                    family.push(member);
                }
            }
            family
        })
    }

    /// The layout that `name:id` reaches into.
    pub(super) fn layout_named(&self, name: &str) -> Option<usize> {
        let is_named = |file: &File| {
            let stem = file.path().rsplit_once('.').map_or("", |(stem, _)| stem);
            (stem == name || stem.rsplit('/').next() == Some(name))
                && (!file.outline.nodes.is_empty() || file.is_lua_layout())
        };
        self.files.iter().position(is_named)
    }
}

fn uses_of(file: &File, all: &[File]) -> Vec<usize> {
    let imports = (0..file.outline.nodes.len()).filter(|node| matches!(file.name(*node), "Import" | "Script"));
    let imports = imports.filter_map(|node| maodian_vfs::resolve(file.path(), file.value(node, "src")?).ok());
    let literals = file.code().into_iter().flat_map(|(code, _)| file.literals(&code));
    let required = literals
        .filter(|literal| file.text(&literal.receiver) == "require")
        .map(|literal| module_path(file.text(&literal.span)));
    imports
        .chain(required)
        .filter_map(|path| all.iter().position(|other| other.path().eq_ignore_ascii_case(&path)))
        .collect()
}

/// The file that `require` loads.
pub(super) fn module_path(name: &str) -> String {
    format!("{}.lua", name.replace('.', "/"))
}
