//! Subtrees that are drawn as one picture, for masks, effects, blending and tilts.
//!
//! Such a *group* is a chunk whose draws go into a target rather than onto the screen. Further passes filter and mask
//! that picture, and a mesh shows the result. All of this is listed anew with the frame's draws, but the frame only
//! has a target drawn again if its pass has changed, so a group that moves or fades changes just that last mesh.

mod backdrop;
mod colors;
mod passes;
mod show;
mod sources;
mod stencils;

use std::sync::Arc;

use maodian_draw::{BufferId, Draw, Frame, Material, Quad, Shading, TextureRef, Tier};
use maodian_markup::Diagnostic;
use maodian_value::{Affine, Effect, Rect, Sides, Text, Vec2};

use self::passes::{Passes, Picture, Refusal, Targets};
pub(crate) use self::sources::MaskSources;
use self::stencils::{Cut, Stencils};
use super::PaintCtx;
use super::chunk::ChunkIx;
use super::draws::{DrawState, Space, scissor_rect};
use super::polygon::bounds_of;
use crate::props::{EFFECTS, MATERIAL, MATERIAL_COLOR, MATERIAL_W, MATERIAL_X, MATERIAL_Y, MATERIAL_Z, SCRIM};
use crate::tree::{Flags, Ix, Node, ROOT};

/// A group's edges lie on a grid of this many pixels, so that it seldom needs other targets and halves evenly.
const GRID: f32 = 16.0;

/// What a group keeps from one list of draws to the next.
pub(super) struct Group {
    targets: Targets,
    stencils: Stencils,
    /// The buffers of the meshes that show its picture, and the shape of its backdrop.
    pub meshes: [BufferId; 2],
    effects: EffectList,
    backdrop: EffectList,
    /// The draws of its subtree, and what they cover.
    content: Vec<Draw>,
    extent: Rect,
    /// Why it was last drawn without its effects, which is reported once.
    refusal: Option<Refusal>,
}

/// A property's effects, parsed only when its text changes.
#[derive(Default)]
struct EffectList {
    text: Text,
    effects: Vec<Effect>,
}

impl EffectList {
    fn update(&mut self, text: Text) {
        if self.text != text {
            self.effects = Effect::parse_list(&text).unwrap_or_default();
            self.effects.retain(|effect| !effect.is_neutral());
            self.text = text;
        }
    }
}

impl Group {
    fn new(frame: &mut Frame) -> Self {
        Self {
            targets: Targets::default(),
            stencils: Stencils::default(),
            meshes: [frame.add_buffer(), frame.add_buffer()],
            effects: EffectList::default(),
            backdrop: EffectList::default(),
            content: Vec::new(),
            extent: Rect::default(),
            refusal: None,
        }
    }

    pub(super) fn free(mut self, frame: &mut Frame) {
        self.targets.free_from(0, frame);
        for buffer in self.meshes {
            frame.remove_buffer(buffer);
        }
    }

    /// Takes the subtree's draws, and measures them if they or their quads have changed.
    fn take_content(&mut self, frame: &mut Frame, first: usize) {
        let listed = &frame.draws()[first..];
        if self.content != listed || listed.iter().any(|draw| frame.is_written(draw.buffer)) {
            listed.clone_into(&mut self.content);
            let covered = listed.iter().filter(|draw| is_in_picture(draw)).map(|draw| covered_by(frame, draw));
            self.extent = covered.filter(|rect| !rect.is_empty()).reduce(Rect::union).unwrap_or_default();
        }
        frame.draws_mut().truncate(first);
    }
}

/// Whether a draw goes into a target. The game can only draw onto the screen.
fn is_in_picture(draw: &Draw) -> bool {
    draw.is_for(Tier::Full) && !matches!(draw.shading, Shading::Host(_))
}

fn samples_host(draw: &Draw) -> bool {
    matches!(draw.texture, TextureRef::Host(_)) && !matches!(draw.shading, Shading::Host(_))
}

fn covered_by(frame: &Frame, draw: &Draw) -> Rect {
    let drawn = frame.quads(draw).iter().filter(|quad| !quad.is_unused());
    let bounds = drawn.map(|quad| bounds_of(&quad.0)).reduce(Rect::union).unwrap_or_default();
    super::draws::transform_of(draw).bounds(bounds).intersection(scissor_rect(draw.scissor))
}

fn grown(rect: Rect, margin: f32) -> Rect {
    rect.inset(Sides::all(-margin))
}

fn rounded_out(rect: Rect, step: f32) -> Rect {
    Rect::between(rect.origin.map(|at| (at / step).floor() * step), rect.end().map(|at| (at / step).ceil() * step))
}

impl PaintCtx<'_> {
    /// Lists the chunk of a group's root.
    pub(super) fn list_group(&mut self, index: ChunkIx) {
        let chunk = &mut self.scene.chunks[index as usize];
        let root = chunk.root;
        let mut group = chunk.group.take().unwrap_or_else(|| Box::new(Group::new(self.assets.frame)));
        if chunk.has_painted_root || self.tree[root].is(Flags::REPAINT) || !self.scene.holds(root) {
            group.stencils.outdate();
        }
        group.targets.start_listing();
        let first = self.assets.frame.draws().len();

        self.list_scrim(root);
        let backdrop = self.list_backdrop(root, &mut group);
        let content = if self.tree[root].is(Flags::FLATTENED) || !self.takes_scissor(root) {
            self.list_flattened(index, &mut group)
        } else {
            self.list_chunk(index);
            Ok(())
        };
        if self.tree.faces_away(root) {
            self.assets.frame.draws_mut().truncate(first);
        }

        group.targets.free_unused(self.assets.frame);
        let refusal = backdrop.and(content).err();
        if let Some(refusal) = refusal.filter(|refusal| group.refusal != Some(*refusal)) {
            let warning = Diagnostic::warning(format!("this is drawn without its effects, since {refusal}"));
            self.assets.env.diagnostics.push(warning.maybe_at(self.tree[root].place.clone()));
        }
        group.refusal = refusal;
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.has_painted_root = false;
        chunk.group = Some(group);
    }

    /// A modal widget's scrim covers the screen, and so is no part of its picture.
    fn list_scrim(&mut self, root: Ix) {
        if !self.tree[root].is(Flags::MODAL) {
            return;
        }
        let state = self.draw_state(root);
        let Some(scissor) = state.scissor() else { return };
        let page = self.assets.any_page();
        let mut draw = Draw::new(self.unit_buffer(), 1..2, self.assets.cache.atlas.sampling(page).texture, scissor);
        let [x, y, width, height] = scissor.map(|edge| edge as f32);
        draw.transform = [width, 0.0, 0.0, height, x, y];
        draw.tint = self.tree[root].get(SCRIM).faded(state.opacity).premultiplied();
        self.assets.frame.draws_mut().push(draw);
    }

    /// A buffer of two squares from 0 to 1: one that shows a whole texture, and one of plain colour.
    pub(super) fn unit_buffer(&mut self) -> BufferId {
        *self.scene.unit_buffer.get_or_insert_with(|| {
            let buffer = self.assets.frame.add_buffer();
            let plain = Quad::rect([0.0, 0.0, 1.0, 1.0], [0.0; 4], [255; 4]);
            self.assets.frame.swap_quads(buffer, &mut vec![Quad::UNIT, plain]);
            buffer
        })
    }

    fn list_flattened(&mut self, index: ChunkIx, group: &mut Group) -> Result<(), Refusal> {
        let root = self.scene.chunks[index as usize].root;
        let first = self.assets.frame.draws().len();
        let enlargement = self.tree.enlargement(root);
        let outer = std::mem::replace(&mut self.scene.space, Space::of_group(root, enlargement, first));
        self.list_chunk(index);
        let space = std::mem::replace(&mut self.scene.space, outer);
        group.take_content(self.assets.frame, first);
        group.effects.update(self.tree[root].get(EFFECTS));

        let cuts = self.cuts_of(root, &space, &mut group.stencils);
        let area = self.area_of(root, &space, group, &cuts);
        let mut all_draws = group.content.iter().chain(cuts.iter().flat_map(|cut| &cut.draws));
        let can_be_baked = !space.samples_host && !all_draws.any(samples_host);
        self.scene.space.samples_host |= !can_be_baked;

        let own_rect = space.to_target.inverse().unwrap_or(Affine::IDENTITY).bounds(area);
        let mut outcome = Ok(());
        if !area.is_empty() {
            let before = (group.targets.used(), self.scene.group_bytes);
            outcome = self
                .draw_picture(index, &space, area, &cuts, group)
                .and_then(|picture| self.show_picture(root, picture, own_rect, can_be_baked, group));
            if outcome.is_err() {
                group.targets.free_from(before.0, self.assets.frame);
                self.scene.group_bytes = before.1;
            }
        }
        let is_picture_shown = |tier| outcome.is_ok() && (tier == Tier::Full || can_be_baked);
        self.list_directly(root, &space, own_rect, &group.content, is_picture_shown);
        outcome
    }

    /// The part of the group's space that its picture holds. Its edge is transparent, so that it is smooth at a slant.
    fn area_of(&self, root: Ix, space: &Space, group: &Group, cuts: &[Cut]) -> Rect {
        let node = &self.tree[root];
        let own = space.to_target.bounds(Rect::of_size(node.rect.size));
        let has_material = !node.get(MATERIAL).is_empty();
        let mut content = group.extent;
        if content.is_empty() {
            return Rect::default();
        }
        if has_material {
            content = content.union(own);
        }
        let reach = passes::reach_of(&group.effects.effects) * self.tree.scale * space.resolution() + 1.0;
        if !has_material && cuts.iter().any(|cut| cut.keeps_only_own_rect) {
            content = content.intersection(grown(own, reach));
        }
        let screen = self.tree[ROOT].rect;
        if content.size.x.max(content.size.y) > screen.size.x.max(screen.size.y) && !node.is(Flags::TILTED) {
            let from_screen = self.tree.drawn_transform(root).inverse().unwrap_or(Affine::IDENTITY);
            content = content.intersection(grown((space.to_target * from_screen).bounds(screen), reach));
        }
        if content.is_empty() { Rect::default() } else { rounded_out(grown(content, reach), GRID) }
    }

    /// In CSS's order: the content, its effects, and then its masks.
    fn draw_picture(
        &mut self,
        index: ChunkIx,
        space: &Space,
        area: Rect,
        cuts: &[Cut],
        group: &mut Group,
    ) -> Result<Picture, Refusal> {
        let chunk = &self.scene.chunks[index as usize];
        let (root, buffer) = (chunk.root, chunk.drawn_buffer());
        let own_end = self.scene.slots[root].own_end;
        let scale = self.tree.scale * space.resolution();
        let own = space.to_target.bounds(Rect::of_size(self.tree[root].rect.size));
        let material = material_of(&self.tree[root], own, area);
        let soft_edges = self.soft_edges_of(root, space, &mut group.stencils);

        let mut passes = self.passes(&mut group.targets, area);
        let mut picture = match soft_edges {
            None => passes.draw(&group.content)?,
            Some(edges) => {
                let (own_draws, children) = split_draws(&group.content, buffer, own_end);
                let children = passes.draw(&children)?;
                let faded = passes.cut(children, &edges)?;
                passes.draw_under(&own_draws, faded)?
            }
        };
        picture = passes.filter(picture, &group.effects.effects, scale)?;
        if let Some(material) = material {
            picture = passes.shade(picture, Shading::Material(Arc::new(material)))?;
        }
        cuts.iter().try_fold(picture, |picture, cut| passes.cut(picture, cut))
    }

    fn passes<'a>(&'a mut self, targets: &'a mut Targets, area: Rect) -> Passes<'a> {
        let unit = self.unit_buffer();
        let limits = &self.assets.env.limits;
        let screen = self.tree[ROOT].rect.size;
        // A device that draws the screen can also make a texture of its size.
        let longest_side = (limits.atlas_texture as f32).max(screen.x.max(screen.y) * 1.25);
        let byte_limit = limits.group_bytes;
        let frame = &mut *self.assets.frame;
        Passes { frame, targets, unit, area, longest_side, bytes: &mut self.scene.group_bytes, byte_limit }
    }

    /// Lists the subtree's draws as if it were no group: for a tier that is not shown its picture, and for the game.
    fn list_directly(
        &mut self,
        root: Ix,
        space: &Space,
        own_rect: Rect,
        content: &[Draw],
        is_picture_shown: impl Fn(Tier) -> bool,
    ) {
        let state = self.draw_state(root);
        let to_outer = state.transform * self.tree.tilt(root).map_or(Affine::IDENTITY, |tilt| tilt.affine());
        let transform = to_outer * space.to_target.inverse().unwrap_or(Affine::IDENTITY);
        let whole = DrawState { transform, ..state };
        let cut = DrawState { visible: state.visible.intersection(to_outer.bounds(own_rect)), ..whole };
        for draw in content {
            let is_wanted = [Tier::Baseline, Tier::Full].map(|tier| draw.is_for(tier) && !is_picture_shown(tier));
            let placed = match is_wanted {
                _ if matches!(draw.shading, Shading::Host(_)) => whole.place(draw),
                [false, false] => None,
                [true, true] => cut.place(draw),
                [true, false] => cut.place(draw).map(|placed| only_for(Tier::Baseline, placed)),
                [false, true] => cut.place(draw).map(|placed| only_for(Tier::Full, placed)),
            };
            self.assets.frame.draws_mut().extend(placed);
        }
    }
}

fn only_for(tier: Tier, mut draw: Draw) -> Draw {
    draw.only = Some(tier);
    draw
}

/// Parts the draws of the first `own_end` quads of `buffer` from all others.
fn split_draws(draws: &[Draw], buffer: BufferId, own_end: u32) -> (Vec<Draw>, Vec<Draw>) {
    let mut own = Vec::new();
    let mut others = Vec::new();
    for draw in draws {
        let middle =
            if draw.buffer == buffer { own_end.clamp(draw.quads.start, draw.quads.end) } else { draw.quads.start };
        for (list, quads) in [(&mut own, draw.quads.start..middle), (&mut others, middle..draw.quads.end)] {
            if !quads.is_empty() {
                let mut part = draw.clone();
                part.quads = quads;
                list.push(part);
            }
        }
    }
    (own, others)
}

/// `own` is the widget's rectangle, and `area` the picture's.
fn material_of(node: &Node, own: Rect, area: Rect) -> Option<Material> {
    let name = Some(node.get(MATERIAL)).filter(|name| !name.is_empty() && !own.is_empty())?;
    let mut material = Material::new(name.strip_prefix("host:").unwrap_or(&name));
    material.values = [MATERIAL_X, MATERIAL_Y, MATERIAL_Z, MATERIAL_W].map(|value| node.get(value));
    material.color = node.get(MATERIAL_COLOR).premultiplied().map(|channel| f32::from(channel) / 255.0);
    let corner: Vec2 = (own.origin - area.origin) / area.size;
    let size = own.size / area.size;
    material.area = [corner.x, corner.y, size.x, size.y];
    Some(material)
}
