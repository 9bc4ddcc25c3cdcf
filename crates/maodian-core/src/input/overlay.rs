//! What floats over the screen for a widget: its tooltip, and its ghost while it is dragged.

use maodian_data::Reads;
use maodian_value::{Length, Value, Vec2, WidgetId};

use crate::load::TemplateRole;
use crate::props::*;
use crate::tree::Ix;
use crate::ui::NewWidget;
use crate::{Direction, Hit, Layer, Result, Template, Ui};

/// A drag ghost copies at most this many widgets of the dragged subtree.
const MAX_COPIES: usize = 512;

impl Ui {
    /// The contents of a widget's `<Tooltip>`s and `<DragGhost>`s, for an editor to [build](Self::create_row) and show.
    pub fn overlay_templates(&self, widget: WidgetId) -> Vec<Template> {
        let roles = [TemplateRole::Tooltip, TemplateRole::Ghost];
        roles.into_iter().flat_map(|role| self.templates_for(widget, role)).cloned().collect()
    }

    /// Creates the widget that holds a tooltip or a drag ghost, with no parent yet. `None` if no type shows them.
    pub(super) fn create_overlay(&mut self, owner: WidgetId, role: TemplateRole) -> Result<Option<WidgetId>> {
        let ty = self.types.latest(|ty| match role {
            TemplateRole::Tooltip => ty.tooltip_text.is_some(),
            TemplateRole::Ghost => ty.shows_drag_ghosts,
            TemplateRole::Row => false,
        });
        let (Some(ty), Some(scope)) = (ty, self.scope_of(owner)) else { return Ok(None) };
        let type_name = ty.name().to_owned();
        let frame = self.create_in(&scope, &type_name)?;
        self.put(frame, LAYER, Layer::Tooltip);
        self.put(frame, HIT, Hit::None);
        Ok(Some(frame))
    }

    /// Builds `owner`'s `<Tooltip>` or `<DragGhost>` content into `frame`, unless it has none or its `if` fails.
    pub(super) fn fill_overlay(&mut self, frame: WidgetId, owner: WidgetId, role: TemplateRole) -> Option<WidgetId> {
        let templates: Vec<Template> = self.templates_for(owner, role).cloned().collect();
        let chosen = self.choose_template(&templates, &[], &mut Reads::default())?;
        let built = self.create_row(&templates[chosen], &[]);
        let content = self.report_failure(built)?;
        let added = self.add(frame, content).inspect_err(|_| _ = self.remove(content));
        self.report_failure(added).map(|()| content)
    }

    /// A widget with another's present values and styles, but not its id, bindings, handlers or children.
    fn copy(&mut self, ix: Ix) -> Result<WidgetId> {
        let node = &self.tree[ix];
        let mut locals = node.locals.clone();
        for key in [ID.key(), MODAL.key(), POPUP.key(), ACCEPTS.key()] {
            locals.set(key, Value::Nil);
        }
        let rules = self.attachments.get(ix).and_then(|attached| attached.rules.clone());
        let ty = node.ty;
        let scope = node.scope.clone();
        let place = node.place.clone();
        self.instantiate(ty, &scope, NewWidget { locals, place, rules, ..NewWidget::default() })
    }

    /// Puts a still picture of `source` and its descendants into `frame`, which is as large as `source` is drawn.
    pub(super) fn copy_into_ghost(&mut self, source: WidgetId, frame: WidgetId) -> Result {
        let is_drawn = |widget: &WidgetId| self.is_shown(*widget) && !self.get(*widget, POPUP);
        let originals: Vec<_> =
            [source].into_iter().chain(self.descendants(source).filter(is_drawn)).take(MAX_COPIES).collect();
        let mut copies: Vec<(WidgetId, WidgetId)> = Vec::new();
        for original in originals {
            let parent = self.parent(original).and_then(|parent| copies.iter().rfind(|(of, _)| *of == parent)).copied();
            let Some((outer, parent)) = parent.or((original == source).then_some((source, frame))) else { continue };
            let is_mirrored = self.tree[self.index(outer)?].inherited.mirrored;
            let (Some(rect), Some(outer)) = (self.rect(original), self.rect(outer)) else { continue };
            let mut corner = rect.origin - outer.origin;
            let pivot = self.tree[self.index(original)?].pivot;
            if is_mirrored {
                corner.x = outer.end().x - rect.end().x;
            }
            let copy = self.copy(self.index(original)?)?;
            let anchors = [TO.key(), LEFT.key(), TOP.key(), RIGHT.key(), BOTTOM.key(), DOCK.key(), PAGES.key()];
            for anchor in anchors {
                self.put(copy, anchor, Value::Nil);
            }
            self.put(copy, SIDE, crate::Side::TopLeft);
            self.put(copy, PIVOT, pivot);
            self.put(copy, POS, corner + rect.size * pivot);
            self.put(copy, WIDTH, Length::units(rect.size.x));
            self.put(copy, HEIGHT, Length::units(rect.size.y));
            if original == source {
                self.transform_as_drawn(copy, source)?;
            }
            self.add(parent, copy)?;
            copies.push((original, copy));
        }
        self.put(frame, DIRECTION, Direction::LeftToRight);
        self.put(frame, FONT, self.get(source, FONT));
        self.put(frame, FONT_SIZE, self.get(source, FONT_SIZE));
        self.put(frame, COLOR, self.get(source, COLOR));
        Ok(())
    }

    /// Gives a copy the rotation, scale and direction that its original has through all its ancestors.
    fn transform_as_drawn(&mut self, copy: WidgetId, original: WidgetId) -> Result {
        let is_mirrored = self.tree[self.index(original)?].inherited.mirrored;
        let Some((to_screen, bounds)) = self.transform(original).zip(self.drawn_rect(original)) else { return Ok(()) };
        let across = to_screen.x_axis;
        let down = to_screen.y_axis;
        let width = across.length().max(f32::EPSILON);
        self.put(copy, DIRECTION, if is_mirrored { Direction::RightToLeft } else { Direction::LeftToRight });
        self.put(copy, PIVOT, Vec2::ZERO);
        self.put(copy, POS, to_screen.offset - bounds.origin);
        self.put(copy, TRANSLATE, Vec2::ZERO);
        self.put(copy, ROTATE, across.y.atan2(across.x).to_degrees());
        self.put(copy, SCALE, Vec2::new(width, (across.x * down.y - across.y * down.x) / width));
        Ok(())
    }
}
