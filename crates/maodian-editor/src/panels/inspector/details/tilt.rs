//! A pad that tilts a widget both ways in one drag.

use maodian::{Color, Kind, Rect, Vec2, WidgetId};

use crate::context::Context;
use crate::model::attributes::number;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::words::units;
use crate::model::sketch::Drawing;
use crate::panels::inspector::{controls, slot};

/// The angle at the pad's edges.
const STEEPEST: f32 = 60.0;
/// The eye's distance for a widget that has none. Without one, a tilt only looks squashed.
const PERSPECTIVE: f32 = 600.0;

fn present(context: &mut Context, name: &str) -> f32 {
    let value = slot::value(context, &Field::named(name, Kind::Angle));
    units(value.trim_end_matches("deg")).unwrap_or(0.0)
}

fn tilt(context: &mut Context, at: Vec2) -> Result {
    let angles = (at - Vec2::splat(0.5)) * (2.0 * STEEPEST);
    let mut values = vec![("rotate-x", -angles.y.round()), ("rotate-y", angles.x.round())];
    values.extend((present(context, "perspective") == 0.0).then_some(("perspective", PERSPECTIVE)));
    for (name, value) in values {
        if present(context, name) != value {
            slot::draft(context, &Field::named(name, Kind::Number), |_| number(value))?;
        }
    }
    Ok(())
}

/// A card as it is tilted, and a dot for where the pad was dragged to.
fn draw(context: &mut Context, size: Vec2, drawing: &mut Drawing) {
    let [about_x, about_y] = ["rotate-x", "rotate-y"].map(|name| present(context, name));
    let center = size * 0.5;
    let faint = context.ui.palette_color("border_strong");
    drawing.line(Vec2::new(center.x, 0.0), Vec2::new(center.x, size.y), faint);
    drawing.line(Vec2::new(0.0, center.y), Vec2::new(size.x, center.y), faint);
    let (sin_x, cos_x) = about_x.to_radians().sin_cos();
    let (sin_y, cos_y) = about_y.to_radians().sin_cos();
    let project = |corner: Vec2| {
        let nearness = corner.y * sin_x - corner.x * sin_y * cos_x;
        let seen = Vec2::new(corner.x * cos_y, corner.y * cos_x + corner.x * sin_y * sin_x);
        center + seen * (size.y * 0.28 / (1.0 - nearness * 0.22))
    };
    let accent = context.ui.palette_color("link");
    drawing.outline(Rect::new(-1.0, -1.0, 2.0, 2.0).corners().map(project), accent);
    let share = Vec2::new(about_y, -about_x).map(|angle| (angle / STEEPEST).clamp(-0.9, 0.9));
    drawing.dot(center + center * share, 4.0, Color::WHITE, accent);
}

pub(super) fn build(context: &mut Context, root: WidgetId) -> Result {
    let line = controls::line(context, root)?;
    let caption = context.text("tilt");
    context.make(line, "Label", &[("style", "caption".into()), ("text", caption.into())])?;
    let pad = context.make(line, "Sketch", &[controls::id_of("tilt_pad"), ("style", "pad".into())])?;
    controls::keep_drawn(context, pad, draw)?;
    controls::on_drag(context, pad, |context, at| {
        tilt(context, at)?;
        Ok(Box::new(tilt))
    })
}
