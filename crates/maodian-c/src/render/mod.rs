//! Renderers: the built-in back ends, and the game's own.
#![cfg_attr(
    not(all(feature = "gl", feature = "soft", feature = "d3d11", feature = "d3d9")),
    allow(unused, reason = "the functions of a back end that is left out only refuse")
)]

mod built_in;
mod custom;
mod full_tier;
mod snapshot;

use std::cell::RefCell;
use std::rc::Rc;

use maodian::Frame;
use maodian::draw::{Draw, HostDraw};
#[cfg(feature = "soft")]
use maodian::soft::{Canvas, SoftRenderer};

pub use self::built_in::*;
pub use self::custom::*;
pub use self::full_tier::*;
pub use self::snapshot::*;
use crate::arguments::{require, write_result};
use crate::registry::{Registry, new_handle};
use crate::session::busy;
use crate::status::{ApiError, ApiResult, IntoStatus, guard};
use crate::*;

/// Draws one UI's frames, uploading only what changed. It can only be used on the thread that made it.
pub type MaodianRenderer = u64;

enum Renderer {
    #[cfg(feature = "soft")]
    Software(Software),
    #[cfg(feature = "gl")]
    Gl(Box<maodian::gl::GlRenderer>),
    #[cfg(all(windows, feature = "d3d11"))]
    D3d11(maodian::d3d::D3d11Renderer),
    #[cfg(all(windows, feature = "d3d9"))]
    D3d9(maodian::d3d::D3d9Renderer),
    Custom(Custom),
}

thread_local! {
    static RENDERERS: Registry<RefCell<Renderer>> = const { Registry::new("renderer") };
}

fn wrong_kind() -> ApiError {
    ApiError::argument("this kind of renderer can't do that")
}

impl Renderer {
    unsafe fn create(out: *mut MaodianRenderer, make: impl FnOnce() -> ApiResult<Self>) -> ApiResult {
        require(out)?;
        let renderer = Rc::new(RefCell::new(make()?));
        let handle = new_handle();
        RENDERERS.with(|renderers| renderers.insert(handle, renderer));
        write_result(out, handle)
    }

    fn with<A: IntoStatus>(handle: MaodianRenderer, act: impl FnOnce(&mut Self) -> ApiResult<A>) -> ApiResult<A> {
        act(&mut *RENDERERS.with(|renderers| renderers.get(handle))?.try_borrow_mut().map_err(|_| busy())?)
    }

    unsafe fn render(&mut self, frame: &Frame, host: HostDrawer) -> ApiResult {
        let on_device = |place: &HostDraw, draw: &Draw| host.draw(place, draw, std::ptr::null_mut());
        match self {
            #[cfg(feature = "soft")]
            Self::Software(Software { renderer, picture }) => {
                let [width, height] = frame.size().map(|side| side.min(SoftRenderer::MAX_SIDE));
                *picture = Canvas::new(width, height);
                renderer.render_with(frame, picture, |place, draw, canvas| {
                    host.draw(place, draw, canvas.pixels.as_mut_ptr())
                });
            }
            #[cfg(feature = "gl")]
            Self::Gl(gl) => gl.render_with(frame, on_device)?,
            #[cfg(all(windows, feature = "d3d11"))]
            Self::D3d11(d3d) => d3d.render_with(frame, on_device)?,
            #[cfg(all(windows, feature = "d3d9"))]
            Self::D3d9(d3d) => d3d.render(frame)?,
            Self::Custom(custom) => custom.render(frame, host),
        }
        Ok(())
    }
}

/// Draws the UI's latest frame over the bound target, and restores the state that it changed. Not from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_render(ui: MaodianUi, renderer: MaodianRenderer) -> MaodianStatus {
    maodian_render_with(ui, renderer, None, std::ptr::null_mut())
}

/// Frees a renderer with its textures and buffers. With `is_lost`, its context or device is not called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_destroy_renderer(renderer: MaodianRenderer, is_lost: bool) -> MaodianStatus {
    guard(|| {
        Renderer::with(renderer, |_| Ok(()))?;
        match RENDERERS.with(|renderers| renderers.remove(renderer)).and_then(Rc::into_inner).map(RefCell::into_inner) {
            #[cfg(feature = "gl")]
            Some(Renderer::Gl(gl)) if !is_lost => gl.destroy(),
            Some(Renderer::Custom(mut custom)) if !is_lost => custom.render(&Frame::new(), HostDrawer::NONE),
            _ => {}
        }
        Ok(())
    })
}
