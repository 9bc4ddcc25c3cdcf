//! The project's components: making them, giving them files, and changing which one an instance is.

mod catalog;
mod detaching;
mod globals;
mod inlining;
mod making;
mod moving;
mod swapping;
pub(crate) mod thumbnails;
mod transplant;

use crate::{Command, Editor, Result};

pub(crate) fn install(editor: &mut Editor) -> Result {
    let commands = [
        Command::new("make-component", |editor| editor.prompt("name-component", "", making::make))
            .keys(&["ctrl+alt+k"])
            .when(|editor| editor.can_edit() && !editor.selected_widgets().is_empty()),
        Command::new("edit-component", Editor::enter_instance).when(Editor::has_instance_selected),
        Command::new("swap-component", swapping::ask).when(Editor::has_instance_selected),
        Command::new("detach-instance", detaching::detach).when(Editor::has_instance_selected),
        Command::new("move-component", moving::ask).when(moving::has_subject),
    ];
    editor.add_commands("arrange", commands)
}
