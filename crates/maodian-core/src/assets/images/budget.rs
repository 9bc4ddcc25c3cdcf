//! Keeps images within their budget and their limit, and gives memory back once nothing shows them.

use maodian_markup::Diagnostic;
use rustc_hash::FxHashMap;

use super::{Image, Origin};
use crate::assets::Assets;
use crate::assets::atlas::{Page, Room};
use crate::assets::variants::image_of;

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

fn page_bytes(page: &Page) -> usize {
    page.side as usize * page.side as usize * 4
}

impl Assets {
    /// Makes room for an image of `bytes`, or refuses it if the live images would go past their limit.
    pub(super) fn admit(&mut self, image: Image, bytes: usize) -> Result<(), Diagnostic> {
        self.make_room_for_texture(bytes);
        let limit = self.limits.image_bytes;
        // Adding up those that wait for each of thousands of icons would take too long.
        if bytes < limit >> 12 {
            return Ok(());
        }
        let wanted = bytes + self.images.waiting_bytes();
        if let Some(excess) = (self.images.budget.image_bytes + wanted).checked_sub(limit) {
            let mut victims = self.atlas.evictable(1, |lodging| image_of(lodging.key).is_some());
            self.evict_some(&mut victims, excess);
        }
        if self.images.budget.image_bytes + wanted <= limit {
            return Ok(());
        }
        self.images.budget.refused.insert(image, bytes);
        let path = &self.images[image].path;
        let warning = format!("`{path}` would take the live images past their limit of {limit} bytes");
        Err(Diagnostic::warning(warning).help("it is loaded once there is room"))
    }

    fn sweep_state(&self) -> (u32, usize, usize) {
        (self.atlas.now, self.limits.atlas_bytes, self.limits.image_bytes)
    }

    fn are_pages_past_budget(&self) -> bool {
        self.atlas.pages.len() > 1 && self.atlas.pages.iter().map(page_bytes).sum::<usize>() > self.limits.atlas_bytes
    }

    /// The UI's time at which to [sweep](Self::sweep), if that may free or load anything.
    #[inline]
    pub(crate) fn next_sweep(&self) -> Option<f64> {
        let is_short_of_room = self.atlas.own_bytes > self.limits.atlas_bytes
            || !self.images.budget.refused.is_empty()
            || self.are_pages_past_budget();
        (is_short_of_room && self.images.budget.last_swept != self.sweep_state())
            .then_some(self.images.budget.earliest_sweep)
    }

    /// Has the next frame sweep, because much may have gone out of use.
    pub(crate) fn hasten_sweep(&mut self) {
        self.images.budget.earliest_sweep = 0.0;
    }

    /// Frees unused textures down to the budget, and lets refused images in. Every mesh must be up to date.
    pub(crate) fn sweep(&mut self, time: f64) -> Swept {
        self.images.budget.earliest_sweep = time + SWEEP_INTERVAL;
        self.images.budget.last_swept = self.sweep_state();
        let own_bytes = self.atlas.own_bytes;
        self.make_room_for_texture(0);
        Swept {
            has_freed_textures: self.atlas.own_bytes < own_bytes,
            has_freed_pages: self.are_pages_past_budget() && self.remove_idle_pages(),
            has_readmitted: !self.images.budget.refused.is_empty() && self.readmit(),
        }
    }

    /// Removes pages that are hardly used, last first, down to the budget. Returns whether there were any.
    fn remove_idle_pages(&mut self) -> bool {
        self.atlas.mark_used();
        // For each page, the bytes in use and all its bytes.
        let mut filled = vec![(0, 0); self.atlas.pages.len()];
        for (entry, lodging) in self.atlas.entries.iter().zip(&self.atlas.lodgings) {
            if let Some(lodging) = lodging
                && let Room::Page { page, .. } = lodging.room
            {
                filled[page].0 += if entry.used == self.atlas.now { lodging.bytes } else { 0 };
                filled[page].1 += lodging.bytes;
            }
        }
        for (page, (used, all)) in filled.iter().enumerate().rev() {
            let shares_first_texture = self.atlas.pages[page].texture == self.atlas.pages[0].texture;
            // What little is in use moves to another page. Were that one new, it would be mostly in use, and so stay.
            if *used <= all / 8 && !shares_first_texture && self.are_pages_past_budget() {
                self.remove_page(page);
            }
        }
        self.atlas.pages.len() < filled.len()
    }

    fn remove_page(&mut self, removed: usize) {
        for index in 0..self.atlas.lodgings.len() {
            match self.atlas.lodgings[index].as_mut().map(|lodging| &mut lodging.room) {
                Some(Room::Page { page, .. }) if *page == removed => _ = self.evict(index as u32),
                Some(Room::Page { page, .. }) if *page > removed => *page -= 1,
                _ => {}
            }
        }
        let page = self.atlas.pages.remove(removed);
        self.frame.remove_texture(page.texture);
    }

    /// Has the refused images that now fit read again when they are next needed. Returns whether there are any.
    fn readmit(&mut self) -> bool {
        let unused = self.atlas.evictable(1, |lodging| image_of(lodging.key).is_some());
        let lodgings = unused.iter().filter_map(|index| self.atlas.lodgings[*index as usize].as_ref());
        let used_bytes = self.images.budget.image_bytes - lodgings.map(|lodging| lodging.bytes).sum::<usize>();
        let mut room = self.limits.image_bytes.saturating_sub(used_bytes);
        let refused_before = self.images.budget.refused.len();
        self.images.budget.refused.retain(|image, bytes| {
            let Some(left) = room.checked_sub(*bytes) else { return true };
            room = left;
            let data = &mut self.images.all[image.0 as usize];
            if data.origin == Origin::Missing {
                data.origin = Origin::Unread;
            }
            false
        });
        self.images.budget.refused.len() < refused_before
    }
}
