//! Rasterising glyphs and decoding images ahead of time, on a thread of the game's.

use maodian_sprites::{ImageLimits, Sprite, SpriteLoader};
use maodian_text::{GlyphImage, GlyphKey, Rasterizer};
use maodian_value::{Color, Value, WidgetId};
use maodian_vfs::Vfs;
use rustc_hash::FxHashSet;

use super::GlyphEffect;
use super::images::Origin;
use crate::{Filter, FromValue, PropertyKey, Result, TextPaint, Ui};

/// Work that would otherwise make a frame late. Send it to any thread, [`run`](Self::run) it there, and give the
/// result to [`Ui::add_preloaded`].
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
    glyphs: Vec<(GlyphKey, GlyphEffect)>,
    files: Vfs,
    /// Each path, and its file for the present language.
    images: Vec<(String, String)>,
    limits: ImageLimits,
    scale: f32,
}

/// What a [`Preload`] made, for the [`Ui`] that it came from.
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

impl Ui {
    /// Lists the glyphs of `text` that are not ready yet, in the font, size, weight, outline and shadow of the widget
    /// `like`, which may be hidden.
    pub fn preload_text(&mut self, like: WidgetId, text: &str) -> Result<Preload> {
        let ix = self.index(like)?;
        let own = |name| self.tree[ix].find(PropertyKey::of(name)).cloned().unwrap_or(Value::Nil);
        let [bold, italic, outline, shadow] = ["bold", "italic", "outline", "shadow"].map(own);
        let paint = TextPaint {
            color: Color::WHITE,
            outline: Option::from_value(&outline),
            shadow: Option::from_value(&shadow),
        };
        let effects =
            [Some(GlyphEffect::default()), paint.outline_effect(self.scale()), paint.shadow_effect(self.scale())];
        let mut view = crate::View { tree: &mut self.tree, types: &self.types, assets: &mut self.assets, ix };
        let mut style = view.text_style();
        (style.bold, style.italic) = (bool::from_value(&bold), bool::from_value(&italic));
        let paragraph = self.assets.text.shape(text, &style);

        let (mut preload, mut listed) = (self.empty_preload(), FxHashSet::default());
        for glyph in paragraph.glyphs() {
            let is_new = |effect: &GlyphEffect| {
                self.assets.atlas.find(effect.key(glyph.key)).is_none() && listed.insert(effect.key(glyph.key))
            };
            preload.glyphs.extend(effects.into_iter().flatten().filter(is_new).map(|effect| (glyph.key, effect)));
        }
        Ok(preload)
    }

    /// Lists those of the images that have not been read yet. The paths start at the project's root.
    pub fn preload_images(&mut self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Preload {
        let mut preload = self.empty_preload();
        for path in paths.into_iter().filter_map(|path| maodian_vfs::resolve("", path.as_ref()).ok()) {
            let image = self.assets.images.named(&path);
            if self.assets.images[image].origin == Origin::Unread {
                let file = self.assets.localized(&path).into_owned();
                preload.images.push((path, file));
            }
        }
        preload
    }

    /// Puts preloaded glyphs and images into the atlas. What has been drawn meanwhile is left as it is.
    pub fn add_preloaded(&mut self, preloaded: Preloaded) {
        let assets = &mut self.assets;
        for (key, effect, image) in preloaded.glyphs {
            if assets.atlas.find(effect.key(key)).is_none() {
                assets.lodge_glyph(key, effect, image);
            }
        }
        for (path, sprite) in preloaded.sprites {
            let image = assets.images.named(&path);
            // Another scale may call for another file.
            if assets.images[image].origin == Origin::Unread && preloaded.scale == assets.scale {
                assets.take_sprite(image, Ok(sprite), None);
                let variant = assets.variant(image, assets.scale / assets.images[image].density, Filter::Auto, false);
                assets.image_entry(image, variant);
            }
        }
        self.scene.draws_stale = true;
    }

    fn empty_preload(&self) -> Preload {
        Preload {
            rasterizer: self.assets.text.rasterizer(),
            glyphs: Vec::new(),
            files: self.files().clone(),
            images: Vec::new(),
            limits: self.limits().image,
            scale: self.scale(),
        }
    }
}
