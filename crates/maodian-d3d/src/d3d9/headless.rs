//! Draws off screen, on a device of its own.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use maodian_draw::Frame;
use maodian_soft::{Canvas, Offscreen};
use windows::Win32::Foundation::{E_FAIL, HWND};
use windows::Win32::Graphics::Direct3D9::*;
use windows::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};
use windows::core::{Interface, w};

use super::resources::bgra;
use crate::com::{create_object, failed_to, read_rows};
use crate::{D3d9Renderer, Error};

/// Draws one frame and reads it back.
pub fn render(frame: &Frame) -> Result<Canvas, Error> {
    Headless::new()?.capture(frame)
}

/// A [`D3d9Renderer`] with its own device.
pub struct Headless {
    renderer: D3d9Renderer,
    /// Last, so that it outlives the device.
    _window: HiddenWindow,
}

/// Every device needs a window, though this one presents nothing.
struct HiddenWindow(HWND);

impl HiddenWindow {
    fn new() -> windows::core::Result<Self> {
        // SAFETY: the class is one that Windows registers.
        unsafe { CreateWindowExW(Default::default(), w!("STATIC"), None, WS_POPUP, 0, 0, 1, 1, None, None, None, None) }
            .map(Self)
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this thread's.
        unsafe { DestroyWindow(self.0) }.ok();
    }
}

impl Headless {
    /// Makes a Direct3D 9 device.
    pub fn new() -> Result<Self, Error> {
        // SAFETY: the call takes no pointer.
        Self::open(unsafe { Direct3DCreate9(D3D_SDK_VERSION) }.ok_or(E_FAIL.into()))
    }

    /// Makes a Direct3D 9Ex device.
    pub fn extended() -> Result<Self, Error> {
        // SAFETY: the call takes no pointer.
        Self::open(unsafe { Direct3DCreate9Ex(D3D_SDK_VERSION) }.map(Into::into))
    }

    fn open(direct3d: windows::core::Result<IDirect3D9>) -> Result<Self, Error> {
        let direct3d = direct3d.map_err(failed_to("start Direct3D 9"))?;
        // Otherwise the device lowers this thread's floating-point precision.
        let flags = (D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE) as u32;
        let window = HiddenWindow::new().map_err(failed_to("make a window for Direct3D 9"))?;
        // SAFETY: the window outlives the device, which is ours alone.
        unsafe {
            let device =
                create_object(|out| direct3d.CreateDevice(0, D3DDEVTYPE_HAL, window.0, flags, &mut swap_chain(), out));
            let device = device.map_err(failed_to("make a Direct3D 9 device"))?;
            Ok(Self { renderer: D3d9Renderer::new(device.as_raw())?, _window: window })
        }
    }

    /// The `IDirect3DDevice9` inside.
    pub fn device(&self) -> *mut c_void {
        self.renderer.resources.device.as_raw()
    }

    /// Like [`capture`](Offscreen::capture), but `draw` does the drawing, in a scene on a transparent target.
    pub fn capture_with(
        &mut self,
        size @ [width, height]: [u32; 2],
        draw: impl FnOnce(&mut D3d9Renderer) -> Result<(), Error>,
    ) -> Result<Canvas, Error> {
        if size.contains(&0) {
            return Ok(Canvas::new(width, height));
        }
        let device = self.renderer.resources.device.clone();
        let format = D3DFMT_A8R8G8B8;
        // SAFETY: handles and rectangles may be null, and a locked surface has a row at each multiple of the pitch.
        let capture = || unsafe {
            let target = create_object(|out| {
                device.CreateRenderTarget(width, height, format, D3DMULTISAMPLE_NONE, 0, false, out, null_mut())
            })?;
            let back_buffer = device.GetRenderTarget(0)?;
            device.SetRenderTarget(0, &target)?;
            device.Clear(0, null(), D3DCLEAR_TARGET as u32, 0, 1.0, 0)?;
            device.BeginScene()?;
            let drawn = draw(&mut self.renderer);
            device.EndScene()?;
            device.SetRenderTarget(0, &back_buffer)?;

            let readable = create_object(|out| {
                device.CreateOffscreenPlainSurface(width, height, format, D3DPOOL_SYSTEMMEM, out, null_mut())
            })?;
            let mut locked = D3DLOCKED_RECT::default();
            device.GetRenderTargetData(&target, &readable)?;
            readable.LockRect(&mut locked, null(), D3DLOCK_READONLY as u32)?;
            let mut canvas = read_rows(size, locked.pBits, locked.Pitch as usize);
            for pixel in canvas.pixels.as_chunks_mut().0.iter_mut() {
                *pixel = bgra(*pixel);
            }
            readable.UnlockRect().map(|()| drawn.map(|()| canvas))
        };
        capture().map_err(failed_to("draw off screen with Direct3D 9"))?
    }
}

impl Offscreen for Headless {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, Error> {
        self.capture_with(frame.size(), |renderer| renderer.render(frame))
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), Error> {
        image.check_whole()?;
        let resources = &self.renderer.resources;
        let texture = resources.create_texture([image.width, image.height])?;
        resources
            .write_texture(&texture, [0, 0, image.width, image.height], &image.pixels)
            .map_err(failed_to("write a texture"))?;
        // SAFETY: the texture is live, and this device's.
        unsafe { self.renderer.set_host_texture(id, texture.as_raw()) }
    }

    fn lose_device(&mut self) -> Result<(), Error> {
        self.renderer.before_reset();
        // SAFETY: the parameters outlive the call.
        unsafe { self.renderer.resources.device.Reset(&mut swap_chain()) }.map_err(failed_to("reset the device"))
    }
}

/// The smallest possible swap chain. A device needs one even if it never presents.
fn swap_chain() -> D3DPRESENT_PARAMETERS {
    D3DPRESENT_PARAMETERS {
        BackBufferWidth: 1,
        BackBufferHeight: 1,
        SwapEffect: D3DSWAPEFFECT_DISCARD,
        Windowed: true.into(),
        ..Default::default()
    }
}
