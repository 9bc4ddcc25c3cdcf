//! Deleting and creating files as steps of undo. A file that is deleted, or whose creation is undone, waits in the trash.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::context::Context;
use crate::model::fault::{Fault, Result};

const TRASH: &str = ".editor/trash";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

fn failed(error: std::io::Error) -> Fault {
    maodian::Error::new(error.to_string()).into()
}

/// Makes a folder in the trash for one step, and clears out those that are old.
fn new_bin(root: &Path) -> std::io::Result<String> {
    let trash = root.join(TRASH);
    maodian_document::write_atomically(&trash.join(".gitignore"), b"*\n")?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    for bin in std::fs::read_dir(&trash)?.flatten() {
        let made = bin.file_name().to_str().and_then(|name| name.parse().ok()).map(Duration::from_micros);
        if made.is_some_and(|made| made + KEPT_FOR < now) {
            _ = std::fs::remove_dir_all(bin.path());
        }
    }
    let bin = format!("{TRASH}/{}", now.as_micros());
    std::fs::create_dir(root.join(&bin)).map(|()| bin)
}

impl Context {
    /// Deletes files and folders. Unsaved edits are saved first, so that undo brings those back too.
    pub(crate) fn move_to_trash(&mut self, paths: &[String]) -> Result {
        self.stop_playing();
        let is_leaving = |open: &String| paths.iter().any(|path| Path::new(open).starts_with(path));
        let open: Vec<_> = self.workspace().documents().map(|it| it.path().to_owned()).filter(is_leaving).collect();
        self.save_files(&open)?;
        let bin = new_bin(self.workspace().root()).map_err(failed)?;
        for path in &open {
            self.drop_tab(path);
            self.project.workspace.close(path);
        }
        self.move_unreferenced(paths.iter().map(|path| (path.clone(), format!("{bin}/{path}"))).collect())
    }

    /// Adds files or folders to the project. `write` makes each, given its position in `paths` and where to put it.
    pub(crate) fn create_files(
        &mut self,
        paths: &[String],
        write: impl Fn(usize, &Path) -> std::io::Result<()>,
    ) -> Result {
        let root = self.workspace().root().to_owned();
        let bin = new_bin(&root).map_err(failed)?;
        let moves: Vec<_> = paths.iter().map(|path| (format!("{bin}/{path}"), path.clone())).collect();
        for (position, (waiting, _)) in moves.iter().enumerate() {
            write(position, &root.join(waiting)).map_err(failed)?;
        }
        self.move_unreferenced(moves)
    }

    /// Closes the tabs whose files an undo has just put in the trash.
    pub(crate) fn close_trashed(&mut self) {
        let paths = self.workspace().documents().map(|document| document.path().to_owned());
        for path in paths.filter(|path| path.starts_with(TRASH)).collect::<Vec<_>>() {
            self.drop_tab(&path);
            self.project.workspace.close(&path);
        }
    }
}
