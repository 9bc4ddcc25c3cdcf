//! Turns an image's path into pixels, whichever way the artist stored them.
//!
//! A [`SpriteLoader`] reads plain images, `.9.png` files, regions of sprite atlases and images in a pack, and picks
//! among `@2x` variants. All come out as the same [`Sprite`].
//!
//! ```
//! use maodian_sprites::{ImageLimits, SpriteLoader, encode_png};
//! use maodian_vfs::{Memory, Vfs};
//!
//! let vfs = Vfs::from(Memory::new().with("dot@2x.png", encode_png(2, 2, &[255; 16])));
//! let sprite = SpriteLoader::new().load(&vfs, "dot.png", 2.0, &ImageLimits::default())?;
//! assert_eq!((sprite.width, sprite.density, sprite.size().x), (2, 2.0, 1.0));
//! # Ok::<(), maodian_sprites::SpriteError>(())
//! ```

mod animated_file;
mod animation;
mod atlas;
mod codec;
mod decoders;
mod error;
#[cfg_attr(not(feature = "gpu-textures"), path = "no_gpu_texture.rs")]
mod gpu_texture;
mod limits;
mod loader;
mod nine_patch;
#[cfg(feature = "pack")]
mod pack;
mod packed;
mod raster;
mod resources;
mod sprite;
#[cfg_attr(not(feature = "svg"), path = "no_svg.rs")]
mod svg;
mod variants;

pub use animation::{AnimationFrame, numbered};
pub use codec::encode_png;
pub use error::SpriteError;
pub use limits::ImageLimits;
pub use loader::{SpriteLoader, density_variants, is_atlas_path};
#[cfg(feature = "pack")]
pub use pack::{PackEntry, PackProgress, PackReport, pack_project, write_pack};
pub use resources::Resources;
pub use sprite::{Sprite, decode_image};
pub use svg::Svg;
