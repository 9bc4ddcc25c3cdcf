//! Language tags, as systems and projects spell them, and the choice between them.

use std::cmp::Reverse;
use std::fmt;

use maodian_value::Text;
use smol_str::{StrExt, format_smolstr};

/// Other names of a language, and the tags that they stand for. The last two are Steam's.
const SYNONYMS: [(&str, &str); 4] =
    [("cmn", "zh"), ("sh", "sr-Latn"), ("schinese", "zh-Hans"), ("tchinese", "zh-Hant")];

/// Codes that systems still report for a language that has a newer or a more exact one.
const OLDER_CODES: [(&str, &str); 5] = [("in", "id"), ("iw", "he"), ("ji", "yi"), ("no", "nb"), ("tl", "fil")];

/// Scripts by other names: .NET's, and POSIX's modifiers after `@`.
const SCRIPT_NAMES: [(&str, &str); 5] =
    [("chs", "Hans"), ("cht", "Hant"), ("latin", "Latn"), ("cyrillic", "Cyrl"), ("devanagari", "Deva")];

/// For a language of several scripts: its usual one, another one, and the regions that use the other.
const LIKELY_SCRIPTS: [(&str, &str, &str, &[&str]); 12] = [
    ("az", "Latn", "Arab", &["IQ", "IR"]),
    ("bs", "Latn", "Cyrl", &[]),
    ("kk", "Cyrl", "Arab", &["AF", "CN", "IR", "MN"]),
    ("ks", "Arab", "Deva", &[]),
    ("ku", "Latn", "Arab", &["IQ", "IR", "LB"]),
    ("mn", "Cyrl", "Mong", &["CN"]),
    ("pa", "Guru", "Arab", &["PK"]),
    ("sd", "Arab", "Deva", &["IN"]),
    ("sr", "Cyrl", "Latn", &["ME", "RO", "TR"]),
    ("uz", "Latn", "Arab", &["AF"]),
    ("yue", "Hant", "Hans", &["CN"]),
    ("zh", "Hans", "Hant", &["HK", "MO", "TW"]),
];

const RIGHT_TO_LEFT_SCRIPTS: [&str; 7] = ["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"];
const RIGHT_TO_LEFT_LANGUAGES: [&str; 22] = [
    "apc", "ar", "ary", "arz", "azb", "bal", "bgn", "ckb", "dv", "fa", "he", "lrc", "mzn", "nqo", "pnb", "prs", "ps",
    "rhg", "syr", "ug", "ur", "yi",
];

/// A language, with the script, region and variants that its tag names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Locale {
    language: Text,
    script: Option<Text>,
    region: Option<Text>,
    variants: Vec<Text>,
}

impl Locale {
    /// Reads a tag in any letter case, as BCP 47 (`zh-Hant-TW`), POSIX (`sr_RS.UTF-8@latin`), Java (`zh_TW_#Hant`),
    /// Android (`zh-rTW`, `b+sr+Latn`) or .NET (`zh-CHT`) spells it. `None` if it is no language tag.
    pub fn parse(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let (tag, modifier) = tag.split_once('@').unwrap_or((&tag, ""));
        let [tag, modifier] = [tag, modifier].map(|part| part.split_once('.').map_or(part, |(before, _)| before));
        let mut subtags = tag.strip_prefix("b+").unwrap_or(tag).split(['-', '_', '+', '#']);

        let language = subtags.next().filter(|first| is_letters(first) && matches!(first.len(), 2 | 3 | 5..=8))?;
        let mut locale = match lookup(&SYNONYMS, language) {
            Some(tag) => Self::parse(tag)?,
            None => Self { language: language.into(), ..Self::default() },
        };
        // A subtag of one letter starts extensions, such as the calendar, which don't choose a translation.
        for subtag in subtags.filter(|subtag| !subtag.is_empty()).take_while(|subtag| subtag.len() > 1) {
            locale.add_subtag(subtag)?;
        }
        if let Some(script) = lookup(&SCRIPT_NAMES, modifier) {
            locale.script = Some(script.into());
        }
        Some(locale)
    }

    /// `None` if `subtag`, which is in lower case, is no script, region or variant.
    fn add_subtag(&mut self, subtag: &str) -> Option<()> {
        if let Some(script) = lookup(&SCRIPT_NAMES, subtag) {
            self.script = Some(script.into());
            return Some(());
        }
        match subtag.as_bytes() {
            b"cmn" if self.language == "zh" => {}
            b"yue" if self.language == "zh" => self.language = subtag.into(),
            [_, _] | [b'r', _, _] if is_letters(subtag) && self.region.is_none() => {
                self.region = Some(subtag[subtag.len() - 2..].to_ascii_uppercase_smolstr());
            }
            [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] if self.region.is_none() => self.region = Some(subtag.into()),
            [initial, _, _, _] if is_letters(subtag) && self.script.is_none() => {
                self.script = Some(format_smolstr!("{}{}", char::from(initial.to_ascii_uppercase()), &subtag[1..]));
            }
            bytes @ ([b'0'..=b'9', _, _, _] | [_, _, _, _, _, ..])
                if bytes.len() <= 8 && bytes.iter().all(u8::is_ascii_alphanumeric) =>
            {
                self.variants.push(subtag.into());
            }
            _ => return None,
        }
        Some(())
    }

    /// The language's current code. An obsolete code is replaced, such as `iw` by `he`.
    pub fn language(&self) -> &str {
        lookup(&OLDER_CODES, &self.language).unwrap_or(&self.language)
    }

    /// The script that the tag names or implies. `None` for a language of one script, unless the tag names it.
    pub fn script(&self) -> Option<&str> {
        self.script.as_deref().or_else(|| {
            let (_, usual, other, regions) = LIKELY_SCRIPTS.iter().find(|row| row.0 == self.language())?;
            Some(if self.region().is_some_and(|region| regions.contains(&region)) { other } else { usual })
        })
    }

    /// The region that the tag names, such as `TW` or `419`.
    pub fn region(&self) -> Option<&str> {
        self.region.as_deref()
    }

    /// The tag with its present language code and its implied script: `zh-Hant-TW` for `zh-TW`.
    pub fn spelt_out(&self) -> Self {
        Self { language: self.language().into(), script: self.script().map(Text::from), ..self.clone() }
    }

    /// Whether it is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        match self.script() {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&self.language()),
        }
    }

    /// Whether `other` is the same language in the same script.
    pub fn reads(&self, other: &Self) -> bool {
        self.language() == other.language() && self.script().zip(other.script()).is_none_or(|(own, other)| own == other)
    }

    /// Whether the tag names only a language, as `zh` does.
    fn is_bare(&self) -> bool {
        self.script.is_none() && self.region.is_none() && self.variants.is_empty()
    }

    /// The indices in `available` of the locales that can be used for this one, best first.
    ///
    /// First come the locales in the same script whose region includes this one's or, if there are none, those of other
    /// regions. The bare language follows. Other scripts are used only if nothing else is available.
    pub fn choose<'a>(&self, available: impl IntoIterator<Item = &'a Self>) -> Vec<usize> {
        let mut related: Vec<(usize, &Self)> =
            available.into_iter().enumerate().filter(|(_, other)| other.language() == self.language()).collect();
        related.sort_by_key(|(_, other)| Reverse(self.likeness(other)));
        let has_own_script = related.iter().any(|(_, other)| self.reads(other));
        let has_own_region = related.iter().any(|(_, other)| self.is_within(other));
        related.retain(|(_, other)| match (has_own_script, has_own_region) {
            (false, _) => true,
            (true, false) => self.reads(other) || other.is_bare(),
            (true, true) => self.is_within(other) || other.is_bare(),
        });
        related.into_iter().map(|(position, _)| position).collect()
    }

    /// Whether `other` is this locale or a wider one in the same script.
    fn is_within(&self, other: &Self) -> bool {
        self.reads(other)
            && other.region().is_none_or(|region| [self.region(), self.wider_region()].contains(&Some(region)))
            && other.variants.iter().all(|variant| self.variants.contains(variant))
    }

    /// A sort key that is greater for a locale that matches this one better.
    fn likeness(&self, other: &Self) -> impl Ord + use<> {
        let closeness_of_region = match other.region() {
            region if region == self.region() => 4,
            None => 2,
            region if region == self.wider_region() => 3,
            Some(_) => u8::from(other.is_main_region()),
        };
        let has_same_variants = other.variants == self.variants;
        (self.reads(other), closeness_of_region, has_same_variants, other == self, other.script.is_some())
    }

    /// The region whose translation to use when this locale's region has none.
    fn wider_region(&self) -> Option<&str> {
        match (self.language(), self.region()?) {
            ("zh", "MO") => Some("HK"),
            ("es", "ES" | "GQ" | "PH") | ("en", "US" | "CA" | "PH") | ("pt", "BR") => None,
            ("es", _) => Some("419"),
            ("en", "AU" | "IE" | "IN" | "NZ" | "SG" | "ZA") => Some("GB"),
            ("pt", _) => Some("PT"),
            _ => None,
        }
    }

    /// Whether the region is the default one for the language, such as `US` for `en`.
    fn is_main_region(&self) -> bool {
        let main = match (self.language(), self.script()) {
            ("zh", Some("Hant")) => "TW",
            ("zh", _) => "CN",
            ("en", _) => "US",
            ("pt", _) => "BR",
            (language, _) => language,
        };
        self.region().is_some_and(|region| region.eq_ignore_ascii_case(main))
    }
}

/// The tag as BCP 47 spells it.
impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.language)?;
        for subtag in self.script.iter().chain(&self.region).chain(&self.variants) {
            write!(f, "-{subtag}")?;
        }
        Ok(())
    }
}

fn is_letters(subtag: &str) -> bool {
    subtag.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn lookup(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|(own, _)| *own == key).map(|(_, value)| *value)
}
