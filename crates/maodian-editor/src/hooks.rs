//! How modules plug in: handlers, watchers and state of their own.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use maodian::props::TAG;
use maodian::{Event, Function, Value, WidgetId};
use rustc_hash::FxHashMap;

use crate::{Editor, Result};

/// Watchers may cause changes. What is left after this many rounds waits a frame.
const MOST_ROUNDS: usize = 4;

bitflags::bitflags! {
    /// What has changed since the watchers last ran.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changes: u16 {
        /// Another project was opened, or files came or went.
        const PROJECT = 1;
        /// Another document is active, or one was opened, closed or saved.
        const TABS = 1 << 1;
        /// A document's text changed, and the canvas was loaded anew.
        const DOCUMENT = 1 << 2;
        /// Other elements are selected, hidden or locked.
        const SELECTION = 1 << 3;
        /// A gesture changed attributes that are not written yet.
        const DRAFT = 1 << 4;
        /// The canvas was panned or zoomed, or shows another device or other aids.
        const VIEW = 1 << 5;
        /// What is drawn over the canvas changed.
        const OVERLAY = 1 << 6;
        /// Play mode began or ended.
        const MODE = 1 << 7;
        /// The editor speaks another language.
        const LANGUAGE = 1 << 8;
        /// Every frame.
        const FRAME = 1 << 9;
        /// Other panels are in view.
        const PANELS = 1 << 10;
        /// The whole project was checked again.
        const PROBLEMS = 1 << 11;
    }
}

/// The widgets of the chrome that one module works with.
pub(crate) trait Handles: Copy + 'static {
    /// Finds them by their ids. It is called once, when the module is installed, so a wrong id stops the editor's start.
    fn find(editor: &Editor) -> Result<Self>;
}

type Job = Box<dyn FnOnce(&mut Editor) -> Result>;
type Watcher = fn(&mut Editor, Changes) -> Result;

/// Work for the editor from the chrome's handlers, which can't reach it while the chrome runs.
#[derive(Clone, Default)]
pub(crate) struct Queue(Rc<RefCell<VecDeque<Job>>>);

impl Queue {
    pub(crate) fn push(&self, job: impl FnOnce(&mut Editor) -> Result + 'static) {
        self.0.borrow_mut().push_back(Box::new(job));
    }

    fn pop(&self) -> Option<Job> {
        self.0.borrow_mut().pop_front()
    }
}

#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) queue: Queue,
    watchers: Vec<(Changes, Watcher)>,
    changes: Changes,
    wants_frame: bool,
    states: FxHashMap<TypeId, Box<dyn Any>>,
}

impl Hooks {
    pub(crate) fn wants_frame(&self) -> bool {
        self.wants_frame || self.has_work()
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.changes.is_empty() || !self.queue.0.borrow().is_empty()
    }
}

impl Editor {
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
        let (queue, handler) = (self.hooks.queue.clone(), Rc::new(handler));
        self.ui.on(widget, event, move |_, event| {
            let (handler, event) = (handler.clone(), event.clone());
            queue.push(move |editor| handler(editor, &event));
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
        let (queue, handler) = (self.hooks.queue.clone(), Rc::new(handler));
        self.ui.on(widget, "key", move |_, event| {
            if let Some(key) = keys.iter().find(|key| event.field("key").as_str() == Some(key)) {
                event.stop();
                let (handler, event) = (handler.clone(), event.clone());
                queue.push(move |editor| handler(editor, key, &event));
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Calls `job` every `seconds`.
    pub fn every(&mut self, seconds: f64, job: fn(&mut Self) -> Result) {
        let (queue, scope) = (self.hooks.queue.clone(), self.ui.host_scope().clone());
        self.ui.every(&scope, seconds, Function::new(move |_, _| Ok(queue.push(job).into())));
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

    /// A module's widgets.
    pub(crate) fn handles<T: Handles>(&mut self) -> Result<T> {
        let handles = self.peek::<Option<T>>().copied().flatten().map_or_else(|| T::find(self), Ok)?;
        Ok(*self.state::<Option<T>>().insert(handles))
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
