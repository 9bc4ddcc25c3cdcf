//! Where tools plug in: hot reload, a debugger, an inspector, the store's file.

use std::any::Any;
use std::task::Waker;

use maodian_value::Vec2;

use crate::{Cursor, Ime, Key, MouseButton, Pointer, TextRequest, Ui, Wheel};

/// Runs beside a [`Ui`], so that a game turns it on with one call. Every method has a default that does nothing.
#[allow(unused_variables)]
pub trait Tool: Any {
    /// An update is about to begin. No widget is running.
    fn before_update(&mut self, ui: &mut Ui) {}

    /// The frame is finished, after `seconds` have passed.
    fn after_update(&mut self, ui: &mut Ui, seconds: f64) {}

    /// The UI is about to be dropped.
    fn before_drop(&mut self, ui: &mut Ui) {}

    /// How many seconds may pass until it needs an update. `None` is for ever.
    fn sleep_time(&self) -> Option<f64> {
        None
    }

    /// Input, before any widget gets it. Returns whether to keep it from them.
    fn input(&mut self, ui: &mut Ui, input: &HostInput) -> bool {
        false
    }

    /// What it wants of the input method, in place of the focused widget.
    fn text_request(&self) -> Option<TextRequest> {
        None
    }

    /// The shape that it wants for the mouse pointer.
    fn cursor(&self) -> Option<Cursor> {
        None
    }
}

/// Input as the game gives it, in device pixels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum HostInput<'a> {
    /// [`Ui::pointer_move`].
    Move(Pointer, Vec2),
    /// [`Ui::pointer_down`].
    Down(Pointer, Vec2, MouseButton),
    /// [`Ui::pointer_up`].
    Up(Pointer, Vec2, MouseButton),
    /// [`Ui::wheel`].
    Wheel(Wheel),
    /// [`Ui::key_down`].
    Key(Key),
    /// [`Ui::type_text`].
    Text(&'a str),
    /// [`Ui::ime`].
    Ime(&'a Ime),
}

#[derive(Default)]
pub(crate) struct Tools {
    /// Empty while one of them runs.
    all: Vec<Box<dyn Tool>>,
    waker: Option<Waker>,
}

impl Tools {
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Tool> {
        self.all.iter().map(|tool| &**tool)
    }
}

fn is<T: Tool>(tool: &dyn Tool) -> bool {
    (tool as &dyn Any).is::<T>()
}

impl Drop for Ui {
    fn drop(&mut self) {
        self.run_tools(|tool, ui| {
            tool.before_drop(ui);
            false
        });
    }
}

impl Ui {
    /// Adds a tool, in place of any other of its type.
    pub fn add_tool<T: Tool>(&mut self, tool: T) {
        self.remove_tool::<T>();
        self.tools.all.push(Box::new(tool));
    }

    /// Takes away the tool of a type.
    pub fn remove_tool<T: Tool>(&mut self) -> Option<Box<T>> {
        let at = self.tools.iter().position(is::<T>)?;
        (self.tools.all.remove(at) as Box<dyn Any>).downcast().ok()
    }

    /// The tool of a type, unless a tool is running.
    pub fn tool<T: Tool>(&mut self) -> Option<&mut T> {
        self.tools.all.iter_mut().find_map(|tool| (&mut **tool as &mut dyn Any).downcast_mut())
    }

    /// For a host that [sleeps](Self::sleep_time): how a tool's thread asks for an update. Without it, tools poll.
    pub fn set_waker(&mut self, waker: Waker) {
        self.tools.waker = Some(waker);
    }

    /// The host's waker, if it has given one.
    pub fn waker(&self) -> Option<&Waker> {
        self.tools.waker.as_ref()
    }

    /// Calls each tool, until one returns `true`.
    #[inline]
    pub(crate) fn run_tools(&mut self, mut call: impl FnMut(&mut dyn Tool, &mut Self) -> bool) -> bool {
        !self.tools.all.is_empty() && self.run_each_tool(&mut call)
    }

    #[cold]
    fn run_each_tool(&mut self, call: &mut dyn FnMut(&mut dyn Tool, &mut Self) -> bool) -> bool {
        let mut tools = std::mem::take(&mut self.tools.all);
        let has_ended = tools.iter_mut().any(|tool| call(&mut **tool, self));
        tools.append(&mut self.tools.all);
        self.tools.all = tools;
        has_ended
    }

    #[inline]
    pub(crate) fn tool_takes(&mut self, input: HostInput) -> bool {
        self.run_tools(|tool, ui| tool.input(ui, &input))
    }
}
