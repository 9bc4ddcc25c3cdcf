//! Questions: with buttons, with a field, or typed in place.

use std::collections::VecDeque;
use std::rc::Rc;

use maodian::{Rect, Value, WidgetId};

use super::Complaint;
use crate::hooks::Handles;
use crate::{Editor, Result};

const WIDTH: f32 = 440.0;
const WIDTH_WITH_PREVIEW: f32 = 680.0;

pub(super) type Answer = Rc<dyn Fn(&mut Editor, &str) -> Result>;
type Forecast = Rc<dyn Fn(&mut Editor, &str) -> Result<Effects>>;

/// One thing that an answer would do, or would leave undone.
pub(crate) struct Effect {
    pub(crate) icon: &'static str,
    /// Its text, of which the middle part stands out.
    pub(crate) text: [String; 3],
    pub(crate) place: String,
    pub(crate) is_warning: bool,
}

/// What an answer would do.
#[derive(Default)]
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
    preview: Option<Forecast>,
    answer: Answer,
}

#[derive(Default)]
struct Dialogs {
    /// The first is shown.
    questions: VecDeque<Question>,
    in_place: Option<Answer>,
    /// Whether the field has changed since the preview was made.
    is_preview_stale: bool,
}

#[derive(Clone, Copy)]
struct Widgets {
    dialog: WidgetId,
    text: WidgetId,
    field: WidgetId,
    fault: WidgetId,
    preview: WidgetId,
    buttons: WidgetId,
    in_place: WidgetId,
}

impl Handles for Widgets {
    fn find(editor: &Editor) -> Result<Self> {
        Ok(Self {
            dialog: editor.find("question")?,
            text: editor.find("question_text")?,
            field: editor.find("question_field")?,
            fault: editor.find("question_fault")?,
            preview: editor.find("question_preview")?,
            buttons: editor.find("question_buttons")?,
            in_place: editor.find("in_place")?,
        })
    }
}

pub(super) fn install(editor: &mut Editor) -> Result {
    let Widgets { dialog, field, buttons, in_place, .. } = editor.handles()?;
    editor.on(buttons, "click", |editor, event| {
        editor.row_of(event.target).map_or(Ok(()), |button| reply(editor, button))
    })?;
    editor.on(dialog, "submit", |editor, _| reply(editor, 0))?;
    editor.on(field, "change", |editor, _| Ok(editor.state::<Dialogs>().is_preview_stale = true))?;
    editor.watch(crate::Changes::FRAME, |editor, _| show_preview(editor));
    editor.on_keys(dialog, &["escape"], |editor, _, _| reply(editor, usize::MAX))?;
    editor.on(in_place, "submit", |editor, _| end_typing(editor, true))?;
    editor.on(in_place, "blur", |editor, _| end_typing(editor, true))?;
    editor.on_keys(in_place, &["escape"], |editor, _, _| end_typing(editor, false))
}

/// Whether a dialog is in front, so that shortcuts must wait.
pub(crate) fn is_asking(editor: &Editor) -> bool {
    ["question", "picker"].iter().any(|id| editor.ui.find(id).is_some_and(|dialog| editor.ui.is_shown(dialog)))
}

fn show_fault(editor: &mut Editor, why: Option<String>) -> Result {
    let Widgets { fault, .. } = editor.handles()?;
    editor.ui.set(fault, "visible", why.is_some())?;
    Ok(editor.ui.set(fault, "text", why)?)
}

fn show_preview(editor: &mut Editor) -> Result {
    let Dialogs { questions, is_preview_stale, .. } = editor.state();
    let preview = questions.front().and_then(|question| question.preview.clone());
    let Some(preview) = preview.filter(|_| std::mem::take(is_preview_stale)) else { return Ok(()) };
    let Widgets { field, .. } = editor.handles()?;
    let typed = editor.read(field, "text");
    let effects = preview(editor, typed.trim());
    show_fault(editor, effects.as_ref().err().map(|fault| fault.explain(editor)))?;
    let Effects { rows, summary } = effects.unwrap_or_default();
    let row = |Effect { icon, text: [before, name, after], place, is_warning }| {
        // A label leaves out an ordinary space at its end.
        let before = before.replace(' ', "\u{a0}");
        let texts = [("icon", icon.to_owned()), ("before", before), ("name", name), ("after", after), ("place", place)];
        Value::map(
            texts.map(|(field, text)| (field, Value::from(text))).into_iter().chain([("warning", is_warning.into())]),
        )
    };
    editor.show("effects", Value::map([("rows", Value::list(rows.into_iter().map(row))), ("summary", summary.into())]))
}

fn show(editor: &mut Editor) -> Result {
    let (first, widgets) = (editor.state::<Dialogs>().questions.front().cloned(), editor.handles::<Widgets>()?);
    editor.ui.set(widgets.dialog, "visible", first.is_some())?;
    let Some(Question { text, buttons, field: typed, preview, .. }) = first else { return Ok(()) };
    let (row, field) = (widgets.buttons, widgets.field);
    editor.ui.set(widgets.text, "text", text)?;
    editor.ui.set(field, "visible", typed.is_some())?;
    editor.ui.set(widgets.preview, "visible", preview.is_some())?;
    editor.ui.set(widgets.dialog, "width", if preview.is_some() { WIDTH_WITH_PREVIEW } else { WIDTH })?;
    editor.state::<Dialogs>().is_preview_stale = true;
    show_fault(editor, None)?;
    editor.clear(row)?;
    let mut focus = field;
    for (index, name) in buttons.iter().enumerate().rev() {
        let (id, style) = (name.replace('-', "_"), if index == 0 { "action primary" } else { "action" });
        let properties = [
            ("id", id.into()),
            ("text", editor.text(name).into()),
            ("style", style.into()),
            ("tag", Value::from(index + 1)),
        ];
        focus = editor.make(row, "Button", &properties)?;
    }
    match typed {
        Some(text) => editor.start_typing(field, &text),
        None => Ok(_ = editor.ui.focus(focus)),
    }
}

fn reply(editor: &mut Editor, button: usize) -> Result {
    let Some(question) = editor.state::<Dialogs>().questions.pop_front() else { return Ok(()) };
    let Widgets { field, .. } = editor.handles()?;
    let typed = editor.read(field, "text");
    let result = match question.field {
        Some(_) if button != 0 => Ok(()),
        Some(_) => (question.answer)(editor, typed.trim()),
        None => (question.answer)(editor, question.buttons[button.min(question.buttons.len() - 1)]),
    };
    match result {
        // What was typed stays, to be mended.
        Err(fault) if question.field.is_some() => {
            let why = fault.explain(editor);
            if question.preview.is_some() {
                editor.state::<Complaint>().0.get_or_insert(why.clone());
            }
            let dialogs = editor.state::<Dialogs>();
            dialogs.questions.push_front(question);
            dialogs.is_preview_stale = false;
            show_fault(editor, Some(why))
        }
        result => show(editor).and(result),
    }
}

fn end_typing(editor: &mut Editor, keep: bool) -> Result {
    let Some(answer) = editor.state::<Dialogs>().in_place.take() else { return Ok(()) };
    let Widgets { in_place, .. } = editor.handles()?;
    let text = editor.read(in_place, "text");
    editor.ui.set(in_place, "visible", false)?;
    if keep { answer(editor, &text) } else { Ok(()) }
}

impl Editor {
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
        let (text, buttons) = (self.text(question), &["answer-ok", "answer-cancel"]);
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
        let Widgets { in_place, .. } = self.handles()?;
        self.ui.set(in_place, "pos", rect.origin)?;
        self.ui.set(in_place, "size", format!("{} {}", rect.size.x, rect.size.y))?;
        self.ui.set(in_place, "visible", true)?;
        self.start_typing(in_place, start)
    }

    /// Removes a widget's children.
    ///
    /// # Errors
    /// When the widget is gone.
    pub fn clear(&mut self, widget: WidgetId) -> Result {
        let children: Vec<_> = self.ui.children(widget).collect();
        Ok(children.into_iter().try_for_each(|child| self.ui.remove(child))?)
    }

    pub(crate) fn start_typing(&mut self, field: WidgetId, text: &str) -> Result {
        self.ui.set(field, "text", text)?;
        self.ui.focus(field);
        Ok(self.ui.call(field, "select_all", &[]).map(drop)?)
    }
}
