//! The active document's text beside the canvas.

use std::ops::Range;

use maodian::widgets::Edit;
use maodian::{Color, Modifiers, WidgetId};
use maodian_document::{Document, Node, NodeId};

use crate::names::Subject;
use crate::{Area, Changes, Command, Editor, Result};

const TAG: Color = Color::rgb(0x7f, 0xb4, 0xff);
const NAME: Color = Color::rgb(0xc3, 0xa6, 0xff);
const STRING: Color = Color::rgb(0xa5, 0xd6, 0xa0);
const BINDING: Color = Color::rgb(0xf2, 0xc0, 0x78);
const COMMENT: Color = Color::rgb(0x6f, 0x78, 0x87);

/// The selection as the caret last made it, which must not move the caret in turn.
#[derive(Default)]
struct Picked(Vec<NodeId>);

/// A text field that shows a file, with plain line ends whatever the file's are.
pub(super) struct Mirror<'a> {
    pub(super) field: WidgetId,
    pub(super) path: &'a str,
}

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Beside, "source", "source.xml")?;
    let field = editor.find("source")?;
    editor.on(field, "change", move |editor, _| {
        let path = editor.sheet.path.clone();
        Mirror { field, path: &path }.write(editor)
    })?;
    editor.on(field, "select", move |editor, _| {
        let caret = Edit::selection(&mut editor.ui, field)?.start;
        let caret = in_file(editor.document().text(), caret);
        // The field also reports the selection that it is given, which only follows the canvas's.
        if editor.ui.focused() != Some(field) {
            return Ok(());
        }
        let nodes: Vec<_> =
            editor.document().node_at(caret).filter(|node| node.parent().is_some()).map(Node::id).into_iter().collect();
        editor.state::<Picked>().0.clone_from(&nodes);
        editor.select(nodes);
        editor.point_at(Subject::Caret(caret));
        Ok(())
    })?;
    editor.on_history_keys(field)?;
    editor.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::PANELS | Changes::MODE, show);
    editor.add_commands("window", [Command::panel("show-source").keys(&["ctrl+u"])])
}

fn show(editor: &mut Editor, _: Changes) -> Result {
    if !editor.shows_panel("source") {
        return Ok(());
    }
    let (field, path, selection) = (editor.find("source")?, editor.sheet.path.clone(), editor.sheet.selection.clone());
    editor.ui.set(field, "read-only", path.is_empty() || editor.stage.is_playing())?;
    let is_new = Mirror { field, path: &path }.show(editor)?;
    let is_typing = editor.ui.focused() == Some(field);
    if let Some((_, offset)) =
        editor.sheet.revealed.take().filter(|(revision, _)| *revision == editor.document().revision())
    {
        let text = editor.document().text();
        let length = text[offset..].find(|c: char| c.is_whitespace() || "\"'<>(),".contains(c)).unwrap_or(0);
        let start = offset - text[..offset].matches("\r\n").count();
        editor.state::<Picked>().0 = selection;
        return Ok(Edit::select(&mut editor.ui, field, start..start + length)?);
    }
    if (std::mem::replace(&mut editor.state::<Picked>().0, selection.clone()) != selection || is_new) && !is_typing {
        let (text, Some(node)) = (editor.document().text(), editor.selected()) else { return Ok(()) };
        let [start, end] = [node.range().start, node.range().end].map(|at| at - text[..at].matches("\r\n").count());
        Edit::select(&mut editor.ui, field, end..start)?;
    }
    Ok(())
}

/// Where a byte of the field's text is in the file's.
fn in_file(text: &str, offset: usize) -> usize {
    text.match_indices("\r\n").fold(offset, |offset, (at, _)| offset + usize::from(at < offset))
}

impl Mirror<'_> {
    fn text(&self, editor: &Editor) -> String {
        let on_disk = || {
            editor
                .files()
                .read(self.path)
                .ok()
                .map(|file| Document::new(self.path, file.bytes.to_vec()).text().to_owned())
        };
        editor.workspace().get(self.path).map(|it| it.text().to_owned()).or_else(on_disk).unwrap_or_default()
    }

    /// Brings the field up to date, and says whether its text changed.
    pub(super) fn show(&self, editor: &mut Editor) -> Result<bool> {
        let (text, shown) = (self.text(editor).replace("\r\n", "\n"), editor.read(self.field, "text"));
        if text != shown {
            let scrolled = editor.ui.value(self.field, "scroll-y")?;
            editor.ui.set(self.field, "text", &text)?;
            let changed = difference(&shown, &text).1.end;
            Edit::select(&mut editor.ui, self.field, changed..changed)?;
            editor.ui.set(self.field, "scroll-y", scrolled)?;
        }
        Edit::set_colors(&mut editor.ui, self.field, colors(&text, self.path.ends_with(".xml")))?;
        Ok(text != shown)
    }

    /// Makes the field's edit in the file. Text passes through broken states as it is typed, so none is refused.
    pub(super) fn write(&self, editor: &mut Editor) -> Result {
        let (text, typed) = (self.text(editor), editor.read(self.field, "text"));
        let (old, new) = difference(&text.replace("\r\n", "\n"), &typed);
        editor.edit_on(crate::editing::TYPING, |editor| {
            let document = editor.workspace_mut().open(self.path)?;
            let new = typed[new].replace('\n', document.line_end());
            Ok(document.replace(in_file(&text, old.start)..in_file(&text, old.end), &new)?)
        })
    }
}

/// The ranges of two texts that lie between what they start and end with alike.
fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let alike = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(alike).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(alike).sum();
    (start..old.len() - end, start..new.len() - end)
}

/// Colours XML's tags, attributes and comments, or other text's strings. It needs no well-formed text.
fn colors(text: &str, is_xml: bool) -> Vec<(Range<usize>, Color)> {
    let (mut spans, mut at, mut is_in_tag) = (Vec::new(), 0, false);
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
                let is_bound = is_xml && crate::draft::is_bound(&rest[1..length]);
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

impl Editor {
    /// Gives a field that mirrors a file the document's own undo and redo.
    pub(super) fn on_history_keys(&mut self, field: WidgetId) -> Result {
        self.on_keys(field, &["z", "y"], |editor, key, event| match event.modifiers {
            held if !held.intersects(Modifiers::CTRL | Modifiers::META) => Ok(()),
            held => editor.run(if key == "y" || held.contains(Modifiers::SHIFT) { "redo" } else { "undo" }),
        })
    }
}
