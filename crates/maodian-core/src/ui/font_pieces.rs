//! A font that the host loads in pieces, as text comes to need them.

use maodian_text::FontData;
use maodian_value::WidgetId;

use crate::{Result, Ui};

impl Ui {
    /// Says that the host will look for the characters that no font has. It learns of them from
    /// [`take_wanted_characters`](Self::take_wanted_characters), and answers with [`add_font_piece`](Self::add_font_piece)
    /// or [`give_up_on_characters`](Self::give_up_on_characters). Until then each is a blank, and gives no warning.
    pub fn await_font_pieces(&mut self) {
        if self.assets.lacking.is_none() {
            self.assets.lacking = Some(Default::default());
            self.assets.text.await_font_pieces();
            self.invalidate_all();
        }
    }

    /// The characters that text has needed and no font has. Each is given once.
    pub fn take_wanted_characters(&mut self) -> Vec<char> {
        self.assets.lacking.as_mut().map(|lacking| std::mem::take(&mut lacking.wanted)).unwrap_or_default()
    }

    /// Adds a font for the characters that all others lack. Only the widgets that lacked one of its characters are
    /// laid out again.
    pub fn add_font_piece(&mut self, data: impl Into<FontData>) -> Result {
        self.await_font_pieces();
        self.assets_ctx().add_font_piece(data.into())?;
        let text = &mut self.assets.text;
        let served = self.assets.lacking.as_mut().map(|lacking| lacking.take_widgets(|it| text.has_character(it)));
        self.shape_again(served.unwrap_or_default());
        Ok(())
    }

    /// Has these characters drawn as boxes, with a warning, unless a piece brings them after all.
    pub fn give_up_on_characters(&mut self, characters: &[char]) {
        self.assets.text.give_up_on(characters);
        let mut lost = characters.to_vec();
        lost.sort_unstable();
        let is_lost = |character| lost.binary_search(&character).is_ok();
        let waiting = self.assets.lacking.as_mut().map(|lacking| lacking.take_widgets(is_lost));
        self.shape_again(waiting.unwrap_or_default());
    }

    fn shape_again(&mut self, widgets: Vec<WidgetId>) {
        for widget in widgets {
            if let Some(ix) = self.tree.index(widget) {
                self.text_changed(ix);
            }
        }
    }
}
