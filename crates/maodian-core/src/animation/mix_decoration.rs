//! Interpolation between two gradients, and between two lists of shadows.

use std::rc::Rc;

use maodian_value::{Color, ColorStop, Gradient, GradientShape, Length, RadialSize, Shadow, ShadowKind, Vec2};

use super::mix::Mixer;

impl Mixer {
    /// `None` if their shapes have nothing between them.
    pub(super) fn gradient(self, a: &Gradient, b: &Gradient) -> Option<Gradient> {
        let shape = self.shape(a.shape(), b.shape()).filter(|_| a.repeats() == b.repeats())?;
        let count = a.stops().len().max(b.stops().len());
        let are_alike = a.stops().len() == b.stops().len()
            && a.stops().iter().zip(b.stops()).all(|(a, b)| a.position.is_some() == b.position.is_some());
        let [from, to] = [a, b].map(|it| if are_alike { it.stops().to_vec() } else { placed(it.stops(), count) });
        let stops = from.iter().zip(&to).map(|(a, b)| {
            let position = a.position.zip(b.position).map(|(a, b)| self.length(a, b));
            let mut stop = ColorStop::new(self.color(a.color, b.color), position);
            stop.hint = match (a.hint, b.hint) {
                (Some(a), Some(b)) => Some(self.length(a, b)),
                (a, b) => self.nearer(a, b),
            };
            stop
        });
        Some(Gradient::new(shape, stops).repeating(a.repeats()))
    }

    fn shape(self, a: GradientShape, b: GradientShape) -> Option<GradientShape> {
        use GradientShape::{Conic, Linear, Radial};
        Some(match (a, b) {
            (Linear { angle: a }, Linear { angle: b }) => Linear { angle: self.real(a, b) },
            (Radial { size: a, center: from }, Radial { size: b, center: to }) => {
                let size = match (a, b) {
                    (RadialSize::Circle(a), RadialSize::Circle(b)) => RadialSize::Circle(self.distance(a, b)),
                    (RadialSize::Ellipse(a), RadialSize::Ellipse(b)) => RadialSize::Ellipse(self.lengths(a, b)),
                    _ => (a == b).then_some(a)?,
                };
                Radial { size, center: self.lengths(from, to) }
            }
            (Conic { from: a, center: from }, Conic { from: b, center: to }) => {
                Conic { from: self.real(a, b), center: self.lengths(from, to) }
            }
            _ => (a == b).then_some(a)?,
        })
    }

    /// Outer shadows are paired in order, and so are inset ones. One that has no partner fades.
    pub(super) fn shadows(self, a: &[Shadow], b: &[Shadow]) -> Rc<[Shadow]> {
        let mut mixed = Vec::new();
        for is_inset in [false, true] {
            let is_wanted = |shadow: &Shadow| (shadow.kind == ShadowKind::Inset) == is_inset;
            let [mut from, mut to] = [a, b].map(|list| list.iter().copied().filter(is_wanted));
            loop {
                mixed.push(match (from.next(), to.next()) {
                    (Some(a), Some(b)) => self.shadow(a, b),
                    (Some(a), None) => self.shadow(a, transparent(a)),
                    (None, Some(b)) => self.shadow(transparent(b), b),
                    (None, None) => break,
                });
            }
        }
        mixed.into()
    }

    fn shadow(self, a: Shadow, b: Shadow) -> Shadow {
        let offset = Vec2::new(self.real(a.offset.x, b.offset.x), self.real(a.offset.y, b.offset.y));
        let mut shadow = Shadow::new(offset, self.distance(a.blur, b.blur), self.color(a.color, b.color));
        shadow.spread = self.real(a.spread, b.spread);
        shadow.kind = if a.kind == ShadowKind::Drop { b.kind } else { a.kind };
        shadow
    }
}

fn transparent(mut shadow: Shadow) -> Shadow {
    shadow.color = Color::TRANSPARENT;
    shadow
}

/// A gradient of the same shape, with every stop in one colour.
pub(super) fn flat(like: &Gradient, color: Color) -> Gradient {
    let recolored = |stop: &ColorStop| {
        let mut stop = *stop;
        stop.color = color;
        stop
    };
    Gradient::new(like.shape(), like.stops().iter().map(recolored)).repeating(like.repeats())
}

/// The same stops, each with a position. The last is repeated until there are `count`.
fn placed(stops: &[ColorStop], count: usize) -> Vec<ColorStop> {
    let mut stops = stops.to_vec();
    let last = stops.len() - 1;
    let mut before = (0, *stops[0].position.get_or_insert(Length::units(0.0)));
    stops[last].position.get_or_insert(Length::new(1.0, 0.0));
    for index in 1..=last {
        let Some(position) = stops[index].position else { continue };
        let (start, from) = before;
        for (step, stop) in stops[start..index].iter_mut().enumerate() {
            stop.position = Some(Mixer(step as f64 / (index - start) as f64).length(from, position));
        }
        before = (index, position);
    }
    stops.resize(count, ColorStop::new(stops[last].color, stops[last].position));
    stops
}
