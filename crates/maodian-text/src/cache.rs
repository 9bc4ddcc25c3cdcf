//! A cache of short shaped strings.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::shape::Shaped;
use crate::style::ShapingStyle;

const SETS: usize = 256;
const WAYS: usize = 8;
/// Longer strings, such as chat messages, seldom come back and would push out those that do.
const MAX_BYTES: usize = 48;

/// New entries join at the front and the last one leaves; a hit moves an entry halfway to the front.
#[derive(Default)]
struct Set {
    tags: [u32; WAYS],
    entries: [Option<(ShapingStyle, Arc<Shaped>)>; WAYS],
}

/// A set-associative cache. Its size is fixed and a miss evicts one entry, so it never needs a slow cleanup pass.
#[derive(Default)]
pub(crate) struct ShapeCache {
    sets: Vec<Set>,
}

impl ShapeCache {
    pub(crate) fn clear(&mut self) {
        self.sets.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.sets.iter().flat_map(|set| &set.entries).flatten().count()
    }

    pub(crate) fn get_or_shape(
        &mut self,
        text: &str,
        style: ShapingStyle,
        shape: impl FnOnce() -> Shaped,
    ) -> Arc<Shaped> {
        if text.len() > MAX_BYTES {
            return Arc::new(shape());
        }
        if self.sets.is_empty() {
            self.sets.resize_with(SETS, Set::default);
        }
        let hash = FxBuildHasher.hash_one((text, style.hash_bits()));
        let set = &mut self.sets[hash as usize % SETS];
        let tag = (hash >> 32) as u32;
        for way in 0..WAYS {
            if set.tags[way] == tag
                && let Some((cached_style, shaped)) = &set.entries[way]
                && *cached_style == style
                && shaped.text == text
            {
                let shaped = Arc::clone(shaped);
                set.tags.swap(way, way / 2);
                set.entries.swap(way, way / 2);
                return shaped;
            }
        }
        let shaped = Arc::new(shape());
        set.tags.rotate_right(1);
        set.entries.rotate_right(1);
        set.tags[0] = tag;
        set.entries[0] = Some((style, Arc::clone(&shaped)));
        shaped
    }
}
