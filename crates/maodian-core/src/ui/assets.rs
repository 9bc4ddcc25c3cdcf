//! The game's calls about fonts and images.

use std::rc::Rc;

use maodian_markup::Place;
use maodian_sprites::AnimationFrame;
use maodian_text::{FontData, FontId};
use maodian_value::{Color, Value, WidgetId};

use crate::assets::GlyphEffect;
use crate::{FromValue, Preload, Preloaded, PropertyKey, Result, TextPaint, Ui};

impl Ui {
    /// Adds a `.ttf`, `.otf` or `.ttc` font as a fallback after the project's own, and before the system's.
    pub fn add_font(&mut self, data: impl Into<FontData>) -> Result<FontId> {
        let font = self.register_font(data)?;
        self.assets_ctx().add_fallback_font(font);
        self.invalidate_all();
        Ok(font)
    }

    /// Adds a font that is only used where `font` names its family.
    pub fn register_font(&mut self, data: impl Into<FontData>) -> Result<FontId> {
        self.assets_ctx().register_font(data.into())
    }

    /// Allows or forbids the fonts that are installed on the machine, as last fallbacks. They are allowed at first.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.assets_ctx().set_system_fonts(allowed);
        self.invalidate_all();
    }

    /// Paths are from the root.
    pub(crate) fn set_project_fonts(&mut self, fonts: &[(String, Option<Place>)]) {
        if self.assets_ctx().set_project_fonts(fonts) {
            self.invalidate_all();
        }
    }

    pub(crate) fn set_text_locale(&mut self, locale: &str) {
        let before = self.assets.text.revision();
        self.assets.text.set_locale(locale);
        if self.assets.text.revision() != before {
            self.invalidate_all();
        }
    }

    /// Reads every image again, after its file or the mounts have changed.
    pub fn reload_images(&mut self) {
        self.assets_ctx().forget_image_files();
        self.invalidate_all();
    }

    /// The frames that start at an atlas's region or tag, if the atlas gives them durations, as Aseprite's does.
    /// The path is from the project's root. The list is never empty.
    pub fn image_frames(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        self.assets_ctx().animation(path)
    }

    /// Lists the glyphs of `text` that are not ready yet, in the font, size, weight, outline and shadow of the widget
    /// `like`, which may be hidden.
    pub fn preload_text(&mut self, like: WidgetId, text: &str) -> Result<Preload> {
        let ix = self.index(like)?;
        let own = |name| self.tree[ix].find(PropertyKey::of(name)).cloned().unwrap_or(Value::Nil);
        let [bold, italic, outline, shadow] = ["bold", "italic", "outline", "shadow"].map(own);
        let paint = TextPaint {
            color: Color::WHITE,
            has_translucent_fill: false,
            outline: Option::from_value(&outline),
            shadow: Option::from_value(&shadow),
        };
        let mut effects = vec![GlyphEffect::default()];
        effects.extend(paint.outline_effect(self.scale()));
        effects.extend(paint.shadow_effect(self.scale()));

        let mut style = self.view_of(ix).text_style();
        style.bold = bool::from_value(&bold);
        style.italic = bool::from_value(&italic);
        let paragraph = self.assets.text.shape(text, &style);
        self.assets_ctx().note_lacking(paragraph.missing_chars(), ix, like);
        Ok(self.assets_ctx().preload_glyphs(&paragraph, &effects))
    }

    /// Lists those of the images that have not been read yet. The paths start at the project's root.
    pub fn preload_images(&mut self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Preload {
        let paths = paths.into_iter().filter_map(|path| maodian_vfs::resolve("", path.as_ref()).ok());
        self.assets_ctx().preload_images(paths)
    }

    /// Puts preloaded glyphs and images into the atlas. What has been drawn meanwhile is left as it is.
    pub fn add_preloaded(&mut self, preloaded: Preloaded) {
        self.assets_ctx().add_preloaded(preloaded);
        self.scene.draws_stale = true;
    }
}
