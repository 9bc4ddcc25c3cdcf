//! A searchable list to pick from: commands, files, images, anchors' targets.

use std::rc::Rc;

use maodian::Value;

use super::dialogs::Answer;
use crate::{Editor, Result};

/// One row of a [pick](Editor::pick).
#[derive(Clone, Debug, Default)]
pub struct Choice {
    value: String,
    text: String,
    detail: String,
    icon: String,
    image: String,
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
        Self { image: Editor::chrome_path(path), ..self }
    }

    /// How well it answers a search in lower case: less is better.
    fn rank(&self, search: &str) -> Option<(bool, bool)> {
        let (text, all) =
            (self.text.to_lowercase(), format!("{} {} {}", self.text, self.detail, self.value).to_lowercase());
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

pub(super) fn install(editor: &mut Editor) -> Result {
    let (field, list) = (editor.find("picker_search")?, editor.find("picker_list")?);
    editor.on(field, "change", |editor, _| search(editor))?;
    editor.on(field, "submit", |editor, _| {
        let current = editor.state::<Picker>().current;
        finish(editor, Some(current))
    })?;
    editor.on(list, "click", |editor, event| {
        editor.row_of(event.target).map_or(Ok(()), |row| finish(editor, Some(row)))
    })?;
    editor.on(editor.find("picker_outside")?, "press", |editor, _| finish(editor, None))?;
    editor.on_keys(editor.find("picker")?, &["up", "down", "escape"], |editor, key, _| {
        let Picker { found, current, .. } = editor.state();
        let count = found.len().max(1);
        let next = (*current + if key == "up" { count - 1 } else { 1 }) % count;
        if key == "escape" { finish(editor, None) } else { highlight(editor, next) }
    })
}

fn search(editor: &mut Editor) -> Result {
    let search = editor.read(editor.find("picker_search")?, "text").trim().to_lowercase();
    let Picker { choices, found, .. } = editor.state();
    *found = (0..choices.len()).filter(|index| choices[*index].rank(&search).is_some()).collect();
    found.sort_by_cached_key(|index| choices[*index].rank(&search));
    let rows = Value::list(found.iter().map(|index| {
        let Choice { text, detail, icon, image, .. } = &choices[*index];
        let fields = [("text", text), ("detail", detail), ("icon", icon), ("image", image)];
        Value::map(fields.into_iter().filter(|(_, value)| !value.is_empty()))
    }));
    editor.show("picker.rows", rows)?;
    highlight(editor, 0)
}

fn highlight(editor: &mut Editor, row: usize) -> Result {
    editor.state::<Picker>().current = row;
    editor.show("picker.current", row + 1)?;
    editor.scroll_to_row("picker_list", row)
}

fn finish(editor: &mut Editor, row: Option<usize>) -> Result {
    let typed = editor.read(editor.find("picker_search")?, "text");
    let Picker { choices, found, takes_text, answer, .. } = editor.state();
    let picked = row.and_then(|row| found.get(row)).map(|index| choices[*index].value.clone());
    let value = picked.or(Some(typed).filter(|_| *takes_text && row.is_some()));
    if row.is_some() && value.is_none() {
        return Ok(());
    }
    let answer = answer.take();
    editor.put("picker", "visible", false)?;
    editor.ui.clear_focus();
    answer.zip(value).map_or(Ok(()), |(answer, value)| answer(editor, &value))
}

impl Editor {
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
        self.put("picker_search", "placeholder", hint)?;
        self.put("picker", "visible", true)?;
        self.start_typing(self.find("picker_search")?, "")?;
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
        Ok(self.state::<Picker>().takes_text = true)
    }

    /// Brings a row, counted from 0, of the chrome's list with this id into view.
    ///
    /// # Errors
    /// When there is no such list.
    pub fn scroll_to_row(&mut self, list: &str, row: usize) -> Result {
        let list = self.find(list)?;
        // Reading a rectangle brings the list's rows up to date with its data.
        self.ui.rect(list);
        if self.ui.value(list, "count")?.as_int().is_some_and(|count| (row as i64) < count) {
            self.ui.call(list, "scroll_to_index", &[Value::from(row + 1), "nearest".into(), false.into()])?;
        }
        Ok(())
    }
}
