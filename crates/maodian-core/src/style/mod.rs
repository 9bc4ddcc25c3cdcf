//! States, styles, themes and palettes: the values that a widget doesn't spell out itself.
//!
//! The [`Rules`] that apply to a widget make its sheet, and a sheet with the conditions that hold makes a [`Look`].
//! Both are shared and cached, so a change of state swaps a pointer and invalidates only what differs.

mod dress;
mod origin;
mod palette;
mod rules;
mod sheet;
mod states;
mod theme;

use std::collections::VecDeque;
use std::rc::Rc;

use maodian_data::Reads;
use maodian_value::Text;

pub(crate) use self::dress::OwnWhen;
pub use self::origin::Origin;
pub(crate) use self::palette::Palette;
pub(crate) use self::rules::{Condition, Rules, Setting, Spelt, StyleSet, When};
use self::sheet::Sheets;
pub use self::states::STATES;
use crate::tree::{Ix, Look, States};

#[derive(Default)]
pub(crate) struct Styles {
    pub blank: Rc<Look>,
    /// From the widget types.
    pub built_in: StyleSet,
    /// How many types have given theirs.
    themed_types: Option<usize>,
    /// From the theme file.
    pub theme: StyleSet,
    pub theme_file: Option<Text>,
    pub chosen_palette: Option<Text>,
    sheets: Sheets,
    /// The data that the cached looks were made from.
    reads: Reads,
    /// Restyling one widget can restyle others. They wait here, each with whether its sheet may have changed.
    queue: VecDeque<(Ix, bool)>,
    is_restyling: bool,
}
