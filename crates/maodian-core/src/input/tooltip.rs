//! When a tooltip shows, and where. It is worked out from the present state in every frame, so none is left behind.

use maodian_value::{Length, Target, Text, Value, Vec2, WidgetId};

use crate::load::TemplateRole;
use crate::props::{BACKGROUND, FOLLOW, KEEP_ON_SCREEN, PIVOT, POS, SIDE, TO, TOOLTIP, TOOLTIP_DELAY, TOOLTIP_SIDE};
use crate::tree::Ix;
use crate::{Event, Follow, Function, Pointer, Result, TimerId, TooltipSide, Ui};

/// For this long after a tooltip is hidden, the next one is shown with no delay.
const WARM_SECONDS: f64 = 0.3;
const GAP: f32 = 6.0;
/// Keeps a tooltip clear of the mouse cursor.
const POINTER_GAP: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Mouse,
    Focus,
    Finger,
}

#[derive(Default)]
pub(super) struct Tooltips {
    /// The widget whose tooltip is shown, or is waiting for its delay.
    owner: Option<(WidgetId, Cause)>,
    /// Runs until the delay is over.
    timer: Option<TimerId>,
    shown: Option<WidgetId>,
    is_plain: bool,
    is_dismissed: bool,
    warm_until: f64,
}

impl Ui {
    /// The tooltip that is shown.
    pub fn tooltip(&self) -> Option<WidgetId> {
        self.input.tooltips.shown.filter(|widget| self.is_alive(*widget))
    }

    pub(super) fn has_tooltip(&self, ix: Ix) -> bool {
        let has_text = self.tree[ix].find(TOOLTIP.key()).and_then(Value::as_str).is_some_and(|text| !text.is_empty());
        has_text || self.templates_for(self.tree.id(ix), TemplateRole::Tooltip).next().is_some()
    }

    pub(super) fn tooltip_owner(&self, widget: WidgetId) -> Option<WidgetId> {
        let ix = self.tree.index(widget).filter(|_| self.is_shown(widget))?;
        // The search stops at a popup, because its owner's tooltip doesn't describe it.
        let owner =
            self.tree.lineage(ix).find(|ix| self.has_tooltip(*ix) || self.tree[*ix].is(crate::tree::Flags::POPUP))?;
        self.has_tooltip(owner).then(|| self.tree.id(owner))
    }

    fn wanted_tooltip(&self) -> Option<(WidgetId, Cause)> {
        let input = &self.input;
        let held =
            input.presses.iter().find(|press| press.is_held && !press.is_drag && press.pointer != Pointer::Mouse);
        let (widget, cause) = match held {
            _ if input.drag.is_some() => return None,
            Some(press) => (press.pressed?, Cause::Finger),
            None if input.is_navigating && input.focus.is_some() && !input.has_pointed => (input.focus?, Cause::Focus),
            None => (*input.hovered.first()?, Cause::Mouse),
        };
        Some((self.tooltip_owner(widget)?, cause))
    }

    #[inline]
    pub(crate) fn refresh_tooltip(&mut self) {
        let wanted = self.wanted_tooltip();
        if wanted != self.input.tooltips.owner {
            self.await_tooltip(wanted);
        }
        let Some((owner, cause)) = wanted else { return };
        let tips = &self.input.tooltips;
        if cause == Cause::Mouse && self.press_of(Pointer::Mouse).is_some() {
            self.dismiss_tooltip();
        } else if let Some(shown) = tips.shown {
            if tips.is_plain {
                self.set_tooltip_text(shown, self.shown_text(owner, TOOLTIP));
            }
        } else if tips.timer.is_none() && !tips.is_dismissed {
            let shown = self.show_tooltip(owner, cause);
            self.input.tooltips.is_dismissed = !matches!(self.report_failure(shown), Some(true));
        }
    }

    fn set_tooltip_text(&mut self, tooltip: WidgetId, text: Text) {
        if let Some(property) = self.widget_type_of(tooltip).and_then(|ty| ty.tooltip_text) {
            self.put(tooltip, property, text);
        }
    }

    /// Hides the tooltip until another widget's is due.
    pub(super) fn dismiss_tooltip(&mut self) {
        self.hide_tooltip();
        self.input.tooltips.is_dismissed = true;
        self.input.tooltips.warm_until = 0.0;
    }

    fn hide_tooltip(&mut self) {
        if let Some(timer) = self.input.tooltips.timer.take() {
            self.cancel_timer(timer);
        }
        if let Some(shown) = self.input.tooltips.shown.take() {
            self.input.tooltips.warm_until = self.time() + WARM_SECONDS;
            _ = self.remove(shown);
        }
    }

    fn await_tooltip(&mut self, wanted: Option<(WidgetId, Cause)>) {
        self.hide_tooltip();
        self.input.tooltips.owner = wanted;
        self.input.tooltips.is_dismissed = false;
        let Some((owner, cause)) = wanted else { return };
        let delay = self.get(owner, TOOLTIP_DELAY);
        if cause != Cause::Finger && delay > 0.0 && self.time() >= self.input.tooltips.warm_until {
            let is_over = Function::new(|ui, _| {
                ui.input.tooltips.timer = None;
                Ok(Value::Nil)
            });
            self.input.tooltips.timer = Some(self.after(&self.host_scope.clone(), delay, is_over));
        }
    }

    fn show_tooltip(&mut self, owner: WidgetId, cause: Cause) -> Result<bool> {
        let Some(tip) = self.create_overlay(owner, TemplateRole::Tooltip)? else { return Ok(false) };
        let content = self.fill_overlay(tip, owner, TemplateRole::Tooltip);
        let text = self.shown_text(owner, TOOLTIP);
        match content.and_then(|content| self.tree.index(content)) {
            Some(ix) => self.set_state(tip, "bare", self.tree[ix].find(BACKGROUND.key()).is_some())?,
            None if text.is_empty() => return self.remove(tip).map(|()| false),
            None => self.set_tooltip_text(tip, text),
        }
        self.input.tooltips.shown = Some(tip);
        self.input.tooltips.is_plain = content.is_none();
        let side = match self.get(owner, TOOLTIP_SIDE) {
            TooltipSide::Auto | TooltipSide::Pointer if cause == Cause::Finger => TooltipSide::Top,
            TooltipSide::Pointer if cause == Cause::Focus => TooltipSide::Bottom,
            // Below a large widget it would be far from where the player looks.
            TooltipSide::Auto
                if cause == Cause::Mouse && self.drawn_rect(owner).is_some_and(|rect| rect.size.y > 96.0) =>
            {
                TooltipSide::Pointer
            }
            side => side,
        };
        let (anchor, pivot, offset) = match side {
            TooltipSide::Top => ("top", "bottom", Vec2::new(0.0, -GAP)),
            TooltipSide::Left => ("top-left", "top-right", Vec2::new(-GAP, 0.0)),
            TooltipSide::Right => ("top-right", "top-left", Vec2::new(GAP, 0.0)),
            TooltipSide::Pointer => ("bottom-right", "top-left", Vec2::new(GAP * 2.0, POINTER_GAP)),
            _ => ("bottom", "top", Vec2::new(0.0, GAP)),
        };
        self.put(tip, TO, if side == TooltipSide::Pointer { Target::Pointer } else { Target::Handle(owner) });
        self.put(tip, FOLLOW, Follow::Visible);
        self.put(tip, SIDE, anchor);
        self.put(tip, PIVOT, pivot);
        self.put(tip, POS, [offset.x, offset.y].map(Length::units));
        self.put(tip, KEEP_ON_SCREEN, true);
        self.add(self.root(), tip)?;
        self.emit(Event::new("tooltip", owner).with("tooltip", tip));
        Ok(true)
    }
}
