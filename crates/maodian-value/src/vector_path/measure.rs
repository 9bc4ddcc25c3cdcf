//! Distances along a path.

use super::VectorPath;
use crate::Vec2;

/// A curve's length is taken from this many chords.
const CHORDS: usize = 48;
const MOST_STEPS: f32 = 256.0;

/// A straight line or a cubic Bézier curve.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub start: Vec2,
    pub controls: Option<[Vec2; 2]>,
    pub end: Vec2,
    pub starts_contour: bool,
}

fn blend(from: Vec2, to: Vec2, t: f32) -> Vec2 {
    from * (1.0 - t) + to * t
}

impl Curve {
    pub(super) fn at(&self, t: f32) -> Vec2 {
        self.blossom([t; 3])
    }

    /// De Casteljau's construction with a parameter for each level, which also gives the control points of a part.
    fn blossom(&self, [t, u, v]: [f32; 3]) -> Vec2 {
        let Some([first, second]) = self.controls else { return blend(self.start, self.end, t) };
        let [a, b, c] = [blend(self.start, first, t), blend(first, second, t), blend(second, self.end, t)];
        blend(blend(a, b, u), blend(b, c, u), v)
    }

    /// How many chords keep within `tolerance` of it, by Wang's formula.
    pub(super) fn steps_for(&self, tolerance: f32) -> usize {
        let Some([first, second]) = self.controls else { return 1 };
        let bend = (self.start - first * 2.0 + second).length().max((first - second * 2.0 + self.end).length());
        ((0.75 * bend / tolerance).sqrt().ceil().min(MOST_STEPS) as usize).max(1)
    }

    /// The lengths of chords at even steps of the parameter.
    fn chords(&self) -> impl ExactSizeIterator<Item = f32> + '_ {
        let count = if self.controls.is_some() { CHORDS } else { 1 };
        let point = move |step: usize| self.at(step as f32 / count as f32);
        (0..count).map(move |step| (point(step + 1) - point(step)).length())
    }

    fn length(&self) -> f32 {
        self.chords().sum()
    }

    /// The parameter at a distance from its start.
    fn parameter_at(&self, mut distance: f32) -> f32 {
        let count = self.chords().len() as f32;
        for (step, chord) in self.chords().enumerate() {
            if distance < chord {
                return (step as f32 + distance.max(0.0) / chord) / count;
            }
            distance -= chord;
        }
        1.0
    }
}

impl VectorPath {
    /// The length of all its contours together.
    pub fn length(&self) -> f32 {
        self.curves().map(|curve| curve.length()).sum()
    }

    /// The point at a `fraction` of its length. Below 0 and above 1, it goes straight on.
    pub fn point_at(&self, fraction: f32) -> Vec2 {
        let Some((curve, t)) = self.locate(fraction) else { return self.current_point().unwrap_or_default() };
        let beyond = fraction - fraction.clamp(0.0, 1.0);
        if beyond == 0.0 { curve.at(t) } else { curve.at(t) + self.direction_at(fraction) * beyond * self.length() }
    }

    /// The unit vector along it at a `fraction` of its length. A path with no length points right.
    pub fn direction_at(&self, fraction: f32) -> Vec2 {
        // A short chord has a direction even where a control point lies on an end, and the derivative is zero.
        let chord = |(curve, t): (Curve, f32)| {
            let controls = curve.controls.map(|controls| controls.map(|control| control - curve.start));
            let from_origin = Curve { start: Vec2::ZERO, controls, end: curve.end - curve.start, ..curve };
            from_origin.at((t + 0.004).min(1.0)) - from_origin.at((t - 0.004).max(0.0))
        };
        let along = self.locate(fraction).map(chord).filter(|along| along.length() > 0.0);
        along.map_or(Vec2::new(1.0, 0.0), |along| along / along.length())
    }

    /// The curve and its parameter at a fraction of the length.
    fn locate(&self, fraction: f32) -> Option<(Curve, f32)> {
        let mut distance = if fraction >= 1.0 { f32::INFINITY } else { self.length() * fraction.max(0.0) };
        let mut last = None;
        for curve in self.curves() {
            let length = curve.length();
            if distance < length {
                return Some((curve, curve.parameter_at(distance)));
            }
            distance -= length;
            if length > 0.0 {
                last = Some((curve, 1.0));
            }
        }
        last
    }

    /// The part between two fractions of its length. Its contours are open.
    #[must_use]
    pub fn between(&self, start: f32, end: f32) -> Self {
        let whole = self.length();
        let mut part = Self::new();
        let mut passed = 0.0;
        let mut must_move = true;
        for curve in self.curves() {
            let length = curve.length();
            let from = (start * whole - passed).max(0.0);
            let to = (end * whole - passed).min(length);
            passed += length;
            must_move |= curve.starts_contour;
            if from >= to {
                continue;
            }
            let t = curve.parameter_at(from);
            let u = curve.parameter_at(to);
            if std::mem::take(&mut must_move) {
                part.move_to(curve.at(t));
            }
            if curve.controls.is_some() {
                part.curve_to(curve.blossom([t, t, u]), curve.blossom([t, u, u]), curve.at(u));
            } else {
                part.line_to(curve.at(u));
            }
        }
        part
    }
}
