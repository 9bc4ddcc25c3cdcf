//! The context's state that drawing depends on, as a value: the game's is read, ours is applied, and the game's is
//! applied again. One list serves for both, so nothing can be set and not restored.

use std::array;

use glow::HasContext;

use crate::attribute::Attribute;
use crate::context::{Context, WEB};
use crate::program::ATTRIBUTES;

const UNPACK_FLIP_Y_WEBGL: u32 = 0x9240;
const UNPACK_PREMULTIPLY_ALPHA_WEBGL: u32 = 0x9241;

const BLEND_PARAMETERS: [u32; 6] = [
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_EQUATION_ALPHA,
    glow::BLEND_SRC_RGB,
    glow::BLEND_DST_RGB,
    glow::BLEND_SRC_ALPHA,
    glow::BLEND_DST_ALPHA,
];

/// A value for a switch or parameter, or `None` if the context has no such thing.
type Setting<T> = Option<(u32, T)>;

pub(crate) struct State {
    switches: [Setting<bool>; 11],
    unpacking: [Setting<i32>; 6],
    blend: [u32; 6],
    color_mask: [bool; 4],
    viewport: [i32; 4],
    scissor: [i32; 4],
    polygon_mode: Option<u32>,
    active_texture: u32,
    bindings: Bindings,
}

#[derive(Default)]
struct Bindings {
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    array_buffer: Option<glow::Buffer>,
    unpack_buffer: Option<glow::Buffer>,
    /// Of unit 0, like `sampler`.
    texture: Option<glow::Texture>,
    sampler: Option<glow::Sampler>,
    /// What a vertex array object would hold, in a context that has none.
    loose_arrays: Option<(Option<glow::Buffer>, [Attribute; ATTRIBUTES.len()])>,
}

impl State {
    /// The state for drawing to a target of `size`.
    pub(crate) fn for_drawing(context: &Context, size: [u32; 2], linear_output: bool) -> Self {
        let whole = [0, 0, size[0] as i32, size[1] as i32];
        let one = glow::ONE;
        let rest = glow::ONE_MINUS_SRC_ALPHA;
        Self {
            switches: [
                Some((glow::BLEND, true)),
                Some((glow::SCISSOR_TEST, true)),
                Some((glow::CULL_FACE, false)),
                Some((glow::DEPTH_TEST, false)),
                Some((glow::STENCIL_TEST, false)),
                Some((glow::DITHER, false)),
                Some((glow::SAMPLE_ALPHA_TO_COVERAGE, false)),
                context.version_3.then_some((glow::RASTERIZER_DISCARD, false)),
                context.desktop.then_some((glow::COLOR_LOGIC_OP, false)),
                context.primitive_restart.then_some((glow::PRIMITIVE_RESTART, false)),
                context.srgb_switch.then_some((glow::FRAMEBUFFER_SRGB, linear_output)),
            ],
            unpacking: [
                Some((glow::UNPACK_ALIGNMENT, 4)),
                context.unpack_rows.then_some((glow::UNPACK_ROW_LENGTH, 0)),
                context.unpack_rows.then_some((glow::UNPACK_SKIP_ROWS, 0)),
                context.unpack_rows.then_some((glow::UNPACK_SKIP_PIXELS, 0)),
                WEB.then_some((UNPACK_FLIP_Y_WEBGL, 0)),
                WEB.then_some((UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0)),
            ],
            blend: [glow::FUNC_ADD, glow::FUNC_ADD, one, rest, one, rest],
            color_mask: [true; 4],
            viewport: whole,
            scissor: whole,
            polygon_mode: context.desktop.then_some(glow::FILL),
            active_texture: glow::TEXTURE0,
            bindings: Bindings::default(),
        }
    }

    /// Applies this state, and returns the one that it replaces.
    pub(crate) unsafe fn replace_current(&self, context: &Context) -> Self {
        let gl = &*context.gl;
        // SAFETY: the context is current, and no parameter here has more than four values.
        unsafe {
            let numbers = |parameter| {
                let mut values = [0; 4];
                gl.get_parameter_i32_slice(parameter, &mut values);
                values
            };
            let unpacking = |parameter| match parameter {
                UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL => gl.get_parameter_bool(parameter).into(),
                _ => gl.get_parameter_i32(parameter),
            };
            let active_texture = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
            gl.active_texture(glow::TEXTURE0);
            let previous = Self {
                switches: self.switches.map(|setting| setting.map(|(switch, _)| (switch, gl.is_enabled(switch)))),
                unpacking: self.unpacking.map(|setting| setting.map(|(name, _)| (name, unpacking(name)))),
                blend: BLEND_PARAMETERS.map(|parameter| gl.get_parameter_i32(parameter) as u32),
                color_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                viewport: numbers(glow::VIEWPORT),
                scissor: numbers(glow::SCISSOR_BOX),
                polygon_mode: self.polygon_mode.map(|_| numbers(glow::POLYGON_MODE)[0] as u32),
                active_texture,
                bindings: Bindings::current(context),
            };
            self.apply(context);
            previous
        }
    }

    /// Texture unit 0 must be active.
    pub(crate) unsafe fn apply(&self, context: &Context) {
        let gl = &*context.gl;
        // SAFETY: the context is current.
        unsafe {
            for (switch, on) in self.switches.into_iter().flatten() {
                if on { gl.enable(switch) } else { gl.disable(switch) }
            }
            for (parameter, value) in self.unpacking.into_iter().flatten() {
                gl.pixel_store_i32(parameter, value);
            }
            let [color_equation, alpha_equation, source, target, source_alpha, target_alpha] = self.blend;
            gl.blend_equation_separate(color_equation, alpha_equation);
            gl.blend_func_separate(source, target, source_alpha, target_alpha);
            let [red, green, blue, alpha] = self.color_mask;
            gl.color_mask(red, green, blue, alpha);
            gl.viewport(self.viewport[0], self.viewport[1], self.viewport[2], self.viewport[3]);
            gl.scissor(self.scissor[0], self.scissor[1], self.scissor[2], self.scissor[3]);
            if let Some(mode) = self.polygon_mode {
                gl.polygon_mode(glow::FRONT_AND_BACK, mode);
            }
            self.bindings.apply(context);
            gl.active_texture(self.active_texture);
        }
    }
}

impl Bindings {
    unsafe fn current(context: &Context) -> Self {
        if WEB {
            // On WebGL, glow panics when asked for an object that it did not create, or for an empty binding.
            return Self { loose_arrays: (!context.vertex_arrays).then(Default::default), ..Self::default() };
        }
        let gl = &*context.gl;
        // SAFETY: the context is current.
        unsafe {
            let loose_arrays = || {
                let attributes = array::from_fn(|index| Attribute::current(context, index as u32));
                (gl.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING), attributes)
            };
            let vertex_array = || gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
            let unpack_buffer = || gl.get_parameter_buffer(glow::PIXEL_UNPACK_BUFFER_BINDING);
            Self {
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: context.vertex_arrays.then(vertex_array).flatten(),
                array_buffer: gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING),
                unpack_buffer: (context.desktop || context.version_3).then(unpack_buffer).flatten(),
                texture: gl.get_parameter_texture(glow::TEXTURE_BINDING_2D),
                sampler: context.samplers.then(|| gl.get_parameter_sampler(glow::SAMPLER_BINDING)).flatten(),
                loose_arrays: (!context.vertex_arrays).then(loose_arrays),
            }
        }
    }

    unsafe fn apply(&self, context: &Context) {
        let gl = &*context.gl;
        // SAFETY: the context is current, and each attribute gets back the buffer and offset that it had.
        unsafe {
            // If the game deleted its program while it was in use, OpenGL destroyed it when ours was bound.
            gl.use_program(self.program.filter(|program| gl.is_program(*program)));
            if context.vertex_arrays {
                gl.bind_vertex_array(self.vertex_array);
            }
            if let Some((index_buffer, attributes)) = &self.loose_arrays {
                gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, *index_buffer);
                for (location, attribute) in (0..).zip(attributes) {
                    attribute.apply(context, location);
                }
            }
            gl.bind_buffer(glow::ARRAY_BUFFER, self.array_buffer);
            if context.desktop || context.version_3 {
                gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, self.unpack_buffer);
            }
            gl.bind_texture(glow::TEXTURE_2D, self.texture);
            if context.samplers {
                gl.bind_sampler(0, self.sampler);
            }
        }
    }
}
