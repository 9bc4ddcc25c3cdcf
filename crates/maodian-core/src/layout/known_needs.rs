//! What the [derived sizes](super::derived) depended on when they were worked out.
//!
//! An edit can change what a size depends on without moving any rectangle. For example, a child starts to count for a
//! `fit` size when the widget that it is anchored to stops following that size. Such edits are found by comparing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::LayoutCtx;
use super::components::Needs;
use super::dependencies::{Quantity, Vertex};
use crate::tree::{Flags, Ix};

#[derive(Default)]
pub(super) struct KnownNeeds {
    by_widget: FxHashMap<Ix, Vec<(Vertex, Needs<Vertex>)>>,
    /// The same edges, the other way round.
    needed_by: FxHashMap<Vertex, FxHashSet<Vertex>>,
}

impl KnownNeeds {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.by_widget.is_empty()
    }

    pub(super) fn learn(&mut self, vertex: Vertex, needs: Needs<Vertex>) {
        if self.of_widget(vertex.1).iter().any(|(known, before)| *known == vertex && *before == needs) {
            return;
        }
        self.forget(vertex);
        for need in &needs {
            self.needed_by.entry(*need).or_default().insert(vertex);
        }
        self.by_widget.entry(vertex.1).or_default().push((vertex, needs));
    }

    fn of_widget(&self, ix: Ix) -> &[(Vertex, Needs<Vertex>)] {
        self.by_widget.get(&ix).map_or(&[], Vec::as_slice)
    }

    fn forget(&mut self, vertex: Vertex) {
        let Some(own) = self.by_widget.get_mut(&vertex.1) else { return };
        let Some(at) = own.iter().position(|(known, _)| *known == vertex) else { return };
        let (_, needs) = own.swap_remove(at);
        if own.is_empty() {
            self.by_widget.remove(&vertex.1);
        }
        for need in needs {
            if let Some(others) = self.needed_by.get_mut(&need) {
                others.remove(&vertex);
            }
        }
    }
}

impl LayoutCtx<'_> {
    /// Marks the derived sizes that the queued changes have given other dependencies.
    #[inline(never)]
    pub(super) fn find_sizes_with_new_needs(&mut self) {
        let mut changed = self.vertices_with_new_needs();
        while let Some(vertex @ (quantity, ix, axis)) = changed.pop() {
            let known = &mut self.solver.known_needs;
            known.forget(vertex);
            changed.extend(known.needed_by.remove(&vertex).into_iter().flatten());
            if quantity == Quantity::Request && self.solver.derived(ix, axis).is_some() {
                self.solver.links.stale_sizes.insert(ix);
            }
        }
    }

    fn vertices_with_new_needs(&self) -> Vec<Vertex> {
        let queue = &self.solver.queue;
        let arranged = queue.iter().filter(|ix| self.tree[**ix].is(Flags::ARRANGE));
        let edited = queue.iter().chain(&self.solver.links.stale_sizes).copied();
        (edited.chain(arranged.flat_map(|ix| self.tree.children(*ix))))
            .filter(|ix| self.tree[*ix].is(Flags::ATTACHED))
            .flat_map(|ix| self.solver.known_needs.of_widget(ix))
            .filter(|(vertex, needs)| self.needs_of(*vertex) != *needs)
            .map(|(vertex, _)| *vertex)
            .collect()
    }
}
