//! Turns widgets into quads, keeps them in chunks, and lists the draws.
//!
//! A chunk is a vertex buffer with the meshes of a subtree in drawing order. A widget that moves or is painted again
//! patches its own range. A chunk is only *sequenced* anew, which copies its meshes end to end into a fresh buffer,
//! when a mesh outgrows its range, or comes or goes where it can't be [spliced](splice).

mod batches;
mod boxes;
mod chunk;
mod clip;
mod corners;
mod cull;
mod draws;
mod embed;
mod fade;
mod fills;
mod gradient;
mod group;
mod image;
mod invalidate;
mod mesh;
mod painter;
mod patch;
mod path;
mod polygon;
mod probe;
mod refill;
mod reorder;
mod rewrite;
mod sequence;
mod shadows;
mod sharpen;
mod slant;
mod splice;
mod stretch;
mod stroke;
mod text;
mod text_fill;
mod triangles;
mod waiting;

use maodian_draw::{BufferId, Quad};
use rustc_hash::FxHashMap;

pub use self::batches::{Batch, BatchBreak};
use self::chunk::{Chunk, ChunkIx, Slot};
pub use self::clip::FillFrom;
pub use self::image::{ImageMode, ImageStyle};
use self::mesh::Mesh;
pub use self::painter::Painter;
pub(crate) use self::probe::{is_fill_opaque_at, is_opaque_at};
use self::stretch::Stretch;
pub use self::stroke::{StrokeCap, StrokeJoin, StrokeStyle};
pub use self::text::TextPaint;
pub use self::triangles::{MeshVertex, SpriteQuad, TriangleMesh};
use crate::assets::{AssetsCtx, Tag};
use crate::hit::HitIndex;
use crate::property::PropertyTables;
use crate::tree::{Ix, PerWidget, Tree};
use crate::{FillRule, VectorPath, View, WidgetId};

#[derive(Default)]
pub(crate) struct Scene {
    slots: PerWidget<Slot>,
    stretches: PerWidget<Stretch>,
    /// For the widgets whose quads are faded.
    unfaded: PerWidget<Option<Box<fade::Unfaded>>>,
    bars: PerWidget<Option<Box<refill::Bar>>>,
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
    pub masks: group::MaskSources,
    /// What the draws that are being listed go into.
    space: draws::Space,
    /// What the frame shows in place of the screen, in pixels from the screen's corner.
    pub drawn_area: Option<maodian_value::Rect>,
    unit_buffer: Option<BufferId>,
    /// What the targets of the last list of draws take, and how many places for the game to draw it has.
    group_bytes: usize,
    host_draws: usize,
    last_stamp: u32,
    /// The widgets that are `MOVED` or `REFADE`.
    moved: Vec<Ix>,
    repaints: Vec<Ix>,
    refills: Vec<Ix>,
    /// The widgets whose slots are `is_added`, in the order that they came.
    added: Vec<WidgetId>,
    /// The quads that were patched in chunks which have a reordered copy.
    reordered_patches: Vec<(ChunkIx, std::ops::Range<u32>)>,
    /// The list of draws has to be made again, and with it every stale chunk.
    pub draws_stale: bool,
    /// Counts the lists of draws that were made.
    listing: u32,
    painted: usize,
    /// Buffers that are kept between frames so that a steady one allocates nothing.
    mesh: Mesh,
    spare_quads: Vec<Quad>,
    spare_tags: Vec<Tag>,
    spare_pieces: Vec<usize>,
    is_published: bool,
    /// The widgets with `wait-for-art` that have just been drawn for the first time, and are due their `ready` event.
    pub revealed: Vec<WidgetId>,
}

impl Scene {
    /// For a widget that was just made or removed.
    #[inline]
    pub(crate) fn reset(&mut self, ix: Ix) {
        self.slots.reset(ix);
        self.stretches.reset(ix);
        self.unfaded.reset(ix);
        self.bars.reset(ix);
    }

    pub(crate) fn reserve(&mut self, places: usize) {
        self.slots.reserve(places);
        self.stretches.reserve(places);
        self.unfaded.reserve(places);
        self.bars.reserve(places);
    }

    #[inline]
    pub(crate) fn has_work(&self) -> bool {
        self.draws_stale || !self.moved.is_empty() || !self.repaints.is_empty() || !self.refills.is_empty()
    }
}

/// The widgets' own code, as far as painting may run it.
pub(crate) trait PaintContent {
    /// Has the painter's widget draw its content.
    fn paint(&mut self, painter: &mut Painter);

    /// The shape of the view's widget, if that is not its rounded rectangle.
    fn outline(&mut self, view: &mut View) -> Option<(VectorPath, FillRule)>;
}

/// What painting borrows.
pub(crate) struct PaintCtx<'a> {
    pub scene: &'a mut Scene,
    pub tree: &'a mut Tree,
    pub properties: &'a PropertyTables,
    pub assets: AssetsCtx<'a>,
    /// For the boxes around subtrees, which culling goes by.
    pub hits: &'a mut HitIndex,
    pub widgets: &'a mut dyn PaintContent,
    /// Gets each widget that is painted, while a profile is kept.
    pub repainted: Option<&'a mut Vec<WidgetId>>,
}

impl PaintCtx<'_> {
    /// Brings the frame up to date, and returns how many widgets that painted.
    #[inline]
    pub(crate) fn paint(&mut self) -> usize {
        if self.scene.has_work() {
            return self.paint_changes();
        }
        // Publishing once more tells the back end that nothing is left to upload.
        if !std::mem::replace(&mut self.scene.is_published, true) {
            self.assets.frame.publish();
        }
        0
    }

    fn paint_changes(&mut self) -> usize {
        self.apply_moves();
        self.apply_refills();
        self.apply_repaints();
        if !self.scene.added.is_empty() {
            self.apply_additions();
        }
        if !self.scene.reordered_patches.is_empty() {
            self.patch_reordered();
        }
        if std::mem::take(&mut self.scene.draws_stale) {
            self.list_draws();
        }
        if self.assets.rearrange_pages() {
            self.drop_meshes();
            return self.paint_changes();
        }
        self.assets.frame.publish();
        self.assets.cache.end_frame();
        self.scene.is_published = false;
        std::mem::take(&mut self.scene.painted)
    }
}
