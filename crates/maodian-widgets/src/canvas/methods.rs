//! Turns a call of a `draw_…` method into figures.

use std::rc::Rc;

use maodian_core::{
    Color, FillRule, ImageMode, ImageStyle, Kind, MeshVertex, Rect, Result, Stroke, StrokeCap, StrokeJoin, StrokeStyle,
    Text, TriangleMesh, Ui, Value, Vec2, VectorPath, WidgetId,
};

use super::arguments::{Arguments, Options};
use super::figure::{Figure, TextOptions};

/// Each drawing method's name and documentation.
pub(crate) const METHODS: [(&str, &str); 10] = [
    ("draw_rect", "`(x, y, width, height, style)`: draws a rectangle. The style may have a `radius`."),
    ("draw_circle", "`(x, y, radius, style)`: draws a circle around a point."),
    ("draw_ellipse", "`(x, y, width, height, style)`: draws the ellipse in a rectangle."),
    ("draw_line", "`(x1, y1, x2, y2, style)`: draws a straight line."),
    ("draw_polygon", "`(points, style)`: draws a polygon."),
    ("draw_polyline", "`(points, style)`: draws an open line through points."),
    ("draw_path", "`(path, style)`: draws SVG path data."),
    ("draw_image", "`(image, x, y, width, height, options)`: draws an image in a rectangle."),
    ("draw_text", "`(text, x, y, options)`: draws plain text."),
    (
        "draw_mesh",
        "`(mesh)`: draws triangles, from a table of `points`, `indices`, `image`, `uvs`, `colors` and `additive`.",
    ),
];

/// The options of a shape, which are named as a `Shape`'s properties are. Only rectangles have the last.
const STYLE: [&str; 12] = [
    "background",
    "border",
    "fill_rule",
    "stroke_fill",
    "stroke_cap",
    "stroke_join",
    "miter_limit",
    "dash",
    "dash_offset",
    "stroke_start",
    "stroke_end",
    "radius",
];

/// `color` is the canvas's own, for what has no style.
pub(super) fn figures_of<'a>(method: &str, arguments: &'a mut Arguments<'a>, color: Color) -> Result<Vec<Figure>> {
    let path = match method {
        "draw_image" => return Ok(vec![image(arguments)?]),
        "draw_text" => return Ok(vec![text(arguments)?]),
        "draw_mesh" => return Ok(vec![mesh(arguments)?]),
        "draw_rect" => {
            let rect = Rect { origin: arguments.point(["x", "y"])?, size: arguments.size()? };
            let style = arguments.options("background", &STYLE)?;
            let radius = style.get("radius", Kind::Distance)?.unwrap_or_default();
            return styled(VectorPath::rounded_rect(rect, [radius; 4]), &style, color.into(), None);
        }
        "draw_circle" => {
            let center = arguments.point(["x", "y"])?;
            let radius = Vec2::splat(arguments.required("radius", Kind::Distance)?);
            VectorPath::ellipse(Rect::between(center - radius, center + radius))
        }
        "draw_ellipse" => VectorPath::ellipse(Rect { origin: arguments.point(["x", "y"])?, size: arguments.size()? }),
        "draw_line" => VectorPath::through([arguments.point(["x1", "y1"])?, arguments.point(["x2", "y2"])?], false),
        "draw_path" => {
            let text: Text = arguments.required("path", Kind::PathData)?;
            VectorPath::parse(&text).unwrap_or_default()
        }
        _ => {
            let points: Value = arguments.required("points", Kind::Points)?;
            VectorPath::through(points.points(), method == "draw_polygon")
        }
    };
    let names = &STYLE[..STYLE.len() - 1];
    if matches!(method, "draw_line" | "draw_polyline") {
        styled(path, &arguments.options("border", names)?, Value::Nil, Some(Stroke::new(1.0, color)))
    } else {
        styled(path, &arguments.options("background", names)?, color.into(), None)
    }
}

/// The fill and the line of a path. A style with no `border` has the default one, and then also the default fill.
fn styled(
    path: VectorPath,
    style: &Options,
    default_fill: Value,
    default_border: Option<Stroke>,
) -> Result<Vec<Figure>> {
    let border: Option<Stroke> = style.get("border", Kind::Stroke)?.or(default_border);
    let fill = style.get("background", Kind::Fill)?.unwrap_or(if border.is_none() { default_fill } else { Value::Nil });
    let mut figures = Vec::new();
    if !fill.is_nil() {
        figures.push(Figure::Fill(path.clone(), style.get("fill_rule", FillRule::KIND)?.unwrap_or_default(), fill));
    }
    if let Some(border) = border {
        let mut line = StrokeStyle::new(border.width);
        line.cap = style.get("stroke_cap", StrokeCap::KIND)?.unwrap_or(line.cap);
        line.join = style.get("stroke_join", StrokeJoin::KIND)?.unwrap_or(line.join);
        line.miter_limit = style.get("miter_limit", Kind::Distance)?.unwrap_or(line.miter_limit);
        line.dash = style.get::<Value>("dash", Kind::Numbers)?.unwrap_or_default().numbers().collect();
        line.dash_offset = style.get("dash_offset", Kind::Number)?.unwrap_or(line.dash_offset);
        line.start = style.get("stroke_start", Kind::Fraction)?.unwrap_or(line.start);
        line.end = style.get("stroke_end", Kind::Fraction)?.unwrap_or(line.end);
        figures.push(Figure::Stroke(path, line, style.get("stroke_fill", Kind::Fill)?.unwrap_or(border.color.into())));
    }
    Ok(figures)
}

fn image<'a>(arguments: &'a mut Arguments<'a>) -> Result<Figure> {
    let path = arguments.image()?;
    let rect = Rect { origin: arguments.point(["x", "y"])?, size: arguments.size()? };
    let options = arguments.options("tint", &["tint", "mode", "slice"])?;
    let mut style = ImageStyle::default();
    style.color = options.get("tint", Kind::Color)?.unwrap_or(style.color);
    style.mode = options.get("mode", ImageMode::KIND)?.unwrap_or(style.mode);
    style.slice = options.get("slice", Kind::Sides)?;
    Ok(Figure::Image(path, rect, style))
}

fn text<'a>(arguments: &'a mut Arguments<'a>) -> Result<Figure> {
    let text = arguments.required("text", Kind::Text)?;
    let at = arguments.point(["x", "y"])?;
    Ok(Figure::Text(text, at, text_options(arguments)?))
}

/// Runs `measure_text(text, options)`, which gives a map of `width` and `height`.
pub(crate) fn measure_text(ui: &mut Ui, me: WidgetId, values: &[Value]) -> Result<Value> {
    let mut arguments = Arguments::new(ui, me, "measure_text", values);
    let text: Text = arguments.required("text", Kind::Text)?;
    let options = text_options(&mut arguments)?;
    let size = ui.view(me).map(|mut view| options.measure(&mut view, &text)).unwrap_or_default();
    Ok(Value::map([("width", Value::from_f32(size.x)), ("height", Value::from_f32(size.y))]))
}

fn text_options<'a>(arguments: &'a mut Arguments<'a>) -> Result<TextOptions> {
    let names = ["color", "font", "font_size", "bold", "italic", "outline", "pivot", "width"];
    let given = arguments.options("color", &names)?;
    Ok(TextOptions {
        font: given.get("font", Kind::Font)?,
        size: given.get("font_size", Kind::Distance)?,
        color: given.get("color", Kind::Color)?,
        bold: given.get("bold", Kind::Bool)?.unwrap_or_default(),
        italic: given.get("italic", Kind::Bool)?.unwrap_or_default(),
        outline: given.get("outline", Kind::Stroke)?,
        pivot: given.get("pivot", Kind::Pivot)?.unwrap_or_default(),
        width: given.get("width", Kind::Distance)?,
    })
}

fn mesh<'a>(arguments: &'a mut Arguments<'a>) -> Result<Figure> {
    let given = arguments.options("points", &["points", "indices", "image", "uvs", "colors", "additive"])?;
    let list = |name, kind| given.get::<Value>(name, kind).map(Option::unwrap_or_default);
    let points: Vec<Vec2> = list("points", Kind::Points)?.points().collect();
    let uvs: Vec<Vec2> = list("uvs", Kind::Points)?.points().collect();
    let colors: Vec<Color> = list("colors", Kind::Colors)?.colors().collect();
    let image: Option<Rc<str>> = given.get("image", Kind::Image)?;
    let count = points.len();
    if (image.is_some() || !uvs.is_empty()) && uvs.len() != count {
        return Err(
            given.fault("uvs", format_args!("expected one for each of the {count} points, found {}", uvs.len()))
        );
    }
    if colors.len() > 1 && colors.len() != count {
        let found = colors.len();
        return Err(
            given.fault("colors", format_args!("expected one, or one for each of the {count} points, found {found}"))
        );
    }
    let index = |number: f32| {
        let is_a_point = number.fract() == 0.0 && (1.0..=count as f32).contains(&number);
        let fault = || given.fault("indices", format_args!("expected whole numbers from 1 to {count}, found {number}"));
        is_a_point.then(|| number as u32 - 1).ok_or_else(fault)
    };
    let indices: Vec<u32> = match list("indices", Kind::Numbers)? {
        Value::Nil => (0..count as u32).collect(),
        numbers => numbers.numbers().map(index).collect::<Result<_>>()?,
    };
    if !indices.len().is_multiple_of(3) {
        return Err(
            given.fault("indices", format_args!("each triangle takes three corners, but there are {}", indices.len()))
        );
    }
    let vertex = |(at, position): (usize, Vec2)| MeshVertex {
        position,
        uv: uvs.get(at).copied().unwrap_or_default(),
        color: colors.get(at).or(colors.first()).copied().unwrap_or(Color::WHITE),
    };
    let mut mesh = TriangleMesh::new(points.into_iter().enumerate().map(vertex).collect(), indices);
    mesh.is_additive = given.get("additive", Kind::Bool)?.unwrap_or_default();
    Ok(Figure::Mesh(mesh, image))
}
