//! Takes the catalog's place in a build without Fluent.

use maodian_value::Text;

use super::Variables;
use crate::{EvalError, Locale, SyntaxError};

const LEFT_OUT: &str = "this build has no messages, because the `fluent` feature is off";

pub(super) struct Catalog;

impl Catalog {
    pub(super) fn new(_: &Locale) -> Self {
        Self
    }

    pub(super) fn add(&mut self, _: &str) -> Vec<SyntaxError> {
        vec![SyntaxError::new(LEFT_OUT, 0..0)]
    }

    pub(super) fn set_locale(&mut self, _: &Locale, _: bool) {}

    pub(super) fn has(&self, _: &str) -> bool {
        false
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    pub(super) fn names_near(&self, _: &str) -> Vec<&str> {
        Vec::new()
    }

    pub(super) fn format(&self, _: &str, _: Variables) -> Result<Text, EvalError> {
        Err(EvalError::new(LEFT_OUT))
    }
}
