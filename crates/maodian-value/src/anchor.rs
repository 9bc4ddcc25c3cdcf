use std::rc::Rc;

use crate::{Text, WidgetId};

/// The names of a rectangle's nine anchor points, row by row from the top left.
pub const POINT_NAMES: &[&str] =
    &["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];

/// The names of the built-in anchor targets. No widget may use one as its id.
pub const RESERVED_IDS: [&str; 5] = ["parent", "screen", "safe", "keyboard", "pointer"];

/// Whether `name` is letters of any script, digits and `_`, and doesn't start with a digit.
pub fn is_id(name: &str) -> bool {
    let part = |c: char| c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c);
    name.chars().next().is_some_and(|first| !first.is_numeric()) && name.chars().all(part)
}

/// A fraction of a reference length plus a distance: `12`, `50%` or `50%-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    /// The fraction of the reference length, where 1 is all of it.
    pub fraction: f32,
    /// Logical units.
    pub units: f32,
}

impl Length {
    /// A length of `fraction` of the reference length plus `units`.
    #[inline]
    pub const fn new(fraction: f32, units: f32) -> Self {
        Self { fraction, units }
    }

    /// A plain distance.
    #[inline]
    pub const fn units(units: f32) -> Self {
        Self::new(0.0, units)
    }

    /// The length in logical units, where `whole` is the reference length.
    #[inline]
    pub fn of(self, whole: f32) -> f32 {
        self.fraction * whole + self.units
    }
}

/// What an anchor refers to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The widget's parent.
    #[default]
    Parent,
    /// The whole window.
    Screen,
    /// The screen without notches and other unsafe areas.
    Safe,
    /// The safe area without the part that the soft keyboard covers.
    Keyboard,
    /// The pointer's position.
    Pointer,
    /// Another widget, as `find` takes it: `hint`, `first/label`, `bag:first`.
    Widget(Rc<Text>),
    /// Another widget, by its handle. Only code can set this; layouts have no syntax for it.
    Handle(WidgetId),
}

impl Target {
    /// Reads a target's name.
    pub fn parse(name: &str) -> Option<Self> {
        let fixed = [Self::Parent, Self::Screen, Self::Safe, Self::Keyboard, Self::Pointer];
        if let Some(target) = fixed.into_iter().find(|target| target.name().eq_ignore_ascii_case(name)) {
            return Some(target);
        }
        let path = name.split_once(':').filter(|(layout, _)| !layout.is_empty()).map_or(name, |(_layout, path)| path);
        path.split('/').all(is_id).then(|| Self::Widget(Rc::new(name.into())))
    }

    /// The target's name, as written in a layout.
    pub fn name(&self) -> &str {
        match self {
            Self::Parent => "parent",
            Self::Screen => "screen",
            Self::Safe => "safe",
            Self::Keyboard => "keyboard",
            Self::Pointer => "pointer",
            Self::Widget(id) => id,
            Self::Handle(_) => "(a widget)",
        }
    }
}

/// An edge anchor: `hint.bottom+8`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edge {
    /// What it is anchored to.
    pub target: Target,
    /// The position along the target, measured from its left or top.
    pub place: Length,
}
