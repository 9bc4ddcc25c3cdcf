//! Reads the scripts, and runs one in a sandbox of its own: a `Ui` with no widgets, and no files but the scripts.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use maodian::files::{Folder, Memory, Vfs, extension};
use maodian::{Ui, Value};

use super::api::{CALLS, Session};
use crate::model::code::spelling::quoted;
use crate::model::fault::one_line;

pub(super) const FOLDER: &str = ".editor/scripts";
const PRELUDE: &str = include_str!("prelude.lua");

const MOST_FILES: usize = 200;
const FILE_BYTES: u64 = 1 << 20;
const MEMORY_BYTES: usize = 64 << 20;
const LUA_TIME: Duration = Duration::from_secs(2);
/// Lua's limit hardly counts the time of the editor's own functions, so they have this one.
const WHOLE_TIME: Duration = Duration::from_secs(15);
const MOST_PRINTED_LINES: usize = 500;
const LONGEST_LINE: usize = 2000;

/// A file's bytes, or why they can't be read.
type Content = Result<Arc<[u8]>, String>;

/// Each saved script and module, by its path from the folder.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Sources(Vec<(String, Content)>);

fn lua_files(files: &Vfs, folder: &str) -> Vec<String> {
    files.list(folder).into_iter().filter(|path| extension(path) == "lua").collect()
}

pub(super) fn has_scripts(root: &Path) -> bool {
    !lua_files(&Vfs::new().with(Folder::new(root)), FOLDER).is_empty()
}

impl Sources {
    /// The files of the scripts' folder and of the folders directly in it.
    pub(super) fn read(root: &Path) -> Self {
        let files = Vfs::new().with(Folder::new(root));
        let folders = [FOLDER.to_owned()].into_iter().chain(files.folders(FOLDER));
        let paths = folders.flat_map(|folder| lua_files(&files, &folder));
        let read = |(number, path): (usize, String)| {
            let bytes = match number {
                ..MOST_FILES => {
                    files.read_at_most(&path, FILE_BYTES).map(|file| file.bytes).map_err(|why| why.to_string())
                }
                _ => Err(format!("there are more editor scripts than the limit of {MOST_FILES}")),
            };
            (path.get(FOLDER.len() + 1..).unwrap_or_default().to_owned(), bytes)
        };
        Self(paths.take(MOST_FILES + 1).enumerate().map(read).collect())
    }

    /// Those that are run by themselves. The ones in folders are only there to be required.
    pub(super) fn scripts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str()).filter(|path| !path.contains('/'))
    }
}

pub(super) struct Outcome {
    pub(super) session: Session,
    pub(super) printed: Vec<String>,
    /// An error is one line, with its place.
    pub(super) result: Result<(), String>,
}

/// Runs a script from its top, and then perhaps one of its commands, by its title and with the user's answer.
pub(super) fn run(sources: &Sources, file: &str, command: Option<(&str, Value)>, session: Session) -> Outcome {
    let session = Rc::new(RefCell::new(session));
    let printed = Rc::new(RefCell::new(Vec::new()));
    let mut ui = sandbox(sources, &session, &printed);
    let result = match sources.0.iter().find(|(path, _)| path == file) {
        Some((_, Err(why))) => Err(why.clone()),
        _ => execute(&mut ui, file, command, &session).map_err(|error| explain(&error)),
    };
    Outcome { session: session.take(), printed: printed.take(), result }
}

fn sandbox(sources: &Sources, session: &Rc<RefCell<Session>>, printed: &Rc<RefCell<Vec<String>>>) -> Ui {
    let mut ui = Ui::new();
    ui.limits_mut().script_bytes = MEMORY_BYTES;
    ui.limits_mut().data_bytes = MEMORY_BYTES;
    ui.limits_mut().script_time = LUA_TIME;
    let mut files = Memory::new();
    for (path, bytes) in &sources.0 {
        if let Ok(bytes) = bytes {
            files.insert(path, bytes.clone());
        }
    }
    *ui.files_mut() = files.into();
    let printed = printed.clone();
    maodian::lua::set_print(&mut ui, move |line| {
        let mut printed = printed.borrow_mut();
        if printed.len() < MOST_PRINTED_LINES {
            printed.push(line.chars().take(LONGEST_LINE).collect());
        }
    });
    let deadline = Instant::now() + WHOLE_TIME;
    for (name, call) in CALLS {
        let session = session.clone();
        ui.register_function(*name, move |_, given| {
            let reply = if Instant::now() < deadline {
                call(&mut session.borrow_mut(), given)
            } else {
                Err(format!("the command took longer than the limit of {} s", WHOLE_TIME.as_secs()))
            };
            Ok(Value::map([reply.map_or_else(|why| ("error", why.into()), |value| ("value", value))]))
        });
    }
    ui
}

fn execute(ui: &mut Ui, file: &str, command: Option<(&str, Value)>, session: &RefCell<Session>) -> maodian::Result {
    maodian::lua::eval(ui, PRELUDE)?;
    // `require` adds the extension in lower case, and takes no notice of letter case.
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    maodian::lua::eval(ui, &format!("do require({}) end", quoted(&format!("{stem}.lua"))))?;
    let Some((title, answer)) = command else { return Ok(()) };
    session.borrow_mut().is_running = true;
    let answer = answer.as_str().map_or("nil".to_owned(), quoted);
    maodian::lua::eval(ui, &format!("editor._run({}, {answer})", quoted(title))).map(drop)
}

fn explain(error: &maodian::Error) -> String {
    let Some(fault) = error.diagnostics().iter().next() else { return String::new() };
    let place = fault.place().filter(|place| extension(place.source.path()) == "lua");
    let place = place.map(|place| format!("{}:{}: ", place.source.path(), place.line()));
    place.unwrap_or_default() + &one_line(fault)
}
