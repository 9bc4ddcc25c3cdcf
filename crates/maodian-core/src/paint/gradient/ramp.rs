//! A gradient's colours as a piecewise linear function of the position.

use smallvec::{SmallVec, smallvec};

/// A position, and the premultiplied colour there, from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub at: f32,
    pub color: [f32; 4],
}

impl Knot {
    /// The largest difference in any channel.
    pub(super) fn levels_to(&self, other: &Self) -> f32 {
        (0..4).map(|channel| (self.color[channel] - other.color[channel]).abs()).fold(0.0, f32::max)
    }
}

#[inline]
fn mix(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// Knots in order, of which there is at least one once it is built. Two at one position make a step.
///
/// *Band* `n` lies between the knots `n - 1` and `n`. The first and last band have one colour and no end.
#[derive(Clone, Default)]
pub(super) struct Ramp(SmallVec<[Knot; 8]>);

impl Ramp {
    /// Adds a knot. The blend towards it is half done at `hint`.
    pub(super) fn push(&mut self, knot: Knot, hint: Option<f32>) {
        const STEPS: u8 = 16;
        if let Some((last, hint)) = self.0.last().copied().filter(|last| last.at < knot.at).zip(hint) {
            let half = ((hint - last.at) / (knot.at - last.at)).clamp(1e-6, 1.0 - 1e-6);
            let power = half.ln() / 0.5_f32.ln();
            // Even steps of colour put the knots close together where the curve is steep.
            for share in (1..STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
                let at = (last.at + (knot.at - last.at) * share.powf(power)).min(knot.at);
                self.0.push(Knot { at, color: mix(last.color, knot.color, share) });
            }
        }
        self.0.push(knot);
    }

    #[inline]
    pub(super) fn knots(&self) -> &[Knot] {
        &self.0
    }

    pub(super) fn end(&self) -> f32 {
        self.0[self.0.len() - 1].at
    }

    /// The band that starts at or before `position`, and ends after it.
    #[inline]
    pub(super) fn band_after(&self, position: f32) -> usize {
        self.0.partition_point(|knot| knot.at <= position)
    }

    #[inline]
    pub(super) fn color_in(&self, band: usize, position: f32) -> [f32; 4] {
        let from = self.0[band.saturating_sub(1)];
        let to = self.0[band.min(self.0.len() - 1)];
        if to.at > from.at {
            mix(from.color, to.color, ((position - from.at) / (to.at - from.at)).clamp(0.0, 1.0))
        } else {
            to.color
        }
    }

    /// In levels of colour for each unit of position.
    pub(super) fn steepest_slope(&self) -> f32 {
        self.0.array_windows().map(|[from, to]| from.levels_to(to) / (to.at - from.at)).fold(0.0, f32::max)
    }

    /// Copies end to end that cover `range`, or the average colour if they would be too fine or too many.
    pub(super) fn repeated(&self, [least, greatest]: [f32; 2], pixel: f32, most_knots: usize) -> Self {
        let start = self.0[0].at;
        let period = self.end() - start;
        let first = ((least - start) / period).floor();
        let copies = ((greatest - start) / period).floor() - first + 1.0;
        let is_drawable = period >= pixel && copies * self.0.len() as f32 <= most_knots.max(self.0.len() * 2) as f32;
        if !is_drawable {
            return Self(smallvec![Knot { at: 0.0, color: self.average() }]);
        }
        let mut knots = SmallVec::new();
        for copy in 0..(copies as usize).max(1) {
            // By shares of the period, so that one copy ends at exactly the position where the next starts.
            let place = |knot: &Knot| start + (first + copy as f32 + (knot.at - start) / period) * period;
            knots.extend(self.0.iter().map(|knot| Knot { at: place(knot), ..*knot }));
        }
        Self(knots)
    }

    fn average(&self) -> [f32; 4] {
        let mut average = self.0[self.0.len() - 1].color;
        let mut covered = 0.0;
        for [from, to] in self.0.array_windows().filter(|[from, to]| to.at > from.at) {
            covered += to.at - from.at;
            average = mix(average, mix(from.color, to.color, 0.5), (to.at - from.at) / covered);
        }
        average
    }

    /// Keeps the positions from 0 to 1, and adds at each end the step to the colour of the other.
    pub(super) fn close_circle(&mut self) {
        let start = self.color_in(self.band_after(0.0), 0.0);
        let end = self.color_in(self.0.partition_point(|knot| knot.at < 1.0), 1.0);
        let step = |at: f32| [Knot { at, color: end }, Knot { at, color: start }];
        self.0.retain(|knot| knot.at > 0.0 && knot.at < 1.0);
        self.0.insert_from_slice(0, &step(0.0));
        self.0.extend(step(1.0));
    }

    /// Antialiases the steps at the positions that `is_wanted`, by blending across `width`.
    pub(super) fn soften_steps(&mut self, width: f32, is_wanted: impl Fn(f32) -> bool) {
        let hard = self.0.clone();
        let mut first = 0;
        for step in hard.chunk_by(|one, next| one.at == next.at) {
            let last = first + step.len() - 1;
            let at = step[0].at;
            if hard[first].color != hard[last].color && is_wanted(at) {
                let before = first.checked_sub(1).map_or(width, |index| at - hard[index].at);
                let after = hard.get(last + 1).map_or(width, |next| next.at - at);
                let reach = width.min(before).min(after) / 2.0;
                self.0[first].at = at - reach;
                self.0[first + 1..=last].fill(Knot { at: at + reach, ..hard[last] });
            }
            first = last + 1;
        }
    }
}
