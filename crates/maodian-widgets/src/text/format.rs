//! The formats that markup can give a run of text.

use std::rc::Rc;

use maodian_core::text::TextPosition;
use maodian_core::{Color, Stroke, Value};

use super::picture::Picture;
use crate::caption::TextAlign;

/// Bold, colour and the like. It is small, because coloured source code has one for every token.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Format {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
    pub color: Option<Color>,
    pub extras: Option<Rc<Extras>>,
}

/// The less common formats, which are allocated only for text that has one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Extras {
    pub size: Option<f32>,
    /// A value of the `font` property.
    pub font: Option<Value>,
    pub outline: Option<Stroke>,
    pub link: Option<Link>,
    /// It applies to the whole paragraph.
    pub align: Option<TextAlign>,
    pub position: TextPosition,
    pub ruby: Option<Reading>,
    /// The text is then one [`OBJECT`] for each copy of the image.
    pub image: Option<Picture>,
}

/// The character that stands for an image.
pub(super) const OBJECT: char = '\u{FFFC}';

/// A link's target. It is equal only to its own clones, so that two links to one item stay two.
#[derive(Clone, Debug)]
pub(super) struct Link(pub Rc<str>);

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// What a `[ruby]` shows over its text. It is equal only to its own clones, so that two neighbours stay two.
#[derive(Clone, Debug)]
pub(super) struct Reading(pub Rc<str>);

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Format {
    pub(super) fn colored(color: Color) -> Self {
        Self { color: Some(color), ..Self::default() }
    }

    pub(super) fn size(&self) -> Option<f32> {
        self.extras.as_ref()?.size
    }

    pub(super) fn font(&self) -> Option<&Value> {
        self.extras.as_ref()?.font.as_ref()
    }

    pub(super) fn outline(&self) -> Option<Stroke> {
        self.extras.as_ref()?.outline
    }

    pub(super) fn link(&self) -> Option<&Link> {
        self.extras.as_ref()?.link.as_ref()
    }

    pub(super) fn align(&self) -> Option<TextAlign> {
        self.extras.as_ref()?.align
    }

    pub(super) fn position(&self) -> TextPosition {
        self.extras.as_ref().map_or(TextPosition::Baseline, |extras| extras.position)
    }

    pub(super) fn ruby(&self) -> Option<&Reading> {
        self.extras.as_ref()?.ruby.as_ref()
    }

    pub(super) fn image(&self) -> Option<&Picture> {
        self.extras.as_ref()?.image.as_ref()
    }

    /// Whether it is edited as a whole, and so is not continued by typing.
    pub(super) fn is_unit(&self) -> bool {
        self.link().is_some() || self.image().is_some()
    }

    pub(super) fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.as_deref().cloned().unwrap_or_default();
        change(&mut extras);
        self.extras = (extras != Extras::default()).then(|| Rc::new(extras));
    }
}
