//! Remembers glyphs and advances from the shaper's results, for runs in which the font does nothing but kern.
//!
//! Whether that is so for a character is read from the font's tables, and never guessed from results.

use harfrust::{GlyphInfo, GlyphPosition};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_script::Script;

use super::character::never_extends;
use super::segment::Grapheme;
use crate::font::{DefaultLookups, Dependence, Scalable};

/// A table that grows past this many entries starts afresh.
const MOST_REMEMBERED: usize = 16_384;

#[derive(Clone, Copy)]
struct Letter {
    dependence: Dependence,
    /// Zero until it has been shaped.
    glyph: u16,
    /// In font units, with no glyph after it. Zero until that is known.
    advance: i32,
}

/// What is known for one face, script, language and set of features.
pub(super) struct Advances {
    lookups: DefaultLookups,
    letters: FxHashMap<char, Letter>,
    /// The advance of a letter that may be kerned, by the letter and the next.
    kerned: FxHashMap<(char, char), i32>,
}

impl Advances {
    /// `None` if the script or the font always needs the shaper.
    pub(super) fn new(font: &Scalable, script: Script) -> Option<Self> {
        use Script::{Cyrillic, Greek, Han, Hiragana, Katakana, Latin};
        if !matches!(script, Latin | Greek | Cyrillic | Han | Hiragana | Katakana) {
            return None;
        }
        let lookups = DefaultLookups::of(&font.tables()?)?;
        Some(Self { lookups, letters: FxHashMap::default(), kerned: FxHashMap::default() })
    }

    /// Gives `found` each grapheme's glyph and its advance in font units, up to the first that is not known. Returns
    /// whether all were.
    #[inline]
    pub(super) fn recall(&self, run: &[Grapheme], mut found: impl FnMut(u16, i32)) -> bool {
        for (index, grapheme) in run.iter().enumerate() {
            let Some((character, letter)) = grapheme.lone.and_then(|lone| Some((lone, self.letters.get(&lone)?)))
            else {
                return false;
            };
            let advance = match run.get(index + 1) {
                Some(next) if letter.dependence == Dependence::NextGlyph => {
                    next.lone.and_then(|next| self.kerned.get(&(character, next))).copied().unwrap_or(0)
                }
                _ => letter.advance,
            };
            if advance == 0 {
                return false;
            }
            found(letter.glyph, advance);
        }
        true
    }

    /// Takes note of a run that the shaper has shaped. Returns whether it can be recalled from now on.
    pub(super) fn learn(
        &mut self,
        font: &Scalable,
        run: &[Grapheme],
        infos: &[GlyphInfo],
        positions: &[GlyphPosition],
    ) -> bool {
        // A `kern` table shares a pair's kerning between both glyphs, which shows as the second one's offset.
        let is_plain = |(info, position): (&GlyphInfo, &GlyphPosition)| {
            (1..=u32::from(u16::MAX)).contains(&info.glyph_id)
                && position.x_advance > 0
                && (position.x_offset, position.y_offset) == (0, 0)
        };
        if infos.len() != run.len() || !infos.iter().zip(positions).all(is_plain) {
            return false;
        }
        if self.letters.len() + self.kerned.len() > MOST_REMEMBERED {
            self.letters.clear();
            self.kerned.clear();
        }
        let independent = |grapheme: &Grapheme| {
            grapheme.lone.filter(|character| self.letter(font, *character).dependence != Dependence::Context)
        };
        let Some(characters) = run.iter().map(independent).collect::<Option<SmallVec<[char; 32]>>>() else {
            return false;
        };
        for (index, character) in characters.iter().copied().enumerate() {
            let letter = self.letter(font, character);
            letter.glyph = infos[index].glyph_id as u16;
            match characters.get(index + 1) {
                Some(next) if letter.dependence == Dependence::NextGlyph => {
                    self.kerned.insert((character, *next), positions[index].x_advance);
                }
                _ => letter.advance = positions[index].x_advance,
            }
        }
        true
    }

    fn letter(&mut self, font: &Scalable, character: char) -> &mut Letter {
        self.letters.entry(character).or_insert_with(|| {
            // The shaper itself treats marks, joiners and the fraction slash by what is around them.
            let is_ordinary =
                never_extends(character) || character.is_lowercase() || character.is_uppercase() || is_kana(character);
            let dependence = match font.tables().zip(font.glyph(character)) {
                Some((tables, glyph)) if is_ordinary => self.lookups.dependence(&tables, glyph),
                _ => Dependence::Context,
            };
            Letter { dependence, glyph: 0, advance: 0 }
        })
    }
}

fn is_kana(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{3096}' | '\u{30A0}'..='\u{30FF}')
}
