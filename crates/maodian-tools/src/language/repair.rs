//! Makes well-formed XML of a half-written layout, so that the rest of it is still checked.

use maodian_index::{Outline, OutlineAttribute};

use super::file::Span;
use super::vocabulary::element_info;

/// The well-formed pieces of a text, each on its original line.
#[derive(Default)]
pub(super) struct Repaired {
    pub text: String,
    /// For each piece, its offset in `text` and its span in the original.
    pieces: Vec<(usize, Span)>,
}

impl Repaired {
    pub(super) fn of(text: &str, outline: &Outline) -> Self {
        let mut repaired = Self::default();
        let mut open = Vec::<usize>::new();
        let close = |repaired: &mut Self, node: usize| {
            repaired.text += &format!("</{}>", &text[outline.nodes[node].name.clone()])
        };
        for (index, node) in outline.nodes.iter().enumerate() {
            let depth =
                outline.outwards(node.parent).find_map(|outer| Some(open.iter().rposition(|it| *it == outer)? + 1));
            let name = &text[node.name.clone()];
            let Some(depth) = depth.or((index == 0).then_some(0)).filter(|_| name.starts_with(char::is_alphabetic))
            else {
                continue;
            };
            // An element that can only be a child of `Layout` means that the open elements lack their end tags.
            let is_definition = element_info(name).is_some_and(|info| info.parents == ["Layout"]);
            let is_unclosed = |open: &usize| outline.nodes[*open].closing_name.is_none();
            let depth =
                if is_definition && open[..depth].iter().skip(1).all(is_unclosed) { depth.min(1) } else { depth };
            for done in open.drain(depth..).rev() {
                close(&mut repaired, done);
            }
            open.push(index);
            repaired.keep(text, node.name.start - 1..node.name.end);
            let mut seen = Vec::new();
            for (name, whole) in node.attributes.iter().filter_map(|attribute| well_formed(text, attribute)) {
                if !seen.contains(&name) {
                    seen.push(name);
                    repaired.text.push(' ');
                    repaired.keep(text, whole);
                }
            }
            repaired.text.push('>');
            let code = &text[node.content.clone()];
            let is_wrapped = code.trim().starts_with("<![CDATA[") && code.trim().ends_with("]]>");
            if name == "Script" && (is_wrapped || !code.contains('<')) {
                repaired.keep(text, node.content.clone());
            }
        }
        for done in open.into_iter().rev() {
            close(&mut repaired, done);
        }
        repaired
    }

    fn keep(&mut self, text: &str, piece: Span) {
        let skipped = self.pieces.last().map_or(0, |(_, last)| last.end)..piece.start;
        self.text.extend(text[skipped].matches('\n'));
        self.pieces.push((self.text.len(), piece.clone()));
        self.text += &text[piece];
    }

    /// Where an offset of the repaired text is in the original.
    pub(super) fn original(&self, offset: usize) -> usize {
        let piece = self.pieces[..self.pieces.partition_point(|(start, _)| *start <= offset)].last();
        piece.map_or(0, |(start, was)| (was.start + offset - start).min(was.end))
    }
}

/// An attribute's name and whole span, if it is well-formed.
fn well_formed<'a>(text: &'a str, attribute: &OutlineAttribute) -> Option<(&'a str, Span)> {
    let name = &text[attribute.name.clone()];
    let value = attribute.value.clone()?;
    let is_reference = |rest: &str| rest.split_once(';').is_some_and(|(name, _)| !name.contains(' '));
    let is_escaped = !text[value.clone()].contains('<') && text[value.clone()].split('&').skip(1).all(is_reference);
    (attribute.is_finished && is_escaped && name.starts_with(char::is_alphabetic))
        .then(|| (name, attribute.name.start..value.end + 1))
}
