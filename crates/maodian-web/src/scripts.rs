//! Data, messages and functions.

use maodian::Value;
use wasm_bindgen::prelude::*;

use crate::value::from_js;
use crate::{WebUi, thrown};

#[wasm_bindgen]
impl WebUi {
    /// Takes the messages that scripts have sent.
    #[wasm_bindgen(unchecked_return_type = "[string, unknown][]")]
    pub fn take_messages(&mut self) -> JsValue {
        let pair = |message: maodian::Message| Value::list([message.name.into(), message.value]);
        self.page.to_js(&Value::list(self.ui.take_messages().into_iter().map(pair)))
    }

    /// Gives a message to the scripts' listeners.
    pub fn post(&mut self, name: &str, value: &JsValue) -> Result<usize, JsError> {
        Ok(self.ui.post(name, from_js(value).map_err(thrown)?))
    }

    /// The data at a path.
    pub fn data(&self, path: &str) -> JsValue {
        self.page.to_js(&self.ui.data(path))
    }

    /// Writes the data at a path.
    pub fn set_data(&mut self, path: &str, value: &JsValue) -> Result<(), JsError> {
        from_js(value).and_then(|value| self.ui.set_data(path, value)).map_err(thrown)
    }

    /// Inserts an item into a list of the data. The first index is 0.
    pub fn insert_data(&mut self, list: &str, index: usize, value: &JsValue) -> Result<(), JsError> {
        from_js(value).and_then(|value| self.ui.insert_data(list, index, value)).map_err(thrown)
    }

    /// Removes an item from a list of the data, and returns it.
    pub fn remove_data(&mut self, list: &str, index: usize) -> Result<JsValue, JsError> {
        self.ui.remove_data(list, index).map(|item| self.page.to_js(&item)).map_err(thrown)
    }

    /// Runs Lua with the entry layout's globals.
    pub fn run_lua(&mut self, code: &str) -> Result<JsValue, JsError> {
        maodian::lua::eval(&mut self.ui, code).map(|value| self.page.to_js(&value)).map_err(thrown)
    }

    /// Calls a script's global function with an array of arguments.
    pub fn call_script(&mut self, name: &str, arguments: &JsValue) -> Result<JsValue, JsError> {
        let result = from_js(arguments).and_then(|arguments| self.ui.call_script(name, arguments.items()));
        result.map(|value| self.page.to_js(&value)).map_err(thrown)
    }

    /// Gives scripts a function, as `host.NAME(…)`. It may use the UI only through its `this`.
    pub fn register(&mut self, name: &str, function: js_sys::Function) {
        let page = self.page.clone();
        self.ui.register_function(name, move |ui, arguments| page.call(ui, &function, arguments));
    }
}
