//! Lays a diagnostic out as text.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Place};

/// How many bytes of a long line are shown before the fault, of the fault, and after it.
const CONTEXT_BYTES: usize = 100;
/// A message may quote the input, which may be megabytes long.
const MESSAGE_BYTES: usize = 4000;
/// Wide enough that the renderer never trims a line again.
const COLUMNS: usize = 16 * CONTEXT_BYTES;

#[derive(Clone, Copy)]
pub(crate) enum Look {
    Plain,
    Colored,
}

pub(crate) fn render(diagnostic: &Diagnostic, look: Look) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut main = Group::with_title(level.secondary_title(printable(diagnostic.message())));
    if let Some(place) = diagnostic.place() {
        main = quote(main, place);
    }
    let mut groups = vec![main.elements(diagnostic.helps().map(|help| Level::HELP.message(printable(help))))];
    for (place, text) in diagnostic.notes() {
        groups.push(quote(Group::with_title(Level::NOTE.secondary_title(printable(text))), place));
    }
    let renderer = match look {
        Look::Plain => Renderer::plain(),
        Look::Colored => Renderer::styled(),
    };
    renderer.term_width(COLUMNS).render(&groups)
}

/// Adds the place and its first line. The line is cut here, so the cost doesn't grow with a minified file.
fn quote<'a>(group: Group<'a>, place: &'a Place) -> Group<'a> {
    let (text, number) = (place.source.text(), place.line());
    let line = place.source.fit(place.source.line_span(number));
    let span = place.source.fit(place.span);
    let start = span.start.clamp(line.start, line.end);
    let end = text.floor_char_boundary(span.end.clamp(start, line.end).min(start + CONTEXT_BYTES));
    let from = text.ceil_char_boundary(start.saturating_sub(CONTEXT_BYTES).max(line.start));
    let to = text.floor_char_boundary((end + CONTEXT_BYTES).min(line.end));

    let dots = |cut: bool| if cut { "..." } else { "" };
    let before = dots(from > line.start);
    let shown = format!("{before}{}{}", &text[from..to], dots(to < line.end));
    let marked = before.len() + start - from..before.len() + end - from;
    let snippet = Snippet::source(shown).line_start(number as usize).annotation(AnnotationKind::Primary.span(marked));
    let origin = Origin::path(printable(place.source.path())).line(number as usize);
    group.element(origin.char_column(place.column() as usize)).element(snippet)
}

/// Keeps a file's control characters away from the terminal.
fn printable(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MESSAGE_BYTES)];
    let mut safe = kept.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}");
    if kept.len() < text.len() {
        safe.push_str("...");
    }
    safe
}
