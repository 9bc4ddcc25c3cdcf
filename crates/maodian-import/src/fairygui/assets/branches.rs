//! Branches, which override resources. The images of one that is named after a language serve that language.

use std::collections::HashMap;

use maodian_vfs::Entry;

use crate::fairygui::strings::language_tag;
use crate::{Imported, Source};

/// `images` has the new path of each image by its path in the source.
pub(super) fn convert(source: &Source, images: &HashMap<String, String>, imported: &mut Imported) {
    let is_in_branch = |path: &str| path.starts_with("assets_");
    if !source.files().folders("").iter().any(|folder| is_in_branch(folder)) {
        return;
    }
    let paths = source
        .files()
        .walk_where(|(Entry::File(path) | Entry::Folder(path))| is_in_branch(path))
        .unwrap_or_else(|error| {
            imported.report.dropped("assets_*", format!("the branches can't be listed: {error}"));
            Vec::new()
        });
    for path in paths.iter().filter(|path| !path.ends_with("/package_branch.xml") && !path.ends_with("/package.xml")) {
        let Some((branch, inside)) = path.trim_start_matches("assets_").split_once('/') else { continue };
        let copied = match language_tag(branch).zip(images.get(&format!("assets/{inside}"))) {
            Some((tag, image)) => {
                imported.copy(format!("languages/{tag}/{image}"), source, path).map_err(|error| error.to_string())
            }
            None => Err("only images are kept, of a branch that is named after a language".into()),
        };
        if let Err(why) = copied {
            imported.report.dropped(path, format!("a file of the branch `{branch}`: {why}"));
        }
    }
}
