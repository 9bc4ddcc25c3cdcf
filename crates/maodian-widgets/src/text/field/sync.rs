//! Passes the model's changes on: to the surface, the properties, handlers and the input method.

use maodian_core::{Event, Text, TextPurpose, TextRequest, TextState, Ui, WidgetId};
use unicode_segmentation::UnicodeSegmentation;

use super::Field;
use crate::text::markup;
use crate::text::model::Model;
use crate::text::properties::{MARKUP, TEXT};
use crate::text::styled::Styled;
use crate::text::surface::Surface;

const DOT: &str = "•";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Player,
    Game,
}

impl Field {
    /// Changes the model for the player.
    pub(super) fn edit(&mut self, ui: &mut Ui, me: WidgetId, change: impl FnOnce(&mut Model)) {
        let before =
            (self.model.revision(), self.model.selection(), self.model.composing(), self.model.composed_selection());
        change(&mut self.model);
        self.trim(ui, me);
        self.sync(ui, me, Cause::Player);
        let after =
            (self.model.revision(), self.model.selection(), self.model.composing(), self.model.composed_selection());
        if after != before {
            self.surface.forget_gestures(ui, me);
            self.surface.show_caret(ui, me);
        }
        self.announce_selection(ui, me, before.1.range());
    }

    /// Runs `change`, which may move the surface's selection, and copies the new selection to the model.
    pub(super) fn change_selection<R>(
        &mut self,
        ui: &mut Ui,
        me: WidgetId,
        change: impl FnOnce(&mut Surface, &mut Ui) -> R,
    ) -> R {
        let shown = self.surface.selection;
        let before = self.model.selection();
        let result = change(&mut self.surface, ui);
        if self.surface.selection != shown {
            self.model.select(self.surface.selection.map(|offset| self.to_content(offset)));
            self.sync_selection(ui, me);
            self.announce_selection(ui, me, before.range());
        }
        result
    }

    fn announce_selection(&self, ui: &mut Ui, me: WidgetId, before: std::ops::Range<usize>) {
        if self.model.selection().range() != before {
            ui.emit(Event::new("select", me).without_bubbling());
        }
    }

    /// Converts an offset in the shown text to one in the content. Valid only while nothing is being composed.
    pub(super) fn to_content(&self, offset: usize) -> usize {
        if !self.surface.mode.is_secret {
            return offset;
        }
        let text = self.model.content().text();
        text.grapheme_indices(true).nth(offset / DOT.len()).map_or(text.len(), |(start, _)| start)
    }

    pub(super) fn sync(&mut self, ui: &mut Ui, me: WidgetId, cause: Cause) {
        let composed = self.model.composed();
        let mode = self.surface.mode;
        if mode.is_secret {
            self.surface.assign(ui, me, &Styled::plain(&DOT.repeat(composed.text().graphemes(true).count())));
        } else if mode.is_one_line && !mode.is_rich && has_line_break(composed.text()) {
            self.surface.assign(ui, me, &Styled::plain(&composed.text().replace(['\n', '\r'], " ")));
        } else {
            self.surface.assign(ui, me, &composed);
        }
        self.sync_selection(ui, me);
        if !self.model.has_preedit() {
            ui.preedit_ended(me);
        }
        if self.published.1 != self.model.revision() {
            self.publish(ui, me, cause);
        }
    }

    fn sync_selection(&mut self, ui: &mut Ui, me: WidgetId) {
        let secret = self.surface.mode.is_secret.then(|| self.model.composed());
        let to_shown = |offset: usize| {
            let dots = |text: &str| text.grapheme_indices(true).take_while(|(start, _)| *start < offset).count();
            secret.as_ref().map_or(offset, |secret| dots(secret.text()) * DOT.len())
        };
        self.surface.selection = self.model.composed_selection().map(to_shown);
        self.surface.composing = self.model.composing().map(|range| to_shown(range.start)..to_shown(range.end));
        self.is_request_stale = true;
        ui.request_laid_out(me);
    }

    fn publish(&mut self, ui: &mut Ui, me: WidgetId, cause: Cause) {
        let content = self.model.content();
        let written: Text = if self.is_rich { markup::write(content).into() } else { content.text().into() };
        let before = std::mem::replace(&mut self.published, (written.clone(), self.model.revision()));
        if before.0 != written {
            ui.edit(me, if self.is_rich { MARKUP } else { TEXT }, written);
            if cause != Cause::Game {
                ui.emit(self.described(Event::new("change", me)));
            }
        }
    }

    /// Adds the field's text, and a rich field's markup, to an event.
    pub(super) fn described(&self, event: Event) -> Event {
        let written = self.published.0.clone();
        let content = self.model.content();
        let event = event.with("value", written.clone());
        if self.is_rich {
            event.with("markup", written).with("text", &*content.readable(0..content.len()))
        } else {
            event.with("text", written)
        }
    }

    pub(super) fn request_text(&self, ui: &mut Ui, me: WidgetId) {
        let mode = self.surface.mode;
        let rules = &self.model.rules;
        let request = (mode.is_editable && ui.has_state(me, "focused")).then(|| {
            let mut request = TextRequest::default();
            request.caret = self.surface.caret_rect;
            request.purpose = if mode.is_secret {
                TextPurpose::Password
            } else if rules.accept.is_numeric() {
                TextPurpose::Number
            } else if rules.multiline {
                TextPurpose::Multiline
            } else {
                TextPurpose::Line
            };
            let text = self.model.composed().text().to_owned();
            let selection = self.model.composed_selection().range();
            request.state = TextState::new(text, selection, self.model.composing());
            request
        });
        ui.set_text_request(me, request);
    }
}

/// Two searches for one character each are many times faster in a long text than one search for either.
fn has_line_break(text: &str) -> bool {
    text.contains('\n') || text.contains('\r')
}
