//! A searchable list to pick from: commands, files, images, anchors' targets.

use std::rc::Rc;

use maodian::Value;

use super::dialogs::Answer;
use super::handles::{Handles, handles};
use super::state::Context;
use crate::model::fault::Result;

/// One row of a [pick](Context::pick).
#[derive(Clone, Debug, Default)]
pub struct Choice {
    value: String,
    text: String,
    detail: String,
    icon: String,
    image: String,
    sample: String,
    font: String,
}

impl Choice {
    /// A row that shows `text`, and gives `value` when it is picked.
    pub fn new(value: impl Into<String>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into(), ..Self::default() }
    }

    /// With fainter text at its end.
    #[must_use]
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// With a Lucide icon.
    #[must_use]
    pub fn icon(self, icon: &str) -> Self {
        Self { icon: icon.into(), ..self }
    }

    /// With a thumbnail of one of the project's images, by its path from the root.
    #[must_use]
    pub fn image(self, path: &str) -> Self {
        Self { image: Context::chrome_path(path), ..self }
    }

    /// With a sample of a font, which is a family's name or a file as the chrome names it.
    #[must_use]
    pub fn sample(self, text: &str, font: &str) -> Self {
        Self { sample: text.into(), font: font.into(), ..self }
    }

    /// How well it matches a lower-case search, or `None` if it doesn't. A lower rank is listed first.
    fn rank(&self, search: &str) -> Option<(bool, bool)> {
        let text = self.text.to_lowercase();
        let all = format!("{} {} {}", self.text, self.detail, self.value).to_lowercase();
        search.split_whitespace().all(|word| all.contains(word)).then(|| (text != search, !text.starts_with(search)))
    }
}

#[derive(Default)]
struct Picker {
    choices: Vec<Choice>,
    /// The indices of those that are listed.
    found: Vec<usize>,
    current: usize,
    /// Whether a search that finds nothing is itself an answer.
    takes_text: bool,
    answer: Option<Answer>,
}

handles! {
    struct Widgets {
        picker,
        picker_list,
        picker_outside,
        picker_search,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let field = Widgets::of(context).picker_search;
    let list = Widgets::of(context).picker_list;
    context.on(field, "change", |context, _| search(context))?;
    context.on(field, "submit", |context, _| {
        let current = context.state::<Picker>().current;
        finish(context, Some(current))
    })?;
    context.on(list, "click", |context, event| {
        context.row_of(event.target).map_or(Ok(()), |row| finish(context, Some(row)))
    })?;
    context.on(Widgets::of(context).picker_outside, "press", |context, _| finish(context, None))?;
    context.on_keys(Widgets::of(context).picker, &["up", "down", "escape"], |context, key, _| {
        let count = context.ui.data("picker.rows").as_list().map_or(0, <[_]>::len).max(1);
        let Picker { current, .. } = context.state();
        let next = (*current + if key == "up" { count - 1 } else { 1 }) % count;
        if key == "escape" { finish(context, None) } else { highlight(context, next) }
    })
}

fn search(context: &mut Context) -> Result {
    let search = context.read(Widgets::of(context).picker_search, "text").trim().to_lowercase();
    let typed = context.read(Widgets::of(context).picker_search, "text");
    let typed_row = context.text_with("picker-typed", Value::map([("name", &typed)]));
    let Picker { choices, found, takes_text, .. } = context.state();
    *found = (0..choices.len()).filter(|index| choices[*index].rank(&search).is_some()).collect();
    found.sort_by_cached_key(|index| choices[*index].rank(&search));
    // A row after the others gives the text itself, which may be the start of a choice.
    let offers_text = *takes_text && !search.is_empty() && choices.iter().all(|choice| choice.value != typed);
    let typed_row = offers_text.then(|| Value::map([("text", typed_row.as_str()), ("icon", "pencil")]));
    let rows = found.iter().map(|index| {
        let Choice { text, detail, icon, image, sample, font, .. } = &choices[*index];
        let fields =
            [("text", text), ("detail", detail), ("icon", icon), ("image", image), ("sample", sample), ("font", font)];
        Value::map(fields.into_iter().filter(|(_, value)| !value.is_empty()))
    });
    let rows = Value::list(rows.chain(typed_row));
    context.show("picker.rows", rows)?;
    highlight(context, 0)
}

fn highlight(context: &mut Context, row: usize) -> Result {
    context.state::<Picker>().current = row;
    context.show("picker.current", row + 1)?;
    context.scroll_to_row(Widgets::of(context).picker_list, row)
}

fn finish(context: &mut Context, row: Option<usize>) -> Result {
    let typed = context.read(Widgets::of(context).picker_search, "text");
    let Picker { choices, found, takes_text, answer, .. } = context.state();
    let picked = row.and_then(|row| found.get(row)).map(|index| choices[*index].value.clone());
    let value = picked.or(Some(typed).filter(|_| *takes_text && row.is_some()));
    if row.is_some() && value.is_none() {
        return Ok(());
    }
    let answer = answer.take();
    context.put(Widgets::of(context).picker, "visible", false)?;
    context.ui.clear_focus();
    answer.zip(value).map_or(Ok(()), |(answer, value)| answer(context, &value))
}

impl Context {
    /// Lets the user search `choices`, under the message `hint`. `answer` gets the value of the one that they pick.
    ///
    /// # Errors
    /// When the list can't be shown.
    pub fn pick(
        &mut self,
        hint: &str,
        choices: Vec<Choice>,
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        *self.state() = Picker { choices, answer: Some(Rc::new(answer)), ..Picker::default() };
        let hint = self.text(hint);
        self.put(Widgets::of(self).picker_search, "placeholder", hint)?;
        self.put(Widgets::of(self).picker, "visible", true)?;
        self.start_typing(Widgets::of(self).picker_search, "")?;
        search(self)
    }

    /// As [`pick`](Self::pick), but a search that finds nothing is itself the answer.
    ///
    /// # Errors
    /// When the list can't be shown.
    pub fn pick_or_type(
        &mut self,
        hint: &str,
        choices: Vec<Choice>,
        answer: impl Fn(&mut Self, &str) -> Result + 'static,
    ) -> Result {
        self.pick(hint, choices, answer)?;
        self.state::<Picker>().takes_text = true;
        Ok(())
    }
}
