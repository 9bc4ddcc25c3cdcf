//! Finds text that only the player's own fonts could draw.

use std::collections::BTreeSet;

use maodian_core::text::{BitmapDescriptor, BitmapPage, FontId, TextStyle, TextSystem};
use maodian_index::FileKind;
use maodian_markup::{Diagnostic, Source};
use maodian_sprites::{ImageLimits, SpriteLoader};
use maodian_vfs::Vfs;

use crate::contents::{Contents, language_of};

const EXAMPLES: usize = 8;

/// A warning for each language with characters that no packed font has, and one for the layouts' own text.
pub(crate) fn missing_fonts(files: &Vfs, contents: &Contents, first_language: Option<&str>) -> Vec<Diagnostic> {
    let mut system = TextSystem::new();
    system.set_system_fonts(false);
    let used = contents.files.iter().filter(|file| file.is_used);
    let fonts: Vec<_> = used
        .filter_map(|file| Some((language_of(&file.path), add_font(&mut system, files, &file.path, file.kind)?)))
        .collect();

    let messages = contents.index.message_texts().into_iter().map(|(language, text)| (Some(language), text));
    let mut warnings = Vec::new();
    for (language, text) in messages.chain([(None, contents.index.layout_text())]) {
        // A font in a language's folder serves only that language.
        let shown_in = language.as_deref().or(first_language);
        let serves = |own: Option<&str>| own.zip(shown_in).is_none_or(|(own, shown_in)| are_related(own, shown_in));
        let fallbacks: Vec<_> = fonts.iter().filter(|(own, _)| serves(*own)).map(|(_, font)| *font).collect();
        system.set_fallbacks(&fallbacks);
        let missing = missing_characters(&mut system, &text);
        if !missing.is_empty() {
            warnings.push(warning(language.as_deref(), &missing));
        }
    }
    warnings
}

/// Whether two tags are of one language, as `zh` and `zh-CN` are.
fn are_related(first: &str, second: &str) -> bool {
    let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    language(first) == language(second)
}

/// The check has reported any font that doesn't load.
fn add_font(system: &mut TextSystem, files: &Vfs, path: &str, kind: FileKind) -> Option<FontId> {
    match kind {
        FileKind::Font => system.add_font(files.read(path).ok()?.bytes.into()).ok(),
        FileKind::BitmapFont => add_bitmap_font(system, files, path),
        _ => None,
    }
}

fn add_bitmap_font(system: &mut TextSystem, files: &Vfs, path: &str) -> Option<FontId> {
    let file = files.read(path).ok()?;
    let mut source = None;
    let descriptor = match BitmapDescriptor::binary(&file.bytes) {
        Some(binary) => binary,
        None => source.insert(Source::decode(path, &file.bytes).ok()?).text().into(),
    };
    let mut load_page = |name: &str| {
        let page = maodian_vfs::resolve(path, name).map_err(|error| error.to_string())?;
        let page = SpriteLoader::new().load(files, &page, 1.0, &ImageLimits::default());
        page.map(|page| BitmapPage::new(page.width, page.height, page.pixels)).map_err(|error| error.to_string())
    };
    system.add_bitmap_font(descriptor, &mut load_page).ok()
}

fn missing_characters(system: &mut TextSystem, text: &str) -> Vec<char> {
    let distinct: BTreeSet<char> = text.chars().filter(|it| !it.is_control() && !it.is_whitespace()).collect();
    let is_missing = |character: &char| {
        let paragraph = system.shape(character.encode_utf8(&mut [0; 4]), &TextStyle::new(16.0));
        !paragraph.missing_chars().is_empty()
    };
    distinct.into_iter().filter(is_missing).collect()
}

fn warning(language: Option<&str>, missing: &[char]) -> Diagnostic {
    let whose = language.map_or("the layouts and scripts".into(), |language| format!("the messages in `{language}`"));
    let examples: String = missing.iter().take(EXAMPLES).collect();
    let more = match missing.len().saturating_sub(EXAMPLES) {
        0 => String::new(),
        rest => format!(" and {rest} more characters"),
    };
    Diagnostic::warning(format!("no font in the pack has `{examples}`{more}, which {whose} use"))
        .help("players see their system's font, or boxes; list a font under `[text] fonts` in maodian.toml")
}
