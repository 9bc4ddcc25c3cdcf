//! Pictures in and out.

use std::path::Path;

use maodian_sprites::encode_png;

use crate::{Canvas, Harness, expect};

/// Writes a picture as a PNG file.
#[track_caller]
pub fn save_png(canvas: &Canvas, path: impl AsRef<Path>) {
    expect(std::fs::write(path, encode_png(canvas.width, canvas.height, &canvas.pixels)));
}

impl Harness {
    /// Adds a PNG file to the project, whose premultiplied RGBA `pixel(x, y)` gives.
    pub fn image(&mut self, path: &str, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> &mut Self {
        self.file(path, encode_png(width, height, &Canvas::from_fn(width, height, pixel).pixels))
    }

    /// Draws the UI as it is now. No time passes, but [`stats`](Self::stats) then describe this update.
    #[track_caller]
    pub fn render(&mut self) -> Canvas {
        self.ui.update(0.0);
        self.check_diagnostics();
        self.renderer.render(self.ui.frame())
    }

    /// The premultiplied RGBA of one device pixel. For many, [render](Self::render) once.
    #[track_caller]
    pub fn pixel(&mut self, x: u32, y: u32) -> [u8; 4] {
        self.render().pixel(x, y)
    }

    /// Draws the UI into a PNG file, to look at.
    #[track_caller]
    pub fn save(&mut self, path: impl AsRef<Path>) {
        save_png(&self.render(), path);
    }
}
