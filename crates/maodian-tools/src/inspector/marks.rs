//! What is drawn over the game: rectangles, anchors and repaints. Shapes are in device pixels.

use std::collections::HashMap;

use maodian_core::{
    Color, Dock, FlowLayout, Origin, Painter, Rect, Target, Ui, Vec2, Widget, WidgetId, WidgetType, props,
};

const SELECTED: Color = Color::rgb(82, 150, 255);
const ANCHOR: Color = Color::rgb(238, 176, 64);
const REPAINT: Color = Color::rgb(255, 64, 160);
const FLASH_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A rectangle, the colour of its outline, and the opacity with which that colour fills it.
    Box(Rect, Color, f32),
    /// A line from the point on an anchor's target to the widget.
    AnchorLine(Vec2, Vec2),
}

#[derive(Default)]
pub(super) struct Marks(Vec<Shape>);

impl Marks {
    pub(super) fn widget_type() -> WidgetType {
        WidgetType::new("Marks", "Draws over the game.", Self::default).isolated()
    }

    pub(super) fn show(ui: &mut Ui, marks: WidgetId, shapes: Vec<Shape>) {
        if ui.with(marks, |own: &mut Self, _| std::mem::replace(&mut own.0, shapes) != own.0) == Some(true) {
            ui.request_paint(marks);
        }
    }
}

impl Widget for Marks {
    fn paint(&mut self, painter: &mut Painter) {
        let width = painter.line_width(1.0);
        for shape in &self.0 {
            match *shape {
                Shape::Box(rect, color, fill) => {
                    painter.fill(rect, color.faded(fill));
                    painter.border(rect, [0.0; 4], width, color);
                }
                Shape::AnchorLine(from, to) => {
                    let radius = Vec2::new(3.0, 3.0) * width;
                    if from != to {
                        painter.line(from, to, 2.0 * width, ANCHOR);
                    }
                    painter.rounded(Rect::between(from - radius, from + radius), [radius.x; 4], ANCHOR);
                }
            }
        }
    }
}

/// Highlights a rectangle, which is in the game's units.
pub(super) fn highlight(game: &Ui, rect: Rect) -> Shape {
    Shape::Box(rect.scaled(game.scale()), SELECTED, 0.2)
}

fn target_rect(game: &mut Ui, widget: WidgetId, target: &Target) -> Option<Rect> {
    let rect = match target {
        Target::Parent => {
            // A dialog's children sit in its body.
            let outer = game.rect(game.parent(widget)?)?;
            let own = game.rect(widget)?;
            let local = game.local_rect(widget)?;
            let corner = own.origin - local.origin;
            if outer.contains(corner) { Rect::between(corner, outer.end()) } else { outer }
        }
        Target::Screen => game.rect(game.root())?,
        Target::Safe => game.safe_area(),
        Target::Keyboard => game.keyboard_area(),
        Target::Pointer => Rect::between(game.pointer_position(), game.pointer_position()),
        _ => game.rect(game.find_target(widget, target)?)?,
    };
    Some(rect)
}

/// Each anchor's target, with the ends of its line.
fn anchors(game: &mut Ui, widget: WidgetId, rect: Rect) -> Vec<(Rect, Vec2, Vec2)> {
    let mut found = Vec::new();
    for (index, property) in [props::LEFT, props::TOP, props::RIGHT, props::BOTTOM].into_iter().enumerate() {
        let Some(edge) = game.get(widget, property) else { continue };
        let Some(target) = target_rect(game, widget, &edge.target) else { continue };
        let place = target.origin + target.size * edge.place.fraction;
        let own = rect.edges()[index];
        let middle = rect.center();
        found.push(match index % 2 {
            0 => (target, Vec2::new(place.x, middle.y), Vec2::new(own, middle.y)),
            _ => (target, Vec2::new(middle.x, place.y), Vec2::new(middle.x, own)),
        });
    }
    let is_set = [props::SIDE.key(), props::TO.key(), props::POS.key()]
        .map(|key| !matches!(game.origin(widget, key), Some(Origin::Default)));
    let flows = game.parent(widget).is_some_and(|parent| game.get(parent, props::LAYOUT) != FlowLayout::None);
    if found.is_empty() && (is_set.contains(&true) || !flows) {
        let side = game.get(widget, props::SIDE).fractions();
        let pivot = rect.origin + rect.size * game.get(widget, props::PIVOT).unwrap_or(side);
        let target = target_rect(game, widget, &game.get(widget, props::TO));
        found.extend(target.map(|target| (target, target.origin + target.size * side, pivot)));
    }
    found
}

/// A widget's rectangle, its anchors and their targets.
pub(super) fn around(game: &mut Ui, widget: WidgetId) -> Vec<Shape> {
    let (Some(rect), Some(drawn), scale) = (game.rect(widget), game.drawn_rect(widget), game.scale()) else {
        return Vec::new();
    };
    let anchors = if game.get(widget, props::DOCK) == Dock::None { anchors(game, widget, rect) } else { Vec::new() };
    let targets = anchors.iter().map(|(target, ..)| Shape::Box(target.scaled(scale), ANCHOR.faded(0.55), 0.0));
    let lines = anchors.iter().map(|(_, from, to)| Shape::AnchorLine(*from * scale, *to * scale));
    targets.chain([Shape::Box(rect.scaled(scale), SELECTED, 0.0), highlight(game, drawn)]).chain(lines).collect()
}

/// How long ago each widget was painted.
#[derive(Default)]
pub(super) struct Flashes(HashMap<WidgetId, f64>);

impl Flashes {
    pub(super) fn is_fading(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn advance(&mut self, game: &mut Ui, seconds: f64, is_on: bool) -> Vec<Shape> {
        for age in self.0.values_mut() {
            *age += seconds;
        }
        if is_on && let Some(profile) = game.profile() {
            for widget in profile.repainted() {
                self.0.insert(*widget, 0.0);
            }
        }
        self.0.retain(|widget, age| is_on && *age < FLASH_SECONDS && game.is_shown(*widget));
        let flash = |(widget, age): (&WidgetId, &f64)| {
            Some(Shape::Box(
                game.drawn_rect(*widget)?.scaled(game.scale()),
                REPAINT.faded(1.0 - (age / FLASH_SECONDS) as f32),
                0.15,
            ))
        };
        self.0.iter().filter_map(flash).collect()
    }
}
