//! Maodian in a browser. This is the WebAssembly half; the scripts in `page/` connect it to a canvas. For other targets
//! the crate is empty.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "the allocator and every WebGL call are unsafe")]

mod allocator;
mod drawing;
mod input;
mod page;
mod parts;
mod scripts;
mod value;
mod widgets;

use std::rc::Rc;

use maodian::files::{Archive, Vfs};
use maodian::gl::GlRenderer;
use maodian::{Diagnostic, Error, ErrorKind, Sides, Ui, Value};
use wasm_bindgen::prelude::*;
use web_sys::console;

use self::page::{Page, PageClipboard};
pub use self::parts::parts_for;

/// A UI, as the page's script holds it. A game in Rust makes one [`From`] its own [`Ui`].
#[wasm_bindgen]
pub struct WebUi {
    ui: Ui,
    renderer: Option<GlRenderer>,
    page: Rc<Page>,
}

impl From<Ui> for WebUi {
    fn from(mut ui: Ui) -> Self {
        std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
        maodian::lua::set_print(&mut ui, |line| console::log_1(&line.into()));
        let page = Rc::new(Page::default());
        ui.set_clipboard(PageClipboard(page.clone()));
        ui.set_default_loading(|| maodian::Loading::Spread);
        Self { ui, renderer: None, page }
    }
}

impl AsMut<Ui> for WebUi {
    fn as_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}

/// An error for the page, with a `kind`.
fn thrown(error: Error) -> JsError {
    let kind = match error.kind() {
        ErrorKind::File => "file",
        ErrorKind::Limit => "limit",
        ErrorKind::Removed => "removed",
        ErrorKind::Unknown => "unknown",
        ErrorKind::Value => "value",
        _ => "other",
    };
    let thrown = JsError::new(&error.to_string());
    // A new error is an object that takes any field.
    let _ = js_sys::Reflect::set(&thrown.clone().into(), &"kind".into(), &kind.into());
    thrown
}

fn file_error(error: maodian::files::FileError) -> JsError {
    thrown(Error::of(ErrorKind::File, error.to_string(), None))
}

fn describe_fault(fault: &Diagnostic) -> Value {
    let place = fault.place();
    Value::map::<_, Value>([
        ("isError", fault.is_error().into()),
        ("message", fault.message().into()),
        ("text", fault.to_string().into()),
        ("file", place.map(|place| place.source.path()).into()),
        ("line", place.map(|place| i64::from(place.line())).into()),
    ])
}

#[wasm_bindgen]
impl WebUi {
    /// An empty UI with the standard widgets and Lua.
    pub fn create() -> Self {
        maodian::new_ui().into()
    }

    /// Opens the project in a pack or a zip. `name` is for messages.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        let files = Vfs::from(Archive::from_bytes(name, bytes).map_err(file_error)?);
        self.ui.open_project(files, None).map(drop).map_err(thrown)
    }

    /// Lays the files of another pack or zip over the project's.
    pub fn mount(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.ui.files_mut().mount(Archive::from_bytes(name, bytes).map_err(file_error)?);
        Ok(())
    }

    /// A file of the project.
    pub fn read_file(&self, path: &str) -> Result<Vec<u8>, JsError> {
        Ok(self.ui.files().read(path).map_err(file_error)?.bytes.to_vec())
    }

    /// Adds a fallback font.
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.ui.add_font(bytes).map(drop).map_err(thrown)
    }

    /// As [`Ui::await_font_pieces`].
    pub fn await_font_pieces(&mut self) {
        self.ui.await_font_pieces();
    }

    /// As [`Ui::take_wanted_characters`].
    pub fn take_wanted_characters(&mut self) -> String {
        self.ui.take_wanted_characters().into_iter().collect()
    }

    /// As [`Ui::add_font_piece`].
    pub fn add_font_piece(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.ui.add_font_piece(bytes).map_err(thrown)
    }

    /// As [`Ui::give_up_on_characters`].
    pub fn give_up_on_characters(&mut self, characters: &str) {
        self.ui.give_up_on_characters(&characters.chars().collect::<Vec<_>>());
    }

    /// Sets the canvas's size and the part that a soft keyboard covers, in device pixels, and the device's scale.
    pub fn resize(&mut self, width: u32, height: u32, keyboard: f32, scale: f32) {
        self.ui.resize(width, height);
        self.ui.set_keyboard_height(keyboard);
        self.ui.set_device_scale(scale);
    }

    /// Sets how far notches reach in from the canvas's edges, in device pixels.
    pub fn set_safe_insets(&mut self, left: f32, top: f32, right: f32, bottom: f32) {
        self.ui.set_safe_insets(Sides::new(left, top, right, bottom));
    }

    /// Device pixels to a logical unit.
    pub fn scale(&self) -> f32 {
        self.ui.scale()
    }

    /// Lets time pass.
    pub fn update(&mut self, seconds: f64) {
        self.ui.update(seconds);
    }

    /// The seconds that the next update can wait.
    pub fn sleep_time(&self) -> Option<f64> {
        self.ui.sleep_time()
    }

    /// The mouse pointer's shape, as the `cursor` property spells it.
    pub fn cursor(&self) -> Option<String> {
        self.ui.cursor().map(|cursor| cursor.name().into())
    }

    /// Takes the warnings and errors that no call could throw.
    #[wasm_bindgen(unchecked_return_type = "{ isError: boolean, message: string, text: string, \
        file?: string | null, line?: number | null }[]")]
    pub fn take_faults(&mut self) -> JsValue {
        self.page.to_js(&Value::list(self.ui.take_diagnostics().iter().map(describe_fault)))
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

    /// The language of the messages.
    pub fn language(&self) -> String {
        self.ui.language().into()
    }

    /// Changes the language of the messages.
    pub fn set_language(&mut self, language: &str) {
        self.ui.set_language(language);
    }
}
