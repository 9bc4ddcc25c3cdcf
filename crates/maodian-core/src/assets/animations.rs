//! The timed frames that an atlas describes, by the path that starts them.

use std::rc::Rc;

use maodian_sprites::AnimationFrame;
use rustc_hash::FxHashMap;

use super::Assets;
use crate::{Ui, View};

/// Paths can come from data without end, so the table starts anew at this size.
const MOST_REMEMBERED: usize = 1024;

pub(super) type Animations = FxHashMap<Box<str>, Rc<[AnimationFrame]>>;

impl Assets {
    fn animation(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        if !path.contains('#') {
            return None;
        }
        if !self.animations.contains_key(path) {
            if self.animations.len() >= MOST_REMEMBERED {
                self.animations.clear();
            }
            self.images.loader.set_max_descriptor_bytes(self.limits.file_bytes as u64);
            let frames = self.images.loader.animation(&self.files, path);
            self.animations.insert(path.into(), frames.into());
        }
        self.animations.get(path).filter(|frames| !frames.is_empty()).cloned()
    }
}

impl Ui {
    /// The frames that start at an atlas's region or tag, if the atlas gives them durations, as Aseprite's does.
    /// The path is from the project's root. The list is never empty.
    pub fn image_frames(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        self.assets.animation(path)
    }
}

impl View<'_> {
    /// As [`Ui::image_frames`].
    pub fn image_frames(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        self.assets.animation(path)
    }
}
