//! An emitter's properties.

use std::rc::Rc;

use maodian_core::{Kind, Value, Vec2};

maodian_core::keywords! {
    /// Where in its rectangle an emitter starts particles.
    pub(super) enum Area {
        /// Anywhere in it.
        Box = "box",
        /// At its middle.
        Point = "point",
        /// Anywhere in its ellipse.
        Ellipse = "ellipse",
        /// On its ellipse.
        Ring = "ring",
        /// On its four sides.
        Frame = "frame",
    }
}

maodian_core::properties! {
    pub(super) PARTICLES;

    /// Each particle's picture. Without one, it is a soft dot.
    SRC: Option<Rc<str>> = "src", Kind::Image, "none", [PAINT];
    /// Where in the widget particles start.
    EMITTER: Area = "emitter", Area::KIND, "box", [NOTIFY];
    /// Whether it emits while it is shown. When this becomes false, the particles that are out live on.
    PLAYING: bool = "playing", Kind::Bool, "true", [NOTIFY];
    /// How many particles it emits in a second. By default 20, or none if it has a `burst`.
    RATE: Option<f64> = "rate", Kind::Distance, "", [NOTIFY];
    /// How many particles it emits at once when it starts.
    BURST: i64 = "burst", Kind::Integer, "0", [NOTIFY];
    /// The time after which the `burst` is repeated. With 0, it is not.
    BURST_INTERVAL: f64 = "burst-interval", Kind::Time, "0", [NOTIFY];
    /// How long it emits for. With 0, for ever.
    DURATION: f64 = "duration", Kind::Time, "0", [NOTIFY];
    /// How long it seems to have run already when it starts.
    PREWARM: f64 = "prewarm", Kind::Time, "0", [NOTIFY];
    /// How long a particle lives: one time, or the least and the most.
    LIFE: Value = "life", Kind::Times, "1s", [NOTIFY];
    /// A particle's first speed, in units a second: one number, or the least and the most.
    SPEED: Vec2 = "speed", Kind::Pair, "40 80", [NOTIFY];
    /// The way that particles leave, in degrees clockwise from up.
    ANGLE: f32 = "angle", Kind::Angle, "0", [NOTIFY];
    /// The width of the fan around `angle` that they leave in, in degrees.
    SPREAD: f32 = "spread", Kind::Angle, "360", [NOTIFY];
    /// What a second adds to their speed, right and down: `0 300`.
    GRAVITY: Vec2 = "gravity", Kind::Pair, "0 0", [NOTIFY];
    /// How fast they slow down. With 1, they lose 63% of their speed in a second.
    DRAG: f32 = "drag", Kind::Distance, "0", [NOTIFY];
    /// What a second adds to their speed towards the widget's middle. Below 0, it pushes them away.
    ATTRACTION: f32 = "attraction", Kind::Number, "0", [NOTIFY];
    /// What a second adds to their speed clockwise around the widget's middle.
    SWIRL: f32 = "swirl", Kind::Number, "0", [NOTIFY];
    /// A particle's width: one number, or the least and the most.
    PARTICLE_SIZE: Vec2 = "particle-size", Kind::Pair, "8", [NOTIFY];
    /// Factors for its size, spread evenly over its life: `0 1 1 0`.
    SIZE_CURVE: Value = "size-curve", Kind::Numbers, "1", [NOTIFY];
    /// Colours that multiply its picture, spread evenly over its life: `white gold #f000`.
    COLOR_CURVE: Value = "color-curve", Kind::Colors, "white white transparent", [NOTIFY];
    /// Colours of which each particle takes one at random, to multiply its `color-curve`.
    COLORS: Value = "colors", Kind::Colors, "white", [NOTIFY];
    /// A particle's first rotation, in degrees: one number, or the least and the most.
    PARTICLE_ROTATE: Vec2 = "particle-rotate", Kind::Pair, "0", [NOTIFY];
    /// How fast it turns, in degrees a second: one number, or the least and the most.
    SPIN: Vec2 = "spin", Kind::Pair, "0", [NOTIFY];
    /// Turns each picture so that its right side points the way that it moves, for sparks and rain.
    ORIENT: bool = "orient", Kind::Bool, "false", [NOTIFY];
    /// Leaves the particles where they are on the screen when the widget moves.
    TRAIL: bool = "trail", Kind::Bool, "false", [NOTIFY];
    /// The same seed gives the same particles each time that it starts.
    SEED: i64 = "seed", Kind::Integer, "0", [NOTIFY];
    /// The most particles alive at once, up to 100,000. No more are emitted while that many are.
    MAX_COUNT: i64 = "max-count", Kind::Integer, "10000", [NOTIFY];
    /// How many particles are alive.
    COUNT: i64 = "count", Kind::Integer, "0", [] [READ_ONLY];
}
