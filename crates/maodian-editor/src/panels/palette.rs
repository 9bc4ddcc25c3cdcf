//! Every registered widget and the project's components, to drag onto the canvas.

use maodian::{Event, MouseButton, Value, WidgetId};
use maodian_index::SymbolKind;

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::dragging::DragPayload;
use crate::context::handles::{Handles, handles};
use crate::edits::layout::insertion::takes;
use crate::model::changes::Changes;
use crate::model::display;
use crate::model::display::icon_of;
use crate::model::fault::Result;
use crate::model::tab::Subject;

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
    /// Each component's name and file.
    components: Vec<(String, String)>,
    /// The name and documentation of each widget type that the project describes.
    described_types: Vec<(String, String)>,
    /// The components' tiles whose pictures may be out of date, each with its name and file.
    waiting: Vec<(WidgetId, String, String)>,
    /// All of the components' tiles.
    tiles: Vec<(WidgetId, String, String)>,
}

handles! {
    struct Widgets {
        palette_menu,
        palette_search,
        palette_tiles,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::LowerLeft, "palette", "palette.xml")?;
    Widgets::install(context)?;
    let tiles = Widgets::of(context).palette_tiles;
    let search = Widgets::of(context).palette_search;
    let menu = Widgets::of(context).palette_menu;
    context.on(search, "change", |context, _| show(context))?;
    context.on(tiles, "press", |context, event| {
        if let Some(ty) = type_of(context, event).filter(|_| event.button == MouseButton::Primary) {
            context.start_drag(event.position, ty.clone(), DragPayload::Type(ty));
        }
        Ok(())
    })?;
    context.on(tiles, "click", |context, event| {
        let Some(ty) = type_of(context, event).filter(|_| event.field("clicks").as_int() == Some(1)) else {
            return Ok(());
        };
        let (parent, position) = context.insertion_point(context.selected().is_some_and(|node| takes(node, &ty)))?;
        context.add_widget(&ty, parent, position, None).map(drop)
    })?;
    context.on(tiles, "context", move |context, event| {
        let ty = type_of(context, event);
        let component = context.state::<Palette>().components.iter().find(|(name, _)| Some(name) == ty.as_ref());
        let Some((name, file)) = component.cloned() else { return Ok(()) };
        context.point_at(Subject::Named(SymbolKind::Component, format!("{file}:{name}")));
        Ok(context.ui.call(menu, "open", &[event.position.x.into(), event.position.y.into()]).map(drop)?)
    })?;
    // Refresh after each project check instead of each edit, to keep edits cheap.
    context.watch(Changes::PROJECT | Changes::PROBLEMS, |context, _| {
        let components = context.components();
        let described = context.stage.view.ui.widget_types().filter(|ty| ty.is_described());
        let types = described.map(|ty| (ty.name().to_owned(), ty.doc().to_owned())).collect();
        let palette = context.state::<Palette>();
        let has_same_types = std::mem::replace(&mut palette.described_types, types) == palette.described_types;
        palette.waiting.clone_from(&palette.tiles);
        let is_same = std::mem::replace(&mut palette.components, components) == palette.components;
        if is_same && has_same_types { Ok(()) } else { show(context) }
    });
    context.watch(Changes::FRAME, |context, _| show_pictures(context));
    show(context)
}

fn type_of(context: &Context, event: &Event) -> Option<String> {
    context.tags(event.target).find_map(|tag| Some(tag.field("type").as_str()?.to_owned()))
}

/// Brings the pictures of the tiles that are in view up to date, and draws at most one in a frame.
fn show_pictures(context: &mut Context) -> Result {
    let tiles = Widgets::of(context).palette_tiles;
    if context.state::<Palette>().waiting.is_empty() || !context.ui.is_shown(tiles) || context.is_dragging() {
        return Ok(());
    }
    let view = context.ui.rect(tiles).unwrap_or_default();
    let mut has_drawn = false;
    for (tile, name, file) in std::mem::take(&mut context.state::<Palette>().waiting) {
        let is_in_view =
            context.ui.rect(tile).is_some_and(|rect| rect.end().y > view.origin.y && rect.origin.y < view.end().y);
        if has_drawn || !is_in_view {
            context.state::<Palette>().waiting.push((tile, name, file));
            continue;
        }
        let version = context.thumbnail_version(&file);
        if !context.thumbnail(&name, version).1 {
            context.draw_thumbnail(&name, &file, version);
            has_drawn = true;
        }
        context.ui.set(tile, "picture", context.thumbnail(&name, version).0.unwrap_or_default())?;
    }
    if has_drawn {
        context.request_frame();
    }
    Ok(())
}

fn show(context: &mut Context) -> Result {
    let tiles = Widgets::of(context).palette_tiles;
    let search = Widgets::of(context).palette_search;
    let search = context.read(search, "text").to_lowercase();
    let types = context.stage.view.ui.widget_types().filter(|ty| ty.name() != "Screen");
    let mut all: Vec<_> = types.map(|ty| (ty.name().to_owned(), display::plain(ty.doc()))).collect();
    all.sort_by_key(|(name, _)| USUAL.iter().position(|usual| usual == name).unwrap_or(USUAL.len()));
    let components = context.state::<Palette>().components.clone();
    let all = components.into_iter().map(|it| (it, true)).chain(all.into_iter().map(|it| (it, false)));
    context.clear(tiles)?;
    let mut component_tiles = Vec::new();
    for ((name, tip), is_component) in all.filter(|((name, _), _)| name.to_lowercase().contains(search.trim())) {
        let id = Some(format!("add_{}", name.replace(['-', '.'], "_"))).filter(|id| context.ui.find(id).is_none());
        let face = if is_component {
            // The last picture stays until the next is drawn.
            ("picture", context.thumbnail(&name, 0).0.unwrap_or_default().into())
        } else {
            ("glyph", icon_of(&name).into())
        };
        let tag = Value::map([("type", &name)]);
        let properties =
            [("id", id.into()), face, ("caption", (&name).into()), ("tooltip", (&tip).into()), ("tag", tag)];
        let tile = context.make(tiles, if is_component { "ComponentTile" } else { "Tile" }, &properties)?;
        if is_component {
            component_tiles.push((tile, name, tip));
        }
    }
    let palette = context.state::<Palette>();
    palette.waiting.clone_from(&component_tiles);
    palette.tiles = component_tiles;
    Ok(())
}
