//! Anchors to targets other than the parent: finding them, and waking their followers.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::{Target, Text};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::tree::{Flags, Ix, ROOT};
use crate::{Ui, did_you_mean};

/// A target as found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Anchor {
    /// Also stands in for a target that is missing or part of a cycle.
    #[default]
    Parent,
    Screen,
    Safe,
    Keyboard,
    Pointer,
    /// `common` is the nearest widget that holds both the target and the follower's parent.
    Widget {
        target: Ix,
        common: Ix,
    },
}

#[derive(Default)]
pub(crate) struct Links {
    /// The attached widgets that are linked.
    pub(super) members: BTreeSet<Ix>,
    /// Every id that a member's target goes through.
    names: FxHashSet<Text>,
    /// Who follows each `WATCHED` widget's rectangle.
    watchers: FxHashMap<Ix, SmallVec<[Ix; 2]>>,
    area_watchers: Vec<Ix>,
    pointer_watchers: Vec<Ix>,
    /// By rank, then widget and axis.
    waiting: BinaryHeap<Reverse<(u32, Ix, u8)>>,
    is_stale: bool,
    /// Something moved while the watchers were out of date.
    has_missed_a_move: bool,
    pub(super) faults: Diagnostics,
}

impl Links {
    #[inline]
    pub(super) fn has_work(&self) -> bool {
        self.is_stale || !self.waiting.is_empty()
    }

    /// A widget with this id came or went.
    #[inline]
    pub(crate) fn id_changed(&mut self, id: &Text) {
        self.is_stale = self.is_stale || self.names.contains(id);
    }
}

impl Ui {
    /// A widget was attached or detached.
    #[inline]
    pub(crate) fn links_changed(&mut self, ix: Ix) {
        if self.tree[ix].placement.is_linked || self.tree[ix].is(Flags::WATCHED) {
            self.wishes_changed(ix);
        }
    }

    pub(super) fn wishes_changed(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        let (is_linked, is_attached) = (node.placement.is_linked, node.is(Flags::ATTACHED));
        let was_member =
            if is_linked && is_attached { !self.links.members.insert(ix) } else { self.links.members.remove(&ix) };
        self.links.is_stale |= is_attached || was_member || node.is(Flags::WATCHED);
        if !is_linked {
            self.set_lost(ix, false);
        }
    }

    /// An attached widget is about to leave its parent.
    pub(crate) fn links_leaving(&mut self, ix: Ix) {
        if self.tree[ix].placement.is_linked || self.tree[ix].is(Flags::WATCHED) {
            self.links.is_stale = true;
            self.links.has_missed_a_move |= self.tree[ix].is(Flags::WATCHED);
        }
    }

    #[inline(always)]
    pub(crate) fn wake_watchers(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::WATCHED) {
            self.wake_watchers_of(ix);
        }
    }

    #[inline(never)]
    fn wake_watchers_of(&mut self, ix: Ix) {
        self.wake(self.links.watchers.get(&ix).cloned().unwrap_or_default());
    }

    pub(crate) fn screen_areas_changed(&mut self) {
        self.wake(self.links.area_watchers.as_slice().into());
    }

    #[inline]
    pub(crate) fn pointer_target_moved(&mut self) {
        if !self.links.pointer_watchers.is_empty() {
            self.wake(self.links.pointer_watchers.as_slice().into());
        }
    }

    fn wake(&mut self, watchers: SmallVec<[Ix; 2]>) {
        if self.links.is_stale {
            self.links.has_missed_a_move = true;
        } else {
            watchers.into_iter().for_each(|ix| self.schedule_linked(ix));
        }
    }

    /// Each axis has its own turn, so that chains which run opposite ways on the two are still solved in one sweep.
    pub(super) fn schedule_linked(&mut self, ix: Ix) {
        let Some(own) = self.tree[ix].constraints_mut() else { return };
        for axis in 0..2 {
            if !std::mem::replace(&mut own.is_waiting[axis], true) {
                self.links.waiting.push(Reverse((own.ranks[axis], ix, axis as u8)));
            }
        }
    }

    pub(super) fn next_linked(&mut self) -> Option<Ix> {
        loop {
            let Reverse((_, ix, axis)) = self.links.waiting.pop()?;
            let is_fit = self.tree[ix].placement.is_linked && self.tree[ix].is(Flags::ATTACHED);
            let Some(own) = self.tree[ix].constraints_mut() else { continue };
            let was_waiting = std::mem::take(&mut own.is_waiting[usize::from(axis)]);
            // When the other axis is next anyway, one solve serves both.
            let is_repeated = self.links.waiting.peek().is_some_and(|Reverse((_, next, _))| *next == ix)
                && own.is_waiting.contains(&true);
            if was_waiting && is_fit && !is_repeated {
                return Some(ix);
            }
        }
    }

    /// The unknown targets and cycles that have come up since this was last asked.
    pub(crate) fn link_faults(&mut self) -> Diagnostics {
        self.relink();
        std::mem::take(&mut self.links.faults)
    }

    pub(super) fn report_link_faults(&mut self) {
        if !self.links.faults.is_empty() {
            self.assets.diagnostics.extend(std::mem::take(&mut self.links.faults));
        }
    }

    /// Finds every target anew, if any may have changed.
    pub(super) fn relink(&mut self) {
        if !std::mem::take(&mut self.links.is_stale) {
            return;
        }
        for (ix, _) in self.links.watchers.drain() {
            self.tree[ix].flags -= Flags::WATCHED;
        }
        self.links.names.clear();
        self.links.area_watchers.clear();
        self.links.pointer_watchers.clear();
        let members: Vec<Ix> = self.links.members.iter().copied().collect();
        let anchors = |ui: &Self, ix: Ix| ui.tree[ix].constraints().map(|own| own.anchors);
        let before: Vec<_> = members.iter().map(|ix| anchors(self, *ix)).collect();
        members.iter().for_each(|ix| self.find_targets(*ix));
        self.rank_and_break_cycles(&members);
        let solves_all = std::mem::take(&mut self.links.has_missed_a_move);
        for (ix, before) in members.into_iter().zip(before) {
            self.watch_targets(ix);
            if solves_all || before != anchors(self, ix) {
                self.request_solve(ix);
            }
        }
    }

    fn find_targets(&mut self, ix: Ix) {
        let Some(targets) = self.tree[ix].constraints().map(|own| own.wishes.targets.clone()) else { return };
        let mut missing = SmallVec::<[Target; 1]>::new();
        let anchors = targets.map(|pair| {
            pair.map(|target| {
                self.anchor_for(ix, &target).unwrap_or_else(|| {
                    missing.push(target);
                    Anchor::Parent
                })
            })
        });
        let Some(own) = self.tree[ix].constraints_mut() else { return };
        own.anchors = anchors;
        if std::mem::take(&mut own.may_report_target) {
            for target in missing.iter().filter(|target| matches!(target, Target::Widget(_))) {
                self.links.faults.push(self.unknown_target(ix, target.name()));
            }
        }
        self.set_lost(ix, !missing.is_empty());
    }

    fn anchor_for(&mut self, ix: Ix, target: &Target) -> Option<Anchor> {
        let target = match target {
            Target::Screen => return Some(Anchor::Screen),
            Target::Safe => return Some(Anchor::Safe),
            Target::Keyboard => return Some(Anchor::Keyboard),
            Target::Pointer => return Some(Anchor::Pointer),
            Target::Handle(widget) => self.tree.index(*widget).filter(|ix| self.tree[*ix].is(Flags::ATTACHED))?,
            Target::Widget(path) => {
                self.links.names.extend(path.split([':', '/']).map(Text::from));
                let node = &self.tree[ix];
                // A component's root is written inside the component, but named outside it.
                let mut scopes = node.extra.iter().flat_map(|extra| &extra.instances);
                self.resolve_id(&node.scope, path).or_else(|| scopes.find_map(|scope| self.resolve_id(scope, path)))?
            }
            _ => return Some(Anchor::Parent),
        };
        let above: SmallVec<[Ix; 16]> = self.tree.lineage(self.tree[ix].parent).collect();
        let theirs: SmallVec<[Ix; 16]> = self.tree.lineage(target).collect();
        let shared = above.iter().rev().zip(theirs.iter().rev()).take_while(|(ours, theirs)| ours == theirs);
        Some(Anchor::Widget { target, common: shared.last().map_or(ROOT, |(common, _)| *common) })
    }

    fn unknown_target(&self, ix: Ix, path: &str) -> Diagnostic {
        let node = &self.tree[ix];
        let is_in_closed_layout = path.split_once(':').is_some_and(|(layout, _)| self.layout_named(layout).is_none());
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

    fn set_lost(&mut self, ix: Ix, is_lost: bool) {
        if self.tree[ix].is(Flags::LOST) != is_lost {
            self.tree[ix].flags.toggle(Flags::LOST);
            self.refresh_inherited(ix);
        }
    }

    fn watch_targets(&mut self, ix: Ix) {
        let Some(own) = self.tree[ix].constraints() else { return };
        let safe = own.wishes.keeps_on_screen.then_some(Anchor::Safe);
        let mut anchors: SmallVec<[Anchor; 5]> = own.anchors.into_iter().flatten().chain(safe).collect();
        anchors.retain(|anchor| *anchor != Anchor::Parent);
        anchors.dedup();
        for anchor in anchors {
            match anchor {
                Anchor::Widget { .. } => {}
                Anchor::Pointer => self.links.pointer_watchers.push(ix),
                _ => self.links.area_watchers.push(ix),
            }
            let (target, common) =
                if let Anchor::Widget { target, common } = anchor { (target, common) } else { (ROOT, ROOT) };
            let path = |from| self.tree.lineage(from).take_while(move |at| *at != common);
            let watched: SmallVec<[Ix; 8]> = path(target).chain(path(self.tree[ix].parent)).chain([target]).collect();
            for at in watched {
                self.tree[at].flags |= Flags::WATCHED;
                let watchers = self.links.watchers.entry(at).or_default();
                if watchers.last() != Some(&ix) {
                    watchers.push(ix);
                }
            }
        }
    }
}

/// Where an element's attributes name the target `path`.
fn mention(element: &Place, path: &str) -> Option<Place> {
    let start = element.span.start as usize;
    let tag = element.source.text().get(start..)?.split(['<', '}']).next()?;
    let is_whole =
        |at: &usize| tag[..*at].ends_with(['"', '\'']) && tag[at + path.len()..].starts_with(['.', '"', '\'']);
    let at = start + tag.match_indices(path).map(|(at, _)| at).find(is_whole)?;
    Some(element.source.place(at..at + path.len()))
}
