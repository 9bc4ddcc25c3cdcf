use std::rc::Rc;

use glow::HasContext;

use crate::attribute::AttributeFunctions;

/// Whether this is WebGL, reached through JavaScript objects.
pub(crate) const WEB: bool = cfg!(all(target_arch = "wasm32", not(target_os = "emscripten")));

/// A context's functions, and which of them its version has.
#[derive(Clone)]
pub(crate) struct Context {
    pub gl: Rc<glow::Context>,
    pub attribute_functions: Option<AttributeFunctions>,
    pub desktop: bool,
    /// OpenGL 3, OpenGL ES 3, WebGL 2 or later.
    pub version_3: bool,
    pub vertex_arrays: bool,
    pub framebuffers: bool,
    pub samplers: bool,
    pub primitive_restart: bool,
    pub unpack_rows: bool,
    pub srgb_switch: bool,
}

impl Context {
    pub(crate) fn new(gl: Rc<glow::Context>) -> Self {
        let has = |extension: &str| gl.supported_extensions().contains(extension);
        let glow::Version { major, minor, is_embedded, .. } = *gl.version();
        let desktop = !is_embedded;
        let version_3 = major >= 3;
        Self {
            attribute_functions: None,
            desktop,
            version_3,
            vertex_arrays: version_3
                || ["GL_OES_vertex_array_object", "OES_vertex_array_object", "GL_ARB_vertex_array_object"]
                    .into_iter()
                    .any(has),
            framebuffers: !desktop || version_3 || has("GL_ARB_framebuffer_object"),
            samplers: if desktop { (major, minor) >= (3, 3) || has("GL_ARB_sampler_objects") } else { version_3 },
            primitive_restart: desktop && (major, minor) >= (3, 1),
            unpack_rows: desktop || version_3 || has("GL_EXT_unpack_subimage"),
            srgb_switch: desktop && (version_3 || has("GL_ARB_framebuffer_sRGB")) || has("GL_EXT_sRGB_write_control"),
            gl,
        }
    }

    #[cfg(any(not(target_arch = "wasm32"), target_os = "emscripten"))]
    pub(crate) unsafe fn load(
        mut loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, crate::Error> {
        use std::ffi::{CStr, c_char, c_void};
        use std::mem::transmute;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;

        let fail = |cause| crate::Error::new("load OpenGL", cause);
        // SAFETY: the loader returns null or the function named, and the version is null or a C string.
        unsafe {
            // glow panics on each of these faults.
            let get_string = transmute::<*const c_void, Option<GetString>>(loader(c"glGetString"));
            let version = get_string.ok_or_else(|| fail("the loader has no glGetString"))?(glow::VERSION);
            if version.is_null() {
                return Err(fail("no context is current"));
            }
            let version = CStr::from_ptr(version).to_bytes();
            if version.starts_with(b"1.") || version.starts_with(b"OpenGL ES-") {
                return Err(fail("the context's version is 1, which has no shaders"));
            }

            // A loader may return functions that the context lacks, so OpenGL ES 2 must ask for the extension's.
            let es_2 = version.starts_with(b"OpenGL ES 2");
            let gl = glow::Context::from_loader_function_cstr(|name| match name.to_bytes() {
                b"glGenVertexArrays" if es_2 => loader(c"glGenVertexArraysOES"),
                b"glBindVertexArray" if es_2 => loader(c"glBindVertexArrayOES"),
                b"glDeleteVertexArrays" if es_2 => loader(c"glDeleteVertexArraysOES"),
                _ => loader(name),
            });
            Ok(Self { attribute_functions: AttributeFunctions::load(loader), ..Self::new(Rc::new(gl)) })
        }
    }
}
