//! The canvas's pan and zoom.

use maodian::{Rect, Vec2};

pub(crate) const STEPS: [f32; 14] =
    [0.05, 0.1, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];
/// Room around what is fitted into the canvas, for handles and labels.
pub(crate) const MARGIN: f32 = 32.0;

/// Where the previewed screen lies on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub(crate) zoom: f32,
    /// The screen's corner, from the canvas's.
    pub(crate) pan: Vec2,
    /// Whether the camera keeps the whole screen in view, as it does until the user pans or zooms.
    pub(crate) is_fitted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO, is_fitted: true }
    }
}

impl Camera {
    pub(crate) fn to_canvas(self, point: Vec2) -> Vec2 {
        point * self.zoom + self.pan
    }

    pub(crate) fn rect_to_canvas(self, rect: Rect) -> Rect {
        rect.scaled(self.zoom).offset(self.pan)
    }

    pub(crate) fn to_screen(self, point: Vec2) -> Vec2 {
        (point - self.pan) / self.zoom
    }

    pub(crate) fn panned(self, by: Vec2) -> Self {
        Self { pan: self.pan + by, is_fitted: false, ..self }
    }

    /// At another zoom, with what is at `fixed` on the canvas staying there.
    pub(crate) fn zoomed(self, zoom: f32, fixed: Vec2) -> Self {
        let zoom = zoom.clamp(STEPS[0], STEPS[STEPS.len() - 1]);
        Self { zoom, pan: fixed - self.to_screen(fixed) * zoom, is_fitted: false }
    }

    pub(crate) fn framing(rect: Rect, room: Vec2, most: f32) -> Self {
        let free = room - Vec2::splat(MARGIN * 2.0);
        let zoom = (free.x / rect.size.x.max(1.0)).min(free.y / rect.size.y.max(1.0)).clamp(STEPS[0], most);
        Self { zoom, pan: room * 0.5 - rect.center() * zoom, is_fitted: false }
    }

    /// Refits the camera to the canvas's size if it is fitted, and rounds its pan to whole pixels.
    pub(crate) fn settle(&mut self, room: Vec2, screen: Vec2, scale: f32) {
        if self.is_fitted {
            *self = Self { is_fitted: true, ..Self::framing(Rect::of_size(screen), room, 1.0) };
        }
        self.pan = (self.pan * scale).map(f32::round) / scale;
    }
}
