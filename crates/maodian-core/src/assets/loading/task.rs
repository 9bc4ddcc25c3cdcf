//! The work that a job does. It holds all that it needs, and sees nothing of the cache.

use std::sync::{Arc, Mutex, PoisonError};

use maodian_sprites::{ImageLimits, Resources, Sprite, SpriteError, SpriteLoader, Svg};
use maodian_text::{GlyphKey, Rasterizer};
use maodian_vfs::Vfs;

use crate::assets::images::localized;
use crate::assets::paths::Baked;
use crate::assets::pixels::Pixels;
use crate::assets::variants::Variant;
use crate::assets::{Baking, Entry, GlyphEffect, Image};

/// What any image or glyph counts as at least, in bytes, since storing it takes time whatever its size.
const LEAST_IMAGE_WEIGHT: usize = 16 << 10;
const LEAST_GLYPH_WEIGHT: usize = 4 << 10;

/// What decides which file an image comes from. An outcome for another edition is out of date.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edition {
    /// Counts the times that all images were forgotten.
    pub reloads: u32,
    pub scale: f32,
}

pub(super) enum Task {
    Decode(Decode),
    Redraw(Redraw),
    Rasterize(Box<Rasterizer>, Vec<(GlyphKey, GlyphEffect)>),
    Bake(u64, Baking),
    /// Work that is not for the cache, and delivers its own result.
    Other(Box<dyn FnOnce() + Send>),
}

pub(super) struct Decode {
    pub image: Image,
    pub path: Box<str>,
    pub edition: Edition,
    pub files: Vfs,
    pub language_folders: Vec<String>,
    pub limits: ImageLimits,
    pub descriptor_bytes: u64,
    /// The loader that keeps the pages of atlases and packs.
    pub page_loader: Arc<Mutex<SpriteLoader>>,
    pub resources: Option<Resources>,
    /// Its reader has answered "later" before.
    pub is_retry: bool,
}

/// Makes a variant of an image.
pub(super) struct Redraw {
    pub image: Image,
    pub key: u64,
    pub variant: Variant,
    pub edition: Edition,
    pub original: Original,
}

pub(super) enum Original {
    Pixels(Pixels),
    Drawing(Svg, [u32; 2]),
}

pub(super) type RasterizedGlyph = (GlyphKey, GlyphEffect, Option<(Pixels, Entry)>);

pub(super) enum Outcome {
    Decoded { image: Image, edition: Edition, sprite: Result<Sprite, SpriteError> },
    Late { image: Image, is_retry: bool },
    Redrawn { image: Image, edition: Edition, key: u64, pixels: Pixels },
    Rasterized(Box<Rasterizer>, Vec<RasterizedGlyph>),
    Baked(u64, Option<Baked>),
    Other,
}

impl Task {
    pub(super) fn run(self) -> Outcome {
        match self {
            Self::Decode(decode) => decode.run(),
            Self::Redraw(Redraw { image, key, variant, edition, original }) => {
                let pixels = match original {
                    Original::Pixels(pixels) => pixels,
                    Original::Drawing(svg, size) => {
                        let (size, bytes) = svg.render(size);
                        Pixels { size, bytes }
                    }
                };
                Outcome::Redrawn { image, edition, key, pixels: variant.apply(pixels) }
            }
            Self::Rasterize(mut rasterizer, glyphs) => {
                let rasterize = |(glyph, effect): (GlyphKey, GlyphEffect)| {
                    (glyph, effect, rasterizer.rasterize(glyph, effect.outline()).and_then(|image| effect.apply(image)))
                };
                let glyphs = glyphs.into_iter().map(rasterize).collect();
                Outcome::Rasterized(rasterizer, glyphs)
            }
            Self::Bake(key, baking) => Outcome::Baked(key, baking.run()),
            Self::Other(work) => {
                work();
                Outcome::Other
            }
        }
    }
}

impl Decode {
    fn run(self) -> Outcome {
        let Self { image, edition, is_retry, .. } = self;
        let mut sprite = self.load();
        // A reader that answers "later" seems to have each name that is tried, and may have denied one since.
        if sprite.as_ref().map_or_else(SpriteError::is_not_found, |sprite| !sprite.warnings.is_empty()) {
            sprite = self.load();
        }
        match sprite {
            Err(error) if error.is_pending() => Outcome::Late { image, is_retry },
            sprite => Outcome::Decoded { image, edition, sprite },
        }
    }

    fn load(&self) -> Result<Sprite, SpriteError> {
        let path = localized(&self.files, &self.language_folders, &self.path);
        let load = |loader: &mut SpriteLoader| {
            loader.set_max_descriptor_bytes(self.descriptor_bytes);
            loader.set_resources(self.resources.clone());
            loader.load(&self.files, &path, self.edition.scale, &self.limits)
        };
        if SpriteLoader::may_share_page(&self.files, &path) {
            load(&mut self.page_loader.lock().unwrap_or_else(PoisonError::into_inner))
        } else {
            load(&mut SpriteLoader::new())
        }
    }
}

impl Outcome {
    /// Whether it is worth waking the host for.
    pub(super) fn is_news(&self) -> bool {
        !matches!(self, Self::Late { is_retry: true, .. })
    }

    /// About how many bytes it adds to a frame's uploads.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Decoded { sprite, .. } => sprite.as_ref().map_or(0, |it| it.pixels.len()).max(LEAST_IMAGE_WEIGHT),
            Self::Late { .. } | Self::Other => LEAST_GLYPH_WEIGHT,
            Self::Baked(_, baked) => baked.as_ref().map_or(0, Baked::bytes).max(LEAST_IMAGE_WEIGHT),
            Self::Redrawn { pixels, .. } => pixels.bytes.len().max(LEAST_IMAGE_WEIGHT),
            Self::Rasterized(_, glyphs) => {
                let sizes = glyphs.iter().map(|(.., made)| made.as_ref().map_or(0, |(pixels, _)| pixels.bytes.len()));
                sizes.map(|bytes| bytes.max(LEAST_GLYPH_WEIGHT)).sum()
            }
        }
    }
}
