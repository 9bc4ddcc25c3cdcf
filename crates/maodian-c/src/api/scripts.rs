//! Calls between the game and scripts.

use std::ffi::{c_char, c_void};

use crate::arguments::{require, text, write_optional, write_result};
use crate::callback::Callback;
use crate::features::with_feature;
use crate::session::enter;
use crate::status::ApiError;
use crate::*;

/// Gives scripts a function, as `host.NAME(...)`. It replaces an earlier one of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_register_function(
    ui: MaodianUi,
    name: *const c_char,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| {
        let function = callback.into_function(session)?;
        Ok(ui.register_function(text(name)?, move |ui, arguments| function.call(ui, arguments)))
    })
}

/// Copies the running callback's answer, which may therefore point at its locals: `return maodian_return(ui, value);`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_return(ui: MaodianUi, value: MaodianValue) -> MaodianStatus {
    enter(ui, |_, session| {
        if session.answer.borrow().is_none() {
            return Err(ApiError::new(MAODIAN_ERROR_OTHER, "only a `MaodianCallback` can return a value"));
        }
        session.answer.replace(Some(session.import(value)?));
        Ok(())
    })
}

/// Adds a tag to rich text. `callback` gets the value of `[name=value]`, and returns markup of built-in tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_define_tag(
    ui: MaodianUi,
    name: *const c_char,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |ui, session| Ok(ui.define_tag(&ui.host_scope().clone(), text(name)?, callback.into_function(session)?)))
}

/// Calls a script's global function, in the first open layout that has it. `result` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_call_script(
    ui: MaodianUi,
    name: *const c_char,
    arguments: *const MaodianValue,
    count: usize,
    result: *mut MaodianValue,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        write_optional(result, session.export(&ui.call_script(text(name)?, &session.import_all(arguments, count)?)?))
    })
}

/// Runs a Lua expression or statements with the first open layout's globals. `result` may be null.
#[cfg_attr(not(feature = "lua"), allow(unused_variables))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_eval(ui: MaodianUi, code: *const c_char, result: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| {
        with_feature!("lua", { write_optional(result, session.export(&maodian::lua::eval(ui, text(code)?)?)) })
    })
}

/// Calls a function that came in a value. `result` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_call_function(
    ui: MaodianUi,
    function: MaodianFunction,
    arguments: *const MaodianValue,
    count: usize,
    result: *mut MaodianValue,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        write_optional(
            result,
            session.export(&session.function(function)?.call(ui, &session.import_all(arguments, count)?)?),
        )
    })
}

/// A function's handle lasts as long as the value that it came in. This gives one that lasts until it is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_keep_function(
    ui: MaodianUi,
    function: MaodianFunction,
    kept: *mut MaodianFunction,
) -> MaodianStatus {
    enter(ui, |_, session| {
        require(kept)?;
        write_result(kept, session.hold_function(session.function(function)?))
    })
}

/// Makes a function to pass in a value. The handle lasts until it is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_function(
    ui: MaodianUi,
    callback: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
    function: *mut MaodianFunction,
) -> MaodianStatus {
    let callback = Callback::new(callback, user, release);
    enter(ui, |_, session| {
        require(function)?;
        write_result(function, session.hold_function(callback.into_function(session)?))
    })
}

/// Releases a function's handle. Scripts that hold the function keep it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_release_function(ui: MaodianUi, function: MaodianFunction) -> MaodianStatus {
    enter(ui, |_, session| {
        let removed = session.functions.borrow_mut().remove(&function);
        removed.map(drop).ok_or_else(|| ApiError::handle("function"))
    })
}
