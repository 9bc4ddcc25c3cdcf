//! Descriptors: the nested records in which Photoshop keeps fills, effects, text and artboards.

use super::bytes::{Bytes, damaged};
use crate::Result;

pub(super) const MAX_DEPTH: usize = 48;

/// A value in a descriptor or in a text layer's settings. Asking for what isn't there gives `Missing`.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Missing,
    Flag(bool),
    Number(f64),
    /// A string, or the name of an enumeration's member.
    Text(String),
    Raw(Vec<u8>),
    List(Vec<Value>),
    Record(Vec<(String, Value)>),
}

impl Value {
    /// Reads a descriptor, after skipping the `lead` bytes that come before its version.
    pub(crate) fn read_from(bytes: &mut Bytes<'_>, lead: usize) -> Result<Self> {
        bytes.take(lead + 4)?;
        record(bytes, 0)
    }

    pub(crate) fn get(&self, key: &str) -> &Self {
        let Self::Record(fields) = self else { return &Self::Missing };
        fields.iter().find(|(name, _)| name == key).map_or(&Self::Missing, |(_, value)| value)
    }

    pub(crate) fn exists(&self) -> bool {
        !matches!(self, Self::Missing)
    }

    pub(crate) fn flag(&self) -> Option<bool> {
        if let Self::Flag(flag) = self { Some(*flag) } else { None }
    }

    pub(crate) fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    /// The number, within a range that no later arithmetic can overflow.
    pub(crate) fn number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(number.clamp(-1e7, 1e7) as f32) } else { None }
    }

    pub(crate) fn number_or(&self, default: f32) -> f32 {
        self.number().unwrap_or(default)
    }

    /// A percentage as a fraction from 0 to 1. A missing one is 1.
    pub(crate) fn fraction(&self) -> f32 {
        (self.number_or(100.0) / 100.0).clamp(0.0, 1.0)
    }

    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

/// A key, without the spaces that pad a short one to four letters.
fn key(bytes: &mut Bytes<'_>) -> Result<String> {
    let length = match bytes.length(false)? {
        0 => 4,
        length => length,
    };
    Ok(String::from_utf8_lossy(bytes.take(length)?).trim_end().to_owned())
}

fn skip_class(bytes: &mut Bytes<'_>) -> Result {
    bytes.unicode_string()?;
    key(bytes).map(drop)
}

fn record(bytes: &mut Bytes<'_>, depth: usize) -> Result<Value> {
    skip_class(bytes)?;
    let fields = (0..bytes.u32()?).map(|_| Ok((key(bytes)?, value(bytes, depth + 1)?)));
    fields.collect::<Result<_>>().map(Value::Record)
}

fn value(bytes: &mut Bytes<'_>, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(damaged("its settings are nested too deeply"));
    }
    Ok(match &bytes.array()? {
        b"Objc" | b"GlbO" => record(bytes, depth)?,
        b"ObAr" => {
            bytes.u32()?;
            record(bytes, depth)?
        }
        b"VlLs" => Value::List((0..bytes.u32()?).map(|_| value(bytes, depth + 1)).collect::<Result<_>>()?),
        b"bool" => Value::Flag(bytes.u8()? != 0),
        b"long" => Value::Number(bytes.i32()?.into()),
        b"comp" => Value::Number(i64::from_be_bytes(bytes.array()?) as f64),
        b"doub" => Value::Number(bytes.f64()?),
        b"UntF" => {
            let _unit = bytes.u32()?;
            Value::Number(bytes.f64()?)
        }
        b"UnFl" => {
            let _unit = bytes.u32()?;
            Value::List((0..bytes.u32()?).map(|_| bytes.f64().map(Value::Number)).collect::<Result<_>>()?)
        }
        b"TEXT" => Value::Text(bytes.unicode_string()?),
        b"enum" => {
            let _enumeration = key(bytes)?;
            Value::Text(key(bytes)?)
        }
        b"tdta" | b"alis" | b"Pth " => Value::Raw(bytes.block(false)?.0.to_vec()),
        b"type" | b"GlbC" => {
            skip_class(bytes)?;
            Value::Missing
        }
        _ => return Err(damaged("a setting is of an unknown type")),
    })
}
