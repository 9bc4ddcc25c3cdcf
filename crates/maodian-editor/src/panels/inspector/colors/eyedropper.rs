//! Takes a colour from anywhere in the editor's window, under a magnifying glass.

use maodian::soft::{Canvas, SoftRenderer};
use maodian::{Color, Input, MouseButton, Rect, Vec2};

use super::choose;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::fault::Result;
use crate::model::looks::words::color_word;
use crate::model::sketch::Drawing;
use crate::panels::inspector::widgets::Widgets;

/// How many pixels the glass shows on each side of the one under the pointer.
const REACH: i8 = 4;
/// The side of one magnified pixel.
const CELL: f32 = 10.0;

/// The window as it looked when the eyedropper was taken up.
#[derive(Default)]
struct Snapshot(Canvas);

pub(super) fn install(context: &mut Context) -> Result {
    let Widgets { eyedropper, color_eyedropper: button, .. } = Widgets::of(context);
    context.on(button, "click", move |context, _| {
        context.state::<Snapshot>().0 = SoftRenderer::new().render(context.ui.frame());
        context.put(eyedropper, "visible", true)?;
        context.ui.focus(eyedropper);
        magnify(context, context.ui.pointer_position());
        Ok(())
    })?;
    context.on_keys(eyedropper, &["escape"], |context, _, _| put_down(context))?;
    context.on_input(eyedropper, |context, input| match input {
        Input::Move(at) => {
            magnify(context, at.local);
            Ok(())
        }
        Input::Up(at) => {
            let color = color_at(context, at.local, Vec2::ZERO).filter(|_| at.button == MouseButton::Primary);
            put_down(context)?;
            color.map_or(Ok(()), |color| choose(context, &color_word(color)))
        }
        _ => Ok(()),
    });
    Ok(())
}

fn put_down(context: &mut Context) -> Result {
    *context.state() = Snapshot::default();
    context.put(Widgets::of(context).eyedropper, "visible", false)
}

/// The colour that is `pixels` away from a point of the chrome.
fn color_at(context: &Context, point: Vec2, pixels: Vec2) -> Option<Color> {
    let Canvas { width, height, pixels: bytes } = &context.peek::<Snapshot>()?.0;
    let at = point * context.ui.scale() + pixels;
    let is_inside = at.x >= 0.0 && at.y >= 0.0 && (at.x as u32) < *width && (at.y as u32) < *height;
    let start = is_inside.then(|| (at.y as usize * *width as usize + at.x as usize) * 4)?;
    bytes.get(start..)?.first_chunk().map(|&[r, g, b]| Color::rgb(r, g, b))
}

fn magnify(context: &mut Context, point: Vec2) {
    let eyedropper = Widgets::of(context).eyedropper;
    let room = context.ui.rect(eyedropper).unwrap_or_default().size;
    let half = Vec2::splat((f32::from(REACH) + 0.5) * CELL + 2.0);
    // The glass lies beside the pointer, towards the middle of the window.
    let center = point + (room * 0.5 - point).map(f32::signum) * (half + Vec2::splat(14.0));
    let square = |center: Vec2, half: Vec2| Rect::between(center - half, center + half);
    let mut drawing = Drawing::default();
    drawing.rounded(square(center, half), 3.0, Color::WHITE, Color::BLACK);
    for row in -REACH..=REACH {
        for column in -REACH..=REACH {
            let offset = Vec2::new(column.into(), row.into());
            let color = color_at(context, point, offset).unwrap_or(Color::BLACK);
            drawing.fill(square(center + offset * CELL, Vec2::splat(CELL / 2.0)), color);
        }
    }
    for (grown, edge) in [(1.0, Color::WHITE), (2.0, Color::BLACK)] {
        drawing.rounded(square(center, Vec2::splat(CELL / 2.0 + grown)), 0.0, Color::TRANSPARENT, edge);
    }
    if let Some(color) = color_at(context, point, Vec2::ZERO) {
        drawing.badge(center + Vec2::new(0.0, half.y + 12.0), color, Color::BLACK);
    }
    context.draw(eyedropper, drawing);
}
