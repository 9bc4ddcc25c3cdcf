//! An image in the atlas: as it is, grey, enlarged to stay crisp, or halved to stay smooth.

use maodian_sprites::Svg;
use maodian_value::Vec2;

use super::images::Origin;
use super::pixels::Pixels;
use super::shapes::SHAPE_KEYS;
use super::{AssetsCtx, Entry, Image};
use crate::Filter;

const IMAGE_KEYS: u64 = 0b10 << 62;
/// With `filter="auto"`, an image with no longer side than this keeps crisp texels on a dense screen.
const SMALL_SIDE: f32 = 128.0;
const MOST_ENLARGED_SIDE: f32 = 1024.0;
/// Marks the key of an SVG file's pixels, which also holds their width and height.
const VECTOR_KEY: u64 = 1 << 15;
const MOST_VECTOR_SIDE: f32 = 4096.0;
const LEAST_VECTOR_BYTES: usize = 64 * 64 * 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Variant {
    /// Above 0, each texel is repeated that many more times; below 0, the image is halved that often.
    steps: i8,
    is_grey: bool,
    /// The pixels that an SVG file is drawn over.
    pub(super) vector_size: Option<[u16; 2]>,
}

impl Variant {
    /// Whether it is the image as it is.
    pub(super) fn is_plain(self) -> bool {
        self.steps == 0 && !self.is_grey
    }

    pub(super) fn apply(self, mut pixels: Pixels) -> Pixels {
        for _ in self.steps..0 {
            pixels = pixels.halved();
        }
        if self.is_grey {
            pixels = pixels.greyed();
        }
        if self.steps > 0 {
            pixels = pixels.enlarged(self.steps as u32 + 1);
        }
        pixels
    }
}

pub(super) fn is_vector_image(key: u64) -> bool {
    image_of(key).is_some() && key & VECTOR_KEY != 0
}

pub(super) fn is_grey_image(key: u64) -> bool {
    image_of(key).is_some() && key & 1 != 0
}

pub(super) fn image_of(key: u64) -> Option<Image> {
    (key & SHAPE_KEYS == IMAGE_KEYS).then_some(Image((key >> 16) as u32))
}

impl AssetsCtx<'_> {
    /// The variant for drawing an image at `zoom` device pixels a texel.
    #[inline]
    pub(crate) fn variant(&self, image: Image, zoom: f32, filter: Filter, is_grey: bool) -> Variant {
        let data = &self.cache.images[image];
        if data.is_vector() {
            return self.vector_variant(data.size * (zoom * data.density), is_grey);
        }
        let side = data.size.x.max(data.size.y) * data.density;
        let screen_zoom = self.cache.scale / data.density;
        let times = |zoom: f32| (zoom - 0.01).ceil().min(MOST_ENLARGED_SIDE / side).clamp(1.0, 64.0) as i8 - 1;
        let steps = match filter {
            _ if zoom < 0.5 => (zoom.log2().max(-12.0) + 0.001).ceil() as i8,
            Filter::Pixel if zoom > 1.0 => times(zoom),
            Filter::Auto if screen_zoom > 1.0 && side <= SMALL_SIDE => times(screen_zoom.min(zoom)),
            _ => 0,
        };
        Variant { steps, is_grey, vector_size: None }
    }

    /// The variant for drawing all of an SVG file over `pixels`.
    #[cold]
    pub(crate) fn vector_variant(&self, pixels: Vec2, is_grey: bool) -> Variant {
        let limits = &self.env.limits;
        let longest = MOST_VECTOR_SIDE.min(limits.atlas_texture.min(limits.image.max_side) as f32).max(1.0);
        let most_pixels = limits.image.max_bytes.min(limits.image_bytes as u64) as f32 / 4.0;
        let pixels = pixels.min(Vec2::splat(longest));
        let pixels = pixels * (most_pixels / (pixels.x * pixels.y)).sqrt().min(1.0);
        Variant {
            steps: 0,
            is_grey,
            vector_size: Some(<[f32; 2]>::from(pixels).map(|side| (side.round() as u16).max(1))),
        }
    }

    #[inline]
    pub(crate) fn image_entry(&mut self, image: Image, variant: Variant) -> Entry {
        let data = &self.cache.images[image];
        let number = match data.origin {
            Origin::Host => return self.host_entry(image, variant.is_grey),
            Origin::Missing => return self.placeholder_entry(),
            Origin::File | Origin::Unread => u64::from(image.0),
        };
        let size = match variant.vector_size {
            Some([width, height]) => u64::from(width) << 48 | VECTOR_KEY | u64::from(height) << 1,
            None => u64::from(variant.steps.cast_unsigned()) << 1,
        };
        let key = IMAGE_KEYS | number << 16 | size | u64::from(variant.is_grey);
        let entry = self.cache.atlas.find(key).unwrap_or_else(|| self.store_image(key, image, variant));
        if self.is_uploaded(entry) { entry } else { self.earlier_entry(image) }
    }

    fn draw_svg(&mut self, svg: &Svg, size: [u16; 2]) -> Pixels {
        self.make_way_for_drawing(usize::from(size[0]) * usize::from(size[1]) * 4);
        let (size, bytes) = svg.render(self.affordable_drawing_size(size));
        Pixels { size, bytes }
    }

    /// Near the limit on live images an SVG file is drawn smaller, which a bitmap can't be.
    pub(super) fn affordable_drawing_size(&self, size: [u16; 2]) -> [u32; 2] {
        let mut size = size.map(u32::from);
        let bytes_of = |[width, height]: [u32; 2]| width as usize * height as usize * 4;
        let room = self.env.limits.image_bytes.saturating_sub(self.cache.images.budget.image_bytes);
        while bytes_of(size) > room.max(LEAST_VECTOR_BYTES) {
            size = size.map(|side| side.div_ceil(2));
        }
        size
    }

    fn placeholder_entry(&mut self) -> Entry {
        // No shape has this key.
        let key = u64::MAX;
        self.cache.atlas.find(key).unwrap_or_else(|| self.store(key, &Self::placeholder(), Entry::EMPTY))
    }

    #[cold]
    fn store_image(&mut self, key: u64, image: Image, variant: Variant) -> Entry {
        if let Some(stand_in) = self.miss_variant(key, image, variant) {
            return stand_in;
        }
        let drawn = self.cache.images[image].svg.clone().zip(variant.vector_size);
        if drawn.is_none() && self.cache.images[image].pixels.is_none() {
            self.read_image(image, None);
        }
        let pixels = drawn.map(|(svg, size)| self.draw_svg(&svg, size));
        let Some(pixels) = pixels.or_else(|| self.cache.images[image].pixels.clone()) else {
            return if self.cache.loader.is_late(image) { Entry::EMPTY } else { self.placeholder_entry() };
        };
        self.store_variant(key, image, &variant.apply(pixels))
    }

    pub(super) fn store_variant(&mut self, key: u64, image: Image, pixels: &Pixels) -> Entry {
        self.cache.images.all[image.0 as usize].is_in_atlas = true;
        self.cache.images.budget.image_bytes += pixels.bytes.len();
        let entry = self.store(key, pixels, Entry::EMPTY);
        // A compressed texture is a fraction of the size, and is uploaded whole.
        if self.cache.compressed_form(key, pixels.size).is_none() {
            self.spread_upload(entry);
        }
        entry
    }
}
