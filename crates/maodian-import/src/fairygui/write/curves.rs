//! Easings, and the curves of motion paths and custom easings.

use super::Builder;
use crate::fairygui::read::{Node, list, parse_number};
use crate::spelling::number;

pub(super) const DEFAULT_EASING: &str = "out-quad";
/// A custom easing of several segments becomes this many straight steps for each.
const STEPS: usize = 8;
const MOST_SEGMENTS: usize = 500;

type Point = [f32; 2];

/// A cubic Bézier curve: its start, two control points and its end.
pub(super) type Segment = [Point; 4];

pub(super) enum Easing {
    Named(String),
    /// Points of the curve after its start, as shares of the time and of the way.
    Sampled(Vec<Point>),
}

impl Builder<'_, '_> {
    pub(super) fn easing(&mut self, node: &Node) -> Easing {
        let custom = node.get("customEase");
        let Some(name) = node.get("ease") else { return Easing::Named(DEFAULT_EASING.into()) };
        if name == "Custom" {
            return custom_easing(&segments(custom.unwrap_or_default()));
        }
        Easing::Named(named_easing(name).unwrap_or_else(|| {
            self.approximated(node, format!("the unknown easing `{name}` becomes `{DEFAULT_EASING}`"));
            DEFAULT_EASING.into()
        }))
    }

    /// An easing for where there can be no keys in between.
    pub(super) fn single_easing(&mut self, node: &Node) -> String {
        match self.easing(node) {
            Easing::Named(name) => name,
            Easing::Sampled(_) => {
                self.approximated(node, "a custom easing of several segments becomes `ease`");
                "ease".into()
            }
        }
    }
}

fn named_easing(name: &str) -> Option<String> {
    if name == "Linear" {
        return Some("linear".into());
    }
    let (family, end) = name.split_once('.')?;
    let end = [("In", "in"), ("Out", "out"), ("InOut", "in-out")].into_iter().find(|(known, _)| *known == end)?.1;
    let families = ["Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Elastic", "Back", "Bounce"];
    let family = if family == "Cube" { "Cubic" } else { family };
    families.contains(&family).then(|| format!("{end}-{}", family.to_lowercase()))
}

fn custom_easing(segments: &[Segment]) -> Easing {
    match segments {
        [] => Easing::Named("linear".into()),
        [[[0.0, 0.0], first, second, [1.0, 1.0]]] if [first, second].iter().all(|it| (0.0..=1.0).contains(&it[0])) => {
            Easing::Named(format!(
                "cubic-bezier({})",
                [first[0], first[1], second[0], second[1]].map(number).join(", ")
            ))
        }
        _ => {
            let steps = |segment: &Segment| {
                (1..=STEPS).map(|step| point_on(segment, step as f32 / STEPS as f32)).collect::<Vec<_>>()
            };
            let mut points: Vec<_> =
                segments.iter().flat_map(steps).filter(|point| point[0] > 0.0 && point[0] < 1.0).collect();
            points.sort_by(|a, b| a[0].total_cmp(&b[0]));
            points.push([1.0, 1.0]);
            Easing::Sampled(points)
        }
    }
}

fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn point_on([a, b, c, d]: &Segment, share: f32) -> Point {
    let [ab, bc, cd] = [between(*a, *b, share), between(*b, *c, share), between(*c, *d, share)];
    between(between(ab, bc, share), between(bc, cd, share), share)
}

/// Reads a flat list of points, each with the kind of the segment that follows it and that segment's controls.
pub(super) fn segments(text: &str) -> Vec<Segment> {
    let numbers: Vec<_> = list(Some(text)).into_iter().map(|text| parse_number(text).unwrap_or_default()).collect();
    let mut points: Vec<(Point, &[f32], bool)> = Vec::new();
    let mut rest = &numbers[..];
    while let [kind, x, y, after @ ..] = rest {
        let count = [0, 2, 5, 0].get(*kind as usize).copied().unwrap_or_default().min(after.len());
        points.push(([*x, *y], &after[..count], *kind == 0.0));
        rest = &after[count..];
    }
    points.truncate(MOST_SEGMENTS + 1);
    let segment = |at: usize| {
        let ((start, controls, is_spline), (end, _, continues)) = (points[at], points[at + 1]);
        match *controls {
            [x, y] => [start, between(start, [x, y], 2.0 / 3.0), between(end, [x, y], 2.0 / 3.0), end],
            [x1, y1, x2, y2, ..] => [start, [x1, y1], [x2, y2], end],
            _ if is_spline => {
                // A Catmull-Rom spline leaves each point parallel to the line through its two neighbours.
                let before =
                    at.checked_sub(1).map(|at| points[at]).filter(|point| point.2).map_or(start, |point| point.0);
                let beyond = points.get(at + 2).filter(|_| continues).map_or(end, |point| point.0);
                let first = [0, 1].map(|axis| start[axis] + (end[axis] - before[axis]) / 6.0);
                [start, first, [0, 1].map(|axis| end[axis] - (beyond[axis] - start[axis]) / 6.0), end]
            }
            _ => [start, between(start, end, 1.0 / 3.0), between(start, end, 2.0 / 3.0), end],
        }
    };
    (0..points.len().saturating_sub(1)).map(segment).collect()
}

/// SVG path data, with `offset` added to every point.
pub(super) fn path_data(segments: &[Segment], offset: Point) -> String {
    let spell =
        |point: Point| [0, 1].map(|axis| number(((point[axis] + offset[axis]) * 10.0).round() / 10.0)).join(" ");
    let start = segments.first().map(|segment| format!("M{}", spell(segment[0])));
    let curves =
        segments.iter().map(|[_, first, second, end]| format!("C{} {} {}", spell(*first), spell(*second), spell(*end)));
    start.into_iter().chain(curves).collect::<Vec<_>>().join(" ")
}
