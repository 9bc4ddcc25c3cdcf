//! Opening a layout as a window: with arguments, only once, or as an add-on.

use maodian_data::Named;
use maodian_value::{Text, Value, WidgetId};

use super::open::ScriptErrors;
use super::read::{Request, identity};
use super::{Layout, OpenOptions, Purpose};
use crate::props::VISIBLE;
use crate::tree::{Name, ScopeKind};
use crate::{AddOn, Error, ErrorKind, Result, Scope, Ui};

/// The name under which expressions and handlers find a layout's arguments.
const ARGS: &str = "args";

const MAX_LAYOUTS_OF_AN_ADD_ON: usize = 64;

/// How a layout was opened. A reload opens it in the same way.
#[derive(Clone, Default)]
pub(super) struct Opening {
    pub args: Value,
    pub options: OpenOptions,
    /// The add-on that it starts, or whose script opened it.
    pub add_on: Option<AddOn>,
}

impl Opening {
    pub(super) fn new_scope(&self) -> Scope {
        let scope = Scope::outermost(ScopeKind::Layout, self.add_on.as_ref());
        // Without arguments the name is left free, so that `{args}` still reads the data of that name.
        if !self.args.is_nil() || self.options.single {
            scope.0.names.borrow_mut().push(Name::plain(ARGS, Named::Value(self.args.clone())));
        }
        scope
    }
}

impl Ui {
    /// As [`open`](Self::open), with options, and with arguments that the layout reads as `ui.args` and `{args}`.
    ///
    /// An error in an add-on's scripts fails it, as with [`open_or_fail`](Self::open_or_fail).
    pub fn open_with(&mut self, path: &str, args: impl Into<Value>, options: &OpenOptions) -> Result<WidgetId> {
        let errors = if options.sandbox.is_some() { ScriptErrors::Fail } else { ScriptErrors::Report };
        let opening = Opening { args: args.into(), options: options.clone(), add_on: None };
        self.open_window(Request::new(path, None, Purpose::Open), opening, errors)
    }

    /// As [`open_with`](Self::open_with), for a script that runs in `opener`. An error in the layout's scripts fails it.
    /// What an add-on opens is part of that add-on.
    pub fn open_from(&mut self, opener: &Scope, path: &str, args: Value, options: &OpenOptions) -> Result<WidgetId> {
        if let Some(add_on) = opener.add_on() {
            self.check_opening_by(add_on, options)?;
        }
        let opening = Opening { args, options: options.clone(), add_on: opener.add_on().cloned() };
        self.open_window(Request::new(path, None, Purpose::Open), opening, ScriptErrors::Fail)
    }

    /// The arguments that `scope`'s layout was opened with, or `Nil`.
    pub fn args(&self, scope: &Scope) -> Value {
        self.name(scope.layout(), ARGS).map(|args| self.named_value(&args).clone()).unwrap_or_default()
    }

    fn check_opening_by(&self, add_on: &AddOn, options: &OpenOptions) -> Result {
        let count = self.layouts_of(Some(add_on)).count();
        if add_on.is_closed() {
            Err(add_on.refusal("open a layout after it has been closed", None))
        } else if options.sandbox.is_some() || options.stack {
            Err(add_on.refusal("open a layout with `sandbox` or `stack`", None))
        } else if count >= MAX_LAYOUTS_OF_AN_ADD_ON {
            let message = format!("an add-on has reached the limit of {MAX_LAYOUTS_OF_AN_ADD_ON} open layouts");
            Err(Error::of(ErrorKind::Limit, message, None))
        } else {
            Ok(())
        }
    }

    fn open_window(&mut self, request: Request, opening: Opening, errors: ScriptErrors) -> Result<WidgetId> {
        self.data_account().check_size(&opening.args)?;
        if let Some((layout, first)) = self.single_instance(request.path, &opening) {
            self.present(&layout, opening.args);
            return Ok(first);
        }
        self.open_anew(request, opening, errors)
    }

    fn open_anew(&mut self, request: Request, mut opening: Opening, errors: ScriptErrors) -> Result<WidgetId> {
        let sandbox = opening.options.sandbox.as_ref();
        let started = sandbox.map(|sandbox| self.start_add_on(request.path, sandbox)).transpose()?;
        opening.add_on = started.clone().or(opening.add_on);
        let focused = self.focused();
        let request = Request { opening: Some(&opening), ..request };
        let opened = self.open_nested(request, errors);
        match (&opened, started) {
            (Err(_), Some(add_on)) => self.close_add_on(&add_on),
            (Ok(first), _) if opening.options.stack => self.enter_stack(*first, focused),
            _ => {}
        }
        opened
    }

    /// Opens a layout's file again for a reload, in the way that `old` was opened.
    pub(super) fn open_again(&mut self, request: Request, old: &Layout) -> Result {
        let mut opening = Opening { args: self.args(old.scope()), ..old.0.opening.clone() };
        if let Some(old_add_on) = opening.add_on.take().filter(|_| opening.options.sandbox.is_none()) {
            let is_successor = |add_on: &&AddOn| add_on.path() == old_add_on.path();
            opening.add_on = self.layouts().filter_map(Layout::add_on).find(is_successor).cloned();
            if opening.add_on.is_none() {
                return Ok(());
            }
        }
        self.open_anew(request, opening, ScriptErrors::Report).map(drop)
    }

    /// The open layout that `single` gives in place of a new one, with its first widget.
    fn single_instance(&self, path: &str, opening: &Opening) -> Option<(Layout, WidgetId)> {
        let path = identity(&maodian_vfs::resolve("", path).ok().filter(|_| opening.options.single)?);
        let is_same = |layout: &&Layout| {
            let has_same_owner = match opening.options.sandbox {
                Some(_) => layout.0.opening.options.sandbox.is_some(),
                None => layout.add_on() == opening.add_on.as_ref(),
            };
            has_same_owner && layout.0.purpose == Purpose::Open && identity(layout.path()) == path
        };
        self.library.layouts.iter().rev().filter(is_same).find_map(|layout| {
            let tops = layout.0.top_widgets.borrow();
            let mut staying = layout.0.first.get().into_iter().chain(tops.iter().copied());
            let first = staying.find(|widget| self.is_alive(*widget) && !self.is_leaving_for_removal(*widget))?;
            Some((layout.clone(), first))
        })
    }

    /// Shows an open layout in front of the others, with new arguments unless they are `Nil`.
    fn present(&mut self, layout: &Layout, args: Value) {
        let scope = layout.scope();
        match scope.position(ARGS) {
            _ if args.is_nil() => {}
            Some(at) => self.write_name(scope, at, Named::Value(args), Text::default()),
            None => scope.0.names.borrow_mut().push(Name::plain(ARGS, Named::Value(args))),
        }
        self.return_to(layout);
        let tops = self.top_widgets(layout);
        let is_hidden = !tops.iter().any(|widget| self.get(*widget, VISIBLE));
        if let Some(first) = layout.0.first.get().filter(|first| is_hidden && tops.contains(first)) {
            self.edit(first, VISIBLE, true);
        }
        let holder = layout.add_on().and_then(|add_on| add_on.0.holder.get());
        for widget in tops.into_iter().chain(holder) {
            if let Some(parent) = self.parent(widget) {
                let raised = self.add(parent, widget);
                self.report_failure(raised);
            }
        }
    }
}
