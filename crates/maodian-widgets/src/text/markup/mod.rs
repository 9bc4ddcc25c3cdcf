//! Reads rich text's markup. Malformed tags are shown as text.

mod tag;
mod write;

use maodian_core::{Ui, WidgetId};
use maodian_data::{MarkupPiece, scan_markup, unescape_markup};
use smallvec::SmallVec;

pub(super) use self::tag::Tag;
use self::tag::{NAMES, slot_of};
pub(super) use self::write::write;
use super::format::{Format, OBJECT};
use super::picture::Picture;
use super::properties::MARKUP;
use super::styled::Styled;

enum Token {
    Text(std::ops::Range<usize>),
    /// An opening tag with no closing tag so far. If none follows, this range is shown as text.
    Unclosed(Tag, std::ops::Range<usize>),
    Open(Tag),
    Close(usize),
    Image(Picture),
}

/// For each name, the tokens that wait to be closed.
type Waiting = [SmallVec<[usize; 2]>; NAMES.len()];

struct Reader<'a> {
    ui: &'a mut Ui,
    /// The add-on whose widget shows the markup. It has only its own files, and none of the game's tags.
    add_on: Option<maodian_core::AddOn>,
    /// The layout that the markup was written in, or nothing for a script's.
    file: &'a str,
    /// The text that the tokens' ranges index.
    texts: String,
    tokens: SmallVec<[Token; 8]>,
    /// For each of the game's tags that waits to be closed, the tokens that its markup left open.
    custom: std::collections::HashMap<String, Vec<Vec<usize>>>,
}

/// Parses markup, in time proportional to the markup's length, however it is nested.
pub(super) fn parse(ui: &mut Ui, me: WidgetId, markup: &str, file: &str) -> Styled {
    if !markup.contains('[') {
        return Styled::plain(markup);
    }
    let texts = String::with_capacity(markup.len());
    let add_on = ui.add_on_of(me).cloned();
    let expands = add_on.is_none();
    let mut reader = Reader { ui, add_on, file, texts, tokens: SmallVec::new(), custom: Default::default() };
    reader.read(markup, expands);
    reader.finish()
}

/// A widget's `markup`. Paths written in a layout, directly or through a binding, are relative to that layout.
pub(super) fn parse_property(ui: &mut Ui, me: WidgetId, is_from_layout: bool) -> Styled {
    let place = ui.place_of(me).filter(|_| is_from_layout || ui.is_bound(me, MARKUP));
    let file = place.map(|place| place.source.file().to_owned()).unwrap_or_default();
    parse(ui, me, &ui.get(me, MARKUP), &file)
}

/// One opening tag without its brackets, such as `color=red`.
pub(super) fn parse_tag(source: &str) -> Option<Tag> {
    let (name, value) = split(source);
    Tag::parse(name, value, &|path| maodian_vfs::resolve("", path).ok())
}

fn split(tag: &str) -> (&str, Option<&str>) {
    tag.split_once('=').map_or((tag, None), |(name, value)| (name, Some(value)))
}

impl Reader<'_> {
    /// Returns the tags that were left open.
    fn read(&mut self, markup: &str, expands: bool) -> Waiting {
        let mut waiting = Waiting::default();
        for (range, piece) in scan_markup(markup) {
            let text = match piece {
                MarkupPiece::Text(text) => text,
                MarkupPiece::Tag(tag) if self.built_in(tag, &markup[range.clone()], &mut waiting).is_some() => continue,
                MarkupPiece::Tag(tag) if expands && self.custom(tag, &markup[range.clone()]).is_some() => continue,
                MarkupPiece::Tag(_) => &markup[range],
            };
            let range = self.keep(text);
            self.tokens.push(Token::Text(range));
        }
        waiting
    }

    fn keep(&mut self, text: &str) -> std::ops::Range<usize> {
        self.texts.push_str(text);
        self.texts.len() - text.len()..self.texts.len()
    }

    fn resolve(&self, path: &str) -> Option<String> {
        let path = maodian_vfs::resolve_near_or_rooted(self.ui.files(), self.file, path).ok()?;
        self.add_on.as_ref().is_none_or(|add_on| add_on.check_file(&path).is_ok()).then_some(path)
    }

    fn built_in(&mut self, tag: &str, source: &str, waiting: &mut Waiting) -> Option<()> {
        if let Some(name) = tag.strip_prefix('/') {
            return self.close(waiting[slot_of(name)?].pop()?);
        }
        let (name, value) = split(tag);
        let value = value.map(unescape_markup);
        if name.eq_ignore_ascii_case("img") {
            let picture = Picture::parse(&value?, |path| self.resolve(path))?;
            self.tokens.push(Token::Image(picture));
            return Some(());
        }
        let tag = Tag::parse(name, value.as_deref(), &|path| self.resolve(path))?;
        waiting[tag.slot()].push(self.tokens.len());
        let source = self.keep(source);
        self.tokens.push(Token::Unclosed(tag, source));
        Some(())
    }

    fn close(&mut self, opening: usize) -> Option<()> {
        let Token::Unclosed(tag, _) = &self.tokens[opening] else { return None };
        let slot = tag.slot();
        self.tokens[opening] = Token::Open(tag.clone());
        self.tokens.push(Token::Close(slot));
        Some(())
    }

    fn custom(&mut self, tag: &str, source: &str) -> Option<()> {
        if let Some(name) = tag.strip_prefix('/') {
            for opening in self.custom.get_mut(name)?.pop()? {
                self.close(opening)?;
            }
            return Some(());
        }
        let (name, value) = split(tag);
        let markup = self.ui.expand_tag(name, value.map(unescape_markup).as_deref())?;
        let file = std::mem::take(&mut self.file);
        let mut open: Vec<usize> = self.read(&markup, false).into_iter().flatten().collect();
        self.file = file;
        open.sort_unstable();
        // If the game's tag is never closed, show its own source text instead of the tags that it expands to.
        let mut source = self.keep(source);
        for opening in &open {
            if let Token::Unclosed(_, shown) = &mut self.tokens[*opening] {
                *shown = std::mem::take(&mut source);
            }
        }
        self.custom.entry(name.to_owned()).or_default().push(open);
        Some(())
    }

    fn finish(self) -> Styled {
        let mut text = Styled::default();
        let mut format = Format::default();
        let mut open: [SmallVec<[&Tag; 2]>; NAMES.len()] = Default::default();
        for token in &self.tokens {
            match token {
                Token::Text(range) | Token::Unclosed(_, range) => text.push(&self.texts[range.clone()], &format),
                Token::Open(tag) => {
                    tag.set(&mut format, true);
                    open[tag.slot()].push(tag);
                }
                Token::Close(slot) => match (open[*slot].pop(), open[*slot].last()) {
                    (_, Some(outer)) => outer.set(&mut format, true),
                    (Some(closed), None) => {
                        closed.set(&mut format, false);
                        // A subscript inside a superscript takes its place for a while, and the other way round.
                        if let Some(outer) = closed.opposite().filter(|outer| !open[outer.slot()].is_empty()) {
                            outer.set(&mut format, true);
                        }
                    }
                    (None, None) => {}
                },
                Token::Image(picture) => {
                    let mut image = format.clone();
                    image.change_extras(|extras| extras.image = Some(picture.clone()));
                    text.push(OBJECT.encode_utf8(&mut [0; 4]), &image);
                }
            }
        }
        text
    }
}
