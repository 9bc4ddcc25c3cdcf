//! A widget's geometry properties, read once into the form that the solver uses.

use maodian_value::{Axis, Length, Target, Value, Vec2};

use super::LayoutCtx;
use super::derived::Derived;
use super::links::Anchor;
use crate::props::*;
use crate::tree::{Flags, Ix, Node, pixels};
use crate::{AspectFrom, Dock, FlowLayout, Follow, FromValue, PropertyKey};

/// What fixes a widget on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Anchoring {
    #[default]
    Point,
    Start,
    End,
    BothEdges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct AxisRule {
    /// Where along its target the pivot, the lone edge or the first of two edges is.
    pub at: Length,
    /// The size, or the place of the second of two edges.
    pub extent: Length,
    pub pivot: f32,
    pub anchoring: Anchoring,
    pub is_auto: bool,
    /// Its size is taken from a widget that depends on its parent's size. Like a percentage, it then counts as `auto`
    /// while the parent is measured.
    pub follows_parent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Placement {
    pub axes: [AxisRule; 2],
    pub dock: Dock,
    /// It has an edge or a point anchor, and so stays out of a flow.
    pub is_anchored: bool,
    pub has_constraints: bool,
    pub depends_on_parent: bool,
    /// Outside a flow, its `auto` size is its parent's.
    pub fills: bool,
}

/// The geometry that few widgets have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Constraints {
    pub min: [Option<Length>; 2],
    pub max: [Option<Length>; 2],
    /// The ratio, and the axis that is kept.
    pub aspect: Option<(f32, Axis)>,
    pub wanted_links: WantedLinks,
    /// The targets as found, by axis, then for `at` and `extent`.
    pub anchors: [[Anchor; 2]; 2],
    /// By axis, the size if it comes from other rectangles, and its target as found.
    pub derived: [Option<Derived>; 2],
    pub size_anchors: [Anchor; 2],
    /// A missing target and a cycle are each reported only once after the anchors change.
    pub may_report_target: bool,
    pub may_report_cycle: bool,
}

/// The properties that decide which other rectangles a widget depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct WantedLinks {
    pub targets: [[Target; 2]; 2],
    pub size_targets: [Option<Target>; 2],
    pub follow: Follow,
    pub keeps_on_screen: bool,
}

impl Constraints {
    #[inline]
    pub(super) fn clamp(&self, axis: Axis, size: f32, whole: f32, scale: f32) -> f32 {
        let limit = |limits: &[Option<Length>; 2]| limits[axis as usize].map(|limit| pixels(limit, whole, scale));
        size.min(limit(&self.max).unwrap_or(f32::MAX)).max(limit(&self.min).unwrap_or(0.0)).max(0.0)
    }
}

/// Whether a place or size is a share of the parent's size.
#[inline]
fn has_fractions(axes: &[AxisRule; 2], fills: bool) -> bool {
    axes.iter().any(|rule| rule.at.fraction != 0.0 || rule.extent.fraction != 0.0 || fills && rule.is_auto)
}

impl Node {
    /// The point anchor's place along its target, by axis.
    #[inline(always)]
    pub(super) fn point(&self) -> [Length; 2] {
        let side = self.get(SIDE).fractions();
        let [x, y] = self.get(POS);
        [Length::new(side.x + x.fraction, x.units), Length::new(side.y + y.fraction, y.units)]
    }

    /// Its placement if that is only a point in its parent and a size, as most are.
    #[inline]
    fn plain_placement(&self) -> Option<Placement> {
        const OTHERS: [PropertyKey; 10] = [
            LEFT.key(),
            TOP.key(),
            RIGHT.key(),
            BOTTOM.key(),
            TO.key(),
            DOCK.key(),
            MIN_SIZE.key(),
            MAX_SIZE.key(),
            ASPECT.key(),
            KEEP_ON_SCREEN.key(),
        ];
        let sizes = [self.find(WIDTH.key()), self.find(HEIGHT.key())];
        let is_derived = |size: &Option<&Value>| matches!(size, Some(Value::DerivedSize(_)));
        if OTHERS.iter().any(|key| self.find(*key).is_some()) || sizes.iter().any(is_derived) {
            return None;
        }
        let pivot = self.get(PIVOT).unwrap_or_else(|| self.get(SIDE).fractions());
        let point = self.point();
        let rule = |axis: Axis| {
            let size: Option<Length> = sizes[axis as usize].and_then(FromValue::from_value);
            let at = point[axis as usize];
            AxisRule {
                at,
                extent: size.unwrap_or_default(),
                pivot: pivot[axis],
                is_auto: size.is_none(),
                ..AxisRule::default()
            }
        };
        let axes = [rule(Axis::X), rule(Axis::Y)];
        let fills = self.fills_parent();
        let is_anchored = self.find(POS.key()).is_some() || self.find(SIDE.key()).is_some();
        Some(Placement {
            axes,
            is_anchored,
            depends_on_parent: has_fractions(&axes, fills),
            fills,
            ..Placement::default()
        })
    }

    fn fills_parent(&self) -> bool {
        self.is(Flags::FILLS_PARENT) && !self.is(Flags::FLOWS)
    }

    fn limits(&self, property: crate::Property<Value>) -> [Option<Length>; 2] {
        match self.find(property.key()).and_then(Value::as_list) {
            Some([x, y]) => [x, y].map(Option::from_value),
            _ => [None; 2],
        }
    }

    fn read_axes(&self) -> ([AxisRule; 2], [[Target; 2]; 2]) {
        let pivot = self.get(PIVOT).unwrap_or_else(|| self.get(SIDE).fractions());
        let point = self.point();
        let mut targets = <[[Target; 2]; 2]>::default();
        let axes = [(Axis::X, WIDTH, LEFT, RIGHT), (Axis::Y, HEIGHT, TOP, BOTTOM)].map(|(axis, size, start, end)| {
            let size = self.get(size);
            let targets = &mut targets[axis as usize];
            let at = point[axis as usize];
            let extent = size.unwrap_or_default();
            let mut rule = AxisRule { at, extent, pivot: pivot[axis], is_auto: size.is_none(), ..AxisRule::default() };
            match (self.get(start), self.get(end)) {
                (None, None) => targets[0] = self.get(TO),
                (Some(edge), None) => {
                    rule.anchoring = Anchoring::Start;
                    rule.at = edge.place;
                    targets[0] = edge.target.clone();
                }
                (None, Some(edge)) => {
                    rule.anchoring = Anchoring::End;
                    rule.at = edge.place;
                    targets[0] = edge.target.clone();
                }
                (Some(start), Some(end)) => {
                    *targets = [start.target.clone(), end.target.clone()];
                    rule = AxisRule {
                        at: start.place,
                        extent: end.place,
                        anchoring: Anchoring::BothEdges,
                        is_auto: false,
                        ..rule
                    };
                }
            }
            rule
        });
        (axes, targets)
    }
}

impl LayoutCtx<'_> {
    /// Reads a new widget's geometry.
    pub(crate) fn read_layout(&mut self, ix: Ix) {
        self.read_container(ix);
        self.read_placement(ix);
    }

    /// The widget whose `layout`, `padding` and so on arrange `ix`'s children; none if a part holds them instead.
    #[inline]
    pub(super) fn arranger(&self, ix: Ix) -> Option<&Node> {
        self.tree[ix].content().is_none().then(|| &self.tree[self.tree.held_for(ix)])
    }

    pub(super) fn read_container(&mut self, ix: Ix) {
        let flows = self.arranger(ix).is_some_and(|node| node.get(LAYOUT) != FlowLayout::None);
        self.tree[ix].flags.set(Flags::FLOWS, flows);
    }

    pub(super) fn read_placement(&mut self, ix: Ix) {
        let node = &mut self.tree[ix];
        match node.plain_placement().filter(|_| !self.solver.placements[ix].has_constraints) {
            Some(placement) => {
                node.pivot = Vec2::new(placement.axes[0].pivot, placement.axes[1].pivot);
                self.solver.placements[ix] = placement;
            }
            None => self.read_any_placement(ix),
        }
    }

    #[inline(never)]
    fn read_any_placement(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        let dock = node.get(DOCK);
        let (mut axes, mut targets) = node.read_axes();
        if dock != Dock::None {
            targets = Default::default();
            for (rule, size) in axes.iter_mut().zip([node.get(WIDTH), node.get(HEIGHT)]) {
                rule.anchoring = Anchoring::Point;
                rule.extent = size.unwrap_or_default();
                rule.is_auto = size.is_none();
            }
        }
        let derived = Axis::BOTH.map(|axis| self.read_derived(ix, axis, &mut axes[axis as usize]));
        let size_targets = derived.each_ref().map(|derived| derived.as_ref()?.rule.target().cloned());
        let fits = derived.iter().flatten().any(|derived| derived.rule.target().is_none());
        let node = &self.tree[ix];
        let has_point = [SIDE.key(), POS.key(), TO.key()].into_iter().any(|key| node.find(key).is_some());
        let is_anchored = has_point || axes.iter().any(|rule| rule.anchoring != Anchoring::Point);
        let keeps_on_screen = is_anchored && dock == Dock::None && node.get(KEEP_ON_SCREEN);
        let is_linked = keeps_on_screen
            || size_targets.iter().any(Option::is_some)
            || targets.as_flattened().iter().any(|target| *target != Target::Parent);
        let (min, max) = (node.limits(MIN_SIZE), node.limits(MAX_SIZE));
        let kept_axis = if node.get(ASPECT_FROM) == AspectFrom::Width { Axis::X } else { Axis::Y };
        let aspect = node.get(ASPECT).map(|ratio| (ratio, kept_axis));
        let has_constraints = is_linked || fits || aspect.is_some() || min != [None; 2] || max != [None; 2];
        let fills = node.fills_parent();
        let depends_on_parent = has_constraints || has_fractions(&axes, fills);
        let follows_widget = |target: &Target| matches!(target, Target::Widget(_) | Target::Handle(_));
        let follow = if !is_linked {
            Follow::Layout
        } else if node.get(POPUP) && targets.as_flattened().iter().any(follows_widget) {
            node.get_if_set(FOLLOW).unwrap_or(Follow::Visible)
        } else {
            node.get(FOLLOW)
        };
        let wanted_links = WantedLinks { targets, size_targets, follow, keeps_on_screen };

        let node = &mut self.tree[ix];
        let placement = Placement { axes, dock, is_anchored, has_constraints, depends_on_parent, fills };
        node.pivot = Vec2::new(axes[0].pivot, axes[1].pivot);
        node.flags.set(Flags::FOLLOWER, is_linked);
        node.flags.set(Flags::FITS, fits);
        let before = std::mem::replace(&mut self.solver.placements[ix], placement);
        if has_constraints || before.has_constraints {
            let own = self.solver.constraints.get_or_add(ix);
            let is_relinked =
                own.wanted_links != wanted_links || is_linked && own.aspect.map(|it| it.1) != aspect.map(|it| it.1);
            own.min = min;
            own.max = max;
            own.aspect = aspect;
            own.derived = derived;
            own.wanted_links = wanted_links;
            if is_relinked {
                own.anchors = Default::default();
                own.size_anchors = Default::default();
                own.may_report_target = true;
                own.may_report_cycle = true;
                self.solver.links.targets_changed(self.tree, ix);
                if !is_linked {
                    self.set_lost(ix, false);
                }
            }
        }
    }
}
