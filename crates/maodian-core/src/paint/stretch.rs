//! Resizing a box by pulling its quads apart, instead of painting it again.

use maodian_draw::Quad;
use maodian_value::Vec2;

/// The sizes that a mesh can be stretched to: within them, each vertex keeps its distance from the nearest edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct StretchRange {
    least: Vec2,
    most: Vec2,
}

impl StretchRange {
    pub(super) const ANY: Self = Self { least: Vec2::splat(2.0), most: Vec2::splat(u16::MAX as f32) };
    pub(super) const NONE: Self = Self { least: Self::ANY.most, most: Vec2::ZERO };

    #[inline]
    pub(super) fn narrow(&mut self, least: Vec2, most: Vec2) {
        (self.least, self.most) = (self.least.max(least), self.most.min(most));
    }

    /// Keeps the size large enough that corners of this size don't meet in the middle.
    #[inline]
    pub(super) fn keep_corners(&mut self, corner: Vec2) {
        self.least = self.least.max(corner * 2.0 + Vec2::splat(2.0));
    }
}

impl Default for StretchRange {
    fn default() -> Self {
        Self::ANY
    }
}

/// The size that a widget's quads have, and their [`StretchRange`], in whole pixels. The default allows no size.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stretch {
    size: [u16; 2],
    least: [u16; 2],
    most: [u16; 2],
}

#[inline]
fn whole(size: Vec2) -> [u16; 2] {
    [size.x as u16, size.y as u16]
}

#[inline]
fn exact([x, y]: [u16; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

impl Stretch {
    #[inline]
    pub(super) fn new(size: Vec2, StretchRange { least, most }: StretchRange) -> Self {
        let stretch = Self { size: whole(size), least: whole(least + Vec2::splat(0.999)), most: whole(most) };
        if stretch.allows(size) { stretch } else { Self::default() }
    }

    #[inline]
    pub(super) fn allows(&self, size: Vec2) -> bool {
        let [x, y] = whole(size);
        let is_within = (self.least[0] <= x) & (x <= self.most[0]) & (self.least[1] <= y) & (y <= self.most[1]);
        is_within & (self.most[0] > 0) && exact([x, y]) == size
    }

    /// Whether the quads would have to be stretched to `size`.
    #[inline]
    pub(super) fn would_grow(&self, size: Vec2) -> bool {
        self.most[0] > 0 && exact(self.size) != size
    }

    /// Records `size` as the quads' new size. Returns their old size, and by how much they have to grow.
    #[inline]
    pub(super) fn take_growth(&mut self, size: Vec2) -> Option<(Vec2, Vec2)> {
        let before = exact(self.size);
        self.would_grow(size).then(|| {
            self.size = whole(size);
            (before, size - before)
        })
    }
}

/// Moves a mesh of the size `before` by `distance`, and its far halves by `growth` more.
#[inline]
pub(super) fn stretch_quads(quads: &mut [Quad], before: Vec2, distance: Vec2, growth: Vec2) {
    let Some(corner) = quads.first().map(|quad| Vec2::from(quad.0[0].position)) else { return };
    let middle = corner + before * 0.5;
    // A quad's four edges fit one vector register.
    let [middle, near, far] = [middle, distance, distance + growth].map(|Vec2 { x, y }| [x, y, x, y]);
    for Quad([top_left, top_right, bottom_right, bottom_left]) in quads {
        let mut edges =
            [top_left.position[0], top_left.position[1], bottom_right.position[0], bottom_right.position[1]];
        for (at, edge) in edges.iter_mut().enumerate() {
            *edge += if *edge > middle[at] { far[at] } else { near[at] };
        }
        let [left, top, right, bottom] = edges;
        top_left.position = [left, top];
        top_right.position = [right, top];
        bottom_left.position = [left, bottom];
        bottom_right.position = [right, bottom];
    }
}
