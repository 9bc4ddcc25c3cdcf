//! The machine's fonts, listed on first need and mapped rather than read.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use fontdb::{Database, Family, ID, Query, Source, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::{Face, FontData, scalable};

const SIMPLIFIED: &[&str] = &[
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "Heiti SC",
    "SimSun",
];
const TRADITIONAL: &[&str] =
    &["Microsoft JhengHei", "PingFang TC", "Noto Sans CJK TC", "Noto Sans TC", "Source Han Sans TC", "Heiti TC"];
const JAPANESE: &[&str] = &["Yu Gothic", "Meiryo", "Hiragino Sans", "Noto Sans CJK JP", "Noto Sans JP"];
const KOREAN: &[&str] = &["Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR", "Noto Sans KR", "NanumGothic"];
const OTHER: &[&str] = &[
    "Segoe UI Emoji",
    "Apple Color Emoji",
    "Noto Color Emoji",
    "Segoe UI",
    "Noto Sans Arabic",
    "Noto Sans Hebrew",
    "DejaVu Sans",
    "Arial",
];

/// An installed family, judged by its regular face.
struct Candidate {
    name: String,
    file: OnceLock<Option<(FontData, u32)>>,
}

struct Catalog {
    database: Database,
    /// In the order they are tried.
    candidates: Vec<Candidate>,
}

#[derive(Default)]
pub(crate) struct Installed {
    forbidden: bool,
    locale: String,
    catalog: Option<Catalog>,
}

impl Installed {
    /// Returns whether it changed.
    pub(crate) fn set_allowed(&mut self, allowed: bool) -> bool {
        std::mem::replace(&mut self.forbidden, !allowed) == allowed
    }

    /// Returns whether it changed.
    pub(crate) fn set_locale(&mut self, locale: &str) -> bool {
        if let Some(catalog) = &mut self.catalog {
            catalog.sort(locale);
        }
        std::mem::replace(&mut self.locale, locale.to_owned()) != locale
    }

    pub(crate) fn is_scanned(&self) -> bool {
        self.catalog.is_some()
    }

    /// The main name of the family that is called `name` in any language.
    pub(super) fn family_named(&mut self, name: &str) -> Option<String> {
        let mut faces = self.catalog()?.database.faces();
        let face = faces.find(|face| face.families.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)))?;
        face.families.first().map(|(name, _)| name.clone())
    }

    /// The first family that has all of `characters`.
    pub(super) fn family_with(&mut self, characters: &[char], emoji: bool) -> Option<String> {
        let catalog = self.catalog()?;
        let mut second_best = None;
        for candidate in &catalog.candidates {
            let file = candidate.file.get_or_init(|| catalog.map(catalog.query(&candidate.name, false, false)?));
            let Some(font) = file.as_ref().and_then(|(data, index)| FontRef::from_index(data.as_ref(), *index).ok())
            else {
                continue;
            };
            let charmap = font.charmap();
            if characters.iter().all(|&c| charmap.map(c).is_some_and(|glyph| glyph.to_u32() != 0)) {
                if scalable::is_emoji(&font) == emoji {
                    return Some(candidate.name.clone());
                }
                second_best.get_or_insert(&candidate.name);
            }
        }
        second_best.cloned()
    }

    /// A family's regular face, then its bold and italic ones.
    pub(super) fn faces_of(&self, family: &str) -> Vec<Face> {
        let Some(catalog) = &self.catalog else { return Vec::new() };
        let mut ids = Vec::new();
        for (bold, italic) in [(false, false), (true, false), (false, true), (true, true)] {
            let id = catalog.query(family, bold, italic).filter(|id| !ids.contains(id));
            ids.extend(id);
        }
        let files = ids.into_iter().filter_map(|id| catalog.map(id));
        files.flat_map(|(data, index)| Face::from_index(&data, index)).flatten().collect()
    }

    fn catalog(&mut self) -> Option<&Catalog> {
        (!self.forbidden).then(|| &*self.catalog.get_or_insert_with(|| Catalog::scan(&self.locale)))
    }
}

impl Catalog {
    fn scan(locale: &str) -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        if cfg!(target_os = "android") {
            database.load_fonts_dir("/system/fonts");
        }
        let names: BTreeSet<&String> = database.faces().filter_map(|face| Some(&face.families.first()?.0)).collect();
        // Apple's LastResort maps every character to a box of its own.
        let usable = names.into_iter().filter(|name| !name.contains("LastResort"));
        let candidates = usable.map(|name| Candidate { name: name.clone(), file: OnceLock::new() }).collect();
        let mut catalog = Self { database, candidates };
        catalog.sort(locale);
        catalog
    }

    fn sort(&mut self, locale: &str) {
        let has = |subtag: &str| locale.split('-').any(|own| own == subtag);
        let regional = match locale.split('-').next() {
            Some("ja") => JAPANESE,
            Some("ko") => KOREAN,
            Some("zh") if !has("hans") && ["hant", "tw", "hk", "mo"].into_iter().any(has) => TRADITIONAL,
            _ => SIMPLIFIED,
        };
        let preferred = [regional, SIMPLIFIED, TRADITIONAL, JAPANESE, KOREAN, OTHER].concat();
        self.candidates.sort_by_cached_key(|Candidate { name, .. }| {
            (preferred.iter().position(|own| own == name).unwrap_or(usize::MAX), !name.contains("Sans"), name.clone())
        });
    }

    fn query(&self, family: &str, bold: bool, italic: bool) -> Option<ID> {
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: if bold { Weight::BOLD } else { Weight::NORMAL },
            style: if italic { Style::Italic } else { Style::Normal },
            ..Query::default()
        })
    }

    #[expect(unsafe_code, reason = "reading a Chinese or emoji font would copy up to 180 MB, nearly all unused")]
    fn map(&self, id: ID) -> Option<(FontData, u32)> {
        let (Source::File(path), index) = self.database.face_source(id)? else { return None };
        let file = std::fs::File::open(path).ok()?;
        // SAFETY: the map is only read, and installed fonts are replaced by new files, not rewritten in place.
        let map = unsafe { memmap2::Mmap::map(&file) }.ok()?;
        Some((FontData::new(map), index))
    }
}
