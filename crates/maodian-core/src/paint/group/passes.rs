//! Makes one picture from another, a pass at a time.

use std::fmt;

use maodian_draw::{BlendMode, BufferId, Draw, Frame, Shading, TextureId, TextureRef};
use maodian_value::{Adjustment, Affine, Color, Effect, Rect, Vec2};

use super::colors::{flat_color, matrix_of};
use super::is_in_picture;
use super::stencils::Cut;
use crate::paint::draws::DrawState;

/// A blur is invisible this many standard deviations out.
const BLUR_REACH: f32 = 3.0;
/// The standard deviation of a glow, for each unit of its length.
const GLOW_DEVIATION: f32 = 0.5;

/// A target, which is stretched over the area that it stands for. A blurred one has fewer pixels than that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Picture {
    pub texture: TextureId,
    size: [u32; 2],
}

/// Why a picture can't be made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Refusal {
    TooLarge { longest_side: u32 },
    OutOfMemory { limit: usize },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge { longest_side } => {
                write!(
                    f,
                    "its picture would have a side of more than {longest_side} pixels (the limit `atlas_texture`)"
                )
            }
            Self::OutOfMemory { limit } => {
                write!(f, "the pictures of effects would take more than {limit} bytes (the limit `group_bytes`)")
            }
        }
    }
}

/// A group's targets, in the order that it asks for them. Each keeps its picture while its pass stays the same.
#[derive(Default)]
pub(super) struct Targets {
    held: Vec<Picture>,
    used: usize,
}

impl Targets {
    pub(super) fn start_listing(&mut self) {
        self.used = 0;
    }

    pub(super) fn used(&self) -> usize {
        self.used
    }

    pub(super) fn free_unused(&mut self, frame: &mut Frame) {
        self.free_from(self.used, frame);
    }

    pub(super) fn free_from(&mut self, first: usize, frame: &mut Frame) {
        self.used = first;
        for picture in self.held.drain(first..) {
            frame.remove_texture(picture.texture);
        }
    }

    fn next(&mut self, size: [u32; 2], frame: &mut Frame) -> Picture {
        match self.held.get_mut(self.used) {
            Some(held) if held.size == size => {}
            Some(held) => {
                frame.remove_texture(held.texture);
                *held = Picture { texture: frame.add_target(size), size };
            }
            None => self.held.push(Picture { texture: frame.add_target(size), size }),
        }
        self.used += 1;
        self.held[self.used - 1]
    }
}

/// How far effects spread a picture, in logical units.
pub(super) fn reach_of(effects: &[Effect]) -> f32 {
    let reach = |effect: &Effect| match *effect {
        Effect::Blur(deviation) => deviation * BLUR_REACH,
        Effect::Glow(length, _) => length * GLOW_DEVIATION * BLUR_REACH,
        Effect::DropShadow(offset, deviation, _) => deviation * BLUR_REACH + offset.x.abs().max(offset.y.abs()),
        _ => 0.0,
    };
    effects.iter().map(reach).sum()
}

/// Adds the passes of pictures that all stand for the same area.
pub(super) struct Passes<'a> {
    pub frame: &'a mut Frame,
    pub targets: &'a mut Targets,
    pub unit: BufferId,
    /// In whole pixels of the space that draws are given in.
    pub area: Rect,
    pub longest_side: f32,
    /// What the targets of this list of draws take so far.
    pub bytes: &'a mut usize,
    pub byte_limit: usize,
}

type Outcome = Result<Picture, Refusal>;

impl Passes<'_> {
    fn size(&self) -> [u32; 2] {
        [self.area.size.x as u32, self.area.size.y as u32]
    }

    fn add(&mut self, size: [u32; 2], draws: &[Draw]) -> Outcome {
        if size[0].max(size[1]) as f32 > self.longest_side {
            return Err(Refusal::TooLarge { longest_side: self.longest_side as u32 });
        }
        let bytes = self.bytes.saturating_add(size[0] as usize * size[1] as usize * 4);
        if bytes > self.byte_limit {
            return Err(Refusal::OutOfMemory { limit: self.byte_limit });
        }
        *self.bytes = bytes;
        let picture = self.targets.next(size, self.frame);
        self.frame.add_pass(picture.texture, draws);
        Ok(picture)
    }

    fn whole(&self, picture: Picture, size: [u32; 2]) -> Draw {
        Draw::covering(self.unit, TextureRef::Own(picture.texture), size)
    }

    /// The draws from the area's corner.
    fn placed<'d>(&self, draws: impl IntoIterator<Item = &'d Draw>) -> Vec<Draw> {
        let transform = Affine::translation(-self.area.origin);
        let state = DrawState { transform, opacity: 1.0, visible: Rect::of_size(self.area.size) };
        draws.into_iter().filter_map(|draw| state.place(draw)).collect()
    }

    /// A picture of those draws that the full tier puts in targets.
    pub(super) fn draw(&mut self, draws: &[Draw]) -> Outcome {
        let placed = self.placed(draws.iter().filter(|draw| is_in_picture(draw)));
        self.add(self.size(), &placed)
    }

    /// `draws`, and `picture` over them.
    pub(super) fn draw_under(&mut self, draws: &[Draw], picture: Picture) -> Outcome {
        self.blend(draws, picture, BlendMode::Over)
    }

    /// What a mask leaves of a picture.
    pub(super) fn cut(&mut self, picture: Picture, cut: &Cut) -> Outcome {
        self.blend(&cut.draws, picture, if cut.is_inverted { BlendMode::Outside } else { BlendMode::Inside })
    }

    /// `draws`, and `picture` blended into them.
    pub(super) fn blend(&mut self, draws: &[Draw], picture: Picture, mode: BlendMode) -> Outcome {
        let mut placed = self.placed(draws.iter().filter(|draw| is_in_picture(draw)));
        placed.push_mut(self.whole(picture, self.size())).blend = mode;
        self.add(self.size(), &placed)
    }

    /// Widens the area by up to `margin`, which is filled with mirror images. A blur that repeated the outermost pixels
    /// instead would flicker as things pass them.
    pub(super) fn mirror_outwards(&mut self, picture: Picture, margin: f32) -> Outcome {
        if margin <= 0.0 {
            return Ok(picture);
        }
        let inner = self.area.size;
        let room = (Vec2::splat(self.longest_side) - inner) / 2.0;
        let margin = Vec2::splat(margin.ceil()).min(inner).min(room.map(f32::floor)).max(Vec2::ZERO);
        self.area = Rect::between(self.area.origin - margin, self.area.end() + margin);
        // Where a copy starts and how far it reaches: the picture itself, and its reflections in both edges.
        let copies = |start: f32, length: f32| [(start, -length), (start, length), (start + 2.0 * length, -length)];
        let mut draws = Vec::new();
        for (y, height) in copies(margin.y, inner.y) {
            for (x, width) in copies(margin.x, inner.x) {
                draws.push_mut(self.whole(picture, self.size())).transform = [width, 0.0, 0.0, height, x, y];
            }
        }
        self.add(self.size(), &draws)
    }

    pub(super) fn shade(&mut self, picture: Picture, shading: Shading) -> Outcome {
        self.shade_at(self.size(), picture, shading)
    }

    fn shade_at(&mut self, size: [u32; 2], picture: Picture, shading: Shading) -> Outcome {
        let mut draw = self.whole(picture, size);
        draw.shading = shading;
        self.add(size, &[draw])
    }

    /// `scale` is the pixels to a logical unit.
    pub(super) fn filter(&mut self, picture: Picture, effects: &[Effect], scale: f32) -> Outcome {
        effects.iter().try_fold(picture, |picture, effect| match *effect {
            Effect::Blur(deviation) => self.blur(picture, deviation * scale),
            Effect::Adjust(Adjustment::Opacity, amount) => {
                let mut draw = self.whole(picture, picture.size);
                draw.tint = Color::WHITE.faded(amount).premultiplied();
                self.add(picture.size, &[draw])
            }
            Effect::Adjust(adjustment, amount) => {
                self.shade_at(picture.size, picture, Shading::Colors(matrix_of(adjustment, amount)))
            }
            Effect::DropShadow(offset, deviation, color) => {
                self.add_shadow(picture, offset * scale, deviation * scale, color, 1)
            }
            // A blurred edge is only half covered, which is too faint for a glow.
            Effect::Glow(length, color) => {
                self.add_shadow(picture, Vec2::ZERO, length * GLOW_DEVIATION * scale, color, 2)
            }
            _ => Ok(picture),
        })
    }

    fn blur(&mut self, mut picture: Picture, deviation: f32) -> Outcome {
        let size = self.size();
        let in_texels = |picture: Picture, axis: usize| deviation * picture.size[axis] as f32 / size[axis] as f32;
        loop {
            let is_too_wide = |axis: usize| in_texels(picture, axis) > Shading::MAX_DEVIATION;
            let smaller = [0, 1].map(|axis| picture.size[axis].div_ceil(if is_too_wide(axis) { 2 } else { 1 }));
            if smaller == picture.size {
                break;
            }
            picture = self.shade_at(smaller, picture, Shading::Plain)?;
        }
        for axis in (0..2).filter(|_| deviation > 0.0) {
            let mut step = [0.0; 2];
            step[axis] = 1.0 / picture.size[axis] as f32;
            let deviation = in_texels(picture, axis).min(Shading::MAX_DEVIATION);
            picture = self.shade_at(picture.size, picture, Shading::Blur { step, deviation })?;
        }
        Ok(picture)
    }

    fn add_shadow(&mut self, picture: Picture, offset: Vec2, deviation: f32, color: Color, times: usize) -> Outcome {
        let blurred = self.blur(picture, deviation)?;
        let mut shadow = self.whole(blurred, self.size());
        shadow.transform[4..].copy_from_slice(&[offset.x, offset.y]);
        shadow.shading = Shading::Colors(flat_color(color));
        shadow.tint = [color.a; 4];
        let mut draws = vec![shadow; times];
        draws.push(self.whole(picture, self.size()));
        self.add(self.size(), &draws)
    }
}
