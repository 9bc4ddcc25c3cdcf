//! A glyph's outline as a list of points, in pixels with y growing downwards.

use std::ops::Range;

use skrifa::outline::OutlinePen;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) at: [f32; 2],
    /// Off the curve, it is the one control point of a quadratic curve, or one of the two of a cubic.
    pub(super) is_on_curve: bool,
}

#[derive(Default)]
pub(super) struct Contours {
    pub(super) points: Vec<Point>,
    /// The points of each contour. Its first is on the curve, and its last leads back to that.
    pub(super) ranges: Vec<Range<usize>>,
}

impl Contours {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.ranges.clear();
    }

    /// The least and the greatest coordinates of its points.
    pub(super) fn bounds(&self) -> [[f32; 2]; 2] {
        let mut low = [f32::MAX; 2];
        let mut high = [f32::MIN; 2];
        for point in &self.points {
            for axis in [X, Y] {
                low[axis] = lesser(low[axis], point.at[axis]);
                high[axis] = greater(high[axis], point.at[axis]);
            }
        }
        [low, high]
    }

    /// Whether its outer contours run clockwise on the screen, as TrueType's do and PostScript's don't.
    pub(super) fn is_clockwise(&self) -> bool {
        let mut area = 0.0;
        for range in &self.ranges {
            let mut from = self.points[range.end - 1].at;
            for Point { at: to, .. } in &self.points[range.clone()] {
                area += from[X] * to[Y] - to[X] * from[Y];
                from = *to;
            }
        }
        area > 0.0
    }

    fn push(&mut self, x: f32, y: f32, is_on_curve: bool) {
        if let Some(range) = self.ranges.last_mut() {
            self.points.push(Point { at: [x, -y], is_on_curve });
            range.end += 1;
        }
    }
}

impl OutlinePen for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.ranges.push(self.points.len()..self.points.len());
        self.push(x, y, true);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(x, y, true);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.push(cx, cy, false);
        self.push(x, y, true);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.push(cx0, cy0, false);
        self.push(cx1, cy1, false);
        self.push(x, y, true);
    }

    fn close(&mut self) {
        if let Some(range) = self.ranges.last_mut()
            && range.len() > 1
            && self.points[range.start].at == self.points[range.end - 1].at
        {
            self.points.pop();
            range.end -= 1;
        }
    }
}

/// Unlike `f32::min`, it is one instruction, since it makes no promise about NaN.
#[inline]
pub(super) fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline]
pub(super) fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
