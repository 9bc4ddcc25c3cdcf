//! Every registered widget and the project's components, to drag onto the canvas.

use maodian::{Event, MouseButton, Value, WidgetId};
use maodian_index::SymbolKind;

use super::icon_of;
use crate::hooks::Handles;
use crate::layout::takes;
use crate::names::Subject;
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
    /// The components' tiles whose pictures may be out of date, each with its name and file.
    waiting: Vec<(WidgetId, String, String)>,
    /// All of the components' tiles.
    tiles: Vec<(WidgetId, String, String)>,
}

#[derive(Clone, Copy)]
struct Widgets {
    tiles: WidgetId,
    search: WidgetId,
    menu: WidgetId,
}

impl Handles for Widgets {
    fn find(editor: &Editor) -> Result<Self> {
        let [tiles, search, menu] = ["palette_tiles", "palette_search", "palette_menu"].map(|id| editor.find(id));
        Ok(Self { tiles: tiles?, search: search?, menu: menu? })
    }
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::LowerLeft, "palette", "palette.xml")?;
    let Widgets { tiles, search, menu } = editor.handles()?;
    editor.on(search, "change", |editor, _| show(editor))?;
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
    editor.on(tiles, "context", move |editor, event| {
        let ty = type_of(editor, event);
        let component = editor.state::<Palette>().components.iter().find(|(name, _)| Some(name) == ty.as_ref());
        let Some((name, file)) = component.cloned() else { return Ok(()) };
        editor.point_at(Subject::Named(SymbolKind::Component, format!("{file}:{name}")));
        Ok(editor.ui.call(menu, "open", &[event.position.x.into(), event.position.y.into()]).map(drop)?)
    })?;
    // A check ends a moment after the last edit, which is soon enough here and keeps the cost out of each edit.
    editor.watch(Changes::PROJECT | Changes::PROBLEMS, |editor, _| {
        let components = editor.components();
        let palette = editor.state::<Palette>();
        palette.waiting.clone_from(&palette.tiles);
        let is_same = std::mem::replace(&mut palette.components, components) == palette.components;
        if is_same { Ok(()) } else { show(editor) }
    });
    editor.watch(Changes::FRAME, |editor, _| show_pictures(editor));
    show(editor)
}

fn type_of(editor: &Editor, event: &Event) -> Option<String> {
    editor.tags(event.target).find_map(|tag| Some(tag.field("type").as_str()?.to_owned()))
}

/// Brings the pictures of the tiles that are in view up to date, and draws at most one in a frame.
fn show_pictures(editor: &mut Editor) -> Result {
    let Widgets { tiles, .. } = editor.handles()?;
    if editor.state::<Palette>().waiting.is_empty() || !editor.ui.is_shown(tiles) || editor.is_dragging() {
        return Ok(());
    }
    let (view, mut has_drawn) = (editor.ui.rect(tiles).unwrap_or_default(), false);
    for (tile, name, file) in std::mem::take(&mut editor.state::<Palette>().waiting) {
        let is_in_view =
            editor.ui.rect(tile).is_some_and(|rect| rect.end().y > view.origin.y && rect.origin.y < view.end().y);
        if has_drawn || !is_in_view {
            editor.state::<Palette>().waiting.push((tile, name, file));
            continue;
        }
        let version = editor.thumbnail_version(&file);
        if !editor.thumbnail(&name, version).1 {
            editor.draw_thumbnail(&name, &file, version);
            has_drawn = true;
        }
        editor.ui.set(tile, "picture", editor.thumbnail(&name, version).0.unwrap_or_default())?;
    }
    if has_drawn {
        editor.request_frame();
    }
    Ok(())
}

fn show(editor: &mut Editor) -> Result {
    let Widgets { tiles, search, .. } = editor.handles()?;
    let search = editor.read(search, "text").to_lowercase();
    let types = editor.stage.view.ui.widget_types().filter(|ty| ty.name() != "Screen");
    let mut all: Vec<_> = types.map(|ty| (ty.name().to_owned(), crate::inspector::plain(ty.doc()))).collect();
    all.sort_by_key(|(name, _)| USUAL.iter().position(|usual| usual == name).unwrap_or(USUAL.len()));
    let components = editor.state::<Palette>().components.clone();
    let all = components.into_iter().map(|it| (it, true)).chain(all.into_iter().map(|it| (it, false)));
    editor.clear(tiles)?;
    let mut component_tiles = Vec::new();
    for ((name, tip), is_component) in all.filter(|((name, _), _)| name.to_lowercase().contains(search.trim())) {
        let id = Some(format!("add_{}", name.replace(['-', '.'], "_"))).filter(|id| editor.ui.find(id).is_none());
        let face = match is_component {
            // The last picture stays until the next is drawn.
            true => ("picture", editor.thumbnail(&name, 0).0.unwrap_or_default().into()),
            false => ("glyph", icon_of(&name).into()),
        };
        let tag = Value::map([("type", &name)]);
        let properties =
            [("id", id.into()), face, ("caption", (&name).into()), ("tooltip", (&tip).into()), ("tag", tag)];
        let tile = editor.make(tiles, if is_component { "ComponentTile" } else { "Tile" }, &properties)?;
        component_tiles.extend(is_component.then_some((tile, name, tip)));
    }
    let palette = editor.state::<Palette>();
    palette.waiting.clone_from(&component_tiles);
    palette.tiles = component_tiles;
    Ok(())
}
