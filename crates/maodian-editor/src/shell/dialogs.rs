//! Questions: with buttons, with a field, or typed in place.

use std::collections::VecDeque;
use std::rc::Rc;

use maodian::{Rect, Value};

use crate::{Editor, Result};

pub(super) type Answer = Rc<dyn Fn(&mut Editor, &str) -> Result>;

struct Question {
    text: String,
    /// The names of their messages. The first is the default, and the last is what Escape gives.
    buttons: &'static [&'static str],
    /// What the field starts with, if there is one.
    field: Option<String>,
    answer: Answer,
}

#[derive(Default)]
struct Dialogs {
    /// The first is shown.
    questions: VecDeque<Question>,
    in_place: Option<Answer>,
}

pub(super) fn install(editor: &mut Editor) -> Result {
    let (dialog, field) = (editor.find("question")?, editor.find("in_place")?);
    editor.on(editor.find("question_buttons")?, "click", |editor, event| {
        editor.row_of(event.target).map_or(Ok(()), |button| reply(editor, button))
    })?;
    editor.on(dialog, "submit", |editor, _| reply(editor, 0))?;
    editor.on_keys(dialog, &["escape"], |editor, _, _| reply(editor, usize::MAX))?;
    editor.on(field, "submit", |editor, _| end_typing(editor, true))?;
    editor.on(field, "blur", |editor, _| end_typing(editor, true))?;
    editor.on_keys(field, &["escape"], |editor, _, _| end_typing(editor, false))
}

/// Whether a dialog is in front, so that shortcuts must wait.
pub(crate) fn is_asking(editor: &Editor) -> bool {
    ["question", "picker"].iter().any(|id| editor.ui.find(id).is_some_and(|dialog| editor.ui.is_shown(dialog)))
}

fn show(editor: &mut Editor) -> Result {
    let first = editor.state::<Dialogs>().questions.front().map(|it| (it.text.clone(), it.buttons, it.field.clone()));
    editor.put("question", "visible", first.is_some())?;
    let Some((text, buttons, typed)) = first else { return Ok(()) };
    let (row, field) = (editor.find("question_buttons")?, editor.find("question_field")?);
    editor.put("question_text", "text", text)?;
    editor.put("question_fault", "visible", false)?;
    editor.ui.set(field, "visible", typed.is_some())?;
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
    let typed = editor.read(editor.find("question_field")?, "text");
    let result = match question.field {
        Some(_) if button != 0 => Ok(()),
        Some(_) => (question.answer)(editor, typed.trim()),
        None => (question.answer)(editor, question.buttons[button.min(question.buttons.len() - 1)]),
    };
    match result {
        // What was typed stays, to be mended.
        Err(fault) if question.field.is_some() => {
            editor.state::<Dialogs>().questions.push_front(question);
            let why = fault.explain(editor);
            editor.put("question_fault", "text", why)?;
            editor.put("question_fault", "visible", true)
        }
        result => show(editor).and(result),
    }
}

fn end_typing(editor: &mut Editor, keep: bool) -> Result {
    let Some(answer) = editor.state::<Dialogs>().in_place.take() else { return Ok(()) };
    let text = editor.read(editor.find("in_place")?, "text");
    editor.put("in_place", "visible", false)?;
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
        self.state::<Dialogs>().questions.push_back(Question { text, buttons, field: None, answer: Rc::new(answer) });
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
        let question = Question { text, buttons, field: Some(start.to_owned()), answer: Rc::new(answer) };
        self.state::<Dialogs>().questions.push_back(question);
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
        self.put("in_place", "pos", rect.origin)?;
        self.put("in_place", "size", format!("{} {}", rect.size.x, rect.size.y))?;
        self.put("in_place", "visible", true)?;
        self.start_typing(self.find("in_place")?, start)
    }

    /// Removes a widget's children.
    ///
    /// # Errors
    /// When the widget is gone.
    pub fn clear(&mut self, widget: maodian::WidgetId) -> Result {
        let children: Vec<_> = self.ui.children(widget).collect();
        Ok(children.into_iter().try_for_each(|child| self.ui.remove(child))?)
    }

    pub(crate) fn start_typing(&mut self, field: maodian::WidgetId, text: &str) -> Result {
        self.ui.set(field, "text", text)?;
        self.ui.focus(field);
        Ok(self.ui.call(field, "select_all", &[]).map(drop)?)
    }
}
