//! A labelled box, which stands in for a type that the game hasn't registered.

use maodian_core::{Color, Painter, Result, StrokeStyle, Ui, Vec2, View, Widget, WidgetId, WidgetType};

use crate::canvas::{Figure, TextOptions};

/// Around the label, in logical units.
const MARGIN: Vec2 = Vec2::new(12.0, 10.0);
const FONT_SIZE: f32 = 13.0;

pub(super) fn base_type() -> WidgetType {
    WidgetType::new("", "", Placeholder::default)
}

#[derive(Default)]
pub(super) struct Placeholder {
    type_name: String,
}

fn label_options() -> TextOptions {
    TextOptions { size: Some(FONT_SIZE), pivot: Vec2::splat(0.5), ..TextOptions::default() }
}

impl Widget for Placeholder {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.type_name = ui.type_name(me).unwrap_or_default().to_owned();
        Ok(())
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        ((label_options().measure(view, &self.type_name) + MARGIN * 2.0) * view.scale()).map(f32::ceil)
    }

    fn covers(&mut self, view: &mut View, point: Vec2) -> Option<bool> {
        Some(view.bounds().contains(point))
    }

    /// It is drawn in the text's colour, which shows on any theme's background.
    fn paint(&mut self, painter: &mut Painter) {
        let bounds = painter.bounds();
        let color: Color = painter.color();
        painter.rounded(bounds, painter.radii(), color.faded(0.08));

        let mut dashes = StrokeStyle::new(painter.line_width(1.0));
        dashes.dash = vec![dashes.width * 4.0, dashes.width * 3.0];
        let outline = painter.rounded_outline(dashes.width / 2.0);
        painter.stroke_path(&outline, &dashes, &color.faded(0.5).into(), bounds);

        let options = TextOptions { color: Some(color.faded(0.8)), ..label_options() };
        let label = Figure::Text(self.type_name.as_str().into(), bounds.center() / painter.scale(), options);
        painter.clipped(bounds, |painter| label.paint(painter));
    }
}
