//! Tweens and timelines.

use std::ffi::{c_char, c_void};

use maodian::{AnimationId, Easing, Tween, Ui, Value};

use crate::arguments::{known_size, optional_text, read, text, write_optional, write_pair, write_result};
use crate::callback::Callback;
use crate::session::{enter, enter_widget};
use crate::status::{ApiError, ApiResult};
use crate::*;

/// A tween, until it ends, or a timeline, until its widget is removed.
pub type MaodianAnimation = u64;

/// Describes a tween. Zero what you don't need.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianTween {
    /// A map of properties and the values that they go to.
    pub to: MaodianValue,
    /// A map of the values that some of them start from, or nil.
    pub from: MaodianValue,
    /// How long it takes.
    pub seconds: f64,
    /// How long it waits first.
    pub delay: f64,
    /// The easing, as written in a layout, or null.
    pub easing: *const c_char,
    /// How many more times it plays; negative is for ever.
    pub repeats: i32,
    /// Whether each loop goes there and back.
    pub ping_pong: bool,
}

fn live(ui: &Ui, animation: MaodianAnimation) -> ApiResult<AnimationId> {
    let animation = AnimationId::from_bits(animation);
    ui.animation(animation).map(|_| animation).ok_or_else(|| ApiError::handle("animation"))
}

/// Starts a tween. `size` is `sizeof *tween`, and `animation` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_tween(
    ui: MaodianUi,
    widget: MaodianWidget,
    tween: *const MaodianTween,
    size: usize,
    animation: *mut MaodianAnimation,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| {
        known_size::<MaodianTween>(size)?;
        let wanted = read(tween)?;
        let (Value::Map(to), from) = (session.import(wanted.to)?, session.import(wanted.from)?) else {
            return Err(ApiError::new(MAODIAN_ERROR_VALUE, "a tween's `to` must be a map"));
        };
        let loops = u32::try_from(wanted.repeats).ok().map(|repeats| repeats + 1);
        let mut tween = Tween::new(wanted.seconds).delay(wanted.delay).loops(loops).ping_pong(wanted.ping_pong);
        if let Some(easing) = optional_text(wanted.easing)? {
            tween = tween
                .easing(Easing::parse(easing).map_err(|error| ApiError::new(MAODIAN_ERROR_VALUE, error.to_string()))?);
        }
        for (name, to) in to.iter() {
            tween = match from.field(name) {
                Value::Nil => tween.to(name, to.clone()),
                from => tween.between(name, from.clone(), to.clone()),
            };
        }
        write_optional(animation, ui.tween(widget, tween)?.to_bits())
    })
}

/// Gives the timeline of this name in a widget, its row, component or layout; with 0, in the open layouts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_timeline(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    animation: *mut MaodianAnimation,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let found = match widget {
            0 => ui.timeline_in(ui.host_scope(), text(name)?),
            _ => ui.timeline(session::live_widget(ui, widget)?, text(name)?),
        };
        write_result(animation, found?.to_bits())
    })
}

/// Plays an animation from its start, or from its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_play(ui: MaodianUi, animation: MaodianAnimation, backwards: bool) -> MaodianStatus {
    enter(ui, |ui, _| {
        let animation = live(ui, animation)?;
        if backwards {
            ui.play_backwards(animation)?;
        } else {
            ui.play(animation)?;
        }
        Ok(())
    })
}

/// Pauses or resumes an animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pause(ui: MaodianUi, animation: MaodianAnimation, paused: bool) -> MaodianStatus {
    enter(ui, |ui, _| {
        let animation = live(ui, animation)?;
        if paused {
            ui.pause(animation);
        } else {
            ui.resume(animation);
        }
        Ok(())
    })
}

/// Ends an animation where it is, or jumps to its end and finishes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_stop(ui: MaodianUi, animation: MaodianAnimation, at_end: bool) -> MaodianStatus {
    enter(ui, |ui, _| {
        let animation = live(ui, animation)?;
        if at_end {
            ui.finish(animation)?;
        } else {
            ui.stop(animation);
        }
        Ok(())
    })
}

/// Shows an animation as it is after `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_seek(ui: MaodianUi, animation: MaodianAnimation, seconds: f64) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.seek(live(ui, animation)?, seconds)?))
}

/// Makes an animation run this many times faster than the clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_speed(ui: MaodianUi, animation: MaodianAnimation, speed: f64) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_speed(live(ui, animation)?, speed)?))
}

/// Answers whether an animation is playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_is_playing(ui: MaodianUi, animation: MaodianAnimation) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.animation(AnimationId::from_bits(animation)).is_some_and(|info| info.is_playing)))
}

/// Calls `callback` once when an animation reaches its end, unless it is stopped or played anew first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_when_finished(
    ui: MaodianUi,
    animation: MaodianAnimation,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| Ok(ui.when_finished(live(ui, animation)?, callback.into_function(session)?)))
}

/// Calls `callback` once, however an animation ends: with true at its end, or with false if it is stopped, replaced or
/// removed. Answers whether the animation is playing or paused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_when_ended(
    ui: MaodianUi,
    animation: MaodianAnimation,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| Ok(ui.when_ended(live(ui, animation)?, callback.into_function(session)?)))
}

/// Gives how many seconds of an animation have played, and of how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_animation_time(
    ui: MaodianUi,
    animation: MaodianAnimation,
    time: *mut f64,
    duration: *mut f64,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let info = ui.animation(AnimationId::from_bits(animation)).ok_or_else(|| ApiError::handle("animation"))?;
        write_pair(time, duration, [info.time, info.duration])
    })
}

/// Stops a widget's tweens, and the timelines that are written in it.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_stop_animations(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.stop_animations(widget)))
}

/// Answers whether a widget is only still drawn for a timeline with `play-on="hide"`.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_is_leaving(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_leaving(widget)))
}
