use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// A range of bytes in a [`Source`]'s text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The same bytes, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self::new(saturating_u32(range.start), saturating_u32(range.end))
    }
}

fn saturating_u32(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

/// The text of one file. A line ends at `\n`, `\r\n` or a lone `\r`.
pub struct Source {
    path: Box<str>,
    file: OnceCell<Box<str>>,
    text: String,
    /// Built on first use, because only a file with a fault needs it.
    line_starts: OnceCell<Vec<u32>>,
}

impl Source {
    /// Takes text that is already decoded, and removes any byte order mark. `path` is only shown in messages.
    pub fn new(path: &str, mut text: String) -> Rc<Self> {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Rc::new(Self { path: path.into(), file: OnceCell::new(), text, line_starts: OnceCell::new() })
    }

    /// The file's name in messages.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's path from its project's root, which relative paths in it are resolved against. The default is
    /// [`Self::path`].
    pub fn file(&self) -> &str {
        self.file.get().unwrap_or(&self.path)
    }

    /// Sets [`Self::file`], unless it has been set.
    pub fn set_file(&self, path_from_root: &str) {
        self.file.get_or_init(|| path_from_root.into());
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        saturating_u32(self.line_starts().partition_point(|start| *start <= offset))
    }

    /// The column, from 1 and in characters, of the byte at `offset`.
    pub fn column_of(&self, offset: u32) -> u32 {
        let start = self.line_span(self.line_of(offset)).start;
        saturating_u32(self.slice(Span::new(start, offset)).chars().count() + 1)
    }

    /// A line, counted from 1, without its line break. A number out of range gives the nearest line.
    pub fn line_span(&self, line: u32) -> Span {
        let starts = self.line_starts();
        let index = (line as usize).clamp(1, starts.len()) - 1;
        let start = starts[index];
        let end = starts.get(index + 1).copied().unwrap_or(saturating_u32(self.text.len()));
        let line = self.slice(Span::new(start, end)).trim_end_matches(['\r', '\n']);
        Span::new(start, start + saturating_u32(line.len()))
    }

    /// The text of a span. The span is first clamped to the text and widened to whole characters.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.fit(span)]
    }

    /// A place in this file.
    pub fn place(self: &Rc<Self>, span: impl Into<Span>) -> Place {
        Place::new(self.clone(), span.into())
    }

    pub(crate) fn fit(&self, span: Span) -> Range<usize> {
        let start = self.text.floor_char_boundary(span.start as usize);
        start..self.text.ceil_char_boundary((span.end as usize).clamp(start, self.text.len()))
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(breaks.map(|at| saturating_u32(at + 1))).collect()
        })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?})", self.path)
    }
}

/// A span together with its file. It displays as `file:line:column`.
#[derive(Clone)]
pub struct Place {
    /// The file.
    pub source: Rc<Source>,
    /// The bytes in it.
    pub span: Span,
}

impl Place {
    /// The place of `span` in `source`.
    pub fn new(source: Rc<Source>, span: Span) -> Self {
        Self { source, span }
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> u32 {
        self.source.line_of(self.span.start)
    }

    /// The column where it starts, from 1 and in characters.
    pub fn column(&self) -> u32 {
        self.source.column_of(self.span.start)
    }

    /// The text that it covers.
    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.path(), self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
