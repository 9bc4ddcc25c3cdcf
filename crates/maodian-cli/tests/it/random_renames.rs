//! Random renames, moves, outside edits and undos leave the showcase sound, looking the same, and with every edit.
//!
//! `MAODIAN_STEPS=500` makes a long run, and `MAODIAN_SEED` another one.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use maodian::Value;
use maodian::files::{Folder, Vfs, extension};
use maodian_index::{Applied, Checker, FileKind, Index, Symbol, SymbolKind};
use maodian_testing::{Harness, Monkey};

use crate::sandbox::Sandbox;

const KINDS: [SymbolKind; 7] = [
    SymbolKind::Id,
    SymbolKind::Component,
    SymbolKind::Parameter,
    SymbolKind::Style,
    SymbolKind::Timeline,
    SymbolKind::Message,
    SymbolKind::PaletteEntry,
];
const MOST_TRIES: usize = 40;
const FOLDERS: [&str; 5] = ["", "screens/", "art/", "新 的/", "deep/er/"];

struct Trial {
    root: PathBuf,
    index: Index,
    monkey: Monkey,
    /// Each rename that can be undone, with the files as they were before it.
    done: Vec<(Applied, BTreeMap<String, Vec<u8>>)>,
    /// The comment that each outside edit has added.
    comments: Vec<String>,
    step: usize,
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

/// Each picture becomes a small one of a colour of its own, which is far quicker to load and as easily told apart.
fn copy_of_showcase() -> Sandbox {
    let (files, sandbox) = (Vfs::from(Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/showcase"))), Sandbox::new());
    for (number, path) in (0_u8..).zip(files.walk().unwrap()) {
        let color = [number.wrapping_mul(37), number.wrapping_mul(101), number, 255];
        match extension(&path).as_str() {
            "webp" => sandbox.file(&path, maodian_sprites::encode_png(8, 8, &color.repeat(64))),
            _ => sandbox.file(&path, files.read(&path).unwrap().bytes),
        };
    }
    sandbox
}

impl Trial {
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let files = Vfs::from(Folder::new(&self.root));
        files
            .walk()
            .unwrap()
            .into_iter()
            .map(|path| (path.clone(), files.read(&path).unwrap().bytes.to_vec()))
            .collect()
    }

    /// The login screen, the world with its tutorial, and each window. The harness fails on any warning.
    fn pictures(&self) -> Vec<Vec<u8>> {
        let mut test = Harness::new(maodian::new_ui()).screen(480, 270, 1.0);
        maodian::open_in(&mut test.ui, &self.root).unwrap();
        let mut pictures = vec![test.render().pixels];
        test.ui.post("enter", Value::Nil);
        for window in ["bag", "ranking", "settings", "gallery"] {
            test.ui.post("toggle", window);
            test.ui.post("cast", 1);
            test.frame();
            test.ui.update(0.6);
            pictures.push(test.render().pixels);
        }
        pictures
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.monkey.below(items.len())].clone()
    }

    fn paths(&self, kinds: &[FileKind]) -> Vec<String> {
        let is_wanted = |path: &&str| kinds.contains(&self.index.kind_of(path).unwrap());
        self.index.paths().filter(is_wanted).map(String::from).collect()
    }

    fn any_name(&mut self, kind: SymbolKind) -> (Symbol, String) {
        let (symbol, _) = self.pick(&self.index.symbols(kind));
        // Now and then a name that is in use, which must be refused wherever it would be confused.
        let other = self.pick(&self.index.symbols(kind)).0.name().to_owned();
        let takes_other = other != symbol.name() && self.monkey.below(4) == 0;
        let new = if takes_other { other } else { format!("{}_{}", symbol.name(), self.step) };
        (symbol, new)
    }

    fn any_move(&mut self) -> (Symbol, String) {
        let kinds = self.pick(&[&[FileKind::Image][..], &[FileKind::Layout], &[FileKind::Script]]);
        let (path, folder) = (self.pick(&self.paths(kinds)), self.pick(&FOLDERS));
        let (own_folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        match self.monkey.below(3) {
            0 if !own_folder.is_empty() => (Symbol::File(own_folder.into()), format!("{folder}f{}", self.step)),
            1 => (Symbol::File(path.clone()), format!("{folder}{name}")),
            _ => (Symbol::File(path.clone()), format!("{folder}n{}{name}", self.step)),
        }
    }

    /// As a user does, it goes ahead only if the preview has nothing that can't be followed.
    fn rename(&mut self, choose: impl Fn(&mut Self) -> (Symbol, String)) -> String {
        for _ in 0..MOST_TRIES {
            let (symbol, new) = choose(self);
            if let Some(change) = self.index.rename(&symbol, &new).ok().filter(|change| change.unfollowed.is_empty()) {
                let before = self.files();
                self.done.push((change.apply(&mut self.index, &self.root).unwrap(), before));
                return format!("{} `{symbol}` became `{new}`", symbol.kind());
            }
        }
        panic!("nothing of the kind can be renamed in full");
    }

    /// Adds a comment, as often as not to a file that the last rename wrote; or a layout that uses what it moved.
    fn edit_outside(&mut self) -> String {
        let comment = format!("outside edit {}.", self.step);
        let last = self.done.last().map(|(applied, _)| applied.clone());
        let image = last.iter().flat_map(Applied::moves).find(|it| self.index.kind_of(&it.to) == Some(FileKind::Image));
        let mut paths: Vec<_> = last.iter().flat_map(Applied::edited).map(String::from).collect();
        if paths.is_empty() || self.monkey.below(2) == 0 {
            paths = self.paths(&[FileKind::Layout, FileKind::Script, FileKind::Messages]);
        }
        let (path, text) = match image.filter(|_| self.monkey.below(2) == 0) {
            Some(image) => {
                (format!("new{}.xml", self.step), format!(r#"<Layout><Image src="{}"/></Layout>"#, image.to))
            }
            None => {
                let path = self.pick(&paths);
                (path.clone(), fs::read_to_string(self.root.join(path)).unwrap())
            }
        };
        let line = match extension(&path).as_str() {
            "xml" => format!("<!-- {comment} -->"),
            "lua" => format!("-- {comment}"),
            _ => format!("# {comment}"),
        };
        fs::write(self.root.join(&path), format!("{text}\n{line}\n")).unwrap();
        self.comments.push(comment);
        format!("`{path}` was edited")
    }

    fn undo(&mut self) -> String {
        let Some((applied, before)) = self.done.pop() else { return "there was nothing to undo".into() };
        let now = self.files();
        if let Err(refusal) = applied.undo(&mut self.index, &self.root) {
            assert!(self.files() == now, "a refused undo changed files");
            // What came before can be undone no more safely than this.
            self.done.clear();
            assert!(!self.comments.is_empty(), "{refusal}");
            return format!("an undo was refused: {}", refusal.message());
        }
        let is_edited = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("outside edit");
        for (path, bytes) in self.files().iter().filter(|(_, bytes)| !is_edited(bytes)) {
            assert!(before.get(path) == Some(bytes), "`{path}` is not as it was");
        }
        "the last rename was undone".into()
    }
}

#[test]
fn the_showcase_survives_renames_moves_outside_edits_and_undos() {
    let sandbox = copy_of_showcase();
    let root = sandbox.path("");
    let index = Index::new(Folder::new(&root).into(), &maodian::new_ui);
    let monkey = Monkey::new(setting("MAODIAN_SEED", 1) as u64);
    let mut trial = Trial { root, index, monkey, done: Vec::new(), comments: Vec::new(), step: 0 };
    let (pictures, mut checker) = (trial.pictures(), Checker::new());
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
    let mut kinds = KINDS.into_iter().cycle();
    for step in 0..setting("MAODIAN_STEPS", 16) {
        trial.step = step;
        let action = match trial.monkey.below(8) {
            0..3 => {
                let kind = kinds.next().unwrap();
                trial.rename(|trial| trial.any_name(kind))
            }
            3 | 4 => trial.rename(Trial::any_move),
            5 => trial.edit_outside(),
            _ => trial.undo(),
        };
        println!("{step}: {action}");
        trial.index.refresh();
        assert_eq!(checker.check(&trial.index, &maodian::new_ui).to_string(), "");
        assert!(trial.pictures() == pictures, "a screen looks different");
        let all: String = trial.files().values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        assert_eq!(trial.comments.iter().find(|comment| !all.contains(*comment)), None);
    }
    assert!(sandbox.run("check .").passed().out.contains("no faults"));
}
