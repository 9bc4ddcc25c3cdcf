//! Limits on one grapheme, so that a pile of combining marks can't reach far outside its line.

use unicode_bidi::{BidiClass, bidi_class};

use super::character::is_ignorable;

/// The limit on characters drawn for one grapheme. The longest emoji has ten.
const MAX_CHARACTERS: usize = 32;

/// The start of `grapheme` that is drawn: at most 32 characters, with at most 5 marks on one letter; 3 in Thai
/// and Lao, and 8 in Tibetan.
pub fn drawn_part(grapheme: &str) -> &str {
    let mut marks = 0;
    for (position, (offset, character)) in grapheme.char_indices().enumerate() {
        if !is_ignorable(character) {
            marks = if bidi_class(character) == BidiClass::NSM { marks + 1 } else { 0 };
        }
        if marks > most_marks(character) || position == MAX_CHARACTERS {
            return &grapheme[..offset];
        }
    }
    grapheme
}

/// How many marks one letter can need in the script of `mark`.
fn most_marks(mark: char) -> usize {
    match mark {
        // Thai and Lao: a vowel, a tone and one further sign.
        '\u{E00}'..='\u{EFF}' => 3,
        // Tibetan spells each lower letter of a stack as a mark.
        '\u{F00}'..='\u{FFF}' => 8,
        // Vietnamese needs two, and Burmese and pointed Hebrew five.
        _ => 5,
    }
}
