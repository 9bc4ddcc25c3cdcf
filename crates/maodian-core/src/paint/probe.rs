//! Finds out whether a widget's picture is opaque at a point, by painting it aside.

use maodian_draw::{Quad, Vertex};
use maodian_value::{Sides, Value, Vec2};

use super::Painter;
use super::mesh::Mesh;
use crate::View;

/// A quarter, so that glass takes the pointer and a soft shadow in the art doesn't.
const LEAST_ALPHA: f32 = 64.0;

/// Whether the background and what `paint_content` draws are opaque at `point`. It is `None` if they have no image
/// or path.
pub(crate) fn is_opaque_at(view: View, point: Vec2, paint_content: impl FnOnce(&mut Painter)) -> Option<bool> {
    let mut mesh = Mesh::default();
    let mut painter = Painter::new(view, &mut mesh);
    painter.paint_background();
    paint_content(&mut painter);
    let atlas = &painter.view.assets.cache.atlas;
    if !painter.mesh.tags.iter().any(|tag| atlas.is_picture(*tag)) {
        return None;
    }
    Some(has_painted_at(&painter, point))
}

/// Whether a fill that is stretched over the widget is opaque at `point`.
pub(crate) fn is_fill_opaque_at(view: View, fill: &Value, slice: Option<Sides>, point: Vec2) -> bool {
    let mut mesh = Mesh::default();
    let mut painter = Painter::new(view, &mut mesh);
    painter.paint_fill(painter.bounds(), fill, [0.0; 4], slice);
    has_painted_at(&painter, point)
}

fn has_painted_at(painter: &Painter, point: Vec2) -> bool {
    let atlas = &painter.view.assets.cache.atlas;
    painter.mesh.quads.iter().zip(&painter.mesh.tags).any(|(Quad([a, b, c, d]), tag)| {
        let found = sample([a, b, c], point).or_else(|| sample([a, c, d], point));
        found.is_some_and(|(uv, alpha)| f32::from(atlas.alpha_at(*tag, uv.into())) * alpha >= LEAST_ALPHA)
    })
}

/// A triangle's texture coordinate and its alpha from 0 to 1 at a point, if that is inside.
fn sample(corners: [&Vertex; 3], point: Vec2) -> Option<(Vec2, f32)> {
    let [a, b, c] = corners.map(|corner| Vec2::from(corner.position) - point);
    let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| from.x * to.y - from.y * to.x);
    let weights = areas.map(|area| area / areas.iter().sum::<f32>());
    if !weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
        return None;
    }
    let mut uv = Vec2::ZERO;
    let mut alpha = 0.0;
    for (corner, weight) in corners.into_iter().zip(weights) {
        uv += Vec2::from(corner.uv) * weight;
        alpha += f32::from(corner.color[3]) / 255.0 * weight;
    }
    Some((uv, alpha))
}
