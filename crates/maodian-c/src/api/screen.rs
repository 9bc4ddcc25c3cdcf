//! The screen's measures, and showing one UI inside another.

use maodian::{Affine, Fit, Frame, Vec2};

use crate::arguments::{choose, write_pair, write_result};
use crate::session::{enter, enter_widget, find};
use crate::status::ApiError;
use crate::*;

/// The scale is the device's.
pub const MAODIAN_FIT_NONE: u32 = 0;
/// The design's width fills the window's.
pub const MAODIAN_FIT_WIDTH: u32 = 1;
/// The design's height fills the window's.
pub const MAODIAN_FIT_HEIGHT: u32 = 2;
/// All of the design is in the window.
pub const MAODIAN_FIT_CONTAIN: u32 = 3;
/// The design covers all of the window.
pub const MAODIAN_FIT_COVER: u32 = 4;

/// Picks the scale from the size that the layouts were designed for, as `[screen]` in `maodian.toml` does. `fit` is one
/// of `MAODIAN_FIT_*`.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_set_fit(ui: MaodianUi, fit: u32, width: f32, height: f32) -> MaodianStatus {
    const FITS: [Fit; 5] = [Fit::None, Fit::Width, Fit::Height, Fit::Contain, Fit::Cover];
    enter(ui, |ui, _| Ok(ui.set_fit(choose(&FITS, fit, "one of MAODIAN_FIT_*")?, Vec2::new(width, height))))
}

/// Gives the window's size in device pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_window_size(ui: MaodianUi, width: *mut u32, height: *mut u32) -> MaodianStatus {
    enter(ui, |ui, _| write_pair(width, height, ui.window_size()))
}

/// Gives what `maodian_set_device_scale` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_device_scale(ui: MaodianUi, scale: *mut f32) -> MaodianStatus {
    enter(ui, |ui, _| write_result(scale, ui.device_scale()))
}

/// Gives the screen less notches, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_safe_area(ui: MaodianUi, area: *mut MaodianRect) -> MaodianStatus {
    enter(ui, |ui, _| write_result(area, ui.safe_area().into()))
}

/// Gives the safe area less the soft keyboard, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_keyboard_area(ui: MaodianUi, area: *mut MaodianRect) -> MaodianStatus {
    enter(ui, |ui, _| write_result(area, ui.keyboard_area().into()))
}

/// Gives where the mouse or a finger last was, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_position(ui: MaodianUi, x: *mut f32, y: *mut f32) -> MaodianStatus {
    enter(ui, |ui, _| write_pair(x, y, ui.pointer_position().into()))
}

/// Draws the frame of the UI `inner` over a widget's background and under its children, cut to the widget; with 0, stops
/// that. The frame is enlarged by `scale`, and its corner is `x` and `y` device pixels from the widget's. Call it after
/// each of `inner`'s updates: only what changed is copied.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_embed(
    ui: MaodianUi,
    widget: MaodianWidget,
    inner: MaodianUi,
    x: f32,
    y: f32,
    scale: f32,
) -> MaodianStatus {
    let placing = Affine { x_axis: Vec2::new(scale, 0.0), y_axis: Vec2::new(0.0, scale), offset: Vec2::new(x, y) };
    enter_widget(ui, widget, |ui, widget, session| {
        if inner == 0 {
            return Ok(ui.embed(widget, &Frame::new(), placing));
        }
        if inner == session.handle {
            return Err(ApiError::argument("a UI can't be shown inside itself"));
        }
        find(inner)?.run(|inner, _| Ok(ui.embed(widget, inner.frame(), placing)))
    })
}
