//! How an animation's progress follows time.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::{ValueError, closest, scan};

const EXPECTED: &str = "an easing such as `linear`, `ease-out`, `out-back`, `steps(4)` or `cubic-bezier(0.2, 0, 0, 1)`";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Linear,
    Bezier([f64; 4]),
    Steps(f64),
    /// An entry of [`FAMILIES`], applied at the start, at the end, or at both.
    Family {
        index: usize,
        eases_in: bool,
        eases_out: bool,
    },
}

/// The ease-in form of each family of curves, in the order of [`Easing::NAMES`].
const FAMILIES: [fn(f64) -> f64; 10] = [
    |t| 1.0 - (t * FRAC_PI_2).cos(),
    |t| t.powi(2),
    |t| t.powi(3),
    |t| t.powi(4),
    |t| t.powi(5),
    |t| ((10.0 * t).exp2() - 1.0) / 1023.0,
    |t| 1.0 - (1.0 - t * t).sqrt(),
    |t| t * t * (2.70158 * t - 1.70158),
    |t| -((10.0 * t).exp2() - 1.0) / 1023.0 * ((10.0 * t - 10.75) * TAU / 3.0).sin(),
    |t| 1.0 - bounce(1.0 - t),
];

const SIMPLE: [Curve; 6] = [
    Curve::Linear,
    Curve::Steps(1.0),
    Curve::Bezier([0.25, 0.1, 0.25, 1.0]),
    Curve::Bezier([0.42, 0.0, 1.0, 1.0]),
    Curve::Bezier([0.0, 0.0, 0.58, 1.0]),
    Curve::Bezier([0.42, 0.0, 0.58, 1.0]),
];

/// A curve from (0, 0) to (1, 1). The default is `ease`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Easing(Curve);

impl Default for Easing {
    fn default() -> Self {
        Self(SIMPLE[2])
    }
}

impl Easing {
    /// Constant speed.
    pub const LINEAR: Self = Self(Curve::Linear);
    /// Stays at the start, and jumps at the end.
    pub const STEP: Self = Self(Curve::Steps(1.0));

    /// The curves that have a name.
    #[rustfmt::skip]
    pub const NAMES: &[&str] = &[
        "linear", "step", "ease", "ease-in", "ease-out", "ease-in-out",
        "in-sine", "out-sine", "in-out-sine", "in-quad", "out-quad", "in-out-quad",
        "in-cubic", "out-cubic", "in-out-cubic", "in-quart", "out-quart", "in-out-quart",
        "in-quint", "out-quint", "in-out-quint", "in-expo", "out-expo", "in-out-expo",
        "in-circ", "out-circ", "in-out-circ", "in-back", "out-back", "in-out-back",
        "in-elastic", "out-elastic", "in-out-elastic", "in-bounce", "out-bounce", "in-out-bounce",
    ];

    /// Reads one of [`NAMES`](Self::NAMES), `steps(N)` or `cubic-bezier(X1, Y1, X2, Y2)`.
    pub fn parse(text: &str) -> Result<Self, ValueError> {
        let text = text.trim().replace('_', "-").to_ascii_lowercase();
        Self::scan(&text).map(Self).ok_or_else(|| ValueError {
            message: format!("expected {EXPECTED}, found `{}`", text.chars().take(60).collect::<String>()),
            help: closest(&text, Self::NAMES.iter().copied()).map(|meant| format!("did you mean `{meant}`?")),
        })
    }

    fn scan(text: &str) -> Option<Curve> {
        if let Some(at) = Self::NAMES.iter().position(|name| *name == text) {
            if at < SIMPLE.len() {
                return Some(SIMPLE[at]);
            }
            // The remaining names come in threes: in, out and in-out.
            let (index, form) = ((at - SIMPLE.len()) / 3, (at - SIMPLE.len()) % 3);
            return Some(Curve::Family { index, eases_in: form != 1, eases_out: form != 0 });
        }
        let (name, arguments) = text.strip_suffix(')')?.split_once('(')?;
        let numbers: Vec<f64> = scan::items(arguments).map(scan::number).collect::<Option<_>>()?;
        match (name.trim(), &numbers[..]) {
            ("steps", &[count]) if count >= 1.0 && count.fract() == 0.0 => Some(Curve::Steps(count)),
            ("cubic-bezier", &[x1, y1, x2, y2]) if [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)) => {
                Some(Curve::Bezier([x1, y1, x2, y2]))
            }
            _ => None,
        }
    }

    /// The progress when the fraction `t` of the duration has passed. Some curves overshoot 0 and 1.
    pub fn at(self, t: f64) -> f64 {
        match self.0 {
            _ if t >= 1.0 => 1.0,
            _ if t <= 0.0 || t.is_nan() => 0.0,
            Curve::Linear => t,
            Curve::Steps(count) => (t * count + 1e-9).floor() / count,
            Curve::Bezier([x1, y1, x2, y2]) => bezier(y1, y2, solve_bezier(x1, x2, t)),
            Curve::Family { index, eases_out: false, .. } => FAMILIES[index](t),
            Curve::Family { index, eases_in: false, .. } => 1.0 - FAMILIES[index](1.0 - t),
            Curve::Family { index, .. } if t < 0.5 => FAMILIES[index](2.0 * t) / 2.0,
            Curve::Family { index, .. } => 1.0 - FAMILIES[index](2.0 - 2.0 * t) / 2.0,
        }
    }
}

fn bezier(first: f64, second: f64, s: f64) -> f64 {
    3.0 * (1.0 - s) * s * ((1.0 - s) * first + s * second) + s * s * s
}

/// Finds the parameter for `x` by bisection. With control points between 0 and 1, the curve never decreases.
fn solve_bezier(first: f64, second: f64, x: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..20 {
        let middle = f64::midpoint(low, high);
        if bezier(first, second, middle) < x { low = middle } else { high = middle }
    }
    f64::midpoint(low, high)
}

/// Four parabolas, each a quarter as high as the one before.
fn bounce(t: f64) -> f64 {
    let arcs = [(1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375)];
    let (_, middle, base) = arcs.into_iter().find(|arc| t * 2.75 < arc.0).unwrap_or((2.75, 2.625, 0.984_375));
    (t * 2.75 - middle).powi(2) + base
}

/// One entry of a `transition`: `scale 120ms out-back 50ms`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition<'a> {
    /// The property to animate, or `None` for all properties.
    pub property: Option<&'a str>,
    /// How long it takes, in seconds.
    pub duration: f64,
    /// How long it waits before it starts, in seconds.
    pub delay: f64,
    /// Its curve.
    pub easing: Easing,
}

impl<'a> Transition<'a> {
    /// Parses a comma-separated list of transitions. `none` gives an empty list.
    pub fn parse_list(text: &'a str) -> impl Iterator<Item = Result<Self, ValueError>> {
        let entries = split_outside_brackets(text, |c| c == ',');
        entries.filter(|entry| !entry.eq_ignore_ascii_case("none")).map(Self::parse)
    }

    fn parse(text: &'a str) -> Result<Self, ValueError> {
        let malformed = || crate::Kind::Transition.mismatch(&format!("`{text}`"), None);
        let mut words = split_outside_brackets(text, char::is_whitespace).peekable();
        let property = words.next_if(|word| word.starts_with(char::is_alphabetic)).filter(|word| *word != "all");
        let time = |word: &str| scan::seconds(word).filter(|seconds| *seconds >= 0.0).ok_or_else(malformed);
        let duration = time(words.next().unwrap_or_default())?;
        let easing = words.next_if(|word| word.starts_with(char::is_alphabetic)).map(Easing::parse).transpose()?;
        let delay = words.next().map(time).transpose()?.unwrap_or_default();
        if words.next().is_some() {
            return Err(malformed());
        }
        Ok(Self { property, duration, delay, easing: easing.unwrap_or_default() })
    }
}

fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let splits = move |c: char| {
        is_inside = c == '(' || is_inside && c != ')';
        !is_inside && is_separator(c)
    };
    text.split(splits).map(str::trim).filter(|piece| !piece.is_empty())
}
