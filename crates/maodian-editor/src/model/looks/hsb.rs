//! Colours by hue, saturation and brightness, in the units that their fields show.

use maodian::Color;

/// A hue in degrees, and a saturation and a brightness in percent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hsb(pub(crate) [f32; 3]);

impl Hsb {
    pub(crate) fn to_color(self, alpha: u8) -> Color {
        let [hue, saturation, brightness] = self.0;
        let hwb = format!("hwb({hue} {}% {}%)", (100.0 - saturation) * brightness / 100.0, 100.0 - brightness);
        Color { a: alpha, ..Color::parse(&hwb).unwrap_or_default() }
    }

    /// Follows a colour. What the colour doesn't decide stays, such as the hue of a grey.
    pub(crate) fn follow(&mut self, color: Color) {
        if self.to_color(color.a) == color {
            return;
        }
        let [red, green, blue] = [color.r, color.g, color.b].map(f32::from);
        let most = red.max(green).max(blue);
        let range = most - red.min(green).min(blue);
        let [hue, saturation, brightness] = &mut self.0;
        if range > 0.0 {
            let sectors = [(red, 0.0, green - blue), (green, 120.0, blue - red), (blue, 240.0, red - green)];
            let (_, middle, lean) = sectors.into_iter().find(|sector| sector.0 == most).unwrap_or_default();
            *hue = (middle + 60.0 * lean / range).rem_euclid(360.0);
        }
        if most > 0.0 {
            *saturation = range / most * 100.0;
        }
        *brightness = most / 2.55;
    }
}
