//! The scripts' state while they are stopped.

use std::rc::Rc;

use maodian_core::{Error, Place, Result, Ui, WidgetId};
use mlua::{MultiValue, Table, Thread, Value as LuaValue};

use super::frames::{Level, Slot};
use super::variables::{Object, Variable};
use crate::chunk::is_name;
use crate::failure::CallResult;
use crate::vm::{Context, Vm};

/// Limits the frames that are listed. Runaway recursion has far more, and finding each takes time in proportion to its
/// depth.
const MAX_LEVELS: i32 = 1000;

/// The threads, frames and values of stopped scripts. The ids that it hands out are valid only while it lives.
pub struct Stack<'a> {
    pub(super) vm: &'a Rc<Vm>,
    pub(super) ui: &'a mut Ui,
    pub(super) objects: Vec<Object>,
}

/// The main thread, or a coroutine that has started and not ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coroutine {
    /// An id that stays the same while the coroutine lives; 1 for the main thread.
    pub id: u32,
    /// A name to show.
    pub name: String,
    /// Whether it is the one that was running.
    pub is_current: bool,
}

/// A call of a script's function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Identifies the frame in calls to the [`Stack`].
    pub id: usize,
    /// The function's name, as far as it is known.
    pub name: String,
    /// The line that it has reached.
    pub place: Place,
}

/// A thread's call depth and function at some moment, for stepping.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    thread: u32,
    depth: i32,
    defined_at: i32,
}

impl<'a> Stack<'a> {
    pub(super) fn new(vm: &'a Rc<Vm>, ui: &'a mut Ui) -> Self {
        Self { vm, ui, objects: Vec::new() }
    }

    /// Ends the running call, as the time limit does.
    pub fn abort(&mut self) {
        self.vm.budget.spend();
    }

    fn id_of(&self, thread: &Thread) -> u32 {
        let prelude = self.vm.prelude();
        if *thread == prelude.main_thread { 1 } else { prelude.threads.raw_get(thread).unwrap_or(0) }
    }

    fn thread(&self, id: u32) -> Option<Thread> {
        let mut threads = self.vm.threads().into_iter().chain([self.vm.prelude().main_thread.clone()]);
        threads.find(|thread| self.id_of(thread) == id)
    }

    fn levels(thread: &Thread) -> impl Iterator<Item = Level> + '_ {
        (0..MAX_LEVELS).map(|level| Level { thread: thread.clone(), level }).take_while(Level::exists)
    }

    fn frame_at(&mut self, level: Level) -> Option<Frame> {
        let about = level.describe()?;
        let place = self.vm.sources.line(&about.chunk, about.line)?;
        let name = match about.name {
            Some(name) => name,
            None if about.is_chunk => "script".to_owned(),
            None if level.read(&self.vm.lua, Slot::Local(2)).is_some_and(|(name, _)| name == "event") => {
                "handler".to_owned()
            }
            None => format!("function at line {}", about.defined_at),
        };
        Some(Frame { id: self.keep(Object::Frame(level)), name, place })
    }

    /// The innermost frame of the thread that was running.
    pub fn top(&mut self) -> Option<Frame> {
        let thread = self.vm.lua.current_thread();
        Self::levels(&thread).find_map(|level| self.frame_at(level))
    }

    /// The main thread, and then the coroutines in the order that they started.
    pub fn coroutines(&self) -> Vec<Coroutine> {
        let current = self.vm.lua.current_thread();
        let main = &self.vm.prelude().main_thread;
        let mut all = vec![Coroutine { id: 1, name: "main".to_owned(), is_current: current == *main }];
        for thread in self.vm.threads().into_iter().filter(|thread| !thread.is_error()) {
            let Some(start) = Self::levels(&thread).filter_map(|level| level.describe()).last() else { continue };
            let file = start.chunk.rsplit(['/', '\\', '@']).next().unwrap_or_default();
            let name = format!("coroutine {file}:{}", start.defined_at);
            all.push(Coroutine { id: self.id_of(&thread), name, is_current: thread == current });
        }
        all.sort_by_key(|coroutine| coroutine.id);
        all
    }

    /// A thread's frames, innermost first.
    pub fn frames(&mut self, coroutine: u32) -> Vec<Frame> {
        let Some(thread) = self.thread(coroutine) else { return Vec::new() };
        Self::levels(&thread).filter_map(|level| self.frame_at(level)).collect()
    }

    /// Where a thread is, for [`is_past`](Self::is_past).
    pub fn position(&self, coroutine: u32) -> Option<Position> {
        let thread = self.thread(coroutine)?;
        let (top, about) = Self::levels(&thread).find_map(|level| Some((level.level, level.describe()?)))?;
        Some(Position { thread: coroutine, depth: depth_of(&thread) - top, defined_at: about.defined_at })
    }

    /// Whether the running line is outside every call made from `start`; with `leaves`, also outside its function.
    pub fn is_past(&self, start: Position, leaves: bool) -> bool {
        let current = self.vm.lua.current_thread();
        if self.id_of(&current) != start.thread {
            // A thread that has resumed this one is still in the call that is being stepped over.
            return start.thread != 1 && self.thread(start.thread).is_none_or(|thread| !thread.is_normal());
        }
        let Some((top, about)) = Self::levels(&current).find_map(|level| Some((level.level, level.describe()?))) else {
            return false;
        };
        let has_depth = |depth: i32| Level { thread: current.clone(), level: top + depth - 1 }.exists();
        let is_tail_called = about.is_tail_call && about.defined_at != start.defined_at;
        !has_depth(start.depth) || !(leaves || is_tail_called || has_depth(start.depth + 1))
    }

    fn level(&self, frame: usize) -> Result<Level> {
        match self.object(frame) {
            Some(Object::Frame(level)) => Ok(level.clone()),
            _ => Err(Error::new("there is no such frame")),
        }
    }

    /// A frame's locals, upvalues and globals, and `ui.data`.
    pub fn scopes(&mut self, frame: Option<usize>) -> Result<Vec<Variable>> {
        let level = frame.map(|frame| self.level(frame)).transpose()?;
        let globals = self.globals_of(level.as_ref()).map_err(|fault| self.vm.explain(fault))?;
        let data = self.vm.proxy(self.vm.data.clone()).map_err(|fault| self.vm.explain(fault))?;
        let own = level
            .into_iter()
            .flat_map(|level| [("Locals", Object::Locals(level.clone())), ("Upvalues", Object::Upvalues(level))]);
        let all = own.chain([("Globals", Object::Globals(globals)), ("Data", Object::Value(data))]);
        Ok(all.map(|(name, object)| Variable::group(name, self.keep(object))).collect())
    }

    /// A frame's globals. A function that uses no global has no `_ENV`, so the running call's globals are used.
    fn globals_of(&self, level: Option<&Level>) -> CallResult<Table> {
        let upvalues = level.into_iter().flat_map(|level| level.variables(&self.vm.lua, Slot::Upvalue));
        let own = upvalues.filter(|(_, name, _)| name == "_ENV").find_map(|(.., value)| value.as_table().cloned());
        own.map_or_else(|| Ok(self.vm.globals(&self.vm.context()?)?), Ok)
    }

    /// Runs an expression or statements in a frame, whose variables they can read and assign.
    pub fn evaluate(&mut self, frame: Option<usize>, code: &str) -> Result<Variable> {
        let level = frame.map(|frame| self.level(frame)).transpose()?;
        let results = self.run_at(level.as_ref(), code).map_err(|fault| self.vm.explain(fault))?;
        Ok(self.results(results))
    }

    /// Whether an expression is true in a frame.
    pub fn holds(&mut self, frame: usize, condition: &str) -> Result<bool> {
        let results = self.run_at(Some(&self.level(frame)?), condition).map_err(|fault| self.vm.explain(fault))?;
        Ok(!matches!(results.front(), None | Some(LuaValue::Nil | LuaValue::Boolean(false))))
    }

    /// An expression's value in a frame, with no quotes around a string.
    pub fn text_of(&mut self, frame: usize, expression: &str) -> Result<String> {
        let results = self.run_at(Some(&self.level(frame)?), expression).map_err(|fault| self.vm.explain(fault))?;
        Ok(results
            .front()
            .and_then(LuaValue::as_string)
            .map(|text| text.to_string_lossy())
            .unwrap_or_else(|| self.results(results).value))
    }

    pub(super) fn run_at(&mut self, level: Option<&Level>, code: &str) -> CallResult<MultiValue> {
        let lua = &self.vm.lua;
        let slots =
            [Slot::Upvalue, Slot::Local].into_iter().flat_map(|slot| level.map(|level| level.variables(lua, slot)));
        let variables: Vec<_> = slots.flatten().filter(|(_, name, _)| is_name(name)).collect();
        let boxes = self.boxes(variables.iter().map(|(_, name, value)| (name.as_str(), value.clone())))?;
        let results = self.run(self.vm.context()?, &boxes, self.globals_of(level)?, code);
        // If several variables share a name, the last one shadows the others.
        for (slot, name, _) in variables.iter().rev() {
            let Some(held) = boxes.raw_get::<Option<Table>>(name.as_str())? else { continue };
            if let Some(level) = level.filter(|_| held.raw_get("is_assigned").unwrap_or(false)) {
                level.write(&self.vm.lua, *slot, &held.raw_get("value")?);
                held.raw_set("is_assigned", false)?;
            }
        }
        results
    }

    pub(super) fn evaluate_at_widget(&mut self, widget: Option<WidgetId>, code: &str) -> Result<Variable> {
        let mut attempt = || {
            let vm = self.vm;
            let mut context = self.vm.context()?;
            let mut names = Vec::new();
            if let Some((widget, scope)) = widget.and_then(|widget| Some((widget, self.ui.scope_of(widget)?))) {
                if let Some(layout) = self.ui.layouts().find(|layout| layout.scope() == scope.layout()) {
                    context = Context { is_outside: true, ..vm.context_of(layout.module(), &scope)? };
                }
                for name in self.ui.names(&scope) {
                    names.push((name.to_string(), vm.named(self.ui, &scope, &name)?));
                }
                names.push(("self".to_owned(), vm.widgets.handle(&vm.lua, widget)?));
            }
            let boxes = self.boxes(names.iter().map(|(name, value)| (name.as_str(), value.clone())))?;
            self.run(context.clone(), &boxes, vm.globals(&context)?, code)
        };
        let results = attempt().map_err(|fault| self.vm.explain(fault))?;
        Ok(self.results(results))
    }

    pub(super) fn boxes<'n>(&self, variables: impl Iterator<Item = (&'n str, LuaValue)>) -> CallResult<Table> {
        let boxes = self.vm.lua.create_table()?;
        for (name, value) in variables {
            boxes.raw_set(name, self.vm.lua.create_table_from([("value", value)])?)?;
        }
        Ok(boxes)
    }

    pub(super) fn run(
        &mut self,
        context: Context,
        boxes: &Table,
        globals: Table,
        code: &str,
    ) -> CallResult<MultiValue> {
        let vm = self.vm;
        Ok(vm.enter(self.ui, context, |ui| {
            let function = vm.compile_snippet(code, vm.prelude().frame_globals.call((boxes, globals))?)?;
            vm.call(ui, &vm.prelude().isolate, MultiValue::from_vec(vec![LuaValue::Function(function)]))
        })?)
    }
}

/// How many frames a thread has.
fn depth_of(thread: &Thread) -> i32 {
    let exists = |level| Level { thread: thread.clone(), level }.exists();
    let (mut low, mut high) = (0, 1 << 20);
    while low < high {
        let middle = (low + high) / 2;
        if exists(middle) { low = middle + 1 } else { high = middle }
    }
    low
}
