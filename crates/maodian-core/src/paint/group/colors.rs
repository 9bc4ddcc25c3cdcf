//! The colour matrices of CSS's filter functions, with the numbers of the Filter Effects specification.
//!
//! Each row gives one channel from premultiplied red, green, blue and alpha, so its last number is an offset.

use std::array;

use maodian_value::{Adjustment, Color};

pub(super) type Matrix = [[f32; 4]; 3];

const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];
const SEPIA: [[f32; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
/// What the sine of a hue's rotation adds.
const QUARTER_TURN: [[f32; 3]; 3] = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];

pub(super) fn matrix_of(adjustment: Adjustment, amount: f32) -> Matrix {
    match adjustment {
        Adjustment::Brightness => stretch(amount, 0.0),
        Adjustment::Contrast => stretch(amount, 0.5 - amount / 2.0),
        Adjustment::Invert => stretch(1.0 - 2.0 * amount, amount),
        Adjustment::Grayscale => towards([LUMINANCE; 3], amount),
        Adjustment::Saturate => towards([LUMINANCE; 3], 1.0 - amount),
        Adjustment::Sepia => towards(SEPIA, amount),
        Adjustment::HueRotate => {
            let (sine, cosine) = amount.to_radians().sin_cos();
            let faded = towards([LUMINANCE; 3], 1.0 - cosine);
            from_fn(|row, column| faded[row][column] + QUARTER_TURN[row][column] * sine, 0.0)
        }
        _ => stretch(1.0, 0.0),
    }
}

/// Gives every pixel this colour, and keeps its alpha.
pub(super) fn flat_color(color: Color) -> Matrix {
    [color.r, color.g, color.b].map(|channel| [0.0, 0.0, 0.0, f32::from(channel) / 255.0])
}

fn from_fn(weight: impl Fn(usize, usize) -> f32, offset: f32) -> Matrix {
    array::from_fn(|row| [weight(row, 0), weight(row, 1), weight(row, 2), offset])
}

fn stretch(factor: f32, offset: f32) -> Matrix {
    from_fn(|row, column| if row == column { factor } else { 0.0 }, offset)
}

/// `share` of the way from no change to `goal`.
fn towards(goal: [[f32; 3]; 3], share: f32) -> Matrix {
    from_fn(|row, column| f32::from(row == column) * (1.0 - share) + goal[row][column] * share, 0.0)
}
