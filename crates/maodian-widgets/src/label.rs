//! `Label`: plain text.

use maodian_core::{
    AccessibleRole, FromValue, Kind, Painter, PropertyKey, Ui, Value, Vec2, View, Widget, WidgetId, WidgetType,
};

use crate::caption::{CAPTION, Caption};
pub use crate::caption::{TEXT, TextAlign};
use crate::writing_mode::WITH_WRITING_MODE;

maodian_core::properties! {
    /// A label's properties, beside a caption's.
    pub LABEL;

    /// The text of each line after wrapping, as a list.
    LINES: Value = "lines", Kind::Data, "", [] [READ_ONLY];
}

maodian_core::properties! {
    /// For the widgets that are as large as their text or picture.
    pub(crate) WITH_EMPTY_SIZE;

    /// Its `auto` width and height while it has no text or picture, so that what is anchored to it keeps its place.
    EMPTY_SIZE: Option<Vec2> = "empty-size", Kind::Pair, "", [MEASURE];
}

/// What a widget with nothing to show measures, if it has an `empty-size`.
pub(crate) fn empty_size(view: &View) -> Option<Vec2> {
    Some((Vec2::from_value(view.find(EMPTY_SIZE)?) * view.scale() - view.padding().total()).max(Vec2::ZERO))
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
        .properties(WITH_EMPTY_SIZE)
        .properties(LABEL)
        .decoration()
        .draws_own_shadow()
}

impl Widget for Label {
    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        let size = self.0.measure(view, width);
        if self.0.is_empty() { empty_size(view).unwrap_or(size) } else { size }
    }

    fn paint(&mut self, painter: &mut Painter) {
        self.0.paint_in(painter, painter.bounds().inset(painter.padding()), true);
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) -> Value {
        ui.view(me).map(|mut view| self.0.lines(&mut view)).unwrap_or_default()
    }
}
