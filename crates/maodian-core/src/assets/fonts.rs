//! Fonts by file or family, and the order of fallbacks.

use std::sync::Arc;

use maodian_markup::{Diagnostic, Place, Source};
use maodian_sprites::SpriteError;
use maodian_text::{BitmapDescriptor, BitmapPage, FontData, FontError, FontId};
use maodian_value::{Text, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::AssetsCtx;
use crate::{Error, ErrorKind, Result};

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
    pub files: Vec<FontFile>,
    /// The size of the fonts that the game gave.
    pub host_bytes: usize,
}

/// A scalable font that was read from the mounts.
pub(super) struct FontFile {
    pub path: Text,
    pub bytes: Arc<[u8]>,
}

fn unusable(path: &str, cause: &FontError) -> Diagnostic {
    Diagnostic::error(format!("`{path}` is not a usable font: {cause}"))
}

fn refused(cause: FontError) -> Error {
    Error::of(ErrorKind::File, format!("this is not a usable font: {cause}"), None)
}

fn unknown_family(family: &str) -> Diagnostic {
    Diagnostic::warning(format!("there is no font family `{family}`"))
        .help("name a font file, or list it under `[text] fonts` in maodian.toml")
}

impl AssetsCtx<'_> {
    /// A font by a value of the `font` property. One that can't be had warns once.
    pub(crate) fn font(&mut self, font: &Value, place: Option<&Place>) -> Option<FontId> {
        match font {
            Value::Path(path) => self.font_file(path, place),
            Value::Text(family) if !family.is_empty() => self.font_family(family, place),
            _ => None,
        }
    }

    fn font_family(&mut self, family: &Text, place: Option<&Place>) -> Option<FontId> {
        if let Some(known) = self.cache.fonts.by_family.get(family) {
            return *known;
        }
        let font = self.cache.text.family(family);
        if font.is_none() {
            self.env.diagnostics.push(unknown_family(family).maybe_at(place.cloned()));
        }
        self.cache.fonts.by_family.insert(family.clone(), font);
        font
    }

    fn font_file(&mut self, path: &str, place: Option<&Place>) -> Option<FontId> {
        if let Some(known) = self.cache.fonts.by_path.get(path) {
            return *known;
        }
        let late_before = self.env.late_files.len();
        let faults = self.check_font_file(path, place);
        if self.env.late_files.len() == late_before && !self.env.late_files.contains_key(path) {
            self.env.diagnostics.extend(faults);
        }
        *self.cache.fonts.by_path.entry(path.into()).or_default()
    }

    /// Loads a font unless it is loaded, and returns what is wrong with it, as warnings.
    pub(crate) fn check_font_file(&mut self, path: &str, place: Option<&Place>) -> Vec<Diagnostic> {
        let known = self.cache.fonts.by_path.get(path).copied().flatten();
        let faults = match known.map_or_else(|| self.read_font(path, place), Ok) {
            Ok(font) => {
                self.cache.fonts.by_path.insert(path.into(), Some(font));
                self.cache.fonts.warnings.get(&font).cloned().unwrap_or_default()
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
        self.cache.text.family(family).is_none().then(|| unknown_family(family).at(place.clone()))
    }

    fn read_font(&mut self, path: &str, place: Option<&Place>) -> Result<FontId, Diagnostic> {
        self.cache.fonts.by_family.retain(|_, found| found.is_some());
        if matches!(maodian_vfs::extension(path).as_str(), "fnt" | "xml" | "txt") {
            return self.read_bitmap_font(path, place);
        }
        let file = self.env.read_at_most(path, MOST_FONT_BYTES, place)?;
        let bytes = self.cache.sharing.share(file.bytes);
        let font = self.cache.text.add_font(bytes.clone().into()).map_err(|error| unusable(path, &error))?;
        self.cache.fonts.files.push(FontFile { path: path.into(), bytes });
        Ok(font)
    }

    fn read_bitmap_font(&mut self, path: &str, place: Option<&Place>) -> Result<FontId, Diagnostic> {
        let file = self.env.read(path, place)?;
        let mut source = None;
        let descriptor = match BitmapDescriptor::binary(&file.bytes) {
            Some(binary) => binary,
            None => source.insert(Source::decode(&self.env.files.display_path(&file.path), &file.bytes)?).text().into(),
        };
        let mut warnings = Vec::new();
        let mut help = None;
        let mut load_page = |name: &str| {
            let page = maodian_vfs::resolve(path, name).map_err(SpriteError::from);
            let sprite = page.and_then(|page| {
                let sprite = self.cache.images.loader.load(&self.env.files, &page, 1.0, &self.env.limits.image);
                if sprite.as_ref().is_err_and(SpriteError::is_pending) {
                    self.env.late_files.insert(page.into(), self.env.limits.image.max_bytes);
                }
                sprite
            });
            let sprite = sprite.inspect_err(|error| help = error.help()).map_err(|error| error.to_string())?;
            warnings.extend(sprite.warnings.iter().map(Diagnostic::warning));
            Ok(BitmapPage::new(sprite.width, sprite.height, sprite.pixels))
        };
        let font = self.cache.text.add_bitmap_font(descriptor, &mut load_page);
        let line_of = |error: &FontError| {
            let (source, line) = source.as_ref().zip(error.line())?;
            Some(source.place(source.line_span(line)))
        };
        let font = font.map_err(|error| unusable(path, &error).maybe_at(line_of(&error)).maybe_help(help))?;
        if let Some(fault) = self.cache.text.font_warning(font) {
            let warning = Diagnostic::warning(format!("in `{path}`, {fault}")).maybe_at(line_of(fault));
            warnings.push(warning.help("export the font and its pages again, together"));
        }
        self.cache.fonts.warnings.insert(font, warnings);
        Ok(font)
    }

    pub(crate) fn warn_of_missing(&mut self, characters: &[char], place: Option<&Place>) {
        // A file that is on its way may be the font that has them.
        if self.cache.fonts.missing.len() >= MOST_MISSING_WARNINGS * 256 || !self.env.late_files.is_empty() {
            return;
        }
        let lost = characters.iter().copied().filter(|character| !self.cache.text.awaits(*character));
        let news: Vec<char> = lost.filter(|character| self.cache.fonts.missing.insert(*character)).collect();
        let named = news
            .iter()
            .take(MOST_MISSING_WARNINGS)
            .map(|it| format!("`{}` (U+{:04X})", it.escape_debug(), u32::from(*it)));
        if !news.is_empty() {
            let more = if news.len() > MOST_MISSING_WARNINGS { " and more" } else { "" };
            let warning =
                Diagnostic::warning(format!("no font has a glyph for {}{more}", named.collect::<Vec<_>>().join(", ")));
            #[cfg(not(feature = "system-fonts"))]
            let warning = warning.help("this build has no `system-fonts` feature, so it uses none of the machine's");
            self.env
                .diagnostics
                .push(warning.maybe_at(place.cloned()).help("add a font under `[text] fonts` in maodian.toml"));
        }
    }
}

/// Changing the fonts. After each of these but `register_font` and `add_font_piece`, all text has to be shaped again.
impl AssetsCtx<'_> {
    pub(crate) fn register_font(&mut self, data: FontData) -> Result<FontId> {
        self.cache.fonts.by_family.retain(|_, found| found.is_some());
        let bytes = data.as_ref().len();
        let font = self.cache.text.add_font(data).inspect(|_| self.cache.fonts.host_bytes += bytes);
        font.map_err(refused)
    }

    pub(crate) fn add_font_piece(&mut self, data: FontData) -> Result {
        let bytes = data.as_ref().len();
        self.cache.text.add_font_piece(data).map_err(refused)?;
        self.cache.fonts.host_bytes += bytes;
        Ok(())
    }

    /// Has the font files that could not be read tried again. Returns whether there are any.
    pub(crate) fn forget_missing_fonts(&mut self) -> bool {
        let before = self.cache.fonts.by_path.len();
        self.cache.fonts.by_path.retain(|path, found| found.is_some() || !self.env.files.exists(path));
        self.cache.fonts.by_path.len() < before
    }

    pub(crate) fn add_fallback_font(&mut self, font: FontId) {
        self.cache.fonts.of_host.push(font);
        self.update_fallbacks();
    }

    pub(crate) fn set_system_fonts(&mut self, allowed: bool) {
        self.cache.text.set_system_fonts(allowed);
        self.cache.fonts.by_family.clear();
        self.update_fallbacks();
    }

    /// Paths are from the root. Returns whether they are other fonts than before.
    pub(crate) fn set_project_fonts(&mut self, fonts: &[(String, Option<Place>)]) -> bool {
        self.cache.fonts.by_path.retain(|_, found| found.is_some());
        let fonts: Vec<_> = fonts.iter().filter_map(|(path, place)| self.font_file(path, place.as_ref())).collect();
        if fonts == self.cache.fonts.of_project {
            return false;
        }
        self.cache.fonts.of_project = fonts;
        self.update_fallbacks();
        true
    }

    fn update_fallbacks(&mut self) {
        let fonts = &self.cache.fonts;
        self.cache.text.set_fallbacks(&[fonts.of_project.as_slice(), &fonts.of_host].concat());
    }
}
