//! The project's components: making them, giving them files, and changing which one an instance is.

mod catalog;
mod detaching;
mod globals;
mod inlining;
mod making;
mod moving;
mod rewriting;
mod swapping;
mod thumbnails;

use crate::context::Context;
use crate::context::command::Command;
use crate::model::fault::Result;

pub(crate) fn install(context: &mut Context) -> Result {
    let commands = [
        Command::new("make-component", |context| context.prompt("name-component", "", making::make))
            .keys(&["ctrl+alt+k"])
            .when(|context| context.can_edit() && !context.selected_widgets().is_empty()),
        Command::new("edit-component", Context::enter_instance).when(Context::has_instance_selected),
        Command::new("swap-component", swapping::ask).when(Context::has_instance_selected),
        Command::new("detach-instance", detaching::detach).when(Context::has_instance_selected),
        Command::new("move-component", moving::ask).when(moving::has_subject),
    ];
    context.add_commands("arrange", commands)
}
