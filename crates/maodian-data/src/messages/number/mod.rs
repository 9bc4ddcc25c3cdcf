//! Numbers in messages: how they are rounded and spelt, and which variant they select.

mod decimal;
mod options;
mod symbols;
mod table;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use self::decimal::Decimal;
pub(super) use self::options::Options;
pub(super) use self::symbols::Symbols;
use crate::Locale;

/// A language's rules for counts and for ranks.
pub(super) struct Plurals {
    cardinal: Option<PluralRules>,
    ordinal: Option<PluralRules>,
}

impl Plurals {
    /// A language that has no rules gets those of English.
    pub(super) fn of(locale: &Locale) -> Self {
        let regional = format!("{}-{}", locale.language(), locale.region().unwrap_or_default());
        let rules = |kind| {
            let mut tags = [regional.as_str(), locale.language(), "en"].into_iter();
            tags.find_map(|tag| PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, kind).ok())
        };
        Self { cardinal: rules(PluralRuleType::CARDINAL), ordinal: rules(PluralRuleType::ORDINAL) }
    }
}

#[derive(Clone)]
pub(super) struct Number {
    value: Decimal,
    /// `None` unless it has passed through `NUMBER`.
    pub(super) options: Option<Options>,
}

impl Number {
    pub(super) fn parse(text: &str) -> Option<Self> {
        Some(Self { value: Decimal::parse(text)?, options: None })
    }

    /// Whether the number, as it is shown, equals a variant's numeric key.
    pub(super) fn is(&self, key: &str) -> bool {
        let Some(mut key) = Decimal::parse(key) else { return false };
        if self.options.is_some_and(|options| options.is_percent) {
            key.multiply_by_100();
        }
        self.rounded().equals(&key)
    }

    /// The plural category of the number as it is shown, such as `one` or `few`.
    pub(super) fn category(&self, plurals: &Plurals) -> &'static str {
        let is_ordinal = self.options.is_some_and(|options| options.is_ordinal);
        let rules = if is_ordinal { &plurals.ordinal } else { &plurals.cardinal };
        match rules.as_ref().and_then(|rules| rules.select(self.rounded().plural_operands()).ok()) {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            Some(PluralCategory::OTHER) | None => "other",
        }
    }

    pub(super) fn spell(&self, symbols: &Symbols) -> String {
        let Some(options) = self.options else { return self.spell_plainly(symbols) };
        let value = self.rounded();
        let [before, after] = if options.is_percent { symbols.percent } else { [""; 2] };
        let mut text = [if value.is_negative { symbols.minus } else { "" }, before].concat();

        let whole = format!("{:0>width$}", value.whole(), width = options.fewest_integer_digits.max(1));
        let is_grouped = whole.len() >= options.groups_from.unwrap_or(symbols.groups_from);
        for (position, digit) in whole.char_indices() {
            text.push(symbols.digit(digit));
            let following = whole.len() - position - 1;
            if is_grouped && following >= 3 && (following - 3).is_multiple_of(symbols.upper_group) {
                text.push_str(symbols.separator);
            }
        }
        if !value.fraction().is_empty() {
            text.push_str(symbols.point);
            text.extend(value.fraction().chars().map(|digit| symbols.digit(digit)));
        }
        text + after
    }

    /// Formats a number that didn't pass through `NUMBER`. It may be a year or a code, so only its decimal point is
    /// localised.
    fn spell_plainly(&self, symbols: &Symbols) -> String {
        let sign = if self.value.is_negative { "-" } else { "" };
        let point = match self.value.fraction() {
            "" => "",
            _ if symbols.zero == '0' => symbols.point,
            _ => ".",
        };
        format!("{sign}{:0>1}{point}{}", self.value.whole(), self.value.fraction())
    }

    fn rounded(&self) -> Decimal {
        let mut value = self.value.clone();
        let Some(Options { is_percent, fraction, significant, .. }) = self.options else { return value };
        if is_percent {
            value.multiply_by_100();
        }
        if significant.fewest.or(significant.most).is_some() {
            value.fit_significant(significant.fewest.unwrap_or(1), significant.most.unwrap_or(21));
        } else {
            let fewest = fraction.fewest.unwrap_or(0);
            value.fit_fraction(fewest, fraction.most.unwrap_or(fewest.max(if is_percent { 0 } else { 3 })));
        }
        value
    }
}
