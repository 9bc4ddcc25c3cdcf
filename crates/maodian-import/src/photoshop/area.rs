/// Far beyond any document, and small enough that sums can't overflow.
const MAX_COORDINATE: i32 = 1 << 22;

/// A rectangle of the document's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// All empty areas are equal.
    pub(crate) fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        let [left, top, right, bottom] = [left, top, right, bottom].map(|it| it.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        if left < right && top < bottom { Self { left, top, right, bottom } } else { Self::default() }
    }

    /// The whole pixels around a left, top, right and bottom.
    pub(crate) fn around([left, top, right, bottom]: [f32; 4]) -> Self {
        Self::new(left.floor() as i32, top.floor() as i32, right.ceil() as i32, bottom.ceil() as i32)
    }

    pub(crate) fn edges(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom].map(|edge| edge as f32)
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.left == self.right
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self::new(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let Self { left, top, right, bottom } = other;
        Self::new(self.left.max(left), self.top.max(top), self.right.min(right), self.bottom.min(bottom))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let Self { left, top, right, bottom } = other;
        Self::new(self.left.min(left), self.top.min(top), self.right.max(right), self.bottom.max(bottom))
    }

    /// Each pixel's place, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    /// Where a pixel is among [`Self::points`], if it is inside.
    pub(crate) fn index(self, x: i32, y: i32) -> Option<usize> {
        let is_inside = self.left <= x && x < self.right && self.top <= y && y < self.bottom;
        is_inside.then(|| (y - self.top) as usize * self.width() + (x - self.left) as usize)
    }
}
