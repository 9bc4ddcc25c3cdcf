//! Atlas descriptors. Each format's reader fills the same [`Atlas`].

mod libgdx;
mod sparrow;
mod texture_packer;

use std::collections::HashMap;

use maodian_markup::{Diagnostic, Place, Source};
use maodian_value::closest;
use maodian_vfs::File;

use crate::raster::{Area, Raster};
use crate::sprite::Insets;
use crate::{ImageLimits, SpriteError};

/// No format nests nearly this deep.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub(crate) struct Atlas {
    /// The descriptor's, as stored.
    pub path: String,
    pub warning: Option<String>,
    pages: Vec<Page>,
    regions: Vec<Region>,
    by_name: HashMap<String, usize>,
    /// By lower-case name without an image's extension.
    by_loose_name: HashMap<String, usize>,
}

#[derive(Default)]
pub(crate) struct Page {
    /// As written in the descriptor.
    pub image: String,
    /// Whether the PNG that is named like the descriptor will do, when `image` isn't there.
    pub may_share_name: bool,
    pub is_premultiplied: bool,
}

#[derive(Default)]
pub(crate) struct Region {
    name: String,
    page: usize,
    /// What it covers on the page, as it lies there.
    area: Area,
    /// The clockwise quarter turns that stand it upright.
    turns: u8,
    /// The size before trimming, and where the upright pixels go in that.
    untrimmed: Option<([u32; 2], [i64; 2])>,
    pub insets: Insets,
}

impl Atlas {
    pub(crate) fn parse(file: &File, shown_path: &str) -> Result<Self, SpriteError> {
        let source = Source::decode(shown_path, &file.bytes)?;
        let mut atlas = Self { path: file.path.clone(), ..Self::default() };
        match (maodian_vfs::extension(&file.path).as_str(), source.text().trim_start().chars().next()) {
            ("xml", _) | ("txt" | "atlas", Some('<')) => sparrow::read(&source, &mut atlas)?,
            ("json", _) | ("txt" | "atlas", Some('{')) => texture_packer::read(&source, &mut atlas)?,
            _ => libgdx::read(&source, &mut atlas)?,
        }
        Ok(atlas)
    }

    /// Adds a region to the last page. Of two with one name, the first is used.
    fn add(&mut self, region: Region) {
        if !self.by_name.contains_key(&region.name) {
            self.by_name.insert(region.name.clone(), self.regions.len());
            self.by_loose_name.entry(bare(&region.name).to_lowercase()).or_insert(self.regions.len());
            self.regions.push(Region { page: self.pages.len().saturating_sub(1), ..region });
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.regions.iter().map(|region| region.name.as_str())
    }

    /// The region of that name, with or without the extension of the file that it was made from.
    pub(crate) fn find(&self, name: &str, warnings: &mut Vec<String>) -> Result<(&Region, &Page), SpriteError> {
        let exact = || self.by_name.get(name).or_else(|| self.by_name.get(&format!("{name}.png")));
        let index = exact().or_else(|| self.by_loose_name.get(&bare(name).to_lowercase()));
        let found =
            index.and_then(|index| self.regions.get(*index)).and_then(|at| Some((at, self.pages.get(at.page)?)));
        let Some((region, page)) = found else {
            let help = match closest(bare(name), self.names().map(bare)) {
                Some(meant) => Some(format!("did you mean `{meant}`?")),
                None => self.names().next().map(|first| format!("its regions have names such as `{first}`")),
            };
            return Err(SpriteError::not_found(format!("`{}` has no region `{name}`", self.path)).with_help(help));
        };
        if bare(&region.name) != bare(name) {
            warnings.push(format!("`{name}` is named `{}` in `{}`, in another letter case", region.name, self.path));
        }
        Ok((region, page))
    }
}

impl Region {
    /// Its pixels, upright and untrimmed.
    pub(crate) fn cut(&self, sheet: &Raster, name: &str, limits: &ImageLimits) -> Result<Raster, SpriteError> {
        limits.check(name, self.untrimmed.map_or(self.area.size(), |(size, _)| size), 4)?;
        let part = sheet.crop(self.area).ok_or_else(|| {
            SpriteError::new(format!("`{name}` lies outside its sheet of {}×{} pixels", sheet.width, sheet.height))
                .with_help("export the atlas and its image again, together".to_owned())
        })?;
        let upright = part.turned(self.turns);
        let Some((size, corner)) = self.untrimmed else { return Ok(upright) };
        let mut whole = Raster::transparent(size);
        whole.paste(&upright, corner);
        Ok(whole)
    }
}

/// A region's name without an image's extension.
fn bare(name: &str) -> &str {
    let is_image = |extension: &str| {
        ["png", "jpg", "jpeg", "webp", "tga"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    name.rsplit_once('.').filter(|(_, extension)| is_image(extension)).map_or(name, |(stem, _)| stem)
}

/// A number from a descriptor, and where it stands.
struct Number {
    value: Option<f64>,
    place: Place,
}

impl Number {
    fn parse(text: &str, place: Place) -> Self {
        Self { value: text.trim().parse().ok(), place }
    }

    /// As a distance, which may be negative. Some tools write fractions, which are rounded.
    fn offset(&self) -> Result<i64, Diagnostic> {
        let value = self.value.filter(|value| value.abs() <= f64::from(i32::MAX));
        value.map(|value| value.round() as i64).ok_or_else(|| self.expected("a number of pixels"))
    }

    /// As a position or a size.
    fn length(&self) -> Result<u32, Diagnostic> {
        u32::try_from(self.offset()?).map_err(|_| self.expected("a number that isn't negative"))
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let found: String = self.place.text().chars().take(40).collect();
        Diagnostic::error(format!("expected {what}, found `{found}`")).at(self.place.clone())
    }
}

fn swapped_if(swap: bool, [width, height]: [u32; 2]) -> [u32; 2] {
    if swap { [height, width] } else { [width, height] }
}
