//! Edits that need to know where widgets are: anchors, alignment, grouping, pasting.

mod anchors;
mod arrange;
mod clipboard;
mod fitting;
mod insertion;
mod tracks;

pub(crate) use self::anchors::Hold;
pub(crate) use self::fitting::{EDGES, number, spell_edge};
pub(crate) use self::insertion::takes;
use crate::{Editor, Result};

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_commands("edit", clipboard::commands())?;
    editor.add_commands("edit", crate::editing::selection_commands())?;
    arrange::install(editor)?;
    editor.add_commands("", anchors::commands())
}
