//! Graphs: rectangles and circles are panels, and the others are shapes.

use super::Builder;
use crate::Element;
use crate::fairygui::read::{Node, Object, list, parse_number};
use crate::spelling::{color, number, numbers};

const MOST_SIDES: usize = 360;

impl Builder<'_, '_> {
    pub(super) fn graph(&mut self, object: &Object) -> Element {
        let node = object.node;
        let is_rigid = !object.is_resized() && !object.is_stretched(0) && !object.is_stretched(1);
        let mut graph = match node.get("type") {
            Some("rect") => Element::new("Panel"),
            Some("eclipse" | "ellipse") if is_rigid && object.size[0] == object.size[1] => {
                Element::new("Panel").with("radius", "50%")
            }
            Some("eclipse" | "ellipse") => Element::new("Shape").with("form", "ellipse"),
            Some("polygon") => {
                let coordinates: Vec<_> = list(node.get("points")).into_iter().filter_map(parse_number).collect();
                polygon(coordinates.as_chunks().0)
            }
            Some("regular_polygon") => {
                let mut shape = polygon(&regular_polygon(node, object.size));
                if !is_rigid && object.size.iter().all(|side| *side > 0.0) {
                    shape.set("view-box", format!("0 0 {}", numbers(&object.size)));
                }
                shape
            }
            other => {
                if let Some(kind) = other.filter(|kind| *kind != "empty") {
                    self.dropped(node, format!("the unknown graph `{kind}`"));
                }
                Element::new("Panel")
            }
        };
        if matches!(node.get("type"), Some("rect" | "eclipse" | "ellipse" | "polygon" | "regular_polygon")) {
            paint_graph(node, &mut graph);
        }
        node.ignore(&["lineSize", "lineColor", "fillColor", "corner", "points", "sides", "startAngle", "distances"]);
        graph
    }
}

/// Gives an element the fill, line and corners of a graph.
pub(super) fn paint_graph(node: &Node, element: &mut Element) {
    element.set("background", color(node.color("fillColor").unwrap_or([u8::MAX; 4])));
    let width = node.number("lineSize").unwrap_or(1.0);
    let line = node.color("lineColor").unwrap_or([0, 0, 0, u8::MAX]);
    if width > 0.0 && line[3] > 0 {
        element.set("border", format!("{} {}", number(width), color(line)));
    }
    let corners: Vec<_> = list(node.get("corner")).into_iter().filter_map(parse_number).map(|it| it.max(0.0)).collect();
    match corners[..] {
        _ if !node.is("type", "rect") || corners.iter().all(|corner| *corner == 0.0) => {}
        [top_left, top_right, bottom_left, bottom_right] => {
            element.set("radius", numbers(&[top_left, top_right, bottom_right, bottom_left]));
        }
        _ => element.set("radius", number(corners[0])),
    }
}

fn polygon(points: &[[f32; 2]]) -> Element {
    let spelt: Vec<_> = points.iter().map(|point| point.map(number).join(",")).collect();
    if spelt.is_empty() {
        Element::new("Shape").with("path", "M0 0")
    } else {
        Element::new("Shape").with("points", spelt.join(" "))
    }
}

fn regular_polygon(node: &Node, size: [f32; 2]) -> Vec<[f32; 2]> {
    let sides = node.count("sides").clamp(3, MOST_SIDES);
    let start = node.number("startAngle").unwrap_or_default();
    let distances = list(node.get("distances"));
    let radius = size[0].min(size[1]) / 2.0;
    let vertex = |at: usize| {
        let distance = radius * distances.get(at).and_then(|text| parse_number(text)).unwrap_or(1.0).clamp(0.0, 8.0);
        let (sin, cos) = (start + 360.0 * at as f32 / sides as f32).to_radians().sin_cos();
        [radius + distance * cos, radius + distance * sin].map(|length| (length * 10.0).round() / 10.0)
    };
    (0..sides).map(vertex).collect()
}
