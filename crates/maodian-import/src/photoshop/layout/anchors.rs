//! Guesses anchors from where a layer sits. At the parent's own size, every guess gives the exact place.

use crate::Element;
use crate::photoshop::area::Area;
use crate::spelling::{number, numbers};

/// Something that can stretch does so if it covers this much of its parent's width or height.
const STRETCHING_SHARE: f32 = 0.8;
/// Something is centred if its middle is this near to its parent's, as a share of the parent's length.
const CENTRE_TOLERANCE: f32 = 1.0 / 6.0;

const POINTS: [[&str; 3]; 3] =
    [["top-left", "top", "top-right"], ["left", "center", "right"], ["bottom-left", "bottom", "bottom-right"]];

/// How a widget gets its size.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sizing {
    /// From its picture, which stretches only if it covers all of its parent.
    Natural,
    /// From the layout.
    Fixed,
    /// From the layout, and along with its parent if it covers most of that.
    Stretchable,
}

/// A child's extent along one axis, measured from its parent's start.
#[derive(Clone, Copy)]
struct Span {
    start: f32,
    end: f32,
    room: f32,
}

impl Span {
    fn both(own: [f32; 4], parent: Area) -> [Self; 2] {
        let parent = parent.edges();
        [0, 1].map(|axis| Self {
            start: own[axis] - parent[axis],
            end: own[axis + 2] - parent[axis],
            room: parent[axis + 2] - parent[axis],
        })
    }

    /// The point of the parent that it belongs to: 0, 0.5 or 1.
    fn side(self) -> f32 {
        let (before, after) = (self.start, self.room - self.end);
        let offset = (before - after) / 2.0;
        let is_nearer_an_edge = before.abs().min(after.abs()) < offset.abs();
        if offset.abs() <= self.room * CENTRE_TOLERANCE && !is_nearer_an_edge {
            0.5
        } else if offset < 0.0 {
            0.0
        } else {
            1.0
        }
    }

    fn share(self) -> f32 {
        (self.end.min(self.room) - self.start.max(0.0)) / self.room
    }
}

pub(super) fn place(element: &mut Element, area: Area, parent: Area, sizing: Sizing) {
    let spans = Span::both(area.edges(), parent);
    let stretches = spans.map(|span| match sizing {
        Sizing::Natural => spans.iter().all(|span| span.share() == 1.0),
        Sizing::Fixed => false,
        Sizing::Stretchable => span.share() >= STRETCHING_SHARE,
    });
    if stretches == [false; 2] {
        let pivot = spans.map(Span::side);
        let [left, top, right, bottom] = area.edges();
        place_point(
            element,
            area.edges(),
            parent,
            pivot,
            [left + (right - left) * pivot[0], top + (bottom - top) * pivot[1]],
        );
        if sizing != Sizing::Natural {
            element.set("size", numbers(&[right - left, bottom - top]));
        }
        return;
    }
    let names = [["left", "right", "width"], ["top", "bottom", "height"]];
    for ((span, stretches), [start, end, length]) in spans.into_iter().zip(stretches).zip(names) {
        // An offset alone is from the same edge of the parent.
        if stretches || span.side() == 0.0 {
            element.set(start, number(span.start));
        }
        if stretches || span.side() == 1.0 {
            element.set(end, number(span.end - span.room));
        }
        if !stretches && span.side() == 0.5 {
            element.set(start, format_args!("50%{:+}", span.start - span.room / 2.0));
        }
        if !stretches {
            element.set(length, number(span.end - span.start));
        }
    }
}

/// Puts the widget's `pivot` on a point of the document. `bounds` decides which side it is anchored to.
pub(super) fn place_point(element: &mut Element, bounds: [f32; 4], parent: Area, pivot: [f32; 2], point: [f32; 2]) {
    let name = |[x, y]: [f32; 2]| POINTS[(y * 2.0) as usize][(x * 2.0) as usize];
    let spans = Span::both(bounds, parent);
    let side = spans.map(Span::side);
    if side != [0.0; 2] {
        element.set("side", name(side));
    }
    if pivot != side {
        element.set("pivot", name(pivot));
    }
    let offset = [0, 1].map(|axis| point[axis] - parent.edges()[axis] - spans[axis].room * side[axis]);
    if offset != [0.0; 2] {
        element.set("pos", numbers(&offset));
    }
}
