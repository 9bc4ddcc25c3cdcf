//! Lists the frame's draws by walking the chunks, and sequences the stale ones on the way.

use std::ops::Range;

use maodian_draw::{BufferId, Draw, HostDraw, MAX_QUADS_PER_DRAW, Shading, TextureRef, Tier};
use maodian_value::{Affine, Rect, Vec2};
use smallvec::SmallVec;

use super::PaintCtx;
use super::chunk::{ChunkIx, Nested, Run};
use super::clip::Corner;
use super::corners::{Rounding, Strips};
use super::cull::window_around;
use super::slant::PixelSize;
use crate::Layer;
use crate::assets::{GREY_WEIGHTS, Sampling};
use crate::props::{ID, LAYER, OPACITY};
use crate::tree::{Enlargement, Flags, Ix, NONE, ROOT, radii_of, snap};

const LAYERS: [Layer; 6] = [Layer::World, Layer::Hud, Layer::Window, Layer::Popup, Layer::Guide, Layer::Tooltip];

/// How a widget's own pixels get to the screen.
#[derive(Clone, Copy)]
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
        self.scissor().map(scissor_rect)
    }

    /// `None` if nothing can be seen.
    pub(super) fn draw(&self, buffer: BufferId, quads: Range<u32>, texture: TextureRef) -> Option<Draw> {
        let mut draw = Draw::new(buffer, quads, texture, self.scissor()?);
        draw.transform = self.transform.to_array();
        draw.tint = [(self.opacity * 255.0 + 0.5) as u8; 4];
        Some(draw)
    }

    pub(super) fn list(&self, draws: &mut Vec<Draw>, buffer: BufferId, quads: Range<u32>, sampling: Sampling) {
        for start in quads.clone().step_by(MAX_QUADS_PER_DRAW as usize) {
            let part = start..quads.end.min(start + MAX_QUADS_PER_DRAW);
            let Some(mut draw) = self.draw(buffer, part, sampling.texture) else { return };
            if let Some(conversion) = sampling.conversion {
                draw.shading = Shading::Convert(conversion, sampling.is_grey.then_some(GREY_WEIGHTS));
            } else if sampling.is_grey {
                draw.shading = Shading::Colors([GREY_WEIGHTS; 3]);
            }
            draws.push(draw);
        }
    }

    /// A draw of another space, which this state takes to its own. `None` if nothing of it can be seen.
    pub(super) fn place(&self, draw: &Draw) -> Option<Draw> {
        let visible = self.visible.intersection(self.transform.bounds(scissor_rect(draw.scissor)));
        let scissor = Self { visible, ..*self }.scissor()?;
        let mut placed = draw.clone();
        placed.scissor = scissor;
        placed.transform = (self.transform * transform_of(draw)).to_array();
        placed.tint = draw.tint.map(|channel| (f32::from(channel) * self.opacity + 0.5) as u8);
        Some(placed)
    }
}

pub(super) fn scissor_rect(scissor: [u32; 4]) -> Rect {
    let [x, y, width, height] = scissor.map(|edge| edge as f32);
    Rect::new(x, y, width, height)
}

pub(super) fn transform_of(draw: &Draw) -> Affine {
    let [a, b, c, d, e, f] = draw.transform;
    Affine { x_axis: Vec2::new(a, b), y_axis: Vec2::new(c, d), offset: Vec2::new(e, f) }
}

/// What the draws that are being listed go into: the screen, or a group's picture.
#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The widget whose own pixels it is measured in, or `NONE` for the screen.
    pub root: Ix,
    pub to_target: Affine,
    pub bounds: Rect,
    /// Where its draws start in the frame's list.
    pub first_draw: usize,
    /// A picture in it needs one of the game's textures, so it can't be baked for the baseline.
    pub samples_host: bool,
}

impl Default for Space {
    fn default() -> Self {
        Self { root: NONE, to_target: Affine::IDENTITY, bounds: Rect::default(), first_draw: 0, samples_host: false }
    }
}

impl Space {
    /// A picture's size is only known from its draws, and a scissor can't be negative. So the draws are listed with
    /// the widget's corner far from the origin, and shifted afterwards.
    pub(super) fn of_group(root: Ix, Enlargement { factor, phase }: Enlargement, first_draw: usize) -> Self {
        let to_target =
            Affine::translation(Vec2::splat(8192.0) + phase) * Affine::about(Vec2::ZERO, Vec2::splat(factor), 0.0);
        Self { root, to_target, bounds: Rect::of_size(Vec2::splat(2_097_152.0)), first_draw, samples_host: false }
    }

    pub(super) fn is_screen(&self) -> bool {
        self.root == NONE
    }

    /// Its pixels to one of its root's.
    pub(super) fn resolution(&self) -> f32 {
        self.to_target.x_axis.x
    }
}

impl PaintCtx<'_> {
    pub(super) fn list_draws(&mut self) {
        self.scene.listing = self.scene.listing.wrapping_add(1);
        self.assets.frame.draws_mut().clear();
        self.assets.frame.clear_passes();
        let area = self.scene.drawn_area.unwrap_or(self.tree[ROOT].rect);
        self.scene.space = Space {
            bounds: Rect::of_size(area.size),
            to_target: Affine::translation(-area.origin),
            ..Space::default()
        };
        self.scene.masks.start_listing();
        self.scene.group_bytes = 0;
        self.scene.host_draws = 0;
        let mut popups: SmallVec<[Ix; 8]> = self.tree.popups.as_slice().into();
        self.tree.sort_by_drawing(&mut popups);
        for layer in LAYERS {
            if self.scene.layers[layer as usize].is_some() || self.is_layer_wanted(layer) {
                let chunk = self.chunk_of_layer(layer);
                self.list_chunk(chunk);
            }
            for popup in popups.iter().copied() {
                if self.tree.layer(popup) == layer && !self.tree[popup].is(Flags::MASK_SOURCE) {
                    let first_draw = self.assets.frame.draws().len();
                    self.list_root(popup);
                    if self.is_in_held_window(popup) {
                        self.assets.frame.draws_mut().truncate(first_draw);
                    }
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

    /// Lists the chunk that a widget is the root of.
    pub(super) fn list_root(&mut self, root: Ix) {
        let index = self.chunk_of_root(root);
        if !self.tree[root].is(Flags::GROUP) {
            return self.list_chunk(index);
        }
        let first_draw = self.assets.frame.draws().len();
        self.list_group(index);
        self.hold_back_if_waiting(root, first_draw);
    }

    pub(super) fn list_chunk(&mut self, index: ChunkIx) {
        let root = self.scene.chunks[index as usize].root;
        let state = self.draw_state(root);
        let in_view = self.in_view(root, &state);
        self.scene.set_pixel_size(index, PixelSize::under(state.transform));
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.listed = self.scene.listing;
        chunk.is_in_picture = !self.scene.space.is_screen();
        let is_covered =
            chunk.window.is_none_or(|window| in_view.is_some_and(|it| it.is_empty() || window.encloses(it)));
        if chunk.is_stale || !is_covered {
            self.sequence(index, in_view.map(window_around));
        }
        if self.scene.chunks[index as usize].has_stale_runs {
            self.find_runs(index);
            self.reorder_runs(index);
        }
        self.refresh_strips(index, &state);
        for at in 0..self.scene.chunks[index as usize].runs.len() {
            let chunk = &self.scene.chunks[index as usize];
            match chunk.runs[at].clone() {
                Run::Quads(quads, texture) => {
                    let texture = self.assets.cache.atlas.sampling(texture);
                    let draws = self.assets.frame.draws_mut();
                    let strips = chunk.strips.as_ref().filter(|strips| !strips.runs[at].is_empty());
                    if let Some((strips, scissor)) = strips.zip(state.scissored()) {
                        DrawState { visible: scissor.inset(strips.inset), ..state }.list(
                            draws,
                            chunk.drawn_buffer(),
                            quads,
                            texture,
                        );
                        let transform = Affine::translation(state.transform.offset);
                        DrawState { transform, ..state }.list(draws, strips.buffer, strips.runs[at].clone(), texture);
                    } else {
                        state.list(draws, chunk.drawn_buffer(), quads, texture);
                    }
                }
                Run::Nested(Nested::Chunk(inner)) if self.tree[inner].is(Flags::SHOWN) => self.list_root(inner),
                Run::Nested(Nested::HostDraw(host)) if self.tree[host].is(Flags::SHOWN) => self.list_host_draw(host),
                Run::Nested(Nested::Embedded(host)) if self.tree[host].is(Flags::SHOWN) => self.list_embedded(host),
                Run::Nested(_) => {}
            }
        }
    }

    fn refresh_strips(&mut self, index: ChunkIx, state: &DrawState) {
        let rounding = self.rounding_of(self.scene.chunks[index as usize].root, state);
        let chunk = &mut self.scene.chunks[index as usize];
        let buffer = chunk.drawn_buffer();
        let frame = &mut *self.assets.frame;
        if let Some(rounding) = rounding {
            let strips = chunk.strips.get_or_insert_with(|| Box::new(Strips::new(frame)));
            strips.refresh(rounding, buffer, &chunk.runs, frame, &mut self.scene.mesh);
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
        let escapes_clips = |at: Ix| self.tree[at].is(Flags::POPUP | Flags::MASK_SOURCE);
        let is_clipped = |at: &Ix| ![ROOT, self.scene.space.root].contains(at) && !escapes_clips(*at);
        let clipped = self.tree.lineage(root).take_while(is_clipped);
        for clip in clipped.map(|at| self.tree[at].parent).filter(|at| self.tree[*at].is(Flags::CLIPS)) {
            let node = &self.tree[clip];
            for corner in Corner::all_of(Rect::of_size(node.rect.size), radii_of(node, self.tree.scale)) {
                corners.push(corner.under(back * self.to_target(clip)));
            }
        }
        corners.retain(|corner: &mut Corner| corner.cuts(scissor));
        let scaling = Affine { offset: Vec2::ZERO, ..state.transform };
        (!corners.is_empty()).then_some(Rounding { scaling, scissor, corners })
    }

    /// From a widget's own pixels to the present space's.
    fn to_target(&self, ix: Ix) -> Affine {
        let space = &self.scene.space;
        let within = self.tree.transform_within(ix, space.root);
        if space.is_screen() && self.scene.drawn_area.is_none() { within } else { space.to_target * within }
    }

    pub(super) fn draw_state(&self, ix: Ix) -> DrawState {
        let space = &self.scene.space;
        let mut state = DrawState { transform: self.to_target(ix), opacity: 1.0, visible: space.bounds };
        let mut escapes_clips = false;
        for at in self.tree.lineage(ix) {
            let node = &self.tree[at];
            if at != ix && !escapes_clips && node.is(Flags::CLIPS) {
                state.visible = state.visible.intersection(self.to_target(at).bounds(Rect::of_size(node.rect.size)));
            }
            if at == space.root {
                break;
            }
            if node.is(Flags::FADED) {
                state.opacity *= node.get(OPACITY);
            }
            escapes_clips |= node.is(Flags::POPUP | Flags::MASK_SOURCE);
        }
        state
    }

    fn list_host_draw(&mut self, ix: Ix) {
        self.scene.host_draws += 1;
        let unit = self.unit_buffer();
        // It samples nothing, but every draw names a texture.
        let Some(mut draw) = self.draw_state(ix).draw(unit, 0..1, TextureRef::Host(0)) else { return };
        let node = &self.tree[ix];
        let place = HostDraw::new(&node.get(ID), self.tree.id(ix).to_bits(), node.rect.size.into());
        draw.shading = Shading::Host(place.into());
        draw.only = Some(Tier::Full);
        self.assets.frame.draws_mut().push(draw);
    }
}
