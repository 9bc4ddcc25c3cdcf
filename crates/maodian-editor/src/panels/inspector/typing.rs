//! What is selected in a text field, so that typing replaces a value instead of adding to it.

use maodian::WidgetId;

use crate::context::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

#[derive(Default)]
struct Focus {
    /// What had the focus in the last frame.
    last: Option<WidgetId>,
    /// What the press in progress gave the focus to.
    pressed: Option<WidgetId>,
}

/// Whether a field holds a number, a length or a colour's code, which is mostly replaced whole.
fn is_value(text: &str) -> bool {
    let is_word = ["auto", "fit", "none"].contains(&text);
    let is_anchor = !text.contains([' ', '{']) && text.contains(['+', '*', '%']);
    is_word || is_anchor || text.starts_with(|first: char| first.is_ascii_digit() || "-.#".contains(first))
}

/// Has the click that enters a number field, in any panel, select the number. A second click places the caret.
pub(super) fn install(context: &mut Context) -> Result {
    context.watch(Changes::FRAME, |context, _| {
        context.state::<Focus>().last = context.ui.focused();
        Ok(())
    });
    context.on(context.ui.root(), "press", |context, _| {
        let focused = context.ui.focused();
        let focus = context.state::<Focus>();
        focus.pressed = focused.filter(|_| focused != focus.last);
        Ok(())
    })?;
    context.on(context.ui.root(), "release", |context, _| {
        let pressed = context.state::<Focus>().pressed.take();
        let Some(field) = pressed.filter(|field| context.ui.type_name(*field) == Some("Edit")) else { return Ok(()) };
        let is_plain_click = context.read(field, "selected-text").is_empty();
        if is_plain_click && context.read(field, "multiline") != "true" && is_value(&context.read(field, "text")) {
            context.ui.call(field, "select_all", &[])?;
        }
        Ok(())
    })
}

/// Gives a field its value. `shown` is what it was given last. A field with the focus keeps what is being typed while
/// its value stays the same, and has a new value selected, as it was when the field was entered.
pub(super) fn show(context: &mut Context, field: WidgetId, shown: &mut String, text: String) -> Result {
    let is_new = *shown != text;
    *shown = text;
    if context.ui.focused() != Some(field) {
        context.put(field, "text", shown.as_str())
    } else if is_new {
        context.start_typing(field, shown)
    } else {
        Ok(())
    }
}
