//! Colours by hue, saturation and brightness.

use maodian_core::Color;

/// Every component runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hsv {
    pub hue: f32,
    pub saturation: f32,
    pub brightness: f32,
    pub alpha: f32,
}

impl Hsv {
    pub(super) fn pure(hue: f32) -> Color {
        Self { hue, saturation: 1.0, brightness: 1.0, alpha: 1.0 }.to_color()
    }

    pub(super) fn to_color(self) -> Color {
        let byte = |share: f32| (share * 255.0).round() as u8;
        let channel = |offset: f32| {
            let sixths = (offset + self.hue * 6.0) % 6.0;
            byte(self.brightness * (1.0 - self.saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0)))
        };
        Color::rgba(channel(5.0), channel(3.0), channel(1.0), byte(self.alpha))
    }

    /// Sets the colour. Grey keeps the previous hue and black the previous saturation, since they define none.
    pub(super) fn set(&mut self, color: Color) {
        if self.to_color() == color {
            return;
        }
        let [r, g, b, alpha] = [color.r, color.g, color.b, color.a].map(|byte| f32::from(byte) / 255.0);
        let most = r.max(g).max(b);
        let least = r.min(g).min(b);
        if most > least {
            let (base, rise) = if most == r {
                (0.0, g - b)
            } else if most == g {
                (2.0, b - r)
            } else {
                (4.0, r - g)
            };
            self.hue = ((base + rise / (most - least)) / 6.0).rem_euclid(1.0);
        }
        if most > 0.0 {
            self.saturation = 1.0 - least / most;
        }
        self.brightness = most;
        self.alpha = alpha;
    }
}
