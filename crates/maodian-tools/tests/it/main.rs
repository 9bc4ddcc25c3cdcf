//! The tools, as scripters and games use them.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod debugger;
mod inspector;
mod language;
mod manual;
mod memory;
mod reload;

use std::time::{Duration, Instant};

use maodian_core::Ui;
use maodian_testing::Harness;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

fn new_ui() -> Ui {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui).expect("the standard widgets register");
    maodian_lua::install(&mut ui);
    ui
}

/// A project on disk.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::Builder::new().prefix("我的 界面").tempdir().expect("a temporary folder"));
        for (path, text) in files.iter() {
            project.save(path, text);
        }
        project
    }

    fn path(&self, path: &str) -> std::path::PathBuf {
        self.0.path().join(path)
    }

    /// As editors do: it writes another file, and renames that.
    fn save(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().expect("a parent")).expect("a folder");
        std::fs::write(self.path(".saving"), text).expect("a file");
        std::fs::rename(self.path(".saving"), self.path(path)).expect("a rename");
    }

    fn open(&self) -> Harness {
        let mut test = Harness::new(new_ui());
        test.ui.open_project(maodian_vfs::Folder::new(self.0.path()).into(), None).expect("the project opens");
        test.frame();
        test
    }
}

/// Runs frames until another thread has brought something about.
#[track_caller]
fn frames_until(test: &mut Harness, mut is_done: impl FnMut(&mut Harness) -> bool) {
    let start = Instant::now();
    while !is_done(test) {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
        test.frame();
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
