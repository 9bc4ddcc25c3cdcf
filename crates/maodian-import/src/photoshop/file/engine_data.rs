//! A text layer's characters and styles, which are written in a syntax like PostScript's.

use super::bytes::{Bytes, damaged, from_utf16};
use super::descriptor::{MAX_DEPTH, Value};
use crate::Result;

pub(crate) fn read_engine_data(bytes: &[u8]) -> Result<Value> {
    value(&mut Bytes(bytes), 0)
}

/// Skips white space, and then `token` if that comes next.
fn accept(bytes: &mut Bytes<'_>, token: &[u8]) -> bool {
    bytes.0 = bytes.0.trim_ascii_start();
    let Some(rest) = bytes.0.strip_prefix(token) else { return false };
    bytes.0 = rest;
    true
}

fn word(bytes: &mut Bytes<'_>) -> Result<String> {
    let length = bytes.0.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"/[]<>(".contains(byte)).count();
    if length == 0 {
        return Err(damaged("its text settings don't parse"));
    }
    Ok(String::from_utf8_lossy(bytes.take(length)?).into_owned())
}

fn value(bytes: &mut Bytes<'_>, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(damaged("its text settings are nested too deeply"));
    }
    if accept(bytes, b"<<") {
        let mut fields = Vec::new();
        while !accept(bytes, b">>") {
            accept(bytes, b"/");
            fields.push((word(bytes)?, value(bytes, depth + 1)?));
        }
        return Ok(Value::Record(fields));
    }
    if accept(bytes, b"[") {
        let mut items = Vec::new();
        while !accept(bytes, b"]") {
            items.push(value(bytes, depth + 1)?);
        }
        return Ok(Value::List(items));
    }
    if accept(bytes, b"(") {
        return string(bytes).map(Value::Text);
    }
    accept(bytes, b"/");
    let word = word(bytes)?;
    let number = word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
    Ok(number.or(word.parse().ok().map(Value::Flag)).unwrap_or(Value::Text(word)))
}

/// Escapes apply to single bytes, even inside a UTF-16 character.
fn string(bytes: &mut Bytes<'_>) -> Result<String> {
    let mut content = Vec::new();
    loop {
        match bytes.u8()? {
            b')' => break,
            b'\\' => content.push(bytes.u8()?),
            byte => content.push(byte),
        }
    }
    Ok(content.strip_prefix(b"\xfe\xff").map_or_else(|| String::from_utf8_lossy(&content).into_owned(), from_utf16))
}
