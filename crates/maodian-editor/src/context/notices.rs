//! The line of text that appears over the canvas for a few seconds.

use maodian::Value;

use super::handles::{Handles, handles};
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};

const NOTICE_SECONDS: f64 = 5.0;

/// When the notice goes away.
#[derive(Default)]
struct Notice(Option<f64>);

/// The first error message that no play script has read yet.
#[derive(Default)]
pub(crate) struct UnreadError(pub(crate) Option<String>);

handles! {
    struct Widgets {
        notice,
    }
}

pub(crate) fn install_notices(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.watch(Changes::FRAME, |context, _| {
        let now = context.ui.time();
        let is_over = context.state::<Notice>().0.take_if(|until| *until <= now).is_some();
        if is_over { context.put(Widgets::of(context).notice, "visible", false) } else { Ok(()) }
    });
    Ok(())
}

pub(crate) fn show_error(context: &mut Context, fault: &Fault) {
    let text = fault.explain(&context.ui);
    context.announce(&text, true);
    context.state::<UnreadError>().0.get_or_insert(text);
}

impl Context {
    /// Shows a line of text over the canvas for a few seconds.
    pub fn announce(&mut self, text: &str, is_error: bool) {
        let notice = Widgets::of(self).notice;
        self.ui.put(notice, "text", text);
        self.ui.put(notice, "visible", true);
        _ = self.ui.set_state(notice, "error", is_error);
        self.state::<Notice>().0 = Some(self.ui.time() + NOTICE_SECONDS);
    }

    /// [Announces](Self::announce) a message whose `$name` is `name`.
    pub fn tell(&mut self, message: &str, name: &str) {
        let text = self.text_with(message, Value::map([("name", name)]));
        self.announce(&text, false);
    }
}
