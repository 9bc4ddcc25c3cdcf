//! Finds each paragraph's base direction, and each grapheme's embedding level (UAX #9).

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::segment::Grapheme;
use crate::style::BaseDirection;

/// These end a paragraph in UAX #9 but do not break the line, so they could reverse the rest of a line.
const INFORMATION_SEPARATORS: [char; 3] = ['\u{1C}', '\u{1D}', '\u{1E}'];

pub(super) fn resolve_levels(text: &str, base: BaseDirection, graphemes: &mut [Grapheme]) {
    // Every replacement keeps the length, so offsets stay valid.
    let text = text.replace(INFORMATION_SEPARATORS, " ").replace("\r\n", " \n");
    let mut graphemes = graphemes.iter_mut().peekable();
    let mut start = 0;
    for paragraph in text.split_inclusive(['\n', '\r', '\u{85}', '\u{2029}']) {
        let is_rtl = runs_right_to_left(paragraph, base);
        let levels = ParagraphBidiInfo::new(paragraph, Some(if is_rtl { Level::rtl() } else { Level::ltr() })).levels;
        let end = start + paragraph.len();
        // An inline box can stand at the very end of the text.
        while let Some(grapheme) = graphemes.next_if(|next| (next.start as usize) < end || end == text.len()) {
            grapheme.in_rtl_paragraph = is_rtl;
            grapheme.level = levels.get(grapheme.start as usize - start).map_or(u8::from(is_rtl), Level::number);
        }
        start = end;
    }
}

fn runs_right_to_left(paragraph: &str, base: BaseDirection) -> bool {
    let own_letters = || letters(paragraph).filter(|letter| letter.isolate.is_none());
    match base {
        BaseDirection::LeftToRight => false,
        BaseDirection::RightToLeft => true,
        BaseDirection::PreferLeftToRight => own_letters().next().is_some() && own_letters().all(|letter| letter.is_rtl),
        BaseDirection::PreferRightToLeft => match own_letters().next() {
            Some(_) => own_letters().any(|letter| letter.is_rtl),
            None => letters(paragraph).next().is_some(),
        },
        BaseDirection::FirstLetter => {
            let is_one_value = || letters(paragraph).all(|letter| letter.isolate == Some(0));
            let first = own_letters().next().or_else(|| letters(paragraph).next().filter(|_| is_one_value()));
            first.is_some_and(|letter| letter.is_rtl)
        }
    }
}

/// A character that has a direction of its own.
struct Letter {
    is_rtl: bool,
    /// The byte offset of the outermost isolate that it is in.
    isolate: Option<usize>,
}

fn letters(paragraph: &str) -> impl Iterator<Item = Letter> {
    let mut depth = 0_usize;
    let mut outermost = 0;
    paragraph.char_indices().filter_map(move |(offset, character)| {
        match bidi_class(character) {
            class @ (BidiClass::L | BidiClass::R | BidiClass::AL) => {
                return Some(Letter { is_rtl: class != BidiClass::L, isolate: (depth > 0).then_some(outermost) });
            }
            BidiClass::LRI | BidiClass::RLI | BidiClass::FSI => {
                if depth == 0 {
                    outermost = offset;
                }
                depth += 1;
            }
            BidiClass::PDI => depth = depth.saturating_sub(1),
            _ => {}
        }
        None
    })
}
