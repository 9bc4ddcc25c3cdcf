//! Excel's workbooks: a zip of XML files, as ECMA-376 describes them. Only cells of text matter here.

mod read;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;

/// A column's letters, from its number from 0.
fn column_name(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}

/// The character that a text starts with, if that is written as `_x000D_`: the format's escape for what XML can't hold.
fn escaped_character(text: &str) -> Option<char> {
    let digits = text.strip_prefix("_x")?.get(..5)?.strip_suffix('_')?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}
