mod header;

use std::collections::HashMap;
use std::sync::Arc;

use maodian_vfs::{File, Vfs, extension, resolve, split_region};

use crate::atlas::{Atlas, Page};
use crate::packed::Packed;
use crate::raster::Raster;
use crate::{AnimationFrame, ImageLimits, Resources, Sprite, SpriteError, animated_file, codec, variants};

const DEFAULT_DESCRIPTOR_BYTES: u64 = 16 << 20;
/// Decoded pages are evicted, least recently used first, to stay under this size. The newest is always kept.
const CACHE_BYTES: usize = 128 << 20;

/// Loads sprites. It caches the atlases and page images that it has read, so that a page is decoded once for all its
/// regions; call [`Self::trim_cache`] when loading is done, and whenever files or mounts have changed.
pub struct SpriteLoader {
    atlases: HashMap<String, Arc<Atlas>>,
    /// The most recently used comes last.
    page_images: Vec<Arc<PageImage>>,
    max_descriptor_bytes: u64,
    decoded: u64,
    resources: Option<Resources>,
}

/// The decoded image of one page of an atlas or a pack, or the frames of an animated file, one below another.
struct PageImage {
    path: String,
    raster: Raster,
    /// The seconds that each frame lasts.
    durations: Vec<f64>,
    warning: Option<String>,
}

impl Default for SpriteLoader {
    fn default() -> Self {
        Self {
            atlases: HashMap::new(),
            page_images: Vec::new(),
            max_descriptor_bytes: DEFAULT_DESCRIPTOR_BYTES,
            decoded: 0,
            resources: None,
        }
    }
}

impl SpriteLoader {
    /// A loader that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes the limit on an atlas descriptor's size from 16 MiB.
    pub fn set_max_descriptor_bytes(&mut self, limit: u64) {
        self.max_descriptor_bytes = limit;
    }

    /// Has it take the large images that another loader with the same `resources` has decoded.
    pub fn set_resources(&mut self, resources: Option<Resources>) {
        self.resources = resources;
    }

    /// Loads `a.png`, `a.9.png` or `sheet.xml#name`, by its path from the root, from the variant that suits `scale`
    /// device pixels per logical unit.
    ///
    /// # Errors
    /// When a file or the region is missing, a file is malformed, or the image is past a limit.
    pub fn load(&mut self, vfs: &Vfs, path: &str, scale: f32, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
        let (file, region) = split(path);
        let variant = best_variant(vfs, file, scale).filter(|best| best != file);
        let Some(variant) = variant.filter(|variant| region.is_none() || !self.has_newer_sheet(vfs, file, variant))
        else {
            return self.load_exactly(vfs, file, region, limits);
        };
        // A fault in one variant shouldn't blank the image on only those screens that pick it.
        self.load_exactly(vfs, &variant, region, limits).or_else(|error| {
            if error.is_pending() {
                return Err(error);
            }
            let plain = self.load_exactly(vfs, file, region, limits);
            let mut sprite = plain.map_err(|plain| if plain.is_pending() { plain } else { error.clone() })?;
            sprite.warnings.push(format!("{error}; `{file}` is used instead"));
            Ok(sprite)
        })
    }

    /// Whether two scales load this path from different files.
    pub fn differs_between(&self, vfs: &Vfs, path: &str, scales: [f32; 2]) -> bool {
        let [first, second] = scales.map(|scale| best_variant(vfs, split(path).0, scale));
        first != second
    }

    /// The names of an atlas's regions in the file's order, then their aliases and its animations' tags.
    ///
    /// # Errors
    /// When the descriptor is missing or malformed.
    pub fn regions(&mut self, vfs: &Vfs, descriptor_path: &str) -> Result<Vec<String>, SpriteError> {
        Ok(self.atlas(vfs, descriptor_path)?.names().map(String::from).collect())
    }

    /// The paths of an atlas's images.
    ///
    /// # Errors
    /// When the descriptor is missing or malformed.
    pub fn sheets(&mut self, vfs: &Vfs, descriptor_path: &str) -> Result<Vec<String>, SpriteError> {
        let atlas = self.atlas(vfs, descriptor_path)?;
        atlas.pages.iter().map(|page| page_image_path(vfs, &atlas.path, page)).collect()
    }

    /// The animation that starts at `path`, if its atlas gives frames a duration, as Aseprite's does: the frames of a
    /// tag, or those whose names count up from a region's. It is empty for any other image, or one that can't be loaded.
    pub fn animation(&mut self, vfs: &Vfs, path: &str) -> Vec<AnimationFrame> {
        let (file, Some(name)) = split(path) else { return Vec::new() };
        let atlas = best_variant(vfs, file, 1.0).and_then(|variant| self.atlas(vfs, &variant).ok());
        let regions = atlas.iter().flat_map(|atlas| atlas.animation(name));
        regions
            .filter_map(|it| Some(AnimationFrame { path: format!("{file}#{}", it.name), seconds: it.seconds? }))
            .collect()
    }

    /// The frames of an animated GIF, PNG or WebP file. It is empty for any other image, or a missing one.
    ///
    /// # Errors
    /// When the animation is malformed or past a limit.
    pub fn file_animation(
        &mut self,
        vfs: &Vfs,
        path: &str,
        limits: &ImageLimits,
    ) -> Result<Vec<AnimationFrame>, SpriteError> {
        let variant = best_variant(vfs, path, 1.0).filter(|_| animated_file::may_be_animated(path));
        let Some(variant) = variant else { return Ok(Vec::new()) };
        let strip = self.frame_strip(vfs, &variant, limits)?;
        let frame =
            |(number, seconds): (u32, &f64)| AnimationFrame { path: format!("{path}#{number}"), seconds: *seconds };
        Ok((1..).zip(&strip.durations).filter(|_| strip.durations.len() > 1).map(frame).collect())
    }

    /// Forgets every atlas and decoded page.
    pub fn trim_cache(&mut self) {
        self.atlases = HashMap::new();
        self.page_images = Vec::new();
    }

    /// The memory that the cached pages take, in bytes.
    pub fn cached_bytes(&self) -> usize {
        self.page_images.iter().map(|page_image| page_image.raster.pixels.len()).sum()
    }

    /// How many image files it has decoded in all.
    pub fn files_decoded(&self) -> u64 {
        self.decoded
    }

    /// Whether an image of the atlas `plain` comes from a later mount than every file of its `variant`.
    fn has_newer_sheet(&mut self, vfs: &Vfs, plain: &str, variant: &str) -> bool {
        let Some(descriptor_depth @ 1..) = vfs.mounts_above(variant) else { return false };
        if !vfs.exists(plain) {
            return false;
        }
        let mut newest_sheet =
            |descriptor| self.sheets(vfs, descriptor).ok()?.iter().filter_map(|sheet| vfs.mounts_above(sheet)).min();
        let variant_depth = newest_sheet(variant).map_or(descriptor_depth, |depth| depth.min(descriptor_depth));
        newest_sheet(plain).is_some_and(|depth| depth < variant_depth)
    }

    fn load_exactly(
        &mut self,
        vfs: &Vfs,
        path: &str,
        region: Option<&str>,
        limits: &ImageLimits,
    ) -> Result<Sprite, SpriteError> {
        if let Some(name) = region {
            return match name.parse() {
                Ok(number) if !is_atlas_path(path) => self.load_frame(vfs, path, number, limits),
                _ => self.load_region(vfs, path, name, limits),
            };
        }
        if is_atlas_path(path) {
            let example = self.atlas(vfs, path)?.names().next().map(|name| format!("name one, as in `{path}#{name}`"));
            return Err(SpriteError::new(format!("`{path}` is an atlas of many images")).with_help(example));
        }
        let file = vfs.read_at_most(path, limits.working_bytes()).map_err(|error| match split_region(path) {
            (image, Some(_)) if !error.is_pending() && vfs.exists(image) => {
                SpriteError::new(format!("`{image}` has no named regions"))
                    .with_help("before the `#`, name the atlas's .xml, .json, .plist or .atlas file".to_owned())
            }
            _ => error.into(),
        })?;
        let mut sprite = if extension(&file.path) == "svg" {
            crate::svg::load(&file.bytes, &file.path, limits)?
        } else if let Some(resources) = self.resources.clone().filter(|_| !Packed::is_in(&file.bytes)) {
            let sprite = resources.decoded(&file, || self.load_bitmap(vfs, &file, limits))?;
            limits.check(&file.path, [sprite.width, sprite.height], 4)?;
            sprite
        } else {
            self.load_bitmap(vfs, &file, limits)?
        };
        sprite.warnings.extend(case_warning(path, &file));
        Ok(sprite)
    }

    fn load_bitmap(&mut self, vfs: &Vfs, file: &File, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
        if codec::is_gpu_texture(&file.bytes) {
            self.decoded += 1;
            return crate::gpu_texture::load(&file.bytes, &file.path, limits);
        }
        Ok(Sprite::from_file(self.raster(vfs, file, limits)?, &file.path))
    }

    fn load_frame(
        &mut self,
        vfs: &Vfs,
        path: &str,
        number: usize,
        limits: &ImageLimits,
    ) -> Result<Sprite, SpriteError> {
        let strip = self.frame_strip(vfs, path, limits)?;
        let frame = animated_file::cut_frame(&strip.raster, strip.durations.len(), number);
        let frame = frame.ok_or_else(|| SpriteError::new(format!("`{path}` has no named regions and no frames")))?;
        Ok(Sprite::from_file(frame, path))
    }

    fn frame_strip(&mut self, vfs: &Vfs, path: &str, limits: &ImageLimits) -> Result<Arc<PageImage>, SpriteError> {
        let key = format!("{path}#frames");
        self.cached(&key, |loader| {
            let file = vfs.read_at_most(path, limits.working_bytes())?;
            let (raster, durations) = animated_file::decode(&file.bytes, &file.path, limits)?;
            loader.decoded += u64::from(!durations.is_empty());
            Ok(PageImage { path: key.clone(), raster, durations, warning: None })
        })
    }

    fn load_region(&mut self, vfs: &Vfs, path: &str, name: &str, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
        let atlas = self.atlas(vfs, path)?;
        let mut warnings = Vec::from_iter(atlas.warning.clone());
        let (region, page) = atlas.find(name, &mut warnings)?;
        let page_image = page_image_path(vfs, &atlas.path, page)
            .and_then(|page_image| self.page_image(vfs, &page_image, limits))
            .map_err(|error| error.within(format_args!("the image of the atlas `{path}`")))?;
        warnings.extend(page_image.warning.clone());
        let raster = region.cut(&page_image.raster, &format!("{path}#{name}"), limits)?;
        let raster = if page.is_premultiplied { raster } else { raster.premultiplied() };
        let density = region_density(vfs, path, page)?;
        Ok(Sprite { warnings, ..Sprite::new(raster, region.insets, density) })
    }

    fn atlas(&mut self, vfs: &Vfs, path: &str) -> Result<Arc<Atlas>, SpriteError> {
        if let Some(atlas) = self.atlases.get(path) {
            return Ok(atlas.clone());
        }
        let file = vfs.read_at_most(path, self.max_descriptor_bytes)?;
        let mut atlas = Atlas::parse(&file, &vfs.display_path(path))?;
        atlas.warning = case_warning(path, &file);
        Ok(self.atlases.entry(path.into()).or_insert(Arc::new(atlas)).clone())
    }

    fn page_image(&mut self, vfs: &Vfs, path: &str, limits: &ImageLimits) -> Result<Arc<PageImage>, SpriteError> {
        let page_image = self.cached_page(vfs, path, limits, |loader, file| loader.raster(vfs, file, limits))?;
        limits.check(path, page_image.raster.size(), 4)?;
        Ok(page_image)
    }

    fn cached_page(
        &mut self,
        vfs: &Vfs,
        path: &str,
        limits: &ImageLimits,
        decode: impl FnOnce(&mut Self, &File) -> Result<Raster, SpriteError>,
    ) -> Result<Arc<PageImage>, SpriteError> {
        self.cached(path, |loader| {
            let file = vfs.read_at_most(path, limits.working_bytes())?;
            let raster = decode(loader, &file)?;
            Ok(PageImage { path: path.into(), raster, durations: Vec::new(), warning: case_warning(path, &file) })
        })
    }

    fn cached(
        &mut self,
        path: &str,
        load: impl FnOnce(&mut Self) -> Result<PageImage, SpriteError>,
    ) -> Result<Arc<PageImage>, SpriteError> {
        let page_image = match self.page_images.iter().rposition(|page_image| page_image.path == path) {
            Some(index) => self.page_images.remove(index),
            None => {
                let loaded = load(self)?;
                while !self.page_images.is_empty() && self.cached_bytes() + loaded.raster.pixels.len() > CACHE_BYTES {
                    self.page_images.remove(0);
                }
                Arc::new(loaded)
            }
        };
        self.page_images.push(page_image.clone());
        Ok(page_image)
    }

    /// The pixels of an image file, or of the image on a pack's page that the file stands for.
    pub(crate) fn raster(&mut self, vfs: &Vfs, file: &File, limits: &ImageLimits) -> Result<Raster, SpriteError> {
        if !Packed::is_in(&file.bytes) {
            return self.decode(file, limits);
        }
        let corrupt = || SpriteError::new(format!("the pack's entry for `{}` is corrupt", file.path));
        let packed = Packed::parse(&file.bytes).ok_or_else(corrupt)?;
        limits.check(&file.path, packed.area.size(), 4)?;
        // Pages ignore the host's image limits, or a pack could fail to load where the same folder works.
        let page_limits = ImageLimits { max_side: 2048, ..ImageLimits::default() };
        let page = self
            .cached_page(vfs, &Packed::page_path(&packed.page), &page_limits, |loader, page| {
                loader.decode(page, &page_limits)
            })
            .map_err(|error| error.within(format_args!("the packed image `{}`", file.path)))?;
        page.raster.crop(packed.area).ok_or_else(corrupt)
    }

    fn decode(&mut self, file: &File, limits: &ImageLimits) -> Result<Raster, SpriteError> {
        self.decoded += 1;
        codec::decode(&file.bytes, &file.path, limits)
    }
}

/// The file that suits `scale`. Variants from an earlier mount than the plain file's show the picture that it replaced.
fn best_variant(vfs: &Vfs, file: &str, scale: f32) -> Option<String> {
    let is_replaced = |depth| depth > 0 && vfs.mounts_above(file).is_some_and(|plain_depth| plain_depth < depth);
    variants::candidates(file, scale)
        .find(|variant| vfs.mounts_above(variant).is_some_and(|depth| variant == file || !is_replaced(depth)))
}

/// Whether a file with this name is read as an atlas's descriptor when an image's path names it.
pub fn is_atlas_path(path: &str) -> bool {
    matches!(extension(path).as_str(), "xml" | "json" | "atlas" | "plist" | "txt")
}

/// Every path that could stand for an image's at some scale, whether or not it exists: `a.png`, `a@1.5x.png` and so on.
/// Each keeps the path's `#region`.
pub fn density_variants(path: &str) -> Vec<String> {
    let (file, _) = split(path);
    variants::all(file).map(|variant| variant + &path[file.len()..]).collect()
}

/// Splits a path into the file and the region. A `#` starts a region only after an atlas descriptor's name, or
/// before the number of a frame.
fn split(path: &str) -> (&str, Option<&str>) {
    let (file, region) = split_region(path);
    if is_atlas_path(file) || animated_file::names_frame(path) { (file, region) } else { (path, None) }
}

fn region_density(vfs: &Vfs, descriptor: &str, page: &Page) -> Result<f32, SpriteError> {
    let named = variants::density(descriptor);
    let Some(scale) = page.scale.filter(|scale| named.is_none() && *scale != 1.0) else {
        return Ok(named.unwrap_or(1.0));
    };
    // If density variants exist, ignore the page's `scale`, which would give this variant a different size.
    let Some(other) = variants::all(descriptor).find(|variant| variant != descriptor && vfs.exists(variant)) else {
        return Ok(scale);
    };
    match vfs.read_at_most(&other, 0) {
        // A reader that answers "later" may yet turn out not to have it.
        Err(error) if error.is_pending() => Err(error.into()),
        _ => Ok(1.0),
    }
}

fn page_image_path(vfs: &Vfs, descriptor: &str, page: &Page) -> Result<String, SpriteError> {
    let named = resolve(descriptor, &page.image);
    if page.may_share_name && !named.as_ref().is_ok_and(|named| vfs.exists(named)) {
        let stem = descriptor.rsplit_once('.').map_or(descriptor, |(stem, _)| stem);
        let namesake = format!("{stem}.png");
        if page.image.is_empty() || vfs.exists(&namesake) {
            return Ok(namesake);
        }
    }
    Ok(named?)
}

fn case_warning(asked: &str, file: &File) -> Option<String> {
    file.case_differs.then(|| format!("`{asked}` is stored as `{}`, in another letter case", file.path))
}
