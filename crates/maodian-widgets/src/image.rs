//! `Image`: a picture, a bar or a cooldown.

use std::rc::Rc;

use maodian_core::props::{SLICE, SLICE_TILE};
use maodian_core::{
    AccessibleRole, FillFrom, FromValue, ImageMode, ImageStyle, Kind, Painter, Property, Rect, Vec2, View, Widget,
    WidgetType,
};

use crate::label::{WITH_EMPTY_SIZE, empty_size};

maodian_core::keywords! {
    /// How an image is mirrored.
    pub enum Flip {
        /// Not flipped.
        None = "none",
        /// Flipped horizontally.
        Horizontal = "horizontal",
        /// Flipped vertically.
        Vertical = "vertical",
        /// Flipped horizontally and vertically.
        Both = "both",
        /// Flipped horizontally in a right-to-left layout, which suits arrows.
        Direction = "direction",
    }
}

maodian_core::properties! {
    /// An image's properties.
    pub IMAGE;

    /// The picture: `a.png`, `a.9.png`, `sheet.xml#name` or `host:NAME`.
    SRC: Option<Rc<str>> = "src", Kind::Image, "none", [MEASURE PAINT];
    /// How the picture fills the widget.
    MODE: ImageMode = "mode", ImageMode::KIND, "stretch", [PAINT];
    /// Where the picture lies when its `mode` gives it another size than the widget: a point such as `top-left`, or two
    /// fractions.
    IMAGE_ALIGN: Vec2 = "image-align", Kind::Pivot, "center", [PAINT];
    /// Never draws the picture larger than its own size.
    SHRINK_ONLY: bool = "shrink-only", Kind::Bool, "false", [PAINT];
    /// Cuts off the part of the picture that sticks out of the widget.
    CROP: bool = "crop", Kind::Bool, "true", [PAINT];
    /// How much of the picture and the background is shown, from 0 to 1.
    FILL: f32 = "fill", Kind::Fraction, "1", [PAINT];
    /// Where the part that `fill` shows starts. Left and right swap in a mirrored layout.
    FILL_FROM: FillFrom = "fill-from", FillFrom::KIND, "left", [PAINT];
    /// The point that a `clockwise` or `counterclockwise` fill turns about. On a side it makes a half turn, and at a
    /// corner a quarter turn.
    FILL_ORIGIN: Vec2 = "fill-origin", Kind::Pivot, "center", [PAINT];
    /// Where such a fill starts, in degrees clockwise from twelve o'clock. By default at twelve o'clock, or along the
    /// side that `fill-origin` is on.
    FILL_START: Option<f32> = "fill-start", Kind::Angle, "", [PAINT];
    /// How many degrees such a fill covers at a `fill` of 1. By default, the whole widget.
    FILL_SWEEP: Option<f32> = "fill-sweep", Kind::Angle, "", [PAINT];
    /// Mirrors the picture.
    FLIP: Flip = "flip", Flip::KIND, "none", [PAINT];
}

struct Image;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A picture, stretched, sliced, tiled or fitted. With `fill` it is a bar or a cooldown. \
               Its `auto` size is the picture's.";
    WidgetType::new("Image", doc, || Image)
        .role(AccessibleRole::Image)
        .properties(IMAGE)
        .properties(WITH_EMPTY_SIZE)
        .decoration()
}

#[inline]
fn get_or_default<T: FromValue + Default>(view: &View, property: Property<T>) -> T {
    view.find(property).map_or_else(T::default, T::from_value)
}

impl Widget for Image {
    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        natural_size(view)
    }

    fn paint(&mut self, painter: &mut Painter) {
        let path = get_or_default(painter, SRC);
        paint(painter, path.as_deref(), None);
    }
}

#[inline]
pub(crate) fn natural_size(view: &mut View) -> Vec2 {
    let Some(path) = get_or_default(view, SRC) else { return empty_size(view).unwrap_or_default() };
    let image = view.image_named(&path);
    view.image_size(image)
}

/// Draws a picture, or one `frame` of it, as the widget's properties say.
#[inline]
pub(crate) fn paint(painter: &mut Painter, path: Option<&str>, frame: Option<Rect>) {
    if let Some(path) = path {
        let image = painter.image_named(path);
        let mut style = ImageStyle::default();
        style.slice = get_or_default(painter, SLICE);
        style.mode = get_or_default(painter, MODE);
        style.tiled_cells = get_or_default(painter, SLICE_TILE);
        style.shrink_only = get_or_default(painter, SHRINK_ONLY);
        if style.mode != ImageMode::Stretch || style.shrink_only {
            style.align = painter.get(IMAGE_ALIGN);
            style.crop = painter.get(CROP);
        }
        style.radii = painter.radii();
        style.frame = frame;
        style.flip = match get_or_default(painter, FLIP) {
            Flip::None => [false; 2],
            Flip::Horizontal => [true, false],
            Flip::Vertical => [false, true],
            Flip::Both => [true; 2],
            Flip::Direction => [painter.is_mirrored(), false],
        };
        painter.image(painter.bounds().inset(painter.padding()), image, &style);
    }
    if let Some(fraction) = painter.find(FILL).map(f32::from_value) {
        let from = match get_or_default(painter, FILL_FROM) {
            FillFrom::Left if painter.is_mirrored() => FillFrom::Right,
            FillFrom::Right if painter.is_mirrored() => FillFrom::Left,
            FillFrom::Clockwise => return fill_radially(painter, fraction, true),
            FillFrom::Counterclockwise => return fill_radially(painter, fraction, false),
            from => from,
        };
        painter.fill_so_far_by(FILL, from);
    }
}

fn fill_radially(painter: &mut Painter, fraction: f32, is_clockwise: bool) {
    let origin = painter.get(FILL_ORIGIN);
    let (first, whole) = angles_covering_box(origin);
    let start = painter.get(FILL_START).unwrap_or(if is_clockwise { first } else { first + whole });
    let sweep = painter.get(FILL_SWEEP).map_or(whole, |sweep| sweep.clamp(0.0, 360.0)) * fraction;
    let center = painter.bounds().size * origin;
    painter.sector_so_far(center, start, if is_clockwise { sweep } else { -sweep });
}

/// The clockwise sector around a point of a box that covers the box: where it starts, and its size, in degrees.
fn angles_covering_box(origin: Vec2) -> (f32, f32) {
    let side = |at: f32| i8::from(at >= 1.0) - i8::from(at <= 0.0);
    match (side(origin.x), side(origin.y)) {
        (0, 0) => (0.0, 360.0),
        (-1, 0) => (0.0, 180.0),
        (0, -1) => (90.0, 180.0),
        (1, 0) => (180.0, 180.0),
        (0, _) => (270.0, 180.0),
        (-1, 1) => (0.0, 90.0),
        (-1, _) => (90.0, 90.0),
        (_, -1) => (180.0, 90.0),
        _ => (270.0, 90.0),
    }
}
