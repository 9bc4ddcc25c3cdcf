//! Converts every colour mode to sRGB.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use super::bytes::damaged;
use super::channels::{encode_srgb, to_byte};
use super::descriptor::Value;
use crate::Result;
use crate::photoshop::paint::blend::luminosity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Also the bitmap mode, whose samples are 0 or 255.
    Grey,
    Indexed,
    Rgb,
    Cmyk,
    /// Inks, of which the first three are taken as cyan, magenta and yellow.
    Multichannel,
    /// Stored as grey. The inks are in an undocumented format.
    Duotone,
    Lab,
}

impl Mode {
    pub(crate) fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            0 | 1 => Self::Grey,
            2 => Self::Indexed,
            3 => Self::Rgb,
            4 => Self::Cmyk,
            7 => Self::Multichannel,
            8 => Self::Duotone,
            9 => Self::Lab,
            _ => return Err(damaged("its colour mode is unknown")),
        })
    }

    /// How many channels make a colour.
    pub(crate) fn channels(self) -> usize {
        match self {
            Self::Grey | Self::Indexed | Self::Duotone => 1,
            Self::Rgb | Self::Multichannel | Self::Lab => 3,
            Self::Cmyk => 4,
        }
    }
}

/// What gives a file's numbers their colours.
#[derive(Clone)]
pub(crate) struct Colors {
    pub mode: Mode,
    /// For the indexed mode.
    pub palette: Vec<[u8; 4]>,
    /// From the file's CMYK profile.
    pub inks: Option<Arc<Transform8BitExecutor>>,
}

pub(super) fn ink_transform(profile: &[u8]) -> Option<Arc<Transform8BitExecutor>> {
    let profile = ColorProfile::new_from_slice(profile).ok().filter(|it| it.color_space == DataColorSpace::Cmyk)?;
    // Four inks have the layout of RGBA.
    profile
        .create_transform_8bit(Layout::Rgba, &ColorProfile::new_srgb(), Layout::Rgb, TransformOptions::default())
        .ok()
}

impl Colors {
    /// Turns pixels that hold the mode's channels into RGBA.
    pub(crate) fn convert(&self, pixels: &mut [[u8; 4]]) {
        if self.mode == Mode::Cmyk {
            return self.convert_inks(pixels);
        }
        for pixel in pixels {
            let [first, second, third, _] = *pixel;
            *pixel = match self.mode {
                Mode::Grey | Mode::Duotone => [first, first, first, 255],
                Mode::Indexed => self.palette.get(usize::from(first)).copied().unwrap_or([0, 0, 0, 255]),
                Mode::Lab => from_lab(f32::from(first) / 2.55, f32::from(second) - 128.0, f32::from(third) - 128.0),
                Mode::Rgb | Mode::Multichannel | Mode::Cmyk => [first, second, third, 255],
            };
        }
    }

    /// In the file, 255 means no ink.
    fn convert_inks(&self, pixels: &mut [[u8; 4]]) {
        for batch in pixels.chunks_mut(4096) {
            let amounts: Vec<u8> = batch.as_flattened().iter().map(|sample| 255 - sample).collect();
            let mut exact = vec![[0; 3]; batch.len()];
            let is_exact =
                self.inks.as_ref().is_some_and(|it| it.transform(&amounts, exact.as_flattened_mut()).is_ok());
            for (pixel, exact) in batch.iter_mut().zip(exact) {
                let estimate = [0, 1, 2].map(|ink| (u32::from(pixel[ink]) * u32::from(pixel[3]) / 255) as u8);
                let [red, green, blue] = if is_exact { exact } else { estimate };
                *pixel = [red, green, blue, 255];
            }
        }
    }

    /// The colour of amounts of cyan, magenta, yellow and black, from 0 to 1.
    pub(crate) fn of_inks(&self, amounts: [f32; 4]) -> [u8; 4] {
        let mut pixel = [amounts.map(|amount| to_byte(1.0 - amount))];
        self.convert_inks(&mut pixel);
        pixel[0]
    }

    /// The colour that a descriptor gives in any of its models, or else black.
    pub(crate) fn of(&self, color: &Value) -> [u8; 4] {
        let [red, green, blue, alpha] = self.in_its_model(color);
        if !matches!(self.mode, Mode::Grey | Mode::Duotone) {
            return [red, green, blue, alpha];
        }
        // A fill keeps its colour's settings when its document is made grey.
        let grey = to_byte(luminosity([red, green, blue].map(|part| f32::from(part) / 255.0)));
        [grey, grey, grey, alpha]
    }

    fn in_its_model(&self, color: &Value) -> [u8; 4] {
        let part = |key| color.get(key).number_or(0.0);
        let has = |key| color.get(key).exists();
        let rgb = if has("Rd") {
            ["Rd", "Grn", "Bl"].map(|key| part(key) / 255.0)
        } else if has("redFloat") {
            ["redFloat", "greenFloat", "blueFloat"].map(|key| encode_srgb(part(key)))
        } else if has("Gry") {
            [1.0 - part("Gry") / 100.0; 3]
        } else if has("Cyn") {
            return self.of_inks(["Cyn", "Mgnt", "Ylw", "Blck"].map(|key| part(key) / 100.0));
        } else if has("Lmnc") {
            return from_lab(part("Lmnc"), part("A"), part("B"));
        } else {
            let (hue, saturation, brightness) = (part("H") / 60.0, part("Strt") / 100.0, part("Brgh") / 100.0);
            [5.0, 3.0, 1.0].map(|shift: f32| {
                let sector = (shift + hue).rem_euclid(6.0);
                brightness * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
            })
        };
        let [red, green, blue] = rgb.map(to_byte);
        [red, green, blue, 255]
    }
}

/// Photoshop's Lab is relative to the white point D50.
fn from_lab(lightness: f32, a: f32, b: f32) -> [u8; 4] {
    const XYZ_TO_SRGB: [[f32; 3]; 3] =
        [[3.133_856, -1.616_867, -0.490_615], [-0.978_768, 1.916_142, 0.033_454], [0.071_945, -0.228_991, 1.405_243]];
    let expand = |value: f32| if value > 6.0 / 29.0 { value.powi(3) } else { (value - 4.0 / 29.0) * 108.0 / 841.0 };
    let level = (lightness + 16.0) / 116.0;
    let [x, y, z] = [0.964_22 * expand(level + a / 500.0), expand(level), 0.825_21 * expand(level - b / 200.0)];
    let [red, green, blue] = XYZ_TO_SRGB.map(|row| to_byte(encode_srgb(row[0] * x + row[1] * y + row[2] * z)));
    [red, green, blue, 255]
}
