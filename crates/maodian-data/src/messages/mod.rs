//! Translations, and the choice of language.

#[cfg(feature = "fluent")]
mod calls;
#[cfg_attr(not(feature = "fluent"), path = "no_catalog.rs")]
mod catalog;
#[cfg(feature = "fluent")]
mod limits;
#[cfg(feature = "fluent")]
mod number;
#[cfg(feature = "fluent")]
mod pseudo;
#[cfg(feature = "fluent")]
mod resolver;

use std::fmt;

use maodian_value::{Text, Value, closest};
use smol_str::ToSmolStr;

use self::catalog::Catalog;
use crate::error::excerpt;
use crate::expression::Sanitizer;
use crate::isolation::needs_isolation;
use crate::{EvalError, Locale, Purpose, SyntaxError};

/// Gives the value of a message's `$variable`.
type Variables<'a> = &'a mut dyn FnMut(&str) -> Result<Value, EvalError>;

struct Translation {
    tag: Text,
    locale: Locale,
    catalog: Catalog,
}

/// Fluent messages in any number of languages.
///
/// It is independent of the [`Store`](crate::Store), so after changing it, raise
/// [`Reads::LANGUAGE`](crate::Reads::LANGUAGE) there.
#[derive(Default)]
pub struct Messages {
    translations: Vec<Translation>,
    language: Option<Text>,
    default_language: Option<Text>,
    /// The translations to look in, best first.
    chain: Vec<usize>,
    wanted: Locale,
    shown: Locale,
}

impl Messages {
    /// The language that shows the default language accented and longer, to find untranslated and cramped text.
    pub const PSEUDO: &str = "pseudo";

    /// Adds a Fluent file to a language such as `zh-CN`, and returns its faults. The valid messages are kept, and
    /// replace messages of the same names from earlier files.
    pub fn add(&mut self, language: &str, source: &str) -> Vec<SyntaxError> {
        let Some(locale) = Locale::parse(language).filter(|_| !language.eq_ignore_ascii_case(Self::PSEUDO)) else {
            let error = SyntaxError::new(format!("`{}` is not a language", excerpt(language)), 0..0);
            return vec![error.with_help("a language is a tag such as `en`, `zh-CN` or `zh-Hant`")];
        };
        let tag = locale.to_smolstr();
        let known = self.languages().position(|known| known == tag);
        let index = known.unwrap_or_else(|| {
            self.translations.push(Translation { tag, catalog: Catalog::new(&locale), locale });
            self.translations.len() - 1
        });
        self.choose();
        self.translations[index].catalog.add(source)
    }

    /// Forgets every message, before files are loaded again. The choice of languages stays.
    pub fn clear(&mut self) {
        self.translations.clear();
        self.choose();
    }

    /// Chooses the language to show. It may be spelt in any way that [`Locale::parse`] reads.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(normalize(language));
        self.choose();
    }

    /// Chooses the fallback language for missing messages.
    pub fn set_default_language(&mut self, language: &str) {
        self.default_language = Some(normalize(language));
        self.choose();
    }

    /// The language that was chosen, or else the default one.
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or_else(|| self.default_language())
    }

    /// The parsed form of [`language`](Self::language).
    pub fn locale(&self) -> &Locale {
        &self.wanted
    }

    /// The language that was chosen, if one was.
    pub fn chosen_language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The fallback language for missing messages: the one that was set, or else the first that was added, or else
    /// `en`.
    pub fn default_language(&self) -> &str {
        self.default_language.as_deref().or_else(|| self.languages().next()).unwrap_or("en")
    }

    /// The languages that have files, in the order added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.translations.iter().map(|translation| translation.tag.as_str())
    }

    /// The language whose files are looked in first or, if there are no files, the one that was chosen.
    pub fn shown_locale(&self) -> &Locale {
        &self.shown
    }

    /// Whether the language being shown is written from right to left. One with no files shows the default language.
    pub fn is_right_to_left(&self) -> bool {
        self.shown.is_right_to_left()
    }

    /// Whether `name` or `name.attribute` can be shown, in the language or one that it falls back to.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The languages that have no translation of `name`. `zh-CN` can use one in `zh`, but `zh-TW` can't, because its
    /// script differs.
    pub fn missing_in(&self, name: &str) -> Vec<&str> {
        let translates = |locale: &Locale| {
            let mut serving = self.serving(locale).into_iter().map(|index| &self.translations[index]);
            serving.any(|other| locale.reads(&other.locale) && other.catalog.has(name))
        };
        self.translations.iter().filter(|own| !translates(&own.locale)).map(|own| own.tag.as_str()).collect()
    }

    /// The name of every message and `message.attribute` in any language, sorted.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.translations.iter().flat_map(|translation| translation.catalog.names()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The name that `typed` is most likely a misspelling of.
    pub fn closest_name(&self, typed: &str) -> Option<&str> {
        let names = self.translations.iter().flat_map(|translation| translation.catalog.names_near(typed));
        closest(typed, names)
    }

    /// A message's text, with its variables taken from the map `arguments`. They are isolated for direction only if
    /// the language or some of the text runs from right to left.
    pub fn format(&self, name: &str, arguments: &Value) -> Result<Text, EvalError> {
        let resolve = |sanitizer: Sanitizer| {
            self.resolve(name, &mut |variable| sanitizer.apply(arguments.field(variable).clone()))
        };
        let plain = resolve(Sanitizer::NONE)?;
        if !self.is_right_to_left() && !needs_isolation(&plain) {
            return Ok(plain);
        }
        resolve(Sanitizer::with_isolation(Purpose::Parameter).for_pieces())
    }

    pub(crate) fn resolve(&self, name: &str, variables: Variables) -> Result<Text, EvalError> {
        let catalog = self.find(name).ok_or_else(|| {
            let meant = self.closest_name(name).filter(|meant| *meant != name);
            let help = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            EvalError::new(format!("no message `{}` in `{}`{help}", excerpt(name), self.language()))
        })?;
        catalog.format(name, variables)
    }

    fn find(&self, name: &str) -> Option<&Catalog> {
        self.chain.iter().map(|index| &self.translations[*index].catalog).find(|catalog| catalog.has(name))
    }

    /// The translations that serve `locale`, best first.
    fn serving(&self, locale: &Locale) -> Vec<usize> {
        locale.choose(self.translations.iter().map(|translation| &translation.locale))
    }

    fn choose(&mut self) {
        let is_pseudo = self.language() == Self::PSEUDO;
        let default = Locale::parse(self.default_language()).unwrap_or_default();
        let wanted = Locale::parse(self.language()).filter(|_| !is_pseudo).unwrap_or_else(|| default.clone());
        self.chain = [self.serving(&wanted), self.serving(&default)].concat();
        self.shown = self.chain.first().map_or(&wanted, |index| &self.translations[*index].locale).clone();
        for Translation { locale, catalog, .. } in &mut self.translations {
            // A Swiss player who is served by `de` still gets Swiss numbers.
            let is_regional = wanted.region().is_some() && wanted.reads(locale);
            catalog.set_locale(if is_regional { &wanted } else { locale }, is_pseudo);
        }
        self.wanted = wanted;
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Messages").field("language", &self.language()).finish_non_exhaustive()
    }
}

fn normalize(language: &str) -> Text {
    Locale::parse(language).map_or_else(|| language.into(), |locale| locale.to_smolstr())
}
