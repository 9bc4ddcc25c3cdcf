//! Compiles code so that Lua's line numbers are those of the file that it is written in.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{Diagnostic, Place, Text};
use maodian_markup::{Source, Span};
use mlua::chunk::ChunkMode;
use mlua::{Function, Table};
use rustc_hash::FxHashMap;

use crate::failure::{CallError, CallResult};
use crate::loop_guard::guard_loops;
use crate::vm::Vm;

/// Lua's compiler takes quadratic time on some code, so longer code is compiled in pieces that the time limit can
/// interrupt.
const LONG_CODE: usize = 64 << 10;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.contains(&text)
}

/// The files that code has been compiled from, by their names.
#[derive(Default)]
pub(crate) struct Sources(RefCell<FxHashMap<Text, Rc<Source>>>);

impl Sources {
    /// The file of a chunk, which Lua names `@PATH`.
    pub(crate) fn of_chunk(&self, chunk: &str) -> Option<Rc<Source>> {
        self.0.borrow().get(chunk.strip_prefix('@')?).cloned()
    }

    pub(crate) fn line(&self, chunk: &str, line: usize) -> Option<Place> {
        Some(line_place(&self.of_chunk(chunk)?, u32::try_from(line).ok()?))
    }
}

/// A line without its indentation.
pub(crate) fn line_place(source: &Rc<Source>, line: u32) -> Place {
    let span = source.line_span(line);
    let text = source.slice(span);
    let start = span.end - text.trim_start().len() as u32;
    source.place(Span::new(start, start + text.trim().len() as u32))
}

pub(crate) fn whole(source: &Rc<Source>) -> Place {
    source.place(0..source.text().len())
}

impl Vm {
    /// Compiles `code`, which starts on `place`'s line. `head` goes before it on that line.
    pub(crate) fn compile(&self, head: &str, code: &str, place: &Place, globals: Table) -> CallResult<Function> {
        let path = place.source.path();
        let blank_lines = "\n".repeat(place.line() as usize - 1);
        let text = format!("{blank_lines}{head}{code}");
        let name = format!("@{path}");
        let load = |text: &str| {
            if code.len() > LONG_CODE {
                return self.prelude().compile_in_pieces.call((text, name.as_str(), &globals));
            }
            let chunk = self.lua.load(text).set_mode(ChunkMode::Text).set_name(&name);
            chunk.set_environment(globals.clone()).into_function()
        };
        let compiled = match self.pace.needs_guards().then(|| guard_loops(&text)).flatten() {
            Some(guarded) if guarded.len() == text.len() => load(&text),
            Some(guarded) if let Ok(function) = load(&guarded) => Ok(function),
            // Guards can take valid code past Lua's limits on locals and nesting.
            _ => load(&text).inspect(|_| self.pace.count_instructions()),
        };
        match compiled {
            Ok(function) => {
                self.sources.0.borrow_mut().insert(path.into(), place.source.clone());
                Ok(function)
            }
            Err(_) if self.budget.is_spent() => Err(self.overrun().into()),
            Err(error) => Err(self.check(head, code, place).err().map_or(CallError::Lua(error), CallError::from)),
        }
    }

    /// Checks the syntax of `code`. The time taken doesn't depend on how far into its file the code is.
    pub(crate) fn check(&self, head: &str, code: &str, place: &Place) -> Result<(), Diagnostic> {
        match self.lua.load(format!("{head}{code}")).set_mode(ChunkMode::Text).set_name("=").into_function() {
            Ok(_) => Ok(()),
            Err(mlua::Error::SyntaxError { message, .. }) => Err(syntax_error(&message, place)),
            Err(error) => {
                let error = self.explain(error.into());
                let message = error.diagnostics().iter().next().map(Diagnostic::message).unwrap_or_default();
                Err(Diagnostic::error(message).at(line_place(&place.source, place.line())))
            }
        }
    }
}

/// Lua's message is `:LINE: TEXT near 'TOKEN'`, with lines counted from the code's start.
fn syntax_error(message: &str, code: &Place) -> Diagnostic {
    let in_file = |line: &str| line.parse::<u32>().ok().map(|line| line.saturating_add(code.line()) - 1);
    let numbered = message.strip_prefix(':').and_then(|rest| rest.split_once(": "));
    let (line, text) = numbered.and_then(|(line, text)| Some((in_file(line)?, text))).unwrap_or((code.line(), message));
    let (complaint, token) =
        text.split_once(" near ").map_or((text, None), |(complaint, token)| (complaint, Some(token)));

    let mut words: Vec<String> = complaint.split(' ').map(str::to_owned).collect();
    for at in 1..words.len() {
        let digits = words[at].trim_end_matches(')');
        if let Some(line) = in_file(digits).filter(|_| words[at - 1] == "line") {
            words[at] = format!("{line}{}", &words[at][digits.len()..]);
        }
    }
    words.extend(token.map(|token| format!("near {}", token.chars().take(60).collect::<String>())));

    let place = token_place(code, line, token.unwrap_or_default());
    let help = match token {
        Some("'!'") => Some("Lua writes `~=` and `not`"),
        Some("'&'" | "'|'") => Some("Lua writes `and` and `or`"),
        Some(token) if token.starts_with("'<\\") => {
            Some("outside strings and comments, Lua takes only ASCII: look for full-width punctuation")
        }
        _ => None,
    };
    Diagnostic::error(words.join(" ")).at(place).maybe_help(help.map(str::to_owned))
}

/// The place of `token` if it occurs once on the line. Otherwise the part of the line that is in `code`.
fn token_place(code: &Place, line: u32, token: &str) -> Place {
    let whole_line = line_place(&code.source, line);
    let span = Span::new(whole_line.span.start.max(code.span.start), whole_line.span.end.min(code.span.end));
    if span.start >= span.end {
        return whole_line;
    }
    let text = code.source.slice(span);
    let start = span.start as usize;
    let token = token.strip_prefix('\'').and_then(|token| token.strip_suffix('\'')).unwrap_or_default();
    match text.find(token) {
        Some(at) if text.rfind(token) == Some(at) => code.source.place(start + at..start + at + token.len()),
        _ => code.source.place(span),
    }
}
