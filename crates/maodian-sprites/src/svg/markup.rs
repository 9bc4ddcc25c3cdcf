//! Limits on an SVG file's text, which are checked before it is parsed: the parser recurses, and expands entities.

use super::{MOST_DEPTH, MOST_FILE_BYTES};

const MOST_TAGS: usize = 200_000;
const MOST_ENTITIES: usize = 256;

/// The fault, in words that follow the file's name. Text that is not XML at all is left for the parser to explain.
pub(super) fn check(text: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    let mut tags = 0;
    let mut entities = 0;
    let mut longest_entity = 0;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let mut unparsed = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter();
        if let Some((inside, end)) = unparsed.find_map(|(start, end)| Some((tag.strip_prefix(start)?, end))) {
            rest = inside.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let (inside, after) = split_tag(tag);
        rest = after;
        if inside.starts_with("!ENTITY") {
            if inside.contains(['&', '<']) {
                return Err("has an entity that holds other entities or elements, past the SVG entity limit".into());
            }
            entities += 1;
            longest_entity = longest_entity.max(inside.len());
        } else if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with('!') {
            tags += 1;
            depth += usize::from(!inside.ends_with('/'));
        }
        if depth > MOST_DEPTH {
            return Err(format!("is past the SVG nesting limit of {MOST_DEPTH} elements"));
        }
        if tags > MOST_TAGS {
            return Err(format!("is past the SVG limit of {MOST_TAGS} elements"));
        }
    }
    if entities > MOST_ENTITIES || longest_entity.saturating_mul(text.matches('&').count()) > MOST_FILE_BYTES {
        return Err(format!(
            "is past the SVG entity limit of {MOST_ENTITIES} entities and {} MiB",
            MOST_FILE_BYTES >> 20
        ));
    }
    Ok(())
}

/// Splits what follows a `<` where the tag ends, or where a document type's declarations start.
fn split_tag(tag: &str) -> (&str, &str) {
    // The parser skips the other declarations up to the first `>`, whatever quotes they have.
    let has_quotes = !tag.starts_with('!') || tag.starts_with("!ENTITY") || tag.starts_with("!DOCTYPE");
    let mut quote = None;
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'"' | b'\'') if has_quotes => quote = Some(byte),
            (None, b'>') => return (&tag[..at], &tag[at + 1..]),
            (None, b'[') if tag.starts_with("!DOCTYPE") => return (&tag[..at], &tag[at + 1..]),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    (tag, "")
}
