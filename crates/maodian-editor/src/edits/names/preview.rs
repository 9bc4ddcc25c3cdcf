//! The dialog that shows, as a new name is typed, what it would change.

use maodian::Value;
use maodian::markup::Place;
use maodian_index::{Change, Symbol};

use crate::context::Context;
use crate::context::dialogs::{Effect, Effects};
use crate::context::renaming::touched_paths;
use crate::model::fault::{Result, one_line};
use crate::model::problem_text::translate_problem;

/// How many characters of its line an excerpt shows before a name, and at most after it.
const CONTEXT_BEFORE: usize = 28;
const CONTEXT_AFTER: usize = 120;

/// The part of a line before a place, then `text` in that place, then the rest of the line.
pub(super) fn excerpt(place: &Place, text: &str) -> [String; 3] {
    let all = place.source.text();
    let span = place.span.range();
    let before = all[..span.start].rsplit(['\r', '\n']).next().unwrap_or_default().trim_start();
    let after = all[span.end..].split(['\r', '\n']).next().unwrap_or_default();
    let start = before.char_indices().nth_back(CONTEXT_BEFORE).map_or(0, |(at, _)| at);
    let before = format!("{}{}", if start > 0 { "…" } else { "" }, &before[start..]);
    [before, text.trim_end().to_owned(), after.chars().take(CONTEXT_AFTER).collect()]
}

pub(super) fn line_of(place: &Place) -> String {
    format!("{}:{}", place.source.path(), place.line())
}

fn question(symbol: &Symbol) -> &'static str {
    match symbol {
        Symbol::File(_) => "rename-file",
        Symbol::Region { .. } => "rename-region",
        Symbol::Id { .. } => "rename-id",
        Symbol::Component { .. } => "rename-component",
        Symbol::Parameter { .. } => "rename-parameter",
        Symbol::Style(_) => "rename-style",
        Symbol::Timeline { .. } => "rename-timeline",
        Symbol::Message(_) => "rename-message",
        _ => "rename-other",
    }
}

/// While the name is still the old one, the dialog lists its uses.
fn present_uses(context: &mut Context, symbol: &Symbol) -> Effects {
    let places = context.index().uses(symbol);
    let row = |place: &Place| Effect {
        icon: "corner-down-right",
        text: excerpt(place, place.text()),
        place: line_of(place),
        is_warning: false,
    };
    let summary = context.text_with("rename-uses", Value::map([("count", places.len())]));
    Effects { rows: places.iter().map(row).collect(), summary }
}

fn effects(context: &Context, change: &Change) -> Effects {
    let warnings = change.unfollowed.iter().map(|fault| Effect {
        icon: "triangle-alert",
        text: [String::new(), String::new(), translate_problem(&context.ui, &one_line(fault))],
        place: fault.place().map(line_of).unwrap_or_default(),
        is_warning: true,
    });
    let moves = change.moves.iter().map(|moved| Effect {
        icon: "folder-input",
        text: [format!("{}  →  ", moved.from), moved.to.clone(), String::new()],
        place: String::new(),
        is_warning: false,
    });
    let edits = change.edits.iter().flat_map(|edit| {
        edit.replacements.iter().map(|replacement| {
            let place = edit.source.place(replacement.span);
            Effect {
                icon: "pencil",
                text: excerpt(&place, &replacement.text),
                place: line_of(&place),
                is_warning: false,
            }
        })
    });
    let places: usize = change.edits.iter().map(|edit| edit.replacements.len()).sum();
    let counts = Value::map([("places", places), ("files", change.edits.len())]);
    let mut sentences = vec![context.text_with("rename-summary", counts)];
    if !change.unfollowed.is_empty() {
        sentences.push(context.text_with("rename-unfollowed", Value::map([("count", change.unfollowed.len())])));
    }
    if context.is_written_at_once(change) {
        let unsaved: Vec<_> = touched_paths(context, change);
        let unsaved: Vec<_> = unsaved.into_iter().filter(|path| context.workspace().is_unsaved(path)).collect();
        let message = if unsaved.is_empty() { "rename-saves" } else { "rename-saves-edits" };
        sentences.push(context.text_with(message, Value::map([("name", unsaved.join(", "))])));
    }
    Effects { rows: warnings.chain(moves).chain(edits).collect(), summary: sentences.join(" ") }
}

impl Context {
    /// Asks for a new name, starting from `proposed` or else the present one, and renames with every use.
    pub(crate) fn ask_to_rename(&mut self, symbol: Symbol, proposed: Option<&str>) -> Result {
        let old = symbol.name().to_owned();
        let text = self.text_with(question(&symbol), Value::map([("name", &old)]));
        let subject = symbol.clone();
        let preview = move |context: &mut Self, name: &str| {
            let change = if name.is_empty() { None } else { context.plan_rename(&subject, name)? };
            Ok(match change {
                Some(change) => effects(context, &change),
                None => present_uses(context, &subject),
            })
        };
        let answer = move |context: &mut Self, name: &str| context.rename_symbol(&symbol, name);
        self.prompt_with_preview(text, proposed.unwrap_or(&old), preview, answer)
    }
}
