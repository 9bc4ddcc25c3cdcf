//! Lists the frame's draws by walking the chunks, and sequences the stale ones on the way.

use std::ops::Range;

use maodian_draw::{BufferId, Draw, Frame, MAX_QUADS_PER_DRAW, TextureRef};
use maodian_value::{Affine, Rect, Sides, Vec2};
use smallvec::SmallVec;

use super::chunk::{ChunkIx, Inset, Run};
use super::clip::Corner;
use super::corners::{Rounding, Strips};
use super::radii_of;
use super::sequence::LARGE;
use super::slant::PixelSize;
use crate::layout::snap;
use crate::props::{LAYER, OPACITY};
use crate::tree::{Flags, Ix, NONE, ROOT};
use crate::{Layer, Ui};

const LAYERS: [Layer; 6] = [Layer::World, Layer::Hud, Layer::Window, Layer::Popup, Layer::Guide, Layer::Tooltip];

/// How a widget's own pixels get to the screen.
pub(super) struct Setting {
    pub transform: Affine,
    pub opacity: f32,
    /// What the clips above it leave of the screen.
    pub visible: Rect,
}

impl Setting {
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

impl Ui {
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
        self.scene.wants_layers[layer as usize]
            && self.tree.children(ROOT).any(|ix| self.tree[ix].get_or(LAYER, Layer::Hud) == layer)
    }

    fn list_chunk(&mut self, index: ChunkIx) {
        let root = self.scene.chunks[index as usize].root;
        let setting = self.setting(root);
        let in_view = self.in_view(root, &setting);
        self.scene.set_pixel_size(index, PixelSize::under(setting.transform));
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
        self.refresh_strips(index, &setting);
        for at in 0..self.scene.chunks[index as usize].runs.len() {
            let chunk = &self.scene.chunks[index as usize];
            match chunk.runs[at].clone() {
                Run::Quads(quads, sheet) => {
                    let (texture, frame) = (self.assets.atlas.texture(sheet), &mut self.assets.frame);
                    let strips = chunk.strips.as_ref().filter(|strips| !strips.runs[at].is_empty());
                    if let Some((strips, scissor)) = strips.zip(setting.scissored()) {
                        Setting { visible: scissor.inset(strips.inset), ..setting }.list(
                            frame,
                            chunk.buffer,
                            quads,
                            texture,
                        );
                        let transform = Affine::translation(setting.transform.offset);
                        Setting { transform, ..setting }.list(frame, strips.buffer, strips.runs[at].clone(), texture);
                    } else {
                        setting.list(frame, chunk.buffer, quads, texture);
                    }
                }
                Run::Inset(Inset::Chunk(inner)) if self.tree[inner].is(Flags::SHOWN) => {
                    let inner = self.chunk_of_root(inner);
                    self.list_chunk(inner);
                }
                Run::Inset(Inset::Embedded(host)) if self.tree[host].is(Flags::SHOWN) => self.list_embedded(host),
                Run::Inset(_) => {}
            }
        }
    }

    fn refresh_strips(&mut self, index: ChunkIx, setting: &Setting) {
        let rounding = self.rounding_of(self.scene.chunks[index as usize].root, setting);
        let (chunk, frame) = (&mut self.scene.chunks[index as usize], &mut self.assets.frame);
        if let Some(rounding) = rounding {
            let strips = chunk.strips.get_or_insert_with(|| Box::new(Strips::new(frame)));
            strips.refresh(rounding, chunk.buffer, &chunk.runs, frame, &mut self.scene.mesh);
        } else if let Some(strips) = chunk.strips.take() {
            frame.remove_buffer(strips.buffer);
        }
    }

    /// The corners of the clips above a chunk that reach into its scissor, if any do.
    fn rounding_of(&self, root: Ix, setting: &Setting) -> Option<Rounding> {
        // Nothing else gets a chunk inside a rounded clip.
        if !self.tree[root].is(Flags::CULLS) {
            return None;
        }
        let back = Affine::translation(-setting.transform.offset);
        let scissor = back.bounds(setting.scissored()?);
        let mut corners = SmallVec::new();
        let clipped = self.tree.lineage(root).take_while(|at| *at != ROOT && !self.tree[*at].is(Flags::POPUP));
        for clip in clipped.map(|at| self.tree[at].parent).filter(|at| self.tree[*at].is(Flags::CLIPS)) {
            let node = &self.tree[clip];
            for corner in Corner::all_of(Rect::of_size(node.rect.size), radii_of(node, self.scale())) {
                corners.push(corner.under(back * self.drawn_transform(clip)));
            }
        }
        corners.retain(|corner: &mut Corner| corner.cuts(scissor));
        let scaling = Affine { offset: Vec2::ZERO, ..setting.transform };
        (!corners.is_empty()).then_some(Rounding { scaling, scissor, corners })
    }

    /// What can be seen of a chunk that culls, in its own pixels.
    fn in_view(&self, root: Ix, setting: &Setting) -> Option<Rect> {
        let culls = self.tree[root].is(Flags::CULLS) && self.tree[root].descendants >= LARGE;
        culls.then(|| setting.transform.inverse().map_or_else(Rect::default, |back| back.bounds(setting.visible)))
    }

    pub(super) fn setting(&self, ix: Ix) -> Setting {
        let mut setting = Setting { transform: self.drawn_transform(ix), opacity: 1.0, visible: self.screen.pixels() };
        let mut is_in_popup = false;
        for at in self.tree.lineage(ix) {
            let node = &self.tree[at];
            if node.is(Flags::FADED) {
                setting.opacity *= node.get_or(OPACITY, 1.0);
            }
            if at != ix && !is_in_popup && node.is(Flags::CLIPS) {
                setting.visible =
                    setting.visible.intersection(self.drawn_transform(at).bounds(Rect::of_size(node.rect.size)));
            }
            is_in_popup |= node.is(Flags::POPUP);
        }
        setting
    }
}
