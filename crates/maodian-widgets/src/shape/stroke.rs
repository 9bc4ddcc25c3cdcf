//! The properties of the line that `border` draws along a path.

use maodian_core::props::BORDER;
use maodian_core::{
    FillRule, Kind, Painter, Rect, Sides, StrokeCap, StrokeJoin, StrokeStyle, Value, Vec2, VectorPath, View,
};

maodian_core::properties! {
    /// For the widgets whose `border` follows a path.
    pub(crate) STROKE;

    /// How the line and its dashes end.
    STROKE_CAP: StrokeCap = "stroke-cap", StrokeCap::KIND, "butt", [PAINT HIT];
    /// How the line turns corners.
    STROKE_JOIN: StrokeJoin = "stroke-join", StrokeJoin::KIND, "miter", [PAINT HIT];
    /// The longest point of a mitred corner, in widths of the line. A sharper corner is bevelled.
    MITER_LIMIT: f32 = "miter-limit", Kind::Distance, "4", [PAINT HIT];
    /// The lengths of dashes and gaps in turn: `6 4`. With round caps, `0 8` gives dots.
    DASH: Value = "dash", Kind::Numbers, "", [PAINT HIT];
    /// How far into the dashes the line starts. Animate it to make them march.
    DASH_OFFSET: f32 = "dash-offset", Kind::Number, "0", [PAINT HIT];
    /// The fraction of the path's length at which the line starts.
    STROKE_START: f32 = "stroke-start", Kind::Fraction, "0", [PAINT HIT];
    /// The fraction of the path's length at which the line ends. Animate it to draw the line.
    STROKE_END: f32 = "stroke-end", Kind::Fraction, "1", [PAINT HIT];
    /// A gradient, image or colour for the line, in place of `border`'s colour.
    STROKE_FILL: Value = "stroke-fill", Kind::Fill, "none", [PAINT];
}

pub(super) fn is_something(fill: &Value) -> bool {
    !matches!(fill, Value::Nil | Value::Unset)
}

/// A widget's line, in device pixels.
pub(super) struct Pen {
    pub style: StrokeStyle,
    pub fill: Value,
}

impl Pen {
    /// `None` without a `border`.
    pub(super) fn of(view: &View) -> Option<Self> {
        let border = view.get(BORDER).filter(|border| border.width > 0.0)?;
        let mut style = StrokeStyle::new(border.width);
        style.cap = view.get(STROKE_CAP);
        style.join = view.get(STROKE_JOIN);
        style.miter_limit = view.get(MITER_LIMIT);
        style.dash = view.get(DASH).numbers().collect();
        style.dash_offset = view.get(DASH_OFFSET);
        style.start = view.get(STROKE_START);
        style.end = view.get(STROKE_END);
        let fill = Some(view.get(STROKE_FILL)).filter(is_something).unwrap_or(border.color.into());
        Some(Self { style: style.scaled(view.scale()), fill })
    }

    /// Draws along `path`, with a gradient or image laid over `area`.
    pub(super) fn draw(&self, painter: &mut Painter, path: &VectorPath, area: Rect) {
        painter.stroke_path(path, &self.style, &self.fill, area);
    }

    /// A box around all that it may draw along `path`.
    pub(super) fn extent(&self, path: &VectorPath) -> Rect {
        path.bounds().inset(Sides::all(-self.style.reach()))
    }

    /// Whether `point` is on the line, or in a gap between its dashes.
    pub(super) fn covers(mut self, path: &VectorPath, point: Vec2) -> bool {
        self.style.dash.clear();
        FillRule::NonZero.is_inside(&self.style.outline_of(path), point)
    }
}
