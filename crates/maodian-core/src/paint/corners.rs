//! Rounds the corners of content that scrolls.
//!
//! Such content has a chunk of its own and is cut by a scissor, which has square corners. While some of it reaches
//! into a clip's corner, the scissor leaves out the strips along the top and bottom, and those are drawn from copies of
//! their few quads, cut on the CPU. The chunk itself stays as it is.

use std::ops::Range;

use maodian_draw::{BufferId, Frame, Quad};
use maodian_value::{Affine, Rect, Sides, Vec2};
use smallvec::SmallVec;

use super::chunk::Run;
use super::clip::Corner;
use super::mesh::Mesh;
use super::polygon::bounds_of;
use crate::assets::Tag;

/// How a chunk is cut. It is measured in the screen's pixels, but from where the chunk's corner is drawn, so that it
/// stays the same when the clip and the chunk move together.
#[derive(Clone, PartialEq)]
pub(super) struct Rounding {
    /// The chunk's transform, without its offset.
    pub scaling: Affine,
    pub scissor: Rect,
    pub corners: SmallVec<[Corner; 4]>,
}

impl Rounding {
    /// The rows of the scissor that no corner reaches into.
    fn middle(&self) -> Rect {
        let [left, mut top, right, mut bottom] = self.scissor.edges();
        for corner in &self.corners {
            if corner.outward.y < 0.0 {
                top = top.max(corner.center.y);
            } else {
                bottom = bottom.min(corner.center.y);
            }
        }
        let strips = [top - self.scissor.origin.y, self.scissor.end().y - bottom].map(f32::ceil);
        let top = self.scissor.origin.y + strips[0].min(self.scissor.size.y);
        Rect::new(left, top, right - left, (self.scissor.end().y - strips[1] - top).max(0.0))
    }

    fn placed(&self, mut quad: Quad) -> Quad {
        if !self.scaling.is_translation() {
            for vertex in &mut quad.0 {
                vertex.position = self.scaling.apply(vertex.position.into()).into();
            }
        }
        quad
    }

    /// Adds to `mesh` what `quads` have above and below `middle`, if any of them reaches beyond a corner.
    fn cut_strips(&self, quads: &[Quad], middle: Rect, mesh: &mut Mesh) {
        let shown = |quad: &Quad| bounds_of(&quad.0).intersection(self.scissor);
        let mut near: SmallVec<[Quad; 32]> = SmallVec::new();
        for quad in quads.iter().map(|quad| self.placed(*quad)) {
            let bounds = shown(&quad);
            if !bounds.is_empty() && !middle.encloses(bounds) {
                near.push(quad);
            }
        }
        if !near.iter().any(|quad| self.corners.iter().any(|corner| corner.cuts(shown(quad)))) {
            return;
        }
        let above = Rect::between(self.scissor.origin, Vec2::new(middle.end().x, middle.origin.y));
        let below = Rect::between(Vec2::new(middle.origin.x, middle.end().y), self.scissor.end());
        for strip in [above, below] {
            let first = mesh.quads.len();
            for quad in &near {
                mesh.push(*quad, Tag::SOLID);
            }
            mesh.clip(first, strip);
            for corner in &self.corners {
                mesh.round(first, *corner);
            }
        }
    }
}

/// The cut copies of a chunk's quads. The chunk's own tags keep what they sample in the atlas.
pub(super) struct Strips {
    pub buffer: BufferId,
    /// What they were cut for, until the chunk's quads change.
    pub rounding: Option<Rounding>,
    /// For each of the chunk's runs, its copies. A run with none is drawn whole.
    pub runs: Vec<Range<u32>>,
    /// What the strips take of the scissor.
    pub inset: Sides,
}

impl Strips {
    pub(super) fn new(frame: &mut Frame) -> Self {
        Self { buffer: frame.add_buffer(), rounding: None, runs: Vec::new(), inset: Sides::default() }
    }

    /// Cuts the `runs` of the buffer `source` again, if anything has changed. `mesh` is room to work in.
    pub(super) fn refresh(
        &mut self,
        rounding: Rounding,
        source: BufferId,
        runs: &[Run],
        frame: &mut Frame,
        mesh: &mut Mesh,
    ) {
        if self.rounding.as_ref() == Some(&rounding) {
            return;
        }
        let scissor = rounding.scissor;
        let middle = rounding.middle();
        self.inset = Sides::new(0.0, middle.origin.y - scissor.origin.y, 0.0, scissor.end().y - middle.end().y);
        self.runs.clear();
        mesh.clear();
        for run in runs {
            let start = mesh.quads.len() as u32;
            if let Run::Quads(quads, _) = run {
                rounding.cut_strips(&frame.buffer(source)[quads.start as usize..quads.end as usize], middle, mesh);
            }
            self.runs.push(start..mesh.quads.len() as u32);
        }
        if frame.buffer(self.buffer) != mesh.quads {
            frame.swap_quads(self.buffer, &mut mesh.quads);
        }
        self.rounding = Some(rounding);
    }
}
