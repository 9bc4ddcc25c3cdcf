//! Draws a planner's passes.

use glow::HasContext;
use maodian_draw::{BlendFactor, BlendMode, Draw, HostDraw, Pass, Shading, TextureRef};

use crate::context::{Context, WEB};
use crate::program::Destination;
use crate::state::State;
use crate::{Error, GlRenderer};

impl GlRenderer {
    /// Draws all but the last pass, and binds the game's framebuffer again.
    pub(crate) unsafe fn draw_targets(&mut self) -> Result<(), Error> {
        if self.planner.passes().len() < 2 {
            return Ok(());
        }
        let gl = &*self.context.gl;
        let fail = |cause: &str| Error::new("draw into a texture", cause);
        if !self.context.framebuffers {
            return Err(fail("the context lacks GL_ARB_framebuffer_object"));
        }
        // Where there are two bindings, the one for reading is left alone.
        let binding = if self.context.version_3 { glow::DRAW_FRAMEBUFFER } else { glow::FRAMEBUFFER };
        // SAFETY: the context is current.
        unsafe {
            if self.framebuffer.is_none() {
                self.framebuffer = Some(gl.create_framebuffer().map_err(|cause| fail(&cause))?);
            }
            let screen =
                if WEB { self.webgl_framebuffer } else { gl.get_parameter_framebuffer(glow::FRAMEBUFFER_BINDING) };
            let mut clear_color = [0.0; 4];
            gl.get_parameter_f32_slice(glow::COLOR_CLEAR_VALUE, &mut clear_color);
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.bind_framebuffer(binding, self.framebuffer);
            for pass in self.planner.passes() {
                let target = pass.target.and_then(|id| self.resources.textures.get(&TextureRef::Own(id)));
                let Some(&target) = target else { continue };
                let [width, height] = pass.size.map(|side| side as i32);
                gl.framebuffer_texture_2d(binding, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(target), 0);
                gl.scissor(0, 0, width, height);
                gl.clear(glow::COLOR_BUFFER_BIT);
                self.draw_run(self.draws_of(pass), Destination { size: pass.size, is_screen: false, is_linear: false });
            }
            // A texture that stays attached would outlive its deletion.
            gl.framebuffer_texture_2d(binding, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, None, 0);
            gl.bind_framebuffer(binding, screen);
            let [red, green, blue, alpha] = clear_color;
            gl.clear_color(red, green, blue, alpha);
        }
        Ok(())
    }

    /// Draws the last pass. The game gets its own state back for each call of `host`, and may change it there.
    pub(crate) unsafe fn draw_screen(&self, game_state: &mut State, host: &mut dyn FnMut(&HostDraw, &Draw)) {
        let Some(pass) = self.planner.passes().last() else { return };
        let destination = Destination { size: pass.size, is_screen: true, is_linear: self.linear_output };
        for run in self.draws_of(pass).split_inclusive(|draw| matches!(draw.shading, Shading::Host(_))) {
            // SAFETY: the context is current.
            unsafe {
                let Some((last @ Draw { shading: Shading::Host(place), .. }, before)) = run.split_last() else {
                    self.draw_run(run, destination);
                    continue;
                };
                self.draw_run(before, destination);
                game_state.apply(&self.context);
                host(place, last);
                *game_state = self.take_over(pass.size);
                self.bind_arrays();
            }
        }
    }

    fn draws_of(&self, pass: &Pass) -> &[Draw] {
        &self.planner.draws()[pass.draws.clone()]
    }

    unsafe fn draw_run(&self, draws: &[Draw], destination: Destination) {
        let gl = &*self.context.gl;
        let [width, height] = destination.size;
        let mut in_use = None;
        let mut blend = None;
        let mut flipped = None;
        // SAFETY: the context is current, and a valid draw stays inside its buffer and the indices.
        unsafe {
            gl.viewport(0, 0, width as i32, height as i32);
            for draw in draws {
                let Some(&texture) = self.resources.textures.get(&draw.texture) else { continue };
                let Some(&buffer) = self.resources.buffers.get(&draw.buffer) else { continue };
                let program = self.programs.for_shading(&draw.shading);
                if in_use.replace(program.name) != Some(program.name) {
                    program.begin(gl, destination);
                    flipped = None;
                }
                let is_flipped = matches!(draw.texture, TextureRef::Host(id) if self.flipped.contains(&id));
                if flipped.replace(is_flipped) != Some(is_flipped) {
                    program.set_flipped(gl, is_flipped);
                }
                if blend.replace(draw.blend) != Some(draw.blend) {
                    set_blend(&self.context, draw.blend);
                }
                let [x, top, across, down] = draw.scissor;
                let y = if destination.is_screen { height - top - down } else { top };
                gl.scissor(x as i32, y as i32, across as i32, down as i32);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                program.set_draw(gl, draw, self.is_scene_upside_down);
                gl.draw_elements(glow::TRIANGLES, draw.quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
            }
        }
    }
}

unsafe fn set_blend(context: &Context, mode: BlendMode) {
    let [source, target, source_alpha, target_alpha] = mode.factors().map(|factor| match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::OneMinusSourceColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::TargetColor => glow::DST_COLOR,
        BlendFactor::TargetAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusTargetAlpha => glow::ONE_MINUS_DST_ALPHA,
    });
    // SAFETY: the context is current.
    unsafe { context.gl.blend_func_separate(source, target, source_alpha, target_alpha) };
}
