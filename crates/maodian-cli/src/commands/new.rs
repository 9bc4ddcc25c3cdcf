//! `maodian new`

use std::fs;
use std::path::PathBuf;

use maodian::Result;

use crate::report::{file_error, say};

/// The files of the `starter` folder.
const STARTER: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The project's folder, which is made if it is missing; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let files: Vec<_> = STARTER.iter().map(|(name, bytes)| (arguments.folder.join(name), *bytes)).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(file_error("create", taken, "it exists already"));
    }
    for (path, bytes) in files {
        let folder = path.parent().unwrap_or(&arguments.folder);
        fs::create_dir_all(folder).map_err(|error| file_error("create", folder, error))?;
        fs::write(&path, bytes).map_err(|error| file_error("write", &path, error))?;
    }
    let folder = arguments.folder.display();
    say(format_args!(
        "Created {folder}. Next:\n  maodian run {folder}    shows it, and reloads when you save main.xml\n  \
         maodian test {folder}   plays tests/menu.lua"
    ))
}
