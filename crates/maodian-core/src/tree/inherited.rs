//! The properties that a widget takes from its parent unless it sets them.

use maodian_data::TextDirection;
use maodian_value::{Color, Text, Value};

use super::{Flags, Node};
use crate::props::{COLOR, DIRECTION, FILTER, FONT, FONT_SIZE, GREY, PAGE, SNAP, WORD_BREAK};
use crate::{Direction, Filter, Snap, WordBreak};

/// Shared with the parent by every widget that sets none of these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inherited {
    pub snap: Snap,
    pub mirrored: bool,
    pub text_direction: TextDirection,
    pub grey: bool,
    pub filter: Filter,
    pub color: Color,
    pub font_size: f32,
    pub font: Value,
    pub word_break: WordBreak,
    pub page: Text,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            snap: SNAP.common_default(),
            mirrored: DIRECTION.common_default() == Direction::RightToLeft,
            text_direction: TextDirection::OfLanguage,
            grey: GREY.common_default(),
            filter: FILTER.common_default(),
            color: COLOR.common_default(),
            font_size: FONT_SIZE.common_default(),
            font: FONT.common_default(),
            word_break: WORD_BREAK.common_default(),
            page: PAGE.common_default(),
        }
    }
}

impl Inherited {
    /// The values of a widget whose parent has `above`, or `None` if it sets none of its own.
    pub(crate) fn of(node: &Node, above: &Self, is_language_right_to_left: impl Fn() -> bool) -> Option<Self> {
        let keys = [
            SNAP.key(),
            DIRECTION.key(),
            GREY.key(),
            FILTER.key(),
            COLOR.key(),
            FONT_SIZE.key(),
            FONT.key(),
            WORD_BREAK.key(),
            PAGE.key(),
        ];
        if !keys.into_iter().any(|key| key.may_be_in(node.mask)) {
            return None;
        }
        let direction = node.get_if_set(DIRECTION);
        let text_direction = match direction {
            None => above.text_direction,
            // A widget keeps some of its parts from being mirrored. The text in them still runs as its own does.
            Some(Direction::LeftToRight) if node.is(Flags::PART) => above.text_direction,
            Some(Direction::LeftToRight) => TextDirection::LeftToRight,
            Some(Direction::RightToLeft) => TextDirection::RightToLeft,
            Some(Direction::Auto) => TextDirection::OfLanguage,
        };
        let mirrored = match direction {
            None => above.mirrored,
            Some(Direction::Auto) => is_language_right_to_left(),
            Some(direction) => direction == Direction::RightToLeft,
        };
        Some(Self {
            snap: node.get_if_set(SNAP).unwrap_or(above.snap),
            mirrored,
            text_direction,
            grey: node.get_if_set(GREY).unwrap_or(above.grey),
            filter: node.get_if_set(FILTER).unwrap_or(above.filter),
            color: node.get_if_set(COLOR).unwrap_or(above.color),
            font_size: node.get_if_set(FONT_SIZE).unwrap_or(above.font_size),
            font: node.get_if_set(FONT).unwrap_or_else(|| above.font.clone()),
            word_break: node.get_if_set(WORD_BREAK).unwrap_or(above.word_break),
            page: node.get_if_set(PAGE).unwrap_or_else(|| above.page.clone()),
        })
    }
}
