//! One call of a script to the API: its arguments and its reply.

use std::cell::Cell;
use std::rc::Rc;

use maodian_core::{
    Error, ErrorKind, FromValue, Function, Kind, Rect, Scope, Text, Ui, Value, Vec2, WidgetId, did_you_mean,
};
use mlua::{IntoLuaMulti, MultiValue, Table, Value as LuaValue};

use crate::convert::{Bytes, describe};
use crate::failure::{CallError, CallResult, invalid};
use crate::vm::{Context, Vm};

/// What a function of the API returns to the script.
pub(crate) enum Reply {
    Value(Value),
    Lua(MultiValue),
}

pub(crate) type ReplyResult = CallResult<Reply>;
pub(crate) type Native = fn(&mut Call) -> ReplyResult;

/// Returns a value to the script; `()` is `nil`.
pub(crate) fn reply(value: impl Into<Value>) -> ReplyResult {
    Ok(Reply::Value(value.into()))
}

pub(crate) fn reply_rect(rect: Option<Rect>) -> ReplyResult {
    reply(rect.map(|rect| {
        let corner = rect.origin;
        let size = rect.size;
        let fields = [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)];
        Value::map(fields.map(|(name, number)| (name, Value::from_f32(number))))
    }))
}

/// One call from a script to the API. Argument positions count from 1, and don't include a method's widget.
pub(crate) struct Call<'a> {
    pub vm: &'a Rc<Vm>,
    pub ui: &'a mut Ui,
    /// The widget of a method or a field, else the screen.
    pub this: WidgetId,
    pub arguments: MultiValue,
    pub name: &'static str,
}

impl Call<'_> {
    pub(crate) fn run(
        vm: &Rc<Vm>,
        name: &'static str,
        arguments: MultiValue,
        body: impl FnOnce(&mut Call) -> ReplyResult,
    ) -> CallResult<MultiValue> {
        let outcome = vm.ui.with(|ui| {
            let held_before = vm.add_on().map(|_| ui.data_account().held());
            let outcome = body(&mut Call { vm, this: ui.root(), ui, arguments, name });
            held_before.map_or(Ok(()), |bytes| vm.count_added_data(ui, bytes)).and(outcome)
        });
        match outcome.ok_or_else(|| Error::new("the UI can't be used from here"))?? {
            Reply::Value(value) => Ok(MultiValue::from_vec(vec![vm.to_lua(&value)?])),
            Reply::Lua(values) => Ok(values),
        }
    }

    /// Makes the first argument the call's widget, which must be alive.
    pub(crate) fn take_this(&mut self) -> CallResult {
        let Some(widget) = crate::widget::id_of(self.raw(1)) else {
            let message = format!("`{}` needs its widget", self.name);
            let help = format!("write `w:{}(…)`, with a colon", self.name);
            return Err(Error::of(ErrorKind::Value, message, Some(help)).into());
        };
        self.arguments.pop_front();
        self.this = self.alive(widget)?;
        Ok(())
    }

    pub(crate) fn alive(&self, widget: WidgetId) -> CallResult<WidgetId> {
        if self.ui.is_alive(widget) {
            return Ok(widget);
        }
        let help = "`w.alive` tells whether a widget can still be used";
        Err(Error::of(ErrorKind::Removed, "the widget has been removed", Some(help.into())).into())
    }

    /// Where the running script finds ids, and which layout its widgets and timers belong to.
    pub(crate) fn scope(&self) -> CallResult<Scope> {
        let Context { scope, is_outside, .. } = self.vm.context()?;
        // A play script goes on after the layout that it started in has been closed or reloaded.
        Ok(if is_outside && scope.is_closed() { self.ui.host_scope().clone() } else { scope })
    }

    pub(crate) fn raw(&self, position: usize) -> &LuaValue {
        self.arguments.get(position - 1).unwrap_or(const { &LuaValue::Nil })
    }

    pub(crate) fn has(&self, position: usize) -> bool {
        !self.raw(position).is_nil()
    }

    /// Reads an argument that may be left out, as in `call.optional(2, Call::number)`.
    pub(crate) fn optional<T>(
        &self,
        position: usize,
        read: impl Fn(&Self, usize) -> CallResult<T>,
    ) -> CallResult<Option<T>> {
        self.has(position).then(|| read(self, position)).transpose()
    }

    pub(crate) fn expected(&self, position: usize, wanted: &str) -> CallError {
        let found = describe(self.raw(position));
        invalid(format!("bad argument #{position} to `{}`: expected {wanted}, found {found}", self.name))
    }

    /// A copy of any value.
    pub(crate) fn value(&self, position: usize) -> CallResult<Value> {
        self.vm.to_value(self.ui, self.raw(position), Bytes::Replace)
    }

    /// A copy of a value for the game.
    pub(crate) fn exact_value(&self, position: usize) -> CallResult<Value> {
        self.vm.to_value(self.ui, self.raw(position), Bytes::Keep)
    }

    /// A string, or a number as one.
    pub(crate) fn text(&self, position: usize) -> CallResult<Text> {
        match self.raw(position) {
            LuaValue::String(text) => Ok(String::from_utf8_lossy(&text.as_bytes()).into()),
            number @ (LuaValue::Integer(_) | LuaValue::Number(_)) => Ok(number.to_string()?.into()),
            _ => Err(self.expected(position, "a string")),
        }
    }

    /// Reads an argument that must be one of `words`, and returns its index.
    pub(crate) fn keyword(&self, position: usize, words: &[&str]) -> CallResult<usize> {
        let given = self.text(position)?;
        words.iter().position(|word| word.eq_ignore_ascii_case(&given)).ok_or_else(|| {
            let message =
                format!("bad argument #{position} to `{}`: `{given}` is not one of {}", self.name, words.join(", "));
            Error::of(ErrorKind::Value, message, did_you_mean(&given, words.iter().copied())).into()
        })
    }

    /// A keyword of the core's, as in `call.variant(1, PadAction::KIND)`.
    pub(crate) fn variant<T: FromValue>(&self, position: usize, kind: Kind) -> CallResult<T> {
        let words = if let Kind::Keyword(words) = kind { words } else { &[] };
        let index = self.keyword(position, words)?;
        Ok(T::from_value(&Value::Keyword(index as u8, words[index])))
    }

    /// A finite number.
    pub(crate) fn number(&self, position: usize) -> CallResult<f64> {
        match *self.raw(position) {
            LuaValue::Integer(whole) => Ok(whole as f64),
            LuaValue::Number(number) if number.is_finite() => Ok(number),
            LuaValue::Number(_) => Err(self.expected(position, "a finite number")),
            _ => Err(self.expected(position, "a number")),
        }
    }

    pub(crate) fn integer(&self, position: usize) -> CallResult<i64> {
        let whole = self.raw(position).as_integer().or_else(|| Value::Number(self.raw(position).as_number()?).as_int());
        whole.ok_or_else(|| self.expected(position, "a whole number"))
    }

    /// Two numbers in a row.
    pub(crate) fn point(&self, position: usize) -> CallResult<Vec2> {
        Ok(Vec2::new(self.number(position)? as f32, self.number(position + 1)? as f32))
    }

    /// Whether the argument is true by Lua's rules: anything but `nil` and `false`.
    pub(crate) fn flag(&self, position: usize) -> bool {
        !matches!(self.raw(position), LuaValue::Nil | LuaValue::Boolean(false))
    }

    /// A widget that is alive.
    pub(crate) fn widget(&self, position: usize) -> CallResult<WidgetId> {
        self.alive(crate::widget::id_of(self.raw(position)).ok_or_else(|| self.expected(position, "a widget"))?)
    }

    pub(crate) fn function(&self, position: usize) -> CallResult<mlua::Function> {
        self.raw(position).as_function().cloned().ok_or_else(|| self.expected(position, "a function"))
    }

    pub(crate) fn table(&self, position: usize) -> CallResult<Table> {
        self.raw(position).as_table().cloned().ok_or_else(|| self.expected(position, "a table"))
    }

    /// A table's raw entries. Bound data has none, so it is copied.
    pub(crate) fn plain_table(&self, position: usize) -> CallResult<Table> {
        let table = self.table(position)?;
        let Some(node) = self.vm.node_of(&table)? else { return Ok(table) };
        self.vm.to_lua(&node.read(self.ui))?.as_table().cloned().ok_or_else(|| self.expected(position, "a table"))
    }

    /// Calls `function` with the arguments from `first` on.
    pub(crate) fn forward(&mut self, function: &Function, first: usize) -> ReplyResult {
        let values = (first..=self.arguments.len()).map(|position| self.exact_value(position));
        let values = values.collect::<CallResult<Vec<_>>>()?;
        reply(self.vm.budget.uncounted(|| function.call(self.ui, &values))?)
    }

    /// Returns any number of Lua's own values.
    pub(crate) fn reply_lua(&self, values: impl IntoLuaMulti) -> ReplyResult {
        Ok(Reply::Lua(values.into_lua_multi(&self.vm.lua)?))
    }

    /// Returns a handle whose `cancel` method runs `cancel`.
    pub(crate) fn reply_handle(&self, cancel: impl Fn(&mut Ui) + 'static) -> ReplyResult {
        self.reply_lua(self.vm.lua.create_any_userdata(Handle(Rc::new(cancel)))?)
    }

    /// Registers the second argument, a function, with the UI through `start`. Returns a handle that calls `cancel`.
    /// `cancel` is also called if the function is stopped at a limit.
    pub(crate) fn listen<Id: Copy + 'static>(
        &mut self,
        start: impl FnOnce(&mut Ui, &Scope, Function) -> CallResult<Id>,
        cancel: fn(&mut Ui, Id),
    ) -> ReplyResult {
        let scope = self.scope()?;
        let started = Rc::new(Cell::new(None));
        let cancel = {
            let started = started.clone();
            move |ui: &mut Ui| {
                if let Some(id) = started.get() {
                    cancel(ui, id);
                }
            }
        };
        let listener = self.vm.listener_until_stopped(&self.function(2)?, cancel.clone())?;
        started.set(Some(start(self.ui, &scope, listener)?));
        self.reply_handle(cancel)
    }

    pub(crate) fn cancel(&mut self, position: usize) -> ReplyResult {
        let handle = self.raw(position).as_userdata().and_then(|data| Some(data.borrow::<Handle>().ok()?.0.clone()));
        let cancel = handle.ok_or_else(|| self.expected(position, "a handle"))?;
        cancel(self.ui);
        reply(())
    }
}

type CancelFn = dyn Fn(&mut Ui);

/// Stands for a timer, a handler or a listener.
pub(crate) struct Handle(Rc<CancelFn>);
