//! Translations, and the choice of language.

#[cfg_attr(not(feature = "fluent"), path = "no_catalog.rs")]
mod catalog;
#[cfg(feature = "fluent")]
mod limits;
#[cfg(feature = "fluent")]
mod pseudo;

use std::fmt;

use maodian_value::{Text, Value, closest};
use smol_str::ToSmolStr;
use unic_langid::{CharacterDirection, LanguageIdentifier};

use self::catalog::Catalog;
use crate::error::excerpt;
use crate::{EvalError, SyntaxError};

/// Gives the value of a message's `$variable`.
type Variables<'a> = &'a mut dyn FnMut(&str) -> Result<Value, EvalError>;

/// Fluent messages in any number of languages.
///
/// It doesn't know the [`Store`](crate::Store): after changing it, raise [`Reads::LANGUAGE`](crate::Reads::LANGUAGE).
#[derive(Default)]
#[doc(hidden)]
pub struct Messages {
    catalogs: Vec<(Text, Catalog)>,
    language: Option<Text>,
    default_language: Option<Text>,
    /// The catalogs to look in, best first.
    chain: Vec<usize>,
}

impl Messages {
    /// The language that shows the default language accented and longer, to find untranslated and cramped text.
    pub const PSEUDO: &str = "pseudo";

    /// Adds a Fluent file to a language such as `zh-CN`, and gives its faults. The sound messages are kept, and
    /// replace any that earlier files gave the same names.
    pub fn add(&mut self, language: &str, source: &str) -> Vec<SyntaxError> {
        let Some(identifier) = identify(language).filter(|_| !language.eq_ignore_ascii_case(Self::PSEUDO)) else {
            let error = SyntaxError::new(format!("`{}` is not a language", excerpt(language)), 0..0);
            return vec![error.with_help("a language is a tag such as `en`, `zh-CN` or `zh-Hant`")];
        };
        let tag = identifier.to_smolstr();
        let index = self.position(&tag).unwrap_or_else(|| {
            self.catalogs.push((tag, Catalog::new(identifier)));
            self.catalogs.len() - 1
        });
        self.choose();
        self.catalogs[index].1.add(source)
    }

    /// Forgets every message, before files are loaded again. The choice of languages stays.
    pub fn clear(&mut self) {
        self.catalogs.clear();
        self.choose();
    }

    /// Chooses the language to show. Letter case and `_` for `-` don't matter.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(normalize(language));
        self.choose();
    }

    /// Chooses the language that stands in for missing messages.
    pub fn set_default_language(&mut self, language: &str) {
        self.default_language = Some(normalize(language));
        self.choose();
    }

    /// The language that was chosen, or else the default one.
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or_else(|| self.default_language())
    }

    /// The language that was chosen, if one was.
    pub fn chosen_language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The language that stands in for missing messages: as set, or else the first that was added, or else `en`.
    pub fn default_language(&self) -> &str {
        self.default_language.as_deref().or_else(|| self.languages().next()).unwrap_or("en")
    }

    /// The languages that have files, in the order added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.catalogs.iter().map(|(tag, _)| tag.as_str())
    }

    /// The language whose files are looked in first.
    pub fn shown_language(&self) -> Option<&str> {
        self.chain.first().map(|index| self.catalogs[*index].0.as_str())
    }

    /// Whether the language being shown is written from right to left. One with no files shows the default language.
    pub fn is_right_to_left(&self) -> bool {
        let shown = self.shown_language().unwrap_or_else(|| self.language());
        identify(shown).is_some_and(|language| language.character_direction() == CharacterDirection::RTL)
    }

    /// Whether `name` or `name.attribute` can be shown, in the language or one that it falls back to.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The languages that don't translate `name`. `zh-CN` does if `zh` does.
    pub fn missing_in(&self, name: &str) -> Vec<&str> {
        self.languages().filter(|tag| !self.family(tag).iter().any(|index| self.catalogs[*index].1.has(name))).collect()
    }

    /// The name of every message and `message.attribute` in any language, sorted.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.catalogs.iter().flat_map(|(_, catalog)| catalog.names()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A message's text, with its variables taken from the map `arguments`.
    pub fn format(&self, name: &str, arguments: &Value) -> Result<Text, EvalError> {
        self.resolve(name, &mut |variable| Ok(arguments.field(variable).clone()))
    }

    pub(crate) fn resolve(&self, name: &str, variables: Variables) -> Result<Text, EvalError> {
        let catalog = self.find(name).ok_or_else(|| {
            let meant = closest(name, self.names()).filter(|meant| *meant != name);
            let help = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            EvalError::new(format!("no message `{}` in `{}`{help}", excerpt(name), self.language()))
        })?;
        catalog.format(name, variables)
    }

    fn find(&self, name: &str) -> Option<&Catalog> {
        self.chain.iter().map(|index| &self.catalogs[*index].1).find(|catalog| catalog.has(name))
    }

    fn position(&self, tag: &str) -> Option<usize> {
        self.languages().position(|known| known == tag)
    }

    /// The catalogs of `zh-Hans-CN`, `zh-Hans` and `zh`; if there are none, those of any other `zh-…`, closest first.
    fn family(&self, tag: &str) -> Vec<usize> {
        let shorter = std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once('-')?.0));
        let mut family: Vec<_> = shorter.filter_map(|tag| self.position(tag)).collect();
        if family.is_empty() {
            let other = |index: &usize| self.catalogs[*index].0.split('-');
            family.extend((0..self.catalogs.len()).filter(|index| other(index).next() == tag.split('-').next()));
            family.sort_by_key(|index| {
                let shared = other(index).filter(|part| tag.split('-').any(|own| own == *part)).count();
                let is_same_script = is_traditional_chinese(tag) == is_traditional_chinese(&self.catalogs[*index].0);
                std::cmp::Reverse((is_same_script, shared))
            });
        }
        family
    }

    fn choose(&mut self) {
        self.chain = [self.family(self.language()), self.family(self.default_language())].concat();
        let is_pseudo = self.language() == Self::PSEUDO;
        self.catalogs.iter_mut().for_each(|(_, catalog)| catalog.set_pseudo(is_pseudo));
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Messages").field("language", &self.language()).finish_non_exhaustive()
    }
}

/// Systems name it by script or by region, and projects do too.
fn is_traditional_chinese(tag: &str) -> bool {
    !tag.contains("-Hans") && tag.split('-').any(|part| ["Hant", "TW", "HK", "MO"].contains(&part))
}

/// Also takes a POSIX locale, such as `zh_CN.UTF-8`.
fn identify(language: &str) -> Option<LanguageIdentifier> {
    language.trim().split('.').next()?.parse().ok()
}

fn normalize(language: &str) -> Text {
    identify(language).map_or_else(|| language.into(), |identifier| identifier.to_smolstr())
}
