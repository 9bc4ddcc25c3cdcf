//! Maodian in a browser. This is the WebAssembly half; `page/maodian.js` connects it to a canvas. For other targets
//! the crate is empty.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "the allocator and every WebGL call are unsafe")]

mod allocator;
mod input;
mod value;

use std::cell::RefCell;
use std::rc::Rc;

use maodian::files::{Archive, Vfs};
use maodian::gl::{GlRenderer, glow};
use maodian::{Clipboard, Error, Ui};
use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext, WebGlRenderingContext, console};

use self::value::{from_js, to_js};

/// A UI, as the page's script holds it. A game in Rust makes one [`From`] its own [`Ui`].
#[wasm_bindgen]
pub struct WebUi {
    ui: Ui,
    renderer: Option<GlRenderer>,
    clipboard: PageClipboard,
}

/// A browser only lets the clipboard be read during a paste, so the page copies text in and out of this.
#[derive(Clone, Default)]
struct PageClipboard(Rc<RefCell<(Option<String>, bool)>>);

impl Clipboard for PageClipboard {
    fn read(&mut self) -> Option<String> {
        self.0.borrow().0.clone()
    }

    fn write(&mut self, text: &str) {
        self.0.replace((Some(text.into()), true));
    }
}

impl From<Ui> for WebUi {
    fn from(mut ui: Ui) -> Self {
        std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
        maodian::lua::set_print(&mut ui, |line| console::log_1(&line.into()));
        let clipboard = PageClipboard::default();
        ui.set_clipboard(clipboard.clone());
        ui.set_default_loading(|| maodian::Loading::Spread);
        Self { ui, renderer: None, clipboard }
    }
}

impl AsMut<Ui> for WebUi {
    fn as_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}

fn thrown(error: impl ToString) -> JsError {
    JsError::new(&error.to_string())
}

#[wasm_bindgen]
impl WebUi {
    /// An empty UI with the standard widgets and Lua.
    pub fn create() -> Self {
        maodian::new_ui().into()
    }

    /// Adds a fallback font.
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.ui.add_font(bytes).map(drop).map_err(thrown)
    }

    /// Opens the project in a pack or a zip. `name` is for messages.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.ui.open_project(Vfs::from(Archive::from_bytes(name, bytes)?), None).map(drop).map_err(thrown)
    }

    /// Starts to draw with a WebGL context: at first, and after a lost one is restored.
    pub fn set_context(&mut self, context: JsValue) -> Result<(), JsError> {
        let context = match context.dyn_into::<WebGl2RenderingContext>() {
            Ok(context) => glow::Context::from_webgl2_context(context),
            Err(other) => {
                let context = other.dyn_into::<WebGlRenderingContext>();
                glow::Context::from_webgl1_context(context.map_err(|_| thrown("this browser has no WebGL"))?)
            }
        };
        // SAFETY: WebGL checks every call.
        self.renderer = Some(unsafe { GlRenderer::new(Rc::new(context)) }?);
        Ok(())
    }

    /// Sets the canvas's size and the part that a soft keyboard covers, in device pixels, and the device's scale.
    pub fn resize(&mut self, width: u32, height: u32, keyboard: f32, scale: f32) {
        self.ui.resize(width, height);
        self.ui.set_keyboard_height(keyboard);
        self.ui.set_device_scale(scale);
    }

    /// Lets time pass. Faults go to the console.
    pub fn update(&mut self, seconds: f64) {
        self.ui.update(seconds);
        for fault in self.ui.take_diagnostics().iter() {
            let text: JsValue = fault.to_string().into();
            if fault.is_error() {
                console::error_1(&text);
            } else {
                console::warn_1(&text);
            }
        }
    }

    /// Draws over what the canvas holds.
    pub fn draw(&mut self) -> Result<(), JsError> {
        // SAFETY: WebGL checks every call.
        Ok(self.renderer.as_mut().map_or(Ok(()), |renderer| unsafe { renderer.render(self.ui.frame()) })?)
    }

    /// The seconds that the next update can wait.
    pub fn sleep_time(&self) -> Option<f64> {
        self.ui.sleep_time()
    }

    /// The mouse pointer's shape, as the `cursor` property spells it.
    pub fn cursor(&self) -> Option<String> {
        self.ui.cursor().map(|cursor| cursor.name().into())
    }

    /// Takes the messages that scripts have sent.
    #[wasm_bindgen(unchecked_return_type = "[string, unknown][]")]
    pub fn take_messages(&mut self) -> JsValue {
        let pair = |message: maodian::Message| maodian::Value::list([message.name.into(), message.value]);
        to_js(&maodian::Value::list(self.ui.take_messages().into_iter().map(pair)))
    }

    /// Reads the text that `take_store` gave in an earlier run.
    pub fn load_store(&mut self, text: &str) -> Result<(), JsError> {
        self.ui.load_store(text).map_err(thrown)
    }

    /// The store as text to save, if it has changed.
    pub fn take_store(&mut self) -> Option<String> {
        self.ui.take_store()
    }

    /// Takes the names of the sounds to play.
    pub fn take_sounds(&mut self) -> Vec<String> {
        self.ui.take_sounds().iter().map(|sound| sound.name.to_string()).collect()
    }

    /// Gives a message to the scripts' listeners.
    pub fn post(&mut self, name: &str, value: &JsValue) -> Result<usize, JsError> {
        Ok(self.ui.post(name, from_js(value).map_err(thrown)?))
    }

    /// Writes the data at a path.
    pub fn set_data(&mut self, path: &str, value: &JsValue) -> Result<(), JsError> {
        from_js(value).and_then(|value| self.ui.set_data(path, value)).map_err(thrown)
    }

    /// Runs Lua with the entry layout's globals.
    pub fn run_lua(&mut self, code: &str) -> Result<JsValue, JsError> {
        maodian::lua::eval(&mut self.ui, code).map(|value| to_js(&value)).map_err(thrown)
    }

    /// Gives scripts a function, as `host.NAME(…)`. It must not use the UI.
    pub fn register(&mut self, name: &str, function: js_sys::Function) {
        self.ui.register_function(name, move |_, arguments| {
            let result = function.apply(&JsValue::UNDEFINED, &arguments.iter().map(to_js).collect());
            from_js(&result.map_err(|error| Error::new(format!("{error:?}")))?)
        });
    }
}
