//! Importing into a folder that already has files.

use std::fs;
use std::path::PathBuf;

use maodian_import::{Options, Result, Summary, import};
use tempfile::TempDir;

use super::writer::{Layer, RGB, group, solid};
use super::{BLUE, RED, assert_has};

struct Studio(TempDir);

impl Studio {
    fn with(layers: Vec<Layer>) -> Self {
        let studio = Self(TempDir::new().unwrap());
        studio.import(layers);
        studio
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("ui").join(path)
    }

    fn try_import(&self, name: &str, layers: Vec<Layer>, overwrite: bool) -> Result<Summary> {
        let source = self.0.path().join(name);
        fs::write(&source, RGB.layered(layers)).unwrap();
        import(&source, &self.path(""), &Options { overwrite, ..Options::default() }, &mut |_| {})
    }

    /// Returns the report.
    fn import(&self, layers: Vec<Layer>) -> String {
        self.try_import("hud.psd", layers, false).unwrap().report.to_markdown()
    }

    fn layout(&self) -> String {
        fs::read_to_string(self.path("main.xml")).unwrap()
    }

    fn edit(&self, old: &str, new: &str) {
        assert_has(&self.layout(), &[old]);
        fs::write(self.path("main.xml"), self.layout().replace(old, new)).unwrap();
    }
}

/// A square whose size tells it from the others.
fn square(name: &str, at: i32, side: i32) -> Layer {
    solid(name, [at, at, at + side, at + side], RED)
}

#[test]
fn the_artists_changes_and_the_designers_edits_are_merged() {
    let studio = Studio::with(vec![
        square("a", 1, 1),
        square("b", 2, 2),
        square("c", 3, 3),
        square("d", 4, 4),
        square("e", 5, 5),
        square("f", 6, 6),
    ]);
    studio.edit(r#"<Image id="a""#, "<!-- mine -->\n    <Label id=\"g\"/>\n    <Image on-click='go()' id=\"health\"");
    studio.edit(r#"pos="2 2""#, r#"side="bottom""#);
    studio.edit("    <Image id=\"c\" src=\"art/c.png\" pos=\"3 3\"/>\n", "");
    studio.edit(r#"id="e""#, r#"id="e" tooltip="Hi""#);
    let old_art = fs::read(studio.path("art/a.png")).unwrap();

    let layers = || {
        vec![
            square("f", 6, 6),
            solid("a", [9, 9, 12, 12], BLUE),
            square("b", 7, 2),
            square("c", 3, 3),
            square("g", 8, 8),
        ]
    };
    let report = studio.import(layers());
    let wanted = r#"<Layout version="1">
  <Panel id="document" size="120 120" clip="true">
    <!-- mine -->
    <Label id="g"/>
    <Image id="e" tooltip="Hi" src="art/e.png" pos="5 5"/>
    <Image id="f" src="art/f.png" pos="6 6"/>
    <Image on-click='go()' id="health" src="art/a.png" pos="9 9"/>
    <Image id="b" src="art/b.png" side="bottom"/>
    <Image id="g_2" src="art/g_2.png" pos="8 8"/>
  </Panel>
</Layout>
"#;
    assert_eq!(studio.layout(), wanted);
    assert_ne!(fs::read(studio.path("art/a.png")).unwrap(), old_art);
    assert_has(&report, &["`main.xml: b`: its new place", "`main.xml: e`: it is no longer"]);
    studio.import(layers());
    assert_eq!(studio.layout(), wanted);
}

#[test]
fn a_layer_keeps_its_id_when_it_is_renamed_or_regrouped() {
    let studio = Studio::with(vec![square("a", 1, 1).numbered(7), square("a", 2, 2).numbered(8)]);
    studio.edit(r#"id="a_2""#, r#"id="a_2" tooltip="Hi""#);
    studio.import(vec![square("a", 3, 3).numbered(9), group("box", vec![square("new name", 2, 2).numbered(8)])]);
    assert_has(
        &studio.layout(),
        &["<Panel id=\"box\" pos=\"2 2\" size=\"2 2\">\n      <Image id=\"a_2\" tooltip=\"Hi\""],
    );
}

#[test]
fn edited_moved_and_added_art_is_respected() {
    let studio = Studio::with(vec![square("a", 1, 1), square("b", 2, 2)]);
    fs::write(studio.path("art/a.png"), "repainted").unwrap();
    fs::write(studio.path("art/c.png"), "mine").unwrap();
    fs::rename(studio.path("art/b.png"), studio.path("Gem.png")).unwrap();
    studio.edit("art/b.png", "Gem.png");
    for side in [5, 6] {
        let old = fs::read(studio.path("Gem.png")).unwrap();
        let report = studio.import(vec![square("a", 1, side + 5), square("b", 2, side), square("c", 3, 3)]);
        assert_has(&report, &["`art/a.png`: the layer's new art"]);
        assert_ne!(fs::read(studio.path("Gem.png")).unwrap(), old);
    }
    assert_eq!(
        ["art/a.png", "art/c.png"].map(|path| fs::read_to_string(studio.path(path)).unwrap()),
        ["repainted", "mine"]
    );
    assert_has(&studio.layout(), &["art/c_2.png", "Gem.png"]);
    assert!(!studio.path("art/b.png").exists());
}

#[test]
fn nothing_is_lost_unasked() {
    let studio = Studio::with(vec![square("a", 1, 1)]);
    let before = studio.layout();
    assert!(studio.try_import("bag.psd", vec![square("z", 2, 2)], false).unwrap_err().would_overwrite());
    assert_eq!(studio.layout(), before);
    studio.try_import("hud v2.PSD", vec![square("a", 1, 2)], false).unwrap();

    studio.edit("</Layout>", "");
    assert_has(&studio.try_import("hud.psd", vec![square("a", 1, 1)], false).unwrap_err().to_string(), &["main.xml:"]);

    fs::remove_dir_all(studio.path("")).unwrap();
    fs::create_dir(studio.path("")).unwrap();
    fs::write(studio.path("Main.XML"), "mine").unwrap();
    assert!(studio.try_import("hud.psd", vec![square("a", 1, 1)], false).unwrap_err().would_overwrite());
    assert_eq!(fs::read_dir(studio.path("")).unwrap().count(), 1);
    studio.try_import("hud.psd", vec![square("a", 1, 1)], true).unwrap();
    assert_eq!(fs::read_to_string(studio.path("Main.XML")).unwrap(), before);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link() {
    let studio = Studio(TempDir::new().unwrap());
    let outside = studio.0.path().join("outside");
    for folder in [&outside, &studio.path("")] {
        fs::create_dir(folder).unwrap();
    }
    std::os::unix::fs::symlink(&outside, studio.path("art")).unwrap();
    assert_has(
        &studio.try_import("hud.psd", vec![square("a", 1, 1)], true).unwrap_err().to_string(),
        &["symbolic link"],
    );
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}
