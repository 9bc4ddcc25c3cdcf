//! The order in which siblings are drawn.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Flags, Ix, NONE, ROOT, Tree};
use crate::Layer;
use crate::props::{LAYER, Z};

/// Steps through children in drawing order, without borrowing the tree between steps.
pub(crate) enum DrawOrder {
    Linked(Ix),
    Sorted(Rc<[Ix]>, usize),
}

impl DrawOrder {
    #[inline]
    pub(crate) fn next(&mut self, tree: &Tree) -> Option<Ix> {
        match self {
            Self::Linked(NONE) => None,
            Self::Linked(at) => Some(std::mem::replace(at, tree[*at].next)),
            Self::Sorted(order, at) => order.get(std::mem::replace(at, *at + 1)).copied(),
        }
    }

    pub(crate) fn collect<C: FromIterator<Ix>>(mut self, tree: &Tree) -> C {
        std::iter::from_fn(|| self.next(tree)).collect()
    }
}

impl Tree {
    #[inline]
    pub(crate) fn draw_order(&mut self, parent: Ix) -> DrawOrder {
        if self[parent].is(Flags::SORTED) {
            DrawOrder::Sorted(self.sorted(parent), 0)
        } else {
            DrawOrder::Linked(self[parent].first)
        }
    }

    fn sorted(&mut self, parent: Ix) -> Rc<[Ix]> {
        if let Some(order) = &self[parent].extra_mut().order {
            return order.clone();
        }
        let layer = |child| if parent == ROOT { self.layer(child) } else { Layer::Hud };
        // Adding zero makes -0 and 0 the same.
        let mut keyed: Vec<_> =
            self.children(parent).map(|child| (layer(child), self[child].get(Z) + 0.0, child)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let order: Rc<[Ix]> = keyed.into_iter().map(|(_, _, child)| child).collect();
        self[parent].extra_mut().order = Some(order.clone());
        order
    }

    /// Whether the order that is kept for a widget's children is still the one that their `z` gives.
    pub(crate) fn is_order_current(&mut self, parent: Ix) -> bool {
        let kept = self[parent].extra.as_mut().and_then(|extra| extra.order.take());
        kept.is_some_and(|kept| kept == self.sorted(parent))
    }

    pub(crate) fn forget_order(&mut self, parent: Ix) {
        if let Some(extra) = &mut self[parent].extra {
            extra.order = None;
        }
        self[parent].flags -= Flags::GRID_CURRENT;
    }

    /// The layer that an attached widget draws in.
    pub(crate) fn layer(&self, ix: Ix) -> Layer {
        let lineage = self.lineage(ix).take_while(|at| *at != ROOT);
        let (top, in_popup) = lineage.fold((ix, false), |(_, popup), at| (at, popup || self[at].is(Flags::POPUP)));
        let layer = self[top].get(LAYER);
        // An add-on's popup must not cover the game's windows.
        if in_popup && self[ix].scope.add_on().is_none() { layer.max(Layer::Popup) } else { layer }
    }

    /// Sorts attached widgets from back to front.
    pub(crate) fn sort_by_drawing(&mut self, widgets: &mut [Ix]) {
        if widgets.len() < 2 {
            return;
        }
        let mut keyed: Vec<_> = widgets.iter().map(|ix| (self.drawing_key(*ix), *ix)).collect();
        keyed.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        for (slot, (_, ix)) in widgets.iter_mut().zip(keyed) {
            *slot = ix;
        }
    }

    fn drawing_key(&mut self, ix: Ix) -> (Layer, bool, Vec<usize>) {
        let lineage: Vec<Ix> = self.lineage(ix).collect();
        let in_popup = lineage.iter().any(|at| self[*at].is(Flags::POPUP));
        let mut path = Vec::new();
        for pair in lineage.windows(2).rev() {
            let order: Vec<Ix> = self.draw_order(pair[1]).collect(self);
            path.extend(order.iter().position(|child| *child == pair[0]));
        }
        (self.layer(ix), in_popup, path)
    }
}
