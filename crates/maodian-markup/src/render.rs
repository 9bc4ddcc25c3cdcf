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
pub(crate) enum Coloring {
    Plain,
    Colored,
}

pub(crate) fn render(diagnostic: &Diagnostic, coloring: Coloring) -> String {
    let excerpt = diagnostic.place().map(Excerpt::new);
    let notes: Vec<_> = diagnostic.notes().map(|(place, text)| (Excerpt::new(place), text)).collect();

    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let main = Group::with_title(level.secondary_title(printable(diagnostic.message())))
        .elements(excerpt.iter().map(Excerpt::snippet))
        .elements(diagnostic.helps().map(|help| Level::HELP.message(printable(help))));
    let mut groups = vec![main];
    for (excerpt, text) in &notes {
        groups.push(Level::NOTE.secondary_title(printable(text)).element(excerpt.snippet()));
    }
    let renderer = match coloring {
        Coloring::Plain => Renderer::plain(),
        Coloring::Colored => Renderer::styled(),
    };
    let text = renderer.term_width(COLUMNS).render(&groups);
    excerpt
        .iter()
        .chain(notes.iter().map(|(excerpt, _)| excerpt))
        .fold(text, |text, excerpt| excerpt.fix_heading(&text))
}

/// A place's first line. It is cut here, so that the renderer's work doesn't grow with a minified file.
struct Excerpt {
    /// `file:line:column`.
    heading: String,
    number: usize,
    shown: String,
    marked: Range<usize>,
}

impl Excerpt {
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

    /// Removes the line and column that the renderer appends, because it counts the column in the shortened line.
    fn fix_heading(&self, rendered: &str) -> String {
        let column = self.shown[..self.marked.start].chars().count() + 1;
        rendered.replacen(&format!("{}:{}:{column}", self.heading, self.number), &self.heading, 1)
    }
}

/// Shortens `text` and replaces its control characters, so that they never reach the terminal.
fn printable(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MESSAGE_BYTES)];
    let mut safe = kept.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}");
    if kept.len() < text.len() {
        safe.push_str("...");
    }
    safe
}
