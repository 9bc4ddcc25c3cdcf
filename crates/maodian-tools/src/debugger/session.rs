//! One client's hold on a UI's scripts: when they stop, and how they go on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use maodian_core::{Error, Ui};
use maodian_lua::debug::{Debugger, Position, Stack, set_debugger, with_stack};
use serde_json::{Value as Json, json};

use super::breakpoints::{Breakpoints, Verdict};
use super::inspect::Look;
use super::sources::Sources;
use super::wire::{Answer, Client, Inbox, command, list};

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
    /// `None` if the request sets nothing up.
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
enum Plan {
    Run,
    StepIn,
    StepOver(Position),
    StepOut(Position),
}

/// What a request asks of the scripts.
#[derive(PartialEq)]
enum Order {
    Stay,
    Pause,
    Resume,
}

pub(super) struct Session {
    pub client: Client,
    pub inbox: Inbox,
    pub settings: Settings,
    /// The program ends with the session, and reports its own errors.
    is_launched: bool,
    /// It was started without debugging.
    never_stops: bool,
    plan: Cell<Plan>,
    is_over: Cell<bool>,
}

impl Session {
    /// `request` is the `launch` or `attach`.
    pub(super) fn new(client: Client, inbox: Inbox, settings: Settings, request: &Json) -> Rc<Self> {
        let (is_launched, never_stops) = (command(request) == "launch", request["arguments"]["noDebug"] == true);
        settings.sources.borrow_mut().root = request["arguments"]["root"].as_str().map(Into::into);
        Rc::new(Self {
            client,
            inbox,
            settings,
            is_launched,
            never_stops,
            plan: Plan::Run.into(),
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

    /// Answers what has come while no script was running.
    pub(super) fn serve(&self, ui: &mut Ui) {
        if self.inbox.has_mail.load(Ordering::SeqCst) {
            let result = with_stack(ui, |stack| self.read_mail(stack));
            ui.report_failure(result);
        }
    }

    /// Waits until the client has set its breakpoints. Returns whether it has.
    pub(super) fn await_configuration(&self, ui: &mut Ui, deadline: Option<Instant>) -> bool {
        let result = with_stack(ui, |stack| {
            while !self.settings.is_configured.get() && !self.is_over() {
                let request = match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
                    Some(left) => self.inbox.requests.recv_timeout(left).ok(),
                    None => self.inbox.requests.recv().ok(),
                };
                let Some(request) = request else { break };
                if self.obey(&request, &mut Look::running(&self.settings, stack)) == Order::Pause {
                    self.plan.set(Plan::StepIn);
                }
            }
        });
        ui.report_failure(result);
        self.settings.is_configured.get() && !self.is_over()
    }

    /// Returns whether it stopped.
    fn read_mail(&self, stack: &mut Stack) -> bool {
        self.inbox.has_mail.store(false, Ordering::SeqCst);
        while let Some(request) = (!self.is_over()).then(|| self.inbox.requests.try_recv().ok()).flatten() {
            if self.obey(&request, &mut Look::running(&self.settings, stack)) == Order::Pause {
                self.stop(stack, json!({ "reason": "pause" }), None);
                return true;
            }
        }
        false
    }

    fn stop(&self, stack: &mut Stack, mut why: Json, error: Option<&Error>) {
        let current = stack.coroutines().iter().find(|coroutine| coroutine.is_current).map_or(1, |it| it.id);
        (why["threadId"], why["allThreadsStopped"]) = (current.into(), true.into());
        self.client.event("stopped", why);
        let mut look = Look::stopped(&self.settings, stack, error);
        while self.inbox.requests.recv().is_ok_and(|request| self.obey(&request, &mut look) != Order::Resume) {}
    }

    fn obey(&self, request: &Json, look: &mut Look) -> Order {
        let position = || {
            let thread = request["arguments"]["threadId"].as_u64().and_then(|id| id.try_into().ok());
            look.stack.position(thread.unwrap_or(1))
        };
        let plan = match command(request) {
            "pause" => return self.answer(request, Ok(json!({})), Order::Pause),
            "disconnect" => {
                self.is_over.set(true);
                return self.answer(request, Ok(json!({})), Order::Resume);
            }
            "continue" => Plan::Run,
            "stepIn" => Plan::StepIn,
            "next" => position().map_or(Plan::StepIn, Plan::StepOver),
            "stepOut" => position().map_or(Plan::StepIn, Plan::StepOut),
            _ => {
                return self.answer(
                    request,
                    self.settings.apply(request).map_or_else(|| look.answer(request), Ok),
                    Order::Stay,
                );
            }
        };
        self.plan.set(plan);
        self.answer(request, Ok(json!({ "allThreadsContinued": true })), Order::Resume)
    }

    fn answer(&self, request: &Json, answer: Answer, order: Order) -> Order {
        self.client.respond(request, answer);
        order
    }

    /// Those that stop the running line.
    fn breakpoints_hit(&self, stack: &mut Stack) -> Vec<usize> {
        let Some(frame) = stack.top().filter(|_| !self.never_stops) else { return Vec::new() };
        let mut breakpoints = self.settings.breakpoints.borrow_mut();
        let mut hit = breakpoints.at(&frame, &mut self.settings.sources.borrow_mut());
        hit.retain(|breakpoint| match breakpoints.judge(breakpoint, stack, frame.id) {
            Ok(Verdict::Pass) => false,
            Ok(Verdict::Stop) => true,
            Ok(Verdict::Log(line)) => {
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
        let has_stepped = match self.plan.get() {
            Plan::Run => false,
            Plan::StepIn => true,
            Plan::StepOver(start) => stack.is_past(start, false),
            Plan::StepOut(start) => stack.is_past(start, true),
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
        self.inbox.has_mail.load(Ordering::Relaxed)
            || !matches!(self.plan.get(), Plan::Run)
            || self.settings.breakpoints.borrow().has_line(line)
    }

    fn line(&self, stack: &mut Stack) {
        if !self.read_mail(stack) && !self.is_over() {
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

    /// A step off a handler's end is no reason to stop in whatever script runs next.
    fn returned(&self) {
        self.plan.set(Plan::Run);
    }

    fn printed(&self, line: &str) {
        self.client.output("stdout", line);
    }
}
