//! Widgets that are turned out of the screen's plane. A tilt applies before the widget's other transforms.

use maodian_value::{Affine, Rect, Vec2};

use super::{Flags, Ix, Tree};
use crate::Backface;
use crate::props::{BACKFACE, PERSPECTIVE, ROTATE_X, ROTATE_Y};

/// What is nearer to the eye than this share of its distance is not drawn.
const NEAREST: f32 = 0.05;

/// CSS's `perspective(d) rotateX(a) rotateY(b)`, about a pivot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tilt {
    pivot: Vec2,
    /// Where a point from the pivot is seen from infinitely far.
    turn: Affine,
    /// How much nearer to the eye a step along each axis comes, as a share of the eye's distance.
    approach: Vec2,
}

impl Tilt {
    /// Whether straight lines keep their proportions.
    pub(crate) fn is_affine(&self) -> bool {
        self.approach == Vec2::ZERO
    }

    /// The tilt without its perspective.
    pub(crate) fn affine(&self) -> Affine {
        Affine::translation(self.pivot) * self.turn * Affine::translation(-self.pivot)
    }

    /// Where a point of the widget is seen. `None` if it is at or behind the eye.
    pub(crate) fn project(&self, point: Vec2) -> Option<Vec2> {
        let from_pivot = point - self.pivot;
        let distance = 1.0 - self.approach.dot(from_pivot);
        (distance >= NEAREST).then(|| self.pivot + self.turn.apply(from_pivot) / distance)
    }

    /// The point of the widget's plane that is seen at `point`.
    pub(crate) fn unproject(&self, point: Vec2) -> Option<Vec2> {
        let direction = self.turn.inverse()?.apply(point - self.pivot);
        let enlargement = 1.0 + self.approach.dot(direction);
        (enlargement > 0.0 && enlargement <= 1.0 / NEAREST).then(|| self.pivot + direction / enlargement)
    }

    /// Encloses what is seen of `rect`.
    pub(crate) fn bounds(&self, rect: Rect) -> Rect {
        match rect.corners().map(|corner| self.project(corner)) {
            [Some(a), Some(b), Some(c), Some(d)] => Rect::between(a.min(b).min(c.min(d)), a.max(b).max(c.max(d))),
            _ => {
                let turned = self.turn.bounds(rect.offset(-self.pivot));
                turned.union(turned.scaled(1.0 / NEAREST)).union(Rect::new(-1.0, -1.0, 2.0, 2.0)).offset(self.pivot)
            }
        }
    }

    fn shows_back(&self) -> bool {
        self.turn.x_axis.x * self.turn.y_axis.y < 0.0
    }
}

/// The cosine and sine of an angle, exact at quarter turns.
fn direction(degrees: f32) -> Vec2 {
    Affine::about(Vec2::ZERO, Vec2::splat(1.0), degrees).x_axis
}

impl Tree {
    #[inline]
    pub(crate) fn tilt(&self, ix: Ix) -> Option<Tilt> {
        self[ix].is(Flags::TILTED).then(|| self.read_tilt(ix))
    }

    fn read_tilt(&self, ix: Ix) -> Tilt {
        let node = &self[ix];
        let Vec2 { x: cos_x, y: sin_x } = direction(node.get(ROTATE_X));
        let Vec2 { x: cos_y, y: sin_y } = direction(node.get(ROTATE_Y));
        let turn =
            Affine { x_axis: Vec2::new(cos_y, sin_y * sin_x), y_axis: Vec2::new(0.0, cos_x), offset: Vec2::ZERO };
        let eye = node.get(PERSPECTIVE) * self.scale;
        let approach = if eye > 0.0 { Vec2::new(-sin_y * cos_x, sin_x) / eye.max(1.0) } else { Vec2::ZERO };
        Tilt { pivot: node.rect.size * node.pivot, turn, approach }
    }

    /// Whether `backface` hides a widget, which its own tilt and its ancestors' decide together.
    pub(crate) fn faces_away(&self, ix: Ix) -> bool {
        let turned_over = || self.tilting(ix).filter(|at| self.read_tilt(*at).shows_back()).count();
        self[ix].get(BACKFACE) == Backface::Hidden && turned_over() % 2 == 1
    }

    /// The tilted ones among a widget and its ancestors, innermost first. A popup escapes those above it.
    fn tilting(&self, ix: Ix) -> impl Iterator<Item = Ix> + '_ {
        let mut is_past_popup = false;
        self.lineage(ix)
            .take_while(move |at| !std::mem::replace(&mut is_past_popup, self[*at].is(Flags::POPUP)))
            .filter(|at| self[*at].is(Flags::TILTED))
    }

    /// From a point of the screen to a widget's own pixels, through every transform and tilt.
    pub(crate) fn point_in(&self, ix: Ix, mut point: Vec2) -> Option<Vec2> {
        let tilted: Vec<Ix> = self.tilting(ix).collect();
        let mut outer = super::NONE;
        for at in tilted.into_iter().rev() {
            point = self.read_tilt(at).unproject(self.transform_within(at, outer).inverse()?.apply(point))?;
            outer = at;
        }
        Some(self.transform_within(ix, outer).inverse()?.apply(point))
    }

    /// From a widget's own pixels to the screen, through every transform and tilt.
    pub(crate) fn point_on_screen(&self, ix: Ix, mut point: Vec2) -> Option<Vec2> {
        let mut inner = ix;
        for at in self.tilting(ix) {
            point = self.read_tilt(at).project(self.transform_within(inner, at).apply(point))?;
            inner = at;
        }
        Some(self.drawn_transform(inner).apply(point))
    }

    /// Encloses a rectangle of a widget as it is drawn on the screen.
    pub(crate) fn bounds_on_screen(&self, ix: Ix, mut rect: Rect) -> Rect {
        let mut inner = ix;
        for at in self.tilting(ix) {
            rect = self.read_tilt(at).bounds(self.transform_within(inner, at).bounds(rect));
            inner = at;
        }
        self.drawn_transform(inner).bounds(rect)
    }
}
