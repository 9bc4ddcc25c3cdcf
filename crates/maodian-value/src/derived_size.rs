use std::fmt;

use crate::{Axis, Length, Target, scan};

/// The words for a widget's size on each axis.
const DIMENSIONS: [&str; 2] = ["width", "height"];

/// A width or height that comes from other rectangles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DerivedSize {
    /// `fit`: it reaches the far edge of the furthest child.
    Fit,
    /// `title.width*0.5+16`.
    Of {
        /// What it is taken from.
        target: Target,
        /// Whether that is the target's width or its height.
        axis: Axis,
        /// The share of the target's size, and the offset.
        length: Length,
    },
}

impl DerivedSize {
    /// Reads `fit`, or `target.width` or `target.height` with an optional `*factor` and then an optional `±offset`.
    pub fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("fit") {
            return Some(Self::Fit);
        }
        // The target may have a dot of its own, as in `bag.xml:title.width`.
        text.match_indices('.').find_map(|(dot, _)| {
            let rest = &text[dot + 1..];
            let (word, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            let axis = Axis::BOTH[scan::keyword(word, &DIMENSIONS)?];
            let length = factor_and_offset(rest.trim_start())?;
            Some(Self::Of { target: Target::parse(&text[..dot])?, axis, length })
        })
    }

    /// What it is taken from, unless it is `fit`.
    pub fn target(&self) -> Option<&Target> {
        if let Self::Of { target, .. } = self { Some(target) } else { None }
    }
}

fn factor_and_offset(text: &str) -> Option<Length> {
    let Some(rest) = text.strip_prefix('*').map(str::trim_start) else {
        return Some(Length::new(1.0, scan::offset(text)?));
    };
    let sign = rest.match_indices(['+', '-']).map(|(at, _)| at).find(|at| *at > 0);
    let (factor, offset) = rest.split_at(sign.unwrap_or(rest.len()));
    Some(Length::new(scan::fraction(factor.trim_end())? as f32, scan::offset(offset)?))
}

impl fmt::Display for DerivedSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Of { target, axis, length } = self else { return f.write_str("fit") };
        write!(f, "{}.{}", target.name(), DIMENSIONS[*axis as usize])?;
        if length.fraction != 1.0 {
            write!(f, "*{}", length.fraction)?;
        }
        if length.units == 0.0 { Ok(()) } else { write!(f, "{:+}", length.units) }
    }
}
