//! Checks and converts the values that are written to properties.

use maodian_value::{Kind, Value};

use super::common::{HEIGHT, SIZE, WIDTH};
use super::{PropertyInfo, Storage};
use crate::{Error, ErrorKind, Result};

/// Fits a value to a property, and makes a path that was written in `file` start at the root.
#[inline]
pub(crate) fn parse_value(info: &PropertyInfo, value: Value, file: &str) -> Result<Value> {
    let invalid = |message, help| Error::of(ErrorKind::Value, format!("invalid `{}`: {message}", info.name), help);
    let is_resolved = matches!(value, Value::Path(_));
    match info.kind.coerce(value) {
        Ok(Value::Path(path)) if !is_resolved && !path.starts_with("host:") => {
            match maodian_vfs::resolve(file, &path) {
                Ok(resolved) if *resolved == *path => Ok(Value::Path(path)),
                Ok(resolved) => Ok(Value::Path(resolved.into())),
                Err(error) => Err(invalid(error.to_string(), None)),
            }
        }
        Ok(value) if matches!(info.kind, Kind::Size | Kind::Sizes) && is_misplaced_size(info, &value) => {
            Err(invalid("only `width`, `height` and `size` take `fit` or another widget's size".to_owned(), None))
        }
        Ok(value) => Ok(value),
        Err(error) if info.storage.contains(Storage::PER_ITEM) => {
            let help = "give it a binding: `{item.level > 10}` in XML, or `bind(\"item.level > 10\")` in Lua";
            Err(invalid(error.message, Some(help.into())))
        }
        Err(error) => Err(invalid(error.message, error.help)),
    }
}

#[inline]
fn is_misplaced_size(info: &PropertyInfo, value: &Value) -> bool {
    let sizes = value.as_list().unwrap_or(std::slice::from_ref(value));
    sizes.iter().any(|size| matches!(size, Value::DerivedSize(_)))
        && ![WIDTH.key(), HEIGHT.key(), SIZE.key()].contains(&info.key)
}
