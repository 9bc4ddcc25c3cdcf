//! How paths are spelt, and which files stand in for which.

use maodian_sprites::density_variants;
use maodian_value::{Kind, Value};
pub(crate) use maodian_vfs::fold_path as fold;

use crate::excerpt::HOLE;

pub(crate) const LANGUAGES: &str = "languages/";

/// The folder of a path, with its last `/`; empty at the root.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

pub(crate) fn without_extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(path, |(_, extension)| &path[..path.len() - extension.len() - 1])
}

/// Splits `languages/zh/art/a.png` into the language's folder and the path that the file stands in for.
pub(crate) fn split_language(path: &str) -> (&str, &str) {
    let is_translated = path.get(..LANGUAGES.len()).is_some_and(|start| start.eq_ignore_ascii_case(LANGUAGES));
    let tag = if is_translated { path[LANGUAGES.len()..].find('/') } else { None };
    path.split_at(tag.map_or(0, |length| LANGUAGES.len() + length + 1))
}

/// The path that layouts write for a file: `a.png` for `a@2x.png`.
pub(crate) fn without_density(path: &str) -> String {
    let plain = path.rsplit_once('@').and_then(|(stem, rest)| {
        let extension = &rest[rest.find(['x', 'X'])? + 1..];
        Some(format!("{stem}{extension}"))
    });
    let is_variant_of = |plain: &String| density_variants(plain).iter().any(|variant| fold(variant) == fold(path));
    plain.filter(is_variant_of).unwrap_or_else(|| path.to_owned())
}

/// Whether a value is a path, rather than a colour or the name of an icon or a font family.
pub(crate) fn looks_like_path(text: &str) -> bool {
    let names_a_folder = text.split_once(HOLE).is_some_and(|(start, _)| start.contains('/') && !start.contains('('));
    names_a_folder || matches!(Kind::Font.parse(&text.replace(HOLE, "0")), Ok(Value::Path(_)))
}

/// The files that `require` tries for a name, in order.
pub(crate) fn module_files(name: &str) -> Vec<String> {
    let name = name.replace('\\', "/");
    let stem = match name.strip_suffix(".lua") {
        Some(stem) => stem.to_owned(),
        None if name.contains('/') => name.clone(),
        None => name.replace('.', "/"),
    };
    let stem = maodian_vfs::resolve("", &stem).ok();
    stem.into_iter().flat_map(|stem| [format!("{stem}.lua"), format!("{stem}/init.lua")]).collect()
}
