//! `Shape`: a path, a polygon, an ellipse or a rectangle, filled and stroked.

pub(crate) mod line;
mod route;
mod stroke;

use maodian_core::props::BACKGROUND;
use maodian_core::{
    Affine, FillRule, Kind, Painter, Rect, Sides, Text, Value, Vec2, VectorPath, View, Widget, WidgetType,
};

use self::stroke::{Pen, STROKE, is_something};

maodian_core::keywords! {
    /// What a shape is when it has no path or points.
    enum Form {
        /// Its rectangle, with the corners that `radius` gives.
        Rectangle = "rectangle",
        /// The ellipse in its rectangle.
        Ellipse = "ellipse",
    }
}

maodian_core::properties! {
    SHAPE;

    /// The outline as SVG path data, in units from the widget's corner: `M0 0 L40 0 L20 30 Z`.
    PATH: Text = "path", Kind::PathData, "", [MEASURE PAINT HIT];
    /// Without a `path`, the corners of a polygon: `0,0 40,0 20,30`. Data may give a flat list, or a list of pairs.
    POINTS: Value = "points", Kind::Points, "", [MEASURE PAINT HIT];
    /// Whether the line through `points` goes back to the first.
    CLOSED: bool = "closed", Kind::Bool, "true", [PAINT HIT];
    /// Without a `path` or `points`, what fills the widget. Its `border` lies inside the edge.
    FORM: Form = "form", Form::KIND, "rectangle", [PAINT HIT];
    /// The left, top, width and height of the part of the path that is stretched over the widget: `0 0 24 24`, or
    /// only `24 24`. The line keeps its width.
    VIEW_BOX: Value = "view-box", Kind::Numbers, "", [MEASURE PAINT HIT];
    /// Which parts of an outline that crosses itself are filled.
    FILL_RULE: FillRule = "fill-rule", FillRule::KIND, "nonzero", [PAINT HIT];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A path, polygon, ellipse or rectangle. `background` fills it and `border` strokes it. Its `auto` size \
               reaches the right and bottom of its path.";
    WidgetType::new("Shape", doc, Shape::default).properties(SHAPE).properties(STROKE).decoration().draws_own_box()
}

#[derive(Default)]
struct Shape {
    /// The last `path`, and what it was read as.
    parsed: (Text, VectorPath),
}

/// A shape's paths in device pixels.
struct Outlines {
    filled: VectorPath,
    /// The path that the line follows, if that is not the filled one.
    stroked: Option<VectorPath>,
}

fn view_box(view: &View) -> Option<Rect> {
    let numbers: Vec<f32> = view.get(VIEW_BOX).numbers().collect();
    let rect = match numbers[..] {
        [x, y, width, height] => Rect::new(x, y, width, height),
        [width, height] => Rect::new(0.0, 0.0, width, height),
        _ => return None,
    };
    Some(rect).filter(|rect| !rect.is_empty())
}

/// The widget's `form`, moved in from its edges by `inset` pixels.
fn form_of(view: &View, inset: f32) -> VectorPath {
    match view.get(FORM) {
        _ if view.bounds().is_empty() => VectorPath::new(),
        Form::Ellipse => VectorPath::ellipse(view.bounds().inset(Sides::all(inset))),
        Form::Rectangle => view.rounded_outline(inset),
    }
}

impl Shape {
    /// The outline that `path` or `points` gives, as written.
    fn written(&mut self, view: &View) -> Option<VectorPath> {
        let text = view.get(PATH);
        if text.is_empty() {
            let points = Some(view.get(POINTS)).filter(is_something)?;
            return Some(VectorPath::through(points.points(), view.get(CLOSED)));
        }
        if self.parsed.0 != text {
            // The property's kind has refused what can't be read.
            self.parsed = (text.clone(), VectorPath::parse(&text).unwrap_or_default());
        }
        Some(self.parsed.1.clone())
    }

    fn outlines(&mut self, view: &View, pen: Option<&mut Pen>) -> Outlines {
        let Some(written) = self.written(view) else {
            let stroked = pen.map(|pen| {
                // A line that reaches the middle from both sides fills the form, and can be no wider.
                let size = view.bounds().size;
                pen.style.width = pen.style.width.min(size.x.min(size.y) / 2.0);
                form_of(view, pen.style.width / 2.0)
            });
            return Outlines { filled: form_of(view, 0.0), stroked };
        };
        let placing = match view_box(view) {
            Some(shown) => {
                Affine::about(Vec2::ZERO, view.bounds().size / shown.size, 0.0) * Affine::translation(-shown.origin)
            }
            None => Affine::about(Vec2::ZERO, Vec2::splat(view.scale()), 0.0),
        };
        Outlines { filled: written.transformed(placing), stroked: None }
    }
}

impl Widget for Shape {
    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        let reached = || self.written(view).map(|path| path.bounds().end().max(Vec2::ZERO));
        view_box(view).map(|shown| shown.size).or_else(reached).unwrap_or_default() * view.scale()
    }

    fn paint(&mut self, painter: &mut Painter) {
        let mut pen = Pen::of(painter);
        let Outlines { filled, stroked } = self.outlines(painter, pen.as_mut());
        let area = painter.bounds();
        painter.fill_path(&filled, painter.get(FILL_RULE), &painter.get(BACKGROUND), area);
        if let Some(pen) = &pen {
            pen.draw(painter, stroked.as_ref().unwrap_or(&filled), area);
        }
        painter.set_extent(pen.map_or_else(|| filled.bounds(), |pen| pen.extent(&filled)));
    }

    fn outline(&mut self, view: &mut View) -> Option<(VectorPath, FillRule)> {
        Some((self.outlines(view, None).filled, view.get(FILL_RULE)))
    }

    fn covers(&mut self, view: &mut View, point: Vec2) -> Option<bool> {
        let mut pen = Pen::of(view);
        let Outlines { filled, stroked } = self.outlines(view, pen.as_mut());
        // A shape that draws nothing at all is an invisible area for the pointer.
        let is_filled = pen.is_none() || is_something(&view.get(BACKGROUND));
        let is_inside = is_filled && view.get(FILL_RULE).is_inside(&filled, point);
        Some(is_inside || pen.is_some_and(|pen| pen.covers(stroked.as_ref().unwrap_or(&filled), point)))
    }
}
