//! Messages and function calls between the game and scripts.

use std::collections::VecDeque;
use std::rc::Rc;

use maodian_data::{DataCharge, Footprint};
use maodian_markup::Diagnostic;
use maodian_value::{Opaque, Text, Value};
use rustc_hash::FxHashMap;

use crate::{AddOn, Error, ErrorKind, ListenerId, Result, Scope, Ui, did_you_mean};

/// Limits the unread messages, so that a game that never reads them doesn't run out of memory.
const MAX_UNREAD: usize = 65_536;

/// A message from a script to the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// What it is about.
    pub name: Text,
    /// Its data.
    pub value: Value,
}

type FunctionFn = dyn Fn(&mut Ui, &[Value]) -> Result<Value>;

/// A function of the game's or of a script's, which can travel as a [`Value`].
#[derive(Clone)]
pub struct Function(Rc<FunctionFn>);

impl Function {
    /// Wraps a callback.
    pub fn new(call: impl Fn(&mut Ui, &[Value]) -> Result<Value> + 'static) -> Self {
        Self(Rc::new(call))
    }

    /// The function that a value holds.
    pub fn from_value(value: &Value) -> Option<Self> {
        if let Value::Opaque(Opaque(any)) = value { any.downcast_ref().cloned() } else { None }
    }

    /// Calls it.
    pub fn call(&self, ui: &mut Ui, arguments: &[Value]) -> Result<Value> {
        (self.0)(ui, arguments)
    }
}

impl From<Function> for Value {
    fn from(function: Function) -> Self {
        Self::Opaque(Opaque(Rc::new(function)))
    }
}

struct Subscription {
    id: ListenerId,
    name: Text,
    layout: Scope,
    listener: Function,
}

#[derive(Default)]
pub(crate) struct Messages {
    outbox: VecDeque<(Message, DataCharge)>,
    subscriptions: Vec<Subscription>,
    functions: FxHashMap<Text, Function>,
    pub tags: crate::tags::Tags,
}

impl Messages {
    pub(crate) fn forget(&mut self, layout: &Scope) {
        self.subscriptions.retain(|subscription| subscription.layout != *layout);
        self.tags.forget(layout);
    }
}

impl Ui {
    /// Takes the messages that scripts have sent with `ui.send`, oldest first.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages.outbox).into_iter().map(|(message, _)| message).collect()
    }

    /// Sends a message to the game, as a script's `ui.send` does. One that is past the data limit is reported instead.
    pub fn send(&mut self, name: impl Into<Text>, value: impl Into<Value>) {
        let sent = self.try_send(name, value);
        self.report_failure(sent);
    }

    /// As [`send`](Self::send), but it returns the error.
    pub fn try_send(&mut self, name: impl Into<Text>, value: impl Into<Value>) -> Result {
        self.send_from(&self.host_scope.clone(), name, value)
    }

    /// As [`try_send`](Self::try_send), for a script in `sender`. An add-on may send only what its sandbox lists.
    pub fn send_from(&mut self, sender: &Scope, name: impl Into<Text>, value: impl Into<Value>) -> Result {
        let message = Message { name: name.into(), value: value.into() };
        if let Some(add_on) = sender.add_on().filter(|add_on| !add_on.may_send(&message.name)) {
            return Err(add_on.refusal(&format!("send `{}`", message.name), Some("send")));
        }
        let account = self.data_account_of(sender);
        let overhead = sender.add_on().map_or(0, |_| AddOn::ENTRY_BYTES) + Footprint::text_bytes(&message.name);
        let charge = account.reserve(account.check_size(&message.value)?.saturating_add(overhead))?;
        if self.messages.outbox.len() == MAX_UNREAD {
            self.messages.outbox.pop_front();
            self.report(Diagnostic::warning(format!(
                "the game has left {MAX_UNREAD} messages unread; the oldest are dropped"
            )));
        }
        self.messages.outbox.push_back((message, charge));
        Ok(())
    }

    /// Sends a message to the scripts that listen for it with `ui.on`, now. Returns how many did.
    pub fn post(&mut self, name: &str, value: impl Into<Value>) -> usize {
        self.post_from(&self.host_scope.clone(), name, value)
    }

    /// As [`post`](Self::post), for a script in `sender`. A message leaves or enters an add-on only if its sandbox
    /// lists it.
    pub fn post_from(&mut self, sender: &Scope, name: &str, value: impl Into<Value>) -> usize {
        let arguments = [value.into()];
        if let Err(error) = self.data_account().check_size(&arguments[0]) {
            self.report(Diagnostic::error(format!("can't post `{name}`: {error}")));
            return 0;
        }
        let may_leave = sender.add_on().is_none_or(|add_on| add_on.may_send(name));
        let reaches = |listener: Option<&AddOn>| {
            listener == sender.add_on() || may_leave && listener.is_none_or(|add_on| add_on.may_hear(name))
        };
        let matching = self.messages.subscriptions.iter().filter(|it| it.name == name && reaches(it.layout.add_on()));
        let listeners: Vec<Function> = matching.map(|subscription| subscription.listener.clone()).collect();
        for listener in &listeners {
            let result = listener.call(self, &arguments);
            self.report_failure(result);
        }
        listeners.len()
    }

    /// Calls `listener` with the value of each message of this name that is [posted](Self::post), until the layout of
    /// `scope` is closed.
    pub fn subscribe(&mut self, scope: &Scope, name: impl Into<Text>, listener: Function) -> ListenerId {
        let id = self.events.next_id();
        let name = name.into();
        if let Some(listener) = self.count_listener(scope, &name, listener) {
            self.messages.subscriptions.push(Subscription { id, name, layout: scope.layout().clone(), listener });
        }
        id
    }

    /// Removes a listener that [`subscribe`](Self::subscribe) added.
    pub fn unsubscribe(&mut self, listener: ListenerId) {
        self.messages.subscriptions.retain(|subscription| subscription.id != listener);
    }

    /// Gives scripts a function of the game's, as `host.NAME(…)`. It replaces an earlier one of that name.
    pub fn register_function(
        &mut self,
        name: impl Into<Text>,
        call: impl Fn(&mut Self, &[Value]) -> Result<Value> + 'static,
    ) {
        self.messages.functions.insert(name.into(), Function::new(call));
    }

    /// A function that the game registered.
    pub fn function(&self, name: &str) -> Result<Function> {
        self.messages.functions.get(name).cloned().ok_or_else(|| {
            let help = did_you_mean(name, self.messages.functions.keys().map(Text::as_str));
            Error::of(ErrorKind::Unknown, format!("the game has registered no function `{name}`"), help)
        })
    }

    /// The scope of what the game makes outside any layout. It is never closed.
    pub fn host_scope(&self) -> &Scope {
        &self.host_scope
    }
}
