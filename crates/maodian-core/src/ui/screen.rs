//! The game's calls about the window, and what a change of it invalidates.

use maodian_markup::Fit;
use maodian_value::{Rect, Sides, Vec2, WidgetId};

use crate::Ui;
use crate::tree::{Flags, ROOT};

/// No device has a larger target, and coordinates stay exact below it.
const LARGEST_SIDE: u32 = 1 << 16;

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
        self.screen.fit = fit;
        self.screen.design = design;
        self.screen_changed();
    }

    /// Device pixels to a logical unit.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.tree.scale
    }

    /// Sets how far notches and system bars reach in from the window's edges, in device pixels.
    pub fn set_safe_insets(&mut self, insets: Sides) {
        if std::mem::replace(&mut self.screen.insets, insets.map(inset)) != self.screen.insets {
            self.solver.room_watchers.tell(&mut self.tree, None);
        }
        self.solver.links.screen_areas_changed();
    }

    /// Sets how much of the window's bottom the soft keyboard covers, in device pixels.
    pub fn set_keyboard_height(&mut self, height: f32) {
        self.screen.keyboard = inset(height);
        self.solver.links.screen_areas_changed();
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
        self.solver.room_watchers.add(&self.tree, widget);
    }

    pub(crate) fn to_logical(&self, rect: Rect) -> Rect {
        Rect { origin: rect.origin / self.scale(), size: rect.size / self.scale() }
    }

    pub(crate) fn screen_changed(&mut self) {
        self.frame.set_size(self.screen.size);
        if let Some(scale) = self.screen.scale().filter(|scale| *scale != self.tree.scale) {
            self.tree.scale = scale;
            self.assets_ctx().set_scale(scale);
            self.solver.room_watchers.tell(&mut self.tree, None);
            self.invalidate_all();
            self.note_all_resized();
        }
        if self.tree[ROOT].rect != self.screen.pixels() {
            self.tree[ROOT].rect = self.screen.pixels();
            self.solver.room_watchers.tell(&mut self.tree, None);
            self.solver.resized.push(ROOT);
            self.layout_ctx().request_arrange(ROOT);
            self.hits.mark_bounds_stale(&mut self.tree, ROOT);
            self.solver.links.screen_areas_changed();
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
        self.layout_ctx().request_arrange(ROOT);
        self.paint_ctx().drop_meshes();
    }
}
