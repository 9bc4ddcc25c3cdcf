//! A string with its escapes undone, which still knows where each part of it is written.
//!
//! Strings nest: a path may be in a rich-text tag, in a Lua string, in an XML attribute. Each level has its own
//! escapes, which a new path needs too.

use std::ops::Range;

use smallvec::SmallVec;

/// Stands for a part that is computed, such as the `{kind}` of `icons/{kind}.png`.
pub(crate) const HOLE: char = '\u{fffc}';

/// The escapes of one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quoting {
    /// With the quote around it, if it is an attribute's value.
    Xml(Option<char>),
    /// A string of Lua, JSON, TOML or an expression, with its quote.
    Backslash(char),
    /// A string that has no escapes, and so can't hold its quote.
    Raw(char),
    /// The text around an attribute's `{…}`.
    Interpolation,
    /// The value of a rich-text tag.
    Markup,
    /// The text of a message.
    Fluent,
}

/// A part of the text that is written either just as it reads, or as one escape or expression.
#[derive(Clone, Debug)]
struct Segment {
    text: Range<usize>,
    file: Range<usize>,
    is_verbatim: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    text: String,
    segments: SmallVec<[Segment; 1]>,
    /// The outermost first.
    quoting: SmallVec<[Quoting; 4]>,
}

impl Excerpt {
    /// A part of a file's text, as it is.
    pub(crate) fn of(file_text: &str, span: Range<usize>) -> Self {
        let mut excerpt = Self::default();
        excerpt.push(&file_text[span.clone()], span, true);
        excerpt
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.text.contains(HOLE)
    }

    pub(crate) fn push_hole(&mut self, file: Range<usize>) {
        self.push(HOLE.encode_utf8(&mut [0; 4]), file, false);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.append_part(other, 0..other.text.len());
    }

    pub(crate) fn append_part(&mut self, other: &Self, range: Range<usize>) {
        if self.quoting.is_empty() {
            self.quoting = other.quoting.clone();
        }
        for segment in other.segments_in(&range) {
            let text = segment.text.start.max(range.start)..segment.text.end.min(range.end);
            self.push(&other.text[text.clone()], segment.file_range_of(&text), segment.is_verbatim);
        }
    }

    /// Appends `text`, which `range` of `other` stands for.
    pub(crate) fn append_escaped(&mut self, text: &str, other: &Self, range: Range<usize>) {
        self.push(text, other.span_of(range), false);
    }

    fn push(&mut self, text: &str, file: Range<usize>, is_verbatim: bool) {
        let start = self.text.len();
        self.text.push_str(text);
        self.segments.push(Segment { text: start..self.text.len(), file, is_verbatim });
    }

    fn segments_in(&self, range: &Range<usize>) -> &[Segment] {
        let first = self.segments.partition_point(|segment| segment.text.end <= range.start);
        let count = self.segments[first..].partition_point(|segment| segment.text.start < range.end);
        &self.segments[first..first + count]
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        part.append_part(self, range);
        part
    }

    /// Where `part`, which is a slice of this excerpt's text, lies in that text.
    pub(crate) fn range_of(&self, part: &str) -> Range<usize> {
        range_in(&self.text, part)
    }

    /// The excerpt of `part`, which is a slice of this one's text.
    pub(crate) fn part(&self, part: &str) -> Self {
        self.slice(self.range_of(part))
    }

    pub(crate) fn trimmed(&self) -> Self {
        self.part(self.text.trim())
    }

    /// Where all of it is written.
    pub(crate) fn span(&self) -> Range<usize> {
        self.span_of(0..self.text.len())
    }

    /// Where a range of it is written.
    pub(crate) fn span_of(&self, range: Range<usize>) -> Range<usize> {
        let segments = self.segments_in(&range);
        if let (Some(first), Some(last)) = (segments.first(), segments.last()) {
            let start = first.file_range_of(&range).start;
            return start..last.file_range_of(&range).end.max(start);
        }
        let next = self.segments.iter().find(|segment| segment.text.end > range.start);
        let at = next.map(|next| next.file.start).or(self.segments.last().map(|last| last.file.end)).unwrap_or(0);
        at..at
    }

    /// Whether a range is written in one piece with nothing computed, so that it can be replaced.
    pub(crate) fn is_replaceable(&self, range: Range<usize>) -> bool {
        let is_joined = self.segments_in(&range).windows(2).all(|pair| pair[0].file.end == pair[1].file.start);
        is_joined && !self.text[range].contains(HOLE)
    }

    /// Where in the text the last of the pieces that are written apart begins.
    pub(crate) fn start_of_last_piece(&self) -> usize {
        let gap = self.segments.windows(2).rfind(|pair| pair[0].file.end != pair[1].file.start);
        gap.map_or(0, |pair| pair[1].text.start)
    }

    /// Notes another level of escapes, which are undone already.
    pub(crate) fn quoted(mut self, quoting: Quoting) -> Self {
        self.quoting.push(quoting);
        self
    }

    /// Undoes a level of escapes.
    pub(crate) fn unescaped(&self, quoting: Quoting) -> Self {
        let (opener, read): (char, ReadEscape) = match quoting {
            Quoting::Xml(_) => ('&', xml_escape),
            Quoting::Backslash(_) => ('\\', backslash_escape),
            Quoting::Markup => ('[', markup_escape),
            Quoting::Raw(_) | Quoting::Interpolation | Quoting::Fluent => return self.clone().quoted(quoting),
        };
        let mut plain = Self { quoting: self.quoting.clone(), ..Self::default() };
        let mut copied = 0;
        for (at, _) in self.text.match_indices(opener) {
            if at >= copied
                && let Some((meant, length)) = read(&self.text[at + 1..])
            {
                plain.append_part(self, copied..at);
                copied = at + 1 + length;
                plain.append_escaped(&String::from_iter(meant), self, at..copied);
            }
        }
        plain.append_part(self, copied..self.text.len());
        plain.quoted(quoting)
    }

    /// How `text` must be written in place of a part of this excerpt, if it can be.
    pub(crate) fn escape(&self, text: &str) -> Option<String> {
        self.quoting.iter().rev().try_fold(text.to_owned(), |text, quoting| quoting.escape(&text))
    }
}

impl Segment {
    fn file_range_of(&self, text: &Range<usize>) -> Range<usize> {
        if !self.is_verbatim {
            return self.file.clone();
        }
        let in_file = |at: usize| self.file.start + at.clamp(self.text.start, self.text.end) - self.text.start;
        in_file(text.start)..in_file(text.end)
    }
}

impl Quoting {
    fn escape(self, text: &str) -> Option<String> {
        let mut escaped = String::new();
        for (at, c) in text.char_indices() {
            match (self, c) {
                (Self::Raw(quote), _) if c == quote => return None,
                (Self::Xml(_), '&') => escaped.push_str("&amp;"),
                (Self::Xml(_), '<') => escaped.push_str("&lt;"),
                (Self::Xml(Some('"')), '"') => escaped.push_str("&quot;"),
                (Self::Xml(Some('\'')), '\'') => escaped.push_str("&apos;"),
                (Self::Backslash(quote), _) if c == quote || c == '\\' => escaped.extend(['\\', c]),
                (Self::Interpolation, '{') => escaped.push_str("{{"),
                (Self::Interpolation, '@') if at == 0 => escaped.push_str("./@"),
                (Self::Markup, '[' | ']') => escaped.extend(['[', c]),
                (Self::Fluent, '{' | '}') => escaped.extend(['{', '"', c, '"', '}']),
                _ => escaped.push(c),
            }
        }
        Some(escaped)
    }
}

/// Where `part`, which is a slice of `whole`, lies in it.
pub(crate) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len());
    start..(start + part.len()).min(whole.len())
}

/// Whether `name` fits a `pattern` in which each hole stands for any text.
pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split(HOLE);
    let Some(mut rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

/// Takes the text after an escape's first character. Gives the character that is meant, if any, and the bytes read.
type ReadEscape = fn(&str) -> Option<(Option<char>, usize)>;

fn xml_escape(rest: &str) -> Option<(Option<char>, usize)> {
    const LONGEST_NAME: usize = 12;
    let name = &rest[..rest.bytes().take(LONGEST_NAME).position(|byte| byte == b';')?];
    let meant = match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        _ if let Some(digits) = name.strip_prefix("#x") => char::from_u32(hexadecimal(digits)?)?,
        _ => char::from_u32(name.strip_prefix('#')?.parse().ok()?)?,
    };
    Some((Some(meant), name.len() + 1))
}

fn markup_escape(rest: &str) -> Option<(Option<char>, usize)> {
    rest.starts_with(['[', ']']).then(|| (rest.chars().next(), 1))
}

/// The escapes of Lua, JSON and TOML, which never spell different characters alike.
fn backslash_escape(rest: &str) -> Option<(Option<char>, usize)> {
    let digits = rest.bytes().take(3).take_while(u8::is_ascii_digit).count();
    Some(match rest.chars().next()? {
        'n' => (Some('\n'), 1),
        'r' => (Some('\r'), 1),
        't' => (Some('\t'), 1),
        'z' => (None, rest.len() - rest[1..].trim_start().len()),
        'x' => (char::from_u32(hexadecimal(rest.get(1..3)?)?), 3),
        'U' => (char::from_u32(hexadecimal(rest.get(1..9)?)?), 9),
        'u' if let Some(braced) = rest.strip_prefix("u{") => {
            let length = braced.bytes().take_while(u8::is_ascii_hexdigit).count();
            braced[length..].strip_prefix('}')?;
            (char::from_u32(hexadecimal(&braced[..length])?), length + 3)
        }
        'u' => utf16_escape(rest)?,
        '0'..='9' => (char::from_u32(rest[..digits].parse().ok()?), digits),
        same => (Some(same), same.len_utf8()),
    })
}

/// `u4e2d`, or a surrogate pair such as `ud83d\ude00`.
fn utf16_escape(rest: &str) -> Option<(Option<char>, usize)> {
    let unit = |digits: Range<usize>| u16::try_from(hexadecimal(rest.get(digits)?)?).ok();
    let first = unit(1..5)?;
    match char::from_u32(first.into()) {
        Some(meant) => Some((Some(meant), 5)),
        None => Some((char::decode_utf16([first, unit(7..11)?]).next()?.ok(), 11)),
    }
}

fn hexadecimal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok()
}
