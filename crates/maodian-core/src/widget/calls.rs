//! Calls into widgets. A widget is taken out of the tree while it runs, so that it can be given the whole `Ui`.

use std::any::Any;
use std::collections::VecDeque;

use maodian_markup::Diagnostic;
use maodian_value::{Value, Vec2, VectorPath, WidgetId};

use crate::hit::HitContent;
use crate::layout::MeasureContent;
use crate::paint::{PaintContent, is_fill_opaque_at, is_opaque_at};
use crate::props::{MASK, MASK_SLICE};
use crate::tree::{Deferred, Ix, PerWidget};
use crate::{
    Error, ErrorKind, FillRule, Ime, Input, Painter, Pointer, PropertyKey, Result, Ui, View, Widget, did_you_mean,
};

/// Widgets that keep answering each other's changes are stopped after this many.
const MAX_NOTICES: usize = 4_000_000;

/// What a widget is told once the core has finished the walk that caused it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notice {
    Changed(PropertyKey),
    Deferred(Deferred),
    /// This pointer's press was cancelled for it.
    Cancel(Pointer),
    FinishPreedit,
    /// Its edits are to be read from the store. The widget's own code isn't called for that.
    Recall,
}

/// Each widget's own Rust value, which is `None` while it runs.
pub(crate) type Widgets = PerWidget<Option<Box<dyn Widget>>>;

impl MeasureContent for Widgets {
    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        self[view.ix].as_mut().map_or(Vec2::ZERO, |widget| widget.measure(view, width))
    }
}

impl PaintContent for Widgets {
    fn paint(&mut self, painter: &mut Painter) {
        if let Some(widget) = &mut self[painter.ix] {
            widget.paint(painter);
        }
    }

    fn outline(&mut self, view: &mut View) -> Option<(VectorPath, FillRule)> {
        self[view.ix].as_mut()?.outline(view)
    }
}

impl HitContent for Widgets {
    fn covers(&mut self, mut view: View, point: Vec2) -> Option<bool> {
        let widget = self[view.ix].as_mut()?;
        widget.covers(&mut view, point).or_else(|| is_opaque_at(view, point, |painter| widget.paint(painter)))
    }

    fn mask_covers(&mut self, view: View, point: Vec2) -> Option<bool> {
        let mask = view.get(MASK)?;
        let slice = view.get(MASK_SLICE);
        Some(is_fill_opaque_at(view, &mask, slice, point))
    }
}

#[derive(Default)]
pub(crate) struct Calls {
    /// How many widgets are running.
    pub depth: usize,
    changes: VecDeque<(WidgetId, Notice)>,
    /// Notices that wait because their widgets were running.
    parked: Vec<(WidgetId, Notice)>,
    is_delivering: bool,
}

impl Ui {
    pub(crate) fn install_widget(&mut self, ix: Ix) {
        self.widgets[ix] = Some((self.types[self.tree[ix].ty].make)());
    }

    /// Gives `None` if the widget is removed or already running.
    #[inline]
    pub(crate) fn with_widget<R>(
        &mut self,
        id: WidgetId,
        call: impl FnOnce(&mut dyn Widget, &mut Self) -> R,
    ) -> Option<R> {
        let ix = self.tree.index(id)?;
        let mut widget = self.widgets[ix].take()?;
        self.calls.depth += 1;
        let result = call(&mut *widget, self);
        self.calls.depth -= 1;
        if self.is_alive(id) {
            self.widgets[ix] = Some(widget);
        }
        if !self.calls.parked.is_empty() {
            self.calls.changes.extend(self.calls.parked.drain(..));
            self.deliver_notices();
        }
        Some(result)
    }

    /// Runs `call` on a widget's own Rust value, if it is a `W` and is not running already.
    pub fn with<W: Widget, R>(&mut self, widget: WidgetId, call: impl FnOnce(&mut W, &mut Self) -> R) -> Option<R> {
        let result = self.with_widget(widget, |own, ui| Some(call((own as &mut dyn Any).downcast_mut()?, ui)));
        self.deliver_notices();
        result.flatten()
    }

    /// Calls a method of the widget's type, such as a rich text's `append`.
    pub fn call(&mut self, widget: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let ty = &self.types[self.tree[self.index(widget)?].ty];
        if !ty.methods().iter().any(|known| known.name == method) {
            let help = did_you_mean(method, ty.methods().iter().map(|known| &*known.name));
            return Err(Error::of(ErrorKind::Unknown, format!("`{}` has no method `{method}`", ty.name()), help));
        }
        let run_method = ty.run_method.clone();
        self.refresh_bindings();
        let result = match run_method {
            Some(run) => Some(run(self, widget, method, arguments)),
            None => self.with_widget(widget, |own, ui| own.call(ui, widget, method, arguments)),
        };
        self.deliver_notices();
        result.unwrap_or_else(|| Err(Error::new(format!("`{method}` can't be called while the widget is running"))))
    }

    /// What measuring sees of a widget: for shaping text or sizing an image outside `measure` and `paint`.
    pub fn view(&mut self, widget: WidgetId) -> Option<View<'_>> {
        let ix = self.tree.index(widget)?;
        Some(self.view_of(ix))
    }

    /// Paints a widget again, because something changed that is not a property.
    pub fn request_paint(&mut self, widget: WidgetId) {
        if let Some(ix) = self.tree.index(widget) {
            self.scene.repaint_node(&mut self.tree, ix);
        }
    }

    /// Measures a widget again, because something changed that is not a property.
    pub fn request_measure(&mut self, widget: WidgetId) {
        if let Some(ix) = self.tree.index(widget) {
            self.layout_ctx().invalidate_measure(ix);
        }
    }

    /// Has [`Widget::laid_out`] called once after the next layout, however often it is asked for.
    pub fn request_laid_out(&mut self, widget: WidgetId) {
        if let Some(ix) = self.tree.index(widget) {
            self.tree.defer(ix, Deferred::LaidOut);
        }
    }

    pub(crate) fn notify(&mut self, ix: Ix, notice: Notice) {
        self.calls.changes.push_back((self.tree.id(ix), notice));
    }

    /// Every public call that changes the tree ends with this.
    #[inline]
    pub(crate) fn deliver_notices(&mut self) {
        if !self.calls.changes.is_empty() || !self.events.queue.is_empty() {
            self.deliver_pending();
        }
    }

    fn deliver_pending(&mut self) {
        if std::mem::replace(&mut self.calls.is_delivering, true) {
            return;
        }
        let mut budget = MAX_NOTICES;
        while let Some((id, notice)) = self.calls.changes.pop_front() {
            self.deliver(id, notice);
            budget -= 1;
            if budget == 0 {
                self.calls.changes.clear();
                self.report(Diagnostic::error("widgets keep changing each other without end"));
            }
        }
        self.calls.is_delivering = false;
        self.dispatch_queued();
    }

    pub(crate) fn deliver_deferred(&mut self, kind: Deferred) {
        self.tree.take_deferred(kind, |widget| self.calls.changes.push_back((widget, Notice::Deferred(kind))));
        self.deliver_notices();
    }

    fn deliver(&mut self, id: WidgetId, notice: Notice) {
        let Some(ix) = self.tree.index(id) else { return };
        if notice == Notice::Recall {
            return self.recall_edits(id);
        }
        if let Notice::Deferred(call) = notice {
            self.tree[ix].flags -= call.flag();
            if call == Deferred::ChildrenChanged {
                self.fill_part(id);
            }
        }
        let delivered = self.with_widget(id, |own, ui| match notice {
            Notice::Changed(property) => own.changed(ui, id, property),
            Notice::Deferred(Deferred::ChildrenChanged) => own.children_changed(ui, id),
            Notice::Deferred(Deferred::LaidOut) => own.laid_out(ui, id),
            Notice::Cancel(pointer) => _ = own.input(ui, id, &Input::Cancel(pointer)),
            Notice::Recall => {}
            Notice::FinishPreedit => _ = own.input(ui, id, &Input::Ime(Ime::Finish)),
        });
        if delivered.is_none() {
            self.calls.parked.push((id, notice));
        }
    }
}
