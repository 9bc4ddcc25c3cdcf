//! The picture that Maodian hands to a back end: textures, vertex buffers and a list of draws.
//!
//! A [`Frame`] holds the whole picture and remembers when each piece last changed. A back end keeps a [`Tracker`],
//! which turns that into the [`Change`]s its device has not seen, and then issues [`Frame::valid_draws`] in order.
//!
//! Every draw uses the same state: triangles from [`quad_indices`], no culling or depth, linear filtering clamped to
//! the edge, `texel × vertex colour × tint`, and premultiplied blending (`ONE`, `ONE_MINUS_SRC_ALPHA`) of sRGB values.
//!
//! That is the baseline [`Tier`]. A back end that can draw into textures keeps a [`Planner`] instead, and draws its
//! [`Pass`]es, whose draws also have a [`BlendMode`] and a [`Shading`]. The same frame serves both.
//!
//! ```
//! use maodian_draw::{Draw, Frame, Quad, TextureRef, Tracker};
//!
//! let mut frame = Frame::new();
//! frame.set_size([64, 64]);
//! let texture = frame.add_texture([1, 1]);
//! frame.add_patch(texture, [0, 0], [1, 1], vec![255; 4].into());
//! let buffer = frame.add_buffer();
//! frame.swap_quads(buffer, &mut vec![Quad::rect([8.0, 8.0, 24.0, 24.0], [0.0, 0.0, 1.0, 1.0], [255; 4])]);
//! frame.draws_mut().push(Draw::new(buffer, 0..1, TextureRef::Own(texture), [0, 0, 64, 64]));
//! frame.publish();
//!
//! let mut tracker = Tracker::new();
//! let mut changes = 0;
//! tracker.sync(&frame, |_| changes += 1);
//! tracker.sync(&frame, |_| changes += 1);
//! assert_eq!(changes, 3);
//! ```

mod bake;
mod blend;
mod buffer;
mod compressed;
pub mod cpu;
mod draw;
mod error;
mod flat;
mod frame;
mod linear;
mod planner;
mod quad;
mod shading;
mod target;
mod texture;
mod tracker;

pub use blend::{BlendFactor, BlendMode};
pub use buffer::BufferId;
pub use compressed::{BlockFormat, CompressedImage};
pub use draw::{Draw, SCENE, SCREEN_COPY, TextureRef, Tier};
pub use error::DeviceError;
pub use flat::{FlatDraw, FlatList};
pub use frame::Frame;
pub use planner::{Output, Pass, Planner, Update};
pub use quad::{MAX_QUADS_PER_DRAW, Quad, Vertex, quad_indices};
pub use shading::{Conversion, HostDraw, Material, Shading};
pub use texture::{PatchId, TextureId};
pub use tracker::{Change, Tracker};
