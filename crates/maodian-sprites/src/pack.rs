//! Packs a project: its small images go on shared pages, and every other file goes in as it is.

use std::fs;
use std::path::Path;

use etagere::{AtlasAllocator, size2};
use image::codecs::png::CompressionType;
use maodian_vfs::{ArchiveOptions, PackWriter, Vfs, extension};

use crate::packed::Packed;
use crate::raster::{Area, Raster};
use crate::{ImageLimits, SpriteError, SpriteLoader, codec};

/// Small enough that loading one icon never decodes much more than it needs.
const PAGE_SIDE: u32 = 1024;
/// A larger image gains nothing from sharing a page.
const LARGEST_SHARED_SIDE: u32 = 256;

/// How far [`pack_project`] has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PackProgress<'a> {
    /// The files taken in so far.
    pub done: usize,
    /// The files in all.
    pub total: usize,
    /// The latest one.
    pub path: &'a str,
}

/// What [`pack_project`] wrote.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackReport {
    /// The project's files.
    pub files: usize,
    /// How many of them are images on shared pages.
    pub images: usize,
    /// The shared pages.
    pub pages: usize,
    /// The pack's size.
    pub bytes: u64,
    /// The PNG and TGA files that don't decode, and so went in as they are.
    pub warnings: Vec<String>,
}

/// Writes a project as one pack, from which every path loads the same pixels and bytes as it does now.
///
/// Files and folders whose names start with `.` are left out, and so is `out` itself. `progress` is called after
/// each file. The same project gives the same pack, and a failure leaves any older `out` as it was.
///
/// # Errors
/// When a file can't be read, or the pack can't be written.
pub fn pack_project(
    vfs: &Vfs,
    out: &Path,
    mut progress: impl FnMut(PackProgress<'_>),
) -> Result<PackReport, SpriteError> {
    let mut paths = vfs.walk()?;
    if let Ok(out) = fs::canonicalize(out) {
        let is_out = |path: &str| fs::canonicalize(vfs.display_path(path)).is_ok_and(|real| real == out);
        paths.retain(|path| Path::new(path).file_name() != out.file_name() || !is_out(path));
    }
    let report = PackReport { files: paths.len(), ..PackReport::default() };
    let mut packer = Packer { writer: PackWriter::create(out)?, page: Page::new(), written: Vec::new(), report };
    let mut loader = SpriteLoader::new();
    // In the order of their paths, so that the images of one folder, which tend to be used together, share pages.
    for (index, path) in paths.iter().enumerate() {
        let file = vfs.read_at_most(path, ArchiveOptions::default().max_entry_bytes)?;
        // JPEG and WebP would grow as PNG.
        let is_lossless = matches!(extension(path).as_str(), "png" | "tga");
        match is_lossless.then(|| loader.raster(vfs, &file, &ImageLimits::default())) {
            Some(Ok(image)) if image.width.max(image.height) <= LARGEST_SHARED_SIDE => packer.share(path, &image)?,
            other => {
                packer.report.warnings.extend(other.and_then(Result::err).map(|error| error.to_string()));
                packer.writer.add(path, &file.bytes)?;
            }
        }
        progress(PackProgress { done: index + 1, total: paths.len(), path });
    }
    packer.write_page()?;
    Ok(PackReport { bytes: packer.writer.finish()?, ..packer.report })
}

struct Packer {
    writer: PackWriter,
    page: Page,
    /// The names of the pages so far.
    written: Vec<String>,
    report: PackReport,
}

impl Packer {
    fn share(&mut self, path: &str, image: &Raster) -> Result<(), SpriteError> {
        // An empty page has room for any image that is shared.
        while !self.page.add(path, image) {
            self.write_page()?;
        }
        self.report.images += 1;
        Ok(())
    }

    fn write_page(&mut self) -> Result<(), SpriteError> {
        let Page { raster, images, .. } = std::mem::replace(&mut self.page, Page::new());
        let extent = |end: fn(&Area) -> u32| images.iter().map(|(_, area)| end(area)).max();
        let used = extent(|area| area.x + area.width).zip(extent(|area| area.y + area.height));
        let Some(used) = used.and_then(|size| raster.crop(Area::new([0, 0], size.into()))) else { return Ok(()) };

        let png = codec::encode(&used, CompressionType::Default);
        let page = format!("{:08x}{:08x}", crc32fast::hash(&used.pixels), crc32fast::hash(&png));
        if !self.written.contains(&page) {
            self.writer.add(&Packed::page_path(&page), &png)?;
            self.written.push(page.clone());
            self.report.pages += 1;
        }
        for (path, area) in images {
            self.writer.add(&path, Packed { page: page.clone(), area }.to_string().as_bytes())?;
        }
        Ok(())
    }
}

/// Images lie edge to edge: a page is never a texture, as each is copied out again when it is loaded.
struct Page {
    space: AtlasAllocator,
    raster: Raster,
    images: Vec<(String, Area)>,
}

impl Page {
    fn new() -> Self {
        let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        Self { space, raster: Raster::transparent([PAGE_SIDE; 2]), images: Vec::new() }
    }

    /// Whether there was room.
    fn add(&mut self, path: &str, image: &Raster) -> bool {
        let Some(room) = self.space.allocate(size2(image.width as i32, image.height as i32)) else { return false };
        let corner = [room.rectangle.min.x as u32, room.rectangle.min.y as u32];
        self.raster.paste(image, corner.map(i64::from));
        self.images.push((path.into(), Area::new(corner, image.size())));
        true
    }
}
