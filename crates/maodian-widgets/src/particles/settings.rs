//! An emitter's properties, read once and made ready for the work of each frame.

use maodian_core::{Color, Ui, Vec2, WidgetId};

use super::properties::*;

/// The most that `max-count` may be.
pub(super) const PARTICLE_LIMIT: usize = 100_000;
/// The curves are tables with this many steps over a particle's life.
pub(super) const STEPS: usize = 256;
const DEFAULT_RATE: f64 = 20.0;
const MOST_COLORS: usize = 64;
/// In seconds. Shorter lives and intervals are lengthened to this, which bounds the work of a frame.
const SHORTEST_TIME: f32 = 1e-3;

/// Ranges are pairs of the least and the most. Rotations are in turns.
pub(super) struct Settings {
    pub area: Area,
    pub rate: f64,
    pub burst: usize,
    pub burst_interval: Option<f64>,
    pub duration: f64,
    pub life: Vec2,
    pub speed: Vec2,
    pub heading: Vec2,
    pub gravity: Vec2,
    pub drag: f32,
    pub attraction: f32,
    pub swirl: f32,
    pub size: Vec2,
    pub rotation: Vec2,
    pub spin: Vec2,
    pub orients: bool,
    pub seed: u64,
    pub max_count: usize,
    pub size_curve: [f32; STEPS],
    /// The highest point of `size_curve`.
    pub largest_factor: f32,
    /// One premultiplied colour curve for each of the `colors`. There is at least one.
    pub color_curves: Vec<[[u8; 4]; STEPS]>,
}

/// A table of `stops` that are spread evenly, or of `default` if there are none.
fn curve<T: Copy>(stops: &[T], default: T, blend: impl Fn(T, T, f32) -> T) -> [T; STEPS] {
    let Some(last) = stops.len().checked_sub(1) else { return [default; STEPS] };
    std::array::from_fn(|step| {
        let at = step as f32 / (STEPS - 1) as f32 * last as f32;
        blend(stops[at as usize], stops[(at as usize + 1).min(last)], at.fract())
    })
}

fn product(a: Color, b: Color) -> [u8; 4] {
    let (a, b) = (a.premultiplied(), b.premultiplied());
    std::array::from_fn(|channel| ((u16::from(a[channel]) * u16::from(b[channel]) + 127) / 255) as u8)
}

impl Settings {
    pub(super) fn of(ui: &Ui, me: WidgetId) -> Self {
        let count = |property| ui.get::<i64>(me, property).clamp(0, PARTICLE_LIMIT as i64) as usize;
        let positive = |property| Some(ui.get::<f64>(me, property)).filter(|seconds| *seconds > 0.0);
        let sizes: Vec<f32> = ui.get(me, SIZE_CURVE).numbers().collect();
        let stops: Vec<Color> = ui.get(me, COLOR_CURVE).colors().collect();
        let color_curve = curve(&stops, Color::WHITE, Color::mix);
        let mut choices: Vec<Color> = ui.get(me, COLORS).colors().take(MOST_COLORS).collect();
        if choices.is_empty() {
            choices.push(Color::WHITE);
        }
        let lives: Vec<f32> = ui.get(me, LIFE).numbers().collect();
        let life = lives.first().zip(lives.last()).map(|(least, most)| Vec2::new(*least, *most));
        // Turns count from the right, and `angle` from up.
        let heading = Vec2::splat(ui.get(me, ANGLE) - 90.0) + Vec2::new(-0.5, 0.5) * ui.get(me, SPREAD);
        Self {
            area: ui.get(me, EMITTER),
            rate: ui.get(me, RATE).unwrap_or(if count(BURST) > 0 { 0.0 } else { DEFAULT_RATE }),
            burst: count(BURST),
            burst_interval: positive(BURST_INTERVAL).map(|seconds| seconds.max(SHORTEST_TIME.into())),
            duration: positive(DURATION).unwrap_or(f64::INFINITY),
            life: life.unwrap_or_default().max(Vec2::splat(SHORTEST_TIME)),
            speed: ui.get(me, SPEED),
            heading: heading / 360.0,
            gravity: ui.get(me, GRAVITY),
            drag: ui.get(me, DRAG),
            attraction: ui.get(me, ATTRACTION),
            swirl: ui.get(me, SWIRL),
            size: ui.get(me, PARTICLE_SIZE).max(Vec2::ZERO),
            rotation: ui.get(me, PARTICLE_ROTATE) / 360.0,
            spin: ui.get(me, SPIN) / 360.0,
            orients: ui.get(me, ORIENT),
            seed: ui.get(me, SEED).cast_unsigned(),
            max_count: count(MAX_COUNT),
            size_curve: curve(&sizes, 1.0, |from, to, t| (from + (to - from) * t).max(0.0)),
            largest_factor: sizes.iter().copied().reduce(f32::max).unwrap_or(1.0),
            color_curves: choices.into_iter().map(|choice| color_curve.map(|color| product(color, choice))).collect(),
        }
    }

    pub(super) fn longest_life(&self) -> f64 {
        self.life.x.max(self.life.y).into()
    }
}
