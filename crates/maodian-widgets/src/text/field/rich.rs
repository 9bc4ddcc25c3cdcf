//! What only `RichEdit` does.

use maodian_core::{Error, ErrorKind, Result, Ui, WidgetId};

use super::{Cause, Field};
use crate::text::limit;
use crate::text::markup::{self, Tag};
use crate::text::model::Kind;
use crate::text::properties::MAX_PARAGRAPHS;
use crate::text::styled::Styled;

impl Field {
    /// Removes bidi isolation marks from editable text. They would be invisible stops for the caret, and count towards
    /// `max-length`.
    pub(super) fn editable(&self, text: Styled) -> Styled {
        if self.model.rules.read_only { text } else { text.without_isolation() }
    }

    pub(super) fn insert_markup(&mut self, ui: &mut Ui, me: WidgetId, markup: &str) {
        let text = self.editable(markup::parse(ui, me, markup, ""));
        self.edit(ui, me, |model| {
            model.end_composition();
            model.insert(model.selection().range(), &text, Kind::Other);
        });
    }

    pub(super) fn append(&mut self, ui: &mut Ui, me: WidgetId, markup: &str) {
        let mut text = Styled::plain(if self.model.content().is_empty() { "" } else { "\n" });
        text.push_all(&markup::parse(ui, me, markup, ""));
        self.model.append(&text);
        self.trim(ui, me);
        self.sync(ui, me, Cause::Game);
        self.surface.keep_at_end(ui, me);
    }

    /// Drops the paragraphs that `max-paragraphs` has no room for.
    pub(super) fn trim(&mut self, ui: &Ui, me: WidgetId) {
        let most = limit(ui.get(me, MAX_PARAGRAPHS));
        if let Some((end, _)) = most.and_then(|most| self.model.content().text().rmatch_indices('\n').nth(most - 1)) {
            self.model.drop_start(end + 1);
        }
    }

    pub(super) fn toggle(&mut self, ui: &mut Ui, me: WidgetId, source: &str) -> Result {
        let help = "write it without brackets, such as `b` or `color=red`";
        let unknown = || Error::of(ErrorKind::Value, format!("`{source}` is no tag"), Some(help.into()));
        let tag = markup::parse_tag(source).ok_or_else(unknown)?;
        self.edit(ui, me, |model| {
            model.end_composition();
            let old = model.content().slice(model.selection().range());
            let is_missing = old.runs().any(|(_, format)| Tag::all_of(format).all(|other| other != tag));
            let mut new = Styled::default();
            for (range, format) in old.runs() {
                let mut format = format.clone();
                tag.set(&mut format, is_missing);
                new.push(&old.text()[range], &format);
            }
            model.reformat(new);
        });
        Ok(())
    }
}
