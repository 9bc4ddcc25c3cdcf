//! One client's debugging session: when a UI's scripts stop, and how they resume.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use maodian_core::{Error, Ui};
use maodian_lua::debug::{Debugger, Position, Stack, set_debugger, with_stack};
use serde_json::{Value as Json, json};

use super::breakpoints::{Breakpoints, HitResult};
use super::inspect::Inspection;
use super::sources::Sources;
use super::wire::{Answer, Client, RequestQueue, command, list};

/// What the client has set up.
#[derive(Default)]
pub(super) struct Settings {
    pub sources: RefCell<Sources>,
    breakpoints: RefCell<Breakpoints>,
    /// 1 for a client that counts lines, or columns, from 0.
    pub line_shift: Cell<u32>,
    pub column_shift: Cell<u32>,
    stops_on_errors: Cell<bool>,
    is_configured: Cell<bool>,
}

impl Settings {
    /// Applies a configuration request, and returns the response's body. `None` for any other request.
    pub(super) fn apply(&self, request: &Json) -> Option<Json> {
        let arguments = &request["arguments"];
        match command(request) {
            "initialize" => {
                self.line_shift.set(u32::from(arguments["linesStartAt1"] == false));
                self.column_shift.set(u32::from(arguments["columnsStartAt1"] == false));
                return Some(capabilities());
            }
            "setBreakpoints" => {
                return Some(self.breakpoints.borrow_mut().set(
                    arguments,
                    &mut self.sources.borrow_mut(),
                    self.line_shift.get(),
                ));
            }
            "setExceptionBreakpoints" => self.stops_on_errors.set(!list(&arguments["filters"]).is_empty()),
            "configurationDone" => self.is_configured.set(true),
            _ => return None,
        }
        Some(json!({}))
    }
}

fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "exceptionBreakpointFilters": [{ "filter": "uncaught", "label": "Uncaught errors", "default": true }],
    })
}

/// When to stop next, beside breakpoints.
#[derive(Clone, Copy)]
enum StepMode {
    Run,
    StepIn,
    StepOver(Position),
    StepOut(Position),
}

/// What a request asks of the scripts.
#[derive(PartialEq)]
enum Action {
    Stay,
    Pause,
    Resume,
}

pub(super) struct Session {
    pub client: Client,
    pub queue: RequestQueue,
    pub settings: Settings,
    /// Whether the adapter launched the program, which then ends with the session and reports its own errors.
    is_launched: bool,
    /// Whether the client asked to run without debugging.
    never_stops: bool,
    step_mode: Cell<StepMode>,
    is_over: Cell<bool>,
}

impl Session {
    /// `request` is the `launch` or `attach`.
    pub(super) fn new(client: Client, queue: RequestQueue, settings: Settings, request: &Json) -> Rc<Self> {
        let is_launched = command(request) == "launch";
        let never_stops = request["arguments"]["noDebug"] == true;
        settings.sources.borrow_mut().root = request["arguments"]["root"].as_str().map(Into::into);
        Rc::new(Self {
            client,
            queue,
            settings,
            is_launched,
            never_stops,
            step_mode: StepMode::Run.into(),
            is_over: false.into(),
        })
    }

    pub(super) fn begin(self: &Rc<Self>, ui: &mut Ui, request: &Json) {
        set_debugger(ui, Some(self.clone()));
        self.client.respond(request, Ok(json!({})));
    }

    /// Whether the client has gone.
    pub(super) fn is_over(&self) -> bool {
        self.is_over.get()
    }

    /// Answers the requests that came while no script was running.
    pub(super) fn serve(&self, ui: &mut Ui) {
        if self.queue.has_requests.load(Ordering::SeqCst) {
            let result = with_stack(ui, |stack| self.handle_queued(stack));
            ui.report_failure(result);
        }
    }

    /// Waits until the client has set its breakpoints. Returns whether it has.
    pub(super) fn await_configuration(&self, ui: &mut Ui, deadline: Option<Instant>) -> bool {
        let result = with_stack(ui, |stack| {
            while !self.settings.is_configured.get() && !self.is_over() {
                let request = match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
                    Some(left) => self.queue.requests.recv_timeout(left).ok(),
                    None => self.queue.requests.recv().ok(),
                };
                let Some(request) = request else { break };
                if self.handle(&request, &mut Inspection::running(&self.settings, stack)) == Action::Pause {
                    self.step_mode.set(StepMode::StepIn);
                }
            }
        });
        ui.report_failure(result);
        self.settings.is_configured.get() && !self.is_over()
    }

    /// Answers the queued requests. Returns whether one of them paused the script.
    fn handle_queued(&self, stack: &mut Stack) -> bool {
        self.queue.has_requests.store(false, Ordering::SeqCst);
        while !self.is_over()
            && let Ok(request) = self.queue.requests.try_recv()
        {
            if self.handle(&request, &mut Inspection::running(&self.settings, stack)) == Action::Pause {
                self.stop(stack, json!({ "reason": "pause" }), None);
                return true;
            }
        }
        false
    }

    fn stop(&self, stack: &mut Stack, mut why: Json, error: Option<&Error>) {
        let current = stack.coroutines().iter().find(|coroutine| coroutine.is_current).map_or(1, |it| it.id);
        why["threadId"] = current.into();
        why["allThreadsStopped"] = true.into();
        self.client.event("stopped", why);
        let mut inspection = Inspection::stopped(&self.settings, stack, error);
        for request in &self.queue.requests {
            if self.handle(&request, &mut inspection) == Action::Resume {
                break;
            }
        }
    }

    fn handle(&self, request: &Json, inspection: &mut Inspection) -> Action {
        let position = || {
            let thread = request["arguments"]["threadId"].as_u64().and_then(|id| id.try_into().ok());
            inspection.stack.position(thread.unwrap_or(1))
        };
        let step_mode = match command(request) {
            "pause" => return self.answer(request, Ok(json!({})), Action::Pause),
            "disconnect" => {
                self.is_over.set(true);
                return self.answer(request, Ok(json!({})), Action::Resume);
            }
            "continue" => StepMode::Run,
            "stepIn" => StepMode::StepIn,
            "next" => position().map_or(StepMode::StepIn, StepMode::StepOver),
            "stepOut" => position().map_or(StepMode::StepIn, StepMode::StepOut),
            _ => {
                return self.answer(
                    request,
                    self.settings.apply(request).map_or_else(|| inspection.answer(request), Ok),
                    Action::Stay,
                );
            }
        };
        self.step_mode.set(step_mode);
        self.answer(request, Ok(json!({ "allThreadsContinued": true })), Action::Resume)
    }

    fn answer(&self, request: &Json, answer: Answer, action: Action) -> Action {
        self.client.respond(request, answer);
        action
    }

    /// The ids of the breakpoints that stop the script on its current line. Log points print their messages here.
    fn breakpoints_hit(&self, stack: &mut Stack) -> Vec<usize> {
        let Some(frame) = stack.top().filter(|_| !self.never_stops) else { return Vec::new() };
        let mut breakpoints = self.settings.breakpoints.borrow_mut();
        let mut hit = breakpoints.at(&frame, &mut self.settings.sources.borrow_mut());
        hit.retain(|breakpoint| match breakpoints.evaluate(breakpoint, stack, frame.id) {
            Ok(HitResult::Pass) => false,
            Ok(HitResult::Stop) => true,
            Ok(HitResult::Log(line)) => {
                self.client.output("console", &line);
                false
            }
            Err(error) => {
                self.client.output("stderr", &format!("The breakpoint's condition failed: {}", crate::brief(&error)));
                true
            }
        });
        hit.into_iter().map(|breakpoint| breakpoint.id).collect()
    }

    fn stop_if_due(&self, stack: &mut Stack) {
        let hit = self.breakpoints_hit(stack);
        let has_stepped = match self.step_mode.get() {
            StepMode::Run => false,
            StepMode::StepIn => true,
            StepMode::StepOver(start) => stack.is_past(start, false),
            StepMode::StepOut(start) => stack.is_past(start, true),
        };
        if !hit.is_empty() {
            self.stop(stack, json!({ "reason": "breakpoint", "hitBreakpointIds": hit }), None);
        } else if has_stepped {
            self.stop(stack, json!({ "reason": "step" }), None);
        }
    }
}

impl Debugger for Session {
    fn is_active(&self) -> bool {
        self.is_launched || !self.is_over()
    }

    fn wants_line(&self, line: u32) -> bool {
        if self.is_over() {
            return self.is_launched;
        }
        self.queue.has_requests.load(Ordering::Relaxed)
            || !matches!(self.step_mode.get(), StepMode::Run)
            || self.settings.breakpoints.borrow().has_line(line)
    }

    fn line(&self, stack: &mut Stack) {
        if !self.handle_queued(stack) && !self.is_over() {
            self.stop_if_due(stack);
        }
        if self.is_over() && self.is_launched {
            stack.abort();
        }
    }

    fn error(&self, stack: &mut Stack, error: &Error) {
        if self.is_over() {
            return;
        }
        if !self.is_launched {
            self.client.output("stderr", &error.to_string());
        }
        if self.settings.stops_on_errors.get() && !self.never_stops {
            self.stop(stack, json!({ "reason": "exception", "text": crate::brief(error) }), Some(error));
        }
    }

    /// Stepping past the end of a handler must not stop the next script that runs.
    fn returned(&self) {
        self.step_mode.set(StepMode::Run);
    }

    fn printed(&self, line: &str) {
        self.client.output("stdout", line);
    }
}
