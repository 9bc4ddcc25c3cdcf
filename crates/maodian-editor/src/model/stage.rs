//! The runtimes behind the canvas.

use maodian::{Affine, Diagnostic, Fit, Sides, Ui, Vec2, WidgetId};
use maodian_document::NodeId;

use super::device::Device;
use super::options::Options;
use super::preview::Preview;

/// The active document as the runtime builds it.
pub struct Stage {
    /// What is drawn, at the canvas's zoom.
    pub view: Preview,
    /// The same layout at one pixel per unit, which is never drawn. Edits measure here, so that they don't depend on
    /// the zoom.
    pub(crate) model: Preview,
    /// In play mode, the layout with its scripts.
    pub(crate) game: Option<Ui>,
    pub(crate) problems: Vec<Diagnostic>,
    /// The language that is previewed, unless it is the project's default.
    pub(crate) language: Option<String>,
    pub(crate) device: Device,
    pub(crate) ui_scale: f32,
    pub(crate) is_model_stale: bool,
    pub(crate) is_view_stale: bool,
    /// The model was patched, and the view has yet to be.
    pub(crate) is_view_behind: bool,
    /// The selection has changed since the previews revealed it.
    pub(crate) is_reveal_stale: bool,
    /// The elements at which there are problems.
    pub(crate) troubled: Vec<NodeId>,
    /// The elements that the view's last patch changed.
    pub(crate) patched: Vec<NodeId>,
}

impl Stage {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            view: Preview::new(options),
            model: Preview::new(options),
            game: None,
            problems: Vec::new(),
            language: None,
            device: Device::PRESETS[0].1,
            ui_scale: 1.0,
            is_model_stale: true,
            is_view_stale: true,
            is_view_behind: false,
            is_reveal_stale: false,
            troubled: Vec::new(),
            patched: Vec::new(),
        }
    }

    /// The screen that is previewed.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The screen's size in logical units.
    pub fn screen(&self) -> Vec2 {
        (self.device.size / self.ui_scale).map(|side| side.round().max(1.0))
    }

    /// The device's insets in logical units.
    pub fn insets(&self) -> Sides {
        self.device.insets.map(|inset| inset / self.ui_scale)
    }

    /// What is wrong with the active document and what it uses.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// Whether scripts and input are running.
    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    /// Has the layout loaded again, as after a change of a file that is not an open document.
    pub fn invalidate(&mut self) {
        self.is_model_stale = true;
    }

    pub(crate) fn set_device(&mut self, device: Device) {
        self.device = device;
    }

    pub(crate) fn sleep_time(&self) -> Option<f64> {
        self.game.as_ref().unwrap_or(&self.view.ui).sleep_time()
    }
}

/// Gives `ui` a screen of `size` logical units, at `scale` pixels each.
pub(crate) fn set_screen(ui: &mut Ui, size: Vec2, insets: Sides, scale: f32) {
    let pixels = (size * scale).map(|side| side.round().max(1.0));
    ui.set_fit(Fit::None, size);
    ui.set_device_scale(scale);
    ui.resize(pixels.x as u32, pixels.y as u32);
    ui.set_safe_insets(insets.map(|inset| (inset * scale).round()));
}

/// Draws `ui` in a widget of the chrome, on a screen of `size` units that are `zoom` of the chrome's each.
pub(crate) fn embed(chrome: &mut Ui, widget: WidgetId, ui: &mut Ui, size: Vec2, insets: Sides, zoom: f32) {
    set_screen(ui, size, insets, zoom * chrome.scale());
    chrome.embed(widget, ui.update(0.0), Affine::IDENTITY);
}
