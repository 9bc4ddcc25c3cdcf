//! Paints the value of a fill property: a colour, a gradient or an image.

use maodian_value::{Color, Gradient, Rect, Sides, Value};

use super::{ImageStyle, Painter};
use crate::Image;
use crate::props::SLICE_TILE;

/// Whether nothing shows through a fill. An image is taken to be translucent.
pub(super) fn is_opaque(fill: &Value) -> bool {
    match fill {
        Value::Color(color) => color.a == 255,
        Value::Gradient(gradient) => gradient.stops().iter().all(|stop| stop.color.a == 255),
        _ => false,
    }
}

impl Painter<'_> {
    /// Paints the value of a [`Kind::Fill`](crate::Kind::Fill) property in `rect`, as `background` is painted.
    ///
    /// `radii` are in pixels, clockwise from the top left. `slice` is in logical units, and overrides the borders that
    /// an image's file marks. Any other value paints nothing.
    pub fn paint_fill(&mut self, rect: Rect, fill: &Value, radii: [f32; 4], slice: Option<Sides>) {
        match fill {
            Value::Color(color) => self.rounded(rect, radii, *color),
            Value::Gradient(gradient) => self.gradient(rect, radii, gradient.clone()),
            Value::Path(path) => {
                let image = self.image_named(path);
                self.image_fill(rect, image, radii, slice);
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn image_fill(&mut self, rect: Rect, image: Image, radii: [f32; 4], slice: Option<Sides>) {
        let mut style = ImageStyle { slice, ..ImageStyle::default() };
        if slice.or(self.assets.cache.images[image].slice).is_some() {
            style.tiled_cells = self.node().get(SLICE_TILE);
        } else {
            // Sliced art has corners of its own, which the theme's radius must not cut.
            style.radii = radii;
        }
        self.image(rect, image, &style);
    }

    /// A rectangle with rounded corners, blended across.
    pub fn gradient(&mut self, rect: Rect, radii: [f32; 4], gradient: Gradient) {
        self.shaded(rect, &gradient, |painter| painter.rounded(rect, radii, Color::WHITE));
    }

    /// Multiplies the colours of what `paint` draws by a gradient that is laid over `area`. What is drawn in white gets
    /// the gradient's colours.
    pub fn shaded(&mut self, area: Rect, gradient: &Gradient, paint: impl FnOnce(&mut Self)) {
        let first = self.paint_apart(paint);
        let scale = self.scale();
        self.mesh.shade(first, area, gradient, scale);
    }
}
