//! Fading a mesh by rewriting its colours, instead of painting it again.

use maodian_draw::Quad;
use smallvec::SmallVec;

use super::PaintCtx;
use crate::tree::{Flags, Ix, NONE, Tree, fetch_ahead};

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

/// Multiplies four channels at a time, each in 16 bits of a `u64`, and rounds to the nearest.
#[inline]
fn faded(corners: [[u8; 4]; 4], opacity: u8) -> [[u8; 4]; 4] {
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let fade = |color: [u8; 4]| {
        let packed = u64::from(u32::from_le_bytes(color));
        let products = ((packed | packed << 24) & LOW_BYTES) * u64::from(opacity) + 0x0080_0080_0080_0080;
        let channels = (products + (products >> 8 & LOW_BYTES)) >> 8 & LOW_BYTES;
        ((channels | channels >> 24) as u32).to_le_bytes()
    };
    let [first, second, third, fourth] = corners;
    if corners == [first; 4] { [fade(first); 4] } else { [fade(first), fade(second), fade(third), fade(fourth)] }
}

/// The product of the opacities from `at` up to the root of its chunk, whose own is left to the draws.
#[inline]
pub(super) fn opacity_from(tree: &Tree, mut at: Ix, root: Ix) -> f32 {
    let mut opacity = 1.0;
    while at != root {
        opacity *= tree.opacity(at);
        at = tree[at].parent;
    }
    opacity
}

/// What a widget's colours are multiplied by, if its ancestors' opacities come to `above`.
#[inline]
pub(super) fn opacity_below(tree: &Tree, ix: Ix, above: f32) -> u8 {
    (tree.opacity(ix) * above * 255.0 + 0.5) as u8
}

/// What a widget's colours are multiplied by in the chunk of `root`.
#[inline]
pub(super) fn opacity_within(tree: &Tree, ix: Ix, root: Ix) -> u8 {
    if ix == root { OPAQUE } else { opacity_below(tree, ix, opacity_from(tree, tree[ix].parent, root)) }
}

/// Whether quads for which this is kept have another opacity.
#[inline]
pub(super) fn needs_fading(kept: &Option<Box<Unfaded>>, opacity: u8) -> bool {
    opacity != kept.as_ref().map_or(OPAQUE, |unfaded| unfaded.opacity)
}

/// Gives a widget's own quads their colours at `opacity`.
#[inline]
pub(super) fn fade_quads(quads: &mut [Quad], kept: &mut Option<Box<Unfaded>>, opacity: u8) {
    kept.get_or_insert_with(|| Unfaded::of(quads, None)).apply(quads, opacity);
    if opacity == OPAQUE {
        *kept = None;
    }
}

impl PaintCtx<'_> {
    #[inline]
    pub(super) fn fetch_unfaded_ahead(&self, widgets: &[Ix]) {
        fetch_ahead(widgets.iter().filter_map(|ix| self.scene.unfaded[*ix].as_ref()).map(|unfaded| unfaded.opacity));
    }

    /// Brings the colours of a widget, and of its descendants in the same chunk, up to date with their opacities.
    #[inline(never)]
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
        if !needs_fading(kept, opacity) {
            return;
        }
        let range = slot.start..slot.own_end;
        fade_quads(self.assets.frame.quads_mut(chunk.buffer, range.clone()), kept, opacity);
        self.scene.draws_stale |= chunk.quads_changed();
        if chunk.reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, range));
        }
    }
}
