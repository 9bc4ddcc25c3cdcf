//! The way that a `Line` takes from one end to the other.

use maodian_core::{Vec2, VectorPath};

maodian_core::keywords! {
    /// How a line gets from one end to the other.
    pub(super) enum Route {
        /// Directly.
        Straight = "straight",
        /// In a smooth curve, which leaves each end at right angles to its side.
        Curve = "curve",
        /// In horizontal and vertical pieces.
        Elbow = "elbow",
    }
}

/// One end of a line.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub point: Vec2,
    /// Where the point is on its widget, as fractions of that widget's size.
    pub side: Vec2,
}

impl End {
    /// The horizontal or vertical unit vector that points out of its side. From a centre or a corner, it points
    /// towards `other`.
    fn outward(self, other: Vec2) -> Vec2 {
        let off_center = self.side - Vec2::splat(0.5);
        let leaning = if off_center.x.abs() == off_center.y.abs() { other - self.point } else { off_center };
        if leaning.x.abs() > leaning.y.abs() {
            Vec2::new(leaning.x.signum(), 0.0)
        } else {
            Vec2::new(0.0, leaning.y.signum())
        }
    }
}

impl Route {
    /// `bend` is how far the middle of a straight or curved line is pushed to its left.
    pub(super) fn path(self, from: End, to: End, bend: f32) -> VectorPath {
        let across = to.point - from.point;
        let leaving = from.outward(to.point);
        let arriving = to.outward(from.point);
        let controls = match self {
            Self::Elbow => return VectorPath::through(elbow(from.point, leaving, to.point, arriving), false),
            Self::Straight if bend == 0.0 => return VectorPath::through([from.point, to.point], false),
            Self::Straight => [from.point + across / 3.0, to.point - across / 3.0],
            Self::Curve => {
                let pull = |outward: Vec2| outward * (across.dot(outward).abs() / 2.0).max(across.length() / 4.0);
                [from.point + pull(leaving), to.point + pull(arriving)]
            }
        };
        // The middle of a cubic curve moves three quarters as far as its control points.
        let push = Vec2::new(across.y, -across.x) / across.length().max(1e-3) * bend / 0.75;
        let mut path = VectorPath::new();
        path.move_to(from.point);
        path.curve_to(controls[0] + push, controls[1] + push, to.point);
        path
    }
}

fn elbow(from: Vec2, leaving: Vec2, to: Vec2, arriving: Vec2) -> Vec<Vec2> {
    let ahead = (to - from).dot(leaving);
    if leaving.dot(arriving) == 0.0 {
        return vec![from, from + leaving * ahead, to];
    }
    // Ends that face each other turn half way. Ends that face the same way turn beyond both.
    let turn = if leaving == arriving { ahead.max(0.0) + (to - from).length() / 4.0 } else { ahead / 2.0 };
    vec![from, from + leaving * turn, to + leaving * (turn - ahead), to]
}
