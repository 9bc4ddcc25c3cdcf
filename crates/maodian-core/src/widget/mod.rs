//! What a widget type implements, and how the core calls it.

mod calls;
mod described;
mod mismatch;
mod names;
mod registry;
mod role;
mod widget_type;

use std::any::Any;

use maodian_value::{Value, Vec2, VectorPath, WidgetId};

pub(crate) use self::calls::{Calls, Notice, Widgets};
pub(crate) use self::registry::Registry;
pub use self::role::AccessibleRole;
pub use self::widget_type::{MemberInfo, WidgetType};
use crate::{Event, FillRule, Input, Painter, PropertyKey, Result, Ui, View};

/// The behaviour of a widget type. Every method has a default that does nothing.
///
/// The core keeps the properties, places the widget and draws its background, border and shadow. Methods that get
/// the [`Ui`] may change anything. Events that they emit, and changes to the widget's own properties, are delivered
/// once they return; rectangles that they read are those of the last layout.
///
/// Measuring and painting are in device pixels, so that the result is sharp. All else is in logical units.
#[allow(unused_variables)]
pub trait Widget: Any {
    /// The widget exists, with the constant values from its layout and styles, but no children, bindings or parent.
    /// This is the place to [add parts](Ui::add_part).
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        Ok(())
    }

    /// A property that is declared with [`Affects::NOTIFY`](crate::Affects::NOTIFY) changed.
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {}

    /// Children came, went or moved, if its type [asks](WidgetType::hears_children). It is called before layout.
    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {}

    /// The size of its content, without padding, when it has `width` to fill or else as much as it likes.
    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        Vec2::ZERO
    }

    /// Its size, its font, the scale or a rectangle among its children changed, if its type
    /// [asks](WidgetType::hears_layout). What it changes here is laid out in the same frame.
    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {}

    /// Draws over its background and under its border and children. The result is kept until something changes.
    fn paint(&mut self, painter: &mut Painter) {}

    /// For `backdrop`: its shape, in device pixels from its corner. With `None`, that is its rounded rectangle.
    fn outline(&mut self, view: &mut View) -> Option<(VectorPath, FillRule)> {
        None
    }

    /// For `hit="shape"`: whether it covers a point, in device pixels from its corner. With `None`, that is where the
    /// images and paths that it paints are opaque, or with none of those its rounded rectangle.
    fn covers(&mut self, view: &mut View, point: Vec2) -> Option<bool> {
        None
    }

    /// Input for it or, unless they used it, its descendants. Returns whether it used the input.
    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        false
    }

    /// An event of its own, or one that bubbles from a part or descendant, before the widget's handlers get it.
    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {}

    /// The time that it asked for with [`Ui::request_tick`] has come.
    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {}

    /// The widgets that it keeps [detached](Ui::detach) for later. They are removed with it.
    fn reserves(&self) -> Vec<WidgetId> {
        Vec::new()
    }

    /// The value of a [computed](crate::Storage::COMPUTED) property.
    fn read(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> Value {
        Value::Nil
    }

    /// Runs a [method](WidgetType::method) of its type for a script or the game.
    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        Ok(Value::Nil)
    }
}

/// A widget that is only its common properties.
impl Widget for () {}
