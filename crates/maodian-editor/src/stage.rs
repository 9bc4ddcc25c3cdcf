//! The runtimes behind the canvas, and the device that they pretend to be on.

use maodian::markup::ProjectFile;
use maodian::{Diagnostic, Fit, Sides, Ui, Vec2};

use crate::preview::{Inside, Scene};
use crate::{Changes, Editor, Options, Preview};

/// A screen to preview on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// In device pixels.
    pub size: Vec2,
    /// The device's scale.
    pub scale: f32,
    /// How far notches and system bars reach in, in device pixels.
    pub insets: Sides,
}

impl Device {
    /// The presets, by the name of their message.
    pub const PRESETS: &[(&str, Self)] = &[
        ("device-720p", Self::plain(1280.0, 720.0, 1.0)),
        ("device-1080p", Self::plain(1920.0, 1080.0, 1.0)),
        ("device-ultrawide", Self::plain(2560.0, 1080.0, 1.0)),
        ("device-4-3", Self::plain(1024.0, 768.0, 1.0)),
        ("device-handheld", Self::plain(1280.0, 800.0, 1.0)),
        ("device-notch", Self { insets: Sides::new(141.0, 0.0, 141.0, 63.0), ..Self::plain(2532.0, 1170.0, 3.0) }),
        ("device-punch-hole", Self { insets: Sides::new(96.0, 0.0, 0.0, 0.0), ..Self::plain(2400.0, 1080.0, 3.0) }),
        ("device-tablet", Self { insets: Sides::new(0.0, 48.0, 0.0, 40.0), ..Self::plain(2360.0, 1640.0, 2.0) }),
    ];

    const fn plain(width: f32, height: f32, scale: f32) -> Self {
        Self { size: Vec2::new(width, height), scale, insets: Sides::all(0.0) }
    }

    /// A screen of the project's design size.
    pub fn of_project(project: &ProjectFile) -> Self {
        project.design.map_or(Self::PRESETS[0].1, |size| Self::plain(size.x, size.y, 1.0))
    }

    /// Turned by a quarter, with its notches.
    #[must_use]
    pub fn rotated(self) -> Self {
        // The notch turns with the device, and the system's bars stay at the top and bottom.
        let upright = |Self { size, scale, insets }: Self| Self {
            size: Vec2::new(size.y, size.x),
            scale,
            insets: Sides::new(0.0, insets.left.max(insets.top), 0.0, insets.bottom),
        };
        Self::PRESETS.iter().map(|(_, preset)| *preset).find(|preset| upright(*preset) == self).unwrap_or(upright(self))
    }

    /// Device pixels to a logical unit in this project.
    pub fn ui_scale(self, project: &ProjectFile) -> f32 {
        let mut ui = Ui::new();
        ui.resize(self.size.x as u32, self.size.y as u32);
        ui.set_device_scale(self.scale);
        ui.set_fit(project.fit, project.design.unwrap_or(self.size));
        ui.scale()
    }
}

/// The active document as the runtime builds it.
pub struct Stage {
    /// What is drawn, at the canvas's zoom.
    pub view: Preview,
    /// The same at one pixel a unit, never drawn. Edits measure here, so that they don't depend on the zoom.
    pub(crate) model: Preview,
    /// In play mode, the layout with its scripts.
    pub(crate) game: Option<Ui>,
    pub(crate) problems: Vec<Diagnostic>,
    /// The language that is previewed, unless it is the project's default.
    pub(crate) language: Option<String>,
    device: Device,
    ui_scale: f32,
    is_model_stale: bool,
    is_view_stale: bool,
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

impl Editor {
    /// Previews on another screen.
    pub fn set_device(&mut self, device: Device) {
        self.stage.device = device;
        self.fit_model();
        self.changed(Changes::VIEW);
    }

    fn fit_model(&mut self) {
        self.stage.ui_scale = self.stage.device.ui_scale(&self.project_file());
        let (size, insets) = (self.stage.screen(), self.stage.insets());
        set_screen(&mut self.stage.model.ui, size, insets, 1.0);
    }

    /// The active document as it is now, at one pixel a unit.
    pub fn model(&mut self) -> &mut Preview {
        if self.project.publish() | std::mem::take(&mut self.stage.is_model_stale) {
            let is_gone = |inside: &mut Inside| {
                self.project.workspace.get(&self.sheet.path).and_then(|it| it.node(inside.component)).is_none()
            };
            self.sheet.inside.take_if(is_gone);
            self.fit_model();
            self.load(|stage| &mut stage.model);
            self.fit_model();
            self.stage.problems = self.stage.model.take_problems();
            self.stage.is_view_stale = true;
        }
        &mut self.stage.model
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene {
            files: self.files(),
            workspace: self.workspace(),
            sheet: &self.sheet,
            language: self.stage.language.clone(),
        }
    }

    fn load(&mut self, pick: fn(&mut Stage) -> &mut Preview) {
        let (files, language) = (self.files(), self.stage.language.clone());
        let (workspace, sheet, preview) = (&self.project.workspace, &self.sheet, pick(&mut self.stage));
        preview.load(&Scene { files, workspace, sheet, language });
        workspace
            .get(&sheet.path)
            .into_iter()
            .for_each(|document| crate::studio::modes::dress(preview, sheet, document));
    }

    /// Loads the view again if the model was.
    pub(crate) fn refresh_view(&mut self) {
        self.model();
        if std::mem::take(&mut self.stage.is_view_stale) {
            self.load(|stage| &mut stage.view);
            let document = self.project.workspace.get(&self.sheet.path);
            self.sheet.selection.retain(|node| document.is_some_and(|document| document.node(*node).is_some()));
            self.changed(Changes::DOCUMENT);
        }
    }
}
