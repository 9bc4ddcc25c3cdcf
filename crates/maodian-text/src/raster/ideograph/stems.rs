//! Finds a glyph's level and upright strokes, and moves them onto the pixel grid.
//!
//! It works on one axis at a time. `pos` is a coordinate on that axis, and a *span* a range on the other.

use std::ops::Range;

use super::contours::{Contours, Point, greater, lesser};
use crate::key::nearest;

/// A line counts as level or upright if it is this many times as long as it is off.
const STRAIGHTNESS: f32 = 14.0;
/// These three are in ems.
const WIDEST_STEM: f32 = 0.19;
const SHORTEST_OVERLAP: f32 = 0.02;
const GUIDE_REACH: f32 = 0.025;
/// Sides that are this near, in pixels, belong to one stem.
const SAME_STEM: f32 = 0.2;
/// Strokes that face each other keep this much room between them, in pixels, or else what they had.
const LEAST_GAP: f32 = 0.7;
const FARTHEST_SHIFT: f32 = 0.62;
/// Pairing sides takes quadratic time, and no real glyph has this many.
const MOST_SIDES: usize = 256;

/// A straight piece of a contour, across the axis.
struct Side {
    contour: Range<usize>,
    /// Its first point, and how many follow that along the contour.
    first: usize,
    further: usize,
    pos: f32,
    span: [f32; 2],
    /// The stem that it bounds.
    stem: Option<usize>,
    /// The nearest side across the ink: how far it is, and its `pos`.
    width: f32,
    opposite: f32,
}

/// Strokes in one line.
struct Stem {
    /// Where the ink starts and ends.
    edges: [f32; 2],
    span: [f32; 2],
    /// The length of all its sides.
    weight: f32,
    fitted: Option<[f32; 2]>,
}

#[derive(Default)]
pub(super) struct Fitter {
    /// Those where the ink starts, and those where it ends.
    sides: [Vec<Side>; 2],
    stems: Vec<Stem>,
    /// Each fitted edge's `pos` and shift, in order.
    knots: Vec<[f32; 2]>,
    /// By point, once that is settled.
    shifts: Vec<Option<f32>>,
    /// Some of one contour's points, by their indices in it.
    chosen: Vec<usize>,
}

/// What one axis is fitted for.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) axis: usize,
    pub(super) em: f32,
    /// Whether the ink starts at the sides that run towards greater coordinates.
    pub(super) starts_at_rising_sides: bool,
    /// Where most glyphs' outermost strokes start and end. Those near them get the same pixel, so that a line is even.
    pub(super) guides: Option<[f32; 2]>,
}

impl Fitter {
    pub(super) fn fit(&mut self, contours: &mut Contours, grid: Grid) {
        self.find_sides(contours, grid);
        if self.sides.iter().any(|sides| sides.len() > MOST_SIDES) {
            return;
        }
        self.pair_sides(grid.em);
        self.find_stems();
        self.place_stems(grid);
        self.move_points(contours, grid.axis);
    }

    fn find_sides(&mut self, contours: &Contours, grid: Grid) {
        let (axis, other) = (grid.axis, 1 - grid.axis);
        for sides in &mut self.sides {
            sides.clear();
        }
        for contour in &contours.ranges {
            // The list that the piece before went into.
            let mut last_kind = None;
            let mut first = contour.end - 1;
            for next in contour.clone() {
                let (from, to) = (contours.points[first].at, contours.points[next].at);
                let length = to[other] - from[other];
                let is_straight = length.abs() > STRAIGHTNESS * (to[axis] - from[axis]).abs();
                let kind = is_straight.then_some(usize::from((length > 0.0) != grid.starts_at_rising_sides));
                if let Some(kind) = kind {
                    let span = [lesser(from[other], to[other]), greater(from[other], to[other])];
                    let pos = (from[axis] + to[axis]) * 0.5;
                    let sides = &mut self.sides[kind];
                    match sides.last_mut().filter(|_| last_kind == Some(kind)) {
                        Some(side) => side.extend(pos, span),
                        None => sides.push(Side::new(contour.clone(), first, pos, span)),
                    }
                }
                last_kind = kind;
                first = next;
            }
        }
    }

    fn pair_sides(&mut self, em: f32) {
        let [starts, ends] = &mut self.sides;
        for start in starts {
            for end in ends.iter_mut() {
                let width = end.pos - start.pos;
                let overlap = overlap(start.span, end.span);
                let margin = lesser(lesser(width, WIDEST_STEM * em - width), overlap - SHORTEST_OVERLAP * em);
                // No processor could predict which pairs bound a stem, so the others are made too wide to count.
                let width = if margin > 0.0 { width } else { f32::MAX };
                start.face(end.pos, width);
                end.face(start.pos, width);
            }
        }
    }

    fn find_stems(&mut self) {
        self.stems.clear();
        for (kind, sides) in self.sides.iter_mut().enumerate() {
            for side in sides.iter_mut().filter(|side| side.width < f32::MAX) {
                let edges = if kind == 0 { [side.pos, side.opposite] } else { [side.opposite, side.pos] };
                let is_same = |stem: &Stem| {
                    ((stem.edges[0] - edges[0]).abs() < SAME_STEM) & ((stem.edges[1] - edges[1]).abs() < SAME_STEM)
                };
                let index = self.stems.iter().position(is_same).unwrap_or_else(|| {
                    self.stems.push(Stem { edges, span: side.span, weight: 0.0, fitted: None });
                    self.stems.len() - 1
                });
                let stem = &mut self.stems[index];
                stem.span = union(stem.span, side.span);
                stem.weight += side.span[1] - side.span[0];
                side.stem = Some(index);
            }
        }
    }

    /// The longest stems choose first. One that finds no room stays between its neighbours, and is blurred.
    fn place_stems(&mut self, grid: Grid) {
        let mut order: smallvec::SmallVec<[usize; 32]> = (0..self.stems.len()).collect();
        order.sort_unstable_by(|a, b| self.stems[*b].weight.total_cmp(&self.stems[*a].weight));
        self.knots.clear();
        for index in order {
            let stem = &self.stems[index];
            let has_room = |place: &[f32; 2]| self.stems.iter().all(|other| stem.keeps_clear_of(other, *place));
            let fitted = stem.places(grid).into_iter().flatten().find(has_room);
            if let Some(fitted) = fitted {
                self.knots.extend([0, 1].map(|edge| [stem.edges[edge], fitted[edge] - stem.edges[edge]]));
            }
            self.stems[index].fitted = fitted;
        }
        self.knots.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    }

    fn move_points(&mut self, contours: &mut Contours, axis: usize) {
        if self.knots.is_empty() {
            return;
        }
        self.shifts.clear();
        self.shifts.resize(contours.points.len(), None);
        for (kind, sides) in self.sides.iter().enumerate() {
            for side in sides {
                let Some(fitted) = side.stem.and_then(|stem| self.stems[stem].fitted) else { continue };
                let mut point = side.first;
                for _ in 0..=side.further {
                    self.shifts[point] = Some(fitted[kind] - contours.points[point].at[axis]);
                    point = if point + 1 == side.contour.end { side.contour.start } else { point + 1 };
                }
            }
        }
        for contour in &contours.ranges {
            let points = &mut contours.points[contour.clone()];
            let shifts = &mut self.shifts[contour.clone()];
            let is_free_corner = |index: usize| shifts[index].is_none() & is_corner(points, index);
            for &corner in choose(&mut self.chosen, points.len(), is_free_corner) {
                shifts[corner] = Some(shift_among(&self.knots, points[corner].at[axis]));
            }
            let settled = choose(&mut self.chosen, points.len(), |index| shifts[index].is_some());
            shift_contour(points, shifts, settled, axis, &self.knots);
        }
    }
}

impl Side {
    fn new(contour: Range<usize>, first: usize, pos: f32, span: [f32; 2]) -> Self {
        Self { contour, first, further: 1, pos, span, stem: None, width: f32::MAX, opposite: pos }
    }

    fn extend(&mut self, pos: f32, span: [f32; 2]) {
        let added = span[1] - span[0];
        self.pos += (pos - self.pos) * added / (self.span[1] - self.span[0] + added);
        self.span = union(self.span, span);
        self.further += 1;
    }

    fn face(&mut self, opposite: f32, width: f32) {
        self.opposite = if width < self.width { opposite } else { self.opposite };
        self.width = lesser(width, self.width);
    }
}

impl Stem {
    /// Where its edges may go, the best first. At least one of them is on the grid.
    fn places(&self, grid: Grid) -> [Option<[f32; 2]>; 3] {
        let [start, end] = self.edges;
        let width = fitted_width(end - start);
        let middle = (start + end) * 0.5;
        let whole = |pos: f32| nearest(pos) as f32;
        let from = |start: f32| [start, start + width];
        let guided = grid.guides.and_then(|[first, last]| match GUIDE_REACH * grid.em {
            reach if (start - first).abs() < reach => Some(from(whole(first))),
            reach if (end - last).abs() < reach => Some(from(whole(last) - width)),
            _ => None,
        });
        let wanted = middle - width * 0.5;
        let distance = |start: f32| (start - wanted).abs();
        let (by_start, by_end) = (whole(wanted), whole(wanted + width) - width);
        let best = if distance(by_start) <= distance(by_end) { by_start } else { by_end };
        let second = best + if best < wanted { 1.0 } else { -1.0 };
        [guided, Some(from(best)), Some(from(second)).filter(|_| distance(second) < FARTHEST_SHIFT)]
    }

    fn keeps_clear_of(&self, other: &Self, place: [f32; 2]) -> bool {
        let Some(fitted) = other.fitted.filter(|_| overlap(self.span, other.span) > 0.0) else { return true };
        let (before, after) = if self.edges[0] < other.edges[0] {
            (other.edges[0] - self.edges[1], fitted[0] - place[1])
        } else {
            (self.edges[0] - other.edges[1], place[0] - fitted[1])
        };
        before <= 0.0 || after >= lesser(before, LEAST_GAP)
    }
}

/// A thin stroke is strengthened, and one that is nearly a whole number of pixels becomes that.
fn fitted_width(width: f32) -> f32 {
    const THIN: f32 = 0.89;
    const NEARLY: f32 = 0.1;
    let whole = nearest(width) as f32;
    if width < THIN {
        (width + THIN) * 0.5
    } else if (width - whole).abs() < NEARLY {
        whole
    } else {
        width
    }
}

fn overlap(one: [f32; 2], other: [f32; 2]) -> f32 {
    lesser(one[1], other[1]) - greater(one[0], other[0])
}

fn union(one: [f32; 2], other: [f32; 2]) -> [f32; 2] {
    [lesser(one[0], other[0]), greater(one[1], other[1])]
}

/// Whether the contour turns by more than about 20 degrees there.
fn is_corner(points: &[Point], index: usize) -> bool {
    let before = points[index.checked_sub(1).unwrap_or(points.len() - 1)].at;
    let after = points.get(index + 1).unwrap_or(&points[0]).at;
    let at = points[index].at;
    let (come, go) = ([at[0] - before[0], at[1] - before[1]], [after[0] - at[0], after[1] - at[1]]);
    let turns = (come[0] * go[1] - come[1] * go[0]).abs() > 0.36 * (come[0] * go[0] + come[1] * go[1]);
    points[index].is_on_curve & turns
}

/// The indices below `count` that are wanted, found with no branch. A glyph's points follow no pattern, so about every
/// third one would be mispredicted.
#[inline]
fn choose(room: &mut Vec<usize>, count: usize, is_wanted: impl Fn(usize) -> bool) -> &[usize] {
    room.resize(count.max(room.len()), 0);
    let mut found = 0;
    for index in 0..count {
        room[found] = index;
        found += usize::from(is_wanted(index));
    }
    &room[..found]
}

/// The shift at `pos`, between those of the edges around it. There is at least one knot.
fn shift_among(knots: &[[f32; 2]], pos: f32) -> f32 {
    let next = knots.partition_point(|knot| knot[0] < pos);
    shift_between(knots[next.saturating_sub(1)], knots[next.min(knots.len() - 1)], pos)
}

/// Beyond either knot, it is that one's shift.
#[inline]
fn shift_between([from, from_shift]: [f32; 2], [to, to_shift]: [f32; 2], pos: f32) -> f32 {
    let share = if from == to { 0.0 } else { lesser(greater((pos - from) / (to - from), 0.0), 1.0) };
    from_shift + (to_shift - from_shift) * share
}

/// Moves a contour's points. Those with no shift follow the settled ones on both sides, which keeps curves smooth.
fn shift_contour(points: &mut [Point], shifts: &[Option<f32>], settled: &[usize], axis: usize, knots: &[[f32; 2]]) {
    let (Some(&first), Some(&last)) = (settled.first(), settled.last()) else {
        for point in points {
            point.at[axis] += shift_among(knots, point.at[axis]);
        }
        return;
    };
    let knot_at = |points: &[Point], index: usize| [points[index].at[axis], shifts[index].unwrap_or_default()];
    let first_knot = knot_at(points, first);
    let mut before = knot_at(points, last);
    let mut start = 0;
    for &index in settled {
        let after = knot_at(points, index);
        for point in &mut points[start..index] {
            point.at[axis] += shift_between(before, after, point.at[axis]);
        }
        points[index].at[axis] += after[1];
        before = after;
        start = index + 1;
    }
    for point in &mut points[start..] {
        point.at[axis] += shift_between(before, first_knot, point.at[axis]);
    }
}
