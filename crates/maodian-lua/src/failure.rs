//! Turns Lua's errors into diagnostics that show the source line, and back.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maodian_core::{Diagnostic, Diagnostics, Error, ErrorKind, Place, did_you_mean};
use mlua::{Function, Value as LuaValue};

use crate::API;
use crate::vm::Vm;

/// How far up the stack an error's place is looked for.
const MAX_SEARCH_DEPTH: usize = 32;
const MAX_CALLERS: usize = 3;
const OUT_OF_MEMORY: &str = "not enough memory";

/// An error from either the UI or Lua, as it passes between them.
pub(crate) enum CallError {
    Ui(Error),
    Lua(mlua::Error),
}

pub(crate) type CallResult<T = ()> = Result<T, CallError>;

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        Self::Ui(error)
    }
}

impl From<Diagnostic> for CallError {
    fn from(fault: Diagnostic) -> Self {
        Self::Ui(fault.into())
    }
}

impl From<mlua::Error> for CallError {
    fn from(error: mlua::Error) -> Self {
        Self::Lua(error)
    }
}

/// A value that doesn't fit.
pub(crate) fn invalid(message: impl ToString) -> CallError {
    Error::of(ErrorKind::Value, message.to_string(), None).into()
}

/// The full form of the errors that are currently passing through Lua as strings.
#[derive(Default)]
pub(crate) struct Failures {
    latest: RefCell<Option<(String, Error)>>,
    /// Whether a message handler has seen the latest error. The handler runs again each time that the error leaves a
    /// coroutine.
    is_noted: Cell<bool>,
    overrun: RefCell<Option<Error>>,
}

impl Failures {
    pub(crate) fn clear(&self) {
        self.latest.take();
        self.overrun.take();
    }

    /// Sets the error that ends the calls in progress, unless they have one already.
    pub(crate) fn set_overrun(&self, error: Error) {
        self.overrun.borrow_mut().get_or_insert(error);
    }

    /// The latest error, if `message` is its text. Coroutines and `error` may have put `file:line:` prefixes before it.
    fn matching(&self, message: &str) -> Option<Error> {
        let latest = self.latest.borrow();
        let (text, error) = latest.as_ref()?;
        let is_place = |part: &str| part.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok());
        message.strip_suffix(text.as_str())?.split_terminator(": ").all(is_place).then(|| error.clone())
    }
}

/// A frame of a script that came from a file.
struct Caller {
    place: Place,
    /// What Lua puts before the messages of errors there.
    prefix: String,
}

impl Vm {
    fn callers(&self) -> impl Iterator<Item = Caller> {
        let frames = (0..MAX_SEARCH_DEPTH).map_while(|level| {
            self.lua.inspect_stack(level, |frame| {
                let source = frame.source();
                let line = frame.current_line()?;
                let place = self.sources.line(&source.source?, line)?;
                Some(Caller { place, prefix: format!("{}:{line}: ", source.short_src?) })
            })
        });
        frames.flatten()
    }

    /// The lines that are running, innermost first.
    pub(crate) fn running_lines(&self) -> impl Iterator<Item = Place> {
        self.callers().map(|caller| caller.place)
    }

    pub(crate) fn explain(&self, fault: CallError) -> Error {
        match fault {
            CallError::Ui(error) => error,
            CallError::Lua(mlua::Error::MemoryError(_)) => self.budget.out_of_memory(),
            CallError::Lua(error) => Error::new(error.to_string().lines().next().unwrap_or_default()),
        }
    }

    /// Gives an error the line that is running, unless it has a place.
    pub(crate) fn placed(&self, error: Error) -> Error {
        match self.running_lines().next() {
            Some(place) => error.at(&place),
            None => error,
        }
    }

    /// The error of a call whose time is up, at the line where that was first noticed.
    pub(crate) fn overrun(&self) -> Error {
        self.failures.overrun.borrow_mut().get_or_insert_with(|| self.placed(self.budget.out_of_time())).clone()
    }

    /// The string that stands for `error` in Lua.
    pub(crate) fn raised(&self, error: Error) -> String {
        let first = error.diagnostics().iter().find(|fault| fault.is_error());
        let mut text = first
            .and_then(Diagnostic::place)
            .map(|at| format!("{}:{}: ", at.source.path(), at.line()))
            .unwrap_or_default();
        text.extend(first.map(Diagnostic::message));
        text.extend(first.into_iter().flat_map(Diagnostic::helps).map(|help| format!(" ({help})")));
        self.failures.latest.replace(Some((text.clone(), error)));
        self.failures.is_noted.set(false);
        text
    }

    /// Notes where an error was raised, before the stack unwinds.
    pub(crate) fn note_error(self: &Rc<Self>, value: &LuaValue) {
        if self.budget.is_spent() {
            return;
        }
        let message = message_of(value);
        let known = self.failures.matching(&message);
        if known.is_some() && self.failures.is_noted.get() {
            return;
        }
        let error = known.unwrap_or_else(|| self.diagnose(&message).into());
        self.trace_error(&error);
        self.failures.latest.replace(Some((message, error)));
        self.failures.is_noted.set(true);
    }

    /// The error that `function` ended with.
    pub(crate) fn caught(&self, value: &LuaValue, function: &Function) -> Error {
        if self.budget.is_spent() {
            return self.overrun();
        }
        let message = message_of(value);
        // Lua has no memory to run the message handler with, so only the function's own place is known.
        let error = if message.ends_with(OUT_OF_MEMORY) {
            let _ = self.lua.gc_collect();
            self.budget.out_of_memory()
        } else {
            let noted = self.failures.matching(&message);
            let latest = || {
                self.failures.latest.borrow().as_ref().filter(|_| !value.is_string()).map(|(_, error)| error.clone())
            };
            noted.or_else(latest).unwrap_or_else(|| Error::new(message))
        };
        self.at_definition(error, function)
    }

    /// Gives an error the line where `function` starts, unless it has a place.
    pub(crate) fn at_definition(&self, error: Error, function: &Function) -> Error {
        let info = function.info();
        match info
            .source
            .zip(info.line_defined.filter(|line| *line > 0))
            .and_then(|(chunk, line)| self.sources.line(&chunk, line))
        {
            Some(place) => error.at(&place),
            None => error,
        }
    }

    fn diagnose(&self, message: &str) -> Diagnostics {
        let callers: Vec<Caller> = self.callers().collect();
        let blamed = callers.iter().position(|caller| message.starts_with(&caller.prefix)).unwrap_or(0);
        let Some(Caller { place, prefix }) = callers.get(blamed) else { return Diagnostic::error(message).into() };
        let message = message.strip_prefix(prefix).unwrap_or(message);
        let mut fault = Diagnostic::error(message).at(place.clone()).maybe_help(self.hint(message, place.text()));
        let mut shown = vec![place];
        for Caller { place, .. } in &callers[blamed..] {
            if shown.len() <= MAX_CALLERS && shown.iter().all(|other| other.span != place.span) {
                shown.push(place);
                fault = fault.note_at(place.clone(), "called from here");
            }
        }
        fault.into()
    }

    /// Suggests a name for the one that Lua found to be `nil`.
    fn hint(&self, message: &str, line: &str) -> Option<String> {
        let (kind, name) = message.split_once("a nil value (")?.1.strip_suffix("')")?.split_once(" '")?;
        if kind == "global" {
            let globals = self.globals(&self.context().ok()?).ok()?;
            let names: Vec<String> = globals.pairs::<String, LuaValue>().flatten().map(|(name, _)| name).collect();
            return did_you_mean(name, names.iter().map(String::as_str));
        }
        if line.contains(&format!("host.{name}")) {
            let missing = self.ui.with(|ui| ui.function(name).err())??;
            let fault = missing.diagnostics().iter().next()?;
            return Some([fault.message()].into_iter().chain(fault.helps()).collect::<Vec<_>>().join("; "));
        }
        let library = API.iter().find(|library| line.contains(&format!("{}.{name}", library.name)))?;
        did_you_mean(name, library.entries.iter().map(|entry| entry.name))
    }
}

/// An error's text, found without running any script.
fn message_of(value: &LuaValue) -> String {
    match value {
        LuaValue::String(text) => text.to_string_lossy(),
        LuaValue::Integer(_) | LuaValue::Number(_) => value.to_string().unwrap_or_default(),
        LuaValue::Error(error) if matches!(**error, mlua::Error::MemoryError(_)) => OUT_OF_MEMORY.to_owned(),
        LuaValue::Error(error) => error.to_string(),
        LuaValue::Table(table) if let Ok(LuaValue::String(text)) = table.raw_get("message") => text.to_string_lossy(),
        other => format!("the script raised a {} value", other.type_name()),
    }
}
