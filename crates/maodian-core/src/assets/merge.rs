//! Joins the first pages into one texture. Apart, a row of an icon and its caption could take two draws.

use maodian_draw::TextureId;

use super::AssetsCtx;
use super::atlas::Location;

impl AssetsCtx<'_> {
    /// Returns whether it did, which the limits may not allow.
    pub(super) fn merge_first_pages(&mut self) -> bool {
        let side = self.page_side();
        let count = if self.cache.atlas.pages.len() == 2 { 2 } else { 4 };
        let size = [side * 2, side * (count as u32 / 2)];
        let is_in_budget = size[0] as usize * size[1] as usize * 4 <= self.env.limits.atlas_bytes;
        let are_alike = self.cache.atlas.pages.iter().all(|page| page.side == side);
        if size[0] > self.env.limits.atlas_texture || !is_in_budget || !are_alike {
            return false;
        }
        if self.cache.atlas.pages.len() < count {
            self.add_page(side);
        }
        let merged = self.frame.add_texture(size);
        self.frame.add_patch(merged, [0, 0], [2, 2], [255; 16].into());
        let corner = |index: usize| [index as u32 % 2 * side, index as u32 / 2 * side];
        for (entry, allocation) in self.cache.atlas.entries.iter_mut().zip(&mut self.cache.atlas.allocations) {
            let Some(Location::Page { page: index, allocation, patch }) =
                allocation.as_mut().map(|it| &mut it.location)
            else {
                continue;
            };
            let Some(page) = self.cache.atlas.pages[..count].get(*index) else { continue };
            let from = page.allocator.get(*allocation).min;
            let [left, top] = corner(*index);
            let origin = [left + from.x as u32, top + from.y as u32];
            *patch = patch.and_then(|patch| self.frame.move_patch(page.texture, patch, merged, origin));
            entry.place(merged, size, origin);
        }
        let mut former: Vec<TextureId> = Vec::new();
        for (index, page) in self.cache.atlas.pages[..count].iter_mut().enumerate() {
            former.push(std::mem::replace(&mut page.texture, merged));
            page.corner = corner(index);
            page.texture_size = size;
        }
        for texture in former {
            self.frame.remove_texture(texture);
        }
        true
    }
}
