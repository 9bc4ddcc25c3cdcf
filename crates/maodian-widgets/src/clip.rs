//! `Clip`: the cells of a sheet, or numbered pictures, shown in turn.

use maodian_core::{
    Event, Kind, Painter, PropertyKey, Rect, Result, Ui, Value, Vec2, View, Widget, WidgetId, WidgetType,
};

use crate::image::{self, IMAGE, SRC};

maodian_core::properties! {
    CLIP;

    /// The columns and rows of a sheet, whose cells are the frames: `4 2`. Without it, the frames are the pictures
    /// whose names count up from the last number in `src`, such as `fx.json#hit_01`.
    CELLS: Option<Vec2> = "cells", Kind::Pair, "", [MEASURE PAINT NOTIFY];
    /// How many frames there are. By default, all the cells.
    FRAMES: i64 = "frames", Kind::Integer, "0", [PAINT NOTIFY];
    /// Frames a second.
    FPS: f64 = "fps", Kind::Ratio, "12", [NOTIFY];
    /// Whether it starts again after its last frame. If not, it stays there and emits `finish`.
    LOOP: bool = "loop", Kind::Bool, "true", [NOTIFY];
    /// Whether it advances while it is shown. One that doesn't loop turns this off at its end.
    PLAYING: bool = "playing", Kind::Bool, "true", [NOTIFY];
    /// The frame that is shown, from 1.
    FRAME: i64 = "frame", Kind::Integer, "1", [PAINT];
}

/// A tick may come a hair early.
const TOLERANCE: f64 = 1e-6;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Clip", "An `Image` that plays the frames of a sprite sheet.", Clip::default)
        .properties(IMAGE)
        .properties(CLIP)
        .method("restart", "Plays it from its first frame.")
        .hears_showing()
        .decoration()
}

#[derive(Default)]
struct Clip {
    /// When the present frame began, while it advances.
    since: Option<f64>,
}

fn grid(cells: Vec2) -> Vec2 {
    cells.map(|count| count.round().clamp(1.0, 16_384.0))
}

fn frame_count(cells: Option<Vec2>, frames: i64) -> i64 {
    let all = cells.map(grid).map(|grid| grid.x as i64 * grid.y as i64);
    if frames > 0 { frames.min(all.unwrap_or(1 << 30)) } else { all.unwrap_or(1) }
}

/// `hit_09.png` and 1 give `hit_10.png`.
fn numbered(path: &str, steps: i64) -> Option<String> {
    let start_of_name = path.rfind(['/', '#']).map_or(0, |at| at + 1);
    // A nine-patch's `.9` is no frame's number.
    let name = &path[start_of_name..];
    let stem = &name[..name.find('.').unwrap_or(name.len())];
    let end = stem.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let start = stem[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    let (number, width) = (stem[start..end].parse::<i64>().ok()?.checked_add(steps)?, end - start);
    Some(format!("{}{number:0width$}{}", &path[..start_of_name + start], &name[end..]))
}

impl Widget for Clip {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.request_tick(me, 0.0);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        self.tick(ui, me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        let count = frame_count(ui.get(me, CELLS), ui.get(me, FRAMES));
        if !ui.get(me, PLAYING) || !ui.is_shown(me) || count == 1 && ui.get(me, LOOP) {
            self.since = None;
            return;
        }
        let (now, fps) = (ui.time(), ui.get(me, FPS));
        let since = self.since.unwrap_or(now);
        let steps = ((now - since + TOLERANCE) * fps).floor();
        let next = (ui.get(me, FRAME).clamp(1, count) - 1).saturating_add(steps as i64);
        if next >= count && !ui.get(me, LOOP) {
            self.since = None;
            ui.edit(me, FRAME, count);
            ui.edit(me, PLAYING, false);
            return ui.emit(Event::new("finish", me).without_bubbling());
        }
        ui.edit(me, FRAME, next % count + 1);
        self.since = Some(since + steps / fps);
        ui.request_tick(me, since + (steps + 1.0) / fps - now);
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, _: &str, _: &[Value]) -> Result<Value> {
        self.since = None;
        ui.edit(me, FRAME, 1);
        ui.edit(me, PLAYING, true);
        self.tick(ui, me);
        Ok(Value::Nil)
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        image::natural_size(view) / view.get(CELLS).map_or(Vec2::splat(1.0), grid)
    }

    fn paint(&mut self, painter: &mut Painter) {
        let (cells, path) = (painter.get(CELLS), painter.get(SRC));
        let frame = painter.get(FRAME).clamp(1, frame_count(cells, painter.get(FRAMES))) - 1;
        let Some(grid) = cells.map(grid) else {
            let numbered = path.as_deref().and_then(|path| numbered(path, frame));
            return image::paint(painter, numbered.as_deref().or(path.as_deref()), None);
        };
        let cell = Vec2::new((frame % grid.x as i64) as f32, (frame / grid.x as i64) as f32);
        image::paint(painter, path.as_deref(), Some(Rect { origin: cell / grid, size: Vec2::splat(1.0) / grid }));
    }
}
