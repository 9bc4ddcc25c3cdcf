//! Joins the first pages into one texture. Apart, a row of an icon and its caption could take two draws.

use maodian_draw::TextureId;

use super::Assets;
use super::atlas::Room;

impl Assets {
    /// Returns whether anything moved, after which every mesh has to be painted again.
    #[inline]
    pub(crate) fn merge_pages(&mut self) -> bool {
        let pages = &self.atlas.pages;
        pages.iter().take(4).any(|page| page.texture != pages[0].texture) && self.merge_first_pages()
    }

    #[cold]
    fn merge_first_pages(&mut self) -> bool {
        let (side, count) = (self.page_side(), if self.atlas.pages.len() == 2 { 2 } else { 4 });
        let size = [side * 2, side * (count as u32 / 2)];
        let is_in_budget = size[0] as usize * size[1] as usize * 4 <= self.limits.atlas_bytes;
        let are_alike = self.atlas.pages.iter().all(|page| page.side == side);
        if size[0] > self.limits.atlas_texture || !is_in_budget || !are_alike {
            return false;
        }
        if self.atlas.pages.len() < count {
            self.add_page();
        }
        let merged = self.frame.add_texture(size);
        self.frame.add_patch(merged, [0, 0], [2, 2], [255; 16].into());
        let corner = |index: usize| [index as u32 % 2 * side, index as u32 / 2 * side];
        for (entry, lodging) in self.atlas.entries.iter_mut().zip(&mut self.atlas.lodgings) {
            let Some(Room::Page { page: index, allocation, patch }) = lodging.as_mut().map(|it| &mut it.room) else {
                continue;
            };
            let Some(page) = self.atlas.pages[..count].get(*index) else { continue };
            let (from, [left, top]) = (page.allocator.get(*allocation).min, corner(*index));
            let origin = [left + from.x as u32, top + from.y as u32];
            *patch = patch.and_then(|patch| self.frame.move_patch(page.texture, patch, merged, origin));
            entry.place(merged, size, origin);
        }
        let mut former: Vec<TextureId> = Vec::new();
        for (index, page) in self.atlas.pages[..count].iter_mut().enumerate() {
            former.push(std::mem::replace(&mut page.texture, merged));
            (page.corner, page.texture_size) = (corner(index), size);
        }
        former.into_iter().for_each(|texture| self.frame.remove_texture(texture));
        true
    }
}
