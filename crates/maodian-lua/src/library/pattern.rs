//! Matches Lua's patterns, as section 6.4.1 of its manual describes them.
//!
//! Each repetition remembers where it has failed, so that a pattern such as `^%s*(.-)%s*$` takes time in proportion to
//! the subject's length, not to its square.

use std::ops::Range;

/// Lua's own limits.
const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;

/// How many of a pattern's repetitions remember their failures.
const REMEMBERED: usize = 8;

/// How many bytes are looked at between two readings of the clock.
const STEPS_PER_READING: usize = 8192;

/// Why matching can't go on.
#[derive(Clone, Copy)]
pub(super) enum Problem {
    /// The pattern is faulty, in Lua's words.
    Malformed(&'static std::ffi::CStr),
    /// `%1` to `%9` name a capture that is not there.
    NoSuchCapture(u8),
    OutOfTime,
}

/// Where a match ends, if there is one.
type MatchResult = Result<Option<usize>, Problem>;

/// What a pair of parentheses captured.
pub(super) enum Captured<'a> {
    Text(&'a [u8]),
    /// An offset from 0, captured by `()`.
    Position(usize),
}

#[derive(Clone, Copy)]
struct Capture {
    start: usize,
    end: usize,
}

impl Capture {
    /// Values of `end`.
    const OPEN: usize = usize::MAX;
    const POSITION: usize = usize::MAX - 1;
}

/// How far matching has come in the pattern.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    /// How many repetitions lie before it.
    repetitions: usize,
    /// How many choices are still open.
    depth: usize,
}

impl Cursor {
    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

/// It has no destructor, so Lua may raise an error while it lives.
pub(super) struct Matcher<'a> {
    subject: &'a [u8],
    /// Without the `^` that anchors it.
    pattern: &'a [u8],
    captures: [Capture; MAX_CAPTURES],
    capture_count: usize,
    /// For each repetition, offsets in the subject from which it and the rest of the pattern are known not to match.
    failures: [Range<usize>; REMEMBERED],
    /// After a `%1`, a failure depends on the captures too, and says nothing about the next attempt.
    has_compared_capture: bool,
    steps: usize,
    is_out_of_time: &'a dyn Fn() -> bool,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(subject: &'a [u8], pattern: &'a [u8], is_out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self {
            subject,
            pattern,
            captures: [Capture { start: 0, end: 0 }; MAX_CAPTURES],
            capture_count: 0,
            failures: [const { 0..0 }; REMEMBERED],
            has_compared_capture: false,
            steps: 0,
            is_out_of_time,
        }
    }

    /// The first match that starts within `starts`. A match that ends at `previous_end`, where the previous one ended,
    /// is skipped.
    pub(super) fn search(
        &mut self,
        starts: Range<usize>,
        previous_end: Option<usize>,
    ) -> Result<Option<Range<usize>>, Problem> {
        for start in starts {
            self.capture_count = 0;
            if let Some(end) = self.match_rest(start, Cursor::default())?.filter(|end| Some(*end) != previous_end) {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    /// How many captures the latest match has.
    pub(super) fn capture_count(&self) -> usize {
        self.capture_count
    }

    /// A capture of the latest match, from 0. A pattern with none has the `whole` match as its first.
    pub(super) fn capture(&self, index: usize, whole: &Range<usize>) -> Result<Captured<'a>, Problem> {
        match self.captures[..self.capture_count].get(index) {
            None if index == 0 => Ok(Captured::Text(&self.subject[whole.clone()])),
            None => Err(Problem::NoSuchCapture(index as u8 + 1)),
            Some(Capture { end: Capture::OPEN, .. }) => Err(Problem::Malformed(c"unfinished capture")),
            Some(Capture { start, end: Capture::POSITION }) => Ok(Captured::Position(*start)),
            Some(Capture { start, end }) => Ok(Captured::Text(&self.subject[*start..*end])),
        }
    }

    /// Counts work, and now and then reads the clock.
    #[inline]
    pub(super) fn count(&mut self, steps: usize) -> Result<(), Problem> {
        self.steps += steps;
        if self.steps >= STEPS_PER_READING {
            self.steps = 0;
            if (self.is_out_of_time)() {
                return Err(Problem::OutOfTime);
            }
        }
        Ok(())
    }

    /// Matches the pattern from `cursor` on against the subject from `at` on.
    fn match_rest(&mut self, mut at: usize, mut cursor: Cursor) -> MatchResult {
        if cursor.depth >= MAX_DEPTH {
            return Err(Problem::Malformed(c"pattern too complex"));
        }
        loop {
            self.count(1)?;
            let rest = &self.pattern[cursor.offset..];
            let (end, item_length) = match rest {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', ..] => return self.open_capture(at, cursor),
                [b')', ..] => return self.close_capture(at, cursor),
                [b'%', b'b' | b'f' | b'0'..=b'9', ..] => self.match_special(at, rest)?,
                _ => {
                    let class = first_class(rest)?;
                    let is_match = self.is_in_class(at, class)?;
                    let suffix = rest.get(class.len()).filter(|suffix| matches!(suffix, b'?' | b'*' | b'+' | b'-'));
                    cursor.offset += class.len() + usize::from(suffix.is_some());
                    cursor.repetitions += usize::from(matches!(suffix, Some(b'*' | b'+' | b'-')));
                    match (suffix, is_match) {
                        (None | Some(b'+'), false) => return Ok(None),
                        (Some(_), false) => {}
                        (None, true) => at += 1,
                        (Some(b'?'), true) => {
                            if let Some(end) = self.match_rest(at + 1, cursor.deeper())? {
                                return Ok(Some(end));
                            }
                        }
                        (Some(b'+'), true) => return self.repeat(at + 1, class, false, cursor),
                        (Some(suffix), true) => return self.repeat(at, class, *suffix == b'-', cursor),
                    }
                    continue;
                }
            };
            let Some(end) = end else { return Ok(None) };
            at = end;
            cursor.offset += item_length;
        }
    }

    /// Matches any number of bytes of `class`, as few or as many as can be, and then the pattern from `after` on.
    fn repeat(&mut self, start: usize, class: &[u8], is_lazy: bool, after: Cursor) -> MatchResult {
        let ordinal = after.repetitions - 1;
        let failed = self.failures.get(ordinal).cloned().unwrap_or_default();
        if failed.contains(&start) {
            return Ok(None);
        }
        let mut last = start;
        let failed_until = loop {
            if is_lazy && let Some(end) = self.match_rest(last, after.deeper())? {
                return Ok(Some(end));
            }
            if !self.is_in_class(last, class)? {
                break last + 1;
            } else if last + 1 == failed.start {
                break failed.end;
            }
            last += 1;
        };
        if !is_lazy {
            for at in (start..=last).rev() {
                if let Some(end) = self.match_rest(at, after.deeper())? {
                    return Ok(Some(end));
                }
            }
        }
        if ordinal < REMEMBERED && !self.has_compared_capture {
            self.failures[ordinal] = start..failed_until;
        }
        Ok(None)
    }

    fn open_capture(&mut self, at: usize, cursor: Cursor) -> MatchResult {
        let is_position = self.pattern.get(cursor.offset + 1) == Some(&b')');
        let (end, length) = if is_position { (Capture::POSITION, 2) } else { (Capture::OPEN, 1) };
        let index = self.capture_count;
        *self.captures.get_mut(index).ok_or(Problem::Malformed(c"too many captures"))? = Capture { start: at, end };
        self.capture_count = index + 1;
        let matched = self.match_rest(at, Cursor { offset: cursor.offset + length, ..cursor.deeper() })?;
        if matched.is_none() {
            self.capture_count = index;
        }
        Ok(matched)
    }

    fn close_capture(&mut self, at: usize, cursor: Cursor) -> MatchResult {
        let index = self.captures[..self.capture_count].iter().rposition(|capture| capture.end == Capture::OPEN);
        let index = index.ok_or(Problem::Malformed(c"invalid pattern capture"))?;
        self.captures[index].end = at;
        let matched = self.match_rest(at, Cursor { offset: cursor.offset + 1, ..cursor.deeper() })?;
        if matched.is_none() {
            self.captures[index].end = Capture::OPEN;
        }
        Ok(matched)
    }

    /// Matches the `%bxy`, `%f[set]` or `%1` that `rest` starts with. Returns where that ends, and the item's length.
    #[inline(never)]
    fn match_special(&mut self, at: usize, rest: &[u8]) -> Result<(Option<usize>, usize), Problem> {
        match rest[1..] {
            [b'b', open, close, ..] => Ok((self.match_balanced(at, open, close)?, 4)),
            [b'b', ..] => Err(Problem::Malformed(c"malformed pattern (missing arguments to '%b')")),
            [b'f', b'[', ..] => {
                let set = first_class(&rest[2..])?;
                self.count(set.len())?;
                // Both ends of the subject count as a zero byte.
                let holds = |at: Option<usize>| set_holds(set, *at.and_then(|at| self.subject.get(at)).unwrap_or(&0));
                Ok(((!holds(at.checked_sub(1)) && holds(Some(at))).then_some(at), 2 + set.len()))
            }
            [b'f', ..] => Err(Problem::Malformed(c"missing '[' after '%f' in pattern")),
            _ => Ok((self.match_captured_text(at, rest[1] - b'0')?, 2)),
        }
    }

    fn match_balanced(&mut self, start: usize, open: u8, close: u8) -> MatchResult {
        if self.subject.get(start) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1_usize;
        for at in start + 1..self.subject.len() {
            self.count(1)?;
            if self.subject[at] == close {
                unclosed -= 1;
                if unclosed == 0 {
                    return Ok(Some(at + 1));
                }
            } else if self.subject[at] == open {
                unclosed += 1;
            }
        }
        Ok(None)
    }

    fn match_captured_text(&mut self, at: usize, number: u8) -> MatchResult {
        self.has_compared_capture = true;
        let index = usize::from(number).checked_sub(1);
        match index.and_then(|index| self.captures[..self.capture_count].get(index)).copied() {
            None | Some(Capture { end: Capture::OPEN, .. }) => Err(Problem::NoSuchCapture(number)),
            Some(Capture { end: Capture::POSITION, .. }) => Ok(None),
            Some(Capture { start, end }) => {
                self.count(end - start)?;
                Ok(self.subject[at..].starts_with(&self.subject[start..end]).then_some(at + end - start))
            }
        }
    }

    /// Whether the subject has a byte at `at`, and it is of `class`.
    #[inline]
    fn is_in_class(&mut self, at: usize, class: &[u8]) -> Result<bool, Problem> {
        self.count(class.len())?;
        Ok(self.subject.get(at).is_some_and(|byte| match class[0] {
            b'.' => true,
            b'%' => escape_holds(class[1], *byte),
            b'[' => set_holds(class, *byte),
            literal => literal == *byte,
        }))
    }
}

/// The `x`, `%x` or `[set]` that a pattern starts with.
#[inline]
fn first_class(pattern: &[u8]) -> Result<&[u8], Problem> {
    match pattern {
        [b'%'] => Err(Problem::Malformed(c"malformed pattern (ends with '%')")),
        [b'%', ..] => Ok(&pattern[..2]),
        [b'[', ..] => {
            // The first member may be a `]`.
            let mut end = if pattern.get(1) == Some(&b'^') { 2 } else { 1 };
            while let Some(member) = pattern.get(end) {
                end += if *member == b'%' { 2 } else { 1 };
                if pattern.get(end) == Some(&b']') {
                    return Ok(&pattern[..=end]);
                }
            }
            Err(Problem::Malformed(c"malformed pattern (missing ']')"))
        }
        _ => Ok(&pattern[..1]),
    }
}

/// `set` has its brackets.
fn set_holds(set: &[u8], byte: u8) -> bool {
    let is_negated = set[1] == b'^';
    let mut members = &set[1 + usize::from(is_negated)..];
    loop {
        let (holds, length) = match *members {
            [b'%', escaped, ..] => (escape_holds(escaped, byte), 2),
            [low, b'-', high, _, ..] => ((low..=high).contains(&byte), 3),
            [literal, _, ..] => (literal == byte, 1),
            // Only the closing bracket is left.
            _ => return is_negated,
        };
        if holds {
            return !is_negated;
        }
        members = &members[length..];
    }
}

/// Classes are those of ASCII whatever the game's locale, so that none takes a byte out of a UTF-8 character.
#[inline]
fn escape_holds(escaped: u8, byte: u8) -> bool {
    let is_in_class = match escaped.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return escaped == byte,
    };
    is_in_class == escaped.is_ascii_lowercase()
}
