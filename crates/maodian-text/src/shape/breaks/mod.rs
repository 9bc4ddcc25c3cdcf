//! Marks where lines may break.

mod dictionary;

use std::borrow::Cow;

use unicode_script::Script;

use super::Flags;
use super::segment::Grapheme;
use crate::WordBreak;
use crate::style::ShapingStyle;
use dictionary::needs_dictionary;

pub(super) fn mark(text: &str, graphemes: &mut [Grapheme], styles: &[ShapingStyle]) {
    let spelling = with_hangul_as_latin(text);
    let has_hangul = matches!(spelling, Cow::Owned(_));
    let mut opportunities = unicode_linebreak::linebreaks(&spelling).map(|(offset, _)| offset as u32);
    let mut opportunity = 0;
    for index in 1..graphemes.len() {
        let before = &graphemes[index - 1];
        let this = &graphemes[index];
        while opportunity < this.start {
            opportunity = opportunities.next().unwrap_or(u32::MAX);
        }
        let avoids_break = before.opens || this.flags.has(Flags::AVOID_BREAK);
        let word_break = styles[this.span as usize].word_break;
        let allowed = if before.flags.with(this.flags).has(Flags::BOX) {
            !avoids_break
        } else if word_break == WordBreak::Anywhere {
            let is_glued =
                [before, this].iter().any(|it| it.text(text).starts_with(['\u{A0}', '\u{202F}', '\u{2060}']));
            !avoids_break && !is_glued
        } else if word_break == WordBreak::Keep && are_letters(text, before, this) {
            false
        } else if has_hangul && [before, this].iter().any(|it| it.text(text).starts_with(is_hangul)) {
            opportunity == this.start && !are_letters(text, before, this)
        } else {
            opportunity == this.start || !avoids_break && is_chinese_quote_boundary(text, before, this)
        };
        let allowed = allowed && !this.flags.has(Flags::SPACE);
        graphemes[index].flags.set(Flags::BREAK, allowed);
        graphemes[index].flags.set(Flags::AVOID_BREAK, avoids_break);
    }
    if graphemes.iter().any(|it| matches!(it.script, Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar)) {
        mark_dictionary_words(text, graphemes);
    }
}

fn is_hangul(character: char) -> bool {
    matches!(u32::from(character), 0x1100..=0x11FF | 0x3131..=0x318E | 0xA960..=0xA97F | 0xAC00..=0xD7FF)
}

/// Unicode lets Korean break between any syllables, but its readers expect words to be kept whole, as Latin ones are.
fn with_hangul_as_latin(text: &str) -> Cow<'_, str> {
    // This letter has three bytes in UTF-8, as every Korean letter does, so offsets do not change.
    const LATIN_LETTER: &str = "ḁ";
    let may_have_hangul = text.bytes().fold(false, |found, byte| found | matches!(byte, 0xE1 | 0xE3 | 0xEA..=0xED));
    if !may_have_hangul || !text.contains(is_hangul) {
        text.into()
    } else {
        text.replace(is_hangul, LATIN_LETTER).into()
    }
}

fn are_letters(text: &str, before: &Grapheme, after: &Grapheme) -> bool {
    [before, after].iter().all(|grapheme| grapheme.text(text).starts_with(char::is_alphanumeric))
}

fn mark_dictionary_words(text: &str, graphemes: &mut [Grapheme]) {
    let is_member = |grapheme: &Grapheme| grapheme.text(text).starts_with(needs_dictionary);
    for run in graphemes.chunk_by_mut(|one, next| is_member(one) && is_member(next)).filter(|run| run.len() > 1) {
        let (start, end) = (run[0].start as usize, run[run.len() - 1].end as usize);
        let mut word_starts = dictionary::word_starts(&text[start..end]).peekable();
        for grapheme in &mut run[1..] {
            let offset = grapheme.start as usize - start;
            while word_starts.next_if(|word| *word < offset).is_some() {}
            let starts_word = word_starts.peek() == Some(&offset);
            grapheme.flags.set(if starts_word { Flags::BREAK } else { Flags::INSIDE_WORD }, true);
        }
    }
}

/// Unicode forbids breaks on both sides of curly quotes, as their role varies by language. Beside ideographs they
/// are brackets, and with no spaces around them the rule would glue a quotation to its neighbours.
fn is_chinese_quote_boundary(text: &str, before: &Grapheme, after: &Grapheme) -> bool {
    let is_wide = |grapheme: &Grapheme| grapheme.flags.has(Flags::WHOLE_PIXEL);
    match (is_wide(before), is_wide(after)) {
        (true, false) => matches!(after.text(text), "“" | "‘"),
        (false, true) => before.text(text) == "”",
        _ => false,
    }
}
