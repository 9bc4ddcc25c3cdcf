//! Which plural forms a language has, from the rules that the runtime uses.

use intl_pluralrules::{PluralRuleType, PluralRules};
use maodian_data::Locale;
use unic_langid::LanguageIdentifier;

use crate::text::{OTHER, Select};

/// In the order of `intl_pluralrules::PluralCategory`.
pub(crate) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", OTHER];
const EXAMPLES: usize = 4;

/// Each of a language's categories, with some of its numbers.
type Forms = Vec<(&'static str, Vec<String>)>;

pub(crate) struct Plurals {
    cardinal: Forms,
    ordinal: Forms,
}

impl Plurals {
    pub(crate) fn of(language: &str) -> Self {
        Self { cardinal: forms(language, PluralRuleType::CARDINAL), ordinal: forms(language, PluralRuleType::ORDINAL) }
    }

    /// The language's forms for a selector, if that is one of number.
    pub(crate) fn for_select(&self, select: &Select) -> Option<&Forms> {
        let is_numeric = |name: &str| CATEGORIES.contains(&name) || name.parse::<f64>().is_ok();
        let names = || select.variants.iter().map(|(name, _)| name.as_str());
        let is_plural = names().all(is_numeric) && names().any(|name| CATEGORIES.contains(&name));
        is_plural.then(|| self.for_selector(&select.selector))
    }

    pub(crate) fn for_selector(&self, selector: &str) -> &Forms {
        if selector.contains("\"ordinal\"") { &self.ordinal } else { &self.cardinal }
    }
}

fn forms(language: &str, kind: PluralRuleType) -> Forms {
    let tags = Locale::parse(language)
        .map(|it| [format!("{}-{}", it.language(), it.region().unwrap_or_default()), it.language().to_owned()]);
    let mut tags = tags.into_iter().flatten().chain(["en".to_owned()]);
    let rules = tags.find_map(|tag| PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, kind).ok());
    let mut forms: Forms = CATEGORIES.map(|name| (name, Vec::new())).into();
    let fraction = (kind == PluralRuleType::CARDINAL).then(|| "1.5".to_owned());
    for number in (0..=120).chain([1_000_000]).map(|number| number.to_string()).chain(fraction) {
        if let Some(category) = rules.as_ref().and_then(|rules| rules.select(number.as_str()).ok()) {
            let examples = &mut forms[category as usize].1;
            examples.extend((examples.len() < EXAMPLES).then_some(number));
        }
    }
    forms.retain(|(name, examples)| *name == OTHER || !examples.is_empty());
    forms
}
