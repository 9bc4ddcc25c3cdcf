//! Where a script language plugs in.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use maodian_markup::{Diagnostic, Element, Place};
use maodian_value::{Text, Value};

use crate::{AddOn, Error, ErrorKind, Event, Result, Scope, Ui};

/// A layout file as its scripts see it. Each opening of a layout has its own; an imported file has one for all.
pub struct Module {
    path: Text,
    scope: Scope,
    /// For the script host to keep the module's globals in.
    pub globals: OnceCell<Box<dyn Any>>,
    /// For the script of a widget type: its functions once it has run, or `Nil` if it has failed.
    pub(crate) exports: RefCell<Option<Value>>,
}

impl Module {
    pub(crate) fn new(path: Text, scope: Scope) -> Rc<Self> {
        Rc::new(Self { path, scope, globals: OnceCell::new(), exports: RefCell::default() })
    }

    /// The file, from the project's root.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The scope of the open layout that owns this file: itself, or the first one to import it.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }
}

/// The source of a script, a handler or a whole scripted layout.
#[non_exhaustive]
pub struct Code {
    /// The code.
    pub text: String,
    /// Where it is written. Its first line is the line that this place starts on.
    pub place: Place,
    /// The module whose globals it sees.
    pub module: Rc<Module>,
    /// For the script host to keep the compiled form in.
    pub compiled: OnceCell<Box<dyn Any>>,
}

impl Code {
    /// Code that runs with `module`'s globals.
    pub fn new(text: String, place: Place, module: Rc<Module>) -> Rc<Self> {
        Rc::new(Self { text, place, module, compiled: OnceCell::new() })
    }
}

/// Runs the scripts of one [`Ui`]. Its methods may be entered again while they run.
pub trait ScriptHost: Any {
    /// Finds syntax errors in a script or handler without running it.
    fn check(&self, code: &Code) -> Result<(), Diagnostic>;

    /// Runs a `<Script>`.
    fn run(&self, ui: &mut Ui, code: &Code) -> Result;

    /// Runs an `on-EVENT` attribute. `scope` has the ids and [names](Ui::name) that it sees.
    fn handle(&self, ui: &mut Ui, code: &Code, scope: &Scope, event: &mut Event) -> Result;

    /// Runs a layout that is written in the language, and returns its tree. `on-EVENT` attributes hold a
    /// [`Handler`](crate::Handler), and a `Script` element may have a `run` attribute that holds a
    /// [`Function`](crate::Function).
    fn layout(&self, ui: &mut Ui, code: &Code) -> Result<Element>;

    /// Calls a global function of `module`. Gives `None` if it has none of that name.
    fn call(&self, ui: &mut Ui, module: &Rc<Module>, name: &str, arguments: &[Value]) -> Option<Result<Value>>;

    /// Runs the script of a widget type as a [shared module](Ui::shared_module), and gives a map of the
    /// [`Function`](crate::Function)s that it returns. One with several results gives them as a list.
    fn exports(&self, _ui: &mut Ui, _code: &Code) -> Result<Value> {
        Err(Error::new("this script language can't implement widget types"))
    }

    /// An add-on has been closed, and what was kept for its scripts can be freed.
    fn add_on_closed(&self, _add_on: &AddOn) {}

    /// Frees all that the scripts can no longer reach.
    fn collect_garbage(&self) {}

    /// The bytes that each add-on's scripts hold, and with `None` those of all other scripts.
    fn memory(&self) -> Vec<(Option<AddOn>, usize)> {
        Vec::new()
    }
}

impl Ui {
    /// Sets the language of `<Script>`, `on-EVENT` and `.lua` layouts. Without one, they are errors.
    pub fn set_script_host(&mut self, host: Rc<dyn ScriptHost>) {
        self.script_host = Some(host);
    }

    /// The script language, if one is set.
    pub fn script_host(&self) -> Option<Rc<dyn ScriptHost>> {
        self.script_host.clone()
    }

    /// Calls a script's global function, in the first open layout that has one of this name and is no add-on.
    pub fn call_script(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let host = self.require_script_host()?;
        let modules: Vec<_> = self.layouts_of(None).map(|layout| layout.module().clone()).collect();
        let result = modules.iter().find_map(|module| host.call(self, module, name, arguments));
        result.unwrap_or_else(|| {
            Err(Error::of(ErrorKind::Unknown, format!("no open layout has a function `{name}`"), None))
        })
    }

    pub(crate) fn require_script_host(&self) -> Result<Rc<dyn ScriptHost>> {
        self.script_host().ok_or_else(|| {
            Error::of(
                ErrorKind::Unknown,
                "this program runs no scripts",
                Some("build it with the `lua` feature".into()),
            )
        })
    }
}
