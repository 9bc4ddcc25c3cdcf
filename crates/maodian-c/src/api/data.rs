//! The data that layouts bind to.

use std::ffi::{c_char, c_void};

use maodian::ToDataPath;

use crate::arguments::{text, write_optional, write_result};
use crate::callback::Callback;
use crate::registry::new_handle;
use crate::session::enter;
use crate::status::ApiError;
use crate::*;

/// Names an observer of the data, to stop it.
pub type MaodianObserver = u64;

/// Reads the data at a path such as `bag.slots[3].count`, where lists count from 1. What is missing is nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_get_data(
    ui: MaodianUi,
    path: *const c_char,
    value: *mut MaodianValue,
) -> MaodianStatus {
    enter(ui, |ui, session| write_result(value, session.export(&ui.data(&*text(path)?.to_data_path()?))))
}

/// Writes data, making missing tables; nil removes. Only the bindings that read what differs run again, and only what
/// differs is copied, so a game can send its whole state in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_data(ui: MaodianUi, path: *const c_char, value: MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| {
        let path = text(path)?;
        let path = path.to_data_path()?;
        let old = ui.data(&*path);
        // Nil is always written, since it removes a list's last item even if that is nil.
        if !old.is_nil() && session.comparer.borrow_mut().is_same(&value, &old) {
            return Ok(());
        }
        let new = session.import_over(value, &old)?;
        Ok(ui.set_data(&*path, new)?)
    })
}

/// Puts a value into a list before the item at `index`, from 0, or at the end if that is the length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_insert_data(
    ui: MaodianUi,
    list: *const c_char,
    index: usize,
    value: MaodianValue,
) -> MaodianStatus {
    enter(ui, |ui, session| Ok(ui.insert_data(text(list)?, index, session.import(value)?)?))
}

/// Takes the item at `index`, from 0, out of a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_remove_data(ui: MaodianUi, list: *const c_char, index: usize) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.remove_data(text(list)?, index).map(drop)?))
}

/// Calls `callback` in the next update with the value of an expression, written without braces. After that it is called
/// with the new and the former value in each update that finds a change. `observer` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_observe(
    ui: MaodianUi,
    expression: *const c_char,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
    observer: *mut MaodianObserver,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| {
        let started = ui.observe(&ui.host_scope().clone(), text(expression)?, callback.into_function(session)?)?;
        let handle = new_handle();
        session.observers.borrow_mut().insert(handle, started);
        write_optional(observer, handle)
    })
}

/// Stops what `maodian_observe` started.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_stop_observing(ui: MaodianUi, observer: MaodianObserver) -> MaodianStatus {
    enter(ui, |ui, session| {
        let started = session.observers.borrow_mut().remove(&observer);
        Ok(ui.stop_observing(started.ok_or_else(|| ApiError::handle("observer"))?))
    })
}

/// Makes a player's text safe to put into markup, and keeps its direction inside it. Line breaks become spaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_escape(
    ui: MaodianUi,
    plain: *const c_char,
    markup: *mut *const c_char,
) -> MaodianStatus {
    enter(ui, |_, session| write_result(markup, session.export_text(&maodian::escape_markup(text(plain)?))))
}

/// As `maodian_escape`, but line breaks are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_escape_lines(
    ui: MaodianUi,
    plain: *const c_char,
    markup: *mut *const c_char,
) -> MaodianStatus {
    enter(ui, |_, session| write_result(markup, session.export_text(&maodian::escape_markup_lines(text(plain)?))))
}

/// Keeps the direction of a player's text inside it, for joining it into plain text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_isolate(
    ui: MaodianUi,
    plain: *const c_char,
    isolated: *mut *const c_char,
) -> MaodianStatus {
    enter(ui, |_, session| write_result(isolated, session.export_text(&maodian::isolate_text(text(plain)?))))
}
