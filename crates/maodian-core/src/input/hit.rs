//! Finds what is under a point, without visiting every widget.

use maodian_value::{Rect, Vec2, WidgetId};
use smallvec::SmallVec;

use crate::paint::radii_of;
use crate::props::{ACCEPTS, BACKGROUND, DRAGGABLE, HIT};
use crate::tree::{Flags, Ix, NONE, ROOT};
use crate::{FromValue, Hit, Layer, Ui, Value};

/// With fewer children than this, looking at each is as quick as a grid.
const CROWD: usize = 32;

/// Which children reach into each cell of a crowded parent.
#[derive(Default)]
pub(crate) struct HitGrid {
    area: Rect,
    side: usize,
    /// Back to front. Empty until the second query, since a parent whose children move every frame gains nothing.
    cells: Vec<SmallVec<[Ix; 4]>>,
}

impl HitGrid {
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let at = (point - self.area.origin) / self.area.size * self.side as f32;
        [at.x, at.y].map(|at| (at as usize).min(self.side - 1))
    }
}

/// What a point is over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Under {
    Nothing,
    /// The screen around a modal widget.
    Scrim,
    Widget(WidgetId),
}

impl Under {
    pub(super) fn widget(self) -> Option<WidgetId> {
        if let Self::Widget(widget) = self { Some(widget) } else { None }
    }
}

impl Ui {
    /// The widget that takes the pointer at a point of the screen, in logical units.
    pub fn widget_at(&mut self, position: Vec2) -> Option<WidgetId> {
        self.settle();
        let widget = self.under(position * self.scale()).widget()?;
        let ix = self.tree.index(widget)?;
        Some(self.tree.id(self.tree.owner(ix)))
    }

    pub(super) fn under(&mut self, point: Vec2) -> Under {
        let found = self.screen.pixels().contains(point).then(|| self.hit_screen(point)).flatten();
        let modal =
            self.top_modal().filter(|modal| self.opening_of(*modal).is_none_or(|ix| !self.is_drawn_at(ix, point)));
        match (found, modal) {
            (Some(ix), Some(modal)) if !self.is_reachable(ix, modal) => Under::Scrim,
            (Some(ix), _) => Under::Widget(self.tree.id(ix)),
            (None, Some(_)) => Under::Scrim,
            (None, None) => Under::Nothing,
        }
    }

    fn is_drawn_at(&self, ix: Ix, point: Vec2) -> bool {
        let back = self.drawn_transform(ix).inverse().filter(|_| self.tree[ix].is(Flags::SHOWN));
        back.is_some_and(|back| Rect::of_size(self.tree[ix].rect.size).contains(back.apply(point)))
    }

    fn hit_screen(&mut self, point: Vec2) -> Option<Ix> {
        let found = self.hit_children(ROOT, point - self.local_transform(ROOT).offset);
        if self.tree.popups.is_empty() {
            return found;
        }
        let floor = found.map_or(Layer::World, |ix| self.tree.layer(ix));
        let mut popups = self.tree.popups.clone();
        self.tree.sort_by_drawing(&mut popups);
        let in_popup = popups.into_iter().rev().find_map(|popup| {
            let is_inert = self.tree.lineage(popup).any(|ix| self.tree[ix].get(HIT) == Hit::None);
            let point = self.drawn_transform(self.tree[popup].parent).inverse()?.apply(point);
            if is_inert || self.tree.layer(popup) < floor { None } else { self.hit(popup, point) }
        });
        in_popup.or(found)
    }

    /// `point` is from the parent's corner.
    fn hit(&mut self, ix: Ix, point: Vec2) -> Option<Ix> {
        let point = match self.tree[ix].is(Flags::WARPED | Flags::TRANSLATED) {
            true => self.local_transform(ix).inverse()?.apply(point),
            false => point - self.tree[ix].rect.origin,
        };
        if !self.bounds(ix).contains(point) {
            return None;
        }
        let node = &self.tree[ix];
        let hit = node.get(HIT);
        let is_inside = is_in_rounded(node.rect.size, radii_of(node, self.scale()), point);
        if hit == Hit::None || node.is(Flags::CLIPS) && !is_inside {
            return None;
        }
        self.hit_children(ix, point).or_else(|| (is_inside && self.takes_pointer(ix, hit)).then_some(ix))
    }

    fn takes_pointer(&self, ix: Ix, hit: Hit) -> bool {
        let node = &self.tree[ix];
        match hit {
            Hit::Auto if self.types[node.ty].is_decoration => {
                let has_background =
                    node.find(BACKGROUND.key()).is_some_and(|value| Option::<Value>::from_value(value).is_some());
                has_background
                    || node.is(Flags::MODAL)
                    || !self.listeners(ix).is_empty()
                    || self.has_tooltip(ix)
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
        // A plain loop, which takes less of the stack for each level than adapters do in a debug build.
        let mut candidates = self.candidates(parent, point);
        while let Some(child) = candidates.pop() {
            if self.is_in_place(child)
                && let Some(found) = self.hit(child, point)
            {
                return Some(found);
            }
        }
        None
    }

    /// Whether it is drawn where its parent is: popups are not.
    #[inline]
    fn is_in_place(&self, ix: Ix) -> bool {
        self.tree[ix].flags & (Flags::SHOWN | Flags::POPUP) == Flags::SHOWN
    }

    fn candidates(&mut self, parent: Ix, point: Vec2) -> SmallVec<[Ix; CROWD]> {
        if self.tree[parent].is(Flags::CROWDED) {
            let area = self.bounds(parent);
            match self.tree[parent].extra_mut().grid.take() {
                None => self.tree[parent].extra_mut().grid = Some(Box::default()),
                Some(mut grid) => {
                    if grid.cells.is_empty() {
                        self.fill_grid(&mut grid, parent, area);
                    }
                    let [column, row] = grid.cell(point);
                    let candidates = SmallVec::from_slice(&grid.cells[row * grid.side + column]);
                    self.input.hit_tested += candidates.len();
                    self.tree[parent].extra_mut().grid = Some(grid);
                    return candidates;
                }
            }
        }
        let (mut order, mut count, mut candidates) = (self.tree.draw_order(parent), 0, SmallVec::new());
        while let Some(child) = order.next(&self.tree) {
            count += 1;
            if self.is_in_place(child) && self.outer_bounds(child).contains(point) {
                candidates.push(child);
            }
        }
        self.input.hit_tested += count;
        self.tree[parent].flags.set(Flags::CROWDED, count > CROWD);
        candidates
    }

    fn fill_grid(&mut self, grid: &mut HitGrid, parent: Ix, area: Rect) {
        let children: Vec<Ix> = self.tree.draw_order(parent).collect(&self.tree);
        let boxes: Vec<Rect> = children.iter().map(|child| self.outer_bounds(*child)).collect();
        // Children that overlap a lot get a coarser grid, which keeps its size linear in their number.
        let cover: f32 =
            boxes.iter().map(|rect| rect.intersection(area).size / area.size).map(|share| share.x * share.y).sum();
        let side = ((children.len() as f32 / cover.max(1.0)).sqrt() as usize).clamp(1, 256);
        *grid = HitGrid { area, side, cells: vec![SmallVec::new(); side * side] };
        for (child, rect) in children.into_iter().zip(boxes) {
            let ([left, top], [right, bottom]) = (grid.cell(rect.origin), grid.cell(rect.end()));
            for row in top..=bottom {
                (left..=right).for_each(|column| grid.cells[row * side + column].push(child));
            }
        }
    }

    /// Encloses a widget and its descendants, from its parent's corner.
    #[inline]
    pub(crate) fn outer_bounds(&mut self, ix: Ix) -> Rect {
        let bounds = self.bounds(ix);
        match self.tree[ix].is(Flags::WARPED | Flags::TRANSLATED) {
            true => self.local_transform(ix).bounds(bounds),
            false => bounds.offset(self.tree[ix].rect.origin),
        }
    }

    #[inline]
    fn bounds(&mut self, ix: Ix) -> Rect {
        let node = &self.tree[ix];
        if node.first == NONE || node.is(Flags::CLIPS) || ix == ROOT {
            return Rect::of_size(node.rect.size);
        }
        if node.is(Flags::BOUNDS_STALE) {
            self.refresh_bounds(ix);
        }
        self.tree[ix].bounds
    }

    fn refresh_bounds(&mut self, ix: Ix) {
        let (mut bounds, mut child) = (Rect::of_size(self.tree[ix].rect.size), self.tree[ix].first);
        while child != NONE {
            if self.is_in_place(child) {
                bounds = bounds.union(self.outer_bounds(child));
            }
            child = self.tree[child].next;
        }
        self.tree[ix].bounds = bounds;
        self.tree[ix].flags -= Flags::BOUNDS_STALE;
    }

    /// A widget covers another part of its parent than before.
    #[inline(always)]
    pub(crate) fn touch_bounds(&mut self, ix: Ix) {
        self.input.hover_stale = true;
        let node = &self.tree[ix];
        if node.parent == NONE {
            return;
        }
        let parent = &self.tree[node.parent];
        let is_plain_leaf = node.first == NONE && !node.is(Flags::WARPED | Flags::TRANSLATED);
        if !is_plain_leaf || parent.is(Flags::CROWDED) || !Rect::of_size(parent.rect.size).encloses(node.rect) {
            self.mark_bounds_stale(node.parent);
        }
    }

    /// A stale widget's ancestors are stale too, up to the first that clips or is hidden.
    #[inline(always)]
    pub(crate) fn mark_bounds_stale(&mut self, mut ix: Ix) {
        self.input.hover_stale = true;
        while ix != NONE {
            let node = &mut self.tree[ix];
            if node.is(Flags::CROWDED) {
                node.forget_grid();
            }
            let ends = node.is(Flags::BOUNDS_STALE | Flags::CLIPS);
            node.flags |= Flags::BOUNDS_STALE;
            ix = if ends { NONE } else { node.parent };
        }
    }
}

fn is_in_rounded(size: Vec2, radii: [f32; 4], point: Vec2) -> bool {
    Rect::of_size(size).contains(point)
        && (radii == [0.0; 4] || crate::assets::rounded_distance(size, radii, point) <= 0.0)
}
