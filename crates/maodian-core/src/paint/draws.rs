//! Lists the frame's draws by walking the chunks, and sequences the stale ones on the way.

use maodian_draw::{Draw, MAX_QUADS_PER_DRAW};
use maodian_value::{Affine, Rect, Sides};
use smallvec::SmallVec;

use super::chunk::{ChunkIx, Inset, Run};
use super::sequence::LARGE;
use crate::layout::snap;
use crate::props::{LAYER, OPACITY};
use crate::tree::{Flags, Ix, NONE, ROOT};
use crate::{Layer, Ui};

const LAYERS: [Layer; 6] = [Layer::World, Layer::Hud, Layer::Window, Layer::Popup, Layer::Guide, Layer::Tooltip];

/// How a widget's own pixels get to the screen.
pub(super) struct Setting {
    pub transform: Affine,
    pub opacity: f32,
    /// What the clips above it leave of the screen.
    pub visible: Rect,
}

impl Setting {
    /// `None` if nothing can be seen.
    pub(super) fn scissor(&self) -> Option<[u32; 4]> {
        let [left, top, right, bottom] = self.visible.edges().map(|edge| snap(edge - 1.0 / 256.0) as u32);
        (left < right && top < bottom && self.opacity > 0.0).then(|| [left, top, right - left, bottom - top])
    }

    pub(super) fn tint(&self) -> [u8; 4] {
        [(self.opacity * 255.0 + 0.5) as u8; 4]
    }
}

impl Ui {
    pub(super) fn list_draws(&mut self) {
        self.scene.listing = self.scene.listing.wrapping_add(1);
        self.assets.frame.draws_mut().clear();
        let mut popups: SmallVec<[Ix; 8]> = self.tree.popups.as_slice().into();
        self.tree.sort_by_drawing(&mut popups);
        for layer in LAYERS {
            if self.scene.layers[layer as usize].is_some() || self.is_layer_wanted(layer) {
                let chunk = self.chunk_of_layer(layer);
                self.list_chunk(chunk);
            }
            for popup in popups.iter().copied() {
                if self.tree.layer(popup) == layer {
                    let chunk = self.chunk_of_root(popup);
                    self.list_chunk(chunk);
                }
            }
        }
        for index in 0..self.scene.chunks.len() {
            let chunk = &self.scene.chunks[index];
            if chunk.listed != self.scene.listing && chunk.root != NONE {
                self.drop_chunk(index as ChunkIx);
            }
        }
        self.scene.wants_layers = [false; 6];
        self.drop_dead_embeds();
        self.list_front();
    }

    fn is_layer_wanted(&self, layer: Layer) -> bool {
        self.scene.wants_layers[layer as usize]
            && self.tree.children(ROOT).any(|ix| self.tree[ix].get_or(LAYER, Layer::Hud) == layer)
    }

    fn list_chunk(&mut self, index: ChunkIx) {
        let root = self.scene.chunks[index as usize].root;
        let setting = self.setting(root);
        let in_view = self.in_view(root, &setting);
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.listed = self.scene.listing;
        let is_covered =
            chunk.window.is_none_or(|window| in_view.is_some_and(|it| it.is_empty() || window.encloses(it)));
        if chunk.is_stale || !is_covered {
            let margins =
                |view: Rect| Sides::new(-view.size.x, -view.size.y, -view.size.x, -view.size.y).map(|it| it / 2.0);
            self.sequence(index, in_view.map(|view| view.inset(margins(view))));
        }
        if self.scene.chunks[index as usize].has_stale_runs {
            self.find_runs(index);
        }
        for at in 0..self.scene.chunks[index as usize].runs.len() {
            let chunk = &self.scene.chunks[index as usize];
            match (chunk.runs[at].clone(), setting.scissor()) {
                (Run::Quads(quads, sheet), Some(scissor)) => {
                    for start in quads.clone().step_by(MAX_QUADS_PER_DRAW as usize) {
                        let quads = start..quads.end.min(start + MAX_QUADS_PER_DRAW);
                        let mut draw = Draw::new(chunk.buffer, quads, self.assets.atlas.texture(sheet), scissor);
                        (draw.transform, draw.tint) = (setting.transform.to_array(), setting.tint());
                        self.assets.frame.draws_mut().push(draw);
                    }
                }
                (Run::Inset(Inset::Chunk(inner)), _) if self.tree[inner].is(Flags::SHOWN) => {
                    let inner = self.chunk_of_root(inner);
                    self.list_chunk(inner);
                }
                (Run::Inset(Inset::Embedded(host)), _) if self.tree[host].is(Flags::SHOWN) => self.list_embedded(host),
                _ => {}
            }
        }
    }

    /// What can be seen of a chunk that culls, in its own pixels.
    fn in_view(&self, root: Ix, setting: &Setting) -> Option<Rect> {
        let culls = self.tree[root].is(Flags::CULLS) && self.tree[root].descendants >= LARGE;
        culls.then(|| setting.transform.inverse().map_or_else(Rect::default, |back| back.bounds(setting.visible)))
    }

    pub(super) fn setting(&self, ix: Ix) -> Setting {
        let mut setting = Setting { transform: self.drawn_transform(ix), opacity: 1.0, visible: self.screen.pixels() };
        let mut is_in_popup = false;
        for at in self.tree.lineage(ix) {
            let node = &self.tree[at];
            if node.is(Flags::FADED) {
                setting.opacity *= node.get_or(OPACITY, 1.0);
            }
            if at != ix && !is_in_popup && node.is(Flags::CLIPS) {
                setting.visible =
                    setting.visible.intersection(self.drawn_transform(at).bounds(Rect::of_size(node.rect.size)));
            }
            is_in_popup |= node.is(Flags::POPUP);
        }
        setting
    }
}
