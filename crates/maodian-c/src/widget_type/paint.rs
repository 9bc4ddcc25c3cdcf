//! What a widget's `paint` callback draws with.

use std::ffi::{c_char, c_void};

use maodian::widgets::canvas::Figure;
use maodian::{
    FillFrom, FillRule, FromValue, Image, ImageMode, ImageStyle, Kind, MeshVertex, Painter, Rect, Sides, SpriteQuad,
    StrokeCap, StrokeJoin, StrokeStyle, TriangleMesh, Value, Vec2, VectorPath,
};

use super::view::{Loan, Target, color_of, enter_view, finite, lend, parse, text_options};
use crate::arguments::{optional_text, read, slice, text};
use crate::callback::callback_result;
use crate::status::{ApiError, ApiResult};
use crate::*;

/// Paints a widget, or a part of it that is cut. `user` is the widget's instance, or what the cutting call was given.
pub type MaodianPaint = Option<unsafe extern "C" fn(user: *mut c_void, view: *const MaodianView) -> MaodianStatus>;

/// How an image is drawn. Zeroed, all of it is stretched, but for the slice borders that its file marks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianImageStyle {
    /// As an `Image`'s `mode`, such as `tile` or `contain`; or null.
    pub mode: *const c_char,
    /// The left, top, right and bottom borders that don't stretch, in logical units; or all 0.
    pub slice: [f32; 4],
    /// Rounds the corners, clockwise from the top left.
    pub radii: [f32; 4],
    /// The part of the image to use, in fractions of its size; or empty.
    pub frame: MaodianRect,
    /// Mirrors it horizontally, and vertically.
    pub flip: [bool; 2],
}

/// How a line follows a path, as in SVG. All but `width` may be zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianStrokeStyle {
    /// The line's width, half of which lies on each side of the path.
    pub width: f32,
    /// `butt`, `round` or `square`.
    pub cap: *const c_char,
    /// `miter`, `round` or `bevel`.
    pub join: *const c_char,
    /// The lengths of dashes and gaps in turn.
    pub dashes: *const f32,
    /// How many of those there are.
    pub dash_count: usize,
    /// How far into the dashes the path starts.
    pub dash_offset: f32,
}

/// A corner of a mesh's triangles.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianMeshVertex {
    /// Its x.
    pub x: f32,
    /// Its y.
    pub y: f32,
    /// Its x in the image, from 0 to 1.
    pub u: f32,
    /// Its y in the image, from 0 to 1.
    pub v: f32,
    /// Multiplies the image's colours.
    pub color: u32,
}

/// One copy of an image, with the image's proportions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianSprite {
    /// The x of its middle.
    pub x: f32,
    /// The y of its middle.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// How far it is turned clockwise, in degrees.
    pub angle: f32,
    /// Multiplies the image's colours.
    pub color: u32,
}

impl<'c> Loan<'_, '_, 'c> {
    fn painter(&mut self) -> ApiResult<&mut Painter<'c>> {
        match self.target {
            Target::Painter(painter) => Ok(painter),
            Target::View(_) => Err(ApiError::new(MAODIAN_ERROR_BUSY, "only a `paint` callback can paint")),
        }
    }
}

/// Runs the body of a C function that paints.
unsafe fn paint(view: *const MaodianView, act: impl FnOnce(&mut Painter) -> ApiResult) -> MaodianStatus {
    enter_view(view, |loan| act(loan.painter()?))
}

fn rect_of(rect: MaodianRect) -> ApiResult<Rect> {
    let [x, y, width, height] = finite([rect.x, rect.y, rect.width, rect.height])?;
    Ok(Rect::new(x, y, width.max(0.0), height.max(0.0)))
}

fn distances<const N: usize>(numbers: [f32; N]) -> ApiResult<[f32; N]> {
    Ok(finite(numbers)?.map(|number| number.max(0.0)))
}

unsafe fn radii_of(radii: *const f32) -> ApiResult<[f32; 4]> {
    distances(radii.cast::<[f32; 4]>().as_ref().copied().unwrap_or_default())
}

/// One of the words of `kind`, or `None` for null.
unsafe fn keyword<T: FromValue>(kind: Kind, word: *const c_char) -> ApiResult<Option<T>> {
    optional_text(word)?.map(|word| Ok(T::from_value(&parse(kind, word)?))).transpose()
}

/// `None` for null or `none`.
unsafe fn image_of(painter: &mut Painter, path: *const c_char) -> ApiResult<Option<Image>> {
    match optional_text(path)?.map(|path| parse(Kind::Image, path)).transpose()? {
        Some(Value::Path(path)) => Ok(Some(painter.image_named(&path))),
        _ => Ok(None),
    }
}

unsafe fn path_of(data: *const c_char) -> ApiResult<VectorPath> {
    VectorPath::parse(text(data)?).map_err(|error| ApiError::new(MAODIAN_ERROR_VALUE, error.to_string()))
}

/// A rectangle in one colour. Here and below, `radii` is null or four numbers, clockwise from the top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_rect(
    view: *const MaodianView,
    rect: MaodianRect,
    radii: *const f32,
    color: u32,
) -> MaodianStatus {
    paint(view, |painter| Ok(painter.rounded(rect_of(rect)?, radii_of(radii)?, color_of(color))))
}

/// A rectangle with a colour, a gradient or an image, which is spelt as a `background` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_fill(
    view: *const MaodianView,
    rect: MaodianRect,
    radii: *const f32,
    fill: *const c_char,
) -> MaodianStatus {
    paint(view, |painter| {
        Ok(painter.paint_fill(rect_of(rect)?, &parse(Kind::Fill, text(fill)?)?, radii_of(radii)?, None))
    })
}

/// A line just inside a rectangle's edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_border(
    view: *const MaodianView,
    rect: MaodianRect,
    radii: *const f32,
    width: f32,
    color: u32,
) -> MaodianStatus {
    paint(view, |painter| {
        let [width] = distances([width])?;
        Ok(painter.border(rect_of(rect)?, radii_of(radii)?, width, color_of(color)))
    })
}

/// A rectangle whose edge fades over `blur` pixels on either side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_shadow(
    view: *const MaodianView,
    rect: MaodianRect,
    radii: *const f32,
    blur: f32,
    color: u32,
) -> MaodianStatus {
    paint(view, |painter| {
        let [blur] = distances([blur])?;
        Ok(painter.shadow(rect_of(rect)?, radii_of(radii)?, blur, color_of(color)))
    })
}

/// A smooth line with round ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_line(
    view: *const MaodianView,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    width: f32,
    color: u32,
) -> MaodianStatus {
    paint(view, |painter| {
        let [width] = distances([width])?;
        Ok(painter.line(finite([x1, y1])?.into(), finite([x2, y2])?.into(), width, color_of(color)))
    })
}

/// A convex shape with smooth edges, from its four corners. Their `u` and `v` are not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_quad(
    view: *const MaodianView,
    corners: *const MaodianMeshVertex,
) -> MaodianStatus {
    paint(view, |painter| {
        let corners = read(corners.cast::<[MaodianMeshVertex; 4]>())?;
        finite(corners.map(|corner| corner.x))?;
        finite(corners.map(|corner| corner.y))?;
        let points = corners.map(|corner| Vec2::new(corner.x, corner.y));
        Ok(painter.quad(points, corners.map(|corner| color_of(corner.color))))
    })
}

/// An image, by its path from the project's root or as `host:NAME`. `tint` multiplies its colours, and `style` may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_image(
    view: *const MaodianView,
    path: *const c_char,
    rect: MaodianRect,
    tint: u32,
    style: *const MaodianImageStyle,
) -> MaodianStatus {
    paint(view, |painter| {
        let mut drawn = ImageStyle::default();
        drawn.color = color_of(tint);
        if let Some(style) = style.as_ref() {
            let [left, top, right, bottom] = distances(style.slice)?;
            drawn.mode = keyword(ImageMode::KIND, style.mode)?.unwrap_or(drawn.mode);
            drawn.slice = (style.slice != [0.0; 4]).then_some(Sides::new(left, top, right, bottom));
            drawn.radii = distances(style.radii)?;
            drawn.frame = Some(rect_of(style.frame)?).filter(|frame| !frame.is_empty());
            drawn.flip = style.flip;
        }
        if let Some(image) = image_of(painter, path)? {
            painter.image(rect_of(rect)?, image, &drawn);
        }
        Ok(())
    })
}

/// Plain text at a point. `style` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_text(
    view: *const MaodianView,
    plain: *const c_char,
    x: f32,
    y: f32,
    style: *const MaodianTextStyle,
) -> MaodianStatus {
    paint(view, |painter| {
        let scale = painter.scale();
        let at = Vec2::from(finite([x, y])?) / scale;
        Ok(Figure::Text(text(plain)?.into(), at, text_options(style, scale)?).paint(painter))
    })
}

/// The inside of SVG path data, antialiased. `fill` is spelt as a `background` is, and is laid over the path's box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_path(
    view: *const MaodianView,
    data: *const c_char,
    fill: *const c_char,
    is_even_odd: bool,
) -> MaodianStatus {
    let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
    paint(view, |painter| {
        Ok(painter.fill_path(&path_of(data)?, rule, &parse(Kind::Fill, text(fill)?)?, Rect::default()))
    })
}

/// A line along SVG path data, with a `fill` as for `maodian_paint_path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_stroke(
    view: *const MaodianView,
    data: *const c_char,
    fill: *const c_char,
    style: *const MaodianStrokeStyle,
) -> MaodianStatus {
    paint(view, |painter| {
        let style = read(style)?;
        let mut line = StrokeStyle::new(distances([style.width])?[0]);
        line.cap = keyword(StrokeCap::KIND, style.cap)?.unwrap_or(line.cap);
        line.join = keyword(StrokeJoin::KIND, style.join)?.unwrap_or(line.join);
        for dash in slice(style.dashes, style.dash_count)? {
            line.dash.extend(distances([*dash])?);
        }
        [line.dash_offset] = finite([style.dash_offset])?;
        Ok(painter.stroke_path(&path_of(data)?, &line, &parse(Kind::Fill, text(fill)?)?, Rect::default()))
    })
}

/// Triangles with an image on them, or with only their colours if `image` is null. Each takes three of `indices`, which
/// count from 0. Their edges are not antialiased. `is_additive` adds light to what is behind them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_triangles(
    view: *const MaodianView,
    vertices: *const MaodianMeshVertex,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    image: *const c_char,
    is_additive: bool,
) -> MaodianStatus {
    paint(view, |painter| {
        let indices = slice(indices, index_count)?;
        if !index_count.is_multiple_of(3) {
            return Err(ApiError::argument(format!("each triangle takes three indices, but there are {index_count}")));
        }
        if let Some(index) = indices.iter().find(|index| **index as usize >= vertex_count) {
            return Err(ApiError::argument(format!("the index {index} is past the {vertex_count} vertices")));
        }
        let convert = |vertex: &MaodianMeshVertex| {
            let [x, y, u, v] = finite([vertex.x, vertex.y, vertex.u, vertex.v])?;
            Ok(MeshVertex { position: Vec2::new(x, y), uv: Vec2::new(u, v), color: color_of(vertex.color) })
        };
        let vertices = slice(vertices, vertex_count)?.iter().map(convert).collect::<ApiResult<_>>()?;
        let mut mesh = TriangleMesh::new(vertices, indices.to_vec());
        mesh.is_additive = is_additive;
        let image = image_of(painter, image)?;
        Ok(painter.triangles(&mesh, image, 1.0))
    })
}

/// Many copies of an image, or of a soft dot if `image` is null. `is_additive` adds light to what is behind them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_sprites(
    view: *const MaodianView,
    sprites: *const MaodianSprite,
    count: usize,
    image: *const c_char,
    is_additive: bool,
) -> MaodianStatus {
    paint(view, |painter| {
        let sprites = slice(sprites, count)?;
        let mut widest = 0.0_f32;
        for sprite in sprites {
            finite([sprite.x, sprite.y, sprite.width, sprite.angle])?;
            widest = widest.max(sprite.width);
        }
        let quad = |sprite: &MaodianSprite| {
            let (sin, cos) = sprite.angle.to_radians().sin_cos();
            let mut color = color_of(sprite.color).premultiplied();
            if is_additive {
                color[3] = 0;
            }
            let half_width = Vec2::new(cos, sin) * (sprite.width / 2.0);
            SpriteQuad { center: Vec2::new(sprite.x, sprite.y), half_width, color }
        };
        let image = image_of(painter, image)?;
        Ok(painter.sprites(image, widest, sprites.iter().map(quad)))
    })
}

/// Runs `inner` within one of the painter's cuts, which `cut` makes.
unsafe fn paint_cut(
    view: *const MaodianView,
    inner: MaodianPaint,
    user: *mut c_void,
    cut: impl FnOnce(&mut Painter, &mut dyn FnMut(&mut Painter)) -> ApiResult,
) -> MaodianStatus {
    enter_view(view, |loan| {
        let inner = inner.ok_or_else(|| ApiError::argument("a callback is null"))?;
        let Loan { session, widget, .. } = *loan;
        let mut status = MAODIAN_OK;
        cut(loan.painter()?, &mut |painter| {
            status = lend(session, widget, &mut Target::Painter(painter), |view| inner(user, view));
        })?;
        Ok(callback_result(status).map(drop)?)
    })
}

/// Cuts what `inner` paints to a rectangle. It must paint with the view that it is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_clipped(
    view: *const MaodianView,
    rect: MaodianRect,
    inner: MaodianPaint,
    user: *mut c_void,
) -> MaodianStatus {
    paint_cut(view, inner, user, |painter, inner| Ok(painter.clipped(rect_of(rect)?, |painter| inner(painter))))
}

/// Cuts what `inner` paints to a fraction of a rectangle, as a bar or a cooldown is. `from` is `left`, `right`, `top`,
/// `bottom`, `clockwise` or `counterclockwise`. `inner` must paint with the view that it is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_filled(
    view: *const MaodianView,
    rect: MaodianRect,
    fraction: f32,
    from: *const c_char,
    inner: MaodianPaint,
    user: *mut c_void,
) -> MaodianStatus {
    paint_cut(view, inner, user, |painter, inner| {
        let from = keyword(FillFrom::KIND, from)?.unwrap_or(FillFrom::Left);
        Ok(painter.filled(rect_of(rect)?, finite([fraction])?[0], from, |painter| inner(painter)))
    })
}

/// Tells that the widget draws in all of `rect`, which may reach outside its own rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_paint_extent(view: *const MaodianView, rect: MaodianRect) -> MaodianStatus {
    paint(view, |painter| Ok(painter.set_extent(rect_of(rect)?)))
}
