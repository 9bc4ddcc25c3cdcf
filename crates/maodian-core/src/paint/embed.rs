//! Shows another UI's frame inside a widget.

use maodian_draw::{BufferId, Change, Draw, Frame, PatchId, TextureId, TextureRef, Tracker};
use maodian_value::{Affine, Rect, Vec2, WidgetId};
use rustc_hash::FxHashMap;

use super::Scene;
use super::draws::Setting;
use crate::Ui;
use crate::tree::{Flags, Ix};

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
    /// Follows `source`, or with none lets go of everything. Returns whether anything changed.
    fn copy(&mut self, source: Option<&Frame>, ours: &mut Frame) -> bool {
        let (mut tracker, mut has_changed) = (std::mem::take(&mut self.tracker), false);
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
                let (texture, right, bottom) = (self.textures.get_mut(&id)?, left + size[0], top + size[1]);
                let overlapping = texture
                    .patches
                    .extract_if(.., |([x0, y0, x1, y1], _)| *x0 < right && left < *x1 && *y0 < bottom && top < *y1);
                overlapping.for_each(|(_, patch)| ours.remove_patch(texture.id, patch));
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

    fn placed(&self, draw: &Draw, outer: &Setting) -> Option<Draw> {
        let ([a, b, c, d, e, f], [x, y, width, height]) = (draw.transform, draw.scissor.map(|edge| edge as f32));
        let own = Affine { x_axis: Vec2::new(a, b), y_axis: Vec2::new(c, d), offset: Vec2::new(e, f) };
        let to_screen = outer.transform * self.placing?;
        let visible = outer.visible.intersection(to_screen.bounds(Rect::new(x, y, width, height)));
        let texture = match draw.texture {
            TextureRef::Own(id) => TextureRef::Own(self.textures.get(&id)?.id),
            hosts => hosts,
        };
        let mut placed = Draw::new(
            *self.buffers.get(&draw.buffer)?,
            draw.quads.clone(),
            texture,
            Setting { visible, ..*outer }.scissor()?,
        );
        placed.transform = (to_screen * own).to_array();
        placed.tint = draw.tint.map(|channel| (f32::from(channel) * outer.opacity + 0.5) as u8);
        Some(placed)
    }
}

/// A tool's frame, whose draws come last.
#[derive(Default)]
pub(super) struct Front {
    copy: Embedded,
    /// How many of the frame's draws are its.
    listed: usize,
    texture_bytes: usize,
}

impl Scene {
    pub(crate) fn front_texture_bytes(&self) -> usize {
        self.front.as_ref().map_or(0, |front| front.texture_bytes)
    }
}

impl Ui {
    /// For a [tool](crate::Tool::after_update): draws another UI's frame over all else, or with `None` stops that.
    ///
    /// It doesn't count in [`stats`](Self::stats). Its host textures are this UI's own textures, by their numbers.
    #[doc(hidden)]
    pub fn draw_in_front(&mut self, frame: Option<&Frame>) {
        let own = self.own_draws().len();
        self.assets.frame.draws_mut().truncate(own);
        let mut front = self.scene.front.take().unwrap_or_default();
        front.copy.copy(frame, &mut self.assets.frame);
        if let Some(frame) = frame {
            (front.copy.placing, front.texture_bytes) = (Some(Affine::IDENTITY), frame.texture_bytes());
            frame.draws().clone_into(&mut front.copy.draws);
            self.scene.front = Some(front);
        }
        self.list_front();
        self.assets.frame.publish();
        self.scene.is_published = false;
    }

    pub(super) fn list_front(&mut self) {
        let Some(front) = &mut self.scene.front else { return };
        let outer = Setting { transform: Affine::IDENTITY, opacity: 1.0, visible: self.screen.pixels() };
        let (draws, copy) = (self.assets.frame.draws_mut(), &front.copy);
        let own = draws.len();
        for mut draw in copy.draws.iter().filter_map(|draw| copy.placed(draw, &outer)) {
            if let TextureRef::Host(number) = draw.texture {
                draw.texture = TextureRef::Own(TextureId(number as u32));
            }
            draws.push(draw);
        }
        front.listed = draws.len() - own;
    }

    #[inline]
    pub(crate) fn own_draws(&self) -> &[Draw] {
        let draws = self.frame().draws();
        &draws[..draws.len() - self.scene.front.as_ref().map_or(0, |front| front.listed)]
    }

    /// The number and size of each atlas page and large image.
    pub fn textures(&self) -> Vec<(TextureId, [u32; 2])> {
        let is_front =
            |id| self.scene.front.iter().flat_map(|front| front.copy.textures.values()).any(|it| it.id == id);
        self.frame().textures().filter(|(id, _)| !is_front(*id)).collect()
    }

    /// Draws another UI's frame over a widget's background and under its children, cut to the widget.
    ///
    /// `placing` takes the frame's pixels to the widget's own. Call it after each of the other UI's updates: only what
    /// changed is copied. An empty frame shows nothing.
    pub fn embed(&mut self, widget: WidgetId, frame: &Frame, placing: Affine) {
        let Some(ix) = self.tree.index(widget) else { return };
        if !self.tree[ix].is(Flags::EMBEDS) {
            self.tree[ix].flags |= Flags::EMBEDS;
            self.unsequence(ix);
        }
        let embedded = self.scene.embedded.entry(widget).or_default();
        let has_changed = embedded.copy(Some(frame), &mut self.assets.frame);
        if has_changed || embedded.placing != Some(placing) || embedded.draws != frame.draws() {
            embedded.placing = Some(placing);
            frame.draws().clone_into(&mut embedded.draws);
            self.scene.draws_stale = true;
        }
    }

    pub(super) fn list_embedded(&mut self, ix: Ix) {
        let Some(embedded) = self.scene.embedded.get(&self.tree.id(ix)) else { return };
        let mut outer = self.setting(ix);
        outer.visible = outer.visible.intersection(outer.transform.bounds(Rect::of_size(self.tree[ix].rect.size)));
        self.assets.frame.draws_mut().extend(embedded.draws.iter().filter_map(|draw| embedded.placed(draw, &outer)));
    }

    pub(super) fn drop_dead_embeds(&mut self) {
        for (_, mut dead) in self.scene.embedded.extract_if(|widget, _| self.tree.index(*widget).is_none()) {
            dead.copy(None, &mut self.assets.frame);
        }
    }
}
