use std::collections::HashMap;

use maodian_draw::{Draw, Frame, PatchId, Quad, TextureId, TextureRef};
use maodian_soft::{Canvas, Offscreen, SoftRenderer};

use crate::{Failure, Mismatch, Report, Tolerance, compare};

/// The texture coordinates of a whole texture.
pub(crate) const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

/// What a scene draws on: a frame, and the back end that is shown each step of it.
pub(crate) struct Stage<'a> {
    pub frame: Frame,
    pub scale: f32,
    /// One white texel, for plain colour.
    pub white: TextureRef,
    backend: &'a mut dyn Offscreen,
    host_textures: HashMap<u64, Canvas>,
    report: &'a mut Report,
    scene: &'static str,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(backend: &'a mut dyn Offscreen, report: &'a mut Report, scene: &'static str, scale: f32) -> Self {
        let frame = Frame::new();
        let white = TextureRef::Host(0);
        let host_textures = HashMap::new();
        let mut stage = Self { frame, scale, white, backend, host_textures, report, scene };
        stage.white = TextureRef::Own(stage.texture(&Canvas::from_fn(1, 1, |_, _| [255; 4])));
        stage.resize([192, 128]);
        stage
    }

    pub(crate) fn resize(&mut self, size: [u32; 2]) {
        self.frame.set_size(size.map(|side| self.pixels(side)));
    }

    /// A length of the scene in whole device pixels.
    pub(crate) fn pixels(&self, length: u32) -> u32 {
        (length as f32 * self.scale) as u32
    }

    /// A rectangle of `x, y, width, height`, scaled and not snapped.
    pub(crate) fn rect(&self, area: [u32; 4], uv: [f32; 4], color: [u8; 4]) -> Quad {
        let [x, y, width, height] = area.map(|length| length as f32 * self.scale);
        Quad::rect([x, y, x + width, y + height], uv, color)
    }

    pub(crate) fn texture(&mut self, image: &Canvas) -> TextureId {
        let id = self.frame.add_texture([image.width, image.height]);
        self.patch(id, [0, 0], image);
        id
    }

    pub(crate) fn patch(&mut self, id: TextureId, origin: [u32; 2], image: &Canvas) -> PatchId {
        let pixels = image.pixels.as_slice().into();
        self.frame.add_patch(id, origin, [image.width, image.height], pixels).expect("the scenes' patches fit")
    }

    /// Adds a draw of a new buffer.
    pub(crate) fn draw(&mut self, texture: TextureRef, quads: impl Into<Vec<Quad>>) -> &mut Draw {
        let buffer = self.frame.add_buffer();
        let mut quads = quads.into();
        let [width, height] = self.frame.size();
        let draw = Draw::new(buffer, 0..quads.len() as u32, texture, [0, 0, width, height]);
        self.frame.swap_quads(buffer, &mut quads);
        self.frame.draws_mut().push_mut(draw)
    }

    pub(crate) fn upload_host_texture(&mut self, id: u64, image: Canvas) {
        let outcome = self.backend.upload_host_texture(id, &image);
        self.record("uploading a host texture", outcome.map_err(Mismatch::Device));
        self.host_textures.insert(id, image);
    }

    pub(crate) fn lose_device(&mut self) {
        let outcome = self.backend.lose_device();
        self.record("losing the device", outcome.map_err(Mismatch::Device));
        self.host_textures.clear();
    }

    /// Publishes the frame and compares it with a new software renderer's picture, in which nothing can be stale.
    pub(crate) fn check(&mut self, step: &'static str, tolerance: Tolerance) {
        self.frame.publish();
        let mut reference = SoftRenderer::new();
        for (id, image) in &self.host_textures {
            reference.set_host_texture(*id, image.clone());
        }
        self.expect(step, reference.render(&self.frame), tolerance);
    }

    /// Compares the published frame with `expected`.
    pub(crate) fn expect(&mut self, step: &'static str, expected: Canvas, tolerance: Tolerance) {
        let found = self.backend.capture(&self.frame).map_err(Mismatch::Device);
        self.report.pictures += 1;
        self.record(step, found.and_then(|found| compare(expected, found, tolerance)));
    }

    fn record(&mut self, step: &'static str, outcome: Result<(), Mismatch>) {
        if let Err(mismatch) = outcome {
            self.report.failures.push(Failure { scene: self.scene, step, scale: self.scale, mismatch });
        }
    }
}
