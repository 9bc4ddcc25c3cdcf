//! Who depends on whom through anchors, and whose turn it is to be solved.
//!
//! A *follower* is a widget with an anchor to something other than its parent. It *watches* every widget whose
//! rectangle lies between it and its targets. A widget that takes its size from another is a follower too, and watches
//! only that one's size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use maodian_markup::Diagnostics;
use maodian_value::{Axis, Text};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::Scope;
use crate::tree::{Flags, Ix, PerWidget, ROOT, Tree};

/// A target as found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Anchor {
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

/// An id that a follower looked for, and the serial of the scope that it looked in. `None` is any scope.
pub(super) type Lookup = (Option<u64>, Text);

/// What one follower is listed under, so that it can be taken off those lists again.
#[derive(Default)]
struct Subscriptions {
    lookups: SmallVec<[Lookup; 1]>,
    watched: SmallVec<[Ix; 4]>,
    watched_sizes: SmallVec<[Ix; 2]>,
}

/// By axis, when a follower is solved among the others, and whether it is waiting to be.
#[derive(Default)]
struct Turns {
    ranks: [u64; 2],
    is_waiting: [bool; 2],
}

/// The followers that have to be solved, in an order that puts targets first.
#[derive(Default)]
struct Schedule {
    turns: PerWidget<Turns>,
    /// By rank, then widget and axis.
    waiting: BinaryHeap<Reverse<(u64, Ix, u8)>>,
    /// Above every rank so far.
    next_rank: u64,
}

impl Schedule {
    /// Each axis has its own turn, so that chains which run opposite ways on the two are still solved in one sweep.
    fn add(&mut self, follower: Ix) {
        let turns = &mut self.turns[follower];
        for axis in 0..2 {
            if !std::mem::replace(&mut turns.is_waiting[axis], true) {
                self.waiting.push(Reverse((turns.ranks[axis], follower, axis as u8)));
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Links {
    subscriptions: FxHashMap<Ix, Subscriptions>,
    /// The followers whose targets may change when a widget with that id comes or goes.
    seekers: FxHashMap<Lookup, FxHashSet<Ix>>,
    /// Who follows each `WATCHED` widget's rectangle.
    watchers: FxHashMap<Ix, FxHashSet<Ix>>,
    /// Who takes a size from each `SIZE_WATCHED` widget. The screen stands for its areas too.
    size_watchers: FxHashMap<Ix, FxHashSet<Ix>>,
    /// The widgets whose derived sizes have to be worked out again.
    pub(super) stale_sizes: FxHashSet<Ix>,
    /// The widgets whose sizes are in a cycle. Any change may end that, even one that moves no rectangle.
    pub(super) cyclic_sizes: FxHashSet<Ix>,
    /// The scale that the derived sizes were worked out at.
    scale: f32,
    area_watchers: FxHashSet<Ix>,
    pointer_watchers: FxHashSet<Ix>,
    /// The widgets whose targets have to be found again.
    stale: FxHashSet<Ix>,
    schedule: Schedule,
    /// The unknown targets and cycles that have not been reported yet.
    pub faults: Diagnostics,
    /// How many followers had their targets found since the last frame.
    pub linked: usize,
}

impl Links {
    #[inline]
    pub(super) fn reset(&mut self, ix: Ix) {
        self.schedule.turns.reset(ix);
    }

    pub(super) fn reserve(&mut self, places: usize) {
        self.schedule.turns.reserve(places);
    }

    /// Has a widget solved on this axis after all that have a rank so far.
    pub(super) fn rank_last(&mut self, ix: Ix, axis: Axis) {
        self.schedule.turns[ix].ranks[axis as usize] = self.schedule.next_rank;
        self.schedule.next_rank += 1;
    }

    #[inline]
    pub(super) fn has_work(&self) -> bool {
        !self.stale.is_empty() || !self.schedule.waiting.is_empty() || !self.stale_sizes.is_empty()
    }

    /// A widget with this id came into `scope`, or left it.
    #[inline]
    pub(crate) fn id_changed(&mut self, scope: &Scope, id: &Text) {
        if self.seekers.is_empty() {
            return;
        }
        for scope in [Some(scope.0.serial), None] {
            self.stale.extend(self.seekers.get(&(scope, id.clone())).into_iter().flatten());
        }
    }

    /// A widget came onto the screen, left it, or is about to leave its parent.
    #[inline]
    pub(crate) fn place_in_tree_changed(&mut self, tree: &mut Tree, ix: Ix) {
        if tree[ix].is(Flags::WATCHED) {
            self.stale.extend(self.watchers.get(&ix).into_iter().flatten());
        }
        if tree[ix].is(Flags::FOLLOWER) {
            self.targets_changed(tree, ix);
        }
    }

    /// A widget names other targets than before, or none.
    pub(super) fn targets_changed(&mut self, tree: &mut Tree, ix: Ix) {
        if tree[ix].is(Flags::ATTACHED) {
            self.stale.insert(ix);
        } else {
            // This can't wait: the widget may be removed, and another get its index.
            self.unsubscribe(tree, ix);
        }
    }

    /// Takes the attached widgets whose targets have to be found again, in the order of their indices.
    pub(super) fn take_stale(&mut self, tree: &Tree) -> Vec<Ix> {
        let mut stale: Vec<Ix> = std::mem::take(&mut self.stale).into_iter().collect();
        stale.retain(|ix| tree[*ix].is(Flags::ATTACHED));
        stale.sort_unstable();
        stale
    }

    /// `changed`, and every follower that moves when one of them does, in the order of their indices.
    pub(super) fn with_dependants(&self, tree: &Tree, changed: &[Ix]) -> Vec<Ix> {
        let mut found: FxHashSet<Ix> = changed.iter().copied().collect();
        let mut unvisited = changed.to_vec();
        while let Some(ix) = unvisited.pop() {
            let watchers = self.watchers.get(&ix).into_iter().flatten().copied();
            unvisited.extend(watchers.chain(outermost_followers(tree, ix)).filter(|other| found.insert(*other)));
        }
        let mut found: Vec<Ix> = found.into_iter().collect();
        found.sort_unstable();
        found
    }

    pub(super) fn unsubscribe(&mut self, tree: &mut Tree, follower: Ix) {
        let Some(subscriptions) = self.subscriptions.remove(&follower) else { return };
        for lookup in subscriptions.lookups {
            remove_from(&mut self.seekers, &lookup, follower);
        }
        for watched in subscriptions.watched {
            if remove_from(&mut self.watchers, &watched, follower) {
                tree[watched].flags -= Flags::WATCHED;
            }
        }
        for watched in subscriptions.watched_sizes {
            if remove_from(&mut self.size_watchers, &watched, follower) {
                tree[watched].flags -= Flags::SIZE_WATCHED;
            }
        }
        self.area_watchers.remove(&follower);
        self.pointer_watchers.remove(&follower);
    }

    pub(super) fn seek(&mut self, follower: Ix, lookup: Lookup) {
        if self.seekers.entry(lookup.clone()).or_default().insert(follower) {
            self.subscriptions.entry(follower).or_default().lookups.push(lookup);
        }
    }

    pub(super) fn watch(&mut self, tree: &mut Tree, follower: Ix, watched: Ix) {
        tree[watched].flags |= Flags::WATCHED;
        if self.watchers.entry(watched).or_default().insert(follower) {
            self.subscriptions.entry(follower).or_default().watched.push(watched);
        }
    }

    /// Has a follower woken by whatever moves this anchor's target, as seen from the follower's parent.
    pub(super) fn watch_anchor(&mut self, tree: &mut Tree, follower: Ix, anchor: Anchor) {
        let (target, common) = match anchor {
            Anchor::Parent => return,
            Anchor::Widget { target, common } => (target, common),
            Anchor::Pointer => {
                self.pointer_watchers.insert(follower);
                (ROOT, ROOT)
            }
            Anchor::Screen | Anchor::Safe | Anchor::Keyboard => {
                self.area_watchers.insert(follower);
                (ROOT, ROOT)
            }
        };
        let path = |from| tree.lineage(from).take_while(move |at| *at != common);
        let between: SmallVec<[Ix; 8]> = path(target).chain(path(tree[follower].parent)).chain([target]).collect();
        for watched in between {
            self.watch(tree, follower, watched);
        }
    }

    /// Has a follower's derived sizes worked out now, and whenever this anchor's target is resized.
    pub(super) fn watch_size(&mut self, tree: &mut Tree, follower: Ix, anchor: Anchor) {
        let watched = match anchor {
            Anchor::Parent => tree[follower].parent,
            Anchor::Widget { target, .. } => target,
            Anchor::Screen | Anchor::Safe | Anchor::Keyboard | Anchor::Pointer => ROOT,
        };
        tree[watched].flags |= Flags::SIZE_WATCHED;
        if self.size_watchers.entry(watched).or_default().insert(follower) {
            self.subscriptions.entry(follower).or_default().watched_sizes.push(watched);
        }
        self.stale_sizes.insert(follower);
    }

    pub(super) fn size_changed(&mut self, ix: Ix) {
        self.stale_sizes.extend(self.size_watchers.get(&ix).into_iter().flatten());
    }

    /// Adds the sizes that are stale although their targets weren't resized. Returns whether any size is stale.
    #[inline]
    pub(super) fn find_stale_sizes(&mut self, scale: f32) -> bool {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.stale_sizes.extend(self.size_watchers.values().flatten());
        }
        if !self.cyclic_sizes.is_empty() {
            self.stale_sizes.extend(self.cyclic_sizes.drain());
        }
        !self.stale_sizes.is_empty()
    }

    /// A widget's rectangle or transform changed.
    #[inline(always)]
    pub(crate) fn wake_watchers(&mut self, tree: &Tree, ix: Ix) {
        if tree[ix].is(Flags::WATCHED) {
            self.wake_watchers_of(ix);
        }
    }

    #[inline(never)]
    fn wake_watchers_of(&mut self, ix: Ix) {
        for follower in self.watchers.get(&ix).into_iter().flatten() {
            self.schedule.add(*follower);
        }
    }

    pub(crate) fn screen_areas_changed(&mut self) {
        self.size_changed(ROOT);
        for follower in &self.area_watchers {
            self.schedule.add(*follower);
        }
    }

    #[inline]
    pub(crate) fn pointer_moved(&mut self) {
        for follower in &self.pointer_watchers {
            self.schedule.add(*follower);
        }
    }

    pub(super) fn schedule(&mut self, follower: Ix) {
        self.schedule.add(follower);
    }

    /// Takes the follower whose turn it is.
    pub(super) fn next_waiting(&mut self, tree: &Tree) -> Option<Ix> {
        loop {
            let Reverse((_, ix, axis)) = self.schedule.waiting.pop()?;
            let is_follower = tree[ix].is(Flags::FOLLOWER) && tree[ix].is(Flags::ATTACHED);
            let own = &mut self.schedule.turns[ix];
            let was_waiting = std::mem::take(&mut own.is_waiting[usize::from(axis)]);
            // When the other axis is next anyway, one solve serves both.
            let is_repeated = self.schedule.waiting.peek().is_some_and(|Reverse((_, next, _))| *next == ix)
                && own.is_waiting.contains(&true);
            if was_waiting && is_follower && !is_repeated {
                return Some(ix);
            }
        }
    }
}

/// The followers among `root`'s descendants that are not inside another of them.
fn outermost_followers(tree: &Tree, root: Ix) -> impl Iterator<Item = Ix> + '_ {
    let is_follower = move |ix: Ix| ix != root && tree[ix].is(Flags::FOLLOWER);
    tree.pruned_subtree(root, move |ix| !is_follower(ix)).filter(move |ix| is_follower(*ix))
}

/// Takes a follower off one list. Returns whether that emptied the list, which is then dropped.
fn remove_from<K: Eq + Hash>(lists: &mut FxHashMap<K, FxHashSet<Ix>>, key: &K, follower: Ix) -> bool {
    let Some(list) = lists.get_mut(key) else { return false };
    list.remove(&follower);
    let is_empty = list.is_empty();
    if is_empty {
        lists.remove(key);
    }
    is_empty
}
