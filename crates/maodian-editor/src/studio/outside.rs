//! Opening a file in the user's own code editor.

use std::path::Path;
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

/// The command line, in which `FILE` and `LINE` stand for the place. While it is empty, the system picks the program.
fn template(editor: &Editor) -> String {
    editor.settings.get(SETTING).unwrap_or_default()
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

/// Starts the user's command. No shell reads it, so a file's name is only ever an argument.
fn start(template: &str, file: &Path, line: usize) -> std::io::Result<()> {
    // Double quotes keep a word together.
    let pieces = template.split('"').enumerate();
    let mut words =
        pieces.flat_map(|(index, piece)| if index % 2 == 0 { piece.split_whitespace().collect() } else { vec![piece] });
    // On Windows `code` is `code.cmd`, which `Process` doesn't look for.
    let program = which::which(words.next().unwrap_or_default()).map_err(std::io::Error::other)?;
    let mut process = Process::new(program);
    process.args(words.map(|word| word.replace("LINE", &line.to_string()).replace("FILE", &file.to_string_lossy())));
    if !template.contains("FILE") {
        process.arg(file);
    }
    let mut child = process.stdin(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

impl Editor {
    /// Opens a file of the project in the user's code editor, or else in the program that the system picks for it.
    pub(crate) fn open_outside(&mut self, path: &str, line: usize) -> Result {
        let file = self.workspace().root().join(path);
        // On Windows the root starts with `\\?\`, which Explorer and most editors don't understand.
        let file = dunce::simplified(&file);
        let started = match template(self).as_str() {
            "" => open::that_detached(file),
            template => start(template, file, line),
        };
        started.map_err(|error| Fault::Refused("no-code-editor", error.to_string()))
    }
}
