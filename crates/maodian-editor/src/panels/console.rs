//! What the game prints and sends in play mode, and a line of Lua to run in it.

use maodian::Value;

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::display::describe;
use crate::model::fault::{Fault, Result};
use crate::model::request::LogKind;

const MOST_LINES: usize = 1000;

handles! {
    struct Widgets {
        console,
        console_line,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Bottom, "console", "console.xml")?;
    Widgets::install(context)?;
    clear_console(context)?;
    let field = Widgets::of(context).console_line;
    context.on(field, "submit", move |context, _| {
        let code = context.read(field, "text");
        let result = maodian::lua::eval(context.stage.game.as_mut().ok_or(Fault::refused("not-playing"))?, &code);
        context.ui.set(field, "text", "")?;
        log(context, LogKind::Typed, &code)?;
        match result {
            Ok(Value::Nil) => Ok(()),
            Ok(value) => log(context, LogKind::Plain, &describe(&value)),
            Err(error) => {
                let why = Fault::from(error).explain(&context.ui);
                log(context, LogKind::Error, &why)
            }
        }
    })?;
    context.add_commands("", [Command::new("clear-console", clear_console)])
}

pub(crate) fn clear_console(context: &mut Context) -> Result {
    *context.state::<Count>() = Count(0);
    context.show("console", Vec::<Value>::new())
}

pub(crate) fn log(context: &mut Context, kind: LogKind, text: &str) -> Result {
    for line in text.lines() {
        if context.state::<Count>().0 == MOST_LINES {
            context.ui.remove_data("console", 0)?;
            context.state::<Count>().0 -= 1;
        }
        let row = context.state::<Count>().0;
        let kind = format!("{kind:?}").to_lowercase();
        context.ui.insert_data("console", row, Value::map([("text", line.replace('\t', "    ")), ("tone", kind)]))?;
        context.state::<Count>().0 += 1;
    }
    let last = context.state::<Count>().0.saturating_sub(1);
    context.scroll_to_row(Widgets::of(context).console, last)
}

/// How many lines there are.
#[derive(Default)]
struct Count(usize);
