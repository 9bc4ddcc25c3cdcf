//! A gradient's text, taken apart into its direction and its stops.

use std::f32::consts::SQRT_2;
use std::fmt;

use maodian::{Gradient, GradientShape, Kind, Length, RadialSize, Value, Vec2};

use super::words::{arguments, call, is_color, words};
use crate::model::attributes::number;

/// Which function lays the stops over the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Linear,
    Radial,
    Conic,
}

impl Form {
    pub(crate) const ALL: [Self; 3] = [Self::Linear, Self::Radial, Self::Conic];

    pub(crate) fn name(self) -> &'static str {
        ["linear", "radial", "conic"][self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    pub(crate) color: String,
    position: Option<String>,
    /// Where the blend from the stop before is half done.
    hint: Option<String>,
}

/// Where a gradient lies in a box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub(crate) center: Vec2,
    /// In degrees clockwise from up.
    pub(crate) angle: f32,
    /// Of a radial gradient. Otherwise both are half the length of its line.
    pub(crate) radii: Vec2,
    /// The distance from the position 0 to `100%`.
    pub(crate) length: f32,
}

/// The vector of length 1 at an angle in degrees clockwise from up.
pub(crate) fn direction(angle: f32) -> Vec2 {
    Vec2::new(angle.to_radians().sin(), -angle.to_radians().cos())
}

/// A vector's angle in degrees clockwise from up, from 0 to 360.
pub(crate) fn bearing(vector: Vec2) -> f32 {
    vector.x.atan2(-vector.y).to_degrees().rem_euclid(360.0)
}

fn percent(share: f32) -> String {
    number(share * 100.0) + "%"
}

/// A gradient of at least two stops, in a box of a known size.
#[derive(Clone, Debug)]
pub(crate) struct GradientText {
    pub(crate) form: Form,
    pub(crate) repeats: bool,
    pub(crate) stops: Vec<Stop>,
    /// The words before the stops, up to `at`.
    shape: String,
    /// The words after `at`.
    center: String,
    size: Vec2,
}

impl GradientText {
    pub(crate) fn new(form: Form, colors: [&str; 2], size: Vec2) -> Self {
        let stops = colors.map(|color| Stop { color: color.to_owned(), ..Stop::default() }).into();
        Self { form, repeats: false, stops, shape: String::new(), center: String::new(), size }
    }

    /// Reads a gradient whose only bindings are colours of the palette.
    pub(crate) fn parse(text: &str, size: Vec2) -> Option<Self> {
        // The runtime also takes some spellings with no commas or spaces, and prints them in the usual one.
        Self::parse_usual(text, size).or_else(|| Self::parse_usual(&Kind::Fill.parse(text).ok()?.to_string(), size))
    }

    fn parse_usual(text: &str, size: Vec2) -> Option<Self> {
        let (function, inside) = call(text)?;
        let function = function.to_ascii_lowercase();
        let form = Form::ALL.into_iter().find(|form| function.ends_with(&format!("{}-gradient", form.name())))?;
        let mut gradient = Self::new(form, [""; 2], size);
        gradient.repeats = function.starts_with("repeating");
        gradient.stops.clear();
        let mut hint = None;
        for (index, argument) in arguments(inside).into_iter().enumerate() {
            let (colors, others): (Vec<_>, Vec<_>) = words(argument).into_iter().partition(|word| is_color(word));
            match colors[..] {
                [] if index == 0 => {
                    let mut halves = others.splitn(2, |word| word.eq_ignore_ascii_case("at"));
                    gradient.shape = halves.next().unwrap_or_default().join(" ");
                    gradient.center = halves.next().unwrap_or_default().join(" ");
                }
                [] => hint = Some(argument.to_owned()),
                [color] => {
                    for index in 0..others.len().max(1) {
                        let position = others.get(index).map(|word| (*word).to_owned());
                        gradient.stops.push(Stop { color: color.to_owned(), position, hint: hint.take() });
                    }
                }
                _ => return None,
            }
        }
        if gradient.stops.len() == 1 {
            gradient.stops.extend_from_within(..);
        }
        gradient.parsed().map(|_| gradient)
    }

    /// The runtime's reading of all but the colours.
    fn parsed(&self) -> Option<Gradient> {
        let mut plain = self.clone();
        for stop in &mut plain.stops {
            stop.color = "red".to_owned();
        }
        if let Ok(Value::Gradient(gradient)) = Kind::Fill.parse(&plain.to_string()) { Some(gradient) } else { None }
    }

    pub(crate) fn geometry(&self) -> Geometry {
        let size = self.size;
        let point = |[x, y]: [Length; 2]| Vec2::new(x.of(size.x), y.of(size.y));
        let line = |angle: f32, center: Vec2| {
            let length = size.dot(direction(angle).map(f32::abs));
            Geometry { center, angle: angle.rem_euclid(360.0), radii: Vec2::splat(length / 2.0), length }
        };
        let sign = |is_positive| if is_positive { 1.0 } else { -1.0 };
        match self.parsed().map(|gradient| gradient.shape()) {
            Some(GradientShape::Linear { angle }) => line(angle, size * 0.5),
            Some(GradientShape::ToCorner { is_right, is_bottom }) => {
                line(bearing(Vec2::new(sign(is_right) * size.y, sign(is_bottom) * size.x)), size * 0.5)
            }
            Some(GradientShape::Conic { from, center }) => line(from, point(center)),
            Some(GradientShape::Radial { size: reach, center }) => {
                let center = point(center);
                let radii = match reach {
                    RadialSize::Circle(radius) => Vec2::splat(radius),
                    RadialSize::Ellipse(radii) => point(radii),
                    RadialSize::Reaching { is_circle, is_farthest, is_corner } => {
                        let pick = if is_farthest { f32::max } else { f32::min };
                        let [near, far] = [center, size - center].map(|way| way.map(f32::abs));
                        let sides = Vec2::new(pick(near.x, far.x), pick(near.y, far.y));
                        match (is_circle, is_corner) {
                            (true, true) => Vec2::splat(sides.length()),
                            (true, false) => Vec2::splat(pick(sides.x, sides.y)),
                            (false, true) => sides * SQRT_2,
                            (false, false) => sides,
                        }
                    }
                };
                Geometry { center, angle: 90.0, radii, length: radii.x }
            }
            _ => line(180.0, size * 0.5),
        }
    }

    /// Each stop's place as a share of the way, by CSS's rules for those that give none or go backwards.
    pub(crate) fn shares(&self) -> Vec<f32> {
        let length = self.geometry().length.max(1.0);
        let parsed = self.parsed();
        let last = self.stops.len() - 1;
        let mut shares: Vec<f32> = Vec::new();
        for index in 0..=last {
            let written = parsed.as_ref().and_then(|gradient| gradient.stops().get(index)?.position);
            let at_end = [(0, 0.0), (last, 1.0)].into_iter().find(|end| end.0 == index).map(|end| end.1);
            let Some(share) = written.map(|position| position.of(length) / length).or(at_end) else { continue };
            let before = shares.last().copied().unwrap_or(share);
            let steps = index + 1 - shares.len();
            shares.extend((1..=steps).map(|step| before + (share.max(before) - before) * step as f32 / steps as f32));
        }
        shares
    }

    /// Changes the stops while each has its position written, so that the others stay where they are.
    fn restop<T>(&mut self, change: impl FnOnce(&mut Vec<Stop>, &[f32]) -> T) -> T {
        let shares = self.shares();
        for (stop, share) in self.stops.iter_mut().zip(&shares) {
            stop.position.get_or_insert_with(|| percent(*share));
        }
        let result = change(&mut self.stops, &shares);
        self.stops[0].hint = None;
        let last = self.stops.len() - 1;
        let is_even = |index: usize, stop: &Stop| stop.position == Some(percent(index as f32 / last as f32));
        let are_even = self.stops.iter().enumerate().all(|(index, stop)| is_even(index, stop));
        for (index, stop) in self.stops.iter_mut().enumerate() {
            if are_even || (index == 0 || index == last) && is_even(index, stop) {
                stop.position = None;
            }
        }
        result
    }

    /// Adds a stop at a share of the way, and returns its index.
    pub(crate) fn add_stop(&mut self, color: String, share: f32) -> usize {
        self.restop(|stops, shares| {
            let index = shares.partition_point(|other| *other <= share);
            stops.insert(index, Stop { color, position: Some(percent(share)), hint: None });
            index
        })
    }

    /// Moves a stop to a share of the way, and returns its new index. A position in units stays in units.
    pub(crate) fn move_stop(&mut self, index: usize, share: f32) -> usize {
        let length = self.geometry().length;
        let is_conic = self.form == Form::Conic;
        self.restop(|stops, shares| {
            let index = index.min(stops.len() - 1);
            let mut stop = stops.remove(index);
            let is_units = !is_conic && stop.position.as_ref().is_some_and(|it| !it.contains('%') && it != "0");
            stop.position = Some(if is_units { number((share * length).round()) } else { percent(share) });
            let is_before =
                |(other, at): &(usize, &f32)| *other != index && (**at < share || **at == share && *other < index);
            let index = shares.iter().enumerate().filter(is_before).count();
            stops.insert(index, stop);
            index
        })
    }

    /// Removes a stop, unless only two are left.
    pub(crate) fn remove_stop(&mut self, index: usize) {
        if self.stops.len() > 2 && index < self.stops.len() {
            self.restop(|stops, _| stops.remove(index));
        }
    }

    pub(crate) fn reverse(&mut self) {
        self.restop(|stops, shares| {
            for (stop, share) in stops.iter_mut().zip(shares) {
                stop.position = Some(percent(1.0 - share));
                stop.hint = None;
            }
            stops.reverse();
        });
    }

    /// Keeps the stops where they are, as shares of the way.
    pub(crate) fn set_form(&mut self, form: Form) {
        if form == self.form {
            return;
        }
        self.restop(|stops, shares| {
            for (stop, share) in stops.iter_mut().zip(shares) {
                stop.position = Some(percent(*share));
                stop.hint.take_if(|hint| !hint.ends_with('%'));
            }
        });
        self.form = form;
        self.shape.clear();
        if form == Form::Linear {
            self.center.clear();
        }
    }

    /// Turns a linear or a conic gradient.
    pub(crate) fn set_angle(&mut self, angle: f32) {
        self.shape = match (self.form, angle.rem_euclid(360.0)) {
            (Form::Radial, _) => return,
            (Form::Linear, 180.0) | (Form::Conic, 0.0) => String::new(),
            (Form::Linear, angle) => format!("{}deg", number(angle)),
            (Form::Conic, angle) => format!("from {}deg", number(angle)),
        };
    }

    /// A point of the box in whole percentages.
    fn percentages(&self, point: Vec2) -> String {
        let shares = (point / self.size.max(Vec2::splat(1.0))).map(|share| (share * 100.0).round() / 100.0);
        format!("{} {}", percent(shares.x), percent(shares.y))
    }

    /// Moves a radial or a conic gradient.
    pub(crate) fn set_center(&mut self, center: Vec2) {
        self.center = Some(self.percentages(center)).filter(|center| center != "50% 50%").unwrap_or_default();
    }

    /// Sizes a radial gradient. Equal radii make a circle.
    pub(crate) fn set_radii(&mut self, radii: Vec2) {
        let radii = radii.max(Vec2::splat(1.0));
        self.shape =
            if radii.x == radii.y { format!("circle {}", number(radii.x.round())) } else { self.percentages(radii) };
    }
}

impl fmt::Display for GradientText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = if self.center.is_empty() { "" } else { " at " };
        let mut parts = vec![format!("{}{at}{}", self.shape, self.center).trim().to_owned()];
        for Stop { color, position, hint } in &self.stops {
            parts.extend(hint.clone());
            parts.push(position.as_ref().map_or_else(|| color.clone(), |position| format!("{color} {position}")));
        }
        parts.retain(|part| !part.is_empty());
        let repeating = if self.repeats { "repeating-" } else { "" };
        write!(f, "{repeating}{}-gradient({})", self.form.name(), parts.join(", "))
    }
}
