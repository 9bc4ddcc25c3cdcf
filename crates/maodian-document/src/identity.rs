//! Matches the elements of a changed text to the earlier ones, so that they keep their ids.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::NodeId;
use crate::outline::{Entry, children};

/// Gives each of `new` the id of the one in `old` that it stands for, if there is one.
pub(crate) fn carry_over(old: &[Entry], new: &mut [Entry]) {
    let mut pairs = if old.is_empty() || new.is_empty() { Vec::new() } else { vec![(0, 0)] };
    while let Some((from, to)) = pairs.pop() {
        new[to].id = old[from].id;
        let mut unclaimed: Vec<usize> = children(old, from).collect();
        // The tests for a match, from the most reliable to the least.
        for likeness in [by_id, by_attributes, by_type] {
            let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
            for index in &unclaimed {
                waiting.entry(likeness(&old[*index])).or_default().push_back(*index);
            }
            for child in children(new, to).collect::<Vec<_>>() {
                if new[child].id == NodeId(0)
                    && let Some(claimed) = waiting.get_mut(&likeness(&new[child])).and_then(VecDeque::pop_front)
                {
                    new[child].id = old[claimed].id;
                    pairs.push((claimed, child));
                }
            }
            unclaimed = waiting.into_values().flatten().collect();
            unclaimed.sort_unstable();
        }
    }
}

fn hash(parts: impl Hash) -> u64 {
    FxBuildHasher.hash_one(parts)
}

fn by_id(entry: &Entry) -> u64 {
    entry.field("id").map_or_else(|| by_attributes(entry), |id| hash(&id.value))
}

fn by_attributes(entry: &Entry) -> u64 {
    let others = entry.fields.iter().filter(|field| field.name != "id");
    others.fold(by_type(entry), |sum, field| hash((sum, &field.name, &field.value)))
}

fn by_type(entry: &Entry) -> u64 {
    hash(&entry.name)
}
