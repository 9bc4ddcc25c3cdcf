//! Decides which images from KTX2 and DDS files stay compressed on the device.

use maodian_draw::CompressedImage;

use super::AssetCache;
use super::variants::{image_of, is_grey_image};

/// An image with no longer side than this goes into the atlas, since a draw of its own would cost more than its pixels.
const LARGEST_IN_ATLAS: u32 = 128;

impl AssetCache {
    /// The blocks that hold the same picture as the entry `key`: those of the image itself, or of one of its mipmaps.
    pub(super) fn compressed_form(&self, key: u64, size: [u32; 2]) -> Option<CompressedImage> {
        let image = image_of(key).filter(|_| !is_grey_image(key) && size[0].max(size[1]) > LARGEST_IN_ATLAS)?;
        self.images[image].compressed.iter().find(|level| level.size() == size).cloned()
    }
}
