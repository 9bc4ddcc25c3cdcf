//! Follows the input method's preedit, so that one which the UI ended is not committed a second time.

use maodian_value::WidgetId;

use super::Ime;
use crate::widget::Notice;
use crate::{Input, Ui};

/// What the input method believes that it is composing.
pub(super) struct Preedit {
    field: WidgetId,
    text: String,
    /// The field has kept or dropped the text already.
    is_ended: bool,
}

impl Preedit {
    /// The part of a commit that is not this text. Some input methods add the key that ended the composition.
    fn added_by_commit<'a>(&self, committed: &'a str) -> &'a str {
        if Ime::is_finished_text(&self.text) {
            return committed.strip_prefix(&self.text).unwrap_or(committed);
        }
        // Pinyin is shown with its syllables apart, and committed as it was typed.
        let letters = |text: &str| text.replace([' ', '\''], "");
        if letters(committed) == letters(&self.text) { "" } else { committed }
    }
}

impl Ime {
    /// Whether a preedit is text that the player means to keep, such as a Korean syllable or Japanese kana, rather
    /// than the spelling of text that is still to be chosen, such as pinyin, zhuyin or a dead key's accent.
    ///
    /// ```
    /// use maodian_core::Ime;
    ///
    /// assert!(Ime::is_finished_text("사") && Ime::is_finished_text("にほん") && Ime::is_finished_text("việt"));
    /// assert!(!Ime::is_finished_text("ni hao") && !Ime::is_finished_text("你hao") && !Ime::is_finished_text("´"));
    /// ```
    pub fn is_finished_text(preedit: &str) -> bool {
        let is_hangul = |c| matches!(c, '\u{1100}'..='\u{11FF}' | '\u{3131}'..='\u{318E}' | '\u{AC00}'..='\u{D7FF}');
        let is_kana = |c| matches!(c, '\u{3041}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}');
        let is_vietnamese = |c| matches!(c, 'À'..='ư' | 'Ạ'..='ỹ') && c != 'ü';
        let is_spelling = |c| matches!(c, 'a'..='z' | 'A'..='Z' | 'ü' | '\u{2B0}'..='\u{2FF}' | 'ㄅ'..='ㄯ');
        preedit.contains(|c| is_hangul(c) || is_kana(c) || is_vietnamese(c))
            || preedit.contains(char::is_alphabetic) && !preedit.contains(is_spelling)
    }
}

impl Ui {
    /// For a text field: says that it no longer shows a preedit. If it ended that by itself, as on a click, and the
    /// input method then commits the same text, the commit is ignored.
    pub fn preedit_ended(&mut self, field: WidgetId) {
        if let Some(preedit) = self.input.preedit.as_mut().filter(|preedit| preedit.field == field) {
            let was_ended = std::mem::replace(&mut preedit.is_ended, true);
            if let Some(candidates) = self.input.candidates.as_mut().filter(|_| !was_ended) {
                candidates.is_ended = true;
            }
        }
    }

    /// Notes what the input method did, and returns the event to pass to the focused widget, if any.
    pub(super) fn follow_preedit(&mut self, ime: Ime) -> Option<Ime> {
        match &ime {
            // An input method clears its preedit just before it commits, so an ended one is remembered through that.
            Ime::Preedit(text, _) if text.is_empty() => _ = self.input.preedit.take_if(|preedit| !preedit.is_ended),
            Ime::Preedit(text, _) => {
                self.input.preedit =
                    self.input.focus.map(|field| Preedit { field, text: text.clone(), is_ended: false });
            }
            Ime::Commit(text) if !text.is_empty() => {
                if let Some(ended) = self.input.preedit.take().filter(|preedit| preedit.is_ended) {
                    let news = ended.added_by_commit(text);
                    return (!news.is_empty()).then(|| Ime::Commit(news.to_owned()));
                }
            }
            _ => {}
        }
        Some(ime)
    }

    /// Has a field that loses the focus finish its preedit before any handler can read its text.
    pub(super) fn finish_preedit_soon(&mut self, field: WidgetId) {
        self.preedit_ended(field);
        if let Some(ix) = self.tree.index(field).filter(|ix| self.types[self.tree[*ix].ty].edits_text) {
            self.notify(ix, Notice::FinishPreedit);
        }
    }

    /// Has the focused field finish its preedit now if it is inside `root`, which is about to be removed.
    pub(crate) fn finish_preedit_within(&mut self, root: WidgetId) {
        let Some(field) = self.input.focus.filter(|_| self.input.preedit.is_some()) else { return };
        if self.is_within(field, root) {
            self.offer_to(field, &Input::Ime(Ime::Finish));
        }
    }
}
