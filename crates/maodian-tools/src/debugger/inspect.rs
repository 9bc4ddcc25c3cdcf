//! The requests that look at threads, frames and values.

use std::collections::HashMap;

use maodian_core::Error;
use maodian_lua::debug::{Frame, Stack, Variable};
use serde_json::{Value as Json, json};

use super::session::Settings;
use super::wire::{Answer, command};

/// The id of a placeholder frame for when no script is running, so that the client still shows the globals and the data.
const IDLE_FRAME: usize = 1 << 30;
/// The client shows a longer list page by page.
const LONG_LIST: usize = 100;
const MAX_VARIABLES: usize = 10_000;

/// Answers requests about the stack. It lasts for one stop, or for one request while the scripts are running.
pub(super) struct Inspection<'a, 's> {
    settings: &'a Settings,
    pub stack: &'a mut Stack<'s>,
    /// The ids of frames and values stay valid between requests only while the script is stopped.
    is_stopped: bool,
    error: Option<&'a Error>,
    /// How many items each long list has.
    lengths: HashMap<usize, usize>,
}

fn number(json: &Json) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

fn failure(error: Error) -> String {
    crate::brief(&error)
}

impl<'a, 's> Inspection<'a, 's> {
    pub(super) fn running(settings: &'a Settings, stack: &'a mut Stack<'s>) -> Self {
        Self { settings, stack, is_stopped: false, error: None, lengths: HashMap::new() }
    }

    pub(super) fn stopped(settings: &'a Settings, stack: &'a mut Stack<'s>, error: Option<&'a Error>) -> Self {
        Self { is_stopped: true, error, ..Self::running(settings, stack) }
    }

    pub(super) fn answer(&mut self, request: &Json) -> Answer {
        let arguments = &request["arguments"];
        let text = |name: &str| arguments[name].as_str().unwrap_or_default();
        let frame = number(&arguments["frameId"]).filter(|frame| self.is_stopped && ![0, IDLE_FRAME].contains(frame));
        let inside = number(&arguments["variablesReference"]).unwrap_or(0);
        match command(request) {
            "threads" => {
                let threads = self.stack.coroutines().into_iter().map(|it| json!({ "id": it.id, "name": it.name }));
                Ok(json!({ "threads": threads.collect::<Vec<_>>() }))
            }
            "evaluate" => {
                let result = self.stack.evaluate(frame, text("expression")).map_err(failure)?;
                Ok(self.variable(result, "result"))
            }
            "source" => {
                let source = self.settings.sources.borrow().by_reference(&arguments["sourceReference"]);
                Ok(json!({ "content": source.ok_or("there is no such source")?.text() }))
            }
            "stackTrace" | "scopes" | "variables" | "setVariable" if !self.is_stopped => {
                Err("the program is running".into())
            }
            "stackTrace" => Ok(self.stack_trace(arguments)),
            "scopes" => {
                let scopes = self.stack.scopes(frame).map_err(failure)?.into_iter();
                let scopes =
                    scopes.map(|it| json!({ "name": it.name, "variablesReference": it.inside, "expensive": false }));
                Ok(json!({ "scopes": scopes.collect::<Vec<_>>() }))
            }
            "variables" => self.variables(inside, arguments),
            "setVariable" => {
                let assigned = self.stack.assign(inside, text("name"), text("value")).map_err(failure)?;
                Ok(self.variable(assigned, "value"))
            }
            "exceptionInfo" => {
                let error = self.error.ok_or("it didn't stop on an error")?;
                Ok(json!({ "exceptionId": "error", "description": crate::brief(error), "breakMode": "unhandled" }))
            }
            other => Err(format!("there is no request `{other}`")),
        }
    }

    fn stack_trace(&mut self, arguments: &Json) -> Json {
        let thread = arguments["threadId"].as_u64().and_then(|id| id.try_into().ok()).unwrap_or(1);
        let mut frames: Vec<_> = self.stack.frames(thread).iter().map(|frame| self.frame(frame)).collect();
        if frames.is_empty() {
            frames.push(json!({ "id": IDLE_FRAME, "name": "no script is running", "line": 0, "column": 0 }));
        }
        let total = frames.len();
        let start = number(&arguments["startFrame"]).unwrap_or(0);
        let count = number(&arguments["levels"]).filter(|count| *count > 0).unwrap_or(total);
        json!({ "stackFrames": frames.into_iter().skip(start).take(count).collect::<Vec<_>>(), "totalFrames": total })
    }

    fn frame(&self, frame: &Frame) -> Json {
        json!({
            "id": frame.id,
            "name": frame.name,
            "source": self.settings.sources.borrow_mut().describe(&frame.place.source),
            "line": frame.place.line() - self.settings.line_shift.get(),
            "column": frame.place.column() - self.settings.column_shift.get(),
        })
    }

    fn variables(&mut self, inside: usize, arguments: &Json) -> Answer {
        let items = self.lengths.get(&inside).copied().unwrap_or(0);
        let (first, end) = match arguments["filter"].as_str() {
            Some("indexed") => (0, items),
            Some("named") => (items, usize::MAX),
            _ => (0, usize::MAX),
        };
        let start = first.saturating_add(number(&arguments["start"]).unwrap_or(0));
        let count = number(&arguments["count"]).filter(|count| *count > 0).unwrap_or(MAX_VARIABLES);
        let variables = self.stack.variables(inside, start..start.saturating_add(count).min(end)).map_err(failure)?;
        Ok(json!({ "variables": variables.into_iter().map(|it| self.variable(it, "value")).collect::<Vec<_>>() }))
    }

    /// The protocol calls the text `value` in some places and `result` in others.
    fn variable(&mut self, variable: Variable, text_field: &str) -> Json {
        let inside = variable.inside.filter(|_| self.is_stopped).unwrap_or(0);
        let mut json = json!({ "name": variable.name, text_field: variable.value, "type": variable.type_name, "variablesReference": inside });
        if inside != 0 && variable.items > LONG_LIST {
            self.lengths.insert(inside, variable.items);
            json["indexedVariables"] = variable.items.into();
        }
        json
    }
}
