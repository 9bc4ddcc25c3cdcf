use std::sync::Arc;

/// What a draw does with its texture, before the vertex colour and the tint multiply the result. A baseline back end
/// takes all as [`Plain`](Self::Plain).
///
/// Below, `p` is the draw's [parameters](Self::parameters), and `texel` the premultiplied sample at `uv`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shading {
    /// `texel`.
    #[default]
    Plain,
    /// Red is `dot(p[0], texel)`, green `dot(p[1], texel)` and blue `dot(p[2], texel)`, each kept between 0 and the
    /// largest of `texel`'s four channels. Alpha stays.
    Colors([[f32; 4]; 3]),
    /// One direction of a Gaussian blur: `texel × p[0].z`, plus twelve more samples. Each of `p[1]` to `p[3]` holds two
    /// pairs of a distance and a weight, for the samples at `uv ± p[0].xy × distance`.
    Blur {
        /// One texel along the direction, in texture coordinates.
        step: [f32; 2],
        /// The standard deviation in texels, at most [`MAX_DEVIATION`](Self::MAX_DEVIATION).
        deviation: f32,
    },
    /// Reads the game's picture. If `p[0].x` is 1, `texel`'s colour goes from linear light to sRGB. Alpha is at least `p[0].y`.
    Scene {
        /// The texture holds linear light.
        is_linear: bool,
        /// Its alpha is to be ignored, as games leave anything there.
        is_opaque: bool,
    },
    /// `texel`'s colour, from sRGB to linear light. Only for a [linear output](crate::Output).
    Decode,
    /// Reads a texture that doesn't hold premultiplied sRGB values. `p[1]` is its width and height and their inverses.
    /// Each of the four texels around `uv` goes from linear light to sRGB if `p[0].y` is 1, and is then multiplied by
    /// its alpha if `p[0].x` is 1, before they are mixed. If there are weights for grey, `p[0].z` is 1, and red, green
    /// and blue become the result's dot product with those, which are `p[2]`.
    Convert(Conversion, Option<[f32; 4]>),
    /// One of the game's shaders, or `Plain` if the back end has none of that name. `p[0]` is its values, `p[1]` its
    /// colour and `p[2]` its area.
    Material(Arc<Material>),
    /// No quads are drawn: the game draws for itself. Such a draw is always in the last pass.
    Host(Arc<HostDraw>),
}

/// How a texture differs from one that holds premultiplied sRGB values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    /// Its width and height.
    pub size: [u32; 2],
    /// Its colours are not multiplied by its alpha.
    pub is_straight: bool,
    /// Sampling it gives linear light.
    pub is_linear: bool,
}

/// A use of one of the game's shaders.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What follows `host:` in the layout.
    pub name: String,
    /// The widget's `material-x`, `material-y`, `material-z` and `material-w`.
    pub values: [f32; 4],
    /// The widget's `material-color`, premultiplied.
    pub color: [f32; 4],
    /// The widget's rectangle in the texture: its left, top, width and height in texture coordinates.
    pub area: [f32; 4],
}

impl Material {
    /// A use with no values, of a whole texture.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), area: [0.0, 0.0, 1.0, 1.0], ..Self::default() }
    }
}

/// A place in the drawing order where the game draws. The draw's transform takes the widget's pixels to the screen,
/// its scissor is the clip, and its tint's alpha is the opacity.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HostDraw {
    /// The widget's `id`.
    pub id: String,
    /// The widget's handle, as a number.
    pub widget: u64,
    /// The widget's width and height in its own pixels.
    pub size: [f32; 2],
}

impl HostDraw {
    /// The place of one widget.
    pub fn new(id: &str, widget: u64, size: [f32; 2]) -> Self {
        Self { id: id.to_owned(), widget, size }
    }
}

impl Shading {
    /// The widest blur of one pass, whose samples then reach three deviations. A wider one shrinks the picture first.
    pub const MAX_DEVIATION: f32 = 4.0;

    /// The numbers that its shader reads.
    pub fn parameters(&self) -> [[f32; 4]; 4] {
        match self {
            Self::Colors([red, green, blue]) => [*red, *green, *blue, [0.0; 4]],
            Self::Blur { step, deviation } => blur_parameters(*step, *deviation),
            Self::Material(material) => [material.values, material.color, material.area, [0.0; 4]],
            Self::Scene { is_linear, is_opaque } => {
                [[f32::from(*is_linear), f32::from(*is_opaque), 0.0, 0.0], [0.0; 4], [0.0; 4], [0.0; 4]]
            }
            Self::Convert(Conversion { size, is_straight, is_linear }, grey) => {
                let [width, height] = size.map(|side| side.max(1) as f32);
                let switches = [*is_straight, *is_linear, grey.is_some(), false].map(f32::from);
                [switches, [width, height, 1.0 / width, 1.0 / height], grey.unwrap_or_default(), [0.0; 4]]
            }
            Self::Plain | Self::Decode | Self::Host(_) => [[0.0; 4]; 4],
        }
    }
}

/// One bilinear sample between two texels stands for both.
fn blur_parameters([du, dv]: [f32; 2], deviation: f32) -> [[f32; 4]; 4] {
    let bell = |distance: f32| (-0.5 * (distance / deviation.max(0.01)).powi(2)).exp();
    let total = 1.0 + 2.0 * (1..=12u8).map(|distance| bell(distance.into())).sum::<f32>();
    let pair_from = |near: f32| {
        let weight = bell(near) + bell(near + 1.0);
        [near + bell(near + 1.0) / weight.max(f32::MIN_POSITIVE), weight / total]
    };
    let two_pairs_from = |near: f32| {
        let [first, second] = [near, near + 2.0].map(pair_from);
        [first[0], first[1], second[0], second[1]]
    };
    [[du, dv, 1.0 / total, 0.0], two_pairs_from(1.0), two_pairs_from(5.0), two_pairs_from(9.0)]
}
