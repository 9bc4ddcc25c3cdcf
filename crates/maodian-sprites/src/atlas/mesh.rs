//! The outline of a region that was packed as a polygon, whose rectangle may also hold parts of its neighbours.

use maodian_markup::Diagnostic;

use super::Number;
use crate::raster::{Area, Raster};

/// Packers use a few dozen. The limit bounds the time that cutting takes.
const MAX_TRIANGLES: usize = 4096;

type Point = [f64; 2];

/// Triangles on the atlas page, in pixels.
pub(super) struct Mesh(Vec<[Point; 3]>);

impl Mesh {
    /// `coordinates` holds x and y for each point, and `corners` holds three point indices for each triangle.
    pub(super) fn new(coordinates: &[Number], corners: &[Number]) -> Result<Self, Diagnostic> {
        if let Some(excess) = corners.get(MAX_TRIANGLES * 3) {
            let message = format!("this region has more than the limit of {MAX_TRIANGLES} triangles");
            return Err(Diagnostic::error(message).at(excess.place.clone()));
        }
        let point = |index: &Number| -> Result<Point, Diagnostic> {
            let found = coordinates.as_chunks().0.get(index.length()? as usize);
            let [x, y] = found.ok_or_else(|| index.expected("the index of a vertex"))?;
            Ok([x.exact()?, y.exact()?])
        };
        let triangles = corners.as_chunks().0.iter().map(|[a, b, c]| Ok([point(a)?, point(b)?, point(c)?]));
        triangles.collect::<Result<_, _>>().map(Self)
    }

    /// Clears the pixels of `part` that no triangle covers. `part` was cut from `area` of the page.
    pub(super) fn clear_outside(&self, part: &mut Raster, area: Area) {
        if self.0.is_empty() || area.width == 0 {
            return;
        }
        let column = |x: f64| (x - f64::from(area.x)).clamp(0.0, area.width.into()) as usize;
        for (row, y) in part.pixels.chunks_exact_mut(area.width as usize * 4).zip(area.y..) {
            // A pixel is kept if its centre is covered.
            let crossings = self.0.iter().filter_map(|triangle| crossing(triangle, f64::from(y) + 0.5));
            let mut kept: Vec<_> =
                crossings.map(|[left, right]| (column((left - 0.5).ceil()), column((right + 0.5).floor()))).collect();
            kept.sort_unstable();
            let mut done = 0;
            for (start, end) in kept {
                row[done * 4..start.max(done) * 4].fill(0);
                done = done.max(end);
            }
            row[done * 4..].fill(0);
        }
    }
}

/// Where the horizontal line at `y` enters and leaves a triangle.
fn crossing(&[a, b, c]: &[Point; 3], y: f64) -> Option<[f64; 2]> {
    let crossed = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    let mut places = crossed.map(|(from, to)| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]));
    let first = places.next()?;
    let second = places.next()?;
    Some([first.min(second), first.max(second)])
}
