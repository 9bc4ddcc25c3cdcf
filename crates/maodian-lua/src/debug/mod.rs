//! What a debugger or a console needs: a call on each line, and a view of the stack and its values.

mod frames;
mod stack;
mod variables;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maodian_core::{Error, Result, Ui, WidgetId};
use mlua::{Thread, Value as LuaValue};

pub use self::stack::{Coroutine, Frame, Position, Stack};
pub use self::variables::Variable;
use crate::hook;
use crate::host::LuaHost;
use crate::vm::Vm;

/// Watches the scripts of a UI. The time limit is suspended while it has the [`Stack`].
pub trait Debugger {
    /// Whether the debugger wants line and error events at all. It is asked each time that the UI calls a script.
    fn is_active(&self) -> bool;

    /// Whether to call [`line`](Self::line) for a line of this number, in whatever file. It must be quick.
    fn wants_line(&self, line: u32) -> bool;

    /// A line is about to run.
    fn line(&self, stack: &mut Stack);

    /// An error is about to end a script's call or a coroutine.
    fn error(&self, stack: &mut Stack, error: &Error);

    /// No script is running any more.
    fn returned(&self);

    /// A script printed a line.
    fn printed(&self, line: &str);
}

/// Sets or removes the UI's debugger.
pub fn set_debugger(ui: &mut Ui, debugger: Option<Rc<dyn Debugger>>) {
    LuaHost::of(ui).settings.debugger.replace(debugger);
}

/// Calls `look` with the scripts' state between two calls, when only suspended coroutines have frames.
pub fn with_stack<R>(ui: &mut Ui, look: impl FnOnce(&mut Stack) -> R) -> Result<R> {
    let vm = LuaHost::of(ui).vm()?;
    let context = vm.outside_context(ui).map_err(|fault| vm.explain(fault))?;
    vm.tracing
        .muted(|| vm.enter_as(ui, context, false, |ui| Ok(vm.budget.suspended(|| look(&mut Stack::new(&vm, ui))))))
}

/// Runs what was typed at a console, with `widget` as `self` and the globals of its layout.
///
/// Returns the lines that it printed, and then its results as text or its error.
pub fn console(ui: &mut Ui, code: &str, widget: Option<WidgetId>) -> (Vec<String>, Result<String>) {
    let settings = LuaHost::of(ui).settings.clone();
    let printed = Rc::new(RefCell::new(Vec::new()));
    let lines = printed.clone();
    let sink = settings.replace_print(Some(Rc::new(move |line| lines.borrow_mut().push(line.to_owned()))));
    let result = with_stack(ui, |stack| stack.evaluate_at_widget(widget, code)).flatten();
    settings.replace_print(sink);
    (printed.take(), result.map(|variable| variable.value))
}

#[derive(Default)]
pub(crate) struct Tracing {
    is_on: Cell<bool>,
    /// What the debugger itself runs isn't shown to it.
    is_muted: Cell<bool>,
}

impl Tracing {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.is_on.get()
    }

    pub(crate) fn muted<R>(&self, run: impl FnOnce() -> R) -> R {
        let was_muted = self.is_muted.replace(true);
        let result = run();
        self.is_muted.set(was_muted);
        result
    }
}

impl Vm {
    fn debugger(&self) -> Option<Rc<dyn Debugger>> {
        self.settings.debugger().filter(|_| self.tracing.is_on() && !self.tracing.is_muted.get())
    }

    pub(crate) fn threads(&self) -> Vec<Thread> {
        self.prelude().threads.pairs::<Thread, LuaValue>().flatten().map(|(thread, _)| thread).collect()
    }

    /// Turns the line hook on or off on every thread, so that it costs nothing unless a debugger is active.
    #[inline]
    pub(crate) fn refresh_tracing(&self) {
        let is_on = self.settings.debugger().is_some_and(|debugger| debugger.is_active());
        if self.tracing.is_on.replace(is_on) != is_on {
            let threads =
                self.threads().into_iter().chain([self.lua.current_thread(), self.prelude().main_thread.clone()]);
            for thread in threads {
                hook::refresh(self, &thread);
            }
        }
    }

    /// Whether the debugger wants `line`. The prelude's lines have a negative number, and are never wanted.
    pub(crate) fn wants_line(&self, line: i32) -> bool {
        u32::try_from(line).is_ok_and(|line| self.debugger().is_some_and(|debugger| debugger.wants_line(line)))
    }

    fn trace(self: &Rc<Self>, tell: impl FnOnce(&dyn Debugger, &mut Stack)) {
        let Some(debugger) = self.debugger() else { return };
        self.tracing.muted(|| self.budget.suspended(|| self.ui.with(|ui| tell(&*debugger, &mut Stack::new(self, ui)))));
    }

    pub(crate) fn trace_line(self: &Rc<Self>) {
        self.trace(|debugger, stack| debugger.line(stack));
    }

    pub(crate) fn trace_error(self: &Rc<Self>, error: &Error) {
        self.trace(|debugger, stack| debugger.error(stack, error));
    }

    pub(crate) fn trace_return(&self) {
        if let Some(debugger) = self.debugger() {
            debugger.returned();
        }
    }
}
