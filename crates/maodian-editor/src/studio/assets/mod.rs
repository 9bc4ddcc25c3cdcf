//! The project's files, with thumbnails.

mod importing;
mod mockup;
mod skins;
pub(crate) mod slicing;

use maodian::files::{extension, split_region};
use maodian::{Event, Modifiers, MouseButton, Value};
use maodian_index::{FileKind, Symbol, SymbolKind};
use maodian_sprites::SpriteLoader;

use crate::inspector::is_image;
use crate::names::Subject;
use crate::{Area, Cargo, Changes, Command, Editor, Phase, Result, Track};

#[derive(Default)]
struct Browser {
    /// A folder, or an atlas whose regions are listed.
    place: String,
    /// Each tile's path, and whether it can be looked into.
    tiles: Vec<(String, bool)>,
    /// In the order that they were picked.
    selection: Vec<String>,
    only_unused: bool,
}

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::LowerLeft, "assets", "assets.xml")?;
    let list = editor.find("assets")?;
    editor.on(editor.find("assets_search")?, "change", |editor, _| show(editor))?;
    editor.on(list, "press", press)?;
    editor.on(list, "click", click)?;
    editor.accept(list, receive);
    editor.watch(Changes::PROJECT | Changes::PANELS | Changes::DOCUMENT, |editor, changes| {
        let is_stale = editor.state::<Browser>().only_unused || changes.intersects(Changes::PROJECT | Changes::PANELS);
        if is_stale && editor.shows_panel("assets") { show(editor) } else { Ok(()) }
    });
    let up = |editor: &mut Editor| {
        let outer = folder_of(&editor.state::<Browser>().place).to_owned();
        enter(editor, outer)
    };
    let toggle_unused = |editor: &mut Editor| {
        editor.state::<Browser>().only_unused ^= true;
        editor.show_panel("assets")
    };
    let commands = [
        Command::panel("show-assets"),
        Command::new("assets-up", up)
            .when(|editor| editor.peek::<Browser>().is_some_and(|it| !it.place.is_empty()))
            .unlisted(),
        Command::new("assets-unused", toggle_unused)
            .checked(|editor| editor.peek::<Browser>().is_some_and(|it| it.only_unused)),
        Command::new("asset-users", |editor| on_asset(editor, "find-uses")).when(|editor| editor.asset().is_some()),
        Command::new("asset-move", |editor| on_asset(editor, "rename")).when(|editor| editor.asset().is_some()),
        Command::new("asset-outside", |editor| {
            editor.open_outside(split_region(&editor.asset().unwrap_or_default()).0, 1)
        })
        .when(|editor| editor.asset().is_some())
        .unlisted(),
    ];
    editor.add_commands("", commands)?;
    [importing::install, skins::install, mockup::install].iter().try_for_each(|install| install(editor))
}

fn folder_of(path: &str) -> &str {
    split_region(path).0.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn name_of(path: &str) -> &str {
    split_region(path).1.unwrap_or(path.rsplit('/').next().unwrap_or(path))
}

/// A file's plain name stands for its `@2x` variants too.
fn without_density(path: &str) -> String {
    let density = |(stem, rest): (&str, &str)| {
        let (number, rest) = rest.split_once("x.")?;
        number.parse::<f32>().ok().map(|_| format!("{stem}.{rest}"))
    };
    path.rsplit_once('@').and_then(density).unwrap_or(path.to_owned())
}

fn kind_of(path: &str) -> SymbolKind {
    if split_region(path).1.is_some() { SymbolKind::Region } else { SymbolKind::File }
}

/// The index's name for a file, a folder or a region.
fn symbol_of(editor: &mut Editor, path: &str) -> Result<Symbol> {
    editor.index().refresh();
    Ok(editor.index().symbol(kind_of(path), path)?)
}

/// Runs a command on the asset that was selected last.
fn on_asset(editor: &mut Editor, command: &str) -> Result {
    let path = editor.asset().unwrap_or_default();
    editor.point_at(Subject::Named(kind_of(&path), path));
    editor.run(command)
}

/// The images, fonts and atlases that no layout, script or setting leads to.
fn unused(editor: &mut Editor) -> Vec<String> {
    let index = &*editor.index();
    let of_kinds = |kinds: &'static [FileKind]| {
        index.paths().filter(move |path| index.kind_of(path).is_some_and(|kind| kinds.contains(&kind)))
    };
    let used = index.reachable(of_kinds(&[FileKind::Settings, FileKind::Layout, FileKind::Script, FileKind::Messages]));
    let art = of_kinds(&[FileKind::Image, FileKind::Atlas, FileKind::BitmapFont, FileKind::Font]);
    art.filter(|path| !used.contains(*path)).map(str::to_owned).collect()
}

/// The regions of an atlas, as paths; none if the file is no atlas.
fn regions(editor: &Editor, path: &str) -> Vec<String> {
    let may_be_atlas = ["xml", "json", "atlas", "plist"].contains(&extension(path).as_str());
    let names = may_be_atlas.then(|| SpriteLoader::new().regions(&editor.files(), path).ok()).flatten();
    names.into_iter().flatten().map(|name| format!("{path}#{name}")).collect()
}

/// Lists each image once, by the name that stands for all its densities.
fn plain(paths: Vec<String>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    paths.iter().map(|path| without_density(path)).filter(|path| seen.insert(path.clone())).collect()
}

fn enter(editor: &mut Editor, place: String) -> Result {
    editor.state::<Browser>().place = place;
    editor.put("assets_search", "text", "")?;
    editor.put("assets", "scroll-y", 0)?;
    editor.changed(Changes::TABS);
    show(editor)
}

fn show(editor: &mut Editor) -> Result {
    let (files, search) = (editor.files(), editor.read(editor.find("assets_search")?, "text").trim().to_lowercase());
    let Browser { place, only_unused, .. } = editor.state();
    if !files.exists(place) && files.list(place).is_empty() && files.folders(place).is_empty() {
        place.clear();
    }
    let (place, only_unused) = (place.clone(), *only_unused);
    let (folders, mut paths) = match () {
        () if only_unused => (Vec::new(), unused(editor)),
        () if !search.is_empty() => (Vec::new(), editor.files_and_regions()),
        () if files.exists(&place) => (Vec::new(), regions(editor, &place)),
        () => (files.folders(&place), files.list(&place)),
    };
    paths = plain(paths);
    paths.retain(|path| search.split_whitespace().all(|word| path.to_lowercase().contains(word)));
    let files =
        paths.into_iter().map(|path| (!regions(editor, &path).is_empty(), path)).map(|(opens, path)| (path, opens));
    let tiles = folders
        .into_iter()
        .map(|path| (path, true))
        .chain(files)
        .filter(|(path, _)| !name_of(path).starts_with('.'))
        .collect();
    let mut selection = std::mem::take(&mut editor.state::<Browser>().selection);
    selection.retain(|path| editor.has_asset(path) || editor.workspace().root().join(path).is_dir());
    let browser = editor.state::<Browser>();
    (browser.tiles, browser.selection) = (tiles, selection);
    editor.show("assets.place", format!("/{place}"))?;
    show_tiles(editor)
}

fn show_tiles(editor: &mut Editor) -> Result {
    let Browser { tiles, selection, .. } = editor.state();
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
        let face = if is_image(path) { ("image", Editor::chrome_path(path).into()) } else { ("icon", icon.into()) };
        Value::map([
            face,
            ("name", Value::from(name_of(path))),
            ("path", path.into()),
            ("selected", selection.contains(path).into()),
        ])
    }));
    editor.changed(Changes::TABS);
    editor.show("assets.tiles", tiles)
}

fn tile(editor: &mut Editor, event: &Event) -> Option<(String, bool)> {
    let row = editor.row_of(event.target)?;
    editor.state::<Browser>().tiles.get(row).cloned()
}

fn press(editor: &mut Editor, event: &Event) -> Result {
    let Some((path, _)) = tile(editor, event) else { return Ok(()) };
    let (selection, is_primary) = (&mut editor.state::<Browser>().selection, event.button == MouseButton::Primary);
    match selection.iter().position(|other| *other == path) {
        Some(_) if !is_primary => {}
        known if event.modifiers.intersects(Modifiers::CTRL | Modifiers::META | Modifiers::SHIFT) => {
            known.map(|at| selection.remove(at)).is_none().then(|| selection.push(path.clone()));
        }
        _ => *selection = vec![path.clone()],
    }
    editor.point_at(Subject::Named(kind_of(&path), path.clone()));
    if is_primary {
        editor.carry(event.position, name_of(&path).to_owned(), Cargo::File(path));
    }
    show_tiles(editor)
}

fn click(editor: &mut Editor, event: &Event) -> Result {
    match tile(editor, event).filter(|_| event.field("clicks").as_int() == Some(2)) {
        Some((path, true)) => enter(editor, path),
        Some((path, _)) if is_image(&path) => editor.run("asset-slice"),
        Some((path, _)) if editor.layout_paths().contains(&path) => editor.open_document(&path),
        Some((path, _)) => match extension(&path).as_str() {
            "ftl" => editor.show_panel("languages"),
            "toml" | "pack" => editor.show_panel("project"),
            _ => editor.open_outside(&path, 1),
        },
        None => Ok(()),
    }
}

/// A file that is dropped on a folder moves into it.
fn receive(editor: &mut Editor, cargo: &Cargo, track: Track) -> Result {
    let (Cargo::File(path), Phase::Ended) = (cargo, track.phase) else { return Ok(()) };
    if split_region(path).1.is_some() {
        return Ok(());
    }
    let tiles: Vec<_> =
        editor.ui.descendants(editor.find("assets")?).filter(|tile| editor.ui.is_shown(*tile)).collect();
    let under = tiles.into_iter().find(|tile| editor.ui.rect(*tile).is_some_and(|rect| rect.contains(track.position)));
    let folder =
        under.and_then(|tile| editor.row_of(tile)).and_then(|row| editor.state::<Browser>().tiles.get(row).cloned());
    match folder.filter(|(folder, opens)| *opens && folder != path && !editor.files().exists(folder)) {
        Some((folder, _)) => {
            let symbol = symbol_of(editor, path)?;
            editor.ask_to_rename(symbol, Some(&format!("{folder}/{}", name_of(path))))
        }
        None => Ok(()),
    }
}

impl Editor {
    /// The asset that was selected last.
    fn asset(&self) -> Option<String> {
        self.peek::<Browser>()?.selection.last().cloned()
    }

    /// Whether a path names a file, in any density, or a region of one.
    pub(crate) fn has_asset(&self, path: &str) -> bool {
        let (files, file) = (self.files(), split_region(path).0);
        files.exists(file) || files.list(folder_of(file)).iter().any(|other| without_density(other) == file)
    }

    /// Every file, and every region of an atlas.
    pub(crate) fn files_and_regions(&self) -> Vec<String> {
        let paths = plain(self.files().walk().unwrap_or_default()).into_iter();
        paths.flat_map(|path| [regions(self, &path), vec![path]].concat()).collect()
    }
}
