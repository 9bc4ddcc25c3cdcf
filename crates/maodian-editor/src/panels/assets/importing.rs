//! Copying files into the project.

use std::path::Path;

use maodian_document::write_atomically;

use super::state::{Browser, current_folder, name_of};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dialogs::file_dialog::FileRequest;
use crate::model::fault::{Fault, Result};

pub(super) fn install(context: &mut Context) -> Result {
    let ask = |context: &mut Context| {
        context.choose_files(FileRequest::open("cmd-import", &[]), |context, paths| {
            paths.iter().try_for_each(|path| import(context, path))
        })
    };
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
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let wanted = format!("{}/{name}", current_folder(context));
    let path = free_path(context, wanted.trim_start_matches('/'), &[]);
    copy(&source, &root.join(&path)).map_err(failed)?;
    context.tell("imported", &path);
    context.state::<Browser>().selection = vec![path];
    context.files_changed();
    context.show_panel("assets")
}

/// A path like `wanted` that is neither in the project nor among `others`: `coin-2.png`, or `coin-2@2x.png`.
pub(super) fn free_path(context: &Context, wanted: &str, others: &[String]) -> String {
    let name = name_of(wanted);
    let (stem, rest) = wanted.split_at(wanted.len() - name.len() + name.find(['.', '@']).unwrap_or(name.len()));
    let is_free = |path: &String| {
        !others.contains(path) && !context.has_asset(path) && !context.workspace().root().join(path).exists()
    };
    let numbered = (2..).map(|number| format!("{stem}-{number}{rest}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Links inside a folder are left out, since they may lead anywhere or in a circle.
pub(super) fn copy(source: &Path, target: &Path) -> std::io::Result<()> {
    if !source.is_dir() {
        return write_atomically(target, &std::fs::read(source)?);
    }
    std::fs::create_dir_all(target)?;
    for entry in std::fs::read_dir(source)? {
        let entry = entry?;
        if !entry.file_type()?.is_symlink() && !entry.file_name().to_string_lossy().starts_with('.') {
            copy(&entry.path(), &target.join(entry.file_name()))?;
        }
    }
    Ok(())
}
