use std::collections::HashMap;
use std::mem::offset_of;

use glow::HasContext;
use maodian_draw::{Draw, Shading, Vertex};

use crate::Error;
use crate::context::Context;

/// Each attribute's name, length, type and offset. Its index is its location.
pub(crate) const ATTRIBUTES: [(&str, i32, u32, usize); 3] = [
    ("position", 2, glow::FLOAT, offset_of!(Vertex, position)),
    ("uv", 2, glow::FLOAT, offset_of!(Vertex, uv)),
    ("color", 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
];

const NO_MATERIAL: &str = "return picture(place);";

/// Where a pass draws.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub size: [u32; 2],
    /// The game's framebuffer has its bottom row first, and a target its top row.
    pub is_screen: bool,
    pub is_linear: bool,
}

/// The shader programs. All but the plain one are compiled when a draw first needs them.
pub(crate) struct Programs {
    plain: Program,
    /// By the shader's function. `None` where compiling failed.
    shadings: HashMap<&'static str, Option<Program>>,
    materials: HashMap<String, Program>,
}

fn function_of(shading: &Shading) -> Option<&'static str> {
    match shading {
        Shading::Colors(_) => Some("shade_colors"),
        Shading::Blur { .. } => Some("shade_blur"),
        Shading::Convert(..) => Some("shade_convert"),
        Shading::Scene { .. } => Some("shade_scene"),
        _ => None,
    }
}

impl Programs {
    pub(crate) unsafe fn new(context: &Context) -> Result<Self, Error> {
        // SAFETY: the context is current.
        let plain = unsafe { Program::new(context, "shade_plain", NO_MATERIAL) }?;
        Ok(Self { plain, shadings: HashMap::new(), materials: HashMap::new() })
    }

    /// Compiles what `draws` need.
    pub(crate) unsafe fn prepare(&mut self, context: &Context, draws: &[Draw]) -> Result<(), Error> {
        for function in draws.iter().filter_map(|draw| function_of(&draw.shading)) {
            if !self.shadings.contains_key(function) {
                self.shadings.insert(function, None);
                // SAFETY: the context is current.
                self.shadings.insert(function, Some(unsafe { Program::new(context, function, NO_MATERIAL) }?));
            }
        }
        Ok(())
    }

    pub(crate) unsafe fn set_material(&mut self, context: &Context, name: &str, body: &str) -> Result<(), Error> {
        // SAFETY: the context is current.
        unsafe {
            if let Some(replaced) =
                self.materials.insert(name.to_owned(), Program::new(context, "shade_material", body)?)
            {
                context.gl.delete_program(replaced.name);
            }
        }
        Ok(())
    }

    pub(crate) fn for_shading(&self, shading: &Shading) -> &Program {
        let special = match shading {
            Shading::Material(material) => self.materials.get(&material.name),
            _ => function_of(shading).and_then(|function| self.shadings.get(function)?.as_ref()),
        };
        special.unwrap_or(&self.plain)
    }

    pub(crate) unsafe fn destroy(&self, gl: &glow::Context) {
        for program in self.shadings.values().flatten().chain(self.materials.values()).chain([&self.plain]) {
            // SAFETY: the context is current.
            unsafe { gl.delete_program(program.name) };
        }
    }
}

pub(crate) struct Program {
    pub name: glow::Program,
    rows: Option<glow::UniformLocation>,
    size: Option<glow::UniformLocation>,
    upward: Option<glow::UniformLocation>,
    subpixel: Option<glow::UniformLocation>,
    /// The grid that the device snaps vertices to, in pixels.
    subpixel_size: f32,
    tint: Option<glow::UniformLocation>,
    flipped: Option<glow::UniformLocation>,
    parameters: Option<glow::UniformLocation>,
    linear_output: Option<glow::UniformLocation>,
}

impl Program {
    /// `function` is the one of the fragment shader that gives a pixel.
    unsafe fn new(context: &Context, function: &str, material: &str) -> Result<Self, Error> {
        let gl = &*context.gl;
        let fragment = include_str!("shader.frag").replace("SHADE", function).replace("MATERIAL_BODY", material);
        // SAFETY: the context is current.
        unsafe {
            let name = gl.create_program().map_err(|cause| Error::new("make a shader program", cause))?;
            if let Err(log) = link(context, name, &fragment) {
                gl.delete_program(name);
                return Err(Error::new("compile the shaders", log));
            }
            let [rows, size, upward, subpixel, tint, flipped, parameters, linear_output] =
                ["rows[0]", "size", "upward", "subpixel", "tint", "flipped", "p[0]", "linear_output"]
                    .map(|uniform| gl.get_uniform_location(name, uniform));
            let subpixel_size = 0.5f32.powi(gl.get_parameter_i32(glow::SUBPIXEL_BITS).clamp(4, 8));
            Ok(Self { name, rows, size, upward, subpixel, subpixel_size, tint, flipped, parameters, linear_output })
        }
    }

    pub(crate) unsafe fn begin(&self, gl: &glow::Context, destination: Destination) {
        let [width, height] = destination.size;
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(self.name));
            gl.uniform_2_f32(self.size.as_ref(), width as f32, height as f32);
            gl.uniform_1_f32(self.upward.as_ref(), if destination.is_screen { -1.0 } else { 1.0 });
            gl.uniform_1_f32(self.subpixel.as_ref(), self.subpixel_size);
            gl.uniform_1_i32(self.linear_output.as_ref(), destination.is_linear.into());
        }
    }

    /// Says whether the texture has its bottom row first.
    pub(crate) unsafe fn set_flipped(&self, gl: &glow::Context, is_flipped: bool) {
        // SAFETY: the context is current.
        unsafe { gl.uniform_1_f32(self.flipped.as_ref(), is_flipped.into()) };
    }

    /// Sets the uniforms for `draw`, and points the attributes at its vertices in the bound buffer.
    pub(crate) unsafe fn set_draw(&self, gl: &glow::Context, draw: &Draw, is_scene_upside_down: bool) {
        let [a, b, c, d, e, f] = draw.transform;
        // OpenGL ES 2 has no base vertex.
        let first = draw.quads.start as usize * 4 * size_of::<Vertex>();
        // SAFETY: the context is current, and with a buffer bound the offsets are not addresses.
        unsafe {
            gl.uniform_3_f32_slice(self.rows.as_ref(), &[a, c, e, b, d, f]);
            gl.uniform_4_f32_slice(self.tint.as_ref(), &draw.tint_factors());
            if self.parameters.is_some() {
                let mut parameters = draw.shading.parameters();
                if let Shading::Scene { .. } = draw.shading {
                    parameters[0][2] = is_scene_upside_down.into();
                }
                gl.uniform_4_f32_slice(self.parameters.as_ref(), parameters.as_flattened());
            }
            for (location, (_, length, kind, offset)) in (0..).zip(ATTRIBUTES) {
                let stride = size_of::<Vertex>() as i32;
                let offset = (first + offset) as i32;
                gl.vertex_attrib_pointer_f32(location, length, kind, kind != glow::FLOAT, stride, offset);
            }
        }
    }
}

unsafe fn link(context: &Context, program: glow::Program, fragment: &str) -> Result<(), String> {
    let gl = &*context.gl;
    // Core profiles need not accept the old language, which every OpenGL ES still does.
    let (version, vertex_words, fragment_words) = if context.desktop
        && (gl.version().major, gl.version().minor) >= (3, 2)
    {
        ("150", ["IN in", "OUT out"], ["IN in", "SAMPLE texture", "RESULT result", "DECLARE_RESULT out vec4 result;"])
    } else {
        let version = if context.desktop { "120" } else { "100" };
        (
            version,
            ["IN attribute", "OUT varying"],
            ["IN varying", "SAMPLE texture2D", "RESULT gl_FragColor", "DECLARE_RESULT"],
        )
    };
    let stages = [
        (glow::VERTEX_SHADER, &vertex_words[..], include_str!("shader.vert")),
        (glow::FRAGMENT_SHADER, &fragment_words[..], fragment),
    ];
    // SAFETY: the context is current.
    unsafe {
        for (stage, words, source) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &format!("#version {version}\n#define {}\n{source}", words.join("\n#define ")));
            gl.compile_shader(shader);
            let fault = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
            // OpenGL keeps an attached shader until its program is deleted.
            gl.delete_shader(shader);
            if let Some(log) = fault {
                return Err(log);
            }
        }
        for (location, (name, ..)) in (0..).zip(ATTRIBUTES) {
            gl.bind_attrib_location(program, location, name);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(()) } else { Err(gl.get_program_info_log(program)) }
    }
}
