//! Makes a project of the examples on one page of the manual.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Run, Sandbox};

/// Sets off the handlers of whatever is on the screen.
const TRY_EVERY_WIDGET: &str = "
local widgets = { ui.screen }
for _, widget in ipairs(widgets) do table.move(widget.children, 1, #widget.children, #widgets + 1, widgets) end
for place, widget in ipairs(widgets) do
  local other = widgets[place + 1] or ui.screen
  if widget.alive and other.alive then play.drag(widget, other) end
  if widget.alive then play.pinch(widget, 20, 40) end
  if widget.alive then play.click(widget, 'right') end
  if widget.alive then play.click(widget) end
end";

/// The entry of a page that shows none.
const BACKDROP: &str = r#"<Layout><Panel layer="world" hit="none" background="{palette.window}"/></Layout>"#;

/// A fenced block of code.
pub(super) struct Block {
    pub language: String,
    pub code: String,
    line: usize,
    /// The file that the text before it names, by ending like "This is `main.xml`:".
    file: Option<String>,
}

pub(super) struct Page {
    name: &'static str,
    pub blocks: Vec<Block>,
    /// Its project is the folder `ui`.
    pub sandbox: Sandbox,
}

fn manual() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text_before = "";
    let mut lines = text.lines().zip(1..);
    while let Some((text, line)) = lines.next() {
        if let Some(language) = text.strip_prefix("```") {
            let code = lines.by_ref().take_while(|(text, _)| *text != "```").flat_map(|(text, _)| [text, "\n"]);
            let named = text_before.strip_suffix("`:").and_then(|text| text.rsplit('`').next());
            let file = named.filter(|name| name.ends_with(&format!(".{language}"))).map(str::to_owned);
            blocks.push(Block { language: language.to_owned(), code: code.collect(), line, file });
            text_before = "";
        } else if !text.is_empty() {
            text_before = text;
        }
    }
    blocks
}

impl Page {
    pub(super) fn read(name: &'static str) -> Self {
        let blocks = blocks(&fs::read_to_string(manual().join(format!("{name}.md"))).unwrap());
        let sandbox = Sandbox::new();
        sandbox.file("font.ttf", maodian_text::test_font());
        Self { name, blocks, sandbox }
    }

    /// With the least project that opens.
    pub(super) fn with_project(name: &'static str) -> Self {
        Self::read(name).file("maodian.toml", "").file("main.xml", BACKDROP)
    }

    /// Adds a file that the examples use, and don't show.
    pub(super) fn file(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.sandbox.file(&format!("ui/{path}"), bytes);
        self
    }

    /// Saves the blocks that the page names as files. A second block for one file is added to its end. Any other
    /// layout or script becomes a test, which ends by running `afterwards`.
    pub(super) fn save_examples(self, afterwards: &str) -> Self {
        let save = |path: &str, text: &str| _ = self.sandbox.file(&format!("ui/{path}"), text);
        let mut saved = HashSet::new();
        for Block { language, code, line, file } in &self.blocks {
            let name = format!("line-{line}");
            match (file, language.as_str()) {
                (Some(file), _) if saved.insert(file) => save(file, code),
                (Some(file), _) => {
                    let start = String::from_utf8(self.sandbox.read(&format!("ui/{file}"))).unwrap();
                    save(file, &(start + code));
                }
                (None, "lua") => save(&format!("tests/{name}.lua"), &format!("do {code} end\n{afterwards}")),
                (None, "xml") => {
                    let layout = if code.starts_with("<Layout") { code } else { &format!("<Layout>{code}</Layout>") };
                    save(&format!("{name}.xml"), layout);
                    let test = format!("ui.open('{name}.xml') play.frame() {TRY_EVERY_WIDGET}\n{afterwards}");
                    save(&format!("tests/{name}.lua"), &test);
                }
                (None, "toml" | "ftl") => panic!("{}.md:{line} should name its file", self.name),
                (None, _) => {}
            }
        }
        self
    }

    /// Runs the program, which must have nothing to warn of.
    #[track_caller]
    pub(super) fn run(&self, arguments: &str) -> Run {
        let run = self.sandbox.run(arguments).passed();
        assert!(!run.err.contains("warning"), "{}.md, in `maodian {arguments}`:\n{}", self.name, run.err);
        run
    }

    #[track_caller]
    pub(super) fn check_and_test(self) -> Self {
        self.run("check ui");
        self.run("test ui --font font.ttf --update");
        self
    }

    /// Draws the project after a play script, as one of the manual's pictures.
    pub(super) fn picture(self, name: &str, size: &str, play: &str) -> Self {
        self.sandbox.file("picture.lua", format!("{play}\nplay.leave() play.wait(1)"));
        self.run(&format!("render ui --font font.ttf --size {size} --play picture.lua -o picture.png"));
        self.store_picture("picture.png", name);
        self
    }

    /// Copies a file of the sandbox to the manual's pictures, if `MAODIAN_UPDATE` is set.
    pub(super) fn store_picture(&self, path: &str, name: &str) {
        let picture = self.sandbox.read(path);
        let stored = manual().join(format!("pictures/{name}.png"));
        if std::env::var_os("MAODIAN_UPDATE").is_some() {
            fs::write(&stored, picture).unwrap();
        }
        assert!(stored.exists(), "{} is missing; run this test with MAODIAN_UPDATE=1", stored.display());
    }
}
