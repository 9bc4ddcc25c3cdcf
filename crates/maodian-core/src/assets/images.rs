//! Images by path: files, the game's own textures, and a placeholder for what can't be loaded.

mod budget;

use std::borrow::Cow;
use std::ops::Index;

use maodian_draw::CompressedImage;
use maodian_markup::{Diagnostic, Place};
use maodian_sprites::{Sprite, SpriteError, SpriteLoader, Svg};
use maodian_value::{Sides, Vec2};
use maodian_vfs::Vfs;
use rustc_hash::FxHashMap;

use super::AssetsCtx;
use super::loading::Loader;
use super::pixels::Pixels;

/// Decoded sheets are kept for this many painted frames after the last load, or up to this size.
const SHEET_FRAMES: u32 = 600;
const SHEET_BYTES: usize = 64 << 20;
const PLACEHOLDER_SIDE: u32 = 32;

/// An image that [`View::image_named`](crate::View::image_named) found. It stays valid for as long as the `Ui` lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Unread,
    File,
    Missing,
    Host,
}

pub(crate) struct ImageData {
    pub(super) path: Box<str>,
    pub(super) origin: Origin,
    /// In logical units.
    pub size: Vec2,
    /// Texels to a logical unit.
    pub density: f32,
    /// The borders that its file marks.
    pub slice: Option<Sides>,
    /// The drawing, if it is an SVG file.
    pub(super) svg: Option<Svg>,
    /// Held until the end of the frame that read them.
    pub(super) pixels: Option<Pixels>,
    /// The blocks of a KTX2 or DDS file, which are held as long.
    pub(super) compressed: Vec<CompressedImage>,
    /// Whether those pixels have gone into the atlas.
    pub(super) is_in_atlas: bool,
}

impl ImageData {
    pub(crate) fn is_placeholder(&self) -> bool {
        self.origin == Origin::Missing
    }

    #[inline]
    pub(crate) fn is_vector(&self) -> bool {
        self.svg.is_some()
    }

    pub(crate) fn is_host_texture(&self) -> bool {
        self.origin == Origin::Host
    }
}

#[derive(Default)]
pub(crate) struct Images {
    pub(super) all: Vec<ImageData>,
    by_path: FxHashMap<Box<str>, Image>,
    pub(super) loader: SpriteLoader,
    pub(super) holding_pixels: Vec<Image>,
    last_load: u32,
    pub(super) budget: budget::Budget,
}

impl Index<Image> for Images {
    type Output = ImageData;

    #[inline]
    fn index(&self, image: Image) -> &ImageData {
        &self.all[image.0 as usize]
    }
}

impl Images {
    #[inline]
    pub(super) fn named(&mut self, path: &str) -> Image {
        self.by_path.get(path).copied().unwrap_or_else(|| {
            let image = Image(self.all.len() as u32);
            let origin = Origin::Unread;
            let size = Vec2::ZERO;
            self.all.push(ImageData {
                path: path.into(),
                origin,
                size,
                density: 1.0,
                slice: None,
                svg: None,
                pixels: None,
                compressed: Vec::new(),
                is_in_atlas: false,
            });
            self.by_path.insert(path.into(), image);
            image
        })
    }

    /// The bytes of the images that this frame has read, and not yet put into the atlas.
    pub(super) fn waiting_bytes(&self) -> usize {
        let waiting = self.holding_pixels.iter().map(|image| &self[*image]).filter(|data| !data.is_in_atlas);
        waiting.filter_map(|data| data.pixels.as_ref()).map(|pixels| pixels.bytes.len()).sum()
    }

    pub(super) fn release_pixels(&mut self, now: u32, jobs: &mut Loader) {
        if !self.holding_pixels.is_empty() {
            self.last_load = now;
            for image in self.holding_pixels.drain(..) {
                self.all[image.0 as usize].pixels = None;
                self.all[image.0 as usize].compressed.clear();
            }
        }
        if now.wrapping_sub(self.last_load) == SHEET_FRAMES
            || now == self.last_load && self.loader.cached_bytes() + jobs.page_bytes() > SHEET_BYTES
        {
            self.loader.trim_cache();
            jobs.forget_pages();
        }
    }
}

/// The file for the first of `language_folders` that has its own, or else `path`.
pub(super) fn localized<'a>(files: &Vfs, language_folders: &[String], path: &'a str) -> Cow<'a, str> {
    let mut own = language_folders.iter().map(|folder| format!("{folder}/{path}"));
    own.find(|own| files.exists(maodian_vfs::split_region(own).0)).map_or(path.into(), Cow::Owned)
}

pub(super) fn cannot_load(error: &SpriteError) -> Diagnostic {
    Diagnostic::warning(error.to_string()).maybe_help(error.help())
}

impl AssetsCtx<'_> {
    #[inline]
    pub(crate) fn image(&mut self, path: &str, place: Option<&Place>) -> Image {
        let image = self.cache.images.named(path);
        if self.cache.images[image].origin == Origin::Unread {
            self.read_or_miss(image, place);
        }
        image
    }

    /// Why an image would be a placeholder. The game's own textures are taken on trust.
    pub(crate) fn check_image(&mut self, path: &str) -> Option<Diagnostic> {
        if path.starts_with("host:") {
            return None;
        }
        self.load_sprite(path)
            .map_or_else(|error| Some(cannot_load(&error)), |sprite| sprite.warnings.first().map(Diagnostic::warning))
    }

    pub(super) fn load_sprite(&mut self, path: &str) -> Result<Sprite, SpriteError> {
        self.cache.images.loader.set_max_descriptor_bytes(self.env.limits.file_bytes as u64);
        let path = self.localized(path);
        self.cache.images.loader.load(&self.env.files, &path, self.cache.scale, &self.env.limits.image)
    }

    pub(super) fn localized<'a>(&self, path: &'a str) -> Cow<'a, str> {
        localized(&self.env.files, &self.cache.language_folders, path)
    }

    #[cold]
    pub(super) fn read_image(&mut self, image: Image, place: Option<&Place>) {
        let path = self.cache.images[image].path.clone();
        let sprite = match path.strip_prefix("host:") {
            Some(name) if self.request_host(image, name) => return,
            Some(name) => Err(Diagnostic::warning(format!("the game has given no texture `{name}`"))),
            None => match self.load_sprite(&path) {
                Err(error) if error.is_pending() => return self.await_file(image, place),
                loaded => loaded.map_err(|error| cannot_load(&error)),
            },
        };
        self.take_sprite(image, sprite, place);
    }

    pub(super) fn take_sprite(&mut self, image: Image, sprite: Result<Sprite, Diagnostic>, place: Option<&Place>) {
        let sprite = sprite.and_then(|sprite| self.admit(image, sprite.pixels.len()).map(|()| sprite));
        let data = &mut self.cache.images.all[image.0 as usize];
        match sprite {
            Ok(sprite) => {
                let news = sprite.warnings.iter().filter(|_| data.origin == Origin::Unread);
                self.env.diagnostics.extend(news.map(|warning| Diagnostic::warning(warning).maybe_at(place.cloned())));
                data.origin = Origin::File;
                data.size = sprite.size();
                data.density = sprite.density;
                data.slice = sprite.slice;
                data.svg = sprite.svg;
                data.compressed = sprite.compressed;
                data.pixels = Some(Pixels { size: [sprite.width, sprite.height], bytes: sprite.pixels });
                data.is_in_atlas = false;
                self.cache.images.holding_pixels.push(image);
                self.cache.images.budget.refused.remove(&image);
            }
            Err(warning) => {
                self.env.diagnostics.push(warning.maybe_at(place.cloned()));
                data.origin = Origin::Missing;
                data.size = Vec2::splat(PLACEHOLDER_SIDE as f32);
                data.density = 1.0;
                data.slice = None;
                data.svg = None;
            }
        }
    }

    pub(super) fn placeholder() -> Pixels {
        let is_dark = |x: u32, y: u32| (x / 8 + y / 8).is_multiple_of(2);
        Pixels::from_fn(
            [PLACEHOLDER_SIDE; 2],
            |x, y| if is_dark(x, y) { [48, 48, 48, 255] } else { [224, 64, 208, 255] },
        )
    }

    /// Has every image that comes from a file read again when it is next needed.
    pub(crate) fn forget_image_files(&mut self) {
        self.cache.images.loader.trim_cache();
        self.cache.animations.clear();
        self.cache.loader.forget_files();
        self.forget_images(|_, data| !data.is_host_texture());
    }

    /// Has the missing images read again whose files are there now. Returns whether there are any.
    pub(crate) fn forget_missing_images(&mut self) -> bool {
        let has_come = |assets: &Self, data: &ImageData| {
            let is_there = |path: &String| assets.env.files.exists(maodian_vfs::split_region(path).0);
            data.is_placeholder()
                && maodian_sprites::density_variants(&assets.localized(&data.path)).iter().any(is_there)
        };
        let has_any = self.cache.images.all.iter().any(|data| has_come(self, data));
        if has_any {
            self.cache.images.loader.trim_cache();
            self.cache.animations.clear();
            self.cache.loader.forget_files();
            self.forget_images(has_come);
        }
        has_any
    }

    /// Another scale may call for another file.
    pub(super) fn forget_density_variants(&mut self, scales: [f32; 2]) {
        self.forget_images(|assets, data| {
            data.origin == Origin::File
                && assets.cache.images.loader.differs_between(&assets.env.files, &assets.localized(&data.path), scales)
        });
    }

    fn forget_images(&mut self, is_outdated: impl Fn(&Self, &ImageData) -> bool) {
        let outdated: Vec<bool> = self.cache.images.all.iter().map(|data| is_outdated(self, data)).collect();
        if outdated.contains(&true) {
            self.cache.text_fills.forget_images();
            self.evict_where(|key| super::variants::image_of(key).is_some_and(|image| outdated[image.0 as usize]));
            let data = self.cache.images.all.iter_mut().zip(outdated).filter(|(_, is_outdated)| *is_outdated);
            for (data, _) in data {
                data.origin = Origin::Unread;
                data.pixels = None;
                data.svg = None;
            }
        }
    }
}
