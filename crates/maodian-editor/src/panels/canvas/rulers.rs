//! The rulers, and the guides that are pulled out of them.

use maodian::{Axis, Rect, Vec2};

use super::camera::{chrome_to_canvas, selection_bounds};
use super::snapping::point_on;
use super::state::{GUIDE, Gesture, SELECTED};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dragging::Phase;
use crate::context::handles::Handles;
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

const THICKNESS: f32 = 20.0;
/// The least room for a label, in the canvas's units.
const LABEL_ROOM: f32 = 56.0;

fn rulers(context: &Context) -> [(maodian::WidgetId, Axis); 2] {
    [(Widgets::of(context).ruler_x, Axis::X), (Widgets::of(context).ruler_y, Axis::Y)]
}

pub(super) fn install(context: &mut Context) -> Result {
    for (ruler, axis) in rulers(context) {
        context.on(ruler, "press", move |context, event| {
            let count = context.tab.guides.len();
            context.track_drag(event.position, move |context, drag| {
                let point = chrome_to_canvas(context, drag.position);
                context.tab.guides.truncate(count);
                if drag.phase != Phase::Cancelled {
                    context.tab.guides.push((axis.other(), 0.0));
                }
                place_guide(context, count, point, drag.phase);
                Ok(())
            });
            Ok(())
        })?;
    }
    context.watch(Changes::VIEW, |context, _| context.show("canvas.rulers", context.is_on("show-rulers")));
    context.watch(Changes::TABS, |context, _| {
        let read = |guide: &String| {
            let (axis, at) = guide.split_once(' ')?;
            Some((if axis == "X" { Axis::X } else { Axis::Y }, at.parse().ok().filter(|at: &f32| at.is_finite())?))
        };
        context.tab.guides = context.settings.list(&key(context)).iter().filter_map(read).collect();
        Ok(())
    });
    let clear = |context: &mut Context| {
        context.tab.guides.clear();
        context.changed(Changes::VIEW);
        remember(context);
        Ok(())
    };
    context.add_commands("view", [Command::new("clear-guides", clear).when(|context| !context.tab.guides.is_empty())])
}

fn key(context: &Context) -> String {
    context.project.key(&format!("guides.{}", context.tab.path))
}

fn remember(context: &mut Context) {
    let guides: Vec<_> = context.tab.guides.iter().map(|(axis, at)| format!("{axis:?} {at}")).collect();
    context.settings.set_list(&key(context), &guides);
}

/// Puts a guide at `point`. One that is let go on its ruler is removed.
fn place_guide(context: &mut Context, index: usize, point: Vec2, phase: Phase) {
    context.changed(Changes::VIEW);
    let Some((axis, at)) = context.tab.guides.get_mut(index) else { return };
    *at = point[*axis].round();
    if phase == Phase::Ended {
        if context.tab.camera.to_canvas(point)[*axis] < 0.0 {
            context.tab.guides.remove(index);
        }
        remember(context);
    }
}

pub(super) fn drag_guide(context: &Context, index: usize) -> Gesture {
    let (axis, before) = context.tab.guides[index];
    Box::new(move |context, drag, marks| {
        let point = if drag.phase == Phase::Cancelled { Vec2::splat(before) } else { drag.point };
        let label = context.tab.camera.to_canvas(point) + Vec2::new(24.0, -14.0);
        marks.badge(label, number(point[axis].round()), GUIDE.mix(maodian::Color::BLACK, 0.4));
        place_guide(context, index, point, drag.phase);
        Ok(())
    })
}

pub(super) fn draw(context: &mut Context, room: Vec2) -> Result {
    let camera = context.tab.camera;
    let selected = selection_bounds(context);
    let [ticks, digits] = ["border_strong", "text_muted"].map(|name| context.ui.palette_color(name));
    let steps = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
    let tick = steps.into_iter().find(|step| step * camera.zoom >= LABEL_ROOM).unwrap_or(2000.0) / 5.0;
    for (ruler, axis) in rulers(context) {
        let mut drawing = Drawing::default();
        if let Some(rect) = selected.map(|rect| camera.rect_to_canvas(rect)) {
            let ends = [point_on(axis, rect.origin[axis], 0.0), point_on(axis, rect.end()[axis], THICKNESS)];
            drawing.fill(Rect::between(ends[0], ends[1]), SELECTED.faded(0.22));
        }
        let [first, last] = [Vec2::ZERO, room].map(|corner| (camera.to_screen(corner)[axis] / tick) as i32);
        for index in first - 5..=last + 1 {
            let value = index as f32 * tick;
            let is_major = index % 5 == 0;
            let at = camera.to_canvas(Vec2::splat(value))[axis];
            drawing.line(point_on(axis, at, if is_major { 4.0 } else { 16.0 }), point_on(axis, at, THICKNESS), ticks);
            match axis {
                _ if !is_major => {}
                Axis::X => drawing.text(Vec2::new(at + 3.0, 1.0), number(value), digits),
                Axis::Y => {
                    for (line, digit) in number(value).chars().enumerate() {
                        drawing.text(Vec2::new(6.0, at + 1.0 + line as f32 * 9.0), digit, digits);
                    }
                }
            }
        }
        context.draw(ruler, drawing);
    }
    Ok(())
}
