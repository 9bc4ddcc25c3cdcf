//! Finds the words of Thai, Lao, Khmer and Burmese, which are written without spaces.

use unicode_linebreak::{BreakClass, break_property};

/// Whether only a dictionary can tell where a word with this character ends.
#[inline]
pub(super) fn needs_dictionary(character: char) -> bool {
    matches!(u32::from(character), 0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF)
        && break_property(character.into()) == BreakClass::ComplexContext
}

/// The offsets between the words of `run`, all of whose characters [need a dictionary](needs_dictionary).
#[cfg(feature = "dictionaries")]
pub(super) fn word_starts(run: &str) -> impl Iterator<Item = usize> {
    // The word segmenter would give the same, but would also link 2 MB of Chinese and Japanese words.
    let segmenter = icu_segmenter::LineSegmenter::new_dictionary(Default::default());
    // A name that is in no dictionary comes back in small parts, which must at least keep their vowels.
    let leads = |c| matches!(c, 'เ'..='ไ' | 'ເ'..='ໄ' | '\u{17D2}' | '\u{1039}');
    let follows = |c| matches!(c, 'ฯ' | 'ะ' | 'า' | 'ๅ' | 'ๆ' | 'ຯ' | 'ະ' | 'າ' | 'ຽ' | 'ໆ' | 'ៗ' | 'ါ' | 'ာ' | 'း');
    let is_inside = move |at: &usize| (1..run.len()).contains(at);
    segmenter
        .segment_str(run)
        .filter(is_inside)
        .filter(move |at| !run[..*at].ends_with(leads) && !run[*at..].starts_with(follows))
}

/// Without the dictionaries, a run is one word.
#[cfg(not(feature = "dictionaries"))]
pub(super) fn word_starts(_run: &str) -> impl Iterator<Item = usize> {
    std::iter::empty()
}
