//! Lists the frame's draws by walking the chunks, and sequences the stale ones on the way.

use std::ops::Range;

use maodian_draw::{BufferId, Draw, Frame, MAX_QUADS_PER_DRAW, TextureRef};
use maodian_value::{Affine, Rect, Sides, Vec2};
use smallvec::SmallVec;

use super::PaintCtx;
use super::chunk::{ChunkIx, Nested, Run};
use super::clip::Corner;
use super::corners::{Rounding, Strips};
use super::sequence::LARGE;
use super::slant::PixelSize;
use crate::Layer;
use crate::props::{LAYER, OPACITY};
use crate::tree::{Flags, Ix, NONE, ROOT, radii_of, snap};

const LAYERS: [Layer; 6] = [Layer::World, Layer::Hud, Layer::Window, Layer::Popup, Layer::Guide, Layer::Tooltip];

/// How a widget's own pixels get to the screen.
pub(super) struct DrawState {
    pub transform: Affine,
    pub opacity: f32,
    /// What the clips above it leave of the screen.
    pub visible: Rect,
}

impl DrawState {
    /// `None` if nothing can be seen.
    pub(super) fn scissor(&self) -> Option<[u32; 4]> {
        let [left, top, right, bottom] = self.visible.edges().map(|edge| snap(edge - 1.0 / 256.0) as u32);
        (left < right && top < bottom && self.opacity > 0.0).then(|| [left, top, right - left, bottom - top])
    }

    /// What the scissor keeps of the screen.
    fn scissored(&self) -> Option<Rect> {
        let [x, y, width, height] = self.scissor()?.map(|edge| edge as f32);
        Some(Rect::new(x, y, width, height))
    }

    fn list(&self, frame: &mut Frame, buffer: BufferId, quads: Range<u32>, texture: TextureRef) {
        let Some(scissor) = self.scissor() else { return };
        for start in quads.clone().step_by(MAX_QUADS_PER_DRAW as usize) {
            let mut draw = Draw::new(buffer, start..quads.end.min(start + MAX_QUADS_PER_DRAW), texture, scissor);
            draw.transform = self.transform.to_array();
            draw.tint = [(self.opacity * 255.0 + 0.5) as u8; 4];
            frame.draws_mut().push(draw);
        }
    }
}

impl PaintCtx<'_> {
    pub(super) fn list_draws(&mut self) {
        self.scene.listing = self.scene.listing.wrapping_add(1);
        self.assets.frame.draws_mut().clear();
        let mut popups: SmallVec<[Ix; 8]> = self.tree.popups.as_slice().into();
        self.tree.sort_by_drawing(&mut popups);
        for layer in LAYERS {
            if self.scene.layers[layer as usize].is_some() || self.is_layer_wanted(layer) {
                let chunk = self.chunk_of_layer(layer);
                self.list_chunk(chunk);
            }
            for popup in popups.iter().copied() {
                if self.tree.layer(popup) == layer {
                    let chunk = self.chunk_of_root(popup);
                    self.list_chunk(chunk);
                }
            }
        }
        for index in 0..self.scene.chunks.len() {
            let chunk = &self.scene.chunks[index];
            if chunk.listed != self.scene.listing && chunk.root != NONE {
                self.drop_chunk(index as ChunkIx);
            }
        }
        self.scene.wants_layers = [false; 6];
        self.drop_dead_embeds();
        self.list_front();
    }

    fn is_layer_wanted(&self, layer: Layer) -> bool {
        self.scene.wants_layers[layer as usize] && self.tree.children(ROOT).any(|ix| self.tree[ix].get(LAYER) == layer)
    }

    fn list_chunk(&mut self, index: ChunkIx) {
        let root = self.scene.chunks[index as usize].root;
        let state = self.draw_state(root);
        let in_view = self.in_view(root, &state);
        self.scene.set_pixel_size(index, PixelSize::under(state.transform));
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.listed = self.scene.listing;
        let is_covered =
            chunk.window.is_none_or(|window| in_view.is_some_and(|it| it.is_empty() || window.encloses(it)));
        if chunk.is_stale || !is_covered {
            let margins =
                |view: Rect| Sides::new(-view.size.x, -view.size.y, -view.size.x, -view.size.y).map(|it| it / 2.0);
            self.sequence(index, in_view.map(|view| view.inset(margins(view))));
        }
        if self.scene.chunks[index as usize].has_stale_runs {
            self.find_runs(index);
        }
        self.refresh_strips(index, &state);
        for at in 0..self.scene.chunks[index as usize].runs.len() {
            let chunk = &self.scene.chunks[index as usize];
            match chunk.runs[at].clone() {
                Run::Quads(quads, texture) => {
                    let texture = self.assets.cache.atlas.texture(texture);
                    let frame = &mut *self.assets.frame;
                    let strips = chunk.strips.as_ref().filter(|strips| !strips.runs[at].is_empty());
                    if let Some((strips, scissor)) = strips.zip(state.scissored()) {
                        DrawState { visible: scissor.inset(strips.inset), ..state }.list(
                            frame,
                            chunk.buffer,
                            quads,
                            texture,
                        );
                        let transform = Affine::translation(state.transform.offset);
                        DrawState { transform, ..state }.list(frame, strips.buffer, strips.runs[at].clone(), texture);
                    } else {
                        state.list(frame, chunk.buffer, quads, texture);
                    }
                }
                Run::Nested(Nested::Chunk(inner)) if self.tree[inner].is(Flags::SHOWN) => {
                    let inner = self.chunk_of_root(inner);
                    self.list_chunk(inner);
                }
                Run::Nested(Nested::Embedded(host)) if self.tree[host].is(Flags::SHOWN) => self.list_embedded(host),
                Run::Nested(_) => {}
            }
        }
    }

    fn refresh_strips(&mut self, index: ChunkIx, state: &DrawState) {
        let rounding = self.rounding_of(self.scene.chunks[index as usize].root, state);
        let chunk = &mut self.scene.chunks[index as usize];
        let frame = &mut *self.assets.frame;
        if let Some(rounding) = rounding {
            let strips = chunk.strips.get_or_insert_with(|| Box::new(Strips::new(frame)));
            strips.refresh(rounding, chunk.buffer, &chunk.runs, frame, &mut self.scene.mesh);
        } else if let Some(strips) = chunk.strips.take() {
            frame.remove_buffer(strips.buffer);
        }
    }

    /// The corners of the clips above a chunk that reach into its scissor, if any do.
    fn rounding_of(&self, root: Ix, state: &DrawState) -> Option<Rounding> {
        // Nothing else gets a chunk inside a rounded clip.
        if !self.tree[root].is(Flags::CULLS) {
            return None;
        }
        let back = Affine::translation(-state.transform.offset);
        let scissor = back.bounds(state.scissored()?);
        let mut corners = SmallVec::new();
        let clipped = self.tree.lineage(root).take_while(|at| *at != ROOT && !self.tree[*at].is(Flags::POPUP));
        for clip in clipped.map(|at| self.tree[at].parent).filter(|at| self.tree[*at].is(Flags::CLIPS)) {
            let node = &self.tree[clip];
            for corner in Corner::all_of(Rect::of_size(node.rect.size), radii_of(node, self.tree.scale)) {
                corners.push(corner.under(back * self.tree.drawn_transform(clip)));
            }
        }
        corners.retain(|corner: &mut Corner| corner.cuts(scissor));
        let scaling = Affine { offset: Vec2::ZERO, ..state.transform };
        (!corners.is_empty()).then_some(Rounding { scaling, scissor, corners })
    }

    /// What can be seen of a chunk that culls, in its own pixels.
    fn in_view(&self, root: Ix, state: &DrawState) -> Option<Rect> {
        let culls = self.tree[root].is(Flags::CULLS) && self.tree[root].descendants >= LARGE;
        culls.then(|| state.transform.inverse().map_or_else(Rect::default, |back| back.bounds(state.visible)))
    }

    pub(super) fn draw_state(&self, ix: Ix) -> DrawState {
        let mut state =
            DrawState { transform: self.tree.drawn_transform(ix), opacity: 1.0, visible: self.tree[ROOT].rect };
        let mut is_in_popup = false;
        for at in self.tree.lineage(ix) {
            let node = &self.tree[at];
            if node.is(Flags::FADED) {
                state.opacity *= node.get(OPACITY);
            }
            if at != ix && !is_in_popup && node.is(Flags::CLIPS) {
                state.visible =
                    state.visible.intersection(self.tree.drawn_transform(at).bounds(Rect::of_size(node.rect.size)));
            }
            is_in_popup |= node.is(Flags::POPUP);
        }
        state
    }
}
