//! The widgets, in an arena with generational handles, with their property values and rectangles.
//!
//! It knows nothing of the passes. They keep their own state for each widget in a [`PerWidget`].

mod add_on;
mod deferred;
mod fetch_ahead;
mod geometry;
mod ids;
mod inherited;
mod move_and_fade;
mod node;
mod order;
mod per_widget;
mod rest;
mod scope;
mod states;
mod tilt;
mod values;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

use maodian_value::WidgetId;

pub use self::add_on::{AddOn, Sandbox};
pub(crate) use self::deferred::Deferred;
pub(crate) use self::fetch_ahead::fetch_ahead;
pub(crate) use self::geometry::{fitted, padding_of, pixels, radii_of, snap};
pub(crate) use self::ids::OpenLayouts;
pub(crate) use self::inherited::Inherited;
pub(crate) use self::node::{Flags, Node};
pub(crate) use self::per_widget::PerWidget;
pub(crate) use self::rest::Enlargement;
pub use self::scope::Scope;
pub(crate) use self::scope::{Name, ScopeKind};
pub(crate) use self::states::States;
pub(crate) use self::tilt::Tilt;
pub(crate) use self::values::Look;

/// A place in the arena. Unlike a [`WidgetId`], it must not be kept while a widget's or script's code runs.
pub(crate) type Ix = u32;
pub(crate) const NONE: Ix = Ix::MAX;
pub(crate) const ROOT: Ix = 0;

pub(crate) struct Tree {
    nodes: Vec<Node>,
    free: Vec<Ix>,
    moves_and_fades: Vec<move_and_fade::MoveAndFade>,
    /// Where each slot's generations start.
    first_generation: NonZeroU32,
    /// The popups that are shown.
    pub popups: Vec<Ix>,
    /// How many nodes are parts.
    pub parts: usize,
    /// Device pixels to a logical unit.
    pub scale: f32,
    pub rest: rest::Rest,
    deferred: Vec<(WidgetId, Deferred)>,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            moves_and_fades: Vec::new(),
            first_generation: new_first_generation(),
            popups: Vec::new(),
            parts: 0,
            scale: 1.0,
            rest: rest::Rest::default(),
            deferred: Vec::new(),
        }
    }
}

/// Each tree counts its generations from a number far from the other trees', so their handles name nothing in it.
///
/// Multiples of the golden ratio stay as far apart as they can: among ten trees, a slot would have to be reused a hundred
/// million times to reach another's. The top bit is left clear, so that counting doesn't wrap, and the lowest byte is
/// the same for all, since handles are hashed by it.
fn new_first_generation() -> NonZeroU32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NonZeroU32::MIN | (NEXT.fetch_add(GOLDEN_RATIO, Ordering::Relaxed) >> 1 & !0xFF)
}

impl Index<Ix> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, ix: Ix) -> &Node {
        &self.nodes[ix as usize]
    }
}

impl IndexMut<Ix> for Tree {
    #[inline]
    fn index_mut(&mut self, ix: Ix) -> &mut Node {
        &mut self.nodes[ix as usize]
    }
}

impl Tree {
    #[inline]
    pub(crate) fn index(&self, widget: WidgetId) -> Option<Ix> {
        let (ix, generation) = widget.parts();
        self.nodes.get(ix as usize).filter(|node| node.generation == generation && node.is(Flags::ALIVE)).map(|_| ix)
    }

    /// Whether the handle is of one of this tree's widgets, alive or removed.
    pub(crate) fn has_issued(&self, widget: WidgetId) -> bool {
        let (ix, generation) = widget.parts();
        self.nodes.get(ix as usize).is_some_and(|node| (self.first_generation..=node.generation).contains(&generation))
    }

    #[inline]
    pub(crate) fn id(&self, ix: Ix) -> WidgetId {
        WidgetId::from_parts(ix, self[ix].generation)
    }

    /// Live nodes, with the screen and parts.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// Makes room for so many more widgets. Returns how many new places in the arena they will take.
    pub(crate) fn reserve(&mut self, widgets: usize) -> usize {
        let places = widgets.saturating_sub(self.free.len());
        self.nodes.reserve(places);
        places
    }

    pub(crate) fn live(&self) -> Vec<Ix> {
        (0..self.nodes.len() as Ix).filter(|ix| self[*ix].is(Flags::ALIVE)).collect()
    }

    #[inline]
    pub(crate) fn allocate(&mut self, node: Node) -> Ix {
        let Some(ix) = self.free.pop() else {
            self.nodes.push(Node { generation: self.first_generation, ..node });
            return self.nodes.len() as Ix - 1;
        };
        self[ix] = Node { generation: self[ix].generation, ..node };
        ix
    }

    /// `blank` takes the node's place, so that what it held is freed now.
    pub(crate) fn release(&mut self, ix: Ix, blank: Node) {
        let generation = self[ix].generation.checked_add(1).unwrap_or(self.first_generation);
        self[ix] = Node { generation, flags: Flags::empty(), ..blank };
        self.free.push(ix);
    }

    #[inline]
    pub(crate) fn children(&self, ix: Ix) -> impl Iterator<Item = Ix> + '_ {
        chain(self[ix].first, |child| self[child].next)
    }

    /// From `ix` itself up to the root.
    #[inline]
    pub(crate) fn lineage(&self, ix: Ix) -> impl Iterator<Item = Ix> + '_ {
        chain(ix, |child| self[child].parent)
    }

    pub(crate) fn is_within(&self, ix: Ix, ancestor: Ix) -> bool {
        self.lineage(ix).any(|at| at == ancestor)
    }

    /// `root` and its descendants, in tree order.
    pub(crate) fn subtree(&self, root: Ix) -> impl Iterator<Item = Ix> + '_ {
        chain(root, move |at| self.following(at, root, true))
    }

    /// As [`subtree`](Self::subtree), without the descendants of the nodes that `enters` refuses.
    pub(crate) fn pruned_subtree(&self, root: Ix, enters: impl Fn(Ix) -> bool) -> impl Iterator<Item = Ix> {
        chain(root, move |at| self.following(at, root, enters(at)))
    }

    /// The node after `at` in a walk of `root`'s subtree, which may skip `at`'s descendants.
    #[inline]
    pub(crate) fn following(&self, at: Ix, root: Ix, descend: bool) -> Ix {
        if descend && self[at].first != NONE {
            return self[at].first;
        }
        self.lineage(at).take_while(|at| *at != root).map(|at| self[at].next).find(|next| *next != NONE).unwrap_or(NONE)
    }

    /// The widget that owns the part `ix`, or `ix` itself if it is not a part.
    pub(crate) fn owner(&self, ix: Ix) -> Ix {
        self.lineage(ix).find(|at| !self[*at].is(Flags::PART)).unwrap_or(ix)
    }

    /// Where the children that a layout or script gives `ix` go.
    pub(crate) fn holder(&self, ix: Ix) -> Ix {
        chain(ix, |at| self[at].content().unwrap_or(NONE)).last().unwrap_or(ix)
    }

    /// The widget whose children `ix` holds: the inverse of [`holder`](Self::holder).
    pub(crate) fn held_for(&self, mut ix: Ix) -> Ix {
        while self[ix].is(Flags::CONTENT) {
            let Some(owner) = self.lineage(ix).find(|at| self[*at].content() == Some(ix)) else { break };
            ix = owner;
        }
        ix
    }

    pub(crate) fn link(&mut self, parent: Ix, child: Ix, before: Ix) {
        let previous = if before == NONE { self[parent].last } else { self[before].previous };
        self.join(parent, previous, child);
        self.join(parent, child, before);
        self[child].parent = parent;
        if self[child].find(crate::props::Z.key()).is_some() {
            self[parent].flags |= Flags::SORTED;
        }
        self.count_descendants(parent, (self[child].descendants + 1).cast_signed());
    }

    pub(crate) fn unlink(&mut self, child: Ix) {
        let Node { parent, previous, next, descendants, .. } = self[child];
        self.join(parent, previous, next);
        self[child].parent = NONE;
        self[child].previous = NONE;
        self[child].next = NONE;
        self.count_descendants(parent, -(descendants + 1).cast_signed());
    }

    fn join(&mut self, parent: Ix, left: Ix, right: Ix) {
        if left == NONE {
            self[parent].first = right;
        } else {
            self[left].next = right;
        }
        if right == NONE {
            self[parent].last = left;
        } else {
            self[right].previous = left;
        }
    }

    fn count_descendants(&mut self, parent: Ix, change: i32) {
        self.forget_order(parent);
        let mut at = parent;
        while at != NONE {
            self[at].descendants = self[at].descendants.wrapping_add_signed(change);
            at = self[at].parent;
        }
    }
}

/// Follows links from `first` until one is `NONE`.
#[inline]
pub(crate) fn chain(first: Ix, next: impl Fn(Ix) -> Ix) -> impl Iterator<Item = Ix> {
    let some = |ix: Ix| (ix != NONE).then_some(ix);
    std::iter::successors(some(first), move |at| some(next(*at)))
}
