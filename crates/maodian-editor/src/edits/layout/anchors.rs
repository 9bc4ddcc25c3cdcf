//! Changes what a widget is anchored to, and keeps it where it is.

use maodian::props::*;
use maodian::{Axis, Dock, Edge, FlowLayout, Kind, Length, Side, Target, Value, Vec2};
use maodian_document::{Document, NodeId, Reference};

use super::fitting::EDGES;
use crate::context::Context;
use crate::context::command::Command;
use crate::model::attributes::number;
use crate::model::fault::{Fault, Result};

/// What decides a widget's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placement {
    Anchors,
    Dock(Dock),
    Flow,
    /// It is a component's root, which each instance places, or a row, a page or the like, which its owner places.
    Owner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Preset {
    Point(Side),
    /// Whether it stretches along each axis.
    Stretch([bool; 2]),
    Dock(Dock),
    Flow,
}

impl Preset {
    /// Every preset, with the name of its command.
    pub(crate) const ALL: [(&str, Self); 18] = [
        ("anchor-top-left", Self::Point(Side::TopLeft)),
        ("anchor-top", Self::Point(Side::Top)),
        ("anchor-top-right", Self::Point(Side::TopRight)),
        ("anchor-left", Self::Point(Side::Left)),
        ("anchor-center", Self::Point(Side::Center)),
        ("anchor-right", Self::Point(Side::Right)),
        ("anchor-bottom-left", Self::Point(Side::BottomLeft)),
        ("anchor-bottom", Self::Point(Side::Bottom)),
        ("anchor-bottom-right", Self::Point(Side::BottomRight)),
        ("stretch-x", Self::Stretch([true, false])),
        ("stretch-y", Self::Stretch([false, true])),
        ("stretch-both", Self::Stretch([true, true])),
        ("dock-top", Self::Dock(Dock::Top)),
        ("dock-bottom", Self::Dock(Dock::Bottom)),
        ("dock-left", Self::Dock(Dock::Left)),
        ("dock-right", Self::Dock(Dock::Right)),
        ("dock-fill", Self::Dock(Dock::Fill)),
        ("anchor-none", Self::Flow),
    ];
}

pub(super) fn commands() -> impl Iterator<Item = Command> {
    Preset::ALL.into_iter().map(|(name, preset)| {
        let apply = move |context: &mut Context| {
            let nodes = context.selected_widgets();
            let moves = context.ui.modifiers().contains(maodian::Modifiers::SHIFT);
            context.edit("step-anchor", |context| {
                nodes.iter().try_for_each(|node| context.apply_preset(*node, preset, moves))
            })
        };
        let is_in_use =
            move |context: &Context| context.selected().and_then(|node| context.preset_of(node.id())) == Some(preset);
        Command::new(name, apply).when(Context::can_edit_selection).checked(is_in_use)
    })
}

impl Context {
    pub(crate) fn placement(&self, node: NodeId) -> Placement {
        let ui = &self.stage.model.ui;
        let Some(widget) = self.stage.model.widget(node) else {
            return Placement::Anchors;
        };
        let has_edge = || EDGES.as_flattened().iter().any(|edge| ui.get(widget, *edge).is_some());
        let has_point = || ["side", "pos", "to"].iter().any(|name| ui.is_set(widget, *name));
        let element = self.document().node(node);
        let parent = element.and_then(|node| node.parent()).map(|parent| parent.name());
        match ui.get(widget, DOCK) {
            _ if matches!(parent, Some("Table" | "Column" | "List" | "Tree" | "Tooltip" | "DragGhost"))
                || element
                    .is_some_and(|node| matches!(node.name(), "Tab" | "Option" | "ContextMenu" | "Component"))
                || self.top().is_some_and(|top| top.id() == node) =>
            {
                Placement::Owner
            }
            Dock::None if !self.is_in_flow(node) || has_edge() || has_point() => Placement::Anchors,
            Dock::None => Placement::Flow,
            dock => Placement::Dock(dock),
        }
    }

    /// Whether an element's parent arranges the children that have no anchor.
    pub(crate) fn is_in_flow(&self, node: NodeId) -> bool {
        self.document()
            .node(node)
            .and_then(|node| node.parent())
            .is_some_and(|parent| self.flow_of(parent.id()) != FlowLayout::None)
    }

    pub(crate) fn flow_of(&self, node: NodeId) -> FlowLayout {
        self.stage.model.widget(node).map_or(FlowLayout::None, |widget| self.stage.model.ui.get(widget, LAYOUT))
    }

    fn preset_of(&self, node: NodeId) -> Option<Preset> {
        let ui = &self.stage.model.ui;
        let widget = self.stage.model.widget(node)?;
        let counts = EDGES.map(|pair| pair.iter().filter(|edge| ui.get(widget, **edge).is_some()).count());
        match self.placement(node) {
            Placement::Dock(dock) => Some(Preset::Dock(dock)),
            Placement::Flow => Some(Preset::Flow),
            Placement::Owner => None,
            Placement::Anchors if counts == [0, 0] => Some(Preset::Point(ui.get(widget, SIDE))),
            Placement::Anchors => counts.contains(&2).then(|| Preset::Stretch(counts.map(|count| count == 2))),
        }
    }

    /// Drafts a preset. With `moves`, the widget also goes to where the preset points.
    pub(crate) fn apply_preset(&mut self, node: NodeId, preset: Preset, moves: bool) -> Result {
        let Some(mut rect) = self.model().rect(node) else { return Ok(()) };
        let parent = self.model().target_rect(node, &Target::Parent).unwrap_or(rect);
        match preset {
            Preset::Point(side) => {
                self.anchor_to_point(node, Target::Parent, side)?;
                rect.origin =
                    if moves { parent.origin + (parent.size - rect.size) * side.fractions() } else { rect.origin };
            }
            Preset::Stretch(axes) => {
                for axis in Axis::BOTH.into_iter().filter(|axis| axes[*axis as usize]) {
                    self.anchor_edge(node, axis, false, Some((Target::Parent, 0.0)))?;
                    self.anchor_edge(node, axis, true, Some((Target::Parent, 1.0)))?;
                    if moves {
                        rect.origin[axis] = parent.origin[axis];
                        rect.size[axis] = parent.size[axis];
                    }
                }
            }
            Preset::Dock(dock) => {
                self.drop_anchors(node)?;
                self.draft(node, "dock", Some(dock.name().into()))?;
            }
            Preset::Flow => self.drop_anchors(node)?,
        }
        self.place(&[(node, rect)], [true; 2])
    }

    /// Drafts an edge's anchor to a share of the way along a target, or with `None` takes it off.
    pub(crate) fn anchor_edge(&mut self, node: NodeId, axis: Axis, is_end: bool, to: Option<(Target, f32)>) -> Result {
        self.keeping_place(node, |context| {
            context.draft_removal(node, "dock", "none")?;
            let edge = to.map(|(target, share)| Edge { target, place: Length::new(share, 0.0) });
            context.draft_edge(node, axis, is_end, edge)?;
            let model = context.model();
            let Some(widget) = model.widget(node) else { return Ok(()) };
            let counts = EDGES.map(|pair| pair.iter().filter(|edge| model.ui.get(widget, **edge).is_some()).count());
            let mut pos = model.ui.get(widget, POS);
            if counts[axis as usize] == 2 {
                context.draft_size(node, axis, None)?;
            }
            if !counts.contains(&0) {
                return ["side", "to", "pos"].iter().try_for_each(|name| context.draft(node, name, None));
            }
            pos[axis as usize] = Length::default();
            context.draft_pos(node, pos)
        })
    }

    /// Drafts a point anchor in place of any others.
    pub(crate) fn anchor_to_point(&mut self, node: NodeId, target: Target, side: Side) -> Result {
        self.keeping_place(node, |context| {
            context.drop_edges(node)?;
            match side {
                Side::TopLeft => context.draft_removal(node, "side", side.name())?,
                _ => context.draft(node, "side", Some(side.name().into()))?,
            }
            match target {
                Target::Parent => context.draft_removal(node, "to", "parent")?,
                _ => context.draft(node, "to", Some(target.name().into()))?,
            }
            context.draft_pos(node, Default::default())
        })
    }

    /// Drafts another target for the anchor in the attribute `name`.
    pub(crate) fn retarget(&mut self, node: NodeId, name: &str, target: Target) -> Result {
        let Some(index) = EDGES.as_flattened().iter().position(|edge| edge.name() == name) else {
            let written = Some(target.name().to_owned()).filter(|_| target != Target::Parent);
            return self.keeping_place(node, |context| context.draft(node, name, written));
        };
        let axis = Axis::BOTH[index / 2];
        let is_end = index % 2 == 1;
        let model = self.model();
        let share = match model.rect(node).zip(model.target_rect(node, &target)) {
            Some((own, rect)) if matches!(target, Target::Widget(_)) => {
                let edge = if is_end { own.end()[axis] } else { own.origin[axis] };
                f32::from(edge > rect.center()[axis])
            }
            _ => f32::from(is_end),
        };
        self.anchor_edge(node, axis, is_end, Some((target, share)))
    }

    pub(crate) fn drop_anchors(&mut self, node: NodeId) -> Result {
        self.drop_edges(node)?;
        ["side", "to", "pos"].iter().try_for_each(|name| self.draft(node, name, None))
    }

    fn drop_edges(&mut self, node: NodeId) -> Result {
        ["dock", "left", "top", "right", "bottom"].iter().try_for_each(|name| self.draft_removal(node, name, "none"))
    }

    /// Runs a change of anchors, then fits the offsets and, for a turned or scaled widget, the pivot to how it was.
    fn keeping_place(&mut self, node: NodeId, change: impl FnOnce(&mut Self) -> Result) -> Result {
        let pivot = self.pivot(node);
        let model = self.model();
        let (widget, rect) = model.widget(node).zip(model.rect(node)).ok_or(Fault::refused("misplaced"))?;
        let is_transformed = model.ui.get(widget, ROTATE) != 0.0 || model.ui.get(widget, SCALE) != Vec2::splat(1.0);
        change(self)?;
        if is_transformed && self.pivot(node) != pivot {
            self.draft_pivot(node, pivot)?;
        }
        self.place(&[(node, rect)], [true; 2])
    }

    pub(crate) fn draft_pivot(&mut self, node: NodeId, pivot: Vec2) -> Result {
        let named = Self::side_at(pivot).map(|side| side.name().to_owned());
        self.draft(node, "pivot", named.or_else(|| Some(format!("{} {}", number(pivot.x), number(pivot.y)))))
    }

    /// The one of the nine points that is at these fractions.
    pub(crate) fn side_at(fractions: Vec2) -> Option<Side> {
        Preset::ALL.iter().find_map(|(_, preset)| match preset {
            Preset::Point(side) if side.fractions() == fractions => Some(*side),
            _ => None,
        })
    }

    /// How `node` names `other` in an anchor. An element with no id is given one.
    pub(crate) fn target_for(&mut self, node: NodeId, other: NodeId) -> Result<Target> {
        let document = self.document_mut()?;
        let (own, target) = document.node(node).zip(document.node(other)).ok_or(Fault::refused("misplaced"))?;
        if own.parent() == Some(target) {
            return Ok(Target::Parent);
        }
        if target.parent().is_none() {
            return Ok(Target::Screen);
        }
        let id = target.get("id").map_or_else(|| document.free_id(&target.name().to_lowercase()), str::to_owned);
        document.set(other, "id", &id)?;
        Target::parse(&id).ok_or(Fault::Refused("bad-id", id))
    }

    /// Re-anchors to its parent each widget that is anchored to one of `leaving`, without moving it. A size that
    /// is taken from one of them becomes a number.
    pub(crate) fn detach_anchors_to(&mut self, leaving: &[NodeId]) -> Result {
        let document = self.document();
        let goes = |node| leaving.contains(&node);
        let mut users = document.references();
        users.retain(|user| user.is_local && user.target.is_some_and(goes) && !goes(user.node));
        let sizes: Vec<_> =
            users.iter().flat_map(|user| sized_axes(document, user).map(|axis| (user.node, axis))).collect();
        users.retain(|user| ["to", "left", "top", "right", "bottom"].contains(&user.attribute.as_str()));
        for (node, axis) in sizes {
            self.fix_size(node, axis)?;
        }
        for user in &users {
            self.retarget(user.node, &user.attribute, Target::Parent)?;
        }
        self.write_draft()
    }
}

/// The axes on which an element takes its size from the widget that `reference` names.
fn sized_axes(document: &Document, reference: &Reference) -> impl Iterator<Item = Axis> + use<> {
    let value = document.get(reference.node, &reference.attribute).unwrap_or_default();
    let is_first = value.get(..reference.range.start).is_some_and(|before| before.trim().is_empty());
    let is_same = |sizes: Value| matches!(sizes.as_list(), Some([width, height]) if width == height);
    let axes: &[Axis] = match reference.attribute.as_str() {
        "size" if Kind::Sizes.parse(value).is_ok_and(is_same) => &Axis::BOTH,
        "size" if is_first => &[Axis::X],
        "width" => &[Axis::X],
        "size" | "height" => &[Axis::Y],
        _ => &[],
    };
    axes.iter().copied()
}
