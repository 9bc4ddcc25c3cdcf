//! Copying files into the project.

use std::path::Path;

use maodian_document::write_atomically;

use super::state::Browser;
use crate::context::Context;
use crate::context::command::Command;
use crate::edits::assets::folder_of;
use crate::model::fault::{Fault, Result};

pub(super) fn install(context: &mut Context) -> Result {
    let ask =
        |context: &mut Context| context.prompt("name-import", "", |context, path| import(context, Path::new(path)));
    context.add_commands("project", [Command::new("import", ask).when(|context| context.project.is_open())])
}

/// Copies a file or a folder into the folder that the browser shows. Nothing is overwritten.
pub(crate) fn import(context: &mut Context, source: &Path) -> Result {
    let failed = |error: std::io::Error| Fault::from(maodian::Error::new(format!("{}: {error}", source.display())));
    let source = source.canonicalize().map_err(failed)?;
    let root = context.workspace().root().to_owned();
    if source.starts_with(&root) || root.starts_with(&source) {
        return Err(Fault::Refused("in-project", source.display().to_string()));
    }
    let place = context.state::<Browser>().place.clone();
    let folder = if context.files().exists(&place) { folder_of(&place) } else { &place };
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let (stem, rest) = name.split_at(name.find(['.', '@']).unwrap_or(name.len()));
    let numbered =
        |number: u32| format!("{folder}/{stem}{}{rest}", if number > 1 { format!("-{number}") } else { String::new() });
    let paths = (1..).map(|number| numbered(number).trim_start_matches('/').to_owned());
    let path = paths.into_iter().find(|path| !root.join(path).exists()).unwrap_or_default();
    copy(&source, &root.join(&path)).map_err(failed)?;
    context.tell("imported", &path);
    context.state::<Browser>().selection = vec![path];
    context.files_changed();
    context.show_panel("assets")
}

/// Links inside a folder are left out, since they may lead anywhere or in a circle.
fn copy(source: &Path, target: &Path) -> std::io::Result<()> {
    if !source.is_dir() {
        return write_atomically(target, &std::fs::read(source)?);
    }
    for entry in std::fs::read_dir(source)? {
        let entry = entry?;
        if !entry.file_type()?.is_symlink() && !entry.file_name().to_string_lossy().starts_with('.') {
            copy(&entry.path(), &target.join(entry.file_name()))?;
        }
    }
    Ok(())
}
