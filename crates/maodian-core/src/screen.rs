//! The window that the UI fills: its size, scale and insets.

use maodian_markup::Fit;
use maodian_value::{Rect, Sides, Vec2, WidgetId};

use crate::Ui;
use crate::tree::{Flags, Ix, ROOT};
use crate::widget::Notice;

const SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;
/// No device has a larger target, and coordinates stay exact below it.
const LARGEST_SIDE: u32 = 1 << 16;

pub(crate) struct Screen {
    size: [u32; 2],
    device_scale: f32,
    design: Vec2,
    fit: Fit,
    insets: Sides,
    keyboard: f32,
    room_watchers: Vec<WidgetId>,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            device_scale: 1.0,
            design: Vec2::ZERO,
            fit: Fit::None,
            insets: Sides::default(),
            keyboard: 0.0,
            room_watchers: Vec::new(),
        }
    }
}

impl Screen {
    pub(crate) fn pixels(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0] as f32, self.size[1] as f32)
    }

    pub(crate) fn safe(&self) -> Rect {
        self.pixels().inset(self.insets)
    }

    pub(crate) fn above_keyboard(&self) -> Rect {
        self.pixels().inset(Sides { bottom: self.insets.bottom.max(self.keyboard), ..self.insets })
    }

    fn scale(&self) -> Option<f32> {
        let ratio = self.pixels().size / self.design;
        let scale = match self.fit {
            _ if !(self.design.x > 0.0 && self.design.y > 0.0) => self.device_scale,
            Fit::Width => ratio.x,
            Fit::Height => ratio.y,
            Fit::Contain => ratio.x.min(ratio.y),
            Fit::Cover => ratio.x.max(ratio.y),
            _ => self.device_scale,
        };
        // A minimised window has no size, and keeps the scale that it had.
        (scale > 0.0).then(|| scale.clamp(*SCALES.start(), *SCALES.end()))
    }
}

fn inset(distance: f32) -> f32 {
    if distance > 0.0 { distance.min(LARGEST_SIDE as f32) } else { 0.0 }
}

impl Ui {
    /// Sets the window's size in device pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.screen.size = [width.min(LARGEST_SIDE), height.min(LARGEST_SIDE)];
        self.screen_changed();
    }

    /// The window's size in device pixels.
    pub fn window_size(&self) -> [u32; 2] {
        self.screen.size
    }

    /// Sets the device's scale, such as 1.25 at 125%. A scale that is not above 0 is ignored.
    pub fn set_device_scale(&mut self, scale: f32) {
        if scale > 0.0 && scale.is_finite() {
            self.screen.device_scale = scale;
            self.screen_changed();
        }
    }

    /// The device's scale, which turns physical distances such as a finger's dead zone into pixels.
    pub fn device_scale(&self) -> f32 {
        self.screen.device_scale
    }

    /// Picks the scale from the size that the layouts were designed for, as `[screen]` in `maodian.toml` does.
    pub fn set_fit(&mut self, fit: Fit, design: Vec2) {
        (self.screen.fit, self.screen.design) = (fit, design);
        self.screen_changed();
    }

    /// Device pixels to a logical unit.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.assets.scale
    }

    /// Sets how far notches and system bars reach in from the window's edges, in device pixels.
    pub fn set_safe_insets(&mut self, insets: Sides) {
        if std::mem::replace(&mut self.screen.insets, insets.map(inset)) != self.screen.insets {
            self.tell_room_watchers(None);
        }
        self.links.screen_areas_changed(&mut self.tree);
    }

    /// Sets how much of the window's bottom the soft keyboard covers, in device pixels.
    pub fn set_keyboard_height(&mut self, height: f32) {
        self.screen.keyboard = inset(height);
        self.links.screen_areas_changed(&mut self.tree);
    }

    /// The screen less notches, in logical units.
    pub fn safe_area(&self) -> Rect {
        self.to_logical(self.screen.safe())
    }

    /// The safe area less the soft keyboard, in logical units.
    pub fn keyboard_area(&self) -> Rect {
        self.to_logical(self.screen.above_keyboard())
    }

    /// For a window that keeps itself within reach: has [`Widget::laid_out`](crate::Widget::laid_out) called whenever
    /// the safe area changes, or a parent that clips it is resized, until it is hidden.
    pub fn watch_room(&mut self, widget: WidgetId) {
        let mut watchers = std::mem::take(&mut self.screen.room_watchers);
        watchers.retain(|other| *other != widget && self.is_shown(*other));
        watchers.push(widget);
        self.screen.room_watchers = watchers;
    }

    /// Tells those in `parent`, or all.
    #[inline(never)]
    pub(crate) fn tell_room_watchers(&mut self, parent: Option<Ix>) {
        for at in 0..self.screen.room_watchers.len() {
            let watcher = self.tree.index(self.screen.room_watchers[at]);
            if let Some(ix) = watcher.filter(|ix| self.tree[*ix].is(Flags::SHOWN))
                && parent.is_none_or(|parent| self.tree.held_for(self.tree[ix].parent) == parent)
            {
                self.notify(ix, Notice::LaidOut);
            }
        }
    }

    pub(crate) fn to_logical(&self, rect: Rect) -> Rect {
        Rect { origin: rect.origin / self.scale(), size: rect.size / self.scale() }
    }

    pub(crate) fn screen_changed(&mut self) {
        self.assets.frame.set_size(self.screen.size);
        if let Some(scale) = self.screen.scale().filter(|scale| *scale != self.assets.scale) {
            self.assets.set_scale(scale);
            self.tell_room_watchers(None);
            self.invalidate_all();
        }
        if self.tree[ROOT].rect != self.screen.pixels() {
            self.tree[ROOT].rect = self.screen.pixels();
            self.tell_room_watchers(None);
            self.request_arrange(ROOT);
            self.mark_bounds_stale(ROOT);
            self.links.screen_areas_changed(&mut self.tree);
            self.scene.draws_stale = true;
        }
    }

    /// For a change that reaches every widget: the scale, the fonts, or the files.
    pub(crate) fn invalidate_all(&mut self) {
        for ix in self.tree.live() {
            self.text_changed(ix);
            self.tree[ix].flags |= Flags::ARRANGE | Flags::SOLVE | Flags::BOUNDS_STALE;
            self.tree.forget_order(ix);
        }
        self.tree[ROOT].flags -= Flags::ARRANGE | Flags::SOLVE;
        self.request_arrange(ROOT);
        self.drop_meshes();
    }
}
