//! The sorted and filtered view of a list widget's items.

use maodian_data::{DataCharge, Journal, ListEdit, ListView, Named, Reads, SortOrder};
use maodian_value::{Kind, Text, Value, WidgetId};

use super::Items;
use super::item_test::{TestReads, Tester};
use crate::{Error, ErrorKind, PropertyInfo, PropertyKey, Result, Ui};

crate::properties! {
    VIEW;

    /// The field that the rows are sorted by, such as `price` or `seller.name`; `item` for plain values. Further fields
    /// decide between equal rows, and `-` reverses one: `-quality name`. The `items` stay as they are.
    SORT_BY: Text = "sort-by", Kind::Text, "", [NOTIFY];
    /// Whether the greatest comes first. Without `sort-by`, the last item comes first.
    DESCENDING: bool = "descending", Kind::Bool, "false", [NOTIFY];
    /// A binding that is evaluated for each `item`, such as `{item.level > 10}`. Only items for which it holds get a row.
    WHERE: Value = "where", Kind::Bool, "true", [NOTIFY] [PER_ITEM];
}

/// The keys that a widget is told of when an item is edited, and when other data that `where` reads has changed.
const EDITS: PropertyKey = PropertyKey::of("edits of items");
const TEST_READS: PropertyKey = PropertyKey::of("reads of where");

/// How many items were placed in an order, and how many were tested, since the last frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewWork {
    pub sorted: usize,
    pub filtered: usize,
}

/// The rows that a widget's `sort-by`, `descending` and `where` make of its [`Items`]. Rows count from 0.
///
/// The widget's type declares [`PROPERTIES`](Self::PROPERTIES). The widget calls [`update`](Self::update) whenever it
/// reads its items, and reads them again whenever [`changed`](Self::changed) says so.
#[derive(Default)]
pub struct ItemView {
    items: Items,
    /// `None` while the items are shown as they are.
    arrangement: Option<Box<Arrangement>>,
    times_sorted: usize,
}

struct Arrangement {
    view: ListView,
    /// The items, unless they are in the data.
    held: Value,
    /// Their edits, if they are.
    journal: Option<Journal>,
    condition: Value,
    test_reads: TestReads,
    is_test_stale: bool,
    charge: DataCharge,
}

impl ItemView {
    /// `sort-by`, `descending` and `where`, for [`WidgetType::properties`](crate::WidgetType::properties).
    pub const PROPERTIES: &'static [&'static PropertyInfo] = VIEW;
    /// The property `sort-by`.
    pub const SORT_BY: crate::Property<Text> = SORT_BY;
    /// The property `descending`.
    pub const DESCENDING: crate::Property<bool> = DESCENDING;

    /// Whether [`Widget::changed`](crate::Widget::changed) should pass this key on to [`changed`](Self::changed).
    pub fn hears(key: PropertyKey) -> bool {
        key == EDITS || key == TEST_READS || VIEW.iter().any(|info| info.key == key)
    }

    /// Follows a change of a key that it [hears](Self::hears). Returns whether the rows may differ.
    pub fn changed(&mut self, ui: &mut Ui, widget: WidgetId, key: PropertyKey) -> bool {
        if let Some(arrangement) = &mut self.arrangement {
            arrangement.is_test_stale |= key == TEST_READS;
        }
        key != EDITS || self.catch_up(ui, widget)
    }

    /// Follows the edits of items in the data that it hasn't been told of yet. Returns whether the rows may differ.
    pub fn catch_up(&mut self, ui: &mut Ui, widget: WidgetId) -> bool {
        let journal = self.arrangement.as_ref().and_then(|arrangement| arrangement.journal.as_ref());
        match self.items.path() {
            Some(path) if journal.is_some_and(|journal| !journal.is_empty()) => {
                self.update(ui, widget, ui.items_at(path.clone()))
            }
            _ => false,
        }
    }

    /// Makes it a view of `items`, doing only the work that the changes since the last call need. Returns whether the
    /// rows may differ. Past a limit, it reports that and has no rows.
    pub fn update(&mut self, ui: &mut Ui, widget: WidgetId, items: Items) -> bool {
        let was_arranged = self.is_arranged();
        let outcome = self.arrange(ui, widget, items).map_err(|error| error.maybe_at(ui.place_of(widget)));
        let has_changed = ui.report_failure(outcome).unwrap_or_else(|| {
            self.items = Items::default();
            self.arrangement = None;
            true
        });
        if was_arranged && !self.is_arranged() {
            self.times_sorted += 1;
            for key in [EDITS, TEST_READS] {
                ui.watch(widget, key, &Reads::default());
            }
        }
        has_changed
    }

    fn arrange(&mut self, ui: &mut Ui, widget: WidgetId, items: Items) -> Result<bool> {
        let order = SortOrder::parse(&ui.get(widget, SORT_BY), ui.get(widget, DESCENDING))?;
        let condition = ui.get(widget, WHERE);
        let before = std::mem::replace(&mut self.items, items);
        if order == SortOrder::default() && matches!(condition, Value::Nil | Value::Bool(true)) {
            self.arrangement = None;
            return Ok(true);
        }
        if self.items.len() > ListView::MOST_ITEMS {
            let limit = ListView::MOST_ITEMS;
            let message =
                format!("{} items are more than the limit of {limit} for sorting and filtering", self.items.len());
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        let arrangement = self.arrangement.get_or_insert_with(|| Box::new(Arrangement::new(ui)));
        self.times_sorted += usize::from(*arrangement.view.order() != order);
        let edits = arrangement.take_edits(ui, widget, &before, &self.items);
        arrangement.is_test_stale |= arrangement.condition != condition;
        arrangement.condition = condition;
        let has_changed = arrangement.follow(ui, widget, &self.items, edits, order);
        arrangement.charge.try_resize(arrangement.view.bytes())?;
        Ok(has_changed)
    }

    /// All the items, in their own order.
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// Whether any of the three properties applies. If not, each row shows the item of its own index.
    pub fn is_arranged(&self) -> bool {
        self.arrangement.is_some()
    }

    /// How often the order has become another. A list doesn't follow an item across such a change.
    pub fn times_sorted(&self) -> usize {
        self.times_sorted
    }

    /// How many rows there are.
    #[inline]
    pub fn row_count(&self) -> usize {
        self.arrangement.as_ref().map_or(self.items.len(), |arrangement| arrangement.view.row_count())
    }

    /// The index among the items of the one that a row shows. A row past the last gives an index past the last.
    #[inline]
    pub fn source_index(&self, row: usize) -> usize {
        self.arrangement.as_ref().map_or(row, |arrangement| arrangement.view.item_at(row).unwrap_or(self.items.len()))
    }

    /// The row of the item at `index`, if it has one.
    pub fn row_of(&self, index: usize) -> Option<usize> {
        match &self.arrangement {
            Some(arrangement) => arrangement.view.row_of(index),
            None => (index < self.items.len()).then_some(index),
        }
    }

    /// The item that a row shows.
    #[inline]
    pub fn item(&self, row: usize) -> Named {
        self.items.item(self.source_index(row))
    }

    /// `item`, `index` and `source_index` for a row.
    pub fn names(&self, row: usize) -> [(&'static str, Named); 3] {
        let number = |index: usize| Named::Value(index.saturating_add(1).into());
        [("item", self.item(row)), ("index", number(row)), ("source_index", number(self.source_index(row)))]
    }
}

impl Arrangement {
    fn new(ui: &Ui) -> Self {
        Self {
            view: ListView::default(),
            held: Value::Nil,
            journal: None,
            condition: Value::Nil,
            test_reads: TestReads::default(),
            is_test_stale: false,
            charge: ui.data_account().charge(0),
        }
    }

    /// The edits that made `before` into `items`, if they are known.
    fn take_edits(&mut self, ui: &mut Ui, widget: WidgetId, before: &Items, items: &Items) -> Option<Vec<ListEdit>> {
        if let Some(journal) = self.journal.as_ref().filter(|_| before.path() == items.path()) {
            return journal.take();
        }
        let mut reads = Reads::default();
        if let Some(path) = items.path() {
            reads.value(path);
        }
        ui.watch(widget, EDITS, &reads);
        self.journal = items.path().map(|path| ui.data.store.journal(path));
        let old = std::mem::replace(&mut self.held, items.held_list());
        if old.is_nil() || self.held.is_nil() { None } else { ListEdit::between(old.items(), self.held.items()) }
    }

    /// Brings the view up to date. Returns whether the rows may differ.
    fn follow(
        &mut self,
        ui: &mut Ui,
        widget: WidgetId,
        items: &Items,
        edits: Option<Vec<ListEdit>>,
        order: SortOrder,
    ) -> bool {
        let list = items.path().map_or(&self.held, |path| ui.data_at(path)).items();
        let edits = edits.filter(|edits| self.view.can_apply(edits, list.len()));
        let has_shifts = edits.iter().flatten().any(|edit| !matches!(edit, ListEdit::Changed(_)));
        let tests_all =
            std::mem::take(&mut self.is_test_stale) || edits.is_none() || has_shifts && self.test_reads.has_index;
        if tests_all {
            self.test_reads = TestReads::default();
        }
        let reads_before = self.test_reads.data.count();
        let mut tester = Tester::new(&ui.data, &self.condition, &mut self.test_reads);
        let mut sorted = 0;
        let mut has_changed = tests_all;
        if let Some(edits) = edits {
            has_changed |= self.view.apply(&edits, list, |index, item| {
                sorted += 1;
                !tests_all && tester.passes(index, item)
            });
            if *self.view.order() != order {
                self.view.sort(order, list);
                sorted += list.len();
                has_changed = true;
            }
            if tests_all {
                self.view.filter(list, |index, item| tester.passes(index, item));
            }
        } else {
            self.view = ListView::new(order, list, |index, item| tester.passes(index, item));
            sorted = list.len();
        }
        let Tester { count, fault, .. } = tester;
        ui.data.view_work.sorted += sorted;
        ui.data.view_work.filtered += count;
        if let Some(fault) = fault {
            ui.report(fault);
        }
        if tests_all || self.test_reads.data.count() != reads_before {
            ui.watch(widget, TEST_READS, self.test_reads.data.reads());
        }
        has_changed
    }
}
