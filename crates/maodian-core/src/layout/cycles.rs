//! Orders linked widgets so that targets come first, and breaks the cycles among them.

use maodian_markup::Diagnostic;
use maodian_value::Axis;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::LayoutCtx;
use super::links::Anchor;
use crate::Follow;
use crate::props::ID;
use crate::tree::{Flags, Ix, ROOT};

/// A message names this many of a cycle's members.
const MOST_NAMED: usize = 12;

type Vertex = (Ix, Axis);

/// Tarjan's strongly connected components, without recursion, since chains of anchors can be long.
#[derive(Default)]
struct Search<'a> {
    /// The followers to rank, sorted. Any other keeps its rank, which is lower than theirs will be.
    followers: &'a [Ix],
    /// Each vertex's order of discovery, or `DONE` once its component is complete.
    order: FxHashMap<Vertex, usize>,
    open: Vec<Vertex>,
    path: Vec<Step>,
}

const DONE: usize = usize::MAX;

struct Step {
    vertex: Vertex,
    unvisited: SmallVec<[Vertex; 6]>,
    lowest: usize,
    open_before: usize,
}

impl LayoutCtx<'_> {
    /// `followers` is sorted, and includes every follower that depends on one of them.
    pub(super) fn rank_and_break_cycles(&mut self, followers: &[Ix]) {
        let mut search = Search { followers, ..Search::default() };
        for vertex in followers.iter().flat_map(|ix| Axis::BOTH.map(|axis| (*ix, axis))) {
            if !search.order.contains_key(&vertex) {
                self.search_from(vertex, &mut search);
            }
        }
    }

    fn dependencies(&self, (ix, axis): Vertex) -> SmallVec<[Vertex; 6]> {
        let node = &self.tree[ix];
        let mut needs = SmallVec::new();
        if ix == ROOT {
            return needs;
        }
        needs.push((node.parent, axis));
        let own = self.solver.constraints_of(ix);
        let kept = own.and_then(|own| own.aspect).map_or(Axis::X, |(_, kept)| kept);
        if axis != kept {
            needs.push((ix, kept));
        }
        for (own, anchor) in own.into_iter().flat_map(|own| own.anchors[axis as usize].map(|anchor| (own, anchor))) {
            if let Anchor::Widget { target, .. } = anchor {
                needs.push((target, axis));
                if own.wanted_links.follow != Follow::Layout {
                    needs.push((target, axis.other()));
                }
            }
        }
        needs
    }

    fn enter(&self, vertex: Vertex, search: &mut Search) {
        let lowest = search.order.len();
        search.order.insert(vertex, lowest);
        search.path.push(Step { vertex, unvisited: self.dependencies(vertex), lowest, open_before: search.open.len() });
        search.open.push(vertex);
    }

    fn search_from(&mut self, start: Vertex, search: &mut Search) {
        self.enter(start, search);
        while let Some(step) = search.path.last_mut() {
            if let Some(next) = step.unvisited.pop() {
                match search.order.get(&next) {
                    Some(order) => step.lowest = step.lowest.min(*order),
                    None if self.tree[next.0].is(Flags::FOLLOWER)
                        && search.followers.binary_search(&next.0).is_err() => {}
                    None => self.enter(next, search),
                }
                continue;
            }
            let Some(Step { vertex, lowest, open_before, .. }) = search.path.pop() else { return };
            if search.order.get(&vertex) == Some(&lowest) {
                let component: SmallVec<[Vertex; 2]> = search.open.drain(open_before..).collect();
                self.close_component(&component, lowest, search);
            } else if let Some(above) = search.path.last_mut() {
                above.lowest = above.lowest.min(lowest);
            }
        }
    }

    /// Ranks a component, and cuts the anchors that lead from one of its vertices to another.
    fn close_component(&mut self, component: &[Vertex], first: usize, search: &mut Search) {
        let is_inside = |vertex: Vertex| search.order.get(&vertex).is_some_and(|order| (first..DONE).contains(order));
        let mut should_report = false;
        for (ix, axis) in component.iter().copied() {
            let Some(own) = self.solver.constraints.get_mut(ix) else { continue };
            self.solver.links.rank_last(ix, axis);
            let follows_drawn = own.wanted_links.follow != Follow::Layout;
            for anchor in &mut own.anchors[axis as usize] {
                if let Anchor::Widget { target, .. } = *anchor
                    && (is_inside((target, axis)) || follows_drawn && is_inside((target, axis.other())))
                {
                    *anchor = Anchor::Parent;
                    should_report |= std::mem::take(&mut own.may_report_cycle);
                }
            }
        }
        search.order.extend(component.iter().map(|vertex| (*vertex, DONE)));
        if should_report {
            self.solver.links.faults.push(self.describe_cycle(component));
        }
    }

    fn describe_cycle(&self, component: &[Vertex]) -> Diagnostic {
        let mut members: Vec<Ix> = Vec::new();
        for owner in component.iter().map(|(ix, _)| self.tree.owner(*ix)) {
            if members.len() <= MOST_NAMED && !members.contains(&owner) {
                members.push(owner);
            }
        }
        let name = |ix: &Ix| match self.tree[*ix].get(ID) {
            id if id.is_empty() => format!("an unnamed {}", self.properties.type_name(self.tree[*ix].ty)),
            id => format!("`{id}`"),
        };
        let mut names: Vec<String> = members.iter().take(MOST_NAMED).map(name).collect();
        if members.len() > MOST_NAMED {
            names.push("…".to_owned());
        }
        names.extend(members.first().map(name));
        let mut places =
            members.iter().take(MOST_NAMED).filter_map(|ix| Some((self.tree[*ix].place.clone()?, name(ix))));
        let fault = Diagnostic::error(format!("these anchors form a cycle: {}", names.join(" → ")));
        let fault = fault.maybe_at(places.next().map(|(place, _)| place));
        let fault = places.fold(fault, |fault, (place, name)| fault.note_at(place, format!("{name} is part of it")));
        fault.help("a widget can't be anchored to itself, to its descendant, or to anything that follows it")
    }
}
