/// How a draw's colours combine with those already in its target. A baseline back end uses [`Over`](Self::Over) for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// They cover what is there.
    #[default]
    Over,
    /// They darken what is there, and leave its alpha.
    Multiply,
    /// They lighten what is there.
    Screen,
    /// They show only where the target is still transparent.
    Under,
    /// They replace what is there, cut by its alpha.
    Inside,
    /// They replace what is there, cut by the opposite of its alpha.
    Outside,
    /// They replace what is there.
    Replace,
    /// Gives a picture that has the effect of `Multiply` when it is drawn over what the target held. It has no
    /// [factors](Self::factors) of its own: only the passes that are baked for the baseline tier use it.
    MultiplyAsOver,
    /// The same for `Screen`.
    ScreenAsOver,
}

/// What one side of a blend is multiplied by. The two products are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "every graphics API has these names")]
pub enum BlendFactor {
    Zero,
    One,
    OneMinusSourceColor,
    OneMinusSourceAlpha,
    TargetColor,
    TargetAlpha,
    OneMinusTargetAlpha,
}

impl BlendMode {
    /// The factors of the source's colour, the target's colour, the source's alpha and the target's alpha.
    pub fn factors(self) -> [BlendFactor; 4] {
        use BlendFactor::*;
        match self {
            Self::Over | Self::MultiplyAsOver | Self::ScreenAsOver => {
                [One, OneMinusSourceAlpha, One, OneMinusSourceAlpha]
            }
            Self::Multiply => [TargetColor, OneMinusSourceAlpha, Zero, One],
            Self::Screen => [One, OneMinusSourceColor, One, OneMinusSourceAlpha],
            Self::Under => [OneMinusTargetAlpha, One, OneMinusTargetAlpha, One],
            Self::Inside => [TargetAlpha, Zero, TargetAlpha, Zero],
            Self::Outside => [OneMinusTargetAlpha, Zero, OneMinusTargetAlpha, Zero],
            Self::Replace => [One, Zero, One, Zero],
        }
    }
}
