//! `Edit`, `RichText` and `RichEdit`.
//!
//! All three show their text on a `Surface`, which shapes and paints the paragraphs in view and lets pointers
//! select. The two fields also keep a `Model`, which is all that editing changes.

mod field;
mod format;
mod keys;
mod markup;
mod model;
mod picture;
mod properties;
mod rich_text;
mod selection;
mod styled;
mod surface;

use maodian_core::{Error, ErrorKind, Result, Text, Value, WidgetType};

pub use self::field::Edit;

pub(crate) fn widget_types() -> [WidgetType; 5] {
    [
        surface::paragraph_type(),
        surface::effects_type(),
        field::edit_type(),
        rich_text::widget_type(),
        field::rich_edit_type(),
    ]
}

/// A method's first argument, where a number will also do.
fn text_argument(method: &str, arguments: &[Value]) -> Result<Text> {
    match arguments.first() {
        Some(Value::Text(text)) => Ok(text.clone()),
        Some(number @ (Value::Int(_) | Value::Number(_))) => Ok(number.to_string().into()),
        other => {
            let found = other.unwrap_or(&Value::Nil).describe();
            Err(Error::of(ErrorKind::Value, format!("`{method}` takes text, not {found}"), None))
        }
    }
}

/// The byte offset after a number of code points, clamped to the text.
fn byte_offset(text: &str, code_points: i64) -> usize {
    let count = usize::try_from(code_points.max(0)).unwrap_or(usize::MAX);
    text.char_indices().nth(count).map_or(text.len(), |(offset, _)| offset)
}

/// The bytes between the two counts of code points that `select` was given.
fn range_arguments(text: &str, arguments: &[Value]) -> Result<std::ops::Range<usize>> {
    let offset = |at| {
        Ok::<_, Error>(
            crate::scroll::number_argument("select", arguments, at)?.map(|count| byte_offset(text, count as i64)),
        )
    };
    let start = offset(0)?.unwrap_or(0);
    Ok(start..offset(1)?.unwrap_or(start))
}

/// A limit for which 0 means none.
fn limit(most: i64) -> Option<usize> {
    usize::try_from(most).ok().filter(|most| *most > 0)
}
