//! An attribute's text, with its `{…}` and its leading `@name`.

use super::{Reader, kind_by_name};
use crate::excerpt::{Excerpt, HOLE, Quoting};
use crate::facts::{FileKind, Holder, Role};

impl Reader<'_> {
    pub(super) fn interpolation(&mut self, value: &Excerpt, holder: &Holder, node: usize) {
        let text = value.text();
        if !text.starts_with('@') && !text.contains('{') {
            return self.literal(value.clone().quoted(Quoting::Interpolation), holder, Some(node));
        }
        let mut whole = Excerpt::default();
        let mut at = usize::from(text.starts_with('@'));
        if text.starts_with('@') && !text.starts_with("@@") {
            at += text[1..].find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).unwrap_or(text.len() - 1);
            self.literal(value.slice(1..at), &Holder::sink(Role::Message, None), Some(node));
            whole.push_hole(value.span_of(0..at));
        }
        while let Some(length) = text[at..].find(['{', '}']) {
            whole.append_part(value, at..at + length);
            at += length;
            let rest = &text[at..];
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if is_doubled || rest.starts_with('}') {
                let end = at + 1 + usize::from(is_doubled);
                whole.append_escaped(&rest[..1], value, at..end);
                at = end;
                continue;
            }
            let inside = at + 1..at + 1 + expression_length(&rest[1..]);
            let end = text.len().min(inside.end + 1);
            if at == 0 && end == text.len() {
                return self.expression(&value.slice(inside), holder, Some(node));
            }
            let start_of_path = matches!(holder, Holder::Written(..)) && at == 0;
            let part = if start_of_path { asset_start(&text[end..]) } else { None };
            self.expression(&value.slice(inside), &part.unwrap_or_else(|| part_of(&whole, holder)), Some(node));
            whole.push_hole(value.span_of(at..end));
            at = end;
        }
        whole.append_part(value, at..text.len());
        if !text.starts_with('@') || whole.text().chars().any(|c| c != HOLE) {
            self.literal(whole.quoted(Quoting::Interpolation), holder, Some(node));
        }
    }
}

/// What a computed part is put in, given the text `before` it and what the whole is put in.
pub(super) fn part_of(before: &Excerpt, whole: &Holder) -> Holder {
    match whole {
        _ if before.text().ends_with("[img=") || before.text().ends_with("[font=") => Holder::sink(Role::Asset, None),
        Holder::Ignored => Holder::Ignored,
        Holder::Sink(sink) if sink.role == Role::Text => whole.clone(),
        _ => Holder::sink(Role::Part, None),
    }
}

/// What an attribute's first part is put in, if the `rest` of it ends as the path of an image or a font does.
fn asset_start(rest: &str) -> Option<Holder> {
    let (first, last) = (rest.split('{').next()?, rest.rsplit('}').next()?);
    let is_asset = matches!(kind_by_name(last), Some(FileKind::Image | FileKind::Font));
    let pattern = format!("{}{HOLE}{}", if first.starts_with('/') { "/" } else { "" }, last.trim_start_matches('/'));
    is_asset.then(|| Holder::sink(Role::AssetStart(pattern.into()), None))
}

/// The bytes up to the brace that closes an expression, or all of them if none does.
fn expression_length(text: &str) -> usize {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), b'\\') => is_escaped = true,
            (Some(open), _) if byte == open => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') if depth == 0 => return at,
            (None, b'}') => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
