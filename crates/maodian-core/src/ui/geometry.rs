//! The calls that read and set where widgets are, in logical units.

use maodian_value::{Affine, Length, Rect, Target, Value, Vec2, WidgetId};

use crate::Ui;
use crate::props::{POS, TRANSITION};
use crate::tree::{Flags, Ix, NONE};

/// A position nearer than this to the origin needs no further check.
const NEAR: f32 = 1e6;

impl Ui {
    /// A widget's rectangle on the screen, in logical units, up to date. It includes scrolling, but no `translate`,
    /// `rotate` or `scale`.
    pub fn rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(Rect { origin: self.tree.origin_within(ix, NONE), size: self.tree[ix].rect.size }))
    }

    /// As [`rect`](Self::rect), from the corner of its parent, or of the part that holds it.
    #[inline]
    pub fn local_rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(self.tree[ix].rect))
    }

    /// The upright rectangle around a widget as it is drawn, in logical units.
    pub fn drawn_rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(self.tree.bounds_on_screen(ix, Rect::of_size(self.tree[ix].rect.size))))
    }

    /// Takes points measured from a widget's corner to where they are drawn on the screen, in logical units. It leaves
    /// out `rotate-x` and `rotate-y`, which [`to_screen`](Self::to_screen) includes.
    pub fn transform(&mut self, widget: WidgetId) -> Option<Affine> {
        let transform = self.settled(widget).map(|ix| self.tree.drawn_transform(ix))?;
        Some(Affine { offset: transform.offset / self.scale(), ..transform })
    }

    /// The rectangle that `widget`'s anchors to `target` measure along, on the screen and in logical units.
    pub fn anchor_rect(&mut self, widget: WidgetId, target: &Target) -> Option<Rect> {
        let parent = self.settled(widget).map(|ix| self.tree[ix].parent).filter(|parent| *parent != NONE)?;
        match target {
            Target::Parent => self.rect(self.tree.id(parent)),
            Target::Screen => self.rect(self.root()),
            Target::Safe => Some(self.safe_area()),
            Target::Keyboard => Some(self.keyboard_area()),
            Target::Pointer => Some(Rect { origin: self.pointer_position(), size: Vec2::ZERO }),
            _ => self.rect(self.find_target(widget, target)?),
        }
    }

    /// How far a widget's shown children reach from its content's corner, with its padding, in logical units.
    pub fn content_extent(&mut self, widget: WidgetId) -> Vec2 {
        let Some(holder) = self.settled(widget).map(|ix| self.tree.holder(ix)) else { return Vec2::ZERO };
        self.layout_ctx().children_extent(holder) / self.scale()
    }

    /// A point of the screen, from a widget's corner and through every transform. Both are in logical units.
    pub fn to_local(&self, widget: WidgetId, position: Vec2) -> Vec2 {
        let point = self.tree.index(widget).and_then(|ix| self.tree.point_in(ix, position * self.scale()));
        point.map_or(Vec2::ZERO, |point| point / self.scale())
    }

    /// Where a point that is measured from a widget's corner is drawn on the screen. Both are in logical units.
    pub fn to_screen(&mut self, widget: WidgetId, point: Vec2) -> Vec2 {
        let point = self.settled(widget).and_then(|ix| self.tree.point_on_screen(ix, point * self.scale()));
        point.map_or(Vec2::ZERO, |point| point / self.scale())
    }

    #[inline]
    fn settled(&mut self, widget: WidgetId) -> Option<Ix> {
        self.settle();
        self.tree.index(widget)
    }

    /// Sets many widgets' `pos`, in logical units, as for name plates. Removed widgets are skipped.
    pub fn place_many(&mut self, positions: impl IntoIterator<Item = (WidgetId, Vec2)>) {
        for (widget, position) in positions {
            self.place(widget, position);
        }
    }

    /// As setting `pos`, with a fast path for a widget that was placed before and has no binding or transition.
    #[inline(always)]
    pub(crate) fn place(&mut self, widget: WidgetId, position: Vec2) {
        let Some(ix) = self.tree.index(widget) else { return };
        let node = &mut self.tree[ix];
        let is_simple = POS.key().may_be_in(node.rewritten)
            && self.attachments.get(ix).is_none_or(|attached| attached.bindings.is_empty())
            && node.find(TRANSITION.key()).is_none()
            && position.x.abs() + position.y.abs() < NEAR;
        let Some(Value::Lengths(stored)) = node.locals.get_mut(POS.key()).filter(|_| is_simple) else {
            let placed = self.set(widget, POS, position);
            self.report_failure(placed);
            return;
        };
        let wanted = [Length::units(position.x), Length::units(position.y)];
        if std::mem::replace(stored, wanted) == wanted {
            return;
        }
        self.note_outside_change(ix);
        self.scene.note_animation(&mut self.tree, ix);
        match self.solver.move_to(&mut self.tree, ix, position) {
            Some(true) => {
                self.scene.mesh_moved(&mut self.tree, ix);
                self.hits.touch_bounds(&mut self.tree, ix);
            }
            Some(false) => {}
            None => self.layout_ctx().position_changed(ix),
        }
    }

    /// For a composite widget: has [`Widget::laid_out`](crate::Widget::laid_out) called whenever a child of this part
    /// is laid out anew or asks for another size.
    pub fn hear_layout_of(&mut self, part: WidgetId) {
        if let Some(ix) = self.tree.index(part) {
            self.tree[ix].flags |= Flags::RELAYS_LAYOUT;
        }
    }
}
