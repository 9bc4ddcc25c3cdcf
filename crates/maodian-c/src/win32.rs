//! Input from a plain Win32 window.

use std::ffi::c_void;

use maodian::win32::Bridge;

use crate::arguments::{require, write_result};
use crate::session::{enter_outermost, find};
use crate::status::{ApiError, ApiResult};
use crate::*;

fn attached(bridge: &mut Option<Bridge>) -> ApiResult<&mut Bridge> {
    bridge.as_mut().ok_or_else(|| ApiError::new(MAODIAN_ERROR_OTHER, "call `maodian_win32_attach` first"))
}

/// Connects a UI to an `HWND` of this thread: size, scale, clipboard, mouse pointer and input method. `code_page` is
/// that of an ANSI window's `WM_CHAR`, such as 936, or 0 for the keyboard layout's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_win32_attach(ui: MaodianUi, window: *mut c_void, code_page: u32) -> MaodianStatus {
    enter_outermost(ui, |ui, session| {
        if window.is_null() {
            return Err(ApiError::argument("the window is null"));
        }
        let mut bridge = Bridge::attach(ui, window);
        if code_page != 0 {
            bridge.set_code_page(code_page);
        }
        session.win32.replace(Some(bridge));
        Ok(())
    })
}

/// Chooses who draws the input method's candidates. By default the UI does while the window fills its monitor, since
/// exclusive full screen hides the system's window, and the system does otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_win32_set_draws_candidates(ui: MaodianUi, is_drawn_by_ui: bool) -> MaodianStatus {
    enter_outermost(
        ui,
        |_, session| Ok(attached(&mut session.win32.borrow_mut())?.set_draws_candidates(is_drawn_by_ui)),
    )
}

/// Turns any message of the window into input. On `MAODIAN_YES` the window procedure must return `result` and do
/// nothing else; on any other status it goes on as usual.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_win32_message(
    ui: MaodianUi,
    message: u32,
    wparam: usize,
    lparam: isize,
    result: *mut isize,
) -> MaodianStatus {
    // Windows calls the window procedure from inside other calls, and that is no failure.
    if find(ui).is_ok_and(|session| session.is_entered()) {
        return MAODIAN_OK;
    }
    enter_outermost(ui, |ui, session| {
        require(result)?;
        let answer = attached(&mut session.win32.borrow_mut())?.message(ui, message, wparam, lparam);
        write_result(result, answer.unwrap_or(0))?;
        Ok(answer.is_some())
    })
}
