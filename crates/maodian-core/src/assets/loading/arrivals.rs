//! Takes the outcomes of tasks into the cache, a few in each update.

use maodian_sprites::{Sprite, SpriteError};

use super::task::{Edition, Outcome};
use super::{Loader, Loading, Want};
use crate::Filter;
use crate::assets::images::{Origin, cannot_load};
use crate::assets::{AssetsCtx, Image};

/// The [weight](Outcome::weight) that one update takes in. It always takes one outcome, however heavy.
const WEIGHT_IN_AN_UPDATE: usize = 1 << 20;
/// The same where the update also has to do the work.
const SPREAD_WEIGHT_IN_AN_UPDATE: usize = 256 << 10;

/// What taking outcomes has changed.
#[derive(Default)]
pub(crate) struct Arrivals {
    pub has_any: bool,
    /// An image has another size than its header said, as a corrupt one has.
    pub has_resized: bool,
    /// An image has come whose file was late.
    pub has_late_file: bool,
}

impl Loader {
    pub(crate) fn has_lost_a_job(&self) -> bool {
        self.inbox.lock().has_lost_a_job
    }

    pub(super) fn end_request(&mut self, want: Want) {
        self.done += usize::from(self.pending.remove(&want));
        if let Want::Image(image) = want {
            self.late.remove(&image);
            self.places.remove(&image);
            self.preloaded.remove(&image);
            self.sized.remove(&image);
        }
    }

    /// The next outcome for an update that has taken `taken` so far. With no job system, this runs a task.
    fn next_outcome(&mut self, taken: usize) -> Option<Outcome> {
        if self.is_deferring && matches!(self.mode, Some(Loading::Jobs(_))) {
            let fits = |outcome: &mut Outcome| taken == 0 || taken + outcome.weight() <= WEIGHT_IN_AN_UPDATE;
            let outcome = self.inbox.lock().outcomes.pop_front_if(fits)?;
            self.jobs_out -= 1;
            return Some(outcome);
        }
        if self.is_deferring && taken >= SPREAD_WEIGHT_IN_AN_UPDATE {
            return None;
        }
        Some(self.queue.pop_front()?.run())
    }
}

impl AssetsCtx<'_> {
    pub(crate) fn take_arrivals(&mut self) -> Arrivals {
        self.queue_glyphs();
        let mut arrivals = Arrivals { has_any: self.advance_uploads(), ..Arrivals::default() };
        let mut taken = 0;
        while let Some(outcome) = self.cache.loader.next_outcome(taken) {
            taken += outcome.weight();
            arrivals.has_any |= outcome.is_news();
            self.take_outcome(outcome, &mut arrivals);
        }
        arrivals
    }

    fn take_outcome(&mut self, outcome: Outcome, arrivals: &mut Arrivals) {
        match outcome {
            Outcome::Decoded { image, edition, .. } if self.is_outdated(image, edition) => self.queue_decoding(image),
            Outcome::Decoded { image, sprite, .. } => self.take_decoded(image, sprite, arrivals),
            Outcome::Late { image, .. } => {
                *self.cache.loader.late.entry(image).or_default() += 1;
                self.cache.loader.retries.push_back(image);
            }
            Outcome::Redrawn { image, edition, key, pixels } => {
                self.cache.loader.end_request(Want::Variant(image));
                let is_current = self.cache.images[image].origin == Origin::File && !self.is_outdated(image, edition);
                if is_current && self.cache.atlas.find(key).is_none() {
                    if self.cache.images[image].is_vector() {
                        self.make_way_for_drawing(pixels.bytes.len());
                    }
                    self.store_variant(key, image, &pixels);
                    self.cache.loader.newest_variants.insert(image, key);
                }
            }
            Outcome::Baked(key, baked) => {
                self.cache.loader.end_request(Want::Path(key));
                // One that was too much work is baked smaller when its widget is painted again.
                if let Some(baked) = baked {
                    self.take_baked_path(key, baked);
                }
            }
            Outcome::Other => {}
            Outcome::Rasterized(rasterizer, glyphs) => {
                self.cache.loader.spare_rasterizer = Some(rasterizer);
                for (glyph, effect, made) in glyphs {
                    self.cache.loader.end_request(Want::Glyph(glyph, effect));
                    let key = effect.key(glyph);
                    match made {
                        _ if self.cache.atlas.find(key).is_some() => {}
                        Some((pixels, entry)) => _ = self.store(key, &pixels, entry),
                        None => _ = self.store_empty(key),
                    }
                }
            }
        }
    }

    fn is_outdated(&self, image: Image, edition: Edition) -> bool {
        let now = self.edition();
        let calls_for_another_file = || {
            let path = self.localized(&self.cache.images[image].path);
            self.cache.images.loader.differs_between(&self.env.files, &path, [edition.scale, now.scale])
        };
        edition.reloads != now.reloads || edition.scale != now.scale && calls_for_another_file()
    }

    fn take_decoded(&mut self, image: Image, sprite: Result<Sprite, SpriteError>, arrivals: &mut Arrivals) {
        let loader = &mut self.cache.loader;
        let place = loader.places.get(&image).cloned();
        let is_preloaded = loader.preloaded.contains(&image);
        let data = &self.cache.images[image];
        let promised_size = (loader.sized.contains(&image) || data.origin == Origin::File).then_some(data.size);
        if loader.late.contains_key(&image) {
            arrivals.has_late_file = true;
            self.cache.animations.clear();
        }
        loader.end_request(Want::Image(image));
        // Something that could not wait may have read it meanwhile.
        if !matches!(data.origin, Origin::Unread | Origin::File) {
            return;
        }
        self.take_sprite(image, sprite.map_err(|error| cannot_load(&error)), place.as_ref());
        let data = &self.cache.images[image];
        arrivals.has_resized |= promised_size.is_some_and(|size| size != data.size);
        if is_preloaded && !data.is_vector() {
            let zoom = self.cache.scale / data.density;
            let variant = self.variant(image, zoom, Filter::Auto, false);
            // This leaves a large image's upload to be spread.
            self.cache.loader.may_miss = self.cache.loader.is_deferring && variant.is_plain();
            self.image_entry(image, variant);
            self.cache.loader.may_miss = false;
            self.cache.forget_misses();
        }
    }
}
