//! Finds the glyphs of one run: text of a single face, style, script and direction.

use harfrust::{Buffer, Direction, Feature, Language, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_script::Script;

use super::Flags;
use super::advances::Advances;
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

impl PlanKey {
    fn direction(self) -> Direction {
        if self.rtl { Direction::RightToLeft } else { Direction::LeftToRight }
    }

    fn features(self) -> SmallVec<[Feature; 4]> {
        // A ligature would stay tight among spaced letters. Upright glyphs are not side by side, so nor are they kerned.
        let changes: &[(&[u8; 4], u32)] = match self {
            Self { upright: true, .. } => &[(b"liga", 0), (b"clig", 0), (b"kern", 0), (b"vert", 1)],
            Self { spaced: true, .. } => &[(b"liga", 0), (b"clig", 0)],
            _ => &[],
        };
        changes.iter().map(|(tag, value)| Feature::new(Tag::new(tag), *value, ..)).collect()
    }
}

struct Plan {
    shaping: ShapePlan,
    script: Option<harfrust::Script>,
    advances: Option<Advances>,
}

#[derive(Default)]
pub(super) struct Engine {
    language: Option<Language>,
    plans: FxHashMap<PlanKey, Plan>,
    buffer: Buffer,
    glyphs: Vec<RawGlyph>,
    /// Whether to use the forms that a font has for upright glyphs in a column.
    pub(super) wants_vertical_forms: bool,
    /// Whether the last run has one glyph for each character, whose advance depends only on the next character.
    pub(super) was_only_kerned: bool,
    pub(super) fully_shaped_runs: u64,
    /// For tests.
    pub(super) forbids_shortcuts: bool,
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
        self.was_only_kerned = false;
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
        let key = PlanKey {
            face: run[0].choice.face,
            script: run[0].script,
            rtl: run[0].is_rtl(),
            spaced: style.spacing() != 0.0,
            upright: self.wants_vertical_forms,
        };
        let plan = self.plans.entry(key).or_insert_with(|| {
            let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(key.script.as_iso15924_tag()));
            let shaping =
                ShapePlan::new(&font.shaping, key.direction(), script, self.language.as_ref(), &key.features());
            let is_ordinary = !key.rtl && !key.upright && !self.forbids_shortcuts;
            Plan { shaping, advances: is_ordinary.then(|| Advances::new(font, key.script)).flatten(), script }
        });
        let scale = style.size.pixels() / font.units_per_em;
        let plain_glyph = |id, cluster, advance: i32| RawGlyph {
            id,
            cluster,
            advance: advance as f32 * scale,
            is_blank: Some(id) == font.space,
            is_bitmap: font.has_color,
            ..RawGlyph::default()
        };
        let glyphs = &mut self.glyphs;
        self.was_only_kerned = plan.advances.as_ref().is_some_and(|advances| {
            advances.recall(run, |id, advance| glyphs.push(plain_glyph(id, glyphs.len() as u32, advance)))
        });
        if !self.was_only_kerned {
            glyphs.clear();
            self.fully_shaped_runs += 1;
            let buffer = &mut self.buffer;
            fill_buffer(buffer, text, run);
            buffer.set_direction(key.direction());
            buffer.set_script(plan.script);
            buffer.set_language(self.language.clone());
            let features = key.features();
            let options = ShapeOptions::new().plan(Some(&plan.shaping)).features(&features);
            if harfrust::shape(&ShaperFont::new(&font.shaping), buffer, options).is_err() {
                return;
            }
            let (infos, positions) = (buffer.glyph_infos(), buffer.glyph_positions());
            glyphs.extend(infos.iter().zip(positions).map(|(info, position)| RawGlyph {
                x_offset: position.x_offset as f32 * scale,
                y_offset: position.y_offset as f32 * -scale,
                ..plain_glyph(u16::try_from(info.glyph_id).unwrap_or(0), info.cluster, position.x_advance)
            }));
            self.was_only_kerned =
                plan.advances.as_mut().is_some_and(|advances| advances.learn(font, run, infos, positions));
        }
        self.correct_advances(font, text, run, style);
    }

    fn correct_advances(&mut self, font: &Scalable, text: &str, run: &[Grapheme], style: ShapingStyle) {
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
        self.was_only_kerned =
            !self.forbids_shortcuts && self.glyphs.len() == run.len() && self.glyphs.iter().all(|glyph| glyph.id != 0);
    }
}

fn fill_buffer(buffer: &mut Buffer, text: &str, run: &[Grapheme]) {
    buffer.clear();
    for (grapheme, cluster) in run.iter().zip(0..) {
        for character in grapheme.text(text).chars() {
            buffer.push(character.into(), cluster);
        }
    }
    let (first, last) = (&run[0], &run[run.len() - 1]);
    if !matches!(first.script, Script::Latin | Script::Han) {
        // Cursive letters join across a change of style.
        buffer.set_pre_context(&text[..first.start as usize]);
        buffer.set_post_context(&text[last.end as usize..]);
    }
}
