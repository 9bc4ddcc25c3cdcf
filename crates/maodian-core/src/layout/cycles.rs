//! Orders linked widgets so that targets come first, and breaks the cycles among them.

use maodian_markup::Diagnostic;
use maodian_value::Axis;

use super::LayoutCtx;
use super::components::{Components, Needs};
use super::links::Anchor;
use crate::Follow;
use crate::props::ID;
use crate::tree::{Flags, Ix, ROOT};

/// A message names this many of a cycle's members.
const MOST_NAMED: usize = 12;

type Vertex = (Ix, Axis);

impl LayoutCtx<'_> {
    /// `followers` is sorted, and includes every follower that depends on one of them.
    pub(super) fn rank_and_break_cycles(&mut self, followers: &[Ix]) {
        // Any other follower keeps its rank, which is lower than theirs will be.
        let is_ranked = |ix: Ix| self.tree[ix].is(Flags::FOLLOWER) && followers.binary_search(&ix).is_err();
        let mut components = Components::default();
        for start in followers.iter().flat_map(|ix| Axis::BOTH.map(|axis| (*ix, axis))) {
            components.search(start, |vertex| {
                let mut needs = self.dependencies(vertex);
                needs.retain(|(ix, _)| !is_ranked(*ix));
                needs
            });
        }
        for component in components.starting_at(0) {
            self.close_component(component, &components);
        }
    }

    fn dependencies(&self, (ix, axis): Vertex) -> Needs<Vertex> {
        let node = &self.tree[ix];
        let mut needs = Needs::new();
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

    /// Ranks a component, and cuts the anchors that lead from one of its vertices to another.
    fn close_component(&mut self, component: &[Vertex], components: &Components<Vertex>) {
        let is_inside = |vertex: Vertex| components.are_together(vertex, component[0]);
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
        if should_report {
            let fault = self.describe_cycle("anchors", component.iter().map(|(ix, _)| *ix));
            let help = "a widget can't be anchored to itself, to its descendant, or to anything that follows it";
            self.solver.links.faults.push(fault.help(help));
        }
    }

    pub(super) fn describe_cycle(&self, what: &str, widgets: impl Iterator<Item = Ix>) -> Diagnostic {
        let mut members: Vec<Ix> = Vec::new();
        for owner in widgets.map(|ix| self.tree.owner(ix)) {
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
        let fault = Diagnostic::error(format!("these {what} form a cycle: {}", names.join(" → ")));
        let fault = fault.maybe_at(places.next().map(|(place, _)| place));
        places.fold(fault, |fault, (place, name)| fault.note_at(place, format!("{name} is part of it")))
    }
}
