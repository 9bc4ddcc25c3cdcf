//! Copying files into the project.

use std::path::Path;

use maodian_document::write_atomically;

use super::{Browser, folder_of};
use crate::{Command, Editor, Fault, Result};

pub(super) fn install(editor: &mut Editor) -> Result {
    let ask = |editor: &mut Editor| editor.prompt("name-import", "", |editor, path| import(editor, Path::new(path)));
    editor.add_commands("project", [Command::new("import", ask).when(|editor| editor.project.is_open())])
}

/// Copies a file or a folder into the folder that the browser shows. Nothing is overwritten.
fn import(editor: &mut Editor, source: &Path) -> Result {
    let failed = |error: std::io::Error| Fault::from(maodian::Error::new(format!("{}: {error}", source.display())));
    let (source, root) = (source.canonicalize().map_err(failed)?, editor.workspace().root().to_owned());
    if source.starts_with(&root) || root.starts_with(&source) {
        return Err(Fault::Refused("in-project", source.display().to_string()));
    }
    let place = editor.state::<Browser>().place.clone();
    let folder = if editor.files().exists(&place) { folder_of(&place) } else { &place };
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let (stem, rest) = name.split_at(name.find(['.', '@']).unwrap_or(name.len()));
    let numbered =
        |number: u32| format!("{folder}/{stem}{}{rest}", if number > 1 { format!("-{number}") } else { String::new() });
    let paths = (1..).map(|number| numbered(number).trim_start_matches('/').to_owned());
    let path = paths.into_iter().find(|path| !root.join(path).exists()).unwrap_or_default();
    copy(&source, &root.join(&path)).map_err(failed)?;
    editor.tell("imported", &path);
    editor.state::<Browser>().selection = vec![path];
    editor.files_changed();
    editor.show_panel("assets")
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

impl Editor {
    /// A file or a folder was dropped on the window. It is imported, or on the start page opened.
    pub fn drop_file(&mut self, path: &Path) {
        let result = if self.project.is_open() { import(self, path) } else { self.open(path) };
        self.report(result);
    }
}
