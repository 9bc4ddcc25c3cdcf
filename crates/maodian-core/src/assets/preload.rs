//! Rasterising glyphs and decoding images ahead of time, on a thread of the game's.

use maodian_sprites::{ImageLimits, Sprite, SpriteLoader};
use maodian_text::{GlyphImage, GlyphKey, Paragraph, Rasterizer};
use maodian_vfs::Vfs;
use rustc_hash::FxHashSet;

use super::images::Origin;
use super::{AssetsCtx, GlyphEffect};
use crate::Filter;

/// Work that would otherwise make a frame late. Give it to [`Ui::start_preload`](crate::Ui::start_preload). Or send it
/// to any thread, [`run`](Self::run) it there, and give the result to [`Ui::add_preloaded`](crate::Ui::add_preloaded).
///
/// ```
/// # let mut ui = maodian_core::Ui::new();
/// let preload = ui.preload_text(ui.root(), "Potion of healing")?;
/// let worker = std::thread::spawn(move || preload.run());
/// // Some frames later:
/// ui.add_preloaded(worker.join().expect("the thread ran"));
/// # Ok::<(), maodian_core::Error>(())
/// ```
#[must_use]
pub struct Preload {
    rasterizer: Rasterizer,
    pub(super) glyphs: Vec<(GlyphKey, GlyphEffect)>,
    files: Vfs,
    /// Each path, and its file for the present language.
    pub(super) images: Vec<(String, String)>,
    limits: ImageLimits,
    scale: f32,
}

/// What a [`Preload`] made, for the [`Ui`](crate::Ui) that it came from.
#[must_use]
pub struct Preloaded {
    glyphs: Vec<(GlyphKey, GlyphEffect, Option<GlyphImage>)>,
    sprites: Vec<(String, Sprite)>,
    scale: f32,
}

impl Preload {
    /// Does the work. An image that can't be loaded is left for the frame that shows it to report.
    pub fn run(mut self) -> Preloaded {
        let rasterize =
            |(key, effect): (GlyphKey, GlyphEffect)| (key, effect, self.rasterizer.rasterize(key, effect.outline()));
        let mut loader = SpriteLoader::new();
        let load = |(path, file): (String, String)| {
            Some((path, loader.load(&self.files, &file, self.scale, &self.limits).ok()?))
        };
        Preloaded {
            glyphs: self.glyphs.into_iter().map(rasterize).collect(),
            sprites: self.images.into_iter().filter_map(load).collect(),
            scale: self.scale,
        }
    }
}

impl AssetsCtx<'_> {
    /// Lists the paragraph's glyphs, with each effect, that are not in the atlas.
    pub(crate) fn preload_glyphs(&mut self, paragraph: &Paragraph, effects: &[GlyphEffect]) -> Preload {
        let mut preload = self.empty_preload();
        let mut listed = FxHashSet::default();
        for glyph in paragraph.glyphs() {
            for effect in effects {
                let key = effect.key(glyph.key);
                if self.cache.atlas.find(key).is_none() && listed.insert(key) {
                    preload.glyphs.push((glyph.key, *effect));
                }
            }
        }
        preload
    }

    /// Lists the images that have not been read. The paths are from the root.
    pub(crate) fn preload_images(&mut self, paths: impl Iterator<Item = String>) -> Preload {
        let mut preload = self.empty_preload();
        for path in paths {
            let image = self.cache.images.named(&path);
            if self.cache.images[image].origin == Origin::Unread {
                let file = self.localized(&path).into_owned();
                preload.images.push((path, file));
            }
        }
        preload
    }

    pub(crate) fn add_preloaded(&mut self, preloaded: Preloaded) {
        for (key, effect, image) in preloaded.glyphs {
            if self.cache.atlas.find(effect.key(key)).is_none() {
                self.store_glyph(key, effect, image);
            }
        }
        for (path, sprite) in preloaded.sprites {
            let image = self.cache.images.named(&path);
            // Another scale may call for another file.
            if self.cache.images[image].origin == Origin::Unread && preloaded.scale == self.cache.scale {
                self.take_sprite(image, Ok(sprite), None);
                let zoom = self.cache.scale / self.cache.images[image].density;
                self.image_entry(image, self.variant(image, zoom, Filter::Auto, false));
            }
        }
    }

    fn empty_preload(&self) -> Preload {
        Preload {
            rasterizer: self.cache.text.rasterizer(),
            glyphs: Vec::new(),
            files: self.env.files.clone(),
            images: Vec::new(),
            limits: self.env.limits.image,
            scale: self.cache.scale,
        }
    }
}
