//! Turns widgets into quads, keeps them in chunks, and lists the draws.
//!
//! A chunk is a vertex buffer with the meshes of a subtree in drawing order. A widget that moves or is painted again
//! patches its own range. A chunk is only sequenced anew, by copying, when a mesh comes, goes or outgrows its room.

mod batches;
mod boxes;
mod chunk;
mod clip;
mod corners;
mod draws;
mod embed;
mod give;
mod image;
mod invalidate;
mod mesh;
mod painter;
mod patch;
mod polygon;
mod sequence;
mod slant;
mod text;

use maodian_draw::Quad;
use rustc_hash::FxHashMap;

pub use self::batches::{Batch, BatchBreak};
pub(crate) use self::boxes::radii_of;
pub(crate) use self::chunk::Slot;
use self::chunk::{Chunk, ChunkIx};
pub use self::clip::FillFrom;
pub(crate) use self::give::Give;
pub use self::image::{ImageMode, ImageStyle};
use self::mesh::Mesh;
pub use self::painter::Painter;
pub use self::text::TextPaint;
use crate::assets::Tag;
use crate::tree::Ix;
use crate::{Ui, WidgetId};

#[derive(Default)]
pub(crate) struct Scene {
    chunks: Vec<Chunk>,
    free_chunks: Vec<ChunkIx>,
    /// The chunk of each widget that is the root of one.
    by_root: FxHashMap<Ix, ChunkIx>,
    /// The chunks of the top-level widgets that have none of their own.
    layers: [Option<ChunkIx>; 6],
    /// The layers that may have got their first widget.
    wants_layers: [bool; 6],
    embedded: FxHashMap<WidgetId, embed::Embedded>,
    front: Option<Box<embed::Front>>,
    last_stamp: u32,
    moved: Vec<Ix>,
    repaints: Vec<Ix>,
    /// The list of draws has to be made again, and with it every stale chunk.
    pub draws_stale: bool,
    /// Counts the lists of draws that were made.
    listing: u32,
    painted: usize,
    /// Buffers that are kept between frames so that a steady one allocates nothing.
    mesh: Mesh,
    spare_quads: Vec<Quad>,
    spare_tags: Vec<Tag>,
    is_published: bool,
}

impl Scene {
    #[inline]
    pub(crate) fn has_work(&self) -> bool {
        self.draws_stale || !self.moved.is_empty() || !self.repaints.is_empty()
    }
}

impl Ui {
    /// Brings the frame up to date, and returns how many widgets that painted.
    #[inline]
    pub(crate) fn paint(&mut self) -> usize {
        if self.scene.has_work() {
            return self.paint_changes();
        }
        // One more round says that nothing is left to upload.
        if !std::mem::replace(&mut self.scene.is_published, true) {
            self.assets.frame.publish();
        }
        0
    }

    fn paint_changes(&mut self) -> usize {
        self.apply_moves();
        self.apply_repaints();
        if std::mem::take(&mut self.scene.draws_stale) {
            self.list_draws();
        }
        if self.assets.merge_pages() {
            self.drop_meshes();
            return self.paint_changes();
        }
        self.assets.frame.publish();
        self.assets.end_frame();
        self.scene.is_published = false;
        std::mem::take(&mut self.scene.painted)
    }
}
