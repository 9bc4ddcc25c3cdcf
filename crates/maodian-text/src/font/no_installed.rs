//! The machine's fonts in a build without the `system-fonts` feature: there are none.

use super::Face;

#[derive(Default)]
pub(crate) struct Installed {
    locale: String,
}

impl Installed {
    pub(crate) fn set_allowed(&mut self, _allowed: bool) -> bool {
        false
    }

    pub(crate) fn set_locale(&mut self, locale: &str) -> bool {
        std::mem::replace(&mut self.locale, locale.to_owned()) != locale
    }

    pub(crate) fn is_scanned(&self) -> bool {
        false
    }

    pub(super) fn family_named(&mut self, _name: &str) -> Option<String> {
        None
    }

    pub(super) fn family_with(&mut self, _characters: &[char], _emoji: bool) -> Option<String> {
        None
    }

    pub(super) fn faces_of(&self, _family: &str) -> Vec<Face> {
        Vec::new()
    }
}
