//! What a UI's callbacks share with the page's script, and how they call it.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Function};
use maodian::{Clipboard, Error, Result, TextureAnswer, TextureProvider, Ui, Value};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use crate::WebUi;
use crate::value::{from_js, to_js};

#[derive(Default)]
pub(crate) struct Page {
    /// A browser only lets the clipboard be read during a paste, so the page copies text in and out of this. The flag
    /// says that the UI wrote it, and the page has not taken it yet.
    pub clipboard: RefCell<(Option<String>, bool)>,
    /// Gives the page's object for a widget's number.
    pub widget_maker: RefCell<Option<Function>>,
    /// The names of textures, each with whether it was requested rather than released.
    pub texture_news: RefCell<Vec<(String, bool)>>,
    /// Empty UIs, which take the real one's place while that is lent to a function of the page's.
    stand_ins: RefCell<Vec<Ui>>,
}

impl Page {
    pub(crate) fn to_js(&self, value: &Value) -> JsValue {
        to_js(value, self.widget_maker.borrow().as_ref())
    }

    /// Calls a function of the page's. The page's own [`WebUi`] is busy with the call that led here, so the function
    /// gets another as `this`, which holds the UI until it returns.
    pub(crate) fn call(self: &Rc<Self>, ui: &mut Ui, function: &Function, arguments: &[Value]) -> Result<Value> {
        let arguments: Array = arguments.iter().map(|argument| self.to_js(argument)).collect();
        let stand_in = self.stand_ins.borrow_mut().pop().unwrap_or_default();
        let lent = JsValue::from(WebUi { ui: std::mem::replace(ui, stand_in), renderer: None, page: self.clone() });
        let result = function.apply(&lent, &arguments);
        let lent = WebUi::try_from_js_value(lent).map_err(|_| Error::new("a function freed the UI that called it"))?;
        self.stand_ins.borrow_mut().push(std::mem::replace(ui, lent.ui));
        from_js(&result.map_err(|thrown| Error::new(describe(&thrown)))?)
    }
}

fn describe(thrown: &JsValue) -> String {
    match thrown.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => thrown.as_string().unwrap_or_else(|| format!("{thrown:?}")),
    }
}

pub(crate) struct PageClipboard(pub Rc<Page>);

impl Clipboard for PageClipboard {
    fn read(&mut self) -> Option<String> {
        self.0.clipboard.borrow().0.clone()
    }

    fn write(&mut self, text: &str) {
        self.0.clipboard.replace((Some(text.into()), true));
    }
}

/// Requests come in the middle of layout and painting, so the page hears of them afterwards.
pub(crate) struct PageTextures(pub Rc<Page>);

impl TextureProvider for PageTextures {
    fn request(&mut self, name: &str) -> TextureAnswer {
        self.0.texture_news.borrow_mut().push((name.into(), true));
        TextureAnswer::Pending
    }

    fn release(&mut self, name: &str) {
        self.0.texture_news.borrow_mut().push((name.into(), false));
    }
}
