//! Every registered widget and the project's components, to drag onto the canvas.

use maodian::{Event, MouseButton, Value};

use super::icon_of;
use crate::layout::{components, takes};
use crate::{Area, Cargo, Changes, Editor, Result};

/// These come first. The rest follow in the order of their registration.
const USUAL: [&str; 12] = [
    "Panel",
    "Image",
    "Label",
    "Button",
    "Edit",
    "CheckBox",
    "Dialog",
    "List",
    "ScrollView",
    "Slider",
    "Progress",
    "Dropdown",
];

#[derive(Default)]
struct Palette {
    /// Each one's name and file.
    components: Vec<(String, String)>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::LowerLeft, "palette", "palette.xml")?;
    let tiles = editor.find("palette_tiles")?;
    editor.on(editor.find("palette_search")?, "change", |editor, _| show(editor))?;
    editor.on(tiles, "press", |editor, event| {
        if let Some(ty) = type_of(editor, event).filter(|_| event.button == MouseButton::Primary) {
            editor.carry(event.position, ty.clone(), Cargo::Type(ty));
        }
        Ok(())
    })?;
    editor.on(tiles, "click", |editor, event| {
        let Some(ty) = type_of(editor, event).filter(|_| event.field("clicks").as_int() == Some(1)) else {
            return Ok(());
        };
        let (parent, position) = editor.insertion_point(editor.selected().is_some_and(|node| takes(node, &ty)))?;
        editor.add_widget(&ty, parent, position, None).map(drop)
    })?;
    editor.watch(Changes::PROJECT | Changes::DOCUMENT, |editor, changes| {
        let (path, known) = (editor.sheet.path.clone(), editor.state::<Palette>().components.clone());
        let own =
            editor.document().root().into_iter().flat_map(|root| root.children()).filter(|it| it.name() == "Component");
        let known = known.iter().filter(|(_, file)| *file == path).map(|(name, _)| name.as_str());
        let is_same = own.filter_map(|component| component.get("name")).eq(known);
        if changes.contains(Changes::PROJECT) || !is_same {
            editor.state::<Palette>().components = components(editor);
            show(editor)?;
        }
        Ok(())
    });
    Ok(())
}

fn type_of(editor: &Editor, event: &Event) -> Option<String> {
    editor.tags(event.target).find_map(|tag| Some(tag.field("type").as_str()?.to_owned()))
}

fn show(editor: &mut Editor) -> Result {
    let (tiles, search) =
        (editor.find("palette_tiles")?, editor.read(editor.find("palette_search")?, "text").to_lowercase());
    let types = editor.stage.view.ui.widget_types().filter(|ty| ty.name() != "Screen");
    let mut all: Vec<_> = types.map(|ty| (ty.name().to_owned(), crate::inspector::plain(ty.doc()))).collect();
    all.sort_by_key(|(name, _)| USUAL.iter().position(|usual| usual == name).unwrap_or(USUAL.len()));
    all.splice(0..0, editor.state::<Palette>().components.clone());
    editor.clear(tiles)?;
    for (name, tip) in all.into_iter().filter(|(name, _)| name.to_lowercase().contains(search.trim())) {
        let id = Some(format!("add_{name}")).filter(|id| editor.ui.find(id).is_none());
        let tag = Value::map([("type", &name)]);
        let properties = [
            ("id", id.into()),
            ("glyph", icon_of(&name).into()),
            ("caption", name.into()),
            ("tooltip", tip.into()),
            ("tag", tag),
        ];
        editor.make(tiles, "Tile", &properties)?;
    }
    Ok(())
}
