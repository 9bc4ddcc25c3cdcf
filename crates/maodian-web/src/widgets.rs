//! Layouts and widgets. The page names a widget by its handle's 64 bits.

use maodian::{
    Error, ErrorKind, Event, ListenerId, Modifiers, OpenOptions, Player, Pointer, Ui, Value, Vec2, WidgetId,
};
use wasm_bindgen::prelude::*;

use crate::value::from_js;
use crate::{WebUi, thrown};

/// The event as Lua's handlers see it.
fn describe_event(ui: &Ui, event: &Event) -> Value {
    let mut fields: Vec<(String, Value)> = Vec::new();
    let mut add = |name: &str, value: Value| fields.push((name.replace('-', "_"), value));
    add("name", event.name.clone().into());
    add("target", event.target.into());
    add("button", event.button.name().into());
    add("x", Value::from_f32(event.position.x));
    add("y", Value::from_f32(event.position.y));
    if let Pointer::Finger(finger) = event.pointer {
        add("finger", finger.cast_signed().into());
    }
    for (name, modifier) in
        [("shift", Modifiers::SHIFT), ("ctrl", Modifiers::CTRL), ("alt", Modifiers::ALT), ("meta", Modifiers::META)]
    {
        add(name, event.modifiers.contains(modifier).into());
    }
    for name in ["item", "index", "source_index"] {
        if let Some(named) = ui.scope_of(event.target).and_then(|scope| ui.name(&scope, name)) {
            add(name, ui.named_value(&named).clone());
        }
    }
    for (name, value) in event.fields() {
        add(name, value.clone());
    }
    Value::from_fields(fields)
}

impl WebUi {
    fn alive(&self, bits: u64) -> Result<WidgetId, JsError> {
        let widget = WidgetId::from_bits(bits);
        let widget = widget.ok_or_else(|| thrown(Error::of(ErrorKind::Value, "this is not a widget", None)))?;
        self.ui.check_alive(widget).map_err(thrown)?;
        Ok(widget)
    }
}

#[wasm_bindgen]
impl WebUi {
    /// Sets the function that gives the page's object for a widget, where one is part of a value. That object has the
    /// widget's number under `Symbol.for("maodian.widget")`.
    pub fn set_widget_maker(&mut self, maker: js_sys::Function) {
        self.page.widget_maker.replace(Some(maker));
    }

    /// Opens a layout, with the arguments and options of Lua's `ui.open`.
    pub fn open_layout(&mut self, path: &str, args: &JsValue, options: &JsValue) -> Result<u64, JsError> {
        let options = from_js(options).and_then(|options| OpenOptions::from_value(&options)).map_err(thrown)?;
        from_js(args).and_then(|args| self.ui.open_with(path, args, &options)).map(WidgetId::to_bits).map_err(thrown)
    }

    /// Closes the layout that a widget belongs to, unless it is closed.
    pub fn close_layout(&mut self, widget: u64) {
        if let Some(layout) = WidgetId::from_bits(widget).and_then(|widget| self.ui.layout_of_widget(widget)).cloned() {
            self.ui.close(&layout);
        }
    }

    /// Closes the newest layout or the add-on with this path, and returns whether one was open.
    pub fn close_path(&mut self, path: &str) -> bool {
        let Ok(path) = maodian::files::resolve("", path) else { return false };
        let own = self.ui.layouts_of(None).filter(|layout| layout.path().eq_ignore_ascii_case(&path)).last();
        let layout = own.or_else(|| self.ui.layouts_of(Some(self.ui.add_on_at(&path)?)).next()).cloned();
        layout.inspect(|layout| self.ui.close(layout)).is_some()
    }

    /// As [`Ui::go_back`].
    pub fn go_back(&mut self) -> bool {
        self.ui.go_back()
    }

    /// The screen.
    pub fn root(&self) -> u64 {
        self.ui.root().to_bits()
    }

    /// The widget with an id, or an error that suggests another id.
    pub fn require(&self, id: &str) -> Result<u64, JsError> {
        Player::find(&self.ui, id).map(WidgetId::to_bits).map_err(thrown)
    }

    /// The widget with an id in any layout, or else as the scripts of the widget `from` find it.
    pub fn find(&self, id: &str, from: Option<u64>) -> Result<Option<u64>, JsError> {
        let found = match from {
            Some(from) => self.ui.scope_of(self.alive(from)?).and_then(|scope| self.ui.find_in(&scope, id)),
            None => self.ui.find(id),
        };
        Ok(found.map(WidgetId::to_bits))
    }

    /// The widget that takes the pointer at a point, in logical units.
    pub fn widget_at(&mut self, x: f32, y: f32) -> Option<u64> {
        self.ui.widget_at(Vec2::new(x, y)).map(WidgetId::to_bits)
    }

    /// The widget that has the focus.
    pub fn focused(&self) -> Option<u64> {
        self.ui.focused().map(WidgetId::to_bits)
    }

    /// Gives a widget the focus, and returns whether it took it.
    pub fn focus(&mut self, widget: u64) -> Result<bool, JsError> {
        Ok(self.ui.focus(self.alive(widget)?))
    }

    /// Takes the focus from the widget that has it.
    pub fn clear_focus(&mut self) {
        self.ui.clear_focus();
    }

    /// Whether a widget has not been removed.
    pub fn is_alive(&self, widget: u64) -> bool {
        WidgetId::from_bits(widget).is_some_and(|widget| self.ui.is_alive(widget))
    }

    /// The name of a widget's type.
    pub fn type_name(&self, widget: u64) -> Result<String, JsError> {
        Ok(self.ui.type_name(self.alive(widget)?).unwrap_or_default().into())
    }

    /// A widget's parent.
    pub fn parent(&self, widget: u64) -> Result<Option<u64>, JsError> {
        Ok(self.ui.parent(self.alive(widget)?).map(WidgetId::to_bits))
    }

    /// A widget's children.
    pub fn children(&self, widget: u64) -> Result<Vec<u64>, JsError> {
        Ok(self.ui.children(self.alive(widget)?).map(WidgetId::to_bits).collect())
    }

    /// Makes a widget or a component's instance with an object of properties, and adds it to `parent`.
    pub fn add(&mut self, parent: u64, type_name: &str, properties: &JsValue) -> Result<u64, JsError> {
        let parent = self.alive(parent)?;
        let properties = from_js(properties).map_err(thrown)?;
        let scope = self.ui.scope_of(parent).unwrap_or_else(|| self.ui.host_scope().clone());
        let child = self.ui.create_in(&scope, type_name).map_err(thrown)?;
        let set = properties.fields().try_for_each(|(name, value)| self.ui.set(child, name.as_str(), value.clone()));
        if let Err(error) = set.and_then(|()| self.ui.add(parent, child)) {
            self.ui.remove(child).map_err(thrown)?;
            return Err(thrown(error));
        }
        Ok(child.to_bits())
    }

    /// Removes a widget.
    pub fn remove(&mut self, widget: u64) -> Result<(), JsError> {
        self.ui.remove(self.alive(widget)?).map_err(thrown)
    }

    /// A widget's property.
    pub fn value(&mut self, widget: u64, name: &str) -> Result<JsValue, JsError> {
        self.ui.value(self.alive(widget)?, name).map(|value| self.page.to_js(&value)).map_err(thrown)
    }

    /// Sets a widget's property.
    pub fn set_value(&mut self, widget: u64, name: &str, value: &JsValue) -> Result<(), JsError> {
        let widget = self.alive(widget)?;
        from_js(value).and_then(|value| self.ui.set(widget, name, value)).map_err(thrown)
    }

    /// Turns a widget's state on or off.
    pub fn set_state(&mut self, widget: u64, state: &str, is_on: bool) -> Result<(), JsError> {
        self.ui.set_state(self.alive(widget)?, state, is_on).map_err(thrown)
    }

    /// Whether a widget is in a state.
    pub fn has_state(&self, widget: u64, state: &str) -> Result<bool, JsError> {
        Ok(self.ui.has_state(self.alive(widget)?, state))
    }

    /// Calls a method of a widget's type with an array of arguments.
    pub fn call_method(&mut self, widget: u64, method: &str, arguments: &JsValue) -> Result<JsValue, JsError> {
        let widget = self.alive(widget)?;
        let result = from_js(arguments).and_then(|arguments| self.ui.call(widget, method, arguments.items()));
        result.map(|value| self.page.to_js(&value)).map_err(thrown)
    }

    /// Plays one of a widget's timelines.
    pub fn play(&mut self, widget: u64, timeline: &str) -> Result<(), JsError> {
        self.ui.timeline(self.alive(widget)?, timeline).and_then(|timeline| self.ui.play(timeline)).map_err(thrown)
    }

    /// The left, top, right and bottom of a widget as it is drawn, in logical units.
    pub fn edges(&mut self, widget: u64) -> Result<Vec<f32>, JsError> {
        Ok(self.ui.drawn_rect(self.alive(widget)?).unwrap_or_default().edges().into())
    }

    /// Sets many widgets' `pos`, from an x and a y for each.
    pub fn place_many(&mut self, widgets: &[u64], positions: &[f32]) {
        let places = widgets.iter().zip(positions.as_chunks().0);
        self.ui.place_many(places.filter_map(|(bits, &[x, y])| Some((WidgetId::from_bits(*bits)?, Vec2::new(x, y)))));
    }

    /// Adds a handler, which stops the event by returning true. It may use the UI only through its `this`.
    pub fn on(&mut self, widget: u64, event: &str, handler: js_sys::Function) -> Result<u64, JsError> {
        let page = self.page.clone();
        let listener = self.ui.on(self.alive(widget)?, event, move |ui, event| {
            let described = describe_event(ui, event);
            if page.call(ui, &handler, &[described])?.is_truthy() {
                event.stop();
            }
            Ok(())
        });
        listener.map(ListenerId::to_bits).map_err(thrown)
    }

    /// Removes a handler.
    pub fn off(&mut self, widget: u64, listener: u64) {
        if let Some(widget) = WidgetId::from_bits(widget) {
            self.ui.off(widget, ListenerId::from_bits(listener));
        }
    }
}
