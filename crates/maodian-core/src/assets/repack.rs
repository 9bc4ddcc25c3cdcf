//! Packs the atlas's entries anew, on as little as holds them: once the small first page is outgrown, or memory is low.

use std::cmp::Reverse;

use super::AssetsCtx;
use super::atlas::{Location, SMALLEST_PAGE, new_allocator, padded_size};

impl AssetsCtx<'_> {
    /// Repacks or [merges](Self::merge_first_pages) the pages if that is due. Returns whether anything moved, after
    /// which every mesh has to be painted again.
    #[inline]
    pub(crate) fn rearrange_pages(&mut self) -> bool {
        let atlas = &self.cache.atlas;
        let are_apart = atlas.pages.iter().take(4).any(|page| page.texture != atlas.pages[0].texture);
        (are_apart || atlas.should_shrink) && self.move_entries()
    }

    #[cold]
    fn move_entries(&mut self) -> bool {
        let pages = &self.cache.atlas.pages;
        let least_side = match pages.first().zip(pages.last()) {
            Some(_) if self.cache.atlas.should_shrink => Some(SMALLEST_PAGE),
            Some((first, last)) if first.side < self.page_side() => Some(last.side),
            _ => None,
        };
        self.cache.atlas.should_shrink = false;
        if let Some(side) = least_side {
            self.repack(side);
        }
        let has_merged = self.cache.atlas.pages.len() > 1 && self.merge_first_pages();
        has_merged || least_side.is_some()
    }

    fn repack(&mut self, least_side: u32) {
        let atlas = &mut self.cache.atlas;
        let is_on_a_page = |index: &usize| {
            atlas.allocations[*index].as_ref().is_some_and(|it| matches!(it.location, Location::Page { .. }))
        };
        let on_pages = (0..atlas.allocations.len()).filter(is_on_a_page);
        let mut moving: Vec<_> = on_pages.map(|index| (index, padded_size(atlas.entries[index].size))).collect();
        // Shelves fill best from the tallest down.
        moving.sort_by_key(|(_, [_, height])| Reverse(*height));
        for page in std::mem::take(&mut atlas.pages) {
            self.frame.remove_texture(page.texture);
        }

        let holds_all = |side: u32| {
            let mut allocator = new_allocator(side);
            moving.iter().all(|(_, size)| allocator.allocate(size.map(|side| side as i32).into()).is_some())
        };
        let mut side = least_side.min(self.page_side());
        while side < self.page_side() && !holds_all(side) {
            side = (side * 2).min(self.page_side());
        }
        self.add_page(side);
        for (index, size) in moving {
            self.place_again(index, size);
        }
    }

    fn place_again(&mut self, index: usize, size: [u32; 2]) {
        let room = self.cache.atlas.allocate(size).or_else(|| {
            self.add_page(self.page_side());
            self.cache.atlas.allocate(size)
        });
        let Some(mut stored) = self.cache.atlas.allocations[index].take() else { return };
        let mut entry = self.cache.atlas.entries[index];
        stored.location = match room.zip(stored.pixels.clone()) {
            Some((room, pixels)) => self.write_to_page(room, &mut entry, pixels),
            None => Location::Nowhere,
        };
        // That happens if the game has made pages smaller than this entry, which then gets a texture of its own.
        let is_left_out = matches!(stored.location, Location::Nowhere);
        self.cache.atlas.entries[index] = entry;
        self.cache.atlas.allocations[index] = Some(stored);
        if is_left_out {
            self.evict(index as u32);
        }
    }
}
