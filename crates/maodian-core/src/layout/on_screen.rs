//! `keep-on-screen`: flips and pushes a rectangle until it is drawn inside the safe area.

use maodian_value::{Affine, Axis, Rect, Vec2};

pub(super) struct SafeArea {
    /// On the screen.
    pub area: Rect,
    /// From the space that the rectangles are in.
    pub to_screen: Affine,
    /// What is too wide then keeps its right edge in view, instead of its left.
    pub is_mirrored: bool,
}

impl SafeArea {
    /// Where `rect` starts once it is flipped to the other side of its target on each axis, if that helps, and pushed
    /// into the area.
    pub(super) fn keep(&self, mut rect: Rect, targets: [Option<Rect>; 2]) -> Vec2 {
        let Some(from_screen) = self.to_screen.inverse() else { return rect.origin };
        for (axis, target) in Axis::BOTH.into_iter().zip(targets) {
            let Some(target) = target else { continue };
            let is_beside =
                rect.origin[axis] >= target.end()[axis] - 1.0 || rect.end()[axis] <= target.origin[axis] + 1.0;
            let mut flipped = rect;
            flipped.origin[axis] = 2.0 * target.center()[axis] - rect.end()[axis];
            if is_beside && self.overhang(flipped) < self.overhang(rect) - 0.01 {
                rect = flipped;
            }
        }
        let drawn = self.to_screen.bounds(rect);
        let last = self.area.end() - drawn.size;
        let mut inside = drawn.origin.min(last).max(self.area.origin);
        if self.is_mirrored {
            inside.x = inside.x.min(last.x);
        }
        rect.origin + Affine { offset: Vec2::ZERO, ..from_screen }.apply(inside - drawn.origin)
    }

    fn overhang(&self, rect: Rect) -> f32 {
        let drawn = self.to_screen.bounds(rect);
        let beyond =
            (self.area.origin - drawn.origin).max(Vec2::ZERO) + (drawn.end() - self.area.end()).max(Vec2::ZERO);
        beyond.x + beyond.y
    }
}
