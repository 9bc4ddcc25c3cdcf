//! A text field that edits a file, with syntax colours.

use std::ops::Range;

use maodian::widgets::Edit;
use maodian::{Color, Modifiers, WidgetId};
use maodian_document::Document;

use crate::context::Context;
use crate::context::editing::TYPING;
use crate::model::attributes::is_bound;
use crate::model::fault::Result;

const TAG: Color = Color::rgb(0x7f, 0xb4, 0xff);
const NAME: Color = Color::rgb(0xc3, 0xa6, 0xff);
const STRING: Color = Color::rgb(0xa5, 0xd6, 0xa0);
const BINDING: Color = Color::rgb(0xf2, 0xc0, 0x78);
const COMMENT: Color = Color::rgb(0x6f, 0x78, 0x87);

/// A text field that shows a file, with plain line ends whatever the file's are.
pub(crate) struct FileField<'a> {
    pub(crate) field: WidgetId,
    pub(crate) path: &'a str,
}

/// Where a byte of the field's text is in the file's.
pub(crate) fn in_file(text: &str, offset: usize) -> usize {
    text.match_indices("\r\n").fold(offset, |offset, (at, _)| offset + usize::from(at < offset))
}

impl FileField<'_> {
    fn text(&self, context: &Context) -> String {
        let on_disk = || {
            context
                .files()
                .read(self.path)
                .ok()
                .map(|file| Document::new(self.path, file.bytes.to_vec()).text().to_owned())
        };
        context.workspace().get(self.path).map(|it| it.text().to_owned()).or_else(on_disk).unwrap_or_default()
    }

    /// Brings the field up to date, and says whether its text changed.
    pub(crate) fn show(&self, context: &mut Context) -> Result<bool> {
        let text = self.text(context).replace("\r\n", "\n");
        let shown = context.read(self.field, "text");
        if text != shown {
            let scrolled = context.ui.value(self.field, "scroll-y")?;
            context.ui.set(self.field, "text", &text)?;
            let changed = difference(&shown, &text).1.end;
            Edit::select(&mut context.ui, self.field, changed..changed)?;
            context.ui.set(self.field, "scroll-y", scrolled)?;
        }
        Edit::set_colors(&mut context.ui, self.field, colors(&text, self.path.ends_with(".xml")))?;
        Ok(text != shown)
    }

    /// Applies the field's edit to the file. Half-typed text is often malformed, so errors don't refuse the edit.
    pub(crate) fn write(&self, context: &mut Context) -> Result {
        let text = self.text(context);
        let typed = context.read(self.field, "text");
        let (old, new) = difference(&text.replace("\r\n", "\n"), &typed);
        context.edit_on(TYPING, |context| {
            let document = context.workspace_mut().open(self.path)?;
            let new = typed[new].replace('\n', document.line_end());
            Ok(document.replace(in_file(&text, old.start)..in_file(&text, old.end), &new)?)
        })
    }
}

/// The part of each text that is left once their common prefix and suffix are removed.
fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let alike = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(alike).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(alike).sum();
    (start..old.len() - end, start..new.len() - end)
}

/// Colours XML's tags, attributes and comments, or other text's strings. It needs no well-formed text.
fn colors(text: &str, is_xml: bool) -> Vec<(Range<usize>, Color)> {
    let mut spans = Vec::new();
    let mut at = 0;
    let mut is_in_tag = false;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |found| found + 1 + end.len());
        let word = |from: usize| {
            rest[from..].find(|it: char| it.is_whitespace() || "=/>".contains(it)).map_or(rest.len(), |it| it + from)
        };
        let (length, color) = match first {
            '"' | '\'' if is_in_tag || !is_xml => {
                let length = through(&rest[..1]).min(if is_xml { rest.len() } else { through("\n") });
                let is_key = rest[length..].starts_with(':');
                let is_bound = is_xml && is_bound(&rest[1..length]);
                (
                    length,
                    Some(if is_key {
                        NAME
                    } else if is_bound {
                        BINDING
                    } else {
                        STRING
                    }),
                )
            }
            '-' if !is_in_tag && rest.starts_with("--") => (through("\n"), Some(COMMENT)),
            '<' if rest.starts_with("<!--") => (through("-->"), Some(COMMENT)),
            '<' if rest.starts_with("<![CDATA[") => (through("]]>"), None),
            '<' if is_xml => {
                is_in_tag = true;
                (word(1 + usize::from(rest.starts_with("</"))), Some(TAG))
            }
            '/' | '>' if is_in_tag => {
                is_in_tag = first == '/';
                (1, Some(TAG))
            }
            _ if is_in_tag && first.is_alphabetic() => (word(0), Some(NAME)),
            _ => (first.len_utf8(), None),
        };
        spans.extend(color.map(|color| (at..at + length, color)));
        at += length;
    }
    spans
}

impl Context {
    /// Gives a field that mirrors a file the document's own undo and redo.
    pub(crate) fn on_history_keys(&mut self, field: WidgetId) -> Result {
        self.on_keys(field, &["z", "y"], |context, key, event| match event.modifiers {
            held if !held.intersects(Modifiers::CTRL | Modifiers::META) => Ok(()),
            held => context.run(if key == "y" || held.contains(Modifiers::SHIFT) { "redo" } else { "undo" }),
        })
    }
}
