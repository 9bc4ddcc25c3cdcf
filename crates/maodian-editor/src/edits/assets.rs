//! Listing the project's images, and assigning files to attributes.

use maodian::files::{extension, split_region};
use maodian_document::relative_path;
use maodian_sprites::SpriteLoader;

use super::slices;
use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::attributes::is_image;
use crate::model::fault::Result;

pub(crate) fn folder_of(path: &str) -> &str {
    split_region(path).0.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A file's plain name stands for its `@2x` variants too.
pub(crate) fn without_density(path: &str) -> String {
    let density = |(stem, rest): (&str, &str)| {
        let (number, rest) = rest.split_once("x.")?;
        number.parse::<f32>().ok().map(|_| format!("{stem}.{rest}"))
    };
    path.rsplit_once('@').and_then(density).unwrap_or(path.to_owned())
}

/// The regions of an atlas, as paths; none if the file is no atlas.
pub(crate) fn regions(context: &Context, path: &str) -> Vec<String> {
    let may_be_atlas = ["xml", "json", "atlas", "plist"].contains(&extension(path).as_str());
    let names = may_be_atlas.then(|| SpriteLoader::new().regions(&context.files(), path).ok()).flatten();
    names.into_iter().flatten().map(|name| format!("{path}#{name}")).collect()
}

/// Lists each image once, by the name that stands for all its densities.
pub(crate) fn plain(paths: Vec<String>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    paths.iter().map(|path| without_density(path)).filter(|path| seen.insert(path.clone())).collect()
}

impl Context {
    /// Lets the user pick one of the project's images. `answer` gets its path from the root.
    pub(crate) fn pick_image(&mut self, hint: &str, answer: impl Fn(&mut Self, &str) -> Result + 'static) -> Result {
        let choice = |path: &String| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            Choice::new(path, name).detail(folder).image(path)
        };
        self.pick(hint, self.files_and_regions().iter().filter(|path| is_image(path)).map(choice).collect(), answer)
    }

    /// Makes an attribute of the selected elements name a file, given from the root. An image brings its borders.
    pub(crate) fn set_file(&mut self, name: &str, path: &str) -> Result {
        let slice = slices::remembered(self, path).filter(|_| ["src", "background"].contains(&name));
        self.edit("step-property", |context| {
            context.set_attribute(name, Some(&relative_path(&context.tab.path, path)))?;
            slice.map_or(Ok(()), |slice| context.set_attribute("slice", Some(&slices::to_text(slice))))
        })
    }

    /// Whether a path names a file, in any density, or a region of one.
    pub(crate) fn has_asset(&self, path: &str) -> bool {
        let files = self.files();
        let file = split_region(path).0;
        files.exists(file) || files.list(folder_of(file)).iter().any(|other| without_density(other) == file)
    }

    /// Every file, and every region of an atlas.
    pub(crate) fn files_and_regions(&self) -> Vec<String> {
        let paths = plain(self.files().walk().unwrap_or_default()).into_iter();
        paths.flat_map(|path| [regions(self, &path), vec![path]].concat()).collect()
    }
}
