//! Finds the widget under a point, without visiting every widget.
//!
//! A subtree is skipped if the cached box around it misses the point, and a parent with many children has a grid.

mod bounds;
mod grid;
mod overflow;

use maodian_value::{Rect, Value, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::grid::Grid;
pub(crate) use self::overflow::set_overflow;
use crate::View;
use crate::assets::AssetsCtx;
use crate::assets::rounded_distance;
use crate::property::PropertyTables;
use crate::props::{ACCEPTS, BACKGROUND, DRAGGABLE, HIT, MASK_INVERT, TOOLTIP};
use crate::tree::{Flags, Ix, NONE, Node, PerWidget, ROOT, Tree, radii_of};
use crate::{FromValue, Hit, Layer};

/// With fewer children than this, looking at each is as quick as a grid.
const CROWD: usize = 32;

#[derive(Default)]
pub(crate) struct HitIndex {
    /// Encloses each widget and its descendants, in its own space, unless it is a leaf or `BOUNDS_STALE`.
    bounds: PerWidget<Rect>,
    /// A grid only counts while its widget is `GRID_CURRENT`.
    grids: FxHashMap<Ix, Grid>,
    /// Something may have moved under the mouse.
    pub hover_stale: bool,
    /// How many widgets were tested against a point since the last frame.
    pub tested: usize,
}

impl HitIndex {
    /// For a widget that was just made or removed.
    #[inline]
    pub(crate) fn reset(&mut self, ix: Ix) {
        self.bounds.reset(ix);
        if !self.grids.is_empty() {
            self.grids.remove(&ix);
        }
    }

    pub(crate) fn reserve(&mut self, places: usize) {
        self.bounds.reserve(places);
    }
}

/// Tells the uses for the pointer that a widget's properties don't show.
pub(crate) trait PointerUses {
    /// Whether the widget has a handler, or a `<Tooltip>` element.
    fn has_handler_or_tooltip(&self, ix: Ix) -> bool;
}

/// The widgets' own code, as far as hit testing may run it.
pub(crate) trait HitContent {
    /// Whether the view's widget is opaque at a point from its corner. `None` if it is a plain box.
    fn covers(&mut self, view: View, point: Vec2) -> Option<bool>;

    /// The same for its `mask`. `None` if it has none.
    fn mask_covers(&mut self, view: View, point: Vec2) -> Option<bool>;
}

/// What hit testing borrows.
pub(crate) struct HitCtx<'a> {
    pub index: &'a mut HitIndex,
    pub tree: &'a mut Tree,
    pub uses: &'a dyn PointerUses,
    pub properties: &'a PropertyTables,
    pub assets: AssetsCtx<'a>,
    pub widgets: &'a mut dyn HitContent,
}

impl HitCtx<'_> {
    /// The frontmost widget or part that takes the pointer at a point of the screen, in device pixels.
    pub(crate) fn widget_at(&mut self, point: Vec2) -> Option<Ix> {
        let found = self.hit_children(ROOT, point - self.tree.local_transform(ROOT).offset);
        if self.tree.popups.is_empty() {
            return found;
        }
        let lowest_layer = found.map_or(Layer::World, |ix| self.tree.layer(ix));
        let mut popups = self.tree.popups.clone();
        self.tree.sort_by_drawing(&mut popups);
        let in_popup = popups.into_iter().rev().find_map(|popup| {
            let is_inert = self.tree.lineage(popup).any(|ix| self.tree[ix].get(HIT) == Hit::None)
                || self.tree[popup].is(Flags::MASK_SOURCE);
            let point = self.tree.drawn_transform(self.tree[popup].parent).inverse()?.apply(point);
            if is_inert || self.tree.layer(popup) < lowest_layer { None } else { self.hit(popup, point) }
        });
        in_popup.or(found)
    }

    /// `point` is from the parent's corner.
    fn hit(&mut self, ix: Ix, point: Vec2) -> Option<Ix> {
        let point = if self.tree[ix].is(Flags::ROTATED_OR_SCALED | Flags::TRANSLATED) {
            let point = self.tree.local_transform(ix).inverse()?.apply(point);
            self.tree.tilt(ix).map_or(Some(point), |tilt| tilt.unproject(point))?
        } else {
            point - self.tree[ix].rect.origin
        };
        if !self.index.own_bounds(self.tree, ix).contains(point) {
            return None;
        }
        let node = &self.tree[ix];
        let hit = node.get(HIT);
        let is_inside = is_in_rounded(node.rect.size, radii_of(node, self.tree.scale), point);
        let faces_away = node.is(Flags::GROUP) && self.tree.faces_away(ix);
        if hit == Hit::None || faces_away || node.is(Flags::HELD) || node.is(Flags::CLIPS) && !is_inside {
            return None;
        }
        if hit == Hit::Shape && node.is(Flags::FLATTENED) && !self.is_in_masks(ix, point) {
            return None;
        }
        self.hit_children(ix, point).or_else(|| {
            let is_hit = if hit == Hit::Shape {
                self.is_in_shape(ix, point, is_inside)
            } else {
                is_inside && self.takes_pointer(ix, hit)
            };
            is_hit.then_some(ix)
        })
    }

    #[cold]
    fn is_in_shape(&mut self, ix: Ix, point: Vec2, is_in_box: bool) -> bool {
        let view = View::new(self.tree, self.properties, self.assets.reborrow(), ix);
        self.widgets.covers(view, point).unwrap_or(is_in_box)
    }

    #[cold]
    fn is_in_masks(&mut self, ix: Ix, point: Vec2) -> bool {
        let view = View::new(self.tree, self.properties, self.assets.reborrow(), ix);
        let in_mask = self.widgets.mask_covers(view, point);
        let source = self.tree[ix].extra.as_ref().and_then(|extra| self.tree.index(extra.mask_source?));
        let source = source.filter(|source| self.tree[*source].is(Flags::SHOWN));
        let on_screen = self.tree.point_on_screen(ix, point);
        let in_source = source.zip(on_screen).map(|(source, point)| self.is_subtree_opaque_at(source, point));
        let is_inverted = self.tree[ix].get(MASK_INVERT);
        [in_mask, in_source].into_iter().flatten().all(|is_opaque| is_opaque != is_inverted)
    }

    /// `point` is on the screen.
    fn is_subtree_opaque_at(&mut self, root: Ix, point: Vec2) -> bool {
        let shown: Vec<Ix> = self.tree.subtree(root).filter(|ix| self.tree[*ix].is(Flags::SHOWN)).collect();
        shown.into_iter().any(|ix| {
            let Some(point) = self.tree.point_in(ix, point) else { return false };
            let node = &self.tree[ix];
            let is_in_box = is_in_rounded(node.rect.size, radii_of(node, self.tree.scale), point);
            self.is_in_shape(ix, point, is_in_box && has_background(node))
        })
    }

    fn takes_pointer(&self, ix: Ix, hit: Hit) -> bool {
        let node = &self.tree[ix];
        match hit {
            Hit::Auto if node.is(Flags::DECORATION) => {
                has_background(node)
                    || node.is(Flags::MODAL)
                    || self.uses.has_handler_or_tooltip(ix)
                    || !node.get(TOOLTIP).is_empty()
                    || node.get(DRAGGABLE)
                    || !node.get(ACCEPTS).is_empty()
            }
            Hit::Auto | Hit::Own => true,
            _ => false,
        }
    }

    fn hit_children(&mut self, parent: Ix, point: Vec2) -> Option<Ix> {
        if self.tree[parent].first == NONE {
            return None;
        }
        let mut candidates = self.candidates(parent, point);
        // In a debug build, a plain loop takes less of the stack for each level than iterator adapters do.
        while let Some(child) = candidates.pop() {
            if is_drawn_in_parent(&self.tree[child])
                && let Some(found) = self.hit(child, point)
            {
                return Some(found);
            }
        }
        None
    }

    /// The children that may lie at `point`, from back to front.
    fn candidates(&mut self, parent: Ix, point: Vec2) -> SmallVec<[Ix; CROWD]> {
        if self.tree[parent].is(Flags::CROWDED)
            && let Some(cell) = self.index.grid_cell(self.tree, parent, point)
        {
            let candidates = SmallVec::from_slice(cell);
            self.index.tested += candidates.len();
            return candidates;
        }
        let mut order = self.tree.draw_order(parent);
        let mut count = 0;
        let mut candidates = SmallVec::new();
        while let Some(child) = order.next(self.tree) {
            count += 1;
            if is_drawn_in_parent(&self.tree[child]) && self.index.outer_bounds(self.tree, child).contains(point) {
                candidates.push(child);
            }
        }
        self.index.tested += count;
        self.tree[parent].flags.set(Flags::CROWDED, count > CROWD);
        candidates
    }
}

/// Hidden widgets, popups and the sources of masks are not.
#[inline]
fn is_drawn_in_parent(node: &Node) -> bool {
    node.flags & (Flags::SHOWN | Flags::POPUP | Flags::MASK_SOURCE) == Flags::SHOWN
}

fn has_background(node: &Node) -> bool {
    node.find(BACKGROUND.key()).is_some_and(|value| Option::<Value>::from_value(value).is_some())
}

fn is_in_rounded(size: Vec2, radii: [f32; 4], point: Vec2) -> bool {
    Rect::of_size(size).contains(point) && (radii == [0.0; 4] || rounded_distance(size, radii, point) <= 0.0)
}
