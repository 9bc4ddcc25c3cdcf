//! Turns what is wanted into tasks, and gives those out as jobs.

use std::sync::Arc;
use std::task::Waker;

use maodian_markup::Place;
use rustc_hash::FxHashSet;

use super::task::{Decode, Edition, Original, Redraw, Task};
use super::{Job, Loader, Loading, Want};
use crate::assets::{AssetsCtx, Image, Preload};

const GLYPHS_IN_A_TASK: usize = 64;
/// Bounds the memory of the decoded images that no update has taken yet.
const MOST_JOBS_OUT: usize = 32;
/// How many late files one update asks for again.
const MOST_RETRIES: usize = 16;

impl Loader {
    pub(crate) fn queue_work(&mut self, work: impl FnOnce() + Send + 'static) {
        self.queue.push_back(Task::Other(Box::new(work)));
    }

    pub(super) fn can_start_tasks(&self) -> bool {
        (!self.queue.is_empty() || !self.loose_glyphs.is_empty()) && self.jobs_out < MOST_JOBS_OUT
    }
}

impl AssetsCtx<'_> {
    /// Has something loaded, unless it is on its way already. `place` is where it is named.
    pub(crate) fn request(&mut self, want: Want, place: Option<&Place>) {
        if !self.cache.loader.pending.insert(want) {
            return;
        }
        match want {
            Want::Glyph(glyph, effect) => self.cache.loader.loose_glyphs.push((glyph, effect)),
            Want::Image(image) => {
                self.cache.loader.places.extend(place.map(|place| (image, place.clone())));
                self.queue_decoding(image);
            }
            // It is pending from the moment that it is stored, so this one has ended.
            Want::Upload(_) => _ = self.cache.loader.pending.remove(&want),
            Want::Path(key) => {
                let loader = &mut self.cache.loader;
                match loader.missed_paths.iter().position(|(missed, _)| *missed == key) {
                    Some(at) => loader.queue.push_back(Task::Bake(key, loader.missed_paths.swap_remove(at).1)),
                    None => _ = loader.pending.remove(&want),
                }
            }
            Want::Variant(image) => match self.redrawing(image) {
                Some(redraw) => self.cache.loader.queue.push_back(Task::Redraw(redraw)),
                None => _ = self.cache.loader.pending.remove(&want),
            },
        }
    }

    pub(crate) fn request_preload(&mut self, preload: Preload) {
        for (glyph, effect) in preload.glyphs {
            self.request(Want::Glyph(glyph, effect), None);
        }
        for (path, _) in preload.images.iter().filter(|(path, _)| !path.starts_with("host:")) {
            let image = self.cache.images.named(path);
            self.cache.loader.preloaded.insert(image);
            self.request(Want::Image(image), None);
        }
    }

    /// The reader of an image has answered "later" on the UI's thread.
    pub(in crate::assets) fn await_file(&mut self, image: Image, place: Option<&Place>) {
        let loader = &mut self.cache.loader;
        loader.missed.push(Want::Image(image));
        loader.late.entry(image).or_insert(1);
        if loader.pending.insert(Want::Image(image)) {
            loader.places.extend(place.map(|place| (image, place.clone())));
            loader.retries.push_back(image);
        }
    }

    /// Asks for late files again, and gives up those that nothing waits for any more.
    pub(crate) fn retry_late_images(&mut self) {
        let loader = &mut self.cache.loader;
        if loader.retries.is_empty() {
            return;
        }
        let awaited: FxHashSet<Want> = loader.waiters.values().flat_map(|waiter| &waiter.wants).copied().collect();
        let count = loader.retries.len().min(if loader.is_deferring { MOST_RETRIES } else { usize::MAX });
        for image in loader.retries.drain(..count).collect::<Vec<_>>() {
            if awaited.contains(&Want::Image(image)) || self.cache.loader.preloaded.contains(&image) {
                self.queue_decoding(image);
            } else {
                self.cache.loader.end_request(Want::Image(image));
            }
        }
    }

    /// Stops waiting for the jobs that are out, and queues their work anew.
    pub(crate) fn recall_jobs(&mut self) {
        self.finish_uploads();
        let loader = &mut self.cache.loader;
        loader.inbox = Arc::default();
        loader.jobs_out = 0;
        loader.queue.clear();
        loader.loose_glyphs.clear();
        loader.retries.clear();
        // A job that is still running may hold the lock on the pages.
        loader.forget_pages();
        for want in std::mem::take(&mut loader.pending) {
            self.request(want, None);
        }
    }

    /// Gives the queued tasks to the game's job system, if it has one.
    pub(crate) fn spawn_jobs(&mut self, waker: Option<&Waker>) {
        self.queue_glyphs();
        let loader = &mut self.cache.loader;
        let Some(Loading::Jobs(spawn)) = &loader.mode else { return };
        loader.inbox.lock().waker = waker.cloned();
        while loader.jobs_out < MOST_JOBS_OUT
            && let Some(task) = loader.queue.pop_front()
        {
            loader.jobs_out += 1;
            spawn(Job::new(task, &loader.inbox));
        }
    }

    /// Glyphs go before images, since they are quick and text matters most.
    pub(super) fn queue_glyphs(&mut self) {
        let loader = &mut self.cache.loader;
        for glyphs in std::mem::take(&mut loader.loose_glyphs).chunks(GLYPHS_IN_A_TASK).rev() {
            let rasterizer = loader.spare_rasterizer.take().unwrap_or_else(|| Box::new(self.cache.text.rasterizer()));
            loader.queue.push_front(Task::Rasterize(rasterizer, glyphs.into()));
        }
    }

    pub(super) fn edition(&self) -> Edition {
        Edition { reloads: self.cache.loader.reloads, scale: self.cache.scale }
    }

    pub(super) fn queue_decoding(&mut self, image: Image) {
        let decode = Decode {
            image,
            path: self.cache.images[image].path.clone(),
            edition: self.edition(),
            files: self.env.files.clone(),
            language_folders: self.cache.language_folders.clone(),
            limits: self.env.limits.image,
            descriptor_bytes: self.env.limits.file_bytes as u64,
            page_loader: self.cache.loader.page_loader.clone(),
            resources: self.cache.resources().cloned(),
            is_retry: self.cache.loader.late.contains_key(&image),
        };
        self.cache.loader.queue.push_back(Task::Decode(decode));
    }

    /// The task for the variant of `image` that the widget which is being painted has missed.
    fn redrawing(&self, image: Image) -> Option<Redraw> {
        let (_, key, variant) = *self.cache.loader.missed_variants.iter().find(|(missed, ..)| *missed == image)?;
        let data = &self.cache.images[image];
        let original = match data.svg.clone().zip(variant.vector_size) {
            Some((svg, size)) => Original::Drawing(svg, self.affordable_drawing_size(size)),
            None => Original::Pixels(data.pixels.clone()?),
        };
        Some(Redraw { image, key, variant, edition: self.edition(), original })
    }
}
