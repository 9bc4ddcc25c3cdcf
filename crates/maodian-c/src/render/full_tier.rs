//! What the full tier adds for C: materials, the game's scene, and places where the game draws.

use std::ffi::{CString, c_char, c_void};

use maodian::draw::{Draw, HostDraw};

use super::{Renderer, wrong_kind};
use crate::arguments::text;
use crate::session::enter_outermost;
use crate::status::guard;
use crate::*;

/// The number of the host texture that holds the game's scene, for a `backdrop` to see.
pub const MAODIAN_SCENE: u64 = 0x5343_454e_4500_0000;

const _: () = assert!(MAODIAN_SCENE == maodian::draw::SCENE);

/// A widget with `host-draw`, at its place in the drawing order.
#[repr(C)]
pub struct MaodianHostDraw {
    /// Its `id`.
    pub id: *const c_char,
    /// The widget.
    pub widget: MaodianWidget,
    /// Its width and height in its own pixels.
    pub size: [f32; 2],
    /// a, b, c, d, e, f put a point of the widget at (a x + c y + e, b x + d y + f), in device pixels from the top left.
    pub transform: [f32; 6],
    /// Its clip: x, y, width and height in device pixels from the top left.
    pub scissor: [u32; 4],
    /// From 0 to 1.
    pub opacity: f32,
    /// A software renderer's picture so far, to draw into; otherwise null.
    pub pixels: *mut u8,
}

/// Draws for the game, with the game's own device state. It may not use the UI or the renderer.
pub type MaodianHostDrawer = Option<unsafe extern "C" fn(user: *mut c_void, place: *const MaodianHostDraw)>;

/// The game's function for `host-draw`, during one call.
#[derive(Clone, Copy)]
pub(super) struct HostDrawer {
    pub call: MaodianHostDrawer,
    pub user: *mut c_void,
}

impl HostDrawer {
    pub(super) const NONE: Self = Self { call: None, user: std::ptr::null_mut() };

    pub(super) unsafe fn draw(self, place: &HostDraw, draw: &Draw, pixels: *mut u8) {
        let Some(call) = self.call else { return };
        let id = CString::new(place.id.as_str()).unwrap_or_default();
        let described = MaodianHostDraw {
            id: id.as_ptr(),
            widget: place.widget,
            size: place.size,
            transform: draw.transform,
            scissor: draw.scissor,
            opacity: draw.tint_factors()[3],
            pixels,
        };
        call(self.user, &described);
    }
}

/// As `maodian_render`, and calls `draw` at each widget that has `host-draw`. A baseline renderer never calls it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_render_with(
    ui: MaodianUi,
    renderer: MaodianRenderer,
    draw: MaodianHostDrawer,
    user: *mut c_void,
) -> MaodianStatus {
    let host = HostDrawer { call: draw, user };
    enter_outermost(ui, |ui, _| Renderer::with(renderer, |renderer| renderer.render(ui.frame(), host)))
}

/// Gives `material="host:NAME"` its shader: the body of a function, in GLSL for OpenGL and in HLSL for Direct3D 11.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_material(
    renderer: MaodianRenderer,
    name: *const c_char,
    body: *const c_char,
) -> MaodianStatus {
    guard(|| {
        Renderer::with::<()>(renderer, |renderer| match renderer {
            #[cfg(feature = "gl")]
            Renderer::Gl(gl) => Ok(gl.set_material(text(name)?, text(body)?)?),
            #[cfg(all(windows, feature = "d3d11"))]
            Renderer::D3d11(d3d) => Ok(d3d.set_material(text(name)?, text(body)?)?),
            _ => Err(wrong_kind()),
        })
    })
}

/// Lets a `backdrop` see what is in the target of an OpenGL or Direct3D 11 renderer, which must not be multisampled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_copies_scene(renderer: MaodianRenderer, copies: bool) -> MaodianStatus {
    guard(|| {
        Renderer::with::<()>(renderer, |renderer| match renderer {
            #[cfg(feature = "gl")]
            Renderer::Gl(gl) => Ok(gl.set_copies_scene(copies)),
            #[cfg(all(windows, feature = "d3d11"))]
            Renderer::D3d11(d3d) => Ok(d3d.set_copies_scene(copies)),
            _ => Err(wrong_kind()),
        })
    })
}
