use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub};

/// Horizontal or vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Axis {
    /// Left to right.
    X,
    /// Top to bottom.
    Y,
}

impl Axis {
    /// Horizontal, then vertical.
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    /// The perpendicular axis.
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }
}

/// A point, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightwards, or the width.
    pub x: f32,
    /// Downwards, or the height.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector with these components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The same number on both axes.
    #[inline]
    pub const fn splat(both: f32) -> Self {
        Self::new(both, both)
    }

    /// Applies `f` to each component.
    #[inline]
    pub fn map(self, f: impl Fn(f32) -> f32) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    /// The component-wise minimum.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The component-wise maximum.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $op:tt) => {
        impl $trait for Vec2 {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x $op other.x, self.y $op other.y)
            }
        }

        impl $trait<f32> for Vec2 {
            type Output = Self;
            #[inline]
            fn $method(self, other: f32) -> Self {
                Self::new(self.x $op other, self.y $op other)
            }
        }
    };
}
operator!(Add add +);
operator!(Sub sub -);
operator!(Mul mul *);
operator!(Div div /);

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Index<Axis> for Vec2 {
    type Output = f32;
    #[inline]
    fn index(&self, axis: Axis) -> &f32 {
        if axis == Axis::X { &self.x } else { &self.y }
    }
}

impl IndexMut<Axis> for Vec2 {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut f32 {
        if axis == Axis::X { &mut self.x } else { &mut self.y }
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(point: Vec2) -> Self {
        [point.x, point.y]
    }
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub origin: Vec2,
    /// The width and height.
    pub size: Vec2,
}

impl Rect {
    /// From its top left corner, width and height.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { origin: Vec2::new(x, y), size: Vec2::new(width, height) }
    }

    /// A rectangle at the origin.
    #[inline]
    pub const fn of_size(size: Vec2) -> Self {
        Self { origin: Vec2::ZERO, size }
    }

    /// The rectangle from the top left corner `start` to the bottom right corner `end`. It is empty if `end` is before
    /// `start`.
    #[inline]
    pub fn between(start: Vec2, end: Vec2) -> Self {
        Self { origin: start, size: (end - start).max(Vec2::ZERO) }
    }

    /// The bottom right corner.
    #[inline]
    pub fn end(self) -> Vec2 {
        self.origin + self.size
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.origin + self.size * 0.5
    }

    /// `left, top, right, bottom`.
    #[inline]
    pub fn edges(self) -> [f32; 4] {
        [self.origin.x, self.origin.y, self.end().x, self.end().y]
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let [x0, y0, x1, y1] = self.edges();
        [Vec2::new(x0, y0), Vec2::new(x1, y0), Vec2::new(x1, y1), Vec2::new(x0, y1)]
    }

    /// Whether it has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.size.x > 0.0 && self.size.y > 0.0)
    }

    /// Whether `point` is inside. The left and top edges are; the right and bottom ones are not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.x >= self.origin.x && point.y >= self.origin.y && point.x < self.end().x && point.y < self.end().y
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        let [x0, y0, x1, y1] = self.edges();
        let [left, top, right, bottom] = other.edges();
        x0 <= left && y0 <= top && x1 >= right && y1 >= bottom
    }

    /// The area that both rectangles cover.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::between(self.origin.max(other.origin), self.end().min(other.end()))
    }

    /// The smallest rectangle that contains both. An empty rectangle is ignored.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            _ => Self::between(self.origin.min(other.origin), self.end().max(other.end())),
        }
    }

    /// Moved by `offset`.
    #[inline]
    pub fn offset(self, offset: Vec2) -> Self {
        Self { origin: self.origin + offset, size: self.size }
    }

    /// With every coordinate multiplied by `factor`.
    #[inline]
    pub fn scaled(self, factor: f32) -> Self {
        Self { origin: self.origin * factor, size: self.size * factor }
    }

    /// With each side moved inwards.
    #[inline]
    pub fn inset(self, sides: Sides) -> Self {
        Self { origin: self.origin + sides.start(), size: (self.size - sides.total()).max(Vec2::ZERO) }
    }
}

/// A distance for each side of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sides {
    /// The distance on the left.
    pub left: f32,
    /// The distance at the top.
    pub top: f32,
    /// The distance on the right.
    pub right: f32,
    /// The distance at the bottom.
    pub bottom: f32,
}

impl Sides {
    /// From all four, in the order that layouts write them.
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The same on every side.
    pub const fn all(distance: f32) -> Self {
        Self::new(distance, distance, distance, distance)
    }

    /// Left and top.
    #[inline]
    pub fn start(self) -> Vec2 {
        Vec2::new(self.left, self.top)
    }

    /// Right and bottom.
    #[inline]
    pub fn end(self) -> Vec2 {
        Vec2::new(self.right, self.bottom)
    }

    /// The sum of opposite sides.
    #[inline]
    pub fn total(self) -> Vec2 {
        self.start() + self.end()
    }

    /// Applies `f` to each side.
    #[inline]
    pub fn map(self, f: impl Fn(f32) -> f32) -> Self {
        Self::new(f(self.left), f(self.top), f(self.right), f(self.bottom))
    }

    /// `left, top, right, bottom`.
    #[inline]
    pub fn to_array(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

/// A 2D transform. `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// The transformed unit vector of the x axis.
    pub x_axis: Vec2,
    /// The transformed unit vector of the y axis.
    pub y_axis: Vec2,
    /// The translation.
    pub offset: Vec2,
}

impl Affine {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::translation(Vec2::ZERO);

    /// Moves by `offset`.
    #[inline]
    pub const fn translation(offset: Vec2) -> Self {
        Self { x_axis: Vec2::new(1.0, 0.0), y_axis: Vec2::new(0.0, 1.0), offset }
    }

    /// Scales, then turns clockwise by `degrees`, about `pivot`. Quarter turns are exact.
    pub fn about(pivot: Vec2, scale: Vec2, degrees: f32) -> Self {
        let (mut sin, mut cos) = (degrees % 360.0).to_radians().sin_cos();
        if degrees % 90.0 == 0.0 {
            sin = sin.round();
            cos = cos.round();
        }
        let linear =
            Self { x_axis: Vec2::new(cos, sin) * scale.x, y_axis: Vec2::new(-sin, cos) * scale.y, offset: Vec2::ZERO };
        Self { offset: pivot - linear.apply(pivot), ..linear }
    }

    /// Transforms `point`.
    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.x_axis * point.x + self.y_axis * point.y + self.offset
    }

    /// The axis-aligned bounding box of the transformed `rect`.
    pub fn bounds(&self, rect: Rect) -> Rect {
        if self.is_translation() {
            return rect.offset(self.offset);
        }
        let [a, b, c, d] = rect.corners().map(|corner| self.apply(corner));
        Rect::between(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// The inverse transform, or `None` if this one collapses the plane to a line or a point.
    pub fn inverse(&self) -> Option<Self> {
        let (x, y) = (self.x_axis, self.y_axis);
        let scale = 1.0 / (x.x * y.y - y.x * x.y);
        let linear =
            Self { x_axis: Vec2::new(y.y, -x.y) * scale, y_axis: Vec2::new(-y.x, x.x) * scale, offset: Vec2::ZERO };
        scale.is_finite().then(|| Self { offset: -linear.apply(self.offset), ..linear })
    }

    /// Whether the transform is only a translation.
    #[inline]
    pub fn is_translation(&self) -> bool {
        self.x_axis == Self::IDENTITY.x_axis && self.y_axis == Self::IDENTITY.y_axis
    }

    /// Whether axis-aligned rectangles stay axis-aligned.
    pub fn is_upright(&self) -> bool {
        (self.x_axis.y == 0.0 && self.y_axis.x == 0.0) || (self.x_axis.x == 0.0 && self.y_axis.y == 0.0)
    }

    /// `[a, b, c, d, e, f]`, as a draw takes it.
    pub fn to_array(&self) -> [f32; 6] {
        [self.x_axis.x, self.x_axis.y, self.y_axis.x, self.y_axis.y, self.offset.x, self.offset.y]
    }
}

impl Mul for Affine {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        let turn = |v: Vec2| self.x_axis * v.x + self.y_axis * v.y;
        Self { x_axis: turn(first.x_axis), y_axis: turn(first.y_axis), offset: self.apply(first.offset) }
    }
}
