//! Atlas descriptors. Each format's reader fills the same [`Atlas`].

mod cocos;
mod libgdx;
mod mesh;
mod sparrow;
mod texture_packer;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use maodian_markup::{Diagnostic, Place, Source};
use maodian_value::closest;
use maodian_vfs::File;

use self::mesh::Mesh;
use crate::raster::{Area, Raster};
use crate::sprite::Insets;
use crate::{ImageLimits, SpriteError, numbered};

/// No format nests nearly this deep.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub(crate) struct Atlas {
    /// The descriptor's path, as stored.
    pub path: String,
    pub warning: Option<String>,
    pub pages: Vec<Page>,
    regions: Vec<Region>,
    /// The names of the regions, their aliases and the tags, in the file's order.
    names: Vec<String>,
    tags: HashMap<String, Tag>,
    by_name: HashMap<String, usize>,
    /// By lower-case name without an image's extension.
    by_loose_name: HashMap<String, usize>,
}

#[derive(Default)]
pub(crate) struct Page {
    /// As written in the descriptor.
    pub image: String,
    /// Whether to fall back on the PNG with the descriptor's name when `image` is missing.
    pub may_share_name: bool,
    pub is_premultiplied: bool,
    /// How much the images were scaled as they were packed.
    pub scale: Option<f32>,
}

/// A run of regions that Aseprite plays as an animation.
struct Tag {
    regions: RangeInclusive<usize>,
    is_reversed: bool,
    /// Whether it then plays back towards its start.
    is_ping_pong: bool,
}

/// A region's size before trimming, and where its upright pixels go in that.
type Untrimmed = ([u32; 2], [i64; 2]);

#[derive(Default)]
pub(crate) struct Region {
    pub name: String,
    page: usize,
    /// The rectangle that the region covers on the page, before it is rotated upright.
    area: Area,
    /// The clockwise quarter turns that stand it upright.
    turns: u8,
    untrimmed: Option<Untrimmed>,
    mesh: Option<Mesh>,
    pub insets: Insets,
    /// How long it is shown as a frame of an animation.
    pub seconds: Option<f64>,
}

impl Atlas {
    pub(crate) fn parse(file: &File, shown_path: &str) -> Result<Self, SpriteError> {
        if file.bytes.starts_with(b"bplist") {
            return Err(SpriteError::new(format!("`{}` is a binary property list, which is not supported", file.path))
                .with_help("export it as XML, or run `plutil -convert xml1` on it".to_owned()));
        }
        let source = Source::decode(shown_path, &file.bytes)?;
        let mut atlas = Self { path: file.path.clone(), ..Self::default() };
        match (maodian_vfs::extension(&file.path).as_str(), source.text().trim_start().chars().next()) {
            ("plist", _) => cocos::read(&source, &mut atlas)?,
            (_, Some('<')) if source.text().contains("<plist") => cocos::read(&source, &mut atlas)?,
            ("xml", _) | ("txt" | "atlas", Some('<')) => sparrow::read(&source, &mut atlas)?,
            ("json", _) | ("txt" | "atlas", Some('{')) => texture_packer::read(&source, &mut atlas)?,
            _ => libgdx::read(&source, &mut atlas)?,
        }
        Ok(atlas)
    }

    /// Adds a region to the last page. Of two with one name, the first is used.
    fn add(&mut self, region: Region) {
        self.add_name(&region.name, self.regions.len());
        self.regions.push(Region { page: self.pages.len().saturating_sub(1), ..region });
    }

    /// Gives the region `name` a second name.
    fn add_alias(&mut self, alias: &str, name: &str) {
        if let Some(index) = self.by_name.get(name) {
            self.add_name(alias, *index);
        }
    }

    /// Adds an animation tag. Used as an image, the tag's name gives its first frame.
    fn add_tag(&mut self, name: &str, tag: Tag) {
        if !self.by_name.contains_key(name) {
            self.add_name(name, *if tag.is_reversed { tag.regions.end() } else { tag.regions.start() });
            self.tags.insert(name.into(), tag);
        }
    }

    fn add_name(&mut self, name: &str, region: usize) {
        if !self.by_name.contains_key(name) {
            self.by_name.insert(name.into(), region);
            self.by_loose_name.entry(without_extension(name).to_lowercase()).or_insert(self.names.len());
            self.names.push(name.into());
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The name that the file has for `name`, which may differ in letter case and in its image's extension.
    fn stored_name(&self, name: &str) -> Option<&str> {
        let exact = self.by_name.get_key_value(name).or_else(|| self.by_name.get_key_value(&format!("{name}.png")));
        let loose = || self.names.get(*self.by_loose_name.get(&without_extension(name).to_lowercase())?);
        exact.map(|(stored, _)| stored).or_else(loose).map(String::as_str)
    }

    fn region(&self, stored_name: &str) -> Option<&Region> {
        self.regions.get(*self.by_name.get(stored_name)?)
    }

    /// The regions of a tag in the order that they play; or the timed regions whose names count up from `name`.
    pub(crate) fn animation(&self, name: &str) -> Vec<&Region> {
        let Some(name) = self.stored_name(name) else { return Vec::new() };
        let Some(tag) = self.tags.get(name) else {
            let later = (1..).map_while(|steps| self.region(&numbered(name, steps)?));
            return self.region(name).into_iter().chain(later).take_while(|it| it.seconds.is_some()).collect();
        };
        let mut frames: Vec<_> = self.regions.get(tag.regions.clone()).into_iter().flatten().collect();
        if tag.is_reversed {
            frames.reverse();
        }
        if tag.is_ping_pong && frames.len() > 2 {
            let back: Vec<_> = frames[1..frames.len() - 1].iter().rev().copied().collect();
            frames.extend(back);
        }
        frames
    }

    /// The region of that name, with or without the extension of the file that it was made from.
    pub(crate) fn find(&self, name: &str, warnings: &mut Vec<String>) -> Result<(&Region, &Page), SpriteError> {
        let found = self.stored_name(name).and_then(|stored| {
            let region = self.region(stored)?;
            Some((stored, region, self.pages.get(region.page)?))
        });
        let Some((stored, region, page)) = found else {
            let help = match closest(without_extension(name), self.names().map(without_extension)) {
                Some(meant) => Some(format!("did you mean `{meant}`?")),
                None => self.names().next().map(|first| format!("its regions have names such as `{first}`")),
            };
            return Err(SpriteError::not_found(format!("`{}` has no region `{name}`", self.path)).with_help(help));
        };
        if without_extension(stored) != without_extension(name) {
            warnings.push(format!("`{name}` is named `{stored}` in `{}`, in another letter case", self.path));
        }
        Ok((region, page))
    }
}

impl Region {
    /// The size of what [`cut`](Self::cut) gives.
    pub(crate) fn size(&self) -> [u32; 2] {
        let [width, height] = self.area.size();
        let upright = if self.turns % 2 == 1 { [height, width] } else { [width, height] };
        self.untrimmed.map_or(upright, |(size, _)| size)
    }

    /// Copies the region's pixels from its page's image, rotates them upright and restores the trimmed margin.
    pub(crate) fn cut(&self, page_image: &Raster, name: &str, limits: &ImageLimits) -> Result<Raster, SpriteError> {
        limits.check(name, self.untrimmed.map_or(self.area.size(), |(size, _)| size), 4)?;
        let mut part = page_image.crop(self.area).ok_or_else(|| {
            SpriteError::new(format!(
                "`{name}` lies outside its sheet of {}×{} pixels",
                page_image.width, page_image.height
            ))
            .with_help("export the atlas and its image again, together".to_owned())
        })?;
        if let Some(mesh) = &self.mesh {
            mesh.clear_outside(&mut part, self.area);
        }
        let upright = part.turned(self.turns);
        let Some((size, corner)) = self.untrimmed else { return Ok(upright) };
        let mut whole = Raster::transparent(size);
        whole.paste(&upright, corner);
        Ok(whole)
    }
}

/// A region's name without an image's extension.
fn without_extension(name: &str) -> &str {
    let is_image = |extension: &str| {
        ["png", "jpg", "jpeg", "webp", "tga", "dds", "ktx2", "ase", "aseprite"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    name.rsplit_once('.').filter(|(_, extension)| is_image(extension)).map_or(name, |(stem, _)| stem)
}

/// A number from a descriptor, and where it is written.
struct Number {
    value: Option<f64>,
    place: Place,
}

impl Number {
    fn parse(text: &str, place: Place) -> Self {
        Self { value: text.trim().parse().ok(), place }
    }

    /// The number as a distance, which may be negative or have a fraction.
    fn exact(&self) -> Result<f64, Diagnostic> {
        let value = self.value.filter(|value| value.abs() <= f64::from(i32::MAX));
        value.ok_or_else(|| self.expected("a number of pixels"))
    }

    /// The number as a distance in whole pixels. Some tools write fractions, which are rounded.
    fn offset(&self) -> Result<i64, Diagnostic> {
        Ok(self.exact()?.round() as i64)
    }

    /// The number as a position or a size, which can't be negative.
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
