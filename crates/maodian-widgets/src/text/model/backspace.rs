//! How much Backspace deletes.

/// How many bytes Backspace takes from the end of a grapheme.
///
/// Where vowels, tone marks and the letters of a conjunct are each typed with a key, they are also deleted one by one.
/// Anything else is one thing to the player: an emoji, a flag, an accented Latin letter or a Korean syllable.
pub(super) fn erased_length(grapheme: &str) -> usize {
    // An invisible joiner or selector goes with the character before it.
    let visible = grapheme.trim_end_matches(['\u{200C}', '\u{200D}', '\u{FE00}']);
    match visible.char_indices().next_back() {
        Some((start, last)) if is_typed_separately(last) => grapheme.len() - start,
        _ => grapheme.len(),
    }
}

fn is_typed_separately(character: char) -> bool {
    matches!(
        u32::from(character),
        // Hebrew, Arabic, the scripts of India, Thai, Lao, Tibetan and Myanmar.
        0x590..=0x109F
            // The scripts of the Philippines, Khmer, Mongolian and the Tai scripts.
            | 0x1700..=0x1AAF
            // Balinese to the Vedic signs.
            | 0x1B00..=0x1CFF
            // Syloti Nagri to Rejang, and Javanese to Meetei Mayek.
            | 0xA800..=0xA95F
            | 0xA980..=0xABFF
            // The rarer Brahmic scripts, and Adlam.
            | 0x11000..=0x11FFF
            | 0x1E900..=0x1E95F
    )
}
