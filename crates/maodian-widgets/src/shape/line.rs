//! `Line`: a line or curve between two widgets, which follows them.

use maodian_core::{
    Edge, FillRule, Follow, Kind, Length, Painter, PropertyKey, Rect, Result, Sides, Target, Ui, Vec2, VectorPath,
    View, Widget, WidgetId, WidgetType, props,
};

use super::route::{End, Route};
use super::stroke::{Pen, STROKE};

maodian_core::keywords! {
    /// Which ends of a line have an arrowhead.
    enum Arrow {
        /// Neither.
        None = "none",
        /// The end at `to`.
        End = "end",
        /// The end at `from`.
        Start = "start",
        /// Both.
        Both = "both",
    }
}

maodian_core::properties! {
    LINE;

    /// The widget that it starts at. Without one, it starts at its own top left corner.
    FROM: Option<Target> = "from", Kind::Target, "", [NOTIFY];
    /// The point of `from` that it starts at.
    FROM_SIDE: Vec2 = "from-side", Kind::Pivot, "center", [PAINT HIT];
    /// The point of `to` that it ends at.
    TO_SIDE: Vec2 = "to-side", Kind::Pivot, "center", [PAINT HIT];
    /// How it gets from one end to the other.
    ROUTE: Route = "route", Route::KIND, "straight", [PAINT HIT];
    /// How far its middle is pushed to its left, which makes a straight line an arc.
    BEND: f32 = "bend", Kind::Number, "0", [PAINT HIT];
    /// How much is left off its start and its end, such as the radius of round nodes.
    CLEARANCE: Vec2 = "clearance", Kind::Pair, "0", [PAINT HIT];
    /// Which ends have an arrowhead.
    ARROW: Arrow = "arrow", Arrow::KIND, "none", [PAINT];
}

/// With `hit="shape"`, a thinner line takes the pointer as if it were this wide, in logical units.
const LEAST_HIT_WIDTH: f32 = 8.0;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A line or curve from the widget `from` to the widget `to`, which follows them. `border` gives its width \
               and colour. Without `to`, it ends at its own bottom right corner.";
    WidgetType::new("Line", doc, Line::default)
        .properties(LINE)
        .properties(STROKE)
        .default(props::BORDER, "2 gray")
        .part("from", "Lies over the widget that the line starts at.")
        .part("to", "Lies over the widget that the line ends at.")
        .hears(props::TO)
        .hears_layout()
        .decoration()
        .draws_own_box()
}

#[derive(Default)]
struct Line {
    parts: Option<[WidgetId; 2]>,
    /// The rectangles at its two ends, in units from its own corner. It is `None` while either is missing.
    ends: Option<[Rect; 2]>,
}

/// Lays a part over a target, or with none on a corner of the line.
fn anchor(ui: &mut Ui, part: WidgetId, target: Option<Target>, corner: f32) {
    for (property, far) in [(props::LEFT, 0.0), (props::TOP, 0.0), (props::RIGHT, 1.0), (props::BOTTOM, 1.0)] {
        let place = Length::new(if target.is_some() { far } else { corner }, 0.0);
        ui.put(part, property, Edge { target: target.clone().unwrap_or_default(), place });
    }
}

/// A triangle whose tip is at `tip`, and whose base is centred on `base`.
fn arrowhead(base: Vec2, tip: Vec2) -> VectorPath {
    let half_base = Vec2::new(base.y - tip.y, tip.x - base.x) * 0.45;
    VectorPath::through([tip, base + half_base, base - half_base], true)
}

impl Line {
    fn anchor_parts(&self, ui: &mut Ui, me: WidgetId) {
        let Some([from, to]) = self.parts else { return };
        let end = ui.is_set(me, props::TO).then(|| ui.get(me, props::TO));
        for (part, target, corner) in [(from, ui.get(me, FROM), 0.0), (to, end, 1.0)] {
            // To a part, `parent` would mean the line.
            let target = if target == Some(Target::Parent) { ui.parent(me).map(Target::Handle) } else { target };
            anchor(ui, part, target, corner);
        }
    }

    /// Its path in device pixels, without the clearance.
    fn path(&self, view: &View) -> Option<VectorPath> {
        let [from, to] = self.ends?.map(|rect| rect.scaled(view.scale()));
        let end = |rect: Rect, mut side: Vec2| {
            if view.is_mirrored() {
                side.x = 1.0 - side.x;
            }
            End { point: rect.origin + rect.size * side, side }
        };
        let bend = view.get(BEND) * view.scale() * if view.is_mirrored() { -1.0 } else { 1.0 };
        let path = view.get(ROUTE).path(end(from, view.get(FROM_SIDE)), end(to, view.get(TO_SIDE)), bend);
        let left_off = view.get(CLEARANCE) * view.scale() / path.length();
        Some(if left_off == Vec2::ZERO { path } else { path.between(left_off.x, 1.0 - left_off.y) })
    }
}

impl Widget for Line {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let parts = [ui.add_part(me, "Panel", "from")?, ui.add_part(me, "Panel", "to")?];
        for part in parts {
            ui.set(part, props::HIT, "none")?;
            ui.set(part, props::FOLLOW, Follow::Drawn)?;
        }
        self.parts = Some(parts);
        self.changed(ui, me, FROM.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        self.anchor_parts(ui, me);
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(parts) = self.parts else { return };
        if [ui.get(me, FROM), ui.is_set(me, props::TO).then(|| ui.get(me, props::TO))].contains(&Some(Target::Parent)) {
            // It had no parent yet when it was made.
            self.anchor_parts(ui, me);
        }
        let [from, to] = parts.map(|part| ui.local_rect(part).filter(|_| ui.is_shown(part) || !ui.is_shown(me)));
        let ends = from.zip(to).map(Into::into);
        if std::mem::replace(&mut self.ends, ends) != ends {
            ui.request_paint(me);
        }
    }

    fn paint(&mut self, painter: &mut Painter) {
        let Some((mut pen, path)) = Pen::of(painter).zip(self.path(painter)) else { return };
        let length = path.length();
        if !(length > 0.0 && pen.style.start < pen.style.end) {
            return;
        }
        let head_pixels = pen.style.width * 2.5 + 6.0 * painter.scale();
        let area = path.bounds().inset(Sides::all(-pen.style.width / 2.0));
        painter.set_extent(pen.extent(&path).inset(Sides::all(-head_pixels)));

        let head = (head_pixels / length).min((pen.style.end - pen.style.start) / 2.0);
        // The line reaches a little into each head, so that no gap shows between them.
        let overlap = 0.5 / length;
        let mut heads = Vec::new();
        if matches!(painter.get(ARROW), Arrow::Start | Arrow::Both) {
            heads.push(arrowhead(path.point_at(pen.style.start + head), path.point_at(pen.style.start)));
            pen.style.start += head - overlap;
        }
        if matches!(painter.get(ARROW), Arrow::End | Arrow::Both) {
            heads.push(arrowhead(path.point_at(pen.style.end - head), path.point_at(pen.style.end)));
            pen.style.end -= head - overlap;
        }
        pen.draw(painter, &path, area);
        for head in heads {
            painter.fill_path(&head, FillRule::NonZero, &pen.fill, area);
        }
    }

    fn covers(&mut self, view: &mut View, point: Vec2) -> Option<bool> {
        let Some((mut pen, path)) = Pen::of(view).zip(self.path(view)) else { return Some(false) };
        pen.style.width = pen.style.width.max(LEAST_HIT_WIDTH * view.scale());
        Some(pen.covers(&path, point))
    }
}
