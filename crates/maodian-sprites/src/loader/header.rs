//! What can be told of an image without decoding it.

use image::ImageDecoder;
use image::metadata::Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
use maodian_value::Vec2;
use maodian_vfs::Vfs;

use super::{SpriteLoader, best_variant, is_atlas_path, region_density, split};
use crate::packed::{PAGES, Packed};
use crate::{ImageLimits, codec, decoders, variants};

impl SpriteLoader {
    /// The [size](crate::Sprite::size) that [`load`](Self::load) would give, from the file's header or the atlas's
    /// descriptor. It is `None` where only loading can tell, as for an SVG file or a missing one.
    pub fn natural_size(&mut self, vfs: &Vfs, path: &str, scale: f32, limits: &ImageLimits) -> Option<Vec2> {
        let (file, region) = split(path);
        let variant = best_variant(vfs, file, scale)?;
        let ([width, height], density) = match region.filter(|_| is_atlas_path(file)) {
            Some(name) => {
                let descriptor = if self.has_newer_sheet(vfs, file, &variant) { file } else { &variant };
                let atlas = self.atlas(vfs, descriptor).ok()?;
                let (region, page) = atlas.find(name, &mut Vec::new()).ok()?;
                (region.size(), region_density(vfs, descriptor, page).ok()?)
            }
            None => {
                let file = vfs.read_at_most(&variant, limits.working_bytes()).ok()?;
                let frame = if variants::is_nine_patch(&file.path) { 2 } else { 0 };
                let size = pixel_size(&file.bytes, limits)?.map(|side| side.saturating_sub(frame));
                (size, variants::density(&file.path).unwrap_or(1.0))
            }
        };
        limits.check(path, [width, height], 4).ok()?;
        Some(Vec2::new(width as f32, height as f32) / density)
    }

    /// Whether the image may be cut from a page that holds others. Those are best given to one loader, which decodes
    /// the page once.
    pub fn may_share_page(vfs: &Vfs, path: &str) -> bool {
        split(path).1.is_some() || !vfs.list(PAGES).is_empty()
    }
}

fn pixel_size(bytes: &[u8], limits: &ImageLimits) -> Option<[u32; 2]> {
    if let Some(packed) = Packed::parse(bytes) {
        return Some(packed.area.size());
    }
    if codec::is_gpu_texture(bytes) {
        return crate::gpu_texture::stated_size(bytes);
    }
    let mut decoder = decoders::still(image::guess_format(bytes).ok()?, bytes, limits).ok()?;
    let (width, height) = decoder.dimensions();
    let is_turned = matches!(decoder.orientation(), Ok(Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH));
    Some(if is_turned { [height, width] } else { [width, height] })
}
