//! Opening a file in the user's own code editor.

use std::path::Path;
use std::process::{Command as Process, Stdio};

use maodian_document::Node;

use crate::context::Context;
use crate::context::command::Command;
use crate::model::fault::{Fault, Result};

const SETTING: &str = "code-editor";

pub(crate) fn install(context: &mut Context) -> Result {
    let choose = |context: &mut Context| {
        context.prompt("name-code-editor", &template(context), |context, typed| {
            context.settings.set(SETTING, typed);
            Ok(())
        })
    };
    let commands = [
        Command::new("open-outside", open_selected)
            .keys(&["ctrl+shift+e"])
            .when(|context| !context.tab.path.is_empty()),
        Command::new("choose-code-editor", choose),
    ];
    context.add_commands("window", commands)
}

/// The command line, in which `FILE` and `LINE` stand for the place. While it is empty, the system picks the program.
fn template(context: &Context) -> String {
    context.settings.get(SETTING).unwrap_or_default()
}

/// Opens the selected script's file, or else the document at the selected element.
fn open_selected(context: &mut Context) -> Result {
    let path = context.tab.path.clone();
    let node = context.selected();
    let source = node.filter(|node| node.name() == "Script").and_then(|node| node.get("src"));
    match source.and_then(|source| maodian::files::resolve(&path, source).ok()) {
        Some(script) => context.open_outside(&script, 1),
        None => {
            let before = &context.document().text()[..node.map(Node::range).unwrap_or_default().start];
            context.open_outside(&path, before.matches('\n').count() + 1)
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

impl Context {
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
