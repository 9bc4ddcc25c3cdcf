//! One widget's quads, from its own space to its chunk's.

use maodian_draw::Quad;
use maodian_value::{Rect, Vec2};

use super::chunk::ChunkIx;
use super::fade::{OPAQUE, Unfaded, opacity_within};
use super::refill::Bar;
use super::slant::{PixelSize, Slant};
use super::stretch::{Stretch, StretchRange};
use super::{PaintCtx, Painter};
use crate::assets::{Tag, greyed};
use crate::props::{BLEND, TINT};
use crate::tree::{Flags, Ix, Tree, radii_of};
use crate::{Blend, View};

#[derive(Default)]
pub(super) struct Mesh {
    pub quads: Vec<Quad>,
    pub tags: Vec<Tag>,
    /// Text changes its length often, and so gets some room to spare.
    pub has_text: bool,
    pub stretch_range: StretchRange,
    /// How the screen's pixels lie in the space that the quads are in, if that is rotated against them.
    pub slant: Option<Slant>,
    /// The quads that a widget gave by their corners, until their edges have been softened.
    pub free_quads: Vec<usize>,
    pub bar: Bar,
    /// Scratch space for clipping, kept for its capacity.
    pub spare: Vec<(Quad, Tag)>,
}

impl Mesh {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.tags.clear();
        self.has_text = false;
        self.stretch_range = StretchRange::ANY;
        self.slant = None;
        self.bar.forget();
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad, tag: Tag) {
        self.quads.push(quad);
        self.tags.push(tag);
    }

    #[inline]
    pub(super) fn translate(&mut self, offset: Vec2) {
        if offset != Vec2::ZERO {
            for quad in self.quads.iter_mut() {
                quad.translate(offset.into());
            }
        }
    }

    #[inline]
    fn recolor(&mut self, change: impl Fn([u8; 4]) -> [u8; 4]) {
        for Quad(corners) in &mut self.quads {
            let first = corners[0].color;
            let changed = change(corners[0].color);
            for corner in corners.iter_mut() {
                corner.color = if corner.color == first { changed } else { change(corner.color) };
            }
        }
    }

    pub(super) fn multiply(&mut self, by: [u8; 4]) {
        // Thousands of additive particles each have another colour, and need only lose their alpha.
        if by == [255, 255, 255, 0] {
            for corner in self.quads.iter_mut().flat_map(|quad| &mut quad.0) {
                corner.color[3] = 0;
            }
            return;
        }
        self.recolor(|color| std::array::from_fn(|at| ((u32::from(color[at]) * u32::from(by[at]) + 127) / 255) as u8));
    }
}

impl PaintCtx<'_> {
    /// Paints a widget into the scene's mesh. Returns the offset that is still to be added to put it in the space of
    /// its chunk's root.
    #[inline]
    pub(super) fn paint_mesh(&mut self, ix: Ix, chunk: ChunkIx) -> Vec2 {
        if let Some(repainted) = &mut self.repainted {
            repainted.push(self.tree.id(ix));
        }
        let root = self.scene.chunks[chunk as usize].root;
        let pixel = self.scene.chunks[chunk as usize].pixel;
        if ix == root && self.tree[ix].is(Flags::GROUP) {
            self.scene.chunks[chunk as usize].has_painted_root = true;
            self.scene.draws_stale = true;
        }
        // Every clip has to cut every piece of a soft edge, which would take too long under very many.
        const MOST_CLIPS: usize = 12;
        let clips = || self.tree.lineage(ix).filter(|at| self.tree[*at].is(Flags::CLIPS)).count();
        let plain_offset = plain_offset(self.tree, ix, root, Flags::FADED);
        let may_be_slanted = plain_offset.is_none() || pixel.is_slanted;
        let slant =
            if may_be_slanted { self.slant_of(ix, root, pixel).filter(|_| clips() <= MOST_CLIPS) } else { None };
        let mesh = &mut self.scene.mesh;
        mesh.clear();
        if slant.is_some() {
            mesh.slant = slant;
            mesh.stretch_range = StretchRange::NONE;
            self.scene.chunks[chunk as usize].has_slants = true;
        }
        self.tree[ix].flags -= Flags::REPAINT;
        self.scene.stretches[ix] = Stretch::default();
        if !self.tree[ix].is(Flags::SHOWN) {
            self.scene.unfaded[ix] = None;
            return Vec2::ZERO;
        }
        self.scene.painted += 1;
        let draws_own_shadow = self.tree[ix].is(Flags::DRAWS_OWN_SHADOW);
        let mut painter = Painter::new(View::new(self.tree, self.properties, self.assets.reborrow(), ix), mesh);
        painter.paint_behind(draws_own_shadow);
        let behind = painter.mesh.quads.len();
        painter.size_was_read.set(false);
        self.widgets.paint(&mut painter);
        painter.mesh.soften_free_quads();
        let is_only_a_box = painter.mesh.quads.len() == behind && !painter.size_was_read.get();
        painter.paint_in_front();
        if is_only_a_box {
            self.scene.stretches[ix] = Stretch::new(self.tree[ix].rect.size, mesh.stretch_range);
        }
        self.scene.keep_bar(ix);
        self.finish_mesh(ix, chunk, plain_offset)
    }

    /// Gives the scene's mesh a widget's colours, and takes it to the widget's chunk. Returns the offset that is still
    /// to be added, which is `plain_offset` if the caller has found one with nothing faded on the way.
    #[inline]
    pub(super) fn finish_mesh(&mut self, ix: Ix, chunk: ChunkIx, plain_offset: Option<Vec2>) -> Vec2 {
        let old_colors = self.scene.unfaded[ix].take();
        let mesh = &mut self.scene.mesh;
        if mesh.quads.is_empty() {
            return Vec2::ZERO;
        }
        let node = &self.tree[ix];
        if node.inherited.grey {
            mesh.recolor(greyed);
        }
        let mut tint = node.get_if_set(TINT).map_or([255; 4], |tint| tint.premultiplied());
        if node.get(BLEND) == Blend::Add && !node.is(Flags::FLATTENED) {
            tint[3] = 0;
        }
        if tint != [255; 4] {
            mesh.multiply(tint);
        }
        if let Some(offset) = plain_offset {
            return offset;
        }
        let root = self.scene.chunks[chunk as usize].root;
        let pixel = self.scene.chunks[chunk as usize].pixel;
        let offset = self.transform_to_chunk(ix, root, pixel);
        let opacity = opacity_within(self.tree, ix, root);
        if opacity != OPAQUE {
            let quads = &mut self.scene.mesh.quads;
            self.scene.unfaded[ix].insert(Unfaded::of(quads, old_colors)).apply(quads, opacity);
        }
        offset
    }

    /// How the screen's pixels lie in a widget of `root`'s chunk, if it is rotated by other than right angles.
    #[inline]
    pub(super) fn slant_of(&self, ix: Ix, root: Ix, pixel: PixelSize) -> Option<Slant> {
        let mut within_chunk = self.tree.lineage(ix).take_while(|at| *at != root);
        if pixel.is_slanted || within_chunk.any(|at| self.tree[at].is(Flags::SLANTED)) {
            Slant::new(self.tree.transform_within(ix, root), pixel)
        } else {
            None
        }
    }

    /// Takes the mesh up through its ancestors' transforms and clips.
    #[inline]
    pub(super) fn transform_to_chunk(&mut self, mut at: Ix, root: Ix, pixel: PixelSize) -> Vec2 {
        // Each rounded or slanted clip splits the pieces that the last one left, so many on one spot would multiply
        // without end. Further ones are square and hard.
        const MOST_SOFT_CLIPS: u8 = 3;
        let mut offset = Vec2::ZERO;
        let mut soft_clips = 0;
        while at != root {
            let node = &self.tree[at];
            if node.is(Flags::ROTATED_OR_SCALED) {
                let transform = self.tree.local_transform(at);
                let before = std::mem::take(&mut offset);
                for corner in self.scene.mesh.quads.iter_mut().flat_map(|quad| &mut quad.0) {
                    corner.position = transform.apply(Vec2::from(corner.position) + before).into();
                }
            } else {
                offset += self.tree.drawn_offset(at);
            }
            at = node.parent;
            let parent = &self.tree[at];
            if parent.is(Flags::CLIPS) {
                let clip = Rect::of_size(parent.rect.size).offset(-offset);
                let may_be_soft = soft_clips < MOST_SOFT_CLIPS;
                let radii = if may_be_soft { radii_of(parent, self.tree.scale) } else { [0.0; 4] };
                if self.scene.mesh.slant.is_some() {
                    self.scene.mesh.slant = if may_be_soft { self.slant_of(at, root, pixel) } else { None };
                }
                let mesh = &mut self.scene.mesh;
                let before = mesh.quads.len();
                let is_soft = radii != [0.0; 4] || mesh.slant.is_some();
                mesh.clip_rounded(0, clip, radii);
                if mesh.quads.is_empty() {
                    break;
                }
                soft_clips += u8::from(is_soft && mesh.quads.len() > before);
            }
        }
        offset
    }
}

/// Where a widget's corner is in the chunk of `root`, unless it is clipped, rotated or scaled on the way there, or
/// passes a widget that has one of `obstacles`.
#[inline]
pub(super) fn plain_offset(tree: &Tree, mut at: Ix, root: Ix, obstacles: Flags) -> Option<Vec2> {
    let mut offset = Vec2::ZERO;
    while at != root {
        let node = &tree[at];
        if node.is(Flags::ROTATED_OR_SCALED | obstacles) || tree[node.parent].is(Flags::CLIPS) {
            return None;
        }
        offset += tree.drawn_offset(at);
        at = node.parent;
    }
    Some(offset)
}
