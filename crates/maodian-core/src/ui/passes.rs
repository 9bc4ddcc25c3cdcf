//! Lends each pass what it needs. A pass gets no `Ui`, and so can't run a handler or change the tree's shape.

use maodian_markup::Diagnostics;

use crate::assets::AssetsCtx;
use crate::hit::HitCtx;
use crate::layout::LayoutCtx;
use crate::paint::PaintCtx;
use crate::tree::Ix;
use crate::{Ui, View};

impl Ui {
    #[inline(always)]
    pub(crate) fn assets_ctx(&mut self) -> AssetsCtx<'_> {
        AssetsCtx { cache: &mut self.assets, env: &mut self.env, frame: &mut self.frame }
    }

    #[inline(always)]
    pub(crate) fn hit_ctx(&mut self) -> HitCtx<'_> {
        HitCtx {
            index: &mut self.hits,
            tree: &mut self.tree,
            uses: &self.attachments,
            properties: &self.types.properties,
            assets: AssetsCtx { cache: &mut self.assets, env: &mut self.env, frame: &mut self.frame },
            widgets: &mut self.widgets,
        }
    }

    #[inline(always)]
    pub(crate) fn layout_ctx(&mut self) -> LayoutCtx<'_> {
        LayoutCtx {
            solver: &mut self.solver,
            tree: &mut self.tree,
            properties: &self.types.properties,
            assets: AssetsCtx { cache: &mut self.assets, env: &mut self.env, frame: &mut self.frame },
            widgets: &mut self.widgets,
            layouts: &self.library,
            screen: &self.screen,
            pointer: &self.input.position,
            scene: &mut self.scene,
            hits: &mut self.hits,
        }
    }

    #[inline(always)]
    pub(crate) fn paint_ctx(&mut self) -> PaintCtx<'_> {
        PaintCtx {
            scene: &mut self.scene,
            tree: &mut self.tree,
            properties: &self.types.properties,
            assets: AssetsCtx { cache: &mut self.assets, env: &mut self.env, frame: &mut self.frame },
            hits: &mut self.hits,
            widgets: &mut self.widgets,
            repainted: self.profiler.as_mut().map(|profiler| profiler.repainted_mut()),
        }
    }

    pub(crate) fn view_of(&mut self, ix: Ix) -> View<'_> {
        let assets = AssetsCtx { cache: &mut self.assets, env: &mut self.env, frame: &mut self.frame };
        View::new(&mut self.tree, &self.types.properties, assets, ix)
    }

    /// Makes room for so many more widgets, so that no table is copied again and again as they are made.
    pub(crate) fn reserve_widgets(&mut self, count: usize) {
        let places = self.tree.reserve(count);
        self.widgets.reserve(places);
        self.attachments.reserve(places);
        self.solver.reserve(places);
        self.scene.reserve(places);
        self.hits.reserve(places);
    }

    /// Clears what is kept beside the tree for a widget that was just made or removed.
    #[inline]
    pub(super) fn reset_widget_state(&mut self, ix: Ix) {
        self.widgets.reset(ix);
        self.attachments.reset(ix);
        self.solver.reset(ix);
        self.scene.reset(ix);
        self.hits.reset(ix);
    }

    #[inline]
    pub(super) fn solve_layout(&mut self) {
        self.find_mask_sources();
        if self.solver.has_work() {
            self.layout_ctx().relink();
            self.hide_or_show_followers();
            self.layout_ctx().solve();
            if !self.solver.links.faults.is_empty() {
                self.env.diagnostics.extend(std::mem::take(&mut self.solver.links.faults));
            }
        }
    }

    /// Finds the anchors' targets. Returns the unknown targets and the cycles that have come up since the last time.
    pub(crate) fn link_anchors(&mut self) -> Diagnostics {
        self.layout_ctx().relink();
        self.hide_or_show_followers();
        self.layout_ctx().check_derived_sizes();
        std::mem::take(&mut self.solver.links.faults)
    }

    /// Hides the widgets that have lost an anchor's target, and shows those that have it again. Layout can't do that
    /// itself, since it also concerns styles, animations and the focus.
    #[inline]
    pub(super) fn hide_or_show_followers(&mut self) {
        if !self.solver.lost_or_found.is_empty() {
            for ix in std::mem::take(&mut self.solver.lost_or_found) {
                self.refresh_inherited(ix);
            }
        }
    }

    /// Brings the frame up to date, and returns how many widgets that painted.
    #[inline]
    pub(super) fn paint(&mut self) -> usize {
        self.paint_ctx().paint()
    }
}
