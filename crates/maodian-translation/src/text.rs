//! A message as a tree of whole sentences, and the keys that name its leaves.

use std::fmt::Write;

/// The variant that a selector falls back to, unless the message names another.
pub(crate) const OTHER: &str = "other";

/// A message, with the words around each selector moved into its variants.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Text {
    /// What a translator sees: plain words, and Fluent's `{ … }`.
    Plain(String),
    Select(Select),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Select {
    /// As Fluent writes it: `$count`.
    pub(crate) selector: String,
    pub(crate) default: String,
    pub(crate) variants: Vec<(String, Text)>,
}

/// One variant of one selector.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    pub(crate) selector: String,
    pub(crate) variant: String,
}

impl Select {
    pub(crate) fn variant(&self, name: &str) -> Option<&Text> {
        self.variants.iter().find(|(own, _)| own == name).map(|(_, text)| text)
    }

    pub(crate) fn variant_or_default(&self, name: &str) -> Option<&Text> {
        self.variant(name).or_else(|| self.variant(&self.default))
    }

    pub(crate) fn choice(&self, variant: &str) -> Choice {
        Choice { selector: self.selector.clone(), variant: variant.to_owned() }
    }
}

impl Text {
    /// The sentence that is shown for these choices.
    pub(crate) fn resolve(&self, form: &[Choice]) -> Option<&str> {
        match self {
            Self::Plain(text) => Some(text),
            Self::Select(select) => {
                let mut rest = form.to_vec();
                let chosen = form.iter().position(|it| it.selector == select.selector).map(|at| rest.remove(at));
                select.variant_or_default(chosen.as_ref().map_or(&select.default, |it| &it.variant))?.resolve(&rest)
            }
        }
    }

    /// Itself and every text in it.
    pub(crate) fn all(&self) -> Vec<&Self> {
        let inner = self.as_select().into_iter().flat_map(|select| &select.variants).flat_map(|(_, text)| text.all());
        [self].into_iter().chain(inner).collect()
    }

    pub(crate) fn as_select(&self) -> Option<&Select> {
        if let Self::Select(select) = self { Some(select) } else { None }
    }

    /// `old` with one sentence set. A new selector gets the default that it has in `source`. The result is `None` if
    /// the text already varies by another selector at that point.
    pub(crate) fn with(old: Option<Self>, form: &[Choice], sentence: &str, source: &Self) -> Option<Self> {
        let (mut select, variant, rest) = match (old, form) {
            (None | Some(Self::Plain(_)), []) => return Some(Self::Plain(sentence.to_owned())),
            (Some(Self::Select(select)), []) => (select.clone(), select.default, form),
            (Some(Self::Select(select)), [first, ..]) if select.selector != first.selector => return None,
            (Some(Self::Select(select)), [first, rest @ ..]) => (select, first.variant.clone(), rest),
            (old, [first, rest @ ..]) => {
                let like =
                    source.all().into_iter().filter_map(Self::as_select).find(|it| it.selector == first.selector);
                let default = like.map_or(OTHER, |select| &select.default).to_owned();
                let variants = old.map(|old| (default.clone(), old)).into_iter().collect();
                (Select { selector: first.selector.clone(), default, variants }, first.variant.clone(), rest)
            }
        };
        let known = select.variants.iter().position(|(name, _)| *name == variant);
        let old = known.map(|at| select.variants.remove(at).1);
        // Fluent takes the first variant that matches, so exact numbers go first, and the default goes last.
        let before_default = select.variants.iter().position(|(name, _)| *name == select.default);
        let fresh = if variant.parse::<f64>().is_ok() && select.default == OTHER { Some(0) } else { before_default };
        let position = known.or(fresh).unwrap_or(select.variants.len());
        select.variants.insert(position, (variant, Self::with(old, rest, sentence, source)?));
        Some(Self::Select(select))
    }
}

/// A row's key: `coins[$count: few]`.
pub(crate) fn to_key(name: &str, form: &[Choice]) -> String {
    form.iter().fold(name.to_owned(), |mut key, Choice { selector, variant }| {
        _ = write!(key, "[{selector}: {variant}]");
        key
    })
}

/// The message's name and the choices in a row's key.
pub(crate) fn parse_key(key: &str) -> Option<(&str, Vec<Choice>)> {
    let (name, mut rest) = key.split_at(key.find('[').unwrap_or(key.len()));
    let mut form = Vec::new();
    while !rest.is_empty() {
        let (choice, after) = rest.strip_prefix('[')?.split_once(']')?;
        let (selector, variant) = choice.rsplit_once(':')?;
        form.push(Choice { selector: selector.trim().into(), variant: variant.trim().into() });
        rest = after.trim_start();
    }
    (form.len() <= crate::fluent::DEEPEST).then_some((name.trim_end(), form))
}

/// The `$variables` in a sentence or a selector, without their dollars.
pub(crate) fn variables(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let names = text.split('$').skip(1).filter_map(move |rest| rest.split(|letter| !is_name(letter)).next());
    names.filter(|name| name.starts_with(|letter: char| letter.is_ascii_alphabetic()))
}
