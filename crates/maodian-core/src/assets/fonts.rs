//! Fonts by file or family, and the order of fallbacks.

use maodian_markup::{Diagnostic, Place, Source};
use maodian_sprites::SpriteError;
use maodian_text::{BitmapDescriptor, BitmapPage, FontData, FontError, FontId};
use maodian_value::{Text, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Assets;
use crate::{Error, ErrorKind, Result, Ui};

const MOST_FONT_BYTES: u64 = 512 << 20;
/// A text in an unsupported script would otherwise warn of every character that it has.
const MOST_MISSING_WARNINGS: usize = 8;

#[derive(Default)]
pub(super) struct Fonts {
    by_path: FxHashMap<Text, Option<FontId>>,
    by_family: FxHashMap<Text, Option<FontId>>,
    /// The faults that were worked around in the files that loaded.
    warnings: FxHashMap<FontId, Vec<Diagnostic>>,
    of_project: Vec<FontId>,
    of_host: Vec<FontId>,
    missing: FxHashSet<char>,
}

fn unusable(path: &str, cause: &FontError) -> Diagnostic {
    Diagnostic::error(format!("`{path}` is not a usable font: {cause}"))
}

fn unknown_family(family: &str) -> Diagnostic {
    Diagnostic::warning(format!("there is no font family `{family}`"))
        .help("name a font file, or list it under `[text] fonts` in maodian.toml")
}

impl Assets {
    /// A font by a value of the `font` property. One that can't be had warns once.
    pub(crate) fn font(&mut self, font: &Value, place: Option<&Place>) -> Option<FontId> {
        match font {
            Value::Path(path) => self.font_file(path, place),
            Value::Text(family) if !family.is_empty() => self.font_family(family, place),
            _ => None,
        }
    }

    fn font_family(&mut self, family: &Text, place: Option<&Place>) -> Option<FontId> {
        if let Some(known) = self.fonts.by_family.get(family) {
            return *known;
        }
        let font = self.text.family(family);
        if font.is_none() {
            self.diagnostics.push(unknown_family(family).maybe_at(place.cloned()));
        }
        self.fonts.by_family.insert(family.clone(), font);
        font
    }

    fn font_file(&mut self, path: &str, place: Option<&Place>) -> Option<FontId> {
        if let Some(known) = self.fonts.by_path.get(path) {
            return *known;
        }
        let faults = self.check_font_file(path, place);
        self.diagnostics.extend(faults);
        *self.fonts.by_path.entry(path.into()).or_default()
    }

    /// Loads a font unless it is loaded, and returns what is wrong with it, as warnings.
    pub(crate) fn check_font_file(&mut self, path: &str, place: Option<&Place>) -> Vec<Diagnostic> {
        let known = self.fonts.by_path.get(path).copied().flatten();
        let faults = match known.map_or_else(|| self.read_font(path, place), Ok) {
            Ok(font) => {
                self.fonts.by_path.insert(path.into(), Some(font));
                self.fonts.warnings.get(&font).cloned().unwrap_or_default()
            }
            Err(fault) => vec![fault],
        };
        let as_warning = |fault: Diagnostic| {
            let warning = Diagnostic::warning(fault.message()).maybe_help(fault.helps().next().map(String::from));
            warning.maybe_at(fault.place().or(place).cloned())
        };
        faults.into_iter().map(as_warning).collect()
    }

    /// A warning, unless a font of that family is registered or installed.
    pub(crate) fn check_family(&mut self, family: &str, place: &Place) -> Option<Diagnostic> {
        self.text.family(family).is_none().then(|| unknown_family(family).at(place.clone()))
    }

    fn read_font(&mut self, path: &str, place: Option<&Place>) -> Result<FontId, Diagnostic> {
        self.fonts.by_family.retain(|_, found| found.is_some());
        if matches!(maodian_vfs::extension(path).as_str(), "fnt" | "xml" | "txt") {
            return self.read_bitmap_font(path, place);
        }
        let file = self.read_at_most(path, MOST_FONT_BYTES, place)?;
        self.text.add_font(file.bytes.into()).map_err(|error| unusable(path, &error))
    }

    fn read_bitmap_font(&mut self, path: &str, place: Option<&Place>) -> Result<FontId, Diagnostic> {
        let file = self.read(path, place)?;
        let mut source = None;
        let descriptor = match BitmapDescriptor::binary(&file.bytes) {
            Some(binary) => binary,
            None => source.insert(Source::decode(&self.files.display_path(&file.path), &file.bytes)?).text().into(),
        };
        let (mut warnings, mut help) = (Vec::new(), None);
        let mut load_page = |name: &str| {
            let page = maodian_vfs::resolve(path, name).map_err(SpriteError::from);
            let sprite = page.and_then(|page| self.images.loader.load(&self.files, &page, 1.0, &self.limits.image));
            let sprite = sprite.inspect_err(|error| help = error.help()).map_err(|error| error.to_string())?;
            warnings.extend(sprite.warnings.iter().map(Diagnostic::warning));
            Ok(BitmapPage::new(sprite.width, sprite.height, sprite.pixels))
        };
        let font = self.text.add_bitmap_font(descriptor, &mut load_page);
        let line_of = |error: &FontError| {
            let (source, line) = source.as_ref().zip(error.line())?;
            Some(source.place(source.line_span(line)))
        };
        let font = font.map_err(|error| unusable(path, &error).maybe_at(line_of(&error)).maybe_help(help))?;
        if let Some(fault) = self.text.font_warning(font) {
            let warning = Diagnostic::warning(format!("in `{path}`, {fault}")).maybe_at(line_of(fault));
            warnings.push(warning.help("export the font and its pages again, together"));
        }
        self.fonts.warnings.insert(font, warnings);
        Ok(font)
    }

    pub(crate) fn warn_of_missing(&mut self, characters: &[char], place: Option<&Place>) {
        if self.fonts.missing.len() >= MOST_MISSING_WARNINGS * 256 {
            return;
        }
        let news: Vec<char> =
            characters.iter().copied().filter(|character| self.fonts.missing.insert(*character)).collect();
        let named = news
            .iter()
            .take(MOST_MISSING_WARNINGS)
            .map(|it| format!("`{}` (U+{:04X})", it.escape_debug(), u32::from(*it)));
        if !news.is_empty() {
            let more = if news.len() > MOST_MISSING_WARNINGS { " and more" } else { "" };
            let warning =
                Diagnostic::warning(format!("no font has a glyph for {}{more}", named.collect::<Vec<_>>().join(", ")));
            self.diagnostics
                .push(warning.maybe_at(place.cloned()).help("add a font under `[text] fonts` in maodian.toml"));
        }
    }
}

impl Ui {
    /// Adds a `.ttf`, `.otf` or `.ttc` font as a fallback after the project's own, and before the system's.
    pub fn add_font(&mut self, data: impl Into<FontData>) -> Result<FontId> {
        let font = self.register_font(data)?;
        self.assets.fonts.of_host.push(font);
        self.fonts_changed();
        Ok(font)
    }

    /// Adds a font that is only used where `font` names its family.
    pub fn register_font(&mut self, data: impl Into<FontData>) -> Result<FontId> {
        self.assets.fonts.by_family.retain(|_, found| found.is_some());
        let font = self.assets.text.add_font(data.into());
        font.map_err(|error| Error::of(ErrorKind::File, format!("this is not a usable font: {error}"), None))
    }

    /// Allows or forbids the fonts that are installed on the machine, as last fallbacks. They are allowed at first.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.assets.text.set_system_fonts(allowed);
        self.assets.fonts.by_family.clear();
        self.fonts_changed();
    }

    /// Paths are from the root.
    pub(crate) fn set_project_fonts(&mut self, fonts: &[(String, Option<Place>)]) {
        self.assets.fonts.by_path.retain(|_, found| found.is_some());
        let fonts = fonts.iter().filter_map(|(path, place)| self.assets.font_file(path, place.as_ref())).collect();
        if std::mem::replace(&mut self.assets.fonts.of_project, fonts) != self.assets.fonts.of_project {
            self.fonts_changed();
        }
    }

    pub(crate) fn set_text_locale(&mut self, locale: &str) {
        let before = self.assets.text.revision();
        self.assets.text.set_locale(locale);
        if self.assets.text.revision() != before {
            self.invalidate_all();
        }
    }

    fn fonts_changed(&mut self) {
        let fonts = &self.assets.fonts;
        self.assets.text.set_fallbacks(&[fonts.of_project.as_slice(), &fonts.of_host].concat());
        self.invalidate_all();
    }
}
