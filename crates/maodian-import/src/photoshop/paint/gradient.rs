//! Photoshop's gradients.

use std::f32::consts::TAU;

use crate::photoshop::file::color::Colors;
use crate::photoshop::file::descriptor::Value;
use crate::spelling::{color, number};
use crate::{Error, Result};

const RAMP_LENGTH: usize = 1024;
const MAX_CSS_STOPS: usize = 32;
/// Places along a gradient, and its smoothness, are stored as parts of this.
const WHOLE: f32 = 4096.0;

#[derive(Clone, Copy)]
enum Form {
    Linear,
    Radial,
    Angle,
    Reflected,
    Diamond,
}

struct Stop {
    place: f32,
    /// Where the colour is halfway from the stop before, as a fraction of the distance.
    midpoint: f32,
    color: [f32; 4],
}

pub(super) struct Gradient {
    form: Form,
    centre: [f32; 2],
    /// The cosine and sine of its angle, divided by half its length.
    axis: [f32; 2],
    ramp: Vec<[u8; 4]>,
}

impl Gradient {
    /// The gradient of a fill or an overlay, laid over a box.
    pub(super) fn new(settings: &Value, [left, top, right, bottom]: [f32; 4], colors: &Colors) -> Result<Self> {
        let gradient = settings.get("Grad");
        let color_stops = stops(gradient.get("Clrs"), |stop| colors.of(stop.get("Clr")).map(f32::from));
        let alpha_stops = stops(gradient.get("Trns"), |stop| [stop.get("Opct").fraction() * 255.0; 4]);
        if color_stops.is_empty() {
            return Err(Error::new("its gradient is made of noise"));
        }
        let smoothness = (gradient.get("Intr").number_or(WHOLE) / WHOLE).clamp(0.0, 1.0);
        let mut ramp: Vec<_> = (0..RAMP_LENGTH)
            .map(|index| {
                let place = index as f32 / (RAMP_LENGTH - 1) as f32;
                let [red, green, blue, _] = sample(&color_stops, place, smoothness);
                [red, green, blue, sample(&alpha_stops, place, smoothness)[3]].map(|part| part.round() as u8)
            })
            .collect();
        if settings.get("Rvrs").is_true() {
            ramp.reverse();
        }

        let (width, height) = (right - left, bottom - top);
        let (sine, cosine) = settings.get("Angl").number_or(90.0).to_radians().sin_cos();
        // It is as long as the line through the box's centre at its angle.
        let length = (width / cosine.abs()).min(height / sine.abs()) * settings.get("Scl").number_or(100.0) / 100.0;
        let offset = |key| 0.5 + settings.get("Ofst").get(key).number_or(0.0) / 100.0;
        let form = match settings.get("Type").text() {
            "Rdl" | "radial" => Form::Radial,
            "Angl" | "angle" => Form::Angle,
            "Rflc" | "reflected" => Form::Reflected,
            "Dmnd" | "diamond" => Form::Diamond,
            _ => Form::Linear,
        };
        let centre = [left + width * offset("Hrzn"), top + height * offset("Vrtc")];
        Ok(Self { form, centre, axis: [cosine, sine].map(|part| part * 2.0 / length.max(0.01)), ramp })
    }

    pub(super) fn at(&self, x: i32, y: i32) -> [u8; 4] {
        let (right, up) = (x as f32 - self.centre[0], self.centre[1] - y as f32);
        let [cosine, sine] = self.axis;
        let (along, across) = (right * cosine + up * sine, right * sine - up * cosine);
        let place = match self.form {
            Form::Linear => (along + 1.0) / 2.0,
            Form::Radial => along.hypot(across),
            Form::Angle => (across.atan2(along) / TAU).rem_euclid(1.0),
            Form::Reflected => along.abs(),
            Form::Diamond => along.abs() + across.abs(),
        };
        self.ramp[((place * (RAMP_LENGTH - 1) as f32).round() as usize).min(RAMP_LENGTH - 1)]
    }
}

/// A linear gradient as CSS writes it, through its colour stops and without its smoothing, scale or opacity.
pub(crate) fn linear_in_css(settings: &Value, colors: &Colors) -> Option<String> {
    let stops = stops(settings.get("Grad").get("Clrs"), |stop| colors.of(stop.get("Clr")).map(f32::from));
    if !matches!(settings.get("Type").text(), "" | "Lnr" | "linear") || !(2..=MAX_CSS_STOPS).contains(&stops.len()) {
        return None;
    }
    let turn = if settings.get("Rvrs").is_true() { 270.0 } else { 90.0 };
    let angle = number((turn - settings.get("Angl").number_or(90.0)).rem_euclid(360.0));
    let spell = |stop: &Stop| format!("{} {}%", color(stop.color.map(|part| part as u8)), (stop.place * 100.0).round());
    Some(format!("linear-gradient({angle}deg, {})", stops.iter().map(spell).collect::<Vec<_>>().join(", ")))
}

fn stops(list: &Value, color: impl Fn(&Value) -> [f32; 4]) -> Vec<Stop> {
    let stop = |stop: &Value| Stop {
        place: stop.get("Lctn").number_or(0.0) / WHOLE,
        midpoint: (stop.get("Mdpn").number_or(50.0) / 100.0).clamp(0.01, 0.99),
        color: color(stop),
    };
    let mut stops: Vec<_> = list.items().iter().map(stop).collect();
    stops.sort_by(|a, b| a.place.total_cmp(&b.place));
    stops
}

/// Full smoothness is a Catmull-Rom spline through the stops, and none is straight lines.
fn sample(stops: &[Stop], place: f32, smoothness: f32) -> [f32; 4] {
    let next = stops.partition_point(|stop| stop.place <= place);
    let (Some(from), Some(to)) = (next.checked_sub(1).map(|index| &stops[index]), stops.get(next)) else {
        return stops.get(next).or(stops.last()).map_or([255.0; 4], |stop| stop.color);
    };
    let (before, after) = (&stops[next.saturating_sub(2)], stops.get(next + 1).unwrap_or(to));
    let even = (place - from.place) / (to.place - from.place);
    let t = if even < to.midpoint { even / to.midpoint / 2.0 } else { 1.0 - (1.0 - even) / (1.0 - to.midpoint) / 2.0 };
    [0, 1, 2, 3].map(|part| {
        let [a, b, c, d] = [before, from, to, after].map(|stop| stop.color[part]);
        let straight = b + (c - b) * t;
        let curved = b + t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))) / 2.0;
        straight + (curved - straight) * smoothness
    })
}
