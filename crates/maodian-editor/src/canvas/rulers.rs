//! The rulers, and the guides that are pulled out of them.

use maodian::{Axis, Rect, Vec2};

use super::snapping::point_on;
use super::{GUIDE, Gesture, SELECTED};
use crate::layout::number;
use crate::{Changes, Command, Drawing, Editor, Phase, Result};

const THICKNESS: f32 = 20.0;
/// The least room for a label, in the canvas's units.
const LABEL_ROOM: f32 = 56.0;
const RULERS: [(&str, Axis); 2] = [("ruler_x", Axis::X), ("ruler_y", Axis::Y)];

pub(super) fn install(editor: &mut Editor) -> Result {
    for (id, axis) in RULERS {
        editor.on(editor.find(id)?, "press", move |editor, event| {
            let count = editor.sheet.guides.len();
            editor.track(event.position, move |editor, track| {
                let point = editor.chrome_to_canvas(track.position);
                editor.sheet.guides.truncate(count);
                editor.sheet.guides.extend((track.phase != Phase::Cancelled).then_some((axis.other(), 0.0)));
                Ok(place_guide(editor, count, point, track.phase))
            });
            Ok(())
        })?;
    }
    editor.watch(Changes::VIEW, |editor, _| editor.show("canvas.rulers", editor.is_on("show-rulers")));
    editor.watch(Changes::TABS, |editor, _| {
        let read = |guide: &String| {
            let (axis, at) = guide.split_once(' ')?;
            Some((if axis == "X" { Axis::X } else { Axis::Y }, at.parse().ok().filter(|at: &f32| at.is_finite())?))
        };
        editor.sheet.guides = editor.settings.list(&key(editor)).iter().filter_map(read).collect();
        Ok(())
    });
    let clear = |editor: &mut Editor| {
        editor.sheet.guides.clear();
        editor.changed(Changes::VIEW);
        Ok(remember(editor))
    };
    editor.add_commands("view", [Command::new("clear-guides", clear).when(|editor| !editor.sheet.guides.is_empty())])
}

fn key(editor: &Editor) -> String {
    editor.project.key(&format!("guides.{}", editor.sheet.path))
}

fn remember(editor: &mut Editor) {
    let guides: Vec<_> = editor.sheet.guides.iter().map(|(axis, at)| format!("{axis:?} {at}")).collect();
    editor.settings.set_list(&key(editor), &guides);
}

/// Puts a guide at `point`. One that is let go on its ruler is removed.
fn place_guide(editor: &mut Editor, index: usize, point: Vec2, phase: Phase) {
    editor.changed(Changes::VIEW);
    let Some((axis, at)) = editor.sheet.guides.get_mut(index) else { return };
    *at = point[*axis].round();
    if phase == Phase::Ended {
        if editor.sheet.camera.to_canvas(point)[*axis] < 0.0 {
            editor.sheet.guides.remove(index);
        }
        remember(editor);
    }
}

pub(super) fn drag_guide(editor: &Editor, index: usize) -> Gesture {
    let (axis, before) = editor.sheet.guides[index];
    Box::new(move |editor, drag, marks| {
        let point = if drag.phase == Phase::Cancelled { Vec2::splat(before) } else { drag.point };
        let label = editor.sheet.camera.to_canvas(point) + Vec2::new(24.0, -14.0);
        marks.badge(label, number(point[axis].round()), GUIDE.mix(maodian::Color::BLACK, 0.4));
        Ok(place_guide(editor, index, point, drag.phase))
    })
}

pub(super) fn draw(editor: &mut Editor, room: Vec2) -> Result {
    let (camera, selected) = (editor.sheet.camera, editor.selection_bounds());
    let [ticks, digits] = ["border_strong", "text_muted"].map(|name| editor.ui.palette_color(name));
    let steps = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
    let tick = steps.into_iter().find(|step| step * camera.zoom >= LABEL_ROOM).unwrap_or(2000.0) / 5.0;
    for (id, axis) in RULERS {
        let mut drawing = Drawing::default();
        if let Some(rect) = selected.map(|rect| camera.rect_to_canvas(rect)) {
            let ends = [point_on(axis, rect.origin[axis], 0.0), point_on(axis, rect.end()[axis], THICKNESS)];
            drawing.fill(Rect::between(ends[0], ends[1]), SELECTED.faded(0.22));
        }
        let [first, last] = [Vec2::ZERO, room].map(|corner| (camera.to_screen(corner)[axis] / tick) as i32);
        for index in first - 5..=last + 1 {
            let (value, is_major) = (index as f32 * tick, index % 5 == 0);
            let at = camera.to_canvas(Vec2::splat(value))[axis];
            drawing.line(point_on(axis, at, if is_major { 4.0 } else { 16.0 }), point_on(axis, at, THICKNESS), ticks);
            match axis {
                _ if !is_major => {}
                Axis::X => drawing.text(Vec2::new(at + 3.0, 1.0), number(value), digits),
                Axis::Y => (0..).zip(number(value).chars()).for_each(|(line, digit): (u8, _)| {
                    drawing.text(Vec2::new(6.0, at + 1.0 + f32::from(line) * 9.0), digit, digits);
                }),
            }
        }
        editor.draw(editor.find(id)?, drawing);
    }
    Ok(())
}
