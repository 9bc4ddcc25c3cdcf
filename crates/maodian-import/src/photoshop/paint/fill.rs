//! Paints fill and shape layers, for the files that don't store their pixels.

use super::blend::Blend;
use super::gradient::Gradient;
use super::outline::Outline;
use super::picture::Picture;
use crate::Result;
use crate::photoshop::area::Area;
use crate::photoshop::file::File;
use crate::photoshop::file::descriptor::Value;
use crate::photoshop::file::layers::Layer;

/// A layer's colour, gradient or pattern, or `Missing` if it is no fill or shape.
pub(crate) fn fill_of(layer: &Layer<'_>) -> Result<Value> {
    let fill = layer.blocks.descriptor(&[b"SoCo", b"GdFl", b"PtFl"], 0)?;
    if fill.exists() { Ok(fill) } else { layer.blocks.descriptor(&[b"vscg"], 4) }
}

/// A shape's stroke, if it has one.
pub(crate) fn stroke_of(layer: &Layer<'_>) -> Result<Option<Value>> {
    Ok(Some(layer.blocks.descriptor(&[b"vstk"], 0)?).filter(|style| style.get("strokeEnabled").is_true()))
}

/// Covers `area` with a colour, a pattern, or a gradient that is laid over `bounds`.
pub(crate) fn paint(file: &File<'_>, fill: &Value, area: Area, bounds: [f32; 4]) -> Result<Picture> {
    if fill.get("Grad").exists() {
        let bounds = if fill.get("Algn").flag() == Some(false) { file.canvas.edges() } else { bounds };
        let gradient = Gradient::new(fill, bounds, &file.colors)?;
        return Picture::from_fn(area, &file.budget, |x, y| gradient.at(x, y));
    }
    if fill.get("Ptrn").exists() {
        let tile = file.pattern(fill.get("Ptrn").get("Idnt").text())?;
        let scale = (fill.get("Scl").number_or(100.0) / 100.0).max(0.01);
        let wrap = |place: i32, key, length: usize| {
            let in_pattern = (place as f32 + 0.5 - fill.get("phase").get(key).number_or(0.0)) / scale;
            (in_pattern.floor() as i32).rem_euclid(length.max(1) as i32)
        };
        let Area { left, top, .. } = tile.area;
        let color =
            |x, y| tile.at(left + wrap(x, "Hrzn", tile.area.width()), top + wrap(y, "Vrtc", tile.area.height()));
        return Picture::from_fn(area, &file.budget, color);
    }
    let color = file.colors.of(fill.get("Clr"));
    Picture::from_fn(area, &file.budget, |_, _| color)
}

/// Paints a shape's fill and stroke inside the canvas.
pub(crate) fn paint_shape(file: &File<'_>, fill: &Value, outline: &Outline, style: &Value) -> Result<Picture> {
    let bounds = outline.bounds().unwrap_or(file.canvas.edges());
    let filled = outline.fill(file.canvas, &file.budget)?;
    let stroked = outline.stroke(style, &filled, file.canvas, &file.budget)?;
    let area = if filled.outside == 0 { filled.area.union(stroked.area) } else { file.canvas };
    let mut picture = paint(file, fill, area, bounds)?;
    let has_fill = style.get("fillEnabled").flag() != Some(false);
    picture.multiply_alpha(|x, y| if has_fill { filled.at(x, y) } else { 0 });
    let mut line = paint(file, style.get("strokeStyleContent"), stroked.area, bounds)?;
    line.multiply_alpha(|x, y| stroked.at(x, y));
    picture.draw(
        &line,
        Blend::of_effect(style.get("strokeStyleBlendMode").text()),
        style.get("strokeStyleOpacity").fraction(),
    );
    Ok(picture)
}
