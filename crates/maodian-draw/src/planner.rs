//! The full tier: turns a frame into passes, each of which draws into a target or onto the screen.

use std::ops::Range;

use crate::linear::{LinearLayers, UNIT_BUFFER, UNIT_QUAD};
use crate::{BlockFormat, Change, CompressedImage, Draw, Frame, Quad, Shading, TextureId, TextureRef, Tier, Tracker};

/// What the screen holds, which decides how colours are blended into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// sRGB values, as the UI was designed with.
    #[default]
    Encoded,
    /// Linear light. The UI is drawn into a target of its own, and only that is blended in linear light.
    Linear,
    /// Linear light in 8 bits of sRGB, and the back end has a [copy](crate::SCREEN_COPY) of it. The UI is blended
    /// into that copy, which then replaces the screen.
    LinearWithCopy,
}

/// One thing that a full back end must do to its device before it draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update<'a> {
    /// As on the baseline.
    Change(Change<'a>),
    /// Make an RGBA8 texture that can be drawn into. [`Change::DestroyTexture`] frees it.
    CreateTarget {
        /// The texture.
        id: TextureId,
        /// Width and height.
        size: [u32; 2],
    },
    /// Make a texture from compressed blocks, in one of the [formats](Planner::with_formats) that the device has.
    /// [`Change::DestroyTexture`] frees it.
    CreateCompressed {
        /// The texture.
        id: TextureId,
        /// Its content, which never changes.
        image: &'a CompressedImage,
    },
}

/// Draws that go to the same place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// The target, which is first cleared to transparent black; or `None` for the screen, which is not.
    pub target: Option<TextureId>,
    /// Its width and height.
    pub size: [u32; 2],
    /// Which of the planner's [draws](Planner::draws).
    pub draws: Range<usize>,
}

/// What a full back end keeps in place of a [`Tracker`]. It also knows which targets the device has drawn.
#[derive(Debug, Default)]
pub struct Planner {
    tracker: Tracker,
    plan: Plan,
    linear: LinearLayers,
    /// By their numbers, the targets that this plan draws.
    is_redrawn: Vec<bool>,
    formats: Vec<BlockFormat>,
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    passes: Vec<Pass>,
    draws: Vec<Draw>,
}

impl Plan {
    pub(crate) fn add(&mut self, target: Option<TextureId>, size: [u32; 2], draws: impl IntoIterator<Item = Draw>) {
        let start = self.draws.len();
        self.draws.extend(draws);
        self.passes.push(Pass { target, size, draws: start..self.draws.len() });
    }
}

impl Planner {
    /// The planner of a device that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The planner of a device that holds nothing, and can sample these compressed formats.
    pub fn with_formats(formats: impl IntoIterator<Item = BlockFormat>) -> Self {
        Self { formats: formats.into_iter().collect(), ..Self::default() }
    }

    /// Calls `apply` with each update that the device needs, and works out the [passes](Self::passes) of `frame`. They
    /// must all be drawn before the next call. If an update is refused the rest are still applied, and the first error
    /// is returned.
    pub fn sync<'a, E>(
        &mut self,
        frame: &'a Frame,
        output: Output,
        mut apply: impl FnMut(Update<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut first_error = None;
        let mut apply = |update: Update<'a>| {
            if let Err(error) = apply(update) {
                first_error.get_or_insert(error);
            }
        };
        let is_same_frame = self.tracker.has_seen(frame);
        self.tracker.sync_objects(frame, Tier::Full, &self.formats, &mut apply);
        self.plan.passes.clear();
        self.plan.draws.clear();
        self.plan_targets(frame);
        let draws = frame.validated(frame.draws(), frame.size()).filter(|draw| draw.is_for(Tier::Full));
        if output == Output::Encoded {
            self.linear.clear(&mut apply);
            self.plan.add(None, frame.size(), draws);
        } else {
            let is_still = is_same_frame && self.plan.passes.is_empty();
            encode_scene(&mut self.plan.draws);
            self.linear.plan(draws, frame.size(), output, is_still, &mut self.plan, &mut apply);
        }
        self.premultiply_compressed(frame);
        first_error.map_or(Ok(()), Err)
    }

    /// Blocks can't be premultiplied beforehand, as the pixels are that other devices get.
    fn premultiply_compressed(&mut self, frame: &Frame) {
        for draw in self.plan.draws.iter_mut().filter(|draw| matches!(draw.shading, Shading::Plain)) {
            let TextureRef::Own(id) = draw.texture else { continue };
            let held = frame.compressed(id).filter(|image| self.formats.contains(&image.format()));
            if let Some(conversion) = held.and_then(CompressedImage::conversion) {
                draw.shading = Shading::Convert(conversion, None);
            }
        }
    }

    /// The game's textures may have changed at any time, so what samples one is drawn in every frame.
    fn plan_targets(&mut self, frame: &Frame) {
        self.is_redrawn.clear();
        for (id, texture, target) in frame.passes() {
            self.is_redrawn.resize(frame.textures.len(), false);
            if !self.tracker.is_sampled(id) {
                continue;
            }
            let has_new_source = target.draws.iter().any(|draw| match draw.texture {
                TextureRef::Own(source) => self.is_redrawn.get(source.0 as usize) == Some(&true),
                TextureRef::Host(_) => true,
            });
            if self.tracker.take_outdated(id, texture) || has_new_source {
                self.is_redrawn[id.0 as usize] = true;
                self.plan.add(Some(id), texture.size, frame.validated(&target.draws, texture.size));
            }
        }
    }

    /// The passes in order. The last one, and no other, is the screen's.
    pub fn passes(&self) -> &[Pass] {
        &self.plan.passes
    }

    /// The draws of all passes, as safe to give a device as [`Frame::valid_draws`] are.
    pub fn draws(&self) -> &[Draw] {
        &self.plan.draws
    }

    /// The quads of one of those draws, for a back end that keeps no buffers of its own.
    pub fn quads<'a>(frame: &'a Frame, draw: &Draw) -> &'a [Quad] {
        if draw.buffer == UNIT_BUFFER { &UNIT_QUAD } else { frame.quads(draw) }
    }

    /// Whether a pass samples the game's [scene](crate::SCENE).
    pub fn samples_scene(&self) -> bool {
        self.plan.draws.iter().any(|draw| draw.texture == TextureRef::Host(crate::SCENE))
    }

    /// Has every target drawn again, because a material has changed.
    pub fn redraw_targets(&mut self) {
        self.tracker.outdate_targets();
    }

    /// Calls `apply` to destroy all that the device holds.
    pub fn clear<'a>(&mut self, mut apply: impl FnMut(Update<'a>)) {
        self.linear.clear(&mut apply);
        self.tracker.clear(|change| apply(Update::Change(change)));
        self.plan = Plan::default();
    }
}

/// The scene holds what the screen does, and targets hold sRGB values.
fn encode_scene(draws: &mut [Draw]) {
    for draw in draws {
        if let Shading::Scene { is_linear, .. } = &mut draw.shading {
            *is_linear = true;
        }
    }
}
