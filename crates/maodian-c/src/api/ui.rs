//! Creating, updating and destroying a UI, and its screen and settings.

use std::ffi::{c_char, c_void};
use std::rc::Rc;
use std::time::Duration;

use maodian::{Color, Sides, Value};

use crate::arguments::{require, text, write_result};
use crate::callback::Callback;
use crate::session::{self, enter, enter_outermost};
use crate::status::{ApiError, guard};
use crate::*;

/// Makes an empty 1280x720 UI with the standard widgets and Lua.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_ui(ui: *mut MaodianUi) -> MaodianStatus {
    guard(|| {
        require(ui)?;
        write_result(ui, session::create())
    })
}

/// Frees a UI and all that it holds. Not from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_destroy_ui(ui: MaodianUi) -> MaodianStatus {
    guard(|| session::destroy(ui))
}

/// Lets time pass, and makes the next frame. It frees the strings and values that calls have returned since the last
/// update. Not from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_update(ui: MaodianUi, seconds: f64) -> MaodianStatus {
    enter_outermost(ui, |ui, session| {
        session.free_results();
        let is_loading = !ui.loading_progress().is_done();
        session.readers.borrow_mut().retain(|reader| reader.serve_jobs(is_loading));
        ui.update(seconds);
        #[cfg(windows)]
        if let Some(bridge) = &mut *session.win32.borrow_mut() {
            bridge.sync(ui);
        }
        Ok(())
    })
}

/// Sends warnings, errors and `print` to `log`, or with null to standard error again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_log(
    ui: MaodianUi,
    log: MaodianLog,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let log = Rc::new(Callback::new(log, user, release));
    enter(ui, |_, session| {
        session.log.replace(Some(log));
        Ok(())
    })
}

/// Sets the window's size in device pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_resize(ui: MaodianUi, width: u32, height: u32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.resize(width, height)))
}

/// Sets the device's scale, such as 1.25 at 125%.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_device_scale(ui: MaodianUi, scale: f32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_device_scale(scale)))
}

/// Gives the device pixels to a logical unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_get_scale(ui: MaodianUi, scale: *mut f32) -> MaodianStatus {
    enter(ui, |ui, _| write_result(scale, ui.scale()))
}

/// Sets how far notches and system bars reach in from the window's edges, in device pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_safe_insets(
    ui: MaodianUi,
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_safe_insets(Sides::new(left, top, right, bottom))))
}

/// Sets how much of the window's bottom the soft keyboard covers, in device pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_keyboard_height(ui: MaodianUi, height: f32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_keyboard_height(height)))
}

/// Swaps the theme: `dark`, `light`, or a theme's path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_theme(ui: MaodianUi, theme: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_theme(text(theme)?)?))
}

/// Gives the theme file's path, or else the palette's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_theme(ui: MaodianUi, theme: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| write_result(theme, session.export_text(ui.theme())))
}

/// Chooses a palette by name, such as `dark` or `light`, and keeps the theme file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_palette(ui: MaodianUi, name: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_palette(text(name)?)?))
}

/// Gives the name of the palette in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_palette_name(ui: MaodianUi, name: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| write_result(name, session.export_text(ui.palette_name())))
}

/// Gives a colour of the palette in use, as 0xRRGGBBAA; it is 0 if there is none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_palette_color(ui: MaodianUi, name: *const c_char, color: *mut u32) -> MaodianStatus {
    enter(ui, |ui, _| {
        let Color { r, g, b, a } = ui.palette_color(text(name)?);
        write_result(color, u32::from_be_bytes([r, g, b, a]))
    })
}

/// Shows another language, such as `zh-CN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_language(ui: MaodianUi, language: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_language(text(language)?)))
}

/// Gives the language that was chosen, or else the project's default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_language(ui: MaodianUi, language: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| write_result(language, session.export_text(ui.language())))
}

/// Gives a list of the languages that the project has messages in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_languages(ui: MaodianUi, languages: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(languages, session.export(&Value::list(ui.languages()))))
}

/// Gives a message's text in the present language. `variables` is a map or nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_translate(
    ui: MaodianUi,
    message: *const c_char,
    variables: MaodianValue,
    result: *mut *const c_char,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        write_result(result, session.export_text(&ui.translate(text(message)?, &session.import(variables)?)?))
    })
}

/// Changes a limit: `file_bytes`, `nesting`, `widgets`, `load_elements`, `load_text_bytes`, `image_side`,
/// `one_image_bytes`, `image_bytes`, `atlas_bytes`, `atlas_page`, `atlas_texture`, `group_bytes`, `data_bytes`,
/// `timers`, `script_bytes` or `script_milliseconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_limit(ui: MaodianUi, name: *const c_char, limit: u64) -> MaodianStatus {
    enter(ui, |ui, _| {
        let name = text(name)?;
        let limits = ui.limits_mut();
        let size = usize::try_from(limit).unwrap_or(usize::MAX);
        let side = u32::try_from(limit).unwrap_or(u32::MAX);
        match name {
            "file_bytes" => limits.file_bytes = size,
            "nesting" => limits.nesting = size,
            "widgets" => limits.widgets = size,
            "load_elements" => limits.load_elements = size,
            "load_text_bytes" => limits.load_text_bytes = size,
            "image_side" => limits.image.max_side = side,
            "one_image_bytes" => limits.image.max_bytes = limit,
            "image_bytes" => limits.image_bytes = size,
            "atlas_bytes" => limits.atlas_bytes = size,
            "atlas_page" => limits.atlas_page = side,
            "atlas_texture" => limits.atlas_texture = side,
            "group_bytes" => limits.group_bytes = size,
            "data_bytes" => limits.data_bytes = size,
            "timers" => limits.timers = size,
            "script_bytes" => limits.script_bytes = size,
            "script_milliseconds" => limits.script_time = Duration::from_millis(limit),
            _ => return Err(ApiError::new(MAODIAN_ERROR_UNKNOWN, format!("there is no limit `{name}`"))),
        }
        Ok(())
    })
}
