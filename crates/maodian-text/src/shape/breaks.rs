//! Marks where lines may break.

use super::Flags;
use super::segment::Grapheme;

pub(super) fn mark(text: &str, graphemes: &mut [Grapheme]) {
    let mut opportunities = unicode_linebreak::linebreaks(text).map(|(offset, _)| offset as u32);
    let mut opportunity = 0;
    for index in 1..graphemes.len() {
        let (before, this) = (&graphemes[index - 1], &graphemes[index]);
        while opportunity < this.start {
            opportunity = opportunities.next().unwrap_or(u32::MAX);
        }
        let sticks = before.opens || this.flags.has(Flags::STICKS);
        let allowed = if before.flags.with(this.flags).has(Flags::BOX) {
            !sticks
        } else {
            opportunity == this.start || !sticks && is_chinese_quote_boundary(text, before, this)
        };
        let allowed = allowed && !this.flags.has(Flags::SPACE);
        graphemes[index].flags.set(Flags::BREAK, allowed);
        graphemes[index].flags.set(Flags::STICKS, sticks);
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
