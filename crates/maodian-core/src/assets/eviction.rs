//! Frees the least recently used of the entries that no mesh points at.

use super::Assets;
use super::atlas::{Atlas, Lodging, Room};

/// Below the budget, what has been unused for this many painted frames makes way before a page is added.
const OLD_AGE: u32 = 600;

impl Atlas {
    /// Nothing that was rasterised for another scale is likely to be needed again.
    pub(super) fn age_everything(&mut self) {
        self.now = self.now.wrapping_add(OLD_AGE);
    }

    /// Notes that the entries which meshes point at are in use now.
    pub(super) fn mark_used(&mut self) {
        for tag in self.uses.iter().flatten() {
            if let Some(entry) = self.entries.get_mut(tag.entry as usize) {
                entry.used = self.now;
            }
        }
    }

    /// Entries that are at least `age` frames unused, oldest last.
    pub(super) fn evictable(&mut self, age: u32, is_wanted: impl Fn(&Lodging) -> bool) -> Vec<u32> {
        self.mark_used();
        let age_of = |index: &u32| self.now.wrapping_sub(self.entries[*index as usize].used);
        let lodged = (0..).zip(&self.lodgings).filter(|(_, lodging)| lodging.as_ref().is_some_and(&is_wanted));
        let mut victims: Vec<u32> = lodged.map(|(index, _)| index).filter(|index| age_of(index) >= age).collect();
        victims.sort_unstable_by_key(|index| (age_of(index), std::cmp::Reverse(*index)));
        victims
    }

    pub(super) fn evictable_from_pages(&mut self, is_at_budget: bool) -> Vec<u32> {
        self.evictable(if is_at_budget { 1 } else { OLD_AGE }, |lodging| !matches!(lodging.room, Room::Own(_)))
    }
}

impl Assets {
    /// Evicts about `bytes` from the end of `victims`. Returns whether there were any.
    pub(super) fn evict_some(&mut self, victims: &mut Vec<u32>, bytes: usize) -> bool {
        let (had_any, mut freed) = (!victims.is_empty(), 0);
        while freed < bytes
            && let Some(index) = victims.pop()
        {
            freed += self.evict(index);
        }
        had_any
    }

    /// Unused images with textures of their own are kept up to the same budget as the pages.
    pub(super) fn make_room_for_texture(&mut self, bytes: usize) {
        let budget = self.limits.atlas_bytes.min(self.limits.image_bytes);
        if let Some(excess) = (self.atlas.own_bytes + bytes).checked_sub(budget) {
            let mut victims = self.atlas.evictable(1, |lodging| matches!(lodging.room, Room::Own(_)));
            self.evict_some(&mut victims, excess);
        }
    }

    /// Only for when every mesh that may point at them is painted again before the next frame.
    pub(super) fn evict_where(&mut self, is_doomed: impl Fn(u64) -> bool) {
        let doomed: Vec<u32> =
            self.atlas.by_key.iter().filter(|(key, _)| is_doomed(**key)).map(|(_, index)| *index).collect();
        doomed.into_iter().for_each(|index| _ = self.evict(index));
    }

    pub(super) fn evict(&mut self, index: u32) -> usize {
        let atlas = &mut self.atlas;
        let Some(Lodging { key, room, bytes }) = atlas.lodgings[index as usize].take() else { return 0 };
        atlas.by_key.remove(&key);
        atlas.free.push(index);
        if super::variants::image_of(key).is_some() {
            self.images.budget.image_bytes -= bytes;
        }
        match room {
            Room::Nowhere => {}
            Room::Page { page, allocation, patch } => {
                atlas.pages[page].allocator.deallocate(allocation);
                patch.into_iter().for_each(|patch| self.frame.remove_patch(atlas.pages[page].texture, patch));
            }
            Room::Own(texture) => {
                atlas.own_bytes -= bytes;
                self.frame.remove_texture(texture);
            }
        }
        bytes
    }
}
