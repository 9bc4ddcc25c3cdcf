//! Events, messages to scripts, timers and dragging.

use std::ffi::{c_char, c_void};

use maodian::{Event, ListenerId, TimerId, Value};

use crate::arguments::{text, write_optional, write_result};
use crate::callback::Callback;
use crate::session::{enter, enter_widget};
use crate::status::ApiError;
use crate::*;

/// Names a handler, to remove it.
pub type MaodianListener = u64;
/// Names a timer, to cancel it.
pub type MaodianTimer = u64;

/// Calls `handler` when an event happens to a widget or bubbles up to it, until the widget is removed. `listener` may
/// be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_on(
    ui: MaodianUi,
    widget: MaodianWidget,
    event: *const c_char,
    handler: MaodianHandler,
    user: *mut c_void,
    release: MaodianRelease,
    listener: *mut MaodianListener,
) -> MaodianStatus {
    let handler = Callback::new(handler, user, release);
    enter_widget(ui, widget, |ui, widget, session| {
        write_optional(listener, ui.on(widget, text(event)?, handler.into_handler(session)?)?.to_bits())
    })
}

/// Removes a handler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_off(ui: MaodianUi, widget: MaodianWidget, listener: MaodianListener) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.off(widget, ListenerId::from_bits(listener))))
}

/// Sends an event up from a widget. `fields` is a map or nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_emit(
    ui: MaodianUi,
    widget: MaodianWidget,
    event: *const c_char,
    fields: MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| {
        let event = Event::new(text(event)?.replace('_', "-"), widget);
        Ok(ui.try_emit(match session.import(fields)? {
            Value::Nil => event,
            table @ (Value::Map(_) | Value::Table(_)) => {
                table.fields().fold(event, |event, (name, value)| event.with(name, value.clone()))
            }
            other => {
                return Err(ApiError::new(
                    MAODIAN_ERROR_VALUE,
                    format!("an event's fields can't be {}", other.describe()),
                ));
            }
        })?)
    })
}

/// Gives a message to the scripts that listen with `ui.on`, now. Answers whether any did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_post(ui: MaodianUi, name: *const c_char, value: MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| Ok(ui.post(text(name)?, session.import(value)?) > 0))
}

/// Calls `callback` after `seconds` of the UI's time: once, or again and again. `timer` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_after(
    ui: MaodianUi,
    seconds: f64,
    repeats: bool,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
    timer: *mut MaodianTimer,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| {
        let scope = ui.host_scope().clone();
        let function = callback.into_function(session)?;
        let started = if repeats { ui.every(&scope, seconds, function) } else { ui.after(&scope, seconds, function) };
        write_optional(timer, started.to_bits())
    })
}

/// Gives the seconds that updates have let pass in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_time(ui: MaodianUi, seconds: *mut f64) -> MaodianStatus {
    enter(ui, |ui, _| write_result(seconds, ui.time()))
}

/// Stops a timer, unless it has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_cancel_timer(ui: MaodianUi, timer: MaodianTimer) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.cancel_timer(TimerId::from_bits(timer))))
}

/// Starts to drag `data` from a widget. Answers no if nothing is pressed or a drag is under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_start_drag(ui: MaodianUi, source: MaodianWidget, data: MaodianValue) -> MaodianStatus {
    enter_widget(ui, source, |ui, source, session| Ok(ui.start_drag(source, session.import(data)?)))
}

/// Answers whether something is being dragged, and gives its data, or nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_dragged(ui: MaodianUi, data: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| {
        write_result(data, session.export(ui.dragged().unwrap_or(&Value::Nil)))?;
        Ok(ui.dragged().is_some())
    })
}

/// Ends the drag with no drop. Answers whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_cancel_drag(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.cancel_drag()))
}
