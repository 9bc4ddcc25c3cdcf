//! Keeps images within their budget and their limit, and gives memory back once nothing shows them.

use maodian_markup::Diagnostic;
use rustc_hash::FxHashMap;

use super::{Image, Origin};
use crate::Limits;
use crate::assets::atlas::Location;
use crate::assets::variants::image_of;
use crate::assets::{AssetCache, AssetsCtx};

/// A sweep looks at every quad, so while the textures are past their budget it runs at most this often, in seconds.
const SWEEP_INTERVAL: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Budget {
    /// The bytes of all images in the atlas, on pages or in textures of their own.
    pub image_bytes: usize,
    /// The images that the limit kept out, with the bytes that each needs.
    pub(super) refused: FxHashMap<Image, usize>,
    /// The UI's time before which there is no sweep.
    earliest_sweep: f64,
    /// The painted frame, the budget and the limit at the last sweep. Until one changes, another would find nothing.
    last_swept: (u32, usize, usize),
}

/// What a sweep has changed.
pub(crate) struct Swept {
    pub has_freed_textures: bool,
    /// Any mesh may have drawn its plain colours from such a page.
    pub has_freed_pages: bool,
    /// An image that was refused will now load, and has another size than its placeholder.
    pub has_readmitted: bool,
}

impl AssetsCtx<'_> {
    /// Makes room for an image of `bytes`, or refuses it if the live images would go past their limit.
    pub(super) fn admit(&mut self, image: Image, bytes: usize) -> Result<(), Diagnostic> {
        self.make_room_for_texture(bytes);
        let limit = self.env.limits.image_bytes;
        // Adding up those that wait for each of thousands of icons would take too long.
        if bytes < limit >> 12 {
            return Ok(());
        }
        let wanted = bytes + self.cache.images.waiting_bytes();
        if let Some(excess) = (self.cache.images.budget.image_bytes + wanted).checked_sub(limit) {
            let mut unused = self.cache.atlas.evictable(1, |allocation| image_of(allocation.key).is_some());
            self.evict_some(&mut unused, excess);
        }
        if self.cache.images.budget.image_bytes + wanted <= limit {
            return Ok(());
        }
        self.cache.images.budget.refused.insert(image, bytes);
        let path = &self.cache.images[image].path;
        let warning = format!("`{path}` would take the live images past their limit of {limit} bytes");
        Err(Diagnostic::warning(warning).help("it is loaded once there is room"))
    }

    /// Frees unused textures down to the budget, and lets refused images in. Every mesh must be up to date.
    pub(crate) fn sweep(&mut self, time: f64) -> Swept {
        self.cache.images.budget.earliest_sweep = time + SWEEP_INTERVAL;
        self.cache.images.budget.last_swept = self.cache.sweep_state(&self.env.limits);
        let own_bytes = self.cache.atlas.own_bytes;
        self.make_room_for_texture(0);
        Swept {
            has_freed_textures: self.cache.atlas.own_bytes < own_bytes,
            has_freed_pages: self.cache.are_pages_past_budget(&self.env.limits) && self.remove_idle_pages(),
            has_readmitted: !self.cache.images.budget.refused.is_empty() && self.readmit(),
        }
    }

    /// Removes pages that are hardly used, last first, down to the budget. Returns whether there were any.
    fn remove_idle_pages(&mut self) -> bool {
        self.cache.atlas.mark_used();
        // For each page, the bytes in use and all its bytes.
        let mut filled = vec![(0, 0); self.cache.atlas.pages.len()];
        for (entry, allocation) in self.cache.atlas.entries.iter().zip(&self.cache.atlas.allocations) {
            if let Some(allocation) = allocation
                && let Location::Page { page, .. } = allocation.location
            {
                filled[page].0 += if entry.used == self.cache.atlas.now { allocation.bytes } else { 0 };
                filled[page].1 += allocation.bytes;
            }
        }
        for (page, (used, all)) in filled.iter().enumerate().rev() {
            let shares_first_texture = self.cache.atlas.pages[page].texture == self.cache.atlas.pages[0].texture;
            // The few entries in use are stored again on another page. If that page is new, all of it is in use, so
            // it isn't removed in its turn.
            if *used <= all / 8 && !shares_first_texture && self.cache.are_pages_past_budget(&self.env.limits) {
                self.remove_page(page);
            }
        }
        self.cache.atlas.pages.len() < filled.len()
    }

    fn remove_page(&mut self, removed: usize) {
        for index in 0..self.cache.atlas.allocations.len() {
            match self.cache.atlas.allocations[index].as_mut().map(|allocation| &mut allocation.location) {
                Some(Location::Page { page, .. }) if *page == removed => _ = self.evict(index as u32),
                Some(Location::Page { page, .. }) if *page > removed => *page -= 1,
                _ => {}
            }
        }
        let page = self.cache.atlas.pages.remove(removed);
        self.frame.remove_texture(page.texture);
    }

    /// Has the refused images that now fit read again when they are next needed. Returns whether there are any.
    fn readmit(&mut self) -> bool {
        let unused = self.cache.atlas.evictable(1, |allocation| image_of(allocation.key).is_some());
        let allocations = unused.iter().filter_map(|index| self.cache.atlas.allocations[*index as usize].as_ref());
        let used_bytes =
            self.cache.images.budget.image_bytes - allocations.map(|allocation| allocation.bytes).sum::<usize>();
        let mut room = self.env.limits.image_bytes.saturating_sub(used_bytes);
        let refused_before = self.cache.images.budget.refused.len();
        self.cache.images.budget.refused.retain(|image, bytes| {
            let Some(left) = room.checked_sub(*bytes) else { return true };
            room = left;
            let data = &mut self.cache.images.all[image.0 as usize];
            if data.origin == Origin::Missing {
                data.origin = Origin::Unread;
            }
            false
        });
        self.cache.images.budget.refused.len() < refused_before
    }
}

impl AssetCache {
    fn sweep_state(&self, limits: &Limits) -> (u32, usize, usize) {
        (self.atlas.now, limits.atlas_bytes, limits.image_bytes)
    }

    fn are_pages_past_budget(&self, limits: &Limits) -> bool {
        self.atlas.pages.len() > 1 && self.atlas.bytes_of_pages() > limits.atlas_bytes
    }

    /// The UI's time at which to [sweep](Self::sweep), if that may free or load anything.
    #[inline]
    pub(crate) fn next_sweep(&self, limits: &Limits) -> Option<f64> {
        let is_short_of_room = self.atlas.own_bytes > limits.atlas_bytes
            || !self.images.budget.refused.is_empty()
            || self.are_pages_past_budget(limits);
        (is_short_of_room && self.images.budget.last_swept != self.sweep_state(limits))
            .then_some(self.images.budget.earliest_sweep)
    }

    /// Has the next frame sweep, because much may have gone out of use.
    pub(crate) fn hasten_sweep(&mut self) {
        self.images.budget.earliest_sweep = 0.0;
    }
}
