//! Textures that stay compressed on the device.

use glow::{HasContext, TEXTURE_2D};
use maodian_draw::{BlockFormat, CompressedImage};

use crate::Error;
use crate::context::{Context, WEB};
use crate::resources::create_unsized_texture;

/// Whether the device samples a format without the driver decoding it first.
pub(crate) fn has_format(context: &Context, format: BlockFormat) -> bool {
    let extensions: &[&str] = match format {
        BlockFormat::Bc1 | BlockFormat::Bc2 | BlockFormat::Bc3 => {
            &["GL_EXT_texture_compression_s3tc", "WEBGL_compressed_texture_s3tc"]
        }
        BlockFormat::Bc7 => {
            &["GL_ARB_texture_compression_bptc", "GL_EXT_texture_compression_bptc", "EXT_texture_compression_bptc"]
        }
        BlockFormat::Etc2Rgb | BlockFormat::Etc2RgbA1 | BlockFormat::Etc2Rgba => {
            // OpenGL 4.3 has it too, but most desktop drivers only decode it.
            if !WEB && !context.desktop && context.version_3 {
                return true;
            }
            &["WEBGL_compressed_texture_etc"]
        }
        BlockFormat::Astc(_) => &["GL_KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc"],
    };
    extensions.iter().any(|extension| context.gl.supported_extensions().contains(*extension))
}

/// Needs a current context with default unpacking that [has the format](has_format), and leaves the texture bound.
pub(crate) unsafe fn create_compressed(gl: &glow::Context, image: &CompressedImage) -> Result<glow::Texture, Error> {
    let format = match image.format() {
        BlockFormat::Bc1 => glow::COMPRESSED_RGBA_S3TC_DXT1_EXT,
        BlockFormat::Bc2 => glow::COMPRESSED_RGBA_S3TC_DXT3_EXT,
        BlockFormat::Bc3 => glow::COMPRESSED_RGBA_S3TC_DXT5_EXT,
        BlockFormat::Bc7 => glow::COMPRESSED_RGBA_BPTC_UNORM,
        BlockFormat::Etc2Rgb => glow::COMPRESSED_RGB8_ETC2,
        BlockFormat::Etc2RgbA1 => glow::COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,
        BlockFormat::Etc2Rgba => glow::COMPRESSED_RGBA8_ETC2_EAC,
        BlockFormat::Astc(index) => glow::COMPRESSED_RGBA_ASTC_4x4_KHR + u32::from(index),
    };
    let [width, height] = image.size().map(|side| side as i32);
    let blocks = image.blocks();
    // SAFETY: the context is current, and an image's blocks fill its size.
    unsafe {
        let texture = create_unsized_texture(gl, image.size())?;
        gl.compressed_tex_image_2d(TEXTURE_2D, 0, format as i32, width, height, 0, blocks.len() as i32, blocks);
        Ok(texture)
    }
}
