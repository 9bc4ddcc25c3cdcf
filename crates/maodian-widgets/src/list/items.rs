//! A list's `items`, or its `count`, sorted and filtered.

use std::cell::Cell;
use std::collections::BTreeSet;

use maodian_core::{Axis, DataPath, FlowLayout, ItemView, Items, Named, PropertyKey, Reads, Text, Ui, WidgetId, props};

use super::lines::Lines;
use super::metrics::Flow;
use super::properties::{COUNT, GRID_FLOW, GridFlow, ITEMS, KEY};
use super::{ItemKey, Names, Source};

#[derive(Default)]
pub(crate) struct ListSource {
    view: ItemView,
    key: Text,
    /// Where among the items the only selected one was last found.
    selected_at: Cell<usize>,
}

impl ListSource {
    /// The key of the item at `index` among the items. Without `key`, it is the item's number.
    fn key_of_item(&self, ui: &Ui, index: usize) -> ItemKey {
        let key = || ItemKey::of(ui.named_value(&self.view.items().item(index)).field(&self.key));
        (!self.key.is_empty()).then(key).flatten().unwrap_or(ItemKey::number(index as i64 + 1))
    }

    /// The index among the items of the one with this key. Items seldom move far, so the search starts at `hint` and
    /// goes outwards.
    fn find_item(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        let count = self.view.items().len();
        if self.key.is_empty() {
            let ItemKey::Int(number, _) = key else { return None };
            return (1..=count as i64).contains(number).then(|| *number as usize - 1);
        }
        outwards(hint, count).find(|index| self.key_of_item(ui, *index) == *key)
    }
}

/// The indices below `count`, by their distance from `middle`.
fn outwards(middle: usize, count: usize) -> impl Iterator<Item = usize> {
    let middle = middle.min(count);
    let pairs = (0..middle.max(count - middle)).map(move |far| [Some(middle + far), middle.checked_sub(far + 1)]);
    pairs.flatten().flatten().filter(move |index| *index < count)
}

impl Source for ListSource {
    fn reload(&mut self, ui: &mut Ui, me: WidgetId) {
        let mut items = ui.items(me, ITEMS);
        self.key = ui.get(me, KEY);
        if items.is_empty() {
            items = Items::counted(ui.get(me, COUNT).clamp(0, Lines::MOST as i64) as usize);
            self.key = Text::default();
        }
        self.view.update(ui, me, items);
    }

    fn view(&self) -> Option<&ItemView> {
        Some(&self.view)
    }

    fn view_mut(&mut self) -> Option<&mut ItemView> {
        Some(&mut self.view)
    }

    fn len(&self) -> usize {
        self.view.row_count()
    }

    fn path(&self) -> Option<&DataPath> {
        self.view.items().path()
    }

    fn add_reads(&self, reads: &mut Reads) {
        if let Some(path) = self.path().filter(|_| !self.key.is_empty()) {
            reads.outline(path, [self.key.as_str()]);
        }
    }

    fn item(&self, _: &Ui, index: usize) -> Named {
        self.view.item(index)
    }

    fn key(&self, ui: &Ui, index: usize) -> ItemKey {
        self.key_of_item(ui, self.view.source_index(index))
    }

    fn find(&self, ui: &Ui, key: &ItemKey, hint: usize) -> Option<usize> {
        // A few edits move a row only a little, but in a sorted view its neighbours' items may be anywhere.
        const NEAR: usize = 32;
        let mut near = outwards(hint, self.len()).take(if self.view.is_arranged() { NEAR } else { 0 });
        near.find(|row| self.key(ui, *row) == *key)
            .or_else(|| self.view.row_of(self.find_item(ui, key, self.view.source_index(hint))?))
    }

    fn keep_known(&self, ui: &Ui, keys: &mut BTreeSet<ItemKey>) {
        if self.key.is_empty() || keys.len() == 1 {
            let find = |key: &ItemKey| self.find_item(ui, key, self.selected_at.get());
            keys.retain(|key| find(key).inspect(|index| self.selected_at.set(*index)).is_some());
        } else {
            let all = (0..self.view.items().len()).map(|index| self.key_of_item(ui, index));
            *keys = all.filter(|key| keys.contains(key)).collect();
        }
    }

    fn add_names(&self, index: usize, names: &mut Names) {
        names.push(("source_index", Named::Value((self.view.source_index(index) + 1).into())));
    }

    fn flow(ui: &Ui, me: WidgetId) -> Flow {
        match (ui.get(me, props::LAYOUT), ui.get(me, GRID_FLOW)) {
            (FlowLayout::Row, _) => Flow::Single(Axis::X),
            (FlowLayout::Grid, GridFlow::Rows) => Flow::Grid(Axis::Y),
            (FlowLayout::Grid, GridFlow::Columns) => Flow::Grid(Axis::X),
            (FlowLayout::Grid, GridFlow::Pages) => Flow::Pages,
            _ => Flow::Single(Axis::Y),
        }
    }

    fn reads(property: PropertyKey) -> bool {
        property == ITEMS || property == KEY || property == COUNT
    }
}
