//! Add-ons: starting, stopping, and counting what they hold.
//!
//! An add-on is confined where things are reached, not feature by feature:
//!
//! | Reached | Checked in |
//! |---|---|
//! | A widget, by its id | `Tree::trace_id` |
//! | A widget, by an event, the focus or a drag | `input.rs` |
//! | A file | `AddOn::check_file`, for sources and for each value that is a path |
//! | Data | `Visible::lookup`, where an expression's names start at the add-on's branch |
//! | A message | `message.rs` |
//!
//! The script host adds its own checks, for the values and the API that scripts see.

mod input;

use maodian_data::{DataAccount, DataPath, Footprint, Step};
use maodian_markup::Diagnostics;
use maodian_value::{Value, WidgetId};
use maodian_vfs::fold_path;

use crate::property::TypeIx;
use crate::props::{HIT, LAYER, SIZE};
use crate::tree::{ROOT, ScopeKind};
use crate::ui::NewWidget;
use crate::{AddOn, Error, ErrorKind, Function, Hit, Result, Sandbox, Scope, ToDataPath, Ui};

/// The message that is posted to the game's scripts after an add-on was stopped.
const STOPPED_MESSAGE: &str = "add-on-stopped";

#[derive(Default)]
pub(crate) struct AddOns {
    open: Vec<AddOn>,
    /// The add-on that the player last pressed or moved the focus to, if that was one.
    in_use: Option<AddOn>,
}

impl Ui {
    /// The add-ons that are open, oldest first.
    pub fn add_ons(&self) -> &[AddOn] {
        &self.add_ons.open
    }

    /// The newest add-on that was opened from this path, which starts at the project's root.
    pub fn add_on_at(&self, path: &str) -> Option<&AddOn> {
        let wanted = fold_path(&maodian_vfs::resolve("", path).ok()?);
        self.add_ons.open.iter().rfind(|add_on| fold_path(add_on.path()) == wanted)
    }

    /// The add-on that a widget belongs to.
    pub fn add_on_of(&self, widget: WidgetId) -> Option<&AddOn> {
        self.tree[self.tree.index(widget)?].scope.add_on()
    }

    /// Makes an add-on and its screen, before its layout is read.
    pub(crate) fn start_add_on(&mut self, path: &str, sandbox: &Sandbox) -> Result<AddOn> {
        let resolve = |path: &str| {
            maodian_vfs::resolve("", path).map_err(|error| Error::of(ErrorKind::File, error.to_string(), error.help()))
        };
        let path = resolve(path)?;
        let data = match &sandbox.data {
            Some(branch) => branch.to_data_path()?.into_owned(),
            None => DataPath::from_iter([Step::Key("addons".into()), Step::Key(path.as_str().into())]),
        };
        if data.steps().is_empty() {
            let message = "a sandbox's `data` must name a branch, such as `addons.meter`";
            return Err(Error::of(ErrorKind::Value, message, None));
        }
        let files = sandbox.files.iter().map(|file| resolve(file)).collect::<Result<_>>()?;
        let add_on = AddOn::new(&path, Sandbox { files, ..sandbox.clone() }, data);
        self.add_ons.open.push(add_on.clone());
        self.create_screen_of(&add_on).inspect_err(|_| self.close_add_on(&add_on))?;
        Ok(add_on)
    }

    fn create_screen_of(&mut self, add_on: &AddOn) -> Result {
        let holder = self.create_cover(self.root(), &self.host_scope.clone())?;
        add_on.0.holder.set(Some(holder));
        self.put(holder, LAYER, add_on.sandbox().layer);
        let screen = self.create_cover(holder, &Scope::outermost(ScopeKind::Layout, Some(add_on)))?;
        add_on.0.screen.set(Some(screen));
        Ok(())
    }

    /// Makes a widget that is as large as its parent, draws nothing and lets the pointer through.
    fn create_cover(&mut self, parent: WidgetId, scope: &Scope) -> Result<WidgetId> {
        let cover = self.instantiate(self.tree[ROOT].ty, scope, NewWidget::default())?;
        self.put(cover, SIZE, "100% 100%");
        self.put(cover, HIT, Hit::Children);
        self.add(parent, cover).map(|()| cover)
    }

    /// The parent of the top-level widgets of `scope`'s layout: the screen, or an add-on's own.
    pub fn screen_of(&self, scope: &Scope) -> WidgetId {
        scope.add_on().and_then(AddOn::screen).unwrap_or(self.root())
    }

    /// Closes an add-on's layouts and ends its shared modules. None of its handlers runs.
    pub fn close_add_on(&mut self, add_on: &AddOn) {
        if add_on.0.is_closed.replace(true) {
            return;
        }
        self.add_ons.open.retain(|open| open != add_on);
        self.free_layouts_of(add_on);
        self.end_shared_modules_of(add_on);
        self.forget_remembered_of(add_on);
        let mut widgets: Vec<WidgetId> = add_on.0.widgets.borrow().iter().copied().collect();
        widgets.sort_unstable();
        for widget in add_on.0.holder.take().into_iter().chain(widgets) {
            self.discard(widget);
        }
        if let Some(host) = self.script_host() {
            host.add_on_closed(add_on);
        }
    }

    /// Closes an add-on that has run into a limit, for a script host. Returns an error that names it and the `cause`.
    pub fn stop_add_on(&mut self, add_on: &AddOn, cause: &Error) -> Error {
        let fault = cause.diagnostics().iter().find(|fault| fault.is_error());
        let reason = fault.map_or("", |fault| fault.message());
        if !add_on.is_closed() {
            self.close_add_on(add_on);
            let news = Value::map([("path", add_on.path()), ("reason", reason)]);
            let tell = Function::new(move |ui, _| Ok(ui.post(STOPPED_MESSAGE, news.clone()).into()));
            self.after(&self.host_scope.clone(), 0.0, tell);
        }
        let message = format!("the add-on `{}` has been stopped: {reason}", add_on.path());
        Error::of(ErrorKind::Limit, message, None).maybe_at(fault.and_then(|fault| fault.place()))
    }

    /// The account that counts what `scope` holds: its add-on's, or else the [UI's](Self::data_account).
    #[inline]
    pub fn data_account_of<'a>(&'a self, scope: &'a Scope) -> &'a DataAccount {
        scope.add_on().map_or_else(|| self.data_account(), |add_on| &add_on.0.account)
    }

    /// Counts the bytes that an add-on's script has just added to the data, for a script host. Fails if its branch is
    /// now past its limit.
    pub fn count_add_on_data(&self, add_on: &AddOn, added: usize) -> Result {
        let mut charge = add_on.0.branch_charge.borrow_mut();
        let estimate = charge.bytes().saturating_add(added);
        // What is erased isn't subtracted, so the branch is measured before the estimate takes too much of the account.
        if estimate <= add_on.sandbox().memory / 2 && charge.try_resize(estimate).is_ok() {
            return Ok(());
        }
        Ok(charge.try_resize(Footprint::of(self.data_at(add_on.data_path()), 0)?.bytes)?)
    }

    /// Fails unless an add-on may have one more widget of a type.
    #[cold]
    pub(crate) fn admit_widget(&self, add_on: &AddOn, ty: TypeIx, is_part: bool) -> Result {
        let limit = add_on.sandbox().widgets;
        if add_on.is_closed() {
            Err(Error::of(ErrorKind::Removed, format!("the add-on `{}` has been closed", add_on.path()), None))
        } else if add_on.0.widgets.borrow().len() > limit {
            let message = format!("the add-on `{}` has reached its limit of {limit} widgets", add_on.path());
            Err(Error::of(ErrorKind::Limit, message, None))
        } else if is_part || self.types[ty].is_for_add_ons {
            Ok(())
        } else {
            Err(add_on.refusal(&format!("use `{}`", self.types[ty].name()), None))
        }
    }
}

/// Fails if `scope` is an add-on's, and that may not use the file.
pub(crate) fn check_file(scope: &Scope, path: &str, place: Option<&crate::Place>) -> Result<(), Diagnostics> {
    let checked = scope.add_on().map_or(Ok(()), |add_on| add_on.check_file(path));
    checked.map_err(|error| error.maybe_at(place).into())
}
