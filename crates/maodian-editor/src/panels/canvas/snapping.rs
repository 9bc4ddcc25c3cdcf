//! Pulls a dragged rectangle to its siblings', its parent's and the guides' lines, and shows the distances.

use maodian::{Axis, Modifiers, Rect, Target, Vec2};
use maodian_document::{Node, NodeId};

use super::state::{Drag, MEASURE};
use crate::context::Context;
use crate::model::attributes::number;
use crate::model::sketch::Drawing;

/// How near a line must be to snap to it, in the canvas's units.
const SNAP_DISTANCE: f32 = 6.0;
/// The grid's spacing, in the previewed screen's units.
pub(super) const GRID: f32 = 8.0;

pub(super) struct Snapper {
    parent: Rect,
    siblings: Vec<Rect>,
}

fn lines(rect: Rect, axis: Axis) -> [f32; 3] {
    [rect.origin[axis], rect.center()[axis], rect.end()[axis]]
}

/// The point that is at `along` on `axis` and at `across` on the other.
pub(super) fn point_on(axis: Axis, along: f32, across: f32) -> Vec2 {
    if axis == Axis::X { Vec2::new(along, across) } else { Vec2::new(across, along) }
}

impl Snapper {
    /// Collects the parent and the siblings to snap to, leaving out `moving` and whatever is anchored to it.
    pub(super) fn around(context: &mut Context, moving: &[NodeId]) -> Self {
        let document = context.document();
        let mut moving = moving.to_vec();
        let first = moving.first().copied();
        let references = document.references();
        while let Some(user) =
            references.iter().find(|it| it.target.is_some_and(|to| moving.contains(&to)) && !moving.contains(&it.node))
        {
            moving.push(user.node);
        }
        let siblings = first.and_then(|first| document.node(first)?.parent()).into_iter().flat_map(Node::children);
        let still: Vec<_> = siblings
            .map(Node::id)
            .filter(|node| !moving.contains(node) && !context.tab.hidden.contains(node))
            .collect();
        let model = context.model();
        let parent = first.and_then(|first| model.target_rect(first, &Target::Parent)).unwrap_or_default();
        let shown = |node: NodeId| {
            model.widget(node).filter(|widget| model.ui.is_shown(*widget)).and_then(|_| model.drawn_rect(node))
        };
        Self { parent, siblings: still.into_iter().filter_map(shown).filter(|rect| *rect != parent).collect() }
    }

    /// How far to move on `axis` so that one of `places` lands on a line.
    pub(super) fn pull(&self, context: &Context, drag: Drag, axis: Axis, places: &[f32]) -> f32 {
        if !context.is_on("snap") || drag.modifiers.contains(Modifiers::CTRL) {
            return 0.0;
        }
        let guides = context.tab.guides.iter().filter(|guide| guide.0 == axis).map(|guide| guide.1);
        let all = guides.chain([&self.parent].into_iter().chain(&self.siblings).flat_map(|rect| lines(*rect, axis)));
        let reach = SNAP_DISTANCE / context.tab.camera.zoom;
        let pulls =
            all.flat_map(|line| places.iter().map(move |place| line - place)).filter(|pull| pull.abs() <= reach);
        let to_grid = context.is_on("show-grid").then(|| (places[0] / GRID).round() * GRID - places[0]);
        pulls.min_by(|a, b| a.abs().total_cmp(&b.abs())).or(to_grid).unwrap_or(0.0)
    }

    /// Marks the lines that `rect` lies on, and its distance to the nearest thing on each side.
    pub(super) fn draw(&self, context: &Context, rect: Rect, marks: &mut Drawing) {
        let camera = context.tab.camera;
        for (axis, cross) in Axis::BOTH.map(|axis| (axis, axis.other())) {
            let at = |along, across| camera.to_canvas(point_on(axis, along, across));
            for place in lines(rect, axis) {
                let meets = |other: &&Rect| lines(**other, axis).iter().any(|line| (line - place).abs() <= 0.5);
                if let Some(span) =
                    [&self.parent].into_iter().chain(&self.siblings).filter(meets).copied().reduce(Rect::union)
                {
                    let span = span.union(rect);
                    marks.line(at(place, span.origin[cross]), at(place, span.end()[cross]), MEASURE);
                }
            }
            let beside = || {
                self.siblings
                    .iter()
                    .filter(|it| it.origin[cross] < rect.end()[cross] && it.end()[cross] > rect.origin[cross])
            };
            let start = rect.origin[axis];
            let end = rect.end()[axis];
            let middle = rect.center()[cross];
            let before = beside()
                .map(|it| it.end()[axis])
                .filter(|edge| *edge <= start)
                .fold(self.parent.origin[axis], f32::max);
            let after =
                beside().map(|it| it.origin[axis]).filter(|edge| *edge >= end).fold(self.parent.end()[axis], f32::min);
            for (from, to) in [(before, start), (end, after)].into_iter().filter(|(from, to)| to - from >= 1.0) {
                marks.dashes(at(from, middle), at(to, middle), MEASURE);
                marks.badge(at((from + to) / 2.0, middle), number((to - from).round()), MEASURE);
            }
        }
    }
}
