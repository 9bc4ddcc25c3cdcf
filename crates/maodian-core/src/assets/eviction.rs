//! Frees the least recently used of the entries that no mesh points at.

use super::AssetsCtx;
use super::atlas::{Allocation, Atlas, Entry, Location};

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
    pub(super) fn evictable(&mut self, age: u32, is_wanted: impl Fn(&Allocation) -> bool) -> Vec<u32> {
        self.mark_used();
        let age_of = |index: &u32| self.now.wrapping_sub(self.entries[*index as usize].used);
        let stored = (0..).zip(&self.allocations).filter(|(_, allocation)| allocation.as_ref().is_some_and(&is_wanted));
        let mut unused: Vec<u32> = stored.map(|(index, _)| index).filter(|index| age_of(index) >= age).collect();
        unused.sort_unstable_by_key(|index| (age_of(index), std::cmp::Reverse(*index)));
        unused
    }

    pub(super) fn evictable_from_pages(&mut self, is_at_budget: bool) -> Vec<u32> {
        self.evictable(if is_at_budget { 1 } else { OLD_AGE }, |allocation| {
            !matches!(allocation.location, Location::Own(_))
        })
    }
}

impl AssetsCtx<'_> {
    /// Evicts about `bytes` from the end of `unused`. Returns whether there were any.
    pub(super) fn evict_some(&mut self, unused: &mut Vec<u32>, bytes: usize) -> bool {
        let had_any = !unused.is_empty();
        let mut freed = 0;
        while freed < bytes
            && let Some(index) = unused.pop()
        {
            freed += self.evict(index);
        }
        had_any
    }

    /// Unused images with textures of their own are kept up to the same budget as the pages.
    pub(super) fn make_room_for_texture(&mut self, bytes: usize) {
        let budget = self.env.limits.atlas_bytes.min(self.env.limits.image_bytes);
        if let Some(excess) = (self.cache.atlas.own_bytes + bytes).checked_sub(budget) {
            let mut unused =
                self.cache.atlas.evictable(1, |allocation| matches!(allocation.location, Location::Own(_)));
            self.evict_some(&mut unused, excess);
        }
    }

    /// Frees all that no mesh points at, and all that is kept only in case it is needed again.
    pub(crate) fn free_unused(&mut self) {
        let mut unused = self.cache.atlas.evictable(1, |_| true);
        self.evict_some(&mut unused, usize::MAX);
        self.forget_evicted_paths();
        self.cache.atlas.tile_sources = Default::default();
        self.cache.text_fills.forget_pixels();
        self.cache.images.loader.trim_cache();
        self.cache.loader.forget_pages();
        self.cache.sharing.free_released();
    }

    /// Only for when every mesh that may point at them is painted again before the next frame.
    pub(super) fn evict_where(&mut self, is_outdated: impl Fn(u64) -> bool) {
        let outdated: Vec<u32> =
            self.cache.atlas.by_key.iter().filter(|(key, _)| is_outdated(**key)).map(|(_, index)| *index).collect();
        for index in outdated {
            _ = self.evict(index);
        }
    }

    pub(super) fn evict(&mut self, index: u32) -> usize {
        let atlas = &mut self.cache.atlas;
        let Some(Allocation { key, location, bytes, .. }) = atlas.allocations[index as usize].take() else { return 0 };
        atlas.by_key.remove(&key);
        atlas.entries[index as usize].key = Entry::NO_KEY;
        atlas.free.push(index);
        self.cache.sharing.has_released = true;
        if super::variants::image_of(key).is_some() {
            self.cache.images.budget.image_bytes -= bytes;
        }
        match location {
            Location::Nowhere => {}
            Location::Page { page, allocation, patch } => {
                atlas.pages[page].allocator.deallocate(allocation);
                if let Some(patch) = patch {
                    self.frame.remove_patch(atlas.pages[page].texture, patch);
                }
            }
            Location::Own(texture) => {
                atlas.own_bytes -= bytes;
                self.frame.remove_texture(texture);
            }
        }
        bytes
    }
}
