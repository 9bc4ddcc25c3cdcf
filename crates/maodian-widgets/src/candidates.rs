//! `ImeCandidates`: the input method's candidates, where the system doesn't show them.

use maodian_core::{
    AccessibleRole, Kind, Named, PropertyKey, Result, Text, Ui, Value, Widget, WidgetId, WidgetType, props,
};

use crate::caption::TEXT;

/// With more characters than this on a page, the list is in the state `long`.
const MOST_IN_A_ROW: usize = 24;
/// The keys that choose the first candidates.
const KEYS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

maodian_core::properties! {
    PROPERTIES;

    /// The candidates: a list, or text with spaces between them. At most 64 are shown.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY];
    /// The highlighted candidate, from 1. With 0, none is.
    SELECTED: i64 = "selected", Kind::Integer, "0", [NOTIFY];
    /// Which page of candidates this is, from 1.
    PAGE_NUMBER: i64 = "page-number", Kind::Integer, "1", [NOTIFY];
    /// How many pages there are, or 0 if that isn't known.
    PAGE_COUNT: i64 = "page-count", Kind::Integer, "0", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "The input method's candidates. The UI shows one by the caret when the system shows none, as in full \
               screen; put one in a layout only to see a skin. It is in the state `long` when they are too long for a row.";
    WidgetType::new("ImeCandidates", doc, CandidateList::default)
        .role(AccessibleRole::Group)
        .shows_candidates()
        .properties(PROPERTIES)
        .repeated_part("candidate", "One candidate, with the state `selected`.")
        .part("number", "In a candidate, the key that chooses it.")
        .part("label", "In a candidate, its text.")
        .part("pager", "The page's number and the count of pages, if there are several.")
        .theme(include_str!("candidates.xml"))
}

struct Row {
    frame: WidgetId,
    label: WidgetId,
}

#[derive(Default)]
struct CandidateList {
    rows: Vec<Row>,
    pager: Option<WidgetId>,
}

fn texts_of(items: &Value) -> Vec<Text> {
    let most = maodian_core::Candidates::MOST;
    match items.as_list() {
        Some(items) => items.iter().take(most).map(|item| item.to_string().into()).collect(),
        None => items.as_str().unwrap_or_default().split_whitespace().take(most).map(Text::from).collect(),
    }
}

impl CandidateList {
    fn show(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let texts = texts_of(&ui.get(me, ITEMS));
        self.set_row_count(ui, me, texts.len())?;
        let selected = ui.get(me, SELECTED);
        for ((number, text), row) in (1_i64..).zip(&texts).zip(&self.rows) {
            let names = [("item", Named::Value(text.clone().into())), ("index", Named::Value(number.into()))];
            ui.set_part_names(row.frame, &names);
            ui.put(row.label, TEXT, text.clone());
            ui.set_state(row.frame, "selected", number == selected)?;
        }
        ui.set_state(me, "long", texts.iter().map(|text| text.chars().count()).sum::<usize>() > MOST_IN_A_ROW)?;
        self.show_pager(ui, me)
    }

    fn set_row_count(&mut self, ui: &mut Ui, me: WidgetId, count: usize) -> Result {
        for row in self.rows.drain(count.min(self.rows.len())..) {
            ui.remove(row.frame)?;
        }
        while self.rows.len() < count {
            // The pager is made again, so that it comes last.
            self.remove_pager(ui)?;
            let frame = ui.add_part(me, "Panel", "candidate")?;
            let number = ui.add_part(frame, "Label", "number")?;
            ui.put(number, TEXT, KEYS.get(self.rows.len()).copied());
            self.rows.push(Row { frame, label: ui.add_part(frame, "Label", "label")? });
        }
        Ok(())
    }

    fn show_pager(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let count = ui.get(me, PAGE_COUNT);
        if count < 2 {
            return self.remove_pager(ui);
        }
        let pager = self.pager.map_or_else(|| ui.add_part(me, "Label", "pager"), Ok)?;
        self.pager = Some(pager);
        ui.put(pager, props::DIRECTION, "ltr");
        ui.put(pager, TEXT, format!("{}/{count}", ui.get(me, PAGE_NUMBER)));
        Ok(())
    }

    fn remove_pager(&mut self, ui: &mut Ui) -> Result {
        self.pager.take().map_or(Ok(()), |pager| ui.remove(pager))
    }
}

impl Widget for CandidateList {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.show(ui, me)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        let shown = self.show(ui, me);
        ui.report_failure(shown);
    }
}
