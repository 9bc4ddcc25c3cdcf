//! Keeps a UI's store in a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use maodian_core::{Diagnostic, Error, ErrorKind, Result, Tool, Ui};

/// Dragging a window changes the store in every frame, so a change waits this many seconds for more.
const DELAY: f64 = 1.0;

/// Loads the UI's [store](Ui::store) from a file, and saves it there a second after it changes and when the UI is
/// dropped. Call it before opening layouts.
///
/// A file that is damaged is renamed to end in `.damaged`, with a warning, and the store starts empty.
///
/// # Errors
/// When the file exists, but the system can't read it. It is then left alone.
pub fn keep_store(ui: &mut Ui, path: impl Into<PathBuf>) -> Result {
    let path = path.into();
    let failure = |error: io::Error| {
        Error::of(ErrorKind::File, format!("can't use the store `{}`: {error}", path.display()), None)
    };
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(failure)?,
    };
    if let Err(error) = ui.load_store(&String::from_utf8_lossy(&bytes)) {
        let aside = path.with_added_extension("damaged");
        fs::rename(&path, &aside).map_err(failure)?;
        let cause = error.diagnostics().iter().next().map_or("", Diagnostic::message);
        ui.report(Diagnostic::warning(cause).help(format!("the file has been moved to `{}`", aside.display())));
    }
    ui.add_tool(StoreFile { path, unsaved: None, seconds_left: 0.0 });
    Ok(())
}

struct StoreFile {
    path: PathBuf,
    unsaved: Option<String>,
    seconds_left: f64,
}

impl StoreFile {
    fn save(&mut self) -> io::Result<()> {
        self.unsaved.take().map_or(Ok(()), |text| replace_file(&self.path, &text))
    }
}

/// Writes beside the file and then renames, so that a crash leaves either the old text or the new.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    let draft = path.with_added_extension("saving");
    write_through(&draft, text)?;
    fs::rename(draft, path)
}

/// Returns once the text is on the disk, and the file is closed.
fn write_through(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

impl Tool for StoreFile {
    fn after_update(&mut self, ui: &mut Ui, seconds: f64) {
        self.seconds_left -= seconds;
        if let Some(text) = ui.take_store()
            && self.unsaved.replace(text).is_none()
        {
            self.seconds_left = DELAY;
        }
        if self.seconds_left <= 0.0
            && let Err(error) = self.save()
        {
            ui.report(Diagnostic::warning(format!("can't save the store `{}`: {error}", self.path.display())));
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.unsaved.as_ref().map(|_| self.seconds_left.max(0.0))
    }

    fn before_drop(&mut self, ui: &mut Ui) {
        self.unsaved = ui.take_store().or(self.unsaved.take());
        // There is nobody left to report a failure to.
        _ = self.save();
    }
}
