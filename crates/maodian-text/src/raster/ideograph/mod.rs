//! Hints and fills small ideographs.
//!
//! Chinese text keeps bringing glyphs that have never been drawn. A general auto-hinter and rasteriser take over
//! twice as long for one as this, which knows that it is small and mostly level and upright strokes.

mod contours;
mod fill;
mod stems;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlineGlyph};
use skrifa::{FontRef, MetadataProvider};

use super::GlyphImage;
use contours::{Contours, X, Y};
use fill::Filler;
use stems::{Fitter, Grid};

/// Hanzi whose tops, and whose bottoms, are level strokes.
const LEVEL_TOPS: [char; 7] = ['同', '面', '雷', '里', '要', '星', '民'];
const LEVEL_BOTTOMS: [char; 7] = ['主', '里', '理', '生', '置', '當', '上'];
/// No sound glyph reaches further from its origin than this many ems.
const FARTHEST: f32 = 8.0;

/// Where a face's hanzi have their topmost and their lowest level strokes, in ems down from the baseline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guides([f32; 2]);

impl Guides {
    /// `None` if the face has no hanzi, or is one of the few old ones whose strokes only their own instructions put in
    /// place.
    pub(super) fn of(font: &FontRef<'_>, location: LocationRef<'_>) -> Option<Self> {
        const SIZE: f32 = 1024.0;
        let outlines = Some(font.outline_glyphs()).filter(|outlines| !outlines.require_interpreter())?;
        let mut contours = Contours::default();
        let mut median = |characters: [char; 7], edge: usize| {
            let extreme = |character| {
                let glyph = outlines.get(font.charmap().map(character)?)?;
                contours.clear();
                glyph.draw(DrawSettings::unhinted(Size::new(SIZE), location), &mut contours).ok()?;
                Some(contours.bounds()[edge][Y] / SIZE)
            };
            let mut found: Vec<f32> = characters.into_iter().filter_map(extreme).collect();
            found.sort_unstable_by(f32::total_cmp);
            found.get(found.len() / 2).copied()
        };
        Some(Self([median(LEVEL_TOPS, 0)?, median(LEVEL_BOTTOMS, 1)?]))
    }
}

/// Its buffers are kept from one glyph to the next.
#[derive(Default)]
pub(super) struct IdeographPainter {
    contours: Contours,
    fitter: Fitter,
    filler: Filler,
}

impl IdeographPainter {
    /// `slant` is how far it leans to the right for each pixel of height.
    pub(super) fn draw(
        &mut self,
        glyph: &OutlineGlyph<'_>,
        location: LocationRef<'_>,
        guides: Guides,
        em: f32,
        slant: f32,
    ) -> Option<GlyphImage> {
        let contours = &mut self.contours;
        contours.clear();
        glyph.draw(DrawSettings::unhinted(Size::new(em), location), contours).ok()?;
        let is_clockwise = contours.is_clockwise();
        let guides = Some(guides.0.map(|guide| guide * em));
        // Clockwise, a stroke's top runs to the right, and its left side upwards.
        self.fitter.fit(contours, Grid { axis: Y, em, starts_at_rising_sides: is_clockwise, guides });
        self.fitter.fit(contours, Grid { axis: X, em, starts_at_rising_sides: !is_clockwise, guides: None });
        for point in &mut contours.points {
            point.at[X] -= point.at[Y] * slant;
        }
        let pixels: Vec<[u8; 4]> = self.filler.fill(contours, FARTHEST * em)?.map(|alpha| [alpha; 4]).collect();
        let [left, top] = self.filler.corner;
        let [width, height] = self.filler.size.map(|side| side as u32);
        Some(GlyphImage { left, top, width, height, pixels: pixels.into_flattened(), colored: false })
    }
}

#[cfg(test)]
mod tests;
