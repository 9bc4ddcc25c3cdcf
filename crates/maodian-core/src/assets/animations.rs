//! The timed frames that an atlas describes, by the path that starts them.

use std::rc::Rc;

use maodian_sprites::AnimationFrame;
use rustc_hash::FxHashMap;

use super::AssetsCtx;

/// Paths can come from data without end, so the table starts anew at this size.
const MOST_REMEMBERED: usize = 1024;

pub(super) type Animations = FxHashMap<Box<str>, Rc<[AnimationFrame]>>;

impl AssetsCtx<'_> {
    pub(crate) fn animation(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        if !path.contains('#') {
            return None;
        }
        if !self.cache.animations.contains_key(path) {
            if self.cache.animations.len() >= MOST_REMEMBERED {
                self.cache.animations.clear();
            }
            self.cache.images.loader.set_max_descriptor_bytes(self.env.limits.file_bytes as u64);
            let frames = self.cache.images.loader.animation(&self.env.files, path);
            self.cache.animations.insert(path.into(), frames.into());
        }
        self.cache.animations.get(path).filter(|frames| !frames.is_empty()).cloned()
    }
}
