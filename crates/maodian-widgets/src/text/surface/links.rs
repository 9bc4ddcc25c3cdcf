//! Links: hovering, clicking, and choosing one by keys.

use std::ops::Range;

use maodian_core::text::Caret;
use maodian_core::{Cursor, Event, Text, Ui, Value, Vec2, WidgetId, props};

use super::Surface;

impl Surface {
    /// The link that holds a byte: all its bytes in that paragraph, and its target.
    pub(super) fn link_at(&self, offset: usize) -> Option<(Range<usize>, Text)> {
        let index = self.sheet.index_of(offset);
        let (block, start) = (self.sheet.blocks.get(index)?, self.sheet.range_of(index).start);
        let (range, link) = block.text.link_at(offset - start)?;
        Some((start + range.start..start + range.end, Text::from(&*link.0)))
    }

    pub(super) fn link_under(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2) -> Option<(Range<usize>, Text)> {
        let (x, y) = self.to_sheet(ui, local);
        let offset = self.sheet.under(&mut ui.view(me).filter(|_| self.mode.is_rich)?, x, y)?;
        self.link_at(offset).filter(|_| self.revealed.is_none_or(|revealed| offset < revealed))
    }

    pub(super) fn set_hot_link(&mut self, ui: &mut Ui, me: WidgetId, link: Option<Range<usize>>) {
        if link == self.hot_link {
            return;
        }
        let target = link.as_ref().and_then(|link| self.link_at(link.start)).map(|(_, target)| target);
        let before = std::mem::replace(&mut self.hot_target, target.clone());
        // This outranks the cursor that a style gives the text, and leaves it as it was.
        _ = ui.set_animated(me, props::CURSOR, if link.is_some() { Cursor::Hand.into() } else { Value::Nil });
        self.hot_link = link;
        for (name, target) in [("link-leave", before), ("link-enter", target)] {
            target.into_iter().for_each(|target| ui.emit(Event::new(name, me).with("link", target)));
        }
        ui.request_laid_out(me);
    }

    /// Text moves under a resting mouse, too.
    pub(super) fn refresh_hot_link(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.mode.is_rich && self.gesture.is_none() && ui.hovered() == Some(me) {
            let local = ui.to_local(me, ui.pointer_position());
            let link = self.link_under(ui, me, local);
            self.set_hot_link(ui, me, link.map(|(range, _)| range));
        }
    }

    /// A click by a pointer follows the link under it, and one by a key the chosen link.
    pub(super) fn follow_link(&mut self, ui: &mut Ui, me: WidgetId, click: &Event) {
        let local = ui.to_local(me, click.position);
        let target = match ui.has_state(me, "focus-visible") && !self.mode.is_field {
            true => self.hot_target.clone(),
            false => self.link_under(ui, me, local).map(|(_, target)| target),
        };
        target.into_iter().for_each(|target| ui.emit(Event::new("link", me).with("link", target)));
    }

    /// Chooses the link after or before the chosen one. Returns whether there is one.
    pub(in crate::text) fn choose_link(&mut self, ui: &mut Ui, me: WidgetId, forwards: bool) -> bool {
        let blocks = self.sheet.blocks.iter().enumerate();
        let starts = blocks.flat_map(|(index, block)| {
            let start = self.sheet.range_of(index).start;
            block.text.runs().filter(|(_, format)| format.link().is_some()).map(move |(run, _)| start + run.start)
        });
        let hot = self.hot_link.as_ref();
        let found = match forwards {
            true => { starts }.find(|start| hot.is_none_or(|hot| *start >= hot.end)),
            false => starts.take_while(|start| hot.is_none_or(|hot| *start < hot.start)).last(),
        };
        let Some((link, _)) = found.and_then(|offset| self.link_at(offset)) else { return false };
        self.show_offset(ui, me, Caret::new(link.start));
        self.set_hot_link(ui, me, Some(link));
        true
    }
}
