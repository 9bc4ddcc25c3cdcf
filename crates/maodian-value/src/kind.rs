use std::fmt;

use crate::Axis;

/// A property's type: the text that it accepts, and the [`Value`](crate::Value) that the text is parsed to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`, as `Bool`.
    Bool,
    /// A finite number, as `Number`.
    Number,
    /// A number that is not negative, as `Number`.
    Distance,
    /// A number or percentage, held between 0 and 1, as `Number`.
    Fraction,
    /// A whole number, as `Int`.
    Integer,
    /// `150ms`, `0.3s` or bare seconds, as a `Number` of seconds.
    Time,
    /// Any number of [`Time`](Self::Time)s, as a `List` of numbers.
    Times,
    /// Degrees clockwise, as `Number`.
    Angle,
    /// An angle for x and an optional one for y, as `Pair`.
    Angles,
    /// `1.5` or `16:9`, as `Number`; or `none`.
    Ratio,
    /// Any string, as `Text`.
    Text,
    /// Rich text, as `Text`. Values that are bound into it are escaped.
    Markup,
    /// A widget's id, as `Text`.
    Id,
    /// Names separated by spaces or commas, as `Text` with single spaces.
    Names,
    /// One of these words, as `Keyword`.
    Keyword(&'static [&'static str]),
    /// Any number of these words, as `Text` with single spaces.
    Keywords(&'static [&'static str]),
    /// A colour, as `Color`.
    Color,
    /// A length, as `Length`; `fit` or another widget's size, as `DerivedSize`; or `auto`.
    Size,
    /// One or two of [`Size`](Self::Size), as a `List` of two.
    Sizes,
    /// One or two lengths, as `Lengths`.
    Lengths,
    /// One or two numbers, as `Pair`.
    Pair,
    /// One of the nine points or two fractions, as `Pair`.
    Pivot,
    /// One, two or four distances, as `Sides`.
    Sides,
    /// One length, as `Length`; or four distances, clockwise from the top left, as `Sides`.
    Radius,
    /// The edge anchor of an axis's start (`false`) or end (`true`), as `Edge`; or `none`.
    Edge(Axis, bool),
    /// An anchor's target, as `Target`.
    Target,
    /// An image file, as `Path`; or `none`.
    Image,
    /// An image file, as `Path`, or an icon's name, as `Text`; or `none`.
    Icon,
    /// A font file, as `Path`, or a family's name, as `Text`.
    Font,
    /// A colour, a gradient or an image, as `Color`, `Gradient` or `Path`; or `none`.
    Fill,
    /// A width and a colour, as `Stroke`; or `none`.
    Stroke,
    /// Shadows with commas between them, as `Shadows`; or `none`.
    Shadow,
    /// An [`Easing`](crate::Easing), as `Text`.
    Easing,
    /// A list of [`Transition`](crate::Transition)s, as `Text`.
    Transition,
    /// SVG's path data, as `Text` that [`VectorPath::parse`](crate::VectorPath::parse) reads.
    PathData,
    /// Any count of numbers, as a `List` of them.
    Numbers,
    /// Any count of points, as a `List` of their x and y in turn. Data may also give pairs, or tables with `x` and `y`.
    Points,
    /// Any count of colours, as a `List` of `Color`s.
    Colors,
    /// A list of [`Effect`](crate::Effect)s, as `Text`, which is empty for `none`.
    Effects,
    /// Any plain data, unchanged.
    Data,
}

impl Kind {
    /// Describes the accepted values, in words that complete "expected …".
    pub fn expects(self) -> String {
        match self {
            Self::Bool => "`true` or `false`",
            Self::Number => "a number",
            Self::Distance => "a number that is not negative",
            Self::Fraction => "a number from 0 to 1",
            Self::Integer => "a whole number",
            Self::Time => "a time such as `150ms` or `0.3s`",
            Self::Times => "times such as `0 150ms 0.3s`",
            Self::Angle => "an angle in degrees",
            Self::Angles => "one or two angles in degrees",
            Self::Ratio => "a ratio above 0, such as `1.5` or `16:9`",
            Self::Text => "text",
            Self::Markup => "rich text",
            Self::Id => "an id: letters, digits and `_`, not starting with a digit",
            Self::Names => "names separated by spaces",
            Self::Keyword(words) => return format!("one of `{}`", words.join("`, `")),
            Self::Keywords(words) => return format!("any of `{}`", words.join("`, `")),
            Self::Color => "a colour such as `#f80`, `#ff880080` or `gold`",
            Self::Size => "a length such as `12`, `50%-8` or `other.width+16`, or `auto` or `fit`",
            Self::Sizes => "a width and a height, such as `120 40`, `50% auto` or `100%-8 fit`",
            Self::Lengths => "two lengths, such as `24 16` or `50% 100%-8`",
            Self::Pair => "one or two numbers",
            Self::Pivot => "a point such as `center` or `top-left`, or two fractions",
            Self::Sides => "one, two (horizontal, vertical) or four (left, top, right, bottom) numbers, none negative",
            Self::Radius => "a length, or four numbers clockwise from the top left corner",
            Self::Edge(Axis::X, _) => "an anchor such as `24`, `50%` or `other.right+8`",
            Self::Edge(Axis::Y, _) => "an anchor such as `24`, `50%` or `other.bottom+8`",
            Self::Target => "`parent`, `screen`, `safe`, `keyboard`, `pointer` or a widget's id",
            Self::Image => "an image file such as `icon.png` or `sheet.xml#name`",
            Self::Icon => "an icon's name or an image file",
            Self::Font => "a font file or a family's name",
            Self::Fill => "a colour, a gradient such as `linear-gradient(…)`, or an image file",
            Self::Stroke => "a width and a colour, such as `1 black`",
            Self::Shadow => {
                "an offset, an optional blur and spread, and a colour, such as `0 4 12 #0008, inset 0 1 red`"
            }
            Self::Easing => "an easing such as `linear`, `out-back` or `cubic-bezier(0.2, 0, 0, 1)`",
            Self::Transition => "a time, with an optional property, easing and delay: `120ms` or `scale 0.2s out-back`",
            Self::PathData => "SVG path data such as `M0 0 L40 0 L20 30 Z`",
            Self::Numbers => "numbers such as `6 4`",
            Self::Points => "points such as `0,0 40,0 20,30`",
            Self::Colors => "colours such as `white gold #f000`",
            Self::Effects => "effects such as `blur(8) saturate(0)`, `drop-shadow(0 4 6 black)` or `glow(8 gold)`",
            Self::Data => "any data",
        }
        .to_owned()
    }
}

/// Why a value doesn't fit a [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueError {
    /// What was expected, and what was found.
    pub message: String,
    /// What was probably meant.
    pub help: Option<String>,
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for ValueError {}
