//! A row of dots, as for a skill's rank or combo points.

use maodian::props::FOCUSABLE;
use maodian::{Color, Event, Input, Key, Kind, MouseButton, Painter, Rect, Result, Ui, Value, Vec2, View};
use maodian::{Widget, WidgetId, WidgetType};

// This one table serves layouts, scripts, styles, bindings, animation and the checker.
maodian::properties! {
    PIPS;
    /// How many dots there are, up to 100.
    COUNT: i64 = "count", Kind::Integer, "5", [MEASURE PAINT];
    /// How many are lit.
    VALUE: i64 = "value", Kind::Integer, "0", [PAINT];
    /// The colour of a lit dot.
    LIT: Color = "lit", Kind::Color, "gold", [PAINT];
}

/// The room for one dot, and the margin around it, in logical units.
const CELL: f32 = 28.0;
const MARGIN: f32 = 4.0;
const MOST: i64 = 100;

const THEME: &str = r#"<Layout>
  <Style for="Pips" lit="{palette.warning}" color="{palette.border_strong}" cursor="hand" radius="14">
    <When state="focus-visible" ring="2 {palette.accent}"/>
  </Style>
</Layout>"#;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Pips", "A row of dots that the player lights up to one of them.", || Pips)
        .properties(PIPS)
        .default(FOCUSABLE, "true")
        .method("reset", "Puts every dot out.")
        .theme(THEME)
}

struct Pips;

impl Widget for Pips {
    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        Vec2::new(view.get(COUNT).clamp(0, MOST) as f32, 1.0) * CELL * view.scale()
    }

    fn paint(&mut self, painter: &mut Painter) {
        let scale = painter.scale();
        let (margin, size) = ((MARGIN * scale).round(), ((CELL - 2.0 * MARGIN) * scale).round());
        for index in 0..painter.get(COUNT).min(MOST) {
            let dot = Rect::new((index as f32 * CELL * scale).round() + margin, margin, size, size);
            let color = if index < painter.get(VALUE) { painter.get(LIT) } else { painter.color() };
            painter.rounded(dot, [size / 2.0; 4], color);
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let wanted = match input {
            Input::Down(press) if press.button == MouseButton::Primary => (press.local.x / CELL) as i64 + 1,
            Input::Key(Key::Left, _) => ui.get(me, VALUE).saturating_sub(1),
            Input::Key(Key::Right, _) => ui.get(me, VALUE).saturating_add(1),
            _ => return false,
        };
        let value = wanted.min(ui.get(me, COUNT)).clamp(0, MOST);
        // Unlike `set`, `edit` keeps a binding and writes back through it.
        if ui.edit(me, VALUE, value) {
            ui.emit(Event::new("change", me).with("value", value));
        }
        true
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, _reset: &str, _: &[Value]) -> Result<Value> {
        ui.edit(me, VALUE, 0);
        Ok(Value::Nil)
    }
}
