//! Draws with no window, on a device of its own.

use std::ffi::c_void;

use maodian_draw::Frame;
use maodian_soft::{Canvas, Offscreen};
use windows::Win32::Graphics::Direct3D::{D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP};
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::core::Interface;

use super::resources::{Resources, describe};
use crate::com::{create_object, failed_to};
use crate::{D3d11Renderer, Error};

/// Draws one frame and reads it back.
pub fn render(frame: &Frame) -> Result<Canvas, Error> {
    Headless::new()?.capture(frame)
}

/// A [`D3d11Renderer`] with its own device: the GPU, or without one, Windows' software rasteriser.
pub struct Headless {
    renderer: D3d11Renderer,
    format: DXGI_FORMAT,
}

impl Headless {
    /// Makes a device.
    pub fn new() -> Result<Self, Error> {
        let create = |driver| {
            // SAFETY: the one pointer is for the result.
            create_object(|out| unsafe {
                let (module, flags) = Default::default();
                D3D11CreateDevice(None, driver, module, flags, None, D3D11_SDK_VERSION, Some(out), None, None)
            })
        };
        let device = create(D3D_DRIVER_TYPE_HARDWARE).or_else(|_| create(D3D_DRIVER_TYPE_WARP));
        let device = device.map_err(failed_to("make a Direct3D 11 device"))?;
        // SAFETY: the device is live, and ours alone.
        let renderer = unsafe { D3d11Renderer::new(device.as_raw()) }?;
        Ok(Self { renderer, format: DXGI_FORMAT_R8G8B8A8_UNORM })
    }

    /// Makes a device, to draw into an sRGB texture.
    pub fn with_srgb_target() -> Result<Self, Error> {
        Ok(Self { format: DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, ..Self::new()? })
    }

    /// The `ID3D11Device` inside.
    pub fn device(&self) -> *mut c_void {
        self.renderer.resources.device.as_raw()
    }

    /// Like [`capture`](Offscreen::capture), but `draw` does the drawing, with a transparent target bound.
    pub fn capture_with(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut D3d11Renderer) -> Result<(), Error>,
    ) -> Result<Canvas, Error> {
        if size.contains(&0) {
            return Ok(Canvas::new(size[0], size[1]));
        }
        let resources @ Resources { device, context, .. } = &self.renderer.resources;
        let description = describe(size, self.format, D3D11_BIND_RENDER_TARGET);
        let target = resources.create_texture(&description)?;
        // SAFETY: the target is this device's.
        unsafe {
            let view = create_object(|out| device.CreateRenderTargetView(&target, None, Some(out)));
            let view = view.map_err(failed_to("make a render target"))?;
            context.ClearRenderTargetView(&view, &[0.0; 4]);
            context.OMSetRenderTargets(Some(&[Some(view)]), None);
        }
        draw(&mut self.renderer)?;

        let resources @ Resources { context, .. } = &self.renderer.resources;
        let readable = resources.create_texture(&D3D11_TEXTURE2D_DESC {
            Usage: D3D11_USAGE_STAGING,
            BindFlags: 0,
            CPUAccessFlags: D3D11_CPU_ACCESS_READ.0 as u32,
            ..description
        })?;
        let mut mapped = D3D11_MAPPED_SUBRESOURCE::default();
        // SAFETY: until it is unmapped, the texture has a row of pixels at each multiple of the pitch.
        unsafe {
            context.CopyResource(&readable, &target);
            context
                .Map(&readable, 0, D3D11_MAP_READ, 0, Some(&mut mapped))
                .map_err(failed_to("read the picture back"))?;
            let canvas = crate::com::read_rows(size, mapped.pData, mapped.RowPitch as usize);
            context.Unmap(&readable, 0);
            Ok(canvas)
        }
    }
}

impl Offscreen for Headless {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, Error> {
        self.capture_with(frame.size(), |renderer| renderer.render(frame))
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), Error> {
        image.check_whole()?;
        let view = self.renderer.resources.create_sampled([image.width, image.height])?;
        self.renderer.resources.write_texture(&view, [0, 0], [image.width, image.height], &image.pixels)?;
        // SAFETY: the view is live, and this device's.
        unsafe { self.renderer.set_host_texture(id, view.as_raw()) }
    }

    fn lose_device(&mut self) -> Result<(), Error> {
        self.renderer = Self::new()?.renderer;
        Ok(())
    }
}
