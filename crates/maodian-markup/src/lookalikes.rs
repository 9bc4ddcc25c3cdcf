//! Help for characters that a word processor or a Chinese input method puts in place of plain ones.

/// Says which plain character to type, if `found` only looks like one.
pub(crate) fn lookalike_help(found: char) -> Option<String> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let (what, plain) = match found {
        '“' | '”' | '„' => ("a curly quote", '"'),
        '‘' | '’' => ("a curly quote", '\''),
        '−' | '–' | '—' => ("a typographic dash", '-'),
        '【' => ("a Chinese bracket", '['),
        '】' => ("a Chinese bracket", ']'),
        '《' => ("a Chinese bracket", '<'),
        '》' => ("a Chinese bracket", '>'),
        '！'..='～' => ("a full-width character", char::from_u32(found as u32 - FULL_WIDTH_OFFSET)?),
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => {
            return Some(format!("U+{:04X} is a special space: delete it, or type a plain space", found as u32));
        }
        _ => return None,
    };
    Some(format!("`{found}` is {what}: type a plain `{plain}`"))
}

/// The help for the first lookalike in the first line of `text`.
pub(crate) fn first_lookalike_help(text: &str) -> Option<String> {
    text.chars().take_while(|c| *c != '\n').find_map(lookalike_help)
}
