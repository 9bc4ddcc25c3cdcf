//! Packing, through the public API.

mod contents;
mod fonts;
mod safety;

use std::fs;
use std::path::PathBuf;

use maodian::Diagnostics;
use maodian::files::Vfs;
use maodian_pack::{Options, Report};
use tempfile::TempDir;

/// A project in `ui`, in a temporary folder.
struct Project(TempDir);

impl Project {
    fn new(settings: &str, widgets: &str) -> Self {
        let project = Self(TempDir::new().expect("a temporary folder"));
        project.file("maodian.toml", settings).file("main.xml", format!("<Layout>\n{widgets}\n</Layout>"));
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("ui").join(path)
    }

    fn file(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().expect("a parent")).expect("a folder");
        fs::write(self.path(path), bytes).expect("a file");
        self
    }

    /// Adds files by name: a picture for each PNG, and a line of Lua for any other.
    fn files(&self, paths: &str) -> &Self {
        for path in paths.split_whitespace() {
            match path.ends_with(".png") {
                true => self.file(path, maodian_sprites::encode_png(1, 1, &[255; 4])),
                false => self.file(path, "-- text"),
            };
        }
        self
    }

    fn pack_to(&self, out: &str) -> Result<Report, Diagnostics> {
        let project = maodian::find_project(self.path("")).expect("the project");
        maodian_pack::pack(&project, &self.path(out), &Options::default(), &maodian::new_ui, |_| ())
    }

    #[track_caller]
    fn pack(&self) -> (Report, Vfs) {
        let report = self.pack_to("../ui.pack").unwrap_or_else(|faults| panic!("{faults}"));
        (report, maodian::find_project(self.path("../ui.pack")).expect("the pack").vfs)
    }

    /// The paths in the pack, less its settings, its entry and its pages.
    #[track_caller]
    fn packed(&self) -> String {
        let mut paths = self.pack().1.walk_where(|_| true).expect("its files");
        paths.retain(|path| !["maodian.toml", "main.xml"].contains(&path.as_str()) && !path.starts_with(".maodian/"));
        paths.join(" ")
    }
}
