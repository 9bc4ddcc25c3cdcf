//! The strongly connected components of a graph of dependencies: its cycles, and an order to solve it in.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What one vertex depends on.
pub(super) type Needs<V> = SmallVec<[V; 6]>;

/// Tarjan's algorithm, without recursion, since chains of anchors can be long.
pub(super) struct Components<V> {
    marks: FxHashMap<V, Mark>,
    /// The vertices of the complete components. Each component comes after all that it depends on.
    closed: Vec<V>,
    open: Vec<V>,
    path: Vec<Step<V>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// With its order of discovery.
    Open(usize),
    /// With its component's number.
    Closed(usize),
}

struct Step<V> {
    discovered: usize,
    unvisited: Needs<V>,
    lowest: usize,
    open_before: usize,
}

impl<V> Default for Components<V> {
    fn default() -> Self {
        Self { marks: FxHashMap::default(), closed: Vec::new(), open: Vec::new(), path: Vec::new() }
    }
}

impl<V: Copy + Eq + Hash> Components<V> {
    /// Finds the components of `start` and of all that it depends on, apart from those that are known already.
    pub(super) fn search(&mut self, start: V, mut needs_of: impl FnMut(V) -> Needs<V>) {
        if !self.marks.contains_key(&start) {
            self.enter(start, needs_of(start));
        }
        while let Some(step) = self.path.last_mut() {
            if let Some(next) = step.unvisited.pop() {
                match self.marks.get(&next) {
                    Some(Mark::Open(discovered)) => step.lowest = step.lowest.min(*discovered),
                    Some(Mark::Closed(_)) => {}
                    None => self.enter(next, needs_of(next)),
                }
                continue;
            }
            let Some(Step { discovered, lowest, open_before, .. }) = self.path.pop() else { return };
            if discovered == lowest {
                let mark = Mark::Closed(self.closed.len());
                self.marks.extend(self.open[open_before..].iter().map(|vertex| (*vertex, mark)));
                self.closed.extend(self.open.drain(open_before..));
            } else if let Some(above) = self.path.last_mut() {
                above.lowest = above.lowest.min(lowest);
            }
        }
    }

    fn enter(&mut self, vertex: V, unvisited: Needs<V>) {
        let discovered = self.marks.len();
        self.marks.insert(vertex, Mark::Open(discovered));
        self.path.push(Step { discovered, unvisited, lowest: discovered, open_before: self.open.len() });
        self.open.push(vertex);
    }

    /// The number of a vertex's component, which is how many vertices come before that.
    pub(super) fn number(&self, vertex: V) -> Option<usize> {
        if let Mark::Closed(number) = self.marks.get(&vertex)? { Some(*number) } else { None }
    }

    /// Whether each of two vertices depends on the other.
    pub(super) fn are_together(&self, first: V, second: V) -> bool {
        self.number(first).is_some_and(|number| self.number(second) == Some(number))
    }

    /// The components from the one with this number on, each after all that it depends on.
    pub(super) fn starting_at(&self, number: usize) -> impl Iterator<Item = &[V]> {
        self.closed[number..].chunk_by(|first, second| self.are_together(*first, *second))
    }
}
