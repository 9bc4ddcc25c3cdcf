//! Escapes and isolates values, so that they can't affect the text around them.

use std::borrow::Cow;

use maodian_value::{Text, Value};

use crate::EvalError;
use crate::isolation::isolate_text;
use crate::markup::{escape_brackets, on_one_line};
use crate::output::Output;

/// What an expression's result is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Anything that isn't shown as text, such as a path or a condition. Values stay as they are.
    #[default]
    Data,
    /// A component's parameter, which may or may not be shown later. Values are isolated for direction only where
    /// they are joined into text that has right-to-left characters.
    Parameter,
    /// Plain text for a player. Values are isolated for direction.
    Text(TextDirection),
    /// Rich text. Values are treated as by [`escape_markup`](crate::escape_markup), unless they are `raw(…)`.
    Markup(TextDirection),
}

/// Which way the widget that shows a text runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextDirection {
    /// In the direction of the current language.
    #[default]
    OfLanguage,
    /// From left to right, in any language.
    LeftToRight,
    /// From right to left, in any language.
    RightToLeft,
}

/// The escaping and isolation to apply to a value. A value that is the whole text needs less of them than one that is
/// joined to other text.
#[derive(Clone, Copy)]
pub(crate) struct Sanitizer {
    escapes_brackets: bool,
    joins_lines: bool,
    isolates: bool,
    isolates_whole_text: bool,
    is_whole_text: bool,
}

impl Sanitizer {
    pub(crate) const NONE: Self = Self::without_isolation(Purpose::Data);

    pub(crate) const fn without_isolation(purpose: Purpose) -> Self {
        let is_markup = matches!(purpose, Purpose::Markup(_));
        Self {
            escapes_brackets: is_markup,
            joins_lines: is_markup,
            isolates: false,
            isolates_whole_text: false,
            is_whole_text: true,
        }
    }

    /// A lone value keeps its own direction, unless the widget has been given one.
    pub(crate) const fn with_isolation(purpose: Purpose) -> Self {
        let isolates_whole_text =
            matches!(purpose, Purpose::Text(TextDirection::OfLanguage) | Purpose::Markup(TextDirection::OfLanguage));
        Self { isolates: true, isolates_whole_text, ..Self::without_isolation(purpose) }
    }

    /// For values that are joined to other text.
    pub(crate) fn for_pieces(self) -> Self {
        Self { is_whole_text: false, ..self }
    }

    pub(super) fn keeping_lines(self) -> Self {
        Self { joins_lines: false, ..self }
    }

    /// For text written in a layout, whose direction and line breaks are intended.
    pub(super) fn only_brackets(self) -> Self {
        Self { escapes_brackets: self.escapes_brackets, ..Self::NONE }
    }

    /// For the pieces of a text whose brackets will be escaped as a whole.
    pub(super) fn except_brackets(self) -> Self {
        Self { escapes_brackets: false, ..self }
    }

    pub(super) fn changes_text(self) -> bool {
        self.escapes_brackets || self.joins_lines || self.isolates
    }

    #[inline]
    pub(crate) fn apply(self, value: Value) -> Result<Value, EvalError> {
        if !self.changes_text() {
            return Ok(value);
        }
        match value {
            Value::Nil | Value::Bool(_) | Value::Int(_) | Value::Number(_) => Ok(value),
            Value::Text(text) => Ok(self.apply_to_text(text).into()),
            other if self.escapes_brackets => Ok(self.apply_to_text(Output::of(other)?).into()),
            other => Ok(other),
        }
    }

    fn apply_to_text(self, mut text: Text) -> Text {
        if self.joins_lines && !self.is_whole_text {
            text = changed(text, on_one_line);
        }
        if self.escapes_brackets {
            text = changed(text, escape_brackets);
        }
        if self.isolates && (self.isolates_whole_text || !self.is_whole_text) {
            text = changed(text, isolate_text);
        }
        text
    }
}

fn changed(text: Text, change: fn(&str) -> Cow<'_, str>) -> Text {
    match change(&text) {
        Cow::Owned(other) => other.into(),
        Cow::Borrowed(_) => text,
    }
}
