//! Closes a layout, and ends everything that it started.

use maodian_value::WidgetId;

use super::Layout;
use crate::tree::{Flags, Ix, NONE};
use crate::ui::NewWidget;
use crate::{AddOn, Result, Scope, Ui};

impl Ui {
    /// Removes a layout's widgets, wherever they are, and ends its timers, watchers, listeners, handlers and tweens.
    ///
    /// A widget with a timeline that has `play-on="hide"` stays drawn until that ends.
    ///
    /// Any layout but the oldest also closes when the last of its widgets on the screen is removed.
    pub fn close(&mut self, layout: &Layout) {
        if !self.library.layouts.contains(layout) {
            return;
        }
        if self.events.has_hide_handlers.get() || self.animations.has_exit_timelines {
            self.hide_before_closing(layout);
        }
        self.library.layouts.retain(|open| open != layout);
        self.free_layout(layout);
        if layout.0.opening.options.stack {
            self.leave_stack(layout);
        }
        self.deliver_notices();
    }

    /// Runs a layout's `hide` handlers while it is still open, and starts its closing animations.
    fn hide_before_closing(&mut self, layout: &Layout) {
        let widgets = self.outermost_members(layout.scope());
        for widget in &widgets {
            self.announce_removal(*widget);
        }
        let mut is_fading = false;
        for widget in widgets {
            is_fading |= self.remove_after_exit(widget);
        }
        if is_fading && !self.library.fading.contains(layout) {
            self.library.fading.push(layout.clone());
        }
    }

    /// Frees the closed layouts whose last widgets have left.
    pub(crate) fn free_faded_layouts(&mut self) {
        let has_faded = |layout: &mut Layout| layout.scope().0.members.get() == 0;
        for layout in self.library.fading.extract_if(.., has_faded).collect::<Vec<_>>() {
            self.free_layout(&layout);
        }
    }

    pub(crate) fn free_layouts_of(&mut self, add_on: &AddOn) {
        let is_its_own = |layout: &mut Layout| layout.add_on() == Some(add_on);
        for layout in self.library.layouts.extract_if(.., is_its_own).collect::<Vec<_>>() {
            self.free_layout(&layout);
        }
    }

    /// The open layout that a widget belongs to, or that [`open`](Self::open) gave it for.
    pub fn layout_of_widget(&self, widget: WidgetId) -> Option<&Layout> {
        if widget == self.root() {
            return self.layouts().next().filter(|oldest| oldest.0.top_widgets.borrow().is_empty());
        }
        self.layout_of(&self.scope_of(widget)?)
    }

    /// Runs `script` on behalf of `scope`'s layout, for a script host.
    ///
    /// Meanwhile the layout is not closed for having no widgets, so the script may replace them all. If the layout is
    /// closed by the time that the script returns, whatever the script has started since then is ended too.
    pub fn run_in_layout<R>(&mut self, scope: &Scope, script: impl FnOnce(&mut Self) -> R) -> R {
        let layout = scope.layout();
        layout.0.running_scripts.update(|count| count + 1);
        let activity = scope.add_on().map(AddOn::begin_activity);
        let result = script(self);
        drop(activity);
        layout.0.running_scripts.update(|count| count - 1);
        if layout.0.running_scripts.get() == 0 {
            if layout.is_closed() {
                self.end_scope(layout);
            } else if self.library.may_have_emptied {
                self.close_emptied_layouts();
            }
        }
        result
    }

    /// Makes the hidden widget that represents a layout with no widgets. The oldest layout is represented by the screen.
    pub(super) fn create_placeholder(&mut self, layout: &Layout) -> Result<WidgetId> {
        if self.layouts().next() == Some(layout) && layout.add_on().is_none() {
            return Ok(self.root());
        }
        let widget = self.instantiate(self.tree[crate::tree::ROOT].ty, layout.scope(), NewWidget::default())?;
        layout.0.top_widgets.replace(vec![widget]);
        Ok(widget)
    }

    /// Frees a layout that has been taken off the list of open ones.
    pub(super) fn free_layout(&mut self, layout: &Layout) {
        self.end_scope(layout.scope());
        if let Some(add_on) = layout.add_on().filter(|_| layout.0.opening.options.sandbox.is_some()) {
            self.close_add_on(add_on);
        }
        if !layout.styles().palettes.is_empty() {
            self.refresh_palette();
        }
        self.forget_unused_styles();
        self.assets.hasten_sweep();
    }

    /// Ends all that belongs to a layout's scope. A layout that failed to load has one too, and may have run a script.
    pub(super) fn end_scope(&mut self, scope: &Scope) {
        scope.0.is_closed.set(true);
        for widget in self.outermost_members(scope) {
            if !self.is_leaving_for_removal(widget) {
                self.discard(widget);
            }
        }
        self.end_animations_in(scope);
        self.timers.forget(scope);
        self.messages.forget(scope);
        self.end_observers_in(scope);
        self.end_handlers_in(scope);
    }

    /// Removes a widget that may be gone already, with no `hide` event or closing animation.
    pub(crate) fn discard(&mut self, widget: WidgetId) {
        _ = self.remove_now(widget);
    }

    /// The widgets of a layout whose parents are not its own.
    fn outermost_members(&self, scope: &Scope) -> Vec<WidgetId> {
        if scope.0.members.get() == 0 {
            return Vec::new();
        }
        let is_ours = |ix: Ix| ix != NONE && self.tree[ix].scope.layout() == scope;
        let is_outermost = |ix: &Ix| is_ours(*ix) && !self.tree[*ix].is(Flags::PART) && !is_ours(self.tree[*ix].parent);
        self.tree.live().into_iter().filter(is_outermost).map(|ix| self.tree.id(ix)).collect()
    }

    /// Called after a widget is removed, to close the layouts that have no widgets left.
    pub(crate) fn close_emptied_layouts(&mut self) {
        self.library.may_have_emptied = false;
        let has_lost_tops = |layout: &&Layout| {
            let tops = layout.0.top_widgets.borrow();
            !tops.is_empty() && !tops.iter().any(|widget| self.is_alive(*widget))
        };
        for layout in self.layouts().skip(1).filter(has_lost_tops).cloned().collect::<Vec<_>>() {
            if self.library.is_building() || layout.scope().0.running_scripts.get() > 0 {
                self.library.may_have_emptied = true;
                continue;
            }
            // A script may have put more on the screen. One that was never added doesn't keep its layout open.
            let mut others = self.outermost_members(layout.scope());
            others.retain(|widget| self.tree.index(*widget).is_some_and(|ix| self.tree[ix].is(Flags::ATTACHED)));
            if others.is_empty() {
                self.close(&layout);
            } else {
                layout.0.top_widgets.replace(others);
            }
        }
    }
}
