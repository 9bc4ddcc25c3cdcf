use std::convert::Infallible;

use maodian_draw::cpu::CpuDevice;
use maodian_draw::{Change, Draw, Frame, HostDraw, Output, Planner, SCENE, Shading, Update};

use crate::{Canvas, MaterialInput};

/// The software back end. Keep one from frame to frame, so that it copies and draws only the textures that changed.
#[derive(Debug, Default)]
pub struct SoftRenderer {
    planner: Planner,
    device: CpuDevice,
    /// The game has given a scene of its own.
    has_scene: bool,
}

impl SoftRenderer {
    /// The longest side of a texture or picture. A larger texture is not drawn, and a larger picture is cut.
    pub const MAX_SIDE: u32 = CpuDevice::MAX_SIDE;

    /// A renderer with no textures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers the picture to use for [`TextureRef::Host`](maodian_draw::TextureRef::Host) with this `id`.
    pub fn set_host_texture(&mut self, id: u64, image: Canvas) {
        self.has_scene |= id == SCENE;
        self.device.set_host_texture(id, Some(image));
    }

    /// Forgets a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.has_scene &= id != SCENE;
        self.device.set_host_texture(id, None);
    }

    /// Gives `material="host:NAME"` its shader, which returns one premultiplied pixel.
    pub fn set_material(
        &mut self,
        name: &str,
        shader: impl Fn(&MaterialInput<'_>) -> [f32; 4] + Send + Sync + 'static,
    ) {
        self.device.set_material(name, Box::new(shader));
        self.planner.redraw_targets();
    }

    /// Draws `frame`. What no draw covers is transparent.
    pub fn render(&mut self, frame: &Frame) -> Canvas {
        let [width, height] = frame.size().map(|side| side.min(Self::MAX_SIDE));
        let mut canvas = Canvas::new(width, height);
        self.render_over(frame, &mut canvas);
        canvas
    }

    /// Draws `frame` over what `canvas` holds, with their top left corners together. If that is opaque, a
    /// `backdrop` sees it too.
    pub fn render_over(&mut self, frame: &Frame, canvas: &mut Canvas) {
        self.render_with(frame, canvas, |_, _, _| {});
    }

    /// As [`render_over`](Self::render_over), and calls `host` at each widget that has `host-draw`.
    pub fn render_with(
        &mut self,
        frame: &Frame,
        canvas: &mut Canvas,
        mut host: impl FnMut(&HostDraw, &Draw, &mut Canvas),
    ) {
        let Ok(()) = self.planner.sync(frame, Output::Encoded, |update| {
            self.device.apply(match update {
                Update::Change(change) => change,
                Update::CreateCompressed { .. } => unreachable!("its planner has no compressed formats"),
                Update::CreateTarget { id, size } => Change::CreateTexture { id, size },
            });
            Ok::<(), Infallible>(())
        });
        if !self.has_scene {
            let is_scene = self.planner.samples_scene() && canvas.pixels.chunks_exact(4).all(|pixel| pixel[3] == 255);
            let size = frame.size().map(|side| side.min(Self::MAX_SIDE));
            let rows = canvas.pixels.chunks(canvas.width.max(1) as usize * 4);
            self.device.set_host_texture(SCENE, is_scene.then(|| Canvas::from_rows(size, rows)));
        }
        for pass in self.planner.passes() {
            let draws = &self.planner.draws()[pass.draws.clone()];
            if let Some(target) = pass.target {
                self.device.draw_target(target, draws, |draw| frame.quads(draw));
                continue;
            }
            for draw in draws {
                match &draw.shading {
                    Shading::Host(place) => host(place, draw, canvas),
                    _ => self.device.draw(canvas, draw, frame.quads(draw)),
                }
            }
        }
    }
}
