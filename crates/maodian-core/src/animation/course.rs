//! Tracks that don't go straight from key to key: along a path, or shaking.

use std::borrow::Cow;
use std::rc::Rc;

use maodian_value::{Kind, Length, Value, Vec2, VectorPath};

use super::{Key, Track};
use crate::data::Written;
use crate::{Error, ErrorKind, Reads, Result, Scope, Ui};

/// The golden angle, in radians. Steps of it go nearly to the other side, and never repeat.
const SHAKE_TURN: f64 = 2.399_963;

/// What a track does between its keys.
#[derive(Clone)]
pub(crate) enum Course {
    /// Its keys are fractions of the way along this path data, and its property gets the point there.
    Path(Written),
    /// As `Path`, but its property gets the direction there, in degrees.
    Heading(Written),
    Shake(Shake),
}

#[derive(Clone, Copy)]
pub(crate) struct Shake {
    /// How far it strays at first. A property of one number takes `x`.
    pub amplitude: Vec2,
    /// How many times a second it turns back.
    pub frequency: f64,
}

/// The way to a key from the one before it.
#[derive(Clone)]
pub(crate) enum Leg {
    Along { path: Rc<VectorPath>, fractions: [f32; 2], is_heading: bool },
    Shake(Shake),
}

fn value_along(path: &VectorPath, fraction: f32, is_heading: bool) -> Value {
    if !is_heading {
        return path.point_at(fraction).into();
    }
    let direction = path.direction_at(fraction);
    direction.y.atan2(direction.x).to_degrees().into()
}

impl Shake {
    /// The offset at `seconds` into a shake that lasts for `duration`.
    fn offset(self, seconds: f64, duration: f64) -> Vec2 {
        let extreme = |number: f64| {
            let (sin, cos) = ((number - 1.0) * SHAKE_TURN + 0.5).sin_cos();
            if number > 0.0 { Vec2::new(cos as f32, sin as f32) } else { Vec2::ZERO }
        };
        let moves = seconds.max(0.0) * self.frequency;
        let from = extreme(moves.floor());
        let to = extreme(moves.floor() + 1.0);
        (from + (to - from) * moves.fract() as f32) * self.amplitude * (1.0 - seconds / duration) as f32
    }
}

impl Leg {
    /// The value at `seconds` of its `duration`, where the easing has come to `t` and a straight way to `straight`.
    pub(super) fn value(&self, kind: Kind, straight: &Value, t: f64, seconds: f64, duration: f64) -> Option<Value> {
        let value = match self {
            Self::Along { path, fractions: [from, to], is_heading } => {
                value_along(path, from + (to - from) * t as f32, *is_heading)
            }
            Self::Shake(shake) => {
                let offset = shake.offset(seconds, duration);
                let shifted = |length: Length, by: f32| Length::new(length.fraction, length.units + by);
                match *straight {
                    Value::Lengths([x, y]) => [shifted(x, offset.x), shifted(y, offset.y)].into(),
                    Value::Length(length) => shifted(length, offset.x).into(),
                    Value::Pair(pair) => (pair + offset).into(),
                    _ => (straight.as_number()? + f64::from(offset.x)).into(),
                }
            }
        };
        kind.coerce(value).ok()
    }
}

impl Ui {
    /// The track with its course worked into its keys.
    pub(super) fn with_legs<'a>(&mut self, track: &'a Track, scope: &Scope) -> Result<Cow<'a, Track>> {
        let Some(course) = &track.course else { return Ok(Cow::Borrowed(track)) };
        let mut keys: Vec<Key> = track.keys.clone();
        match course {
            Course::Shake(shake) => {
                for key in keys.iter_mut().skip(1) {
                    key.leg = Some(Rc::new(Leg::Shake(*shake)));
                }
            }
            Course::Path(data) | Course::Heading(data) => {
                let is_heading = matches!(course, Course::Heading(_));
                let data = self.read_written(data, Kind::PathData, scope)?;
                let path = Rc::new(VectorPath::parse(data.as_str().unwrap_or_default()).unwrap_or_default());
                let mut before = None;
                for key in &mut keys {
                    let given = self.read_written(&key.value, Kind::Fraction, scope);
                    let given = given.map_err(|error| error.maybe_at(key.place.as_ref()))?.as_number();
                    let fraction = given.map_or(f32::from(before.is_some()), |fraction| fraction as f32);
                    key.value = Written::Fixed(value_along(&path, fraction, is_heading));
                    key.leg = before.replace(fraction).filter(|before| *before != fraction).map(|before| {
                        Rc::new(Leg::Along { path: path.clone(), fractions: [before, fraction], is_heading })
                    });
                }
            }
        }
        Ok(Cow::Owned(Track { keys, ..track.clone() }))
    }

    fn read_written(&mut self, written: &Written, kind: Kind, scope: &Scope) -> Result<Value> {
        let value = match written {
            Written::Fixed(value) => value.clone(),
            Written::Bound(formula) => self.compute(formula, Some(scope), &mut Reads::default()),
        };
        let invalid = |message| format!("invalid value in a `Track` with a `path`: {message}");
        kind.coerce(value).map_err(|error| Error::of(ErrorKind::Value, invalid(error.message), error.help))
    }
}
