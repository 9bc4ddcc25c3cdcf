//! How modules plug in: handlers, watchers and state of their own.

use std::any::TypeId;
use std::rc::Rc;

use maodian::props::TAG;
use maodian::{Event, Function, Value, WidgetId};

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

/// Watchers may cause changes. What is left after this many rounds waits a frame.
const MOST_ROUNDS: usize = 4;

impl Context {
    /// Calls `handler` in the next update after `event` happens to a widget of the chrome or bubbles up to it.
    ///
    /// # Errors
    /// When there is no such widget or event.
    pub fn on(
        &mut self,
        widget: WidgetId,
        event: &str,
        handler: impl Fn(&mut Self, &Event) -> Result + 'static,
    ) -> Result {
        let queue = self.hooks.queue.clone();
        let handler = Rc::new(handler);
        self.ui.on(widget, event, move |_, event| {
            let handler = handler.clone();
            let event = event.clone();
            queue.push(move |context| handler(context, &event));
            Ok(())
        })?;
        Ok(())
    }

    /// As [`on`](Self::on), for the keys named, which then go no further. The handler gets the key's name.
    ///
    /// # Errors
    /// When the widget is gone.
    pub fn on_keys(
        &mut self,
        widget: WidgetId,
        keys: &'static [&'static str],
        handler: impl Fn(&mut Self, &str, &Event) -> Result + 'static,
    ) -> Result {
        let queue = self.hooks.queue.clone();
        let handler = Rc::new(handler);
        self.ui.on(widget, "key", move |_, event| {
            if let Some(key) = keys.iter().find(|key| event.field("key").as_str() == Some(key)) {
                event.stop();
                let handler = handler.clone();
                let event = event.clone();
                queue.push(move |context| handler(context, key, &event));
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Calls `job` every `seconds`.
    pub fn every(&mut self, seconds: f64, job: fn(&mut Self) -> Result) {
        let queue = self.hooks.queue.clone();
        let scope = self.ui.host_scope().clone();
        self.ui.every(
            &scope,
            seconds,
            Function::new(move |_, _| {
                queue.push(job);
                Ok(Value::Nil)
            }),
        );
    }

    /// Calls `watcher`, with all that has changed, in each update in which any of `interest` has.
    pub fn watch(&mut self, interest: Changes, watcher: fn(&mut Self, Changes) -> Result) {
        self.hooks.watchers.push((interest, watcher));
    }

    /// Tells the watchers. Changes of a document's text are noticed without this.
    pub fn changed(&mut self, changes: Changes) {
        self.hooks.changes |= changes;
    }

    /// Has the host update again at once, for work that is spread over frames.
    pub(crate) fn request_frame(&mut self) {
        self.hooks.wants_frame = true;
    }

    /// A module's own state, which starts as its default.
    pub fn state<T: Default + 'static>(&mut self) -> &mut T {
        let state = self.hooks.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("states are kept by their type")
    }

    /// A module's own state, if [`state`](Self::state) has made it.
    pub fn peek<T: 'static>(&self) -> Option<&T> {
        self.hooks.states.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The number, from 0, of the row that `widget` is in. A row says it with `tag="{index}"`.
    pub fn row_of(&self, widget: WidgetId) -> Option<usize> {
        let number = self.tags(widget).find_map(|tag| tag.as_int())?;
        usize::try_from(number - 1).ok()
    }

    /// The `tag` of `widget` and of each widget around it.
    pub(crate) fn tags(&self, widget: WidgetId) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(widget), |widget| self.ui.parent(*widget)).map(|widget| self.ui.get(widget, TAG))
    }

    pub(crate) fn run_hooks(&mut self) {
        self.hooks.wants_frame = false;
        self.changed(Changes::FRAME);
        for _ in 0..MOST_ROUNDS {
            while let Some(job) = self.hooks.queue.pop() {
                let result = job(self);
                self.report(result);
            }
            self.refresh_view();
            let changes = std::mem::take(&mut self.hooks.changes);
            for (interest, watcher) in self.hooks.watchers.clone() {
                if changes.intersects(interest) {
                    let result = watcher(self, changes);
                    self.report(result);
                }
            }
            if !self.hooks.has_work() {
                break;
            }
        }
    }
}
