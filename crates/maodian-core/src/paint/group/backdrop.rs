//! Filters what lies behind a widget. The screen is not read: the draws so far are made again, into a target.

use maodian_draw::{Draw, SCENE, Shading, TextureRef};
use maodian_value::{Affine, Color, Rect};

use super::passes::{Refusal, reach_of};
use super::stencils::Cut;
use super::{Group, grown, rounded_out};
use crate::paint::PaintCtx;
use crate::paint::draws::{Space, scissor_rect};
use crate::props::{BACKDROP, MASK, MASK_BY};
use crate::tree::{Enlargement, Flags, Ix, ROOT, radii_of};

impl PaintCtx<'_> {
    pub(super) fn list_backdrop(&mut self, root: Ix, group: &mut Group) -> Result<(), Refusal> {
        group.backdrop.update(self.tree[root].get(BACKDROP));
        if group.backdrop.effects.is_empty() || self.tree[root].rect.is_empty() {
            return Ok(());
        }
        let mut state = self.draw_state(root);
        let mut shape = None;
        let scissor = if self.is_plain_rectangle(root, state.transform) {
            state.visible =
                state.visible.intersection(state.transform.bounds(Rect::of_size(self.tree[root].rect.size)));
            state.scissor()
        } else {
            shape = self.shape_draw(root, group)?;
            shape.as_ref().map(|shape| shape.scissor)
        };
        let Some(area) = scissor.map(scissor_rect) else { return Ok(()) };

        let mut behind: Vec<Draw> = self.scene_draw().into_iter().collect();
        behind.extend_from_slice(&self.assets.frame.draws()[self.scene.space.first_draw..]);
        let scale = self.tree.scale * state.transform.x_axis.length();
        let mut passes = self.passes(&mut group.targets, area);
        let mut picture = passes.draw(&behind)?;
        picture = passes.mirror_outwards(picture, reach_of(&group.backdrop.effects) * scale)?;
        picture = passes.filter(picture, &group.backdrop.effects, scale)?;
        // The shape has the opacity in it already.
        let mut opacity = state.opacity;
        if let Some(shape) = shape {
            picture =
                passes.cut(picture, &Cut { draws: vec![shape], is_inverted: false, keeps_only_own_rect: true })?;
            opacity = 1.0;
        }
        let covered = passes.area;
        let mut draw = self.area_draw(picture, area);
        draw.transform = [covered.size.x, 0.0, 0.0, covered.size.y, covered.origin.x, covered.origin.y];
        draw.tint = Color::WHITE.faded(opacity).premultiplied();
        self.assets.frame.draws_mut().push(draw);
        Ok(())
    }

    /// Whether a scissor can give the backdrop its shape.
    fn is_plain_rectangle(&self, root: Ix, transform: Affine) -> bool {
        let node = &self.tree[root];
        let is_masked = node.get(MASK).is_some() || node.get(MASK_BY).is_some();
        let is_square = radii_of(node, self.tree.scale) == [0.0; 4] && !node.is(Flags::DRAWS_OWN_BOX);
        is_square && !is_masked && !node.is(Flags::TILTED) && transform.is_upright() && self.takes_scissor(root)
    }

    /// A draw whose alpha says how much of each pixel the backdrop covers.
    fn shape_draw(&mut self, root: Ix, group: &mut Group) -> Result<Option<Draw>, Refusal> {
        let space = Space::of_group(root, Enlargement::NONE, 0);
        let rect = rounded_out(grown(Rect::of_size(self.tree[root].rect.size), 1.0), 1.0);
        let shape = self.shape_of(root, &space, &mut group.stencils);
        let cuts = self.cuts_of(root, &space, &mut group.stencils);
        let mut passes = self.passes(&mut group.targets, space.to_target.bounds(rect));
        let picture = passes.draw(&shape)?;
        let picture = cuts.iter().try_fold(picture, |picture, cut| passes.cut(picture, cut))?;
        Ok(self.mesh_draw(root, picture.texture, rect, group.meshes[1]))
    }

    /// As in CSS, a backdrop inside another picture sees only what that picture holds.
    fn scene_draw(&mut self) -> Option<Draw> {
        let screen = Some(self.tree[ROOT].rect.size).filter(|_| self.scene.space.is_screen())?;
        let mut draw = Draw::covering(self.unit_buffer(), TextureRef::Host(SCENE), [screen.x as u32, screen.y as u32]);
        draw.shading = Shading::Scene { is_linear: false, is_opaque: true };
        Some(draw)
    }
}
