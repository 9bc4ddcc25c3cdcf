//! An emitter's particles, and when new ones are born.
//!
//! A particle's random numbers come from the seed and its own number, and it is moved on from the very time of its
//! birth. So the same time gives the same picture at any frame rate.

use maodian_core::Vec2;

use super::motion::{Particle, Random, advance};
use super::settings::Settings;

/// In seconds. Rounding can make a tick arrive slightly before the time that was asked for.
const TOLERANCE: f64 = 1e-6;

/// What a particle was born of. Each has its own random numbers.
#[derive(Clone, Copy)]
enum Cause {
    Rate,
    Burst,
    Call,
}

/// How far an emitter has come since it started.
#[derive(Default)]
struct Emission {
    seconds: f64,
    /// How many particles the `rate` has called for, with the fraction of the next.
    streamed: f64,
    /// The time of the next burst, if there is one.
    next_burst: Option<f64>,
    bursts: u64,
}

/// The time that passes in one call, and how the emitter is placed.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub seconds: f64,
    pub size: Vec2,
    /// Where the emitter's corner was before that time, from where it is now, if it leaves a trail.
    pub came_from: Vec2,
}

#[derive(Default)]
pub(super) struct System {
    /// In the order that they are drawn.
    pub particles: Vec<Particle>,
    emission: Option<Emission>,
    /// How many particles calls have asked for.
    called: u64,
}

impl System {
    pub(super) fn start(&mut self) {
        self.emission = Some(Emission { next_burst: Some(0.0), ..Emission::default() });
    }

    pub(super) fn stop(&mut self) {
        self.emission = None;
    }

    pub(super) fn advance(&mut self, passage: Passage, settings: &Settings) {
        if passage.came_from != Vec2::ZERO {
            for particle in &mut self.particles {
                particle.position += passage.came_from;
            }
        }
        if passage.seconds > 0.0 {
            advance(&mut self.particles, passage.seconds as f32, settings, passage.size / 2.0);
            self.particles.retain(|particle| particle.progress < 1.0);
        }
        let Some(mut emission) = self.emission.take() else { return };
        self.emit_bursts(&mut emission, passage, settings);
        self.emit_stream(&mut emission, passage, settings);
        emission.seconds += passage.seconds;
        if emission.seconds + TOLERANCE < settings.duration {
            self.emission = Some(emission);
        }
    }

    fn emit_bursts(&mut self, emission: &mut Emission, passage: Passage, settings: &Settings) {
        let now = emission.seconds + passage.seconds;
        if let Some((next, interval)) = emission.next_burst.zip(settings.burst_interval) {
            let over_by_now = ((now - settings.longest_life() - next) / interval).floor().max(0.0);
            emission.next_burst = Some(next + over_by_now * interval);
            emission.bursts += over_by_now as u64;
        }
        let mut allowance = settings.max_count * 2;
        while let Some(time) = emission.next_burst.filter(|time| *time <= now + TOLERANCE) {
            if settings.burst == 0 || allowance == 0 || time + TOLERANCE >= settings.duration {
                emission.next_burst = settings.burst_interval.map(|interval| now + interval);
                return;
            }
            let count = settings.burst.min(allowance);
            allowance -= count;
            for index in 0..count as u64 {
                self.add(Cause::Burst, emission.bursts << 20 | index, now - time, passage, settings);
            }
            emission.bursts += 1;
            emission.next_burst = settings.burst_interval.map(|interval| time + interval);
        }
    }

    fn emit_stream(&mut self, emission: &mut Emission, passage: Passage, settings: &Settings) {
        if settings.rate <= 0.0 {
            return;
        }
        let emitting = passage.seconds.min(settings.duration - emission.seconds).max(0.0);
        let born = |streamed: f64| (streamed + TOLERANCE) as u64;
        let before = born(emission.streamed);
        emission.streamed += settings.rate * emitting;
        // After a long wait, only those that may still be alive are worth making.
        let most = (settings.rate * settings.longest_life()).min(settings.max_count as f64 * 2.0) as u64 + 1;
        let after = born(emission.streamed);
        for number in before.max(after.saturating_sub(most))..after {
            let age = (emission.streamed - (number + 1) as f64) / settings.rate + passage.seconds - emitting;
            self.add(Cause::Rate, number, age, passage, settings);
        }
    }

    /// Emits `count` particles now, as if the emitter's middle were at `center`.
    pub(super) fn burst(&mut self, count: usize, center: Vec2, size: Vec2, settings: &Settings) {
        let first = self.particles.len();
        for _ in 0..count.min(settings.max_count.saturating_sub(first)) {
            self.called += 1;
            self.add(Cause::Call, self.called, 0.0, Passage { seconds: 0.0, size, came_from: Vec2::ZERO }, settings);
        }
        for particle in &mut self.particles[first..] {
            particle.position += center - size / 2.0;
        }
    }

    fn add(&mut self, cause: Cause, number: u64, age: f64, passage: Passage, settings: &Settings) {
        if self.particles.len() >= settings.max_count {
            return;
        }
        let mut particle = Particle::new(settings, passage.size, Random::of([settings.seed, cause as u64, number]));
        if age > 0.0 {
            particle.position += passage.came_from * (age / passage.seconds).min(1.0) as f32;
            advance(std::slice::from_mut(&mut particle), age as f32, settings, passage.size / 2.0);
        }
        if particle.progress < 1.0 {
            self.particles.push(particle);
        }
    }

    /// The seconds until it has to be advanced again, if ever.
    pub(super) fn time_to_change(&self, settings: &Settings) -> Option<f64> {
        if !self.particles.is_empty() {
            return Some(0.0);
        }
        let emission = self.emission.as_ref()?;
        let left_of_next = (emission.streamed + TOLERANCE).floor() + 1.0 - emission.streamed;
        let burst = emission.next_burst.filter(|_| settings.burst > 0).unwrap_or(f64::INFINITY);
        let wait = (left_of_next / settings.rate).min(burst.min(settings.duration) - emission.seconds);
        Some(wait).filter(|wait| wait.is_finite())
    }
}
