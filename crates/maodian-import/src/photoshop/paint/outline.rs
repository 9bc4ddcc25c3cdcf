//! The paths of shapes and vector masks.

use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use super::mask::Mask;
use super::picture::multiply;
use crate::Result;
use crate::photoshop::area::Area;
use crate::photoshop::budget::Budget;
use crate::photoshop::file::bytes::Bytes;
use crate::photoshop::file::descriptor::Value;
use crate::photoshop::file::layers::Layer;

const EXCLUDE: i16 = 0;
const SUBTRACT: i16 = 2;
const INTERSECT: i16 = 3;
/// The subpath belongs to the same shape as the one before it.
const CONTINUE: i16 = -1;

/// A point with the handles before and after it, as `[before, point, after]`.
type Knot = [[f32; 2]; 3];

struct Subpath {
    is_closed: bool,
    operation: i16,
    rule: FillRule,
    knots: Vec<Knot>,
}

struct Shape {
    path: Path,
    /// How it combines with the shapes before it.
    operation: i16,
    rule: FillRule,
}

pub(crate) struct Outline {
    shapes: Vec<Shape>,
    /// Whether everything shows before the first shape is applied.
    starts_full: bool,
    is_inverted: bool,
}

impl Outline {
    /// A layer's path, unless it has none or that is disabled.
    pub(crate) fn of(layer: &Layer<'_>, canvas: Area) -> Result<Option<Self>> {
        const INVERTED: u32 = 1;
        const DISABLED: u32 = 4;
        let Some(mut bytes) = layer.blocks.get(&[b"vmsk", b"vsms"]).map(Bytes) else { return Ok(None) };
        let [_version, flags] = [bytes.u32()?, bytes.u32()?];
        if flags & DISABLED != 0 {
            return Ok(None);
        }
        let mut subpaths: Vec<Subpath> = Vec::new();
        let mut is_full_when_empty = false;
        while let Ok(mut record) = bytes.take(26).map(Bytes) {
            match record.u16()? {
                kind @ (0 | 3) => {
                    let [_knots, operation, rule] = [record.i16()?, record.i16()?, record.i16()?];
                    let rule = if rule == 2 { FillRule::Winding } else { FillRule::EvenOdd };
                    subpaths.push(Subpath { is_closed: kind == 0, operation, rule, knots: Vec::new() });
                }
                1 | 2 | 4 | 5 => {
                    let knot = [point(&mut record, canvas)?, point(&mut record, canvas)?, point(&mut record, canvas)?];
                    if let Some(subpath) = subpaths.last_mut() {
                        subpath.knots.push(knot);
                    }
                }
                8 => is_full_when_empty = record.u16()? != 0,
                _ => {}
            }
        }
        let shapes: Vec<_> = subpaths.chunk_by(|_, next| next.operation == CONTINUE).filter_map(shape).collect();
        let starts_full = shapes.first().map_or(is_full_when_empty, |it| matches!(it.operation, SUBTRACT | INTERSECT));
        Ok(Some(Self { shapes, starts_full, is_inverted: flags & INVERTED != 0 }))
    }

    /// Whether nothing shows outside the paths' box.
    pub(crate) fn is_bounded(&self) -> bool {
        !self.starts_full && !self.is_inverted
    }

    /// The exact box around the paths, if there are any.
    pub(crate) fn bounds(&self) -> Option<[f32; 4]> {
        let boxes = self.shapes.iter().filter_map(|shape| shape.path.compute_tight_bounds());
        boxes
            .map(|it| [it.left(), it.top(), it.right(), it.bottom()])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    /// What the paths cover. It is exact only `within` an area.
    pub(crate) fn fill(&self, within: Area, budget: &Budget) -> Result<Mask> {
        let area = self.bounds().map(Area::around).unwrap_or_default().intersection(within);
        let mut outside = if self.starts_full { 255 } else { 0 };
        let mut values = vec![outside; budget.spend(area)?];
        for shape in &self.shapes {
            let covered = rasterize(&shape.path, shape.rule, area, budget)?;
            for (value, covered) in values.iter_mut().zip(covered) {
                let both = multiply(*value, covered);
                *value = match shape.operation {
                    EXCLUDE => (*value - both).saturating_add(covered - both),
                    SUBTRACT => *value - both,
                    INTERSECT => both,
                    _ => (*value - both).saturating_add(covered),
                };
            }
            if shape.operation == INTERSECT {
                outside = 0;
            }
        }
        let mut mask = Mask { area, values, outside };
        if self.is_inverted {
            mask.map(|value| 255 - value);
        }
        Ok(mask)
    }

    /// What a shape's stroke covers, given what its fill covers.
    pub(crate) fn stroke(&self, style: &Value, filled: &Mask, within: Area, budget: &Budget) -> Result<Mask> {
        let alignment = style.get("strokeStyleLineAlignment").text();
        let is_centred = !matches!(alignment, "strokeStyleAlignInside" | "strokeStyleAlignOutside");
        // A stroke on one side is the half of a centred one that is twice as wide.
        let width =
            style.get("strokeStyleLineWidth").number_or(1.0).clamp(0.0, 1000.0) * if is_centred { 1.0 } else { 2.0 };
        let line_cap = match style.get("strokeStyleLineCapType").text() {
            "strokeStyleRoundCap" => LineCap::Round,
            "strokeStyleSquareCap" => LineCap::Square,
            _ => LineCap::Butt,
        };
        let line_join = match style.get("strokeStyleLineJoinType").text() {
            "strokeStyleRoundJoin" => LineJoin::Round,
            "strokeStyleBevelJoin" => LineJoin::Bevel,
            _ => LineJoin::Miter,
        };
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        let area =
            self.bounds().map(Area::around).unwrap_or_default().grown(2 * width.ceil() as i32).intersection(within);
        let mut values = vec![0; budget.spend(area)?];
        for path in self.shapes.iter().filter_map(|shape| shape.path.stroke(&stroke, 1.0)) {
            for (value, covered) in values.iter_mut().zip(rasterize(&path, FillRule::Winding, area, budget)?) {
                *value = covered.max(*value);
            }
        }
        for (value, (x, y)) in values.iter_mut().zip(area.points()).filter(|_| !is_centred) {
            let side = if alignment == "strokeStyleAlignInside" { filled.at(x, y) } else { 255 - filled.at(x, y) };
            *value = side.min(*value);
        }
        Ok(Mask { area, values, outside: 0 })
    }
}

/// Coordinates are fractions of the document's size with 24 binary places, and the vertical one comes first.
fn point(record: &mut Bytes<'_>, canvas: Area) -> Result<[f32; 2]> {
    let [y, x] = [record.i32()?, record.i32()?].map(|fixed| f64::from(fixed) / f64::from(1 << 24));
    // Rounding restores the points that were on whole pixels.
    Ok([x * f64::from(canvas.right), y * f64::from(canvas.bottom)].map(|it| ((it * 256.0).round() / 256.0) as f32))
}

fn shape(subpaths: &[Subpath]) -> Option<Shape> {
    let mut path = PathBuilder::new();
    for subpath in subpaths {
        let Some(first) = subpath.knots.first() else { continue };
        path.move_to(first[1][0], first[1][1]);
        let ends = subpath.knots.iter().skip(1).chain(subpath.is_closed.then_some(first));
        for ([_, _, leaving], [arriving, end, _]) in subpath.knots.iter().zip(ends) {
            path.cubic_to(leaving[0], leaving[1], arriving[0], arriving[1], end[0], end[1]);
        }
        if subpath.is_closed {
            path.close();
        }
    }
    let first = subpaths.first()?;
    Some(Shape { path: path.finish()?, operation: first.operation, rule: first.rule })
}

fn rasterize(path: &Path, rule: FillRule, area: Area, budget: &Budget) -> Result<Vec<u8>> {
    budget.spend(area)?;
    let Some(mut mask) = tiny_skia::Mask::new(area.width() as u32, area.height() as u32) else { return Ok(Vec::new()) };
    mask.fill_path(path, rule, true, Transform::from_translate(-area.left as f32, -area.top as f32));
    Ok(mask.take())
}
