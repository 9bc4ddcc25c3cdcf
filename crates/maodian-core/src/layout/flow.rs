//! Rows, columns and grids. Taffy solves one container at a time, and sees its children as leaves.

use maodian_value::{Axis, Length, Rect, Vec2};
use taffy::prelude::{TaffyAuto, auto, fr, length, minmax};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, FlexWrap, Layout, LayoutInput, LayoutOutput,
    Line, NodeId, RequestedAxis, RunMode, Size, SizingMode, Style,
};

use super::LayoutCtx;
use super::span::Span;
use crate::props::{ALIGN, COLUMNS, GAP, GROW, JUSTIFY, LAYOUT, WRAP};
use crate::tree::{Flags, Ix, pixels, snap};
use crate::{Align, Dock, FlowLayout, Justify};

/// Taffy's grid lines are 16-bit, so a longer grid is solved in bands.
const MOST_TRACKS: usize = 4096;
const CONTAINER: NodeId = NodeId::new(u64::MAX);

/// The room of a flow; `None` while it is being measured on that axis.
type Room = [Option<f32>; 2];

struct Item {
    ix: Ix,
    style: Style,
    aspect: Option<(f32, Axis)>,
    rect: Rect,
}

/// The children that taffy solves in one go.
struct Band<'a, 'ctx> {
    layout: &'a mut LayoutCtx<'ctx>,
    style: &'a Style,
    items: &'a mut [Item],
}

impl LayoutCtx<'_> {
    pub(super) fn measure_flow(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        self.run_flow(ix, [width, None], RunMode::ComputeSize).0.map(|size| (size - 1.0 / 64.0).ceil().max(0.0))
    }

    pub(super) fn arrange_flow(&mut self, ix: Ix, room: Rect) {
        let (_, items) = self.run_flow(ix, [Some(room.size.x), Some(room.size.y)], RunMode::PerformLayout);
        for Item { ix, rect, .. } in items {
            let rect = rect.offset(room.origin);
            let roundings = self.roundings(ix);
            let pivot = self.tree[ix].pivot;
            let [[x, width], [y, height]] = Axis::BOTH.map(|axis| {
                let rounding = roundings[axis as usize];
                let span = Span::between(rect.origin[axis], rect.end()[axis], pivot[axis], rounding);
                span.place(span.size.unwrap_or_default(), rounding)
            });
            self.commit(ix, self.mirrored_in_parent(ix, Rect::new(x, y, width, height)));
        }
    }

    fn run_flow(&mut self, ix: Ix, room: Room, run_mode: RunMode) -> (Vec2, Vec<Item>) {
        let (mut style, columns) = self.flow_style(ix);
        let is_flowed = |child: &Ix| {
            let placement = &self.solver.placements[*child];
            !self.tree[*child].is(Flags::HIDDEN) && !placement.is_anchored && placement.dock == Dock::None
        };
        let mut items: Vec<Item> =
            self.tree.children(ix).filter(is_flowed).map(|child| self.item(child, &style, room)).collect();
        let gap = self.flow_gap(ix);
        let mut band_length = items.len().max(1);
        if style.display == Display::Grid && !items.is_empty() {
            self.choose_columns(&mut style, &items, columns, room[0], gap.x);
            band_length = style.grid_template_columns.len() * MOST_TRACKS;
        }
        let mut size = Vec2::ZERO;
        for (index, items) in items.chunks_mut(band_length).enumerate() {
            let top = if index == 0 { 0.0 } else { size.y + gap.y };
            // A grid's rows are as tall as their content, whatever room there is.
            let height = room[1].filter(|_| style.display != Display::Grid);
            let band = Band { layout: self, style: &style, items }.solve(Size { width: room[0], height }, run_mode);
            for item in items.iter_mut() {
                item.rect.origin.y += top;
            }
            size = Vec2::new(size.x.max(band.width), top + band.height);
        }
        (size, items)
    }

    fn flow_gap(&self, ix: Ix) -> Vec2 {
        self.tree[self.tree.held_for(ix)].get(GAP).map(|gap| snap(gap * self.tree.scale))
    }

    #[inline(never)]
    fn flow_style(&self, ix: Ix) -> (Box<Style>, usize) {
        let node = &self.tree[self.tree.held_for(ix)];
        let gap = self.flow_gap(ix);
        let layout = node.get(LAYOUT);
        let wraps = node.get(WRAP) == Some(true);
        let align = match node.get(ALIGN) {
            Align::Stretch => AlignItems::STRETCH,
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
        };
        let style = Style {
            display: if layout == FlowLayout::Grid { Display::Grid } else { Display::Flex },
            flex_direction: if layout == FlowLayout::Column { FlexDirection::Column } else { FlexDirection::Row },
            flex_wrap: if wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            gap: Size { width: length(gap.x), height: length(gap.y) },
            align_items: align,
            justify_items: align,
            align_content: if wraps || layout == FlowLayout::Grid {
                AlignContent::START
            } else {
                AlignContent::STRETCH
            },
            justify_content: match node.get(JUSTIFY) {
                Justify::Start => AlignContent::START,
                Justify::Center => AlignContent::CENTER,
                Justify::End => AlignContent::END,
                Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
                Justify::SpaceAround => AlignContent::SPACE_AROUND,
                Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
            },
            ..Style::DEFAULT
        };
        (Box::new(style), node.get(COLUMNS).clamp(0, MOST_TRACKS as i64) as usize)
    }

    /// Columns are equal. They share the width, unless every child has a width of its own or their number is open.
    #[inline(never)]
    fn choose_columns(&mut self, style: &mut Style, items: &[Item], columns: usize, width: Option<f32>, gap: f32) {
        let own_width = |item: &Item| item.style.size.width.into_option();
        if columns > 0 && width.is_some() && !items.iter().all(|item| own_width(item).is_some()) {
            style.grid_template_columns = vec![minmax(length(0.0), fr(1.0)); columns];
            return;
        }
        let widths = items.iter().map(|item| own_width(item).unwrap_or_else(|| self.natural_size(item.ix).x));
        let widest = widths.fold(0.0, f32::max);
        let fitting = width.map_or(items.len(), |width| ((width + gap + 0.01) / (widest + gap).max(1.0)) as usize);
        let columns = if columns > 0 { columns } else { fitting.clamp(1, MOST_TRACKS) };
        style.grid_template_columns = vec![length(widest); columns];
    }

    #[inline(never)]
    fn item(&self, ix: Ix, container: &Style, room: Room) -> Item {
        let node = &self.tree[ix];
        let scale = self.tree.scale;
        let resolve = |size: Option<Length>, axis: Axis| {
            let whole = if size?.fraction == 0.0 { 0.0 } else { room[axis as usize]? };
            Some(pixels(size?, whole, scale).clamp(0.0, 1e9))
        };
        let both = |sizes: [Option<Length>; 2]| Axis::BOTH.map(|axis| resolve(sizes[axis as usize], axis));
        let mut size = both(Axis::BOTH.map(|axis| {
            let rule = self.solver.placements[ix].axes[axis as usize];
            let is_auto = rule.is_auto || rule.follows_parent && room[axis as usize].is_none();
            (!is_auto).then_some(rule.extent)
        }));
        let (min, max, aspect) = self
            .solver
            .constraints_of(ix)
            .map_or(([None; 2], [None; 2], None), |it| (both(it.min), both(it.max), it.aspect));
        let grow = node.get(GROW);
        let mut style = Style { flex_grow: grow, flex_shrink: if grow > 0.0 { 1.0 } else { 0.0 }, ..Style::DEFAULT };
        if let Some((ratio, kept)) = aspect {
            let fixed = size[kept as usize].filter(|_| grow == 0.0);
            size[kept.other() as usize] = fixed.map(|size| if kept == Axis::X { size / ratio } else { size * ratio });
            let across = if container.flex_direction == FlexDirection::Row { Axis::Y } else { Axis::X };
            if kept != across && container.align_items == AlignItems::STRETCH {
                style.align_self = Some(AlignItems::START);
            }
        }
        style.size = Size { width: size[0], height: size[1] }.map(|size| size.map_or(auto(), length));
        style.min_size = Size { width: min[0], height: min[1] }.map(|size| length(size.unwrap_or(0.0)));
        style.max_size = Size { width: max[0], height: max[1] }.map(|size| size.map_or(TaffyAuto::AUTO, length));
        Item { ix, style, aspect, rect: Rect::default() }
    }
}

impl Band<'_, '_> {
    fn solve(&mut self, known: Size<Option<f32>>, run_mode: RunMode) -> Size<f32> {
        let input = LayoutInput {
            run_mode,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: known,
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: known,
            available_space: known.map(|size| size.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite)),
            vertical_margins_are_collapsible: Line::FALSE,
        };
        match self.style.display {
            Display::Grid => taffy::compute_grid_layout(self, CONTAINER, input).size,
            _ => taffy::compute_flexbox_layout(self, CONTAINER, input).size,
        }
    }

    fn style_of(&self, node: NodeId) -> &Style {
        if node == CONTAINER { self.style } else { &self.items[usize::from(node)].style }
    }
}

impl taffy::TraversePartialTree for Band<'_, '_> {
    type ChildIter<'a>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        if parent == CONTAINER { self.items.len() } else { 0 }
    }

    fn get_child_id(&self, _parent: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl taffy::LayoutPartialTree for Band<'_, '_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn set_unrounded_layout(&mut self, node: NodeId, Layout { location, size, .. }: &Layout) {
        self.items[usize::from(node)].rect = Rect::new(location.x, location.y, size.width, size.height);
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let Item { ix, style, aspect, .. } = &self.items[usize::from(node)];
        let given = |known: Option<f32>, own: taffy::Dimension| known.or(own.into_option());
        let (width, height) = (
            given(input.known_dimensions.width, style.size.width),
            given(input.known_dimensions.height, style.size.height),
        );
        let width = width.unwrap_or_else(|| match aspect {
            Some((ratio, Axis::Y)) => height.unwrap_or_else(|| self.layout.natural_size(*ix).y) * ratio,
            _ => self.layout.natural_size(*ix).x,
        });
        let limit = |bound: taffy::LengthPercentageAuto| bound.resolve_to_option(0.0, |_, _| 0.0);
        let width =
            width.min(limit(style.max_size.width).unwrap_or(f32::MAX)).max(limit(style.min_size.width).unwrap_or(0.0));
        let height = height.unwrap_or_else(|| match aspect {
            Some((ratio, Axis::X)) => width / ratio,
            _ if input.axis == RequestedAxis::Horizontal => 0.0,
            // Snapping may take up to a pixel, which must not make text wrap beyond this height.
            _ => self.layout.height_at(*ix, (width + 1.0 / 64.0).floor()),
        });
        taffy::compute_leaf_layout(input, style, |_, _| 0.0, |_, _| Size { width, height })
    }
}

impl taffy::LayoutFlexboxContainer for Band<'_, '_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }
}

impl taffy::LayoutGridContainer for Band<'_, '_> {
    type GridContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn get_grid_child_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }
}
