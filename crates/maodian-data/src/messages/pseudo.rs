//! The pseudo-locale: readable, but plainly translated, and about a third longer.

use std::borrow::Cow;

/// The marks put around each message, so that truncated text is easy to spot.
pub(super) const MARKS: (&str, &str) = ("«", "»");

/// Doubles and accents vowels, with letters that any Latin font has. Rich text's tags are left alone.
pub(super) fn transform(text: &str) -> Cow<'_, str> {
    // A tag with a variable in it arrives in pieces, so this one may start inside it.
    let mut in_tag = text.chars().find(|c| matches!(c, '[' | ']')) == Some(']');
    let mut changed = String::with_capacity(text.len() * 2);
    for (position, c) in text.chars().enumerate() {
        match (c, "aeiouyAEIOUY".chars().zip("áéîöüýÅÉÎÖÜÝ".chars()).find(|pair| pair.0 == c)) {
            ('[' | ']', _) => {
                in_tag = c == '[' && !(in_tag && changed.ends_with('['));
                changed.push(c);
            }
            _ if in_tag => changed.push(c),
            (_, Some((_, accented))) => changed.extend([accented; 2]),
            _ if c.is_alphabetic() && !c.is_ascii() && position % 3 == 0 => changed.extend([c; 2]),
            _ => changed.push(c),
        }
    }
    changed.into()
}
