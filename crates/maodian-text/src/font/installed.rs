//! The machine's fonts, listed on first need and mapped rather than read.

use std::collections::BTreeSet;

use fontdb::{Database, FaceInfo, Family, ID, Query, Source, Style, Weight};
use skrifa::instance::Size;
use skrifa::outline::pen::PathElement;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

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

/// An installed family that can be a fallback. Only its regular face is checked for characters.
struct Candidate {
    name: String,
    /// `None` until it is first needed, and `Some(None)` if none of its faces can be drawn.
    file: Option<Option<FaceFile>>,
}

/// A face that can be drawn, in its mapped file.
struct FaceFile {
    id: ID,
    data: FontData,
    index: u32,
}

impl FaceFile {
    #[expect(unsafe_code, reason = "reading a Chinese or emoji font would copy up to 180 MB, nearly all unused")]
    fn open(database: &Database, id: ID) -> Option<Self> {
        let (Source::File(path), index) = database.face_source(id)? else { return None };
        let file = std::fs::File::open(path).ok()?;
        // SAFETY: the map is only read, and installed fonts are replaced by new files, not rewritten in place.
        let map = unsafe { memmap2::Mmap::map(&file) }.ok()?;
        let opened = Self { id, data: FontData::new(map), index };
        scalable::check_tables(&opened.tables()?).ok()?;
        Some(opened)
    }

    /// A family's nearest face to a style. Faces that can't be drawn, such as Apple's with `hvgl` outlines, are
    /// dropped from the database on the way.
    fn nearest(database: &mut Database, family: &str, bold: bool, italic: bool) -> Option<Self> {
        let query = Query {
            families: &[Family::Name(family)],
            weight: if bold { Weight::BOLD } else { Weight::NORMAL },
            style: if italic { Style::Italic } else { Style::Normal },
            ..Query::default()
        };
        loop {
            let id = database.query(&query)?;
            match Self::open(database, id) {
                Some(file) => return Some(file),
                None => database.remove_face(id),
            }
        }
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.as_ref(), self.index).ok()
    }

    /// The entry of its name table that is `name`, in any language and letter case.
    fn spelling_of(&self, kind: StringId, name: &str) -> Option<String> {
        self.tables()?.localized_strings(kind).map(|own| own.to_string()).find(|own| own.eq_ignore_ascii_case(name))
    }

    fn faces(&self) -> Vec<Face> {
        Face::from_index(&self.data, self.index).unwrap_or_default()
    }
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

    /// The main name of the family that is called `name` in any language, or else the name as a font menu spells it.
    pub(super) fn family_named(&mut self, name: &str) -> Option<String> {
        let catalog = self.catalog()?;
        let is_named = |face: &&FaceInfo| face.families.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        match catalog.database.faces().find(is_named) {
            Some(face) => face.families.first().map(|(name, _)| name.clone()),
            None => catalog.faces_in_menus(name).into_iter().next().map(|(_, spelling)| spelling),
        }
    }

    /// The first family that can draw all of `characters`.
    pub(super) fn family_with(&mut self, characters: &[char], emoji: bool) -> Option<String> {
        let Catalog { database, candidates } = self.catalog()?;
        let mut of_other_kind = None;
        let mut blank = None;
        for Candidate { name, file } in candidates {
            let file = file.get_or_insert_with(|| FaceFile::nearest(database, name, false, false));
            let Some(font) = file.as_ref().and_then(FaceFile::tables) else { continue };
            let charmap = font.charmap();
            let glyphs = characters.iter().map(|&c| charmap.map(c).filter(|glyph| glyph.to_u32() != 0));
            let Some(glyphs) = glyphs.collect::<Option<Vec<_>>>() else { continue };
            if !glyphs.iter().any(|glyph| has_ink(&font, *glyph)) {
                // Its drawing may be in a table that we can't read, but a few characters are blank in every font.
                blank.get_or_insert(&*name);
            } else if scalable::is_emoji(&font) == emoji {
                return Some(name.clone());
            } else {
                of_other_kind.get_or_insert(&*name);
            }
        }
        of_other_kind.or(blank).cloned()
    }

    /// A family's regular face, then its bold and italic ones.
    pub(super) fn faces_of(&mut self, family: &str) -> Vec<Face> {
        let Some(catalog) = &mut self.catalog else { return Vec::new() };
        let mut files: Vec<FaceFile> = Vec::new();
        for (bold, italic) in [(false, false), (true, false), (false, true), (true, true)] {
            let file = FaceFile::nearest(&mut catalog.database, family, bold, italic);
            files.extend(file.filter(|file| files.iter().all(|known| known.id != file.id)));
        }
        if !files.is_empty() {
            return files.iter().flat_map(FaceFile::faces).collect();
        }
        let mut faces: Vec<Face> = catalog.faces_in_menus(family).iter().flat_map(|(file, _)| file.faces()).collect();
        faces.sort_by_key(|face| face.distance(false, false));
        for face in &mut faces {
            // Otherwise a condensed face would take its bold from the wider family that it also belongs to.
            face.families = vec![family.to_owned()];
        }
        faces
    }

    fn catalog(&mut self) -> Option<&mut Catalog> {
        (!self.forbidden).then(|| self.catalog.get_or_insert_with(|| Catalog::scan(&self.locale)))
    }

    /// Uses the fonts in `folder` in place of the machine's.
    #[cfg(test)]
    pub(crate) fn list_only(&mut self, folder: &std::path::Path) {
        let mut database = Database::new();
        database.load_fonts_dir(folder);
        self.catalog = Some(Catalog::new(database, &self.locale));
    }
}

/// Whether a glyph has an outline, colour layers or a bitmap.
fn has_ink(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    let has_outline = font.outline_glyphs().get(glyph).is_some_and(|outline| {
        let mut path: Vec<PathElement> = Vec::new();
        outline.draw(Size::unscaled(), &mut path).is_ok() && !path.is_empty()
    });
    has_outline
        || font.color_glyphs().get(glyph).is_some()
        || font.bitmap_strikes().iter().any(|strike| strike.get(glyph).is_some())
}

impl Catalog {
    fn scan(locale: &str) -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        if cfg!(target_os = "android") {
            database.load_fonts_dir("/system/fonts");
        }
        Self::new(database, locale)
    }

    fn new(database: Database, locale: &str) -> Self {
        let names: BTreeSet<&String> = database.faces().filter_map(|face| Some(&face.families.first()?.0)).collect();
        // Apple's LastResort maps every character to a box of its own.
        let usable = names.into_iter().filter(|name| !name.contains("LastResort"));
        let candidates = usable.map(|name| Candidate { name: name.clone(), file: None }).collect();
        let mut catalog = Self { database, candidates };
        catalog.sort(locale);
        catalog
    }

    fn sort(&mut self, locale: &str) {
        let has = |subtag: &str| locale.split('-').any(|own| own == subtag);
        let regional = match locale.split('-').next() {
            Some("ja") => JAPANESE,
            Some("ko") => KOREAN,
            Some("zh" | "yue") if !has("hans") && ["hant", "tw", "hk", "mo"].into_iter().any(has) => TRADITIONAL,
            _ => SIMPLIFIED,
        };
        let preferred = [regional, SIMPLIFIED, TRADITIONAL, JAPANESE, KOREAN, OTHER].concat();
        self.candidates.sort_by_cached_key(|Candidate { name, .. }| {
            (preferred.iter().position(|own| own == name).unwrap_or(usize::MAX), !name.contains("Sans"), name.clone())
        });
    }

    /// The faces that font menus list under `name`, each with its own spelling of it: a family of up to four styles,
    /// such as "DejaVu Sans Condensed", or else one face by its full name. The database only knows the wider families.
    fn faces_in_menus(&self, name: &str) -> Vec<(FaceFile, String)> {
        let named = |kind: StringId| -> Vec<_> {
            let files = self.database.faces().filter_map(|face| FaceFile::open(&self.database, face.id));
            files.filter_map(|file| file.spelling_of(kind, name).map(|spelling| (file, spelling))).collect()
        };
        let family = named(StringId::FAMILY_NAME);
        if family.is_empty() { named(StringId::FULL_NAME) } else { family }
    }
}
