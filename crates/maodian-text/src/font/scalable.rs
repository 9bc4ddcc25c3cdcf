//! TrueType and OpenType faces.

use std::sync::OnceLock;

use skrifa::attribute::Style;
use skrifa::bitmap::{BitmapFormat, BitmapStrike, BitmapStrikes};
use skrifa::charmap::MappingIndex;
use skrifa::instance::{Location, Size};
use skrifa::outline::GlyphStyles;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::face::Proportions;
use super::{Face, FontData, FontError, Glyphs};
use crate::raster::Guides;
use crate::style::FontSize;

/// Real collections hold a few dozen faces; a damaged header may claim millions.
const MAX_FACES_IN_FILE: usize = 256;

pub(crate) struct Scalable {
    data: FontData,
    index: u32,
    charmap: MappingIndex,
    /// Whether there are hand-drawn monochrome bitmaps for some sizes.
    has_strikes: bool,
    pub(crate) shaping: harfrust::Font,
    /// The position on a variable font's axes.
    pub(crate) location: Location,
    pub(crate) units_per_em: f32,
    pub(crate) space: Option<u16>,
    pub(crate) has_color: bool,
    pub(crate) is_emoji: bool,
    /// The auto-hinter's survey of the whole font, which all sizes and threads share.
    pub(crate) hint_styles: OnceLock<GlyphStyles>,
    pub(crate) guides: OnceLock<Option<Guides>>,
}

impl Scalable {
    pub(crate) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.as_ref(), self.index).ok()
    }

    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        let glyph = self.charmap.charmap(&self.tables()?).map(character)?;
        u16::try_from(glyph.to_u32()).ok().filter(|&glyph| glyph != 0)
    }

    pub(crate) fn advance(&self, glyph: u16, size: FontSize) -> f32 {
        let metrics = self.tables().map(|font| font.glyph_metrics(Size::new(size.pixels()), &self.location));
        metrics.and_then(|metrics| metrics.advance_width(glyph.into())).unwrap_or(0.0)
    }

    /// How far the outlines of some glyphs reach above and below the baseline. Each comes with its downward offset.
    pub(crate) fn ink_extent(&self, glyphs: impl Iterator<Item = (u16, f32)>, size: FontSize) -> (f32, f32) {
        let Some(font) = self.tables() else { return (0.0, 0.0) };
        let metrics = font.glyph_metrics(Size::new(size.pixels()), &self.location);
        glyphs.fold((0.0, 0.0), |(above, below), (glyph, offset)| match metrics.bounds(glyph.into()) {
            Some(bounds) => (above.max(bounds.y_max - offset), below.max(offset - bounds.y_min)),
            None => (above, below),
        })
    }

    /// The middle of a glyph's outline, in ems to the right of its pen and above it.
    pub(crate) fn ink_center(&self, glyph: u16) -> Option<(f32, f32)> {
        let bounds = self.tables()?.glyph_metrics(Size::unscaled(), &self.location).bounds(glyph.into())?;
        let [x, y] = [bounds.x_min.midpoint(bounds.x_max), bounds.y_min.midpoint(bounds.y_max)];
        Some((x / self.units_per_em, y / self.units_per_em))
    }

    /// The monochrome bitmaps drawn for exactly this size.
    pub(crate) fn strike(&self, size: FontSize) -> Option<BitmapStrike<'_>> {
        if !self.has_strikes {
            return None;
        }
        let strikes = BitmapStrikes::with_format(&self.tables()?, BitmapFormat::Ebdt)?;
        strikes.iter().find(|strike| strike.ppem() == size.pixels())
    }
}

impl Face {
    /// Every face of a font file, the one that stands for the file first.
    pub(crate) fn from_file(data: &FontData) -> Result<Vec<Self>, FontError> {
        let count = match FileRef::new(data.as_ref()) {
            Ok(FileRef::Font(_)) => 1,
            Ok(FileRef::Collection(collection)) => collection.len().clamp(1, MAX_FACES_IN_FILE as u32),
            Err(_) if data.as_ref().starts_with(b"wOF") => {
                return Err(FontError::new("WOFF fonts are not supported; convert this one to .ttf or .otf"));
            }
            Err(_) if data.as_ref().starts_with(b"version https://git-lfs") => {
                return Err(FontError::new("it is a Git LFS pointer; run `git lfs pull`"));
            }
            Err(_) => return Err(FontError::new("not a TrueType or OpenType font")),
        };
        let mut faces = Vec::new();
        for index in 0..count {
            faces.extend(Self::from_index(data, index)?);
        }
        Ok(faces)
    }

    /// One face of a file, or the regular and the bold instance if its weight is variable.
    pub(crate) fn from_index(data: &FontData, index: u32) -> Result<Vec<Self>, FontError> {
        let font = FontRef::from_index(data.as_ref(), index)
            .map_err(|error| FontError::new(format!("face {index} of the font is damaged: {error}")))?;
        check_tables(&font)?;
        let weights = match font.axes().get_by_tag(Tag::new(b"wght")) {
            Some(axis) => [400.0_f32, 700.0].map(|w| w.max(axis.min_value()).min(axis.max_value())).to_vec(),
            None => vec![font.attributes().weight.value()],
        };
        weights.into_iter().map(|weight| Self::instance(data, index, &font, weight)).collect()
    }

    fn instance(data: &FontData, index: u32, font: &FontRef<'_>, weight: f32) -> Result<Self, FontError> {
        let location = font.axes().location([("wght", weight)]);
        let mut shaping =
            harfrust::Font::new(data.0.clone(), index).ok_or_else(|| FontError::new("the font is damaged"))?;
        if !location.coords().is_empty() {
            shaping = shaping.instance_builder().normalized_coords(location.coords().iter().copied()).build();
        }
        let metrics = font.metrics(Size::unscaled(), &location);
        let mut scalable = Scalable {
            data: data.clone(),
            index,
            charmap: MappingIndex::new(font),
            has_strikes: has_table(font, b"EBDT"),
            shaping,
            location,
            units_per_em: metrics.units_per_em.into(),
            space: None,
            has_color: has_color(font),
            is_emoji: is_emoji(font),
            hint_styles: OnceLock::new(),
            guides: OnceLock::new(),
        };
        scalable.space = scalable.glyph(' ');
        Ok(Self {
            families: family_names(font),
            weight: weight as u16,
            italic: font.attributes().style != Style::Normal,
            proportions: proportions(&metrics),
            glyphs: Glyphs::Scalable(scalable),
        })
    }
}

fn has_table(font: &FontRef<'_>, tag: &[u8; 4]) -> bool {
    font.table_data(Tag::new(tag)).is_some()
}

fn has_color(font: &FontRef<'_>) -> bool {
    [b"COLR", b"CBDT", b"sbix"].iter().any(|tag| has_table(font, tag))
}

/// Emoji fonts also map digits and spaces, but only as parts of keycaps; a colour display font has no smiley.
pub(super) fn is_emoji(font: &FontRef<'_>) -> bool {
    has_color(font) && font.charmap().map('\u{1F600}').is_some()
}

pub(super) fn check_tables(font: &FontRef<'_>) -> Result<(), FontError> {
    for record in font.table_directory().table_records() {
        if record.length() > 0 && font.table_data(record.tag()).is_none() {
            return Err(FontError::new(format!("the font is cut short in its `{}` table", record.tag())));
        }
    }
    let required = [
        ("head", font.head().is_ok_and(|head| head.units_per_em() >= 16)),
        ("maxp", font.maxp().is_ok()),
        ("hmtx", font.hmtx().is_ok()),
        ("cmap", font.charmap().has_map()),
    ];
    if let Some((table, _)) = required.iter().find(|(_, sound)| !sound) {
        return Err(FontError::new(format!("the font's `{table}` table is missing or damaged")));
    }
    if font.outline_glyphs().format().is_none() && font.bitmap_strikes().is_empty() {
        return Err(FontError::new("the font has neither outlines nor bitmaps"));
    }
    Ok(())
}

/// The names that group all weights come first, then those that a font menu shows.
fn family_names(font: &FontRef<'_>) -> Vec<String> {
    let ids = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME];
    let mut names: Vec<String> =
        ids.into_iter().flat_map(|id| font.localized_strings(id).take(32)).map(|name| name.to_string()).collect();
    names.retain(|name| !name.is_empty());
    names.dedup();
    names
}

fn proportions(metrics: &skrifa::metrics::Metrics) -> Proportions {
    let em = f32::from(metrics.units_per_em);
    let mut result = Proportions::TYPICAL;
    if metrics.ascent > 0.0 {
        result.ascent = metrics.ascent / em;
        result.descent = metrics.descent.abs() / em;
        result.gap = metrics.leading.max(0.0) / em;
    }
    if let Some(underline) = metrics.underline.filter(|line| line.thickness > 0.0) {
        result.underline = -underline.offset / em;
        result.thickness = underline.thickness / em;
    }
    if let Some(strike) = metrics.strikeout.filter(|line| line.offset > 0.0) {
        result.strike = strike.offset / em;
    }
    result
}
