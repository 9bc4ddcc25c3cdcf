//! Widgets that `mask-by` names. Such a *source* is a chunk that is only drawn into the masks of its users.

use maodian_draw::Draw;
use maodian_value::{Affine, WidgetId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::paint::PaintCtx;
use crate::paint::draws::{DrawState, Space};
use crate::tree::{Enlargement, Flags, Ix, ROOT};

#[derive(Default)]
pub(crate) struct MaskSources {
    /// The widgets that have had a `mask-by`, each with the source that it names, if that is there.
    by_user: FxHashMap<WidgetId, Option<WidgetId>>,
    /// The sources may be others now.
    is_stale: bool,
    /// The users whose missing source has been reported.
    reported: FxHashSet<WidgetId>,
    /// The draws of each source in this list of draws, in its parent's space. `None` while they are being listed.
    listed: FxHashMap<Ix, Option<Vec<Draw>>>,
}

impl MaskSources {
    pub(crate) fn add_user(&mut self, user: WidgetId) {
        self.by_user.entry(user).or_default();
        self.is_stale = true;
    }

    /// A widget or an id has come, gone or moved.
    #[inline]
    pub(crate) fn outdate(&mut self) {
        self.is_stale = !self.by_user.is_empty();
    }

    #[inline]
    pub(crate) fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub(crate) fn users(&self) -> Vec<WidgetId> {
        self.by_user.keys().copied().collect()
    }

    pub(crate) fn is_first_fault_of(&mut self, user: WidgetId) -> bool {
        self.reported.insert(user)
    }

    pub(in crate::paint) fn start_listing(&mut self) {
        self.listed.clear();
    }
}

impl PaintCtx<'_> {
    /// Takes the source of every user, and has the sources that are new or no longer needed sequenced accordingly.
    pub(crate) fn set_mask_sources(&mut self, by_user: FxHashMap<WidgetId, Option<WidgetId>>) {
        self.scene.masks.reported.retain(|user| by_user.get(user) == Some(&None));
        for user in self.scene.masks.by_user.keys() {
            if let Some(ix) = self.tree.index(*user) {
                self.tree[ix].extra_mut().mask_source = by_user.get(user).copied().flatten();
            }
        }
        let before = std::mem::replace(&mut self.scene.masks.by_user, by_user);
        if before != self.scene.masks.by_user {
            self.scene.draws_stale = true;
            let [before, now]: [FxHashSet<WidgetId>; 2] =
                [&before, &self.scene.masks.by_user].map(|by_user| by_user.values().flatten().copied().collect());
            for widget in before.symmetric_difference(&now) {
                let Some(ix) = self.tree.index(*widget) else { continue };
                self.tree[ix].flags.set(Flags::MASK_SOURCE, now.contains(widget));
                self.unsequence(ix);
                let parent = self.tree[ix].parent;
                self.hits.mark_bounds_stale(self.tree, parent);
            }
        }
        self.scene.masks.is_stale = false;
    }

    /// The draws of the widget that masks `root`, in the space of `root`'s group. `None` if none does, or it is hidden.
    pub(super) fn source_draws(&mut self, root: Ix, space: &Space) -> Option<Vec<Draw>> {
        let source = self.tree[root].extra.as_ref()?.mask_source?;
        let source = self.tree.index(source).filter(|source| self.tree[*source].is(Flags::SHOWN))?;
        let parent = self.tree[source].parent;
        let own_space = Space::of_group(parent, Enlargement::NONE, self.assets.frame.draws().len());
        if !self.scene.masks.listed.contains_key(&source) {
            self.scene.masks.listed.insert(source, None);
            let outer = std::mem::replace(&mut self.scene.space, own_space);
            self.list_root(source);
            self.scene.space = outer;
            let draws = self.assets.frame.draws_mut().split_off(own_space.first_draw);
            self.scene.masks.listed.insert(source, Some(draws));
        }
        // Going by the nearest common ancestor keeps the draws the same while that moves.
        let is_above_source = |at: &Ix| self.tree.lineage(parent).any(|above| above == *at);
        let common = self.tree.lineage(root).find(is_above_source).unwrap_or(ROOT);
        let to_root = self.tree.transform_within(root, common).inverse()? * self.tree.transform_within(parent, common);
        let transform = space.to_target * to_root * Affine::translation(-own_space.to_target.offset);
        let state = DrawState { transform, opacity: 1.0, visible: space.bounds };
        let draws = self.scene.masks.listed.get(&source)?.as_ref()?;
        Some(draws.iter().filter_map(|draw| state.place(draw)).collect())
    }
}
