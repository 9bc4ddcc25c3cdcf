//! An image in the atlas: as it is, grey, enlarged to stay crisp, or halved to stay smooth.

use super::images::Origin;
use super::shapes::SHAPE_KEYS;
use super::{AssetsCtx, Entry, Image};
use crate::Filter;

const IMAGE_KEYS: u64 = 0b10 << 62;
/// With `filter="auto"`, an image with no longer side than this keeps crisp texels on a dense screen.
const SMALL_SIDE: f32 = 128.0;
const MOST_ENLARGED_SIDE: f32 = 1024.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Variant {
    /// Above 0, each texel is repeated that many more times; below 0, the image is halved that often.
    steps: i8,
    is_grey: bool,
}

pub(super) fn image_of(key: u64) -> Option<Image> {
    (key & SHAPE_KEYS == IMAGE_KEYS).then_some(Image((key >> 16) as u32))
}

impl AssetsCtx<'_> {
    /// The variant for drawing an image at `zoom` device pixels a texel.
    #[inline]
    pub(crate) fn variant(&self, image: Image, zoom: f32, filter: Filter, is_grey: bool) -> Variant {
        let data = &self.cache.images[image];
        let side = data.size.x.max(data.size.y) * data.density;
        let screen_zoom = self.cache.scale / data.density;
        let times = |zoom: f32| (zoom - 0.01).ceil().min(MOST_ENLARGED_SIDE / side).clamp(1.0, 64.0) as i8 - 1;
        let steps = match filter {
            _ if zoom < 0.5 => (zoom.log2().max(-12.0) + 0.001).ceil() as i8,
            Filter::Pixel if zoom > 1.0 => times(zoom),
            Filter::Auto if screen_zoom > 1.0 && side <= SMALL_SIDE => times(screen_zoom.min(zoom)),
            _ => 0,
        };
        Variant { steps, is_grey }
    }

    #[inline]
    pub(crate) fn image_entry(&mut self, image: Image, variant: Variant) -> Entry {
        let data = &self.cache.images[image];
        let number = match data.origin {
            Origin::Host(number) => return self.cache.atlas.host_entry(number, data.size, variant.is_grey),
            Origin::Missing => return self.placeholder_entry(),
            Origin::File | Origin::Unread => u64::from(image.0),
        };
        let key =
            IMAGE_KEYS | number << 16 | u64::from(variant.steps.cast_unsigned()) << 1 | u64::from(variant.is_grey);
        self.cache.atlas.find(key).unwrap_or_else(|| self.store_image(key, image, variant))
    }

    fn placeholder_entry(&mut self) -> Entry {
        // No shape has this key.
        let key = u64::MAX;
        self.cache.atlas.find(key).unwrap_or_else(|| self.store(key, &Self::placeholder(), Entry::EMPTY))
    }

    #[cold]
    fn store_image(&mut self, key: u64, image: Image, variant: Variant) -> Entry {
        if self.cache.images[image].pixels.is_none() {
            self.read_image(image, None);
        }
        let Some(mut pixels) = self.cache.images[image].pixels.clone() else { return self.placeholder_entry() };
        for _ in variant.steps..0 {
            pixels = pixels.halved();
        }
        if variant.is_grey {
            pixels = pixels.greyed();
        }
        if variant.steps > 0 {
            pixels = pixels.enlarged(variant.steps as u32 + 1);
        }
        self.cache.images.all[image.0 as usize].is_in_atlas = true;
        self.cache.images.budget.image_bytes += pixels.bytes.len();
        self.store(key, &pixels, Entry::EMPTY)
    }
}
