//! The value of an `[img]` tag: `smile.png`, `wave.gif`, or `dance.png frames=4x2 fps=12` for a sheet that is played.

use std::fmt;
use std::rc::Rc;

use maodian_core::{AnimationFrame, ImageStyle, Painter, Rect, Text, Ui, Vec2};

const DEFAULT_FPS: f64 = 10.0;
const FASTEST: f64 = 120.0;
/// In seconds. Rounding can make a tick arrive slightly before the time that was asked for.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Picture {
    /// The image's path, from the project's root.
    pub path: Text,
    /// The sheet's columns and rows.
    grid: [u8; 2],
    fps: f64,
}

impl Picture {
    pub(super) fn parse(source: &str, resolve: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let mut path = source.trim();
        let mut grid = [1, 1];
        let mut fps = DEFAULT_FPS;
        while let Some((before, option)) = path.rsplit_once(' ') {
            match option.split_once('=') {
                Some(("frames", count)) => {
                    let (columns, rows) = count.split_once('x').unwrap_or((count, "1"));
                    grid = [columns.parse().ok()?, rows.parse().ok()?];
                }
                Some(("fps", rate)) => fps = rate.parse().ok()?,
                _ => break,
            }
            path = before.trim_end();
        }
        let is_valid = !path.is_empty() && !grid.contains(&0) && fps > 0.0 && fps <= FASTEST;
        Some(Self { path: resolve(path).filter(|_| is_valid)?.into(), grid, fps })
    }

    fn cells(&self) -> Vec2 {
        Vec2::new(self.grid[0].into(), self.grid[1].into())
    }

    fn is_animated(&self) -> bool {
        self.grid != [1, 1]
    }

    pub(super) fn frame_size(&self, sheet: Vec2) -> Vec2 {
        sheet / self.cells()
    }

    /// The part of the sheet to show, in fractions of its size. All copies of a picture play in step.
    fn frame_at(&self, time: f64) -> Option<Rect> {
        let [columns, rows] = self.grid.map(u64::from);
        let frame = ((time + TOLERANCE) * self.fps) as u64 % (columns * rows);
        let cell = Vec2::new((frame % columns) as f32, (frame / columns) as f32);
        self.is_animated().then(|| Rect { origin: cell / self.cells(), size: Vec2::splat(1.0) / self.cells() })
    }

    /// The frames of an animated file, which `frames_of` reads. A region of an atlas stays still.
    fn own_frames(&self, frames_of: impl FnOnce(&str) -> Option<Rc<[AnimationFrame]>>) -> Option<Rc<[AnimationFrame]>> {
        if self.is_animated() || maodian_vfs::split_region(&self.path).1.is_some() {
            None
        } else {
            frames_of(&self.path)
        }
    }

    pub(super) fn time_to_next_frame(&self, ui: &mut Ui, time: f64) -> Option<f64> {
        match self.own_frames(|path| ui.image_frames(path)) {
            Some(frames) => timed_frame_at(&frames, time).map(|(_, seconds_left)| seconds_left),
            None => self.is_animated().then(|| (((time + TOLERANCE) * self.fps).floor() + 1.0) / self.fps - time),
        }
    }

    pub(super) fn paint(&self, painter: &mut Painter, rect: Rect, time: f64) {
        let frames = self.own_frames(|path| painter.image_frames(path));
        let timed = frames.as_deref().and_then(|frames| timed_frame_at(frames, time));
        let image = painter.image_named(timed.map_or(&*self.path, |(frame, _)| &frame.path));
        let mut style = ImageStyle::default();
        style.frame = self.frame_at(time);
        painter.image(rect, image, &style);
    }
}

/// The frame that a looping animation shows at `time`, and for how many more seconds.
fn timed_frame_at(frames: &[AnimationFrame], time: f64) -> Option<(&AnimationFrame, f64)> {
    let into_round = (time + TOLERANCE) % frames.iter().map(|frame| frame.seconds).sum::<f64>();
    let mut end = 0.0;
    frames.iter().find_map(|frame| {
        end += frame.seconds;
        (end > into_round).then_some((frame, end - into_round + TOLERANCE))
    })
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)?;
        match self.grid {
            [1, 1] => Ok(()),
            [columns, rows] => write!(f, " frames={columns}x{rows} fps={}", self.fps),
        }
    }
}
