//! A row for every item of a list.

use std::collections::{HashMap, VecDeque};

use maodian_core::{
    AccessibleRole, Diagnostic, ItemView, Items, Kind, Named, PropertyKey, Reads, Result, Step, Template, Text, Ui,
    Value, Widget, WidgetId, WidgetType, properties, props,
};
use rustc_hash::FxHashMap;

properties! {
    PROPERTIES;

    /// The list, usually bound: `{party.members}`. Each row sees its entry as `item`, and `index` from 1.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY] [ITEMS];
    /// How many rows there are when there are no `items`. Then `item` is the same as `index`.
    COUNT: i64 = "count", Kind::Integer, "0", [NOTIFY];
    /// The field that tells items apart, such as `id`; `item` for a list of plain values. A row then moves with its
    /// item and keeps its state. Without it, a row stays in its place and shows whatever item comes there.
    KEY: Text = "key", Kind::Text, "", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Builds its child once for each item, and arranges the copies by its own `layout`, a column by default. \
               With several children, an item gets the first whose `if` holds. For long lists, use `List`.";
    WidgetType::new("Repeat", doc, Repeat::default)
        .role(AccessibleRole::Hidden)
        .properties(PROPERTIES)
        .properties(ItemView::PROPERTIES)
        .default(props::LAYOUT, "column")
        .takes_templates()
        .decoration()
        .fills_parent()
}

/// Identifies a row: `Ok` with its item's key, or `Err` with its item's index if it has no key.
type Identity = std::result::Result<Text, usize>;

#[derive(Default)]
struct Repeat {
    view: ItemView,
    rows: Vec<Row>,
}

struct Row {
    identity: Identity,
    template: usize,
    widget: WidgetId,
}

/// A row that the current items call for.
struct Wanted {
    identity: Identity,
    template: usize,
    index: usize,
}

impl Widget for Repeat {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        // Trigger `changed` to build the rows. Nested lists are then queued, whereas building here would recurse.
        ui.put(me, ITEMS, ui.get(me, ITEMS));
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if ItemView::hears(property) && !self.view.changed(ui, me, property) {
            return;
        }
        let result = self.reconcile(ui, me);
        ui.report_failure(result);
    }
}

impl Repeat {
    fn reconcile(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let templates = ui.templates(me);
        self.view.update(ui, me, items_of(ui, me));
        check_row_count(ui, me, self.view.row_count())?;
        let wanted = wanted_rows(ui, me, &self.view, &templates);

        let mut spare = HashMap::<_, VecDeque<WidgetId>>::new();
        for row in self.rows.drain(..).filter(|row| ui.parent(row.widget) == Some(me)) {
            spare.entry((row.identity, row.template)).or_default().push_back(row.widget);
        }
        let reused: Vec<_> =
            wanted.iter().map(|row| spare.get_mut(&(row.identity.clone(), row.template))?.pop_front()).collect();
        for widget in spare.into_values().flatten() {
            ui.remove(widget)?;
        }

        let mut failure = Ok(());
        for (Wanted { identity, template, index }, reused) in wanted.into_iter().zip(reused) {
            let names = self.view.names(index);
            let widget = match reused {
                Some(widget) => widget,
                None if failure.is_err() => continue,
                None => match ui.create_row(&templates[template], &names).and_then(|widget| adopt(ui, me, widget)) {
                    Ok(widget) => widget,
                    Err(error) => {
                        failure = Err(error);
                        continue;
                    }
                },
            };
            ui.update_row(widget, &names);
            self.rows.push(Row { identity, template, widget });
        }
        self.put_in_order(ui, me).and(failure)
    }

    /// Moves as few rows as it can, since a row that is moved is painted again.
    fn put_in_order(&self, ui: &mut Ui, me: WidgetId) -> Result {
        if ui.children(me).eq(self.rows.iter().map(|row| row.widget)) {
            return Ok(());
        }
        let places: FxHashMap<WidgetId, usize> = ui.children(me).zip(0..).collect();
        let placed = self.rows.iter().filter_map(|row| Some((row.widget, *places.get(&row.widget)?)));
        let (rows, places): (Vec<_>, Vec<_>) = placed.unzip();
        let mut next = None;
        for (row, stays) in rows.into_iter().zip(longest_rising_run(&places)).rev() {
            match next {
                _ if stays => {}
                Some(next) => ui.move_row_before(row, next)?,
                None => ui.add(me, row)?,
            }
            next = Some(row);
        }
        Ok(())
    }
}

/// For each number, whether it is in a longest subsequence that rises.
fn longest_rising_run(numbers: &[usize]) -> Vec<bool> {
    // For each length, the place of the lowest number that ends a rising subsequence so long.
    let mut ends: Vec<usize> = Vec::new();
    let mut predecessors = Vec::with_capacity(numbers.len());
    for (place, number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|end| numbers[*end] < *number);
        predecessors.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }
    let mut is_in_run = vec![false; numbers.len()];
    for place in std::iter::successors(ends.last().copied(), |place| predecessors[*place]) {
        is_in_run[place] = true;
    }
    is_in_run
}

fn adopt(ui: &mut Ui, me: WidgetId, row: WidgetId) -> Result<WidgetId> {
    ui.add(me, row).inspect_err(|_| _ = ui.remove(row)).map(|()| row)
}

fn items_of(ui: &Ui, me: WidgetId) -> Items {
    let listed = ui.items(me, ITEMS);
    if listed.is_empty() && ui.get(me, ITEMS).is_nil() {
        Items::counted(ui.get(me, COUNT).try_into().unwrap_or(0))
    } else {
        listed
    }
}

fn check_row_count(ui: &Ui, me: WidgetId, count: usize) -> Result {
    let limit = ui.limits().widgets;
    if count > limit {
        let fault = Diagnostic::error(format!("{count} rows are more than the limit of {limit} live widgets"));
        return Err(fault
            .maybe_at(ui.place_of(me).cloned())
            .help("a `List` builds only the rows that are visible")
            .into());
    }
    Ok(())
}

/// The rows that `view` calls for. Also watches the keys, and the data that the templates' conditions read.
fn wanted_rows(ui: &mut Ui, me: WidgetId, view: &ItemView, templates: &[Template]) -> Vec<Wanted> {
    let key = ui.get(me, KEY);
    let mut reads = Reads::default();
    let row = |index| {
        let template = ui.choose_template(templates, &view.names(index), &mut reads)?;
        let key = if key.is_empty() { None } else { key_of(ui, &view.item(index), &key, &mut reads) };
        Some(Wanted { identity: key.ok_or(view.source_index(index)), template, index })
    };
    let wanted = (0..view.row_count()).filter_map(row).collect();
    ui.watch(me, ITEMS, &reads);
    wanted
}

fn key_of(ui: &Ui, item: &Named, field: &Text, reads: &mut Reads) -> Option<Text> {
    let whole = ui.named_value(item);
    let is_own_key = field == "item" && !matches!(whole, Value::Map(_) | Value::Table(_));
    if let Named::Alias(path) = item {
        reads.value(&if is_own_key { path.clone() } else { path.child(Step::Key(field.clone())) });
    }
    let key = if is_own_key { whole } else { whole.field(field) };
    if key.is_nil() { None } else { Some(key.to_string().into()) }
}
