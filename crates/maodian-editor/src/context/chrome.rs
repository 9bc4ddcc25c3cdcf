//! Reading and changing the editor's own widgets.

use std::rc::Rc;

use maodian::{Input, Value, WidgetId};

use super::notices;
use super::state::Context;
use crate::model::fault;
use crate::model::fault::{Fault, Result};
use crate::model::sketch::{Drawing, Sketch};

impl Context {
    /// A widget of the chrome.
    ///
    /// # Errors
    /// When there is none with this id.
    pub fn find(&self, id: &str) -> Result<WidgetId> {
        Ok(maodian::Player::find(&self.ui, id)?)
    }

    /// Writes a property of a widget of the chrome.
    ///
    /// # Errors
    /// When there is no such widget or property.
    pub fn put(&mut self, widget: WidgetId, property: &str, value: impl Into<Value>) -> Result {
        Ok(self.ui.set(widget, property, value)?)
    }

    /// A property of a chrome's widget, as text.
    pub fn read(&mut self, widget: WidgetId, property: &str) -> String {
        self.ui.value(widget, property).map(|value| value.to_string()).unwrap_or_default()
    }

    /// Sets data that the chrome's layouts bind to.
    ///
    /// # Errors
    /// When `path` is not a path.
    pub fn show(&mut self, path: &str, value: impl Into<Value>) -> Result {
        Ok(self.ui.set_data(path, value.into())?)
    }

    /// One of the editor's messages, in its language; the name itself if there is none.
    pub fn text(&self, message: &str) -> String {
        self.text_with(message, Value::Nil)
    }

    /// As [`text`](Self::text), with a map of the message's variables.
    pub fn text_with(&self, message: &str, variables: Value) -> String {
        fault::translate(&self.ui, message, &variables)
    }

    /// Shows the user why something failed, if it did.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault: Fault| notices::show_error(self, &fault)).ok()
    }

    /// Has a `<Sketch>` of the chrome draw these shapes.
    pub fn draw(&mut self, sketch: WidgetId, drawing: Drawing) {
        self.ui.with(sketch, |own: &mut Sketch, ui| {
            if own.drawing != drawing {
                own.drawing = drawing;
                ui.request_paint(sketch);
            }
        });
    }

    /// Calls `handler` with the pointer's input to a `<Sketch>`.
    pub fn on_input(&mut self, sketch: WidgetId, handler: impl Fn(&mut Self, &Input) -> Result + 'static) {
        let queue = self.hooks.queue.clone();
        let handler = Rc::new(handler);
        let sink = move |input: Input| {
            let handler = handler.clone();
            queue.push(move |context| handler(context, &input));
        };
        self.ui.with(sketch, |own: &mut Sketch, _| own.sink = Some(Rc::new(sink)));
    }

    /// Adds a widget, or an instance of a component that `parent`'s layout knows, to the chrome.
    ///
    /// # Errors
    /// When there is no such type or property.
    pub fn make(&mut self, parent: WidgetId, ty: &str, properties: &[(&str, Value)]) -> Result<WidgetId> {
        let scope = self.ui.scope_of(parent).unwrap_or_else(|| self.ui.host_scope().clone());
        let widget = self.ui.create_in(&scope, ty)?;
        for (name, value) in properties {
            self.ui.set(widget, *name, value.clone())?;
        }
        self.ui.add(parent, widget)?;
        Ok(widget)
    }

    /// Brings a row, counted from 0, of a list of the chrome into view.
    ///
    /// # Errors
    /// When the widget is not a list.
    pub fn scroll_to_row(&mut self, list: WidgetId, row: usize) -> Result {
        // Reading a rectangle brings the list's rows up to date with its data.
        self.ui.rect(list);
        if self.ui.value(list, "count")?.as_int().is_some_and(|count| (row as i64) < count) {
            self.ui.call(list, "scroll_to_index", &[Value::from(row + 1), "nearest".into(), false.into()])?;
        }
        Ok(())
    }

    /// Removes a widget's children.
    ///
    /// # Errors
    /// When the widget is gone.
    pub fn clear(&mut self, widget: WidgetId) -> Result {
        let children: Vec<_> = self.ui.children(widget).collect();
        for child in children {
            self.ui.remove(child)?;
        }
        Ok(())
    }

    pub(crate) fn start_typing(&mut self, field: WidgetId, text: &str) -> Result {
        self.ui.set(field, "text", text)?;
        self.ui.focus(field);
        self.ui.call(field, "select_all", &[])?;
        Ok(())
    }
}
