//! Textures that stay compressed on the device.

use maodian_draw::{BlockFormat, CompressedImage};
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;

use super::resources::{Resources, describe};
use crate::Error;

fn dxgi_format(format: BlockFormat) -> DXGI_FORMAT {
    match format {
        BlockFormat::Bc1 => DXGI_FORMAT_BC1_UNORM,
        BlockFormat::Bc2 => DXGI_FORMAT_BC2_UNORM,
        BlockFormat::Bc3 => DXGI_FORMAT_BC3_UNORM,
        BlockFormat::Bc7 => DXGI_FORMAT_BC7_UNORM,
        _ => DXGI_FORMAT_UNKNOWN,
    }
}

impl Resources {
    /// Whether the device samples a format.
    pub(super) fn has_format(&self, format: BlockFormat) -> bool {
        let format = dxgi_format(format);
        let needed = (D3D11_FORMAT_SUPPORT_TEXTURE2D.0 | D3D11_FORMAT_SUPPORT_SHADER_SAMPLE.0) as u32;
        // SAFETY: the call takes no pointer.
        format != DXGI_FORMAT_UNKNOWN
            && unsafe { self.device.CheckFormatSupport(format) }.is_ok_and(|support| support & needed == needed)
    }

    pub(super) fn create_compressed(&self, image: &CompressedImage) -> Result<ID3D11ShaderResourceView, Error> {
        let description = describe(image.size(), dxgi_format(image.format()), D3D11_BIND_SHADER_RESOURCE);
        let texture = self.create_texture(&description)?;
        // SAFETY: an image's blocks fill its size.
        unsafe {
            self.context.UpdateSubresource(&texture, 0, None, image.blocks().as_ptr().cast(), image.row_bytes(), 0)
        };
        self.view_of(&texture)
    }
}
