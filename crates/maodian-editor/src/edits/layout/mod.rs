//! Edits that need to know where widgets are: anchors, alignment, grouping, pasting.

pub(crate) mod anchors;
mod arrange;
mod attachments;
mod clipboard;
pub(crate) mod fitting;
mod grouping;
pub(crate) mod insertion;
mod style_clipboard;
mod tracks;

use crate::context::command::Command;
use crate::context::{Context, selection};
use crate::model::fault::Result;

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_commands("edit", clipboard::commands().map(Command::on_elements))?;
    context.add_commands("edit", style_clipboard::commands().map(Command::on_elements))?;
    context.add_commands("", attachments::commands())?;
    context.add_commands("edit", selection::selection_commands())?;
    arrange::install(context)?;
    context.add_commands("", anchors::commands())
}
