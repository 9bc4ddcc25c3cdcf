//! Opening a file in the user's own code editor.

use std::process::{Command as Process, Stdio};

use maodian_document::Node;

use crate::{Command, Editor, Fault, Result};

const SETTING: &str = "code-editor";

pub(super) fn install(editor: &mut Editor) -> Result {
    let choose = |editor: &mut Editor| {
        editor.prompt("name-code-editor", &template(editor), |editor, typed| {
            editor.settings.set(SETTING, typed);
            Ok(())
        })
    };
    let commands = [
        Command::new("open-outside", open_selected)
            .keys(&["ctrl+shift+e"])
            .when(|editor| !editor.sheet.path.is_empty()),
        Command::new("choose-code-editor", choose),
    ];
    editor.add_commands("window", commands)
}

/// The command line, in which `FILE` and `LINE` stand for the place. By default the system picks the program.
fn template(editor: &Editor) -> String {
    let system = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    editor.settings.get::<String>(SETTING).filter(|it| !it.is_empty()).unwrap_or(format!("{system} FILE"))
}

/// Opens the selected script's file, or else the document at the selected element.
fn open_selected(editor: &mut Editor) -> Result {
    let (path, node) = (editor.sheet.path.clone(), editor.selected());
    let source = node.filter(|node| node.name() == "Script").and_then(|node| node.get("src"));
    match source.and_then(|source| maodian::files::resolve(&path, source).ok()) {
        Some(script) => editor.open_outside(&script, 1),
        None => {
            let before = &editor.document().text()[..node.map(Node::range).unwrap_or_default().start];
            editor.open_outside(&path, before.matches('\n').count() + 1)
        }
    }
}

impl Editor {
    pub(crate) fn open_outside(&mut self, path: &str, line: usize) -> Result {
        let (template, file) = (template(self), self.workspace().root().join(path).display().to_string());
        // Double quotes keep a word together. No shell is involved, so a file's name is only ever an argument.
        let pieces = template.split('"').enumerate();
        let words = pieces
            .flat_map(|(index, piece)| if index % 2 == 0 { piece.split_whitespace().collect() } else { vec![piece] });
        let mut words = words.map(|word| word.replace("LINE", &line.to_string()).replace("FILE", &file));
        let mut process = Process::new(words.next().unwrap_or_default());
        process.args(words).args((!template.contains("FILE")).then_some(&file)).stdin(Stdio::null());
        let mut child = process.spawn().map_err(|error| Fault::Refused("no-code-editor", error.to_string()))?;
        std::thread::spawn(move || child.wait());
        Ok(())
    }
}
