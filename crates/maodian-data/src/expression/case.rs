//! Upper and lower case, with the rules of the languages that differ from Unicode's default.

use maodian_value::Text;
use smol_str::StrExt;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

const DOT_ABOVE: char = '\u{307}';
const DIAERESIS: char = '\u{308}';
/// The combining class of accents that stand above their letter.
const ABOVE: u8 = 230;

pub(super) fn upper(text: &str, language: &str) -> Text {
    match language {
        "tr" | "az" => text.replace('i', "İ").to_uppercase().into(),
        "lt" => without_lithuanian_dots(text).to_uppercase().into(),
        "el" => greek_upper(text).into(),
        _ => text.to_uppercase_smolstr(),
    }
}

pub(super) fn lower(text: &str, language: &str) -> Text {
    match language {
        "tr" | "az" => text.replace("I\u{307}", "i").replace('İ', "i").replace('I', "ı").to_lowercase().into(),
        "lt" => with_lithuanian_dots(text).to_lowercase().into(),
        _ if text.is_ascii() => text.to_ascii_lowercase_smolstr(),
        // Unlike the mapping of single characters, this knows that Σ is ς at the end of a word.
        _ => text.to_lowercase().into(),
    }
}

/// In Lithuanian a small i or j keeps its dot under an accent, so the dot is written out.
fn with_lithuanian_dots(text: &str) -> String {
    let mut dotted = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let following = text[offset + character.len_utf8()..].chars().map(canonical_combining_class);
        let has_accent_above = || following.clone().take_while(|class| *class != 0).any(|class| class == ABOVE);
        match character {
            'Ì' => dotted.extend(['I', DOT_ABOVE, '\u{300}']),
            'Í' => dotted.extend(['I', DOT_ABOVE, '\u{301}']),
            'Ĩ' => dotted.extend(['I', DOT_ABOVE, '\u{303}']),
            'I' | 'J' | 'Į' if has_accent_above() => dotted.extend([character, DOT_ABOVE]),
            _ => dotted.push(character),
        }
    }
    dotted
}

fn without_lithuanian_dots(text: &str) -> String {
    let mut undotted = String::with_capacity(text.len());
    let mut follows_dotted_letter = false;
    for character in text.chars() {
        if !(follows_dotted_letter && character == DOT_ABOVE) {
            undotted.push(character);
        }
        if matches!(canonical_combining_class(character), 0 | ABOVE) {
            follows_dotted_letter = matches!(character, 'i' | 'j' | 'į');
        }
    }
    undotted
}

/// Greek capitals have no accents, except in the word ή. Where an accent kept two vowels apart, a diaeresis does.
fn greek_upper(text: &str) -> String {
    let characters: Vec<char> = text.nfc().collect();
    let letters: Vec<&[char]> = characters.chunk_by(|_, next| is_combining_mark(*next)).collect();
    let is_letter = |index: Option<usize>| letters.get(index?).map(|letter| letter[0].is_alphabetic());
    let mut upper = String::with_capacity(text.len());
    let mut follows_accented_vowel = false;
    for (index, letter) in letters.iter().enumerate() {
        if !matches!(letter[0], '\u{386}'..='\u{3CE}' | '\u{1F00}'..='\u{1FFC}') {
            upper.extend(letter.iter().flat_map(|character| character.to_uppercase()));
            follows_accented_vowel = false;
            continue;
        }
        let parts = letter.iter().copied().nfd();
        let has_accent = parts.clone().any(is_greek_accent);
        let has_diaeresis = parts.clone().any(|part| part == DIAERESIS);
        let kept = parts.filter(|part| !is_greek_accent(*part) && !is_breathing_or_length(*part));
        let mut capital: String = kept.flat_map(char::to_uppercase).collect();
        let is_whole_word = ![index.checked_sub(1), Some(index + 1)].map(is_letter).contains(&Some(true));
        if has_accent && is_whole_word && capital == "Η" {
            capital = "Ή".into();
        } else if follows_accented_vowel && (capital == "Ι" || capital == "Υ") {
            capital.push(DIAERESIS);
        }
        follows_accented_vowel = has_accent && !has_diaeresis;
        upper.extend(capital.nfc());
    }
    upper
}

fn is_greek_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{303}' | '\u{342}')
}

fn is_breathing_or_length(mark: char) -> bool {
    matches!(mark, '\u{304}' | '\u{306}' | '\u{313}' | '\u{314}')
}
