//! What the UI's memory goes on.

use std::collections::BTreeMap;
use std::fmt;

use maodian_draw::Frame;
use maodian_value::Value;

use super::AssetCache;
use super::atlas::Location;
use super::variants::image_of;

/// What some memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MemoryKind {
    /// An image, at all the sizes that it is drawn.
    Image,
    /// A font file. Built-in and installed fonts are mapped by the system, and are not counted.
    Font,
    /// Rasterised glyphs, with their outlines and shadows.
    Glyphs,
    /// Baked corners, shadows, gradients and paths.
    Shapes,
    /// The part of the atlas's textures that holds nothing.
    Spare,
    /// Decoded sheets and files that are kept for a while, in case more is needed from them.
    Cache,
    /// The pictures of masks, effects, backdrops and tilts.
    Effects,
    /// The quads that are drawn.
    Vertices,
    /// The tree's nodes, without what each widget and pass keeps beside them.
    Widgets,
    /// `ui.data`, properties' values and waiting messages, as the limit on data counts them.
    Data,
    /// The state of the scripts, or of one add-on's.
    Scripts,
}

impl MemoryKind {
    /// Its name in reports, such as `image`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Image => "image",
            Self::Font => "font",
            Self::Glyphs => "glyphs",
            Self::Shapes => "shapes",
            Self::Spare => "spare",
            Self::Cache => "cache",
            Self::Effects => "effects",
            Self::Vertices => "vertices",
            Self::Widgets => "widgets",
            Self::Data => "data",
            Self::Scripts => "scripts",
        }
    }
}

/// One line of a [`MemoryReport`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUse {
    /// What it holds.
    pub kind: MemoryKind,
    /// The path of the image, font or add-on. It is empty for the other kinds.
    pub name: String,
    /// In main memory.
    pub bytes: usize,
    /// On the graphics device. A KTX2 or DDS image counts as compressed.
    pub device_bytes: usize,
}

/// A UI's memory by kind and asset, from [`Ui::memory_report`](crate::Ui::memory_report). It displays as a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryReport {
    /// Each asset, and each kind that has no assets, the largest first.
    pub uses: Vec<MemoryUse>,
}

impl MemoryReport {
    /// The bytes in main memory and on the device that one kind takes.
    pub fn total_of(&self, kind: MemoryKind) -> [usize; 2] {
        sum(self.uses.iter().filter(|line| line.kind == kind))
    }

    /// All the bytes in main memory, and all on the device.
    pub fn total(&self) -> [usize; 2] {
        sum(self.uses.iter())
    }
}

fn sum<'a>(lines: impl Iterator<Item = &'a MemoryUse>) -> [usize; 2] {
    lines.fold([0, 0], |[bytes, device_bytes], line| [bytes + line.bytes, device_bytes + line.device_bytes])
}

impl fmt::Display for MemoryReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kibibytes = |bytes: usize| bytes.div_ceil(1024);
        writeln!(f, "{:>10} {:>10}", "KiB", "on device")?;
        for MemoryUse { kind, name, bytes, device_bytes } in &self.uses {
            let label = format!("{} {name}", kind.name());
            writeln!(f, "{:>10} {:>10}  {}", kibibytes(*bytes), kibibytes(*device_bytes), label.trim_end())?;
        }
        let [bytes, device_bytes] = self.total().map(kibibytes);
        write!(f, "{bytes:>10} {device_bytes:>10}  in all")
    }
}

impl From<MemoryReport> for Value {
    fn from(report: MemoryReport) -> Self {
        Self::list(report.uses.into_iter().map(|line| {
            Self::map([
                ("kind", Self::from(line.kind.name())),
                ("name", line.name.as_str().into()),
                ("bytes", (line.bytes as i64).into()),
                ("device_bytes", (line.device_bytes as i64).into()),
            ])
        }))
    }
}

/// A report that is being added up.
#[derive(Default)]
pub(crate) struct Tally(BTreeMap<(MemoryKind, String), [usize; 2]>);

impl Tally {
    pub(crate) fn add(&mut self, kind: MemoryKind, name: &str, bytes: usize, device_bytes: usize) {
        let total = self.0.entry((kind, name.to_owned())).or_default();
        total[0] += bytes;
        total[1] += device_bytes;
    }

    pub(crate) fn into_report(self) -> MemoryReport {
        let lines = self.0.into_iter().filter(|(_, total)| *total != [0, 0]);
        let mut uses: Vec<_> =
            lines.map(|((kind, name), [bytes, device_bytes])| MemoryUse { kind, name, bytes, device_bytes }).collect();
        uses.sort_by_key(|line| std::cmp::Reverse(line.bytes + line.device_bytes));
        MemoryReport { uses }
    }
}

impl AssetCache {
    pub(crate) fn tally(&self, frame: &Frame, tally: &mut Tally) {
        let mut spare = self.atlas.bytes_of_pages();
        for stored in self.atlas.allocations.iter().flatten() {
            let pixels = stored.pixels.as_ref().map_or(0, |pixels| pixels.len());
            let blocks = match stored.location {
                Location::Own(texture) => frame.compressed(texture).map(|image| image.blocks().len()),
                Location::Page { .. } | Location::Nowhere => {
                    spare = spare.saturating_sub(pixels);
                    None
                }
            };
            let (kind, name) = match image_of(stored.key) {
                Some(image) => (MemoryKind::Image, &*self.images[image].path),
                None if super::glyphs::is_text(stored.key) => (MemoryKind::Glyphs, ""),
                None => (MemoryKind::Shapes, ""),
            };
            tally.add(kind, name, pixels + blocks.unwrap_or(0), blocks.unwrap_or(pixels));
        }
        tally.add(MemoryKind::Spare, "", 0, spare);
        for file in &self.fonts.files {
            tally.add(MemoryKind::Font, &file.path, file.bytes.len(), 0);
        }
        tally.add(MemoryKind::Font, "", self.fonts.host_bytes, 0);
        let sheets = self.images.loader.cached_bytes() + self.loader.page_bytes();
        tally.add(MemoryKind::Cache, "", sheets + self.text_fills.bytes + self.atlas.tile_sources.bytes, 0);
    }
}
