//! The project's files, with thumbnails.

pub(crate) mod importing;
mod mockup;
mod organizing;
mod skins;
pub(crate) mod slicing;
mod state;

use maodian::files::{extension, split_region};
use maodian::{Event, Modifiers, MouseButton, Value};
use maodian_index::FileKind;

use self::state::{Browser, PANEL, asset, kind_of, name_of, symbol_of};
use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::dragging::{DragEvent, DragPayload, Phase};
use crate::context::focus::CANVAS;
use crate::context::handles::{Handles, handles};
use crate::edits::assets::{folder_of, plain, regions};
use crate::model::attributes::is_image;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::tab::Subject;

/// How much of a name fits a tile's two lines, in Latin letters.
const TILE_LETTERS: usize = 24;

handles! {
    struct Widgets {
        assets,
        assets_search,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::LowerLeft, "assets", "assets.xml")?;
    Widgets::install(context)?;
    let list = Widgets::of(context).assets;
    context.on(Widgets::of(context).assets_search, "change", |context, _| show(context))?;
    context.on(list, "press", press)?;
    context.on(list, "click", click)?;
    context.accept_drops(list, receive);
    context.watch(Changes::PROJECT | Changes::PANELS | Changes::DOCUMENT, |context, changes| {
        let is_stale = context.state::<Browser>().only_unused || changes.intersects(Changes::PROJECT | Changes::PANELS);
        if is_stale && context.shows_panel("assets") { show(context) } else { Ok(()) }
    });
    context.watch(Changes::VIEW, |context, _| context.show("assets.as_list", context.is_on("assets-list")));
    let up = |context: &mut Context| {
        let outer = folder_of(&context.state::<Browser>().place).to_owned();
        enter(context, outer)
    };
    let toggle_unused = |context: &mut Context| {
        context.state::<Browser>().only_unused ^= true;
        context.show_panel("assets")
    };
    let commands = [
        Command::panel("show-assets"),
        Command::switch("assets-list", false),
        Command::new("asset-next", |context| step(context, 1)).keys(&["right", "down"]).in_panels(PANEL).unlisted(),
        Command::new("asset-previous", |context| step(context, -1)).keys(&["left", "up"]).in_panels(PANEL).unlisted(),
        Command::new("assets-all", select_all).keys(&["ctrl+a"]).in_panels(PANEL).unlisted(),
        Command::new("asset-open", |context| open(context, asset(context).unwrap_or_default()))
            .keys(&["enter"])
            .in_panels(PANEL)
            .when(|context| asset(context).is_some())
            .unlisted(),
        Command::new("assets-up", up)
            .when(|context| context.peek::<Browser>().is_some_and(|it| !it.place.is_empty()))
            .unlisted(),
        Command::new("assets-unused", toggle_unused)
            .checked(|context| context.peek::<Browser>().is_some_and(|it| it.only_unused)),
        Command::new("asset-users", |context| on_asset(context, "find-uses")).when(|context| asset(context).is_some()),
        Command::new("asset-move", |context| on_asset(context, "rename")).when(|context| asset(context).is_some()),
        Command::new("asset-outside", |context| {
            context.open_outside(split_region(&asset(context).unwrap_or_default()).0, 1)
        })
        .when(|context| asset(context).is_some())
        .unlisted(),
    ];
    context.add_commands("", commands)?;
    importing::install(context)?;
    organizing::install(context)?;
    skins::install(context)?;
    mockup::install(context)
}

/// Runs a command on the asset that was selected last.
fn on_asset(context: &mut Context, command: &str) -> Result {
    let path = asset(context).unwrap_or_default();
    context.point_at(Subject::Named(kind_of(&path), path));
    context.run(command)
}

/// The images, fonts and atlases that no layout, script or setting leads to.
fn unused(context: &mut Context) -> Vec<String> {
    let index = &*context.index();
    let of_kinds = |kinds: &'static [FileKind]| {
        index.paths().filter(move |path| index.kind_of(path).is_some_and(|kind| kinds.contains(&kind)))
    };
    let used = index.reachable(of_kinds(&[FileKind::Settings, FileKind::Layout, FileKind::Script, FileKind::Messages]));
    let art = of_kinds(&[FileKind::Image, FileKind::Atlas, FileKind::BitmapFont, FileKind::Font]);
    art.filter(|path| !used.contains(*path)).map(str::to_owned).collect()
}

fn enter(context: &mut Context, place: String) -> Result {
    let browser = context.state::<Browser>();
    browser.place = place;
    browser.selection.clear();
    context.put(Widgets::of(context).assets_search, "text", "")?;
    context.put(Widgets::of(context).assets, "scroll-y", 0)?;
    context.changed(Changes::TABS);
    show(context)
}

fn show(context: &mut Context) -> Result {
    let files = context.files();
    let search = context.read(Widgets::of(context).assets_search, "text").trim().to_lowercase();
    let root = context.workspace().root().to_owned();
    let Browser { place, only_unused, .. } = context.state();
    if !files.exists(place) && files.list(place).is_empty() && !root.join(&*place).is_dir() {
        place.clear();
    }
    let place = place.clone();
    let only_unused = *only_unused;
    let (folders, mut paths) = if only_unused {
        (Vec::new(), unused(context))
    } else if !search.is_empty() {
        (Vec::new(), context.files_and_regions())
    } else if files.exists(&place) {
        (Vec::new(), regions(context, &place))
    } else {
        (files.folders(&place), files.list(&place))
    };
    paths = plain(paths);
    paths.retain(|path| search.split_whitespace().all(|word| path.to_lowercase().contains(word)));
    let files =
        paths.into_iter().map(|path| (!regions(context, &path).is_empty(), path)).map(|(opens, path)| (path, opens));
    let tiles = folders
        .into_iter()
        .map(|path| (path, true))
        .chain(files)
        .filter(|(path, _)| !name_of(path).starts_with('.'))
        .collect();
    let mut selection = std::mem::take(&mut context.state::<Browser>().selection);
    selection.retain(|path| context.has_asset(path) || root.join(path).is_dir());
    let browser = context.state::<Browser>();
    browser.tiles = tiles;
    browser.selection = selection;
    context.show("assets.place", format!("/{place}"))?;
    show_tiles(context)
}

fn show_tiles(context: &mut Context) -> Result {
    let Browser { tiles, selection, .. } = context.state();
    let tiles = Value::list(tiles.iter().map(|(path, opens)| {
        let icon = match extension(path).as_str() {
            "xml" | "json" | "atlas" | "plist" if *opens => "layout-grid",
            _ if *opens => "folder",
            "xml" => "layout-template",
            "lua" => "file-code",
            "ftl" => "languages",
            "ttf" | "otf" | "ttc" | "fnt" => "type",
            "toml" => "settings",
            "pack" => "package",
            _ => "file",
        };
        let face = if is_image(path) { ("image", Context::chrome_path(path).into()) } else { ("icon", icon.into()) };
        Value::map([
            face,
            ("name", Value::from(name_of(path))),
            ("short", shortened(name_of(path)).into()),
            ("folder", folder_of(path).into()),
            ("path", path.into()),
            ("selected", selection.contains(path).into()),
        ])
    }));
    context.changed(Changes::TABS);
    context.show("assets.tiles", tiles)
}

/// A long name without its middle, since variants such as `_pressed` differ at the end.
fn shortened(name: &str) -> String {
    let width = |letter: char| if letter.is_ascii() { 1 } else { 2 };
    if name.chars().map(width).sum::<usize>() <= TILE_LETTERS {
        return name.to_owned();
    }
    let first = |letters: &mut dyn Iterator<Item = char>, mut room: usize| -> Vec<char> {
        letters.take_while(|letter| room.checked_sub(width(*letter)).map(|left| room = left).is_some()).collect()
    };
    let start = first(&mut name.chars(), TILE_LETTERS / 3);
    let end = first(&mut name.chars().rev(), TILE_LETTERS * 2 / 3 - 2);
    start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}

/// Selects these paths, and scrolls to the last.
fn select(context: &mut Context, paths: Vec<String>) -> Result {
    let last = paths.last().cloned().unwrap_or_default();
    context.state::<Browser>().selection = paths;
    context.point_at(Subject::Named(kind_of(&last), last.clone()));
    show(context)?;
    let row = context.state::<Browser>().tiles.iter().position(|(path, _)| *path == last);
    row.map_or(Ok(()), |row| context.scroll_to_row(Widgets::of(context).assets, row))
}

fn select_all(context: &mut Context) -> Result {
    let paths = context.state::<Browser>().tiles.iter().map(|(path, _)| path.clone()).collect();
    select(context, paths)
}

fn step(context: &mut Context, by: isize) -> Result {
    let current = asset(context);
    let tiles = &context.state::<Browser>().tiles;
    let row = tiles.iter().position(|(path, _)| Some(path) == current.as_ref());
    let next = tiles.get(row.map_or(0, |row| row.saturating_add_signed(by))).map(|(path, _)| path.clone());
    next.map_or(Ok(()), |next| select(context, vec![next]))
}

fn tile(context: &mut Context, event: &Event) -> Option<(String, bool)> {
    let row = context.row_of(event.target)?;
    context.state::<Browser>().tiles.get(row).cloned()
}

fn press(context: &mut Context, event: &Event) -> Result {
    let Some((path, _)) = tile(context, event) else { return Ok(()) };
    let selection = &mut context.state::<Browser>().selection;
    let is_primary = event.button == MouseButton::Primary;
    match selection.iter().position(|other| *other == path) {
        Some(_) if !is_primary => {}
        known if event.modifiers.intersects(Modifiers::CTRL | Modifiers::META | Modifiers::SHIFT) => {
            if let Some(at) = known {
                selection.remove(at);
            } else {
                selection.push(path.clone());
            }
        }
        _ => *selection = vec![path.clone()],
    }
    context.point_at(Subject::Named(kind_of(&path), path.clone()));
    if is_primary {
        context.start_drag(event.position, name_of(&path).to_owned(), DragPayload::File(path));
    }
    show_tiles(context)
}

fn click(context: &mut Context, event: &Event) -> Result {
    let clicked = tile(context, event).filter(|_| event.field("clicks").as_int() == Some(2));
    clicked.map_or(Ok(()), |(path, _)| open(context, path))
}

fn open(context: &mut Context, path: String) -> Result {
    match extension(&path).as_str() {
        _ if context.state::<Browser>().tiles.contains(&(path.clone(), true)) => enter(context, path),
        _ if is_image(&path) => context.run("asset-slice"),
        _ if context.layout_paths().contains(&path) => {
            context.focus_panel(CANVAS);
            context.open_document(&path)
        }
        "ftl" => context.show_panel("languages"),
        "toml" | "pack" => context.show_panel("project"),
        _ => context.open_outside(&path, 1),
    }
}

/// A file that is dropped on a folder moves into it.
fn receive(context: &mut Context, payload: &DragPayload, drag: DragEvent) -> Result {
    let (DragPayload::File(path), Phase::Ended) = (payload, drag.phase) else { return Ok(()) };
    if split_region(path).1.is_some() {
        return Ok(());
    }
    let tiles: Vec<_> =
        context.ui.descendants(Widgets::of(context).assets).filter(|tile| context.ui.is_shown(*tile)).collect();
    let under = tiles.into_iter().find(|tile| context.ui.rect(*tile).is_some_and(|rect| rect.contains(drag.position)));
    let folder =
        under.and_then(|tile| context.row_of(tile)).and_then(|row| context.state::<Browser>().tiles.get(row).cloned());
    match folder.filter(|(folder, opens)| *opens && folder != path && !context.files().exists(folder)) {
        Some((folder, _)) => {
            let symbol = symbol_of(context, path)?;
            context.ask_to_rename(symbol, Some(&format!("{folder}/{}", name_of(path))))
        }
        None => Ok(()),
    }
}
