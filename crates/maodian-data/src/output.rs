use std::fmt::{self, Write};

use maodian_value::{Text, Value};
use smol_str::SmolStrBuilder;

use crate::EvalError;

/// The most bytes of text that an expression or a message may put together.
const LONGEST_TEXT: usize = 1 << 20;

/// Text being put together: bounded, and not allocated while it is short.
#[derive(Default)]
pub(crate) struct Output {
    text: SmolStrBuilder,
    length: usize,
}

impl Output {
    pub(crate) fn of(part: impl fmt::Display) -> Result<Text, EvalError> {
        let mut output = Self::default();
        output.push(part)?;
        Ok(output.finish())
    }

    pub(crate) fn push(&mut self, part: impl fmt::Display) -> Result<(), EvalError> {
        write!(self, "{part}").map_err(Self::too_long)
    }

    /// As [`push`](Self::push), without the cost of formatting for the usual values.
    #[inline]
    pub(crate) fn push_value(&mut self, value: &Value) -> Result<(), EvalError> {
        match value {
            Value::Text(text) => self.push_text(text),
            Value::Int(whole) => self.push_text(itoa::Buffer::new().format(*whole)),
            _ => self.push(value),
        }
    }

    #[inline]
    pub(crate) fn push_text(&mut self, text: &str) -> Result<(), EvalError> {
        self.write_str(text).map_err(Self::too_long)
    }

    pub(crate) fn too_long(_: fmt::Error) -> EvalError {
        EvalError::new("the text would be longer than the limit of 1 MiB")
    }

    #[inline]
    pub(crate) fn finish(self) -> Text {
        self.text.finish()
    }
}

impl Write for Output {
    #[inline]
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.length = self.length.saturating_add(part.len());
        if self.length > LONGEST_TEXT { Err(fmt::Error) } else { self.text.write_str(part) }
    }
}
