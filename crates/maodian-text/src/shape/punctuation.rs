//! Finds the quotes, dashes and ellipses that belong to Chinese text.
//!
//! Chinese shares these characters with Latin, but draws them a full em wide and centred on the line. A Latin font that
//! comes first would otherwise draw them. Japanese follows the same conventions.

use unicode_script::Script;

use super::character::is_ignorable;
use super::segment::Grapheme;

pub(super) fn is_shared(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’' | '…' | '‥' | '⋯' | '—' | '―' | '⸺' | '·')
}

/// The indices of the graphemes that take Chinese forms. Each grapheme must still have its own script.
pub(super) fn chinese_forms(text: &str, graphemes: &[Grapheme], is_language_chinese: bool) -> Vec<usize> {
    let mut found = Vec::new();
    if !is_chinese_text(graphemes, is_language_chinese) {
        return found;
    }
    let mut open_quotes: Vec<(&str, bool)> = Vec::new();
    for (index, grapheme) in graphemes.iter().enumerate() {
        let mark = grapheme.text(text);
        if !mark.chars().all(is_shared) || mark.is_empty() {
            continue;
        }
        let earlier = &graphemes[..index];
        let later = &graphemes[index + 1..];
        let is_within_words = leads_to_word(text, earlier.iter().rev()) && leads_to_word(text, later.iter());
        let is_apostrophe =
            mark == "’" && earlier.last().is_some_and(is_alphabetic) && later.first().is_some_and(is_alphabetic);
        let is_chinese = match mark {
            _ if is_apostrophe => false,
            "“" | "‘" => {
                open_quotes.push((if mark == "“" { "”" } else { "’" }, !is_within_words));
                !is_within_words
            }
            _ => open_quotes.pop_if(|(closing, _)| *closing == mark).map_or(!is_within_words, |(_, opened)| opened),
        };
        if is_chinese {
            found.push(index);
        }
    }
    found
}

pub(super) fn is_chinese(grapheme: &Grapheme) -> bool {
    matches!(grapheme.script, Script::Han | Script::Bopomofo | Script::Hiragana | Script::Katakana)
}

fn is_alphabetic(grapheme: &Grapheme) -> bool {
    !is_chinese(grapheme) && !matches!(grapheme.script, Script::Common | Script::Inherited | Script::Unknown)
}

/// Whether the text as a whole is Chinese. In another language, one Chinese name is not enough: the hanzi, each counted
/// as three letters, must outweigh the letters.
fn is_chinese_text(graphemes: &[Grapheme], is_language_chinese: bool) -> bool {
    let hanzi = graphemes.iter().filter(|grapheme| is_chinese(grapheme)).count();
    let letters = graphemes.iter().filter(|grapheme| is_alphabetic(grapheme)).count();
    if is_language_chinese { hanzi > 0 || letters == 0 } else { hanzi > 0 && hanzi * 3 >= letters }
}

/// Whether the nearest letter among `neighbours` is alphabetic, with only ASCII and shared punctuation before it.
fn leads_to_word<'a>(text: &str, neighbours: impl Iterator<Item = &'a Grapheme>) -> bool {
    /// Keeps a long row of marks from taking quadratic time.
    const FARTHEST: usize = 16;
    let is_skipped = |character: char| character.is_ascii() || is_shared(character) || is_ignorable(character);
    let is_decisive = |grapheme: &&Grapheme| is_alphabetic(grapheme) || !grapheme.text(text).chars().all(is_skipped);
    neighbours.take(FARTHEST).find(is_decisive).is_some_and(is_alphabetic)
}
