//! The screens that a layout can be previewed on.

use maodian::markup::ProjectFile;
use maodian::{Sides, Ui, Vec2};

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
