//! What the game prints and sends in play mode, and a line of Lua to run in it.

use maodian::Value;

use crate::{Area, Command, Editor, Fault, Result};

const MOST_LINES: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tone {
    Plain,
    Typed,
    Sent,
    Warning,
    Error,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "console", "console.xml")?;
    editor.clear_console()?;
    let field = editor.find("console_line")?;
    editor.on(field, "submit", move |editor, _| {
        let code = editor.read(field, "text");
        let result = maodian::lua::eval(editor.stage.game.as_mut().ok_or(Fault::refused("not-playing"))?, &code);
        editor.ui.set(field, "text", "")?;
        editor.log(Tone::Typed, &code)?;
        match result {
            Ok(Value::Nil) => Ok(()),
            Ok(value) => editor.log(Tone::Plain, &describe(&value)),
            Err(error) => {
                let why = Fault::from(error).explain(editor);
                editor.log(Tone::Error, &why)
            }
        }
    })?;
    editor.add_commands("", [Command::new("clear-console", Editor::clear_console)])
}

/// A value as Lua would spell it.
pub(crate) fn describe(value: &Value) -> String {
    let table = |items: Vec<String>| format!("{{ {} }}", items.join(", "));
    match value {
        Value::Text(text) => format!("{text:?}"),
        Value::List(items) => table(items.iter().map(describe).collect()),
        Value::Map(_) | Value::Table(_) => {
            table(value.entries().map(|(key, entry)| format!("{key} = {}", describe(entry))).collect())
        }
        other => other.to_string(),
    }
}

impl Editor {
    pub(crate) fn clear_console(&mut self) -> Result {
        *self.state::<Count>() = Count(0);
        self.show("console", Vec::<Value>::new())
    }

    pub(crate) fn log(&mut self, tone: Tone, text: &str) -> Result {
        for line in text.lines() {
            if self.state::<Count>().0 == MOST_LINES {
                self.ui.remove_data("console", 0)?;
                self.state::<Count>().0 -= 1;
            }
            let (row, tone) = (self.state::<Count>().0, format!("{tone:?}").to_lowercase());
            self.ui.insert_data("console", row, Value::map([("text", line.replace('\t', "    ")), ("tone", tone)]))?;
            self.state::<Count>().0 += 1;
        }
        let last = self.state::<Count>().0.saturating_sub(1);
        self.scroll_to_row("console", last)
    }
}

/// How many lines there are.
#[derive(Default)]
struct Count(usize);
