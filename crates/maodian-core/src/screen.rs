//! The window that the UI fills: its size, scale and insets.

use maodian_markup::Fit;
use maodian_value::{Rect, Sides, Vec2};

const SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;

pub(crate) struct Screen {
    pub size: [u32; 2],
    pub device_scale: f32,
    /// The size that the layouts were designed for, in logical units.
    pub design: Vec2,
    pub fit: Fit,
    /// How far notches and system bars reach in.
    pub insets: Sides,
    /// The soft keyboard's height.
    pub keyboard: f32,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            device_scale: 1.0,
            design: Vec2::ZERO,
            fit: Fit::None,
            insets: Sides::default(),
            keyboard: 0.0,
        }
    }
}

impl Screen {
    pub(crate) fn pixels(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0] as f32, self.size[1] as f32)
    }

    pub(crate) fn safe(&self) -> Rect {
        self.pixels().inset(self.insets)
    }

    pub(crate) fn above_keyboard(&self) -> Rect {
        self.pixels().inset(Sides { bottom: self.insets.bottom.max(self.keyboard), ..self.insets })
    }

    /// Device pixels to a logical unit.
    pub(crate) fn scale(&self) -> Option<f32> {
        let ratio = self.pixels().size / self.design;
        let scale = match self.fit {
            _ if !(self.design.x > 0.0 && self.design.y > 0.0) => self.device_scale,
            Fit::Width => ratio.x,
            Fit::Height => ratio.y,
            Fit::Contain => ratio.x.min(ratio.y),
            Fit::Cover => ratio.x.max(ratio.y),
            _ => self.device_scale,
        };
        // A minimised window has no size, and keeps the scale that it had.
        (scale > 0.0).then(|| scale.clamp(*SCALES.start(), *SCALES.end()))
    }
}
