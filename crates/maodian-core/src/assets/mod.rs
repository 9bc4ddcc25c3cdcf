//! What painting draws from: images, fonts, and the atlas that holds their pixels.

mod animations;
mod atlas;
mod blurred_box;
mod compressed;
mod coverage;
mod eviction;
mod filled_glyphs;
mod font_pieces;
mod fonts;
mod glyphs;
mod hosts;
mod images;
mod loading;
mod merge;
mod merged_effects;
mod opacity;
mod paths;
mod pixels;
mod preload;
mod repack;
mod report;
mod shapes;
mod sharing;
mod variants;

use maodian_draw::Frame;
use maodian_text::{BaseDirection, TextSystem};

pub(crate) use self::atlas::{Atlas, Entry, Sampling, Tag, TextureKey};
pub use self::coverage::FillRule;
pub(crate) use self::coverage::{Covered, Tile};
pub(crate) use self::glyphs::GlyphEffect;
pub use self::hosts::{HostTexture, TextureAnswer, TextureProvider};
pub use self::images::Image;
pub use self::loading::{Job, Loading};
pub(crate) use self::loading::{QUICK_POLL, SLOW_POLL, Want};
pub(crate) use self::merged_effects::GlyphLayer;
pub(crate) use self::paths::{BakedPath, Baking};
pub(crate) use self::pixels::{GREY_WEIGHTS, greyed};
pub use self::preload::{Preload, Preloaded};
pub(crate) use self::report::Tally;
pub use self::report::{MemoryKind, MemoryReport, MemoryUse};
pub(crate) use self::shapes::{Shape, rounded_distance};
use crate::environment::Environment;

/// The fonts and images that have been loaded, and the atlas.
pub(crate) struct AssetCache {
    /// Where images are looked for first, in the present language.
    pub language_folders: Vec<String>,
    /// Which way text runs where no widget's `direction` says.
    pub language_direction: BaseDirection,
    /// The scale that images are chosen for.
    scale: f32,
    pub text: TextSystem,
    pub images: images::Images,
    pub hosts: hosts::Hosts,
    pub atlas: Atlas,
    pub loader: loading::Loader,
    /// `None` unless pieces of fonts are awaited.
    pub lacking: Option<font_pieces::Lacking>,
    fonts: fonts::Fonts,
    animations: animations::Animations,
    paths: paths::Paths,
    text_fills: filled_glyphs::TextFills,
    /// It comes last, so that when the UI is dropped, it finds all that the UI held unused.
    sharing: sharing::Sharing,
}

impl AssetCache {
    pub(crate) fn new() -> Self {
        Self {
            language_folders: Vec::new(),
            language_direction: BaseDirection::FirstLetter,
            scale: 1.0,
            text: TextSystem::new(),
            images: images::Images::default(),
            hosts: hosts::Hosts::default(),
            atlas: Atlas::default(),
            loader: loading::Loader::default(),
            lacking: None,
            fonts: fonts::Fonts::default(),
            animations: animations::Animations::default(),
            paths: paths::Paths::default(),
            text_fills: filled_glyphs::TextFills::default(),
            sharing: sharing::Sharing::default(),
        }
    }

    /// Ends a frame that painted something.
    pub(crate) fn end_frame(&mut self) {
        self.atlas.now += 1;
        self.sharing.has_released |= !self.images.holding_pixels.is_empty();
        self.images.release_pixels(self.atlas.now, &mut self.loader);
        self.sharing.free_released();
    }
}

/// What loading an asset borrows: the cache, the files to read from, and the frame that gets the pixels.
pub(crate) struct AssetsCtx<'a> {
    pub cache: &'a mut AssetCache,
    pub env: &'a mut Environment,
    pub frame: &'a mut Frame,
}

impl AssetsCtx<'_> {
    #[inline]
    pub(crate) fn reborrow(&mut self) -> AssetsCtx<'_> {
        AssetsCtx { cache: self.cache, env: self.env, frame: self.frame }
    }

    pub(crate) fn set_scale(&mut self, scale: f32) {
        let before = std::mem::replace(&mut self.cache.scale, scale);
        self.cache.atlas.age_everything();
        self.forget_density_variants([before, scale]);
    }
}
