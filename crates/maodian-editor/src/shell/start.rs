//! The start page: new, open and recent projects.

use std::path::{Path, PathBuf};

use maodian::Value;
use maodian::files::PROJECT_FILE;
use maodian_document::write_atomically;

use crate::context::Context;
use crate::context::handles::{Handles, handles};
use crate::context::picker::Choice;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::project::EMPTY_LAYOUT;

const NEW_PROJECT: &str = "format = 1\nentry = \"main.xml\"\n\n[screen]\ndesign = [1280, 720]\nfit = \"contain\"\n";
/// Marks the choice that takes the folder that is being listed. No path holds this character.
pub(super) const HERE: char = '\0';

handles! {
    struct Widgets {
        recent,
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.on(Widgets::of(context).recent, "click", |context, event| {
        let folder = context.row_of(event.target).and_then(|row| context.settings.list("recent").into_iter().nth(row));
        folder.map_or(Ok(()), |folder| context.open(Path::new(&folder)))
    })?;
    context.watch(Changes::PROJECT, |context, _| {
        let row = |folder: String| Value::map([("name", name_of(Path::new(&folder))), ("folder", folder)]);
        context.show("start.recent", Value::list(context.settings.list("recent").into_iter().map(row)))?;
        context.show("project", context.project.is_open().then(|| context.project.name()))
    });
    Ok(())
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The folder that the last project is in, or else the working one.
pub(super) fn here(context: &Context) -> PathBuf {
    let last = context.settings.list("recent").first().and_then(|last| Some(Path::new(last).parent()?.to_owned()));
    last.filter(|folder| folder.is_dir()).or(std::env::current_dir().ok()).unwrap_or_default()
}

pub(super) fn ask_for_new(context: &mut Context) -> Result {
    context.prompt("name-project", &here(context).join("my-game").display().to_string(), |context, typed| {
        let folder = here(context).join(typed);
        let files =
            [(PROJECT_FILE, NEW_PROJECT), ("main.xml", EMPTY_LAYOUT)].map(|(name, text)| (folder.join(name), text));
        if let Some((file, _)) = files.iter().find(|(file, _)| file.exists()) {
            return Err(Fault::Refused("file-exists", file.display().to_string()));
        }
        for (file, text) in files {
            write_atomically(&file, text.as_bytes())
                .map_err(|error| maodian::Error::new(format!("{}: {error}", file.display())))?;
        }
        context.open(&folder)
    })
}

pub(super) fn browse_from_here(context: &mut Context) -> Result {
    browse(context, &here(context))
}

/// What is in a folder and is not hidden, sorted.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let all =
        std::fs::read_dir(folder).map_err(|error| maodian::Error::new(format!("{}: {error}", folder.display())))?;
    let mut paths: Vec<_> =
        all.flatten().map(|entry| entry.path()).filter(|it| !name_of(it).starts_with('.')).collect();
    paths.sort();
    Ok(paths)
}

fn browse(context: &mut Context, folder: &Path) -> Result {
    let mut inner = entries(folder)?;
    inner.retain(|path| path.is_dir());
    let mut choices = vec![
        Choice::new(HERE, context.text("open-this-folder")).detail(folder.display().to_string()).icon("folder-open"),
    ];
    choices.extend(folder.parent().map(|_| Choice::new("..", "..").icon("corner-left-up")));
    choices.extend(inner.iter().map(|path| {
        Choice::new(name_of(path), name_of(path)).icon(if path.join(PROJECT_FILE).exists() {
            "anchor"
        } else {
            "folder"
        })
    }));
    let folder = folder.to_owned();
    context.pick_or_type("pick-folder", choices, move |context, picked| {
        let path = folder.join(picked.trim_matches(HERE));
        let is_project = picked != ".." && (path.join(PROJECT_FILE).exists() || !path.is_dir());
        if picked.starts_with(HERE) || is_project {
            context.open(&path)
        } else {
            browse(context, &dunce::canonicalize(&path).unwrap_or(path))
        }
    })
}
