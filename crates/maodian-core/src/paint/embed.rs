//! Shows another UI's frame inside a widget.

use maodian_draw::{BufferId, Change, Draw, Frame, PatchId, TextureId, TextureRef, Tier, Tracker};
use maodian_value::{Affine, Rect, WidgetId};
use rustc_hash::FxHashMap;

use super::draws::DrawState;
use super::{PaintCtx, Scene};
use crate::tree::{Flags, Ix, ROOT};

struct Texture {
    id: TextureId,
    /// Left, top, right and bottom of each patch, since a new one must replace those that it overlaps.
    patches: Vec<([u32; 4], PatchId)>,
}

/// Copies of the other frame's textures and buffers in ours.
#[derive(Default)]
pub(super) struct Embedded {
    tracker: Tracker,
    textures: FxHashMap<TextureId, Texture>,
    buffers: FxHashMap<BufferId, BufferId>,
    draws: Vec<Draw>,
    placing: Option<Affine>,
}

impl Embedded {
    /// Brings the copies up to date with `source`, or with `None` frees them. Returns whether anything changed.
    fn copy(&mut self, source: Option<&Frame>, ours: &mut Frame) -> bool {
        let mut tracker = std::mem::take(&mut self.tracker);
        let mut has_changed = false;
        let apply = |change| {
            has_changed = true;
            self.apply(change, ours);
        };
        match source {
            Some(source) => tracker.sync(source, apply),
            None => tracker.clear(apply),
        }
        self.tracker = tracker;
        has_changed
    }

    fn apply(&mut self, change: Change, ours: &mut Frame) -> Option<()> {
        match change {
            Change::CreateTexture { id, size } => {
                _ = self.textures.insert(id, Texture { id: ours.add_texture(size), patches: Vec::new() })
            }
            Change::WriteTexture { id, origin: [left, top], size, pixels } => {
                let texture = self.textures.get_mut(&id)?;
                let right = left + size[0];
                let bottom = top + size[1];
                let overlapping = texture
                    .patches
                    .extract_if(.., |([x0, y0, x1, y1], _)| *x0 < right && left < *x1 && *y0 < bottom && top < *y1);
                for (_, patch) in overlapping {
                    ours.remove_patch(texture.id, patch);
                }
                texture
                    .patches
                    .push(([left, top, right, bottom], ours.add_patch(texture.id, [left, top], size, pixels.into())?));
            }
            Change::DestroyTexture(id) => ours.remove_texture(self.textures.remove(&id)?.id),
            Change::SetBuffer { id, quads } => {
                let buffer = *self.buffers.entry(id).or_insert_with(|| ours.add_buffer());
                ours.swap_quads(buffer, &mut quads.to_vec());
            }
            Change::WriteBuffer { id, first_quad, quads } => {
                let room = ours.quads_mut(*self.buffers.get(&id)?, first_quad..first_quad + quads.len() as u32);
                room.get_mut(..quads.len())?.copy_from_slice(quads);
            }
            Change::DestroyBuffer(id) => ours.remove_buffer(self.buffers.remove(&id)?),
        }
        Some(())
    }

    fn placed(&self, draw: &Draw, outer: &DrawState) -> Option<Draw> {
        // The tracker has baked the other frame's effects, as for any baseline back end.
        if !draw.is_for(Tier::Baseline) {
            return None;
        }
        let mut placed = DrawState { transform: outer.transform * self.placing?, ..*outer }.place(draw)?;
        placed.only = None;
        placed.buffer = *self.buffers.get(&draw.buffer)?;
        if let TextureRef::Own(id) = draw.texture {
            placed.texture = TextureRef::Own(self.textures.get(&id)?.id);
        }
        Some(placed)
    }
}

/// A tool's frame, whose draws come last.
#[derive(Default)]
pub(super) struct Front {
    copy: Embedded,
    /// How many of the frame's last draws are the tool's.
    listed: usize,
    texture_bytes: usize,
}

impl Scene {
    /// The full tier's draws onto the screen, without a tool's.
    #[inline]
    pub(crate) fn own_draws<'a>(&self, frame: &'a Frame) -> impl Iterator<Item = &'a Draw> + Clone + use<'a> {
        frame.draws()[..self.front_start(frame)].iter().filter(|draw| draw.is_for(Tier::Full))
    }

    #[inline]
    fn front_start(&self, frame: &Frame) -> usize {
        frame.draws().len() - self.front.as_ref().map_or(0, |front| front.listed)
    }

    /// Whether the texture is a copy of one of a tool's.
    pub(crate) fn is_front_texture(&self, id: TextureId) -> bool {
        self.front.iter().flat_map(|front| front.copy.textures.values()).any(|texture| texture.id == id)
    }

    pub(crate) fn front_texture_bytes(&self) -> usize {
        self.front.as_ref().map_or(0, |front| front.texture_bytes)
    }
}

impl PaintCtx<'_> {
    pub(crate) fn draw_in_front(&mut self, frame: Option<&Frame>) {
        let own = self.scene.front_start(self.assets.frame);
        self.assets.frame.draws_mut().truncate(own);
        let mut front = self.scene.front.take().unwrap_or_default();
        front.copy.copy(frame, self.assets.frame);
        if let Some(frame) = frame {
            front.copy.placing = Some(Affine::IDENTITY);
            front.texture_bytes = frame.texture_bytes();
            frame.draws().clone_into(&mut front.copy.draws);
            self.scene.front = Some(front);
        }
        self.list_front();
        self.assets.frame.publish();
        self.scene.is_published = false;
    }

    pub(super) fn list_front(&mut self) {
        let Some(front) = &mut self.scene.front else { return };
        let outer = DrawState { transform: Affine::IDENTITY, opacity: 1.0, visible: self.tree[ROOT].rect };
        let draws = self.assets.frame.draws_mut();
        let copy = &front.copy;
        let own = draws.len();
        for mut draw in copy.draws.iter().filter_map(|draw| copy.placed(draw, &outer)) {
            if let TextureRef::Host(number) = draw.texture {
                draw.texture = TextureRef::Own(TextureId(number as u32));
            }
            draws.push(draw);
        }
        front.listed = draws.len() - own;
    }

    pub(crate) fn embed(&mut self, widget: WidgetId, frame: &Frame, placing: Affine) {
        let Some(ix) = self.tree.index(widget) else { return };
        if !self.tree[ix].is(Flags::EMBEDS) {
            self.tree[ix].flags |= Flags::EMBEDS;
            self.unsequence(ix);
        }
        let embedded = self.scene.embedded.entry(widget).or_default();
        let has_changed = embedded.copy(Some(frame), self.assets.frame);
        if has_changed || embedded.placing != Some(placing) || embedded.draws != frame.draws() {
            embedded.placing = Some(placing);
            frame.draws().clone_into(&mut embedded.draws);
            self.scene.draws_stale = true;
        }
    }

    pub(super) fn list_embedded(&mut self, ix: Ix) {
        let Some(embedded) = self.scene.embedded.get(&self.tree.id(ix)) else { return };
        let mut outer = self.draw_state(ix);
        outer.visible = outer.visible.intersection(outer.transform.bounds(Rect::of_size(self.tree[ix].rect.size)));
        self.assets.frame.draws_mut().extend(embedded.draws.iter().filter_map(|draw| embedded.placed(draw, &outer)));
    }

    pub(super) fn drop_dead_embeds(&mut self) {
        for (_, mut dead) in self.scene.embedded.extract_if(|widget, _| self.tree.index(*widget).is_none()) {
            dead.copy(None, self.assets.frame);
        }
    }
}
