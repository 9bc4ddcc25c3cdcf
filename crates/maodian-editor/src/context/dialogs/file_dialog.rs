//! A dialog that browses the disk, for files to open or a place to save one.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use maodian::{Event, Modifiers, Value};

use crate::context::Context;
use crate::context::handles::{Handles, handles};
use crate::model::attributes::is_image;
use crate::model::fault::{Fault, Result};

/// The folders of the user's home that the dialog offers, with their icons.
const HOME_FOLDERS: [(&str, &str); 4] =
    [("Desktop", "monitor"), ("Documents", "file-text"), ("Downloads", "download"), ("Pictures", "image")];

type Answer = Rc<dyn Fn(&mut Context, &[PathBuf]) -> Result>;

#[derive(Clone, Default)]
pub(crate) struct FileRequest {
    /// The message that heads the dialog. The last folder is remembered under it.
    title: &'static str,
    /// The files that are listed. With none, all are, and a folder can be chosen too.
    extensions: Vec<String>,
    /// The suggested name, when saving.
    new_name: Option<String>,
}

impl FileRequest {
    pub(crate) fn open(title: &'static str, extensions: &[&str]) -> Self {
        Self { title, extensions: extensions.iter().map(|it| (*it).to_owned()).collect(), new_name: None }
    }

    pub(crate) fn save(title: &'static str, extension: &str, name: &str) -> Self {
        Self { new_name: Some(name.to_owned()), ..Self::open(title, &[extension]) }
    }

    fn lists(&self, path: &Path) -> bool {
        self.extensions.is_empty() || self.extensions.contains(&maodian::files::extension(&path.to_string_lossy()))
    }
}

struct Entry {
    path: PathBuf,
    /// `None` for a folder.
    bytes: Option<u64>,
}

#[derive(Default)]
struct FileDialog {
    request: FileRequest,
    answer: Option<Answer>,
    folder: PathBuf,
    entries: Vec<Entry>,
    places: Vec<PathBuf>,
    /// The selected rows. The first is where a range starts.
    selection: Vec<usize>,
}

handles! {
    struct Widgets {
        file_accept,
        file_cancel,
        file_dialog,
        file_folder,
        file_list,
        file_name,
        file_places,
        file_up,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let widgets = Widgets::of(context);
    on(context, widgets.file_accept, "click", |context, _| accept(context))?;
    on(context, widgets.file_name, "submit", |context, _| accept(context))?;
    on(context, widgets.file_name, "change", |context, _| select(context, Vec::new()))?;
    on(context, widgets.file_list, "click", click)?;
    on(context, widgets.file_cancel, "click", |context, _| close(context))?;
    on(context, widgets.file_folder, "submit", |context, _| {
        let folder = typed_path(context, Widgets::of(context).file_folder);
        enter(context, &folder)
    })?;
    on(context, widgets.file_up, "click", |context, _| {
        let outer = context.state::<FileDialog>().folder.parent().map(Path::to_owned);
        outer.map_or(Ok(()), |outer| enter(context, &outer))
    })?;
    on(context, widgets.file_places, "click", |context, event| {
        let place = context.row_of(event.target).and_then(|row| context.state::<FileDialog>().places.get(row).cloned());
        place.map_or(Ok(()), |place| enter(context, &place))
    })?;
    context.on_keys(widgets.file_dialog, &["escape"], |context, _, _| close(context))
}

/// Handles an event, and shows any failure in the dialog itself.
fn on(
    context: &mut Context,
    widget: maodian::WidgetId,
    event: &str,
    handler: fn(&mut Context, &Event) -> Result,
) -> Result {
    context.on(widget, event, move |context, event| match handler(context, event) {
        Err(fault) if context.ui.is_shown(Widgets::of(context).file_dialog) => {
            context.show("files.fault", fault.explain(&context.ui))
        }
        result => context.show("files.fault", Value::Nil).and(result),
    })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Windows puts quotes around a path that is copied from its file manager.
fn typed_path(context: &mut Context, field: maodian::WidgetId) -> PathBuf {
    let text = context.read(field, "text");
    let text = text.trim().trim_matches('"');
    let at_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    at_home.unwrap_or_else(|| context.state::<FileDialog>().folder.join(text))
}

fn enter(context: &mut Context, folder: &Path) -> Result {
    let unreadable = |_| Fault::Refused("no-folder", folder.display().to_string());
    let folder = dunce::canonicalize(folder).map_err(unreadable)?;
    let dialog = context.state::<FileDialog>();
    let paths = std::fs::read_dir(&folder).map_err(unreadable)?.flatten().map(|entry| entry.path());
    let entry = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        let is_listed = !name_of(&path).starts_with('.') && (metadata.is_dir() || dialog.request.lists(&path));
        is_listed.then(|| Entry { bytes: (!metadata.is_dir()).then_some(metadata.len()), path })
    };
    dialog.entries = paths.filter_map(entry).collect();
    dialog.entries.sort_by_cached_key(|entry| (entry.bytes.is_some(), name_of(&entry.path).to_lowercase()));
    dialog.folder.clone_from(&folder);
    let is_saving = dialog.request.new_name.is_some();
    let widgets = Widgets::of(context);
    context.put(widgets.file_folder, "text", folder.display().to_string())?;
    context.put(widgets.file_list, "scroll-y", 0)?;
    if !is_saving {
        context.put(widgets.file_name, "text", "")?;
    }
    select(context, Vec::new())
}

fn select(context: &mut Context, selection: Vec<usize>) -> Result {
    let dialog = context.state::<FileDialog>();
    let row = |(number, entry): (usize, &Entry)| {
        let name = name_of(&entry.path);
        let icon = match entry.bytes {
            None => "folder",
            Some(_) if is_image(&name) => "image",
            Some(_) => "file",
        };
        let size = entry.bytes.map(|bytes| format!("{} KB", bytes.div_ceil(1024)));
        let fields = [("name", Value::from(name)), ("icon", icon.into()), ("size", size.into())];
        Value::map(fields.into_iter().chain([("selected", selection.contains(&number).into())]))
    };
    let rows = Value::list(dialog.entries.iter().enumerate().map(row));
    dialog.selection = selection;
    context.show("files.rows", rows)
}

fn click(context: &mut Context, event: &Event) -> Result {
    let Some(row) = context.row_of(event.target) else { return Ok(()) };
    let dialog = context.state::<FileDialog>();
    let Some(Entry { path, bytes }) = dialog.entries.get(row) else { return Ok(()) };
    let (path, is_folder) = (path.clone(), bytes.is_none());
    if event.field("clicks").as_int() == Some(2) {
        return if is_folder { enter(context, &path) } else { accept(context) };
    }
    let is_saving = dialog.request.new_name.is_some();
    let mut selection = if is_saving { Vec::new() } else { dialog.selection.clone() };
    match selection.first().copied() {
        Some(first) if event.modifiers.contains(Modifiers::SHIFT) => {
            selection =
                [first].into_iter().chain((first.min(row)..=first.max(row)).filter(|it| *it != first)).collect();
        }
        Some(_) if event.modifiers.intersects(Modifiers::CTRL | Modifiers::META) => {
            match selection.iter().position(|other| *other == row) {
                Some(at) => _ = selection.remove(at),
                None => selection.push(row),
            }
        }
        _ => selection = vec![row],
    }
    let names: Vec<_> = selection.iter().map(|row| name_of(&dialog.entries[*row].path)).collect();
    let field = Widgets::of(context).file_name;
    if !(is_saving && is_folder) {
        context.start_typing(field, &names.join(", "))?;
    }
    select(context, selection)
}

fn accept(context: &mut Context) -> Result {
    let field = Widgets::of(context).file_name;
    let typed = Some(typed_path(context, field)).filter(|_| !context.read(field, "text").trim().is_empty());
    let dialog = context.state::<FileDialog>();
    let request = dialog.request.clone();
    let selected: Vec<_> = dialog.selection.iter().map(|row| dialog.entries[*row].path.clone()).collect();
    let takes_folders = request.extensions.is_empty() && !selected.is_empty();
    let mut paths = if selected.is_empty() { typed.into_iter().collect() } else { selected };
    match &mut paths[..] {
        [] => Ok(()),
        [folder] if folder.is_dir() && !takes_folders => enter(context, folder),
        [path] if request.new_name.is_some() => {
            if !request.lists(path) {
                path.as_mut_os_string().push(format!(".{}", request.extensions.concat()));
            }
            if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
                return Err(Fault::Refused("no-folder", folder.display().to_string()));
            }
            finish(context, paths)
        }
        _ => match paths.iter().find(|path| !path.exists()) {
            Some(missing) => Err(Fault::Refused("no-file", missing.display().to_string())),
            None => finish(context, paths),
        },
    }
}

fn finish(context: &mut Context, paths: Vec<PathBuf>) -> Result {
    let FileDialog { request, answer: Some(answer), .. } = std::mem::take(context.state()) else { return Ok(()) };
    if let Some(folder) = paths.first().and_then(|path| path.parent()) {
        context.settings.set(&format!("folder.{}", request.title), folder.display());
    }
    close(context)?;
    match paths.first().filter(|path| request.new_name.is_some() && path.exists()) {
        None => answer(context, &paths),
        Some(old) => {
            let question = context.text_with("replace-file", Value::map([("name", name_of(old))]));
            context.ask(question, &["answer-replace", "answer-cancel"], move |context, pressed| {
                if pressed == "answer-replace" { answer(context, &paths) } else { Ok(()) }
            })
        }
    }
}

fn close(context: &mut Context) -> Result {
    context.ui.clear_focus();
    context.put(Widgets::of(context).file_dialog, "visible", false)
}

/// The folders on the dialog's left, each with its name and its icon.
fn places(context: &Context) -> Vec<(PathBuf, String, &'static str)> {
    let mut places = vec![(context.workspace().root().to_owned(), context.project.name(), "anchor")];
    if let Some(home) = std::env::home_dir() {
        places.push((home.clone(), context.text("place-home"), "house"));
        let title = |name: &str| context.text(&format!("place-{}", name.to_lowercase()));
        places.extend(HOME_FOLDERS.map(|(name, icon)| (home.join(name), title(name), icon)));
    }
    let drives =
        if cfg!(windows) { ('C'..='Z').map(|letter| format!("{letter}:\\")).collect() } else { vec!["/".to_owned()] };
    places.extend(drives.into_iter().map(|drive| (PathBuf::from(&drive), drive, "hard-drive")));
    places.retain(|(path, ..)| path.is_dir());
    places
}

impl Context {
    /// Lets the user choose files anywhere on the disk. Before `answer` gets one to save over, it asks.
    pub(crate) fn choose_files(
        &mut self,
        request: FileRequest,
        answer: impl Fn(&mut Self, &[PathBuf]) -> Result + 'static,
    ) -> Result {
        let places = places(self);
        let rows = places.iter().map(|(_, name, icon)| Value::map([("name", name.as_str()), ("icon", *icon)]));
        let fields = [
            ("title", Value::from(self.text(request.title).trim_end_matches('…'))),
            ("accept", self.text(if request.new_name.is_some() { "answer-save" } else { "answer-import" }).into()),
            ("places", Value::list(rows)),
        ];
        self.show("files", Value::map(fields))?;
        let last = self.settings.get::<PathBuf>(&format!("folder.{}", request.title));
        let root = self.workspace().root();
        let starts: Vec<_> =
            last.into_iter().chain(root.parent().into_iter().chain([root]).map(Path::to_owned)).collect();
        let name = request.new_name.clone().unwrap_or_default();
        let places = places.into_iter().map(|(path, ..)| path).collect();
        *self.state() = FileDialog { request, answer: Some(Rc::new(answer)), places, ..FileDialog::default() };
        for folder in starts {
            if enter(self, &folder).is_ok() {
                break;
            }
        }
        self.put(Widgets::of(self).file_dialog, "visible", true)?;
        self.start_typing(Widgets::of(self).file_name, &name)
    }
}
