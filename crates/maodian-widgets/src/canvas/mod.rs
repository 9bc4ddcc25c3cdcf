//! `Canvas`: a widget that a script or the game draws in.
//!
//! ```
//! use maodian_core::{Color, FillRule, Rect, Ui, VectorPath};
//! use maodian_widgets::canvas::{self, Figure};
//!
//! let mut ui = Ui::new();
//! maodian_widgets::register_all(&mut ui)?;
//! let radar = ui.open_text("main.xml", r#"<Layout><Canvas size="64 64"/></Layout>"#)?;
//! let disc = VectorPath::ellipse(Rect::new(0.0, 0.0, 64.0, 64.0));
//! canvas::clear(&mut ui, radar)?;
//! canvas::draw(&mut ui, radar, [Figure::Fill(disc, FillRule::NonZero, Color::BLACK.into())])?;
//! assert_eq!(ui.update(0.0).draws().len(), 1);
//! # Ok::<(), maodian_core::Error>(())
//! ```

mod arguments;
mod drawing;
mod figure;
mod methods;

use maodian_core::{
    AccessibleRole, Error, ErrorKind, Event, Painter, Result, Ui, Value, Vec2, Widget, WidgetId, WidgetType,
};

pub(crate) use self::drawing::Drawing;
pub use self::figure::{Figure, TextOptions};
pub(crate) use self::methods::{METHODS, measure_text};
use crate::controls::size_of;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Keeps what a script or the game draws in it, in units from its corner. Outside a flow, its `auto` size \
               is its parent's. With `clip`, the drawing is cut to its rectangle.";
    let canvas = WidgetType::new("Canvas", doc, Canvas::default)
        .role(AccessibleRole::Image)
        .event("draw", "It has been cleared to be drawn anew: at first, after `redraw`, and when its size changes. The event has its `width` and `height`.")
        .method("clear", "Removes all that has been drawn.")
        .method("redraw", "Has it cleared and its `draw` event emitted once, before the next frame.")
        .hears_layout()
        .fills_parent()
        .decoration();
    METHODS.into_iter().fold(canvas, |canvas, (name, doc)| canvas.method(name, doc))
}

/// Draws figures in a canvas, over what is there.
///
/// It fails if the widget is not a `Canvas`, or if that would hold more than 500,000 pieces, such as triangles, or take
/// the data past its limit.
pub fn draw(ui: &mut Ui, canvas: WidgetId, figures: impl IntoIterator<Item = Figure>) -> Result {
    ui.with(canvas, |own: &mut Canvas, ui| own.drawing.add(ui, canvas, figures)).unwrap_or_else(|| Err(not_a_canvas()))
}

/// Removes all that has been drawn in a canvas. It fails if the widget is not a `Canvas`.
pub fn clear(ui: &mut Ui, canvas: WidgetId) -> Result {
    ui.with(canvas, |own: &mut Canvas, ui| own.drawing.clear(ui, canvas)).ok_or_else(not_a_canvas)
}

fn not_a_canvas() -> Error {
    Error::of(ErrorKind::Value, "only a `Canvas` can be drawn in", None)
}

#[derive(Default)]
struct Canvas {
    drawing: Drawing,
    /// The size that the last `draw` event was for.
    drawn_size: Option<Vec2>,
    /// Whether the handlers of that event may still be running.
    is_drawing: bool,
}

impl Widget for Canvas {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.request_laid_out(me);
        Ok(())
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.is_drawing = false;
        let size = size_of(ui, me);
        // What was drawn with no handler to draw it again stays.
        if ui.has_handler(me, "draw") && self.drawn_size.replace(size) != Some(size) {
            let [width, height] = [size.x, size.y].map(Value::from_f32);
            ui.emit(Event::new("draw", me).without_bubbling().with("width", width).with("height", height));
        }
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "draw" && event.target == me {
            self.drawing.clear(ui, me);
            self.is_drawing = true;
            ui.request_laid_out(me);
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.drawn_size = None;
        ui.request_laid_out(me);
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        match method {
            "clear" => self.drawing.clear(ui, me),
            // A handler that asks for another drawing is animating, and gets one in each frame.
            "redraw" if self.is_drawing => ui.request_tick(me, 0.0),
            "redraw" => self.tick(ui, me),
            _ => self.drawing.draw(ui, me, method, arguments)?,
        }
        Ok(Value::Nil)
    }

    fn paint(&mut self, painter: &mut Painter) {
        self.drawing.paint(painter);
    }
}
