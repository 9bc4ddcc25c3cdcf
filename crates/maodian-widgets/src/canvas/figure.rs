//! What has been drawn in a canvas, kept so that it can be painted at any scale.

use std::rc::Rc;

use maodian_core::text::{Align, Flow, Paragraph};
use maodian_core::{
    Color, FillRule, ImageMode, ImageStyle, MeshVertex, Painter, Rect, Segment, Stroke, StrokeStyle, Text, TextPaint,
    TriangleMesh, Value, Vec2, VectorPath, View,
};

/// This much of an outline takes about as long to paint as one triangle or letter.
const UNITS_IN_A_PIECE: f32 = 8.0;
/// The most that painting makes of one figure, however large it is.
const LONGEST_OUTLINE: f32 = 200_000.0;
const MOST_DASHES: f32 = 20_000.0;
const MOST_TILES: usize = 1024;

/// How [`Figure::Text`] is drawn. What is `None` comes from the canvas's own `font`, `font-size` and `color`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextOptions {
    /// A value of the `font` property.
    pub font: Option<Value>,
    /// The font's size.
    pub size: Option<f32>,
    /// The letters' colour.
    pub color: Option<Color>,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// A line around the letters.
    pub outline: Option<Stroke>,
    /// The point of the text's box that is placed, as fractions of its size.
    pub pivot: Vec2,
    /// The width at which it wraps.
    pub width: Option<f32>,
}

/// One thing in a canvas, in logical units from the canvas's corner. Images' paths start at the project's root.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// The inside of a path, with a [`Color`], a gradient or a [`Value::Path`] laid over the path's box.
    Fill(VectorPath, FillRule, Value),
    /// A line along a path, with a fill as for [`Fill`](Self::Fill).
    Stroke(VectorPath, StrokeStyle, Value),
    /// An image in a rectangle.
    Image(Rc<str>, Rect, ImageStyle),
    /// Plain text at a point.
    Text(Text, Vec2, TextOptions),
    /// Triangles, with an image or with only their colours.
    Mesh(TriangleMesh, Option<Rc<str>>),
}

impl Figure {
    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Fill(path, ..) => size_of_val::<[Segment]>(path.segments()),
                Self::Stroke(path, style, _) => size_of_val(path.segments()) + size_of_val(&style.dash[..]),
                Self::Image(path, ..) => path.len(),
                Self::Text(text, ..) => text.len(),
                Self::Mesh(mesh, _) => size_of_val::<[MeshVertex]>(&mesh.vertices) + size_of_val(&mesh.indices[..]),
            }
    }

    /// What painting it costs: its segments, dashes, triangles and bytes of text, and the length of its outline.
    pub(super) fn pieces(&self) -> usize {
        let outline = |path: &VectorPath, more: f32| {
            path.segments().len() + ((path.length() + more).min(LONGEST_OUTLINE) / UNITS_IN_A_PIECE) as usize
        };
        1 + match self {
            Self::Fill(path, ..) => outline(path, 0.0),
            Self::Stroke(path, style, _) => {
                let period: f32 = style.dash.iter().sum();
                let dashes = if period > 0.0 { (path.length() / period).min(MOST_DASHES) } else { 0.0 };
                outline(path, style.width * 4.0 * (dashes + 1.0)) + dashes as usize
            }
            Self::Image(_, _, style) if style.mode == ImageMode::Tile => MOST_TILES,
            Self::Image(..) => 0,
            Self::Text(text, ..) => text.len(),
            Self::Mesh(mesh, _) => mesh.indices.len() / 3,
        }
    }

    /// Paints it at the widget's scale.
    pub fn paint(&self, painter: &mut Painter) {
        let scale = painter.scale();
        match self {
            // With an empty area, a gradient is laid over the path's own box.
            Self::Fill(path, rule, fill) => painter.fill_path(&path.scaled(scale), *rule, fill, Rect::default()),
            Self::Stroke(path, style, fill) => {
                painter.stroke_path(&path.scaled(scale), &style.scaled(scale), fill, Rect::default());
            }
            Self::Image(path, rect, style) => {
                let image = painter.image_named(path);
                let [start, end] = [rect.origin, rect.end()].map(|corner| (corner * scale).map(f32::round));
                painter.image(Rect::between(start, end), image, style);
            }
            Self::Text(text, at, options) => paint_text(painter, text, *at * scale, options),
            Self::Mesh(mesh, path) => {
                let image = path.as_ref().map(|path| painter.image_named(path));
                painter.triangles(mesh, image, scale);
            }
        }
    }
}

impl TextOptions {
    /// The size of a text that is drawn with these options, in logical units.
    pub fn measure(&self, view: &mut View, text: &str) -> Vec2 {
        self.lay_out(view, text).0.size() / view.scale()
    }

    /// The lines of a text, and the width in pixels that they are aligned in.
    fn lay_out(&self, view: &mut View, text: &str) -> (Paragraph, f32) {
        let scale = view.scale();
        let mut style = view.text_style();
        style.size = self.size.map_or(style.size, |size| size * scale);
        style.bold = self.bold;
        style.italic = self.italic;
        if let Some(font) = &self.font {
            style.font = view.font(font);
        }
        let mut paragraph = view.text_system().shape(text, &style);
        view.warn_of_missing_glyphs(&paragraph);
        let width = self.width.map_or(paragraph.natural_size().x, |width| width * scale);
        let mut flow = Flow::wrapping(Some(width));
        flow.wrap = self.width.is_some();
        flow.align = match self.pivot.x {
            ..0.25 => Align::Start,
            0.25..0.75 => Align::Center,
            _ => Align::Right,
        };
        view.text_system().layout(&mut paragraph, flow);
        (paragraph, width)
    }
}

fn paint_text(painter: &mut Painter, text: &str, at: Vec2, options: &TextOptions) {
    let (paragraph, width) = options.lay_out(painter, text);
    let mut paint = TextPaint::new(options.color.unwrap_or(painter.color()));
    paint.outline = options.outline;
    painter.text(&paragraph, at - Vec2::new(width, paragraph.size().y) * options.pivot, &paint);
}
