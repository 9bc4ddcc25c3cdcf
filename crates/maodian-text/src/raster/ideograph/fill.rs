//! Works out the exact area that a small outline covers of each pixel.
//!
//! Each edge adds to the pixels that it crosses how much the coverage changes there, and a running sum does the rest.

use super::contours::{Contours, Point, X, Y, greater, lesser};
use crate::key::nearest;

/// How far a curve's straight pieces may stray from it, in pixels.
const TOLERANCE: f32 = 0.04;
const MOST_PIECES: u32 = 16;

#[derive(Default)]
pub(super) struct Filler {
    /// Where its first pixel is, from the glyph's origin.
    pub(super) corner: [i32; 2],
    pub(super) size: [usize; 2],
    /// In rows, with some spare at the end. A row's last changes spill into the next one's first, and cancel there.
    changes: Vec<f32>,
}

impl Filler {
    /// The coverage of each pixel, in rows. `None` if the outline reaches further than `reach` from its origin.
    pub(super) fn fill(&mut self, contours: &Contours, reach: f32) -> Option<impl Iterator<Item = u8>> {
        let [low, high] = contours.bounds();
        if ![X, Y].into_iter().all(|axis| -reach < low[axis] && low[axis] < high[axis] && high[axis] < reach) {
            return None;
        }
        self.corner = low.map(|at| nearest(at - 0.5));
        self.size = [X, Y].map(|axis| (-nearest(-high[axis] - 0.5) - self.corner[axis]) as usize);
        let pixels = self.size[X] * self.size[Y];
        self.changes.clear();
        self.changes.resize(pixels + self.size[X] + 2, 0.0);
        for range in &contours.ranges {
            self.add_contour(&contours.points[range.clone()]);
        }
        let mut winding = 0.0_f32;
        Some(self.changes[..pixels].iter().map(move |change| {
            winding += change;
            (winding.abs() * 255.0 + 0.5) as u8
        }))
    }

    fn add_contour(&mut self, points: &[Point]) {
        let corner = self.corner.map(|at| at as f32);
        let place = |point: &Point| [point.at[X] - corner[X], point.at[Y] - corner[Y]];
        let mut pen = place(&points[0]);
        let mut controls = [pen; 2];
        let mut count = 0;
        for point in points[1..].iter().chain(&points[..1]) {
            let to = place(point);
            if !point.is_on_curve {
                controls[count % 2] = to;
                count += 1;
                continue;
            }
            match std::mem::take(&mut count) {
                0 => self.add_line(pen, to),
                1 => self.add_curve([pen, mix(pen, controls[0], 2.0 / 3.0), mix(to, controls[0], 2.0 / 3.0), to]),
                _ => self.add_curve([pen, controls[0], controls[1], to]),
            }
            pen = to;
        }
    }

    fn add_curve(&mut self, [start, first, second, end]: [[f32; 2]; 4]) {
        let bend = |a: [f32; 2], b: [f32; 2], c: [f32; 2]| {
            let [x, y] = [X, Y].map(|axis| a[axis] - 2.0 * b[axis] + c[axis]);
            x * x + y * y
        };
        // Wang's formula.
        let bend = greater(bend(start, first, second), bend(first, second, end)).sqrt();
        let pieces = ((bend * (0.75 / TOLERANCE)).sqrt() as u32 + 1).min(MOST_PIECES);
        let mut pen = start;
        for piece in 1..pieces {
            let share = piece as f32 / pieces as f32;
            let middle = mix(first, second, share);
            let to =
                mix(mix(mix(start, first, share), middle, share), mix(middle, mix(second, end, share), share), share);
            self.add_line(pen, to);
            pen = to;
        }
        self.add_line(pen, end);
    }

    fn add_line(&mut self, from: [f32; 2], to: [f32; 2]) {
        if from[Y] == to[Y] {
            return;
        }
        let (top, bottom, sign) = if from[Y] < to[Y] { (from, to, 1.0) } else { (to, from, -1.0) };
        let slope = (bottom[X] - top[X]) / (bottom[Y] - top[Y]);
        let width = self.size[X];
        let mut row = top[Y] as i32;
        let [mut x, mut y] = top;
        while y < bottom[Y] {
            let next_y = lesser((row + 1) as f32, bottom[Y]);
            let next_x = top[X] + slope * (next_y - top[Y]);
            let Some(changes) = self.changes.get_mut(row as usize * width..(row as usize + 1) * width + 2) else {
                return;
            };
            add_crossing(changes, lesser(x, next_x), greater(x, next_x), (next_y - y) * sign);
            row += 1;
            x = next_x;
            y = next_y;
        }
    }
}

/// Adds an edge that goes from `left` to `right` within one row, and covers `height` of it.
#[inline]
fn add_crossing(changes: &mut [f32], mut left: f32, right: f32, mut height: f32) {
    let mut column = left as i32;
    while let Some([here, next]) = changes.get_mut(column as usize..column as usize + 2) {
        let column_end = (column + 1) as f32;
        let is_last = right <= column_end;
        let (end, part) =
            if is_last { (right, height) } else { (column_end, height * (column_end - left) / (right - left)) };
        let covered = part * (column_end - (left + end) * 0.5);
        *here += covered;
        *next += part - covered;
        if is_last {
            return;
        }
        height -= part;
        left = end;
        column += 1;
    }
}

#[inline]
fn mix(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [from[X] + (to[X] - from[X]) * share, from[Y] + (to[Y] - from[Y]) * share]
}
