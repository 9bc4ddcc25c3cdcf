//! One particle: how it starts, and how it moves.

use std::f32::consts::TAU;

use maodian_core::Vec2;

use super::properties::Area;
use super::settings::Settings;

/// `attraction` and `swirl` depend on the place, so they are worked out in steps of about this many seconds.
const FIELD_STEP: f32 = 1.0 / 50.0;
const MOST_FIELD_STEPS: f32 = 32.0;

/// In logical units from the widget's corner.
#[derive(Clone, Copy)]
pub(super) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// How much of its life has passed, from 0 to 1.
    pub progress: f32,
    /// What a second adds to `progress`.
    pub aging: f32,
    pub size: f32,
    /// Its rotation in turns, and what a second adds to that.
    pub rotation: f32,
    pub spin: f32,
    /// Which of the colour curves it has.
    pub color: u32,
}

/// SplitMix64. It is written out so that a seed gives the same particles in every version.
pub(super) struct Random(u64);

impl Random {
    /// A sequence that depends on nothing but these numbers.
    pub(super) fn of(numbers: [u64; 3]) -> Self {
        numbers.into_iter().fold(Self(0), |mut random, number| Self(random.bits() ^ number))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to 1.
    fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    fn within(&mut self, range: Vec2) -> f32 {
        range.x + (range.y - range.x) * self.fraction()
    }
}

/// The unit vector that is `turns` clockwise from the right.
pub(super) fn direction(turns: f32) -> Vec2 {
    let (sin, cos) = (turns * TAU).sin_cos();
    Vec2::new(cos, sin)
}

fn place_in(area: Area, size: Vec2, random: &mut Random) -> Vec2 {
    let [first, second] = [random.fraction(), random.fraction()];
    let half = size / 2.0;
    match area {
        Area::Box => size * Vec2::new(first, second),
        Area::Point => half,
        Area::Ellipse => half + half * direction(first) * second.sqrt(),
        Area::Ring => half + half * direction(first),
        Area::Frame => {
            let along = first * (size.x + size.y);
            let side = second.round();
            if along < size.x { Vec2::new(along, side * size.y) } else { Vec2::new(side * size.x, along - size.x) }
        }
    }
}

impl Particle {
    /// A particle at its birth, in an emitter of this size.
    pub(super) fn new(settings: &Settings, size: Vec2, mut random: Random) -> Self {
        Self {
            position: place_in(settings.area, size, &mut random),
            velocity: direction(random.within(settings.heading)) * random.within(settings.speed),
            progress: 0.0,
            aging: random.within(settings.life).recip(),
            size: random.within(settings.size),
            rotation: random.within(settings.rotation),
            spin: random.within(settings.spin),
            color: (random.fraction() * settings.color_curves.len() as f32) as u32,
        }
    }
}

/// What some time does to any particle. Gravity and drag are solved exactly, so the frame rate doesn't change a path.
#[derive(Clone, Copy)]
struct Step {
    seconds: f32,
    /// The share of its speed that is left.
    kept: f32,
    /// What its speed adds to its position, and an acceleration to its speed.
    coasted: f32,
    /// What an acceleration adds to its position.
    pushed: f32,
}

impl Step {
    fn new(seconds: f32, drag: f32) -> Self {
        let decay = drag * seconds;
        let (coasted, pushed) = if decay < 0.01 {
            (seconds * (1.0 - decay / 2.0), seconds * seconds * (0.5 - decay / 6.0))
        } else {
            let coasted = -(-decay).exp_m1() / drag;
            (coasted, (seconds - coasted) / drag)
        };
        Self { seconds, kept: 1.0 - drag * coasted, coasted, pushed }
    }

    #[inline]
    fn apply(self, particle: &mut Particle, acceleration: Vec2) {
        particle.position += particle.velocity * self.coasted + acceleration * self.pushed;
        particle.velocity = particle.velocity * self.kept + acceleration * self.coasted;
        particle.progress += particle.aging * self.seconds;
        particle.rotation += particle.spin * self.seconds;
    }
}

/// Lets `seconds` pass for particles whose emitter has its middle at `center`.
pub(super) fn advance(particles: &mut [Particle], seconds: f32, settings: &Settings, center: Vec2) {
    let &Settings { gravity, drag, attraction, swirl, .. } = settings;
    if attraction == 0.0 && swirl == 0.0 {
        let step = Step::new(seconds, drag);
        for particle in particles {
            step.apply(particle, gravity);
        }
        return;
    }
    let count = (seconds / FIELD_STEP).ceil().clamp(1.0, MOST_FIELD_STEPS);
    let step = Step::new(seconds / count, drag);
    for _ in 0..count as usize {
        for particle in &mut *particles {
            let away = particle.position - center;
            let outward = away / (away.dot(away) + 1.0).sqrt();
            step.apply(particle, gravity - outward * attraction + Vec2::new(-outward.y, outward.x) * swirl);
        }
    }
}
