//! Gives a widget a rectangle by changing its offsets and size, and never its anchors.

use std::rc::Rc;

use maodian::props::*;
use maodian::{
    AspectFrom, Axis, DerivedSize, Direction, Dock, Edge, FromValue, Kind, Length, Property, Rect, Target, Value, Vec2,
};
use maodian_document::NodeId;

use super::anchors::Placement;
use crate::context::Context;
use crate::model::attributes::number;
use crate::model::fault::Result;

/// The edge anchors' properties: for each axis, the start edge and the end edge.
pub(crate) const EDGES: [[Property<Option<Rc<Edge>>>; 2]; 2] = [[LEFT, RIGHT], [TOP, BOTTOM]];
const SIZES: [Property<Option<Length>>; 2] = [WIDTH, HEIGHT];

/// Adds whole units to `old` so that layout, which rounds halves up, rounds the result to `exact`. Its fraction is
/// kept.
fn toward(old: f32, exact: f32) -> f32 {
    ((old + (exact - old - 0.501).ceil()) * 100.0).round() / 100.0 + 0.0
}

/// A size that is taken from another widget, with `more` added to its offset. `None` for any other size.
pub(crate) fn with_offset(size: &Value, more: f32) -> Option<String> {
    let Value::DerivedSize(size) = size else { return None };
    let DerivedSize::Of { target, axis, length } = DerivedSize::clone(size) else { return None };
    let length = Length { units: toward(length.units, length.units + more), ..length };
    Some(DerivedSize::Of { target, axis, length }.to_string())
}

/// An edge anchor as a person would write it.
pub(crate) fn format_edge(edge: &Edge, axis: Axis, is_end: bool, prefers_percent: bool) -> String {
    let Length { fraction, units } = edge.place;
    if edge.target == Target::Parent && fraction == f32::from(is_end) && !prefers_percent {
        return number(units);
    }
    let names = [EDGES[axis as usize][0].name(), "center", EDGES[axis as usize][1].name()];
    let named = [0.0, 0.5, 1.0].iter().position(|known| *known == fraction).filter(|_| !prefers_percent);
    let place = named.map_or_else(|| number(fraction * 100.0) + "%", |index| names[index].to_owned());
    let target = if edge.target == Target::Parent { String::new() } else { format!("{}.", edge.target.name()) };
    let offset =
        if units == 0.0 { String::new() } else { format!("{}{}", if units > 0.0 { "+" } else { "" }, number(units)) };
    format!("{target}{place}{offset}")
}

impl Context {
    /// Drafts the offsets and sizes that put widgets at these rectangles, on the axes that are `true`. Widgets that
    /// are anchored to each other keep the offsets between them.
    ///
    /// # Errors
    /// When an attribute that would have to change is bound.
    pub fn place(&mut self, rects: &[(NodeId, Rect)], axes: [bool; 2]) -> Result {
        // The widgets may be anchored to each other in a chain, and each pass places at least one more of them.
        for _ in 0..rects.len() {
            let before = self.draft.clone();
            for (node, rect) in rects {
                for axis in Axis::BOTH.into_iter().filter(|axis| axes[*axis as usize]) {
                    self.fit(*node, *rect, axis)?;
                }
            }
            if self.draft == before {
                break;
            }
        }
        Ok(())
    }

    /// The laid-out rectangles of those of `nodes` that are widgets.
    pub fn rects(&mut self, nodes: &[NodeId]) -> Vec<(NodeId, Rect)> {
        let model = self.model();
        nodes.iter().filter_map(|node| Some((*node, model.rect(*node)?))).collect()
    }

    fn fit(&mut self, node: NodeId, want: Rect, axis: Axis) -> Result {
        let placement = self.placement(node);
        let size = self.size_value(node, axis);
        let model = self.model();
        let Some((widget, now)) = model.widget(node).zip(model.rect(node)) else { return Ok(()) };
        let ui = &model.ui;
        let edges = EDGES[axis as usize].map(|edge| ui.get(widget, edge).filter(|_| placement == Placement::Anchors));
        let is_derived =
            ui.get(widget, ASPECT).is_some() && (ui.get(widget, ASPECT_FROM) == AspectFrom::Width) == (axis == Axis::Y);
        let is_stretched = match placement {
            Placement::Dock(Dock::Left | Dock::Right) => axis == Axis::Y,
            Placement::Dock(dock) => axis == Axis::X || dock == Dock::Fill,
            _ => edges.iter().all(Option::is_some),
        };
        let to = ui.get(widget, TO);
        let side = ui.get(widget, SIDE).fractions();
        let mut pos = ui.get(widget, POS);
        let pivot = ui.get(widget, PIVOT).unwrap_or(side)[axis];
        let is_mirrored =
            axis == Axis::X && ui.parent(widget).is_some_and(|it| ui.get(it, DIRECTION) == Direction::RightToLeft);
        // Offsets in a right-to-left parent are written as if it were left-to-right, so rectangles are mirrored there.
        let along = |rect: Rect, share: f32| {
            if is_mirrored { -rect.end().x + rect.size.x * share } else { rect.origin[axis] + rect.size[axis] * share }
        };

        if !is_stretched && !is_derived && (now.size[axis] - want.size[axis]).abs() >= 0.5 {
            let whole = model.target_rect(node, &Target::Parent).map_or(0.0, |parent| parent.size[axis]);
            let resized = with_offset(&size, want.size[axis] - now.size[axis]).unwrap_or_else(|| {
                let Length { fraction, units } = Length::from_value(&size);
                Length::new(fraction, toward(units, want.size[axis] - fraction * whole)).to_string()
            });
            self.draft_size(node, axis, Some(resized))?;
        }
        for (is_end, edge) in [false, true].into_iter().zip(&edges) {
            let Some(Edge { target, place }) = edge.as_deref().cloned() else { continue };
            let Some(rect) = self.model().target_rect(node, &target) else { continue };
            let units = toward(place.units, along(want, is_end.into()) - along(rect, place.fraction));
            if units != place.units {
                self.draft_edge(node, axis, is_end, Some(Edge { target, place: Length { units, ..place } }))?;
            }
        }
        if placement == Placement::Anchors
            && edges == [None, None]
            && let Some(rect) = self.model().target_rect(node, &to)
        {
            let offset = &mut pos[axis as usize];
            let units = toward(offset.units, along(want, pivot) - along(rect, side[axis] + offset.fraction));
            if std::mem::replace(&mut offset.units, units) != units {
                self.draft_pos(node, pos)?;
            }
        }
        Ok(())
    }

    pub(super) fn draft_pos(&mut self, node: NodeId, pos: [Length; 2]) -> Result {
        self.draft(node, "pos", Some(format!("{} {}", pos[0], pos[1])))?;
        if pos == <[Length; 2]>::default() && self.document().get(node, "pos") != Some("0 0") {
            self.draft(node, "pos", None)?;
            // Without `pos`, a style's offset or the parent's flow may move the widget. If so, write the zero offset.
            let model = self.model();
            let is_moved = model.widget(node).is_some_and(|widget| model.ui.get(widget, POS) != pos);
            if is_moved || self.placement(node) == Placement::Flow {
                self.draft(node, "pos", Some("0 0".into()))?;
            }
        }
        Ok(())
    }

    pub(super) fn draft_edge(&mut self, node: NodeId, axis: Axis, is_end: bool, edge: Option<Edge>) -> Result {
        let name = EDGES[axis as usize][usize::from(is_end)].name();
        let Some(edge) = edge else { return self.draft_removal(node, name, "none") };
        let prefers_percent = self.attribute(node, name).is_some_and(|old| old.contains('%'));
        self.draft(node, name, Some(format_edge(&edge, axis, is_end, prefers_percent)))
    }

    /// Removes an attribute; or, if a style or a component would then give it another value, writes `neutral`.
    pub(super) fn draft_removal(&mut self, node: NodeId, name: &str, neutral: &str) -> Result {
        self.draft(node, name, None)?;
        let model = self.model();
        let value = model.widget(node).and_then(|widget| model.ui.value(widget, name).ok()).map(|it| it.to_string());
        let is_neutral = value.is_none_or(|value| value.is_empty() || value == neutral);
        if is_neutral { Ok(()) } else { self.draft(node, name, Some(neutral.into())) }
    }

    /// A widget's width or height as it is set, or `Nil` if the element has no widget.
    fn size_value(&mut self, node: NodeId, axis: Axis) -> Value {
        let model = self.model();
        let value = model.widget(node).and_then(|widget| model.ui.value(widget, SIZES[axis as usize]).ok());
        value.and_then(|value| Kind::Size.coerce(value).ok()).unwrap_or_default()
    }

    /// Gives a size that is taken from another widget the length that it has now.
    pub(super) fn fix_size(&mut self, node: NodeId, axis: Axis) -> Result {
        let size = self.model().rect(node).unwrap_or_default().size[axis];
        self.draft_size(node, axis, Some(number(size)))
    }

    /// Writes one size where the element has it already: in `size`, or in `width` or `height`.
    pub(crate) fn draft_size(&mut self, node: NodeId, axis: Axis, length: Option<String>) -> Result {
        let name = |axis: Axis| SIZES[axis as usize].name();
        if self.attribute(node, "size").is_none() || self.attribute(node, name(axis)).is_some() {
            return self.draft(node, name(axis), length);
        }
        let other = self.size_value(node, axis.other());
        let other = (!matches!(other, Value::Nil | Value::Unset)).then(|| other.to_string());
        match (length, axis) {
            (Some(width), Axis::X) => {
                self.draft(node, "size", Some(format!("{width} {}", other.unwrap_or("auto".into()))))
            }
            (Some(height), Axis::Y) => {
                self.draft(node, "size", Some(format!("{} {height}", other.unwrap_or("auto".into()))))
            }
            (None, _) => self.draft(node, "size", None).and_then(|()| self.draft(node, name(axis.other()), other)),
        }
    }

    /// The point that a widget turns about, in fractions of its size.
    pub(crate) fn pivot(&mut self, node: NodeId) -> Vec2 {
        let model = self.model();
        let Some(widget) = model.widget(node) else { return Vec2::ZERO };
        model.ui.get(widget, PIVOT).unwrap_or(model.ui.get(widget, SIDE).fractions())
    }
}
