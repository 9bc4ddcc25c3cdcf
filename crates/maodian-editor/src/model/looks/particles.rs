//! Emitters to start from.

/// A ready-made emitter. Its title is the message `particles-NAME`.
pub(crate) struct Preset {
    pub(crate) name: &'static str,
    pub(crate) icon: &'static str,
    pub(crate) values: &'static [(&'static str, &'static str)],
}

/// The pairs that are a least and a greatest value, rather than an x and a y.
pub(crate) const RANGES: [&str; 5] = ["life", "speed", "particle-size", "particle-rotate", "spin"];

pub(crate) const PRESETS: [Preset; 8] = [
    Preset {
        name: "sparkle",
        icon: "sparkles",
        values: &[
            ("rate", "30"),
            ("prewarm", "1s"),
            ("life", "0.6s 1.2s"),
            ("speed", "4 20"),
            ("particle-size", "8 20"),
            ("size-curve", "0 1 0"),
            ("colors", "white gold"),
            ("blend", "add"),
        ],
    },
    Preset {
        name: "burst",
        icon: "sun",
        values: &[
            ("emitter", "point"),
            ("burst", "90"),
            ("life", "0.6s 1.2s"),
            ("speed", "200 600"),
            ("drag", "2.5"),
            ("particle-size", "10 24"),
            ("size-curve", "1 0.8 0"),
            ("color-curve", "white gold #ff600000"),
            ("blend", "add"),
        ],
    },
    Preset {
        name: "confetti",
        icon: "party-popper",
        values: &[
            ("emitter", "point"),
            ("burst", "120"),
            ("life", "1.4s 2.2s"),
            ("speed", "300 700"),
            ("spread", "80"),
            ("gravity", "0 500"),
            ("drag", "2"),
            ("particle-size", "8 14"),
            ("spin", "-360 360"),
            ("colors", "gold tomato skyblue limegreen violet"),
        ],
    },
    Preset {
        name: "fire",
        icon: "flame",
        values: &[
            ("emitter", "ellipse"),
            ("rate", "90"),
            ("prewarm", "1s"),
            ("life", "0.6s 1.1s"),
            ("speed", "50 120"),
            ("spread", "24"),
            ("gravity", "0 -80"),
            ("particle-size", "28 52"),
            ("size-curve", "0.5 1 0.2"),
            ("color-curve", "#ffb04080 #ff500060 #c0100000"),
            ("blend", "add"),
        ],
    },
    Preset {
        name: "smoke",
        icon: "cloud",
        values: &[
            ("emitter", "ellipse"),
            ("rate", "16"),
            ("prewarm", "2s"),
            ("life", "2s 3s"),
            ("speed", "24 48"),
            ("spread", "40"),
            ("particle-size", "50 80"),
            ("size-curve", "0.4 1 1.6"),
            ("color-curve", "transparent #a0a4b070 transparent"),
        ],
    },
    Preset {
        name: "snow",
        icon: "snowflake",
        values: &[
            ("rate", "24"),
            ("prewarm", "3s"),
            ("life", "3s 5s"),
            ("speed", "24 56"),
            ("angle", "180"),
            ("spread", "50"),
            ("particle-size", "5 12"),
            ("color-curve", "transparent white white transparent"),
        ],
    },
    Preset {
        name: "glow",
        icon: "square-dashed",
        values: &[
            ("emitter", "frame"),
            ("rate", "140"),
            ("prewarm", "1s"),
            ("life", "0.6s 1.2s"),
            ("speed", "4 18"),
            ("particle-size", "12 28"),
            ("size-curve", "0.3 1 0"),
            ("color-curve", "white gold transparent"),
            ("blend", "add"),
        ],
    },
    Preset {
        name: "vortex",
        icon: "tornado",
        values: &[
            ("emitter", "ring"),
            ("rate", "80"),
            ("prewarm", "1s"),
            ("life", "1s 1.4s"),
            ("speed", "0"),
            ("drag", "1.5"),
            ("attraction", "260"),
            ("swirl", "160"),
            ("particle-size", "8 16"),
            ("color-curve", "transparent violet deepskyblue transparent"),
            ("blend", "add"),
        ],
    },
];

impl Preset {
    /// Each attribute that any preset sets, with this one's value for it.
    pub(crate) fn attributes(&self) -> Vec<(&'static str, Option<&'static str>)> {
        let mut attributes: Vec<_> = self.values.iter().map(|(name, value)| (*name, Some(*value))).collect();
        for (name, _) in PRESETS.iter().flat_map(|preset| preset.values) {
            if attributes.iter().all(|(known, _)| known != name) {
                attributes.push((name, None));
            }
        }
        attributes
    }
}
