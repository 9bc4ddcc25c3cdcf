use std::rc::Rc;

use crate::{Text, WidgetId};

/// The nine points of a rectangle, row by row.
#[doc(hidden)]
pub const POINT_NAMES: &[&str] =
    &["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];

/// Names of targets, which no widget may take as its id.
#[doc(hidden)]
pub const RESERVED_IDS: [&str; 5] = ["parent", "screen", "safe", "keyboard", "pointer"];

/// Whether `name` is letters of any script, digits and `_`, and doesn't start with a digit.
pub fn is_id(name: &str) -> bool {
    let part = |c: char| c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c);
    name.chars().next().is_some_and(|first| !first.is_numeric()) && name.chars().all(part)
}

/// A share of something plus a distance: `12`, `50%` or `50%-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    /// The share, where 1 is the whole.
    pub fraction: f32,
    /// Logical units.
    pub units: f32,
}

impl Length {
    /// From both parts.
    #[inline]
    pub const fn new(fraction: f32, units: f32) -> Self {
        Self { fraction, units }
    }

    /// A plain distance.
    #[inline]
    pub const fn units(units: f32) -> Self {
        Self::new(0.0, units)
    }

    /// The distance, given the whole that the share is of.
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
    /// The screen less notches.
    Safe,
    /// The safe area less the soft keyboard.
    Keyboard,
    /// The pointer's position.
    Pointer,
    /// Another widget, as `find` takes it: `hint`, `first/label`, `bag:first`.
    Widget(Rc<Text>),
    /// Another widget, by its handle. A layout can't spell it.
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

    /// As a layout writes it.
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
    /// Where along the target, from its left or top.
    pub place: Length,
}
