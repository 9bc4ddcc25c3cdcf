//! Shadows, and lists of them as CSS writes them.

use std::fmt;
use std::rc::Rc;

use crate::{Color, Vec2, scan};

/// A shadow: `0 4 12 #0008` is right, down, blur and colour. A fourth number is its spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The shadow's offset from the shape, in logical units.
    pub offset: Vec2,
    /// How far its edge fades on either side, in logical units.
    pub blur: f32,
    /// How much larger it is than the shape on each side, in logical units. A [`ShadowKind::Drop`] has none.
    pub spread: f32,
    /// Its colour.
    pub color: Color,
    /// Where it is drawn.
    pub kind: ShadowKind,
}

/// Where a box's [`Shadow`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShadowKind {
    /// Under the whole box, so that it shows through a translucent one. A lone shadow with no spread is of this kind.
    #[default]
    Drop,
    /// Only outside the box, as CSS's `box-shadow`.
    Outer,
    /// Inside the box, over its background.
    Inset,
}

impl Shadow {
    /// How many shadows a property may list.
    pub const MOST_IN_LIST: usize = 64;

    /// A shadow of the same size as the shape that casts it.
    pub const fn new(offset: Vec2, blur: f32, color: Color) -> Self {
        Self { offset, blur, spread: 0.0, color, kind: ShadowKind::Drop }
    }
}

impl fmt::Display for Shadow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { offset: Vec2 { x, y }, blur, spread, color, kind } = self;
        match kind {
            ShadowKind::Drop if *spread == 0.0 => write!(f, "{x} {y} {blur} {color}"),
            ShadowKind::Drop | ShadowKind::Outer => write!(f, "{x} {y} {blur} {spread} {color}"),
            ShadowKind::Inset => write!(f, "inset {x} {y} {blur} {spread} {color}"),
        }
    }
}

/// Shadows separated by commas, the topmost first.
pub(crate) fn parse_list(text: &str) -> Option<Rc<[Shadow]>> {
    // A lone shadow may also have commas between its numbers.
    if let Some(lone) = scan::shadow(text) {
        return Some([lone].into());
    }
    let shadows: Vec<Shadow> =
        scan::arguments(text).take(Shadow::MOST_IN_LIST + 1).map(parse_entry).collect::<Option<_>>()?;
    (shadows.len() <= Shadow::MOST_IN_LIST).then(|| shadows.into())
}

fn parse_entry(text: &str) -> Option<Shadow> {
    let mut numbers = Vec::new();
    let mut color = None;
    let mut kind = ShadowKind::Outer;
    for item in scan::items(text) {
        if let Some(number) = scan::units(item) {
            numbers.push(number as f32);
        } else if kind == ShadowKind::Outer && item.eq_ignore_ascii_case("inset") {
            kind = ShadowKind::Inset;
        } else if color.replace(Color::parse(item)?).is_some() {
            return None;
        }
    }
    let [x, y, blur, spread] = match numbers[..] {
        [x, y] => [x, y, 0.0, 0.0],
        [x, y, blur] => [x, y, blur, 0.0],
        [x, y, blur, spread] => [x, y, blur, spread],
        _ => return None,
    };
    let color = color.unwrap_or(Color::BLACK.faded(0.5));
    (blur >= 0.0).then_some(Shadow { offset: Vec2::new(x, y), blur, spread, color, kind })
}
