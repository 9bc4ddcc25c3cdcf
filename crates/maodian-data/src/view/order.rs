//! The order that `sort-by` asks for. Each item gets a key of bytes, so that sorting never looks at the items again.

use maodian_value::{TableKey, Value};
use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::{DataError, Step};

/// Keys compare as their bytes do. No key of an order is the beginning of a longer one.
pub(super) type SortKey = SmallVec<[u8; 32]>;

/// Every item's key holds all of the fields, so their number multiplies the memory.
const MOST_FIELDS: usize = 8;

/// The first byte of a field's part of a key.
const BOOLEAN: u8 = 1;
const NUMBER: u8 = 2;
const TEXT: u8 = 3;
/// It is never inverted, so that an item without the field comes last in both directions.
const MISSING: u8 = u8::MAX;

/// Which fields items are sorted by, and in which direction. The default leaves them as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    fields: Vec<Field>,
    is_descending: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    path: FieldPath,
    is_reversed: bool,
}

/// The way from an item to one of its values: `name`, `seller.name`, `2`, or `item` for an item that is no table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldPath(Vec<Step>);

impl FieldPath {
    /// Reads names that are joined by dots.
    pub fn parse(text: &str) -> Self {
        Self(text.split('.').map(|name| TableKey::from(name).into()).collect())
    }

    /// The value in `item`, or `Nil`.
    #[inline]
    pub fn value_in<'a>(&self, item: &'a Value) -> &'a Value {
        if !item.is_table() && matches!(&self.0[..], [Step::Key(name)] if name == "item") {
            return item;
        }
        self.0.iter().fold(item, |table, step| step.follow_either(table))
    }
}

impl SortOrder {
    /// Reads fields that are separated by spaces or commas. A `-` before a field reverses it, and `is_descending`
    /// reverses them all, or the items themselves if there is no field.
    pub fn parse(fields: &str, is_descending: bool) -> Result<Self, DataError> {
        let names = fields.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
        let fields = names.take(MOST_FIELDS + 1).map(|name| Field {
            path: FieldPath::parse(name.strip_prefix('-').unwrap_or(name)),
            is_reversed: name.starts_with('-') != is_descending,
        });
        let fields: Vec<Field> = fields.collect();
        if fields.len() > MOST_FIELDS {
            return Err(DataError::past_limit(format!("`sort-by` has more fields than the limit of {MOST_FIELDS}")));
        }
        Ok(Self { fields, is_descending })
    }

    /// Whether the order is that of the items, from the last to the first.
    pub(super) fn is_backwards(&self) -> bool {
        self.is_descending && self.fields.is_empty()
    }

    pub(super) fn key(&self, item: &Value) -> SortKey {
        let mut key = SortKey::new();
        for field in &self.fields {
            let start = key.len();
            if !push_value(&mut key, field.path.value_in(item)) {
                key.push(MISSING);
            } else if field.is_reversed {
                for byte in &mut key[start..] {
                    *byte = !*byte;
                }
            }
        }
        key
    }
}

/// Returns false for a value that has no order.
fn push_value(key: &mut SortKey, value: &Value) -> bool {
    match value {
        Value::Bool(flag) => key.extend_from_slice(&[BOOLEAN, u8::from(*flag)]),
        Value::Int(whole) => {
            let nearest = *whole as f64;
            push_number(key, nearest, (i128::from(*whole) - nearest as i128) as i16);
        }
        Value::Number(number) if !number.is_nan() => push_number(key, *number, 0),
        _ => match value.as_str() {
            Some(text) => push_text(key, text),
            None => return false,
        },
    }
    true
}

/// `rest` is what a whole number above 2^53 lost by becoming a float.
fn push_number(key: &mut SortKey, number: f64, rest: i16) {
    const SIGN: u64 = 1 << 63;
    // Adding zero turns -0 into 0.
    let bits = (number + 0.0).to_bits();
    let ordered = if bits & SIGN == 0 { bits | SIGN } else { !bits };
    key.push(NUMBER);
    key.extend_from_slice(&ordered.to_be_bytes());
    key.extend_from_slice(&(rest.cast_unsigned() ^ 0x8000).to_be_bytes());
}

/// Text is compared in lower case, and Latin and Greek letters without their accents.
fn push_text(key: &mut SortKey, text: &str) {
    key.push(TEXT);
    let start = key.len();
    if text.is_ascii() {
        key.extend_from_slice(text.as_bytes());
    } else {
        for character in text.chars() {
            push_character(key, character);
        }
    }
    // UTF-8 has no byte 255, so adding 1 frees 0 to mark the end.
    for byte in &mut key[start..] {
        *byte = byte.to_ascii_lowercase() + 1;
    }
    key.push(0);
}

fn push_character(key: &mut SortKey, character: char) {
    let mut push = |letter: char| key.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
    match character {
        // Chinese, Japanese and Korean have no case, and looking it up is slow.
        '\0'..='\u{7f}' | '\u{3000}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => push(character),
        '\u{c0}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}' => decompose_canonical(character, |part| {
            if !is_combining_mark(part) {
                part.to_lowercase().for_each(&mut push);
            }
        }),
        _ => character.to_lowercase().for_each(push),
    }
}

/// The indices of `keys` in their order. Equal keys keep the order of their indices.
///
/// Comparing whole keys would jump about in memory. So this sorts by their first eight bytes, held beside each index,
/// and then sorts each run of equal ones by the next eight.
pub(super) fn sorted_indices(keys: &[SortKey]) -> Vec<u32> {
    const CHUNK: usize = size_of::<u64>();
    let mut entries: Vec<(u64, u32)> = (0..keys.len() as u32).map(|index| (0, index)).collect();
    let mut runs = vec![(0..entries.len(), 0)];
    while let Some((range, depth)) = runs.pop() {
        let mut start = range.start;
        let run = &mut entries[range];
        for (chunk, index) in run.iter_mut() {
            let rest = keys[*index as usize].get(depth..).unwrap_or_default();
            let length = rest.len().min(CHUNK);
            let mut bytes = [0; CHUNK];
            bytes[..length].copy_from_slice(&rest[..length]);
            *chunk = u64::from_be_bytes(bytes);
        }
        run.sort_unstable();
        for equal in run.chunk_by(|a, b| a.0 == b.0) {
            if equal.len() > 1 && keys[equal[0].1 as usize].len() > depth + CHUNK {
                runs.push((start..start + equal.len(), depth + CHUNK));
            }
            start += equal.len();
        }
    }
    entries.into_iter().map(|(_, index)| index).collect()
}
