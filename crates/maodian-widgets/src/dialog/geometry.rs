//! Moves and resizes a dialog through whichever anchors it has, so that it keeps following their targets.

use std::rc::Rc;

use maodian_core::props::{BOTTOM, LEFT, MAX_SIZE, MIN_SIZE, PIVOT, POS, RIGHT, SIDE, TOP};
use maodian_core::{Axis, Edge, Length, Property, Rect, Ui, Vec2, WidgetId};

use crate::controls::{edit_size, is_mirrored, size_of};
use crate::splitter::size_limit;

const EDGES: [[Property<Option<Rc<Edge>>>; 2]; 2] = [[LEFT, RIGHT], [TOP, BOTTOM]];
/// How much of the title bar must stay in view, so that the player can drag the dialog back.
const REACHABLE: Vec2 = Vec2::new(96.0, 32.0);
/// The least size of a dialog that has no `min-size`.
const SMALLEST: Vec2 = Vec2::new(120.0, 80.0);

/// The properties that moving a dialog changes.
#[derive(PartialEq)]
pub(super) struct Anchors {
    pos: [Length; 2],
    edges: [[Option<Rc<Edge>>; 2]; 2],
}

impl Anchors {
    pub(super) fn of(ui: &Ui, dialog: WidgetId) -> Self {
        Self { pos: ui.get(dialog, POS), edges: EDGES.map(|pair| pair.map(|edge| ui.get(dialog, edge))) }
    }
}

/// A dialog's place when a gesture began.
pub(super) struct Geometry {
    dialog: WidgetId,
    /// The dialog's rectangle as laid out.
    pub rect: Rect,
    /// The area that the player can reach, in the same coordinates as `rect`.
    pub room: Rect,
    pub anchors: Anchors,
    is_mirrored: bool,
}

impl Geometry {
    pub(super) fn of(ui: &mut Ui, dialog: WidgetId) -> Option<Self> {
        let parent = ui.parent(dialog)?;
        let rect = ui.rect(dialog)?;
        let outer = ui.rect(parent)?;
        let safe = ui.transform(parent)?.inverse()?.bounds(ui.safe_area()).offset(outer.origin);
        let room = if ui.get(parent, maodian_core::props::CLIP) { outer.intersection(safe) } else { safe };
        Some(Self { dialog, rect, room, anchors: Anchors::of(ui, dialog), is_mirrored: is_mirrored(ui, parent) })
    }

    /// The lowest and highest positions of the dialog's top left corner at which its title bar can be reached.
    pub(super) fn limits(&self) -> [Vec2; 2] {
        let least = self.room.origin - Vec2::new((self.rect.size.x - REACHABLE.x).max(0.0), 0.0);
        [least, self.room.end() - REACHABLE.min(self.rect.size)]
    }

    pub(super) fn move_by(&self, ui: &mut Ui, by: Vec2) {
        let [least, most] = self.limits();
        // A dialog that starts out of bounds is not pulled in.
        let to = (self.rect.origin + by).min(most.max(self.rect.origin)).max(least.min(self.rect.origin));
        self.shift_edges(ui, to - self.rect.origin, to - self.rect.origin);
    }

    /// `edges` says for each axis which edge is dragged: 0 the start, 1 the end, anything else neither.
    pub(super) fn resize_by(&self, ui: &mut Ui, edges: Vec2, by: Vec2) {
        let whole = ui.parent(self.dialog).map_or(Vec2::ZERO, |parent| size_of(ui, parent));
        let mut start = Vec2::ZERO;
        let mut end = Vec2::ZERO;
        for axis in Axis::BOTH {
            let size = self.rect.size[axis];
            let least = size_limit(ui, self.dialog, MIN_SIZE, axis, whole[axis]).unwrap_or(SMALLEST[axis].min(size));
            let most = size_limit(ui, self.dialog, MAX_SIZE, axis, whole[axis]).unwrap_or(f32::MAX);
            let growth = |wish: f32, room: f32| (size + wish.min(room.max(0.0)).round()).min(most).max(least) - size;
            if edges[axis] == 0.0 {
                start[axis] = -growth(-by[axis], self.rect.origin[axis] - self.room.origin[axis]);
            } else if edges[axis] == 1.0 {
                end[axis] = growth(by[axis], self.room.end()[axis] - self.rect.end()[axis]);
            } else {
                continue;
            }
            if self.anchors.edges[axis as usize].iter().any(Option::is_none) {
                edit_size(ui, self.dialog, axis, Length::units(size + end[axis] - start[axis]));
            }
        }
        self.shift_edges(ui, start, end);
    }

    /// Offsets the anchors so that the top left corner moves by `start` and the bottom right one by `end`.
    pub(super) fn shift_edges(&self, ui: &mut Ui, mut start: Vec2, mut end: Vec2) {
        if self.is_mirrored {
            (start.x, end.x) = (-end.x, -start.x);
        }
        let pivot = ui.get(self.dialog, PIVOT).unwrap_or_else(|| ui.get(self.dialog, SIDE).fractions());
        let mut pos = self.anchors.pos;
        for axis in Axis::BOTH {
            let anchors = &self.anchors.edges[axis as usize];
            let shifts = [start[axis], end[axis]];
            if anchors.iter().all(Option::is_none) {
                pos[axis as usize].units += start[axis] + (end[axis] - start[axis]) * pivot[axis];
            }
            for ((anchor, property), shift) in anchors.iter().zip(EDGES[axis as usize]).zip(shifts) {
                if let Some(mut edge) = anchor.as_deref().cloned() {
                    edge.place.units += shift;
                    ui.edit(self.dialog, property, edge);
                }
            }
        }
        ui.edit(self.dialog, POS, pos);
    }
}
