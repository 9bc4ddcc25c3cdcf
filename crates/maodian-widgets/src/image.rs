//! `Image`: a picture, a bar or a cooldown.

use std::rc::Rc;

use maodian_core::props::SLICE;
use maodian_core::{
    AccessibleRole, FillFrom, FromValue, ImageMode, ImageStyle, Kind, Painter, Property, Rect, Vec2, View, Widget,
    WidgetType,
};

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
    /// How much of the picture and the background is shown, from 0 to 1.
    FILL: f32 = "fill", Kind::Fraction, "1", [PAINT];
    /// Where the part that `fill` shows starts. Left and right swap in a mirrored layout.
    FILL_FROM: FillFrom = "fill-from", FillFrom::KIND, "left", [PAINT];
    /// Mirrors the picture.
    FLIP: Flip = "flip", Flip::KIND, "none", [PAINT];
}

struct Image;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A picture, stretched, sliced, tiled or fitted. With `fill` it is a bar or a cooldown. \
               Its `auto` size is the picture's.";
    WidgetType::new("Image", doc, || Image).role(AccessibleRole::Image).properties(IMAGE).decoration()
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
    let Some(path) = get_or_default(view, SRC) else { return Vec2::ZERO };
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
            from => from,
        };
        painter.fill_so_far(fraction, from);
    }
}
