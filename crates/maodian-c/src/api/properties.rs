//! A widget's properties, states and methods.

use std::ffi::c_char;

use crate::arguments::{text, write_optional, write_result};
use crate::session::enter_widget;
use crate::*;

/// Reads a property or a component's parameter, by its kebab-case or snake_case name, as a script sees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_get(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    value: *mut MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| write_result(value, session.export(&ui.value(widget, text(name)?)?)))
}

/// Writes a property, which ends its binding. Text is never taken as a binding or a message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    value: MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| Ok(ui.set(widget, text(name)?, session.import(value)?)?))
}

/// For the game's own animation: gives a property a value that overrides every other source, or with nil ends that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_animated(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    value: MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| Ok(ui.set_animated(widget, text(name)?, session.import(value)?)?))
}

/// Answers whether a widget has this property or component parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_has_property(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.has_property(widget, text(name)?)))
}

/// Answers whether anything gives a property a value, other than its default or an inherited one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_is_set(ui: MaodianUi, widget: MaodianWidget, name: *const c_char) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_set(widget, text(name)?)))
}

/// Answers whether a property has a binding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_is_bound(ui: MaodianUi, widget: MaodianWidget, name: *const c_char) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_bound(widget, text(name)?)))
}

/// Binds a property to an expression, written without braces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_bind(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    expression: *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.bind(widget, text(name)?, text(expression)?)?))
}

/// Binds a property to a message, so that it follows the language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_bind_message(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    message: *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.bind_message(widget, text(name)?, text(message)?)?))
}

/// Turns a state on or off, for `<When state="...">`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_state(
    ui: MaodianUi,
    widget: MaodianWidget,
    state: *const c_char,
    on: bool,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.set_state(widget, text(state)?, on)?))
}

/// Answers whether a widget is in a state, such as `hover`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_has_state(
    ui: MaodianUi,
    widget: MaodianWidget,
    state: *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.has_state(widget, text(state)?)))
}

/// Calls a method of a widget's type, such as a rich text's `append`. `result` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_call_method(
    ui: MaodianUi,
    widget: MaodianWidget,
    method: *const c_char,
    arguments: *const MaodianValue,
    count: usize,
    result: *mut MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| {
        write_optional(result, session.export(&ui.call(widget, text(method)?, &session.import_all(arguments, count)?)?))
    })
}
