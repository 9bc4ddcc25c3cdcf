//! Reads back how opaque the atlas is at a point, for hit testing.

use super::atlas::{Allocation, Location};
use super::paths::is_path;
use super::variants::image_of;
use super::{Atlas, Tag};

impl Atlas {
    fn allocation_of(&self, tag: Tag) -> Option<&Allocation> {
        self.allocations.get(tag.entry as usize)?.as_ref()
    }

    /// Whether a quad with this tag shows an image from a file or a path, and not a box or a glyph.
    pub(crate) fn is_picture(&self, tag: Tag) -> bool {
        self.allocation_of(tag).is_some_and(|stored| image_of(stored.key).is_some() || is_path(stored.key))
    }

    /// The alpha that a quad with this tag samples at `uv`. Plain colours and the game's textures count as opaque.
    pub(crate) fn alpha_at(&self, tag: Tag, [u, v]: [f32; 2]) -> u8 {
        let Some(stored) = self.allocation_of(tag) else { return u8::MAX };
        let entry = &self.entries[tag.entry as usize];
        let [left, top, right, bottom] = entry.uv;
        let border = usize::from(matches!(stored.location, Location::Page { .. }));
        let texel = |share: f32, side: f32| (share * side).min(side - 1.0) as usize + border;
        let x = texel((u - left) / (right - left), entry.size.x);
        let y = texel((v - top) / (bottom - top), entry.size.y);
        let at = (y * (entry.size.x as usize + 2 * border) + x) * 4 + 3;
        stored.pixels.as_ref().and_then(|pixels| pixels.get(at)).copied().unwrap_or(0)
    }
}
