//! Text with formats.

use std::borrow::Cow;
use std::ops::Range;

use maodian_data::{is_isolation_mark, without_isolation};
use smallvec::SmallVec;

use super::format::{Format, Link, OBJECT};

#[derive(Clone, Debug, PartialEq)]
struct Run {
    end: usize,
    format: Format,
}

/// A string and the runs that cover it. No run is empty, and neighbours differ. Offsets are in bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Styled {
    text: String,
    runs: SmallVec<[Run; 1]>,
}

impl Styled {
    pub(super) fn new(text: &str, format: &Format) -> Self {
        let mut styled = Self::default();
        styled.push(text, format);
        styled
    }

    pub(super) fn plain(text: &str) -> Self {
        Self::new(text, &Format::default())
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// A range's text without its images and isolation marks.
    pub(super) fn readable(&self, range: Range<usize>) -> Cow<'_, str> {
        if self.runs_in(range.clone()).all(|(_, format)| format.image().is_none()) {
            return without_isolation(&self.text[range]);
        }
        self.text[range].replace(|character| character == OBJECT || is_isolation_mark(character), "").into()
    }

    pub(super) fn without_isolation(&self) -> Self {
        let mut plain = Self::default();
        for (range, format) in self.runs() {
            plain.push(&without_isolation(&self.text[range]), format);
        }
        plain
    }

    pub(super) fn push(&mut self, text: &str, format: &Format) {
        self.text.push_str(text);
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.format == *format => last.end = self.text.len(),
            _ => self.runs.push(Run { end: self.text.len(), format: format.clone() }),
        }
    }

    pub(super) fn push_part(&mut self, other: &Self, range: Range<usize>) {
        for (range, format) in other.runs_in(range) {
            self.push(&other.text[range], format);
        }
    }

    pub(super) fn push_all(&mut self, other: &Self) {
        self.push_part(other, 0..other.len());
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        part.push_part(self, range);
        part
    }

    /// A copy with `range` replaced.
    pub(super) fn spliced(&self, range: Range<usize>, with: &Self) -> Self {
        let text = String::with_capacity(self.len() + with.len());
        let mut whole = Self { text, runs: SmallVec::with_capacity(self.runs.len()) };
        whole.push_part(self, 0..range.start);
        whole.push_all(with);
        whole.push_part(self, range.end..self.len());
        whole
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, &Format)> {
        self.runs_in(0..self.len())
    }

    /// The runs that reach into `range`, cut to it.
    pub(super) fn runs_in(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Format)> {
        let mut start = range.start;
        self.runs[self.run_at(start)..].iter().map_while(move |run| {
            let part = start..run.end.min(range.end);
            start = run.end;
            (!part.is_empty()).then_some((part, &run.format))
        })
    }

    fn run_at(&self, offset: usize) -> usize {
        self.runs.partition_point(|run| run.end <= offset)
    }

    pub(super) fn format_at(&self, offset: usize) -> Option<&Format> {
        self.runs.get(self.run_at(offset)).map(|run| &run.format)
    }

    /// The format that typing over `range` gets.
    pub(super) fn typing_format(&self, range: &Range<usize>) -> Format {
        let before = self.run_at(if range.is_empty() { range.start.saturating_sub(1) } else { range.start });
        let formats = self.runs.iter().take(before + 1).rev().map(|run| &run.format);
        formats.into_iter().find(|format| !format.is_unit() && format.ruby().is_none()).cloned().unwrap_or_default()
    }

    /// The link that holds the byte at `offset`, and all its bytes.
    pub(super) fn link_at(&self, offset: usize) -> Option<(Range<usize>, &Link)> {
        let at = self.run_at(offset);
        let link = self.runs.get(at)?.format.link()?;
        let is_other = |run: &&Run| run.format.link() != Some(link);
        let start = self.runs[..at].iter().rfind(is_other).map_or(0, |run| run.end);
        let end = self.runs[at..].iter().take_while(|run| !is_other(run)).last()?.end;
        Some((start..end, link))
    }

    /// Whether it is the same as `range` of `other`.
    pub(super) fn is_part_of(&self, other: &Self, range: Range<usize>) -> bool {
        let start = range.start;
        let theirs = other.runs_in(range.clone()).map(|(run, format)| (run.end - start, format));
        self.text == other.text[range] && self.runs.iter().map(|run| (run.end, &run.format)).eq(theirs)
    }

    /// The bytes of each paragraph, and the length of the line break after it.
    pub(super) fn paragraphs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let mut start = 0;
        self.text.split('\n').map(move |line| {
            let from = start;
            let is_last = start + line.len() == self.len();
            start += line.len() + 1;
            let carriage = usize::from(!is_last && line.ends_with('\r'));
            (from..from + line.len() - carriage, 1 + carriage)
        })
    }
}
