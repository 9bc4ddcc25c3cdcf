//! The entry point, which owns the fonts and the caches.

use std::ops::Range;
use std::sync::Arc;

use crate::cache::ShapeCache;
use crate::font::{Face, Glyphs, Library};
use crate::shape::{Shaped, Shaper};
use crate::style::ShapingStyle;
use crate::{
    BitmapDescriptor, BitmapPage, Flow, FontData, FontError, FontId, FontMetrics, GlyphImage, GlyphKey, InlineBox,
    Paragraph, Rasterizer, Ruby, TextPosition, TextStyle,
};

/// The work that a [`TextSystem`] has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextStats {
    /// Strings that were shaped rather than found in the cache.
    pub shaped: u64,
    /// The bytes of those strings.
    pub shaped_bytes: u64,
    /// Those of the strings that were put together from pairs of characters that had been seen before.
    pub shaped_from_pairs: u64,
    /// Runs that needed the font's shaping tables, rather than only the advances that were known.
    pub fully_shaped_runs: u64,
    /// Layouts that had to break or cut lines.
    pub layouts: u64,
    /// Strings in the cache now.
    pub cached: usize,
    /// Whether the machine's fonts have been listed.
    pub scanned_system_fonts: bool,
}

impl TextStats {
    fn count_shaped(&mut self, text: &str) {
        self.shaped += 1;
        self.shaped_bytes += text.len() as u64;
    }
}

/// Holds fonts, and turns text into [`Paragraph`]s and glyphs into images.
pub struct TextSystem {
    library: Library,
    shaper: Shaper,
    cache: ShapeCache,
    rasterizer: Rasterizer,
    revision: u64,
    stats: TextStats,
}

impl Default for TextSystem {
    fn default() -> Self {
        Self::new()
    }
}

impl TextSystem {
    /// A system with only the built-in Latin font. It reads no file.
    pub fn new() -> Self {
        let library = Library::new();
        Self {
            rasterizer: Rasterizer::new(library.shared_faces()),
            library,
            shaper: Shaper::default(),
            cache: ShapeCache::default(),
            revision: 0,
            stats: TextStats::default(),
        }
    }

    /// Registers a `.ttf`, `.otf` or `.ttc` file and returns its first font; [`family`](Self::family) finds the
    /// rest. Files of one family serve as each other's bold and italic. A font is used only where a style or
    /// [`set_fallbacks`](Self::set_fallbacks) names it.
    pub fn add_font(&mut self, data: FontData) -> Result<FontId, FontError> {
        let id = self.library.register(Face::from_file(&data)?)?;
        self.invalidate_caches();
        Ok(id)
    }

    /// Registers a BMFont from its descriptor. `load_page` is given each page's file name.
    /// The glyphs are scaled unless a style has the font's [`native_size`](Self::native_size).
    pub fn add_bitmap_font<'a>(
        &mut self,
        descriptor: impl Into<BitmapDescriptor<'a>>,
        load_page: &mut dyn FnMut(&str) -> Result<BitmapPage, String>,
    ) -> Result<FontId, FontError> {
        let id = self.library.register(vec![Face::from_bmfont(descriptor.into(), load_page)?])?;
        self.invalidate_caches();
        Ok(id)
    }

    /// Adds a part of a font that was cut by characters. Pieces are tried after the fallbacks and the built-in font,
    /// and set no line's height, so one only changes paragraphs that have [missing characters](Paragraph::missing_chars).
    pub fn add_font_piece(&mut self, data: FontData) -> Result<(), FontError> {
        self.library.add_piece(Face::from_file(&data)?)?;
        self.invalidate_caches();
        Ok(())
    }

    /// From now on, a missing character is a blank in place of a box, until it is [given up](Self::give_up_on).
    pub fn await_font_pieces(&mut self) {
        self.library.given_up.get_or_insert_default();
        self.invalidate_caches();
    }

    /// Says that no piece is on its way with these characters.
    pub fn give_up_on(&mut self, characters: &[char]) {
        if let Some(given_up) = &mut self.library.given_up {
            given_up.extend(characters);
            self.invalidate_caches();
        }
    }

    /// Whether a piece may yet bring this character, if it is missing.
    pub fn awaits(&self, character: char) -> bool {
        self.library.awaits(character)
    }

    /// Whether any font can draw a character in the default style.
    pub fn has_character(&mut self, character: char) -> bool {
        self.library.choose(ShapingStyle::new(&TextStyle::default()).request, &[character], false).is_some()
    }

    /// A fault that was worked around when the font was added, such as a glyph that lies outside its page.
    pub fn font_warning(&self, font: FontId) -> Option<&FontError> {
        match &self.library.face(font.0)?.glyphs {
            Glyphs::Bitmap(font) => font.warning.as_ref(),
            Glyphs::Scalable(_) => None,
        }
    }

    /// The regular face of a registered or else an installed family, whatever the letter case.
    pub fn family(&mut self, name: &str) -> Option<FontId> {
        self.library.family(name.trim())
    }

    /// The size that a bitmap font was drawn at; `None` for a scalable font.
    pub fn native_size(&self, font: FontId) -> Option<f32> {
        self.library.face(font.0)?.native_size()
    }

    /// Sets the fonts to try, in order, after a style's own. The first is thus the default font.
    pub fn set_fallbacks(&mut self, fonts: &[FontId]) {
        if self.library.set_fallbacks(fonts) {
            self.invalidate_caches();
        }
    }

    /// Allows or forbids the machine's fonts. They are allowed at first, given the `system-fonts` feature, and are
    /// listed only once a character or family is found nowhere else.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        if self.library.installed.set_allowed(allowed) {
            self.invalidate_caches();
        }
    }

    /// Sets the language, as a tag such as `zh-TW` or `ja`. It selects regional forms of glyphs and which of the
    /// machine's fonts draws Han characters: Simplified Chinese ones unless told otherwise.
    pub fn set_locale(&mut self, locale: &str) {
        let locale = locale.trim().replace('_', "-").to_ascii_lowercase();
        if self.library.installed.set_locale(&locale) {
            self.shaper.set_language(&locale);
            self.invalidate_caches();
        }
    }

    /// Counts changes to fonts, fallbacks and locale. Older paragraphs stay valid but may look out of date.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The vertical measurements of a line in `style`.
    pub fn metrics(&self, style: &TextStyle) -> FontMetrics {
        self.library.metrics(ShapingStyle::new(style)).into()
    }

    /// Shapes text of one style, which may hold several lines, and lays it out with the default [`Flow`].
    pub fn shape(&mut self, text: &str, style: &TextStyle) -> Paragraph {
        let style = ShapingStyle::new(style);
        Paragraph::new(self.cache.get_or_shape(text, style, || {
            self.stats.count_shaped(text);
            let mut shaped = Shaped::default();
            if self.shaper.pairs.recall(text, style, &mut shaped).is_some() {
                self.stats.shaped_from_pairs += 1;
                return shaped;
            }
            self.shaper.shape(&mut self.library, text, [(0..text.len(), style)].into_iter(), &[])
        }))
    }

    /// As [`shape`](Self::shape), for text that takes the place of a paragraph's. A changing number reuses the
    /// paragraph's memory, and doesn't push other text out of the cache.
    pub fn reshape(&mut self, paragraph: &mut Paragraph, text: &str, style: &TextStyle) {
        if !paragraph.text().is_empty()
            && text.is_ascii()
            && let Some(shaped) = paragraph.overwritten()
            && self.shaper.pairs.recall(text, ShapingStyle::new(style), shaped).is_some()
        {
            self.stats.count_shaped(text);
            self.stats.shaped_from_pairs += 1;
        } else {
            *paragraph = self.shape(text, style);
        }
    }

    #[cfg(test)]
    pub(crate) fn forbid_shortcuts(&mut self) {
        self.shaper.forbid_shortcuts();
    }

    /// Shapes text whose byte ranges have styles of their own, with room kept for `boxes`.
    ///
    /// Where spans overlap, the one that starts later wins. Text outside every span continues the one before it.
    /// A grapheme takes the style of its first byte.
    pub fn shape_rich(&mut self, text: &str, spans: &[(Range<usize>, TextStyle)], boxes: &[InlineBox]) -> Paragraph {
        self.shape_with_ruby(text, spans, boxes, &[])
    }

    /// As [`shape_rich`](Self::shape_rich), with readings over parts of the text. They are in the order of the text;
    /// where two overlap, the earlier one keeps its bytes.
    pub fn shape_with_ruby(
        &mut self,
        text: &str,
        spans: &[(Range<usize>, TextStyle)],
        boxes: &[InlineBox],
        rubies: &[Ruby],
    ) -> Paragraph {
        let is_annotated =
            !rubies.is_empty() || spans.iter().any(|(_, style)| style.position != TextPosition::Baseline);
        if let ([(_, style)], [], false) = (spans, boxes, is_annotated) {
            return self.shape(text, style);
        }
        self.stats.count_shaped(text);
        if is_annotated {
            return Paragraph::new(Arc::new(self.shaper.shape_annotated(
                &mut self.library,
                text,
                spans,
                boxes,
                rubies,
            )));
        }
        let spans = spans.iter().map(|(range, style)| (range.clone(), ShapingStyle::new(style)));
        Paragraph::new(Arc::new(self.shaper.shape(&mut self.library, text, spans, boxes)))
    }

    /// Breaks, cuts and aligns a paragraph's lines. It does almost no work if they fit or `flow` is unchanged.
    #[inline]
    pub fn layout(&mut self, paragraph: &mut Paragraph, flow: Flow) {
        self.stats.layouts += u64::from(paragraph.reflow(flow.sanitized(), &self.library));
    }

    /// Draws a glyph: see [`Rasterizer::rasterize`].
    pub fn rasterize(&mut self, key: GlyphKey, outline: f32) -> Option<GlyphImage> {
        self.rasterizer.rasterize(key, outline)
    }

    /// A rasteriser for another thread. It also sees fonts that are added later.
    pub fn rasterizer(&self) -> Rasterizer {
        Rasterizer::new(self.library.shared_faces())
    }

    /// The work done so far.
    pub fn stats(&self) -> TextStats {
        TextStats {
            fully_shaped_runs: self.shaper.fully_shaped_runs(),
            cached: self.cache.len(),
            scanned_system_fonts: self.library.installed.is_scanned(),
            ..self.stats
        }
    }

    fn invalidate_caches(&mut self) {
        self.cache.clear();
        self.shaper.forget_choices();
        self.revision += 1;
    }
}
