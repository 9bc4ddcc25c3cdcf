//! Links: hovering, clicking, and choosing one by keys.

use std::ops::Range;

use maodian_core::text::Caret;
use maodian_core::{Cursor, Event, Text, Ui, Value, Vec2, WidgetId, props};

use super::Surface;

impl Surface {
    /// The link that holds a byte: all its bytes in that paragraph, and its target.
    pub(super) fn link_at(&self, offset: usize) -> Option<(Range<usize>, Text)> {
        let index = self.text_layout.index_of(offset);
        let block = self.text_layout.blocks.get(index)?;
        let start = self.text_layout.range_of(index).start;
        let (range, link) = block.text.link_at(offset - start)?;
        Some((start + range.start..start + range.end, Text::from(&*link.0)))
    }

    pub(super) fn link_under(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2) -> Option<(Range<usize>, Text)> {
        let (x, y) = self.to_text_layout(ui, local);
        let offset = self.text_layout.under(&mut ui.view(me).filter(|_| self.mode.is_rich)?, x, y)?;
        self.link_at(offset).filter(|_| self.revealed.is_none_or(|revealed| offset < revealed))
    }

    pub(super) fn set_active_link(&mut self, ui: &mut Ui, me: WidgetId, link: Option<Range<usize>>) {
        if link == self.active_link {
            return;
        }
        let target = link.as_ref().and_then(|link| self.link_at(link.start)).map(|(_, target)| target);
        let before = std::mem::replace(&mut self.active_target, target.clone());
        // This outranks the cursor that a style gives the text, and leaves it as it was.
        _ = ui.set_animated(me, props::CURSOR, if link.is_some() { Cursor::Hand.into() } else { Value::Nil });
        self.active_link = link;
        for (name, target) in [("link-leave", before), ("link-enter", target)] {
            if let Some(target) = target {
                ui.emit(Event::new(name, me).with("link", target));
            }
        }
        ui.request_laid_out(me);
    }

    /// Finds the link under the mouse again, since text can move while the mouse is still.
    pub(super) fn refresh_active_link(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.mode.is_rich && self.gesture.is_none() && ui.hovered() == Some(me) {
            let local = ui.to_local(me, ui.pointer_position());
            let link = self.link_under(ui, me, local);
            self.set_active_link(ui, me, link.map(|(range, _)| range));
        }
    }

    /// Emits `link` for the link under the pointer or, for a click by key, the chosen link.
    pub(super) fn follow_link(&mut self, ui: &mut Ui, me: WidgetId, click: &Event) {
        let local = ui.to_local(me, click.position);
        let target = if ui.has_state(me, "focus-visible") && !self.mode.is_field {
            self.active_target.clone()
        } else {
            self.link_under(ui, me, local).map(|(_, target)| target)
        };
        if let Some(target) = target {
            ui.emit(Event::new("link", me).with("link", target));
        }
    }

    /// Chooses the link after or before the chosen one. Returns whether there is one.
    pub(in crate::text) fn choose_link(&mut self, ui: &mut Ui, me: WidgetId, forwards: bool) -> bool {
        let found = self.next_link_start(forwards);
        let Some((link, _)) = found.and_then(|offset| self.link_at(offset)) else { return false };
        self.show_offset(ui, me, Caret::new(link.start));
        self.set_active_link(ui, me, Some(link));
        true
    }

    /// The first byte of the link after or before the active one.
    fn next_link_start(&self, forwards: bool) -> Option<usize> {
        let blocks = self.text_layout.blocks.iter().enumerate();
        let mut starts = blocks.flat_map(|(index, block)| {
            let start = self.text_layout.range_of(index).start;
            block.text.runs().filter(|(_, format)| format.link().is_some()).map(move |(run, _)| start + run.start)
        });
        let active = self.active_link.as_ref();
        if forwards {
            starts.find(|start| active.is_none_or(|active| *start >= active.end))
        } else {
            starts.take_while(|start| active.is_none_or(|active| *start < active.start)).last()
        }
    }
}
