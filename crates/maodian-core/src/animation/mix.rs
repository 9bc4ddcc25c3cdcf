//! Interpolation between two values.

use maodian_value::{Color, DerivedSize, Edge, Effect, Kind, Length, Sides, Stroke, Value, Vec2};

use super::mix_decoration::flat;

/// Keeps an easing's overshoot within the range that a layout may give.
const LARGEST: f64 = 1e9;

/// Gives the parts of a value at this share of the way, which may overshoot.
#[derive(Clone, Copy)]
pub(super) struct Mixer(pub f64);

impl Mixer {
    fn number(self, a: f64, b: f64) -> f64 {
        (a + (b - a) * self.0).clamp(-LARGEST, LARGEST)
    }

    /// A number that stays within what its kind allows.
    #[inline]
    fn number_of(self, kind: &Kind, a: f64, b: f64) -> f64 {
        let mixed = self.number(a, b);
        match kind {
            Kind::Fraction => mixed.clamp(0.0, 1.0),
            Kind::Distance | Kind::Time => mixed.max(0.0),
            Kind::Ratio => mixed.max(1e-3),
            _ => mixed,
        }
    }

    pub(super) fn real(self, a: f32, b: f32) -> f32 {
        self.number(a.into(), b.into()) as f32
    }

    pub(super) fn distance(self, a: f32, b: f32) -> f32 {
        self.real(a, b).max(0.0)
    }

    pub(super) fn length(self, a: Length, b: Length) -> Length {
        Length::new(self.real(a.fraction, b.fraction), self.real(a.units, b.units))
    }

    pub(super) fn lengths(self, a: [Length; 2], b: [Length; 2]) -> [Length; 2] {
        [self.length(a[0], b[0]), self.length(a[1], b[1])]
    }

    pub(super) fn color(self, a: Color, b: Color) -> Color {
        mix_colors(a, b, self.0.clamp(0.0, 1.0))
    }

    /// For what has nothing in between.
    pub(super) fn nearer<T>(self, a: T, b: T) -> T {
        if self.0 < 0.5 { a } else { b }
    }
}

/// The value at `t` of the way, or `from` if there is nothing between them.
pub(super) fn mix_or_hold(kind: Kind, from: &Value, to: &Value, t: f64) -> Value {
    let mixed = (t != 0.0).then(|| mix(kind, from, to, t));
    mixed.flatten().unwrap_or_else(|| from.clone())
}

/// Replaces `shown` with what [`mix_or_hold`] gives, and returns whether that changed it. The values that are animated
/// most are overwritten in place.
#[inline]
pub(super) fn mix_into(shown: &mut Value, kind: &Kind, from: &Value, to: &Value, t: f64) -> bool {
    fn overwrite<T: PartialEq>(shown: &mut T, new: T) -> bool {
        std::mem::replace(shown, new) != *shown
    }
    match (shown, from, to) {
        (Value::Number(shown), Value::Number(a), Value::Number(b)) => {
            overwrite(shown, Mixer(t).number_of(kind, *a, *b))
        }
        (Value::Lengths(shown), Value::Lengths(a), Value::Lengths(b)) => overwrite(shown, Mixer(t).lengths(*a, *b)),
        (shown, ..) => overwrite(shown, mix_or_hold(*kind, from, to, t)),
    }
}

/// The value at `t` of the way, which may overshoot; `None` if there is nothing between them.
pub(super) fn mix(kind: Kind, from: &Value, to: &Value, t: f64) -> Option<Value> {
    if kind == Kind::Effects {
        let [from, to] = [from, to].map(|effects| effects.as_str().unwrap_or_default());
        return Effect::mix_lists(from, to, t as f32).map(Value::from);
    }
    let mixer = Mixer(t);
    let distance = |a: f32, b: f32| mixer.distance(a, b);
    let pair = |a: Vec2, b: Vec2| Vec2::new(mixer.real(a.x, b.x), mixer.real(a.y, b.y));
    let length = |a: Length, b: Length| mixer.length(a, b);
    let color = |a: Color, b: Color| mixer.color(a, b);
    Some(match (&in_shape_of(from, to), &in_shape_of(to, from)) {
        (Value::Int(a), Value::Int(b)) => Value::Int((*a as f64 + (*b as f64 - *a as f64) * t).round() as i64),
        (a @ (Value::Int(_) | Value::Number(_)), b) => {
            Value::Number(mixer.number_of(&kind, a.as_number()?, b.as_number()?))
        }
        (Value::Color(a), Value::Color(b)) => color(*a, *b).into(),
        (Value::Length(a), Value::Length(b)) if kind == Kind::Radius && a.fraction == 0.0 && b.fraction == 0.0 => {
            Length::units(distance(a.units, b.units)).into()
        }
        (Value::Length(a), Value::Length(b)) => length(*a, *b).into(),
        (Value::Lengths(a), Value::Lengths(b)) => mixer.lengths(*a, *b).into(),
        (Value::Pair(a), Value::Pair(b)) => pair(*a, *b).into(),
        (Value::Sides(a), Value::Sides(b)) => {
            let (a, b) = (a.to_array(), b.to_array());
            let [left, top, right, bottom] = std::array::from_fn(|side| distance(a[side], b[side]));
            Sides::new(left, top, right, bottom).into()
        }
        (Value::DerivedSize(a), Value::DerivedSize(b)) => match (&**a, &**b) {
            (
                DerivedSize::Of { target, axis, length: a },
                DerivedSize::Of { target: other, axis: along, length: b },
            ) if (target, axis) == (other, along) => {
                DerivedSize::Of { target: target.clone(), axis: *axis, length: length(*a, *b) }.into()
            }
            _ => return None,
        },
        (Value::Edge(a), Value::Edge(b)) if a.target == b.target => {
            Edge { target: a.target.clone(), place: length(a.place, b.place) }.into()
        }
        (Value::Gradient(a), Value::Gradient(b)) => mixer.gradient(a, b)?.into(),
        (Value::Stroke(a), Value::Stroke(b)) => Stroke::new(distance(a.width, b.width), color(a.color, b.color)).into(),
        (Value::Shadows(a), Value::Shadows(b)) => mixer.shadows(a, b).into(),
        (Value::List(a), Value::List(b))
            if matches!(kind, Kind::Numbers | Kind::Points | Kind::Colors) && a.len() == b.len() =>
        {
            a.iter().zip(b.iter()).map(|(a, b)| mix(kind, a, b, t)).collect::<Option<Vec<_>>>()?.into()
        }
        (Value::List(a), Value::List(b)) if kind == Kind::Sizes => {
            let side = |(a, b): (&Value, &Value)| if a == b { Some(a.clone()) } else { mix(Kind::Size, a, b, t) };
            a.iter().zip(b.iter()).map(side).collect::<Option<Vec<_>>>()?.into()
        }
        _ => return None,
    })
}

/// `value` in the shape of `other`, where it has one: no border is a transparent one, and a colour a flat gradient.
fn in_shape_of(value: &Value, other: &Value) -> Value {
    let clear = Color::TRANSPARENT;
    match (value, other) {
        (Value::Nil | Value::Unset, Value::Color(_)) => clear.into(),
        (Value::Nil | Value::Unset, Value::Gradient(other)) => flat(other, clear).into(),
        (Value::Nil | Value::Unset, Value::Stroke(other)) => Stroke::new(other.width, clear).into(),
        (Value::Nil | Value::Unset, Value::Shadows(_)) => Value::Shadows([].into()),
        (Value::Nil | Value::Unset, Value::Sides(_)) => Sides::default().into(),
        (Value::Color(color), Value::Gradient(other)) => flat(other, *color).into(),
        (Value::Length(all), Value::Sides(_)) if all.fraction == 0.0 => Sides::all(all.units).into(),
        _ => value.clone(),
    }
}

/// Weighted by alpha, so that a fade from transparent doesn't pass through its black.
fn mix_colors(a: Color, b: Color, t: f64) -> Color {
    let weights = [f64::from(a.a) * (1.0 - t), f64::from(b.a) * t];
    let alpha = weights[0] + weights[1];
    let channel = |a: u8, b: u8| ((f64::from(a) * weights[0] + f64::from(b) * weights[1]) / alpha).round() as u8;
    Color::rgba(channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), alpha.round() as u8)
}
