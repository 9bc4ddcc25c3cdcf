//! The game's render target: what it holds, binding it again after effects, and copying it.

use maodian_draw::Output;
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::core::Interface;

use super::resources::{Resources, describe};
use crate::Error;

type Views = [Option<ID3D11RenderTargetView>; D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT as usize];

pub(super) struct Screen {
    views: Views,
    depth: Option<ID3D11DepthStencilView>,
    format: DXGI_FORMAT,
    /// The frame's size.
    size: [u32; 2],
    /// Its texture, if the frame's part of that can be copied.
    source: Option<ID3D11Texture2D>,
}

/// Where the screen is copied to, while its size and format stay.
pub(super) struct ScreenCopy {
    made_for: ([u32; 2], DXGI_FORMAT),
    texture: ID3D11Texture2D,
    view: ID3D11ShaderResourceView,
}

impl Screen {
    /// `None` if no render target is bound.
    pub(super) fn bound(context: &ID3D11DeviceContext, size: [u32; 2]) -> Option<Self> {
        let mut views: Views = Default::default();
        let mut depth = None;
        let mut view = D3D11_RENDER_TARGET_VIEW_DESC::default();
        // SAFETY: the calls write to locals, and the view's dimension says which member of its union is there.
        let source = unsafe {
            context.OMGetRenderTargets(Some(&mut views), Some(&mut depth));
            let first = views[0].as_ref()?;
            first.GetDesc(&mut view);
            let is_plain =
                view.ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D && view.Anonymous.Texture2D.MipSlice == 0;
            let texture = first.GetResource().and_then(|resource| resource.cast::<ID3D11Texture2D>()).ok();
            texture.filter(|texture| {
                let mut whole = D3D11_TEXTURE2D_DESC::default();
                texture.GetDesc(&mut whole);
                is_plain && (1..=whole.Width).contains(&size[0]) && (1..=whole.Height).contains(&size[1])
            })
        };
        Some(Self { views, depth, format: view.Format, size, source })
    }

    pub(super) fn output(&self) -> Output {
        match self.format {
            DXGI_FORMAT_R8G8B8A8_UNORM_SRGB | DXGI_FORMAT_B8G8R8A8_UNORM_SRGB | DXGI_FORMAT_B8G8R8X8_UNORM_SRGB => {
                if self.source.is_some() {
                    Output::LinearWithCopy
                } else {
                    Output::Linear
                }
            }
            DXGI_FORMAT_R11G11B10_FLOAT | DXGI_FORMAT_R16G16B16A16_FLOAT | DXGI_FORMAT_R32G32B32A32_FLOAT => {
                Output::Linear
            }
            _ => Output::Encoded,
        }
    }

    pub(super) fn bind(&self, context: &ID3D11DeviceContext) {
        // SAFETY: the views are those that the context had.
        unsafe { context.OMSetRenderTargets(Some(&self.views), self.depth.as_ref()) };
    }

    /// A view of what it holds now. `None` if it can't be copied.
    pub(super) fn copy(
        &self,
        resources: &Resources,
        kept: &mut Option<ScreenCopy>,
    ) -> Result<Option<ID3D11ShaderResourceView>, Error> {
        let Some(source) = &self.source else { return Ok(None) };
        let made_for = (self.size, self.format);
        let copy = match kept.take().filter(|copy| copy.made_for == made_for) {
            Some(copy) => copy,
            None => {
                let texture =
                    resources.create_texture(&describe(self.size, self.format, D3D11_BIND_SHADER_RESOURCE))?;
                ScreenCopy { made_for, view: resources.view_of(&texture)?, texture }
            }
        };
        let area = D3D11_BOX { left: 0, top: 0, front: 0, right: self.size[0], bottom: self.size[1], back: 1 };
        // SAFETY: the box lies in both textures, whose formats are of one family.
        unsafe { resources.context.CopySubresourceRegion(&copy.texture, 0, 0, 0, 0, source, 0, Some(&area)) };
        Ok(Some(kept.insert(copy).view.clone()))
    }
}
