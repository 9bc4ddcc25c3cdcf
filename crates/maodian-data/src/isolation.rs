//! Keeps a value's direction from affecting the sentence around it, with Unicode's isolates (UAX #9).

use std::borrow::Cow;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Whether `character` is one of the four marks that open or close an isolate.
pub fn is_isolation_mark(character: char) -> bool {
    matches!(character, '\u{2066}'..=POP_ISOLATE)
}

/// Makes a player's text safe to join into plain text, by putting it between Unicode's isolation marks. Marks inside
/// the text are balanced, so its direction can't affect the text around it. A widget's `text` reads back without the
/// marks.
///
/// A number stays as it is: `{hours}:{minutes}` must keep its order in a right-to-left sentence.
pub fn isolate_text(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b':')) {
        return text.into();
    }
    let mut isolated = String::with_capacity(text.len() + 2 * POP_ISOLATE.len_utf8());
    if !may_have_controls(text) {
        isolated.push(FIRST_STRONG_ISOLATE);
        isolated.push_str(text);
        isolated.push(POP_ISOLATE);
        return isolated.into();
    }
    let mut depth = 0;
    for character in text.chars() {
        if ends_paragraph(character) {
            // An isolate ends with its paragraph, so each paragraph gets its own.
            isolated.extend(std::iter::repeat_n(POP_ISOLATE, depth));
            depth = 0;
        } else if character == POP_ISOLATE && depth <= 1 {
            continue;
        } else if character == POP_ISOLATE {
            depth -= 1;
        } else {
            if depth == 0 {
                isolated.push(FIRST_STRONG_ISOLATE);
                depth = 1;
            }
            depth += usize::from(is_isolation_mark(character));
        }
        isolated.push(character);
    }
    isolated.extend(std::iter::repeat_n(POP_ISOLATE, depth));
    isolated.into()
}

/// A quick test of the bytes, which is true of any text that has a line break or an isolation mark.
pub(crate) fn may_have_controls(text: &str) -> bool {
    // With no early exit, the loop is vectorised.
    text.bytes().fold(false, |found, byte| found | matches!(byte, 0..=0x1F | 0xC2 | 0xE2))
}

/// Removes the isolation marks from `text`.
pub fn without_isolation(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_isolation_mark) {
        return text.into();
    }
    text.replace(is_isolation_mark, "").into()
}

/// Whether isolating the values in `text` can change how it is shown in a left-to-right paragraph.
pub(crate) fn needs_isolation(text: &str) -> bool {
    !text.is_ascii() && text.contains(affects_direction)
}

/// The blocks that Unicode keeps for right-to-left scripts, and the controls that set a direction.
fn affects_direction(character: char) -> bool {
    matches!(
        u32::from(character),
        0x590..=0x8FF | 0x200F | 0x202A..=0x202E | 0x2067 | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFC | 0x10800..=0x10FFF
            | 0x1E800..=0x1EFFF
    )
}

fn ends_paragraph(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{1C}'..='\u{1E}' | '\u{85}' | '\u{2029}')
}
