//! Finds what is in the project's `languages` folder: `TAG.ftl`, or a folder `TAG`.

use maodian_data::{Locale, Messages};
use maodian_markup::Diagnostic;
use maodian_vfs::{Vfs, extension};

const FOLDER: &str = "languages";
/// Stops the search in a loop of symbolic links.
const DEEPEST_FOLDER: usize = 8;
/// The extensions of other tools' translation files.
const OTHER_FORMATS: [&str; 27] = [
    "arb",
    "csv",
    "ini",
    "json",
    "lang",
    "lua",
    "mo",
    "ods",
    "po",
    "pot",
    "properties",
    "qm",
    "resw",
    "resx",
    "strings",
    "tmx",
    "toml",
    "ts",
    "tsv",
    "txt",
    "xcstrings",
    "xlf",
    "xliff",
    "xls",
    "xlsx",
    "yaml",
    "yml",
];

/// A file under the folder.
pub(super) struct LanguageFile {
    /// The language, as the name of the file or of its outermost folder spells it.
    pub tag: String,
    pub path: String,
}

impl LanguageFile {
    /// Dot files are left out: they belong to the system or to an editor.
    pub(super) fn all(files: &Vfs) -> Vec<Self> {
        let mut paths = Vec::new();
        collect(files, FOLDER, DEEPEST_FOLDER, &mut paths);
        let with_tag = |path: String| Some(Self { tag: path.split(['/', '.']).nth(1)?.to_owned(), path });
        paths.into_iter().filter_map(with_tag).collect()
    }

    pub(super) fn is_fluent(&self) -> bool {
        extension(&self.path) == "ftl"
    }

    /// A warning if it seems to hold translations, in a format that isn't read.
    pub(super) fn unread_translations(&self, files: &Vfs) -> Option<Diagnostic> {
        let name = file_name(&self.path).to_ascii_lowercase();
        let inner_path = self.path.splitn(3, '/').nth(2);
        let is_other_format = match extension(&self.path).as_str() {
            // In a subfolder, it may be a bitmap font.
            "xml" => inner_path.is_none_or(|path| !path.to_ascii_lowercase().starts_with("fonts/")),
            other => OTHER_FORMATS.contains(&other),
        };
        let is_notice = ["readme", "licen", "ofl", "copying"].iter().any(|word| name.contains(word));
        let is_localized_asset = inner_path.is_some_and(|path| files.exists(path));
        (is_other_format && !is_notice && !is_localized_asset).then(|| {
            Diagnostic::warning(format!("`{}` is not read: translations must be Fluent files", self.path))
                .help("put each language's messages in `languages/TAG.ftl`, as lines of `name = text`")
        })
    }
}

fn collect(files: &Vfs, folder: &str, depth: usize, paths: &mut Vec<String>) {
    let is_visible = |path: &String| !file_name(path).starts_with('.');
    paths.extend(files.list(folder).into_iter().filter(is_visible));
    if depth > 0 {
        for inner in files.folders(folder).into_iter().filter(is_visible) {
            collect(files, &inner, depth - 1, paths);
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folders whose images and fonts come before the project's own, best first.
pub(super) fn asset_folders(files: &Vfs, messages: &Messages) -> Vec<String> {
    let with_locale = |folder: String| Some((Locale::parse(file_name(&folder))?, folder));
    let (mut locales, folders): (Vec<_>, Vec<_>) = files.folders(FOLDER).into_iter().filter_map(with_locale).unzip();
    // A language that has messages but no folder shows the project's own assets, and not those of another region.
    locales.extend(messages.languages().chain([messages.default_language()]).filter_map(Locale::parse));

    let mut found = Vec::new();
    for reader in [messages.locale(), messages.shown_locale()] {
        for folder in reader.choose(&locales).into_iter().filter_map(|position| folders.get(position)) {
            if !found.contains(folder) {
                found.push(folder.clone());
            }
        }
    }
    found
}

/// The fonts in an asset folder.
pub(super) fn fonts_in(files: &Vfs, folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    collect(files, &format!("{folder}/fonts"), 0, &mut paths);
    paths.retain(|path| matches!(extension(path).as_str(), "ttf" | "otf" | "ttc" | "fnt"));
    paths
}
