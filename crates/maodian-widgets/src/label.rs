//! `Label`: plain text.

use maodian_core::{AccessibleRole, Kind, Painter, PropertyKey, Ui, Value, Vec2, View, Widget, WidgetId, WidgetType};

use crate::caption::{CAPTION, Caption};
pub use crate::caption::{TEXT, TextAlign};
use crate::writing_mode::WITH_WRITING_MODE;

maodian_core::properties! {
    /// A label's properties, beside a caption's.
    pub LABEL;

    /// The text of each line after wrapping, as a list.
    LINES: Value = "lines", Kind::Data, "", [] [READ_ONLY];
}

#[derive(Default)]
struct Label(Caption);

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Plain text in one style. It wraps unless its width comes from the text.";
    WidgetType::new("Label", doc, Label::default)
        .role(AccessibleRole::Label)
        .shows_reload_errors(TEXT)
        .properties(CAPTION)
        .properties(WITH_WRITING_MODE)
        .properties(LABEL)
        .decoration()
        .draws_own_shadow()
}

impl Widget for Label {
    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        self.0.measure(view, width)
    }

    fn paint(&mut self, painter: &mut Painter) {
        self.0.paint_in(painter, painter.bounds().inset(painter.padding()), true);
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) -> Value {
        ui.view(me).map(|mut view| self.0.lines(&mut view)).unwrap_or_default()
    }
}
