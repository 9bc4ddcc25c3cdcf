//! The input method's candidates, for a host whose system doesn't show them.

use maodian_value::{Rect, Value, Vec2, WidgetId};

use crate::props::{LAYER, POS};
use crate::tree::ROOT;
use crate::ui::NewWidget;
use crate::{Error, ErrorKind, Layer, Result, Ui};

/// Between the caret and the list, in logical units.
const GAP: f32 = 8.0;

/// One page of what an input method offers for the text that is being composed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// The page's candidates, as plain text. With none, nothing is shown.
    pub items: Vec<String>,
    /// The highlighted one, from 0.
    pub selected: Option<usize>,
    /// Which page this is, from 0.
    pub page: usize,
    /// How many pages there are, or 0 if that isn't known.
    pub page_count: usize,
}

impl Candidates {
    /// The most candidates on a page.
    pub const MOST: usize = 64;

    /// A page of an unknown number of them.
    pub fn new(items: impl IntoIterator<Item = impl Into<String>>, selected: Option<usize>) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), selected, page: 0, page_count: 0 }
    }
}

/// The widget that shows the candidates, and the field that they are for.
#[derive(Clone, Copy)]
pub(super) struct ShownCandidates {
    widget: WidgetId,
    field: Option<WidgetId>,
    /// The field has ended the composition by itself, as on a click.
    pub is_ended: bool,
}

impl Ui {
    /// Shows the input method's candidates by the caret, or with [`Candidates::default`] hides them. They also go
    /// when the field ends the composition, or it or the window loses the focus. It fails for more than [`Candidates::MOST`].
    pub fn set_ime_candidates(&mut self, candidates: &Candidates) -> Result {
        let count = candidates.items.len();
        if count > Candidates::MOST {
            let message = format!("{count} candidates are more than the limit of {} on a page", Candidates::MOST);
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        if count == 0 || self.candidates_are_outdated() {
            self.hide_candidates();
        }
        if count == 0 || self.text_request().is_none() {
            return Ok(());
        }
        if self.input.candidates.is_none() {
            self.create_candidates()?;
        }
        let Some(widget) = self.ime_candidates() else { return Ok(()) };
        let number = |number: usize| Value::Int(number.min(i32::MAX as usize) as i64);
        let selected = candidates.selected.filter(|selected| *selected < count);
        self.put(widget, "items", Value::list(candidates.items.iter().map(String::as_str)));
        self.put(widget, "selected", number(selected.map_or(0, |selected| selected + 1)));
        self.put(widget, "page-number", number(candidates.page.saturating_add(1)));
        self.put(widget, "page-count", number(candidates.page_count));
        Ok(())
    }

    /// The widget that shows the input method's candidates, while there are any.
    pub fn ime_candidates(&self) -> Option<WidgetId> {
        self.input.candidates.map(|shown| shown.widget).filter(|widget| self.is_alive(*widget))
    }

    /// A press there leaves the focus in the field, which would otherwise drop what is being composed.
    pub(super) fn is_in_candidates(&self, widget: WidgetId) -> bool {
        self.ime_candidates().is_some_and(|list| self.is_within(widget, list))
    }

    fn create_candidates(&mut self) -> Result {
        let ty = self.types.latest(|ty| ty.shows_candidates).and_then(|ty| self.types.named(ty.name()));
        let Some(ty) = ty else { return Ok(()) };
        let field = self.input.focus;
        // The field's layout may skin the list. An add-on must not reach it: it tells what the player often types.
        let scope = field.and_then(|field| self.scope_of(field)).filter(|scope| scope.add_on().is_none());
        let scope = scope.map_or_else(|| self.host_scope.clone(), |scope| scope.layout().clone());
        let widget = self.instantiate(ty, &scope, NewWidget::default())?;
        self.input.candidates = Some(ShownCandidates { widget, field, is_ended: false });
        self.put(widget, LAYER, Layer::Tooltip);
        self.add(self.root(), widget)
    }

    fn candidates_are_outdated(&self) -> bool {
        self.input
            .candidates
            .is_some_and(|shown| shown.is_ended || shown.field != self.input.focus || !self.is_alive(shown.widget))
    }

    pub(super) fn hide_candidates(&mut self) {
        if let Some(shown) = self.input.candidates.take() {
            self.discard(shown.widget);
        }
    }

    /// Keeps the list by the caret, and hides it once its field is no longer being typed in.
    #[inline]
    pub(crate) fn refresh_candidates(&mut self) {
        let Some(shown) = self.input.candidates else { return };
        match self.text_request().filter(|_| !self.candidates_are_outdated()) {
            Some(request) => self.place_candidates(shown.widget, request.caret.scaled(1.0 / self.scale())),
            None => self.hide_candidates(),
        }
    }

    fn place_candidates(&mut self, widget: WidgetId, caret: Rect) {
        let Some(Rect { size, .. }) = self.rect(widget) else { return };
        let mut corner = corner_by(caret, size, self.safe_area().intersection(self.keyboard_area()));
        if self.tree[ROOT].inherited.mirrored {
            corner.x = self.tree[ROOT].rect.size.x / self.scale() - corner.x - size.x;
        }
        self.put(widget, POS, corner);
    }
}

/// Below the caret, or above it if that has more room, and then pushed into `area`.
fn corner_by(caret: Rect, size: Vec2, area: Rect) -> Vec2 {
    let room_below = area.end().y - caret.end().y - GAP;
    let room_above = caret.origin.y - area.origin.y - GAP;
    let is_below = size.y <= room_below || room_below >= room_above;
    let top = if is_below { caret.end().y + GAP } else { caret.origin.y - GAP - size.y };
    Vec2::new(caret.origin.x, top).min(area.end() - size).max(area.origin)
}
