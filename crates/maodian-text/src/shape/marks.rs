//! Limits on one grapheme, so that a pile of combining marks can't reach far outside its line.

use unicode_bidi::{BidiClass, bidi_class};

use super::character::is_ignorable;

/// Vietnamese needs two, Thai three, and Burmese and pointed Hebrew five.
const MOST_MARKS: usize = 5;
/// Tibetan spells each lower letter of a stack as a mark.
const MOST_TIBETAN_MARKS: usize = 8;
/// The longest emoji has ten.
const MOST_CHARACTERS: usize = 32;

/// The start of `grapheme` that is drawn: at most 32 characters, with at most 5 marks on one letter, or 8 in Tibetan.
pub fn drawn_part(grapheme: &str) -> &str {
    let mut marks = 0;
    for (position, (offset, character)) in grapheme.char_indices().enumerate() {
        if !is_ignorable(character) {
            marks = if bidi_class(character) == BidiClass::NSM { marks + 1 } else { 0 };
        }
        let is_tibetan = matches!(character, '\u{F00}'..='\u{FFF}');
        let has_too_many_marks = marks > if is_tibetan { MOST_TIBETAN_MARKS } else { MOST_MARKS };
        if has_too_many_marks || position == MOST_CHARACTERS {
            return &grapheme[..offset];
        }
    }
    grapheme
}
