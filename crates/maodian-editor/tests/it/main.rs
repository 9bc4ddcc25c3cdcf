//! The editor, driven as a user drives it.

mod behaviour;
mod chinese;
mod files;
mod import;
mod layers;
mod library;
mod names;
mod patching;
mod random;
mod scripts;
mod studio;
mod workspace;

use std::path::{Path, PathBuf};

use maodian::markup::Source;
use maodian::soft::{Offscreen, SoftRenderer};
use maodian::text::FontData;
use maodian_editor::{Editor, Options};
use tempfile::TempDir;

const TOML: &str = "format = 1\nentry = \"main.xml\"\n";

/// A project and a folder for the editor's settings, which last for a test.
struct Desk(TempDir);

impl Desk {
    fn new(files: &[(&str, &[u8])]) -> Self {
        let desk = Self(TempDir::new().expect("a temporary folder"));
        desk.write("maodian.toml", TOML.as_bytes());
        for (path, bytes) in files.iter() {
            desk.write(path, bytes);
        }
        desk
    }

    fn root(&self) -> PathBuf {
        self.0.path().join("game")
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        maodian_document::write_atomically(&self.root().join(path), bytes).expect("a writable folder");
    }

    fn read(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.root().join(path)).expect("the file")
    }

    /// An editor on its start page. `MAODIAN_FONT` names a font to look at pictures with.
    fn start(&self) -> Editor {
        let font = std::env::var_os("MAODIAN_FONT").map(|path| FontData::new(std::fs::read(path).expect("the font")));
        let mut options = Options::default();
        options.fonts = vec![font.unwrap_or_else(maodian_text::test_font)];
        options.state_folder = Some(self.0.path().join("state"));
        let mut editor = Editor::new(options).unwrap_or_else(|fault| panic!("{fault}"));
        editor.ui.resize(1440, 900);
        editor
    }

    fn open(&self) -> Editor {
        let mut editor = self.start();
        editor.open(&self.root()).unwrap_or_else(|fault| panic!("{fault}"));
        editor
    }
}

/// Runs a script after `tests/play/helpers.lua`. A refusal that it didn't ask about, or a fault of the chrome, fails.
/// With `MAODIAN_PICTURES`, its pictures and the last frame of a failure go to that folder.
fn play(editor: Editor, name: &str, script: &str) -> Editor {
    let save = |name: &str, frame: &maodian::Frame| {
        if let Some(folder) = std::env::var_os("MAODIAN_PICTURES") {
            let canvas = SoftRenderer::new().capture(frame).expect("a picture");
            let png = maodian_sprites::encode_png(canvas.width, canvas.height, &canvas.pixels);
            std::fs::write(Path::new(&folder).join(format!("{name}.png")), png).expect("a writable folder");
        }
        Ok(())
    };
    let helpers = read_script("helpers").lines().filter(|line| !line.starts_with("--")).collect::<Vec<_>>().join(" ");
    let source = Source::new(name, format!("{helpers}\n{script}\nsame(editor.complaint(), nil)"));
    let (mut editor, result) = editor.play(&source, save);
    if let Err(error) = result {
        _ = save(&format!("failed-{name}"), editor.ui.frame());
        let notice = editor.find("notice").map(|notice| editor.read(notice, "text")).unwrap_or_default();
        let lines: Vec<_> = error.to_string().lines().map(|line| line.chars().take(300).collect::<String>()).collect();
        panic!(
            "{}\nlast notice: {notice}\n{}\n{}",
            lines.join("\n"),
            editor.ui.take_diagnostics(),
            editor.document().text().chars().take(2000).collect::<String>()
        );
    }
    let faults = editor.ui.take_diagnostics();
    let faults: Vec<_> =
        faults.iter().filter(|fault| !fault.message().contains("no font")).map(ToString::to_string).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    editor
}

fn read_script(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/play/{name}.lua", env!("CARGO_MANIFEST_DIR"))).expect("the script")
}
