//! Copies and converts the resources that are not components.

mod branches;
mod clip;
mod font;
mod picture;

use std::collections::HashMap;

pub(super) use self::font::Font;
pub(super) use self::picture::{Picture, nine_patch};
use super::read::{Item, Project};
use crate::{Imported, Result, Source};

/// What the resources have become, by their items.
#[derive(Default)]
pub(super) struct Assets {
    pictures: HashMap<usize, Picture>,
    fonts: HashMap<usize, Font>,
    sounds: HashMap<usize, String>,
}

impl Assets {
    /// `step` is told of each file before it is read.
    pub(super) fn convert(
        source: &Source,
        project: &Project,
        imported: &mut Imported,
        step: &mut dyn FnMut(&str),
    ) -> Self {
        let mut assets = Self::default();
        let mut items: Vec<_> = project.items.iter().enumerate().filter(|(_, item)| !item.is_component()).collect();
        // Fonts and the denser variants of images refer to images.
        items.sort_by_key(|(_, item)| item.node.name == "font" || picture::density_suffix(&item.name).is_some());
        let mut by_source_path = HashMap::new();
        for (number, item) in items {
            step(&item.path);
            let converted = match item.node.name.as_str() {
                "image" => Picture::of_image(source, item, &by_source_path, imported).map(|picture| {
                    by_source_path.insert(item.path.clone(), picture.path.clone());
                    assets.pictures.insert(number, picture);
                }),
                "movieclip" => {
                    clip::convert(source, item, imported).map(|clip| _ = assets.pictures.insert(number, clip))
                }
                "font" => font::convert(source, project, item, &assets, imported)
                    .map(|font| _ = assets.fonts.insert(number, font)),
                "sound" => copy(source, item, imported).map(|path| _ = assets.sounds.insert(number, path)),
                _ => Err(crate::Error::new("this kind of resource has no counterpart")),
            };
            if let Err(error) = converted {
                imported.report.dropped(&item.node.place, format!("the {} `{}`: {error}", item.node.name, item.name));
            }
        }
        branches::convert(source, &by_source_path, imported);
        assets
    }

    /// An image or a clip.
    pub(super) fn picture(&self, item: usize) -> Option<&Picture> {
        self.pictures.get(&item)
    }

    pub(super) fn font(&self, item: usize) -> Option<&Font> {
        self.fonts.get(&item)
    }

    pub(super) fn sound(&self, item: usize) -> Option<&str> {
        self.sounds.get(&item).map(String::as_str)
    }

    pub(super) fn sounds(&self) -> impl Iterator<Item = &str> {
        self.sounds.values().map(String::as_str)
    }
}

/// Copies an item's file, and returns its new path.
fn copy(source: &Source, item: &Item, imported: &mut Imported) -> Result<String> {
    let path = imported.free_path(&item.folder, &item.name, &item.extension);
    imported.copy(&path, source, &item.path)?;
    Ok(path)
}
