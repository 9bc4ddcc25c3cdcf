//! `maodian new`

use std::fs;
use std::path::{Path, PathBuf};

use maodian::Result;
use maodian::files::{Folder, Vfs};

use crate::report::{file_error, print_line};

/// The files of the `starter` folder.
const STARTER: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The project's folder, which is made if it is missing; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only write, or update, the XML schema and the Lua annotations for text editors
    #[arg(long)]
    editor_files: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    if arguments.editor_files {
        return write_editor_files(&arguments.folder, true);
    }
    if let Some((taken, _)) = STARTER.iter().find(|(name, _)| exists(&arguments.folder, name)) {
        return Err(file_error("create", &arguments.folder.join(taken), "it exists already"));
    }
    for (name, bytes) in STARTER {
        write(&arguments.folder.join(name), bytes)?;
    }
    write_editor_files(&arguments.folder, false)?;
    let folder = arguments.folder.display().to_string();
    let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
    print_line(format_args!(
        "Created {folder}. Next:\n  maodian run {folder}    shows it, and reloads when you save main.xml\n  \
         maodian test {folder}   plays tests/menu.lua"
    ))
}

/// Only what is in `.maodian` is ever updated; the settings beside it are the user's.
pub(crate) fn write_editor_files(folder: &Path, updates: bool) -> Result {
    let mut ui = maodian::new_ui();
    // Only the project's widget types matter here. Its faults are left to `check`.
    _ = ui.load_project(maodian::files::Folder::new(folder).into());
    for (name, text) in maodian_tools::reference::editor_files(&ui) {
        let may_overwrite = updates && name.starts_with(".maodian/");
        if may_overwrite || !exists(folder, name) {
            write(&folder.join(name), text.as_bytes())?;
        }
    }
    Ok(())
}

/// Whether a file exists in any letter case, as a new `main.xml` would hide a `Main.xml`.
fn exists(folder: &Path, name: &str) -> bool {
    folder.join(name).symlink_metadata().is_ok() || Vfs::from(Folder::new(folder)).exists(name)
}

fn write(path: &Path, bytes: &[u8]) -> Result {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| file_error("create", folder, error))?;
    // Writing into a link would change the file that it leads to. If an old file stays, the write says why.
    fs::remove_file(path).ok();
    fs::write(path, bytes).map_err(|error| file_error("write", path, error))
}
