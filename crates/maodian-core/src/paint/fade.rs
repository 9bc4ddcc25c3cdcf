//! Fading a mesh by rewriting its colours, instead of painting it again.

use maodian_draw::Quad;
use smallvec::SmallVec;

use super::PaintCtx;
use crate::props::OPACITY;
use crate::tree::{Flags, Ix, NONE, Tree};

/// The opacity that leaves a colour as it is.
pub(super) const OPAQUE: u8 = 255;

/// The colours that a faded widget's quads have at full opacity. Each fade starts from these, so that rounding errors
/// don't add up.
pub(super) struct Unfaded {
    /// What the quads are multiplied by now.
    opacity: u8,
    /// Plain text is one run, and each outline or shadow another.
    runs: SmallVec<[ColorRun; 2]>,
}

/// Quads in a row that have the same colours.
struct ColorRun {
    /// The quad after its last.
    end: u32,
    corners: [[u8; 4]; 4],
}

impl Unfaded {
    /// Notes the colours of quads that are not faded. `spare` is used again for its memory.
    pub(super) fn of(quads: &[Quad], spare: Option<Box<Self>>) -> Box<Self> {
        let mut unfaded = spare.unwrap_or_else(|| Box::new(Self { opacity: OPAQUE, runs: SmallVec::new() }));
        unfaded.opacity = OPAQUE;
        unfaded.runs.clear();
        for (end, quad) in (1..).zip(quads) {
            let corners = quad.0.each_ref().map(|corner| corner.color);
            match unfaded.runs.last_mut() {
                Some(run) if run.corners == corners => run.end = end,
                _ => unfaded.runs.push(ColorRun { end, corners }),
            }
        }
        // Spare room has no colour to fade.
        if unfaded.runs.last().is_some_and(|run| run.corners == [[0; 4]; 4]) {
            unfaded.runs.pop();
        }
        unfaded
    }

    /// How many quads it has colours for.
    #[inline]
    fn len(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.end)
    }

    /// Gives the quads their colours at `opacity`.
    #[inline]
    pub(super) fn apply(&mut self, quads: &mut [Quad], opacity: u8) {
        self.opacity = opacity;
        let mut start = 0;
        for run in &self.runs {
            let colors = faded(run.corners, opacity);
            for quad in quads.get_mut(start..run.end as usize).unwrap_or_default() {
                for (corner, color) in quad.0.iter_mut().zip(colors) {
                    corner.color = color;
                }
            }
            start = run.end as usize;
        }
    }
}

/// The sixteen channels fit one vector register.
#[inline]
fn faded(mut corners: [[u8; 4]; 4], opacity: u8) -> [[u8; 4]; 4] {
    for channel in corners.as_flattened_mut() {
        *channel = ((u16::from(*channel) * u16::from(opacity) + 127) / 255) as u8;
    }
    corners
}

/// What a widget's colours are multiplied by in the chunk of `root`, whose own opacity is left to the draws.
#[inline]
pub(super) fn opacity_within(tree: &Tree, mut at: Ix, root: Ix) -> u8 {
    let mut opacity = 1.0;
    while at != root {
        let node = &tree[at];
        if node.is(Flags::FADED) {
            opacity *= node.get(OPACITY);
        }
        at = node.parent;
    }
    (opacity * 255.0 + 0.5) as u8
}

impl PaintCtx<'_> {
    /// Brings the colours of a widget, and of its descendants in the same chunk, up to date with their opacities.
    #[inline]
    pub(super) fn fade_subtree(&mut self, root: Ix) {
        self.fade_mesh(root);
        let mut at = self.tree[root].first;
        while at != NONE {
            let is_inside = !self.tree[at].is(Flags::CHUNK) && self.scene.holds(at);
            if is_inside {
                self.fade_mesh(at);
            }
            at = self.tree.following(at, root, is_inside);
        }
    }

    #[inline(always)]
    fn fade_mesh(&mut self, ix: Ix) {
        let slot = self.scene.slots[ix];
        if slot.start == slot.own_end || self.tree[ix].is(Flags::REPAINT) {
            return;
        }
        let chunk = &mut self.scene.chunks[slot.chunk as usize];
        let opacity = opacity_within(self.tree, ix, chunk.root);
        let kept = &mut self.scene.unfaded[ix];
        if opacity == kept.as_ref().map_or(OPAQUE, |unfaded| unfaded.opacity) {
            return;
        }
        let frame = &mut *self.assets.frame;
        let own = slot.start as usize..slot.own_end as usize;
        let unfaded = kept.get_or_insert_with(|| Unfaded::of(&frame.buffer(chunk.buffer)[own], None));
        let range = slot.start..slot.start + unfaded.len();
        unfaded.apply(frame.quads_mut(chunk.buffer, range.clone()), opacity);
        if opacity == OPAQUE {
            *kept = None;
        }
        self.scene.draws_stale |= chunk.quads_changed();
        if chunk.reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, range));
        }
    }
}
