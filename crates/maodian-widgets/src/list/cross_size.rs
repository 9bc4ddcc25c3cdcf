//! Rows that are wider than the view, or taller in a list that runs sideways.

use std::collections::VecDeque;

use maodian_core::{Axis, FlowLayout, Ui, WidgetId, props};

use super::arrange::own_size;
use super::recycle::Row;
use crate::controls::size_of;
use crate::scroll::SCROLL_AXES;
use crate::splitter::size_limit;

/// The least size of each row across the list, which may be more than the view's.
///
/// It is the most that any row has needed, so that the view doesn't jump sideways when a wide row leaves it.
#[derive(Default)]
pub(super) struct CrossSize {
    pub size: f64,
    /// The slot of the row that needs it.
    widest: usize,
    /// Makes the next measurement ignore the size found so far.
    pub starts_afresh: bool,
}

impl CrossSize {
    /// Updates the size from what `rows` need.
    pub(super) fn measure(&mut self, ui: &mut Ui, list: WidgetId, across: Axis, rows: &VecDeque<Row>) {
        let can_scroll_across = ui.get(list, SCROLL_AXES).has(across);
        // While the widest row is there to be measured, it may also have become narrower.
        if std::mem::take(&mut self.starts_afresh) || rows.iter().any(|row| row.slot == self.widest) {
            self.size = 0.0;
        }
        for row in rows {
            let least = size_limit(ui, row.root, props::MIN_SIZE, across, 0.0).unwrap_or(0.0);
            let counts_children = can_scroll_across && !ui.get(row.root, props::CLIP);
            let children = if counts_children { flow_length(ui, row.root, across) } else { 0.0 };
            let own = own_size(ui, row, across).unwrap_or(0.0).max(least.max(children).into());
            let needed = own + f64::from(ui.get(row.holder, props::PADDING).total()[across]);
            if own > 0.0 && needed > self.size {
                self.size = needed;
                self.widest = row.slot;
            }
        }
    }
}

/// The length that the children flowing along `axis` need. Children sized from the row count only with their
/// `min-size`, or the row would grow without end.
fn flow_length(ui: &mut Ui, root: WidgetId, axis: Axis) -> f32 {
    let (flow, size) =
        if axis == Axis::X { (FlowLayout::Row, props::WIDTH) } else { (FlowLayout::Column, props::HEIGHT) };
    if ui.get(root, props::LAYOUT) != flow || ui.get(root, props::WRAP) == Some(true) {
        return 0.0;
    }
    let mut length = ui.get(root, props::PADDING).total()[axis];
    let mut gap = 0.0;
    let mut next = ui.children(root).next();
    while let Some(child) = next {
        next = ui.next_sibling(child);
        if !ui.is_shown(child) || is_anchored(ui, child) {
            continue;
        }
        length += gap;
        gap = ui.get(root, props::GAP)[axis];
        let follows_row = ui.get(child, props::GROW) > 0.0
            || ui.get(child, props::DOCK) == maodian_core::Dock::Fill
            || ui.get(child, size).is_some_and(|size| size.fraction != 0.0);
        length += if follows_row {
            size_limit(ui, child, props::MIN_SIZE, axis, 0.0).unwrap_or(0.0)
        } else {
            size_of(ui, child)[axis]
        };
    }
    length
}

fn is_anchored(ui: &Ui, child: WidgetId) -> bool {
    let anchors = [props::SIDE.key(), props::POS.key(), props::TO.key()];
    let edges = [props::LEFT, props::TOP, props::RIGHT, props::BOTTOM];
    anchors.iter().any(|anchor| ui.is_set(child, *anchor)) || edges.iter().any(|edge| ui.get(child, *edge).is_some())
}
