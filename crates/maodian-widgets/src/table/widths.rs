//! How a table's width is shared among its columns.

use maodian_core::{Axis, Ui, WidgetId, props};

use crate::splitter::size_limit;

/// The least width of a column without `min-size`, which leaves enough of its title to take hold of.
const LEAST_WIDTH: f32 = 24.0;
/// What a column without a `width` has before it gets its share of the spare room.
const BASE_WIDTH: f32 = 64.0;
/// Keeps the sum of absurd widths finite.
const MOST_WIDTH: f32 = 1e6;

/// What a column asks for.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// Its width without any spare room.
    pub base: f32,
    pub grow: f32,
    least: f32,
    most: f32,
}

impl Wish {
    /// `room` is what percentages are of.
    pub(super) fn of(ui: &Ui, column: WidgetId, room: f32) -> Self {
        let limit = |property| size_limit(ui, column, property, Axis::X, room);
        let least = limit(props::MIN_SIZE).unwrap_or(LEAST_WIDTH).clamp(0.0, MOST_WIDTH);
        let most = limit(props::MAX_SIZE).unwrap_or(MOST_WIDTH).min(MOST_WIDTH).max(least);
        let width = ui.get(column, props::WIDTH).map(|width| width.of(room));
        let grow = match ui.get(column, props::GROW) {
            0.0 if width.is_none() => 1.0,
            grow => grow.min(MOST_WIDTH),
        };
        Self { base: width.unwrap_or(BASE_WIDTH).max(least).min(most), grow, least, most }
    }

    pub(super) fn within_limits(self, width: f32) -> f32 {
        width.max(self.least).min(self.most)
    }
}

/// Each column's width. They may add up to more than `room`, and then the table scrolls sideways.
pub(super) fn share(wishes: &[Wish], room: f32) -> Vec<f32> {
    let mut widths: Vec<f32> = wishes.iter().map(|wish| wish.base).collect();
    // A column that reaches its `max-size` leaves the rest of its share to the others, in another round.
    for _ in wishes {
        let spare = room - widths.iter().sum::<f32>();
        let growing = wishes.iter().zip(&widths).filter(|(wish, width)| **width < wish.most);
        let shares: f32 = growing.map(|(wish, _)| wish.grow).sum();
        if spare < 0.01 || shares <= 0.0 {
            break;
        }
        for (wish, width) in wishes.iter().zip(&mut widths) {
            *width = wish.within_limits(*width + spare * wish.grow / shares);
        }
    }
    widths
}
