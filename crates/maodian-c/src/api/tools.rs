//! Tools for development, which a library has only with its `tools` feature.
#![cfg_attr(not(feature = "tools"), allow(unused_variables, unused_imports))]

use std::ffi::{c_char, c_void};
use std::time::Duration;

use crate::arguments::{text, write_optional};
use crate::callback::Callback;
use crate::features::with_feature;
use crate::session::enter_outermost;
use crate::*;

/// From now on, an update reloads the UI if one of its files on disk has been saved, and then calls `on_reload`,
/// which may be null, for the game to find its widgets again. It needs a library built with the `tools` feature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_hot_reload(
    ui: MaodianUi,
    on_reload: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(on_reload, user, release);
    enter_outermost(ui, |ui, session| {
        with_feature!("tools", {
            let function = on_reload.is_some().then(|| callback.into_function(session)).transpose()?;
            Ok(maodian::hot_reload_with(ui, move |ui| {
                let result = function.as_ref().map(|function| function.call(ui, &[])).transpose();
                ui.report_failure(result);
            })?)
        })
    })
}

/// Lets a Lua debugger that knows `token` attach on `port` of 127.0.0.1, or with 0 on any free port, which
/// `chosen_port` gets unless it is null. It needs a library built with the `tools` feature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_listen_for_debugger(
    ui: MaodianUi,
    port: u16,
    token: *const c_char,
    chosen_port: *mut u16,
) -> MaodianStatus {
    enter_outermost(ui, |ui, _| {
        with_feature!("tools", { write_optional(chosen_port, maodian::listen_for_debugger(ui, port, text(token)?)?) })
    })
}

/// Waits for a debugger to attach and set its breakpoints, and returns `MAODIAN_YES` if one has in time. It needs a
/// library built with the `tools` feature.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_wait_for_debugger(ui: MaodianUi, milliseconds: u32) -> MaodianStatus {
    enter_outermost(ui, |ui, _| {
        with_feature!("tools", { Ok(maodian::wait_for_debugger(ui, Duration::from_millis(milliseconds.into()))) })
    })
}

/// Opens or closes the live inspector. After this, F12 does too. It needs a library built with the `tools` feature.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_show_inspector(ui: MaodianUi, is_open: bool) -> MaodianStatus {
    enter_outermost(ui, |ui, _| with_feature!("tools", { Ok(maodian::show_inspector(ui, is_open)) }))
}
