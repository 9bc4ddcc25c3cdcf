//! What Rust can do with an `Edit` beyond its properties and methods.

use std::ops::Range;

use maodian_core::{Color, Error, ErrorKind, Result, Ui, WidgetId};

use super::{Cause, Field};
use crate::text::format::Format;
use crate::text::selection::Selection;
use crate::text::styled::Styled;

/// Calls for an `Edit` that shows source code or the like. Offsets are in bytes of its `text`.
///
/// ```
/// use maodian_core::{Color, Ui};
/// use maodian_widgets::Edit;
///
/// let mut ui = Ui::new();
/// maodian_widgets::register_all(&mut ui)?;
/// let source = ui.open_text("main.xml", r#"<Layout><Edit multiline="true" text="local gold = 5"/></Layout>"#)?;
/// Edit::set_colors(&mut ui, source, [(0..5, Color::rgb(200, 120, 255))])?;
/// Edit::select(&mut ui, source, 6..10)?;
/// assert_eq!(ui.value(source, "selected-text")?, "gold".into());
/// # Ok::<(), maodian_core::Error>(())
/// ```
#[non_exhaustive]
pub struct Edit;

impl Edit {
    /// The selection, or the caret if it is empty.
    pub fn selection(ui: &mut Ui, edit: WidgetId) -> Result<Range<usize>> {
        with(ui, edit, |field, _| field.model.selection().range())
    }

    /// Selects a range, widened to whole graphemes, and scrolls to it. The caret goes to `range.end`, which may be
    /// the smaller.
    pub fn select(ui: &mut Ui, edit: WidgetId, range: Range<usize>) -> Result {
        with(ui, edit, |field, ui| {
            let length = field.model.content().len();
            field.select(ui, edit, Selection::of(range.start.min(length)..range.end.min(length)));
        })
    }

    /// Colours ranges of the text, given from first to last, and gives the rest its own colour back. The colours move
    /// with the player's edits, and end when `text` is written. Only paragraphs that change are painted again.
    pub fn set_colors(ui: &mut Ui, edit: WidgetId, spans: impl IntoIterator<Item = (Range<usize>, Color)>) -> Result {
        with(ui, edit, |field, ui| {
            let text = field.model.content().text();
            let mut colored = Styled::default();
            for (range, color) in spans {
                let [start, end] =
                    [range.start, range.end].map(|offset| text.floor_char_boundary(offset).max(colored.len()));
                colored.push(&text[colored.len()..start], &Format::default());
                colored.push(&text[start..end.max(start)], &Format::colored(color));
            }
            colored.push(&text[colored.len()..], &Format::default());
            field.model.recolor(colored);
            field.sync(ui, edit, Cause::Game);
        })
    }
}

fn with<R>(ui: &mut Ui, edit: WidgetId, call: impl FnOnce(&mut Field, &mut Ui) -> R) -> Result<R> {
    let result = ui.with(edit, |field: &mut Field, ui| (!field.is_rich).then(|| call(field, ui)));
    result.flatten().ok_or_else(|| Error::of(ErrorKind::Value, "the widget is not a live `Edit`", None))
}
