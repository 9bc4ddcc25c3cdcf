//! Shapes text for columns. Offsets are those of a line that will be turned: x runs down the column, and y to the left.

use super::Flags;
use super::character::is_wide;
use super::engine::{Engine, RawGlyph};
use super::record::Recorder;
use super::segment::Grapheme;
use crate::font::{Glyphs, Library};
use crate::style::ShapingStyle;

/// How far above the baseline the middle of an ideograph's square is, in ems. Nearly all Chinese and Japanese fonts
/// have the square reach from 0.12 below the baseline to 0.88 above it.
const MIDDLE: f32 = 0.38;
/// How far a comma or full stop moves right and up, from one corner of its square to the opposite one, in ems.
const TO_OPPOSITE_CORNER: f32 = 0.55;

/// How a character stands in a column, after Unicode's `Vertical_Orientation`.
#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Upright,
    Sideways,
    /// A bracket or the like: the font's vertical form, or else on its side.
    Bracket,
    /// A comma or full stop: the font's vertical form, or else moved to the top right.
    Stop,
}

fn orientation_of(character: char) -> Orientation {
    match u32::from(character) {
        0x3001 | 0x3002 | 0xFF0C | 0xFF0E => Orientation::Stop,
        0x2018 | 0x2019 | 0x201C | 0x201D | 0x3008..=0x3011 | 0x3014..=0x301F | 0x3030 | 0x30A0 | 0x30FC => {
            Orientation::Bracket
        }
        0xFE59..=0xFE5E | 0xFF08 | 0xFF09 | 0xFF3B | 0xFF3D | 0xFF3F | 0xFF5B..=0xFF60 | 0xFFE3 => Orientation::Bracket,
        // Full-width dashes, lines and signs of comparison.
        0xFE49..=0xFE4F | 0xFE58 | 0xFE63..=0xFE66 | 0xFF0D | 0xFF1C..=0xFF1E => Orientation::Sideways,
        // Signs such as © × ※ ℃ ∞, and Roman numerals.
        0xA7 | 0xA9 | 0xAE | 0xB1 | 0xBC..=0xBE | 0xD7 | 0xF7 | 0x2020 | 0x2021 | 0x2030 | 0x203B | 0x203C => {
            Orientation::Upright
        }
        0x2047..=0x2049 | 0x2100..=0x2189 | 0x221E | 0x2234 | 0x2235 => Orientation::Upright,
        // Circled numbers, shapes, stars and emoji.
        0x231A | 0x231B | 0x23E9..=0x23FF | 0x2460..=0x24FF | 0x25A0..=0x2767 | 0x2776..=0x2793 | 0x2B12..=0x2B59 => {
            Orientation::Upright
        }
        // Private use, as for a game's own icons; forms that are vertical already; and enclosed characters.
        0xE000..=0xF8FF | 0xFE10..=0xFE1F | 0xFE50..=0xFE6F | 0x1F000..=0x1F2FF => Orientation::Upright,
        _ if is_wide(character) => Orientation::Upright,
        _ => Orientation::Sideways,
    }
}

impl Grapheme {
    fn orientation(&self, text: &str) -> Orientation {
        match self.text(text) {
            emoji if emoji.contains(['\u{FE0F}', '\u{20E3}']) => Orientation::Upright,
            other => other.chars().next().map_or(Orientation::Sideways, orientation_of),
        }
    }
}

/// A glyph's image can be offset within the pixel only along its own baseline, which for these is across the column.
pub(super) fn put_upright_on_whole_pixels(text: &str, graphemes: &mut [Grapheme]) {
    for grapheme in graphemes.iter_mut().filter(|grapheme| grapheme.orientation(text) != Orientation::Sideways) {
        grapheme.flags.set(Flags::WHOLE_PIXEL, true);
    }
}

/// Shapes and records a run of one face, style and script.
#[cold]
pub(super) fn record(
    engine: &mut Engine,
    recorder: &mut Recorder,
    library: &Library,
    text: &str,
    run: &[Grapheme],
    style: ShapingStyle,
) {
    let mut shape = |graphemes: &[Grapheme], is_upright: bool| {
        engine.wants_vertical_forms = is_upright;
        let glyphs = engine.shape(library, text, graphemes, style).to_vec();
        engine.wants_vertical_forms = false;
        glyphs
    };
    let stand_alike = |one: &Grapheme, next: &Grapheme| match one.orientation(text) {
        Orientation::Bracket | Orientation::Stop => false,
        orientation => orientation == next.orientation(text),
    };
    let em = style.size.pixels();
    for graphemes in run.chunk_by(stand_alike) {
        let orientation = graphemes[0].orientation(text);
        let mut glyphs = shape(graphemes, orientation != Orientation::Sideways);
        let lacks_form = matches!(orientation, Orientation::Bracket | Orientation::Stop)
            && shape(graphemes, false).iter().map(|glyph| glyph.id).eq(glyphs.iter().map(|glyph| glyph.id));
        if orientation == Orientation::Stop && lacks_form {
            for glyph in glyphs.iter_mut().filter(|glyph| is_at_bottom_left(library, &graphemes[0], glyph.id)) {
                glyph.x_offset += TO_OPPOSITE_CORNER * em;
                glyph.y_offset -= TO_OPPOSITE_CORNER * em;
            }
        }
        recorder.is_sideways =
            orientation == Orientation::Sideways || orientation == Orientation::Bracket && lacks_form;
        if !recorder.is_sideways {
            for cluster in glyphs.chunk_by_mut(|one, next| one.cluster == next.cluster) {
                stand_upright(cluster, em);
            }
        }
        recorder.glyphs(graphemes, &glyphs);
    }
}

/// Traditional Chinese fonts have their stops in the middle of the square, where they stay in a column too.
fn is_at_bottom_left(library: &Library, grapheme: &Grapheme, glyph: u16) -> bool {
    match library.face(grapheme.choice.face).map(|face| &face.glyphs) {
        _ if glyph == 0 => false,
        Some(Glyphs::Scalable(font)) => font.ink_center(glyph).is_some_and(|(x, y)| x < 0.4 && y < 0.25),
        _ => true,
    }
}

/// Centres a cluster's glyphs in a square of the column. An emoji's square may be larger than the em.
fn stand_upright(cluster: &mut [RawGlyph], em: f32) {
    let width: f32 = cluster.iter().map(|glyph| glyph.advance).sum();
    let side = width.max(em);
    let mut pen = 0.0;
    for glyph in cluster.iter_mut() {
        let from_middle = pen + glyph.x_offset - width / 2.0;
        pen += std::mem::take(&mut glyph.advance);
        glyph.x_offset = (side / 2.0 + MIDDLE * em + glyph.y_offset).round();
        glyph.y_offset = -MIDDLE * em - from_middle;
    }
    if let Some(last) = cluster.last_mut() {
        last.advance = side;
    }
}
