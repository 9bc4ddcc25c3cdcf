//! Moves of the mock-ups, which are in a hidden folder that the index leaves alone.

use std::path::Path;

use crate::project::MOCKUPS_FOLDER;
use crate::{Editor, Fault, Result};

/// Moves files within the project, and overwrites none.
pub(super) fn move_files(root: &Path, moves: &[(String, String)]) -> Result {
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

/// Takes each layout's mock-up along. It has the layout's path under the folder of mock-ups, and then an image's ending.
pub(super) fn follow(editor: &Editor, moves: &[(String, String)]) -> Result {
    let (files, mut own) = (editor.files(), Vec::new());
    for (from, to) in moves {
        let from = format!("{MOCKUPS_FOLDER}/{from}");
        for path in files.list(from.rsplit_once('/').map_or("", |(folder, _)| folder)) {
            if let Some(ending) = path.strip_prefix(&from).filter(|ending| ending.starts_with(['.', '@'])) {
                own.push((path.clone(), format!("{MOCKUPS_FOLDER}/{to}{ending}")));
            }
        }
    }
    move_files(editor.workspace().root(), &own)
}
