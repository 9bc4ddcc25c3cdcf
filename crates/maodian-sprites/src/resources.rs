//! One copy of the fonts and pixels that several UIs use.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maodian_vfs::File;

use crate::{Sprite, SpriteError};

/// Bytes are filed by this many pieces of them, so that filing a large image doesn't read all of it.
const SAMPLES: usize = 64;
const SAMPLE_BYTES: usize = 64;
/// A smaller image is decoded again by each UI that needs it, which is quick.
const LEAST_REMEMBERED_BYTES: usize = 256 << 10;

/// The fonts and pixels that several UIs have in common, on any threads. A clone is the same collection.
///
/// Things are matched by their content and never by their path, so the UIs may have different files, scales and
/// languages. Each is freed once no UI uses it.
#[derive(Clone, Default)]
pub struct Resources {
    pool: Arc<Mutex<Pool>>,
    hashing: RandomState,
}

#[derive(Default)]
struct Pool {
    by_samples: HashMap<u64, Vec<Arc<[u8]>>>,
    /// Large images, by the hash of their file. Their pixels are also in `by_samples`.
    decoded: Vec<(u64, Sprite)>,
}

impl Resources {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the copy of `bytes` that is held already, or else holds these.
    pub fn share(&self, bytes: Arc<[u8]>) -> Arc<[u8]> {
        let mut hasher = self.hashing.build_hasher();
        bytes.len().hash(&mut hasher);
        for piece in bytes.chunks(bytes.len().div_ceil(SAMPLES).max(SAMPLE_BYTES)) {
            hasher.write(&piece[..piece.len().min(SAMPLE_BYTES)]);
        }
        let mut pool = self.pool();
        let alike = pool.by_samples.entry(hasher.finish()).or_default();
        if let Some(held) = alike.iter().find(|held| Arc::ptr_eq(held, &bytes) || **held == bytes) {
            return held.clone();
        }
        alike.push(bytes.clone());
        bytes
    }

    /// The memory that all the fonts and pixels take, in bytes.
    pub fn bytes(&self) -> usize {
        self.pool().by_samples.values().flatten().map(|bytes| bytes.len()).sum()
    }

    /// Frees what nothing else holds. The UIs call this themselves.
    pub fn free_unused(&self) {
        let mut pool = self.pool();
        let mut own_references: HashMap<*const [u8], usize> = HashMap::new();
        for (_, sprite) in &pool.decoded {
            *own_references.entry(Arc::as_ptr(&sprite.pixels)).or_insert(1) += 1;
        }
        let is_used = |pixels: &Arc<[u8]>| Arc::strong_count(pixels) > own_references[&Arc::as_ptr(pixels)];
        // Dropping one while judging the others would change the counts.
        let (used, unused) = pool.decoded.drain(..).partition(|(_, sprite)| is_used(&sprite.pixels));
        pool.decoded = used;
        drop::<Vec<_>>(unused);
        pool.by_samples.retain(|_, alike| {
            alike.retain(|bytes| Arc::strong_count(bytes) > 1);
            !alike.is_empty()
        });
    }

    /// The image that a UI has decoded from an equal file of the same name, or else the one that `decode` gives.
    pub(crate) fn decoded(
        &self,
        file: &File,
        decode: impl FnOnce() -> Result<Sprite, SpriteError>,
    ) -> Result<Sprite, SpriteError> {
        let hash = self.hashing.hash_one((&file.path, &file.bytes));
        if let Some((_, sprite)) = self.pool().decoded.iter().find(|(known, _)| *known == hash) {
            return Ok(sprite.clone());
        }
        let mut sprite = decode()?;
        if sprite.pixels.len() >= LEAST_REMEMBERED_BYTES {
            sprite.pixels = self.share(sprite.pixels);
            self.pool().decoded.push((hash, sprite.clone()));
        }
        Ok(sprite)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Resources({} bytes)", self.bytes())
    }
}
