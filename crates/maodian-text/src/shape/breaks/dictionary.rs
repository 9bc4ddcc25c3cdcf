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
    // A name that is in no dictionary comes back in small parts, which must at least keep their vowels.
    let leads = |c| matches!(c, 'เ'..='ไ' | 'ເ'..='ໄ' | '\u{17D2}' | '\u{1039}');
    let follows = |c| matches!(c, 'ฯ' | 'ะ' | 'า' | 'ๅ' | 'ๆ' | 'ຯ' | 'ະ' | 'າ' | 'ຽ' | 'ໆ' | 'ៗ' | 'ါ' | 'ာ' | 'း');
    let mut start = 0;
    let stretches = std::iter::from_fn(move || {
        let found = first_word_ends(&run[start..]);
        let from = start;
        start += found.last()?;
        Some(found.into_iter().map(move |end| from + end))
    });
    stretches.flatten().filter(move |at| !run[..*at].ends_with(leads) && !run[*at..].starts_with(follows))
}

/// The ends of the first few words, without the text's own end. The segmenter's time grows with the square of what it
/// is given, so a long run is given to it a little at a time.
#[cfg(feature = "dictionaries")]
fn first_word_ends(text: &str) -> Vec<usize> {
    const SAMPLE_BYTES: usize = 384;
    /// Words that end this near the end of a sample may be parts of longer ones.
    const DOUBTFUL_BYTES: usize = 96;
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let is_cut = sample.len() < text.len();
    let certain = 1..sample.len() - if is_cut { DOUBTFUL_BYTES } else { 0 };
    let mut ends = Vec::new();
    look_up(sample, &mut ends);
    ends.retain(|end| certain.contains(end));
    if ends.is_empty() && is_cut { vec![sample.len()] } else { ends }
}

/// Adds the ends of the words. A browser's program is cut here, and skips the call until it has the dictionaries.
#[cfg(feature = "dictionaries")]
#[inline(never)]
fn look_up(text: &str, ends: &mut Vec<usize>) {
    // The word segmenter would give the same, but would also link the Chinese and Japanese dictionary.
    ends.extend(icu_segmenter::LineSegmenter::new_dictionary(Default::default()).segment_str(text));
}

/// Without the dictionaries, a run is one word.
#[cfg(not(feature = "dictionaries"))]
pub(super) fn word_starts(_run: &str) -> impl Iterator<Item = usize> {
    std::iter::empty()
}
