//! Where breakpoints can be, and whether one stops a script.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;

use maodian_core::{Limits, Result};
use maodian_lua::debug::{Frame, Stack};
use maodian_markup::{Source, Span, parse_xml};
use serde_json::{Value as Json, json};

use super::sources::Sources;
use super::wire::list;

#[derive(Clone)]
pub(super) struct Breakpoint {
    pub id: usize,
    file: PathBuf,
    condition: Option<String>,
    hit_condition: Option<String>,
    message: Option<String>,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    by_line: BTreeMap<u32, Vec<Breakpoint>>,
    hits: HashMap<usize, u64>,
    count: usize,
}

/// What a breakpoint does when it is reached.
pub(super) enum HitResult {
    Pass,
    Log(String),
    Stop,
}

/// The lines of each script and handler. A file that isn't well-formed XML is taken as one script.
fn code_lines(source: &Rc<Source>) -> Vec<RangeInclusive<u32>> {
    let lines = |span: Span| source.line_of(span.start)..=source.line_of(span.end);
    let Ok(root) = parse_xml(source, Limits::default().nesting) else {
        return vec![lines((0..source.text().len()).into())];
    };
    let mut pending = vec![&root];
    let mut found = Vec::new();
    while let Some(element) = pending.pop() {
        let handlers = element.attributes.iter().filter(|it| it.name.starts_with("on-") || it.name.starts_with("on_"));
        found.extend(handlers.map(|it| it.value_span).chain(element.text.iter().map(|code| code.span)).map(lines));
        pending.extend(&element.children);
    }
    found
}

/// The first line from `line` on, within the same script, that has code.
fn line_with_code(source: &Source, scripts: &[RangeInclusive<u32>], line: u32) -> Option<u32> {
    let has_code = |line: &u32| {
        let text = source.slice(source.line_span(*line)).trim();
        !(text.is_empty()
            || text.starts_with("--")
            || text.ends_with("<![CDATA[")
            || text.starts_with("]]>")
            || text == "<Script>")
    };
    (line..=*scripts.iter().find(|script| script.contains(&line))?.end()).find(has_code)
}

impl Breakpoints {
    /// Answers `setBreakpoints`. `shift` is added to the client's line numbers, so that they count from 1.
    pub(super) fn set(&mut self, arguments: &Json, sources: &mut Sources, shift: u32) -> Json {
        let (file, source) = sources.resolve(&arguments["source"]);
        self.by_line.retain(|_, all| {
            all.retain(|breakpoint| breakpoint.file != file);
            !all.is_empty()
        });
        let scripts = source.as_ref().map(code_lines).unwrap_or_default();
        let bare: Vec<_> = list(&arguments["lines"]).iter().map(|line| json!({ "line": line })).collect();
        let wanted = arguments["breakpoints"].as_array().unwrap_or(&bare);
        let set = |wanted: &Json| {
            let line = wanted["line"].as_u64().and_then(|line| u32::try_from(line).ok()?.checked_add(shift));
            let line = line.filter(|line| *line > 0).and_then(|line| match &source {
                Some(source) => line_with_code(source, &scripts, line),
                None => Some(line),
            });
            self.count += 1;
            let Some(line) = line else {
                return json!({ "id": self.count, "verified": false, "line": wanted["line"], "message": "This line has no Lua." });
            };
            let text =
                |name: &str| wanted[name].as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
            let condition = text("condition");
            let hit_condition = text("hitCondition");
            let message = text("logMessage");
            let breakpoint = Breakpoint { id: self.count, file: file.clone(), condition, hit_condition, message };
            self.by_line.entry(line).or_default().push(breakpoint);
            json!({ "id": self.count, "verified": true, "line": line - shift, "source": arguments["source"] })
        };
        json!({ "breakpoints": wanted.iter().map(set).collect::<Vec<_>>() })
    }

    pub(super) fn has_line(&self, line: u32) -> bool {
        self.by_line.contains_key(&line)
    }

    pub(super) fn at(&self, frame: &Frame, sources: &mut Sources) -> Vec<Breakpoint> {
        let file = sources.key(&frame.place.source);
        self.by_line.get(&frame.place.line()).into_iter().flatten().filter(|it| it.file == file).cloned().collect()
    }

    pub(super) fn evaluate(&mut self, breakpoint: &Breakpoint, stack: &mut Stack, frame: usize) -> Result<HitResult> {
        if !breakpoint.condition.as_ref().map_or(Ok(true), |condition| stack.holds(frame, condition))? {
            return Ok(HitResult::Pass);
        }
        let hits = *self.hits.entry(breakpoint.id).and_modify(|hits| *hits += 1).or_insert(1);
        let is_due = match breakpoint.hit_condition.as_deref() {
            None => true,
            Some(every) if every.starts_with('%') => stack.holds(frame, &format!("{hits} {every} == 0"))?,
            Some(test) if test.starts_with(['<', '>', '=', '~']) => stack.holds(frame, &format!("{hits} {test}"))?,
            Some(least) => stack.holds(frame, &format!("{hits} >= {least}"))?,
        };
        Ok(match &breakpoint.message {
            _ if !is_due => HitResult::Pass,
            Some(message) => HitResult::Log(interpolate(message, stack, frame)),
            None => HitResult::Stop,
        })
    }
}

/// Puts the values of a log point's `{expressions}` in their places.
fn interpolate(message: &str, stack: &mut Stack, frame: usize) -> String {
    let mut text = String::new();
    let mut rest = message;
    while let Some((before, (expression, after))) =
        rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
    {
        text += before;
        text += &stack.text_of(frame, expression).unwrap_or_else(|error| format!("<{}>", crate::brief(&error)));
        rest = after;
    }
    text + rest
}
