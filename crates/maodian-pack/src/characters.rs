//! Which characters a subset font keeps.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use maodian_index::Index;
use unicode_normalization::UnicodeNormalization;

/// What widgets and formatted numbers show although no file spells it: ASCII, separators, signs, the ellipsis, a
/// password's dots, and the stand-ins for a broken character.
const ALWAYS: [RangeInclusive<char>; 9] = [
    ' '..='~',
    '\u{A0}'..='\u{A5}',
    '\u{660}'..='\u{66C}',
    '\u{2009}'..='\u{2030}',
    '\u{20AC}'..='\u{20AC}',
    '\u{2212}'..='\u{2212}',
    '\u{25CC}'..='\u{25CF}',
    '\u{3000}'..='\u{3000}',
    '\u{FFFD}'..='\u{FFFD}',
];

/// Those of every message, layout and script, in both letter cases, and the `stated` ones.
pub(crate) fn needed(index: &Index, stated: &[RangeInclusive<char>]) -> BTreeSet<char> {
    let texts = index.message_texts().into_values().chain([index.layout_text()]);
    let written: BTreeSet<char> = texts.flat_map(|text| text.chars().chain(text.nfc()).collect::<Vec<_>>()).collect();
    let mut needed: BTreeSet<char> = written.iter().flat_map(|it| it.to_uppercase().chain(it.to_lowercase())).collect();
    // Turkish pairs its `i` and `I` with these.
    needed.extend(['İ', 'ı']);
    needed.extend(written);
    needed.extend(ALWAYS.iter().chain(stated).cloned().flatten());
    // The shaper puts a letter together from its parts when the font lacks the whole.
    let parts: Vec<char> = needed.iter().flat_map(|it| it.nfd()).collect();
    needed.extend(parts);
    needed
}
