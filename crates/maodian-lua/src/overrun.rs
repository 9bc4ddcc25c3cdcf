//! Stops a script's function that keeps running into the limits, so that it can't stall frame after frame.

use std::cell::RefCell;
use std::ffi::c_void;

use maodian_core::{Diagnostic, Diagnostics, Error, ErrorKind, Ui};
use mlua::{Function, MultiValue};

use crate::failure::{CallError, CallResult};
use crate::vm::Vm;

/// A function is stopped once its calls that ended at a limit have taken this many time limits in all. That is at its
/// second timeout.
const MAX_FOR_A_FUNCTION: f64 = 1.5;

/// The same limit for all closures of one piece of code together, which catches a timer that keeps setting a new timer.
/// It is higher because unrelated handlers can share a wrapper.
const MAX_FOR_ITS_CODE: f64 = 2.5;

/// The code of one layout file that has run into a limit.
#[derive(Default)]
pub(crate) struct Overruns(RefCell<Vec<Record>>);

struct Record {
    first_line: Option<usize>,
    /// Lua has no other way to tell that two closures come from the same code.
    bytecode: Vec<u8>,
    /// The time taken by calls that ended at a limit, as a multiple of the time limit.
    wasted: f64,
    /// The closure that last ran into a limit, and what that one has wasted.
    latest: *const c_void,
    wasted_by_latest: f64,
}

impl Overruns {
    fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    fn position(&self, function: &Function) -> Option<usize> {
        let first_line = function.info().line_defined;
        let is_same = |record: &Record| record.first_line == first_line && record.bytecode == function.dump(false);
        self.0.borrow().iter().position(is_same)
    }

    fn has_stopped(&self, function: &Function) -> bool {
        self.position(function).is_some_and(|at| {
            let record = &self.0.borrow()[at];
            record.wasted >= MAX_FOR_ITS_CODE
                || record.latest == function.to_pointer() && record.wasted_by_latest >= MAX_FOR_A_FUNCTION
        })
    }

    fn note(&self, function: &Function, wasted: f64) {
        let known = self.position(function);
        let latest = function.to_pointer();
        let mut records = self.0.borrow_mut();
        let Some(record) = known.map(|at| &mut records[at]) else {
            let first_line = function.info().line_defined;
            let bytecode = function.dump(false);
            records.push(Record { first_line, bytecode, wasted, latest, wasted_by_latest: wasted });
            return;
        };
        if record.latest != latest {
            record.latest = latest;
            record.wasted_by_latest = 0.0;
        }
        record.wasted += wasted;
        record.wasted_by_latest += wasted;
    }
}

/// Whether `error` came from a limit. Lua's stack overflow is an ordinary error, which only its message identifies.
pub(crate) fn is_limit(error: &Error) -> bool {
    error.kind() == ErrorKind::Limit
        || error.diagnostics().iter().any(|fault| fault.message().contains("stack overflow"))
}

impl Vm {
    /// Whether a function of the running script's file is no longer to be called.
    pub(crate) fn has_stopped(&self, function: &Function) -> CallResult<bool> {
        let overruns = &self.context()?.globals.overruns;
        Ok(!overruns.is_empty() && overruns.has_stopped(&self.function_to_blame(function)?))
    }

    /// As [`call`](Self::call), for a function that the UI or the game may call again and again.
    pub(crate) fn call_repeatable(
        &self,
        ui: &mut Ui,
        function: &Function,
        values: MultiValue,
    ) -> CallResult<MultiValue> {
        if self.has_stopped(function)? {
            let message = "this function has been stopped, because it kept running into a limit";
            return Err(self.at_definition(Error::of(ErrorKind::Limit, message, None), function).into());
        }
        let share_before = self.budget.share_used();
        let result = self.call(ui, function, values);
        let is_at_limit = matches!(&result, Err(CallError::Ui(error)) if is_limit(error));
        if is_at_limit || self.budget.is_spent() {
            self.note_overrun(ui, function, self.budget.share_used() - share_before)?;
        }
        result
    }

    #[cold]
    fn note_overrun(&self, ui: &mut Ui, function: &Function, share: f64) -> CallResult {
        // A timeout ends every call in progress. Blame the innermost one that used most of the time.
        if self.budget.is_spent() && (share <= 0.5 || !self.budget.take_blame()) {
            return Ok(());
        }
        let function_to_blame = self.function_to_blame(function)?;
        let overruns = &self.context()?.globals.overruns;
        overruns.note(&function_to_blame, share);
        if overruns.has_stopped(&function_to_blame) {
            let fault = Diagnostic::error("this function keeps running into a limit, and has been stopped")
                .help("it runs again when its layout is opened anew or reloaded");
            for fault in Diagnostics::from(self.at_definition(fault.into(), &function_to_blame)) {
                ui.report(fault);
            }
        }
        Ok(())
    }

    /// The function to blame for a call: the coroutine's body if `function` only resumes one, or else `function`
    /// itself.
    fn function_to_blame(&self, function: &Function) -> CallResult<Function> {
        let body: Option<Function> = self.prelude().resumed_bodies.raw_get(function)?;
        Ok(body.unwrap_or_else(|| function.clone()))
    }
}
