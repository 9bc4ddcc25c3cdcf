//! Telling which control of which row an event came from, in chrome that is built from data.

use maodian::WidgetId;
use maodian::props::ID;

use super::state::Context;

impl Context {
    /// The numbers, from 0, of the nested rows of `list` that `widget` is in, outermost first. Each says it with
    /// `tag="{index}"`.
    pub(crate) fn rows_of(&self, list: WidgetId, widget: WidgetId) -> Vec<usize> {
        let depth = self.tags(widget).count().saturating_sub(self.tags(list).count());
        let mut rows: Vec<_> =
            self.tags(widget).take(depth).filter_map(|tag| usize::try_from(tag.as_int()? - 1).ok()).collect();
        rows.reverse();
        rows
    }

    /// The innermost widget that has an id, of `widget` and those around it, and that id.
    pub(crate) fn named_around(&self, widget: WidgetId) -> Option<(WidgetId, String)> {
        let outwards = std::iter::successors(Some(widget), |widget| self.ui.parent(*widget));
        outwards.map(|widget| (widget, self.ui.get(widget, ID).to_string())).find(|(_, id)| !id.is_empty())
    }
}
