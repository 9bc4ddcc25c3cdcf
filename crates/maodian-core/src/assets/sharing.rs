//! Keeps fonts and pixels in the [`Resources`] that the UI shares with others, if there are any.

use std::sync::Arc;

use maodian_sprites::Resources;

use super::AssetCache;

#[derive(Default)]
pub(super) struct Sharing {
    pub resources: Option<Resources>,
    /// The UI has let go of something, perhaps as its last user.
    pub has_released: bool,
}

impl Sharing {
    #[inline]
    pub(super) fn share(&self, bytes: Arc<[u8]>) -> Arc<[u8]> {
        match &self.resources {
            Some(resources) => resources.share(bytes),
            None => bytes,
        }
    }

    #[inline]
    pub(super) fn free_released(&mut self) {
        if std::mem::take(&mut self.has_released)
            && let Some(resources) = &self.resources
        {
            resources.free_unused();
        }
    }
}

impl Drop for Sharing {
    fn drop(&mut self) {
        self.has_released = true;
        self.free_released();
    }
}

impl AssetCache {
    pub(crate) fn resources(&self) -> Option<&Resources> {
        self.sharing.resources.as_ref()
    }

    /// What has been loaded already is offered to the others.
    pub(crate) fn set_resources(&mut self, resources: Resources) {
        let pixels = self.atlas.allocations.iter().flatten().filter_map(|stored| stored.pixels.as_ref());
        for bytes in pixels.chain(self.fonts.files.iter().map(|file| &file.bytes)) {
            resources.share(bytes.clone());
        }
        self.images.loader.set_resources(Some(resources.clone()));
        self.sharing = Sharing { resources: Some(resources), has_released: true };
    }
}
