//! Questions: with buttons, with a field, or typed in place.

pub(crate) mod file_dialog;

use std::collections::VecDeque;
use std::rc::Rc;

use maodian::{Rect, Value};

use super::handles::{Handles, handles};
use super::notices::UnreadError;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

const WIDTH: f32 = 440.0;
const WIDTH_WITH_PREVIEW: f32 = 680.0;

pub(crate) type Answer = Rc<dyn Fn(&mut Context, &str) -> Result>;

type DescribeEffects = Rc<dyn Fn(&mut Context, &str) -> Result<Effects>>;

/// One thing that an answer would do, or would leave undone.
#[derive(Clone)]
pub(crate) struct Effect {
    pub(crate) icon: &'static str,
    /// Its text, of which the middle part stands out.
    pub(crate) text: [String; 3],
    pub(crate) place: String,
    pub(crate) is_warning: bool,
}

/// What an answer would do.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub(crate) rows: Vec<Effect>,
    pub(crate) summary: String,
}

#[derive(Clone)]
struct Question {
    text: String,
    /// The names of their messages. The first is the default, and the last is what Escape gives.
    buttons: &'static [&'static str],
    /// What the field starts with, if there is one.
    field: Option<String>,
    preview: Option<DescribeEffects>,
    answer: Answer,
}

#[derive(Default)]
struct Dialogs {
    /// The questions that wait for an answer. The first is shown.
    questions: VecDeque<Question>,
    in_place: Option<Answer>,
    /// Whether the field has changed since the preview was made.
    is_preview_stale: bool,
}

handles! {
    pub(super) struct Widgets {
        file_dialog,
        importer,
        in_place,
        picker,
        question,
        question_buttons,
        question_fault,
        question_field,
        question_preview,
        question_text,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let dialog = Widgets::of(context).question;
    let field = Widgets::of(context).question_field;
    let buttons = Widgets::of(context).question_buttons;
    let in_place = Widgets::of(context).in_place;
    context.on(buttons, "click", |context, event| {
        context.row_of(event.target).map_or(Ok(()), |button| reply(context, button))
    })?;
    context.on(dialog, "submit", |context, _| reply(context, 0))?;
    context.on(field, "change", |context, _| {
        context.state::<Dialogs>().is_preview_stale = true;
        Ok(())
    })?;
    context.watch(Changes::FRAME, |context, _| show_preview(context));
    context.on_keys(dialog, &["escape"], |context, _, _| reply(context, usize::MAX))?;
    context.on(in_place, "submit", |context, _| end_typing(context, true))?;
    context.on(in_place, "blur", |context, _| end_typing(context, true))?;
    context.on_keys(in_place, &["escape"], |context, _, _| end_typing(context, false))
}

/// Whether a dialog is in front, so that shortcuts must wait.
pub(crate) fn is_asking(context: &Context) -> bool {
    let Widgets { question, picker, importer, file_dialog, .. } = Widgets::of(context);
    [question, picker, importer, file_dialog].into_iter().any(|dialog| context.ui.is_shown(dialog))
}

fn show_fault(context: &mut Context, why: Option<String>) -> Result {
    let fault = Widgets::of(context).question_fault;
    context.ui.set(fault, "visible", why.is_some())?;
    Ok(context.ui.set(fault, "text", why)?)
}

fn show_preview(context: &mut Context) -> Result {
    let Dialogs { questions, is_preview_stale, .. } = context.state();
    let preview = questions.front().and_then(|question| question.preview.clone());
    let Some(preview) = preview.filter(|_| std::mem::take(is_preview_stale)) else { return Ok(()) };
    let field = Widgets::of(context).question_field;
    let typed = context.read(field, "text");
    let effects = preview(context, typed.trim());
    show_fault(context, effects.as_ref().err().map(|fault| fault.explain(&context.ui)))?;
    let Effects { rows, summary } = effects.unwrap_or_default();
    let row = |Effect { icon, text: [before, name, after], place, is_warning }| {
        // A label leaves out an ordinary space at its end.
        let before = before.replace(' ', "\u{a0}");
        let texts = [("icon", icon.to_owned()), ("before", before), ("name", name), ("after", after), ("place", place)];
        Value::map(
            texts.map(|(field, text)| (field, Value::from(text))).into_iter().chain([("warning", is_warning.into())]),
        )
    };
    context.show("effects", Value::map([("rows", Value::list(rows.into_iter().map(row))), ("summary", summary.into())]))
}

fn show(context: &mut Context) -> Result {
    let first = context.state::<Dialogs>().questions.front().cloned();
    context.ui.set(Widgets::of(context).question, "visible", first.is_some())?;
    let Some(Question { text, buttons, field: typed, preview, .. }) = first else { return Ok(()) };
    let row = Widgets::of(context).question_buttons;
    let field = Widgets::of(context).question_field;
    context.ui.set(Widgets::of(context).question_text, "text", text)?;
    context.ui.set(field, "visible", typed.is_some())?;
    context.ui.set(Widgets::of(context).question_preview, "visible", preview.is_some())?;
    context.ui.set(
        Widgets::of(context).question,
        "width",
        if preview.is_some() { WIDTH_WITH_PREVIEW } else { WIDTH },
    )?;
    context.state::<Dialogs>().is_preview_stale = true;
    show_fault(context, None)?;
    context.clear(row)?;
    let mut focus = field;
    for (index, name) in buttons.iter().enumerate().rev() {
        let id = name.replace('-', "_");
        let style = if index == 0 { "action primary" } else { "action" };
        let properties = [
            ("id", id.into()),
            ("text", context.text(name).into()),
            ("style", style.into()),
            ("tag", Value::from(index + 1)),
        ];
        focus = context.make(row, "Button", &properties)?;
    }
    match typed {
        Some(text) => context.start_typing(field, &text),
        None => {
            context.ui.focus(focus);
            Ok(())
        }
    }
}

fn reply(context: &mut Context, button: usize) -> Result {
    let Some(question) = context.state::<Dialogs>().questions.pop_front() else { return Ok(()) };
    let field = Widgets::of(context).question_field;
    let typed = context.read(field, "text");
    let result = match question.field {
        Some(_) if button != 0 => Ok(()),
        Some(_) => (question.answer)(context, typed.trim()),
        None => (question.answer)(context, question.buttons[button.min(question.buttons.len() - 1)]),
    };
    match result {
        // Keep the dialog open with the typed text, so that the user can correct it.
        Err(fault) if question.field.is_some() => {
            let why = fault.explain(&context.ui);
            if question.preview.is_some() {
                context.state::<UnreadError>().0.get_or_insert(why.clone());
            }
            let dialogs = context.state::<Dialogs>();
            dialogs.questions.push_front(question);
            dialogs.is_preview_stale = false;
            show_fault(context, Some(why))
        }
        result => show(context).and(result),
    }
}

fn end_typing(context: &mut Context, keep: bool) -> Result {
    let Some(answer) = context.state::<Dialogs>().in_place.take() else { return Ok(()) };
    let in_place = Widgets::of(context).in_place;
    let text = context.read(in_place, "text");
    context.ui.set(in_place, "visible", false)?;
    if keep { answer(context, &text) } else { Ok(()) }
}

impl Context {
    /// Asks a question. `buttons` are names of messages: the first is the default and the last is what Escape gives.
    /// `answer` gets the name of the one that was pressed.
    ///
    /// # Errors
    /// When the dialog can't be shown.
    pub fn ask(
        &mut self,
        text: String,
        buttons: &'static [&'static str],
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        self.state::<Dialogs>().questions.push_back(Question {
            text,
            buttons,
            field: None,
            preview: None,
            answer: Rc::new(answer),
        });
        show(self)
    }

    /// As [`ask`](Self::ask), with a list of what the default answer would do.
    pub(crate) fn ask_with_effects(
        &mut self,
        text: String,
        effects: Effects,
        buttons: &'static [&'static str],
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        let preview: DescribeEffects = Rc::new(move |_, _| Ok(effects.clone()));
        let question = Question { text, buttons, field: None, preview: Some(preview), answer: Rc::new(answer) };
        self.state::<Dialogs>().questions.push_back(question);
        show(self)
    }

    /// Asks for a line of text, under the message `question`. If `answer` fails, the dialog stays and says why.
    ///
    /// # Errors
    /// When the dialog can't be shown.
    pub fn prompt(
        &mut self,
        question: &str,
        start: &str,
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        let text = self.text(question);
        let buttons = &["answer-ok", "answer-cancel"];
        let question =
            Question { text, buttons, field: Some(start.to_owned()), preview: None, answer: Rc::new(answer) };
        self.state::<Dialogs>().questions.push_back(question);
        show(self)
    }

    /// As [`prompt`](Self::prompt), under `text`, and shows what `preview` says of each thing that is typed.
    pub(crate) fn prompt_with_preview(
        &mut self,
        text: String,
        start: &str,
        preview: impl Fn(&mut Self, &str) -> Result<Effects> + 'static,
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        self.state::<Dialogs>().questions.push_back(Question {
            text,
            buttons: &["answer-ok", "answer-cancel"],
            field: Some(start.to_owned()),
            preview: Some(Rc::new(preview)),
            answer: Rc::new(answer),
        });
        show(self)
    }

    /// Puts a field over a rectangle of the chrome. Enter or leaving it gives `answer` its text; Escape doesn't.
    ///
    /// # Errors
    /// When the field can't be shown.
    pub fn type_in_place(
        &mut self,
        rect: Rect,
        start: &str,
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        end_typing(self, true)?;
        self.state::<Dialogs>().in_place = Some(Rc::new(answer));
        let in_place = Widgets::of(self).in_place;
        self.ui.set(in_place, "pos", rect.origin)?;
        self.ui.set(in_place, "size", format!("{} {}", rect.size.x, rect.size.y))?;
        self.ui.set(in_place, "visible", true)?;
        self.start_typing(in_place, start)
    }
}
