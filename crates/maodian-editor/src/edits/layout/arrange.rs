//! Nudge, align, distribute, order, ungroup and re-parent.

use maodian::{Axis, Rect, Target, Vec2};
use maodian_document::{Node, NodeId};

use super::anchors::Placement;
use super::grouping;
use crate::context::Context;
use crate::context::command::Command;
use crate::model::fault::{Fault, Result};

const NUDGES: [(&str, &[&str], [f32; 2]); 8] = [
    ("nudge-left", &["left"], [-1.0, 0.0]),
    ("nudge-right", &["right"], [1.0, 0.0]),
    ("nudge-up", &["up"], [0.0, -1.0]),
    ("nudge-down", &["down"], [0.0, 1.0]),
    ("shove-left", &["shift+left"], [-10.0, 0.0]),
    ("shove-right", &["shift+right"], [10.0, 0.0]),
    ("shove-up", &["shift+up"], [0.0, -10.0]),
    ("shove-down", &["shift+down"], [0.0, 10.0]),
];
const ALIGNMENTS: [(&str, &[&str], Axis, f32); 6] = [
    ("align-left", &["alt+a"], Axis::X, 0.0),
    ("align-center", &["alt+h"], Axis::X, 0.5),
    ("align-right", &["alt+d"], Axis::X, 1.0),
    ("align-top", &["alt+w"], Axis::Y, 0.0),
    ("align-middle", &["alt+v"], Axis::Y, 0.5),
    ("align-bottom", &["alt+s"], Axis::Y, 1.0),
];
const ORDERS: [(&str, &[&str], isize); 4] = [
    ("bring-to-front", &["ctrl+shift+]"], isize::MAX),
    ("bring-forward", &["ctrl+]"], 1),
    ("send-backward", &["ctrl+["], -1),
    ("send-to-back", &["ctrl+shift+["], isize::MIN),
];

pub(super) fn install(context: &mut Context) -> Result {
    let on_selection = |command: Command| command.when(Context::can_edit_selection).on_elements();
    let nudges = NUDGES.map(|(name, keys, by)| Command::new(name, move |it| it.nudge(by.into())).keys(keys).unlisted());
    context.add_commands("", nudges.map(on_selection))?;
    let aligns =
        ALIGNMENTS.map(|(name, keys, axis, share)| Command::new(name, move |it| it.align(axis, share)).keys(keys));
    context.add_commands("arrange", aligns.map(on_selection))?;
    let spreads = [("distribute-x", Axis::X), ("distribute-y", Axis::Y)].map(|(name, axis)| {
        Command::new(name, move |it| it.distribute(axis)).when(|it| it.can_edit() && it.tab.selection.len() > 2)
    });
    context.add_commands("arrange", spreads)?;
    let orders = ORDERS.map(|(name, keys, by)| Command::new(name, move |it| it.reorder(by)).keys(keys));
    context.add_commands("arrange", orders.map(on_selection))?;
    let groups = [
        Command::new("group", grouping::group).keys(&["ctrl+g"]),
        Command::new("ungroup", Context::ungroup).keys(&["ctrl+shift+g"]),
    ];
    context.add_commands("arrange", groups.map(on_selection))
}

fn bounds(rects: &[(NodeId, Rect)]) -> Rect {
    rects.iter().map(|(_, rect)| *rect).reduce(Rect::union).unwrap_or_default()
}

impl Context {
    /// The selected widgets that have offsets to change.
    pub(crate) fn movable(&mut self) -> Result<Vec<(NodeId, Rect)>> {
        let (free, held): (Vec<_>, Vec<_>) =
            self.selected_widgets().into_iter().partition(|it| self.placement(*it) == Placement::Anchors);
        match held.first() {
            Some(node) if free.is_empty() => Err(self.why_not_movable(*node)),
            _ => Ok(self.rects(&free)),
        }
    }

    fn why_not_movable(&self, node: NodeId) -> Fault {
        let set_free = |context: &mut Self| context.run("anchor-top-left");
        let is_root = self.document().node(node).zip(self.top()).is_some_and(|(node, top)| node.contains(top));
        match self.placement(node) {
            Placement::Flow => Fault::refused("placed-by-flow").with_fix("fix-place-freely", set_free),
            Placement::Dock(_) => Fault::refused("placed-by-dock").with_fix("fix-undock", set_free),
            _ if !is_root => {
                Fault::refused("placed-by-owner").with_fix("cmd-select-parent", |context| context.run("select-parent"))
            }
            _ if self.tab.entered_from.is_empty() => Fault::refused("placed-by-instance"),
            _ => Fault::refused("placed-by-instance").with_fix("fix-select-instance", Self::leave_mode),
        }
    }

    fn nudge(&mut self, by: Vec2) -> Result {
        if self.selected_widgets().iter().all(|node| self.placement(*node) == Placement::Flow) {
            return self.reorder((by.x + by.y).signum() as isize);
        }
        let rects: Vec<_> = self.movable()?.into_iter().map(|(node, rect)| (node, rect.offset(by))).collect();
        self.edit_on("step-move", |context| context.place(&rects, [by.x != 0.0, by.y != 0.0]))
    }

    /// Lines the selection up within its own bounds, or a lone widget within its parent.
    fn align(&mut self, axis: Axis, share: f32) -> Result {
        let mut rects = self.movable()?;
        let room = match rects[..] {
            [(only, rect)] => self.model().target_rect(only, &Target::Parent).unwrap_or(rect),
            _ => bounds(&rects),
        };
        for (_, rect) in &mut rects {
            rect.origin[axis] = (room.origin[axis] + (room.size[axis] - rect.size[axis]) * share).round();
        }
        self.edit("step-align", |context| context.place(&rects, Axis::BOTH.map(|other| other == axis)))
    }

    fn distribute(&mut self, axis: Axis) -> Result {
        let mut rects = self.movable()?;
        rects.sort_by(|(_, a), (_, b)| a.center()[axis].total_cmp(&b.center()[axis]));
        let room = bounds(&rects);
        let filled = rects.iter().map(|(_, rect)| rect.size[axis]).sum::<f32>();
        let gap = (room.size[axis] - filled) / (rects.len().max(2) - 1) as f32;
        let mut at = room.origin[axis];
        for (_, rect) in &mut rects {
            rect.origin[axis] = at.round();
            at += rect.size[axis] + gap;
        }
        self.edit("step-align", |context| context.place(&rects, Axis::BOTH.map(|other| other == axis)))
    }

    /// Moves the selection past this many of the widgets beside it.
    fn reorder(&mut self, by: isize) -> Result {
        let mut nodes = self.selected_widgets();
        if (by > 0) == (by.unsigned_abs() == 1) {
            nodes.reverse();
        }
        self.edit("step-order", |context| {
            for id in &nodes {
                let Some((node, parent)) = context.document().node(*id).and_then(|it| Some((it, it.parent()?))) else {
                    continue;
                };
                let is_other = |it: &Node<'_>| context.stage.model.widget(it.id()).is_some();
                let siblings: Vec<_> = parent.children().filter(is_other).collect();
                let from = siblings.iter().position(|sibling| *sibling == node).unwrap_or(0);
                let passed = siblings[from.saturating_add_signed(by).min(siblings.len() - 1)];
                if by.unsigned_abs() > 1 || !nodes.contains(&passed.id()) {
                    let parent = parent.id();
                    let position = passed.position() + usize::from(by > 0);
                    context.document_mut()?.move_to(&[*id], parent, position)?;
                }
            }
            Ok(())
        })
    }

    fn ungroup(&mut self) -> Result {
        let mut groups = self.selected_widgets();
        groups.retain(|group| self.document().node(*group).is_some_and(|it| it.children().next().is_some()));
        self.edit("cmd-ungroup", |context| {
            let mut freed = Vec::new();
            for group in groups {
                let inside: Vec<_> =
                    context.document().node(group).iter().flat_map(|it| it.children()).map(Node::id).collect();
                let rects = context.rects(&inside);
                context.detach_anchors_to(&[group])?;
                context.remove_tracks_of(&[group])?;
                // What belongs to the group itself, such as its `When`s, goes with it.
                let own: Vec<_> = inside.into_iter().filter(|it| rects.iter().all(|(node, _)| node != it)).collect();
                context.document_mut()?.remove(&own)?;
                freed.extend(context.document_mut()?.unwrap(group)?);
                context.fit_to_new_parent(&rects)?;
            }
            if !freed.is_empty() {
                context.select(freed);
            };
            Ok(())
        })
    }

    /// Moves elements into `parent`, before its child at `position`. Widgets stay where they are on the screen, unless
    /// the new parent arranges its children.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn reparent(&mut self, nodes: &[NodeId], parent: NodeId, position: usize) -> Result {
        let outermost = self.document().outermost(nodes)?;
        let movers: Vec<_> =
            outermost.into_iter().filter(|it| it.parent().map(Node::id) != Some(parent)).map(Node::id).collect();
        let rects = self.rects(&movers);
        self.edit("step-order", |context| {
            context.document_mut()?.move_to(nodes, parent, position)?;
            context.fit_to_new_parent(&rects)
        })
    }

    /// Keeps re-parented widgets at their old rectangles. In a parent with a flow layout, their anchors are removed
    /// instead.
    pub(super) fn fit_to_new_parent(&mut self, rects: &[(NodeId, Rect)]) -> Result {
        self.model();
        for (node, _) in rects {
            if self.is_in_flow(*node) && self.placement(*node) == Placement::Anchors
                || self.placement(*node) == Placement::Owner
            {
                self.drop_anchors(*node)?;
            }
        }
        let anchored: Vec<_> =
            rects.iter().copied().filter(|(node, _)| self.placement(*node) == Placement::Anchors).collect();
        self.place(&anchored, [true; 2])?;
        self.write_draft()
    }
}
