//! The meshes whose alpha cuts a group: its mask, its soft edges, and the shape of its backdrop.

use maodian_draw::Draw;
use maodian_value::{Color, Rect, Sides};

use crate::View;
use crate::paint::chunk::{ChunkIx, Run};
use crate::paint::draws::{DrawState, Space};
use crate::paint::{PaintCtx, Painter};
use crate::props::{CLIP_SOFTNESS, MASK, MASK_INVERT, MASK_SLICE};
use crate::tree::Ix;

/// Draws whose alpha cuts a picture.
pub(super) struct Cut {
    pub draws: Vec<Draw>,
    pub is_inverted: bool,
    /// Nothing is left outside the widget's rectangle.
    pub keeps_only_own_rect: bool,
}

/// A mesh in a chunk of its own, whose tags keep what it samples in the atlas.
#[derive(Default)]
struct Stencil {
    /// The chunk and its stamp. Like any chunk, it is dropped when a list of draws goes without it.
    chunk: Option<(ChunkIx, u32)>,
    is_current: bool,
}

#[derive(Default)]
pub(super) struct Stencils {
    mask: Stencil,
    soft_edges: Stencil,
    shape: Stencil,
}

impl Stencils {
    /// The widget has been painted again, so they may have to look different too.
    pub(super) fn outdate(&mut self) {
        for stencil in [&mut self.mask, &mut self.soft_edges, &mut self.shape] {
            stencil.is_current = false;
        }
    }
}

impl PaintCtx<'_> {
    /// The widget's `mask` and `mask-by`, in its group's space.
    pub(super) fn cuts_of(&mut self, root: Ix, space: &Space, stencils: &mut Stencils) -> Vec<Cut> {
        let is_inverted = self.tree[root].get(MASK_INVERT);
        let mut cuts = Vec::new();
        if let Some(fill) = self.tree[root].get(MASK) {
            let draws = self.stencil_draws(root, space, &mut stencils.mask, |painter| {
                painter.paint_fill(painter.bounds(), &fill, [0.0; 4], painter.get(MASK_SLICE));
            });
            cuts.push(Cut { draws, is_inverted, keeps_only_own_rect: !is_inverted });
        }
        if let Some(draws) = self.source_draws(root, space) {
            cuts.push(Cut { draws, is_inverted, keeps_only_own_rect: false });
        }
        cuts
    }

    pub(super) fn soft_edges_of(&mut self, root: Ix, space: &Space, stencils: &mut Stencils) -> Option<Cut> {
        let softness = Some(self.tree[root].get(CLIP_SOFTNESS)).filter(|it| *it != Sides::default())?;
        let draws = self.stencil_draws(root, space, &mut stencils.soft_edges, |painter| {
            let outer = painter.bounds();
            let [near, far] = [softness.start(), softness.total() - softness.start()]
                .map(|distances| (distances * painter.scale()).min(outer.size / 2.0));
            paint_soft_box(painter, outer, outer.inset(Sides::new(near.x, near.y, far.x, far.y)));
        });
        Some(Cut { draws, is_inverted: false, keeps_only_own_rect: true })
    }

    /// The widget's outline or rounded box, in white.
    pub(super) fn shape_of(&mut self, root: Ix, space: &Space, stencils: &mut Stencils) -> Vec<Draw> {
        let outline = self.widgets.outline(&mut View::new(self.tree, self.properties, self.assets.reborrow(), root));
        self.stencil_draws(root, space, &mut stencils.shape, |painter| match outline {
            Some((path, rule)) => painter.fill_path(&path, rule, &Color::WHITE.into(), painter.bounds()),
            None => painter.rounded(painter.bounds(), painter.radii(), Color::WHITE),
        })
    }

    fn stencil_draws(
        &mut self,
        root: Ix,
        space: &Space,
        stencil: &mut Stencil,
        paint: impl FnOnce(&mut Painter),
    ) -> Vec<Draw> {
        let held = stencil.chunk.filter(|(index, stamp)| self.scene.chunks[*index as usize].stamp == *stamp);
        let index = held.map_or_else(|| self.add_chunk(root, crate::Layer::Hud), |(index, _)| index);
        if held.is_none() || !stencil.is_current {
            self.paint_stencil(root, index, paint);
        }
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.listed = self.scene.listing;
        *stencil = Stencil { chunk: Some((index, chunk.stamp)), is_current: true };

        let state = DrawState { transform: space.to_target, opacity: 1.0, visible: space.bounds };
        let mut draws = Vec::new();
        for run in &chunk.runs {
            if let Run::Quads(quads, texture) = run {
                state.list(&mut draws, chunk.buffer, quads.clone(), self.assets.cache.atlas.sampling(*texture));
            }
        }
        draws
    }

    fn paint_stencil(&mut self, root: Ix, index: ChunkIx, paint: impl FnOnce(&mut Painter)) {
        let mesh = &mut self.scene.mesh;
        mesh.clear();
        paint(&mut Painter::new(View::new(self.tree, self.properties, self.assets.reborrow(), root), mesh));
        mesh.soften_free_quads();
        self.assets.cache.atlas.uses[index as usize].clone_from(&mesh.tags);
        let buffer = self.scene.chunks[index as usize].buffer;
        if self.assets.frame.buffer(buffer) != mesh.quads {
            self.assets.frame.swap_quads(buffer, &mut mesh.quads);
        }
        self.find_runs(index);
    }
}

/// White inside `inner`, fading to nothing at `outer`.
fn paint_soft_box(painter: &mut Painter, outer: Rect, inner: Rect) {
    const CLEAR: Color = Color::TRANSPARENT;
    painter.fill(inner, Color::WHITE);
    let [outer, inner] = [outer, inner].map(Rect::corners);
    for from in 0..4 {
        let to = (from + 1) % 4;
        painter.hard_quad([outer[from], outer[to], inner[to], inner[from]], [CLEAR, CLEAR, Color::WHITE, Color::WHITE]);
    }
}
