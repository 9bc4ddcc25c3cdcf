//! Keeps the UI's looks on a screen that blends in linear light, by drawing it into targets that don't.

use crate::planner::Plan;
use crate::{BlendMode, BufferId, Change, Draw, Output, Quad, SCREEN_COPY, Shading, TextureId, TextureRef, Update};

/// Each takes as much memory as the screen. Later draws go straight onto the screen.
const MOST_LAYERS: usize = 4;

/// No frame has numbers this high.
pub(crate) const UNIT_BUFFER: BufferId = BufferId(u32::MAX);
pub(crate) static UNIT_QUAD: [Quad; 1] = [Quad::UNIT];

fn layer_id(index: usize) -> TextureId {
    TextureId(u32::MAX - index as u32)
}

/// One target for each run of draws between those that need the screen itself.
#[derive(Debug, Default)]
pub(crate) struct LinearLayers {
    count: usize,
    size: [u32; 2],
    /// The output that they were last drawn for.
    output: Output,
    draws: Vec<Draw>,
    screen: Vec<Draw>,
}

impl LinearLayers {
    /// Adds the passes that put `draws` on the screen. `is_still` says that they show what they did the last time.
    pub(crate) fn plan<'a>(
        &mut self,
        draws: impl Iterator<Item = Draw>,
        size: [u32; 2],
        output: Output,
        is_still: bool,
        plan: &mut Plan,
        apply: &mut impl FnMut(Update<'a>),
    ) {
        if size != self.size || output != self.output {
            self.clear(apply);
            self.size = size;
            self.output = output;
        }
        let mut all = std::mem::take(&mut self.draws);
        all.clear();
        all.extend(draws);
        let mut rest = all.as_slice();
        let mut index = 0;
        while let Some(first) = rest.first() {
            let has_copy = output == Output::LinearWithCopy && self.screen.is_empty();
            let fits =
                |draw: &&Draw| !matches!(draw.shading, Shading::Host(_)) && (has_copy || draw.blend == BlendMode::Over);
            let length = if index < MOST_LAYERS { rest.iter().take_while(fits).count() } else { 0 };
            if length == 0 {
                self.screen.push(first.clone());
                rest = &rest[1..];
                continue;
            }
            let (run, later) = rest.split_at(length);
            let is_new = self.make_layer(index, apply);
            let samples_host = run.iter().any(|draw| matches!(draw.texture, TextureRef::Host(_)));
            if is_new || !is_still || has_copy || samples_host {
                let shading = Shading::Scene { is_linear: true, is_opaque: false };
                let scene = has_copy.then(|| self.whole(TextureRef::Host(SCREEN_COPY), shading));
                plan.add(Some(layer_id(index)), size, scene.into_iter().chain(run.iter().cloned()));
            }
            let mut shown = self.whole(TextureRef::Own(layer_id(index)), Shading::Plain);
            if has_copy {
                shown.shading = Shading::Decode;
                shown.blend = BlendMode::Replace;
            }
            self.screen.push(shown);
            rest = later;
            index += 1;
        }
        plan.add(None, size, self.screen.drain(..));
        self.draws = all;
    }

    /// Returns whether the device lacked it.
    fn make_layer<'a>(&mut self, index: usize, apply: &mut impl FnMut(Update<'a>)) -> bool {
        if index < self.count {
            return false;
        }
        if index == 0 {
            apply(Update::Change(Change::SetBuffer { id: UNIT_BUFFER, quads: &UNIT_QUAD }));
        }
        apply(Update::CreateTarget { id: layer_id(index), size: self.size });
        self.count += 1;
        true
    }

    fn whole(&self, texture: TextureRef, shading: Shading) -> Draw {
        Draw { shading, ..Draw::covering(UNIT_BUFFER, texture, self.size) }
    }

    pub(crate) fn clear<'a>(&mut self, apply: &mut impl FnMut(Update<'a>)) {
        if self.count > 0 {
            apply(Update::Change(Change::DestroyBuffer(UNIT_BUFFER)));
        }
        for index in 0..std::mem::take(&mut self.count) {
            apply(Update::Change(Change::DestroyTexture(layer_id(index))));
        }
    }
}
