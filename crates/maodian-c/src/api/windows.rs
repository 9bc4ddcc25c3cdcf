//! Windows, add-ons and the store.

use std::ffi::c_char;

use maodian::{AddOn, Layout, OpenOptions, Value};

use crate::arguments::{require, text, write_optional, write_result};
use crate::session::{enter, enter_widget};
use crate::*;

/// As `maodian_open`, with `args` for the layout's `ui.args`. `options` is nil, or a map with the fields of Lua's
/// `ui.open`: `single`, `stack`, `back`, and `sandbox` for an add-on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open_with(
    ui: MaodianUi,
    path: *const c_char,
    args: MaodianValue,
    options: MaodianValue,
    first: *mut MaodianWidget,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        let options = OpenOptions::from_value(&session.import(options)?)?;
        write_optional(first, ui.open_with(text(path)?, session.import(args)?, &options)?.to_bits())
    })
}

/// Closes the add-on that was opened from a path, whatever it has done with its widgets. Answers whether it was open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_close_add_on(ui: MaodianUi, path: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| {
        let Some(add_on) = ui.add_on_at(text(path)?).cloned() else { return Ok(false) };
        ui.close_add_on(&add_on);
        Ok(true)
    })
}

/// Closes the layout on top of the navigation stack, as Escape does. Answers whether it did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_back(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.go_back()))
}

/// Gives a list of the paths of the open layouts, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_layouts(ui: MaodianUi, paths: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(paths, session.export(&Value::list(ui.layouts().map(Layout::path)))))
}

/// Gives a list of the paths of the layouts on the navigation stack. The last one is shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_stack(ui: MaodianUi, paths: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(paths, session.export(&Value::list(ui.stack().map(Layout::path)))))
}

/// Gives a list of the paths of the open add-ons, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_add_ons(ui: MaodianUi, paths: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(paths, session.export(&Value::list(ui.add_ons().iter().map(AddOn::path)))))
}

/// Answers whether a widget belongs to an add-on, and gives that add-on's path, or an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_add_on_of(
    ui: MaodianUi,
    widget: MaodianWidget,
    path: *mut *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| {
        let add_on = ui.add_on_of(widget);
        write_result(path, session.export_text(add_on.map_or("", AddOn::path)))?;
        Ok(add_on.is_some())
    })
}

/// Keeps plain data in the store. Nil removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_store(ui: MaodianUi, key: *const c_char, value: MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| Ok(ui.store(text(key)?, session.import(value)?)?))
}

/// Reads what the store has under a key. What is missing is nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_stored(ui: MaodianUi, key: *const c_char, value: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(value, session.export(&ui.stored(text(key)?))))
}

/// Keeps the data at a path in the store from now on. What was kept there before is written over the data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_remember(ui: MaodianUi, path: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.remember(text(path)?)?))
}

/// Loads the store from a file, and saves it there after changes and when the UI is destroyed. Call it before opening.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_keep_store(ui: MaodianUi, path: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(maodian::keep_store(ui, text(path)?)?))
}

/// For a game that saves the store itself: answers whether it has changed, and if so gives all of it as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_take_store(ui: MaodianUi, saved: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| {
        require(saved)?;
        let Some(whole) = ui.take_store() else { return Ok(false) };
        write_result(saved, session.export_text(&whole)).map(|()| true)
    })
}

/// Reads text that `maodian_take_store` gave. Call it before opening layouts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_load_store(ui: MaodianUi, saved: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.load_store(text(saved)?)?))
}
