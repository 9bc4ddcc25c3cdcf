//! The symbols that a language writes numbers with.

use super::table::TABLE;
use crate::Locale;

const ENGLISH: Symbols = Symbols::new('0', ".", ",", 3, 4, "-", ["", "%"]);

pub(in crate::messages) struct Symbols {
    /// The first of its ten digits.
    pub(super) zero: char,
    pub(super) point: &'static str,
    pub(super) separator: &'static str,
    /// The digits in each group but the last, which has three.
    pub(super) upper_group: usize,
    /// The fewest digits that are split into groups.
    pub(super) groups_from: usize,
    pub(super) minus: &'static str,
    /// What stands before and after a percentage.
    pub(super) percent: [&'static str; 2],
}

impl Symbols {
    pub(super) const fn new(
        zero: char,
        point: &'static str,
        separator: &'static str,
        upper_group: usize,
        groups_from: usize,
        minus: &'static str,
        percent: [&'static str; 2],
    ) -> Self {
        Self { zero, point, separator, upper_group, groups_from, minus, percent }
    }

    pub(in crate::messages) fn of(locale: &Locale) -> &'static Self {
        let language = locale.language();
        let narrower = [locale.region(), locale.script()].into_iter().flatten();
        let mut tags = narrower.map(|subtag| format!("{language}-{subtag}")).chain([language.to_owned()]);
        let row = tags.find_map(|tag| TABLE.iter().find(|(tags, _)| tags.split(' ').any(|own| own == tag)));
        row.map_or(&ENGLISH, |(_, symbols)| symbols)
    }

    /// The language's own form of an ASCII digit.
    pub(super) fn digit(&self, ascii: char) -> char {
        ascii.to_digit(10).and_then(|value| char::from_u32(u32::from(self.zero) + value)).unwrap_or(ascii)
    }
}
