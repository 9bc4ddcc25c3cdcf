//! Horizontal and vertical text.
//!
//! Vertical text is laid out in lines as any other, with x along a line and y across the lines. Only what is shown, or
//! pointed at, is turned a quarter turn clockwise.

use maodian_core::text::PlacedGlyph;
use maodian_core::{Axis, Rect, Sides, Vec2};

maodian_core::keywords! {
    /// Which way text runs.
    pub enum WritingMode {
        /// In lines from the top.
        Horizontal = "horizontal",
        /// From top to bottom, in columns from the right.
        Vertical = "vertical",
    }
}

maodian_core::properties! {
    /// For widgets whose text may be vertical.
    pub WITH_WRITING_MODE;

    /// With `vertical`, text runs from top to bottom, in columns from the right. Chinese and Japanese characters stay
    /// upright, and Latin words lie on their side.
    WRITING_MODE: WritingMode = "writing-mode", WritingMode::KIND, "horizontal", [TEXT NOTIFY];
}

impl WritingMode {
    #[inline]
    pub(crate) fn is_vertical(self) -> bool {
        self == Self::Vertical
    }

    /// The screen's axis for one of the text's, or the other way round.
    pub(crate) fn axis(self, axis: Axis) -> Axis {
        if self.is_vertical() { axis.other() } else { axis }
    }

    /// A pair of numbers on the screen's axes for one on the text's, or the other way round.
    #[inline]
    pub(crate) fn pair<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_vertical() { [y, x] } else { [x, y] }
    }

    #[inline]
    pub(crate) fn size(self, size: Vec2) -> Vec2 {
        self.pair(size.into()).into()
    }

    /// Where to put a part that shows `rect` of the text. The parent of vertical text's parts is mirrored, and so lays
    /// them out from the right.
    pub(crate) fn in_mirrored_parent(self, rect: Rect) -> Rect {
        Rect { origin: self.size(rect.origin), size: self.size(rect.size) }
    }

    /// A widget's padding as its text sees it.
    pub(crate) fn sides(self, sides: Sides) -> Sides {
        if self.is_vertical() { Sides::new(sides.top, sides.right, sides.bottom, sides.left) } else { sides }
    }

    /// The turn that puts the first column against the right edge of something `width` wide.
    #[inline]
    pub(crate) fn turn(self, width: f32) -> Turn {
        Turn(self.is_vertical().then_some(width))
    }
}

/// Takes text from where it is laid out to where it is shown. It holds the right edge of vertical text.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Turn(Option<f32>);

impl Turn {
    #[inline]
    pub(crate) fn is_none(self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn glyph(self, glyph: PlacedGlyph) -> PlacedGlyph {
        self.0.map_or(glyph, |right| glyph.turned(right.round()))
    }

    pub(crate) fn rect(self, rect: Rect) -> Rect {
        self.0.map_or(rect, |right| Rect::new(right.round() - rect.end().y, rect.origin.x, rect.size.y, rect.size.x))
    }

    /// The point of the text that is shown at `point`.
    pub(crate) fn undo(self, point: Vec2) -> Vec2 {
        self.0.map_or(point, |right| Vec2::new(point.y, right.round() - point.x))
    }

    /// The rectangle of the text that is shown at `rect`.
    #[inline]
    pub(crate) fn undo_rect(self, rect: Rect) -> Rect {
        self.0.map_or(rect, |right| Rect::new(rect.origin.y, right.round() - rect.end().x, rect.size.y, rect.size.x))
    }
}
