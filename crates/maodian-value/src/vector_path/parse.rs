//! Reads SVG's path data.

use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::VectorPath;
use crate::{Kind, ValueError, Vec2};

pub(crate) const MOST_SEGMENTS: usize = 65_536;
/// Further from the origin, an `f32` can't tell neighbouring pixels apart.
pub(crate) const FARTHEST: f64 = 1e7;

fn past_limit(message: String) -> ValueError {
    ValueError { message, help: None }
}

fn point(x: f64, y: f64) -> Result<Vec2, ValueError> {
    if x.abs() <= FARTHEST && y.abs() <= FARTHEST {
        return Ok(Vec2::new(x as f32, y as f32));
    }
    Err(past_limit(format!("the path reaches past the coordinate limit of {FARTHEST}")))
}

/// `index` counts the segments that were read before the fault.
fn malformed(text: &str, index: usize, error: &svgtypes::Error) -> ValueError {
    let shown: String = text.chars().take(60).collect();
    let help = match error {
        _ if !text.starts_with(['M', 'm']) => "a path starts with `M`".to_owned(),
        _ if !text.is_ascii() => "it has full-width or other characters that are not ASCII".to_owned(),
        svgtypes::Error::UnexpectedEndOfStream => "its last command lacks a number".to_owned(),
        _ => format!("in its command number {}: {error}", index + 1),
    };
    Kind::PathData.mismatch(&format!("`{shown}`"), Some(help))
}

impl VectorPath {
    /// Reads SVG's path data, with all its commands. Arcs become Bézier curves.
    ///
    /// It fails at the first fault, past 65,536 segments, and for a coordinate beyond ten million.
    pub fn parse(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        // An arc is divided by its size before its points can be looked at, so arcs are checked first.
        for (index, segment) in PathParser::from(text).enumerate() {
            let segment = segment.map_err(|error| malformed(text, index, &error))?;
            if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment {
                point(rx, ry)?;
                point(x, y)?;
            }
        }
        let mut path = Self::new();
        for segment in SimplifyingPathParser::from(text).flatten() {
            match segment {
                SimplePathSegment::MoveTo { x, y } => path.move_to(point(x, y)?),
                SimplePathSegment::LineTo { x, y } => path.line_to(point(x, y)?),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quadratic_to(point(x1, y1)?, point(x, y)?),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.curve_to(point(x1, y1)?, point(x2, y2)?, point(x, y)?);
                }
                SimplePathSegment::ClosePath => path.close(),
            }
            if path.segments.len() > MOST_SEGMENTS {
                return Err(past_limit(format!("the path is past the limit of {MOST_SEGMENTS} segments")));
            }
        }
        Ok(path)
    }
}
