//! A table's rows: the items of a list, each shown as a line of cells.

use std::collections::BTreeSet;

use maodian_core::{
    Align, DataPath, FlowLayout, ItemView, Justify, Length, Named, PropertyKey, Reads, Result, Template, Ui, Value,
    WidgetId, props,
};
use maodian_data::FieldPath;
use rustc_hash::FxHashMap;

use crate::caption::{TEXT, TEXT_ALIGN, TextAlign};
use crate::controls::set_state;
use crate::list::{ItemKey, ListSource, Names, Source};

/// What the cells of a shown column show.
#[derive(PartialEq)]
pub(super) struct ColumnContent {
    pub column: WidgetId,
    pub field: Option<FieldPath>,
    pub templates: Vec<Template>,
    pub placement: Justify,
}

struct Cell {
    column: WidgetId,
    /// The `cell` part.
    part: WidgetId,
    /// What is in it, and the template that this was built from. Without a template it is the `text` part.
    content: Option<(WidgetId, Option<usize>)>,
}

#[derive(Default)]
pub(super) struct TableSource {
    items: ListSource,
    pub columns: Vec<ColumnContent>,
    /// Where each column starts and, last, where the last one ends. They lie on whole pixels.
    pub edges: Vec<f32>,
    /// The cells of each row, by its `cells` part.
    lines: FxHashMap<WidgetId, Vec<Cell>>,
}

impl TableSource {
    /// Gives a row's cells the widths of their columns.
    pub(super) fn size_cells(&self, ui: &mut Ui, line: WidgetId) {
        for (cell, edges) in self.lines.get(&line).into_iter().flatten().zip(self.edges.windows(2)) {
            ui.put(cell.part, props::WIDTH, Length::units(edges[1] - edges[0]));
        }
    }

    /// What a row's cell in `column` holds.
    pub(super) fn content_of(&self, line: WidgetId, column: WidgetId) -> Option<WidgetId> {
        let cell = self.lines.get(&line)?.iter().find(|cell| cell.column == column)?;
        cell.content.map(|(content, _)| content)
    }

    /// The column of the cell that a widget is in.
    pub(super) fn column_around(&self, ui: &Ui, widget: WidgetId) -> Option<WidgetId> {
        let (_, cells) = self.lines.iter().find(|(line, _)| ui.is_within(widget, **line))?;
        cells.iter().find(|cell| ui.is_within(widget, cell.part)).map(|cell| cell.column)
    }

    /// Makes a row have one cell for each column, in their order. Cells that stay keep their content.
    fn match_columns(&mut self, ui: &mut Ui, line: WidgetId) -> Result {
        let columns = || self.columns.iter().map(|content| content.column);
        if self.lines.get(&line).is_some_and(|cells| cells.iter().map(|cell| cell.column).eq(columns())) {
            return Ok(());
        }
        self.lines.retain(|line, _| ui.is_alive(*line));
        ui.put(line, props::LAYOUT, FlowLayout::Row);
        let cells = self.lines.entry(line).or_default();
        for gone in cells.extract_if(.., |cell| columns().all(|column| column != cell.column)) {
            _ = ui.remove(gone.part);
        }
        for (position, column) in columns().enumerate() {
            let cell = match cells.iter().position(|cell| cell.column == column) {
                Some(at) => cells.remove(at),
                None => Cell { column, part: ui.add_part(line, "Panel", "cell")?, content: None },
            };
            ui.put(cell.part, props::LAYOUT, FlowLayout::Column);
            ui.insert(line, cell.part, position)?;
            cells.insert(position, cell);
        }
        self.size_cells(ui, line);
        Ok(())
    }
}

impl Cell {
    fn fill(&mut self, ui: &mut Ui, column: &ColumnContent, names: &Names, is_recycled: bool) -> Result {
        let choice = ui.choose_template(&column.templates, names, &mut Reads::default());
        let template = choice.and_then(|at| column.templates.get(at));
        if let Some((unfit, _)) = self.content.take_if(|(widget, built)| *built != choice || !ui.is_alive(*widget)) {
            _ = ui.remove(unfit);
        }
        let content = match (self.content, template) {
            (Some((widget, _)), Some(template)) if is_recycled => ui.recycle_row(widget, template, names)?,
            (Some((widget, _)), Some(_)) => {
                ui.update_row(widget, names);
                widget
            }
            (Some((label, _)), None) => label,
            (None, Some(template)) => {
                let widget = ui.create_row(template, names)?;
                ui.add(self.part, widget).inspect_err(|_| _ = ui.remove(widget))?;
                widget
            }
            (None, None) => ui.add_part(self.part, "Label", "text")?,
        };
        self.content = Some((content, choice));
        // A control's usual width must not reach into the next column.
        if template.is_some() && !ui.is_set(content, props::MAX_SIZE) {
            ui.put(content, props::MAX_SIZE, "100% auto");
        }
        let (align, text_align) = match column.placement {
            Justify::Center => (Some(Align::Center), Some(TextAlign::Center)),
            Justify::End => (Some(Align::End), Some(TextAlign::End)),
            _ => (None, None),
        };
        // Plain text fills its cell and aligns itself, so that it is cut short when it doesn't fit.
        ui.put(self.part, props::ALIGN, align.filter(|_| template.is_some()));
        if template.is_none() {
            let text = plain_text(ui, column, &names[0].1);
            ui.put(content, TEXT_ALIGN, text_align);
            ui.put(content, TEXT, text);
        }
        Ok(())
    }
}

fn plain_text(ui: &Ui, column: &ColumnContent, item: &Named) -> Value {
    match column.field.as_ref().map(|field| field.value_in(ui.named_value(item))) {
        Some(value @ (Value::Text(_) | Value::Int(_) | Value::Number(_))) => value.clone(),
        Some(Value::Bool(flag)) => flag.to_string().into(),
        _ => Value::Nil,
    }
}

impl Source for TableSource {
    const HAS_CELLS: bool = true;

    fn fill_cells(&mut self, ui: &mut Ui, line: WidgetId, names: &Names, is_recycled: bool) -> Result {
        self.match_columns(ui, line)?;
        for (cell, column) in self.lines.get_mut(&line).into_iter().flatten().zip(&self.columns) {
            cell.fill(ui, column, names, is_recycled)?;
        }
        Ok(())
    }

    fn add_cell_reads(&self, ui: &mut Ui, names: &Names, reads: &mut Reads) {
        let mut has_plain_text = false;
        for column in &self.columns {
            has_plain_text |= ui.choose_template(&column.templates, names, reads).is_none();
        }
        if has_plain_text && let Named::Alias(item) = &names[0].1 {
            reads.value(item);
        }
    }

    fn show_selected(&self, ui: &mut Ui, line: WidgetId, is_selected: bool) {
        for (content, _) in self.lines.get(&line).into_iter().flatten().filter_map(|cell| cell.content) {
            set_state(ui, content, "selected", is_selected);
        }
    }

    fn least_cross_size(&self) -> f64 {
        self.edges.last().zip(self.edges.first()).map_or(0.0, |(end, start)| f64::from(end - start))
    }

    fn reload(&mut self, ui: &mut Ui, me: WidgetId) {
        self.items.reload(ui, me);
    }

    fn view(&self) -> Option<&ItemView> {
        self.items.view()
    }

    fn view_mut(&mut self) -> Option<&mut ItemView> {
        self.items.view_mut()
    }

    fn len(&self) -> usize {
        self.items.len()
    }

    fn path(&self) -> Option<&DataPath> {
        self.items.path()
    }

    fn add_reads(&self, reads: &mut Reads) {
        self.items.add_reads(reads);
    }

    fn item(&self, ui: &Ui, index: usize) -> Named {
        self.items.item(ui, index)
    }

    fn key(&self, ui: &Ui, index: usize) -> ItemKey {
        self.items.key(ui, index)
    }

    fn find(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        self.items.find(ui, key, hint)
    }

    fn keep_known(&self, ui: &Ui, keys: &mut BTreeSet<ItemKey>) {
        self.items.keep_known(ui, keys);
    }

    fn add_names(&self, index: usize, names: &mut Names) {
        self.items.add_names(index, names);
    }

    fn reads(property: PropertyKey) -> bool {
        ListSource::reads(property)
    }
}
