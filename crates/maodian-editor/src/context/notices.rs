//! The line of text that appears over the canvas for a few seconds, and its button that applies a fix.

use std::rc::Rc;

use maodian::Value;

use super::command::Command;
use super::handles::{Handles, handles};
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};

const NOTICE_SECONDS: f64 = 5.0;
/// A notice with a button stays long enough to be read and reached.
const FIX_SECONDS: f64 = 12.0;

/// The name of a button's message, and what the button does.
#[derive(Clone)]
struct Fix {
    label: &'static str,
    apply: Rc<dyn Fn(&mut Context) -> Result>,
}

#[derive(Default)]
struct Notice {
    /// When it goes away.
    until: Option<f64>,
    fix: Option<Fix>,
    /// The path and revision of the document that the fix is for. A later edit withdraws the fix.
    fixes: Option<(String, u64)>,
}

/// Is given the refusal's `$name`.
type StandardFix = fn(&mut Context, &str) -> Result;

/// The fixes that go with a refusal wherever it comes from: its message, the button's message and the action.
#[derive(Default)]
struct StandardFixes(Vec<(&'static str, &'static str, StandardFix)>);

/// The first error message that no play script has read yet.
#[derive(Default)]
pub(crate) struct UnreadError(pub(crate) Option<String>);

handles! {
    struct Widgets {
        notice,
        notice_box,
        notice_fix,
    }
}

pub(crate) fn install_notices(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.watch(Changes::FRAME, |context, _| expire(context));
    context.on(Widgets::of(context).notice_fix, "click", |context, _| apply_fix(context))?;
    let has_fix = |context: &Context| context.peek::<Notice>().is_some_and(|notice| notice.fix.is_some());
    context.add_commands("", [Command::new("apply-fix", apply_fix).keys(&["alt+enter"]).when(has_fix)])
}

fn expire(context: &mut Context) -> Result {
    let Some(until) = context.state::<Notice>().until else { return Ok(()) };
    let is_pointed_at = context.ui.has_state(Widgets::of(context).notice_fix, "hover");
    let is_over = until <= context.ui.time() && !is_pointed_at;
    let document = (context.tab.path.clone(), context.document().revision());
    let notice = context.state::<Notice>();
    let is_outdated = notice.fix.is_some() && *notice.fixes.get_or_insert_with(|| document.clone()) != document;
    if is_over || is_outdated { dismiss(context) } else { Ok(()) }
}

fn dismiss(context: &mut Context) -> Result {
    *context.state() = Notice::default();
    context.put(Widgets::of(context).notice_box, "visible", false)
}

fn apply_fix(context: &mut Context) -> Result {
    let Some(fix) = context.state::<Notice>().fix.take() else { return Ok(()) };
    dismiss(context)?;
    (fix.apply)(context)
}

fn show(context: &mut Context, text: &str, is_error: bool, fix: Option<Fix>) {
    let Widgets { notice, notice_box, notice_fix } = Widgets::of(context);
    let label = fix.as_ref().map(|fix| context.text(fix.label));
    context.ui.put(notice, "text", text);
    context.ui.put(notice_fix, "visible", label.is_some());
    context.ui.put(notice_fix, "text", label.unwrap_or_default());
    context.ui.put(notice_box, "visible", true);
    _ = context.ui.set_state(notice_box, "error", is_error);
    let until = context.ui.time() + if fix.is_some() { FIX_SECONDS } else { NOTICE_SECONDS };
    *context.state() = Notice { until: Some(until), fix, fixes: None };
}

fn fix_for(context: &Context, fault: &Fault) -> Option<Fix> {
    match fault {
        Fault::Fixable(_, fix) => fix.downcast_ref::<Fix>().cloned(),
        Fault::Refused(message, name) => {
            let standard = &context.peek::<StandardFixes>()?.0;
            let (_, label, apply) = *standard.iter().find(|(refusal, ..)| refusal == message)?;
            let name = name.clone();
            Some(Fix { label, apply: Rc::new(move |context| apply(context, &name)) })
        }
        Fault::Ui(_) => None,
    }
}

pub(crate) fn show_error(context: &mut Context, fault: &Fault) {
    let text = fault.explain(&context.ui);
    let fix = fix_for(context, fault);
    show(context, &text, true, fix);
    context.state::<UnreadError>().0.get_or_insert(text);
}

impl Fault {
    /// Gives its notice a button, whose text is the message `label`, that runs `fix`.
    #[must_use]
    pub fn with_fix(self, label: &'static str, fix: impl Fn(&mut Context) -> Result + 'static) -> Self {
        Self::Fixable(Box::new(self), Box::new(Fix { label, apply: Rc::new(fix) }))
    }
}

impl Context {
    /// Shows a line of text over the canvas for a few seconds.
    pub fn announce(&mut self, text: &str, is_error: bool) {
        show(self, text, is_error, None);
    }

    /// [Announces](Self::announce) a message whose `$name` is `name`.
    pub fn tell(&mut self, message: &str, name: &str) {
        let text = self.text_with(message, Value::map([("name", name)]));
        self.announce(&text, false);
    }

    /// [Announces](Self::announce) `text` with a button, whose text is the message `label`, that runs `fix`.
    pub fn offer(&mut self, text: &str, label: &'static str, fix: impl Fn(&mut Self) -> Result + 'static) {
        show(self, text, false, Some(Fix { label, apply: Rc::new(fix) }));
    }

    /// Gives every refusal with the message `refusal` a button, whose text is the message `label`. `fix` is given the
    /// refusal's `$name`.
    pub fn add_fix(&mut self, refusal: &'static str, label: &'static str, fix: fn(&mut Self, &str) -> Result) {
        self.state::<StandardFixes>().0.push((refusal, label, fix));
    }
}
