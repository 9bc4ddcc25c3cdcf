//! What an add-on is allowed, and what it owns. Every scope of an add-on points to it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use maodian_data::{DataAccount, DataCharge, DataPath};
use maodian_value::{Target, Text, Value, WidgetId};
use maodian_vfs::{fold_path, split_region};
use rustc_hash::FxHashSet;

use crate::props::{HOST_DRAW, MATERIAL};
use crate::{Error, ErrorKind, Layer, PropertyKey, Result};

/// What an add-on may reach beyond its own widgets and files, and its limits. By default it reaches nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sandbox {
    /// The branch of the data that is its `ui.data`, such as `addons.meter`. By default, `addons["PATH"]`.
    pub data: Option<String>,
    /// The game's functions that it may call.
    pub host: Vec<String>,
    /// The messages that it may hear from outside.
    pub hear: Vec<String>,
    /// The messages that it may send to the game, and post to other layouts.
    pub send: Vec<String>,
    /// More files and folders that it may use, from the project's root, and `host:` names.
    pub files: Vec<String>,
    /// The layer that it is drawn in.
    pub layer: Layer,
    /// The bytes that its scripts may hold. Its data may take as many again.
    pub memory: usize,
    /// How long its scripts may work without a rest. A quarter of the time that passes is given back.
    pub time: Duration,
    /// How many widgets it may have, counting the parts of composite ones.
    pub widgets: usize,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            data: None,
            host: Vec::new(),
            hear: Vec::new(),
            send: Vec::new(),
            files: Vec::new(),
            layer: Layer::Hud,
            memory: 32 << 20,
            time: Duration::from_millis(500),
            widgets: 10_000,
        }
    }
}

/// A layout that was opened in a [`Sandbox`], with the layouts that it has opened. Clones are the same add-on.
#[derive(Clone)]
pub struct AddOn(pub(crate) Rc<AddOnData>);

pub(crate) struct AddOnData {
    path: Text,
    sandbox: Sandbox,
    data: DataPath,
    /// The files and folders that it may use, folded for comparing.
    files: Vec<String>,
    pub widgets: RefCell<FxHashSet<WidgetId>>,
    /// The widget that holds its top-level widgets.
    pub screen: Cell<Option<WidgetId>>,
    /// The game's widget around that one. It has the layer, which is therefore out of the add-on's reach.
    pub holder: Cell<Option<WidgetId>>,
    pub account: DataAccount,
    /// At least the size of what it has written to its branch of the data.
    pub branch_charge: RefCell<DataCharge>,
    /// How many of its scripts and events are in progress.
    pub activity: Cell<usize>,
    pub is_closed: Cell<bool>,
}

impl PartialEq for AddOn {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for AddOn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "AddOn({:?})", self.path())
    }
}

impl AddOn {
    /// What each timer, handler, tween or unread message counts against its memory. It is far more than their size,
    /// so that an add-on reaches its own limit long before the UI's limits on their numbers.
    pub const ENTRY_BYTES: usize = 4096;

    /// `path` and the sandbox's files start at the project's root.
    pub(crate) fn new(path: &str, sandbox: Sandbox, data: DataPath) -> Self {
        let own_files = match path.rsplit_once('/') {
            Some((folder, _)) => vec![folder.to_owned()],
            // The folder of a layout at the root is the whole project.
            None => {
                let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
                vec![path.to_owned(), format!("{stem}.lua"), stem.to_owned()]
            }
        };
        // The game's own names are exact, while files match in any letter case.
        let comparable = |file: &String| if file.starts_with("host:") { file.clone() } else { fold_path(file) };
        let account = DataAccount::default();
        account.set_limit(sandbox.memory);
        Self(Rc::new(AddOnData {
            path: path.into(),
            files: own_files.iter().chain(&sandbox.files).map(comparable).collect(),
            sandbox,
            data,
            widgets: RefCell::default(),
            screen: Cell::default(),
            holder: Cell::default(),
            branch_charge: RefCell::new(account.charge(0)),
            account,
            activity: Cell::default(),
            is_closed: Cell::default(),
        }))
    }

    /// The file of its first layout, which names it.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What it is allowed.
    pub fn sandbox(&self) -> &Sandbox {
        &self.0.sandbox
    }

    /// Its branch of the data.
    pub fn data_path(&self) -> &DataPath {
        &self.0.data
    }

    /// The widget that covers the screen and holds its top-level widgets: its `ui.screen`.
    pub fn screen(&self) -> Option<WidgetId> {
        self.0.screen.get()
    }

    /// Whether it has been closed or stopped.
    pub fn is_closed(&self) -> bool {
        self.0.is_closed.get()
    }

    /// Whether a widget is alive and its own.
    pub fn owns(&self, widget: WidgetId) -> bool {
        self.0.widgets.borrow().contains(&widget)
    }

    /// Whether it may call a function of the game's.
    pub fn may_call(&self, function: &str) -> bool {
        self.sandbox().host.iter().any(|name| name == function)
    }

    pub(crate) fn may_hear(&self, message: &str) -> bool {
        self.sandbox().hear.iter().any(|name| name == message)
    }

    pub(crate) fn may_send(&self, message: &str) -> bool {
        self.sandbox().send.iter().any(|name| name == message)
    }

    /// Fails unless it may use a file, given by its resolved path from the root, or a `host:` name.
    pub fn check_file(&self, path: &str) -> Result {
        let file = if path.starts_with("host:") { path.to_owned() } else { fold_path(split_region(path).0) };
        let covers = |allowed: &String| {
            file.strip_prefix(allowed.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/') && !allowed.starts_with("host:"))
        };
        if self.0.files.iter().any(covers) {
            Ok(())
        } else {
            Err(self.refusal(&format!("use `{path}`"), Some("files")))
        }
    }

    /// Fails if a property's parsed value names a file, a widget or drawing of the game's that is out of its reach.
    pub(crate) fn check_value(&self, property: PropertyKey, value: &Value) -> Result {
        match value {
            Value::Bool(true) if property == HOST_DRAW => Err(self.refusal("use `host-draw`", None)),
            Value::Text(name) if property == MATERIAL && !name.is_empty() => {
                self.check_file(&format!("host:{}", name.strip_prefix("host:").unwrap_or(name)))
            }
            Value::Path(path) => self.check_file(path),
            Value::Target(Target::Handle(widget)) if !self.owns(*widget) => {
                Err(self.refusal("refer to a widget that isn't its own", None))
            }
            _ => Ok(()),
        }
    }

    /// The value, unless it is for an add-on and fails [`check_value`](Self::check_value).
    #[inline]
    pub(crate) fn admit(add_on: Option<&Self>, property: PropertyKey, value: Value) -> Result<Value> {
        add_on.map_or(Ok(()), |add_on| add_on.check_value(property, &value)).map(|()| value)
    }

    /// Notes that one of its scripts or events is in progress, until the result is dropped.
    pub(crate) fn begin_activity(&self) -> Activity {
        self.0.activity.update(|count| count + 1);
        Activity(self.clone())
    }

    /// The error for something that it may not do. `option` is the sandbox's list that would allow it.
    pub fn refusal(&self, deed: &str, option: Option<&str>) -> Error {
        let help = option.map(|option| format!("the game can list it under the sandbox's `{option}`"));
        Error::of(ErrorKind::Value, format!("the add-on `{}` may not {deed}", self.path()), help)
    }
}

pub(crate) struct Activity(AddOn);

impl Drop for Activity {
    fn drop(&mut self) {
        self.0.0.activity.update(|count| count - 1);
    }
}
