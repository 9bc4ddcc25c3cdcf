//! Shows a group's picture: tilted, transformed, clipped and blended.

use maodian_draw::{BlendMode, BufferId, Draw, Quad, TextureId, TextureRef, Tier, Vertex};
use maodian_value::{Affine, Rect, Vec2};

use super::passes::{Picture, Refusal};
use super::{Group, only_for, rounded_out};
use crate::Blend;
use crate::assets::Tag;
use crate::paint::PaintCtx;
use crate::paint::draws::{DrawState, scissor_rect};
use crate::paint::fade::opacity_within;
use crate::paint::mesh::Mesh;
use crate::paint::polygon::bounds_of;
use crate::paint::slant::PixelSize;
use crate::props::BLEND;
use crate::tree::{Flags, Ix, ROOT, Tilt};

/// Perspective is drawn with this many flat cells a side, which keeps a card of 400 pixels within a quarter of one.
const CELLS: u8 = 24;

impl PaintCtx<'_> {
    /// Lists the draws that show `picture` over `rect` of the widget.
    pub(super) fn show_picture(
        &mut self,
        root: Ix,
        picture: Picture,
        rect: Rect,
        can_be_baked: bool,
        group: &mut Group,
    ) -> Result<(), Refusal> {
        let Some(mut draw) = self.mesh_draw(root, picture.texture, rect, group.meshes[0]) else { return Ok(()) };
        let (mode, as_over) = match self.tree[root].get(BLEND) {
            Blend::Multiply => (BlendMode::Multiply, BlendMode::MultiplyAsOver),
            Blend::Screen => (BlendMode::Screen, BlendMode::ScreenAsOver),
            blend => {
                if blend == Blend::Add && self.tree[root].is(Flags::FLATTENED) {
                    draw.tint[3] = 0;
                }
                draw.only = (!can_be_baked).then_some(Tier::Full);
                self.assets.frame.draws_mut().push(draw);
                return Ok(());
            }
        };
        let is_on_screen = self.scene.space.is_screen();
        if can_be_baked {
            let stand_in = if is_on_screen { self.blend_in_advance(&draw, as_over, group)? } else { draw.clone() };
            self.assets.frame.draws_mut().push(only_for(Tier::Baseline, stand_in));
        }
        let draws = self.assets.frame.draws_mut();
        draws.push_mut(only_for(Tier::Full, draw.clone())).blend = mode;
        // Where a picture holds nothing to multiply, CSS shows the colour as it is. The screen's alpha can't be trusted.
        if mode == BlendMode::Multiply && !is_on_screen {
            draws.push_mut(only_for(Tier::Full, draw)).blend = BlendMode::Under;
        }
        Ok(())
    }

    /// For the baseline, which has no blend modes: a plain draw that changes the UI behind it as `draw` would.
    fn blend_in_advance(&mut self, draw: &Draw, mode: BlendMode, group: &mut Group) -> Result<Draw, Refusal> {
        let area = scissor_rect(draw.scissor);
        let mut behind: Vec<Draw> = self.assets.frame.draws().to_vec();
        behind.retain_mut(|draw| draw.only.take() != Some(Tier::Full));
        let mut passes = self.passes(&mut group.targets, area);
        let source = passes.draw(std::slice::from_ref(draw))?;
        let blended = passes.blend(&behind, source, mode)?;
        Ok(self.area_draw(blended, area))
    }

    /// A draw of a picture that stands for `area` of the present space.
    pub(super) fn area_draw(&mut self, picture: Picture, area: Rect) -> Draw {
        let Rect { origin, size } = area;
        let scissor = [origin.x, origin.y, size.x, size.y].map(|edge| edge as u32);
        let mut draw = Draw::new(self.unit_buffer(), 0..1, TextureRef::Own(picture.texture), scissor);
        draw.transform = [size.x, 0.0, 0.0, size.y, origin.x, origin.y];
        draw
    }

    /// Fills `buffer` with a mesh that shows `texture` over `rect` of the widget, through all the transforms, opacities
    /// and clips of the present space. Returns its draw, if anything of it can be seen.
    pub(super) fn mesh_draw(&mut self, root: Ix, texture: TextureId, rect: Rect, buffer: BufferId) -> Option<Draw> {
        let space_root = self.scene.space.root;
        let ends_clipping = |at: &Ix| *at == space_root || self.tree[*at].is(Flags::POPUP | Flags::MASK_SOURCE);
        let outermost = self.tree.lineage(root).find(ends_clipping).unwrap_or(ROOT);
        let state = self.draw_state(outermost);
        let pixel = PixelSize::under(state.transform);
        let slant = self.slant_of(root, outermost, pixel);

        let mesh = &mut self.scene.mesh;
        mesh.clear();
        mesh.slant = slant;
        push_picture(mesh, rect, self.tree.tilt(root));
        let offset = self.transform_to_chunk(root, outermost, pixel);
        self.scene.mesh.multiply([opacity_within(self.tree, root, outermost); 4]);

        let quads = &mut self.scene.mesh.quads;
        let transform = state.transform * Affine::translation(offset);
        let bounds = transform.bounds(quads.iter().map(|quad| bounds_of(&quad.0)).reduce(Rect::union)?);
        let is_seen = quads.iter().flat_map(|quad| &quad.0).any(|corner| corner.color != [0; 4]);
        let count = quads.len() as u32;
        if self.assets.frame.buffer(buffer) != quads.as_slice() {
            self.assets.frame.swap_quads(buffer, quads);
        }
        let state = DrawState { transform, visible: state.visible.intersection(rounded_out(bounds, 1.0)), ..state };
        state.draw(buffer, 0..count, TextureRef::Own(texture)).filter(|_| is_seen)
    }
}

fn push_picture(mesh: &mut Mesh, rect: Rect, tilt: Option<Tilt>) {
    let cells = if tilt.is_some_and(|tilt| !tilt.is_affine()) { CELLS } else { 1 };
    let vertex = |column: u8, row: u8| {
        let uv = Vec2::new(column.into(), row.into()) / f32::from(cells);
        let point = rect.origin + rect.size * uv;
        let position = tilt.map_or(Some(point), |tilt| tilt.project(point))?;
        Some(Vertex { position: position.into(), uv: uv.into(), color: [255; 4] })
    };
    for row in 0..cells {
        for column in 0..cells {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, down)| vertex(column + right, row + down));
            if let [Some(a), Some(b), Some(c), Some(d)] = corners {
                mesh.push(Quad([a, b, c, d]), Tag::SOLID);
            }
        }
    }
}
