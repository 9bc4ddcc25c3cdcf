//! What painting draws from: images, fonts, and the atlas that holds their pixels.

mod animations;
mod atlas;
mod eviction;
mod fonts;
mod glyphs;
mod images;
mod merge;
mod merged_effects;
mod pixels;
mod preload;
mod shapes;
mod variants;

use std::cell::Cell;

use maodian_draw::Frame;
use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_text::TextSystem;
use maodian_vfs::{File, Vfs};

pub(crate) use self::atlas::{Atlas, Entry, Sheet, Tag};
pub(crate) use self::glyphs::GlyphEffect;
pub use self::images::Image;
pub(crate) use self::merged_effects::GlyphLayer;
pub(crate) use self::pixels::greyed;
pub use self::preload::{Preload, Preloaded};
pub(crate) use self::shapes::{Shape, rounded_distance};
use crate::Limits;

pub(crate) struct Assets {
    pub files: Vfs,
    /// Where images are looked for first, in the present language.
    pub language_folders: Vec<String>,
    /// Which way text runs where no widget's `direction` says.
    pub language_direction: maodian_text::BaseDirection,
    pub limits: Limits,
    pub diagnostics: Diagnostics,
    /// Device pixels to a logical unit.
    pub scale: f32,
    /// The widget that is being painted has asked for its size.
    pub size_was_read: Cell<bool>,
    pub frame: Frame,
    pub text: TextSystem,
    pub images: images::Images,
    pub atlas: Atlas,
    fonts: fonts::Fonts,
    animations: animations::Animations,
}

impl Assets {
    pub(crate) fn new() -> Self {
        Self {
            files: Vfs::new(),
            language_folders: Vec::new(),
            language_direction: maodian_text::BaseDirection::FirstLetter,
            limits: Limits::default(),
            diagnostics: Diagnostics::new(),
            scale: 1.0,
            size_was_read: Cell::new(false),
            frame: Frame::new(),
            text: TextSystem::new(),
            images: images::Images::default(),
            atlas: Atlas::default(),
            fonts: fonts::Fonts::default(),
            animations: animations::Animations::default(),
        }
    }

    pub(crate) fn set_scale(&mut self, scale: f32) {
        let before = std::mem::replace(&mut self.scale, scale);
        self.atlas.age_everything();
        self.forget_density_variants([before, scale]);
    }

    /// Reads a layout, script or descriptor by its path from the root. `place` is where it is named.
    pub(crate) fn read(&mut self, path: &str, place: Option<&Place>) -> Result<File, Diagnostic> {
        self.read_at_most(path, self.limits.file_bytes as u64, place)
    }

    fn read_at_most(&mut self, path: &str, limit: u64, place: Option<&Place>) -> Result<File, Diagnostic> {
        let file = self.files.read_at_most(path, limit);
        let file = file
            .map_err(|error| Diagnostic::error(error.to_string()).maybe_help(error.help()).maybe_at(place.cloned()))?;
        if file.case_differs {
            let warning = Diagnostic::warning(format!("`{path}` is stored as `{}`, in another letter case", file.path));
            self.diagnostics.push(warning.maybe_at(place.cloned()));
        }
        Ok(file)
    }

    /// Ends a frame that painted something.
    pub(crate) fn end_frame(&mut self) {
        self.atlas.now += 1;
        self.images.release_pixels(self.atlas.now);
    }
}
