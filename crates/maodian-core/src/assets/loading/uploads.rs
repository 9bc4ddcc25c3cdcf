//! Gives the frame a large image a band of rows at a time, so that no frame has to upload all of it.

use std::sync::Arc;

use maodian_draw::TextureId;

use super::Want;
use crate::assets::atlas::{Allocation, Location};
use crate::assets::{AssetsCtx, Entry};

const BYTES_IN_AN_UPDATE: usize = 2 << 20;

/// An entry with a texture of its own, which is not drawn until the frame has all its rows.
pub(super) struct Upload {
    entry: u32,
    texture: TextureId,
    pixels: Arc<[u8]>,
    size: [u32; 2],
    rows_done: u32,
}

impl AssetsCtx<'_> {
    /// If an entry that has just been stored is large, takes its pixels back from the frame.
    pub(in crate::assets) fn spread_upload(&mut self, entry: Entry) {
        let allocation = self.cache.atlas.allocations.get(entry.tag.entry as usize).and_then(Option::as_ref);
        let Some(Allocation { location: Location::Own(texture), pixels: Some(pixels), .. }) = allocation else {
            return;
        };
        let loader = &mut self.cache.loader;
        if loader.is_deferring && pixels.len() > BYTES_IN_AN_UPDATE && self.frame.remove_whole_patch(*texture) {
            let size = [entry.size.x as u32, entry.size.y as u32];
            let entry = entry.tag.entry;
            // An evicted entry may have had the same number.
            loader.uploads.retain(|upload| upload.entry != entry);
            loader.uploads.push_back(Upload { entry, texture: *texture, pixels: pixels.clone(), size, rows_done: 0 });
            loader.pending.insert(Want::Upload(entry));
        }
    }

    /// Whether an entry can be drawn. If its rows can't be waited for, they are all given to the frame now.
    #[inline]
    pub(in crate::assets) fn is_uploaded(&mut self, entry: Entry) -> bool {
        self.cache.loader.uploads.is_empty() || self.finish_or_miss_upload(entry.tag.entry)
    }

    #[cold]
    fn finish_or_miss_upload(&mut self, entry: u32) -> bool {
        let uploads = &self.cache.loader.uploads;
        let Some(at) = uploads.iter().position(|it| it.entry == entry && self.is_in_atlas(it)) else { return true };
        if self.cache.loader.may_miss {
            self.cache.loader.missed.push(Want::Upload(entry));
            return false;
        }
        self.upload_rows(at, usize::MAX);
        true
    }

    /// Does an update's share of the uploads. Returns whether there were any.
    pub(super) fn advance_uploads(&mut self) -> bool {
        let had_any = !self.cache.loader.uploads.is_empty();
        let atlas = &mut self.cache.atlas;
        for upload in &self.cache.loader.uploads {
            // No quad points at it yet, which would make it the first to be evicted.
            if let Some(entry) = atlas.entries.get_mut(upload.entry as usize) {
                entry.used = atlas.now;
            }
        }
        if had_any && self.cache.loader.is_deferring {
            self.upload_rows(0, BYTES_IN_AN_UPDATE);
        } else {
            self.finish_uploads();
        }
        had_any
    }

    pub(super) fn finish_uploads(&mut self) {
        while !self.cache.loader.uploads.is_empty() {
            self.upload_rows(0, usize::MAX);
        }
    }

    fn is_in_atlas(&self, upload: &Upload) -> bool {
        let allocation = self.cache.atlas.allocations.get(upload.entry as usize).and_then(Option::as_ref);
        allocation.and_then(|it| it.pixels.as_ref()).is_some_and(|pixels| Arc::ptr_eq(pixels, &upload.pixels))
    }

    /// Gives the frame about `bytes` more of an upload, and ends that once it is complete or has been evicted.
    fn upload_rows(&mut self, at: usize, bytes: usize) {
        let is_in_atlas = self.is_in_atlas(&self.cache.loader.uploads[at]);
        let upload = &mut self.cache.loader.uploads[at];
        let [width, height] = upload.size;
        let count = (bytes / (width as usize * 4)).clamp(1, (height - upload.rows_done) as usize) as u32;
        if is_in_atlas {
            self.frame.add_rows(upload.texture, upload.rows_done..upload.rows_done + count, upload.pixels.clone());
            upload.rows_done += count;
        }
        if !is_in_atlas || upload.rows_done == height {
            let want = Want::Upload(upload.entry);
            self.cache.loader.uploads.remove(at);
            self.cache.loader.end_request(want);
        }
    }
}
