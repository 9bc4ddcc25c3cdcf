//! The game's calls about its own textures.

use crate::tree::Flags;
use crate::{HostTexture, TextureProvider, Ui};

impl Ui {
    /// Names one of the game's textures, for layouts to show as `host:NAME`.
    ///
    /// `number` is what the back end knows it by, and `size` is in texels. Its colours must be premultiplied.
    pub fn set_host_texture(&mut self, name: &str, number: u64, size: [u32; 2]) {
        self.set_host_image(name, HostTexture::new(number, size));
    }

    /// As [`set_host_texture`](Self::set_host_texture), with a region, slices or straight alpha. The name is never
    /// released, unless the provider was asked for it.
    pub fn set_host_image(&mut self, name: &str, texture: HostTexture) {
        let image = self.assets_ctx().host_image(name);
        let was_placeholder = self.assets.images[image].is_placeholder();
        self.assets_ctx().set_host_image(image, texture);
        if was_placeholder {
            self.invalidate_all();
        }
        self.refresh_host_users();
    }

    /// Has `provider` asked for each `host:` image that the game has not named. The former provider's textures are
    /// released.
    pub fn set_texture_provider(&mut self, provider: impl TextureProvider + 'static) {
        self.assets_ctx().set_texture_provider(Box::new(provider));
        self.invalidate_all();
    }

    /// Answers a request that was pending, or replaces its texture. `None` says that loading failed.
    ///
    /// Returns `false`, and does nothing, if the name has been released meanwhile.
    pub fn provide_texture(&mut self, name: &str, texture: Option<HostTexture>) -> bool {
        let mut assets = self.assets_ctx();
        let image = assets.host_image(name);
        if !assets.is_requested(image) {
            return false;
        }
        match texture {
            Some(texture) => assets.set_host_image(image, texture),
            None => assets.fail_host_image(image, None),
        }
        self.refresh_host_users();
        true
    }

    fn refresh_host_users(&mut self) {
        for user in std::mem::take(&mut self.assets.hosts.outdated) {
            if let Some(ix) = self.tree.index(user) {
                self.text_changed(ix);
                // A window may have waited for it.
                self.scene.draws_stale = true;
            }
        }
    }

    #[inline]
    pub(super) fn tend_host_textures(&mut self) {
        if !self.assets.hosts.outdated.is_empty() {
            self.refresh_host_users();
        }
        let now = self.time();
        if self.assets.next_host_sweep().is_some_and(|time| time <= now) {
            let tree = &self.tree;
            self.assets.sweep_hosts(now, |widget| Some(tree[tree.index(widget)?].is(Flags::SHOWN)));
        }
    }

    /// The UI's time at which [`tend_host_textures`](Self::tend_host_textures) has work.
    pub(super) fn next_host_work(&self) -> Option<f64> {
        if self.assets.hosts.outdated.is_empty() { self.assets.next_host_sweep() } else { Some(0.0) }
    }
}
