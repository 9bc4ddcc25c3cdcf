//! Lays a diagnostic out as text.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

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
    let quote = diagnostic.place().map(Quote::new);
    let notes: Vec<_> = diagnostic.notes().map(|(place, text)| (Quote::new(place), text)).collect();

    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let main = Group::with_title(level.secondary_title(printable(diagnostic.message())))
        .elements(quote.iter().map(Quote::snippet))
        .elements(diagnostic.helps().map(|help| Level::HELP.message(printable(help))));
    let mut groups = vec![main];
    for (quote, text) in &notes {
        groups.push(Level::NOTE.secondary_title(printable(text)).element(quote.snippet()));
    }
    let renderer = match look {
        Look::Plain => Renderer::plain(),
        Look::Colored => Renderer::styled(),
    };
    let text = renderer.term_width(COLUMNS).render(&groups);
    quote.iter().chain(notes.iter().map(|(quote, _)| quote)).fold(text, |text, quote| quote.mend_heading(&text))
}

/// A place's first line. It is cut here, so that the renderer's work doesn't grow with a minified file.
struct Quote {
    /// `file:line:column`.
    heading: String,
    number: usize,
    shown: String,
    marked: Range<usize>,
}

impl Quote {
    fn new(place: &Place) -> Self {
        let text = place.source.text();
        let line = place.source.fit(place.source.line_span(place.line()));
        let span = place.source.fit(place.span);
        let start = span.start.clamp(line.start, line.end);
        let end = text.floor_char_boundary(span.end.clamp(start, line.end).min(start + CONTEXT_BYTES));
        let from = text.ceil_char_boundary(start.saturating_sub(CONTEXT_BYTES).max(line.start));
        let to = text.floor_char_boundary((end + CONTEXT_BYTES).min(line.end));

        let dots = |cut: bool| if cut { "..." } else { "" };
        let before = dots(from > line.start);
        Self {
            heading: printable(&place.to_string()),
            number: place.line() as usize,
            shown: format!("{before}{}{}", &text[from..to], dots(to < line.end)),
            marked: before.len() + start - from..before.len() + end - from,
        }
    }

    fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let mark = AnnotationKind::Primary.span(self.marked.clone());
        Snippet::source(&self.shown).path(&self.heading).line_start(self.number).annotation(mark)
    }

    /// Takes out the line and column that the renderer adds, as it counts the column in the cut line.
    fn mend_heading(&self, rendered: &str) -> String {
        let column = self.shown[..self.marked.start].chars().count() + 1;
        rendered.replacen(&format!("{}:{}:{column}", self.heading, self.number), &self.heading, 1)
    }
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
