//! An artist's picture over the canvas, to trace. It is kept in a folder that is never packed.

use maodian::files::extension;
use maodian::{Rect, Value};

use super::state;
use super::state::asset;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::assets;
use crate::edits::assets::without_density;
use crate::model::attributes::IMAGES;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::project::MOCKUPS_FOLDER;

handles! {
    struct Widgets {
        mockup,
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.show("mockup.opacity", 0.5)?;
    context.watch(Changes::TABS | Changes::PROJECT | Changes::VIEW | Changes::MODE, |context, _| {
        let path = find(context).filter(|_| !context.stage.is_playing());
        context.show("mockup.exists", path.is_some())?;
        context.show(
            "mockup.image",
            Value::from(path.filter(|_| context.is_on("show-mockup")).map(|path| Context::chrome_path(&path))),
        )
    });
    context.watch(Changes::FRAME | Changes::VIEW, |context, _| {
        let rect = context.tab.camera.rect_to_canvas(Rect::of_size(context.stage.screen()));
        context.put(Widgets::of(context).mockup, "pos", rect.origin)?;
        context.put(Widgets::of(context).mockup, "size", rect.size)
    });
    let is_picture = |context: &Context| asset(context).is_some_and(|path| IMAGES.contains(&extension(&path).as_str()));
    context.add_commands("", [Command::new("asset-mockup", adopt).when(is_picture)])?;
    context.add_commands("view", [Command::switch("show-mockup", true)])
}

fn find(context: &Context) -> Option<String> {
    let own = format!("{MOCKUPS_FOLDER}/{}", context.tab.path);
    let kept = context.files().list(assets::folder_of(&own)).into_iter().map(|path| without_density(&path));
    kept.into_iter().find(|path| path.rsplit_once('.').is_some_and(|(stem, _)| stem == own))
}

/// Takes the selected image out of the project's assets, as the active layout's mock-up.
fn adopt(context: &mut Context) -> Result {
    let path = asset(context).filter(|_| !context.tab.path.is_empty()).ok_or(Fault::refused("no-document"))?;
    let symbol = state::symbol_of(context, &path)?;
    if !context.index().uses(&symbol).is_empty() {
        return Err(Fault::Refused("in-use", path));
    }
    if let Some(old) = find(context) {
        return Err(Fault::Refused("file-exists", old));
    }
    // Each density of the image keeps its `@2x`.
    let stem_length = path.rfind('.').unwrap_or(path.len());
    let variants = context.files().list(assets::folder_of(&path)).into_iter().filter(|it| without_density(it) == path);
    let kept = |from: &str| format!("{MOCKUPS_FOLDER}/{}{}", context.tab.path, &from[stem_length..]);
    let moves = variants.map(|from| (from.clone(), kept(&from))).collect();
    context.move_unreferenced(moves)?;
    context.settings.set("show-mockup", true);
    Ok(())
}
