//! The undo steps that are not in the history of the tab that made them.

use maodian_document::{Link, NodeId};
use maodian_index::Applied;

/// How many steps each open document can undo.
pub(crate) type Counts = Vec<(String, usize)>;

/// Identifies a step for merging: its label, the selection, and the step counts after it.
type Mark = (String, Vec<NodeId>, Counts);

/// A step that is not in the history of the tab that made it.
#[derive(Clone, Debug)]
pub(crate) struct ExternalStep {
    pub(crate) tab: String,
    /// How many steps that tab had when this was made, or last undone or redone.
    pub(crate) steps: usize,
    pub(crate) link: Link,
    /// One of the documents that it changed, unless it is a rename on disk.
    pub(crate) path: Option<String>,
}

#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) done: Vec<ExternalStep>,
    pub(crate) undone: Vec<ExternalStep>,
    /// The last step and its time, if the next edit may be merged into it.
    pub(crate) ongoing: Option<(Mark, f64)>,
}

impl Journal {
    /// Every path that it holds, to follow a move.
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.done
            .iter_mut()
            .chain(&mut self.undone)
            .flat_map(|external_step| external_step.path.iter_mut().chain([&mut external_step.tab]))
    }
}

/// A rename that was written to disk.
pub(crate) struct Rename {
    pub(crate) link: Link,
    /// What is needed to undo it, or to redo it once undone. `None` if it only moved files: to the mock-ups, or the trash.
    pub(crate) applied: Option<Applied>,
    /// The files that it edits and the moves that it makes, by their paths from before it.
    pub(crate) edited: Vec<String>,
    pub(crate) moves: Vec<(String, String)>,
}

impl Rename {
    /// Its moves, or with `is_undo` the reverse moves.
    pub(crate) fn moves(&self, is_undo: bool) -> Vec<(String, String)> {
        self.moves.iter().cloned().map(|(from, to)| if is_undo { (to, from) } else { (from, to) }).collect()
    }
}
