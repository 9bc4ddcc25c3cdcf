//! Whether the user trusts a project's scripts. That is kept in their own settings, where no project can put it.

use maodian::Value;

use super::{Scripts, reload};
use crate::context::Context;
use crate::model::fault::Result;

const SETTING: &str = "trusted";

/// The project's folder, in one line. The setting holds it, since its key is only a checksum that others could share.
pub(super) fn identity(context: &Context) -> String {
    format!("{:?}", context.workspace().root())
}

pub(super) fn is_trusted(context: &Context) -> bool {
    context.project.is_open() && context.settings.get(&context.project.key(SETTING)) == Some(identity(context))
}

fn set(context: &mut Context, value: &str) -> Result {
    context.settings.set(&context.project.key(SETTING), value);
    context.settings.store();
    reload(context)
}

pub(super) fn ask(context: &mut Context) -> Result {
    let project = identity(context);
    let text = context.text_with("scripts-question", Value::map([("name", context.project.name())]));
    context.ask(text, &["answer-trust", "answer-cancel"], move |context, answer| {
        if answer == "answer-trust" && identity(context) == project { set(context, &project) } else { Ok(()) }
    })
}

pub(super) fn withdraw(context: &mut Context) -> Result {
    context.state::<Scripts>().announced = identity(context);
    context.tell("scripts-distrusted", "");
    set(context, "")
}
