//! Photoshop's blend modes.

type Color = [f32; 3];

/// How a colour is combined with the one behind it. The functions take the one behind first.
#[derive(Clone, Copy)]
enum Formula {
    EachChannel(fn(f32, f32) -> f32),
    WholeColor(fn(Color, Color) -> Color),
}

#[derive(Clone, Copy)]
pub(crate) struct Blend {
    /// As Photoshop shows it.
    pub name: &'static str,
    /// In a layer's record.
    key: &'static [u8; 4],
    /// In an effect's descriptor, where the name without its spaces is also found.
    code: &'static str,
    formula: Formula,
}

const fn each(name: &'static str, key: &'static [u8; 4], code: &'static str, formula: fn(f32, f32) -> f32) -> Blend {
    Blend { name, key, code, formula: Formula::EachChannel(formula) }
}

const fn whole(
    name: &'static str,
    key: &'static [u8; 4],
    code: &'static str,
    formula: fn(Color, Color) -> Color,
) -> Blend {
    Blend { name, key, code, formula: Formula::WholeColor(formula) }
}

const MODES: [Blend; 26] = [
    Blend::NORMAL,
    each("Darken", b"dark", "Drkn", f32::min),
    each("Multiply", b"mul ", "Mltp", |behind, own| behind * own),
    each("Color Burn", b"idiv", "CBrn", burn),
    each("Linear Burn", b"lbrn", "", |behind, own| behind + own - 1.0),
    whole("Darker Color", b"dkCl", "", |behind, own| if luminosity(own) < luminosity(behind) { own } else { behind }),
    each("Lighten", b"lite", "Lghn", f32::max),
    each("Screen", b"scrn", "Scrn", screen),
    each("Color Dodge", b"div ", "CDdg", dodge),
    each("Linear Dodge", b"lddg", "", |behind, own| behind + own),
    whole("Lighter Color", b"lgCl", "", |behind, own| if luminosity(own) > luminosity(behind) { own } else { behind }),
    each("Overlay", b"over", "Ovrl", |behind, own| hard_light(own, behind)),
    each("Soft Light", b"sLit", "SftL", soft_light),
    each("Hard Light", b"hLit", "HrdL", hard_light),
    each("Vivid Light", b"vLit", "", vivid_light),
    each("Linear Light", b"lLit", "", |behind, own| behind + 2.0 * own - 1.0),
    each("Pin Light", b"pLit", "", |behind, own| behind.min(2.0 * own).max(2.0 * own - 1.0)),
    each("Hard Mix", b"hMix", "", |behind, own| if behind + own >= 1.0 && behind > 0.0 { 1.0 } else { 0.0 }),
    each("Difference", b"diff", "Dfrn", |behind, own| (behind - own).abs()),
    each("Exclusion", b"smud", "Xclu", |behind, own| behind + own - 2.0 * behind * own),
    each("Subtract", b"fsub", "blendSubtraction", |behind, own| behind - own),
    each("Divide", b"fdiv", "blendDivide", |behind, own| behind / own.max(f32::EPSILON)),
    whole("Hue", b"hue ", "H", |behind, own| with_luminosity(with_saturation(own, behind), behind)),
    whole("Saturation", b"sat ", "Strt", |behind, own| with_luminosity(with_saturation(behind, own), behind)),
    whole("Color", b"colr", "Clr", |behind, own| with_luminosity(own, behind)),
    whole("Luminosity", b"lum ", "Lmns", with_luminosity),
];

impl Blend {
    pub(crate) const NORMAL: Self = each("Normal", b"norm", "Nrml", |_, own| own);

    pub(crate) fn of_layer(key: [u8; 4]) -> Option<Self> {
        MODES.into_iter().find(|mode| *mode.key == key)
    }

    pub(crate) fn of_effect(code: &str) -> Self {
        let is_named = |mode: &Self| mode.code == code || mode.name.replace(' ', "").eq_ignore_ascii_case(code);
        MODES.into_iter().find(|mode| !code.is_empty() && is_named(mode)).unwrap_or(Self::NORMAL)
    }

    pub(crate) fn is_normal(self) -> bool {
        self.key == Self::NORMAL.key
    }

    /// The value of a widget's `blend` that does the same.
    pub(crate) fn keyword(self) -> Option<&'static str> {
        match self.key {
            b"norm" => Some("normal"),
            b"lddg" => Some("add"),
            b"mul " => Some("multiply"),
            b"scrn" => Some("screen"),
            _ => None,
        }
    }

    pub(crate) fn apply(self, behind: Color, own: Color) -> Color {
        let color = match self.formula {
            Formula::EachChannel(formula) => [0, 1, 2].map(|channel| formula(behind[channel], own[channel])),
            Formula::WholeColor(formula) => formula(behind, own),
        };
        color.map(|channel| channel.clamp(0.0, 1.0))
    }
}

fn screen(behind: f32, own: f32) -> f32 {
    behind + own - behind * own
}

fn burn(behind: f32, own: f32) -> f32 {
    1.0 - (1.0 - behind) / own.max(f32::EPSILON)
}

fn dodge(behind: f32, own: f32) -> f32 {
    behind / (1.0 - own).max(f32::EPSILON)
}

fn hard_light(behind: f32, own: f32) -> f32 {
    if own <= 0.5 { 2.0 * behind * own } else { screen(behind, 2.0 * own - 1.0) }
}

fn soft_light(behind: f32, own: f32) -> f32 {
    let lightest = if behind <= 0.25 { ((16.0 * behind - 12.0) * behind + 4.0) * behind } else { behind.sqrt() };
    let reach = if own <= 0.5 { behind * (1.0 - behind) } else { lightest - behind };
    behind + (2.0 * own - 1.0) * reach
}

fn vivid_light(behind: f32, own: f32) -> f32 {
    if own <= 0.5 { burn(behind, 2.0 * own) } else { dodge(behind, 2.0 * own - 1.0) }
}

pub(crate) fn luminosity([red, green, blue]: Color) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Color) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `color` as light as `model`, and moved towards grey if it would leave the range.
fn with_luminosity(color: Color, model: Color) -> Color {
    let level = luminosity(model);
    let color = color.map(|channel| channel + level - luminosity(color));
    let (least, most) = extremes(color);
    let fit_below = if least < 0.0 { level / (level - least) } else { 1.0 };
    let fit_above = if most > 1.0 { (1.0 - level) / (most - level).max(f32::EPSILON) } else { 1.0 };
    color.map(|channel| level + (channel - level) * fit_below.min(fit_above))
}

/// `color` as saturated as `model`.
fn with_saturation(color: Color, model: Color) -> Color {
    let ((least, most), (model_least, model_most)) = (extremes(color), extremes(model));
    color.map(|channel| (channel - least) * (model_most - model_least) / (most - least).max(f32::EPSILON))
}
