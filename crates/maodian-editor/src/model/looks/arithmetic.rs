//! Sums that are typed into a number field: `200/2`, `+=8`, `title.width+16*2`.

use maodian::Kind;

use super::words::words;
use crate::model::attributes::number;

/// Longer text is no sum that a person typed, and could nest deeply enough to overflow the stack.
const LONGEST: usize = 256;

/// A number plus a multiple of at most one thing that only layout knows: `%`, or a name such as `title.width`.
#[derive(Clone, Copy)]
struct Sum<'a> {
    units: f64,
    unknown: Option<(&'a str, f64)>,
}

impl<'a> Sum<'a> {
    fn plus(self, other: Self) -> Option<Self> {
        let unknown = match (self.unknown, other.unknown) {
            (Some((name, ours)), Some((same, theirs))) if name == same => Some((name, ours + theirs)),
            (Some(_), Some(_)) => return None,
            (ours, theirs) => ours.or(theirs),
        };
        Some(Self { units: self.units + other.units, unknown })
    }

    fn times(self, factor: f64) -> Self {
        Self { units: self.units * factor, unknown: self.unknown.map(|(name, own)| (name, own * factor)) }
    }

    fn plain(self) -> Option<f64> {
        self.unknown.is_none().then_some(self.units)
    }

    /// A percentage that multiplies or divides is a share: `200*50%` is 100.
    fn factor(self) -> Option<f64> {
        match self.unknown {
            Some(("%", percent)) if self.units == 0.0 => Some(percent / 100.0),
            _ => self.plain(),
        }
    }

    fn to_text(self, kind: Kind) -> Option<String> {
        let precise = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        let units = Some(self.units as f32).filter(|units| units.is_finite())?;
        let offset = match number(units) {
            zero if zero == "0" => String::new(),
            positive if units > 0.0 => format!("+{positive}"),
            negative => negative,
        };
        Some(match (self.unknown, kind) {
            (Some(("%", percent)), Kind::Fraction) => number(units + percent as f32 / 100.0),
            (Some(("%", percent)), _) => format!("{}%{offset}", number(percent as f32)),
            (Some((name, 1.0)), _) => format!("{name}{offset}"),
            (Some((name, factor)), _) => format!("{name}*{}{offset}", precise(factor)),
            (None, Kind::Integer) => number(units.round()),
            (None, Kind::Time) => format!("{}s", precise(self.units)),
            (None, _) => number(units),
        })
    }
}

/// What is left to read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(prefix);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn sum(&mut self) -> Option<Sum<'a>> {
        let mut sum = self.product()?;
        loop {
            if self.take("+") {
                sum = sum.plus(self.product()?)?;
            } else if self.take("-") {
                sum = sum.plus(self.product()?.times(-1.0))?;
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<Sum<'a>> {
        let mut product = self.term()?;
        loop {
            if self.take("*") {
                let other = self.term()?;
                product = match other.factor() {
                    Some(factor) => product.times(factor),
                    None => other.times(product.plain()?),
                };
            } else if self.take("/") {
                product = product.times(1.0 / self.term()?.factor()?);
            } else {
                return Some(product);
            }
        }
    }

    fn term(&mut self) -> Option<Sum<'a>> {
        if self.take("-") {
            return Some(self.term()?.times(-1.0));
        }
        if self.take("(") {
            return self.sum().filter(|_| self.take(")"));
        }
        self.0 = self.0.trim_start();
        if self.0.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
            return Some(Sum { units: 0.0, unknown: Some((self.name(), 1.0)) });
        }
        let end = self.0.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(self.0.len());
        let units = self.0[..end].parse().ok()?;
        self.0 = &self.0[end..];
        if self.take("%") {
            return Some(Sum { units: 0.0, unknown: Some(("%", units)) });
        }
        let suffixes = [("ms", 0.001), ("s", 1.0), ("px", 1.0), ("deg", 1.0), ("°", 1.0)];
        let scale = suffixes.into_iter().find(|(suffix, _)| self.take(suffix)).map_or(1.0, |(_, scale)| scale);
        Some(Sum { units: units * scale, unknown: None })
    }

    /// Reads a name such as `bag/first.width`. A slash after its dot divides.
    fn name(&mut self) -> &'a str {
        let mut has_dot = false;
        let is_past = |letter: char| {
            has_dot |= letter == '.';
            !(letter.is_alphanumeric() || "_.:%".contains(letter) || letter == '/' && !has_dot)
        };
        let (name, rest) = self.0.split_at(self.0.find(is_past).unwrap_or(self.0.len()));
        self.0 = rest;
        name
    }
}

fn evaluate(text: &str, kind: Kind) -> Option<String> {
    let mut reader = Reader(Some(text).filter(|text| text.len() <= LONGEST)?);
    reader.sum().filter(|_| reader.0.trim().is_empty())?.to_text(kind)
}

/// Maps what Chinese input methods type to ASCII.
fn ascii(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '×' => '*',
        '÷' | '、' => '/',
        '。' => '.',
        '−' | '—' => '-',
        _ => letter,
    }
}

/// The operator and the operand of an entry that changes the present value. `-8` is a number, so only `-=8` subtracts.
fn relative(typed: &str) -> Option<(char, &str)> {
    let operator = typed.chars().next().filter(|first| "+-*/".contains(*first))?;
    let rest = &typed[1..];
    rest.strip_prefix('=').or(Some(rest).filter(|_| operator != '-')).map(|operand| (operator, operand))
}

/// Works out what was typed for a value of this kind, which now is `present`. What a layout can say as it is, such as
/// `50%-8`, stays as typed. `None` if it is neither that nor a sum.
pub(crate) fn work_out(typed: &str, present: &str, kind: Kind) -> Option<String> {
    let typed: String = typed.trim().chars().map(ascii).collect();
    let is_valid = |text: &String| kind.parse(text).is_ok();
    if let Some((operator, operand)) = relative(&typed) {
        let changed = |word: &str| evaluate(&format!("({word}){operator}({operand})"), kind);
        let each = || words(present).into_iter().map(changed).collect::<Option<Vec<_>>>().map(|all| all.join(" "));
        return changed(present).or_else(each).filter(|text| !text.is_empty()).filter(is_valid);
    }
    let each = || words(&typed).into_iter().map(|word| evaluate(word, kind)).collect::<Option<Vec<_>>>();
    let worked_out = || evaluate(&typed, kind).or_else(|| Some(each()?.join(" ")));
    Some(typed.clone()).filter(is_valid).or_else(|| worked_out().filter(is_valid))
}
