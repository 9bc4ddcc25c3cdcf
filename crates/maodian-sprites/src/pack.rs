//! Packs a project: its small images go on shared pages, and every other file goes in as it is.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use etagere::{AtlasAllocator, size2};
use image::codecs::png::CompressionType;
use maodian_vfs::{Archive, ArchiveOptions, PackDraft, PackWriter, Vfs, extension};

use crate::packed::Packed;
use crate::raster::{Area, Raster};
use crate::{ImageLimits, SpriteError, SpriteLoader, animated_file, codec};

/// Small enough that loading one icon never decodes much more than it needs.
const PAGE_SIDE: u32 = 1024;
/// A larger image gains nothing from sharing a page.
const LARGEST_SHARED_SIDE: u32 = 256;

/// How far the writing of a pack has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PackProgress<'a> {
    /// How many files have been added so far.
    pub done: usize,
    /// How many files there are in all.
    pub total: usize,
    /// The path of the file that was just added.
    pub path: &'a str,
}

/// What a written pack holds.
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

/// A file for [`write_pack`].
#[derive(Clone, Copy, Debug)]
pub struct PackEntry<'a> {
    path: &'a str,
    is_unchanged: bool,
}

impl<'a> PackEntry<'a> {
    /// The file at a path from the root.
    pub fn new(path: &'a str) -> Self {
        Self { path, is_unchanged: false }
    }

    /// Whether it keeps its bytes even if it is a small image, for a game that reads it as a file.
    #[must_use]
    pub fn unchanged(self, is_unchanged: bool) -> Self {
        Self { is_unchanged, ..self }
    }
}

/// Writes every file that `vfs` [walks](Vfs::walk) as one pack, whatever it is, and checks none of them. To ship a
/// project's folder, use the crate `maodian-pack`, which chooses the files.
///
/// # Errors
/// When a file can't be read, when the pack can't be written, or when `out` is one of the files and not an older pack.
pub fn pack_project(vfs: &Vfs, out: &Path, progress: impl FnMut(PackProgress<'_>)) -> Result<PackReport, SpriteError> {
    let mut paths = vfs.walk()?;
    if let Ok(real_out) = fs::canonicalize(out) {
        let count = paths.len();
        paths.retain(|path| fs::canonicalize(vfs.display_path(path)).ok().is_none_or(|real| real != real_out));
        if paths.len() < count && !Archive::open(out).is_ok_and(|archive| archive.is_pack()) {
            return Err(SpriteError::new(format!("can't write `{}`: it is one of the files to pack", out.display())));
        }
    }
    let entries: Vec<_> = paths.iter().map(|path| PackEntry::new(path)).collect();
    let (draft, report) = write_pack(vfs, &entries, out, progress)?;
    draft.save()?;
    Ok(report)
}

/// Writes files as the draft of the pack `out`, from which each loads the same pixels and bytes as it does now.
///
/// `progress` is called after each file. The same files in the same order give the same pack. Images that follow each
/// other share pages, so sort them by path.
///
/// # Errors
/// When a file can't be read, or the pack can't be written.
pub fn write_pack(
    vfs: &Vfs,
    entries: &[PackEntry<'_>],
    out: &Path,
    mut progress: impl FnMut(PackProgress<'_>),
) -> Result<(PackDraft, PackReport), SpriteError> {
    let report = PackReport { files: entries.len(), ..PackReport::default() };
    let mut packer = Packer { writer: PackWriter::create(out)?, page: Page::new(), written: HashSet::new(), report };
    let mut loader = SpriteLoader::new();
    for (index, &PackEntry { path, is_unchanged }) in entries.iter().enumerate() {
        let file = vfs.read_at_most(path, ArchiveOptions::default().max_entry_bytes)?;
        // JPEG and WebP would grow as PNG.
        let is_lossless = matches!(extension(path).as_str(), "png" | "tga");
        // An image from another pack has no bytes of its own to keep.
        let is_still = is_lossless && !animated_file::is_apng(&file.bytes);
        let may_share = is_still && (!is_unchanged || Packed::is_in(&file.bytes));
        match may_share.then(|| loader.raster(vfs, &file, &ImageLimits::default())) {
            Some(Ok(image)) if image.width.max(image.height) <= LARGEST_SHARED_SIDE => packer.share(path, &image)?,
            other => {
                packer.report.warnings.extend(other.and_then(Result::err).map(|error| error.to_string()));
                packer.writer.add(path, &file.bytes)?;
            }
        }
        progress(PackProgress { done: index + 1, total: entries.len(), path });
    }
    packer.write_page()?;
    let draft = packer.writer.into_draft()?;
    let report = PackReport { bytes: draft.bytes(), ..packer.report };
    Ok((draft, report))
}

struct Packer {
    writer: PackWriter,
    page: Page,
    /// The names of the pages so far.
    written: HashSet<String>,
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
        if self.written.insert(page.clone()) {
            self.writer.add(&Packed::page_path(&page), &png)?;
            self.report.pages += 1;
        }
        for (path, area) in images {
            self.writer.add(&path, Packed { page: page.clone(), area }.to_string().as_bytes())?;
        }
        Ok(())
    }
}

/// A shared page. It needs no padding, because it is never a texture: each image is copied out when it is loaded.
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

    /// Adds the image if there is room, and returns whether there was.
    fn add(&mut self, path: &str, image: &Raster) -> bool {
        let Some(room) = self.space.allocate(size2(image.width as i32, image.height as i32)) else { return false };
        let corner = [room.rectangle.min.x as u32, room.rectangle.min.y as u32];
        self.raster.paste(image, corner.map(i64::from));
        self.images.push((path.into(), Area::new(corner, image.size())));
        true
    }
}
