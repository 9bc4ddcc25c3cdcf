//! Turns relations into anchors, and spells a rectangle of an object with its anchors.

mod motion;
mod rules;

use self::rules::{Anchor, Axis, Extent, RootSize, Rule, Solver};
use super::read::{Component, Kind, Library, Object, Rect};
use crate::spelling::{number, numbers};
use crate::{Element, Report};

pub(super) type Attributes = Vec<(&'static str, String)>;

pub(super) const SIZES: [&str; 2] = ["width", "height"];
const EDGES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];
const POINTS: [[&str; 3]; 3] =
    [["top-left", "top", "top-right"], ["left", "center", "right"], ["bottom-left", "bottom", "bottom-right"]];

pub(super) struct Geometry<'c> {
    component: &'c Component<'c>,
    axes: [Axis; 2],
    /// For each object: the pivot that it needs, the one that its component's root gives it, and the axes on which
    /// it is placed by `pos` and not by an edge.
    pivots: Vec<Option<[f32; 2]>>,
    inherited_pivots: Vec<Option<[f32; 2]>>,
    uses_pos: Vec<[bool; 2]>,
    is_followed: Vec<bool>,
}

impl<'c> Geometry<'c> {
    pub(super) fn of(library: &Library, component: &'c Component<'c>, report: &mut Report) -> Self {
        let inherited = |object: &Object| match object.kind {
            Kind::Instance(used) if object.holder.is_none() => Some(library.components[used].pivot),
            _ => None,
        };
        let inherited_pivots: Vec<_> =
            component.objects.iter().map(|object| inherited(object).filter(|pivot| *pivot != [0.0; 2])).collect();
        let needed = |(object, inherited): (&Object, &Option<_>)| {
            (object.pivot != [0.0; 2] || inherited.is_some() || is_transformed(object)).then_some(object.pivot)
        };
        let pivots: Vec<_> = component.objects.iter().zip(&inherited_pivots).map(needed).collect();
        let axes = [0, 1].map(|axis| Solver::solve(component, axis, &pivots, report));
        let mut is_followed = vec![false; pivots.len()];
        for axis in &axes {
            let by_root = match axis.root {
                RootSize::Fixed => None,
                RootSize::Follows(target, _) => Some(target),
                RootSize::Reaches(anchor) => anchor.target,
            };
            for target in axis.rules.iter().flat_map(|rule| rule.targets()).chain(by_root) {
                is_followed[target] = true;
            }
        }
        let mut geometry = Self { component, axes, pivots, inherited_pivots, uses_pos: Vec::new(), is_followed };
        geometry.uses_pos = (0..component.objects.len()).map(|object| geometry.choose_form(object, report)).collect();
        geometry
    }

    /// Decides on which axes an object is placed by `pos`. Both axes then share one target and the pivot.
    fn choose_form(&mut self, at: usize, report: &mut Report) -> [bool; 2] {
        let object = &self.component.objects[at];
        let pivot = self.pivots[at];
        for axis in 0..2 {
            self.prefer_full_size(at, axis);
        }
        let point = |axis: usize| match self.axes[axis].rules[at] {
            Rule::Point { at, own, .. } if pivot.is_none_or(|pivot| pivot[axis] == own) => Some((at.target, own)),
            _ => None,
        };
        let points = [point(0), point(1)];
        let share_target = points[0].zip(points[1]).is_some_and(|(x, y)| x.0 == y.0);
        if share_target && !needs_separate_axes(object) {
            return [true; 2];
        }
        let mut uses_pos = [0, 1].map(|axis| {
            let is_rigid = !object.is_auto[axis] && !object.is_resized() && !object.is_stretched(axis);
            match &mut self.axes[axis].rules[at] {
                Rule::Point { own, .. } if *own == 0.0 || *own == 1.0 => false,
                // With a size that never changes, the near edge serves as well as any point.
                Rule::Point { own, extent: Extent::Given(size), .. } if is_rigid && *size == Anchor::default() => {
                    *own = 0.0;
                    false
                }
                Rule::Point { .. } => true,
                Rule::Edges(..) => false,
            }
        });
        if let (Rule::Point { own, .. }, true) = (&mut self.axes[1].rules[at], uses_pos == [true; 2] && !share_target) {
            report.approximated(
                &object.node.place,
                format!("`{}` keeps its top edge when its height changes", object.name),
            );
            *own = 0.0;
            uses_pos[1] = false;
        }
        uses_pos
    }

    /// Two edges on those of the parent are written as a size of 100%.
    fn prefer_full_size(&mut self, at: usize, axis: usize) {
        let whole = Anchor { target: None, fraction: 1.0 };
        let (rect, parent) = (self.saved_rect(at), self.target_rect(at, None));
        let fills = rect.start[axis] == parent.start[axis] && rect.size[axis] == parent.size[axis];
        if fills && self.axes[axis].rules[at] == Rule::Edges(Anchor::default(), whole) {
            self.axes[axis].rules[at] = Rule::Point { at: Anchor::default(), own: 0.0, extent: Extent::Given(whole) };
        }
    }

    /// Whether anything is anchored to an object, or takes its size from it.
    pub(super) fn is_followed(&self, object: usize) -> bool {
        self.is_followed[object]
    }

    /// Whether a relation moves an object within its parent along an axis.
    pub(super) fn is_drawn_along(&self, object: usize, axis: usize) -> bool {
        !matches!(self.axes[axis].rules[object], Rule::Point { at, .. } if at == Anchor::default())
    }

    /// The rectangle of the widget that holds the component's objects, in their coordinates.
    fn content_rect(&self) -> Rect {
        let margin = self.component.margin();
        Rect { start: [0.0; 2], size: [0, 1].map(|axis| self.component.size[axis] - margin[axis] - margin[axis + 2]) }
    }

    /// The rectangle of an object's widget while the object has `rect`.
    fn widget_rect(&self, at: usize, mut rect: Rect) -> Rect {
        let object = &self.component.objects[at];
        for axis in (0..2).filter(|axis| self.axes[*axis].covers[at]) {
            rect.size[axis] = self.content_rect().size[axis];
            if object.flow_axis().is_none() {
                rect.start[axis] -= object.rect().start[axis];
            }
        }
        rect
    }

    pub(super) fn saved_rect(&self, at: usize) -> Rect {
        self.widget_rect(at, self.component.objects[at].rect())
    }

    fn target_rect(&self, at: usize, target: Option<usize>) -> Rect {
        target.or(self.component.objects[at].group).map_or_else(|| self.content_rect(), |other| self.saved_rect(other))
    }

    /// The attributes that give an object a rectangle. Their names are the same for any rectangle.
    pub(super) fn place(&self, at: usize, rect: Rect) -> Attributes {
        let flow_axis = self.component.objects[at].group.and_then(|group| self.component.objects[group].flow_axis());
        self.place_on(at, rect, [0, 1].map(|axis| flow_axis != Some(axis)))
    }

    /// As [`Self::place`], with a position only on some axes. A flow decides it on the others.
    pub(super) fn place_on(&self, at: usize, rect: Rect, is_positioned: [bool; 2]) -> Attributes {
        let rect = self.widget_rect(at, rect);
        let offset = |axis: usize, anchor: Anchor, own: f32| {
            let target = self.target_rect(at, anchor.target);
            rect.start[axis] + own * rect.size[axis] - target.start[axis] - anchor.fraction * target.size[axis]
        };
        let mut pivot = self.pivots[at].unwrap_or_default();
        let mut side = [0.0; 2];
        let mut pos = [String::from("0"), String::from("0")];
        let mut to = None;
        let mut edges = Attributes::new();
        let mut sizes = Attributes::new();
        for axis in 0..2 {
            let edge = |end: usize, anchor: Anchor| {
                (EDGES[axis][end], self.edge(axis, end, anchor, offset(axis, anchor, end as f32)))
            };
            match self.axes[axis].rules[at] {
                Rule::Edges(start, end) if is_positioned[axis] => edges.extend([edge(0, start), edge(1, end)]),
                Rule::Edges(..) => sizes.push((SIZES[axis], number(rect.size[axis]))),
                Rule::Point { at: anchor, own, extent } => {
                    sizes.extend(self.size(at, axis, extent, rect.size[axis]).map(|size| (SIZES[axis], size)));
                    if !is_positioned[axis] {
                        if is_positioned[1 - axis] {
                            edges.push((EDGES[axis][0], "0".into()));
                        }
                    } else if self.uses_pos[at][axis] {
                        side[axis] = if [0.5, 1.0].contains(&anchor.fraction) { anchor.fraction } else { 0.0 };
                        pos[axis] = length(anchor.fraction - side[axis], offset(axis, anchor, own));
                        pivot[axis] = own;
                        to = anchor.target;
                    } else {
                        edges.push(edge(own as usize, anchor));
                    }
                }
            }
        }
        let mut attributes = Attributes::new();
        attributes.extend(to.map(|target| ("to", self.component.objects[target].anchor_id().into())));
        if side != [0.0; 2] {
            attributes.push(("side", point(side)));
        }
        if pivot != self.inherited_pivots[at].unwrap_or(side) {
            attributes.push(("pivot", point(pivot)));
        }
        if (0..2).any(|axis| self.uses_pos[at][axis] && is_positioned[axis]) {
            attributes.push(("pos", pos.join(" ")));
        }
        attributes.extend(edges);
        attributes.extend(sizes);
        attributes
    }

    fn edge(&self, axis: usize, end: usize, anchor: Anchor, offset: f32) -> String {
        let Some(target) = anchor.target else {
            // A bare number counts from the parent's edge on the same side.
            return match anchor.fraction {
                fraction if fraction == end as f32 => rounded(offset),
                fraction => format!("{}%{}", number(fraction * 100.0), signed(offset)),
            };
        };
        let place = match anchor.fraction {
            0.0 => EDGES[axis][0].into(),
            1.0 => EDGES[axis][1].into(),
            fraction => format!("{}%", number(fraction * 100.0)),
        };
        format!("{}.{place}{}", self.component.objects[target].anchor_id(), signed(offset))
    }

    fn size(&self, at: usize, axis: usize, extent: Extent, size: f32) -> Option<String> {
        let Extent::Given(of) = extent else { return None };
        let object = &self.component.objects[at];
        let offset = size - of.fraction * self.target_rect(at, of.target).size[axis];
        let is_natural = !object.is_resized() && object.natural_size.is_some_and(|natural| natural == object.size);
        match of.target {
            Some(target) => Some(self.size_of(target, axis, of.fraction, offset)),
            None if is_natural && !object.is_stretched(axis) && of.fraction == 0.0 => None,
            None => Some(length(of.fraction, offset)),
        }
    }

    fn size_of(&self, target: usize, axis: usize, factor: f32, offset: f32) -> String {
        let times = if factor == 1.0 { String::new() } else { format!("*{}", (factor * 1e5).round() / 1e5) };
        format!("{}.{}{times}{}", self.component.objects[target].anchor_id(), SIZES[axis], signed(offset))
    }

    /// Where the root follows an object's far edge, an empty panel measures from the corner to there.
    pub(super) fn reach(&self) -> Option<Element> {
        let mut panel = Element::new("Panel").with("id", &self.component.reach_id);
        for axis in 0..2 {
            let RootSize::Reaches(anchor) = self.axes[axis].root else {
                panel.set(SIZES[axis], 0);
                continue;
            };
            let target = self.saved_rect(anchor.target?);
            let end = self.component.size[axis] - self.component.margin()[axis];
            let offset = end - target.start[axis] - anchor.fraction * target.size[axis];
            panel = panel.with(EDGES[axis][0], 0).with(EDGES[axis][1], self.edge(axis, 1, anchor, offset));
        }
        self.axes.iter().any(|axis| matches!(axis.root, RootSize::Reaches(_))).then_some(panel)
    }

    /// The size and pivot of the component's root.
    pub(super) fn place_root(&self) -> Attributes {
        let mut attributes = Attributes::new();
        for (axis, size) in self.component.size.into_iter().enumerate() {
            let spelt = match self.axes[axis].root {
                RootSize::Fixed => number(size),
                RootSize::Follows(target, factor) => {
                    self.size_of(target, axis, factor, size - factor * self.saved_rect(target).size[axis])
                }
                RootSize::Reaches(_) => {
                    let margin = self.component.margin()[axis];
                    format!("{}.{}{}", self.component.reach_id, SIZES[axis], signed(margin))
                }
            };
            attributes.push((SIZES[axis], spelt));
        }
        if self.component.pivot != [0.0; 2] {
            attributes.push(("pivot", point(self.component.pivot)));
        }
        attributes
    }
}

/// Whether anything scales, turns or skews it, so that its pivot shows.
fn is_transformed(object: &Object) -> bool {
    ["scale", "rotation", "skew"].iter().any(|name| object.node.get(name).is_some())
        || ["gearSize", "gearLook"].iter().any(|name| object.gear(name).is_some())
        || ["Scale", "Rotation", "Skew", "Pivot"].iter().any(|kind| object.is_animated(kind))
}

/// Whether a transition moves it along one axis alone, or changes the pivot that `pos` would place.
fn needs_separate_axes(object: &Object) -> bool {
    let values = object.animations_of("XY").flat_map(|item| [item.get("value"), item.get("startValue")]);
    object.is_animated("Pivot") || values.flatten().any(|value| value.split(',').any(|part| part == "-"))
}

/// One of the nine points by its name, or else two fractions.
pub(super) fn point(fractions: [f32; 2]) -> String {
    let third = |fraction: f32| [0.0, 0.5, 1.0].iter().position(|known| *known == fraction);
    third(fractions[0]).zip(third(fractions[1])).map_or_else(|| numbers(&fractions), |(x, y)| POINTS[y][x].into())
}

fn length(fraction: f32, offset: f32) -> String {
    if fraction == 0.0 { rounded(offset) } else { format!("{}%{}", number(fraction * 100.0), signed(offset)) }
}

/// A tenth of a unit is finer than anything that was drawn, and hides the rounding of percentages.
fn rounded(offset: f32) -> String {
    number((offset * 10.0).round() / 10.0)
}

fn signed(offset: f32) -> String {
    match rounded(offset) {
        zero if zero == "0" => String::new(),
        negative if negative.starts_with('-') => negative,
        positive => format!("+{positive}"),
    }
}
