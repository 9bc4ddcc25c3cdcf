//! The Lua console's input line, and its history.

use maodian_core::{Key, Result, Ui, escape_markup_lines};

use super::panel::Panel;

#[derive(Default)]
pub(super) struct Console {
    history: Vec<String>,
    /// How far back in the history the field's text is. 0 is a new line.
    back: usize,
}

impl Panel {
    pub(super) fn run_console(&mut self, game: &mut Ui) -> Result {
        let field = self.find("console")?;
        let code = self.ui.value(field, "text")?.to_string();
        if code.trim().is_empty() {
            return Ok(());
        }
        self.ui.set(field, "text", "")?;
        self.log("text_muted", &format!("> {code}"))?;
        let (printed, result) = maodian_lua::debug::console(game, &code, self.chosen);
        for line in &printed {
            self.log("text", line)?;
        }
        self.console.history.push(code);
        // What the code has changed shows in the game's next frame.
        self.console.back = 0;
        self.until_refresh = 0.0;
        match result {
            Ok(text) if text.is_empty() => Ok(()),
            Ok(text) => self.log("link", &text),
            Err(error) => self.log("danger", &crate::brief(&error)),
        }
    }

    fn log(&mut self, color: &str, text: &str) -> Result {
        let markup = format!("[color={}]{}[/color]", self.ui.palette_color(color), escape_markup_lines(text));
        self.ui.call(self.find("log")?, "append", &[markup.into()]).map(drop)
    }

    /// Up and down go through the earlier lines. Returns whether the key did so.
    pub(super) fn recall(&mut self, key: Key) -> bool {
        let field = self.find("console").ok().filter(|field| self.ui.focused() == Some(*field));
        let is_composing = self.ui.text_request().is_some_and(|request| request.state.composing.is_some());
        let (Some(field), Key::Up | Key::Down, false) = (field, key, is_composing) else { return false };
        let Console { history, back } = &mut self.console;
        *back = if key == Key::Up { history.len().min(*back + 1) } else { back.saturating_sub(1) };
        let line = history.get(history.len() - *back).map_or("", String::as_str);
        self.ui.put(field, "text", line);
        self.ui.put(field, "caret", line.chars().count());
        true
    }
}
