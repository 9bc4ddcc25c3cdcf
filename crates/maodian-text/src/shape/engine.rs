//! Finds the glyphs of one run: text of a single face, style, script and direction.

use harfrust::{Buffer, Direction, Feature, Language, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::Flags;
use super::character::is_ignorable;
use super::segment::Grapheme;
use crate::font::{BitmapFont, Glyphs, Library, Scalable};
use crate::style::{FontSize, ShapingStyle};

/// A glyph as the font positions it, in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct RawGlyph {
    /// Zero if the face lacks the character.
    pub(super) id: u16,
    /// The index in the run of the first grapheme that it draws.
    pub(super) cluster: u32,
    pub(super) advance: f32,
    pub(super) x_offset: f32,
    pub(super) y_offset: f32,
    pub(super) is_blank: bool,
    pub(super) is_bitmap: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PlanKey {
    face: u16,
    script: Script,
    rtl: bool,
    spaced: bool,
    upright: bool,
}

#[derive(Default)]
pub(super) struct Engine {
    language: Option<Language>,
    plans: FxHashMap<PlanKey, (ShapePlan, Option<harfrust::Script>)>,
    buffer: Buffer,
    glyphs: Vec<RawGlyph>,
    /// Whether to use the forms that a font has for upright glyphs in a column.
    pub(super) wants_vertical_forms: bool,
}

/// The advance of the box that stands for a missing character.
pub(crate) fn placeholder_advance(size: FontSize, wide: bool) -> f32 {
    (size.pixels() * if wide { 1.0 } else { 0.6 }).round().max(1.0)
}

impl Engine {
    pub(super) fn set_language(&mut self, language: &str) {
        self.language = Language::new(language);
        self.plans.clear();
    }

    pub(super) fn release_buffers(&mut self) {
        self.buffer = Buffer::new();
        self.glyphs = Vec::new();
    }

    /// The glyphs of a run that is not empty, from left to right.
    pub(super) fn shape(
        &mut self,
        library: &Library,
        text: &str,
        run: &[Grapheme],
        style: ShapingStyle,
    ) -> &[RawGlyph] {
        self.glyphs.clear();
        match library.face(run[0].choice.face).map(|face| &face.glyphs) {
            Some(Glyphs::Scalable(font)) => {
                self.shape_scalable(font, text, run, style);
                return &self.glyphs;
            }
            Some(Glyphs::Bitmap(font)) => self.shape_bitmap(font, text, run, style.size),
            None => self.glyphs.extend(run.iter().zip(0..).map(|(grapheme, cluster)| RawGlyph {
                cluster,
                advance: placeholder_advance(style.size, grapheme.flags.has(Flags::WHOLE_PIXEL)),
                ..RawGlyph::default()
            })),
        }
        if run[0].is_rtl() {
            self.glyphs.reverse();
        }
        &self.glyphs
    }

    fn shape_scalable(&mut self, font: &Scalable, text: &str, run: &[Grapheme], style: ShapingStyle) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let key = PlanKey {
            face: first.choice.face,
            script: first.script,
            rtl: first.is_rtl(),
            spaced: style.spacing() != 0.0,
            upright: self.wants_vertical_forms,
        };
        let direction = if key.rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        // A ligature would stay tight among spaced letters. Upright glyphs are not side by side, so nor are they kerned.
        let features = [(b"liga", 0), (b"clig", 0), (b"kern", 0), (b"vert", 1)];
        let features = features.map(|(tag, value)| Feature::new(Tag::new(tag), value, ..));
        let features = if key.upright {
            &features[..]
        } else if key.spaced {
            &features[..2]
        } else {
            &[]
        };
        let (plan, script) = self.plans.entry(key).or_insert_with(|| {
            let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(key.script.as_iso15924_tag()));
            (ShapePlan::new(&font.shaping, direction, script, self.language.as_ref(), features), script)
        });

        let buffer = &mut self.buffer;
        buffer.clear();
        for (grapheme, cluster) in run.iter().zip(0..) {
            for character in grapheme.text(text).chars() {
                buffer.push(character.into(), cluster);
            }
        }
        if !matches!(key.script, Script::Latin | Script::Han) {
            // Cursive letters join across a change of style.
            buffer.set_pre_context(&text[..first.start as usize]);
            buffer.set_post_context(&text[last.end as usize..]);
        }
        buffer.set_direction(direction);
        buffer.set_script(*script);
        buffer.set_language(self.language.clone());
        let options = ShapeOptions::new().plan(Some(&*plan)).features(features);
        if harfrust::shape(&ShaperFont::new(&font.shaping), buffer, options).is_err() {
            return;
        }

        let scale = style.size.pixels() / font.units_per_em;
        self.glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
            let id = u16::try_from(info.glyph_id).unwrap_or(0);
            RawGlyph {
                id,
                cluster: info.cluster,
                advance: position.x_advance as f32 * scale,
                x_offset: position.x_offset as f32 * scale,
                y_offset: position.y_offset as f32 * -scale,
                is_blank: Some(id) == font.space,
                is_bitmap: font.has_color,
            }
        }));
        // Some fonts, the built-in one too, class spacing accents such as ` and ˇ as marks, which take no room.
        for glyph in self.glyphs.iter_mut().filter(|glyph| glyph.advance == 0.0) {
            let mut characters = run[glyph.cluster as usize].text(text).chars();
            if let (Some('`' | '¨' | '´' | '¸' | '\u{2b0}'..='\u{2ff}' | '\u{374}'..='\u{385}'), None) =
                (characters.next(), characters.next())
            {
                glyph.advance = font.advance(glyph.id, style.size);
                glyph.x_offset = 0.0;
                glyph.y_offset = 0.0;
            }
        }
        if let Some(strike) = font.strike(style.size) {
            // Hand-drawn bitmaps have widths of their own, which the outlines' kerning does not suit.
            for glyph in self.glyphs.iter_mut().filter(|glyph| glyph.advance > 0.0) {
                if let Some(advance) = strike.get(glyph.id.into()).and_then(|bitmap| bitmap.advance) {
                    glyph.advance = advance;
                    glyph.is_bitmap = true;
                }
            }
        }
    }

    fn shape_bitmap(&mut self, font: &BitmapFont, text: &str, run: &[Grapheme], size: FontSize) {
        let characters = run.iter().zip(0..).flat_map(|(grapheme, cluster)| {
            grapheme.text(text).chars().filter(|&c| !is_ignorable(c)).map(move |c| (font.glyph(c), cluster))
        });
        let mut characters = characters.peekable();
        while let Some((glyph, cluster)) = characters.next() {
            let next = characters.peek().and_then(|(glyph, _)| *glyph);
            self.glyphs.push(RawGlyph {
                id: glyph.unwrap_or(0),
                cluster,
                advance: glyph.map_or(placeholder_advance(size, false), |glyph| font.advance(glyph, next, size)),
                is_blank: glyph.is_some_and(|glyph| !font.has_ink(glyph)),
                is_bitmap: true,
                ..RawGlyph::default()
            });
        }
    }
}
