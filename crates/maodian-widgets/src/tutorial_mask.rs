//! `TutorialMask`: dims the screen but for one widget, which alone can be used.

use maodian_core::{
    AccessibleRole, Axis, Color, Edge, Follow, Kind, Length, Painter, PropertyKey, Rect, Result, Sides, Target, Ui,
    Value, Vec2, Widget, WidgetId, WidgetType, props,
};

maodian_core::properties! {
    TUTORIAL_MASK;

    /// The id of the widget in the hole. Without one, or while that is hidden or missing, the whole screen is dimmed.
    FOR: Option<Target> = "for", Kind::Target, "", [NOTIFY];
    /// How far the hole reaches beyond the widget.
    HOLE_MARGIN: Sides = "hole-margin", Kind::Sides, "6", [NOTIFY];
    /// Rounds the hole's corners: a length, with `%` of its shorter side.
    HOLE_RADIUS: Option<Length> = "hole-radius", Kind::Size, "10", [NOTIFY PAINT];
    /// The colour that covers the screen around the hole.
    SHADE: Color = "shade", Kind::Color, "#000000b3", [PAINT];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Dims the screen but for a hole that follows one widget. While it is `modal`, as by default, pointers, \
               keys and the gamepad reach only that widget and the mask's own children.";
    WidgetType::new("TutorialMask", doc, TutorialMask::default)
        .role(AccessibleRole::Dialog)
        .properties(TUTORIAL_MASK)
        .default(props::SIZE, "100% 100%")
        .default(props::LAYER, "guide")
        .default(props::MODAL, "true")
        .default(props::SCRIM, "transparent")
        .default(props::HIT, "children")
        .part("hole", "Lies over the hole, for a `ring` or a frame of the game's.")
        .theme(include_str!("tutorial_mask.xml"))
        .hears_layout()
        .hears_showing()
}

/// While the widget in the hole is missing or hidden, it is looked for this often.
const SEARCH_SECONDS: f64 = 0.1;

#[derive(Default)]
struct TutorialMask {
    hole: Option<WidgetId>,
    target: Option<WidgetId>,
    must_reveal: bool,
    /// The hole, from the mask's corner.
    rect: Rect,
}

impl TutorialMask {
    fn follow(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(hole) = self.hole else { return };
        let named = ui.get(me, FOR);
        let target = named.as_ref().and_then(|named| ui.find_target(me, named));
        let target = target.filter(|target| ui.is_shown(*target) && ui.is_shown(me));
        if named.is_some() && target.is_none() && ui.is_shown(me) {
            ui.request_tick(me, SEARCH_SECONDS);
        }
        let margin = ui.get(me, HOLE_MARGIN);
        for (axis, [start, end]) in
            Axis::BOTH.into_iter().zip([[props::LEFT, props::RIGHT], [props::TOP, props::BOTTOM]])
        {
            let edge =
                |place| target.map_or(Value::Nil, |target| Edge { target: Target::Handle(target), place }.into());
            ui.put(hole, start, edge(Length::new(0.0, -margin.start()[axis])));
            ui.put(hole, end, edge(Length::new(1.0, margin.end()[axis])));
        }
        ui.put(hole, props::VISIBLE, target.is_some());
        ui.put(hole, props::RADIUS, ui.get(me, HOLE_RADIUS).unwrap_or_default());
        ui.set_modal_opening(me, target);
        if std::mem::replace(&mut self.target, target) != target {
            // Enclosing views may only just have applied their own offsets, so this waits for another layout.
            self.must_reveal = true;
            ui.request_laid_out(me);
        } else if let Some(target) = target.filter(|_| std::mem::take(&mut self.must_reveal)) {
            ui.reveal(target, None);
        }
        let rect = ui.local_rect(hole).filter(|_| ui.is_shown(hole)).unwrap_or_default();
        if std::mem::replace(&mut self.rect, rect) != rect {
            ui.request_paint(me);
        }
    }
}

impl Widget for TutorialMask {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let hole = ui.add_part(me, "Panel", "hole")?;
        self.hole = Some(hole);
        ui.set(hole, props::HIT, "none")?;
        ui.set(hole, props::FOLLOW, Follow::Visible)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.follow(ui, me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.follow(ui, me);
    }

    fn paint(&mut self, painter: &mut Painter) {
        let all = painter.bounds();
        let shade = painter.get(SHADE);
        let scale = painter.scale();
        let hole = Rect::between((self.rect.origin * scale).map(f32::round), (self.rect.end() * scale).map(f32::round));
        let [_, top, _, bottom] = hole.edges();
        let [.., width, height] = all.edges();
        let sides = [
            Rect::between(Vec2::ZERO, Vec2::new(width, top)),
            Rect::between(Vec2::new(0.0, top), Vec2::new(hole.origin.x, bottom)),
            Rect::between(Vec2::new(hole.end().x, top), Vec2::new(width, bottom)),
            Rect::between(Vec2::new(0.0, bottom), Vec2::new(width, height)),
        ];
        for side in sides.map(|side| side.intersection(all)).into_iter().filter(|side| !side.is_empty()) {
            painter.fill(side, shade);
        }
        let shorter = hole.size.x.min(hole.size.y);
        let radius = painter.get(HOLE_RADIUS).unwrap_or_default();
        let radius = (radius.fraction * shorter + radius.units * scale).min(shorter / 2.0).round();
        if radius > 0.0 {
            // The inside of a thick border around the hole fills its corners.
            let thickness = (radius / 2.0).ceil() + 1.0;
            let outer = hole.inset(Sides::all(-thickness));
            painter.clipped(hole, |painter| painter.border(outer, [radius + thickness; 4], thickness, shade));
        }
    }
}
