//! Drives and draws a UI in Rust tests, with no window, no installed font and no real clock.
//!
//! A [`Harness`] panics at the first sign of a fault: a layout that warns, a handler's error, an unknown id.
//!
//! Input such as [`Harness::click`] runs a frame by itself, and [`Harness::stats`] then gives its cost. A write such as
//! [`Harness::set`] runs none: follow it with [`Harness::frame`].
//!
//! ```
//! use maodian_core::WidgetType;
//! use maodian_testing::Harness;
//!
//! let mut test = Harness::with(|ui| ui.register(WidgetType::new("Box", "A plain rectangle.", || ())));
//! test.open(r#"<Box id="a" side="bottom-right" size="100 40" background="red"/>"#);
//! assert_eq!(test.rect("a"), [1180.0, 680.0, 100.0, 40.0]);
//! assert_eq!(test.pixel(1200, 700), [255, 0, 0, 255]);
//!
//! let events = test.record("a", &["press", "click"]);
//! assert!(test.click("a"));
//! assert_eq!(events.take_names(), ["press", "click"]);
//! ```

mod input;
mod monkey;
mod picture;
mod record;

use std::fmt::Display;

use maodian_core::{Diagnostics, Player, Stats, Ui, Value, Vec2, WidgetId};
pub use maodian_soft::Canvas;
use maodian_soft::SoftRenderer;
use maodian_vfs::Memory;

pub use self::monkey::Monkey;
pub use self::picture::save_png;
pub use self::record::Recording;

/// A [`Ui`] under test. Chinese is drawn with [`maodian_text::test_font`], in which each character is one em wide.
pub struct Harness {
    /// The UI, for anything that the harness has no method for.
    pub ui: Ui,
    /// The simulated player that gives the UI input.
    pub player: Player,
    renderer: SoftRenderer,
    allows_diagnostics: bool,
}

/// Names a widget: an id as [`Ui::find`] takes it, or a handle.
pub trait Locator {
    /// The widget. Panics if there is none.
    #[track_caller]
    fn locate(self, ui: &Ui) -> WidgetId;
}

impl Locator for WidgetId {
    fn locate(self, _: &Ui) -> WidgetId {
        self
    }
}

impl Locator for &str {
    fn locate(self, ui: &Ui) -> WidgetId {
        expect(Player::find(ui, self))
    }
}

impl Locator for &String {
    fn locate(self, ui: &Ui) -> WidgetId {
        self.as_str().locate(ui)
    }
}

/// What a registration function returns: nothing, or a result.
pub trait Outcome {
    /// Panics if it is an error.
    #[track_caller]
    fn check(self);
}

impl Outcome for () {
    fn check(self) {}
}

impl<T, E: Display> Outcome for Result<T, E> {
    fn check(self) {
        expect(self);
    }
}

#[track_caller]
fn expect<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl Harness {
    /// Takes over a UI, and replaces the system's fonts with the test font.
    #[track_caller]
    pub fn new(mut ui: Ui) -> Self {
        ui.set_system_fonts(false);
        ui.add_font(maodian_text::test_font()).check();
        Self { ui, player: Player::new(), renderer: SoftRenderer::new(), allows_diagnostics: false }
    }

    /// Starts with an empty 1280×720 UI, to which `register` adds widget types or a script language.
    #[track_caller]
    pub fn with<R: Outcome>(register: impl FnOnce(&mut Ui) -> R) -> Self {
        let mut ui = Ui::new();
        register(&mut ui).check();
        Self::new(ui)
    }

    /// Sets the window's size in device pixels, and the device's scale.
    #[must_use]
    pub fn screen(mut self, width: u32, height: u32, scale: f32) -> Self {
        self.ui.resize(width, height);
        self.ui.set_device_scale(scale);
        self
    }

    /// Adds a file to the project, or replaces it.
    pub fn file(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.ui.files_mut().mount(Memory::new().with(path, bytes));
        self
    }

    /// Opens XML as `main.xml` and runs a frame. The `<Layout>` around it may be left out. Returns the first widget.
    #[track_caller]
    pub fn open(&mut self, xml: &str) -> WidgetId {
        if xml.contains("<Layout") {
            self.file("main.xml", xml);
        } else {
            self.file("main.xml", format!("<Layout>{xml}</Layout>"));
        }
        self.open_file("main.xml")
    }

    /// Opens one of the project's layouts and runs a frame. Returns the first widget.
    #[track_caller]
    pub fn open_file(&mut self, path: &str) -> WidgetId {
        let first = expect(self.ui.open(path));
        self.frame();
        first
    }

    /// Stops warnings and errors from failing the test, so that it can [take](Self::diagnostics) them.
    pub fn allow_diagnostics(&mut self) -> &mut Self {
        self.allows_diagnostics = true;
        self
    }

    /// Takes the warnings and errors so far.
    pub fn diagnostics(&mut self) -> Diagnostics {
        self.ui.take_diagnostics()
    }

    /// The widget with this id.
    #[track_caller]
    pub fn find(&self, id: &str) -> WidgetId {
        id.locate(&self.ui)
    }

    /// A part of a composite widget.
    #[track_caller]
    pub fn part(&self, owner: impl Locator, name: &str) -> WidgetId {
        expect(self.ui.part(owner.locate(&self.ui), name).ok_or_else(|| format!("it has no part `{name}`")))
    }

    /// A widget's `x, y, width, height` on the screen, in logical units.
    #[track_caller]
    pub fn rect(&mut self, widget: impl Locator) -> [f32; 4] {
        let rect = expect(self.ui.rect(widget.locate(&self.ui)).ok_or("the widget is not on the screen"));
        [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]
    }

    /// The middle of a widget as it is drawn.
    #[track_caller]
    pub fn middle(&mut self, widget: impl Locator) -> Vec2 {
        let widget = widget.locate(&self.ui);
        expect(Player::middle(&mut self.ui, widget))
    }

    /// Whether neither a widget nor an ancestor is hidden.
    #[track_caller]
    pub fn is_shown(&self, widget: impl Locator) -> bool {
        self.ui.is_shown(widget.locate(&self.ui))
    }

    /// A property, as a script sees it.
    #[track_caller]
    pub fn value(&mut self, widget: impl Locator, property: &str) -> Value {
        expect(self.ui.value(widget.locate(&self.ui), property)).to_plain()
    }

    /// A property that is a string.
    #[track_caller]
    pub fn string(&mut self, widget: impl Locator, property: &str) -> String {
        let value = self.value(widget, property);
        expect(value.as_str().ok_or_else(|| format!("`{property}` is {value:?}, not a string"))).to_owned()
    }

    /// A property that is a number.
    #[track_caller]
    pub fn number(&mut self, widget: impl Locator, property: &str) -> f64 {
        let value = self.value(widget, property);
        expect(value.as_number().ok_or_else(|| format!("`{property}` is {value:?}, not a number")))
    }

    /// A widget's `text`.
    #[track_caller]
    pub fn text(&mut self, widget: impl Locator) -> String {
        self.string(widget, "text")
    }

    /// Writes a property. No frame is run.
    #[track_caller]
    pub fn set(&mut self, widget: impl Locator, property: &str, value: impl Into<Value>) {
        expect(self.ui.set(widget.locate(&self.ui), property, value));
    }

    /// Calls a widget's method. No frame is run.
    #[track_caller]
    pub fn call(&mut self, widget: impl Locator, method: &str, arguments: &[Value]) -> Value {
        expect(self.ui.call(widget.locate(&self.ui), method, arguments))
    }

    /// What the last frame cost.
    pub fn stats(&self) -> Stats {
        self.ui.stats()
    }

    #[track_caller]
    fn check_diagnostics(&mut self) {
        if !self.allows_diagnostics {
            let diagnostics = self.ui.take_diagnostics();
            assert!(diagnostics.is_empty(), "{diagnostics}");
        }
    }
}
