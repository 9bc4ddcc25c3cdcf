//! One file of a project, and conversions to and from the protocol's URIs and positions.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{Position, Range, Uri};
use maodian_core::Limits;
use maodian_index::Outline;
use maodian_markup::Source;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub(super) type Span = std::ops::Range<usize>;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// Whether a caret at `offset` is in the span or at either of its ends.
pub(super) fn touches(span: &Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_hyphenated_char(c: char) -> bool {
    is_word_char(c) || c == '-'
}

pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.0.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.into(),
        None if cfg!(windows) => format!("//{path}").into(),
        _ => path.strip_prefix("localhost").unwrap_or(&path).into(),
    })
}

pub(super) fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.strip_prefix("//").map_or_else(|| format!("/{}", path.trim_start_matches('/')), str::to_owned);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// Columns count UTF-16 units, which every client understands.
pub(super) fn range_of(source: &Source, span: &Span) -> Range {
    let position = |offset: usize| {
        let offset = source.text().floor_char_boundary(offset);
        let line = source.line_of(offset as u32);
        let before = &source.text()[source.line_span(line).start as usize..offset];
        Position { line: line - 1, character: before.encode_utf16().count() as u32 }
    };
    Range { start: position(span.start), end: position(span.end) }
}

/// A position beyond the end of a line or of the text is taken as that end.
pub(super) fn offset_of(source: &Source, position: Position) -> usize {
    if position.line >= source.line_of(source.text().len() as u32) {
        return source.text().len();
    }
    let line = source.line_span(position.line + 1);
    let mut units = 0;
    for (at, c) in source.slice(line).char_indices() {
        units += c.len_utf16();
        if units > position.character as usize {
            return line.start as usize + at;
        }
    }
    line.end as usize
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Xml,
    Json,
    Lua,
    Fluent,
}

pub(super) struct File {
    pub spelling: Spelling,
    /// Its path is from the project's root.
    pub source: Rc<Source>,
    pub outline: Outline,
}

impl Spelling {
    pub(super) fn of(path: &str) -> Option<Self> {
        match maodian_vfs::extension(path).as_str() {
            "xml" => Some(Self::Xml),
            "json" => Some(Self::Json),
            "lua" => Some(Self::Lua),
            "ftl" => Some(Self::Fluent),
            _ => None,
        }
    }
}

impl File {
    /// `None` if the file is not a layout, a script or a message file.
    pub(super) fn new(source: Rc<Source>) -> Option<Self> {
        let spelling = Spelling::of(source.path())?;
        let outline = match spelling {
            Spelling::Xml => Outline::of_xml(source.text()),
            Spelling::Json if source.text().contains("\"Layout\"") => {
                Outline::of_json(&source, Limits::default().nesting)
            }
            Spelling::Json => return None,
            Spelling::Lua | Spelling::Fluent => Outline::default(),
        };
        let is_foreign =
            outline.nodes.first().is_some_and(|root| !"Layout".starts_with(&source.text()[root.name.clone()]));
        (!is_foreign).then_some(Self { spelling, source, outline })
    }

    pub(super) fn path(&self) -> &str {
        self.source.path()
    }

    pub(super) fn text(&self, span: &Span) -> &str {
        &self.source.text()[span.clone()]
    }

    pub(super) fn name(&self, node: usize) -> &str {
        self.text(&self.outline.nodes[node].name)
    }

    pub(super) fn value(&self, node: usize, name: &str) -> Option<&str> {
        let attribute = self.outline.nodes[node].attributes.iter().find(|attribute| self.text(&attribute.name) == name);
        Some(self.text(attribute?.value.as_ref()?).trim())
    }

    /// The expressions of a value, without their braces.
    pub(super) fn bindings(&self, value: &Span) -> Vec<Span> {
        let mut at = value.start;
        let mut found = Vec::new();
        while let Some(brace) = self.text(&(at..value.end)).find('{') {
            at += brace + 1;
            let rest = self.text(&(at..value.end));
            if rest.starts_with('{') {
                // `{{` is an escaped brace.
                at += 1;
                continue;
            }
            let length = rest.find('}').unwrap_or(rest.len());
            found.push(at..at + length);
            at += length;
        }
        found
    }

    /// The run of characters around `offset`, within `bounds`, that `fits`.
    pub(super) fn word_at(&self, offset: usize, bounds: &Span, fits: impl Fn(char) -> bool + Copy) -> Span {
        let (before, after) = (self.text(&(bounds.start..offset)), self.text(&(offset..bounds.end)));
        bounds.start + before.trim_end_matches(fits).len()..bounds.end - after.trim_start_matches(fits).len()
    }

    /// The runs of characters in `span` that `fits`.
    pub(super) fn words(&self, span: &Span, fits: impl Fn(char) -> bool) -> impl Iterator<Item = Span> {
        let text = self.text(span);
        let start = span.start;
        let span_of = move |word: &str| start + word.as_ptr().addr() - text.as_ptr().addr();
        text.split(move |c| !fits(c))
            .filter(|word| !word.is_empty())
            .map(move |word| span_of(word)..span_of(word) + word.len())
    }
}
