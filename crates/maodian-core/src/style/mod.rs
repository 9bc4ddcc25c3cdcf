//! States, styles, themes and palettes: the property values that are not written on a widget itself.
//!
//! A widget's cascade is the list of [`Rules`] that apply to it. With the conditions that hold, it gives a [`Look`].
//! Both are shared and cached, so a change of state swaps a pointer and invalidates only what differs.

mod built_in;
mod cascade;
mod origin;
mod palette;
mod restyle;
mod rules;
mod states;
mod theme;

use std::collections::VecDeque;
use std::rc::Rc;

use maodian_data::Reads;
use maodian_value::Text;

use self::cascade::Cascades;
pub use self::origin::Origin;
pub(crate) use self::palette::Palette;
pub(crate) use self::restyle::OwnWhen;
pub(crate) use self::rules::{Condition, Rules, Setting, SettingValue, StyleSet, When};
pub use self::states::STATES;
use crate::tree::{Ix, Look, States};

#[derive(Default)]
pub(crate) struct Styles {
    pub blank: Rc<Look>,
    /// The default themes of the widget types.
    built_in: built_in::BuiltIn,
    /// From the theme file.
    pub theme: StyleSet,
    pub theme_file: Option<Text>,
    pub chosen_palette: Option<Text>,
    cascades: Cascades,
    /// The data that the cached looks were made from.
    reads: Reads,
    /// Restyling one widget can restyle others. They wait here, each with whether its cascade may have changed.
    queue: VecDeque<(Ix, bool)>,
    is_restyling: bool,
}

impl Styles {
    /// The outermost build has ended.
    pub(crate) fn end_build(&mut self) {
        self.cascades.forget_recent();
    }
}
