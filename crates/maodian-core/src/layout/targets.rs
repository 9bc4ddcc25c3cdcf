//! Finds the widgets that anchors name, for just the followers that a change can concern.

use maodian_markup::{Diagnostic, Place};
use maodian_value::{Target, Text};
use smallvec::SmallVec;

use super::LayoutCtx;
use super::links::{Anchor, Lookup};
use crate::tree::{Flags, Ix, ROOT};
use crate::{Scope, did_you_mean};

impl LayoutCtx<'_> {
    /// Finds the stale followers' targets anew. Those that depend on them are linked again too, since only there can
    /// the order of solving have changed, or a cycle have come or gone.
    pub(crate) fn relink(&mut self) {
        let stale = self.solver.links.take_stale(self.tree);
        if stale.is_empty() {
            return;
        }
        let mut followers = self.solver.links.with_dependants(self.tree, &stale);
        for ix in &followers {
            self.solver.links.unsubscribe(self.tree, *ix);
        }
        followers.retain(|ix| self.tree[*ix].is(Flags::FOLLOWER));
        self.solver.links.linked += followers.len();

        let anchors = |layout: &Self, ix: Ix| layout.solver.constraints_of(ix).map(|own| own.anchors);
        let before: Vec<_> = followers.iter().map(|ix| anchors(self, *ix)).collect();
        for ix in &followers {
            self.find_targets(*ix);
        }
        self.rank_and_break_cycles(&followers);
        for (ix, before) in followers.into_iter().zip(before) {
            if before != anchors(self, ix) || stale.binary_search(&ix).is_ok() {
                self.request_solve(ix);
            }
        }
    }

    fn find_targets(&mut self, ix: Ix) {
        let Some(wanted_links) = self.solver.constraints_of(ix).map(|own| own.wanted_links.clone()) else { return };
        let mut missing = SmallVec::<[Target; 1]>::new();
        let mut find = |target: Target, size_axis: Option<usize>| {
            let found = self.anchor_for(ix, &target, size_axis);
            if found.is_none() && !missing.contains(&target) {
                missing.push(target);
            }
            found.unwrap_or(Anchor::Parent)
        };
        let anchors = wanted_links.targets.map(|pair| pair.map(|target| find(target, None)));
        let size_anchors = [0, 1].map(|axis| Some(find(wanted_links.size_targets[axis].clone()?, Some(axis))));
        for anchor in size_anchors.into_iter().flatten() {
            self.solver.links.watch_size(self.tree, ix, anchor);
        }
        // An anchor that a cycle cuts is watched too, so that it is restored when its target leaves the cycle.
        for anchor in anchors.into_iter().flatten().chain(wanted_links.keeps_on_screen.then_some(Anchor::Safe)) {
            self.solver.links.watch_anchor(self.tree, ix, anchor);
        }
        let Some(own) = self.solver.constraints.get_mut(ix) else { return };
        own.anchors = anchors;
        own.size_anchors = size_anchors.map(Option::unwrap_or_default);
        if std::mem::take(&mut own.may_report_target) {
            for target in missing.iter().filter(|target| matches!(target, Target::Widget(_))) {
                self.solver.links.faults.push(self.unknown_target(ix, target.name()));
            }
        }
        self.set_lost(ix, !missing.is_empty());
    }

    /// `size_axis` is given if the target is that of the width or the height.
    fn anchor_for(&mut self, ix: Ix, target: &Target, size_axis: Option<usize>) -> Option<Anchor> {
        let target = match target {
            Target::Screen => return Some(Anchor::Screen),
            Target::Safe => return Some(Anchor::Safe),
            Target::Keyboard => return Some(Anchor::Keyboard),
            Target::Pointer => return Some(Anchor::Pointer),
            Target::Handle(widget) => {
                let target = self.tree.index(*widget)?;
                // It may not be on the screen yet.
                self.solver.links.watch(self.tree, ix, target);
                Some(target).filter(|target| self.tree[*target].is(Flags::ATTACHED))?
            }
            Target::Widget(path) => self.seek_target(ix, path, size_axis)?,
            _ => return Some(Anchor::Parent),
        };
        let above: SmallVec<[Ix; 16]> = self.tree.lineage(self.tree[ix].parent).collect();
        let theirs: SmallVec<[Ix; 16]> = self.tree.lineage(target).collect();
        let shared = above.iter().rev().zip(theirs.iter().rev()).take_while(|(ours, theirs)| ours == theirs);
        Some(Anchor::Widget { target, common: shared.last().map_or(ROOT, |(common, _)| *common) })
    }

    /// Finds the widget at `path`, and has the follower linked again when the answer may change.
    fn seek_target(&mut self, follower: Ix, path: &str, size_axis: Option<usize>) -> Option<Ix> {
        let mut lookups = SmallVec::<[Lookup; 4]>::new();
        let mut note = |scope: Option<&Scope>, id: &str| lookups.push((scope.map(|it| it.0.serial), id.into()));
        let node = &self.tree[follower];
        // A component's root is named outside the component, but its parts and its size are written inside. The size
        // is the exception where an instance overrides it.
        let instances = self.tree[self.tree.owner(follower)].extra.iter().flat_map(|extra| &extra.instances);
        let is_written_inside = |inner: &&Scope| {
            node.is(Flags::PART) || size_axis.is_some_and(|axis| !inner.0.is_sized_outside.get()[axis])
        };
        let target = (instances.clone().take_while(is_written_inside).last().into_iter())
            .chain([&node.scope])
            .chain(instances)
            .find_map(|scope| self.tree.trace_id(self.layouts, scope, path, &mut note));
        for lookup in lookups {
            self.solver.links.seek(follower, lookup);
        }
        target
    }

    fn unknown_target(&self, ix: Ix, path: &str) -> Diagnostic {
        // A part, such as a line's end, has the target that its owner was given.
        let node = &self.tree[if self.tree[ix].place.is_some() { ix } else { self.tree.owner(ix) }];
        let is_in_closed_layout =
            path.split_once(':').is_some_and(|(layout, _)| self.layouts.scope_named(layout).is_none());
        if is_in_closed_layout || node.place.is_none() {
            let warning = Diagnostic::warning(format!("the anchor's target `{path}` isn't there"));
            return warning.maybe_at(node.place.clone()).help("the widget is hidden until it is");
        }
        let ids: Vec<Text> =
            node.scope.outwards().flat_map(|scope| scope.0.ids.borrow().keys().cloned().collect::<Vec<_>>()).collect();
        let known = ids.iter().map(Text::as_str).chain(maodian_value::RESERVED_IDS);
        let place = node.place.as_ref().map(|element| mention(element, path).unwrap_or_else(|| element.clone()));
        Diagnostic::error(format!("no widget has the id `{path}`"))
            .maybe_at(place)
            .maybe_help(did_you_mean(path, known))
    }

    /// A follower is `LOST`, and so hidden, while a target is missing.
    pub(super) fn set_lost(&mut self, ix: Ix, is_lost: bool) {
        if self.tree[ix].is(Flags::LOST) != is_lost {
            self.tree[ix].flags.toggle(Flags::LOST);
            self.solver.lost_or_found.push(ix);
        }
    }
}

/// Where an element's attributes name the target `path`.
fn mention(element: &Place, path: &str) -> Option<Place> {
    let start = element.span.start as usize;
    let tag = element.source.text().get(start..)?.split(['<', '}']).next()?;
    let is_whole =
        |at: &usize| tag[..*at].ends_with(['"', '\'', ' ']) && tag[at + path.len()..].starts_with(['.', '"', '\'']);
    let at = start + tag.match_indices(path).map(|(at, _)| at).find(is_whole)?;
    Some(element.source.place(at..at + path.len()))
}
