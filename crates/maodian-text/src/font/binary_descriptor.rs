//! BMFont's binary descriptor, version 3: a signature, then blocks that each start with a type and a length.

use super::FontError;
use super::descriptor::Record;

pub(super) const SIGNATURE: &[u8] = b"BMF";
const VERSION: u8 = 3;

const INFO_BLOCK: u8 = 1;
const COMMON_BLOCK: u8 = 2;
const PAGES_BLOCK: u8 = 3;
const CHARACTERS_BLOCK: u8 = 4;
const KERNING_BLOCK: u8 = 5;

// BMFont's manual counts a byte's bits from the highest.
const ITALIC: u8 = 0x20;
const BOLD: u8 = 0x10;

/// Converts a binary descriptor to the records that the text format of the same font would have.
pub(super) fn records(bytes: &[u8]) -> Result<Vec<Record<'_>>, FontError> {
    let (&version, mut rest) = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first).ok_or_else(truncated)?;
    if version != VERSION {
        return Err(FontError::new(format!(
            "this binary BMFont descriptor is of version {version}, not {VERSION}; export it again, or as text"
        )));
    }
    let mut records = Vec::new();
    while !rest.is_empty() {
        let (&[kind, length @ ..], after) = rest.split_first_chunk::<5>().ok_or_else(truncated)?;
        let (block, after) = after.split_at_checked(u32::from_le_bytes(length) as usize).ok_or_else(truncated)?;
        match kind {
            INFO_BLOCK => records.push(info(block).ok_or_else(truncated)?),
            COMMON_BLOCK => records.push(common(block.first_chunk().ok_or_else(truncated)?)),
            PAGES_BLOCK => records.extend(pages(block)),
            CHARACTERS_BLOCK => records.extend(block.as_chunks().0.iter().map(character)),
            KERNING_BLOCK => records.extend(block.as_chunks().0.iter().map(kerning)),
            _ => {}
        }
        rest = after;
    }
    Ok(records)
}

fn truncated() -> FontError {
    FontError::new("the binary BMFont descriptor is truncated or corrupt")
}

fn info(block: &[u8]) -> Option<Record<'_>> {
    let (fixed, name) = block.split_first_chunk::<14>()?;
    let has = |flag: u8| i32::from(fixed[2] & flag != 0);
    let numbers = [("size", signed(fixed, 0)), ("bold", has(BOLD)), ("italic", has(ITALIC))];
    Some(Record::of_numbers("info", &numbers).with_text("face", name.split(|byte| *byte == 0).next()?))
}

fn common(block: &[u8; 11]) -> Record<'static> {
    // The other bits of the last byte are reserved, and exporters disagree on which end `packed` is at.
    let is_packed = i32::from(block[10] != 0);
    Record::of_numbers(
        "common",
        &[("lineHeight", unsigned(block, 0)), ("base", signed(block, 2)), ("packed", is_packed)],
    )
}

fn pages(block: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let names = block.split(|byte| *byte == 0).filter(|name| !name.is_empty());
    names.zip(0..).map(|(name, id)| Record::of_numbers("page", &[("id", id)]).with_text("file", name))
}

fn character<'a>(entry: &[u8; 20]) -> Record<'a> {
    let numbers = [
        ("id", long(entry, 0)),
        ("x", unsigned(entry, 4)),
        ("y", unsigned(entry, 6)),
        ("width", unsigned(entry, 8)),
        ("height", unsigned(entry, 10)),
        ("xoffset", signed(entry, 12)),
        ("yoffset", signed(entry, 14)),
        ("xadvance", signed(entry, 16)),
        ("page", entry[18].into()),
    ];
    Record::of_numbers("char", &numbers)
}

fn kerning<'a>(entry: &[u8; 10]) -> Record<'a> {
    Record::of_numbers(
        "kerning",
        &[("first", long(entry, 0)), ("second", long(entry, 4)), ("amount", signed(entry, 8))],
    )
}

fn unsigned(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn long(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
