//! `Clip`: the cells of a sheet, numbered pictures, an atlas's animation or an animated file, shown in turn.

mod schedule;

use std::rc::Rc;

use maodian_core::{
    AccessibleRole, AnimationFrame, Event, Kind, Painter, PropertyKey, Rect, Result, Ui, Value, Vec2, View, Widget,
    WidgetId, WidgetType, numbered_image,
};

use self::schedule::{Position, Schedule};
use crate::image::{self, IMAGE};

maodian_core::properties! {
    CLIP;

    /// The sheet, the first of the numbered pictures, an animated GIF, PNG or WebP file, or a tag of an Aseprite
    /// atlas, such as `hero.json#walk`.
    SRC: Option<Rc<str>> = "src", Kind::Image, "none", [MEASURE PAINT NOTIFY];
    /// The columns and rows of a sheet, whose cells are the frames: `4 2`. Without it, the frames are the pictures
    /// whose names count up from the last number in `src`, such as `fx.json#hit_01`.
    CELLS: Option<Vec2> = "cells", Kind::Pair, "", [MEASURE PAINT NOTIFY];
    /// How many frames there are. By default, all the cells, or all the frames that have a duration.
    FRAMES: i64 = "frames", Kind::Integer, "0", [PAINT NOTIFY];
    /// Frames a second. If `fps` is not set, frames from an atlas or an animated file keep their own durations.
    FPS: f64 = "fps", Kind::Ratio, "12", [NOTIFY];
    /// Extra time for each frame, from the first: `0 0 200ms` holds the third.
    DELAYS: Value = "delays", Kind::Times, "", [NOTIFY];
    /// How much longer it rests on its first frame before it starts again.
    REPEAT_DELAY: f64 = "repeat-delay", Kind::Time, "0", [NOTIFY];
    /// Plays forwards and then backwards, to end on its first frame.
    SWING: bool = "swing", Kind::Bool, "false", [NOTIFY];
    /// Whether it starts again after its last frame. If not, it stays there and emits `finish`.
    LOOP: bool = "loop", Kind::Bool, "true", [NOTIFY];
    /// Whether it advances while it is shown. A clip that doesn't loop sets this to false at its last frame.
    PLAYING: bool = "playing", Kind::Bool, "true", [NOTIFY];
    /// The frame that is shown, from 1.
    FRAME: i64 = "frame", Kind::Integer, "1", [PAINT];
}

/// In seconds. Rounding can make a tick arrive slightly before the time that was asked for.
const TOLERANCE: f64 = 1e-6;

pub(crate) fn widget_type() -> WidgetType {
    let of_image: Vec<_> = IMAGE.iter().copied().filter(|info| info.key != SRC.key()).collect();
    WidgetType::new("Clip", "An `Image` that plays the frames of a sprite sheet or an animated file.", Clip::default)
        .role(AccessibleRole::Image)
        .properties(CLIP)
        .properties(&of_image)
        .method("restart", "Plays it from its first frame.")
        .hears_showing()
        .decoration()
}

#[derive(Default)]
struct Clip {
    /// When the current frame began; `None` while the clip is not playing.
    since: Option<f64>,
    position: Position,
}

fn grid(cells: Vec2) -> Vec2 {
    cells.map(|count| count.round().clamp(1.0, 16_384.0))
}

fn frame_count(cells: Option<Vec2>, timed: Option<&[AnimationFrame]>, frames: i64) -> i64 {
    let all = cells.map(grid).map(|grid| grid.x as i64 * grid.y as i64).or(timed.map(|timed| timed.len() as i64));
    if frames > 0 { frames.min(all.unwrap_or(1 << 30)) } else { all.unwrap_or(1) }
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
        let cells = ui.get(me, CELLS);
        let timed = ui.get(me, SRC).filter(|_| cells.is_none()).and_then(|path| ui.image_frames(&path));
        let count = frame_count(cells, timed.as_deref(), ui.get(me, FRAMES));
        if !ui.get(me, PLAYING) || !ui.is_shown(me) || count == 1 && ui.get(me, LOOP) {
            self.since = None;
            return;
        }
        let now = ui.time();
        let since = self.since.unwrap_or(now);
        self.position.frame = ui.get(me, FRAME).clamp(1, count) - 1;
        let delays = ui.get(me, DELAYS);
        let schedule = Schedule {
            count,
            swings: ui.get(me, SWING),
            loops: ui.get(me, LOOP),
            timed: timed.as_deref().filter(|_| !ui.is_set(me, FPS)),
            fps: ui.get(me, FPS),
            delays: delays.as_list().unwrap_or_default(),
            repeat_delay: ui.get(me, REPEAT_DELAY),
        };
        let advance = schedule.advance(self.position, now - since + TOLERANCE);
        ui.edit(me, FRAME, advance.position.frame + 1);
        let Some(lasts) = advance.lasts else {
            *self = Self::default();
            ui.edit(me, PLAYING, false);
            return ui.emit(Event::new("finish", me).without_bubbling());
        };
        let shown_for = advance.shown_for - TOLERANCE;
        self.position = advance.position;
        self.since = Some(now - shown_for);
        ui.request_tick(me, lasts - shown_for);
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, _: &str, _: &[Value]) -> Result<Value> {
        *self = Self::default();
        ui.edit(me, FRAME, 1);
        ui.edit(me, PLAYING, true);
        self.tick(ui, me);
        Ok(Value::Nil)
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        image::natural_size(view) / view.get(CELLS).map_or(Vec2::splat(1.0), grid)
    }

    fn paint(&mut self, painter: &mut Painter) {
        let cells = painter.get(CELLS);
        let path = painter.get(SRC);
        let timed = path.as_deref().filter(|_| cells.is_none()).and_then(|path| painter.image_frames(path));
        let frame = painter.get(FRAME).clamp(1, frame_count(cells, timed.as_deref(), painter.get(FRAMES))) - 1;
        if let Some(timed) = timed {
            return image::paint(painter, Some(&timed[frame as usize].path), None);
        }
        let Some(grid) = cells.map(grid) else {
            let numbered = path.as_deref().and_then(|path| numbered_image(path, frame));
            return image::paint(painter, numbered.as_deref().or(path.as_deref()), None);
        };
        let cell = Vec2::new((frame % grid.x as i64) as f32, (frame / grid.x as i64) as f32);
        image::paint(painter, path.as_deref(), Some(Rect { origin: cell / grid, size: Vec2::splat(1.0) / grid }));
    }
}
