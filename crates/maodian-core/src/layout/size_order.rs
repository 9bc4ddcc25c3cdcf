//! The order in which [derived sizes](super::derived) are worked out, and the children that don't count for them.
//!
//! A child can't count for a size that it depends on. So the graph is searched twice: first whole, which finds such
//! children, and then without them, which gives the order and the cycles that are left.

use maodian_value::Axis;
use rustc_hash::FxHashMap;

use super::LayoutCtx;
use super::components::{Components, Needs};
use super::dependencies::{Quantity, Vertex};
use crate::tree::Ix;

/// It covers only what it has been asked about, and holds until the tree or a property changes.
#[derive(Default)]
pub(super) struct SizeOrder {
    needs: FxHashMap<Vertex, Needs<Vertex>>,
    /// The needs as they were found, with those that don't count.
    pub found: Vec<(Vertex, Needs<Vertex>)>,
    whole: Components<Vertex>,
    counted: Components<Vertex>,
    /// For each vertex of `counted`, in its order: how many derived sizes lie on the longest way to it.
    levels: Vec<u32>,
}

impl SizeOrder {
    /// A derived size depends only on those of lower levels. The other methods need this one to have been called.
    pub(super) fn level(&mut self, layout: &LayoutCtx, ix: Ix, axis: Axis) -> u32 {
        let start = (Quantity::Request, ix, axis);
        let Self { needs, found, whole, counted, levels } = self;
        whole.search(start, |vertex| {
            let own = needs.entry(vertex).or_insert_with(|| layout.needs_of(vertex));
            found.push((vertex, own.clone()));
            own.clone()
        });
        counted.search(start, |vertex| {
            let own = needs.entry(vertex).or_default();
            own.retain(|need| is_counted(layout, whole, vertex, *need));
            own.clone()
        });
        let is_derived = |(quantity, ix, axis): &Vertex| {
            *quantity == Quantity::Request && layout.solver.derived(*ix, *axis).is_some()
        };
        for component in counted.starting_at(levels.len()) {
            let needed = component.iter().filter_map(|vertex| needs.get(vertex)).flatten();
            let below = needed.filter_map(|need| levels.get(counted.number(*need)?)).max().copied().unwrap_or(0);
            levels.resize(levels.len() + component.len(), below + u32::from(component.iter().any(is_derived)));
        }
        counted.number(start).map_or(0, |number| levels[number])
    }

    /// Whether `child` counts for the `fit` size of `ix`.
    pub(super) fn counts_for(&self, ix: Ix, axis: Axis, child: Ix) -> bool {
        is_independent(&self.whole, ix, axis, child)
    }

    /// Whether the size that `ix` asks for depends on the one that `parent` asks for, and the other way round.
    pub(super) fn follows(&self, ix: Ix, axis: Axis, parent: Ix) -> bool {
        let is_together =
            |other| self.whole.are_together((Quantity::Request, ix, axis), (Quantity::Request, parent, other));
        Axis::BOTH.into_iter().any(is_together)
    }

    /// The cycle that `ix` makes by taking its size from `source`, if it does.
    pub(super) fn cycle(&self, ix: Ix, axis: Axis, source: Vertex) -> Option<&[Vertex]> {
        let is_cyclic = self.counted.are_together((Quantity::Request, ix, axis), source);
        self.counted.starting_at(self.counted.number(source).filter(|_| is_cyclic)?).next()
    }
}

fn is_independent(whole: &Components<Vertex>, ix: Ix, axis: Axis, child: Ix) -> bool {
    let depends = |quantity| whole.are_together((Quantity::Request, ix, axis), (quantity, child, axis));
    !depends(Quantity::Start) && !depends(Quantity::Size)
}

/// Whether `vertex` is really worked out from `need`.
fn is_counted(layout: &LayoutCtx, whole: &Components<Vertex>, vertex: Vertex, need: Vertex) -> bool {
    let (Quantity::Request, ix, axis) = vertex else { return true };
    match need {
        _ if layout.takes_size_from_another(ix, axis) => true,
        (Quantity::Request, child, along) => {
            !(layout.takes_size_from_another(child, along) && whole.are_together(vertex, need))
        }
        (_, child, _) => child == ix || is_independent(whole, ix, axis, child),
    }
}
