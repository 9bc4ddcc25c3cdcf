//! Moves of the mock-ups, which are in a hidden folder that the index leaves alone.

use std::path::Path;

use super::state::Context;
use crate::model::fault::{Fault, Result};
use crate::model::project::MOCKUPS_FOLDER;

/// Moves files within the project, and overwrites none.
pub(crate) fn move_files(root: &Path, moves: &[(String, String)]) -> Result {
    if let Some((_, taken)) = moves.iter().find(|(_, to)| root.join(to).exists()) {
        return Err(Fault::Refused("file-exists", taken.clone()));
    }
    for (from, to) in moves {
        let target = root.join(to);
        let moved = target
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::rename(root.join(from), &target));
        moved.map_err(|error| maodian::Error::new(format!("{from}: {error}")))?;
    }
    Ok(())
}

/// Moves the mock-up of each moved layout. A mock-up's path is the layout's, under the mock-ups folder, plus an image's
/// extension.
pub(crate) fn follow(context: &Context, moves: &[(String, String)]) -> Result {
    let files = context.files();
    let mut own = Vec::new();
    for (from, to) in moves {
        let from = format!("{MOCKUPS_FOLDER}/{from}");
        for path in files.list(from.rsplit_once('/').map_or("", |(folder, _)| folder)) {
            if let Some(ending) = path.strip_prefix(&from).filter(|ending| ending.starts_with(['.', '@'])) {
                own.push((path.clone(), format!("{MOCKUPS_FOLDER}/{to}{ending}")));
            }
        }
    }
    move_files(context.workspace().root(), &own)
}
