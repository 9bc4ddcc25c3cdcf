//! The named arguments of `NUMBER`, which mean what they do in JavaScript's `Intl.NumberFormat`.

use fluent_syntax::ast::{InlineExpression, NamedArgument};

const MAX_DIGITS: usize = 21;
const SUPPORTED: &str = "`type`, `style`, `useGrouping`, `minimumIntegerDigits`, `minimumFractionDigits`, \
    `maximumFractionDigits`, `minimumSignificantDigits` and `maximumSignificantDigits`";

#[derive(Clone, Copy, Default)]
pub(super) struct Digits {
    pub(super) fewest: Option<usize>,
    pub(super) most: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub(in crate::messages) struct Options {
    pub(in crate::messages) is_ordinal: bool,
    pub(super) is_percent: bool,
    /// The fewest digits that are split into groups, if that isn't left to the language.
    pub(super) groups_from: Option<usize>,
    pub(super) fewest_integer_digits: usize,
    pub(super) fraction: Digits,
    pub(super) significant: Digits,
}

impl Options {
    /// Applies one option. The error says what is supported instead.
    pub(in crate::messages) fn set(&mut self, argument: &NamedArgument<&str>) -> Result<(), String> {
        let value = match argument.value {
            InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value } => value,
            // `useGrouping: false`, with the quotes forgotten.
            InlineExpression::MessageReference { ref id, attribute: None } => id.name,
            _ => "",
        };
        let digits = |least: usize| {
            let count = value.parse().ok().filter(|count| (least..=MAX_DIGITS).contains(count));
            count.ok_or_else(|| format!("it takes a whole number from {least} to {MAX_DIGITS}"))
        };
        match (argument.name.name, value) {
            ("type", "cardinal" | "ordinal") => self.is_ordinal = value == "ordinal",
            ("type", _) => return Err(r#"it takes "cardinal" or "ordinal""#.into()),
            ("style", "decimal" | "percent") => self.is_percent = value == "percent",
            ("style", _) => return Err(r#"it takes "decimal" or "percent"; write a unit beside the number"#.into()),
            ("useGrouping", "auto" | "true") => self.groups_from = None,
            ("useGrouping", "always") => self.groups_from = Some(4),
            ("useGrouping", "min2") => self.groups_from = Some(5),
            ("useGrouping", "false" | "0") => self.groups_from = Some(usize::MAX),
            ("useGrouping", _) => return Err(r#"it takes "auto", "true", "false", "always" or "min2""#.into()),
            ("minimumIntegerDigits", _) => self.fewest_integer_digits = digits(1)?,
            ("minimumFractionDigits", _) => self.fraction.fewest = Some(digits(0)?),
            ("maximumFractionDigits", _) => self.fraction.most = Some(digits(0)?),
            ("minimumSignificantDigits", _) => self.significant.fewest = Some(digits(1)?),
            ("maximumSignificantDigits", _) => self.significant.most = Some(digits(1)?),
            _ => return Err(format!("its options are {SUPPORTED}")),
        }
        Ok(())
    }
}
