//! A widget whose type a script implements.
//!
//! Layout and paint run no script. The script measures and draws in [`Widget::laid_out`], between rounds of layout, and
//! those passes use what it left: a size, and figures as a canvas keeps them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maodian_core::props::{COLOR, FONT, FONT_SIZE, PADDING};
use maodian_core::{
    Error, ErrorKind, Function, Input, Kind, Painter, PropertyKey, Result, Ui, Value, Vec2, View, Widget, WidgetId,
    WidgetType,
};
use rustc_hash::FxHashMap;

use super::placeholder::Placeholder;
use crate::canvas::{Drawing, METHODS, measure_text};
use crate::controls::size_of;

/// Each widget's state. It is kept outside the widget, since a script calls methods while its widget is running.
type Instances = Rc<RefCell<FxHashMap<WidgetId, Rc<Instance>>>>;

pub(super) fn base_type() -> WidgetType {
    let instances = Instances::default();
    let for_widgets = instances.clone();
    let make = move || Scripted { instances: for_widgets.clone(), me: None, own: Rc::default() };
    let base = WidgetType::new("", "", make)
        .hears_layout()
        .hears_showing()
        .hears(COLOR)
        .hears_states()
        .method("redraw", "Has its script measure and draw it again. From `draw`, that is in the next frame.")
        .method("measure_text", "`(text, options)`: the `width` and `height` of what `draw_text` would draw.")
        .method("edit", "`(property, value)`: writes a player's change, which keeps a binding and is written back. Returns whether the value changed.")
        .runs_methods(move |ui, me, method, arguments| {
            let instance = instances.borrow().get(&me).cloned();
            instance.map_or(Ok(Value::Nil), |instance| instance.call(ui, me, method, arguments))
        });
    METHODS.into_iter().fold(base, |base, (name, doc)| base.method(name, doc))
}

struct Scripted {
    instances: Instances,
    me: Option<WidgetId>,
    own: Rc<Instance>,
}

#[derive(Default)]
struct Instance {
    /// The script's functions by name, as of when `init` was called. `Nil` until then.
    script: RefCell<Value>,
    /// Shown for as long as the script is missing or faulty.
    placeholder: RefCell<Option<Placeholder>>,
    /// The properties that the script has yet to hear of.
    changes: RefCell<Vec<PropertyKey>>,
    needs_measure: Cell<bool>,
    /// The font, its size and the scale that it was measured with.
    lettering: RefCell<(Value, f32, f32)>,
    /// The content's size with no limit on its width, in logical units.
    natural_size: Cell<Vec2>,
    /// The content's height at the width that it was last given.
    fitted_height: Cell<f32>,
    fitted_width: Cell<Option<f32>>,
    drawing: RefCell<Drawing>,
    /// The size that the drawing is for, unless it is out of date.
    drawn_size: Cell<Option<Vec2>>,
    is_drawing: Cell<bool>,
}

impl Instance {
    /// Calls one of the script's functions with the widget as `self`. `None` if it has no such function.
    fn run(&self, ui: &mut Ui, me: WidgetId, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        let function = Function::from_value(self.script.borrow().field(name)).filter(|_| ui.is_alive(me))?;
        Some(function.call(ui, &[&[me.into()], arguments].concat()))
    }

    /// As [`run`](Self::run), but an error is reported.
    fn tell(&self, ui: &mut Ui, me: WidgetId, name: &str, arguments: &[Value]) -> Option<Value> {
        let result = self.run(ui, me, name, arguments)?;
        ui.report_failure(result)
    }

    /// Finds the script, and calls its `init` if it is new: at first, and for a widget that outlives a reload.
    fn start(&self, ui: &mut Ui, me: WidgetId) {
        let script = ui.type_script(me);
        let is_known = match (&script, &*self.script.borrow()) {
            (Value::Map(new), Value::Map(old)) => Rc::ptr_eq(new, old),
            (Value::Map(_), _) => false,
            _ => self.placeholder.borrow().is_some(),
        };
        if is_known {
            return;
        }
        let mut placeholder = script.is_nil().then(Placeholder::default);
        if let Some(placeholder) = &mut placeholder {
            _ = placeholder.created(ui, me);
        }
        self.placeholder.replace(placeholder);
        self.script.replace(script);
        self.changes.take();
        self.invalidate(ui, me);
        ui.request_measure(me);
        ui.request_paint(me);
        self.tell(ui, me, "init", &[]);
    }

    fn invalidate(&self, ui: &mut Ui, me: WidgetId) {
        self.needs_measure.set(true);
        self.drawn_size.set(None);
        ui.request_laid_out(me);
    }

    fn announce_changes(&self, ui: &mut Ui, me: WidgetId) {
        for key in self.changes.take() {
            let info = ui.widget_type_of(me).and_then(|ty| ty.own_properties().iter().find(|info| info.key == key));
            if let Some(name) = info.map(|info| info.name.replace('-', "_")) {
                self.tell(ui, me, "changed", &[name.into()]);
            }
        }
    }

    /// Returns whether the size changed, so that layout has to run again before it is drawn.
    fn measure(&self, ui: &mut Ui, me: WidgetId) -> bool {
        let lettering = (ui.get(me, FONT), ui.get(me, FONT_SIZE), ui.scale());
        if self.lettering.replace(lettering.clone()) != lettering {
            self.needs_measure.set(true);
            self.drawn_size.set(None);
        }
        if self.needs_measure.take() {
            self.fitted_width.set(None);
            let size = self.ask_size(ui, me, None);
            if self.natural_size.replace(size) != size {
                self.fitted_height.set(size.y);
                return true;
            }
        }
        let width = (size_of(ui, me).x - ui.get(me, PADDING).total().x).max(0.0);
        if self.fitted_width.replace(Some(width)) == Some(width) {
            return false;
        }
        // Its own width comes back rounded to whole pixels.
        let natural = self.natural_size.get();
        let is_natural = (width - natural.x).abs() * ui.scale() < 1.0;
        let height = if is_natural { natural.y } else { self.ask_size(ui, me, Some(width)).y };
        self.fitted_height.replace(height) != height
    }

    fn ask_size(&self, ui: &mut Ui, me: WidgetId, width: Option<f32>) -> Vec2 {
        let Some(answer) = self.tell(ui, me, "measure", &[width.map(Value::from_f32).into()]) else {
            return Vec2::ZERO;
        };
        match (answer.as_list().map(<[_]>::len), Kind::Pair.coerce(answer)) {
            (Some(2), Ok(Value::Pair(size))) => size.max(Vec2::ZERO),
            _ => {
                let error = script_fault(ui, me, "must return a width and a height from `measure`");
                ui.report_failure::<()>(Err(error));
                Vec2::ZERO
            }
        }
    }

    fn draw(&self, ui: &mut Ui, me: WidgetId) {
        let size = size_of(ui, me);
        if !ui.is_shown(me) || self.drawn_size.replace(Some(size)) == Some(size) {
            return;
        }
        self.drawing.borrow_mut().clear(ui, me);
        self.is_drawing.set(true);
        self.tell(ui, me, "draw", &[size.x, size.y].map(Value::from_f32));
        self.is_drawing.set(false);
    }

    fn call(&self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        match method {
            // A script that asks for another drawing while it draws is animating, and gets one in each frame.
            "redraw" if self.is_drawing.get() => ui.request_tick(me, 0.0),
            "redraw" => self.invalidate(ui, me),
            "measure_text" => return measure_text(ui, me, arguments),
            "edit" => return edit(ui, me, arguments),
            _ if METHODS.iter().all(|(name, _)| *name != method) => {
                self.start(ui, me);
                let missing = |ui: &Ui| script_fault(ui, me, &format!("has no function `{method}`"));
                return self.run(ui, me, method, arguments).unwrap_or_else(|| Err(missing(ui)));
            }
            _ if self.is_drawing.get() => self.drawing.borrow_mut().draw(ui, me, method, arguments)?,
            _ => {
                let message = format!("`{method}` works only in the `draw` of the widget's own script");
                return Err(Error::of(ErrorKind::Value, message, Some("`redraw` has that called".into())));
            }
        }
        Ok(Value::Nil)
    }
}

/// An error about a widget's script, at the widget's place.
fn script_fault(ui: &Ui, me: WidgetId, fault: &str) -> Error {
    let path = ui.widget_type_of(me).and_then(WidgetType::script).unwrap_or_default();
    let error = Error::of(ErrorKind::Value, format!("`{path}` {fault}"), None);
    match ui.place_of(me) {
        Some(place) => error.at(place),
        None => error,
    }
}

fn edit(ui: &mut Ui, me: WidgetId, arguments: &[Value]) -> Result<Value> {
    let (Some(name), Some(ty)) = (arguments.first().and_then(Value::as_str), ui.widget_type_of(me)) else {
        return Err(Error::of(ErrorKind::Value, "`edit` takes a property's name and a value", None));
    };
    let key = ty.property_named(name)?.key;
    ui.try_edit(me, key, arguments.get(1).cloned().unwrap_or_default()).map(Value::from)
}

impl Widget for Scripted {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.me = Some(me);
        self.instances.borrow_mut().insert(me, self.own.clone());
        ui.request_laid_out(me);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if !self.own.changes.borrow().contains(&property) {
            self.own.changes.borrow_mut().push(property);
        }
        self.own.invalidate(ui, me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.own.start(ui, me);
        self.own.announce_changes(ui, me);
        if self.own.measure(ui, me) {
            ui.request_measure(me);
            ui.request_laid_out(me);
        } else {
            self.own.draw(ui, me);
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.own.invalidate(ui, me);
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        if let Some(placeholder) = &mut *self.own.placeholder.borrow_mut() {
            return placeholder.measure(view, width);
        }
        let natural = self.own.natural_size.get();
        let height = if width.is_some() { self.own.fitted_height.get() } else { natural.y };
        (Vec2::new(natural.x, height) * view.scale()).map(f32::ceil)
    }

    fn paint(&mut self, painter: &mut Painter) {
        match &mut *self.own.placeholder.borrow_mut() {
            Some(placeholder) => placeholder.paint(painter),
            None => self.own.drawing.borrow().paint(painter),
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let answer = super::input::describe(ui, input).and_then(|input| self.own.tell(ui, me, "input", &[input]));
        answer == Some(Value::Bool(true))
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        if let Some(me) = self.me {
            self.instances.borrow_mut().remove(&me);
        }
    }
}
