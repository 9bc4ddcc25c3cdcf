//! A widget that draws a list of shapes and hands its input to the editor: overlays, rulers, curves.

use std::rc::Rc;

use maodian::{Color, Input, Key, Modifiers, Painter, Rect, TextPaint, Ui, Vec2, Widget, WidgetId, WidgetType};

const DASH: f32 = 4.0;
/// Longer dashed lines, as at a high zoom, are drawn solid.
const MOST_DASHES: f32 = 600.0;

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Box { rect: Rect, radius: f32, fill: Color, edge: Color },
    Line { ends: [Vec2; 2], color: Color },
    Text { at: Vec2, pivot: Vec2, text: String, color: Color, background: Color },
}

/// Shapes for a `<Sketch>`, in logical units from its corner. Upright lines land on whole pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing(Vec<Shape>);

impl Drawing {
    /// Adds another drawing's shapes, in front.
    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// A filled rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.rounded(rect, 0.0, color, Color::TRANSPARENT);
    }

    /// A rectangle with round corners, a filling and a thin edge.
    pub fn rounded(&mut self, rect: Rect, radius: f32, fill: Color, edge: Color) {
        self.0.push(Shape::Box { rect, radius, fill, edge });
    }

    /// A circle with a filling and a thin edge.
    pub fn dot(&mut self, center: Vec2, radius: f32, fill: Color, edge: Color) {
        self.rounded(
            Rect { origin: center - Vec2::splat(radius), size: Vec2::splat(radius * 2.0) },
            radius,
            fill,
            edge,
        );
    }

    /// A thin line.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.0.push(Shape::Line { ends: [from, to], color });
    }

    /// A thin dashed line.
    pub fn dashes(&mut self, from: Vec2, to: Vec2, color: Color) {
        let count = ((to - from).length() / (DASH * 2.0)).ceil();
        if count > MOST_DASHES {
            return self.line(from, to, color);
        }
        let along = |share: f32| from + (to - from) * (share / count);
        for dash in (0..count as u16).map(f32::from) {
            self.line(along(dash), along(dash + 0.5), color);
        }
    }

    /// The lines around four corners.
    pub fn outline(&mut self, corners: [Vec2; 4], color: Color) {
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], color);
        }
    }

    /// Text whose top left corner is at `at`.
    pub fn text(&mut self, at: Vec2, text: impl ToString, color: Color) {
        self.0.push(Shape::Text {
            at,
            pivot: Vec2::ZERO,
            text: text.to_string(),
            color,
            background: Color::TRANSPARENT,
        });
    }

    /// White text on a small plate, centred on `at`.
    pub fn badge(&mut self, at: Vec2, text: impl ToString, background: Color) {
        self.0.push(Shape::Text {
            at,
            pivot: Vec2::splat(0.5),
            text: text.to_string(),
            color: Color::WHITE,
            background,
        });
    }
}

#[derive(Default)]
pub(crate) struct Sketch {
    pub(crate) drawing: Drawing,
    pub(crate) sink: Option<Rc<dyn Fn(Input)>>,
    pub(crate) takes_keys: bool,
}

pub(crate) fn register(ui: &mut Ui) -> maodian::Result {
    ui.register(WidgetType::new("Sketch", "Draws the editor's shapes.", Sketch::default).fills_parent())?;
    let keyed = || Sketch { takes_keys: true, ..Sketch::default() };
    ui.register(WidgetType::new("Playfield", "Takes all input for the game.", keyed).fills_parent().edits_text())
}

impl Widget for Sketch {
    fn paint(&mut self, painter: &mut Painter) {
        let scale = painter.scale();
        let thin = painter.line_width(1.0);
        let pixel = |point: Vec2| (point * scale).map(f32::round);
        for shape in &self.drawing.0 {
            match shape {
                Shape::Box { rect, radius, fill, edge } => {
                    let rect = Rect { origin: pixel(rect.origin), size: pixel(rect.size) };
                    let radii = [radius * scale; 4];
                    painter.rounded(rect, radii, *fill);
                    painter.border(rect, radii, thin, *edge);
                }
                Shape::Line { ends, color } => match ends.map(pixel) {
                    [a, b] if ends[0].x == ends[1].x || ends[0].y == ends[1].y => {
                        painter.fill(
                            Rect { origin: a.min(b), size: (a.max(b) - a.min(b)).max(Vec2::splat(thin)) },
                            *color,
                        );
                    }
                    _ => painter.line(ends[0] * scale, ends[1] * scale, thin, *color),
                },
                Shape::Text { at, pivot, text, color, background } => {
                    let style = painter.text_style();
                    let paragraph = painter.text_system().shape(text, &style);
                    let size = paragraph.size();
                    let margin = pixel(Vec2::new(4.0, 0.0));
                    let origin = (*at * scale - size * *pivot).map(f32::round);
                    painter.rounded(
                        Rect::between(origin - margin, origin + size + margin),
                        [3.0 * scale; 4],
                        *background,
                    );
                    let mut paint = TextPaint::default();
                    paint.color = *color;
                    painter.text(&paragraph, origin, &paint);
                }
            }
        }
    }

    fn input(&mut self, _: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let is_ours = match input {
            Input::Down(at) | Input::Move(at) | Input::Up(at) | Input::Wheel(_, at) => at.source == me,
            Input::Cancel(_) => true,
            // The keys that stop the game and open the command palette stay with the editor.
            Input::Key(Key::Function(5), _) => false,
            Input::Key(Key::Char('p'), held) if held.contains(Modifiers::CTRL) => false,
            Input::Key(..) | Input::Text(_) | Input::Ime(_) | Input::Pad(_) => self.takes_keys,
            _ => false,
        };
        match &self.sink {
            Some(sink) if is_ours => {
                sink(input.clone());
                true
            }
            _ => false,
        }
    }
}
