//! An artist's picture over the canvas, to trace. It is kept in a folder that is never packed.

use maodian::files::extension;
use maodian::{Rect, Value};

use super::without_density;
use crate::inspector::IMAGES;
use crate::project::MOCKUPS_FOLDER;
use crate::{Changes, Command, Editor, Fault, Result};

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.show("mockup.opacity", 0.5)?;
    editor.watch(Changes::TABS | Changes::PROJECT | Changes::VIEW | Changes::MODE, |editor, _| {
        let path = find(editor).filter(|_| !editor.stage.is_playing());
        editor.show("mockup.exists", path.is_some())?;
        editor.show(
            "mockup.image",
            Value::from(path.filter(|_| editor.is_on("show-mockup")).map(|path| Editor::chrome_path(&path))),
        )
    });
    editor.watch(Changes::FRAME | Changes::VIEW, |editor, _| {
        let rect = editor.sheet.camera.rect_to_canvas(Rect::of_size(editor.stage.screen()));
        editor.put("mockup", "pos", rect.origin)?;
        editor.put("mockup", "size", rect.size)
    });
    let is_picture = |editor: &Editor| editor.asset().is_some_and(|path| IMAGES.contains(&extension(&path).as_str()));
    editor.add_commands("", [Command::new("asset-mockup", adopt).when(is_picture)])?;
    editor.add_commands("view", [Command::switch("show-mockup", true)])
}

fn find(editor: &Editor) -> Option<String> {
    let own = format!("{MOCKUPS_FOLDER}/{}", editor.sheet.path);
    let kept = editor.files().list(super::folder_of(&own)).into_iter().map(|path| without_density(&path));
    kept.into_iter().find(|path| path.rsplit_once('.').is_some_and(|(stem, _)| stem == own))
}

/// Takes the selected image out of the project's assets, as the active layout's mock-up.
fn adopt(editor: &mut Editor) -> Result {
    let path = editor.asset().filter(|_| !editor.sheet.path.is_empty()).ok_or(Fault::refused("no-document"))?;
    let symbol = super::symbol_of(editor, &path)?;
    if !editor.index().uses(&symbol).is_empty() {
        return Err(Fault::Refused("in-use", path));
    }
    if let Some(old) = find(editor) {
        return Err(Fault::Refused("file-exists", old));
    }
    // Each density of the image keeps its `@2x`.
    let stem_length = path.rfind('.').unwrap_or(path.len());
    let variants = editor.files().list(super::folder_of(&path)).into_iter().filter(|it| without_density(it) == path);
    let kept = |from: &str| format!("{MOCKUPS_FOLDER}/{}{}", editor.sheet.path, &from[stem_length..]);
    let moves = variants.map(|from| (from.clone(), kept(&from))).collect();
    editor.move_to_mockups(moves)?;
    editor.settings.set("show-mockup", true);
    Ok(())
}
