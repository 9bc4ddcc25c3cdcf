//! Where rows come from.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use maodian_core::{Axis, DataPath, Event, ItemView, Named, PropertyKey, Reads, Result, Text, Ui, Value, WidgetId};
use smallvec::SmallVec;

use super::Rows;
use super::metrics::Flow;
use super::properties::{ITEMS, KEY};

/// What a row's template sees. `item` comes first.
pub(crate) type Names = SmallVec<[(&'static str, Named); 5]>;

/// Identifies an item while the items change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum ItemKey {
    Int(i64, Spelling),
    Text(Text),
    Widget(u64),
}

/// Whether a numeric key was given as text, as it always is in a layout. Comparison and hashing ignore it.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Spelling {
    is_text: bool,
}

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ord for Spelling {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Spelling {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl ItemKey {
    pub(crate) fn number(number: i64) -> Self {
        Self::Int(number, Spelling { is_text: false })
    }

    pub(crate) fn text(text: Text) -> Self {
        match text.parse::<i64>() {
            Ok(number) if number.to_string() == *text => Self::Int(number, Spelling { is_text: true }),
            _ => Self::Text(text),
        }
    }

    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) => Some(Self::text(text.clone())),
            Value::Widget(widget) => Some(Self::Widget(widget.to_bits())),
            _ => value.as_int().map(Self::number).or_else(|| Some(Self::Text(value.as_number()?.to_string().into()))),
        }
    }

    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Int(number, Spelling { is_text: true }) => number.to_string().into(),
            Self::Int(number, _) => Value::Int(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Widget(bits) => WidgetId::from_bits(*bits).map_or(Value::Nil, Value::Widget),
        }
    }
}

/// The items of a list, a tree or a table, as a run of rows counted from 0.
#[allow(unused_variables)]
pub(crate) trait Source: Default + 'static {
    /// Reads the properties and the data again.
    fn reload(&mut self, ui: &mut Ui, me: WidgetId);

    /// What sorts and filters the items, if they can be.
    fn view(&self) -> Option<&ItemView> {
        None
    }

    fn view_mut(&mut self) -> Option<&mut ItemView> {
        None
    }

    fn len(&self) -> usize;

    /// Where the items are in the data.
    fn path(&self) -> Option<&DataPath>;

    /// Adds the data that decides which rows there are, beyond the length of the list.
    fn add_reads(&self, reads: &mut Reads);

    fn item(&self, ui: &Ui, index: usize) -> Named;

    fn key(&self, ui: &Ui, index: usize) -> ItemKey;

    /// The row with this key. It is most likely still at `hint`.
    fn find(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        [hint].into_iter().chain(0..self.len()).find(|index| *index < self.len() && self.key(ui, *index) == *key)
    }

    /// Keeps only the keys of items that still exist, whether or not they have a row.
    fn keep_known(&self, ui: &Ui, keys: &mut std::collections::BTreeSet<ItemKey>);

    /// Adds the names that a template sees besides `item` and `index`.
    fn add_names(&self, index: usize, names: &mut Names) {}

    /// Updates a row's holder for its item, such as a tree's indent and arrow.
    fn update_holder(&self, ui: &mut Ui, me: WidgetId, holder: WidgetId, index: usize) -> Result {
        Ok(())
    }

    /// Whether a row is a line of cells, which the source fills, instead of one template.
    const HAS_CELLS: bool = false;

    /// Makes the cells in `line` show the row with these names. `is_recycled` says that they showed another item.
    fn fill_cells(&mut self, ui: &mut Ui, line: WidgetId, names: &Names, is_recycled: bool) -> Result {
        Ok(())
    }

    /// Adds the data that [`fill_cells`](Self::fill_cells) reads for a row.
    fn add_cell_reads(&self, ui: &mut Ui, names: &Names, reads: &mut Reads) {}

    /// Gives the widget of a row the state `selected`, or takes it away.
    fn show_selected(&self, ui: &mut Ui, root: WidgetId, is_selected: bool) {
        _ = ui.set_state(root, "selected", is_selected);
    }

    /// The least size of every row across the list.
    fn least_cross_size(&self) -> f64 {
        0.0
    }

    /// Handles a direction across the rows, with the cursor on `index`. Returns whether it was used.
    fn step_across(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, way: isize) -> bool {
        false
    }

    /// Handles a click in a row. Returns true if the click must not change the selection.
    fn clicked(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, event: &mut Event) -> bool {
        false
    }

    fn activated(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize) {}

    /// Runs a method that only this type has.
    fn call(
        rows: &mut Rows<Self>,
        ui: &mut Ui,
        me: WidgetId,
        method: &str,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        None
    }

    fn flow(ui: &Ui, me: WidgetId) -> Flow {
        Flow::Single(Axis::Y)
    }

    /// Whether a property's change changes the rows.
    fn reads(property: PropertyKey) -> bool {
        property == ITEMS || property == KEY
    }
}
