//! Makes a project from a FairyGUI project or a Photoshop file, and shows the progress and the report.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use maodian::{Diagnostic, Error, Value};
use maodian_import::{Loss, Options, REPORT_FILE, Source, Summary, is_photoshop_file};

use super::start::{HERE, entries, here, name_of};
use crate::context::Context;
use crate::context::handles::{Handles, handles};
use crate::context::picker::Choice;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result, one_line};

/// As much as the main thread has, since sources nest deeply.
const STACK_BYTES: usize = 8 << 20;

handles! {
    struct Widgets {
        importer,
        importer_close,
        importer_open,
        importer_overwrite,
    }
}

/// The latest import.
#[derive(Default)]
struct Import {
    source: PathBuf,
    folder: PathBuf,
    worker: Option<JoinHandle<maodian_import::Result<Summary>>>,
    /// The fraction that is done, and the file or layer that is being worked on.
    progress: Arc<Mutex<(f64, String)>>,
    /// Whether a frame has shown its progress yet.
    is_shown: bool,
}

pub(super) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let widgets = Widgets::of(context);
    context.on(widgets.importer_close, "click", |context, _| close(context))?;
    context.on_keys(widgets.importer, &["escape"], |context, _, _| close(context))?;
    context.on(widgets.importer_open, "click", |context, _| {
        close(context)?;
        let folder = context.state::<Import>().folder.clone();
        context.open(&folder)
    })?;
    context.on(widgets.importer_overwrite, "click", |context, _| {
        let Import { source, folder, .. } = std::mem::take(context.state());
        start(context, source, folder, Options { overwrite: true, ..Options::default() })
    })?;
    context.watch(Changes::FRAME, |context, _| follow(context));
    Ok(())
}

/// Whether a path is a Photoshop file, a `.fairy` file or the folder of one.
pub(super) fn is_source(path: &Path) -> bool {
    is_photoshop_file(path) || Source::open(path).is_ok_and(|source| source.project_file().is_some())
}

pub(super) fn browse_from_here(context: &mut Context) -> Result {
    browse(context, &here(context))
}

fn browse(context: &mut Context, folder: &Path) -> Result {
    let mut choices = Vec::new();
    if Source::open(folder).is_ok() {
        let choice = Choice::new(HERE, context.text("import-this-folder"));
        choices.push(choice.detail(folder.display().to_string()).icon("import"));
    }
    choices.extend(folder.parent().map(|_| Choice::new("..", "..").icon("corner-left-up")));
    for path in entries(folder)? {
        let icon = match path.is_dir() {
            true => "folder",
            false if is_source(&path) => "import",
            false => continue,
        };
        choices.push(Choice::new(name_of(&path), name_of(&path)).icon(icon));
    }
    let folder = folder.to_owned();
    context.pick_or_type("pick-source", choices, move |context, picked| {
        // Windows puts quotes around a path that is copied from its file manager.
        let path = folder.join(picked.trim().trim_matches([HERE, '"']));
        let path = dunce::canonicalize(&path).unwrap_or(path);
        if picked.starts_with(HERE) || (picked != ".." && is_source(&path)) {
            ask_for_folder(context, &path)
        } else if path.is_dir() {
            browse(context, &path)
        } else {
            Err(Fault::Refused("not-a-source", path.display().to_string()))
        }
    })
}

/// Suggests a folder beside the source, which is the same each time so that importing again updates it.
pub(super) fn ask_for_folder(context: &mut Context, source: &Path) -> Result {
    let is_fairy_file = source.is_file() && !is_photoshop_file(source);
    let named = source.parent().filter(|_| is_fairy_file).unwrap_or(source);
    let suggested = named.with_file_name(format!("{}-ui", named.file_stem().unwrap_or_default().display()));
    let (source, beside) = (source.to_owned(), named.with_file_name(""));
    context.prompt("name-project", &suggested.display().to_string(), move |context, typed| {
        start(context, source.clone(), beside.join(typed), Options::default())
    })
}

fn start(context: &mut Context, source: PathBuf, folder: PathBuf, options: Options) -> Result {
    context.show("importer", Value::map([("stage", "working".to_owned()), ("source", name_of(&source))]))?;
    let mut import = Import { source: source.clone(), folder: folder.clone(), ..Import::default() };
    let shared = import.progress.clone();
    let work = move || {
        maodian_import::import(&source, &folder, &options, &mut |progress| {
            let fraction = progress.done as f64 / progress.total.max(1) as f64;
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = (fraction, progress.name.to_owned());
        })
    };
    let worker = std::thread::Builder::new().name("import".into()).stack_size(STACK_BYTES).spawn(work);
    import.worker = Some(worker.map_err(|error| Error::new(format!("can't start the import: {error}")))?);
    *context.state() = import;
    context.put(Widgets::of(context).importer, "visible", true)
}

/// Shows the progress, or the result once there is one.
fn follow(context: &mut Context) -> Result {
    // A play script's clock is simulated, so it sees one frame of progress and then waits for the end.
    let must_wait = context.is_scripted;
    let import = context.state::<Import>();
    let is_shown = import.is_shown;
    if let Some(worker) = import.worker.take_if(|worker| is_shown && (must_wait || worker.is_finished())) {
        let result = worker.join().unwrap_or_else(|_| Err(maodian_import::Error::new("the import has crashed")));
        return show_result(context, result);
    }
    if import.worker.is_none() {
        return Ok(());
    }
    import.is_shown = true;
    let (fraction, name) = import.progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
    context.request_frame();
    context.show("importer.done", fraction)?;
    context.show("importer.name", name)
}

fn show_result(context: &mut Context, result: maodian_import::Result<Summary>) -> Result {
    let quoted = |text: String, help: Option<&str>| one_line(&Diagnostic::error(text).maybe_help(help.map(Into::into)));
    let folder = context.state::<Import>().folder.clone();
    let (stage, button) = match result {
        Ok(Summary { files, report }) => {
            let notes = report.of(Loss::Dropped).chain(report.of(Loss::Approximated)).map(|note| {
                let (what, place) = (quoted(note.what.clone(), None).into(), note.place.as_str().into());
                Value::map([("what", what), ("place", place), ("is_dropped", Value::from(note.loss == Loss::Dropped))])
            });
            context.show("importer.notes", Value::list(notes))?;
            let [dropped, approximated] = [Loss::Dropped, Loss::Approximated].map(|loss| report.of(loss).count());
            let counts = [("files", files), ("dropped", dropped), ("approximated", approximated)];
            context.show("importer.counts", Value::map(counts))?;
            context.show("importer.report", folder.join(REPORT_FILE).display().to_string())?;
            ("done", Widgets::of(context).importer_open)
        }
        Err(error) => {
            context.show("importer.fault", quoted(error.to_string(), error.help()))?;
            (if error.would_overwrite() { "blocked" } else { "failed" }, Widgets::of(context).importer_close)
        }
    };
    context.show("importer.stage", stage)?;
    // The button can take the focus only once the new stage has shown it.
    context.ui.update(0.0);
    _ = context.ui.focus(button);
    Ok(())
}

fn close(context: &mut Context) -> Result {
    if context.state::<Import>().worker.is_some() {
        return Ok(());
    }
    context.put(Widgets::of(context).importer, "visible", false)
}
