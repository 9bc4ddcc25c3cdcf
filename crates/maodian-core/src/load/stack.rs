//! The navigation stack: the open layouts that have the option `stack`, of which only the newest is shown.

use std::cell::Cell;

use maodian_value::{Value, WidgetId};

use super::Layout;
use crate::Ui;
use crate::props::{AUTOFOCUS, VISIBLE};

/// A layout's state on the stack.
#[derive(Default)]
pub(super) struct StackEntry {
    /// Where the focus goes back to when the layout closes.
    focus_before: Cell<Option<WidgetId>>,
    is_covered: Cell<bool>,
    has_been_visible: Cell<bool>,
}

impl Ui {
    /// The layouts on the navigation stack. The last one is shown.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &Layout> {
        self.library.layouts.iter().filter(|layout| layout.0.opening.options.stack)
    }

    /// Closes the layout on top of the navigation stack, which shows the one below again. Returns `false`, and does
    /// nothing, if the stack is empty or that layout was opened without [`back`](crate::OpenOptions::back).
    pub fn go_back(&mut self) -> bool {
        let Some(top) = self.stack().next_back().filter(|top| top.0.opening.options.back).cloned() else {
            return false;
        };
        self.close(&top);
        true
    }

    /// Goes back if `window` is a top-level widget of the layout on top of the stack.
    pub(crate) fn go_back_from(&mut self, window: WidgetId) -> bool {
        let is_on_top = self.stack().next_back().is_some_and(|top| self.top_widgets(top).contains(&window));
        is_on_top && self.go_back()
    }

    /// The layout of `first` has been opened onto the stack.
    pub(super) fn enter_stack(&mut self, first: WidgetId, focus_before: Option<WidgetId>) {
        let Some(layout) = self.layout_of_widget(first).cloned() else { return };
        layout.0.stack_entry.focus_before.set(focus_before);
        self.refresh_stack();
        self.close_hidden_top_of_stack();
        let tops = self.top_widgets(&layout);
        if self.focused().is_some_and(|focused| tops.iter().any(|top| self.is_within(focused, *top))) {
            return;
        }
        let subtree = |top: &WidgetId| std::iter::once(*top).chain(self.descendants(*top));
        let chosen = tops.iter().flat_map(subtree).find(|widget| self.get(*widget, AUTOFOCUS));
        // A player who came here by keys or the gamepad goes on that way.
        let first_stop = || tops.iter().copied().find(|top| focus_before.is_some() && self.has_focusable(*top));
        if let Some(widget) = chosen.or_else(first_stop) {
            self.focus(widget);
        }
    }

    /// A layout that was on the stack has been closed.
    pub(super) fn leave_stack(&mut self, layout: &Layout) {
        self.refresh_stack();
        let entry = &layout.0.stack_entry;
        if let Some(widget) = entry.focus_before.get().filter(|_| !entry.is_covered.get()) {
            self.focus(widget);
        }
    }

    /// Closes the layouts that are above one on the stack.
    pub(super) fn return_to(&mut self, layout: &Layout) {
        let above: Vec<Layout> = self.stack().skip_while(|other| *other != layout).skip(1).cloned().collect();
        if let Some(lowest) = above.first() {
            let focus_before = lowest.0.stack_entry.focus_before.get();
            for other in &above {
                other.0.stack_entry.focus_before.set(focus_before);
                self.close(other);
            }
        }
    }

    /// Hides all but the top layout. It uses the layer of animations, so that `visible` keeps its value and binding.
    fn refresh_stack(&mut self) {
        let stack: Vec<Layout> = self.stack().cloned().collect();
        self.library.has_stack = !stack.is_empty();
        for (at, layout) in stack.iter().enumerate() {
            let is_covered = at + 1 < stack.len();
            if layout.0.stack_entry.is_covered.replace(is_covered) == is_covered {
                continue;
            }
            for widget in self.top_widgets(layout) {
                if let Some(ix) = self.tree.index(widget) {
                    self.write_animated(ix, VISIBLE.key(), if is_covered { false.into() } else { Value::Nil });
                }
            }
        }
        self.deliver_notices();
    }

    /// A dialog's close button only hides it, which would leave nothing of the stack on the screen.
    #[inline]
    pub(crate) fn close_hidden_top_of_stack(&mut self) {
        if !self.library.has_stack {
            return;
        }
        let Some(top) = self.stack().next_back().cloned() else { return };
        let is_visible = self.top_widgets(&top).into_iter().any(|widget| self.get(widget, VISIBLE));
        if top.0.stack_entry.has_been_visible.replace(is_visible) && !is_visible {
            self.close(&top);
        }
    }
}
