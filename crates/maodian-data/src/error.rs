use std::fmt;
use std::ops::Range;

/// Why an expression, a path or a message file can't be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes of the text that was given. Both ends are between characters.
    pub range: Range<usize>,
    /// What was probably meant.
    pub help: Option<String>,
    /// Whether the text can still be used, with the faulty part left out.
    pub is_warning: bool,
}

impl SyntaxError {
    pub(crate) fn new(message: impl Into<String>, range: Range<usize>) -> Self {
        Self { message: message.into(), range, help: None, is_warning: false }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for SyntaxError {}

/// Why data can't be written or converted. The store is left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    message: Box<str>,
    is_past_limit: bool,
}

impl DataError {
    #[cold]
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string().into(), is_past_limit: false }
    }

    #[cold]
    pub(crate) fn past_limit(message: impl fmt::Display) -> Self {
        Self { is_past_limit: true, ..Self::new(message) }
    }

    /// Whether the data is too large or too deep, rather than of the wrong kind.
    pub fn is_past_limit(&self) -> bool {
        self.is_past_limit
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for DataError {}

/// Why an expression or a message has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvalError(Box<str>);

impl EvalError {
    #[cold]
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EvalError {}

/// The start of `text`, short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
