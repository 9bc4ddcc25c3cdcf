//! Deleting and duplicating assets, and making folders.

use std::path::Path;

use maodian::Value;
use maodian::files::{PROJECT_FILE, split_region};
use maodian_index::{FileKind, Symbol};

use super::importing::{copy, free_path};
use super::state::{Browser, PANEL, current_folder, name_of};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dialogs::{Effect, Effects};
use crate::edits::assets::{folder_of, without_density};
use crate::model::fault::Result;

pub(super) fn install(context: &mut Context) -> Result {
    let has_files = |context: &Context| !selected_files(context).is_empty();
    let commands = [
        Command::new("asset-delete", delete).keys(&["delete", "backspace"]).when(has_files),
        Command::new("asset-duplicate", duplicate).keys(&["ctrl+d"]).when(has_files),
        Command::new("new-folder", new_folder).when(|context| context.project.is_open()),
    ];
    context.add_commands("", commands.map(|command| command.in_panels(PANEL)))
}

/// The selected files and folders. A region is only a part of its atlas, and the project's own file is its root.
fn selected_files(context: &Context) -> Vec<String> {
    let selection = context.peek::<Browser>().into_iter().flat_map(|browser| &browser.selection);
    selection.filter(|path| split_region(path).1.is_none() && *path != PROJECT_FILE).cloned().collect()
}

/// What a tile stands for on the disk: a folder, or a file in each of its densities.
fn on_disk(context: &Context, path: &str) -> Vec<String> {
    let mut files = context.files().list(folder_of(path));
    files.retain(|file| without_density(file) == path);
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// What the rest of the project would miss.
fn uses(context: &mut Context, paths: &[String]) -> Vec<Effect> {
    context.index().refresh();
    let is_leaving = |file: &str| paths.iter().any(|path| Path::new(file).starts_with(path));
    let computed = context.text("may-be-used");
    let index = &*context.index();
    let roots = [FileKind::Settings, FileKind::Layout, FileKind::Script, FileKind::Messages];
    let staying =
        index.paths().filter(|file| !is_leaving(file) && index.kind_of(file).is_some_and(|it| roots.contains(&it)));
    let reachable = index.reachable(staying);
    let mut effects = Vec::new();
    let mut files: Vec<_> = index.paths().filter(|file| is_leaving(file)).collect();
    files.dedup_by_key(|file| without_density(file));
    for file in files {
        let name = without_density(file);
        let mut places = index.uses(&Symbol::File(name.clone()));
        places.retain(|place| !is_leaving(place.source.path()));
        let effect = |after: &str, place| Effect {
            icon: "corner-down-right",
            text: [String::new(), name.clone(), after.to_owned()],
            place,
            is_warning: !after.is_empty(),
        };
        effects.extend(places.iter().map(|place| effect("", format!("{}:{}", place.source.path(), place.line()))));
        if places.is_empty() && (reachable.contains(file) || index.kind_of(file) == Some(FileKind::Messages)) {
            effects.push(effect(&computed, String::new()));
        }
    }
    effects
}

fn delete(context: &mut Context) -> Result {
    let selected = selected_files(context);
    let paths: Vec<_> = selected.iter().flat_map(|path| on_disk(context, path)).collect();
    let first = selected.first().map_or("", |path| name_of(path));
    let named = Value::map([("name", Value::from(first)), ("count", selected.len().into())]);
    let question = context.text_with("delete-used", named.clone());
    let rows = uses(context, &paths);
    let remove = move |context: &mut Context| -> Result {
        context.move_to_trash(&paths)?;
        context.tab.subject = None;
        context.offer(&context.text_with("deleted", named.clone()), "cmd-undo", |context| context.run("undo"));
        Ok(())
    };
    if rows.is_empty() {
        return remove(context);
    }
    let effects = Effects { rows, summary: context.text("delete-undoable") };
    context.ask_with_effects(question, effects, &["answer-delete", "answer-cancel"], move |context, answer| {
        if answer == "answer-delete" { remove(context) } else { Ok(()) }
    })
}

fn duplicate(context: &mut Context) -> Result {
    let mut tiles = Vec::new();
    let mut originals = Vec::new();
    let mut copies = Vec::new();
    for path in selected_files(context) {
        let tile = free_path(context, &path, &tiles);
        // Each density keeps its `@2x`, which lies between the stem and the extension.
        let stem = |path: &str| path.rfind('.').unwrap_or(path.len());
        for file in on_disk(context, &path) {
            copies.push(if file == path {
                tile.clone()
            } else {
                format!("{}{}", &tile[..stem(&tile)], &file[stem(&path)..])
            });
            originals.push((
                context.workspace().root().join(&file),
                context.workspace().get(&file).map(|open| open.to_bytes()),
            ));
        }
        tiles.push(tile);
    }
    context.create_files(&copies, |position, target| match &originals[position] {
        (_, Some(edited)) => maodian_document::write_atomically(target, edited),
        (file, None) => copy(file, target),
    })?;
    super::select(context, tiles)
}

fn new_folder(context: &mut Context) -> Result {
    context.prompt("name-folder", "", |context, name| {
        let path = match current_folder(context) {
            folder if folder.is_empty() => name.to_owned(),
            folder => format!("{folder}/{name}"),
        };
        context.check_new_folder(&path)?;
        context.create_files(std::slice::from_ref(&path), |_, target| std::fs::create_dir_all(target))?;
        context.put(context.find("assets_search")?, "text", "")?;
        context.show_panel("assets")?;
        super::select(context, vec![path])
    })
}
