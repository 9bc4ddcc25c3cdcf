//! The timed frames that an atlas describes or a file holds, by the path that starts them.

use std::rc::Rc;

use maodian_markup::Diagnostic;
use maodian_sprites::AnimationFrame;
use rustc_hash::FxHashMap;

use super::AssetsCtx;

/// Paths can come from data without end, so the table starts anew at this size.
const MOST_REMEMBERED: usize = 1024;

pub(super) type Animations = FxHashMap<Box<str>, Rc<[AnimationFrame]>>;

impl AssetsCtx<'_> {
    pub(crate) fn animation(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        if !self.cache.animations.contains_key(path) {
            if self.cache.animations.len() >= MOST_REMEMBERED {
                self.cache.animations.clear();
            }
            self.cache.images.loader.set_max_descriptor_bytes(self.env.limits.file_bytes as u64);
            let mut frames = self.cache.images.loader.animation(&self.env.files, path);
            if frames.is_empty() {
                frames = self.file_animation(path);
            }
            self.cache.animations.insert(path.into(), frames.into());
        }
        self.cache.animations.get(path).filter(|frames| !frames.is_empty()).cloned()
    }

    fn file_animation(&mut self, path: &str) -> Vec<AnimationFrame> {
        let path = self.localized(path);
        let frames = self.cache.images.loader.file_animation(&self.env.files, &path, &self.env.limits.image);
        frames.unwrap_or_else(|error| {
            if !error.is_pending() {
                self.env.diagnostics.push(Diagnostic::warning(error.to_string()).help("it is not played"));
            }
            Vec::new()
        })
    }
}
