//! Loads the images and fonts that a layout names, to find those that drawing would refuse.

use maodian_data::{MarkupPiece, scan_markup, unescape_markup};
use maodian_markup::{Diagnostic, Place};
use maodian_value::{Kind, Text, Value};
use maodian_vfs::Vfs;
use rustc_hash::FxHashSet;

use crate::assets::AssetsCtx;
use crate::data::Formula;

const LANGUAGES: &str = "languages";

/// The images and fonts that some files name, with the places where they do.
#[derive(Default)]
pub(super) struct NamedAssets {
    images: Vec<(Text, Place)>,
    font_files: Vec<(Text, Place)>,
    font_families: Vec<(Text, Place)>,
    /// The values of `[img]` and `[font]` tags. Their paths are as written.
    in_markup: Vec<(Kind, Text, Place)>,
}

/// Which of an image's files are loaded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variants {
    /// The one for the present scale and language, which is quick enough for each keystroke.
    Present,
    /// Those of every density and language.
    All,
}

impl NamedAssets {
    /// Whether a property's value can name an image or a font.
    #[inline]
    pub(super) fn may_be_in(kind: Kind, value: &Value) -> bool {
        matches!((kind, value), (_, Value::Path(_)) | (Kind::Font | Kind::Markup, Value::Text(_)))
    }

    /// Notes what a property's value names.
    pub(super) fn note(&mut self, kind: Kind, value: &Value, place: &Place) {
        let Some(text) = value.as_str().filter(|text| !text.is_empty()) else { return };
        let named = (Text::from(text), place.clone());
        match (kind, value) {
            (Kind::Font, Value::Path(_)) => self.font_files.push(named),
            (Kind::Font, _) => self.font_families.push(named),
            (Kind::Markup, _) => self.in_markup.extend(tags_in(text).map(|(kind, name)| (kind, name, place.clone()))),
            (_, Value::Path(_)) => self.images.push(named),
            _ => {}
        }
    }

    /// Notes what a bound property's present value names.
    pub(super) fn note_bound(&mut self, kind: Kind, value: &Value, formula: &Formula) {
        let Some(place) = &formula.place else { return };
        if kind != Kind::Markup {
            self.note(kind, value, place);
            return;
        }
        // A check has no data, so a tag that is put together from data is incomplete.
        let is_message = formula.text.starts_with('@');
        let is_whole = |name: &str| if is_message { !name.contains('{') } else { formula.text.contains(name) };
        let tags = tags_in(value.as_str().unwrap_or_default()).filter(|(_, name)| is_whole(name));
        self.in_markup.extend(tags.map(|(kind, name)| (kind, name, place.clone())));
    }

    /// The faults of the noted images and fonts.
    pub(super) fn faults(mut self, assets: &mut AssetsCtx, variants: Variants) -> Vec<Diagnostic> {
        let mut faults = self.resolve_markup(&assets.env.files);
        let languages = if variants == Variants::All { assets.env.files.folders(LANGUAGES) } else { Vec::new() };
        for (path, place) in first_of_each(&self.images).filter(|(path, _)| !path.starts_with("host:")) {
            let mut fault = assets.check_image(path);
            if fault.is_none() && variants == Variants::All {
                fault =
                    stored_variants(&assets.env.files, path, &languages).iter().find_map(|it| assets.check_image(it));
            }
            if let Some(fault) = fault {
                faults.push(fault.at(place.clone()));
            }
        }
        for (path, place) in first_of_each(&self.font_files) {
            faults.extend(assets.check_font_file(path, Some(place)));
        }
        // Last, as the files may be what provides the families.
        faults.extend(first_of_each(&self.font_families).filter_map(|(name, place)| assets.check_family(name, place)));
        faults
    }

    /// Sorts the tags' values among the images and fonts, and returns the faults in their paths.
    fn resolve_markup(&mut self, files: &Vfs) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        for (kind, written, place) in std::mem::take(&mut self.in_markup) {
            match kind.parse(&written) {
                Ok(Value::Path(path)) => match maodian_vfs::resolve_near_or_rooted(files, place.source.file(), &path) {
                    Ok(path) => self.note(kind, &Value::Path(path.into()), &place),
                    Err(error) => {
                        faults.push(Diagnostic::warning(error.to_string()).at(place).maybe_help(error.help()))
                    }
                },
                Ok(value) => self.note(kind, &value, &place),
                Err(_) => {}
            }
        }
        faults
    }
}

/// The faults of the fonts in each language's `fonts` folder.
pub(super) fn language_font_faults(assets: &mut AssetsCtx) -> Vec<Diagnostic> {
    let files = assets.env.files.clone();
    let paths = files.folders(LANGUAGES).into_iter().flat_map(|folder| files.list(&format!("{folder}/fonts")));
    let fonts = paths.filter(|path| matches!(maodian_vfs::extension(path).as_str(), "ttf" | "otf" | "ttc" | "fnt"));
    fonts.flat_map(|path| assets.check_font_file(&path, None)).collect()
}

fn first_of_each(named: &[(Text, Place)]) -> impl Iterator<Item = &(Text, Place)> {
    let mut seen = FxHashSet::default();
    named.iter().filter(move |(name, _)| seen.insert(name))
}

/// The images that replace `path` at some scale or in some language.
fn stored_variants(files: &Vfs, path: &str, languages: &[String]) -> Vec<String> {
    let translated = languages.iter().map(|folder| format!("{folder}/{path}"));
    let in_any_language = translated.chain([path.to_owned()]);
    let variants = in_any_language.flat_map(|path| maodian_sprites::density_variants(&path));
    variants.filter(|variant| variant != path && files.exists(maodian_vfs::split_region(variant).0)).collect()
}

/// The image of each `[img]` tag and the font of each `[font]` tag.
fn tags_in(markup: &str) -> impl Iterator<Item = (Kind, Text)> {
    scan_markup(markup).filter_map(|(_, piece)| {
        let MarkupPiece::Tag(tag) = piece else { return None };
        let (name, value) = tag.split_once('=')?;
        let value = unescape_markup(value);
        if name.eq_ignore_ascii_case("font") {
            return Some((Kind::Font, value.trim().into()));
        }
        let options = [" frames=", " fps="].iter().filter_map(|option| value.find(option)).min();
        name.eq_ignore_ascii_case("img").then(|| (Kind::Image, value[..options.unwrap_or(value.len())].trim().into()))
    })
}
