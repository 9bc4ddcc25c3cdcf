//! The small signs on controls, drawn with lines so that they need no font or art.

use maodian_core::{Color, Kind, Painter, Rect, Vec2, View, Widget, WidgetType};

maodian_core::keywords! {
    /// What a mark shows.
    enum Shape {
        None = "none",
        Check = "check",
        Cross = "cross",
        Plus = "plus",
        Minus = "minus",
        Up = "up",
        Down = "down",
        Left = "left",
        Right = "right",
        Dot = "dot",
        Grip = "grip",
        Checker = "checker",
    }
}

maodian_core::properties! {
    MARK;
    /// The sign. To show a game's own art instead, give it `shape="none"` and a `background`.
    SHAPE: Shape = "shape", Shape::KIND, "none", [PAINT];
    /// The width of its lines.
    THICKNESS: f32 = "thickness", Kind::Distance, "1.5", [PAINT];
}

/// Shapes are drawn on a grid of this many units a side, which is also a mark's natural size.
const GRID: f32 = 16.0;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Mark", "A small sign such as a tick or an arrow, drawn with lines in `color`.", || Mark)
        .properties(MARK)
        .decoration()
}

struct Mark;

impl Shape {
    fn strokes(self) -> &'static [&'static [[f32; 2]]] {
        match self {
            Self::Check => &[&[[3.75, 8.25], [6.75, 11.25], [12.25, 5.0]]],
            Self::Cross => &[&[[4.0, 4.0], [12.0, 12.0]], &[[12.0, 4.0], [4.0, 12.0]]],
            Self::Plus => &[&[[3.5, 8.0], [12.5, 8.0]], &[[8.0, 3.5], [8.0, 12.5]]],
            Self::Minus => &[&[[3.5, 8.0], [12.5, 8.0]]],
            Self::Up => &[&[[4.0, 10.0], [8.0, 6.0], [12.0, 10.0]]],
            Self::Down => &[&[[4.0, 6.0], [8.0, 10.0], [12.0, 6.0]]],
            Self::Left => &[&[[10.0, 4.0], [6.0, 8.0], [10.0, 12.0]]],
            Self::Right => &[&[[6.0, 4.0], [10.0, 8.0], [6.0, 12.0]]],
            Self::Grip => &[&[[12.0, 5.0], [5.0, 12.0]], &[[12.0, 9.5], [9.5, 12.0]]],
            Self::None | Self::Dot | Self::Checker => &[],
        }
    }
}

impl Widget for Mark {
    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        Vec2::splat((GRID * view.scale()).round())
    }

    fn paint(&mut self, painter: &mut Painter) {
        let area = painter.bounds().inset(painter.padding());
        let color = painter.color();
        let side = area.size.x.min(area.size.y);
        let shape = match painter.get(SHAPE) {
            Shape::Checker => return checker(painter, area, color),
            Shape::Dot => {
                let margin = ((area.size - Vec2::splat(side * 0.44)) / 2.0).map(f32::round);
                return painter.rounded(Rect::between(area.origin + margin, area.end() - margin), [side; 4], color);
            }
            Shape::Left if painter.is_mirrored() => Shape::Right,
            Shape::Right if painter.is_mirrored() => Shape::Left,
            shape => shape,
        };
        let mut width = painter.get(THICKNESS) * painter.scale();
        let mut center = area.center();
        if matches!(shape, Shape::Plus | Shape::Minus) {
            // Horizontal and vertical lines blur unless both their edges lie on pixel boundaries.
            width = width.round().max(1.0);
            center = center.map(|at| (at - width / 2.0).round() + width / 2.0);
        }
        let place = |point: [f32; 2]| center + (Vec2::from(point) - Vec2::splat(GRID / 2.0)) * (side / GRID);
        for ends in shape.strokes().iter().flat_map(|stroke| stroke.windows(2)) {
            painter.line(place(ends[0]), place(ends[1]), width, color);
        }
    }
}

/// The pattern that shows through a translucent colour.
fn checker(painter: &mut Painter, area: Rect, color: Color) {
    const MOST_IN_A_ROW: f32 = 64.0;
    let cell = (4.0 * painter.scale()).max(area.size.x.max(area.size.y) / MOST_IN_A_ROW).ceil();
    let counts = (area.size / cell).map(f32::ceil);
    for row in 0..counts.y as usize {
        for column in (row % 2..counts.x as usize).step_by(2) {
            let square = Rect::new(column as f32 * cell, row as f32 * cell, cell, cell);
            painter.fill(square.offset(area.origin).intersection(area), color);
        }
    }
}
