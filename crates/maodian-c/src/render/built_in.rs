//! The built-in back ends.

use std::ffi::{c_char, c_void};
use std::num::NonZeroU32;

#[cfg(feature = "gl")]
use maodian::gl::{GlRenderer, glow};
#[cfg(feature = "soft")]
use maodian::soft::{Canvas, SoftRenderer};

use super::{Renderer, wrong_kind};
use crate::arguments::{read, slice, write_result};
use crate::features::with_feature;
use crate::status::{ApiError, guard};
use crate::*;

/// Finds an OpenGL function, as `SDL_GL_GetProcAddress` does. It must find OpenGL 1.1's too.
pub type MaodianGlLoader = Option<unsafe extern "C" fn(name: *const c_char) -> *mut c_void>;

/// Premultiplied RGBA rows from the top, with no padding.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "their names say it")]
pub struct MaodianPicture {
    pub width: u32,
    pub height: u32,
    pub pixels: *const u8,
}

#[cfg(feature = "soft")]
pub(super) struct Software {
    pub renderer: SoftRenderer,
    pub picture: Canvas,
}

/// Makes a renderer that needs no device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_software_renderer(renderer: *mut MaodianRenderer) -> MaodianStatus {
    guard(|| {
        with_feature!("soft", {
            let software = Software { renderer: SoftRenderer::new(), picture: Canvas::new(0, 0) };
            Renderer::create(renderer, || Ok(Renderer::Software(software)))
        })
    })
}

/// Gives what a software renderer last drew. It lasts until that draws again or is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_software_picture(
    renderer: MaodianRenderer,
    picture: *mut MaodianPicture,
) -> MaodianStatus {
    guard(|| {
        with_feature!("soft", {
            Renderer::with(renderer, |renderer| {
                let Renderer::Software(Software { picture: drawn, .. }) = renderer else { return Err(wrong_kind()) };
                let Canvas { width, height, ref pixels } = *drawn;
                write_result(picture, MaodianPicture { width, height, pixels: pixels.as_ptr() })
            })
        })
    })
}

/// Makes a renderer for the current context of OpenGL ES 2 or OpenGL 2.1 or later, which must be current whenever it is
/// used. `is_linear` says that the target holds linear light: floating point, or sRGB on OpenGL ES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_gl_renderer(
    loader: MaodianGlLoader,
    is_linear: bool,
    renderer: *mut MaodianRenderer,
) -> MaodianStatus {
    guard(|| {
        with_feature!("gl", {
            Renderer::create(renderer, || {
                let loader = loader.ok_or_else(|| ApiError::argument("the loader is null"))?;
                let mut gl = GlRenderer::from_loader(|name| loader(name.as_ptr()))?;
                gl.set_linear_output(is_linear);
                Ok(Renderer::Gl(Box::new(gl)))
            })
        })
    })
}

/// Makes a renderer for an `ID3D11Device`, which draws with its immediate context.
#[cfg(windows)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_d3d11_renderer(
    device: *mut c_void,
    renderer: *mut MaodianRenderer,
) -> MaodianStatus {
    guard(|| {
        with_feature!("d3d11", {
            Renderer::create(renderer, || Ok(Renderer::D3d11(maodian::d3d::D3d11Renderer::new(device)?)))
        })
    })
}

/// Makes a renderer for an `IDirect3DDevice9`. Render between `BeginScene` and `EndScene`.
#[cfg(windows)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_d3d9_renderer(
    device: *mut c_void,
    renderer: *mut MaodianRenderer,
) -> MaodianStatus {
    guard(|| {
        with_feature!("d3d9", {
            Renderer::create(renderer, || Ok(Renderer::D3d9(maodian::d3d::D3d9Renderer::new(device)?)))
        })
    })
}

/// Releases what keeps `IDirect3DDevice9::Reset` from succeeding. Give the host textures again afterwards.
#[cfg(windows)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_d3d9_before_reset(renderer: MaodianRenderer) -> MaodianStatus {
    guard(|| {
        with_feature!("d3d9", {
            Renderer::with(renderer, |renderer| {
                if let Renderer::D3d9(d3d) = renderer { Ok(d3d.before_reset()) } else { Err(wrong_kind()) }
            })
        })
    })
}

/// Gives a built-in renderer the host texture `number`, or with 0 takes it away. `texture` is an OpenGL name, or the
/// address of an `ID3D11ShaderResourceView`, an `IDirect3DTexture9` or a `MaodianPicture`, which is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_renderer_texture(
    renderer: MaodianRenderer,
    number: u64,
    texture: usize,
) -> MaodianStatus {
    guard(|| {
        Renderer::with(renderer, |renderer| {
            match (renderer, texture) {
                #[cfg(feature = "soft")]
                (Renderer::Software(software), 0) => software.renderer.remove_host_texture(number),
                #[cfg(feature = "soft")]
                (Renderer::Software(software), _) => {
                    let MaodianPicture { width, height, pixels } = read(texture as *const MaodianPicture)?;
                    let pixels =
                        slice(pixels, (width as usize).saturating_mul(height as usize).saturating_mul(4))?.to_vec();
                    software.renderer.set_host_texture(number, Canvas { width, height, pixels });
                }
                #[cfg(feature = "gl")]
                (Renderer::Gl(gl), _) => match NonZeroU32::new(texture as u32) {
                    Some(name) => gl.set_host_texture(number, glow::NativeTexture(name)),
                    None => {
                        gl.remove_host_texture(number);
                    }
                },
                #[cfg(all(windows, feature = "d3d11"))]
                (Renderer::D3d11(d3d), 0) => d3d.remove_host_texture(number),
                #[cfg(all(windows, feature = "d3d11"))]
                (Renderer::D3d11(d3d), _) => d3d.set_host_texture(number, texture as *mut c_void)?,
                #[cfg(all(windows, feature = "d3d9"))]
                (Renderer::D3d9(d3d), 0) => d3d.remove_host_texture(number),
                #[cfg(all(windows, feature = "d3d9"))]
                (Renderer::D3d9(d3d), _) => d3d.set_host_texture(number, texture as *mut c_void)?,
                (Renderer::Custom(_), _) => return Err(wrong_kind()),
            }
            Ok(())
        })
    })
}
