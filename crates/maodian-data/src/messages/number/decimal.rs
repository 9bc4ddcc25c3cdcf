//! A number as its decimal digits, so that rounding is exact at any size.

use intl_pluralrules::operands::PluralOperands;

#[derive(Clone)]
pub(super) struct Decimal {
    pub(super) is_negative: bool,
    /// ASCII digits.
    digits: String,
    /// How many of the digits stand before the point.
    point: usize,
}

impl Decimal {
    /// Reads digits with an optional minus sign and point.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        let is_number = !whole.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| Self { is_negative: text.starts_with('-'), digits, point: whole.len() })
    }

    /// The digits before the point, without leading zeros.
    pub(super) fn whole(&self) -> &str {
        self.digits[..self.point].trim_start_matches('0')
    }

    pub(super) fn fraction(&self) -> &str {
        &self.digits[self.point..]
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
        (self.is_negative, self.whole(), self.fraction().trim_end_matches('0'))
            == (other.is_negative, other.whole(), other.fraction().trim_end_matches('0'))
    }

    pub(super) fn multiply_by_100(&mut self) {
        self.digits.push_str("00");
        self.point += 2;
    }

    pub(super) fn fit_fraction(&mut self, fewest: usize, most: usize) {
        self.round_after(self.point + most);
        self.end_at(self.point + fewest);
    }

    pub(super) fn fit_significant(&mut self, fewest: usize, most: usize) {
        self.round_after(self.first_significant() + most);
        self.end_at(self.first_significant() + fewest);
    }

    /// The position of the first digit that isn't zero, or else of the last one before the point.
    fn first_significant(&self) -> usize {
        self.digits.find(|digit| digit != '0').unwrap_or(self.point - 1)
    }

    /// Makes all but the first `kept` digits zero. Halves go away from zero.
    fn round_after(&mut self, kept: usize) {
        let Some(&first_dropped) = self.digits.as_bytes().get(kept) else { return };
        let mut length = self.digits.len();
        self.digits.truncate(kept);
        if first_dropped >= b'5' {
            self.digits.truncate(self.digits.trim_end_matches('9').len());
            match self.digits.pop() {
                Some(digit) => self.digits.push(char::from(digit as u8 + 1)),
                None => {
                    self.digits.push('1');
                    self.point += 1;
                    length += 1;
                }
            }
        }
        self.digits.extend(std::iter::repeat_n('0', length - self.digits.len()));
        self.is_negative &= self.digits.contains(|digit| digit != '0');
    }

    /// Adds or drops zeros at the end of the fraction, to come as near to `length` digits as the value allows.
    fn end_at(&mut self, length: usize) {
        let length = length.max(self.point).max(self.digits.trim_end_matches('0').len());
        self.digits.truncate(length);
        self.digits.extend(std::iter::repeat_n('0', length - self.digits.len()));
    }

    /// The operands for plural rules. A number of over 18 digits keeps its last 18, plus 10^18 so that it stays large.
    pub(super) fn plural_operands(&self) -> PluralOperands {
        let integer = |digits: &str| {
            let (upper, last) = digits.split_at(digits.len().saturating_sub(18));
            last.parse().unwrap_or(0) + if upper.contains(|digit| digit != '0') { 10_u64.pow(18) } else { 0 }
        };
        let whole = self.whole();
        let fraction = self.fraction();
        let trimmed = fraction.trim_end_matches('0');
        PluralOperands {
            n: format!("0{whole}.{fraction}").parse().unwrap_or(0.0),
            i: integer(whole),
            v: fraction.len(),
            w: trimmed.len(),
            f: integer(fraction),
            t: integer(trimmed),
        }
    }
}
