//! Formats numbers for players.

use maodian_value::{Text, Value};

use super::operators::{Number, whole, wrong_type};
use crate::error::excerpt;
use crate::output::Output;
use crate::{EvalError, is_isolation_mark, isolate_text, without_isolation};

/// Lua's `string.format`, for `%d %i %x %X %f %s %%`. Widths count characters, not bytes.
pub(super) fn format(pattern: &str, arguments: &[Value]) -> Result<Text, EvalError> {
    let mut output = Output::default();
    let mut rest = pattern;
    let mut arguments = arguments.iter();
    while let Some((before, after)) = rest.split_once('%') {
        output.push(before)?;
        if let Some(after) = after.strip_prefix('%') {
            output.push('%')?;
            rest = after;
            continue;
        }
        let (field, after) = Field::parse(after).ok_or_else(|| {
            let found = excerpt(after);
            EvalError::new(format!("`format` can't read `%{found}`; it knows `%d`, `%x`, `%.2f`, `%s` and `%%`"))
        })?;
        let argument = arguments.next().ok_or_else(|| EvalError::new("`format` has more `%` fields than values"))?;
        field.write(argument, &mut output)?;
        rest = after;
    }
    output.push(rest)?;
    Ok(output.finish())
}

/// One conversion specification: the part of a pattern after a `%`.
struct Field<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

impl<'a> Field<'a> {
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let (field, rest) = text.split_at(text.find(|c| !"-+ .0123456789".contains(c))?);
        let conversion = rest.chars().next().filter(|c| "dixXfs".contains(*c))?;
        let (flags, sizes) = field.split_at(field.find(|c| !"-+ 0".contains(c)).unwrap_or(field.len()));
        let size =
            |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|size| *size < 100) };
        let (width, precision) = match sizes.split_once('.') {
            Some((width, precision)) => (size(width)?, Some(size(precision)?)),
            None => (size(sizes)?, None),
        };
        Some((Self { flags, width, precision, conversion }, &rest[1..]))
    }

    fn write(&self, value: &Value, output: &mut Output) -> Result<(), EvalError> {
        match value {
            Value::Text(text) if text.contains(is_isolation_mark) => self.write_isolated(text, output),
            _ => self.write_plain(value, output),
        }
    }

    /// Writes text that has isolation marks. They are ignored in a number, and don't count towards the width or
    /// precision.
    fn write_isolated(&self, text: &str, output: &mut Output) -> Result<(), EvalError> {
        let plain = without_isolation(text);
        if self.conversion != 's' {
            return self.write_plain(&(*plain).into(), output);
        }
        let kept = self.precision.and_then(|most| plain.char_indices().nth(most)).map(|(end, _)| &plain[..end]);
        let body = kept.map_or(text.into(), isolate_text);
        let marks = body.matches(is_isolation_mark).count();
        Self { width: self.width + marks, precision: None, ..*self }.write_plain(&(*body).into(), output)
    }

    fn write_plain(&self, value: &Value, output: &mut Output) -> Result<(), EvalError> {
        let digits = self.precision.unwrap_or(1);
        let body = match (self.conversion, self.precision) {
            ('s', None) => Output::of(value),
            ('s', Some(most)) => Output::of(format_args!("{:.most$}", Output::of(value)?.as_str())),
            ('f', decimals) => {
                Output::of(format_args!("{:.*}", decimals.unwrap_or(6), Number::of(value, "%f")?.float()))
            }
            ('x', _) => Output::of(format_args!("{:0digits$x}", whole(value, "%x")?)),
            ('X', _) => Output::of(format_args!("{:0digits$X}", whole(value, "%X")?)),
            _ => {
                let whole = whole(value, "%d")?;
                Output::of(format_args!("{whole:0digits$}", digits = digits + usize::from(whole < 0)))
            }
        }?;
        let (sign, body) = match body.strip_prefix('-') {
            _ if !"dif".contains(self.conversion) => ("", body.as_str()),
            Some(unsigned) => ("-", unsigned),
            None => (["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or(""), body.as_str()),
        };
        let width = self.width.saturating_sub(sign.len());
        if self.flags.contains('-') {
            output.push(format_args!("{sign}{body:<width$}"))
        } else if self.flags.contains('0') && self.conversion != 's' {
            output.push(format_args!("{sign}{body:0>width$}"))
        } else {
            output.push(format_args!(
                "{:padding$}{sign}{body}",
                "",
                padding = width.saturating_sub(body.chars().count())
            ))
        }
    }
}

pub(super) fn thousands(number: &Value, separator: &str) -> Result<Text, EvalError> {
    let plain = Output::of(number)?;
    let (sign, unsigned) = plain.split_at(usize::from(plain.starts_with('-')));
    let (digits, fraction) = unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit()).unwrap_or(unsigned.len()));
    let mut output = Output::default();
    output.push(sign)?;
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            output.push(separator)?;
        }
        output.push(digit)?;
    }
    output.push(fraction)?;
    Ok(output.finish())
}

/// `1:05` or `2:01:05`. It rounds up, so that a countdown shows `0:00` only when it is over.
pub(super) fn duration(seconds: f64) -> Result<Text, EvalError> {
    if !seconds.is_finite() {
        return Err(wrong_type("duration", "a finite number", &seconds.into()));
    }
    let total = seconds.ceil() as u64;
    match (total / 3600, total / 60 % 60, total % 60) {
        (0, minutes, seconds) => Output::of(format_args!("{minutes}:{seconds:02}")),
        (hours, minutes, seconds) => Output::of(format_args!("{hours}:{minutes:02}:{seconds:02}")),
    }
}
