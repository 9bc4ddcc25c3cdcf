//! The value of an `[img]` tag: `smile.png`, or `dance.png frames=4x2 fps=12` for a sheet that is played.

use std::fmt;

use maodian_core::{Rect, Text, Vec2};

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
    pub(super) fn frame_at(&self, time: f64) -> Option<Rect> {
        let [columns, rows] = self.grid.map(u64::from);
        let frame = ((time + TOLERANCE) * self.fps) as u64 % (columns * rows);
        let cell = Vec2::new((frame % columns) as f32, (frame / columns) as f32);
        self.is_animated().then(|| Rect { origin: cell / self.cells(), size: Vec2::splat(1.0) / self.cells() })
    }

    pub(super) fn time_to_next_frame(&self, time: f64) -> Option<f64> {
        self.is_animated().then(|| (((time + TOLERANCE) * self.fps).floor() + 1.0) / self.fps - time)
    }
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
