//! What a widget is given when it asks for an image or a glyph that is not ready.

use maodian_markup::Place;
use maodian_text::GlyphKey;
use maodian_value::WidgetId;

use super::{Loader, OVERDUE, Want};
use crate::assets::images::Origin;
use crate::assets::variants::{Variant, image_of};
use crate::assets::{AssetCache, AssetsCtx, Baking, Entry, GlyphEffect, Image, Tag};

/// A variant of an image with no more bytes than this is made at once, which costs less than a job.
const SMALL_IMAGE_BYTES: usize = 64 << 10;

impl AssetsCtx<'_> {
    /// Reads an image, or notes that it is missed.
    #[cold]
    pub(in crate::assets) fn read_or_miss(&mut self, image: Image, place: Option<&Place>) {
        let loader = &mut self.cache.loader;
        let is_host_texture = self.cache.images[image].path.starts_with("host:");
        if loader.may_miss && !is_host_texture || loader.late.contains_key(&image) {
            loader.missed.push(Want::Image(image));
        } else {
            self.read_image(image, place);
        }
    }

    /// An image whose size `widget` may ask for. If that is not known until its file arrives, the widget waits.
    #[inline]
    pub(crate) fn sized_image(&mut self, path: &str, widget: WidgetId, place: Option<&Place>) -> Image {
        let image = self.cache.images.named(path);
        if self.cache.images[image].origin == Origin::Unread {
            self.find_size(image, widget, place);
        }
        image
    }

    #[cold]
    fn find_size(&mut self, image: Image, widget: WidgetId, place: Option<&Place>) {
        if !self.cache.loader.late.contains_key(&image) {
            if self.cache.loader.is_asynchronous() && !self.cache.loader.is_hurried && self.read_header(image) {
                return;
            }
            let missed_before = self.cache.loader.missed.len();
            self.read_image(image, place);
            self.cache.loader.missed.truncate(missed_before);
        }
        self.wait_if_late(image, widget);
    }

    /// Has `widget` measured and painted again when the image's file arrives, if that is late.
    #[inline]
    pub(crate) fn wait_if_late(&mut self, image: Image, widget: WidgetId) {
        if self.cache.images[image].origin == Origin::Unread && self.cache.loader.late.contains_key(&image) {
            self.cache.loader.wait(widget, &[Want::Image(image)], true);
        }
    }

    /// Returns whether the image now has its size.
    fn read_header(&mut self, image: Image) -> bool {
        if self.cache.loader.sized.contains(&image) {
            return true;
        }
        let path = self.localized(&self.cache.images[image].path).into_owned();
        let loader = &mut self.cache.images.loader;
        loader.set_max_descriptor_bytes(self.env.limits.file_bytes as u64);
        let size = loader.natural_size(&self.env.files, &path, self.cache.scale, &self.env.limits.image);
        let Some(size) = size else { return false };
        self.cache.images.all[image.0 as usize].size = size;
        self.cache.loader.sized.insert(image);
        true
    }

    /// The image itself once it has been read. Until then, one that the widget showed before, if any.
    #[inline]
    pub(crate) fn image_to_draw(&mut self, image: Image) -> Option<Image> {
        if self.cache.images[image].origin == Origin::Unread { self.read_or_stand_in(image) } else { Some(image) }
    }

    #[cold]
    fn read_or_stand_in(&mut self, image: Image) -> Option<Image> {
        self.read_or_miss(image, None);
        if self.cache.images[image].origin != Origin::Unread {
            return Some(image);
        }
        let loader = &self.cache.loader;
        let is_overdue = loader.late.get(&image).is_some_and(|answers| *answers >= OVERDUE);
        loader.stand_ins.last().map(|(earlier, _)| *earlier).filter(|_| !is_overdue)
    }

    /// If a variant that is not in the atlas is left to a job, the entry to draw meanwhile, which may be empty.
    pub(in crate::assets) fn miss_variant(&mut self, key: u64, image: Image, variant: Variant) -> Option<Entry> {
        let data = &self.cache.images[image];
        let loader = &mut self.cache.loader;
        if !loader.may_miss && !loader.late.contains_key(&image) {
            return None;
        }
        match &data.pixels {
            None if !data.is_vector() => loader.missed.push(Want::Image(image)),
            Some(pixels) if !data.is_vector() && (variant.is_plain() || pixels.bytes.len() <= SMALL_IMAGE_BYTES) => {
                return None;
            }
            _ => {
                loader.missed.push(Want::Variant(image));
                loader.missed_variants.push((image, key, variant));
            }
        }
        // An SVG file whose size is animated never has the variant that it asks for, but keeps up in this way.
        let newest = loader.newest_variants.get(&image).filter(|_| data.is_vector());
        let newest = newest.and_then(|key| self.cache.atlas.find(*key));
        Some(newest.unwrap_or_else(|| self.earlier_entry(image)))
    }

    /// The variant of an image that the widget showed before, or an empty entry.
    pub(in crate::assets) fn earlier_entry(&self, image: Image) -> Entry {
        let earlier = self.cache.loader.stand_ins.iter().find(|(earlier, _)| *earlier == image);
        earlier.map_or(Entry::EMPTY, |(_, entry)| *entry)
    }

    /// An image that the widget showed before, for when `image` has been read but has no entry to draw yet.
    pub(crate) fn other_stand_in(&mut self, image: Image) -> Option<Image> {
        self.cache.loader.stand_ins.pop().map(|(earlier, _)| earlier).filter(|earlier| *earlier != image)
    }

    /// Returns whether a glyph that is not in the atlas is left to a job.
    pub(in crate::assets) fn miss_glyph(&mut self, glyph: GlyphKey, effect: GlyphEffect) -> bool {
        let loader = &mut self.cache.loader;
        if loader.may_miss {
            loader.missed.push(Want::Glyph(glyph, effect));
        }
        loader.may_miss
    }
}

impl Loader {
    pub(in crate::assets) fn may_miss_path(&self, key: u64) -> bool {
        self.may_miss && (self.is_widget_new || self.pending.contains(&Want::Path(key)))
    }

    pub(in crate::assets) fn miss_path(&mut self, key: u64, baking: Baking) {
        self.missed.push(Want::Path(key));
        self.missed_paths.push((key, baking));
    }
}

impl AssetCache {
    /// Offers the images of a widget's `old` quads, but for those in its `new` ones, in place of those that it misses.
    /// Returns whether there are any.
    pub(crate) fn offer_stand_ins(&mut self, old: &[Tag], new: &[Tag]) -> bool {
        for tag in old.iter().filter(|old| new.iter().all(|new| new.entry != old.entry)) {
            if let Some(image) = self.key_of(*tag).and_then(image_of) {
                self.loader.stand_ins.push((image, self.atlas.entries[tag.entry as usize]));
            }
        }
        !self.loader.stand_ins.is_empty()
    }

    /// Ends the painting of a widget that missed something.
    pub(crate) fn forget_misses(&mut self) {
        self.loader.missed.clear();
        self.loader.missed_variants.clear();
        self.loader.missed_paths.clear();
        self.loader.stand_ins.clear();
    }

    /// Whether a quad shows a glyph, or something that was baked from glyphs.
    pub(crate) fn is_text(&self, tag: Tag) -> bool {
        self.key_of(tag).is_some_and(crate::assets::glyphs::is_text)
    }

    fn key_of(&self, tag: Tag) -> Option<u64> {
        Some(self.atlas.allocations.get(tag.entry as usize)?.as_ref()?.key)
    }
}
