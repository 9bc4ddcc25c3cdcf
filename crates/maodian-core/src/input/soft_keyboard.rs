//! Keeps the focused field above a phone's keyboard.

use maodian_value::{Length, Value, WidgetId};

use crate::Ui;
use crate::props::TRANSLATE;
use crate::tree::ROOT;

/// The gap between the field and the keyboard, in logical units.
const CLEARANCE: f32 = 8.0;

#[derive(Default)]
pub(super) struct Avoidance {
    /// How far the whole screen is drawn above its place, in device pixels.
    lift: f32,
    /// The field and the keyboard's top that views last scrolled for.
    revealed: Option<(WidgetId, f32)>,
}

impl Ui {
    /// Scrolls the views around the field and, where that is not enough, lifts the screen as a phone does.
    #[inline]
    pub(crate) fn avoid_keyboard(&mut self) {
        if self.input.text_request.is_some() || self.input.avoidance.revealed.is_some() {
            let lift = self.wanted_lift().unwrap_or_else(|| {
                self.input.avoidance.revealed = None;
                0.0
            });
            if std::mem::replace(&mut self.input.avoidance.lift, lift) != lift {
                let shift = Value::Lengths([Length::units(0.0), Length::units(-lift / self.scale())]);
                self.write_animated(ROOT, TRANSLATE.key(), if lift > 0.0 { shift } else { Value::Nil });
            }
        }
    }

    fn wanted_lift(&mut self) -> Option<f32> {
        let room = Some(self.screen.above_keyboard()).filter(|room| *room != self.screen.safe())?;
        let (field, caret) = self.input.text_request.as_ref().map(|(field, request)| (*field, request.caret))?;
        if self.input.avoidance.revealed.replace((field, room.end().y)) != Some((field, room.end().y)) {
            self.reveal(field, None);
            self.settle();
        }
        let ix = self.tree.index(field)?;
        let to_screen = self.tree.drawn_transform(ix);
        let clearance = CLEARANCE * self.scale();
        let whole = to_screen.bounds(maodian_value::Rect::of_size(self.tree[ix].rect.size));
        let kept = if whole.size.y + clearance <= room.size.y { whole } else { to_screen.bounds(caret) };
        let covered = (kept.end().y + self.input.avoidance.lift - room.end().y).round();
        Some(if covered > 0.0 {
            (covered + clearance).round().min(self.screen.pixels().end().y - room.end().y)
        } else {
            0.0
        })
    }
}
