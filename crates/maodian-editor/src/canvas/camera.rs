//! Pan and zoom.

use maodian::{Rect, Vec2};

use crate::{Changes, Command, Editor};

const STEPS: [f32; 14] = [0.05, 0.1, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];
/// Room around what is fitted into the canvas, for handles and labels.
const MARGIN: f32 = 32.0;

/// Where the previewed screen lies on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub(crate) zoom: f32,
    /// The screen's corner, from the canvas's.
    pub(crate) pan: Vec2,
    /// Until the user moves it, it keeps the whole screen in view.
    pub(super) is_fitted: bool,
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

    pub(super) fn panned(self, by: Vec2) -> Self {
        Self { pan: self.pan + by, is_fitted: false, ..self }
    }

    /// At another zoom, with what is at `fixed` on the canvas staying there.
    pub(crate) fn zoomed(self, zoom: f32, fixed: Vec2) -> Self {
        let zoom = zoom.clamp(STEPS[0], STEPS[STEPS.len() - 1]);
        Self { zoom, pan: fixed - self.to_screen(fixed) * zoom, is_fitted: false }
    }

    fn framing(rect: Rect, room: Vec2, most: f32) -> Self {
        let free = room - Vec2::splat(MARGIN * 2.0);
        let zoom = (free.x / rect.size.x.max(1.0)).min(free.y / rect.size.y.max(1.0)).clamp(STEPS[0], most);
        Self { zoom, pan: room * 0.5 - rect.center() * zoom, is_fitted: false }
    }

    /// Follows the canvas's size, and keeps the picture on whole pixels.
    pub(super) fn settle(&mut self, room: Vec2, screen: Vec2, scale: f32) {
        if self.is_fitted {
            *self = Self { is_fitted: true, ..Self::framing(Rect::of_size(screen), room, 1.0) };
        }
        self.pan = (self.pan * scale).map(f32::round) / scale;
    }
}

pub(super) fn commands() -> [Command; 5] {
    let command = |name, keys, aim: fn(&mut Editor, Camera, Vec2) -> Camera| {
        let run = move |editor: &mut Editor| {
            let room = editor.ui.rect(editor.find("canvas")?).unwrap_or_default().size;
            let camera = aim(editor, editor.sheet.camera, room);
            Ok(editor.set_camera(camera))
        };
        Command::new(name, run).keys(keys).when(|editor| !editor.sheet.path.is_empty())
    };
    [
        command("zoom-in", &["ctrl+=", "ctrl++", "ctrl+shift+="], |_, now, room| {
            now.zoomed(STEPS.into_iter().find(|step| *step > now.zoom * 1.02).unwrap_or(now.zoom), room * 0.5)
        }),
        command("zoom-out", &["ctrl+-"], |_, now, room| {
            now.zoomed(STEPS.into_iter().rfind(|step| *step < now.zoom / 1.02).unwrap_or(now.zoom), room * 0.5)
        }),
        command("zoom-actual", &["ctrl+1"], |_, now, room| now.zoomed(1.0, room * 0.5)),
        command("zoom-fit", &["ctrl+0"], |_, _, _| Camera::default()),
        command("zoom-selection", &["f"], |editor, now, room| {
            editor.selection_bounds().map_or(now, |rect| {
                Camera::framing(rect, room - Vec2::splat(MARGIN), 4.0).panned(Vec2::splat(MARGIN / 2.0))
            })
        }),
    ]
}

impl Editor {
    pub(crate) fn set_camera(&mut self, camera: Camera) {
        self.sheet.camera = camera;
        self.changed(Changes::VIEW);
    }

    /// The upright rectangle around the selected widgets as they are drawn.
    pub(crate) fn selection_bounds(&mut self) -> Option<Rect> {
        self.sheet.selection.iter().filter_map(|node| self.stage.view.drawn_rect(*node)).reduce(Rect::union)
    }

    /// Where a point of the previewed screen is in the chrome.
    pub fn canvas_to_chrome(&mut self, point: Vec2) -> Vec2 {
        self.sheet.camera.to_canvas(point) + self.canvas_corner()
    }

    /// Where a point of the chrome is on the previewed screen.
    pub fn chrome_to_canvas(&mut self, point: Vec2) -> Vec2 {
        let corner = self.canvas_corner();
        self.sheet.camera.to_screen(point - corner)
    }

    pub(crate) fn canvas_corner(&mut self) -> Vec2 {
        self.ui.find("canvas").and_then(|canvas| self.ui.rect(canvas)).unwrap_or_default().origin
    }
}
